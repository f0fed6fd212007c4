//! How `strong` looks ahead.
//!
//! Each candidate is tried in the same imagined futures: one guess at what the side cannot see, and
//! one run of dice. Only its lead over the first candidate is kept, which cancels much of the luck.
//! The weaker half is dropped after each round, so the budget goes on the close calls.

use crate::futures::Futures;
use crate::{Candidate, Side, Stream, Tactics};

/// Fewer futures than this say nothing about how much the dice matter.
const FEWEST_FUTURES: u32 = 10;
/// A candidate this many standard errors behind the leader is not worth another future.
const HOPELESS: f32 = 3.0;
/// Nor is one that could gain less than this, which ends the search when nothing matters any more.
const TRIFLE: f32 = 0.002;
/// The swing to allow for from an event so rare that no future has shown it yet.
const SURPRISE: f32 = 0.5;

/// A game's settings for the search. A node is one input applied in an imagined future.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// The budget for a decision in a batch of games.
    pub batch_nodes: u32,
    /// The budget for a decision when a person is waiting.
    pub app_nodes: u32,
    /// How many times a future comes to rest before it is evaluated, on a small budget.
    pub horizon: u32,
    /// The budget beyond which it pays to look further. See [`horizon_for`](Search::horizon_for).
    pub small_budget: u32,
    /// How far a candidate's true score usually is from what its handicap says. The smaller this
    /// is, the more evidence it takes to overrule the first candidate.
    pub doubt: f32,
}

impl Search {
    /// For a game with no evaluation.
    pub const TO_THE_END: Search = Search {
        batch_nodes: 10_000,
        app_nodes: 50_000,
        horizon: u32::MAX,
        small_budget: u32::MAX,
        doubt: 0.1,
    };

    /// Four times the budget buys twice as many futures, each twice as long. More futures alone would
    /// only find more surely what the appraisal likes, faults and all.
    pub fn horizon_for(&self, nodes: u32) -> u32 {
        let times = f64::from(nodes) / f64::from(self.small_budget);
        (f64::from(self.horizon) * times.sqrt().max(1.0)) as u32
    }
}

/// A candidate after the search.
#[derive(Clone, Debug, PartialEq)]
pub struct Weighed<D> {
    pub decision: D,
    /// What the side can expect to score after it, from 0 to 1, if any futures were played.
    pub score: Option<f32>,
    pub futures: u32,
}

/// A candidate's results so far, as leads over the first candidate in the same futures.
struct Trial<D> {
    candidate: Candidate<D>,
    futures: u32,
    sum: f32,
    squares: f32,
}

impl<D> Trial<D> {
    /// The lead to expect and its variance, weighing the futures against the handicap.
    fn lead(&self, doubt: f32) -> (f32, f32) {
        let (futures, prior) = (self.futures as f32, doubt * doubt);
        if self.futures == 0 {
            return (-self.candidate.handicap, prior);
        }
        let mean = self.sum / futures;
        // One imaginary future of the usual spread keeps a few equal results from seeming certain.
        let spread = ((self.squares - self.sum * mean).max(0.0) + prior) / futures;
        let trust = prior / (prior + spread / futures);
        (trust * mean - (1.0 - trust) * self.candidate.handicap, (1.0 - trust) * prior)
    }

    /// How far the true lead could be from the one expected.
    fn leeway(&self, doubt: f32) -> f32 {
        let unseen = SURPRISE / self.futures as f32;
        HOPELESS * (self.lead(doubt).1 + unseen * unseen).sqrt()
    }
}

/// The candidates for the decision that `side` must make, the best first. There is at least one.
pub fn weigh<G: Tactics>(
    setup: &G::Setup,
    view: &G::View,
    side: Side,
    nodes: u32,
    cache: &mut G::Cache,
    stream: &mut Stream,
) -> Vec<Weighed<G::Decision>> {
    weigh_to::<G>(G::SEARCH.horizon_for(nodes), setup, view, side, nodes, cache, stream)
}

/// The same, with futures that end at `horizon`.
pub(crate) fn weigh_to<G: Tactics>(
    horizon: u32,
    setup: &G::Setup,
    view: &G::View,
    side: Side,
    nodes: u32,
    cache: &mut G::Cache,
    stream: &mut Stream,
) -> Vec<Weighed<G::Decision>> {
    let doubt = G::SEARCH.doubt;
    let mut trials = (G::candidates(setup, view, cache, stream).into_iter())
        .map(|candidate| Trial { candidate, futures: 0, sum: 0.0, squares: 0.0 });
    let first = trials.next().expect("a game offers at least one candidate").candidate.decision;
    let mut rivals: Vec<_> = trials.collect();
    let mut running = rivals.len();
    let mut futures = Futures::<G>::new(setup, side, cache, stream.seed());
    let (mut played, mut total) = (0, 0.0);

    let mut rounds_left = running.next_power_of_two().ilog2() + 1;
    while running > 0 && futures.nodes < nodes {
        let until = futures.nodes + (nodes - futures.nodes).div_ceil(rounds_left);
        while running > 0 && futures.nodes < until {
            let state = futures.guess(view, played);
            let mut try_out = |decision: &G::Decision| {
                // Only a fault in a game leaves a future with no end; better to shun the move than
                // to stop the game.
                let end = futures.play(&state, Some(decision), played, horizon);
                end.map_or(0.0, |end| futures.score(&end).value)
            };
            let base = try_out(&first);
            for trial in &mut rivals[..running] {
                let lead = try_out(&trial.candidate.decision) - base;
                trial.futures += 1;
                trial.sum += lead;
                trial.squares += lead * lead;
            }
            (played, total) = (played + 1, total + base);
            rivals[..running].sort_by(|a, b| b.lead(doubt).0.total_cmp(&a.lead(doubt).0));
            if played >= FEWEST_FUTURES {
                running = still_hopeful(&rivals[..running], doubt);
            }
        }
        running = running.div_ceil(2);
        rounds_left = (rounds_left - 1).max(1);
    }

    let base = (played > 0).then(|| total / played as f32);
    let weighed = |decision, lead: f32, futures| {
        let score = base.map(|base| (base + lead).clamp(0.0, 1.0));
        (lead, Weighed { decision, score, futures })
    };
    let mut all = vec![weighed(first, 0.0, played)];
    all.extend(rivals.into_iter().map(|trial| {
        let lead = trial.lead(doubt).0;
        weighed(trial.candidate.decision, lead, trial.futures)
    }));
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.into_iter().map(|(_, weighed)| weighed).collect()
}

/// How many of `ranked`, from the front, could still turn out to be better than the leader.
fn still_hopeful<D>(ranked: &[Trial<D>], doubt: f32) -> usize {
    let best = ranked[0].lead(doubt).0;
    let hopeful = (ranked[1..].iter())
        .rposition(|trial| trial.lead(doubt).0 + trial.leeway(doubt) >= best.max(0.0) + TRIFLE);
    let unsettled = ranked[0].leeway(doubt) >= best.abs() + TRIFLE;
    hopeful.map_or(usize::from(unsettled), |last| last + 2)
}
