//! What `strong` would do in a player's place, and why.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::json::to_value;
use crate::{Explanation, Side, Stream, Tactics, search};

const MOST_OPTIONS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Hint {
    /// The advice, and then the next best that were weighed. Never empty.
    pub options: Vec<Advice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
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
            let Explanation { what, why } = G::explain(setup, view, &option.decision);
            // Two moves in the same words are one choice to a player, so the better stands for both.
            if options.iter().all(|better| better.what != what) {
                let (decision, chance) = (to_value(&option.decision), option.score);
                options.push(Advice { decision, what, why, chance, futures: option.futures });
            }
        }
        Hint { options }
    }
}
