//! The escape reaction of Recce vehicles (BA-VEH-8) and of riders.

use sandtable_core::Refusal;

use super::{Course, Passage, Purpose, Trip};
use crate::model::{Happening, Move, Order, Report, Trait, UnitId, rules};
use crate::play::{Board, Place, Position, Referee};

/// What an escape achieves, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refuge {
    FurtherAway,
    BetterCover,
    OutOfSight,
}

impl Board<'_> {
    pub fn can_escape(self, unit: UnitId) -> bool {
        let nimble =
            self.has(unit, Trait::Recce) && !self.unit(unit).immobilised || self.is_mounted(unit);
        nimble && self.is_free_to_react(unit) && self.place(unit) == Place::Table
    }

    /// The rates at which `unit` may escape from `threat`, slower first.
    pub fn escape_trips(self, unit: UnitId, threat: UnitId) -> impl Iterator<Item = Trip> + use<> {
        let rates = if self.is_mounted(unit) { 1 } else { 2 };
        [Order::Advance, Order::Run].into_iter().take(rates).map(move |order| Trip {
            unit,
            order,
            purpose: Purpose::Escape(threat),
        })
    }

    /// The position once `unit` has made a legal move, before it boards or enters anything.
    pub fn after(self, unit: UnitId, movement: &Move, passage: &Passage) -> Position {
        let mut position = self.position.clone();
        let state = &mut position.units[unit.index()];
        if !movement.paths.is_empty() {
            state.stand_at(movement.ends());
        }
        state.facing = passage.facing.unwrap_or(state.facing);
        state.dismounted |= movement.dismount;
        position
    }

    /// What `unit` gains against `threat` by a legal move, if anything.
    pub fn refuge(
        self,
        unit: UnitId,
        threat: UnitId,
        movement: &Move,
        passage: &Passage,
    ) -> Option<Refuge> {
        let then = Board { position: &self.after(unit, movement, passage), ..self };
        if !then.sees(threat, unit) {
            Some(Refuge::OutOfSight)
        } else if then.sighting(threat, unit).cover() > self.sighting(threat, unit).cover() {
            Some(Refuge::BetterCover)
        } else {
            (then.gap(unit, threat) > self.gap(unit, threat)).then_some(Refuge::FurtherAway)
        }
    }

    /// Checks an escape as a move, whatever it achieves.
    pub fn check_escape_move(
        self,
        unit: UnitId,
        threat: UnitId,
        movement: &Move,
    ) -> Result<(Trip, Passage), Refusal> {
        rules::RECCE
            .require(self.can_escape(unit), "Only Recce vehicles and riders can escape.")?;
        rules::RECCE
            .require(movement.then.is_none() && !movement.dismount, "An escape is only a move.")?;
        let mut checked = rules::RECCE.refuse("It cannot escape.");
        for trip in self.escape_trips(unit, threat) {
            checked =
                checked.or_else(|_| Ok((trip, Course::new(self, trip, false).check(movement)?)));
        }
        checked
    }
}

impl Referee<'_> {
    pub fn escape(&mut self, unit: UnitId, threat: UnitId, movement: &Move) -> Result<(), Refusal> {
        let (trip, passage) = self.board().check_escape_move(unit, threat, movement)?;
        let gained = self.board().refuge(unit, threat, movement, &passage);
        rules::RECCE.require(gained.is_some(), "It must end further from the attacker.")?;
        self.set_order(unit, trip.order);
        self.log.unit(rules::RECCE, unit, Happening::Escapes);
        self.set_off_at(trip, movement, rules::RECCE, &passage);
        Ok(())
    }
}
