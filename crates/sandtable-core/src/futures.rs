//! Imagined futures, in which `quick` plays both sides. They are numbered, and the same number gives
//! the same guess at the secrets and the same dice, so that decisions can be compared fairly.

use serde::{Deserialize, Serialize};

use crate::{Input, Lane, Log, Pending, Roller, Side, Stream, Tactics, Winner, apply};

/// No budget lets one future run longer, so that a game which fails to end cannot hang a search.
pub(crate) const LONGEST_FUTURE: u32 = 20_000;

pub(crate) struct Futures<'a, G: Tactics> {
    pub setup: &'a G::Setup,
    /// Whose decisions are tried, and whose score is given.
    pub side: Side,
    pub cache: &'a mut G::Cache,
    pub seed: u64,
    /// How many inputs have been applied so far.
    pub nodes: u32,
    /// What the side decides, in place of `quick`, if the first action brings it to this very view.
    pub sequel: Option<(G::View, G::Decision)>,
}

/// What a side can expect to score, from 0 to 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Score {
    pub value: f32,
    /// Whether the game is over, so that it is no estimate.
    pub is_result: bool,
}

impl<'a, G: Tactics> Futures<'a, G> {
    pub fn new(setup: &'a G::Setup, side: Side, cache: &'a mut G::Cache, seed: u64) -> Self {
        Futures { setup, side, cache, seed, nodes: 0, sequel: None }
    }

    /// A state that fits `view`.
    pub fn guess(&self, view: &G::View, future: u32) -> G::State {
        G::guess(self.setup, view, &mut Stream::new(self.seed, key(future, 0), Lane::Setup))
    }

    /// Plays on from `state`, beginning with `first` if that is given, until the game has ended or
    /// has come to rest `horizon` times. `None` if an input is refused or the future has no end.
    pub fn play(
        &mut self,
        state: &G::State,
        mut first: Option<&G::Decision>,
        future: u32,
        horizon: u32,
    ) -> Option<G::State> {
        let mut state = state.clone();
        let mut roller = Roller::new(self.seed, key(future, 0));
        let mut stream = Stream::new(self.seed, key(future, 0), Lane::Bot(self.side));
        let (mut rests, end) = (0, self.nodes.saturating_add(LONGEST_FUTURE));
        loop {
            let input = match first.take() {
                Some(decision) => Input::Decision(self.side, decision.clone()),
                None => match G::pending(self.setup, &state) {
                    Pending::Decision(side) => {
                        let known = self.sequel.as_ref().filter(|(view, _)| {
                            rests == 0
                                && side == self.side
                                && *view == G::view(self.setup, &state, Some(side))
                        });
                        let next = match known {
                            Some((_, decision)) => decision.clone(),
                            None => G::play_out(self.setup, &state, side, self.cache, &mut stream),
                        };
                        Input::Decision(side, next)
                    }
                    Pending::Roll(roll) => Input::Roll(roller.roll(&roll.dice)),
                    Pending::Over(_) => return Some(state),
                },
            };
            self.nodes += 1;
            apply::<G>(self.setup, &mut state, &input, &mut Log::off()).ok()?;
            if self.nodes >= end {
                return None;
            }
            if G::at_rest(&state) {
                rests += 1;
                if rests >= horizon {
                    return Some(state);
                }
                // Fresh dice for each action, so that one extra roll does not part two futures.
                roller = Roller::new(self.seed, key(future, rests));
            }
        }
    }

    /// What the side can expect to score from `state`, which is at rest.
    pub fn score(&mut self, state: &G::State) -> Score {
        let result = G::pending(self.setup, state).winner();
        let for_a = match result {
            Some(winner) => score_of(winner),
            None => G::appraise(self.setup, state, self.cache).map_or(0.5, |it| it.score()),
        };
        let value = if self.side == Side::A { for_a } else { 1.0 - for_a };
        Score { value, is_result: result.is_some() }
    }
}

/// What side A scores by a result.
pub(crate) fn score_of(winner: Winner) -> f32 {
    winner.side().map_or(0.5, |side| f32::from(side == Side::A))
}

fn key(future: u32, rests: u32) -> u64 {
    u64::from(future) << 32 | u64::from(rests)
}
