//! The app's native host: HTTP, access, SQLite, locks and threads, and the browser app's files.
//!
//! **Internal:** this crate and its HTTP routes serve the `sandtable` binary and its own browser
//! app. Both may change in any release; the database and game records will not break.

mod access;
mod assets;
mod atomic_write;
mod background;
mod club;
mod coaching;
mod connections;
mod error;
mod events;
mod folder_lock;
mod game_routes;
mod guard;
mod handling;
mod host_key;
mod lab_routes;
mod lab_runner;
mod limits;
mod live_games;
mod notices;
pub mod private;
mod routes;
mod signals;
mod store;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::Router;
use sandtable_app::App;
use sandtable_core::{Library, Pack, Problem, Problems};
use sandtable_lab::AnyLab;

pub use crate::atomic_write::atomic_write;
pub use crate::club::api as club_api;
pub use crate::connections::{Phase, serve};
pub use crate::folder_lock::{Claim, FolderLock};
pub use crate::guard::Hosting;
pub use crate::host_key::HostKey;
use crate::live_games::LiveGames;
use crate::store::Database;
pub use crate::store::{Copied, Restored, back_up, members_key, restore};

#[derive(Clone)]
pub struct Server {
    pub router: Router,
    games: Arc<LiveGames>,
    origin: Option<String>,
}

impl Server {
    /// The app for `games`, with its database and its lab runs in the folder `data`, whose
    /// [`FolderLock`] the caller should hold. It starts with `packs` chosen.
    pub fn open(
        games: Library<dyn AnyLab>,
        packs: Vec<Pack>,
        data: &Path,
        hosting: Hosting,
    ) -> Result<Server, Problems> {
        let database = Arc::new(Database::open(data)?);
        let app = App::new(games, packs, database.clone())?;
        let games = Arc::new(LiveGames::new(app.into(), database, hosting.test_seed));
        let origin = hosting.origin.clone();
        Ok(Server { router: routes::router(games.clone(), hosting), games, origin })
    }

    /// Tells the webhook whatever is due at `now`, and waits for its answer. [`serve`] does this
    /// every few seconds.
    pub fn announce(&self, now: Instant) -> sandtable_app::Result<()> {
        notices::announce(&self.games, self.origin.as_deref(), now)
    }

    /// Ends the streams and closes the database, whose one file then holds everything.
    pub fn close(&self) -> Result<(), Problem> {
        self.games.stopping.cancel();
        self.games.database.close()
    }
}

/// The key for the host's link to the games in `data`. It lasts until it is renewed.
pub fn host_key(data: &Path, renew: bool) -> Result<HostKey, Problem> {
    let key = Database::open(data)?.host_key(renew);
    key.map(HostKey).map_err(|why| Problem::new(why.to_string()).at(data.display()))
}

/// Whatever is kept under these locks stays sound through a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
