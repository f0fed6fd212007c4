//! A game and its set-ups with their types erased, so that the rest of the lab is written once.

use std::num::NonZeroU32;
use std::sync::Arc;

use sandtable_core::{
    Account, AnyGame, Bot, Brief, BySide, CompleteGame, Erased, Handicap, Lineup, ListMatches,
    LossScale, Pack, Problem, Problems, Record, Side, Survey,
};
use serde_json::Value;

use crate::checksum::digest;
use crate::guest::{Channel, Guests, play_as_guest};
use crate::play::{Detail, Played, play};
use crate::position::{AnyPosition, Position};

/// Enough for `strong` to search a little in the game that fingerprints the engine.
const PROBE_NODES: Option<NonZeroU32> = NonZeroU32::new(50);

pub type SetupResult = Result<Box<dyn AnySetup>, Problems>;

/// Plays one game after another on a set-up, and remembers the odds that its bots work out.
pub type Runner = Box<dyn FnMut(Lineup, &Guests) -> Result<Played, String>>;

/// Any game, as the lab can run it. [`Erased`] implements it for every [`CompleteGame`].
pub trait AnyLab: AnyGame {
    /// Sets up the scenario file `scenario`, with the switches `on`.
    fn set_up(&self, scenario: &str, on: &[&str], packs: &[Pack]) -> SetupResult;
    /// See [`Content::BLANK_SCENARIO`](sandtable_core::Content::BLANK_SCENARIO).
    fn blank_scenario(&self) -> Option<&'static str>;
    /// See [`Content::palette`](sandtable_core::Content::palette).
    fn palette(&self, on: &[&str], packs: &[Pack]) -> Result<Value, Problems>;
    fn loss_scale(&self) -> Option<LossScale>;
    fn list_matches(&self) -> Option<ListMatches>;
    fn handicaps(
        &self,
        scenario: &str,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Vec<Handicap>, Problems>;
    /// The last position of `record` between two actions, once the set-up is over.
    fn position(&self, record: Record) -> Result<Box<dyn AnyPosition>, Problem>;
    /// See [`attend`](crate::guest::attend).
    fn play_as_guest(&self, bot: Bot, side: Side, channel: &mut dyn Channel)
    -> Result<(), Problem>;
}

pub trait AnySetup: Send + Sync {
    fn brief(&self) -> Brief;
    fn survey(&self) -> Option<Survey>;
    /// Of the set-up, without any list that it keeps for players of what packs changed.
    fn digest(&self) -> String;
    /// The same forces under other switches, without repricing them.
    fn vary(&self, scenario: &str, on: &[&str], packs: &[Pack]) -> SetupResult;
    /// Every unit's account, at zero. Empty if the game keeps no ledger.
    fn roster(&self) -> Vec<Account>;
    fn runner(&self, detail: Detail) -> Runner;
    /// A digest of the set-up and of every input of one game on it. It is a check on what the
    /// digest of the sources cannot see: the compiler and the libraries.
    fn fingerprint(&self, bots: BySide<Bot>) -> Result<String, String>;
}

impl<G: CompleteGame> AnyLab for Erased<G> {
    fn set_up(&self, scenario: &str, on: &[&str], packs: &[Pack]) -> SetupResult {
        Ok(Box::new(ErasedSetup::<G>(Arc::new(G::set_up_with(scenario, on, packs)?))))
    }

    fn blank_scenario(&self) -> Option<&'static str> {
        G::BLANK_SCENARIO
    }

    fn palette(&self, on: &[&str], packs: &[Pack]) -> Result<Value, Problems> {
        G::palette(on, packs)
    }

    fn loss_scale(&self) -> Option<LossScale> {
        G::LOSS_SCALE
    }

    fn list_matches(&self) -> Option<ListMatches> {
        G::LIST_MATCHES
    }

    fn handicaps(
        &self,
        scenario: &str,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Vec<Handicap>, Problems> {
        G::handicaps(scenario, on, packs)
    }

    fn position(&self, record: Record) -> Result<Box<dyn AnyPosition>, Problem> {
        Ok(Box::new(Position::<G>::of(record)?))
    }

    fn play_as_guest(
        &self,
        bot: Bot,
        side: Side,
        channel: &mut dyn Channel,
    ) -> Result<(), Problem> {
        play_as_guest::<G>(bot, side, channel)
    }
}

struct ErasedSetup<G: CompleteGame>(Arc<G::Setup>);

impl<G: CompleteGame> AnySetup for ErasedSetup<G> {
    fn brief(&self) -> Brief {
        G::brief(&self.0)
    }

    fn survey(&self) -> Option<Survey> {
        G::survey(&self.0)
    }

    fn digest(&self) -> String {
        let mut setup = serde_json::json!(*self.0);
        let listed = G::changed_data(&self.0);
        if let Some(fields) = setup.as_object_mut() {
            fields.retain(|_, field| Some(&*field) != listed.as_ref());
        }
        digest(&setup)
    }

    fn vary(&self, scenario: &str, on: &[&str], packs: &[Pack]) -> SetupResult {
        Ok(Box::new(ErasedSetup::<G>(Arc::new(G::vary(scenario, &self.0, on, packs)?))))
    }

    fn roster(&self) -> Vec<Account> {
        G::ledger(&self.0).map(|ledger| ledger.accounts()).unwrap_or_default()
    }

    fn runner(&self, detail: Detail) -> Runner {
        let setup = self.0.clone();
        let mut cache = G::Cache::default();
        Box::new(move |lineup, guests| {
            play::<G>(&setup, lineup, guests, &mut cache, detail, |_| {})
        })
    }

    fn fingerprint(&self, bots: BySide<Bot>) -> Result<String, String> {
        let quicker = bots.map(|bot| match bot {
            Bot::Strong(_) => Bot::Strong(PROBE_NODES),
            other => other,
        });
        // The probe is too short to show how a whole budget is spent.
        let searches = [bots.a, bots.b].map(|bot| {
            let Bot::Strong(nodes) = bot else { return None };
            let nodes = nodes.map_or(G::SEARCH.batch_nodes, u32::from);
            Some((nodes, G::SEARCH.horizon_for(nodes)))
        });
        let (lineup, guests) = (Lineup::new(quicker, 0, 0), Guests::default());
        let mut inputs = Vec::new();
        play::<G>(&self.0, lineup, &guests, &mut Default::default(), Detail::Counts, |it| {
            inputs.push(it)
        })?;
        Ok(digest(&(&*self.0, searches, inputs)))
    }
}
