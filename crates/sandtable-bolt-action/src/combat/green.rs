//! The roll that Green troops make after their first casualty (BA-SPC-1).

use super::{MoraleContext, Working};
use crate::model::rules::{self, Switches};
use crate::model::{Event, GreenResult, Happening, Report};
use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifiers, Reading, Roll};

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

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GreenTest {
    pub result: Option<GreenResult>,
    /// The pins of a panic, once rolled.
    pub pins: u8,
}

impl Procedure for GreenTest {
    type Context = MoraleContext;
    type Event = Event;

    fn roll(&self, context: &MoraleContext) -> Option<Roll> {
        let purpose = match (self.result, self.pins) {
            (None, _) => "green",
            (Some(GreenResult::Panics), 0) => "pins",
            _ => return None,
        };
        Some(Roll::new(purpose, context.troops.side, Dice::Face))
    }

    fn resolve(&mut self, context: &MoraleContext, face: Reading, log: &mut Log<Event>) {
        let unit = context.troops.unit;
        if self.result.is_some() {
            self.pins = face as u8;
            return log.unit(rules::GREEN, unit, Happening::Pins(self.pins));
        }
        let result = GreenResult::of(face, &context.rules.switches);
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
