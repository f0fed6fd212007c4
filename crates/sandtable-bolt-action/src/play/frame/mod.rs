//! The stack of what is in progress. An interruption, such as a reaction, is a frame pushed on top
//! of the action that it interrupts; that action checks itself again when it resumes.

mod decision_point;
mod pending_roll;
mod running;
mod task;

use sandtable_core::{Roll, Side};

pub use self::decision_point::{DecisionPoint, Marker};
pub use self::pending_roll::PendingRoll;
pub use self::running::Running;
pub use self::task::Task;

#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    /// Carried out as soon as it is on top.
    Do(Task),
    Ask(Side, DecisionPoint),
    Roll(Roll, PendingRoll),
}
