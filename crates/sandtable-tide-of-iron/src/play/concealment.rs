//! Concealed squads (TOI-HIDE-1).

use super::{Board, Event, Referee};
use crate::model::rules::*;
use crate::model::{Unit, UnitId};

impl Board<'_> {
    pub fn is_seen_uncovered(self, unit: &Unit) -> bool {
        !self.layout().is_covered(unit)
            && self.standing(!unit.side).any(|enemy| self.sees(enemy.hex, unit.hex))
    }
}

impl Referee<'_> {
    pub(super) fn reveal(&mut self, id: UnitId) {
        if std::mem::take(&mut self.state[id].concealed) {
            self.report_trail();
            self.log.reveal();
            self.log.tell(CONCEALMENT, || Event::Revealed { target: id });
        }
    }

    pub(super) fn reveal_if_seen(&mut self, id: UnitId) {
        if self.state[id].concealed && self.board().is_seen_uncovered(&self.state[id]) {
            self.reveal(id);
        }
    }

    pub(super) fn reveal_on_entering(&mut self, id: UnitId) {
        let Unit { hex, concealed, .. } = self.state[id];
        if concealed && self.setup.objective_at(hex).is_some() {
            self.reveal(id);
        }
        self.reveal_if_seen(id);
    }

    /// Between actions, reveals the squads that are next to an enemy or seen without cover.
    pub(super) fn reveal_the_exposed(&mut self) {
        let first = self.state.units.iter().position(|unit| unit.concealed);
        for index in first.unwrap_or(usize::MAX)..self.state.units.len() {
            let (board, unit) = (self.board(), &self.state.units[index]);
            let found =
                || board.standing(!unit.side).any(|enemy| enemy.hex.distance(unit.hex) <= 1);
            if unit.concealed && (found() || board.is_seen_uncovered(unit)) {
                self.reveal(unit.id);
            }
        }
    }
}
