//! What can stop a model, and the words for it.

use sandtable_core::Refusal;

use crate::model::rules::{BASES, SPACING, TERRAIN};

/// Why a model cannot go or stand somewhere. Planning meets thousands of these and words none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    Impassable,
    TooRoughForWheels,
    TankTraps,
    LeavesTheTable,
    InTheWay,
    PassesAnEnemy,
    OffTheTable,
    NoFooting,
    Overlapping,
    TooClose,
}

impl From<Hindrance> for Refusal {
    fn from(hindrance: Hindrance) -> Refusal {
        let (rule, reason) = match hindrance {
            Hindrance::Impassable => (TERRAIN, "Nothing can cross that."),
            Hindrance::TooRoughForWheels => {
                (TERRAIN, "Wheels cannot cross rough ground or obstacles.")
            }
            Hindrance::TankTraps => (TERRAIN, "Tank traps and the like stop vehicles."),
            Hindrance::LeavesTheTable => (TERRAIN, "That leaves the table."),
            Hindrance::InTheWay => (SPACING, "Something is in the way."),
            Hindrance::PassesAnEnemy => (SPACING, "That passes within 1″ of the enemy."),
            Hindrance::OffTheTable => (TERRAIN, "That is off the table."),
            Hindrance::NoFooting => (TERRAIN, "A model cannot stand there."),
            Hindrance::Overlapping => (BASES, "Models cannot overlap."),
            Hindrance::TooClose => (SPACING, "Stay more than 1″ from other units."),
        };
        Refusal { rule, reason: reason.into() }
    }
}
