//! The Editor. The page changes a scenario as a [`Document`]. This writes the changes into the
//! scenario's file, and has its game judge the result.

mod document;
mod layout;
mod places;
mod revising;

use sandtable_core::{Brief, BySide, Problem, Selection};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use self::document::Document;
pub(crate) use self::document::check_size;
pub use self::places::PlacedProblem;
use crate::api::Source;
use crate::{App, Result};

/// A scenario's file, and what it says.
#[derive(Serialize, TS)]
pub struct OpenedScenario {
    pub game: &'static str,
    pub text: String,
    #[ts(as = "Value")]
    pub document: Document,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AskJudgement {
    /// The file as it was before the latest changes.
    text: String,
    /// What it is to say now.
    #[ts(as = "Value")]
    document: Document,
    rules: Selection,
    /// A board has only some parts of a scenario, and is judged on those.
    is_board: bool,
}

#[derive(Serialize, TS)]
pub struct Judgement {
    /// The file with the changes made, and all else in it kept.
    pub text: String,
    pub problems: Vec<PlacedProblem>,
    /// The parts that can be played as they are, but look like slips.
    pub doubts: Vec<PlacedProblem>,
    /// With `scene`, how it starts, if it can be played.
    pub brief: Option<Brief>,
    pub scene: Option<Value>,
}

/// Asks for a scenario's `[a]` or `[b]` that fields an army list.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AskSide {
    list: String,
    rules: Selection,
}

impl App {
    /// A file opens whatever is wrong with it, so long as it is TOML and names its game.
    pub fn open_scenario(&self, source: Source) -> Result<OpenedScenario> {
        let text = match source {
            Source::Scenario(id) => self.library.scenario(&id)?.1.text.to_owned(),
            Source::ScenarioFile(text) => text,
            Source::Record(_) => {
                return Err(Problem::new("this is the record of a game, not a scenario").into());
            }
        };
        check_size(&text)?;
        let game = self.library.game_of(&text)?.id();
        Ok(OpenedScenario { game, document: Document::read(&text)?, text })
    }

    pub fn blank_scenario(&self, game: &str) -> Result<OpenedScenario> {
        let game = self.library.game(game)?;
        let lacking = || Problem::new(format!("{} has no editor", game.title()));
        self.open_scenario(Source::ScenarioFile(game.blank_scenario().ok_or_else(lacking)?.into()))
    }

    pub fn palette(&self, game: &str, rules: Selection) -> Result<Value> {
        let game = self.library.game(game)?;
        let rulebook = game.rulebook_with(&rules.packs)?;
        Ok(game.palette(&rulebook.select(&rules)?, &rules.packs)?)
    }

    pub fn judge_scenario(&self, id: &str, asked: AskJudgement) -> Result<Judgement> {
        let AskJudgement { text, document, rules, is_board } = asked;
        let game = self.library.game(id)?;
        let text = revising::revised(&text, &document)?;
        let judge = |text: &str| game.start(text, &rules);
        let mut judgement =
            Judgement { text, problems: Vec::new(), doubts: Vec::new(), brief: None, scene: None };
        if is_board {
            let whole = document.filled_from(self.blank_scenario(id)?.document);
            judgement.problems = places::problems_of(&whole, judge);
            judgement.problems.retain(|problem| problem.is_within(&document));
            return Ok(judgement);
        }
        match judge(&judgement.text) {
            Ok(play) => {
                let doubts = play.doubts().0.into_iter();
                judgement.doubts.extend(doubts.filter_map(PlacedProblem::at_its_path));
                judgement.brief = Some(play.brief());
                judgement.scene = Some(play.picture(None).scene);
            }
            Err(found) => {
                judgement.problems = places::problems_of(&document, judge);
                // Such as a file that only its comments take past its game's limit.
                if judgement.problems.is_empty() {
                    judgement.problems = found.0.into_iter().map(PlacedProblem::nowhere).collect();
                }
            }
        }
        Ok(judgement)
    }

    /// Its one field is `a`.
    pub fn side_of_list(&self, game: &str, AskSide { list, rules }: AskSide) -> Result<Document> {
        let lists = BySide::from_fn(|_| list.as_str());
        let fielded = self.lists_of(game)?.field("", lists, &rules);
        let mut both = Document::read(&fielded.map_err(|all| all.map(Problem::unplaced))?)?;
        both.0.retain(|(key, _)| key == "a");
        Ok(both)
    }
}
