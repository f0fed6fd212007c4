use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{GunWeight, WeaponId, is_default};
use crate::model::{INCH, Length};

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

impl Vehicle {
    pub const SOFT_SKIN: u8 = 6;
    pub const DAMAGE_VALUES: RangeInclusive<u8> = Vehicle::SOFT_SKIN..=11;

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
