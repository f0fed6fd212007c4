//! Carrying out a move, a step at a time, stopping wherever something can react.

mod bog;
mod points;
mod progress;

mod steps;

use std::sync::Arc;

pub use progress::Progress;

use sandtable_core::{Refusal, Side};
pub use steps::{Mover, Steps, facing_rule};

use super::frame::BogTest;
use super::{Action, DecisionPoint, Event, PendingRoll, Referee, Task, Trail, Trigger};
use crate::combat::{Mode, Volley};
use crate::model::rules::*;
use crate::model::{
    Condition, Hex, Marker, MoveStep, MovingAction, Place, Route, Specialization, Status, Unit,
    UnitId, UnitSet,
};

impl Referee<'_> {
    pub(super) fn start_move(
        &mut self,
        side: Side,
        id: UnitId,
        action: MovingAction,
        route: &Route,
    ) -> Result<(), Refusal> {
        let mover = Mover::new(self.board(), self.board().actor(side, id)?, action)?;
        mover.check_route(route)?;
        let begun =
            [Action::Advance, Action::MoveThenFire, Action::MoveThenAssault][action as usize];
        self.log.tell(action.rule(), || Event::Action { actor: id, action: begun });
        self.report_allowance(id, action);
        self.begin(id, Some(action));
        self.activation().route = route.clone();
        self.then([Task::NextStep, Task::EndMove]);
        Ok(())
    }

    /// After the shot of Fire and Movement.
    pub(super) fn offer_move(&mut self) {
        let Unit { id, side, .. } = *self.board().active_unit();
        self.report_allowance(id, MovingAction::FireAndMove);
        self.then([Task::NextStep, Task::EndMove]);
        self.ask(side, DecisionPoint::MoveOn);
    }

    pub(super) fn move_on(
        &mut self,
        id: UnitId,
        action: MovingAction,
        route: &Route,
    ) -> Result<(), Refusal> {
        let activation = self.board().activation();
        MOVEMENT.require(
            id == activation.unit && Some(action) == activation.action,
            "The action in progress must be finished first.",
        )?;
        Mover::active(self.board()).check_route(route)?;
        self.answered();
        self.activation().route = route.clone();
        Ok(())
    }

    pub(super) fn stop_here(&mut self) -> Result<(), Refusal> {
        self.answered();
        self.activation().route.clear();
        Ok(())
    }

    pub(super) fn next_step(&mut self) {
        let (unit, activation) = (self.board().active_unit(), self.board().activation());
        let Some(&step) = activation.route.first().filter(|_| unit.can_act()) else { return };
        let (id, from, mover) = (unit.id, activation.progress, Mover::active(self.board()));
        // Losses since the route was declared can put the rest of it out of reach.
        let Ok(to) = mover.step(from, step) else { return };
        let tests_leaving =
            step.hex().is_some() && self.board().tests_bog(unit, from.hex, to.hex, from.hex);
        self.activation().route.remove(0);
        self.then([Task::NextStep]);
        if tests_leaving {
            self.report_trail();
            self.roll(PendingRoll::Bog(id, BogTest::Leaving(to)));
        } else if step.hex().is_some() {
            self.enter_hex(to);
        } else {
            self.step_in_place(id, step, to);
        }
    }

    fn enter_hex(&mut self, to: Progress) {
        let (id, from) = (self.activation().unit, self.activation().progress.hex);
        let tests_entering = self.board().tests_bog(&self.state[id], from, to.hex, to.hex);
        if to.reversing != self.activation().progress.reversing {
            self.report_trail();
        }
        self.count_step(from, to);
        if self.activation().progress.overrunning {
            self.overrun(id, from);
        }
        self.state[id].facing = to.facing;
        self.put(id, to.hex);
        let activation = self.activation();
        activation.progress = to;
        activation.trail.push(to.hex);
        if !to.overrunning {
            activation.last_free = to.hex;
        }
        self.reveal_on_entering(id);
        self.then([Task::OfferOpFire(Trigger::Movement)]);
        if to.markers.has(Marker::Minefield) {
            self.then([Task::Mines(id)]);
        }
        if tests_entering {
            self.report_trail();
            self.roll(PendingRoll::Bog(id, BogTest::Entering));
        }
    }

    /// Sets a unit down in the open in `hex`, with its passengers.
    pub(super) fn put(&mut self, id: UnitId, hex: Hex) {
        let unit = &mut self.state[id];
        (unit.place, unit.hex) = (Place::Open, hex);
        if unit.kind.is_vehicle() {
            let passengers = self.state.units.iter_mut().filter(|it| it.place == Place::Aboard(id));
            passengers.for_each(|it| it.hex = hex);
        }
    }

    fn step_in_place(&mut self, id: UnitId, step: MoveStep, to: Progress) {
        let (turns_free, kind) =
            (self.activation().progress.spent == to.spent, self.state[id].kind);
        self.activation().progress = to;
        (self.state[id].place, self.state[id].facing) = (to.place, to.facing);
        // A free turn on the way is part of the drive, and not worth a line of its own.
        if matches!(step, MoveStep::Turn(_)) && turns_free && !self.activation().route.is_empty() {
            return;
        }
        self.report_trail();
        match step {
            MoveStep::Turn(facing) => {
                let rule = facing_rule(&self.setup.rules, kind);
                self.log.tell(rule, || Event::Face { actor: id, facing });
            }
            MoveStep::Enter(built) => {
                let marker = built.marker();
                self.log.tell(marker.rule(), || Event::EnterFortification { actor: id, marker });
            }
            MoveStep::Leave => {
                self.log.tell(ENTRENCHMENT, || Event::LeaveFortification { actor: id });
                self.reveal_if_seen(id);
                self.then([Task::OfferOpFire(Trigger::Movement)]);
            }
            MoveStep::Board(vehicle) => {
                self.reveal(id);
                self.log.tell(TRANSPORT, || Event::Board { actor: id, target: vehicle });
            }
            MoveStep::Dismount => {
                self.log.tell(TRANSPORT, || Event::Dismount { actor: id, hex: to.hex })
            }
            MoveStep::Clear(marker) => {
                self.remove_marker(to.hex, marker);
                let rule = steps::clearing_rule(&self.setup.rules, marker);
                self.log.tell(rule, || Event::Clear { actor: id, marker, hex: to.hex });
            }
            MoveStep::To(_) | MoveStep::Reverse(_) => {}
        }
        if to.ends_action {
            self.fatigue(id);
        }
    }

    pub(super) fn remove_marker(&mut self, hex: Hex, marker: Marker) {
        let here = &mut Arc::make_mut(&mut self.state.markers)[self.setup.map.index(hex)];
        *here = here.without(marker);
    }

    /// Writes the hexes entered since the last report to the log, as one line.
    pub(super) fn report_trail(&mut self) {
        let Some(activation) = &mut self.state.activation else { return };
        if let [from, .., last] = activation.trail[..] {
            let (actor, reversing) = (activation.unit, activation.progress.reversing);
            let kind = self.state.units[actor.index()].kind;
            let rule = if reversing { facing_rule(&self.setup.rules, kind) } else { MOVEMENT };
            let path = &activation.trail[1..];
            self.log.tell(rule, || Event::Move {
                actor,
                from,
                path: Trail::from_slice(path),
                reversing,
            });
            activation.trail.clear();
            activation.trail.push(last);
        }
    }

    /// Pins the squads in the open in the hex that a tank is leaving (TOI-UNIT-10).
    fn overrun(&mut self, tank: UnitId, hex: Hex) {
        let side = self.state[tank].side;
        let enemies = self.board().units_at(hex).filter(|unit| unit.side != side);
        let enemies: UnitSet = enemies.map(|unit| unit.id).collect();
        if enemies.is_empty() {
            return;
        }
        self.report_trail();
        self.log.tell(OVERRUN, || Event::Overrun { actor: tank, hex });
        for id in enemies.iter() {
            self.reveal(id);
            let unit = &self.state[id];
            if !unit.kind.is_vehicle()
                && unit.place == Place::Open
                && unit.condition == Condition::Ready
            {
                self.worsen(id, Condition::Pinned, OVERRUN);
            }
        }
    }

    /// TOI-FORT-5, for a unit that has just entered its hex in any way.
    pub(super) fn spring_mines(&mut self, id: UnitId) {
        let unit = self.state[id];
        if !unit.stands() || !self.board().markers(unit.hex).has(Marker::Minefield) {
            return;
        }
        self.report_trail();
        self.reveal(id);
        self.fatigue(id);
        self.log.tell(MINEFIELD, || Event::EnterMinefield { actor: id, hex: unit.hex });
        if unit.kind.is(Specialization::Engineer) {
            self.log.tell(ENGINEER, || Event::AvoidMines { actor: id });
        } else {
            let volley = Volley::mines(&self.setup.rules, self.board().fighter(&unit));
            self.attack(!unit.side, unit.hex, volley);
        }
    }

    pub(super) fn end_move(&mut self) {
        self.report_trail();
        self.activation().route.clear();
        let (unit, last_free) = (*self.board().active_unit(), self.activation().last_free);
        if unit.stands() && unit.hex != last_free {
            self.put(unit.id, last_free);
            self.fatigue(unit.id);
            self.log.tell(OVERRUN, || Event::FallBack { actor: unit.id, hex: last_free });
        }
        let (board, unit) = (self.board(), self.board().active_unit());
        if unit.status != Status::Fresh || !unit.stands() {
            return;
        }
        let question = match board.activation().action {
            Some(MovingAction::FireAndMove) if board.activation().fired.is_empty() => {
                board.shots(unit, Mode::FireAndMove).next().map(|_| DecisionPoint::Shoot)
            }
            Some(MovingAction::Assault) => {
                board.assault_targets(unit).next().map(|_| DecisionPoint::Assault)
            }
            _ => None,
        };
        if let Some(question) = question {
            self.ask(unit.side, question);
        }
    }
}
