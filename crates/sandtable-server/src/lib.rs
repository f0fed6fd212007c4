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
mod follower;
mod game_routes;
mod guard;
pub mod lab;
mod limits;
pub mod lists;
mod lobby;
mod odds;
mod routes;
mod scenes;
mod session;
mod store;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use sandtable_core::{AnyGame, Library, Pack, Problem, Problems};
use sandtable_lab::AnyLab;

pub use crate::connections::serve;
pub use crate::guard::Hosting;
use crate::lobby::Lobby;
use crate::store::Store;
pub use crate::store::back_up;

/// The app for `games`, with its database and its lab runs in the folder `data`.
/// It starts with `packs` chosen. Without `hosting` it answers only this machine.
pub fn app(
    games: Library<dyn AnyLab>,
    packs: Vec<Pack>,
    data: &Path,
    hosting: Option<Hosting>,
) -> Result<Router, Problems> {
    let library = Library(games.0.iter().map(|&game| game as &dyn AnyGame).collect());
    let packs = catalogue::sort_packs(&library, packs)?;
    let lobby = Arc::new(Lobby::new(library, packs, Store::open(data)?));
    Ok(routes::router(lobby, lab::Lab::open(games, data), hosting))
}

/// The key for the host's link to the games in `data`. It lasts until it is renewed.
pub fn host_key(data: &Path, renew: bool) -> Result<String, Problem> {
    let store = Store::open(data)?;
    let key = store.host_key().and_then(|known| match known {
        Some(key) if !renew => Ok(key),
        _ => access::new_key().and_then(|key| store.set_host_key(&key).map(|()| key)),
    });
    key.map_err(|why| Problem::new(why.to_string()).at(data.display()))
}

/// Whatever is kept under these locks stays sound through a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells the host's terminal. If that fails, there is nowhere left to say so.
fn report_fault(fault: impl Display) {
    let _ = writeln!(io::stderr(), "error: {fault}");
}
