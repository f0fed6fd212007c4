//! The HTTP server, its database and the browser app. It knows only the protocol.
//!
//! **Internal:** this crate and its HTTP routes serve the `sandtable` binary and its own browser
//! app. Both may change in any release; the database and game records will not break.

mod access;
pub mod api;
mod assets;
mod catalogue;
mod connections;
mod error;
mod folder_lock;
mod follower;
mod game_routes;
mod guard;
mod host_key;
pub mod lab;
mod limits;
pub mod lists;
mod lobby;
mod odds;
pub mod private;
mod routes;
mod scenes;
mod session;
mod stopping;
mod store;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use sandtable_core::{AnyGame, Library, Pack, Problem, Problems};
use sandtable_lab::AnyLab;

pub use crate::connections::{Phase, serve};
pub use crate::folder_lock::{Claim, FolderLock};
pub use crate::guard::Hosting;
pub use crate::host_key::HostKey;
use crate::lobby::Lobby;
use crate::stopping::Stopping;
use crate::store::Store;
pub use crate::store::{Copied, Restored, back_up, restore};

/// The routes, and what lies open behind them.
pub struct App {
    pub router: Router,
    lobby: Arc<Lobby>,
    data: PathBuf,
    stopping: Stopping,
}

impl App {
    /// The app for `games`, with its database and its lab runs in the folder `data`, whose
    /// [`FolderLock`] the caller should hold. It starts with `packs` chosen.
    pub fn open(
        games: Library<dyn AnyLab>,
        packs: Vec<Pack>,
        data: &Path,
        hosting: Hosting,
    ) -> Result<App, Problems> {
        let library = Library(games.0.iter().map(|&game| game as &dyn AnyGame).collect());
        let packs = catalogue::sort_packs(&library, packs)?;
        let lobby = Arc::new(Lobby::new(library, packs, Store::open(data)?, hosting.test_seed));
        lab::prepare_folder(data);
        let stopping = Stopping::default();
        let lab = lab::Lab::open(games, data);
        let router = routes::router(lobby.clone(), lab, hosting, stopping.clone());
        Ok(App { router, lobby, data: data.into(), stopping })
    }

    /// Ends the streams and closes the database, whose one file then holds everything.
    pub fn close(&self) -> Result<(), Problem> {
        self.stopping.begin();
        lab::tighten_folder(&self.data);
        self.lobby.store.close()
    }
}

/// The key for the host's link to the games in `data`. It lasts until it is renewed.
pub fn host_key(data: &Path, renew: bool) -> Result<HostKey, Problem> {
    let store = Store::open(data)?;
    let key = store.host_key().and_then(|known| match known {
        Some(key) if !renew => Ok(key),
        _ => access::new_key().and_then(|key| store.set_host_key(&key).map(|()| key)),
    });
    key.map(HostKey).map_err(|why| Problem::new(why.to_string()).at(data.display()))
}

/// Whatever is kept under these locks stays sound through a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells the host's terminal. If that fails, there is nowhere left to say so.
fn report_fault(fault: impl Display) {
    let _ = writeln!(io::stderr(), "error: {fault}");
}
