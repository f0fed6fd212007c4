//! The coach: how the chances went through a game, what the dice did, and what decisions cost.
//!
//! A game becomes a list of independent [`jobs`], each with a budget in nodes. A host runs them in
//! any order, on any threads, and [`GameReview::of`] their findings is always the same.

mod chances;
mod jobs;
mod luck;
mod reasons;
mod verdict;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::chances::{Forecast, Sighting};
pub(crate) use self::jobs::has_begun;
pub use self::jobs::{Effort, Job, Topic, jobs};
use self::verdict::Verdict;
use crate::{Advice, BySide, Side};

/// For each side.
const MOST_MISTAKES: usize = 5;

/// Every chance in it is of winning, with a draw as half.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct GameReview {
    /// What a turn is called, such as "Round".
    pub turn: String,
    /// The first is where the fighting begins.
    pub activations: Vec<Activation>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

/// How the game stood when it came to rest, and what had moved it since it last did.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Activation {
    /// How many inputs there had been.
    pub inputs: usize,
    pub turn: u8,
    /// Side A's.
    pub chance: f32,
    /// What the rolls added to side A's chance, against the average of the same rolls.
    pub dice: f32,
    /// The rest of the change in it: the doing of both sides' decisions.
    pub decisions: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Mistake {
    /// Counts from 1.
    pub input: usize,
    pub side: Side,
    /// Such as "Turn 3 of 6".
    pub progress: String,
    /// The chance that was given up.
    pub cost: f32,
    /// The standard error of the cost.
    pub noise: f32,
    pub played: Advice,
    pub better: Advice,
    /// A sentence on where the difference lies.
    pub why: String,
}

/// What one [`Job`] found. It is plain data, so a worker need share no memory.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    /// The input that it is about, or that it follows.
    input: usize,
    found: Found,
}

#[derive(Serialize, Deserialize)]
enum Found {
    Decision(Option<Box<Verdict>>),
    Position(Sighting),
}

impl GameReview {
    /// Puts together the findings of a game's jobs. Without those for decisions, it has only the
    /// chances and the dice.
    pub fn of(mut findings: Vec<Finding>) -> GameReview {
        findings.sort_by_key(|it| (it.input, matches!(it.found, Found::Position(_))));
        let mut review =
            GameReview { turn: "Turn".into(), activations: Vec::new(), mistakes: Vec::new() };
        let mut forecast = Forecast::default();
        // One error often shows in both an order and its move, so an activation has one a side.
        let mut worst = BySide::<Option<Mistake>>::default();
        for Finding { input, found } in findings {
            let correction = forecast.correction();
            match found {
                Found::Decision(verdict) => {
                    let mistake = verdict.and_then(|it| it.into_mistake(input, correction));
                    let Some(mistake) = mistake else {
                        continue;
                    };
                    let worst = &mut worst[mistake.side];
                    if worst.as_ref().is_none_or(|it| it.cost < mistake.cost) {
                        *worst = Some(mistake);
                    }
                }
                Found::Position(sighting) => {
                    let (dice, chance) =
                        (sighting.luck.worth(correction), forecast.update(&sighting));
                    let decisions =
                        review.activations.last().map_or(0.0, |it| chance - it.chance - dice);
                    let Sighting { turn, turn_name, .. } = sighting;
                    review.activations.push(Activation {
                        inputs: input,
                        turn,
                        chance,
                        dice,
                        decisions,
                    });
                    review.turn = turn_name;
                    review.mistakes.extend([worst.a.take(), worst.b.take()].into_iter().flatten());
                }
            }
        }
        review.mistakes.extend([worst.a, worst.b].into_iter().flatten());
        review.mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        let mut counts = BySide::<usize>::default();
        review.mistakes.retain(|mistake| {
            counts[mistake.side] += 1;
            counts[mistake.side] <= MOST_MISTAKES
        });
        review
    }
}

/// The mean of some samples, and its standard error.
#[derive(Clone, Copy, Debug)]
struct Estimate {
    mean: f32,
    noise: f32,
}

impl Estimate {
    fn of(samples: impl Iterator<Item = f32> + Clone) -> Estimate {
        let count = (samples.clone().count() as f32).max(1.0);
        let mean = samples.clone().sum::<f32>() / count;
        let squares: f32 = samples.map(|it| (it - mean) * (it - mean)).sum();
        Estimate { mean, noise: (squares / count / (count - 1.0).max(1.0)).sqrt() }
    }

    /// Whether it is above 0 by more than the luck of the samples could explain.
    fn is_clear(self) -> bool {
        const STANDARD_ERRORS: f32 = 3.0;
        self.mean > STANDARD_ERRORS * self.noise
    }
}
