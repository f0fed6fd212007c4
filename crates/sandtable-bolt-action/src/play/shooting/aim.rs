//! Which weapons may be aimed at what.

use sandtable_core::Refusal;
use smallvec::SmallVec;

use super::FirePlan;
use crate::combat::{ShotContext, Witness, check_firing, reach};
use crate::model::own_rules::At;
use crate::model::{Aim, Cover, Kind, Length, Mode, Order, UnitId, Weapon, WeaponTrait, rules};
use crate::play::{Board, Place, Sighting};

/// The occasion for a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Fire,
    /// `moved` unless it stayed where it was.
    Advance {
        moved: bool,
    },
    /// From Ambush or in reaction to an assault: at this unit alone.
    Against(UnitId),
    LateAmbush,
    Fubar,
}

impl Stance {
    pub fn is_advance(self) -> bool {
        matches!(self, Stance::Advance { .. })
    }

    /// The face that the unit's order die shows as it fires.
    pub fn order(self) -> Order {
        if self.is_advance() { Order::Advance } else { Order::Fire }
    }

    /// A shot that the unit was not ordered to take is as limited as one from Ambush.
    pub(super) fn check_mode(self, mode: Mode) -> Result<(), Refusal> {
        let ordered = self == Stance::Fire || self.is_advance();
        mode.check_order(if ordered { self.order() } else { Order::Ambush })
    }
}

impl<'a> Board<'a> {
    /// Whether the unit may shoot at all on this occasion.
    pub fn check_stance(self, unit: UnitId, stance: Stance) -> Result<(), Refusal> {
        rules::TRANSPORT.require(self.is_fielded(unit), "It is not on the table.")?;
        check_firing(self.traits(unit), stance.order())
    }

    /// Whether the unit has a weapon and may fire it on an Advance, if only by pivoting.
    pub fn fires_on_advance(self, unit: UnitId) -> bool {
        self.setup.arsenal(unit).next().is_some()
            && check_firing(self.traits(unit), Order::Advance).is_ok()
    }

    pub fn fires_after_moving(self, unit: UnitId) -> bool {
        self.fires_on_advance(unit)
            && self.team_weapon(unit).is_none_or(|weapon| !self.must_stand_to_fire(unit, weapon))
    }

    /// BA-WPN-4 and BA-ART-1, for a weapon that is not on a vehicle.
    pub(super) fn must_stand_to_fire(self, unit: UnitId, weapon: &Weapon) -> bool {
        weapon.is(WeaponTrait::Fixed) || self.kind(unit) == Kind::Artillery
    }

    pub(super) fn check_target(
        self,
        firer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Result<(), Refusal> {
        self.known(target)?;
        let enemy = self.side(target) != self.side(firer) || stance == Stance::Fubar;
        rules::SHOOTING.require(enemy, "That is a friendly unit.")?;
        rules::TRANSPORT.require(
            !matches!(self.place(target), Place::Aboard(_)),
            "Passengers cannot be shot at.",
        )?;
        rules::SHOOTING.require(self.is_fielded(target), "That unit is not on the table.")?;
        let provoked = !matches!(stance, Stance::Against(mover) if mover != target);
        rules::AMBUSH.require(provoked, "It can fire only at the unit that is moving.")?;
        let may_reach = self.furthest_shot(firer).is_none_or(|it| self.within(firer, it, target));
        rules::WEAPONS.require(may_reach, "It is out of range.")
    }

    /// The range beyond which the unit surely has no shot. There is none if a rule changes ranges,
    /// or at a real table.
    #[inline]
    pub fn furthest_shot(self, unit: UnitId) -> Option<Length> {
        (!self.own_rules().has(At::Range) && !self.is_real()).then(|| self.longest_range(unit))
    }

    /// Whether `aim` would fire any shot as part of `plan`.
    pub(super) fn check_aim(
        self,
        plan: &FirePlan,
        aim: Aim,
        sighting: &Sighting,
    ) -> Result<(), Refusal> {
        let has_rules = self.setup.has_own_rules();
        // Under the game's rules only armour can be proof against a weapon, in cover or out of it.
        let any_shot_tells = !has_rules && self.kind(aim.target) != Kind::Vehicle;
        if any_shot_tells && self.has_small_arms_shot(plan, aim, sighting) == Some(true) {
            return Ok(());
        }
        let shots = self.shooters(plan, aim, sighting)?;
        let is_futile = if any_shot_tells {
            false
        } else if has_rules {
            let cover = sighting.cover();
            let attack = self.attack_with(plan, aim.target, cover, &shots);
            if attack.volleys.is_empty() {
                let cut = |it: ShotContext| it.aim(&shots[0]).shots().1.pop();
                let cut = self.in_context(plan, aim.target, cover, cut);
                return cut
                    .map_or(rules::WEAPONS, |it| it.rule)
                    .refuse("It is left with no shots.");
            }
            attack.is_futile()
        } else {
            let are_futile = |it: ShotContext| shots.iter().all(|shot| it.aim(shot).is_futile());
            self.in_context(plan, aim.target, Cover::None, are_futile)
        };
        rules::VEHICLE_PINS.require(!is_futile, "That can neither pin nor damage this vehicle.")
    }

    /// The lines of fire to a unit that `firer` may shoot at, if any weapon bears.
    pub fn sight_on(
        self,
        firer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Result<Sighting<'a>, Refusal> {
        self.check_stance(firer, stance)?;
        self.check_target(firer, stance, target)?;
        Ok(self.sighting(firer, target))
    }

    /// The legal aims along `sighting`, without finding what is wrong with the rest.
    fn aims_along(
        self,
        firer: UnitId,
        stance: Stance,
        sighting: &Sighting,
    ) -> impl Iterator<Item = Aim> {
        let plan = FirePlan { firer, stance, aims: Vec::new() };
        self.conceivable_aims(firer, sighting.target).filter(move |&aim| {
            match self.has_small_arms_shot(&plan, aim, sighting) {
                Some(has_shot) if !has_shot || self.kind(aim.target) != Kind::Vehicle => has_shot,
                _ => self.check_aim(&plan, aim, sighting).is_ok(),
            }
        })
    }

    /// Each battery in each of its modes.
    pub(super) fn conceivable_aims(
        self,
        firer: UnitId,
        target: UnitId,
    ) -> impl Iterator<Item = Aim> {
        let mut aims = SmallVec::<[Aim; 8]>::new();
        for battery in self.batteries(firer) {
            let weapon = self.weapon_of(firer, battery).map(|weapon| self.setup.weapon(weapon));
            for mode in Mode::ALL {
                let suits = match weapon {
                    None => mode == Mode::Direct,
                    Some(_) if mode == Mode::He && self.kind(target) != Kind::Vehicle => false,
                    Some(weapon) => reach(weapon, mode).is_some(),
                };
                if suits {
                    aims.push(Aim { battery, target, mode });
                }
            }
        }
        aims.into_iter()
    }

    /// Each way that the unit could aim at `target`, with the reason where it cannot.
    pub fn ways_to_aim(
        self,
        firer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Result<Vec<(Aim, Option<Refusal>)>, Refusal> {
        let sighting = self.sight_on(firer, stance, target)?;
        let plan = FirePlan { firer, stance, aims: Vec::new() };
        let aims = self.conceivable_aims(firer, target);
        Ok(aims.map(|aim| (aim, self.check_aim(&plan, aim, &sighting).err())).collect())
    }

    /// Each aim at `target` that would be legal by itself.
    pub fn aims_at(self, firer: UnitId, stance: Stance, target: UnitId) -> Vec<Aim> {
        let Ok(sighting) = self.sight_on(firer, stance, target) else { return Vec::new() };
        self.aims_along(firer, stance, &sighting).collect()
    }

    pub fn can_fire_at(self, firer: UnitId, stance: Stance, target: UnitId) -> bool {
        let Ok(sighting) = self.sight_on(firer, stance, target) else { return false };
        // At a real table the players find that out as they measure.
        if self.is_real() {
            return self.longest_range(firer) > 0;
        }
        self.aims_along(firer, stance, &sighting).next().is_some()
    }

    pub fn has_target(self, unit: UnitId, stance: Stance) -> bool {
        let (enemies, at) = (self.fielded(!self.side(unit)), self.bounds(unit).centre());
        // The nearest is the likeliest, and a line that is clear is the quickest to trace.
        let nearest =
            enemies.clone().min_by_key(|&it| at.distance_squared(self.bounds(it).centre()));
        let mut enemies = nearest.into_iter().chain(enemies.filter(|&it| Some(it) != nearest));
        enemies.any(|enemy| self.can_fire_at(unit, stance, enemy))
    }
}
