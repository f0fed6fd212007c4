//! Fitting the weights of a game's evaluation to the results of games between bots.

use crate::search::chance;
use crate::{Bot, BySide, Lane, Log, Players, Stream, Tactics, Winner, apply};

/// One position in this many is kept, since neighbours say much the same.
const THINNING: usize = 6;
/// One input in this many is `random`'s, so that the weights learn what a poor move costs.
const BLUNDERS: usize = 25;
/// Far from the seeds that strength is measured on.
const SEED: u64 = 1944;
const PASSES: usize = 400;
const PACE: f32 = 0.03;
const SHRINKAGE: f32 = 0.0001;

/// The terms that the weights multiply, and the score that followed.
pub struct Sample {
    pub terms: Vec<f32>,
    pub result: f32,
}

/// Plays game `index` of a run, keeping what `look` makes of some of its positions at rest.
pub fn positions<G: Tactics, T>(
    setup: &G::Setup,
    index: u64,
    cache: &mut G::Cache,
    mut look: impl FnMut(&G::State, &mut G::Cache) -> Option<T>,
) -> (Vec<T>, Winner) {
    let [mut quick, mut random] = [(Bot::Quick, SEED), (Bot::Random, SEED + 1)]
        .map(|(bot, seed)| Players::new(BySide { a: bot, b: bot }, seed, index));
    let (mut state, mut stream) = (G::start(setup), Stream::new(SEED, index, Lane::Setup));
    let mut seen = Vec::new();
    loop {
        let players = if stream.below(BLUNDERS) == 0 { &mut random } else { &mut quick };
        let Some(input) = players.next_input::<G>(setup, &state, cache) else { break };
        if G::at_rest(&state) && stream.below(THINNING) == 0 {
            seen.extend(look(&state, cache));
        }
        apply::<G>(setup, &mut state, &input, &mut Log::off()).expect("bots play legally");
    }
    (seen, G::pending(setup, &state).winner().expect("inputs run out only at the end"))
}

/// The weights whose sum, read as a [`chance`], best predicts the results, and their mean squared
/// error. It is least squares by Adam's method.
///
/// No weight is negative, so each term must be a good thing. Otherwise two terms that go together in
/// the built-in scenarios can offset each other, and mislead in a scenario where they do not.
pub fn fit(samples: &[Sample]) -> (Vec<f32>, f32) {
    let zeros = || vec![0.0f32; samples[0].terms.len()];
    let (mut weights, mut drift, mut size, mut error) = (zeros(), zeros(), zeros(), 0.0);
    for _ in 0..PASSES {
        let mut slope = zeros();
        error = 0.0;
        for Sample { terms, result } in samples {
            let lead: f32 = terms.iter().zip(&weights).map(|(term, weight)| term * weight).sum();
            let (miss, root) = (chance(lead) - result, (1.0 + lead * lead).sqrt());
            let pull = miss / (root * root * root) / samples.len() as f32;
            slope.iter_mut().zip(terms).for_each(|(slope, term)| *slope += pull * term);
            error += miss * miss / samples.len() as f32;
        }
        for (at, weight) in weights.iter_mut().enumerate() {
            let slope = slope[at] + SHRINKAGE * *weight;
            drift[at] = 0.9 * drift[at] + 0.1 * slope;
            size[at] = 0.99 * size[at] + 0.01 * slope * slope;
            *weight = (*weight - PACE * drift[at] / (size[at].sqrt() + 1e-9)).max(0.0);
        }
    }
    (weights, error)
}
