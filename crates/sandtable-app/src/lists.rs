//! Players' army lists. Only a list's game can read it, so the store keeps its text.

use base64::prelude::{BASE64_STANDARD, Engine};
use sandtable_core::{ArmyLists, ListTerms, OpenedList, Pack, Problem, Selection};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{App, Result, revisions};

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

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct StoredList {
    pub id: String,
    pub revision: u32,
    pub title: String,
    /// As it stood when it was saved.
    pub summary: String,
    pub text: String,
    pub limits: Limits,
}

impl Limits {
    pub(crate) fn terms(&self, rules: Selection) -> ListTerms {
        let event = self.event.as_ref().map(|pack| pack.text.clone());
        ListTerms { rules, nation: None, points: self.points, event }
    }
}

impl StoredList {
    /// Whether to write this over `stored`. A save that is sent twice is written once, and one that
    /// would undo another device's is a conflict.
    pub fn replaces(&self, stored: Option<&StoredList>) -> Result<bool> {
        if stored.is_some_and(|it| (&it.text, &it.limits) == (&self.text, &self.limits)) {
            return Ok(false);
        }
        revisions::check_is_next("list", self.revision, stored.map(|it| it.revision)).map(|()| true)
    }
}

impl App {
    pub fn list_menu(&self, game: &str, rules: Selection) -> Result<Value> {
        Ok(self.lists_of(game)?.menu(&rules)?)
    }

    pub fn delete_list(&self, game: &str, id: &str, revision: u32) -> Result<()> {
        let is_gone = self.store.delete_list(game, id, revision)?;
        is_gone.then_some(()).ok_or_else(|| revisions::changed_elsewhere("list"))
    }

    pub fn lists_of(&self, game: &str) -> Result<&'static dyn ArmyLists, Problem> {
        let game = self.library.game(game)?;
        game.lists().ok_or_else(|| Problem::new(format!("{} has no army lists", game.title())))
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

    pub fn save_list(&self, game: &str, list: SaveList) -> Result<StoredList> {
        let SaveList { id, revision, text, limits, rules } = list;
        revisions::check_id(&id)?;
        let terms = limits.terms(rules);
        let OpenedList { title, summary, text, .. } =
            self.lists_of(game)?.open(text.as_bytes(), &terms)?;
        let revision = revision.saturating_add(1);
        self.store.save_list(game, StoredList { id, revision, title, summary, text, limits })
    }
}
