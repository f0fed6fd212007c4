//! What the dice of an attack report. As with play's events, the JSON is a stored format.

use sandtable_core::{Event, Modifier, Modifiers};
use serde::Serialize;

use crate::model::UnitId;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RollEvent {
    #[serde(flatten)]
    pub result: RollResult,
    #[serde(skip)]
    pub modifiers: Modifiers,
}

/// Artillery and mines have no `actor`. An attack has a `target` if just one unit defends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum RollResult {
    AttackRoll { actor: Option<UnitId>, target: Option<UnitId>, dice: AttackDice, successes: u8 },
    DefenceRoll { actor: Option<UnitId>, target: UnitId, cancelled: u8, hits: u8 },
    AssaultRoll { actor: UnitId, dice: AssaultDice, successes: u8 },
}

/// A mortar's dice are rolled in two parts when only some of them count against vehicles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttackDice {
    All,
    AgainstAll,
    AgainstSquads,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AssaultDice {
    Attackers,
    Cover,
    Defenders,
}

impl Event for RollEvent {
    fn modifiers(&self) -> &[Modifier] {
        &self.modifiers
    }
}
