//! Green troops (BA-SPC-1).

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifiers, Reading, Refusal, Roll};

use super::Ordeal;
use crate::event::{Event, Happening, Report};
use crate::frame::{Chance, Question, Running, Task};
use crate::geometry::{INCH, Length};
use crate::need::Working;
use crate::referee::Referee;
use crate::rules::{self, Switches};
use crate::setup::{Trait, UnitId};

const KEMPEITAI_RANGE: Length = 6 * INCH;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GreenResult {
    Panics,
    Steady,
    Promoted,
}

impl GreenResult {
    pub fn of(face: Reading, switches: &Switches) -> GreenResult {
        match face {
            1 => GreenResult::Panics,
            5 if switches.old_green => GreenResult::Promoted,
            6 => GreenResult::Promoted,
            _ => GreenResult::Steady,
        }
    }
}

/// The roll that Green troops make after their first casualty (BA-SPC-1).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GreenTest {
    pub result: Option<GreenResult>,
    /// The pins of a panic, once rolled.
    pub pins: u8,
}

impl Procedure for GreenTest {
    type Context = Ordeal;
    type Event = Event;

    fn roll(&self, ordeal: &Ordeal) -> Option<Roll> {
        let purpose = match (self.result, self.pins) {
            (None, _) => "green",
            (Some(GreenResult::Panics), 0) => "pins",
            _ => return None,
        };
        Some(Roll::new(purpose, ordeal.troops.side, Dice::Face))
    }

    fn resolve(&mut self, ordeal: &Ordeal, face: Reading, log: &mut Log<Event>) {
        let unit = ordeal.troops.unit;
        if self.result.is_some() {
            self.pins = face as u8;
            return log.unit(rules::GREEN, unit, Happening::Pins(self.pins));
        }
        let result = GreenResult::of(face, &ordeal.rules.switches);
        let mut working = Modifiers::new();
        working.note(
            face == 5 && result == GreenResult::Promoted,
            rules::OLD_GREEN,
            "promoted on a 5",
        );
        log.worked(rules::GREEN, unit, Happening::Green(result), &working);
        self.result = Some(result);
    }
}

impl Referee<'_> {
    /// Rolls for Green troops if they have had their first casualty.
    pub fn test_green(&mut self, unit: UnitId, may_reroll: bool) {
        let field = self.field();
        let has_lost_men = usize::from(field.men(unit)) < field.profile(unit).men.len();
        if field.is_in_play(unit) && field.has(unit, Trait::Green) && has_lost_men {
            let may_reroll =
                may_reroll && field.friend_near(unit, Trait::Kempeitai, KEMPEITAI_RANGE);
            self.continue_green(self.green_test(unit), may_reroll);
        }
    }

    fn green_test(&self, unit: UnitId) -> Running<GreenTest> {
        let field = self.field();
        Running::start(Ordeal::of(field.rule_set(), field.troops(unit)), |_| GreenTest::default())
    }

    pub fn green_rolled(&mut self, run: Running<GreenTest>, may_reroll: bool, face: Reading) {
        let unit = run.context.troops.unit;
        if may_reroll && GreenResult::of(face, &self.setup.switches) != GreenResult::Promoted {
            self.log.unit(rules::SHOW_YOUR_LOYALTY, unit, Happening::MayRerollGreen);
            self.ask(self.side(unit), Question::RerollGreen { unit, face });
        } else {
            let run = run.after(face, self.log);
            self.continue_green(run, false);
        }
    }

    /// Keeps the face that was rolled, or rolls again.
    pub fn reroll_green(&mut self, unit: UnitId, kept: Option<Reading>) -> Result<(), Refusal> {
        match kept {
            Some(face) => self.green_rolled(self.green_test(unit), false, face),
            None => self.test_green(unit, false),
        }
        Ok(())
    }

    fn continue_green(&mut self, run: Running<GreenTest>, may_reroll: bool) {
        if let Some(roll) = run.roll() {
            return self.wait_for(roll, Chance::Green { run, may_reroll });
        }
        let (test, unit) = (run.progress, run.context.troops.unit);
        let state = self.unit_mut(unit);
        (state.blooded, state.promoted) = (true, test.result == Some(GreenResult::Promoted));
        if test.result == Some(GreenResult::Panics) {
            self.push_all(vec![
                Task::Nerve { unit, check: None },
                Task::GoDown(unit, rules::GREEN),
            ]);
            self.add_pins(unit, test.pins);
        }
    }
}
