//! What the search of `strong` needs to know about Bolt Action: which decisions are worth trying,
//! how a future plays on, and how good the position at its end is.

pub mod appraisal;
mod candidates;
mod forces;
mod missions;
mod objectives;
mod rough_board;

use std::cell::OnceCell;

use sandtable_core::{Candidate, Search, Side, Stream, Weights as _};

use self::rough_board::RoughBoard;
use super::bounded_cache::BoundedCache;
use super::commander::{Commander, RoughUnit};
use super::terrain_grid::Site;
use super::{Cache, Weights, Worth};
use crate::model::{Decision, Order, Setup};
use crate::play::{Board, DecisionPoint, Position, Stance, State, Trip, View};

pub const SEARCH: Search =
    Search { batch_nodes: 13_000, app_nodes: 15_000, horizon: 2, small_budget: 600, doubt: 0.03 };

/// The handicap for a regret of every point in the army.
const WHOLE_ARMY: f32 = 0.2;
/// How much the appraisal's scale of a place counts.
const FORESIGHT: f32 = 0.5;

/// The futures of one decision keep meeting the same positions, and need answer each only once.
pub type PlayOuts = BoundedCache<Decision, 3_000>;

pub fn candidates(
    setup: &Setup,
    view: &View,
    cache: &Cache,
    stream: &mut Stream,
) -> Vec<Candidate<Decision>> {
    let Some((side, question)) = view.question() else {
        return vec![Candidate { decision: Decision::Pass, handicap: 0.0 }];
    };
    let board = view.board(setup);
    let army: f32 = board.army(side).map(|unit| f32::from(board.profile(unit).points)).sum();
    let shortlist = with_foresight(board, side, cache, |it| it.shortlist(question, stream));
    let candidate = |(regret, decision): (Worth, Decision)| Candidate {
        decision,
        handicap: WHOLE_ARMY * regret / army.max(1.0),
    };
    shortlist.into_iter().map(candidate).collect()
}

/// Both sides play on as `quick` would.
pub fn play_out(setup: &Setup, state: &State, cache: &Cache, stream: &mut Stream) -> Decision {
    let Some((side, question)) = state.question() else { return Decision::Pass };
    let board = state.board(setup);
    let mut quick =
        || Commander::new(board, side, Weights::fitted(), cache).decide(question, stream);
    // Every field is named, so that a new one cannot be left out of the key unnoticed.
    let Position {
        turn,
        units,
        objectives,
        smoke,
        strikes,
        ruins,
        has_ordered,
        // No rule of thumb looks at the score.
        banked: _,
        chooses_casualties: _,
        real_table: _,
        winner: _,
    } = board.position;
    let units: &[_] = units;
    let key = (turn, units, objectives, smoke, strikes, ruins, has_ordered[side], side, question);
    match question {
        // These draw on the stream, so they are not the same every time.
        DecisionPoint::Muster | DecisionPoint::Deploy | DecisionPoint::Mark(_) => quick(),
        _ => cache.play_outs.get(key, quick),
    }
}

/// What the unit would probably go on to do with the order in `decision`, if it obeys.
pub fn sequel(setup: &Setup, view: &View, decision: &Decision) -> Option<Decision> {
    let (side, question) = view.question()?;
    let board = view.board(setup);
    let &Decision::Order { unit, order } = decision else { return None };
    let mut position = board.once_obeyed(question, unit);
    position.units[board.die_holder(unit).index()].order = Some(order);
    with_foresight(
        Board { position: &position, ..board },
        side,
        &Cache::default(),
        |it| match order {
            Order::Fire => it.shoot(unit, Stance::Fire),
            Order::Advance | Order::Run => {
                it.movement(Trip::ordered(unit, order)).map(Decision::Move)
            }
            _ => None,
        },
    )
}

/// Lends `work` a commander who judges a place partly by appraising the battle with the unit there.
fn with_foresight<T>(
    board: Board,
    side: Side,
    cache: &Cache,
    work: impl FnOnce(&Commander) -> T,
) -> T {
    let quick = Commander::new(board, side, Weights::fitted(), cache);
    let plain = Commander::new(board, side, &Weights::PLAIN, cache);
    let rough = RoughBoard::of(&plain);
    let lead_with = |me: &RoughUnit, site: Site| appraisal::on(&rough.moved(me.unit, site)).lead();
    let staying = vec![OnceCell::new(); board.setup.units.len()];
    let foresight = |me: &RoughUnit, site: Site| {
        let here = me.site();
        let gain =
            lead_with(me, site) - staying[me.unit.index()].get_or_init(|| lead_with(me, here));
        FORESIGHT * rough_board::sign(side) * gain / rough.point
    };
    work(&Commander { foresight: Some(&foresight), ..quick })
}
