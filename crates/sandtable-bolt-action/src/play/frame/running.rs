use std::sync::Arc;

use sandtable_core::odds::Procedure;
use sandtable_core::{Log, Reading, Roll};

/// A [`Procedure`] part of the way through.
pub struct Running<P: Procedure> {
    pub progress: P,
    pub context: Arc<P::Context>,
}

impl<P: Procedure<Context: Sized>> Running<P> {
    pub fn start(context: P::Context, start: impl FnOnce(&P::Context) -> P) -> Self {
        Running { progress: start(&context), context: Arc::new(context) }
    }

    pub fn roll(&self) -> Option<Roll> {
        self.progress.roll(&self.context)
    }

    pub fn after(mut self, reading: Reading, log: &mut Log<P::Event>) -> Self {
        self.progress.resolve(&self.context, reading, log);
        self
    }
}

// Derives cannot see through to the context's own traits.
impl<P: Procedure> Clone for Running<P> {
    fn clone(&self) -> Self {
        Running { progress: self.progress.clone(), context: self.context.clone() }
    }
}

impl<P: Procedure<Context: PartialEq>> PartialEq for Running<P> {
    fn eq(&self, other: &Self) -> bool {
        self.progress == other.progress && self.context == other.context
    }
}

impl<P: Procedure + std::fmt::Debug> std::fmt::Debug for Running<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.progress.fmt(f)
    }
}
