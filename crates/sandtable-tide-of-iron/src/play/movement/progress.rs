use crate::model::{Direction, Hex, Marker, Markers, MoveStep, Place, THIRDS, Unit};
use crate::play::Board;

/// How far a move has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub hex: Hex,
    pub facing: Direction,
    pub place: Place,
    /// In thirds of a movement point.
    pub spent: u16,
    /// Where the action began.
    pub began: Hex,
    pub has_moved: bool,
    /// The markers in this hex, less any that the unit has cleared.
    pub markers: Markers,
    /// Hexsides that it may still turn for nothing.
    pub free_turn: u8,
    pub reversing: bool,
    /// What ended its movement, if something has.
    pub stopped_by: Option<Marker>,
    /// Whether it has entered wire or mines, and so cannot assault.
    pub entered_obstacle: bool,
    /// Whether the last step used up the rest of the action.
    pub ends_action: bool,
    /// Whether it is crossing an enemy's hex.
    pub overrunning: bool,
}

impl Progress {
    pub fn start(board: Board<'_>, unit: &Unit) -> Progress {
        Progress {
            hex: unit.hex,
            facing: unit.facing,
            place: unit.place,
            spent: 0,
            began: unit.hex,
            has_moved: false,
            markers: board.markers(unit.hex),
            free_turn: 0,
            reversing: false,
            stopped_by: None,
            entered_obstacle: false,
            ends_action: false,
            overrunning: false,
        }
    }

    /// The step that a squad in a fortification or a vehicle must take before any other.
    pub fn way_out(&self) -> Option<MoveStep> {
        match self.place {
            Place::Fortified(_) => Some(MoveStep::Leave),
            Place::Aboard(_) => Some(MoveStep::Dismount),
            _ => None,
        }
    }

    pub fn can_go_on(&self) -> bool {
        self.stopped_by.is_none() && !self.ends_action
    }

    /// `unit` as it would stand at this point.
    pub fn applied_to(&self, unit: &Unit) -> Unit {
        Unit { hex: self.hex, facing: self.facing, place: self.place, ..*unit }
    }

    pub(super) fn pay(&mut self, points: u8) {
        self.spent += u16::from(points) * THIRDS;
    }
}
