//! Batches of games between bots. It knows only the protocol, never a particular game.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.

mod any;
mod batch;
mod totals;

pub use any::AnyLab;
pub use batch::{Batch, Failure, Save, Watch};
pub use totals::Totals;
