//! What the app does: live and saved games, army lists, odds and lab runs. It has no socket, file,
//! clock, thread or entropy. Its host gives it a [`Store`], ids, seeds and the time, and runs the
//! slow work that it hands out: [`SearchJob`], [`HintJob`] and [lab runs](lab::RunQueue::take_job).
//!
//! **Internal:** this crate serves Sandtable's own hosts, and its API may change in any release.

pub mod api;
pub mod archive;
mod catalogue;
pub mod companions;
pub mod editor;
mod error;
mod follower;
mod games;
pub mod lab;
pub mod lists;
mod odds;
pub mod packs;
pub mod positions;
mod revisions;
pub mod routes;
pub mod scenarios;
mod scenes;
mod session;
pub mod store;
pub mod workshop;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use sandtable_core::{Library, Pack, Problems, Selection};
use sandtable_lab::AnyLab;

pub use crate::error::{Error, ErrorKind, Result};
pub use crate::follower::Follower;
pub use crate::session::{Caller, HintJob, SearchJob, Session, UndrawnUpdate};
pub use crate::store::Store;

pub struct App {
    pub store: Arc<dyn Store>,
    library: Library<dyn AnyLab>,
    /// The data packs that the app was started with, by the id of their game.
    packs: BTreeMap<&'static str, Vec<Pack>>,
    catalogue: Arc<OnceLock<Vec<api::GameInfo>>>,
}

impl App {
    /// Each of `packs` goes to the game that it names, which must accept it.
    pub fn new(
        library: Library<dyn AnyLab>,
        packs: Vec<Pack>,
        store: Arc<dyn Store>,
    ) -> Result<Self, Problems> {
        let mut app = App { store, library, packs: BTreeMap::new(), catalogue: Arc::default() };
        for pack in packs {
            let game = app.library.game_of(&pack.text).map_err(|problem| problem.at(&pack.name))?;
            let packs = app.packs.entry(game.id()).or_default();
            packs.push(pack);
            game.reference(&Selection { packs: packs.clone(), ..Selection::default() })?;
        }
        Ok(app)
    }

    /// The same app over somebody else's things.
    pub fn with_store(&self, store: Arc<dyn Store>) -> App {
        let library = Library(self.library.0.clone());
        App { store, library, packs: self.packs.clone(), catalogue: self.catalogue.clone() }
    }
}
