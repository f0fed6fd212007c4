//! Games between bots, and what they show. It knows only the protocol, never a particular game.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.
//!
//! A [`Batch`] plays one set-up. To measure something, a [`Plan`] is made into a [`Trial`], whose
//! [`Design`] fixes every game. Running it advances a [`Progress`], whose [`Results`] are whole
//! numbers that add up in any order. [`Findings`] are estimated from those, and a [`Report`] puts
//! them into words, tables and charts.

mod any;
mod batch;
mod checkpoint;
mod design;
mod files;
pub mod findings;
mod plan;
mod play;
pub mod report;
mod results;
mod run;
mod seal;
mod shard;
mod sources;
mod stage;
mod statistics;
mod tally;
mod totals;
mod trial;

pub use any::AnyLab;
pub use batch::{Batch, Failure, Save, Watch};
pub use checkpoint::Checkpoint;
pub use design::Design;
pub use files::write_whole;
pub use findings::Findings;
pub use plan::{Ground, MOST_GAMES, Plan, Question};
pub use report::Report;
pub use results::Results;
pub use run::{Progress, Workers};
pub use shard::Shard;
pub use sources::built_from;
pub use statistics::Estimate;
pub use totals::Totals;
pub use trial::Trial;
