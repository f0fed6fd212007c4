//! What the commands that have bots play share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use sandtable_core::{Bot, Brief, BySide, Problem, Selection, text};
use sandtable_lab::MOST_GAMES;

use crate::failure::Failure;
use crate::input::NamedScenario;
use crate::lists;

const MOST_THREADS: i64 = 1024;

#[derive(Args)]
pub struct ScenarioFlags {
    /// A built-in scenario's id, a scenario file, or - for standard input
    scenario: PathBuf,
    /// Army lists or built-in armies for sides A and B, in place of the scenario's forces
    #[arg(long, value_name = "F1,F2", value_delimiter = ',')]
    armies: Vec<PathBuf>,
}

#[derive(Args)]
pub struct PlayFlags {
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The bots for sides A and B: random, quick, strong, strong:NODES, rush or stand
    #[arg(long, value_name = "A,B", default_value = "quick,quick", value_parser = parse_players)]
    pub players: BySide<Bot>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
}

impl ScenarioFlags {
    /// The scenario with its armies fielded, once it is known to be playable under `rules`.
    pub fn read(&self, rules: &Selection) -> Result<(NamedScenario, Brief), Failure> {
        let NamedScenario { game, text, name } = NamedScenario::find(&self.scenario)?;
        // Checked first, so that a wrong flag or pack is not blamed on the scenario's file.
        game.reference(rules)?;
        // A built-in scenario has the line ends of the checkout that it was built from.
        let text = text::with_unix_line_ends(&text);
        let text = lists::field(game, text, &self.armies, rules)?;
        let brief = game.start(&text, rules).map_err(|why| Failure::in_file(&name, why))?.brief();
        Ok((NamedScenario { game, text, name }, brief))
    }
}

impl PlayFlags {
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into()))
    }
}

pub fn number_of_games() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=MOST_GAMES)
}

fn parse_players(names: &str) -> Result<BySide<Bot>, Problem> {
    match names.split(',').collect::<Vec<_>>()[..] {
        [a, b] => Ok(BySide { a: a.parse()?, b: b.parse()? }),
        _ => Err(Problem::new("name two bots with a comma between them, such as quick,random")),
    }
}

impl From<sandtable_lab::Failure> for Failure {
    fn from(failure: sandtable_lab::Failure) -> Failure {
        match failure {
            sandtable_lab::Failure::Setup(problems) => problems.into(),
            sandtable_lab::Failure::Machine(problem) => problem.into(),
            unfinished => Failure::Verdict(unfinished.to_string()),
        }
    }
}
