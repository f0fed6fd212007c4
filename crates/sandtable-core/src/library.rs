use serde::Deserialize;

use crate::{AnyGame, Problem, Scenario, names, text};

/// The games that a program offers, looked up by the names that people and files use.
/// `G` is [`AnyGame`] or a trait built on it.
pub struct Library<G: ?Sized + 'static = dyn AnyGame>(pub Vec<&'static G>);

impl<G: AnyGame + ?Sized> Library<G> {
    pub fn game(&self, id: &str) -> Result<&'static G, Problem> {
        names::find("game", id, &self.0, |game| [game.id()]).copied()
    }

    /// Every built-in scenario, with its game.
    pub fn scenarios(&self) -> Vec<(&'static G, Scenario)> {
        let of = |&game: &&'static G| game.scenarios().iter().map(move |&found| (game, found));
        self.0.iter().flat_map(of).collect()
    }

    pub fn scenario(&self, id: &str) -> Result<(&'static G, Scenario), Problem> {
        names::find("scenario", id, &self.scenarios(), |(_, scenario)| [scenario.id]).copied()
    }

    /// The game that the text of a scenario file names in its top-level `game` key.
    pub fn game_of(&self, scenario: &str) -> Result<&'static G, Problem> {
        #[derive(Deserialize)]
        struct Header {
            game: Option<toml::Spanned<String>>,
        }
        let Some(id) = text::from_toml::<Header>(scenario)?.game else {
            let lines: Vec<_> =
                self.0.iter().map(|game| format!("`game = \"{}\"`", game.id())).collect();
            let lines = lines.join(" or ");
            return Err(Problem::new(format!("the file names no game; start it with {lines}")));
        };
        self.game(id.get_ref()).map_err(|problem| problem.at_line_of(scenario, id.span().start))
    }
}
