use clap::Args;
use sandtable_core::Selection;
use serde::Serialize;

use crate::failure::Failure;
use crate::games;
use crate::output::{Format, table};

const EXAMPLES: &str = "\
Examples:
  sandtable scenarios
  sandtable scenarios --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Scenarios {
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Row {
    id: &'static str,
    game: &'static str,
    title: String,
}

impl Scenarios {
    pub fn run(self) -> Result<(), Failure> {
        let mut rows = Vec::new();
        for (game, scenario) in games::library().scenarios() {
            let started = game.start(scenario.text, &Selection::default());
            let play = started.map_err(|problems| Failure::in_file(scenario.id, problems))?;
            rows.push(Row { id: scenario.id, game: game.id(), title: play.brief().title });
        }
        self.format.print(&rows, || {
            let cells = rows.iter().map(|row| [row.id, row.game, &row.title].map(String::from));
            table(["scenario", "game", "title"], cells)
        })
    }
}
