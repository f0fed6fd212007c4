//! Bots at the table.

use std::num::NonZeroU32;

use super::{Bot, Style, Weights, Yardstick};
use crate::{
    BySide, Input, Lane, Log, Pending, Rejection, Roller, Side, Stream, Tactics, apply, search,
};

/// `easy` considers its other options in this many decisions of ten.
const WHIMS: usize = 7;

/// A bot with the weights that it has for one game.
pub struct Player<G: Tactics> {
    bot: Bot,
    weights: G::Weights,
}

impl<G: Tactics> Player<G> {
    /// Only the population's players draw on `stream`.
    pub fn new(bot: Bot, stream: &mut Stream) -> Self {
        let weights = match bot {
            Bot::Rush => Weights::of(Yardstick::Rush),
            Bot::Stand => Weights::of(Yardstick::Stand),
            Bot::Mixed(style) => style.unwrap_or(Style::drawn(stream)).player(stream),
            Bot::Random | Bot::Easy | Bot::Quick | Bot::Strong(_) => G::Weights::fitted().clone(),
        };
        Player { bot, weights }
    }

    /// `quick`, but with other weights.
    pub fn weighing(weights: G::Weights) -> Self {
        Player { bot: Bot::Quick, weights }
    }

    /// The decision of `side`, whose view this is and for whom the game is waiting.
    pub fn decide(
        &self,
        setup: &G::Setup,
        view: &G::View,
        side: Side,
        cache: &mut G::Cache,
        stream: &mut Stream,
    ) -> G::Decision {
        match self.bot {
            Bot::Random => G::random(setup, view, cache, stream),
            Bot::Strong(nodes) => {
                let nodes = nodes.map_or(G::SEARCH.batch_nodes, NonZeroU32::get);
                search::weigh::<G>(setup, view, side, nodes, cache, stream).swap_remove(0).decision
            }
            Bot::Easy if stream.below(10) < WHIMS => {
                let mut options = G::candidates(setup, view, cache, stream);
                options.retain(|option| option.handicap <= G::SEARCH.doubt);
                options.swap_remove(stream.below(options.len())).decision
            }
            _ => G::choose(setup, view, &self.weights, cache, stream),
        }
    }
}

/// Who plays game `index` of a run, in terms that suit any game.
#[derive(Clone, Copy, Debug)]
pub struct Lineup {
    pub bots: BySide<Bot>,
    pub seed: u64,
    pub index: u64,
    /// Whether each plays the side that `bots` gives to the other.
    pub swapped: bool,
}

impl Lineup {
    pub fn new(bots: BySide<Bot>, seed: u64, index: u64) -> Lineup {
        Lineup { bots, seed, index, swapped: false }
    }

    /// The side under which `bots` lists the one that plays `side`.
    pub fn listed(&self, side: Side) -> Side {
        if self.swapped { !side } else { side }
    }

    /// The style of the bot that is `listed` under a side, if it is drawn afresh for each game.
    pub fn style(&self, listed: Side) -> Option<Style> {
        (self.bots[listed] == Bot::MIXED).then(|| Style::drawn(&mut self.draws(listed)))
    }

    /// Whoever plays `side`, with the stream for its decisions.
    pub fn player<G: Tactics>(&self, side: Side) -> (Player<G>, Stream) {
        let listed = self.listed(side);
        let stream = Stream::new(self.seed, self.index, Lane::Bot(side));
        (Player::new(self.bots[listed], &mut self.draws(listed)), stream)
    }

    fn draws(&self, listed: Side) -> Stream {
        Stream::new(self.seed, self.index, Lane::Style(listed))
    }
}

/// Two bots and seeded dice: all that it takes to play one game of a run unattended.
pub struct Players<G: Tactics> {
    seats: BySide<(Player<G>, Stream)>,
    roller: Roller,
}

impl<G: Tactics> Players<G> {
    pub fn new(bots: BySide<Bot>, seed: u64, index: u64) -> Self {
        Players::of(&Lineup::new(bots, seed, index))
    }

    pub fn of(lineup: &Lineup) -> Self {
        let seats = BySide::from_fn(|side| lineup.player(side));
        Players { seats, roller: Roller::new(lineup.seed, lineup.index) }
    }

    /// Puts `player` in the place of whoever has `side`.
    pub fn seat(&mut self, side: Side, player: Player<G>) {
        self.seats[side].0 = player;
    }

    /// The input that the game is waiting for, or `None` once it is over.
    pub fn next_input(
        &mut self,
        setup: &G::Setup,
        state: &G::State,
        cache: &mut G::Cache,
    ) -> Option<Input<G::Decision>> {
        match G::pending(setup, state) {
            Pending::Decision(side) => {
                let (player, stream) = &mut self.seats[side];
                let view = G::view(setup, state, Some(side));
                Some(Input::Decision(side, player.decide(setup, &view, side, cache, stream)))
            }
            Pending::Roll(roll) => Some(Input::Roll(self.roller.roll(&roll.dice))),
            Pending::Over(_) => None,
        }
    }

    /// Plays on until the game is over, or for `most` inputs. Returns how many it took.
    pub fn play_out(
        &mut self,
        setup: &G::Setup,
        state: &mut G::State,
        cache: &mut G::Cache,
        most: u32,
    ) -> Result<u32, Rejection> {
        for taken in 0..most {
            let Some(input) = self.next_input(setup, state, cache) else { return Ok(taken) };
            apply::<G>(setup, state, &input, &mut Log::off())?;
        }
        Ok(most)
    }
}
