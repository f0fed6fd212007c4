//! A set-up with its game's types erased, so that the rest of the lab is written once.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use sandtable_core::{
    Account, Bot, Brief, BySide, CompleteGame, Log, Pack, Players, Problems, Record, Winner,
};
use serde::{Deserialize, Serialize};

use crate::play::{Ending, play_out, play_recorded};
use crate::seal::digest;

/// Losses are counted in tenths, so that they add up exactly.
pub const TENTHS: f64 = 10.0;
/// Enough for `strong` to search a little in the game that fingerprints the engine.
const PROBE_NODES: Option<NonZeroU32> = NonZeroU32::new(50);

pub trait Stage: Send + Sync {
    fn brief(&self) -> Brief;
    /// See [`Game::vary`](sandtable_core::Game::vary).
    fn vary(&self, scenario: &str, on: &[&str], packs: &[Pack])
    -> Result<Box<dyn Stage>, Problems>;
    /// Every unit, with nothing to its name yet. Empty if the game keeps no ledger.
    fn roster(&self) -> Vec<Account>;
    /// What plays games here, one after another. With `accounts`, it keeps the ledger.
    fn table(&self, accounts: bool) -> Table;
    fn record(&self, players: Players) -> Result<Record, String>;
    /// A digest of the set-up and of every input of one game on it. It is a check on what the
    /// digest of the sources cannot see: the compiler and the libraries.
    fn fingerprint(&self, bots: BySide<Bot>) -> Result<String, String>;
}

/// It remembers the odds that its bots have worked out.
pub type Table = Box<dyn FnMut(Players) -> Result<Outcome, String>>;

/// What the lab keeps of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Winner,
    pub turns: u64,
    /// In [`TENTHS`].
    pub losses: BySide<u64>,
    pub inputs: u64,
    /// How often each switch took effect, by id.
    pub switches: BTreeMap<String, u64>,
    pub accounts: Vec<Account>,
}

pub struct Staged<G: CompleteGame>(pub Arc<G::Setup>);

impl<G: CompleteGame> Stage for Staged<G> {
    fn brief(&self) -> Brief {
        G::brief(&self.0)
    }

    fn vary(
        &self,
        scenario: &str,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Box<dyn Stage>, Problems> {
        Ok(Box::new(Staged::<G>(Arc::new(G::vary(scenario, &self.0, on, packs)?))))
    }

    fn roster(&self) -> Vec<Account> {
        G::ledger(&self.0).map(|ledger| ledger.accounts()).unwrap_or_default()
    }

    fn table(&self, accounts: bool) -> Table {
        let (setup, mut memo) = (self.0.clone(), G::Memo::default());
        Box::new(move |players| play::<G>(&setup, players, &mut memo, accounts))
    }

    fn record(&self, players: Players) -> Result<Record, String> {
        let played = play_recorded::<G>(&self.0, players, &mut G::Memo::default(), &mut Log::off());
        Ok(played?.1.record())
    }

    fn fingerprint(&self, bots: BySide<Bot>) -> Result<String, String> {
        let brisk = bots.map(|bot| match bot {
            Bot::Strong(_) => Bot::Strong(PROBE_NODES),
            other => other,
        });
        let budget = [bots.a, bots.b].contains(&Bot::STRONG).then_some(G::SEARCH.batch_nodes);
        let (players, mut memo, mut inputs) =
            (Players::new(brisk, 0, 0), Default::default(), vec![]);
        play_out::<G>(&self.0, players, &mut memo, &mut Log::off(), |input, _, _| {
            inputs.push(input.clone());
        })?;
        Ok(digest(&(&*self.0, budget, inputs)))
    }
}

fn play<G: CompleteGame>(
    setup: &G::Setup,
    players: Players,
    memo: &mut G::Memo,
    accounts: bool,
) -> Result<Outcome, String> {
    let mut ledger = accounts.then(|| G::ledger(setup)).flatten();
    let mut log = if ledger.is_some() { Log::full() } else { Log::tallying() };
    let Ending { state, winner, inputs } =
        play_out::<G>(setup, players, memo, &mut log, |_, state, log| {
            if let Some(ledger) = &mut ledger {
                ledger.note(setup, state, &log.entries);
                log.entries.clear();
            }
        })?;
    let (toll, tally) = (G::toll(setup, &state), log.tally());
    let switches = G::RULEBOOK.switches.iter().map(|switch| switch.rule.id());
    Ok(Outcome {
        winner,
        turns: toll.turn.into(),
        losses: toll.losses.map(|lost| (lost * TENTHS).round() as u64),
        inputs,
        switches: switches
            .filter_map(|id| Some((tally.get(id)?, id)))
            .map(|(&n, id)| (id.into(), n))
            .collect(),
        accounts: ledger.map(|ledger| ledger.accounts()).unwrap_or_default(),
    })
}
