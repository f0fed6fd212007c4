//! Computer players. They see only a [`View`], and keep nothing from one decision to the next.
//!
//! `quick` prices everything in army points: the harm that a unit can do and may suffer where it
//! stands, and how near that brings it to what the mission wants. It ranks many places roughly and
//! checks the best against the rules. The yardsticks are the same player with another temperament.
//! `strong` starts from the same prices, and looks ahead.

mod assaults;
mod commander;
mod deployment;
mod destinations;
mod errands;
mod estimates;
mod exact;
mod moves;
mod orders;
mod outlook;
mod random;
mod reactions;
mod shelf;
pub mod strong;
mod support;
mod survey;
mod targets;
mod temperament;

use std::cell::OnceCell;

use sandtable_core::{Candidate, Explanation, Search, Side, Stream, Style, Tactics, best, ranked};

use self::commander::Commander;
use self::random::Random;
use crate::decision::Decision;
use crate::field::Field;
use crate::game::BoltAction;
use crate::present;
use crate::setup::{Edge, Setup};
use crate::state::State;
use crate::view::View;

/// A gain or a loss, in army points.
type Worth = f32;

/// What bots have worked out about one set-up. Each part fills in as it is asked.
#[derive(Default)]
pub struct Memo {
    survey: OnceCell<survey::Survey>,
    estimates: OnceCell<estimates::Estimates>,
    exact: exact::Exact,
    play_outs: strong::PlayOuts,
}

impl Tactics for BoltAction {
    type Memo = Memo;

    const SEARCH: Search = strong::SEARCH;

    fn random(setup: &Setup, view: &View, _: &mut Memo, stream: &mut Stream) -> Decision {
        let Some((side, question)) = view.question() else { return Decision::Pass };
        Random { field: view.field(setup), side, stream }.decide(question)
    }

    fn choose(
        setup: &Setup,
        view: &View,
        style: Style,
        memo: &mut Memo,
        stream: &mut Stream,
    ) -> Decision {
        let Some((side, question)) = view.question() else { return Decision::Pass };
        Commander::new(view.field(setup), side, style.into(), memo).decide(question, stream)
    }

    fn candidates(
        setup: &Setup,
        view: &View,
        memo: &mut Memo,
        stream: &mut Stream,
    ) -> Vec<Candidate<Decision>> {
        match view.question() {
            Some((side, question)) => {
                strong::candidates(view.field(setup), side, question, memo, stream)
            }
            None => vec![Candidate { decision: Decision::Pass, handicap: 0.0 }],
        }
    }

    fn play_out(
        setup: &Setup,
        state: &State,
        _: Side,
        memo: &mut Memo,
        stream: &mut Stream,
    ) -> Decision {
        let Some((side, question)) = state.question() else { return Decision::Pass };
        strong::play_out(Field { setup, position: &state.position }, side, question, memo, stream)
    }

    fn evaluate(setup: &Setup, state: &State, memo: &mut Memo) -> f32 {
        strong::evaluate(Field { setup, position: &state.position }, memo)
    }

    fn explain(setup: &Setup, view: &View, decision: &Decision) -> Explanation {
        let field = view.field(setup);
        let Some((side, question)) = view.question() else {
            return Explanation { what: "Wait for the other side".into(), why: Vec::new() };
        };
        present::advice(
            field,
            side,
            question,
            decision,
            strong::sequel(field, side, question, decision),
        )
    }
}

/// What `quick` would answer to the viewer's question. The same view always gets the same advice.
pub(crate) fn suggest(setup: &Setup, view: &View) -> Decision {
    let mut stream = Stream::new(0, 0, sandtable_core::Lane::Setup);
    let mut decision =
        BoltAction::choose(setup, view, Style::Quick, &mut Memo::default(), &mut stream);
    // Anyone can learn what that stream gives, so the secret edge comes from the set-up's deal.
    if let (Decision::Muster(muster), Some(side)) = (&mut decision, view.viewer) {
        let dealt = if setup.suggests_right_flank[side] { Edge::Right } else { Edge::Left };
        muster.reserves.iter_mut().flat_map(|it| &mut it.1).for_each(|edge| *edge = dealt);
    }
    decision
}

/// A length as a number of inches, to weigh.
fn span(length: crate::geometry::Length) -> f32 {
    length as f32 / crate::geometry::INCH as f32
}
