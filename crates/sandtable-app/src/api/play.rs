//! What is said about a game in progress.

use std::collections::BTreeMap;

use sandtable_core::coach::GameReview;
use sandtable_core::{Amendments, Bot, Brief, BySide, Line, Picture, Reading, Roll, Side, Winner};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// Who plays a side. The database holds these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Person,
    Computer(Bot),
}

/// Who is at the table, and on what terms. The database holds these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Seating {
    pub seats: BySide<Seat>,
    /// Whether two people at one screen keep secrets, so that it is covered between their moves.
    #[serde(default)]
    pub hand_over: bool,
    /// Whether each person plays by a link of their own.
    #[serde(default)]
    pub remote: bool,
    /// The seat that the host took in a remote game. It is theirs on any device, with no link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub host: Option<Side>,
    /// Whether the players roll real dice and enter the results.
    #[serde(default)]
    pub table_dice: bool,
    #[serde(default)]
    pub no_hints: bool,
}

/// Whom a link to a remote game is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    A,
    B,
    Spectator,
}

impl Role {
    pub fn side(self) -> Option<Side> {
        match self {
            Role::A => Some(Side::A),
            Role::B => Some(Side::B),
            Role::Spectator => None,
        }
    }
}

/// Only the host is ever sent one.
#[derive(Serialize, TS)]
pub struct Link {
    pub role: Role,
    pub key: String,
}

#[derive(Serialize, TS)]
pub struct Created {
    pub id: String,
    /// Empty unless the game is remote.
    pub links: Vec<Link>,
}

/// A row of the list of games.
#[derive(Serialize, TS)]
#[serde(untagged)]
pub enum Listed {
    Sound(SavedGame),
    /// It can only be deleted. `damaged` is its title, if that can be read.
    Damaged {
        id: String,
        damaged: String,
    },
}

/// How a stored game stands.
#[derive(Serialize, Deserialize, TS)]
pub struct SavedGame {
    pub id: String,
    pub game: String,
    pub title: String,
    pub sides: BySide<String>,
    /// The players' names, each empty until it is given.
    pub names: BySide<String>,
    pub seating: Seating,
    pub progress: String,
    pub finished: bool,
    /// The side that the game waits for, if it waits for one in particular.
    pub awaits: Option<Side>,
    /// Seconds since 1970. Only the host is told, since it would betray secret decisions.
    #[ts(type = "number | null")]
    pub played_at: Option<i64>,
}

impl SavedGame {
    /// For whoever has the seat `side` with no link, as the host has the one that they took.
    pub fn seen_from(mut self, side: Option<Side>) -> SavedGame {
        self.seating.host = side.or(self.seating.host);
        self
    }
}

/// All that the game page needs to begin.
#[derive(Serialize, TS)]
pub struct Opened {
    pub game: &'static str,
    pub brief: Brief,
    pub amendments: Amendments,
    pub seating: Seating,
    pub notice: Option<String>,
    /// What standing orders can be given for.
    pub occasions: Vec<Occasion>,
    pub update: Update,
}

/// The game as it now stands for one viewer, and what led there from their last update.
#[derive(Serialize, TS)]
pub struct Update {
    #[serde(flatten)]
    pub status: Status,
    #[serde(flatten)]
    pub shown: Shown,
    /// What just happened, as the viewer of the last update saw it.
    pub frames: Vec<Frame>,
    /// The browser keeps this many passages of its report, and `log` goes on from there.
    pub log_kept: usize,
    pub log: Vec<Passage>,
    /// What has been said since the last update.
    pub chat: Vec<Remark>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Status {
    /// What the next input must name. In a remote game it is scrambled, and 0 for whoever has
    /// nothing to enter, so that nobody can count the other side's secret decisions.
    #[ts(type = "number")]
    pub revision: u64,
    /// Whose view the picture and the report are. `None` is a spectator.
    pub viewer: Option<Side>,
    /// The side that must decide or roll, if one in particular must.
    pub awaits: Option<Side>,
    /// The real dice that the viewer may roll now.
    pub throw: Option<Throw>,
    pub winner: Option<Winner>,
    pub conceded: Option<Side>,
    pub can_undo: bool,
    /// The record, its positions and trying again must wait, since they could give away a secret.
    pub withholds_record: bool,
    /// Whether the set-up is over.
    pub has_begun: bool,
    /// What the players call themselves; empty until they say.
    pub names: BySide<String>,
    /// The viewer's own.
    pub orders: Orders,
    /// Why the server could not roll, or move for the computer.
    pub trouble: Option<String>,
}

/// A picture on a stream. Only the first has its scene; each later one has null, and a patch.
#[derive(Serialize, TS)]
pub struct Shown {
    pub picture: Picture,
    /// A JSON Patch (RFC 6902) from the scene of the picture sent before this one.
    #[ts(type = r#"({ op: "add", path: string, value: unknown }
        | { op: "replace", path: string, value: unknown }
        | { op: "remove", path: string })[] | null"#)]
    pub patch: Option<json_patch::Patch>,
}

/// The lines of the battle report that one input gave. There is at least one.
#[derive(Serialize, TS)]
pub struct Passage {
    /// Its place in this viewer's report, from 1.
    pub number: usize,
    pub lines: Vec<Line>,
}

/// A passage, and the table just after it.
#[derive(Serialize, TS)]
pub struct Frame {
    pub passage: Passage,
    #[serde(flatten)]
    pub shown: Shown,
}

/// A roll that waits for real dice.
#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Throw {
    pub roll: Roll,
    /// Every way that it can be read.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Outcome {
    pub reading: Reading,
    pub label: String,
}

/// What real dice showed.
#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Rolled {
    Faces(Vec<u8>),
    /// Only what the rules need: the successes, the total, the highest face or the pile.
    Reading(Reading),
    /// The players leave this roll to the server.
    Automatic,
}

/// A kind of prompt that comes during the enemy's action.
#[derive(Serialize, TS)]
pub struct Occasion {
    pub id: &'static str,
    pub title: &'static str,
    pub orders: &'static [StandingOrder],
}

/// How the server answers a prompt for a player, who is otherwise asked. The database holds these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StandingOrder {
    Suggested,
    Always,
    Never,
}

/// By the id of their [`Occasion`].
pub type Orders = BTreeMap<String, StandingOrder>;

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Remark {
    pub side: Side,
    pub text: String,
    /// Seconds since 1970.
    #[ts(type = "number")]
    pub said_at: i64,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Decide {
    #[ts(type = "number")]
    pub revision: u64,
    pub decision: Value,
    /// Whether it is the second half of one gesture, and so is undone together with the first.
    #[serde(default)]
    pub completes: bool,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EnterRoll {
    #[ts(type = "number")]
    pub revision: u64,
    pub rolled: Rolled,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    #[ts(type = "number")]
    pub revision: u64,
}

/// A point in a game's past: after so many passages of the caller's report, or so many inputs.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PastPoint {
    Passages(usize),
    Inputs(usize),
}

/// How far the coach has got with a finished game.
#[derive(Clone, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Coaching {
    /// It is busy with another game.
    Queued,
    /// So many of its jobs are done.
    Working { done: usize, jobs: usize },
    Ready {
        review: GameReview,
        /// How long the report is after each number of inputs, from none.
        passages: Vec<usize>,
    },
}
