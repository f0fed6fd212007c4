//! What the dice did: for each run of rolls, the prospects after it less the prospects before it.
//! Those before are the mean over the ways that it could have gone, so luck averages nothing.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::chances::Correction;
use crate::futures::{Futures, Score};
use crate::{CompleteGame, Side};

/// Rolls with no decision between them.
#[derive(Serialize, Deserialize)]
pub(super) struct Run<S> {
    pub before: S,
    pub after: S,
}

/// Side A's appraised scores in the futures before and after each run.
#[derive(Serialize, Deserialize)]
pub(super) struct Luck(Vec<Run<Vec<Score>>>);

impl Luck {
    /// `futures` must be side A's. Each run has `nodes` for before it, and as many for after.
    pub fn of<G: CompleteGame>(
        runs: &[Run<G::State>],
        nodes: u32,
        futures: &mut Futures<G>,
    ) -> Luck {
        // Where a game cannot be appraised, only its end tells anything.
        let horizon = if G::SEARCH.horizon == u32::MAX { u32::MAX } else { 1 };
        let mut prospects = |state: &G::State, is_settled: bool| {
            if is_settled || G::pending(futures.setup, state).winner().is_some() {
                return vec![futures.score(state)];
            }
            let (mut scores, mut future) = (Vec::new(), 0);
            futures.nodes = 0;
            while futures.nodes < nodes {
                let end = futures.play(state, None, future, horizon);
                scores.extend(end.map(|end| futures.score(&end)));
                future += 1;
            }
            scores
        };
        let measured = runs.iter().map(|Run { before, after }| Run {
            before: prospects(before, false),
            after: prospects(after, horizon == 1 && G::at_rest(after)),
        });
        Luck(measured.filter(|run| !run.before.is_empty() && !run.after.is_empty()).collect())
    }

    /// What it added to side A's chance.
    pub fn worth(&self, correction: Correction) -> f32 {
        let chance = |scores: &[Score]| {
            Estimate::of(scores.iter().map(|&it| correction.apply(Side::A, it))).mean
        };
        self.0.iter().fold(0.0, |sum, run| sum + chance(&run.after) - chance(&run.before))
    }
}
