//! Fire and assault without a map. Play, previews, bots and odds questions all describe the units
//! as [`Fighter`]s and run the same two procedures, [`Fire`] and [`Assault`].

mod assault;
mod assault_strength;
mod cover;
mod damage;
mod drift;
mod facts;
mod fire;
mod firepower;
mod opening;
mod pool;
mod roll_event;
mod salvo;
mod volley;

pub use assault::{Assault, Role};
pub use assault_strength::Melee;
pub use cover::{Threat, armour, cover_dice, defence_dice};
pub use damage::{Outcome, suffer};
pub use drift::{drift_chance, drift_distance};
pub use facts::RAPID;
pub use fire::Fire;
pub use firepower::{
    Band, Bands, TargetClass, armament, farthest, may_reach, mortar_weapon, rapid_fire_roll,
};
pub use opening::Opening;
pub use pool::{Pool, Working, byte, half};
pub use roll_event::{AssaultDice, AttackDice, RollEvent, RollResult};
pub use salvo::check_joining;
pub use volley::{Defence, Volley};

use crate::model::{
    Condition, Figure, Fortification, Kind, Markers, NationId, Specialization, Terrain, UnitId,
    Weapons,
};

/// What is in a hex besides units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// The round that it is.
    pub round: u8,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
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
    /// A unit by itself in the open.
    pub fn new(nation: NationId, kind: Kind, condition: Condition, ground: Ground) -> Fighter {
        let alone = Fighter {
            id: UnitId::default(),
            nation,
            kind,
            condition,
            ground,
            fortification: None,
            officer: false,
            medic: false,
            desperate: false,
            round: 1,
        };
        alone.beside(kind)
    }

    /// The same unit with the help of any officer or medic in a `friend` in its hex.
    pub fn beside(mut self, friend: Kind) -> Fighter {
        self.officer |= friend.has(Figure::Officer);
        self.medic |= friend.is(Specialization::Medic);
        self
    }

    fn is_in_building_or_pillbox(&self) -> bool {
        self.ground.terrain == Terrain::BUILDING
            || self.fortification == Some(Fortification::Pillbox)
    }
}

impl Mode {
    pub fn is_op_fire(self) -> bool {
        !matches!(self, Mode::Concentrated | Mode::FireAndMove)
    }
}
