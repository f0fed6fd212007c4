//! Who actually fires, model by model (BA-SHOOT-2): range, sight, arcs and loaders.

use sandtable_core::{Refusal, Rule};
use smallvec::{SmallVec, smallvec};

use super::{FirePlan, Stance};
use crate::combat::{Shot, ShotContext, UNRANGED, Witness, reach};
use crate::model::own_rules::{At, Fact};
use crate::model::{
    Aim, Arc, Battery, Length, Mode, Mount, Mounting, Trait, UnitId, Weapon, WeaponId, WeaponTrait,
    inches, rules,
};
use crate::play::{Board, Sighting};

type Shots = SmallVec<[Shot; 3]>;

impl<'a> Board<'a> {
    /// The shots of one aim of `plan`.
    pub(super) fn shooters(
        self,
        plan: &FirePlan,
        aim: Aim,
        sighting: &Sighting,
    ) -> Result<Shots, Refusal> {
        self.judging(plan, sighting, |context| self.shooters_in(context, plan, aim, sighting))
    }

    /// Calls `with` on the context of a shot, which costs time and is needed only if a rule that is
    /// stated as data may hold a weapon back or change its range.
    fn judging<T>(
        self,
        plan: &FirePlan,
        sighting: &Sighting,
        with: impl FnOnce(Option<&ShotContext>) -> T,
    ) -> T {
        if !self.setup.may_hold_fire() {
            return with(None);
        }
        self.in_context(plan, sighting.target, sighting.cover(), |context| with(Some(&context)))
    }

    fn check_shot(self, context: Option<&ShotContext>, shot: &Shot) -> Result<(), Refusal> {
        match context {
            Some(context) => context.aim(shot).check(),
            None => self.setup.weapon(shot.weapon).check_range(shot.mode, shot.range),
        }
    }

    /// The players' own rules that keep some of the unit's small arms from firing at `target`.
    pub(super) fn small_arms_held(
        self,
        firer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Vec<Rule> {
        if !self.setup.may_hold_fire() {
            return Vec::new();
        }
        let (plan, sighting) =
            (FirePlan { firer, stance, aims: Vec::new() }, self.sighting(firer, target));
        self.judging(&plan, &sighting, |context| self.held(context, firer, &sighting))
            .into_iter()
            .map(|refusal| refusal.rule)
            .collect()
    }

    fn held(
        self,
        context: Option<&ShotContext>,
        firer: UnitId,
        sighting: &Sighting,
    ) -> Vec<Refusal> {
        let men = self.unit(firer).models.iter().zip(sighting.ranges());
        let shots = men.filter_map(|(&man, range)| Some((man, range?))).flat_map(|(man, range)| {
            self.weapons_of(firer, man).map(move |weapon| Shot::direct(weapon, 1, range))
        });
        let refusals = shots.filter_map(|shot| self.check_shot(context, &shot).err());
        refusals.filter(|refusal| refusal.rule != rules::WEAPONS).collect()
    }

    fn shooters_in(
        self,
        context: Option<&ShotContext>,
        plan: &FirePlan,
        aim: Aim,
        sighting: &Sighting,
    ) -> Result<Shots, Refusal> {
        let firer = plan.firer;
        let Some(weapon) = self.weapon_of(firer, aim.battery) else {
            rules::ONE_TARGET
                .require(aim.battery == Battery::Main, "It has no such weapon left.")?;
            rules::WEAPONS.require(aim.mode == Mode::Direct, "Small arms fire only directly.")?;
            return self.small_arms(context, plan, sighting);
        };
        let model = self.bearer(firer, aim.battery);
        let mount = self.mount_of(firer, aim.battery);
        let profile = self.setup.weapon(weapon);
        rules::WEAPONS.require(
            reach(profile, aim.mode).is_some(),
            "That weapon cannot be fired in that way.",
        )?;
        let (range, ranging) = match aim.mode {
            Mode::Indirect => self.check_indirect(plan, aim, model)?,
            _ => (line_of_fire(sighting, model)?, UNRANGED),
        };
        let shot = Shot { mode: aim.mode, mount, ranging, ..Shot::direct(weapon, 1, range) };
        self.check_shot(context, &shot)?;
        plan.stance.check_mode(aim.mode)?;
        profile.check_rider(self.tables(), self.traits(firer), range)?;
        self.check_laying(plan, profile, aim)?;

        let needs_loader = profile.needs_loader(aim.mode);
        let no_loader = match aim.battery {
            Battery::Main => needs_loader && self.men(firer) < 2,
            Battery::Man(_) => needs_loader && self.specialists(plan, Some(aim)).1.has(model),
            Battery::Mount(_) => false,
        };

        Ok(smallvec![Shot { no_loader, ..shot }])
    }

    /// Whether `weapon` is loaded for its target and can be brought to bear.
    pub(super) fn check_laying(
        self,
        plan: &FirePlan,
        weapon: &Weapon,
        aim: Aim,
    ) -> Result<(), Refusal> {
        self.check_shell(plan, weapon, aim)?;
        self.check_arc(plan, weapon, self.mount_of(plan.firer, aim.battery), aim.target)
    }

    pub(super) fn check_armed(self, unit: UnitId) -> Result<(), Refusal> {
        let mut models = self.unit(unit).models.iter();
        let armed = models.any(|&model| self.weapons_of(unit, model).next().is_some());
        rules::UNARMED.require(armed, "It has nothing to shoot with.")
    }

    /// BA-WPN-4 for fixed weapons, and BA-VEH-1 for those on vehicles.
    fn check_arc(
        self,
        plan: &FirePlan,
        weapon: &Weapon,
        mount: Option<Mount>,
        target: UnitId,
    ) -> Result<(), Refusal> {
        // At a real table the players name only the weapons that bear.
        let covers = |arc: Arc| {
            self.is_real()
                || self.bodies(target).any(|body| self.arc_toward(plan.firer, body.centre()) == arc)
        };
        match (mount.map(|mount| mount.mounting), self.unit(plan.firer).turret_jammed) {
            (None, _) if !self.must_stand_to_fire(plan.firer, weapon) => Ok(()),
            (None, _) => match plan.stance {
                Stance::Advance { moved } => {
                    rules::FIXED.require(!moved, "A fixed weapon cannot move and fire.")
                }
                _ if self.has(plan.firer, Trait::Turntable) => Ok(()),
                _ => rules::FIXED.require(
                    covers(Arc::Front),
                    "It is outside the weapon's arc. Advance to pivot and fire.",
                ),
            },
            (Some(Mounting::Forward | Mounting::ForwardPintle), _) => {
                rules::ARCS.require(covers(Arc::Front), "It is not in the front arc.")
            }
            (Some(Mounting::Rear), _) => {
                rules::ARCS.require(covers(Arc::Rear), "It is not in the rear arc.")
            }
            (Some(mounting), Some(arc)) if mounting.is_in_turret() => {
                rules::TURRET_JAM.require(covers(arc), "The turret is jammed facing another way.")
            }
            _ => Ok(()),
        }
    }

    /// The best of a man's ordinary weapons that reaches, and the range.
    #[inline]
    fn small_arm(
        self,
        context: Option<&ShotContext>,
        firer: UnitId,
        model: usize,
        sighting: &Sighting,
    ) -> Option<(WeaponId, Length)> {
        let range = sighting.range(model)?;
        let is_usable = |&id: &WeaponId| {
            let weapon = self.setup.weapon(id);
            !weapon.is_special()
                && self.check_shot(context, &Shot::direct(id, 1, range)).is_ok()
                && weapon.check_rider(self.tables(), self.traits(firer), range).is_ok()
        };
        let weapons = self.weapons_of(firer, self.unit(firer).models[model]).filter(is_usable);
        Some((weapons.min_by_key(|&it| std::cmp::Reverse(self.setup.weapon(it).shots))?, range))
    }

    /// Whether `aim` would fire a shot, if it is of small arms and only the game's own rules apply.
    /// One free man with a shot settles it: if he has to load instead, his gunner fires.
    pub(super) fn has_small_arms_shot(
        self,
        plan: &FirePlan,
        aim: Aim,
        sighting: &Sighting,
    ) -> Option<bool> {
        let firer = plan.firer;
        let is_plain = (aim.battery, aim.mode) == (Battery::Main, Mode::Direct)
            && self.weapon_of(firer, aim.battery).is_none()
            && !self.setup.has_own_rules()
            && !self.is_real();
        is_plain.then(|| {
            let (busy, _) = self.specialists(plan, None);
            let mut free = (0..self.unit(firer).models.len()).filter(|&it| !busy.has(it));
            free.any(|model| self.small_arm(None, firer, model, sighting).is_some())
        })
    }

    /// Every man who is not otherwise busy fires the best of his weapons that reaches.
    fn small_arms(
        self,
        context: Option<&ShotContext>,
        plan: &FirePlan,
        sighting: &Sighting,
    ) -> Result<Shots, Refusal> {
        let (firer, models) = (plan.firer, &self.unit(plan.firer).models);
        let choice = |index: usize| self.small_arm(context, firer, index, sighting);
        let choices: SmallVec<[_; 12]> = (0..models.len()).map(choice).collect();
        let is_team = |index: &usize| {
            choices[*index].is_some_and(|(it, _)| self.setup.weapon(it).is(WeaponTrait::Team))
        };

        let (mut busy, mut short_handed) = self.specialists(plan, None);
        for gunner in (0..models.len()).filter(is_team) {
            if !busy.has(gunner) && !self.take_loader(firer, gunner, &mut busy) {
                short_handed.add(gunner);
            }
        }
        let asks_range = self.own_rules().entries().any(|entry| {
            let mut facts = entry.when.iter().chain(&entry.unless);
            entry.point == At::Range || facts.any(|(fact, _)| *fact == Fact::Range)
        });
        let mut shots = Shots::new();
        for index in (0..models.len()).filter(|&index| !busy.has(index)) {
            let Some((weapon, range)) = choices[index] else { continue };
            let shot =
                Shot { no_loader: short_handed.has(index), ..Shot::direct(weapon, 1, range) };
            // Men whose dice are sure to be alike are reckoned together.
            let reach = inches(self.setup.weapon(weapon).range);
            let kind = |it: &Shot| {
                (
                    it.weapon,
                    it.no_loader,
                    self.tables().is_point_blank(it.range),
                    2 * it.range > reach,
                    asks_range.then_some(it.range),
                )
            };
            match shots.iter_mut().find(|other| kind(other) == kind(&shot)) {
                Some(other) => other.count += 1,
                None => shots.push(shot),
            }
        }
        if !shots.is_empty() {
            return Ok(shots);
        }
        self.check_armed(firer)?;
        line_of_fire(sighting, sighting.ranges().position(|it| it.is_some()).unwrap_or(0))?;
        self.held(context, firer, sighting).into_iter().next().map_or(Ok(()), Err)?;
        rules::CAVALRY
            .require(!self.has(firer, Trait::Cavalry), "Horsemen shoot only at point blank.")?;
        rules::WEAPONS.refuse("No man who is free to shoot has it in range.")
    }
}

fn line_of_fire(sighting: &Sighting, model: usize) -> Result<Length, Refusal> {
    match sighting.range(model) {
        Some(range) => Ok(range),
        _ if sighting.is_masked() => {
            rules::SIGHT.refuse("A friendly unit is within 1″ of the line of fire.")
        }
        _ => rules::SIGHT.refuse("There is no line of sight."),
    }
}
