use enumset::{EnumSet, EnumSetType};
use sandtable_core::Side;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{WeaponId, is_default};
use crate::geometry::{INCH, Length};

/// The most units in a battle, both sides together.
pub const MOST_UNITS: usize = 120;
/// The most men in a unit on the table.
pub const MOST_MEN: usize = 24;

/// An index into a set-up's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct UnitId(pub u8);

impl UnitId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Nation {
    Us,
    SovietUnion,
    GreatBritain,
    Germany,
    Japan,
}

/// The National Characteristic that a British army picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Characteristic {
    UpAndAtEm,
    BloodCurdlingCharge,
    ToughAsOldBoots,
    RapidFire,
    Vengeance,
}

/// What holds for a whole side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    /// Such as "United States".
    pub name: String,
    /// Whose national rules apply, if anyone's.
    pub nation: Option<Nation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub characteristic: Option<Characteristic>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Inexperienced,
    #[default]
    Regular,
    Veteran,
}

impl Quality {
    /// BA-MOR-1.
    pub fn morale(self) -> u8 {
        8 + self as u8
    }

    /// The damage value of a man (BA-SHOOT-6).
    pub fn damage_value(self) -> u8 {
        3 + self as u8
    }
}

/// A unit's special rules.
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, TS)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    /// An infantry squad, led by an NCO, as opposed to a team or a headquarters.
    Squad,
    Stubborn,
    Fanatics,
    Shirkers,
    Green,
    Fieldcraft,
    Infiltrator,
    Engineers,
    ToughFighters,
    TankHunters,
    BodyArmour,
    BehindEnemyLines,
    /// A medic or an ambulance.
    Medic,
    ArtilleryObserver,
    AirObserver,
    Commissar,
    Kempeitai,
    Bicycles,
    Cavalry,
    Motorcycles,
    GunShield,
    /// Its turret weapons, or its gun, can fire at aircraft. Pintle weapons always can.
    Flak,
    OpenTopped,
    Recce,
    /// A Recce vehicle that reverses at its Run rate.
    FastReverse,
    Slow,
    Fast,
    ReinforcedFront,
    ArmouredAllRound,
    WeakSides,
    OneManTurret,
    Unreliable,
    SlowLoad,
    Schurzen,
    Vulnerable,
    /// Small arms cannot damage it from the front.
    FrontalArmour,
    NoFireOnAdvance,
    /// The crew can work only one weapon an order, as in the Marder II.
    OneWeaponAtATime,
    /// Causes Tiger Fear, when that switch is on.
    TigerFear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Infantry,
    Artillery,
    Vehicle,
}

/// A unit as it starts the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// What the battle report calls it. No two units of a battle should share one.
    pub name: String,
    pub side: Side,
    pub quality: Quality,
    pub points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: EnumSet<Trait>,
    /// The leader comes first. A vehicle has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub men: Vec<Man>,
    /// The weapon of a team or the gun of an artillery unit, which any of its men can work.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team_weapon: Option<WeaponId>,
    /// Makes the unit artillery.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gun: Option<GunWeight>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vehicle: Option<Vehicle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<Command>,
    /// Makes the unit a spotter: one man who shares the order die of this other unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spotter_for: Option<UnitId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Man {
    /// His main weapon, then any that he carries as well, such as a panzerfaust or a pistol.
    #[serde(default)]
    pub weapons: Vec<WeaponId>,
    /// He does not fight at close quarters. A crewman has no weapon of his own, but does fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unarmed: bool,
}

/// How hard a gun is to move. A heavy one cannot be manhandled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GunWeight {
    Light,
    Medium,
    Heavy,
}

/// What an officer or a command vehicle does for those around it (BA-HQ-1, BA-HQ-3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    /// Only a higher rank can snap it to action.
    pub rank: u8,
    pub morale_bonus: u8,
    /// Extra order dice, before any national rule.
    pub dice: u8,
    /// In inches.
    pub range: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vehicle {
    /// 6 for a soft-skin, up to 11.
    pub damage_value: u8,
    pub mobility: Mobility,
    /// The main gun comes first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mounts: Vec<Mount>,
    /// How many men it carries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seats: u8,
    /// The heaviest gun that it tows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tows: Option<GunWeight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Mobility {
    Wheeled,
    HalfTrack,
    Tracked,
}

/// A weapon on a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    pub weapon: WeaponId,
    pub mounting: Mounting,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gyro_stabilized: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Mounting {
    Turret,
    /// In the turret, and fired instead of the main gun.
    Coaxial,
    Forward,
    Rear,
    /// Fires all round, from an open hatch.
    Pintle,
    ForwardPintle,
    /// Carried by the crew, and fired all round.
    Crew,
}

impl Mounting {
    pub fn is_pintle(self) -> bool {
        matches!(self, Mounting::Pintle | Mounting::ForwardPintle)
    }

    pub fn is_in_turret(self) -> bool {
        matches!(self, Mounting::Turret | Mounting::Coaxial)
    }
}

impl Vehicle {
    pub const SOFT_SKIN: u8 = 6;

    /// The hull's length and width (BA-TURN-6).
    pub fn size(&self) -> (Length, Length) {
        match self.damage_value {
            ..=7 => (7 * INCH / 2, 3 * INCH / 2),
            8..=9 => (9 * INCH / 2, 2 * INCH),
            _ => (5 * INCH, 5 * INCH / 2),
        }
    }

    pub fn is_transport(&self) -> bool {
        self.seats > 0 || self.tows.is_some()
    }
}

impl Profile {
    #[inline]
    pub fn kind(&self) -> Kind {
        match (&self.vehicle, self.gun) {
            (Some(_), _) => Kind::Vehicle,
            (None, Some(_)) => Kind::Artillery,
            (None, None) => Kind::Infantry,
        }
    }

    pub fn mounts(&self) -> &[Mount] {
        self.vehicle.as_ref().map_or(&[], |vehicle| &vehicle.mounts)
    }

    /// Every weapon that the unit starts with, once for each that it has.
    pub fn weapons(&self) -> impl Iterator<Item = WeaponId> {
        let carried = self.men.iter().flat_map(|man| man.weapons.iter().copied());
        let mounted = self.mounts().iter().map(|mount| mount.weapon);
        self.team_weapon.into_iter().chain(carried).chain(mounted)
    }
}
