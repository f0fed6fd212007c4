use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BySide, Game, Input, Lane, Pending, Problem, Roller, Stream, names};

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Bot {
    /// Picks evenly among kinds of action, then among their choices.
    Random,
    /// Plays sensibly by rules of thumb and exact odds, without looking ahead.
    Quick,
    /// A yardstick that heads straight for the objectives.
    Rush,
    /// A yardstick that stands and shoots.
    Stand,
}

/// The ways of playing by rules of thumb that each game provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Quick,
    Rush,
    Stand,
}

/// How bots play a game. They are called only when the viewer has a decision to make.
pub trait Tactics: Game {
    /// Odds and distances already worked out for one set-up. It may outlive a game, so it must
    /// change only how fast a bot decides, never what it decides.
    type Memo: Default + Send;

    /// A legal decision, picked evenly among kinds of action and then among their choices.
    fn random(
        setup: &Self::Setup,
        view: &Self::View,
        memo: &mut Self::Memo,
        stream: &mut Stream,
    ) -> Self::Decision;

    /// The legal decision that a player of this `style` would make.
    fn choose(
        setup: &Self::Setup,
        view: &Self::View,
        style: Style,
        memo: &mut Self::Memo,
        stream: &mut Stream,
    ) -> Self::Decision;
}

impl Bot {
    pub const ALL: [Bot; 4] = [Bot::Random, Bot::Quick, Bot::Rush, Bot::Stand];

    pub fn name(self) -> &'static str {
        match self {
            Bot::Random => "random",
            Bot::Quick => "quick",
            Bot::Rush => "rush",
            Bot::Stand => "stand",
        }
    }

    pub fn decide<G: Tactics>(
        self,
        setup: &G::Setup,
        view: &G::View,
        memo: &mut G::Memo,
        stream: &mut Stream,
    ) -> G::Decision {
        let style = match self {
            Bot::Random => return G::random(setup, view, memo, stream),
            Bot::Quick => Style::Quick,
            Bot::Rush => Style::Rush,
            Bot::Stand => Style::Stand,
        };
        G::choose(setup, view, style, memo, stream)
    }
}

impl FromStr for Bot {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Bot, Problem> {
        names::find("bot", name, &Bot::ALL, |bot| [bot.name()]).copied()
    }
}

/// Two bots and seeded dice: all that it takes to play game `index` of a run unattended.
pub struct Players {
    bots: BySide<Bot>,
    streams: BySide<Stream>,
    roller: Roller,
}

impl Players {
    pub fn new(bots: BySide<Bot>, seed: u64, index: u64) -> Players {
        let streams = BySide::from_fn(|side| Stream::new(seed, index, Lane::Bot(side)));
        Players { bots, streams, roller: Roller::new(seed, index) }
    }

    /// The input that the game is waiting for, or `None` once it is over.
    pub fn next_input<G: Tactics>(
        &mut self,
        setup: &G::Setup,
        state: &G::State,
        memo: &mut G::Memo,
    ) -> Option<Input<G::Decision>> {
        match G::pending(setup, state) {
            Pending::Decision(side) => {
                let view = G::view(setup, state, Some(side));
                let decision =
                    self.bots[side].decide::<G>(setup, &view, memo, &mut self.streams[side]);
                Some(Input::Decision(side, decision))
            }
            Pending::Roll(roll) => Some(Input::Roll(self.roller.roll(&roll.dice))),
            Pending::Over(_) => None,
        }
    }
}
