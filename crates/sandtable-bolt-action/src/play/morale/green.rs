//! Green troops (BA-SPC-1) who lose a man outside shooting, and the Kempeitai's re-roll.

use sandtable_core::{Reading, Refusal};

use crate::combat::{Attack, Resolution};
use crate::model::{Trait, UnitId};
use crate::play::{Referee, Running};

impl Referee<'_> {
    /// Rolls for Green troops if they have had their first casualty.
    pub fn test_green(&mut self, unit: UnitId) {
        let board = self.board();
        let has_lost_men = usize::from(board.men(unit)) < board.profile(unit).men.len();
        if board.is_in_play(unit) && board.has(unit, Trait::Green) && has_lost_men {
            self.continue_attack(self.green_test(unit));
        }
    }

    fn green_test(&self, unit: UnitId) -> Running<Resolution> {
        let board = self.board();
        let attack = Attack::without_fire(board.ruleset(), board.troops(unit));
        Running::start(Attack { exposure: board.exposure(unit), ..attack }, Resolution::green_test)
    }

    /// Keeps the face that was rolled, or rolls again. The Green roll ends a resolution, and men who
    /// reach it have come through the rest unchanged, so only that step is taken up again.
    pub fn reroll_green(&mut self, unit: UnitId, kept: Option<Reading>) -> Result<(), Refusal> {
        let mut run = self.green_test(unit);
        if let Some(aftermath) = &mut run.progress.aftermath {
            aftermath.keep_green(&run.context, kept, self.log);
        }
        self.continue_attack(run);
        Ok(())
    }
}
