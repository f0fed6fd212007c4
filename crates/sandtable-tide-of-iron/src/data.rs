//! The game's numbers, read from `data/`. Every set-up carries its own copy.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::LazyLock;

use sandtable_core::{Problem, names, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::cards::{Card, Deck, OperationsCard};
use crate::map::Terrain;
use crate::unit::Figure;

/// No number in the data may be larger, which keeps every sum of them small.
const LARGEST_NUMBER: u64 = 30;
/// Lists are indexed by a byte.
pub const LONGEST_LIST: usize = 250;
/// In characters. A name is repeated in every line of the report that mentions it.
pub const LONGEST_NAME: usize = 500;
/// Of all cards together, since a position lists each copy that has been drawn.
const MOST_COPIES: usize = 1_000;

/// Declares a struct of plain data, read from a table with exactly these fields.
macro_rules! table {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$meta])* pub $field: $type),* }
    )*};
}

table! {
    Data {
        figures: FigureTypes,
        nations: Vec<Nation>,
        vehicles: Vec<VehicleType>,
        terrain: Terrains,
        movement: MovementPoints,
        needs: Needs,
        cover: CoverDice,
        firepower: FirepowerDice,
        hits: HitTable,
        other: Other,
        decks: Vec<Deck>,
        cards: Vec<Card>,
        operations: Vec<OperationsCard>,
    }
    FigureTypes {
        regular: FigureType,
        elite: FigureType,
        officer: FigureType,
        mortar: FigureType,
        #[serde(rename = "machine-gun")]
        machine_gun: FigureType,
    }
    FigureType {
        movement: u8,
        holes: u8,
        infantry: Weapon,
        /// Firepower in a suppressive attack, where it differs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        suppressive: Option<u8>,
        vehicle: Weapon,
    }
    Nation {
        id: String,
        name: String,
        /// Names for the squads that a scenario leaves unnamed.
        call_signs: Vec<String>,
        /// The figures that differ from the common ones.
        #[serde(default)]
        figures: BTreeMap<Figure, FigureType>,
    }
    VehicleType {
        id: String,
        name: String,
        drive: Drive,
        movement: u8,
        armour: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facings: Option<Facings>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        guns: Option<Guns>,
        #[serde(default)]
        carries: u8,
        #[serde(default)]
        traits: Vec<Trait>,
    }
    /// Armour under TOI-H-ARMOUR.
    Facings { front: u8, flank: u8 }
    Guns { infantry: Weapon, vehicle: Weapon }
    Terrains {
        clear: TerrainType,
        rough: TerrainType,
        woods: TerrainType,
        building: TerrainType,
        #[serde(rename = "shallow-stream")]
        shallow_stream: TerrainType,
        #[serde(rename = "deep-stream")]
        deep_stream: TerrainType,
        pond: TerrainType,
        bridge: TerrainType,
    }
    TerrainType {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        squad: Option<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        vehicle: Option<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        truck: Option<u8>,
        cover: u8,
        #[serde(default)]
        blocks: bool,
        #[serde(default)]
        bogs: bool,
    }
    MovementPoints {
        uphill: u8, officer: u8, light_damage: u8, attacking_squad: u8, attacking_vehicle: u8,
        fortification: u8, transport: u8, clearing: u8, overrun: u8, light_turn: u8, heavy_turn: u8,
    }
    Needs {
        close: u8, normal: u8, long: u8, defence: u8, assault: u8, artillery: u8, mines: u8,
        medic: u8, flat_op_fire: u8, rapid: u8, tracked: u8, half_tracked: u8, wheeled: u8,
        /// Set-ups and packs stored by release 0.1 have this. No rule reads it.
        #[serde(default, skip_serializing)]
        no_drift: u8,
    }
    CoverDice {
        entrenchment: u8, pillbox: u8, trench: u8, trench_adjacent: u8, tank_trap: u8, smoke: u8,
        officer: u8, elite: u8, medic: u8, flamethrower: u8, air_burst: u8, foxhole: u8,
        engineers: u8, anti_tank: u8, hull_down: u8,
    }
    FirepowerDice {
        concussive: Weapon, anti_tank: Weapon, flamethrower: u8, mines: u8, machine_gun_bonus: u8,
        machine_gun_against_armour: u8, engineers_against_vehicles: u8, vehicle_in_assault: u8,
    }
    HitTable { steps: [u8; 3], casualty: [u8; 2], obstacle: u8 }
    Other {
        house_crew_holes: u8, smoke_rounds: u8, mortar_smoke_drift: u8, mortar_minimum_range: u8,
        combined_fire_cost: u8, op_fire_cost: u8, opening_cards: u8,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub range: u8,
    pub firepower: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Drive {
    Tracked,
    HalfTracked,
    Wheeled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    Heavy,
    Tank,
    Turret,
    ThickArmour,
    Truck,
}

impl VehicleType {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

impl Index<Terrain> for Terrains {
    type Output = TerrainType;

    fn index(&self, terrain: Terrain) -> &TerrainType {
        match terrain {
            Terrain::Clear => &self.clear,
            Terrain::Rough => &self.rough,
            Terrain::Woods => &self.woods,
            Terrain::Building => &self.building,
            Terrain::ShallowStream => &self.shallow_stream,
            Terrain::DeepStream => &self.deep_stream,
            Terrain::Pond => &self.pond,
            Terrain::Bridge => &self.bridge,
        }
    }
}

impl Index<Figure> for FigureTypes {
    type Output = FigureType;

    fn index(&self, figure: Figure) -> &FigureType {
        match figure {
            Figure::Regular => &self.regular,
            Figure::Elite => &self.elite,
            Figure::Officer => &self.officer,
            Figure::Mortar => &self.mortar,
            Figure::MachineGun => &self.machine_gun,
        }
    }
}

impl Data {
    pub fn built_in() -> &'static Data {
        const FILES: &str = concat!(
            include_str!("../data/units.toml"),
            include_str!("../data/tables.toml"),
            include_str!("../data/cards.toml"),
        );
        static DATA: LazyLock<Data> =
            LazyLock::new(|| text::from_toml(FILES).expect("the built-in data is valid"));
        &DATA
    }

    /// Refuses data that the rules could not work with.
    pub fn check(&self) -> Result<(), Problem> {
        check_sizes(&serde_json::json!(self))?;
        if self.movement.light_turn == 0 || self.movement.heavy_turn == 0 {
            return Err(Problem::new("a turn must be at least one hexside").at("movement"));
        }
        let national = self.nations.iter().flat_map(|nation| nation.figures.values());
        let mut figures = Figure::ALL.iter().map(|&figure| &self.figures[figure]).chain(national);
        if figures.any(|figure| figure.holes == 0) || self.other.house_crew_holes == 0 {
            return Err(Problem::new("a figure must fill at least one hole").at("figures"));
        }
        if self.cards.iter().map(|card| usize::from(card.copies)).sum::<usize>() > MOST_COPIES {
            return Err(
                Problem::new(format!("the decks hold {MOST_COPIES} cards at most")).at("cards")
            );
        }
        for (index, card) in self.cards.iter().enumerate() {
            let deck = names::find("deck", &card.deck, &self.decks, |deck| [deck.id.as_str()]);
            deck.map_err(|problem| problem.at(format_args!("cards[{index}].deck")))?;
            if self.cards[..index].iter().any(|earlier| earlier.id == card.id) {
                return Err(
                    Problem::new(format!("two cards have the id `{}`", card.id)).at("cards")
                );
            }
        }
        Ok(())
    }
}

fn check_sizes(value: &Value) -> Result<(), Problem> {
    match value {
        Value::Number(number) if number.as_u64() > Some(LARGEST_NUMBER) => {
            Err(Problem::new(format!("{number} is too large; the most is {LARGEST_NUMBER}")))
        }
        Value::String(name) if name.chars().count() > LONGEST_NAME => {
            Err(Problem::new(format!("a name has {LONGEST_NAME} characters at most")))
        }
        Value::Array(items) if items.len() > LONGEST_LIST => {
            Err(Problem::new(format!("a list holds {LONGEST_LIST} entries at most")))
        }
        Value::Array(items) => (items.iter().enumerate())
            .try_for_each(|(index, item)| check_sizes(item).map_err(|problem| problem.at(index))),
        Value::Object(fields) => (fields.iter())
            .try_for_each(|(name, field)| check_sizes(field).map_err(|problem| problem.at(name))),
        _ => Ok(()),
    }
}
