//! Everything that changes during a battle.

mod bodies;
mod check;
mod markers;
mod measures;
mod unit;
mod units;

use sandtable_core::{BySide, Pending, Side, Winner};
use serde::{Deserialize, Serialize};

pub use self::bodies::{Bodies, Footprint};
pub use self::markers::{Cloud, Objective, Ruin, Strike, StrikeAim};
use self::measures::Measures;
pub use self::measures::Traced;
pub use self::unit::{GUN_RADIUS, MAN_RADIUS, Model, Place, Ranging, Unit};
pub use self::units::{Editing, Units};
use crate::model::{Setup, is_default};
use crate::play::{Board, DecisionPoint, Frame, PendingRoll, RealTable};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub position: Position,
    /// What is in progress. The last frame is what the game waits for.
    pub frames: Vec<Frame>,
}

/// What is on the table. This is a stored format, and digests hash it: a field added later must
/// have a default and be left out while it holds it.
///
/// The order bag is not here, because it follows from which units have no order yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// 0 during deployment.
    pub turn: u8,
    pub units: Units,
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub smoke: Vec<Cloud>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub strikes: Vec<Strike>,
    /// Buildings that are no longer habitable, by their place among the table's features.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruins: Vec<(u8, Ruin)>,
    /// Who has given an order this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_ordered: BySide<bool>,
    /// The victory points paid at the ends of earlier turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub banked: BySide<u16>,
    /// Who wants to be asked which men are lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chooses_casualties: BySide<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub winner: Option<Winner>,
    /// Set if the battle is on a real table, where the models' points mean nothing.
    #[serde(skip)]
    pub real_table: Option<Box<RealTable>>,
}

impl Position {
    /// The bare table, before anything is deployed.
    pub fn new(setup: &Setup) -> Position {
        Position {
            turn: 0,
            units: setup.units.iter().map(Unit::new).collect::<Vec<_>>().into(),
            objectives: Vec::new(),
            smoke: Vec::new(),
            strikes: Vec::new(),
            ruins: Vec::new(),
            has_ordered: BySide::default(),
            banked: BySide::default(),
            chooses_casualties: BySide::default(),
            winner: None,
            real_table: None,
        }
    }
}

impl State {
    pub fn board<'a>(&'a self, setup: &'a Setup) -> Board<'a> {
        Board { setup, position: &self.position }
    }

    pub fn pending(&self) -> Pending {
        match self.frames.last() {
            Some(Frame::Ask(side, _)) => Pending::Decision(*side),
            Some(Frame::Roll(roll, _)) => Pending::Roll(roll.clone()),
            Some(Frame::Do(_)) => unreachable!("the referee finishes its tasks before it stops"),
            None => Pending::Over(self.position.winner.unwrap_or(Winner::Draw)),
        }
    }

    pub fn is_at_rest(&self) -> bool {
        matches!(self.frames[..], [] | [Frame::Roll(_, PendingRoll::OrderDie)])
    }

    /// The decision that the game waits for, if it waits for one.
    pub fn question(&self) -> Option<(Side, &DecisionPoint)> {
        match self.frames.last() {
            Some(Frame::Ask(side, question)) => Some((*side, question)),
            _ => None,
        }
    }
}
