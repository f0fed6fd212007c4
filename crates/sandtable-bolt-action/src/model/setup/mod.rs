//! Everything that never changes during a battle: table, mission, forces, data and switches.

mod check;
mod force;
mod mission;
mod numbers;
mod profile;
mod roster;
mod table;
mod tables;
mod terrain;
mod traits;
mod vehicle;
mod victory;
mod weapon;

use std::ops::Deref;

use sandtable_core::own_rules::{OwnRule, rulebook};
use sandtable_core::{BySide, Problems, Rulebook, Side, Stream};
use serde::{Deserialize, Serialize};

pub use self::force::{Characteristic, Force, Nation};
pub use self::mission::{Battle, Deployment, Edge, Mission, Zones};
pub use self::numbers::{DamageValues, Morale, Number};
pub use self::profile::{
    Command, GunWeight, Kind, MOST_MEN, MOST_UNITS, Man, Profile, Quality, UnitId,
};
use self::roster::Roster;
pub use self::table::{Feature, Look, Piece, ROAD_WIDTH, ROUNDING_MARGIN, Storeys, Table};
pub use self::tables::{Aircraft, DamageResult, Handful, HeShell, Tables};
pub use self::terrain::{Cover, Going, PackTerrain, Terrain, TerrainEffects};
pub use self::traits::Trait;
pub use self::vehicle::{Mobility, Mount, Mounting, Vehicle};
pub use self::victory::{Award, Victory};
pub use self::weapon::{Weapon, WeaponId, WeaponTrait};
use crate::model::own_rules::{self, At, OwnRules};
use crate::model::rules::{RULEBOOK, Switches};

/// A set-up that has not been checked yet. This is what a game record stores, so fields added later
/// need a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub title: String,
    pub summary: String,
    pub switches: Switches,
    /// The players' own rules that are on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_rules: Vec<OwnRule>,
    pub table: Table,
    pub mission: Mission,
    pub forces: BySide<Force>,
    pub units: Vec<Profile>,
    /// The weapons that the units carry, as the switches and any data pack leave them.
    pub weapons: Vec<Weapon>,
    pub tables: Tables,
    /// All that data packs changed, for the players to read. No rule does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changed_data: Option<serde_json::Value>,
    /// For whom the suggested muster outflanks by the right edge instead of the left. It is a
    /// secret: only that side's own suggestion may read it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suggests_right_flank: BySide<bool>,
}

/// A [`Draft`] that the rules can rely on: every id points at something, every number is in range.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Draft", into = "Draft")]
pub struct Setup {
    draft: Draft,
    pieces: Vec<Piece>,
    rosters: BySide<Roster>,
    arsenals: Vec<Vec<WeaponId>>,
    victory: Victory,
    compiled_rules: OwnRules,
    rulebook: Rulebook,
}

/// All else follows from the draft.
impl PartialEq for Setup {
    fn eq(&self, other: &Setup) -> bool {
        self.draft == other.draft
    }
}

impl Setup {
    /// The built-in rules, and the players' own that are on.
    pub fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    /// What one side's units cost together.
    pub fn points_of(&self, side: Side) -> u32 {
        let own = self.units.iter().filter(|unit| unit.side == side && unit.spotter_for.is_none());
        own.map(|unit| u32::from(unit.points)).sum()
    }

    /// The rules in force that are stated as data, whether built in or the players' own.
    #[inline]
    pub fn compiled_rules(&self) -> &OwnRules {
        &self.compiled_rules
    }

    #[inline]
    pub fn has_own_rules(&self) -> bool {
        !self.own_rules.is_empty()
    }

    /// Whether a player's rule forbids anything or changes a range.
    #[inline]
    pub fn may_hold_fire(&self) -> bool {
        self.has_own_rules()
            && (self.compiled_rules.has(At::Range)
                || self.own_rules.iter().any(|rule| rule.forbid.is_some()))
    }

    /// How the battle is won.
    #[inline]
    pub fn victory(&self) -> &Victory {
        &self.victory
    }

    /// The table's features, in order, ready for measuring.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    #[inline]
    pub(crate) fn roster(&self, side: Side) -> &Roster {
        &self.rosters[side]
    }

    /// Each kind of weapon that the unit starts with, once.
    #[inline]
    pub fn arsenal(&self, unit: UnitId) -> impl Iterator<Item = &Weapon> {
        self.arsenals[unit.index()].iter().map(|&weapon| self.weapon(weapon))
    }

    pub(crate) fn deal_flanks(&mut self, stream: &mut Stream) {
        for side in Side::BOTH {
            self.draft.suggests_right_flank[side] = stream.below(2) == 1;
        }
    }

    /// How many floors a piece of terrain is built with; 0 if there is no such building.
    pub fn floors(&self, building: u8) -> u8 {
        let storeys = self.pieces.get(usize::from(building)).and_then(|piece| piece.storeys);
        storeys.map_or(0, |storeys| storeys.floors)
    }

    #[inline]
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.units[unit.index()]
    }

    #[inline]
    pub fn weapon(&self, weapon: WeaponId) -> &Weapon {
        &self.weapons[usize::from(weapon.0)]
    }

    #[inline]
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u8).map(UnitId)
    }
}

impl Deref for Setup {
    type Target = Draft;

    #[inline]
    fn deref(&self) -> &Draft {
        &self.draft
    }
}

impl TryFrom<Draft> for Setup {
    type Error = Problems;

    /// Reports every fault at once.
    fn try_from(draft: Draft) -> Result<Setup, Problems> {
        check::faults(&draft).finish()?;
        let pieces = draft.table.features.iter().map(Piece::of).collect();
        let compiled_rules = own_rules::compile(&draft.switches, &draft.tables, &draft.own_rules)?;
        let rulebook = rulebook(&RULEBOOK, &draft.own_rules)?;
        let victory = draft.mission.victory().cloned().unwrap_or_default();
        let rosters = BySide::from_fn(|side| Roster::of(&draft, side));
        let arsenals = draft.units.iter().map(roster::arsenal).collect();
        Ok(Setup { draft, pieces, rosters, arsenals, victory, compiled_rules, rulebook })
    }
}

impl From<Setup> for Draft {
    fn from(setup: Setup) -> Draft {
        setup.draft
    }
}

/// For `skip_serializing_if`: stored formats leave out what has its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
