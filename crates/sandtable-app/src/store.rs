//! What a host must keep for the app. A write is whole or fails, and is durable when it returns.
//! Asking for a game that is not there fails with [`Error::no_such_game`](crate::Error).

use sandtable_core::{Brief, BySide, Problem, Side, Snapshot};
use sandtable_lab::Progress;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Result;
use crate::api::{Link, Listed, Orders, Remark, SavedGame, Seating};
use crate::companions::{ListedCompanion, StoredCompanion};
use crate::lists::StoredList;
use crate::packs::StoredPack;
use crate::scenarios::StoredScenario;

pub trait Store:
    GameStore
    + PlayerStore
    + ListStore
    + PackStore
    + ScenarioStore
    + CompanionStore
    + RunStore
    + Send
    + Sync
{
}

impl<
    S: GameStore
        + PlayerStore
        + ListStore
        + PackStore
        + ScenarioStore
        + CompanionStore
        + RunStore
        + Send
        + Sync,
> Store for S
{
}

/// Games, each a series of revisions that is only ever added to.
pub trait GameStore {
    /// `changes` are its revisions from 0. It is a conflict if another game has its id.
    fn create(&self, game: &GameRow, changes: &[Change], listing: &Listing) -> Result<()>;
    /// Adds a revision for each of `changes`. It is a conflict unless `after` is the latest.
    fn append(&self, id: &str, after: u32, changes: &[Change], listing: &Listing) -> Result<()>;
    fn revision(&self, id: &str) -> Result<u32>;
    fn game(&self, id: &str) -> Result<(Header, Origin)>;
    /// Shows `visit` every revision in turn. Returns whether all are as they were written.
    fn each_revision(&self, id: &str, visit: Visit) -> Result<bool>;
    /// The steps that these revisions added.
    fn steps(&self, id: &str, revisions: &[u32]) -> Result<Vec<String>>;
    /// One page of the games, the one played last first.
    fn list(&self, skip: usize, take: usize) -> Result<Vec<Listed>>;
    fn summary(&self, id: &str) -> Result<SavedGame>;
    fn delete(&self, id: &str) -> Result<()>;
}

pub trait PlayerStore {
    fn players(&self, id: &str) -> Result<BySide<Player>>;
    fn set_player(&self, id: &str, side: Side, player: &Player) -> Result<()>;
    /// The chat, after its first `known` remarks.
    fn remarks(&self, id: &str, known: u32) -> Result<Vec<Remark>>;
    /// Adds to the chat, unless it already has `most` remarks. Returns whether it did.
    fn add_remark(&self, id: &str, side: Side, text: &str, most: u32) -> Result<bool>;
}

pub trait ListStore {
    /// In the order of their titles.
    fn lists(&self, game: &str) -> Result<Vec<StoredList>>;
    /// Stores `list` if it [`replaces`](StoredList::replaces) the one there. Returns what is stored.
    fn save_list(&self, game: &str, list: StoredList) -> Result<StoredList>;
    /// Deletes the list if it is at `revision`. Returns whether it is now gone.
    fn delete_list(&self, game: &str, id: &str, revision: u32) -> Result<bool>;
}

pub trait PackStore {
    /// In the order of their names.
    fn packs(&self, game: &str) -> Result<Vec<StoredPack>>;
    /// Stores `pack` if it [is news](StoredPack::is_news_to). Returns what is stored.
    fn save_pack(&self, game: &str, pack: StoredPack) -> Result<StoredPack>;
    /// Deletes the pack if it is at `revision`. Returns whether it is now gone.
    fn delete_pack(&self, game: &str, id: &str, revision: u32) -> Result<bool>;
}

pub trait ScenarioStore {
    /// Scenarios and boards, in the order of their titles.
    fn scenarios(&self, game: &str) -> Result<Vec<StoredScenario>>;
    /// Stores `scenario` if it [`replaces`](StoredScenario::replaces) the one there. Returns what
    /// is stored.
    fn save_scenario(&self, game: &str, scenario: StoredScenario) -> Result<StoredScenario>;
    /// Deletes the scenario if it is at `revision`. Returns whether it is now gone.
    fn delete_scenario(&self, game: &str, id: &str, revision: u32) -> Result<bool>;
}

pub trait CompanionStore {
    /// In the order of their titles.
    fn companions(&self, game: &str) -> Result<Vec<ListedCompanion>>;
    fn companion(&self, game: &str, id: &str) -> Result<Option<StoredCompanion>>;
    /// Stores `companion` if it [`replaces`](StoredCompanion::replaces) the one there. Returns what
    /// is stored.
    fn save_companion(&self, game: &str, companion: StoredCompanion) -> Result<StoredCompanion>;
    /// Deletes the companion game if it is at `revision`. Returns whether it is now gone.
    fn delete_companion(&self, game: &str, id: &str, revision: u32) -> Result<bool>;
}

pub trait RunStore {
    /// Each lab run's id, whether it is queued, and its progress or why that cannot be read.
    fn runs(&self) -> Vec<(u64, bool, Result<Progress, Problem>)>;
    /// A store that can tell these without reading the runs should.
    fn run_ids(&self) -> Vec<u64> {
        self.runs().into_iter().map(|(id, ..)| id).collect()
    }
    fn save_run(&self, id: u64, progress: &Progress) -> Result<()>;
    /// A queued run goes on after a restart.
    fn set_queued(&self, id: u64, is_queued: bool) -> Result<()>;
    fn delete_run(&self, id: u64) -> Result<()>;
}

pub type Visit<'a> = &'a mut dyn FnMut(u32, Change) -> Result<()>;

/// All that is stored of a new game besides its revisions.
pub struct GameRow<'a> {
    pub header: Header,
    pub origin: Origin,
    pub brief: Brief,
    pub links: &'a [Link],
    pub past: Past,
}

/// What an imported game brings with it. A new game has none of it.
#[derive(Default)]
pub struct Past {
    pub players: BySide<Player>,
    pub chat: Vec<Remark>,
    /// Seconds since 1970.
    pub played_at: Option<i64>,
}

/// What never changes about a stored game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub id: String,
    pub game: String,
    pub seating: Seating,
    /// The source of every roll. No player is ever sent it.
    pub seed: u64,
    pub notice: Option<String>,
}

/// What a stored game began from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    pub setup: Value,
    pub start: Option<Snapshot>,
    /// Whether it is as it was written.
    pub is_intact: bool,
}

/// One revision: it keeps the first `kept` inputs, then adds `step`, in JSON, if it has one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub kept: usize,
    pub step: Option<String>,
    pub conceded: Option<Side>,
}

/// How a game stands, for the list of games.
#[derive(Clone)]
pub struct Listing {
    pub progress: String,
    pub finished: bool,
    pub awaits: Option<Side>,
}

/// What a player has chosen for one game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub orders: Orders,
}
