//! Games at a real table, which a game's [`Companion`] keeps track of. Only it can read their text.

use sandtable_core::{Amendments, Companion, Problem, Selection, TableGame};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::api::Source;
use crate::{App, Error, ErrorKind, Result, revisions};

/// For each game.
const MOST_KEPT: usize = 100;
const LARGEST_KIB: usize = 1024;
/// Of a title or a summary, in letters.
const LONGEST_LISTED: usize = 500;
const KIND: &str = "companion game";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct StoredCompanion {
    pub id: String,
    pub revision: u32,
    pub title: String,
    pub summary: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedCompanion {
    pub id: String,
    pub revision: u32,
    pub title: String,
    pub summary: String,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewCompanion {
    /// Chosen by the page, so that a request which is sent twice makes one game.
    id: String,
    source: Source,
    #[serde(default)]
    rules: Selection,
    /// Of the dice that the companion is asked to roll.
    seed: u32,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EnterInCompanion {
    /// The revision that the player was shown.
    revision: u32,
    input: Value,
}

#[derive(Serialize, TS)]
pub struct ShownCompanion {
    id: String,
    revision: u32,
    title: String,
    screen: Value,
    amendments: Amendments,
}

impl StoredCompanion {
    /// Whether to write this over `earlier`, in a game that keeps `count`. A save that is sent
    /// twice is written once, and one that would undo another device's is a conflict.
    pub fn replaces(&self, earlier: Option<&StoredCompanion>, count: usize) -> Result<bool> {
        if earlier.is_some_and(|it| it.text == self.text) {
            return Ok(false);
        }
        revisions::check_is_next(KIND, self.revision, earlier.map(|it| it.revision))?;
        if earlier.is_none() && count >= MOST_KEPT {
            let cause = format!("the companion keeps at most {MOST_KEPT} games; delete one first");
            return Err(Problem::new(cause).into());
        }
        Ok(true)
    }

    pub fn listed(&self) -> ListedCompanion {
        let (id, title, summary) = (self.id.clone(), self.title.clone(), self.summary.clone());
        ListedCompanion { id, revision: self.revision, title, summary }
    }
}

impl App {
    pub fn companions(&self, game: &str) -> Result<Vec<ListedCompanion>> {
        self.store.companions(self.library.game(game)?.id())
    }

    pub(crate) fn stored_companion(&self, game: &str, id: &str) -> Result<StoredCompanion> {
        let stored = self.store.companion(self.library.game(game)?.id(), id)?;
        let why = "there is no such companion game; it may have been deleted";
        stored.ok_or_else(|| Error::new(ErrorKind::NotFound, why))
    }

    pub fn delete_companion(&self, game: &str, id: &str, revision: u32) -> Result<()> {
        let is_gone = self.store.delete_companion(self.library.game(game)?.id(), id, revision)?;
        is_gone.then_some(()).ok_or_else(|| revisions::changed_elsewhere(KIND))
    }

    pub fn start_companion(&self, game: &str, new: NewCompanion) -> Result<ShownCompanion> {
        let scenario = match &new.source {
            Source::Scenario(id) => self.library.scenario(id)?.1.text,
            Source::ScenarioFile(text) => text,
            Source::Record(_) => {
                return Err(Problem::new("the companion starts from a scenario").into());
            }
        };
        let started = self.companion_of(game)?.start(scenario, &new.rules, new.seed)?;
        self.keep_and_show(game, new.id, 1, started)
    }

    pub fn open_companion(&self, game: &str, id: &str) -> Result<ShownCompanion> {
        let StoredCompanion { id, revision, text, .. } = self.stored_companion(game, id)?;
        let TableGame { title, screen, amendments, .. } = self.companion_of(game)?.open(&text)?;
        Ok(ShownCompanion { id, revision, title, screen, amendments })
    }

    pub fn enter_in_companion(
        &self,
        game: &str,
        id: &str,
        EnterInCompanion { revision, input }: EnterInCompanion,
    ) -> Result<ShownCompanion> {
        let stored = self.stored_companion(game, id)?;
        if stored.revision != revision {
            return Err(revisions::changed_elsewhere(KIND));
        }
        let after = self.companion_of(game)?.enter(&stored.text, &input)?;
        self.keep_and_show(game, stored.id, revision.saturating_add(1), after)
    }

    fn keep_and_show(
        &self,
        game: &str,
        id: String,
        revision: u32,
        TableGame { title, summary, text, screen, amendments }: TableGame,
    ) -> Result<ShownCompanion> {
        let StoredCompanion { id, revision, title, .. } =
            self.keep_companion(game, StoredCompanion { id, revision, title, summary, text })?;
        Ok(ShownCompanion { id, revision, title, screen, amendments })
    }

    pub(crate) fn keep_companion(
        &self,
        game: &str,
        whole: StoredCompanion,
    ) -> Result<StoredCompanion> {
        revisions::check_id(&whole.id)?;
        if whole.text.len() > LARGEST_KIB << 10 {
            return Err(Problem::new(format!("a {KIND} is at most {LARGEST_KIB} KiB")).into());
        }
        let short = |text: String| text.chars().take(LONGEST_LISTED).collect();
        let (title, summary) = (short(whole.title), short(whole.summary));
        let game = self.library.game(game)?.id();
        self.store.save_companion(game, StoredCompanion { title, summary, ..whole })
    }

    pub(crate) fn companion_of(&self, game: &str) -> Result<&'static dyn Companion, Problem> {
        let game = self.library.game(game)?;
        game.companion().ok_or_else(|| Problem::new(format!("{} has no companion", game.title())))
    }
}
