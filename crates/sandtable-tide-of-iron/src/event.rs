//! What the rules report.

use sandtable_core::{BySide, Modifier, Modifiers, Side, Winner};
use smallvec::SmallVec;

use crate::cards::CardId;
use crate::combat::Attack;
use crate::hex::{Direction, Hex};
use crate::markers::Marker;
use crate::unit::{Condition, Figure, Order, UnitId, UnitSet};

pub type Trail = SmallVec<[Hex; 8]>;

/// A phrase held as `&'static str` follows the name of the unit or side, without a full stop.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Round {
        round: u8,
        initiative: Side,
    },
    Phase(&'static str),
    Turn {
        side: Side,
        actions: u8,
    },
    Side(Side, &'static str),
    Over {
        winner: Winner,
        how: &'static str,
    },

    /// A unit starts an action.
    Acts(UnitId, &'static str),
    Unit(UnitId, &'static str),
    Notable(UnitId, &'static str),
    /// The phrase is followed by the hex.
    UnitAt(UnitId, &'static str, Hex),
    /// The phrase is followed by the second unit's name.
    UnitWith(UnitId, &'static str, UnitId),
    /// The phrase is followed by the marker's name.
    UnitAnd(UnitId, &'static str, Marker),
    Ordered(UnitSet, Order),
    Moved {
        unit: UnitId,
        from: Hex,
        trail: Trail,
    },
    Turned(UnitId, Direction),

    Fires {
        unit: UnitId,
        how: &'static str,
        from: Hex,
        at: Hex,
        targets: UnitSet,
        attack: Attack,
    },
    Rolled {
        label: &'static str,
        successes: u8,
        modifiers: Modifiers,
    },
    Defended {
        unit: UnitId,
        cancelled: u8,
        hits: u8,
        modifiers: Modifiers,
    },
    Becomes(UnitId, Condition),
    Loses(UnitId, Figure),
    Removed(UnitId, &'static str),
    AssaultEnds {
        attacker: Side,
        won: bool,
        scored: u8,
        taken: u8,
    },

    /// The phrase is followed by the hex.
    At(&'static str, Hex),
    Shelled(Hex),
    Drifts(Direction),
    Cleared(Marker, Hex),

    Takes {
        side: Side,
        objective: usize,
    },
    Income {
        side: Side,
        command: u16,
        victory: u16,
    },
    Pays {
        side: Side,
        points: u16,
        what: &'static str,
    },
    Initiative {
        side: Side,
        piles: BySide<u16>,
    },
    Draws(Side, CardId),
    Plays(Side, CardId),
    Transfers {
        from: UnitId,
        to: UnitId,
        figure: Figure,
    },
}

impl sandtable_core::Event for Event {
    fn modifiers(&self) -> &[Modifier] {
        match self {
            Event::Rolled { modifiers, .. } | Event::Defended { modifiers, .. } => modifiers,
            _ => &[],
        }
    }
}
