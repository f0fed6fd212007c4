//! A unit's weapons, and the groups in which it aims them.

use smallvec::SmallVec;

use crate::combat::reach;
use crate::model::{
    Battery, Kind, Length, Mode, Mount, UnitId, Weapon, WeaponId, WeaponTrait, inches,
};
use crate::play::{Board, Model};

impl Weapon {
    /// Whether its bearer chooses to use it, instead of firing along with his squad.
    #[inline]
    pub fn is_special(&self) -> bool {
        self.is(WeaponTrait::OneShot) || self.is(WeaponTrait::Flame) || self.indirect.is_some()
    }
}

impl<'a> Board<'a> {
    /// The groups of weapons that the unit can aim separately, main gun first.
    pub fn batteries(self, unit: UnitId) -> SmallVec<[Battery; 4]> {
        let mounts = (0..self.profile(unit).mounts().len() as u8).map(Battery::Mount);
        let mut batteries = SmallVec::new();
        batteries.extend((self.kind(unit) != Kind::Vehicle).then_some(Battery::Main));
        batteries.extend(mounts.filter(|&it| self.weapon_of(unit, it).is_some()));
        let has_special = self.setup.arsenal(unit).any(Weapon::is_special);
        for &model in self.unit(unit).models.iter().take_while(|_| has_special) {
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

    /// Whether the battery has a weapon left with this trait.
    pub fn battery_is(self, unit: UnitId, battery: Battery, wanted: WeaponTrait) -> bool {
        self.weapon_of(unit, battery).is_some_and(|it| self.setup.weapon(it).is(wanted))
    }

    /// Where on its vehicle a battery is, if it is on one.
    pub fn mount_of(self, unit: UnitId, battery: Battery) -> Option<Mount> {
        let Battery::Mount(index) = battery else { return None };
        self.profile(unit).mounts().get(usize::from(index)).copied()
    }

    /// The weapon of a team, or the gun of an artillery unit, even if it is used up.
    #[inline]
    pub fn team_weapon(self, unit: UnitId) -> Option<&'a Weapon> {
        self.profile(unit).team_weapon.map(|it| self.setup.weapon(it))
    }

    /// The model that a battery is measured and sighted from.
    pub fn bearer(self, unit: UnitId, battery: Battery) -> usize {
        let Battery::Man(man) = battery else { return 0 };
        self.unit(unit).models.iter().position(|model| model.man == Some(man)).unwrap_or(0)
    }

    /// The weapons that a man has left.
    #[inline]
    pub fn weapons_of(
        self,
        unit: UnitId,
        model: Model,
    ) -> impl Iterator<Item = WeaponId> + use<'a> {
        let carried =
            model.man.map_or(&[][..], |man| &self.profile(unit).men[usize::from(man)].weapons);
        carried
            .iter()
            .zip(0..)
            .filter(move |(_, slot)| model.spent >> slot & 1 == 0)
            .map(|(&weapon, _)| weapon)
    }

    /// A rough measure of what a man's weapons are worth to his unit.
    pub fn firepower(self, unit: UnitId, model: Model) -> u8 {
        let worth = |weapon: &Weapon| if weapon.is_special() { 3 } else { weapon.shots };
        self.weapons_of(unit, model).map(|weapon| worth(self.setup.weapon(weapon))).sum()
    }

    pub fn longest_range(self, unit: UnitId) -> Length {
        let range = |weapon: &Weapon| {
            let scope = reach(weapon, Mode::Scope).map_or(0, |reach| *reach.end());
            inches(weapon.longest_range()).max(scope)
        };
        self.setup.arsenal(unit).map(range).max().unwrap_or(0)
    }
}
