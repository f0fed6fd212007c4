//! Which sources this program's games were built from.
//!
//! The program says so when it starts. Were it compiled into this crate, every change to a rule
//! would recompile the lab and the server.

use std::sync::OnceLock;

static DIGEST: OnceLock<&str> = OnceLock::new();

/// Gives the digest of the rules, data, bots and lab, which every run then carries.
pub fn built_from(digest: &'static str) {
    assert_eq!(*DIGEST.get_or_init(|| digest), digest, "a program is built from one source");
}

pub(crate) fn digest() -> &'static str {
    DIGEST.get().copied().unwrap_or_default()
}
