//! Duties that take a search to judge, such as "it must reach the enemy if it can". Only live input
//! is held to them, so the planner can improve without breaking a record.

use sandtable_core::Refusal;

use super::{any_placement, contact, escape, required_move};
use crate::model::{Decision, Move, Setup, UnitId, rules};
use crate::play::{Board, Course, DecisionPoint, Passage, Purpose, Refuge, SPACING, State, Trip};

pub fn check_duties(setup: &Setup, state: &State, decision: &Decision) -> Result<(), Refusal> {
    use {Decision as D, DecisionPoint as Q};
    let board = state.board(setup);
    let Some((side, question)) = state.question() else { return Ok(()) };
    match (question, decision) {
        (Q::Deploy, D::Pass) => {
            let no_room = board.to_deploy(side).all(|unit| any_placement(board, unit).is_none());
            rules::ZONES.require(no_room, "There is still room to deploy.")
        }
        (&Q::Move(trip), D::Pass) => check_staying(board, trip),
        (&Q::Move(trip @ Trip { purpose: Purpose::Charge(target), .. }), D::Move(movement)) => {
            let course = Course::new(board, trip, movement.dismount);
            check_charge(&course, target, movement, &course.check(movement)?)
        }
        (Q::React { plan, target }, D::Move(movement)) => {
            check_escape(board, *target, plan.firer, movement).map(drop)
        }
        (&Q::Charged { unit, target }, D::Move(movement)) => {
            check_escape(board, target, unit, movement).map(drop)
        }
        _ => Ok(()),
    }
}

/// Declining to move is refused only where the rules demand a move that can be made.
pub fn check_staying(board: Board, trip: Trip) -> Result<(), Refusal> {
    let duty = match trip.purpose {
        Purpose::Charge(_) => Some((rules::ASSAULT, "The unit must charge.")),
        Purpose::Ordered if !board.is_fielded(trip.unit) => {
            Some((rules::MOVE_RATES, "The unit was ordered to move on, so it must."))
        }
        _ if !board.is_in_formation(trip.unit) => {
            Some((rules::COHERENCY, "The unit must close up its formation."))
        }
        Purpose::Regroup(_)
            if board.enemy_within(SPACING, trip.unit) && board.shelter(trip.unit).is_none() =>
        {
            Some((rules::SPACING, "The unit must move clear of the enemy."))
        }
        _ => None,
    };
    duty.map_or(Ok(()), |(rule, reason)| rule.require(required_move(board, trip).is_none(), reason))
}

/// A charge must reach its target if it can.
pub fn check_charge(
    course: &Course,
    target: UnitId,
    movement: &Move,
    passage: &Passage,
) -> Result<(), Refusal> {
    let falls_short = movement.then.is_none() && !course.makes_contact(target, movement, passage);
    let shirks = falls_short && contact(course.board, course.trip.unit, target).is_some();
    rules::ASSAULT.require(!shirks, "It can reach the enemy, so it must.")?;
    course.check_pressed_home(target, movement, passage)
}

/// An escape must reach the best refuge that the unit can.
pub fn check_escape(
    board: Board,
    unit: UnitId,
    threat: UnitId,
    movement: &Move,
) -> Result<Trip, Refusal> {
    let (trip, passage) = board.check_escape_move(unit, threat, movement)?;
    let gained = board.refuge(unit, threat, movement, &passage);
    let best = match gained {
        Some(Refuge::OutOfSight) => gained,
        _ => escape(board, unit, threat).map(|(_, refuge)| refuge),
    };
    match best {
        _ if gained.is_some() && gained >= best => Ok(trip),
        Some(Refuge::OutOfSight) => rules::RECCE.refuse("It can get out of sight, so it must."),
        Some(Refuge::BetterCover) => rules::RECCE.refuse("It can reach better cover, so it must."),
        _ => rules::RECCE.refuse("It must end further from the attacker."),
    }
}
