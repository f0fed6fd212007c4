//! Tide of Iron: the base game, and each house rule as a switch.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.
//!
//! | Module | Holds |
//! |---|---|
//! | [`rules`], `switches`, [`data`] | What the rules say, which are on, and their numbers |
//! | [`hex`], [`map`], [`sight`] | Geometry |
//! | [`combat`] | Fire and assault without a map, for play, previews, bots and odds alike |
//! | [`play`] | The flow of a game, in a file for each part of the rulebook |
//! | `scenario`, `position`, [`decision`] | The stored formats |
//! | [`show`], `bots` | What people and computer players make of a side's view |

mod bots;
mod cards;
pub mod combat;
pub mod data;
pub mod decision;
mod event;
mod game;
pub mod hex;
pub mod map;
pub mod markers;
pub mod play;
mod position;
mod questions;
pub mod rules;
mod ruleset;
mod scenario;
mod setup;
pub mod show;
pub mod sight;
pub mod state;
mod switches;
pub mod unit;
mod view;

pub use bots::strong::{Signs, WEIGHTS};
pub use game::TideOfIron;
pub use ruleset::Ruleset;
pub use setup::Setup;
pub use switches::Switches;
pub use view::View;
