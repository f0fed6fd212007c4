//! What a battle has cost each side, for the debrief.

use sandtable_core::odds::Method;
use sandtable_core::{BySide, LossCount, LossScale};

use super::{Board, DecisionPoint, Frame, PendingRoll, Place, State, Task};
use crate::combat::{FightEnds, ShotOdds, mean_count};
use crate::model::{Setup, UnitId};

pub const LOSS_SCALE: LossScale = LossScale {
    unit: "points",
    turn: "Turn",
    method: "Each man counts as an equal share of his unit's points. A vehicle counts once it is \
             destroyed, and pins do not count.",
};

pub fn loss_count(setup: &Setup, state: &State) -> LossCount {
    let board = Board { setup, position: &state.position };
    let strength = |unit: UnitId| board.profile(unit).men.len().max(1) as f64;
    let mut losses = BySide::default();
    let mut lose = |unit: UnitId, men: f64| {
        losses[board.side(unit)] += f64::from(board.profile(unit).points) * men / strength(unit);
    };
    for unit in setup.unit_ids() {
        match board.place(unit) {
            Place::Destroyed | Place::Wrecked => lose(unit, strength(unit)),
            _ if board.is_fielded(unit)
                || matches!(board.place(unit), Place::Aboard(_) | Place::Left) =>
            {
                lose(unit, strength(unit) - f64::from(board.men(unit).max(1)));
            }
            _ => {}
        }
    }
    state.frames.iter().for_each(|frame| men_at_stake(frame, &mut lose));
    LossCount { turn: state.position.turn, losses }
}

/// Tells `lose` the mean number of men that each unit has yet to lose to `frame`.
fn men_at_stake(frame: &Frame, lose: &mut impl FnMut(UnitId, f64)) {
    match frame {
        Frame::Do(Task::Casualties { unit, count })
        | Frame::Ask(_, DecisionPoint::Casualties { unit, count, .. }) => {
            lose(*unit, (*count).into())
        }
        Frame::Roll(_, PendingRoll::Succession(unit)) => lose(*unit, 1.0),
        Frame::Roll(_, PendingRoll::Attack(run)) => {
            lose(run.context.target.unit, ShotOdds::mean_loss(run.progress.clone(), &run.context));
        }
        Frame::Roll(_, PendingRoll::TankHunt(run)) => {
            let fates = run.context.fates(run.progress, &mut Method::Exact);
            lose(run.context.vehicle.unit, fates.destroyed());
        }
        Frame::Roll(_, PendingRoll::Melee(run)) => {
            let ends = FightEnds::after(run.progress.clone(), &run.context, &mut Method::Exact);
            for (side, losses) in run.context.sides.iter().zip(ends.losses) {
                lose(side.troops.unit, mean_count(&losses));
            }
        }
        _ => {}
    }
}
