//! Calibrated chances.
//!
//! An appraisal follows every casualty without noise, but knows only the battles that it was fitted
//! to. Playing a position out is true of any battle, but noisy. So the chance is the appraisal, with
//! a correction that the games played out from this position and the last few keep up to date.
//! They start from what a spectator knew, so a correction holds no secret and no hindsight.

use serde::{Deserialize, Serialize};

use super::luck::Luck;
use crate::futures::{LONGEST_FUTURE, Score, score_of};
use crate::{Bot, BySide, CompleteGame, Lane, Players, Side, Stream};

/// How many games played out the bare appraisal is worth.
const FIRST_TRUST: f32 = 4.0;
/// The most that a correction is still worth one activation later.
const LASTING_TRUST: f32 = 300.0;
/// No unfinished game is more certain than this.
const SUREST: f32 = 0.995;

/// What is found out about one position at rest.
#[derive(Serialize, Deserialize)]
pub(super) struct Sighting {
    pub turn: u8,
    pub turn_name: String,
    /// Side A's.
    pub score: Score,
    pub played_out: PlayedOut,
    /// Of the rolls that led to it.
    pub luck: Luck,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PlayedOut {
    games: f32,
    /// Side A's, in all.
    score: f32,
}

impl PlayedOut {
    /// Has players from the lab's population finish the game, until `nodes` are spent.
    pub fn from<G: CompleteGame>(
        setup: &G::Setup,
        view: &G::View,
        nodes: u32,
        cache: &mut G::Cache,
        seed: u64,
    ) -> PlayedOut {
        let (mut all, mut spent, mut index) = (PlayedOut::default(), 0, 0);
        while spent < nodes {
            let mut state = G::guess(setup, view, &mut Stream::new(seed, index, Lane::Setup));
            let mut players = Players::<G>::new(BySide::from_fn(|_| Bot::MIXED), seed, index);
            let taken = players.play_out(setup, &mut state, cache, LONGEST_FUTURE);
            spent += 1 + taken.unwrap_or(LONGEST_FUTURE);
            if let Some(winner) = G::pending(setup, &state).winner() {
                all.games += 1.0;
                all.score += score_of(winner);
            }
            index += 1;
        }
        all
    }
}

/// What side A's appraised odds are multiplied by.
#[derive(Clone, Copy)]
pub(super) struct Correction(f32);

impl Correction {
    /// The chance of `side`, from its score. A result needs no correcting.
    pub fn apply(self, side: Side, Score { value, is_result }: Score) -> f32 {
        let raised = value * if side == Side::A { self.0 } else { 1.0 / self.0 };
        if is_result { value } else { raised / (raised + (1.0 - value)) }
    }
}

/// A correction, and how many games played out it is worth.
pub(super) struct Forecast {
    correction: Correction,
    trust: f32,
}

impl Default for Forecast {
    fn default() -> Forecast {
        Forecast { correction: Correction(1.0), trust: FIRST_TRUST }
    }
}

impl Forecast {
    pub fn correction(&self) -> Correction {
        self.correction
    }

    /// Takes in the next position, and gives side A's chance there.
    pub fn update(&mut self, sighting: &Sighting) -> f32 {
        if sighting.score.is_result {
            return sighting.score.value;
        }
        let unsure = |chance: f32| chance.clamp(1.0 - SUREST, SUREST);
        let odds = |chance: f32| chance / (1.0 - chance);
        let PlayedOut { games, score } = sighting.played_out;
        let appraised = unsure(sighting.score.value);
        let expected = self.correction.apply(Side::A, Score { value: appraised, is_result: false });
        let evidence = self.trust + games;
        let chance = unsure((self.trust * expected + score) / evidence);
        self.correction = Correction(odds(chance) / odds(appraised));
        self.trust = evidence * LASTING_TRUST / (evidence + LASTING_TRUST);
        chance
    }
}
