use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Dice, Entry, Event, Facts, Json, Presentation, Side};

/// How much a line of the battle report stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// A new turn, round or phase, or the result.
    Heading,
    /// A unit starts to act. The lines that follow belong to it.
    Action,
    #[default]
    Detail,
    /// A loss, a capture or another turn of fortune.
    Notable,
}

/// An event in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narration {
    pub text: String,
    pub tone: Tone,
    /// The side that the line is about.
    pub side: Option<Side>,
    /// What the game's board needs to animate the event.
    pub cue: Option<Value>,
}

/// A line of the battle report as records keep it: plain words and ids that any later release can
/// show, whatever became of the event's type or its rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Line {
    pub text: String,
    pub rule: String,
    pub tone: Tone,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The one side that may read the line while the game lasts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audience: Option<Side>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice: Option<Thrown>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Working>>")]
    pub modifiers: Vec<Working>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<Value>")]
    pub cue: Option<Json>,
    /// Lines stored in record format 1 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facts: Option<Facts>,
}

/// The dice that a line reports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Thrown {
    pub faces: Vec<u8>,
    /// The face that counts as a success, if the roll counts successes.
    pub need: Option<u8>,
    /// What the dice that were rolled again showed at first. `faces` are those that stand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<u8>>", optional)]
    pub rerolled: Vec<u8>,
}

/// A [`Modifier`](crate::Modifier) as records keep it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Working {
    pub rule: String,
    pub label: String,
    pub value: i8,
}

impl Line {
    pub fn of<G: Presentation>(setup: &G::Setup, entry: &Entry<G::Event>) -> Line {
        let Narration { text, tone, side, cue } = G::narrate(setup, &entry.event);
        let modifiers = (entry.event.modifiers().iter())
            .map(|m| Working { rule: m.rule.id().into(), label: m.label.into(), value: m.value })
            .collect();
        let rule = entry.rule.id().into();
        let cue = cue.map(Json::from);
        let facts = G::facts(setup, &entry.event);
        Line { text, rule, tone, side, audience: entry.audience, dice: None, modifiers, cue, facts }
    }

    /// Whether `viewer` (`None` for a spectator) may read this line during the game.
    pub fn is_for(&self, viewer: Option<Side>) -> bool {
        self.audience.is_none() || self.audience == viewer
    }
}

impl Thrown {
    /// The dice to show for a roll. A draw has none.
    pub fn of(dice: &Dice, faces: &[u8]) -> Option<Thrown> {
        let (faces, rerolled) = dice.standing(faces);
        (!matches!(dice, Dice::Draw { .. })).then(|| Thrown { faces, need: dice.need(), rerolled })
    }
}
