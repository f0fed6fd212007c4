//! Computer players. They see only a [`View`], and keep nothing from one decision to the next.
//!
//! `quick` prices everything in army points: the harm that a unit can do and may suffer where it
//! stands, and how near that brings it to what the mission wants. It ranks many places roughly and
//! checks the best against the rules. The yardsticks are the same player with another temperament.
//! `strong` starts from the same prices, and looks ahead.

mod assaults;
mod assignments;
mod bounded_cache;
mod commander;
mod deployment;
mod destinations;
mod estimates;
mod exact;
mod moves;
mod orders;
mod outlook;
mod random;
mod reactions;
pub mod strong;
mod support;
mod targets;
mod temperament;
mod terrain_grid;

use std::cell::OnceCell;

use sandtable_core::{Lane, Side, Stream, Style, best, ranked};

use self::commander::Commander;
use self::random::Random;
use crate::model::{Decision, Edge, INCH, Length, Placement, Setup};
use crate::play::{Board, DecisionPoint, View};

/// A gain or a loss, in army points.
type Worth = f32;

/// What bots have worked out about one set-up. Each part fills in as it is asked.
#[derive(Default)]
pub struct Cache {
    grid: OnceCell<terrain_grid::TerrainGrid>,
    estimates: OnceCell<estimates::Estimates>,
    exact: exact::Exact,
    play_outs: strong::PlayOuts,
}

pub fn random(setup: &Setup, view: &View, stream: &mut Stream) -> Decision {
    let Some((side, question)) = view.question() else { return Decision::Pass };
    Random { board: view.board(setup), side, stream }.decide(question)
}

pub fn choose(
    setup: &Setup,
    view: &View,
    style: Style,
    cache: &Cache,
    stream: &mut Stream,
) -> Decision {
    let Some((side, question)) = view.question() else { return Decision::Pass };
    Commander::new(view.board(setup), side, style.into(), cache).decide(question, stream)
}

/// What `quick` would answer to the viewer's question. The same view always gets the same advice.
pub fn suggest(setup: &Setup, view: &View) -> Decision {
    let Some((side, question)) = view.question() else { return Decision::Pass };
    match quick_answer(view.board(setup), side, question) {
        Decision::Deploy(_) => Decision::Deploy(whole_deployment(view.board(setup), side)),
        // Anyone can learn what the fixed stream gives, so the secret edge comes from the set-up.
        Decision::Muster(mut muster) => {
            let dealt = if setup.suggests_right_flank[side] { Edge::Right } else { Edge::Left };
            muster.reserves.iter_mut().flat_map(|it| &mut it.1).for_each(|edge| *edge = dealt);
            Decision::Muster(muster)
        }
        decision => decision,
    }
}

fn quick_answer(board: Board, side: Side, question: &DecisionPoint) -> Decision {
    let mut stream = Stream::new(0, 0, Lane::Setup);
    Commander::new(board, side, Style::Quick.into(), &Cache::default())
        .decide(question, &mut stream)
}

/// `quick`'s placements for every unit that is due, one after another.
fn whole_deployment(board: Board, side: Side) -> Vec<Placement> {
    let mut position = board.position.clone();
    let mut all = Vec::new();
    while let now = (Board { position: &position, ..board })
        && now.to_deploy(side).next().is_some()
        && let Decision::Deploy(mut placements) = quick_answer(now, side, &DecisionPoint::Deploy)
        && let Some(placement) = placements.pop()
        && let Ok(next) = now.deployed(side, &placement)
    {
        position = next;
        all.push(placement);
    }
    all
}

/// A length as a number of inches, to weigh.
fn as_inches(length: Length) -> f32 {
    length as f32 / INCH as f32
}
