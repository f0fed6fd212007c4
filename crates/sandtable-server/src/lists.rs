//! Players' army lists. Only a list's game can read it, so the database keeps its text.

use rusqlite::params;
use sandtable_core::{ArmyLists, ListTerms, OpenedList, Problem, Selection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::lobby::{Lobby, entropy};

/// Asks for an [`OpenedList`].
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OpenList {
    file: ListFile,
    terms: ListTerms,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ListFile {
    Text(String),
    Bytes(Vec<u8>),
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveList {
    /// The stored list that it replaces, if any.
    id: Option<String>,
    text: String,
    rules: Selection,
}

#[derive(Serialize, TS)]
pub struct StoredList {
    id: String,
    title: String,
    /// As it stood when it was saved.
    summary: String,
    text: String,
}

impl Lobby {
    pub fn lists_of(&self, game: &str) -> Result<&'static dyn ArmyLists> {
        let game = self.library.game(game)?;
        Ok(game
            .lists()
            .ok_or_else(|| Problem::new(format!("{} has no army lists", game.title())))?)
    }

    pub fn open_list(&self, game: &str, OpenList { file, terms }: OpenList) -> Result<OpenedList> {
        let bytes = match file {
            ListFile::Text(text) => text.into_bytes(),
            ListFile::Bytes(bytes) => bytes,
        };
        Ok(self.lists_of(game)?.open(&bytes, &terms)?)
    }

    pub fn save_list(
        &self,
        game: &str,
        SaveList { id, text, rules }: SaveList,
    ) -> Result<StoredList> {
        let terms = ListTerms { rules, ..ListTerms::default() };
        let OpenedList { title, summary, text, .. } =
            self.lists_of(game)?.open(text.as_bytes(), &terms)?;
        let id = id.unwrap_or(format!("{:016x}", entropy()?));
        self.store.connection().execute(
            "INSERT OR REPLACE INTO lists (id, game, title, summary, text) VALUES (?, ?, ?, ?, ?)",
            params![id, game, title, summary, text],
        )?;
        Ok(StoredList { id, title, summary, text })
    }

    pub fn stored_lists(&self, game: &str) -> Result<Vec<StoredList>> {
        let connection = self.store.connection();
        let mut query = connection.prepare(
            "SELECT id, title, summary, text FROM lists WHERE game = ? ORDER BY title, id",
        )?;
        let rows = query.query_map([game], |row| {
            Ok(StoredList {
                id: row.get(0)?,
                title: row.get(1)?,
                summary: row.get(2)?,
                text: row.get(3)?,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn delete_list(&self, game: &str, id: &str) -> Result<()> {
        self.store
            .connection()
            .execute("DELETE FROM lists WHERE game = ? AND id = ?", [game, id])?;
        Ok(())
    }
}
