use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use sandtable_core::{Bot, Brief, BySide, Problem, Record, Side, Tally};
use sandtable_lab::{Batch, Save, Totals, Watch};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::{NamedScenario, RuleFlags};
use crate::output::{Format, table};

const MOST_GAMES: u64 = 1_000_000_000;
const MOST_THREADS: i64 = 1024;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Simulate {
    /// A built-in scenario's id, a scenario file, or - for standard input
    scenario: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The bots for sides A and B: random, quick, strong, strong:NODES, rush or stand
    #[arg(long, value_name = "A,B", default_value = "quick,quick", value_parser = parse_players)]
    players: BySide<Bot>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Write each game's record into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Army lists for sides A and B, in place of the scenario's forces
    #[arg(long, value_name = "F1,F2", value_delimiter = ',')]
    armies: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    games: u64,
    wins: [u64; 2],
    draws: u64,
    inputs: u64,
    seconds: f64,
    rules_applied: &'a Tally,
}

impl Simulate {
    pub fn run(self) -> Result<(), Failure> {
        let NamedScenario { game, text, name } = NamedScenario::find(&self.scenario)?;
        let rules = self.rules.selection()?;
        // Checked first, so that a wrong flag or pack is not blamed on the scenario's file.
        game.reference(&rules)?;
        let text = crate::army::field(game, text, &self.armies, &rules)?;
        let brief = game.start(&text, &rules).map_err(|why| Failure::in_file(&name, why))?.brief();

        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let batch = Batch { games: self.games, seed: self.seed, bots: self.players, threads };
        let bar = ProgressBar::new(self.games);
        let save = self.save.as_deref().map(|folder| {
            move |index: u64, record: &Record| save_record(folder, &batch, index, record)
        });
        let watch =
            Watch { finished: Some(&|| bar.inc(1)), save: save.as_ref().map(|s| s as Save) };
        let started = Instant::now();
        let result = game.simulate(&text, &rules, &batch, watch);
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();

        let totals = result.map_err(|failure| match failure {
            sandtable_lab::Failure::Setup(problems) => Failure::in_file(&name, problems),
            sandtable_lab::Failure::Machine(problem) => problem.into(),
            sandtable_lab::Failure::Game { .. } => Failure::Verdict(failure.to_string()),
        })?;
        let Totals { wins, draws, inputs, ref rules_applied } = totals;
        let (games, wins) = (totals.games(), [wins.a, wins.b]);
        let report = Report { games, wins, draws, inputs, seconds, rules_applied };
        self.format.print(&report, || self.for_people(&brief, &totals, seconds))
    }

    fn for_people(&self, brief: &Brief, totals: &Totals, seconds: f64) -> String {
        let row = |result: String, count: u64| {
            let share = 100.0 * count as f64 / self.games as f64;
            [result, count.to_string(), format!("{share:.1}%")]
        };
        let wins = Side::BOTH.map(|side| {
            let bot = self.players[side];
            row(format!("Won by {} ({bot})", brief.sides[side]), totals.wins[side])
        });
        let rows = wins.into_iter().chain([row("Drawn".into(), totals.draws)]);
        let results = table(["result", "games", "share"], rows);
        let (title, seed, inputs) = (&brief.title, self.seed, totals.inputs);
        format!("{title}, seed {seed}\n\n{results}\n\n{inputs} inputs in {seconds:.2} seconds")
    }
}

fn parse_players(names: &str) -> Result<BySide<Bot>, Problem> {
    match names.split(',').collect::<Vec<_>>()[..] {
        [a, b] => Ok(BySide { a: a.parse()?, b: b.parse()? }),
        _ => Err(Problem::new("name two bots with a comma between them, such as quick,random")),
    }
}

/// Never replaces another game's record. Writing the very same one again is harmless.
fn save_record(folder: &Path, batch: &Batch, index: u64, record: &Record) -> Result<(), Problem> {
    // Windows allows no colon in a file's name.
    let BySide { a, b } = batch.bots.map(|bot| bot.to_string().replace(':', ""));
    let path = folder.join(format!("{a}-{b}-seed{}-{:05}.json", batch.seed, index + 1));
    let failed = |cause: String| Problem::new(cause).at(path.display());
    let json = record.to_json();
    if path.is_file() && fs::read(&path).is_ok_and(|old| old != json.as_bytes()) {
        return Err(failed("another game is saved here already; choose another folder".into()));
    }
    (fs::create_dir_all(folder).and_then(|()| fs::write(&path, json)))
        .map_err(|why| failed(format!("cannot save the record: {why}")))
}
