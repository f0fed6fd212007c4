//! What the browser sends and receives. Its TypeScript types are generated from these.

mod play;

use sandtable_core::{
    Amendments, Answers, Brief, Field, Pack, Picture, Preset, Refusal, Rejection, Rule, RuleText,
    Selection, Winner,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use self::play::*;

/// Who the server takes this browser to be.
#[derive(Default, Serialize, TS)]
pub struct Access {
    pub is_host: bool,
    /// Whether there is no server: the app runs in this browser, which keeps everything.
    pub in_browser: bool,
    /// Tells this server from any other that has had the same address.
    pub server: String,
    /// Where others reach the server, if it is open to them.
    pub origin: Option<String>,
}

/// A game that can be played, with its rules and built-in scenarios.
#[derive(Serialize, TS)]
pub struct GameInfo {
    pub id: &'static str,
    pub title: &'static str,
    /// The first is the default.
    pub presets: &'static [Preset],
    pub switches: Vec<SwitchInfo>,
    pub rules: Vec<RuleText>,
    /// None here. The page puts in those of the packs in use, or of the game that it shows.
    pub amendments: Amendments,
    pub scenarios: Vec<Offer>,
    /// Whether players bring army lists to it.
    pub has_lists: bool,
    /// Whether it can be kept track of at a real table.
    pub has_companion: bool,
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
    /// Whether a side may come to hold something that the other must not see.
    pub has_secrets: bool,
    /// What looks like a slip in the battle as a whole, such as uneven sides.
    pub doubts: Vec<String>,
    /// Set for the record of a finished game.
    pub winner: Option<Winner>,
    pub notice: Option<String>,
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

/// The reply to a game's query. "That would be refused" is a reply too, not a failed request.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Answered {
    Answer(Value),
    Refusal(Refusal),
}

impl Answered {
    pub(crate) fn of(answer: Result<Value, Rejection>) -> crate::Result<Answered> {
        match answer {
            Ok(answer) => Ok(Answered::Answer(answer)),
            Err(Rejection::Refused(refusal)) => Ok(Answered::Refusal(refusal)),
            Err(other) => Err(other.into()),
        }
    }
}

/// The body of every 4xx and 5xx response.
#[derive(Debug, Serialize, TS)]
pub struct Complaint {
    /// The place and the cause; one line for each fault.
    pub error: String,
    /// The rule that refused a decision.
    pub rule: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cause: Option<Cause>,
}

/// A cause of failure that the page acts on.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The link has been replaced, its game has been deleted, or it never was one.
    DeadLink,
    /// It takes the host's key, or a link, and the request had none that would do.
    NeedsKey,
    /// The server was not started to be reached by this name or from this page.
    WrongAddress,
    /// An army list gives no nation, which the player can choose instead.
    MissingNation,
}
