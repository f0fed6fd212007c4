//! Entering buildings, and losing them to shells and fire (BA-BLD-1, BA-BLD-3).

use sandtable_core::Refusal;

use super::{Board, PendingRoll, Place, Purpose, Referee, Ruin, Trip, one_die};
use crate::model::{
    Body, Fate, Happening, INCH, Kind, Length, News, Order, Point, Report, Room, UnitId, rules,
};

pub const ENTERING_RANGE: Length = INCH;

impl<'a> Board<'a> {
    /// How many floors a piece of terrain has that can be occupied; 0 if it is no standing building.
    pub fn floors(self, building: u8) -> u8 {
        let standing = self.position.ruins.iter().all(|&(ruin, _)| ruin != building);
        if standing { self.setup.floors(building) } else { 0 }
    }

    pub fn buildings(self) -> impl Iterator<Item = u8> + use<'a> {
        (0..self.setup.pieces().len() as u8).filter(move |&index| self.floors(index) > 0)
    }

    pub fn occupant(self, room: Room) -> Option<UnitId> {
        self.setup.unit_ids().find(|&unit| self.place(unit) == Place::Inside(room))
    }

    pub fn occupants(self, building: u8) -> impl Iterator<Item = UnitId> + use<'a> {
        let is_inside = move |&unit: &UnitId| matches!(self.place(unit), Place::Inside(room) if room.building == building);
        self.setup.unit_ids().filter(is_inside)
    }

    /// Whether `room` could hold the unit.
    pub fn check_room(self, unit: UnitId, room: Room) -> Result<(), Refusal> {
        rules::BUILDINGS.require(
            room.floor < self.floors(room.building),
            "There is no such floor to occupy.",
        )?;
        rules::TERRAIN
            .require(self.kind(unit) != Kind::Vehicle, "Vehicles cannot enter buildings.")?;
        rules::CAVALRY.require(!self.is_mounted(unit), "Riders must dismount to go indoors.")?;
        let held = self.occupants(room.building).any(|other| self.side(other) != self.side(unit));
        rules::BUILDINGS.require(!held, "The enemy holds that building. Assault it instead.")?;
        rules::BUILDINGS.require(self.occupant(room).is_none(), "That floor is occupied.")
    }

    /// Whether a move that ends on `ends` takes the unit into `room`.
    pub fn check_entering(self, trip: Trip, room: Room, ends: &[Body]) -> Result<(), Refusal> {
        let rushes = trip == Trip::ordered(trip.unit, Order::Run)
            || matches!(trip.purpose, Purpose::Regroup(_));
        rules::BUILDINGS.require(rushes, "Entering a building takes a Run order.")?;
        self.check_room(trip.unit, room)?;
        rules::TERRAIN.require(
            self.kind(trip.unit) == Kind::Infantry,
            "A gun can only be deployed indoors.",
        )?;
        rules::BUILDINGS.require(room.floor == 0, "Men enter on the ground floor.")?;
        let mut openings = self.building(room.building).openings(None);
        let reached = openings
            .any(|(at, _)| ends.iter().any(|end| end.is_within(ENTERING_RANGE, Body::point(at))));
        rules::BUILDINGS.require(reached, "A man must end within 1″ of a door or window.")
    }

    pub fn check_stairs(self, trip: Trip, room: Room) -> Result<(), Refusal> {
        let next_floor = matches!(self.place(trip.unit), Place::Inside(from)
            if from.building == room.building && from.floor.abs_diff(room.floor) == 1);
        rules::BUILDINGS
            .require(next_floor, "It can only go up or down one floor of its own building.")?;
        rules::BUILDINGS.require(
            trip == Trip::ordered(trip.unit, Order::Advance),
            "Changing floor takes an Advance.",
        )?;
        self.check_room(trip.unit, room)
    }
}

impl Referee<'_> {
    pub fn enter(&mut self, unit: UnitId, room: Room) {
        self.lose_bicycles(unit);
        let state = &mut self.state.position.units[unit.index()];
        state.lift_to(Place::Inside(room));
        state.loophole = None;
        self.log.unit(rules::BUILDINGS, unit, Happening::Enters(room));
    }

    pub fn collapse(&mut self, building: u8) {
        self.bury(self.board().occupants(building).collect());
        self.state.position.ruins.push((building, Ruin::Collapsed));
    }

    pub fn bury(&mut self, occupants: Vec<UnitId>) {
        self.log.news(rules::HE_INDOORS, News::Collapses);
        for unit in occupants {
            self.destroy(unit, Fate::Buried, rules::HE_INDOORS);
        }
    }

    pub fn roll_to_ignite(&mut self, building: u8) {
        if self.board().floors(building) > 0 {
            self.roll(
                "building catches fire",
                None,
                one_die(self.setup.tables.needs.ignite),
                PendingRoll::Ignite(building),
            );
        }
    }

    pub fn ignition_rolled(&mut self, building: u8, ignites: bool) {
        self.log.news(rules::HE_INDOORS, News::CatchesFire(ignites));
        if !ignites {
            return;
        }
        self.state.position.ruins.push((building, Ruin::Burning));
        let centre = self.board().building(building).bounds.centre();
        self.smoke_out(self.board().occupants(building).collect(), centre);
    }

    /// Drives the occupants out of a burning building, whose middle is at `centre`.
    pub fn smoke_out(&mut self, occupants: Vec<UnitId>, centre: Point) {
        for unit in occupants {
            self.turn_out(unit, centre, rules::HE_INDOORS);
            self.go_down(unit, rules::HE_INDOORS);
        }
    }
}
