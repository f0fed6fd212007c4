//! What barrages and aircraft hit with.

use super::{Munition, Troops};
use crate::model::{Aircraft, Handful};
use sandtable_core::Reading;

const BARRAGE_SHELL: u8 = 4;

/// What a barrage does to one unit under it (BA-OBS-4).
pub enum Shellfire {
    Pins(Handful),
    Hit { he: u8 },
}

impl Shellfire {
    pub fn of(troops: &Troops, face: Reading) -> Shellfire {
        match face {
            6 => Shellfire::Hit { he: BARRAGE_SHELL },
            _ => Shellfire::Pins(Handful::D3.plus(-i8::from(troops.is_enclosed()))),
        }
    }
}

impl Aircraft {
    /// Which of the chart's aircraft arrives on a roll of `face`.
    pub fn kind(face: Reading) -> usize {
        usize::from(face - 1) / 2
    }

    /// What it strikes with. `bomb` makes an HE shell of the size given.
    pub fn munition(self, bomb: impl FnOnce(u8) -> Munition) -> Munition {
        if self.he == 0 { Munition::hail(self.hits, self.pen) } else { bomb(self.he) }
    }
}
