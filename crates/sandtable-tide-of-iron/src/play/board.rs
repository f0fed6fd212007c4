//! Looking things up on the map.

use sandtable_core::{Refusal, Side};

use super::State;
use crate::combat::{Fighter, Ground, Target};
use crate::model::rules::*;
use crate::model::sight::Sight;
use crate::model::{
    Figure, Hex, Layout, Markers, Operation, PlacedMarker, Ruleset, Setup, Specialization, Unit,
    UnitId, UnitSet,
};

/// A state with its set-up, for reading.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub setup: &'a Setup,
    pub state: &'a State,
}

impl<'a> Board<'a> {
    pub fn rules(self) -> &'a Ruleset {
        &self.setup.rules
    }

    pub fn layout(self) -> Layout<'a> {
        Layout { setup: self.setup, units: &self.state.units, markers: &self.state.markers }
    }

    pub fn unit(self, id: UnitId) -> &'a Unit {
        &self.state.units[id.index()]
    }

    pub fn unit_of(self, side: Side, id: UnitId) -> Result<&'a Unit, Refusal> {
        self.layout().unit_of(side, id)
    }

    pub fn units_at(self, hex: Hex) -> impl Iterator<Item = &'a Unit> + Clone {
        self.layout().units_at(hex)
    }

    pub fn markers(self, hex: Hex) -> Markers {
        self.layout().markers(hex)
    }

    /// The units that a decision names, which must be on the map, belong to `side` and all differ.
    pub fn units_of(
        self,
        side: Side,
        ids: impl IntoIterator<Item = UnitId>,
    ) -> Result<UnitSet, Refusal> {
        let mut set = UnitSet::default();
        for id in ids {
            self.unit_of(side, id)?;
            FRESH.require(set.insert(id), "A unit is named twice.")?;
        }
        Ok(set)
    }

    /// All of `side`'s units, wherever they are.
    pub fn force(self, side: Side) -> &'a [Unit] {
        &self.state.units[self.setup.units_of(side)]
    }

    /// `side`'s units that are on the map and not being carried.
    pub fn standing(self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.force(side).iter().filter(|unit| unit.stands())
    }

    /// `side`'s units that the enemy can attack.
    pub fn exposed(self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.standing(side).filter(|unit| !unit.concealed)
    }

    pub fn placed_markers(self) -> impl Iterator<Item = PlacedMarker> {
        let in_hex =
            move |hex| self.markers(hex).iter().map(move |marker| PlacedMarker { marker, hex });
        self.setup.map.hexes().flat_map(in_hex)
    }

    pub fn has_smoke(self, hex: Hex) -> bool {
        self.state.smoke.iter().any(|smoke| smoke.hex == hex)
    }

    #[inline]
    pub fn sight(self, from: Hex, to: Hex) -> Sight {
        match self.setup.map.line(from, to).sight {
            Sight::Clear if !self.state.smoke.is_empty() => self.sight_in_smoke(from, to),
            over_terrain => over_terrain,
        }
    }

    #[inline(never)]
    fn sight_in_smoke(self, from: Hex, to: Hex) -> Sight {
        self.setup.map.sight(from, to, self.state.smoke.iter().map(|smoke| smoke.hex))
    }

    #[inline]
    pub fn sees(self, from: Hex, to: Hex) -> bool {
        self.sight(from, to) == Sight::Clear
    }

    pub fn has_operation(self, side: Side, operation: Operation) -> bool {
        self.setup.forces[side].operations.contains(&operation)
    }

    #[inline]
    pub fn ground(self, hex: Hex) -> Ground {
        let index = self.setup.map.index(hex);
        let tile = self.setup.map.tile_at(index);
        Ground {
            terrain: tile.terrain,
            level: tile.level,
            markers: self.state.markers[index],
            smoke: self.has_smoke(hex),
        }
    }

    /// `unit` as combat sees it. A concealed squad's officer or medic helps nobody else.
    pub fn fighter(self, unit: &Unit) -> Fighter {
        let (mut officer, mut medic) =
            (unit.kind.has(Figure::Officer), unit.kind.is(Specialization::Medic));
        for friend in self.force(unit.side) {
            if friend.hex == unit.hex && friend.stands() && !friend.concealed {
                officer |= friend.kind.has(Figure::Officer);
                medic |= friend.kind.is(Specialization::Medic);
            }
        }
        Fighter {
            id: unit.id,
            nation: self.setup.forces[unit.side].nation,
            kind: unit.kind,
            condition: unit.condition,
            ground: self.ground(unit.hex),
            fortification: unit.fortification(),
            officer,
            medic,
            desperate: self.has_operation(unit.side, Operation::DesperateDefenders),
            round: self.state.round,
        }
    }

    /// `unit` as the target of an attack from `hex`.
    pub fn target(self, unit: &Unit, hex: Hex) -> Target {
        let flank = self.rules().has_flank(unit.kind) && !unit.hex.has_in_front(unit.facing, hex);
        Target { fighter: self.fighter(unit), flank }
    }
}
