//! Bolt Action on a real table: individual models, inches, and terrain as shapes.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.
//!
//! The modules are floors, and each uses only those beneath it. From the bottom: [`model`],
//! [`combat`], [`play`] with [`content`] beside it, [`plan`], then [`show`], `odds` and `bots` side
//! by side, then [`companion`], and on top `game`, which implements the protocol.

mod bots;
pub mod combat;
pub mod companion;
pub mod content;
mod game;
pub mod model;
mod odds;
pub mod plan;
pub mod play;
pub mod show;

pub use bots::strong::appraisal::Fact;
pub use game::BoltAction;
