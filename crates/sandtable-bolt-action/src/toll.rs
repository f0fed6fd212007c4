//! What a battle has cost each side, for the debrief.

use sandtable_core::odds::{Method, chance, walk};
use sandtable_core::{BySide, Reckoning, Toll};

use crate::assault::FightEnds;
use crate::field::Field;
use crate::frame::{Chance, Frame, Question, Task};
use crate::setup::{Setup, UnitId};
use crate::shooting::{ShotOdds, mean_count};
use crate::state::{Place, State};

pub const RECKONING: Reckoning = Reckoning {
    unit: "points",
    turn: "Turn",
    method: "Each man counts as an equal share of his unit's points. A vehicle counts once it is \
             destroyed, and pins do not count.",
};

pub fn toll(setup: &Setup, state: &State) -> Toll {
    let field = Field { setup, position: &state.position };
    let strength = |unit: UnitId| field.profile(unit).men.len().max(1) as f64;
    let mut losses = BySide::default();
    let mut lose = |unit: UnitId, men: f64| {
        losses[field.side(unit)] += f64::from(field.profile(unit).points) * men / strength(unit);
    };
    for unit in setup.unit_ids() {
        match field.place(unit) {
            Place::Destroyed | Place::Wrecked => lose(unit, strength(unit)),
            _ if field.is_fielded(unit)
                || matches!(field.place(unit), Place::Aboard(_) | Place::Left) =>
            {
                lose(unit, strength(unit) - f64::from(field.men(unit).max(1)));
            }
            _ => {}
        }
    }
    state.frames.iter().for_each(|frame| men_at_stake(frame, &mut lose));
    Toll { turn: state.position.turn, losses }
}

/// Tells `lose` the mean number of men that each unit has yet to lose to `frame`.
fn men_at_stake(frame: &Frame, lose: &mut impl FnMut(UnitId, f64)) {
    match frame {
        Frame::Do(Task::Casualties { unit, count })
        | Frame::Ask(_, Question::Casualties { unit, count, .. }) => lose(*unit, (*count).into()),
        Frame::Roll(_, Chance::Succession(unit)) => lose(*unit, 1.0),
        Frame::Roll(_, Chance::Firing(run)) => {
            lose(run.context.target.unit, ShotOdds::mean_loss(run.progress.clone(), &run.context));
        }
        Frame::Roll(_, Chance::Aftermath(run, _)) => {
            let (ends, troops) = (walk(run.progress.clone(), &run.context), run.context.troops);
            lose(troops.unit, chance(&ends, |end| end.fate.is_some()) * f64::from(troops.men));
        }
        Frame::Roll(_, Chance::TankHunt(run)) => {
            let fates = run.context.fates(run.progress, &mut Method::Exact);
            lose(run.context.vehicle.unit, fates.destroyed());
        }
        Frame::Roll(_, Chance::Melee(run)) => {
            let ends = FightEnds::after(run.progress.clone(), &run.context, &mut Method::Exact);
            for (side, losses) in run.context.sides.iter().zip(ends.losses) {
                lose(side.troops.unit, mean_count(&losses));
            }
        }
        _ => {}
    }
}
