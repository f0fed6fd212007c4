//! Indirect fire: spotters, ranging in (BA-IND-1, BA-IND-2) and multiple launchers (BA-WPN-7).

use sandtable_core::Refusal;

use super::FirePlan;
use crate::combat::{Shot, UNRANGED, range_in, reach};
use crate::model::{
    Aim, Body, INCH, Length, Mode, Quality, UnitId, Weapon, WeaponId, WeaponTrait, rules,
};
use crate::play::{Board, Crowd, Enquiry, Place, Ranging, Referee};

/// A target that moves this far from everywhere it was has to be found again.
const SLIPPED_AWAY: Length = 2 * INCH;
const LAUNCHER_SPREAD: Length = 6 * INCH;

impl<'a> Board<'a> {
    pub fn spotter_of(self, unit: UnitId) -> Option<UnitId> {
        self.army(self.side(unit))
            .find(|&it| self.profile(it).spotter_for == Some(unit) && self.is_in_play(it))
    }

    /// The spotter who can lend `unit` his sight.
    pub fn working_spotter(self, unit: UnitId) -> Option<UnitId> {
        self.spotter_of(unit).filter(|&spotter| self.quality(spotter) > Quality::Inexperienced)
    }

    fn ranging_on(self, firer: UnitId, target: UnitId) -> Option<&'a Ranging> {
        self.unit(firer).ranging.as_ref().filter(|ranging| ranging.target == target)
    }

    /// Whether the unit can lob a shell from where it is, on this occasion.
    pub(super) fn check_overhead(
        self,
        firer: UnitId,
        stance: super::Stance,
    ) -> Result<(), Refusal> {
        stance.check_mode(Mode::Indirect)?;
        rules::INDIRECT
            .require(self.place(firer) == Place::Table, "It cannot fire indirectly from indoors.")
    }

    /// The range of an indirect shot from `model`, and what it needs to hit.
    pub(super) fn check_indirect(
        self,
        plan: &FirePlan,
        aim: Aim,
        model: usize,
    ) -> Result<(Length, u8), Refusal> {
        let (firer, target) = (plan.firer, aim.target);
        self.check_overhead(firer, plan.stance)?;
        let ranging = self.ranging_on(firer, target);
        let spotted =
            || self.working_spotter(firer).is_some_and(|spotter| self.sees(spotter, target));
        let found =
            ranging.is_some_and(|ranging| ranging.zeroed) || self.sees(firer, target) || spotted();
        rules::SIGHT.require(found, "Neither the weapon nor a spotter can see it.")?;
        if let Some((_, launcher)) = self.launcher(firer, aim) {
            let endangered = self
                .under_rockets(firer, launcher, target)
                .any(|it| self.side(it) == self.side(firer));
            rules::LAUNCHER.require(
                !endangered,
                "A friendly unit is within 6″ of where the rockets would land.",
            )?;
        }
        let model = self.unit(firer).models[model];
        let range = match self.real_table().map(|table| table.range(firer, model.man, target)) {
            Some(None) => return rules::WEAPONS.refuse("It is out of range."),
            Some(Some(range)) => range,
            None => self.gap_to(target, self.body_of(firer, model)),
        };
        Ok((range, ranging.map_or(UNRANGED, |ranging| ranging.need)))
    }

    pub(super) fn launcher(self, firer: UnitId, aim: Aim) -> Option<(WeaponId, &'a Weapon)> {
        let id = self.weapon_of(firer, aim.battery).filter(|_| aim.mode == Mode::Indirect)?;
        Some((id, self.setup.weapon(id)))
            .filter(|(_, weapon)| weapon.is(WeaponTrait::MultipleLauncher))
    }

    fn under_rockets(
        self,
        firer: UnitId,
        launcher: &Weapon,
        target: UnitId,
    ) -> impl Iterator<Item = UnitId> + use<'a> {
        let first = self.template(self.side(firer), launcher.he, target);
        let reach = first.radius + LAUNCHER_SPREAD;
        self.all_fielded().filter(move |&unit| match self.real_table() {
            Some(table) => {
                unit == target || table.has(Crowd::UnderRockets(target, LAUNCHER_SPREAD), unit)
            }
            None => self.is_within(unit, reach, Body::point(first.centre)),
        })
    }

    /// Every unit that `plan` attacks: its targets, and those that rockets fall on as well.
    pub fn victims(self, plan: &FirePlan) -> Vec<UnitId> {
        let mut victims = Vec::new();
        for &aim in &plan.aims {
            let spread = self
                .launcher(plan.firer, aim)
                .map(|(_, it)| self.under_rockets(plan.firer, it, aim.target));
            for unit in [aim.target].into_iter().chain(spread.into_iter().flatten()) {
                if !victims.contains(&unit) {
                    victims.push(unit);
                }
            }
        }
        victims
    }

    /// A launcher's shot at a victim other than the one that it was aimed at.
    pub(super) fn stray_rocket(self, firer: UnitId, aim: Aim) -> Option<Shot> {
        let (id, launcher) = self.launcher(firer, aim)?;
        // It is measured to its target, but never falls short of or beyond the launcher's reach.
        let (least, most) = reach(launcher, Mode::Indirect)?.into_inner();
        let told = self.real_table().and_then(|table| table.range(firer, None, aim.target));
        let range = told.unwrap_or_else(|| self.gap(firer, aim.target)).clamp(least, most);
        Some(Shot { mode: Mode::Indirect, ..Shot::direct(id, 1, range) })
    }
}

impl Referee<'_> {
    /// Remembers an indirect shot, so that the next Fire order at the same target is easier.
    pub(super) fn range_in(&mut self, firer: UnitId, target: UnitId, hit: bool) {
        let board = self.board();
        let (need, zeroed) =
            board.ranging_on(firer, target).map_or((UNRANGED, false), |it| (it.need, it.zeroed));
        let hidden = board.unit(target).hidden;
        let next =
            board.order(firer).and_then(|order| range_in(board.tables(), need, order, hit, hidden));
        let marks = board.bodies(target).map(Body::centre).collect();
        self.unit_mut(firer).ranging =
            next.map(|need| Ranging { target, need, zeroed: zeroed || hit, marks });
    }

    /// Whatever it had ranged in on has to be found again.
    pub fn lose_range(&mut self, firer: UnitId) {
        if self.board().unit(firer).ranging.is_some() {
            self.unit_mut(firer).ranging = None;
        }
    }

    /// Forgets the range of a unit that has just moved clear of where it was.
    pub fn shake_off_ranging(&mut self, mover: UnitId) {
        for firer in self.setup.unit_ids() {
            let board = self.board();
            let Some(ranging) = board.ranging_on(firer, mover) else { continue };
            let clear = |body: Body| {
                ranging.marks.iter().all(|mark| !mark.is_within(SLIPPED_AWAY - 1, body.centre()))
            };
            let has_slipped = || match board.real_table() {
                Some(table) => table.is(Enquiry::Slipped(mover, SLIPPED_AWAY)),
                None => board.bodies(mover).all(clear),
            };
            if !board.is_fielded(mover) || has_slipped() {
                self.lose_range(firer);
            }
        }
    }
}
