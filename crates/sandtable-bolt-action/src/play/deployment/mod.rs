//! Everything before the first turn.

mod bombardment;
mod hidden;
mod markers;
mod muster;
mod placement;

use sandtable_core::{Dice, Side};

pub use self::markers::{OBJECTIVES_APART, OBJECTIVES_FROM_EDGE};
pub use self::placement::Zone;
use crate::model::Battle;
use crate::play::{Objective, PendingRoll, Referee, Task};

impl Referee<'_> {
    pub fn begin(&mut self) {
        let (mission, [a, b]) = (&self.setup.mission, Side::BOTH);
        self.push_all(vec![
            Task::Muster(a),
            Task::Muster(b),
            Task::DeployNext,
            Task::Bombard(a),
            Task::Bombard(b),
            Task::NewTurn,
        ]);
        self.state.position.objectives =
            mission.objectives.iter().copied().map(Objective::at).collect();
        match mission.battle {
            _ if !mission.objectives.is_empty() => {}
            Battle::KeyPositions => {
                self.roll("objectives", None, Dice::Face, PendingRoll::Objectives)
            }
            Battle::Demolition => self.push(Task::PlaceObjectives { left: 2, side: a }),
            Battle::TopSecret | Battle::HoldUntilRelieved => {
                self.state.position.objectives.push(Objective::at(self.setup.table.centre()));
            }
            _ => {}
        }
        self.advance();
    }
}
