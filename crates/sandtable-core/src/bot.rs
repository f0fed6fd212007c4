use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    BySide, Input, Lane, Pending, Problem, Roller, Side, Stream, Style, Tactics, names, search,
};

/// More than this would take hours for one decision.
const MOST_NODES: u32 = 100_000_000;

/// A computer player. It is written as its name, or as `strong:NODES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(as = "String")]
pub enum Bot {
    /// Picks evenly among kinds of action, then among their choices.
    Random,
    /// Plays sensibly by rules of thumb and exact odds, without looking ahead.
    Quick,
    /// Looks ahead, applying up to this many inputs for a decision, or else the game's default.
    Strong(Option<NonZeroU32>),
    /// A yardstick that heads straight for the objectives.
    Rush,
    /// A yardstick that stands and shoots.
    Stand,
}

impl Bot {
    pub const STRONG: Bot = Bot::Strong(None);
    /// The bots that do not look ahead.
    pub const SIMPLE: [Bot; 4] = [Bot::Random, Bot::Quick, Bot::Rush, Bot::Stand];

    fn name(self) -> &'static str {
        match self {
            Bot::Random => "random",
            Bot::Quick => "quick",
            Bot::Strong(_) => "strong",
            Bot::Rush => "rush",
            Bot::Stand => "stand",
        }
    }

    /// The decision of `side`, whose view this is and for whom the game is waiting.
    pub fn decide<G: Tactics>(
        self,
        setup: &G::Setup,
        view: &G::View,
        side: Side,
        cache: &mut G::Cache,
        stream: &mut Stream,
    ) -> G::Decision {
        let style = match self {
            Bot::Random => return G::random(setup, view, cache, stream),
            Bot::Strong(nodes) => {
                let nodes = nodes.map_or(G::SEARCH.batch_nodes, NonZeroU32::get);
                let mut options = search::weigh::<G>(setup, view, side, nodes, cache, stream);
                return options.swap_remove(0).decision;
            }
            Bot::Quick => Style::Quick,
            Bot::Rush => Style::Rush,
            Bot::Stand => Style::Stand,
        };
        G::choose(setup, view, style, cache, stream)
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bot::Strong(Some(nodes)) => write!(f, "strong:{nodes}"),
            _ => f.write_str(self.name()),
        }
    }
}

impl FromStr for Bot {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Bot, Problem> {
        let (name, budget) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let all = [Bot::Random, Bot::Quick, Bot::STRONG, Bot::Rush, Bot::Stand];
        match (*names::find("bot", name, &all, |bot| [bot.name()])?, budget) {
            (bot, None) => Ok(bot),
            (Bot::Strong(_), Some(budget)) => match budget.parse::<NonZeroU32>() {
                Ok(nodes) if nodes.get() <= MOST_NODES => Ok(Bot::Strong(Some(nodes))),
                _ => Err(Problem::new(format!(
                    "the budget in strong:NODES is a whole number from 1 to {MOST_NODES}, \
                     not \"{budget}\""
                ))),
            },
            (bot, Some(_)) => Err(Problem::new(format!("{bot} takes no budget; only strong does"))),
        }
    }
}

impl TryFrom<String> for Bot {
    type Error = Problem;

    fn try_from(text: String) -> Result<Bot, Problem> {
        text.parse()
    }
}

impl From<Bot> for String {
    fn from(bot: Bot) -> String {
        bot.to_string()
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
        cache: &mut G::Cache,
    ) -> Option<Input<G::Decision>> {
        match G::pending(setup, state) {
            Pending::Decision(side) => {
                let view = G::view(setup, state, Some(side));
                let decision =
                    self.bots[side].decide::<G>(setup, &view, side, cache, &mut self.streams[side]);
                Some(Input::Decision(side, decision))
            }
            Pending::Roll(roll) => Some(Input::Roll(self.roller.roll(&roll.dice))),
            Pending::Over(_) => None,
        }
    }
}
