//! Players' army lists. Only a list's game can read it, so the database keeps its text.

use base64::prelude::{BASE64_STANDARD, Engine};
use sandtable_core::{ArmyLists, ListTerms, OpenedList, Pack, Problem, Selection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::lobby::Lobby;

const LONGEST_ID: usize = 64;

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
    /// In Base64.
    Bytes(String),
}

/// What a list is held to, besides the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    points: Option<u32>,
    /// `text` is the id of a built-in event pack, or the text of one.
    event: Option<Pack>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveList {
    /// Chosen by the page for a new list, so that a save which is sent twice makes one list.
    id: String,
    /// The revision that it replaces, which is 0 for a new list.
    revision: u32,
    text: String,
    #[serde(default)]
    limits: Limits,
    rules: Selection,
}

#[derive(Serialize, TS)]
pub struct StoredList {
    pub id: String,
    pub revision: u32,
    pub title: String,
    /// As it stood when it was saved.
    pub summary: String,
    pub text: String,
    pub limits: Limits,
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
            ListFile::Bytes(encoded) => BASE64_STANDARD
                .decode(encoded)
                .map_err(|why| Problem::new(why.to_string()).at("bytes"))?,
        };
        Ok(self.lists_of(game)?.open(&bytes, &terms)?)
    }

    pub fn save_list(
        &self,
        game: &str,
        SaveList { id, revision, text, limits, rules }: SaveList,
    ) -> Result<StoredList> {
        if !(1..=LONGEST_ID).contains(&id.len()) || !id.bytes().all(|it| it.is_ascii_alphanumeric())
        {
            let cause = format!("it is 1 to {LONGEST_ID} letters and digits");
            return Err(Problem::new(cause).at("id").into());
        }
        let event = limits.event.as_ref().map(|pack| pack.text.clone());
        let terms = ListTerms { rules, nation: None, points: limits.points, event };
        let OpenedList { title, summary, text, .. } =
            self.lists_of(game)?.open(text.as_bytes(), &terms)?;
        let revision = revision.saturating_add(1);
        self.store.save_list(game, StoredList { id, revision, title, summary, text, limits })
    }
}
