use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifiers, Reading, Roll};

use super::Ordeal;
use crate::event::{Event, Happening, Report};
use crate::need::Working;
use crate::rules::{self, Switches};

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
