//! Judging one decision, from the view of the side that made it.
//!
//! The search of `strong` names a rival, which then meets the decision in a duel. If it wins that,
//! they meet again in longer futures, where a gain that was only put off shows, and so does harm that
//! the appraisal cannot see. A winner always looks better than it is, so only those last futures count.

use serde::{Deserialize, Serialize};

use super::chances::Correction;
use super::reasons::{self, Ending};
use super::{Estimate, Mistake};
use crate::futures::{Futures, Score};
use crate::search::{self, Weighed};
use crate::{Advice, CompleteGame, Side, Stream};

/// A decision that gave up less of the chance of winning is not worth a player's attention.
const LEAST_MISTAKE: f32 = 0.03;
/// A standard error means little with fewer futures, so no budget allows fewer.
const FEWEST_FUTURES: u32 = 32;
/// How many times as far ahead as the search each duel looks.
const FIRST_REACH: u32 = 2;
const LAST_REACH: u32 = 4;

/// A decision, and all that its side knew.
pub(super) struct Question<G: CompleteGame> {
    pub side: Side,
    pub view: G::View,
    pub played: G::Decision,
    /// What the side decided next in the same action, and from what view.
    pub sequel: Option<(G::View, G::Decision)>,
}

/// A decision that a rival clearly beat.
#[derive(Serialize, Deserialize)]
pub(super) struct Verdict {
    side: Side,
    /// The side's scores in each future: after its decision, and after the rival.
    scores: Vec<(Score, Score)>,
    progress: String,
    played: Advice,
    better: Advice,
    why: String,
}

impl Verdict {
    /// `nodes` go on the search and the first duel. The few decisions that lose it get twice as many again.
    pub fn of<G: CompleteGame>(
        setup: &G::Setup,
        Question { side, view, played, sequel }: Question<G>,
        nodes: u32,
        cache: &mut G::Cache,
        stream: &mut Stream,
    ) -> Option<Verdict> {
        let view = &view;
        // The search stays short, since only what soon shows can be proved on this budget.
        let rival =
            search::weigh_to::<G>(G::SEARCH.horizon, setup, view, side, nodes / 2, cache, stream)
                .swap_remove(0);
        if rival.decision == played {
            return None;
        }
        let pair = [&played, &rival.decision];
        let mut futures = Futures::<G>::new(setup, side, cache, stream.seed());
        let mut first = duel(&mut futures, view, pair, FIRST_REACH, nodes / 2)?;
        // An order is no mistake if the player made better use of it than `quick` would have.
        if sequel.is_some() {
            futures.sequel = sequel;
            let as_played = duel(&mut futures, view, pair, FIRST_REACH, nodes / 2)?;
            if lead(&as_played).mean < lead(&first).mean {
                first = as_played;
            } else {
                futures.sequel = None;
            }
        }
        futures.seed = stream.seed();
        let last = duel(&mut futures, view, pair, LAST_REACH, 2 * nodes)?;
        let scores = Vec::from_iter(last.iter().map(|(played, rival)| (played.score, rival.score)));
        let [played, better] = [played, rival.decision].map(|decision| {
            let weighed = Weighed { decision, score: None, futures: scores.len() as u32 };
            Advice::of::<G>(setup, view, side, &weighed, cache)
        });
        let why = reasons::why(&first, G::LOSS_SCALE);
        Some(Verdict { side, scores, progress: G::progress(setup, view), played, better, why })
    }

    /// `None` unless the cost is beyond the noise, and large enough to matter.
    pub fn into_mistake(self, input: usize, correction: Correction) -> Option<Mistake> {
        let Verdict { side, scores, progress, mut played, mut better, why } = self;
        let chance = |score| correction.apply(side, score);
        let cost =
            Estimate::of(scores.iter().map(|&(played, rival)| chance(rival) - chance(played)));
        let left = Estimate::of(scores.iter().map(|&(played, _)| chance(played))).mean;
        (played.chance, better.chance) = (Some(left), Some(left + cost.mean));
        let is_mistake = cost.is_clear() && cost.mean >= LEAST_MISTAKE;
        let Estimate { mean: cost, noise } = cost;
        is_mistake.then_some(Mistake { input, side, progress, cost, noise, played, better, why })
    }
}

/// How each future ends after the two decisions, if the second seems the better. It gives up once
/// that cannot be much better, or if the first, which may be from older rules, cannot be tried.
fn duel<G: CompleteGame>(
    futures: &mut Futures<G>,
    view: &G::View,
    decisions: [&G::Decision; 2],
    reach: u32,
    nodes: u32,
) -> Option<Vec<(Ending, Ending)>> {
    let horizon = G::SEARCH.horizon.saturating_mul(reach);
    let mut endings = Vec::new();
    futures.nodes = 0;
    loop {
        for _ in 0..FEWEST_FUTURES {
            let future = endings.len() as u32;
            let state = futures.guess(view, future);
            let [played, rival] = decisions.map(|decision| {
                let end = futures.play(&state, Some(decision), future, horizon)?;
                Some(Ending::of(futures, &end))
            });
            endings.push((played?, rival?));
        }
        let Estimate { mean, noise } = lead(&endings);
        if mean + 2.0 * noise < LEAST_MISTAKE / 2.0 {
            return None;
        }
        if futures.nodes >= nodes {
            return (mean > 2.0 * noise && mean >= LEAST_MISTAKE / 2.0).then_some(endings);
        }
    }
}

/// Of the rival.
fn lead(endings: &[(Ending, Ending)]) -> Estimate {
    Estimate::of(endings.iter().map(|(played, rival)| rival.score.value - played.score.value))
}
