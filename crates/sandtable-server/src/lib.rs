//! The HTTP server, its database and the browser app. It knows only the protocol.
//!
//! **Internal:** this crate and its HTTP routes serve the `sandtable` binary and its own browser
//! app. Both may change in any release; the database and game records will not break.

pub mod api;
mod assets;
mod catalogue;
mod error;
mod guard;
pub mod lists;
mod lobby;
mod odds;
mod routes;
mod session;
mod store;

use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use sandtable_core::{Library, Pack, Problems};

use crate::lobby::Lobby;
use crate::store::Store;

/// The app for the games of `library`, with its database in the folder `data`.
/// It starts with `packs` chosen.
pub fn app(library: Library, packs: Vec<Pack>, data: &Path) -> Result<Router, Problems> {
    let packs = catalogue::sort_packs(&library, packs)?;
    Ok(routes::router(Arc::new(Lobby::new(library, packs, Store::open(data)?))))
}

/// Serves `app` until the process is ended. Ending it at any moment loses nothing.
pub fn serve(app: Router, listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
}
