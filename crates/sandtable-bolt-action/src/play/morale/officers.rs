//! Officers and command vehicles (BA-HQ-1, BA-HQ-3).

use crate::model::{Command, Kind, UnitId, inches};
use crate::play::{Board, Place};

impl Board<'_> {
    /// What the unit does for those around it, while its officer lives.
    #[inline]
    pub fn command(self, unit: UnitId) -> Option<Command> {
        self.profile(unit).command.filter(|_| !self.unit(unit).leader_dead)
    }

    /// The best bonus that reaches the unit, and whether a command vehicle gives it.
    pub(crate) fn morale_bonus(self, unit: UnitId) -> (u8, bool) {
        self.best_bonus(unit, self.setup.roster(self.side(unit)).leaders.iter().copied())
    }

    /// For an officer's own unit, the bonus that it would have from others if he fell.
    pub(crate) fn bonus_without_officer(self, unit: UnitId) -> Option<u8> {
        let leaders = self.setup.roster(self.side(unit)).leaders.iter();
        let others = leaders.copied().filter(|&other| other != unit);
        self.command(unit).map(|_| self.best_bonus(unit, others).0)
    }

    fn best_bonus(self, unit: UnitId, leaders: impl Iterator<Item = UnitId>) -> (u8, bool) {
        let is_vehicle = |unit| self.kind(unit) == Kind::Vehicle;
        let bonus_from = |leader: UnitId| {
            let command = self.command(leader)?;
            let reaches = match self.place(leader) {
                _ if is_vehicle(leader) && !is_vehicle(unit) => false,
                _ if leader == unit => true,
                Place::Table | Place::Inside(_) => self.within(leader, inches(command.range), unit),
                aboard @ Place::Aboard(transport) => {
                    unit == transport || self.place(unit) == aboard
                }
                _ => false,
            };
            reaches.then_some((command.morale_bonus, is_vehicle(leader)))
        };
        leaders.filter_map(bonus_from).max().unwrap_or_default()
    }
}
