//! Fire and assault without a map. Play, previews, bots and odds questions all describe the units
//! as [`Fighter`]s and run the same two procedures, [`Fire`] and [`Assault`].

mod assault;
mod assault_strength;
mod cover;
mod damage;
mod drift;
mod fire;
mod firepower;
mod pool;
mod roll_event;
mod volley;

pub use assault::{Assault, Role};
pub use assault_strength::{MOST_SUPPORTERS, Melee};
pub use cover::armour;
pub use damage::{Outcome, suffer};
pub use drift::{drift_chance, drift_distance};
pub use fire::Fire;
pub use firepower::{Band, armament, mortar_weapon, rapid_fire_roll};
pub use pool::Pool;
pub use roll_event::{AssaultDice, AttackDice, RollEvent, RollResult};

pub use volley::{Defence, Volley};

use crate::model::{Condition, Fortification, Kind, Markers, NationId, Terrain, UnitId, Weapons};

/// What is in a hex besides units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ground {
    pub terrain: Terrain,
    pub level: u8,
    pub markers: Markers,
    pub smoke: bool,
}

/// A unit and its surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    /// Used only to name it in the log.
    pub id: UnitId,
    pub nation: NationId,
    pub kind: Kind,
    pub condition: Condition,
    pub ground: Ground,
    pub fortification: Option<Fortification>,
    /// Whether a friendly officer is in the hex.
    pub officer: bool,
    /// Whether a friendly medic is in the hex.
    pub medic: bool,
    /// Whether its side has Desperate Defenders.
    pub desperate: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Shooter {
    pub fighter: Fighter,
    pub weapons: Weapons,
    /// Hexes to the target.
    pub distance: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub fighter: Fighter,
    /// Whether the lead attacker is outside its front.
    pub flank: bool,
}

/// The occasion of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Concentrated,
    FireAndMove,
    /// From Op Fire mode, at a moving enemy.
    Overwatch,
    /// From Op Fire mode, at an enemy that has fired.
    ReturnFire,
    FreshOpFire,
    FatiguedOpFire,
}

impl Fighter {
    fn is_in_building_or_pillbox(&self) -> bool {
        self.ground.terrain == Terrain::Building
            || self.fortification == Some(Fortification::Pillbox)
    }
}

impl Mode {
    pub fn is_op_fire(self) -> bool {
        !matches!(self, Mode::Concentrated | Mode::FireAndMove)
    }
}
