//! Green troops (BA-SPC-1).

use sandtable_core::{Reading, Refusal};

use crate::combat::{GreenTest, MoraleContext};
use crate::model::{GreenResult, Happening, INCH, Length, Report, Trait, UnitId, rules};
use crate::play::{DecisionPoint, PendingRoll, Referee, Running, Task};

const KEMPEITAI_RANGE: Length = 6 * INCH;

impl Referee<'_> {
    /// Rolls for Green troops if they have had their first casualty.
    pub fn test_green(&mut self, unit: UnitId, may_reroll: bool) {
        let board = self.board();
        let has_lost_men = usize::from(board.men(unit)) < board.profile(unit).men.len();
        if board.is_in_play(unit) && board.has(unit, Trait::Green) && has_lost_men {
            let may_reroll =
                may_reroll && board.friend_near(unit, Trait::Kempeitai, KEMPEITAI_RANGE);
            self.continue_green(self.green_test(unit), may_reroll);
        }
    }

    fn green_test(&self, unit: UnitId) -> Running<GreenTest> {
        let board = self.board();
        Running::start(MoraleContext::of(board.ruleset(), board.troops(unit)), |_| {
            GreenTest::default()
        })
    }

    pub fn green_rolled(&mut self, run: Running<GreenTest>, may_reroll: bool, face: Reading) {
        let unit = run.context.troops.unit;
        if may_reroll && GreenResult::of(face, &self.setup.switches) != GreenResult::Promoted {
            self.log.unit(rules::SHOW_YOUR_LOYALTY, unit, Happening::MayRerollGreen);
            self.ask(self.side(unit), DecisionPoint::RerollGreen { unit, face });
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
            return self.wait_for(roll, PendingRoll::Green { run, may_reroll });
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
