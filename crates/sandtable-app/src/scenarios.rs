//! The scenarios that a player keeps, and the boards that their maps are made from.

use sandtable_core::Problem;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::editor::{Document, check_size};
use crate::{App, Error, Result, revisions};

/// For each game, scenarios and boards together.
const MOST_KEPT: usize = 200;
/// In letters. The file keeps the whole of a longer title or summary.
const LONGEST_LISTED: usize = 500;
const MOST_BYTES_OF_RULES: usize = 64 << 10;

/// The rules that a scenario was saved with, and the names of the packs that were in use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ScenarioRules {
    preset: Option<String>,
    with: Vec<String>,
    without: Vec<String>,
    pub(crate) packs: Vec<String>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveScenario {
    pub(crate) id: String,
    /// The revision that it replaces, which is 0 for a new one.
    pub(crate) revision: u32,
    pub(crate) is_board: bool,
    pub(crate) text: String,
    pub(crate) rules: ScenarioRules,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct StoredScenario {
    pub id: String,
    pub revision: u32,
    /// A board is a piece of a map, and cannot be played by itself.
    pub is_board: bool,
    pub title: String,
    pub summary: String,
    pub text: String,
    pub rules: ScenarioRules,
    /// Whether it is as it was written.
    pub is_intact: bool,
}

impl StoredScenario {
    /// Whether to write this over `earlier`, in a game that keeps `count`. A save that is sent
    /// twice is written once, and one that would undo another device's is a conflict.
    pub fn replaces(&self, earlier: Option<&StoredScenario>, count: usize) -> Result<bool> {
        if earlier.is_some_and(|it| it.is_intact && it.text == self.text && it.rules == self.rules)
        {
            return Ok(false);
        }
        let kind = if self.is_board { "board" } else { "scenario" };
        revisions::check_is_next(kind, self.revision, earlier.map(|it| it.revision))?;
        if earlier.is_none() && count >= MOST_KEPT {
            let cause =
                format!("a game keeps at most {MOST_KEPT} scenarios and boards; delete one first");
            return Err(Problem::new(cause).into());
        }
        Ok(true)
    }
}

impl App {
    /// It need not be playable yet.
    pub fn save_scenario(&self, game: &str, scenario: SaveScenario) -> Result<StoredScenario> {
        let SaveScenario { id, revision, is_board, text, rules } = scenario;
        let game = self.library.game(game)?.id();
        revisions::check_id(&id)?;
        let document = self.read_scenario(game, &text)?;
        if serde_json::to_string(&rules).map_err(Error::internal)?.len() > MOST_BYTES_OF_RULES {
            return Err(Problem::new("it names too many switches and packs").at("rules").into());
        }
        let listed = |key| {
            let given = document.text(key).map(str::trim).filter(|it| !it.is_empty());
            given.map(|it| it.chars().take(LONGEST_LISTED).collect::<String>())
        };
        let stored = StoredScenario {
            id,
            revision: revision.saturating_add(1),
            is_board,
            title: listed("title").unwrap_or_else(|| "Untitled".into()),
            summary: listed("summary").unwrap_or_default(),
            text,
            rules,
            is_intact: true,
        };
        self.store.save_scenario(game, stored)
    }

    pub(crate) fn read_scenario(&self, game: &str, text: &str) -> Result<Document> {
        check_size(text)?;
        let named = self.library.game_of(text)?.id();
        if named != game {
            return Err(Problem::new(format!("the file is for `{named}`, not `{game}`")).into());
        }
        Ok(Document::read(text)?)
    }

    pub fn scenarios(&self, game: &str) -> Result<Vec<StoredScenario>> {
        self.store.scenarios(self.library.game(game)?.id())
    }

    pub fn delete_scenario(&self, game: &str, id: &str, revision: u32) -> Result<()> {
        let is_gone = self.store.delete_scenario(self.library.game(game)?.id(), id, revision)?;
        is_gone.then_some(()).ok_or_else(|| revisions::changed_elsewhere("scenario"))
    }
}
