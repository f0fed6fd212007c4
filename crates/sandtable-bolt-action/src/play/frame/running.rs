use std::sync::Arc;

use sandtable_core::odds::Procedure;
use sandtable_core::{Log, Reading, Roll};

/// A [`Procedure`] part of the way through.
#[derive(Clone, Debug, PartialEq)]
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
