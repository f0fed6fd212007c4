//! What a game is made of: rule ids, numbers, geometry, units, the set-up and decisions.

mod attack;
mod cards;
mod crossings;
mod data;
mod decision;
pub mod deployment;
mod hex;
mod layout;
mod map;
mod markers;
pub mod own_rules;
pub mod rules;
mod ruleset;
mod scenario;
mod setup;
pub mod sight;
mod switches;
mod terrain;
mod unit;

pub use attack::*;
pub use cards::*;
pub use crossings::*;
pub use data::*;
pub use decision::*;
pub use hex::*;
pub use layout::*;
pub use map::*;
pub use markers::*;
pub use ruleset::*;
pub use scenario::*;
pub use setup::*;
pub use switches::*;
pub use terrain::*;
pub use unit::*;

pub const GAME_ID: &str = "tide-of-iron";
