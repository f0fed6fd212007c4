//! Which weapons may be aimed at what.

use sandtable_core::Refusal;
use smallvec::SmallVec;

use crate::decision::{Aim, Battery, Mode};
use crate::field::Field;
use crate::geometry::{Length, inches};
use crate::referee::all_different;
use crate::rules;
use crate::setup::{Cover, Kind, Mounting, Trait, UnitId, Weapon, WeaponId, WeaponTrait};
use crate::sight::Sighting;
use crate::state::Place;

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

    /// Whether the unit's own order is what it fires on.
    pub fn is_deliberate(self) -> bool {
        self == Stance::Fire || self.is_advance()
    }
}

/// Everything that one unit fires in one go.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct FirePlan {
    pub firer: UnitId,
    pub stance: Stance,
    pub aims: Vec<Aim>,
}

impl Weapon {
    /// Whether its bearer chooses to use it, instead of firing along with his squad.
    #[inline]
    pub fn is_special(&self) -> bool {
        self.is(WeaponTrait::OneShot) || self.is(WeaponTrait::Flame) || self.indirect.is_some()
    }

    pub fn suits_a_horseman(&self, range: Length) -> bool {
        range <= super::POINT_BLANK && (self.is(WeaponTrait::Pistol) || self.is(WeaponTrait::Rifle))
    }
}

/// Whether a unit with these `traits` may shoot, given whether it is `advancing`.
pub fn check_firing(traits: enumset::EnumSet<Trait>, advancing: bool) -> Result<(), Refusal> {
    let riding = traits.contains(Trait::Motorcycles) && advancing;
    rules::MOTORCYCLES.require(!riding, "Riders shoot only on a Fire order.")?;
    let unready = traits.contains(Trait::NoFireOnAdvance) && advancing;
    rules::CRAMPED.require(!unready, "It cannot fire on an Advance.")
}

impl<'a> Field<'a> {
    /// The groups of weapons that the unit can aim separately, main gun first.
    pub fn batteries(self, unit: UnitId) -> SmallVec<[Battery; 4]> {
        let mounts = (0..self.profile(unit).mounts().len() as u8).map(Battery::Mount);
        let mut batteries = SmallVec::new();
        batteries.extend((self.kind(unit) != Kind::Vehicle).then_some(Battery::Main));
        batteries.extend(mounts.filter(|&it| self.weapon_of(unit, it).is_some()));
        for &model in &self.unit(unit).models {
            if self.weapons_of(unit, model).any(|it| self.setup.weapon(it).is_special()) {
                batteries.extend(model.man.map(Battery::Man));
            }
        }
        batteries
    }

    /// The one weapon of a battery, unless it is used up. A squad's small arms have none.
    pub fn weapon_of(self, unit: UnitId, battery: Battery) -> Option<WeaponId> {
        let (profile, state) = (self.profile(unit), self.unit(unit));
        match battery {
            Battery::Main => profile.team_weapon.filter(|_| state.spent & 1 == 0),
            Battery::Mount(index) => profile
                .mounts()
                .get(usize::from(index))
                .filter(|_| state.spent >> index & 1 == 0)
                .map(|it| it.weapon),
            Battery::Man(man) => {
                let model = state.models.iter().find(|model| model.man == Some(man))?;
                self.weapons_of(unit, *model).find(|&weapon| self.setup.weapon(weapon).is_special())
            }
        }
    }

    pub fn longest_range(self, unit: UnitId) -> Length {
        let range = |weapon: &Weapon| {
            let scope = super::reach(weapon, Mode::Scope).map_or(0, |reach| *reach.end());
            inches(weapon.longest_range()).max(scope)
        };
        self.profile(unit)
            .weapons()
            .map(|weapon| range(self.setup.weapon(weapon)))
            .max()
            .unwrap_or(0)
    }

    /// Whether the unit may shoot at all on this occasion.
    pub fn check_stance(self, unit: UnitId, stance: Stance) -> Result<(), Refusal> {
        rules::TRANSPORT.require(self.is_fielded(unit), "It is not on the table.")?;
        check_firing(self.traits(unit), stance.is_advance())
    }

    fn check_target(self, firer: UnitId, stance: Stance, target: UnitId) -> Result<(), Refusal> {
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
        rules::WEAPONS
            .require(self.within(firer, self.longest_range(firer), target), "It is out of range.")
    }

    /// Whether `aim` would fire any shot as part of `plan`.
    fn check_aim(self, plan: &FirePlan, aim: Aim, sighting: &Sighting) -> Result<(), Refusal> {
        let shots = self.shooters(plan, aim, sighting)?;
        // Only armour can be proof against a weapon, in cover or out of it.
        let is_futile = self.kind(aim.target) == Kind::Vehicle
            && self.attack_with(plan, aim.target, Cover::None, &shots).is_futile();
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

    /// Each way that the unit could aim along `sighting`, with the reason where it cannot.
    pub fn ways_along(
        self,
        firer: UnitId,
        stance: Stance,
        sighting: &Sighting,
    ) -> impl Iterator<Item = (Aim, Option<Refusal>)> {
        let target = sighting.target;
        let aims = self.batteries(firer).into_iter().flat_map(move |battery| {
            let weapon = self.weapon_of(firer, battery).map(|weapon| self.setup.weapon(weapon));
            let suits = move |&mode: &Mode| match weapon {
                None => mode == Mode::Direct,
                Some(_) if mode == Mode::He && self.kind(target) != Kind::Vehicle => false,
                Some(weapon) => super::reach(weapon, mode).is_some(),
            };
            Mode::ALL.into_iter().filter(suits).map(move |mode| Aim { battery, target, mode })
        });
        let plan = FirePlan { firer, stance, aims: Vec::new() };
        aims.map(move |aim| (aim, self.check_aim(&plan, aim, sighting).err()))
    }

    /// Each way that the unit could aim at `target`, with the reason where it cannot.
    pub fn ways_to_aim(
        self,
        firer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Result<Vec<(Aim, Option<Refusal>)>, Refusal> {
        let sighting = self.sight_on(firer, stance, target)?;
        Ok(self.ways_along(firer, stance, &sighting).collect())
    }

    /// Each aim at `target` that would be legal by itself.
    pub fn aims_at(self, firer: UnitId, stance: Stance, target: UnitId) -> Vec<Aim> {
        let ways = self.ways_to_aim(firer, stance, target).unwrap_or_default();
        ways.into_iter().filter(|(_, refusal)| refusal.is_none()).map(|(aim, _)| aim).collect()
    }

    pub fn can_fire_at(self, firer: UnitId, stance: Stance, target: UnitId) -> bool {
        let Ok(sighting) = self.sight_on(firer, stance, target) else { return false };
        self.ways_along(firer, stance, &sighting).any(|(_, refusal)| refusal.is_none())
    }

    pub fn has_target(self, unit: UnitId, stance: Stance) -> bool {
        self.fielded(!self.side(unit)).any(|enemy| self.can_fire_at(unit, stance, enemy))
    }

    /// As many of `wanted` as can be fired together, earlier ones first.
    pub fn combine(
        self,
        firer: UnitId,
        stance: Stance,
        wanted: impl IntoIterator<Item = Aim>,
    ) -> Vec<Aim> {
        let mut plan = FirePlan { firer, stance, aims: Vec::new() };
        for aim in wanted {
            plan.aims.push(aim);
            // The last rifleman may be needed as a loader, which only the full check notices.
            let crowded = plan.aims.len() > 1
                && plan.aims.iter().any(|it| matches!(it.battery, Battery::Man(_)));
            if self.check_combination(&plan).is_err() || crowded && self.check_plan(&plan).is_err()
            {
                plan.aims.pop();
            }
        }
        plan.aims
    }

    /// Everything that can fire at `target`, keeping one-shot weapons back.
    pub fn usual_aims(self, firer: UnitId, stance: Stance, target: UnitId) -> Vec<Aim> {
        let lasting = |aim: &Aim| {
            let weapon = self.weapon_of(firer, aim.battery);
            weapon.is_none_or(|weapon| !self.setup.weapon(weapon).is(WeaponTrait::OneShot))
        };
        self.combine(firer, stance, self.aims_at(firer, stance, target).into_iter().filter(lasting))
    }

    pub fn check_plan(self, plan: &FirePlan) -> Result<(), Refusal> {
        self.check_stance(plan.firer, plan.stance)?;
        rules::SHOOTING
            .require(!plan.aims.is_empty(), "Name at least one weapon and its target.")?;
        self.check_combination(plan)?;
        for &aim in &plan.aims {
            self.check_target(plan.firer, plan.stance, aim.target)?;
            self.check_aim(plan, aim, &self.sighting(plan.firer, aim.target))?;
        }
        Ok(())
    }

    fn check_combination(self, FirePlan { firer, aims, .. }: &FirePlan) -> Result<(), Refusal> {
        let (firer, batteries) = (*firer, self.batteries(*firer));
        let owned = aims.iter().all(|aim| batteries.contains(&aim.battery));
        rules::ONE_TARGET.require(owned, "It has no such weapon left.")?;
        rules::ONE_TARGET.require(
            all_different(aims.iter().map(|aim| aim.battery)),
            "A weapon fires only once.",
        )?;

        let is_flame = |aim: &&Aim| {
            self.weapon_of(firer, aim.battery)
                .is_some_and(|it| self.setup.weapon(it).is(WeaponTrait::Flame))
        };
        let together = aims.iter().filter(|aim| match aim.battery {
            Battery::Main => true,
            Battery::Man(_) => is_flame(aim),
            Battery::Mount(_) => false,
        });
        let mut targets = together.map(|aim| aim.target);
        let first = targets.next();
        rules::ONE_TARGET.require(
            targets.all(|it| Some(it) == first),
            "A flamethrower shares its squad's target.",
        )?;

        let mounts = self.profile(firer).mounts();
        let fires =
            |index: usize| aims.iter().any(|aim| aim.battery == Battery::Mount(index as u8));
        let main_gun = mounts.iter().position(|mount| mount.mounting == Mounting::Turret);
        let coaxial = mounts
            .iter()
            .enumerate()
            .any(|(index, it)| it.mounting == Mounting::Coaxial && fires(index));
        rules::ARCS.require(
            !(coaxial && main_gun.is_some_and(fires)),
            "Fire the main gun or the co-axial machine gun, not both.",
        )?;
        if aims.len() > 1 {
            rules::CRAMPED.require(
                !self.has(firer, Trait::OneWeaponAtATime),
                "Its crew can work only one weapon.",
            )?;
            rules::TRANSPORT.require(
                !self.is_empty_transport(firer),
                "An empty transport fires only one weapon.",
            )?;
        }
        Ok(())
    }
}
