//! Moving: how far, over what, and what may interrupt it.

mod ambush;
mod course;
mod driving;
mod escape;
mod formation;
mod gates;
mod ground;
mod hindrance;
mod journey;
mod rates;

pub use self::ambush::STEPS;
pub use self::course::{Course, Passage};
pub use self::escape::Refuge;
pub use self::formation::{LATTICE, is_chain, links, overlaps};
pub use self::gates::Gate;
pub use self::ground::{Gait, Ground, Pace, SPACING};
pub use self::hindrance::Hindrance;
pub use self::journey::Journey;
pub use self::rates::Rates;
use crate::model::{Length, Order, UnitId};

/// A move that a unit is entitled to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    pub unit: UnitId,
    /// Advance or Run: the rate at which it moves.
    pub order: Order,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Ordered,
    Charge(UnitId),
    Regroup(Length),
    /// From this attacker.
    Escape(UnitId),
    /// Made by the rules, not chosen: a panic, a vehicle backing off, a tank assault.
    Forced,
}

impl Trip {
    pub fn ordered(unit: UnitId, order: Order) -> Trip {
        Trip { unit, order, purpose: Purpose::Ordered }
    }

    pub fn charge(unit: UnitId, target: UnitId) -> Trip {
        Trip { unit, order: Order::Run, purpose: Purpose::Charge(target) }
    }

    pub fn charge_target(self) -> Option<UnitId> {
        if let Purpose::Charge(target) = self.purpose { Some(target) } else { None }
    }
}
