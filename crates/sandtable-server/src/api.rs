//! What the browser sends and receives. Its TypeScript types are generated from these.

use sandtable_core::{
    Answers, Bot, Brief, BySide, Field, Line, Pack, Picture, Preset, Refusal, Rule, RuleText,
    Selection, Side, Winner,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// A game that can be played, with its rules and built-in scenarios.
#[derive(Serialize, TS)]
pub struct GameInfo {
    pub id: &'static str,
    pub title: &'static str,
    /// The first is the default.
    pub presets: &'static [Preset],
    pub switches: Vec<SwitchInfo>,
    pub rules: Vec<&'static RuleText>,
    pub scenarios: Vec<Offer>,
    /// Whether players bring army lists to it.
    pub has_lists: bool,
    /// The questions for a custom battle, if the game has one.
    pub form: Vec<Field>,
    /// Those that the server was started with.
    pub packs: Vec<Pack>,
}

#[derive(Serialize, TS)]
pub struct SwitchInfo {
    pub id: Rule,
    pub replaces: &'static [Rule],
    pub needs: &'static [Rule],
    pub presets: &'static [&'static str],
}

/// What a new game is made from.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The id of a built-in scenario.
    Scenario(String),
    /// The text of a scenario file.
    ScenarioFile(String),
    /// The text of a game record.
    Record(String),
}

/// A player's file, whatever its encoding was.
#[derive(Serialize, TS)]
pub struct Upload {
    pub text: String,
    pub is_record: bool,
    /// The game that it names, if it is TOML and names one.
    pub game: Option<&'static str>,
}

/// Asks for an [`Offer`].
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    pub source: Source,
    #[serde(default)]
    pub rules: Selection,
}

/// Asks for the [`Offer`] of a custom battle.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Compose {
    pub answers: Answers,
    #[serde(default)]
    pub rules: Selection,
}

/// A battle that could be started, as the start page shows it.
#[derive(Serialize, TS)]
pub struct Offer {
    pub source: Source,
    pub game: &'static str,
    pub brief: Brief,
    /// The table as a spectator would first see it.
    pub picture: Picture,
    /// Set for the record of a finished game.
    pub winner: Option<Winner>,
    pub notice: Option<String>,
}

/// Who plays a side. The database holds these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Person,
    Computer(Bot),
}

/// Who is at the table. The database holds these.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Seating {
    pub seats: BySide<Seat>,
    /// Whether two people at one screen keep secrets, so that it is covered between their moves.
    #[serde(default)]
    pub hand_over: bool,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    pub source: Source,
    /// A record brings its own rules, and takes none here.
    #[serde(default)]
    pub rules: Selection,
    pub seating: Seating,
}

/// A row of the list of games.
#[derive(Serialize, TS)]
pub struct SavedGame {
    pub id: String,
    pub game: String,
    pub title: String,
    pub sides: BySide<String>,
    pub seating: Seating,
    pub progress: String,
    pub finished: bool,
    /// Seconds since 1970.
    #[ts(type = "number")]
    pub played_at: i64,
}

#[derive(Serialize, TS)]
pub struct Created {
    pub id: String,
}

/// All that the game page needs to begin.
#[derive(Serialize, TS)]
pub struct Opened {
    pub game: &'static str,
    pub brief: Brief,
    pub seating: Seating,
    pub notice: Option<String>,
    pub update: Update,
}

/// The game as it now stands, and what led there from the revision that the browser had.
#[derive(Serialize, TS)]
pub struct Update {
    /// What the next input must name.
    pub revision: u32,
    /// Whose view `picture` and `log` are. `None` is a spectator.
    pub viewer: Option<Side>,
    pub picture: Picture,
    pub winner: Option<Winner>,
    pub can_undo: bool,
    /// What just happened, as the viewer who set it off saw it.
    pub frames: Vec<Frame>,
    /// The browser's report holds good for this many inputs, and `log` goes on from there.
    pub log_kept: usize,
    pub log: Vec<Passage>,
}

/// The lines of the battle report that one input gave. There is at least one.
#[derive(Serialize, TS)]
pub struct Passage {
    /// Counts from 1.
    pub input: usize,
    pub lines: Vec<Line>,
}

/// A passage, and the table just after it.
#[derive(Serialize, TS)]
pub struct Frame {
    pub passage: Passage,
    pub picture: Picture,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Decide {
    pub revision: u32,
    pub decision: Value,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    pub revision: u32,
}

/// The reply to a game's query. "That would be refused" is a reply too, not a failed request.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Answered {
    Answer(Value),
    Refusal(Refusal),
}

/// The body of every 4xx and 5xx response.
#[derive(Debug, Serialize, TS)]
pub struct Complaint {
    /// The place and the cause; one line for each fault.
    pub error: String,
    /// The rule that refused a decision.
    pub rule: Option<Rule>,
}
