//! Players' army lists. Only a list's game can read it, so the database keeps its text.

use sandtable_core::{ArmyLists, ListTerms, OpenedList, Problem, Selection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::lobby::{Lobby, new_id};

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
    pub id: String,
    pub title: String,
    /// As it stood when it was saved.
    pub summary: String,
    pub text: String,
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
        let list = StoredList { id: id.map_or_else(new_id, Ok)?, title, summary, text };
        self.store.save_list(game, &list)?;
        Ok(list)
    }
}
