//! Who loads for the team weapons in a squad (BA-WPN-3).

use super::FirePlan;
use crate::model::{Aim, Battery, INCH, Length, UnitId, WeaponTrait};
use crate::play::{Board, Model, Place, RealTable};

const LOADER_RANGE: Length = INCH;

/// A set of a unit's models, as a bit for each one's place in the unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Busy(u32);

impl Busy {
    pub(super) fn add(&mut self, model: usize) {
        self.0 |= 1 << model;
    }

    pub(super) fn has(self, model: usize) -> bool {
        self.0 >> model & 1 == 1
    }
}

impl Board<'_> {
    /// The men who are busy with the plan's special weapons, and those gunners who lack a loader.
    pub(super) fn specialists(self, plan: &FirePlan, also: Option<Aim>) -> (Busy, Busy) {
        let (mut busy, mut short_handed) = (Busy::default(), Busy::default());
        let extra = also.filter(|aim| plan.aims.iter().all(|other| other.battery != aim.battery));
        let specials = || {
            plan.aims
                .iter()
                .copied()
                .chain(extra)
                .map(|aim| aim.battery)
                .filter(|it| matches!(it, Battery::Man(_)))
        };
        specials().for_each(|battery| busy.add(self.bearer(plan.firer, battery)));
        for battery in specials() {
            let is_team = self.battery_is(plan.firer, battery, WeaponTrait::Team);
            let gunner = self.bearer(plan.firer, battery);
            if is_team && !self.take_loader(plan.firer, gunner, &mut busy) {
                short_handed.add(gunner);
            }
        }
        (busy, short_handed)
    }

    /// Makes the worst-armed free man beside `gunner` his loader, if there is one (BA-WPN-3).
    pub(super) fn take_loader(self, unit: UnitId, gunner: usize, busy: &mut Busy) -> bool {
        let state = self.unit(unit);
        if self.real_table().is_some_and(RealTable::lacks_loaders) {
            return false;
        }
        let can_load = |&(index, &model): &(usize, &Model)| {
            let beside = || {
                self.body_of(unit, model)
                    .is_within(LOADER_RANGE, self.body_of(unit, state.models[gunner]))
            };
            let is_gunner =
                self.weapons_of(unit, model).any(|it| self.setup.weapon(it).is(WeaponTrait::Team));
            index != gunner
                && !busy.has(index)
                && !is_gunner
                && (beside() || state.place != Place::Table)
        };
        let loader = state
            .models
            .iter()
            .enumerate()
            .filter(can_load)
            .min_by_key(|(_, model)| self.firepower(unit, **model));
        loader.inspect(|(index, _)| busy.add(*index)).is_some()
    }
}
