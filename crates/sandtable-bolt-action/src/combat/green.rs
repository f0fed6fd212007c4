//! The roll that Green troops make after their first casualty (BA-SPC-1).

use sandtable_core::Reading;

use crate::model::rules::Switches;
use crate::model::{GreenResult, Handful};

pub const PANICS_ON: u8 = 1;
pub const PANIC_PINS: Handful = Handful::D6;

impl GreenResult {
    pub fn of(face: Reading, switches: &Switches) -> GreenResult {
        match face as u8 {
            PANICS_ON => GreenResult::Panics,
            face if face >= promoted_on(switches) => GreenResult::Promoted,
            _ => GreenResult::Steady,
        }
    }
}

/// The least face that makes Green troops Regular.
pub fn promoted_on(switches: &Switches) -> u8 {
    if switches.old_green { 5 } else { 6 }
}
