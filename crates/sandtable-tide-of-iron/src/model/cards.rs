//! What a card can be. The cards themselves are in `data/cards.toml`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Attack, Switches};

/// An index into the data's cards.
pub type CardId = u8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    pub id: String,
    pub title: String,
}

/// A strategy card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub id: String,
    pub title: String,
    pub deck: String,
    pub copies: u8,
    pub cost: u8,
    pub phase: CardPhase,
    /// Whether drawing it earns another draw.
    #[serde(default)]
    pub plus: bool,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CardPhase {
    Action,
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    Artillery {
        contact: u8,
        drift: u8,
        dice: u8,
        attack: Attack,
        #[serde(default)]
        wide: bool,
    },
    SmokeShells {
        contact: u8,
        drift: u8,
    },
    Rally,
    Refresh,
    Replacement,
    Repair,
    Command {
        points: u8,
    },
    Initiative {
        points: u8,
    },
    DisruptCommand {
        points: u8,
    },
    ExtraAction,
    Income {
        points: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OperationsCard {
    pub id: String,
    pub title: String,
    pub effect: Operation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    LaySmoke,
    DesperateDefenders,
}

impl Effect {
    /// The contact number and drift value of a card that calls on guns off the map.
    pub fn fire_mission(self) -> Option<(u8, u8)> {
        match self {
            Effect::Artillery { contact, drift, .. } | Effect::SmokeShells { contact, drift } => {
                Some((contact, drift))
            }
            _ => None,
        }
    }

    pub fn needs_unit(self) -> bool {
        matches!(self, Effect::Rally | Effect::Refresh | Effect::Replacement | Effect::Repair)
    }

    pub fn stays_in_play(self) -> bool {
        matches!(self, Effect::ExtraAction | Effect::Income { .. })
    }

    /// The card's text, written from its numbers so that the two cannot differ.
    pub fn text(self, switches: &Switches) -> String {
        match self {
            Effect::Artillery { contact, drift, dice, attack, wide } => format!(
                "Contact {contact}+, drift {drift}: a {} area attack of {dice} dice{}.",
                attack.under(switches).name(),
                if wide { " on a hex and its six neighbours" } else { "" },
            ),
            Effect::SmokeShells { contact, drift } => {
                format!("Contact {contact}+, drift {drift}: smoke on a hex.")
            }
            Effect::Rally => "A pinned or disrupted squad recovers.".into(),
            Effect::Refresh => "A fatigued unit becomes fresh.".into(),
            Effect::Replacement => "A squad with room gains a regular.".into(),
            Effect::Repair => "A vehicle's damage is mended by one step.".into(),
            Effect::Command { points } => format!("Gain {points} CP."),
            Effect::Initiative { points } => format!("Add {points} to your initiative pile."),
            Effect::DisruptCommand { points } => format!("The enemy loses up to {points} CP."),
            Effect::ExtraAction => "Stays in play: one more action every turn.".into(),
            Effect::Income { points } => format!("Stays in play: {points} more CP every round."),
        }
    }
}
