use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Game, Input, Line, Problem, Side, Tone, Winner, text};

/// The version of the record format that this release writes. It changes only with a migration.
pub const RECORD_FORMAT: u32 = 1;

/// A whole game as a file. It needs nothing else to be replayed, shown or continued.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub format: u32,
    /// The id of the game, such as `bolt-action`.
    pub game: String,
    pub setup: Value,
    pub inputs: Vec<Step>,
    /// As the rules have it, so `None` while the game is unfinished, and after a concession.
    pub winner: Option<Winner>,
    /// The [digest](Snapshot::digest) of the position after the last input.
    pub digest: String,
}

/// One input and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub input: Input<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<Line>,
    /// Whether a secret came to light.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub revealed: bool,
    /// The position afterwards, if the game came to rest. These let a game outlive a rule fix.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Snapshot>,
}

/// A game's canonical position, with the version of its layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub version: u32,
    pub position: Value,
}

impl Record {
    /// Reads a record file. One from a newer release is refused, naming both versions.
    pub fn parse(bytes: &[u8]) -> Result<Record, Problem> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        let text = text::decode(bytes)?;
        if !text.trim_start().starts_with('{') {
            return Err(Problem::new("this is not a game record, which is a JSON object"));
        }
        match text::from_json::<Header>(&text)?.format {
            Some(RECORD_FORMAT) => text::from_json(&text),
            Some(format) => Err(unreadable("record", format, RECORD_FORMAT)),
            None => Err(Problem::new("this is not a game record: it has no `format` field")),
        }
    }

    /// Notes that `side` gave up. That is no input, so it is told in a last line that has no rule.
    pub fn concede(&mut self, side: Side, text: String) {
        if let Some(last) = self.inputs.last_mut().filter(|_| self.winner.is_none()) {
            last.log.push(Line { text, tone: Tone::Heading, side: Some(side), ..Line::default() });
        }
    }

    /// The side that gave up, if one did.
    pub fn conceded(&self) -> Option<Side> {
        let last = self.inputs.last()?.log.last()?;
        last.side.filter(|_| last.rule.is_empty() && self.winner.is_none())
    }

    /// Who won, by the rules or by a concession.
    pub fn result(&self) -> Option<Winner> {
        self.winner.or(self.conceded().map(|side| Some(!side).into()))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }
}

impl Snapshot {
    pub fn of<G: Game>(setup: &G::Setup, state: &G::State) -> Snapshot {
        Snapshot { version: G::POSITION_VERSION, position: to_value(&G::position(setup, state)) }
    }

    pub fn restore<G: Game>(&self, setup: &G::Setup) -> Result<G::State, Problem> {
        if self.version != G::POSITION_VERSION {
            return Err(unreadable("position", self.version, G::POSITION_VERSION));
        }
        G::restore(setup, text::from_value(&self.position)?)
    }

    /// SHA-256, in hex, of the snapshot as compact JSON with sorted keys.
    pub fn digest(&self) -> String {
        let mut canonical = to_value(self);
        canonical.sort_all_objects();
        Sha256::digest(canonical.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn unreadable(what: &str, found: u32, known: u32) -> Problem {
    let advice = if found > known { "; open it with a newer Sandtable" } else { "" };
    Problem::new(format!(
        "the {what} has format version {found}, and this release reads version {known}{advice}"
    ))
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("a game's types are plain data")
}
