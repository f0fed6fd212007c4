//! The protocol that every Sandtable game speaks, and the drivers built on it.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.
//!
//! A [`Game`] is a deterministic state machine that holds no dice. It says what it is waiting for
//! ([`Pending`]) and takes one [`Input`] at a time. Seeded play ([`Players`]), stored games
//! ([`Playthrough`]), exact odds ([`odds`]) and scripted tests (`testing::Script`) all drive that
//! one machine, so they cannot disagree.

mod amendments;
mod any;
mod bots;
pub mod coach;
mod companion;
mod course;
pub mod csv;
mod cues;
mod debrief;
mod dice;
mod facts;
mod form;
mod futures;
mod hint;
mod json;
mod library;
mod line;
mod lists;
mod location;
mod log;
mod matches;
pub mod names;
mod numbers;
pub mod odds;
pub mod own_rules;
mod pack;
mod playthrough;
mod positions;
mod problem;
mod prompt;
mod protocol;
pub mod questions;
pub mod quotes;
mod record;
mod reference;
mod reroll;
mod rule;
mod rulebook;
pub mod scoring;
pub mod search;
mod side;
mod stream;
mod switch;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;
pub mod words;

pub use amendments::{Amendments, Phrase};
pub use any::{AnyGame, AnyPlaythrough, Erased, Picture};
pub use bots::{Bot, Leaning, Lineup, Player, Players, Style, Weights, Yardstick, appraisal};
pub use companion::{Companion, TableGame};
pub use course::{Course, Observer, Paint, Shape, Sketch, Survey};
pub use debrief::{Debrief, LossCount, LossScale, Losses, Swing};
pub use dice::{Dice, Faces, Reading, Roll};
pub use facts::Facts;
pub use form::{Answers, Control, Field};
pub use hint::{Advice, Hint};
pub use json::Json;
pub use library::Library;
pub use line::{Line, Narration, Thrown, Tone, Working};
pub use lists::{ArmyLists, ListTerms, OpenedList};
pub use location::{FieldPath, Location, PathKey};
pub use log::{Counts, Entry, Event, Log, Tally};
pub use matches::{Account, Ledger, ListMatches, Mission};
pub use numbers::{Change, Labels, Number, difference, value_at};
pub use pack::{Pack, REMOVED, drop_removed, merge};
pub use playthrough::{Divergence, Playthrough};
pub use positions::{PositionWriter, Snapshot};
pub use problem::{Problem, ProblemKind, Problems};
pub use prompt::{Choice, Prompt, Reaction};
pub use protocol::*;
pub use record::{RECORD_FORMAT, Record, Step};
pub use reference::{Chart, Reference, Section};
pub use reroll::Reroll;
pub use rule::{Basis, Modifier, Modifiers, Refusal, Rule, RuleText};
pub use rulebook::Rulebook;
pub use search::Search;
pub use side::{BySide, Side, Winner};
pub use stream::{Lane, Roller, Stream};
pub use switch::{Preset, Selection, Switch, switched_on};

#[doc(hidden)]
pub use serde;
