//! What `strong` would do in a player's place, and why.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::cues::cues_of;
use crate::json::to_value;
use crate::search::Weighed;
use crate::{Explanation, Side, Stream, Tactics, search};

const MOST_OPTIONS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Hint {
    /// The advice, and then the next best that were weighed. Never empty.
    pub options: Vec<Advice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Advice {
    pub decision: Value,
    pub what: String,
    /// Sentences; may be empty.
    pub why: Vec<String>,
    /// The estimated chance of winning after it, a draw counting half. Absent where there was
    /// nothing to weigh it against.
    pub chance: Option<f32>,
    /// How many imagined futures it was tried in.
    pub futures: u32,
    /// What the game's board needs to draw it, as in a [`Line`](crate::Line).
    pub cues: Vec<Value>,
}

impl Advice {
    /// `decision`, which `side` may make, in words and for the board.
    pub(crate) fn of<G: Tactics>(
        setup: &G::Setup,
        view: &G::View,
        side: Side,
        Weighed { decision, score, futures }: &Weighed<G::Decision>,
        cache: &mut G::Cache,
    ) -> Advice {
        let Explanation { what, why } = G::explain(setup, view, decision);
        let cues = cues_of::<G>(setup, view, side, decision, cache);
        Advice { decision: to_value(decision), what, why, chance: *score, futures: *futures, cues }
    }
}

impl Hint {
    /// The hint for `side`, whose view this is and for whom the game is waiting.
    pub fn of<G: Tactics>(
        setup: &G::Setup,
        view: &G::View,
        side: Side,
        stream: &mut Stream,
    ) -> Hint {
        let cache = &mut G::Cache::default();
        let weighed = search::weigh::<G>(setup, view, side, G::SEARCH.app_nodes, cache, stream);
        let mut options: Vec<Advice> = Vec::new();
        for option in weighed {
            if options.len() == MOST_OPTIONS {
                break;
            }
            let advice = Advice::of::<G>(setup, view, side, &option, cache);
            // Two moves in the same words are one choice to a player, so the better stands for both.
            if options.iter().all(|better| better.what != advice.what) {
                options.push(advice);
            }
        }
        Hint { options }
    }
}
