//! Capturing and holding objectives (BA-MIS-4).

use sandtable_core::scoring::Deed;

use crate::model::{Body, Happening, Kind, Length, Report, Trait, UnitId, inches, rules};
use crate::play::{Board, Crowd, Objective, Referee};

impl<'a> Board<'a> {
    /// Whether it is held, blown up or carried off.
    #[inline]
    pub fn kind_of(self, objective: &Objective) -> Deed {
        objective.kind.unwrap_or_else(|| self.setup.victory().scoring[0].deed)
    }

    /// How near a unit must be to be at an objective.
    pub fn capture_range(self) -> Length {
        inches(self.tables().ranges.objective)
    }

    /// Whether it counts for victory. Spotters and medics do not take, contest or score.
    #[inline]
    pub fn counts_toward_victory(self, unit: UnitId) -> bool {
        !self.is_spotter(unit) && !self.has(unit, Trait::Medic)
    }

    /// Whether the unit is of a kind that takes objectives.
    pub fn takes_objectives(self, unit: UnitId) -> bool {
        self.kind(unit) != Kind::Vehicle && self.counts_toward_victory(unit)
    }

    pub(super) fn is_at(self, unit: UnitId, objective: &Objective) -> bool {
        self.is_fielded(unit)
            && self.counts_toward_victory(unit)
            && match self.real_table() {
                // It has no objectives but bases.
                Some(table) => table.has(Crowd::AtBase(self.capture_range()), unit),
                None => self.is_within(unit, self.capture_range(), Body::point(objective.at)),
            }
    }

    /// The objectives that `unit` would take by ending its activation where it is.
    pub fn capturable(self, unit: UnitId) -> impl Iterator<Item = usize> + use<'a> {
        let (side, able) = (self.side(unit), self.takes_objectives(unit));
        let objectives = self.position.objectives.iter().enumerate();
        let free = move |objective: &Objective| {
            !self.fielded(!side).any(|enemy| self.is_at(enemy, objective))
        };
        objectives
            .filter(move |(_, it)| {
                able && self.kind_of(it) == Deed::Objective
                    && it.holder != Some(side)
                    && self.is_at(unit, it)
                    && free(it)
            })
            .map(|(index, _)| index)
    }
}

impl Referee<'_> {
    pub fn capture_objectives(&mut self, unit: UnitId) {
        for index in self.board().capturable(unit).collect::<Vec<_>>() {
            self.state.position.objectives[index].holder = Some(self.side(unit));
            self.log.unit(rules::OBJECTIVES, unit, Happening::Captures);
        }
    }
}
