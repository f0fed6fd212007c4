//! Interrupting a move from Ambush (BA-ORD-4).
//!
//! The waiting side sees the whole declared move and is asked once, picking both a unit and the
//! point at which it fires. After each shot the others are asked again about the rest of the move.

use std::iter;

use sandtable_core::Refusal;
use smallvec::SmallVec;

use super::course::LARGEST_MODEL;
use super::{Journey, Purpose, Trip};
use crate::model::{Aim, Bounds, Happening, Kind, Move, Order, Report, UnitId, rules};
use crate::play::{Board, FirePlan, Position, Referee, Stance, Task};

/// A move can be interrupted at its start and after each of this many equal parts.
pub const STEPS: u8 = 8;

impl<'a> Board<'a> {
    /// The enemies of `mover` that are waiting in Ambush.
    pub fn ambushers(self, mover: UnitId) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.fielded(!self.side(mover))
            .filter(move |&unit| self.unit(unit).order == Some(Order::Ambush))
    }

    /// The position with the mover `step` of the way along.
    pub fn part_way(self, journey: &Journey, step: u8) -> Position {
        let (mut position, unit) = (self.position.clone(), journey.trip.unit);
        journey.place(&mut position.units[unit.index()], self.kind(unit) == Kind::Vehicle, step);
        position
    }

    /// Who would be offered a shot from Ambush at a legal move that has yet to be made.
    pub fn ambushers_of(self, trip: Trip, movement: &Move) -> Vec<UnitId> {
        if matches!(trip.purpose, Purpose::Regroup(_)) || movement.paths.is_empty() {
            return Vec::new();
        }
        let (mover, mut start) = (trip.unit, self.position.clone());
        let moving = &mut start.units[mover.index()];
        moving.stand_at(movement.paths.iter().map(|path| path[0]));
        moving.hidden = false;
        let board = Board { position: &start, ..self };
        let journey = Journey::new(board, trip, movement.clone().into(), &[]);
        let has_shot = |&unit: &UnitId| board.any_has_shot(iter::once(unit), &journey);
        self.ambushers(mover).filter(has_shot).collect()
    }

    pub(super) fn can_be_ambushed(self, journey: &Journey) -> bool {
        let ambushers = self.ambushers(journey.trip.unit);
        let is_threatened =
            !journey.movement.paths.is_empty() && ambushers.clone().next().is_some();
        is_threatened && self.any_has_shot(ambushers, journey)
    }

    /// Whether one of `ambushers` could fire at some point of the rest of `journey`.
    fn any_has_shot(self, ambushers: impl Iterator<Item = UnitId>, journey: &Journey) -> bool {
        let mover = journey.trip.unit;
        let route = Bounds::of(journey.movement.paths.iter().flatten().copied());
        let in_range = ambushers.filter(|&unit| {
            let is_beyond = |range| self.bounds(unit).is_beyond(range + LARGEST_MODEL, route);
            !self.furthest_shot(unit).is_some_and(is_beyond)
        });
        let ambushers: SmallVec<[UnitId; 8]> = in_range.collect();
        if ambushers.is_empty() {
            return false;
        }
        let mut position = self.position.clone();
        (journey.step..=STEPS).rev().any(|step| {
            let moving = &mut position.units[mover.index()];
            moving.facing = self.unit(mover).facing;
            journey.place(moving, self.kind(mover) == Kind::Vehicle, step);
            let then = Board { position: &position, ..self };
            ambushers.iter().any(|&unit| then.can_fire_at(unit, Stance::Against(mover), mover))
        })
    }
}

impl Referee<'_> {
    pub fn spring_ambush(
        &mut self,
        journey: &Journey,
        unit: UnitId,
        step: u8,
        aims: &[Aim],
    ) -> Result<(), Refusal> {
        let (board, mover) = (self.board(), journey.trip.unit);
        rules::AMBUSH
            .require(board.ambushers(mover).any(|it| it == unit), "That unit is not in Ambush.")?;
        rules::AMBUSH.require(
            (journey.step..=STEPS).contains(&step),
            "That point is not on the rest of the move.",
        )?;
        let position = board.part_way(journey, step);
        let plan = FirePlan { firer: unit, stance: Stance::Against(mover), aims: aims.to_vec() };
        Board { position: &position, ..board }.check_plan(&plan)?;

        self.state.position = position;
        self.set_order(unit, Order::Fire);
        self.log.unit(rules::AMBUSH, unit, Happening::SpringsAmbush(mover));
        let mut rest = journey.clone();
        rest.step = step;
        self.push(Task::Travel(rest));
        self.open_fire(plan);
        Ok(())
    }

    pub fn let_pass(&mut self, journey: &Journey) -> Result<(), Refusal> {
        self.arrive(journey);
        Ok(())
    }
}
