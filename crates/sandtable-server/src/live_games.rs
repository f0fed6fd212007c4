//! The games in memory, under a lock each, and the threads that think for them. The database is the
//! truth; memory only saves reading it again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Instant;

use sandtable_app::api::{Created, Link, NewGame, PastPoint, Role, Seat, Seating};
use sandtable_app::{App, Caller, Error, ErrorKind, Result, SearchJob, Session};
use sandtable_core::{Hint, Lane, Stream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio_util::sync::CancellationToken;

use crate::access::{Asker, entropy, new_id, new_key};
use crate::coaching::Lesson;
use crate::handling::off_thread;
use crate::limits::{self, Streams};
use crate::lock;
use crate::notices::Announcer;
use crate::store::Database;

/// Beyond this many, those that nobody is following are forgotten.
const MOST_GAMES_IN_MEMORY: usize = 64;

pub struct LiveGames {
    pub app: Arc<App>,
    pub database: Arc<Database>,
    pub streams: Streams,
    /// Ends the streams, and the connections.
    pub stopping: CancellationToken,
    /// A permit for each update that may be drawn at once, so that inputs never queue behind them.
    pub drawing: Semaphore,
    /// By the game's id, with when it was last used.
    games: Mutex<BTreeMap<String, (Instant, Arc<LiveGame>)>>,
    /// A permit for each search that may run at once. Games take turns, a decision at a time.
    searches: Arc<Semaphore>,
    /// By member: the one permit that the searches in all their own games share.
    turns_to_search: Mutex<BTreeMap<String, Weak<Semaphore>>>,
    /// A permit for each thread that may work for members outside a game.
    pub background: Arc<Semaphore>,
    pub announcer: Announcer,
    /// Held while a game is reviewed, so that reviews take turns.
    pub coach: tokio::sync::Mutex<()>,
    /// What takes the place of entropy in seeding games, and how many have been created.
    test_seed: Option<(u64, Mutex<u64>)>,
}

#[derive(Default)]
pub struct LiveGame {
    pub id: String,
    /// Wakes the game's streams.
    pub changed: watch::Sender<()>,
    /// A panic leaves it empty, so that it is read again.
    session: Mutex<Option<Session>>,
    /// It is locked while a hint is worked out.
    hint: Arc<tokio::sync::Mutex<Option<LastHint>>>,
    pub lesson: Lesson,
    /// Set in a member's own game, so that many such games think no more than one does.
    turn_to_search: OnceLock<Arc<Semaphore>>,
}

/// With the key of its job.
type LastHint = ((u32, usize), Hint);

impl LiveGames {
    pub fn new(app: Arc<App>, database: Arc<Database>, test_seed: Option<u64>) -> LiveGames {
        LiveGames {
            app,
            database,
            stopping: CancellationToken::new(),
            streams: Streams::default(),
            drawing: Semaphore::new(limits::cores()),
            games: Mutex::default(),
            searches: Arc::new(Semaphore::new(limits::searches_at_once())),
            turns_to_search: Mutex::default(),
            background: Arc::new(Semaphore::new(limits::background_threads())),
            announcer: Announcer::default(),
            coach: tokio::sync::Mutex::default(),
            test_seed: test_seed.map(|seed| (seed, Mutex::new(0))),
        }
    }

    /// The app over the things that are `asker`'s own.
    pub fn app_of(&self, asker: &Asker) -> Result<App> {
        Ok(self.app.with_store(Arc::new(self.database.of_member(asker.member()?))))
    }

    pub fn create(&self, asker: &Asker, game: NewGame) -> Result<Created> {
        let Seating { remote, seats, .. } = game.seating;
        if remote && !matches!(asker, Asker::Host) {
            let why = "only the host invites by link; challenge a member on the Club page instead";
            return Err(Error::new(ErrorKind::Forbidden, why));
        }
        let is_person = |role: &Role| role.side().is_none_or(|side| seats[side] == Seat::Person);
        let roles = [Role::A, Role::B, Role::Spectator].into_iter().filter(is_person);
        let links = roles.filter(|_| remote).map(|role| Ok(Link { role, key: new_key()? }));
        let links: Vec<_> = links.collect::<Result<_>>()?;
        Ok(Created { id: self.create_in(&self.app_of(asker)?, game, &links)?, links })
    }

    /// Returns the new game's id.
    pub fn create_in(&self, app: &App, game: NewGame, links: &[Link]) -> Result<String> {
        let id = new_id()?;
        self.with_seeds(|seeds| app.create_game(game, &id, links, seeds))?;
        Ok(id)
    }

    /// A new game in `app` that goes on from `point` in `game`, which stays as it is.
    pub fn branch(
        &self,
        app: &App,
        game: &LiveGame,
        caller: Caller,
        point: PastPoint,
    ) -> Result<Created> {
        let branch = self.with_session(game, |session| session.branch(caller, point))?;
        let id = new_id()?;
        self.with_seeds(|seeds| app.create_branch(branch, &id, seeds))?;
        Ok(Created { id, links: Vec::new() })
    }

    fn with_seeds(&self, create: impl FnOnce(Stream) -> Result<()>) -> Result<()> {
        let create = |seed, index| create(Stream::new(seed, index, Lane::Setup));
        if let Some((seed, created)) = &self.test_seed {
            let mut created = lock(created);
            create(*seed, *created)?;
            *created += 1;
        } else {
            create(entropy()?, entropy()?)?;
        }
        Ok(())
    }

    pub fn get(&self, id: &str) -> Arc<LiveGame> {
        let mut games = lock(&self.games);
        if let Some((used, game)) = games.get_mut(id) {
            *used = Instant::now();
            return game.clone();
        }
        while games.len() >= MOST_GAMES_IN_MEMORY {
            let idle = games.values().filter(|(_, game)| Arc::strong_count(game) == 1);
            let Some((_, oldest)) = idle.min_by_key(|(used, _)| *used).cloned() else { break };
            games.remove(&oldest.id);
        }
        let game = Arc::new(LiveGame { id: id.into(), ..LiveGame::default() });
        games.insert(id.into(), (Instant::now(), game.clone()));
        game
    }

    /// Has every stream check that it is still allowed.
    pub fn wake_streams(&self) {
        lock(&self.games).values().for_each(|(_, game)| game.changed.send_replace(()));
    }

    /// A game that is imported later may have its id, and must find nothing of it in memory.
    pub fn forget_if_deleted(&self, id: &str) {
        if self.app.store.revision(id).is_err_and(|why| why.kind == ErrorKind::NotFound) {
            lock(&self.games).remove(id);
        }
    }

    /// Counts the searches of `game` as `member`'s.
    pub fn charge_to(&self, member: &str, game: &LiveGame) {
        game.turn_to_search.get_or_init(|| {
            let mut all = lock(&self.turns_to_search);
            all.retain(|_, turn| turn.strong_count() > 0);
            let turn = all.get(member).and_then(Weak::upgrade);
            let turn = turn.unwrap_or_else(|| Arc::new(Semaphore::new(1)));
            all.insert(member.into(), Arc::downgrade(&turn));
            turn
        });
    }

    /// Runs `work` under the game's lock, and tells nobody.
    pub fn with_session<T>(
        &self,
        game: &LiveGame,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let mut slot = lock(&game.session);
        let mut session = self.app.session(&game.id, slot.take())?;
        let result = work(&mut session);
        *slot = Some(session);
        result
    }

    /// Runs `work`, wakes the game's streams, and sets the computer thinking if it must.
    pub fn change<T>(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let done = self.with_session(game, |session| {
            let done = work(session);
            if let Some(search) = session.take_search() {
                tokio::spawn(self.clone().think(game.clone(), search));
            }
            done
        })?;
        game.changed.send_replace(());
        Ok(done)
    }

    async fn search_permit(&self, game: &LiveGame) -> Vec<OwnedSemaphorePermit> {
        let mut permits = Vec::new();
        for queue in game.turn_to_search.get().into_iter().chain([&self.searches]) {
            permits.push(queue.clone().acquire_owned().await.expect("it is never closed"));
        }
        permits
    }

    async fn think(self: Arc<Self>, game: Arc<LiveGame>, search: SearchJob) {
        let revision = search.revision;
        let permit = self.search_permit(&game).await;
        let found = off_thread(|| Ok(search.run())).await;
        drop(permit);
        let finish = move |session: &mut Session| {
            session.finish_search(revision, found);
            Ok(())
        };
        // This fails only if the game has gone or cannot be read, which its next request reports.
        let _ = off_thread(move || self.change(&game, finish)).await;
    }

    /// A game has one hint worked out at a time, and one for each decision. It is for the decision
    /// in hand, or else for the one that came after so many `passages`.
    pub async fn hint(
        self: Arc<Self>,
        game: Arc<LiveGame>,
        caller: Caller,
        passages: Option<usize>,
    ) -> Result<Hint> {
        let mut last = game.hint.clone().lock_owned().await;
        let salt = if self.test_seed.is_some() { 0 } else { entropy()? };
        let (games, hinted) = (self.clone(), game.clone());
        let job = move |session: &mut Session| match passages {
            Some(passages) => session.past_hint_job(caller, passages, salt),
            None => session.hint_job(caller, salt),
        };
        let job = off_thread(move || games.with_session(&hinted, job)).await?;
        if let Some((_, hint)) = last.as_ref().filter(|(at, _)| *at == job.key) {
            return Ok(hint.clone());
        }
        let permit = self.search_permit(&game).await;
        off_thread(move || {
            let _permit = permit;
            Ok(last.insert((job.key, job.run())).1.clone())
        })
        .await
    }
}
