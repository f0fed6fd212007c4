//! The data packs that a player keeps.

use sandtable_core::{Pack, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{App, Error, Result, revisions};

/// For each game.
const MOST_KEPT: usize = 100;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SavePack {
    pub(crate) id: String,
    /// The revision that it replaces, which is 0 for a new pack.
    pub(crate) revision: u32,
    pub(crate) name: String,
    pub(crate) text: String,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct StoredPack {
    pub id: String,
    pub revision: u32,
    /// No other pack of its game has this name.
    pub name: String,
    pub text: String,
    /// Whether it is as it was written.
    pub is_intact: bool,
}

impl StoredPack {
    /// Whether to write this among its game's `stored` packs. A save that is sent twice is written
    /// once, and one that would undo another device's is a conflict.
    pub fn is_news_to(&self, stored: &[StoredPack]) -> Result<bool> {
        let earlier = stored.iter().find(|it| it.id == self.id);
        if earlier.is_some_and(|it| it.is_intact && it.name == self.name && it.text == self.text) {
            return Ok(false);
        }
        revisions::check_is_next("pack", self.revision, earlier.map(|it| it.revision))?;
        if stored.iter().any(|it| it.id != self.id && it.name == self.name) {
            return Err(Error::conflict(format!("there is already a pack called {}", self.name)));
        }
        if earlier.is_none() && stored.len() >= MOST_KEPT {
            let cause = format!("a game keeps at most {MOST_KEPT} packs; delete one first");
            return Err(Problem::new(cause).into());
        }
        Ok(true)
    }
}

impl App {
    /// What the pack holds is not judged, since it may build on another.
    pub fn save_pack(&self, game: &str, pack: SavePack) -> Result<StoredPack> {
        let SavePack { id, revision, name, text } = pack;
        let game = self.library.game(game)?.id();
        revisions::check_id(&id)?;
        let pack = Pack { name: name.trim().into(), text };
        if pack.name.is_empty() {
            return Err(Problem::new("a pack needs a name").into());
        }
        pack.apply(game, &mut serde_json::Value::Null, |_| Ok(()))?;
        let Pack { name, text } = pack;
        let revision = revision.saturating_add(1);
        self.store.save_pack(game, StoredPack { id, revision, name, text, is_intact: true })
    }

    pub fn packs(&self, game: &str) -> Result<Vec<StoredPack>> {
        self.store.packs(self.library.game(game)?.id())
    }

    pub fn delete_pack(&self, game: &str, id: &str, revision: u32) -> Result<()> {
        let is_gone = self.store.delete_pack(self.library.game(game)?.id(), id, revision)?;
        is_gone.then_some(()).ok_or_else(|| revisions::changed_elsewhere("pack"))
    }
}
