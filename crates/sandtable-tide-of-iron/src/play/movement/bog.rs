//! Bogging down (TOI-H-BOG).

use sandtable_core::Dice;

use super::Mover;
use crate::model::rules::*;
use crate::model::{Drive, Hex, Marker, Unit, UnitId};
use crate::play::frame::BogTest;
use crate::play::{Board, Event, Referee};

impl Board<'_> {
    /// Whether `unit` would have to test in `hex`, off the road.
    pub fn bogs(self, unit: &Unit, hex: Hex) -> bool {
        let (rules, markers) = (self.rules(), self.markers(hex));
        rules.switches.bog
            && unit.kind.is_vehicle()
            && (rules.data.terrain[self.setup.map.tile(hex).terrain].bogs
                || [Marker::Wire, Marker::Entrenchment, Marker::Trench]
                    .into_iter()
                    .any(|it| markers.has(it)))
    }

    pub fn bog_roll(self, unit: &Unit) -> Dice {
        let needs = &self.rules().data.needs;
        let need = match self.rules().vehicle(unit.kind).map(|vehicle| vehicle.drive) {
            Some(Drive::Wheeled) => needs.wheeled,
            Some(Drive::HalfTracked) => needs.half_tracked,
            Some(Drive::Tracked) | None => needs.tracked,
        };
        Dice::Successes {
            dice: 1,
            need: need.saturating_add_signed(-self.setup.scenario.bog_modifier).max(1),
        }
    }
}

impl Mover<'_> {
    /// Whether the step from `from` to `to` calls for a test in `hex`, which is one of the two.
    pub fn tests_bog(&self, from: Hex, to: Hex, hex: Hex) -> bool {
        self.board.bogs(self.unit, hex) && !self.board.setup.map.has_road_between(from, to)
    }
}

impl Referee<'_> {
    pub(in crate::play) fn resolve_bog(&mut self, id: UnitId, test: BogTest, passed: bool) {
        self.log.tell(H_BOG, || Event::BogTest { actor: id, passed });
        if !passed {
            self.fatigue(id);
        }
        match test {
            BogTest::Leaving(to) if passed => self.enter_hex(to),
            BogTest::Assaulting if !passed => self.drop_out_of_assault(id),
            _ => {}
        }
    }
}
