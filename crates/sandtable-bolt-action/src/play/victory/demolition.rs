//! Blowing up the enemy's base in Demolition (BA-MIS-5-5).

use sandtable_core::scoring::Deed;

use crate::model::{Happening, Order, Report, UnitId, rules};
use crate::play::{Board, Objective, PendingRoll, Referee, one_die};

impl Board<'_> {
    fn enemy_base_at(self, unit: UnitId) -> Option<usize> {
        let is_target = |it: &Objective| {
            self.kind_of(it) == Deed::Base
                && it.holder == Some(!self.side(unit))
                && !it.demolished
                && self.is_at(unit, it)
        };
        self.position.objectives.iter().position(is_target)
    }

    /// Whether it could, if it were at the enemy's base.
    pub fn is_able_to_demolish(self, unit: UnitId) -> bool {
        self.setup.victory().offers(self.side(unit), Deed::Base)
            && self.takes_objectives(unit)
            && self.order(unit) != Some(Order::Down)
    }

    pub fn can_demolish(self, unit: UnitId) -> bool {
        self.is_able_to_demolish(unit) && self.enemy_base_at(unit).is_some()
    }
}

impl Referee<'_> {
    pub fn try_demolition(&mut self, unit: UnitId) {
        if self.board().can_demolish(unit) {
            self.roll(
                "demolition",
                self.side(unit),
                one_die(self.setup.tables.needs.demolition),
                PendingRoll::Demolition(unit),
            );
        }
    }

    pub fn demolition_rolled(&mut self, unit: UnitId, succeeds: bool) {
        self.log.unit(rules::DEMOLITION, unit, Happening::Demolishes(succeeds));
        if let Some(base) = self.board().enemy_base_at(unit) {
            self.state.position.objectives[base].demolished = succeeds;
        }
    }
}
