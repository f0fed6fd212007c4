//! Looking things up on the map.

use sandtable_core::{Refusal, Side};

use crate::cards::Operation;
use crate::combat::{Fighter, Ground, STACK, Target};
use crate::hex::Hex;
use crate::markers::{Fortification, Marker, Markers, PlacedMarker};
use crate::rules::*;
use crate::ruleset::Ruleset;
use crate::setup::Setup;
use crate::sight::Sight;
use crate::state::State;
use crate::unit::{Figure, Place, Specialization, Unit, UnitId, UnitSet};

pub const MOST_VEHICLES: usize = 2;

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

    pub fn unit(self, id: UnitId) -> &'a Unit {
        &self.state.units[id.index()]
    }

    /// The unit that a decision names, which must be on the map and belong to `side`.
    pub fn unit_of(self, side: Side, id: UnitId) -> Result<&'a Unit, Refusal> {
        match self.state.units.get(id.index()) {
            Some(unit) if unit.side == side && unit.is_on_map() => Ok(unit),
            _ => FRESH.refuse("That side has no such unit on the map."),
        }
    }

    /// The same for several, none named twice.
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

    /// `side`'s units that are on the map and not being carried.
    pub fn standing(self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.state.units.iter().filter(move |unit| unit.side == side && unit.stands())
    }

    pub fn units_at(self, hex: Hex) -> impl Iterator<Item = &'a Unit> + Clone {
        self.state.units.iter().filter(move |unit| unit.hex == hex && unit.stands())
    }

    /// `side`'s units that the enemy can attack.
    pub fn exposed(self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.standing(side).filter(|unit| !unit.concealed)
    }

    pub fn passengers(self, vehicle: UnitId) -> impl Iterator<Item = &'a Unit> {
        self.state.units.iter().filter(move |unit| unit.place == Place::Aboard(vehicle))
    }

    pub fn markers(self, hex: Hex) -> Markers {
        self.state.markers[self.setup.map.index(hex)]
    }

    pub fn placed_markers(self) -> impl Iterator<Item = PlacedMarker> {
        let in_hex =
            move |hex| self.markers(hex).iter().map(move |marker| PlacedMarker { marker, hex });
        self.setup.map.hexes().flat_map(in_hex)
    }

    /// Squads other than `but` that occupy this kind of fortification in `hex`.
    pub fn occupants(self, hex: Hex, fortification: Fortification, but: UnitId) -> u8 {
        let inside = |unit: &&Unit| unit.id != but && unit.fortification() == Some(fortification);
        self.units_at(hex).filter(inside).count() as u8
    }

    pub fn has_smoke(self, hex: Hex) -> bool {
        self.state.smoke.iter().any(|smoke| smoke.hex == hex)
    }

    pub fn sight(self, from: Hex, to: Hex) -> Sight {
        self.setup.map.sight(from, to, self.state.smoke.iter().map(|smoke| smoke.hex))
    }

    pub fn sees(self, from: Hex, to: Hex) -> bool {
        self.sight(from, to) == Sight::Clear
    }

    pub fn has_operation(self, side: Side, operation: Operation) -> bool {
        self.setup.forces[side].operations.contains(&operation)
    }

    pub fn require_on_map(self, hex: Hex) -> Result<(), Refusal> {
        MOVEMENT.require(self.setup.map.contains(hex), "That hex is not on the map.")
    }

    pub fn ground(self, hex: Hex) -> Ground {
        let tile = self.setup.map.tile(hex);
        Ground {
            terrain: tile.terrain,
            level: tile.level,
            markers: self.markers(hex),
            smoke: self.has_smoke(hex),
        }
    }

    /// `unit` as combat sees it. A concealed squad's officer or medic helps nobody else.
    pub fn fighter(self, unit: &Unit) -> Fighter {
        let others =
            self.units_at(unit.hex).filter(|other| other.side == unit.side && !other.concealed);
        let (mut officer, mut medic) = (false, false);
        for friend in others.chain([unit]) {
            officer |= friend.kind.has(Figure::Officer);
            medic |= friend.kind.is(Specialization::Medic);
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
        }
    }

    /// `unit` as the target of an attack from `hex`.
    pub fn target(self, unit: &Unit, hex: Hex) -> Target {
        let flank = hex == unit.hex || !unit.hex.has_in_front(unit.facing, hex);
        Target { fighter: self.fighter(unit), flank }
    }

    /// Checks that `unit` could stop in `hex`: no enemy is there, and it has room (TOI-MOVE-2).
    pub fn check_room(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
        let (mut units, mut vehicles) = (1, usize::from(unit.kind.is_vehicle()));
        for other in self.units_at(hex).filter(|other| other.id != unit.id) {
            MOVEMENT.require(other.side == unit.side, "The enemy holds that hex.")?;
            units += 1;
            vehicles += usize::from(other.kind.is_vehicle());
        }
        STACKING.require(units <= STACK, "A hex holds three units at most.")?;
        STACKING.require(vehicles <= MOST_VEHICLES, "A hex holds two vehicles at most.")
    }

    pub fn check_traps(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
        let barred = self.rules().switches.traps && self.markers(hex).has(Marker::TankTrap);
        H_TRAPS.require(!barred || !unit.kind.is_vehicle(), "No vehicle can enter a tank trap.")
    }

    /// Checks that the vehicle `id` is in `hex` and has a seat for `squad` (TOI-MOVE-3).
    pub fn check_seat(self, squad: &Unit, hex: Hex, id: UnitId) -> Result<(), Refusal> {
        let vehicle = self.unit_of(squad.side, id)?;
        let seats = self.rules().vehicle(vehicle.kind).map_or(0, |vehicle| vehicle.carries);
        let taken = self.passengers(id).filter(|other| other.id != squad.id).count();
        TRANSPORT.require(!squad.kind.is_vehicle(), "Only a squad can be carried.")?;
        TRANSPORT.require(vehicle.hex == hex, "The vehicle is in another hex.")?;
        TRANSPORT.require(taken < seats.into(), "The vehicle has no room.")
    }

    /// Checks that the rules let `unit` be where it says it is.
    pub fn check_place(self, unit: &Unit) -> Result<(), Refusal> {
        match unit.place {
            Place::Waiting | Place::Lost => return Ok(()),
            Place::Aboard(vehicle) => return self.check_seat(unit, unit.hex, vehicle),
            Place::Open | Place::Fortified(_) => self.require_on_map(unit.hex)?,
        }
        let terrain = self.setup.map.tile(unit.hex).terrain;
        terrain.rule().require(
            self.setup.can_stand(unit.kind, unit.hex),
            "The unit cannot be in that terrain.",
        )?;
        self.check_traps(unit, unit.hex)?;
        if let Some(fortification) = unit.fortification() {
            let (rule, built) = (
                fortification.marker().rule(),
                self.markers(unit.hex).count(fortification.marker()),
            );
            rule.require(!unit.kind.is_vehicle(), "Only a squad can occupy a fortification.")?;
            rule.require(
                self.occupants(unit.hex, fortification, unit.id) < built,
                "The hex has no such fortification free.",
            )?;
        }
        self.check_room(unit, unit.hex)
    }
}
