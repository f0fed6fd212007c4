//! Every game on the server. The database is the truth; memory only saves reading it again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use sandtable_core::{AnyGame, Bot, Hint, Lane, Library, Problem, Record, Side, Stream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::access::{Caller, new_key};
use crate::api::{Created, GameInfo, Link, NewGame, Role, Seat, Seating};
use crate::catalogue::{self, Packs, Prepared};
use crate::error::{Error, Result};
use crate::limits::{self, Streams};
use crate::lock;
use crate::session::{Search, Session, standing};
use crate::store::{Header, Store};

/// Beyond this many, those that nobody is following are forgotten.
const MOST_GAMES_IN_MEMORY: usize = 64;

/// One game. Each has its own lock, so that none holds up another.
pub struct Table {
    pub id: String,
    session: Mutex<Option<Session>>,
    changed: watch::Sender<()>,
    /// The last hint and its revision. It is locked while one is worked out.
    hint: Arc<tokio::sync::Mutex<Option<(u32, Hint)>>>,
}

impl Table {
    pub fn changes(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }
}

pub struct Lobby {
    pub library: Library,
    pub packs: Packs,
    pub store: Store,
    pub streams: Streams,
    /// A permit for each update that may be drawn at once, so that inputs never queue behind them.
    pub drawing: Semaphore,
    catalogue: OnceLock<Vec<GameInfo>>,
    /// By the game's id, with when it was last used.
    tables: Mutex<BTreeMap<String, (Instant, Arc<Table>)>>,
    /// A permit for each search that may run at once. Games take turns, a decision at a time.
    searches: Arc<Semaphore>,
    /// What takes the place of entropy in seeding games, and how many have been created.
    test_seed: Option<(u64, Mutex<u64>)>,
}

impl Lobby {
    pub fn new(library: Library, packs: Packs, store: Store, test_seed: Option<u64>) -> Lobby {
        let (streams, catalogue, tables) = Default::default();
        let searches = Arc::new(Semaphore::new(limits::searches_at_once()));
        let drawing = Semaphore::new(limits::cores());
        let test_seed = test_seed.map(|seed| (seed, Mutex::new(0)));
        Lobby { library, packs, store, streams, drawing, catalogue, tables, searches, test_seed }
    }

    pub fn catalogue(&self) -> Result<&[GameInfo]> {
        if let Some(known) = self.catalogue.get() {
            return Ok(known);
        }
        let games = catalogue::list(&self.library, &self.packs).map_err(Error::internal)?;
        Ok(self.catalogue.get_or_init(|| games))
    }

    pub fn create(&self, NewGame { source, rules, seating }: NewGame) -> Result<Created> {
        // It is held until the game is stored, so that a refused request uses up no seed.
        let mut created = self.test_seed.as_ref().map(|(seed, created)| (*seed, lock(created)));
        let mut seeds = match &created {
            Some((seed, created)) => Stream::new(*seed, **created, Lane::Setup),
            None => Stream::new(entropy()?, entropy()?, Lane::Setup),
        };
        let secrets = Stream::new(seeds.seed(), 0, Lane::Setup);
        let Prepared { game, play, conceded, notice } =
            catalogue::prepare(&self.library, &source, &rules, Some(secrets))?;
        check_seating(game, seating).map_err(|problem| problem.at("seating"))?;
        let is_linked = |role: &Role| {
            seating.remote && role.side().is_none_or(|side| seating.seats[side] == Seat::Person)
        };
        let roles = [Role::A, Role::B, Role::Spectator].into_iter().filter(is_linked);
        let links: Vec<_> =
            roles.map(|role| Ok(Link { role, key: new_key()? })).collect::<Result<_>>()?;
        let id = new_id()?;
        let header = Header { id, game: game.id().into(), seating, seed: seeds.seed(), notice };
        let brief = play.brief();
        let standing = standing(&*play, conceded);
        let record = Record { conceded, ..play.into_record() };
        self.store.create(&header, &links, &brief, &record, &standing)?;
        created.iter_mut().for_each(|(_, created)| **created += 1);
        Ok(Created { id: header.id, links })
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        self.store.delete(id)?;
        self.table(id).changed.send_replace(());
        Ok(())
    }

    /// Whoever holds the old link is put out at once.
    pub fn replace_link(&self, id: &str, role: Role) -> Result<Link> {
        if self.store.links(id)?.iter().all(|link| link.role != role) {
            return Err(Problem::new("this game has no such link").into());
        }
        let link = Link { role, key: new_key()? };
        self.store.replace_link(id, &link)?;
        self.table(id).changed.send_replace(());
        Ok(link)
    }

    pub fn table(&self, id: &str) -> Arc<Table> {
        let mut tables = lock(&self.tables);
        if let Some((used, table)) = tables.get_mut(id) {
            *used = Instant::now();
            return table.clone();
        }
        while tables.len() >= MOST_GAMES_IN_MEMORY {
            let idle = tables.values().filter(|(_, table)| Arc::strong_count(table) == 1);
            let Some((_, oldest)) = idle.min_by_key(|(used, _)| *used).cloned() else { break };
            tables.remove(&oldest.id);
        }
        let (session, changed, hint) = Default::default();
        let table = Arc::new(Table { id: id.into(), session, changed, hint });
        tables.insert(id.into(), (Instant::now(), table.clone()));
        table
    }

    pub fn read<T>(
        &self,
        table: &Table,
        work: impl FnOnce(&Session, &Store) -> Result<T>,
    ) -> Result<T> {
        self.with_session(table, |session| work(session, &self.store))
    }

    /// Runs `work`, tells the game's followers, and sets the computer thinking if it must.
    pub fn change<T>(
        self: &Arc<Self>,
        table: &Arc<Table>,
        work: impl FnOnce(&mut Session, &Store) -> Result<T>,
    ) -> Result<T> {
        let done = self.with_session(table, |session| {
            let done = work(session, &self.store);
            if let Some(search) = session.take_search() {
                tokio::spawn(self.clone().think(table.clone(), search));
            }
            done
        })?;
        table.changed.send_replace(());
        Ok(done)
    }

    /// Memory that a panic or another process has put out of step is read again first.
    fn with_session<T>(
        &self,
        table: &Table,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let mut slot = lock(&table.session);
        let revision = self.store.revision(&table.id)?;
        let mut session = match slot.take().filter(|session| session.revision() == revision) {
            Some(session) => session,
            None => Session::load(&self.library, &self.store, &table.id)?,
        };
        let result = work(&mut session);
        *slot = Some(session);
        result
    }

    async fn turn_to_search(&self) -> OwnedSemaphorePermit {
        self.searches.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    async fn think(self: Arc<Self>, table: Arc<Table>, search: Search) {
        let (revision, permit) = (search.revision, self.turn_to_search().await);
        let found = off_thread(|| search.run()).await;
        drop(permit);
        // This fails only if the game has gone or cannot be read, which its next request reports.
        let _ = off_thread(move || {
            self.change(&table, |game, store| {
                game.finish_search(store, revision, found);
                Ok(())
            })
        })
        .await;
    }

    /// A game has one hint worked out at a time, and one for each decision.
    pub async fn hint(self: Arc<Self>, id: &str, caller: Caller) -> Result<Hint> {
        let (table, lobby) = (self.table(id), self.clone());
        let mut last = table.hint.clone().lock_owned().await;
        let (revision, (moment, mut stream)) = off_thread(move || {
            lobby.read(&table, |game, _| Ok((game.revision(), game.moment_to_hint(caller)?)))
        })
        .await?;
        if let Some((_, hint)) = last.as_ref().filter(|(at, _)| *at == revision) {
            return Ok(hint.clone());
        }
        if self.test_seed.is_none() {
            // Fresh entropy, so that the futures imagined have nothing to do with the game's dice.
            stream = Stream::new(entropy()?, 0, Lane::Setup);
        }
        let permit = self.turn_to_search().await;
        off_thread(move || {
            let hint = moment.hint(&mut stream).expect("the caller has a decision to make");
            *last = Some((revision, hint.clone()));
            drop(permit);
            Ok(hint)
        })
        .await
    }
}

fn check_seating(game: &dyn AnyGame, seating: Seating) -> Result<(), Problem> {
    let seats = Side::BOTH.map(|side| seating.seats[side]);
    let most = game.app_nodes();
    let is_too_slow =
        |seat| matches!(seat, Seat::Computer(Bot::Strong(Some(nodes))) if nodes.get() > most);
    if !seats.contains(&Seat::Person) {
        Err(Problem::new("a person must play at least one side"))
    } else if seats.into_iter().any(is_too_slow) {
        Err(Problem::new(format!("the server allows no more than strong:{most} in this game")))
    } else if seating.hand_over && seating.remote {
        Err(Problem::new("a remote game has no screen to hand over"))
    } else {
        Ok(())
    }
}

/// Runs `work` off the async threads, since the disk and the rules both take time.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Error::fault()))
}

/// 64 random bits.
pub fn new_id() -> Result<String> {
    Ok(format!("{:016x}", entropy()?))
}

pub fn entropy() -> Result<u64> {
    getrandom::u64().map_err(|why| Error::internal(format_args!("no random numbers: {why}")))
}
