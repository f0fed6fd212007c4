//! Computer players. They see only a [`View`], and keep nothing from one decision to the next.
//!
//! `quick` prices everything in army points: the harm that a unit can do and may suffer where it
//! stands, and how near that brings it to what the mission wants. It ranks many options roughly and
//! checks the best against the rules. The yardsticks are the same player with other weights.
//! `strong` starts from the same prices, and looks ahead.

mod assaults;
mod assignments;
mod bounded_cache;
mod commander;
mod deployment;
mod destinations;
mod detours;
mod estimates;
mod exact;
mod mission_points;
mod moves;
mod muster;
mod orders;
mod outlook;
mod random;
mod reactions;
mod roles;
pub mod strong;
mod support;
mod targets;
mod terrain_grid;
mod weights;

use std::cell::OnceCell;

use sandtable_core::{Lane, Side, Stream, Weights as _, best, best_first, greater, lesser, ranked};

use self::commander::Commander;
use self::random::Random;
pub use self::weights::Weights;
use crate::model::{Decision, Edge, INCH, Length, Placement, Setup};
use crate::play::{Board, DecisionPoint, View};

/// A gain or a loss, in army points.
type Worth = f32;

/// What bots have worked out about one set-up. Each part fills in as it is asked.
#[derive(Default)]
pub struct Cache {
    survey: OnceCell<Survey>,
    exact: exact::Exact,
    play_outs: strong::PlayOuts,
}

/// The parts of the [`Cache`] whose size depends on the set-up.
struct Survey {
    grid: terrain_grid::TerrainGrid,
    detours: detours::Detours,
    estimates: estimates::Estimates,
    /// For each unit.
    natures: Vec<roles::Nature>,
    middles: mission_points::Middles,
}

impl Survey {
    fn of(setup: &Setup) -> Survey {
        let grid = terrain_grid::TerrainGrid::of(setup);
        Survey {
            detours: detours::Detours::on(&grid),
            estimates: estimates::Estimates::of(&setup.units),
            natures: setup.unit_ids().map(|it| roles::Nature::of(grid.bare(setup), it)).collect(),
            middles: mission_points::middles(setup),
            grid,
        }
    }
}

pub fn random(setup: &Setup, view: &View, stream: &mut Stream) -> Decision {
    let Some((side, question)) = view.question() else { return Decision::Pass };
    Random { board: view.board(setup), side, stream }.decide(question)
}

pub fn choose(
    setup: &Setup,
    view: &View,
    weights: &Weights,
    cache: &Cache,
    stream: &mut Stream,
) -> Decision {
    let Some((side, question)) = view.question() else { return Decision::Pass };
    Commander::new(view.board(setup), side, weights, cache).decide(question, stream)
}

/// What `quick` would answer to the viewer's question. The same view always gets the same advice.
pub fn suggest(setup: &Setup, view: &View) -> Decision {
    let Some((side, question)) = view.question() else { return Decision::Pass };
    let (board, cache) = (view.board(setup), &Cache::default());
    match usual_answer(board, side, question, cache) {
        Decision::Deploy(_) => Decision::Deploy(whole_deployment(board, side, cache)),
        // Anyone can learn what the fixed stream gives, so the secret edge comes from the set-up.
        Decision::Muster(mut muster) => {
            let dealt = if setup.suggests_right_flank[side] { Edge::Right } else { Edge::Left };
            muster.reserves.iter_mut().flat_map(|it| &mut it.1).for_each(|edge| *edge = dealt);
            Decision::Muster(muster)
        }
        decision => decision,
    }
}

/// `quick`'s, without the variety that it gives its musters.
fn usual_answer(board: Board, side: Side, question: &DecisionPoint, cache: &Cache) -> Decision {
    let usual =
        Weights { variety: 0.0, outflanking: 0.0, raiding: 0.0, ..Weights::fitted().clone() };
    Commander::new(board, side, &usual, cache).decide(question, &mut Stream::new(0, 0, Lane::Setup))
}

/// `quick`'s placements for every unit that is due, one after another.
fn whole_deployment(board: Board, side: Side, cache: &Cache) -> Vec<Placement> {
    let mut position = board.position.clone();
    let mut all = Vec::new();
    while let now = (Board { position: &position, ..board })
        && now.to_deploy(side).next().is_some()
        && let Decision::Deploy(mut placements) =
            usual_answer(now, side, &DecisionPoint::Deploy, cache)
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
    length as f32 * (1.0 / INCH as f32)
}

/// A distance from its square, to the nearest whole length or so.
#[inline]
fn rough_root(squared: i64) -> Length {
    // Adding 2²³ leaves the whole number in the low bits, more quickly than a cast would.
    const SHIFT: f32 = (1 << 23) as f32;
    ((squared as f32).sqrt() + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as Length
}
