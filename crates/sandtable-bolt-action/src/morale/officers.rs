//! Officers and command vehicles (BA-HQ-1, BA-HQ-3).

use crate::field::Field;
use crate::geometry::inches;
use crate::setup::{Command, Kind, UnitId};

impl Field<'_> {
    /// What the unit does for those around it, while its officer lives.
    #[inline]
    pub fn command(self, unit: UnitId) -> Option<Command> {
        self.profile(unit).command.filter(|_| !self.unit(unit).leader_dead)
    }

    /// Officers steady men, and command vehicles steady vehicles.
    pub(crate) fn morale_bonus(self, unit: UnitId) -> u8 {
        let is_vehicle = |unit| self.kind(unit) == Kind::Vehicle;
        let bonus_from = |leader: UnitId| {
            let command = self.command(leader)?;
            let alike = is_vehicle(leader) == is_vehicle(unit);
            (alike && self.within(leader, inches(command.range), unit))
                .then_some(command.morale_bonus)
        };
        self.fielded(self.side(unit)).filter_map(bonus_from).max().unwrap_or(0)
    }
}
