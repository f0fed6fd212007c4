//! Men in the path of a tank (BA-TANK-1).

use super::Troops;
use crate::model::{Kind, Nation};

/// What becomes of men in the path of a tank.
pub enum Overrun {
    Crushed,
    StandsFirm,
    /// They take a morale check.
    Checks,
}

impl Overrun {
    pub fn of(troops: &Troops) -> Overrun {
        match troops.kind {
            Kind::Artillery => Overrun::Crushed,
            _ if troops.is_of(Nation::Japan) => Overrun::StandsFirm,
            _ => Overrun::Checks,
        }
    }
}
