//! Bogging down (TOI-H-BOG).

use sandtable_core::Dice;

use crate::combat::{Fighter, Pool, Working};
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{Drive, Hex, Marker, Unit, UnitId};
use crate::play::frame::BogTest;
use crate::play::{Board, BogWay, Event, Referee};

impl Board<'_> {
    /// Whether `unit` would have to test in `hex`, off the road.
    pub fn bogs(self, unit: &Unit, hex: Hex) -> bool {
        let rules = self.rules();
        rules.switches.bog
            && unit.kind.is_vehicle()
            && (rules.data.terrain[self.setup.map.tile(hex).terrain].bogs
                || [Marker::Wire, Marker::Entrenchment, Marker::Trench]
                    .into_iter()
                    .any(|it| self.markers(hex).has(it)))
    }

    /// Whether `unit`'s step from `from` to `to` calls for a test in `hex`, which is one of the two.
    pub fn tests_bog(self, unit: &Unit, from: Hex, to: Hex, hex: Hex) -> bool {
        self.bogs(unit, hex) && !self.setup.map.has_road_between(from, to)
    }

    /// The die that `unit` rolls in a test for `hex`, with its working, and the face that it needs.
    fn bog_die(self, unit: &Unit, hex: Hex, working: Working) -> (Pool, u8) {
        let needs = &self.rules().data.needs;
        let need = match self.rules().vehicle(unit.kind).map(|vehicle| vehicle.drive) {
            Some(Drive::Wheeled) => needs.wheeled,
            Some(Drive::HalfTracked) => needs.half_tracked,
            Some(Drive::Tracked) | None => needs.tracked,
        };
        let need = need.saturating_add_signed(-self.setup.scenario.bog_modifier).max(1);
        let fighter = Fighter { ground: self.ground(hex), ..self.fighter(unit) };
        let mut pool = Pool::new(working);
        pool.dice = 1;
        let need = pool.aim(need, &fighter.changes(self.rules(), Point::Bog, None));
        (pool, need)
    }

    pub fn bog_roll(self, unit: &Unit, hex: Hex) -> Dice {
        let (pool, need) = self.bog_die(unit, hex, Working::Skipped);
        pool.needing(need)
    }

    /// The hex that `test` is for, and why.
    pub(in crate::play) fn bog_place(self, id: UnitId, test: BogTest) -> (BogWay, Hex) {
        match test {
            BogTest::Leaving(_) => (BogWay::Leaving, self.unit(id).hex),
            BogTest::Entering => (BogWay::Entering, self.unit(id).hex),
            BogTest::Assaulting => (BogWay::Assaulting, self.fight().hex),
        }
    }
}

impl Referee<'_> {
    pub(in crate::play) fn resolve_bog(&mut self, id: UnitId, test: BogTest, passed: bool) {
        let (way, hex) = self.board().bog_place(id, test);
        let modifiers =
            self.board().bog_die(&self.state[id], hex, Working::Shown).0.modifiers().into();
        self.log.tell(H_BOG, || Event::BogTest { actor: id, way, hex, passed, modifiers });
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
