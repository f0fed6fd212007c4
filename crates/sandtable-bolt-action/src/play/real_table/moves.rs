//! Moves that the players have made for themselves.

use sandtable_core::Refusal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Crowd, not_asked};
use crate::combat::{Approach, Witness};
use crate::model::{Arrival, Fate, Happening, Kind, Order, Report, UnitId, rules};
use crate::play::{Board, DecisionPoint, Place, Purpose, Referee, Task, Trip};

/// How a move came out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Moved,
    Stayed,
    /// The riders left their mounts, and then moved.
    Dismounted,
    Boarded(UnitId),
    /// It left the table to score.
    Left,
    /// It had to reverse off the table.
    Fled,
    Reached(Approach),
}

impl Board<'_> {
    pub fn outcomes(self, trip: Trip) -> Vec<Outcome> {
        use Outcome::*;
        let (unit, runs) = (trip.unit, trip.order == Order::Run);
        match trip.purpose {
            Purpose::Ordered => {
                let can_move = self.rates(trip, false).open > 0 || !self.is_fielded(unit);
                let can_leave = self.exit_edge(unit).is_some() && !self.is_newly_arrived(unit);
                let own = [
                    (Moved, can_move),
                    (Stayed, !can_move || !runs && self.is_fielded(unit)),
                    (Dismounted, self.is_mounted(unit)),
                    (Left, can_leave && can_move),
                ];
                let has_room = |it: &UnitId| runs && self.check_boarding(unit, *it).is_ok();
                let transports = self.fielded(self.side(unit)).filter(has_room).map(Boarded);
                own.into_iter().filter(|it| it.1).map(|it| it.0).chain(transports).collect()
            }
            Purpose::Charge(target) => {
                let approaches = [Approach::Open, Approach::Defended, Approach::Building];
                let is_melee = [unit, target].iter().all(|&it| self.kind(it) != Kind::Vehicle);
                let is_on = self.order(unit) == Some(Order::Run) && self.is_fielded(target);
                let ways = approaches.into_iter().filter(|&it| is_melee || it == Approach::Open);
                ways.filter(|_| is_on).map(Reached).chain([Moved]).collect()
            }
            Purpose::Regroup(_) | Purpose::Escape(_) => vec![Moved],
            Purpose::Forced if runs => vec![Moved, Stayed],
            Purpose::Forced => vec![Stayed, Moved, Fled],
        }
    }

    /// The escapes that may be made in answer to `question`.
    pub fn escapes(self, question: &DecisionPoint) -> Vec<Trip> {
        match *question {
            DecisionPoint::React { ref plan, target } if self.can_escape(target) => {
                self.escape_trips(target, plan.firer).collect()
            }
            DecisionPoint::Charged { unit, target } if self.may_escape_charge(unit, target) => {
                self.escape_trips(target, unit).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Referee<'_> {
    pub(super) fn moved(&mut self, trip: Trip, outcome: Outcome) -> Result<(), Refusal> {
        let unit = trip.unit;
        if !self.board().outcomes(trip).contains(&outcome) {
            return not_asked();
        }
        self.table_mut().next_scene();
        match (outcome, trip.purpose) {
            (Outcome::Stayed, Purpose::Forced) if trip.order == Order::Run => {
                self.go_down(unit, rules::FUBAR);
                return Ok(());
            }
            (Outcome::Stayed, _) => return self.stay_put(trip),
            (Outcome::Fled, _) => {
                self.destroy(unit, Fate::Fled, rules::FAILED_VEHICLE);
                return Ok(());
            }
            (Outcome::Dismounted, _) => self.dismount(unit),
            _ => {}
        }
        let boarded = if let Outcome::Boarded(it) = outcome { Some(it) } else { None };
        self.shoot_after(trip, true);
        self.step_out(unit, boarded.map(Arrival::Board));
        if trip.order != Order::Run {
            self.lose_bicycles(unit);
        }
        match (outcome, trip.charge_target()) {
            (Outcome::Boarded(transport), _) => self.embark(unit, transport),
            (Outcome::Left, _) => self.leave_table(unit),
            (Outcome::Reached(approach), Some(target)) => self.reached(unit, target, approach)?,
            (_, Some(_)) => self.log.unit(rules::ASSAULT, unit, Happening::FallsShort),
            _ => {}
        }
        self.settle(unit);
        Ok(())
    }

    /// Puts a unit that is starting to move on the table, and in plain sight.
    pub(super) fn step_out(&mut self, unit: UnitId, then: Option<Arrival>) {
        if self.board().place(unit).is_waiting_to_arrive() {
            self.note_arrival(unit, then);
        }
        self.unit_mut(unit).place = Place::Table;
        self.reveal(unit);
    }

    fn reached(&mut self, unit: UnitId, target: UnitId, approach: Approach) -> Result<(), Refusal> {
        let board = self.board();
        if board.kind(unit) == Kind::Vehicle {
            let victims = board.crowd(Crowd::InPath(unit, target)).into_iter().chain([target]);
            self.push_all(victims.map(|victim| board.meeting(unit, victim)).collect());
            return Ok(());
        }
        if approach == Approach::Building {
            board.troops(unit).check_assaulting_indoors()?;
            let sides = [&board.troops(unit), &board.troops(target)];
            (&board as &dyn Witness).check_melee(sides, approach)?;
        }
        self.push(Task::Fight { unit, target, approach });
        Ok(())
    }

    pub(super) fn set_off_to_escape(
        &mut self,
        question: &DecisionPoint,
        order: Order,
    ) -> Result<(), Refusal> {
        let Some(trip) = self.board().escapes(question).into_iter().find(|it| it.order == order)
        else {
            return not_asked();
        };
        self.log.unit(rules::RECCE, trip.unit, Happening::Escapes);
        self.ask_to_move(trip);
        Ok(())
    }

    /// Has the players make a move that the unit's order did not call for.
    pub(in crate::play) fn ask_to_move(&mut self, trip: Trip) {
        self.set_order(trip.unit, trip.order);
        self.ask(self.side(trip.unit), DecisionPoint::Move(trip));
    }
}
