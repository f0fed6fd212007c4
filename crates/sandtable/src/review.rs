use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use sandtable_core::coach::{Activation, Effort, GameReview, Mistake};
use sandtable_core::{Advice, Brief, Side};
use sandtable_lab::threads::Workers;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::input;
use crate::output::{Format, table};
use crate::playing::MOST_THREADS;
use crate::replay::replayed;

const EXAMPLES: &str = "\
Examples:
  sandtable review game.json
  sandtable review game.json --effort 400 --json";

const WIDTH: usize = 100;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Review {
    /// A game record, or - for standard input
    file: PathBuf,
    /// How hard to look, as a percentage of the usual. More takes longer, and finds smaller mistakes
    #[arg(long, value_name = "PERCENT", default_value_t = Effort::USUAL.0, value_parser = value_parser!(u16).range(1..=10_000))]
    effort: u16,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    #[command(flatten)]
    format: Format,
}

impl Review {
    pub fn run(self) -> Result<(), Failure> {
        let (_, play) = replayed(&self.file)?;
        let jobs = play.coach_jobs(Effort(self.effort));
        let jobs =
            jobs.map_err(|problem| Failure::in_file(&input::name_of(&self.file), problem))?;
        let bar = ProgressBar::new(jobs.len() as u64);
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let review = Workers { threads, background: false }.review(jobs, || {
            bar.inc(1);
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        let review = review?.expect("nothing stops it");
        self.format.print(&for_programs(&review), || for_people(&review, &play.brief()))
    }
}

fn for_programs(GameReview { activations, mistakes, .. }: &GameReview) -> Value {
    // Further digits would be noise.
    let round = |chance: f32| (f64::from(chance) * 1e4).round() / 1e4 + 0.0;
    let activation = |it: &Activation| {
        let [dice, decisions] = [it.dice, it.decisions].map(round);
        json!({ "inputs": it.inputs, "turn": it.turn, "dice": dice, "decisions": decisions })
    };
    let mistake = |it: &Mistake| {
        json!({
            "input": it.input,
            "side": it.side,
            "cost": round(it.cost),
            "noise": round(it.noise),
            "played": it.played.what,
            "better": it.better.what,
            "why": it.why,
            "notes": { "played": it.played.why, "better": it.better.why },
            "decisions": { "played": it.played.decision, "better": it.better.decision },
        })
    };
    json!({
        "chances": Vec::from_iter(activations.iter().map(|it| round(it.chance))),
        "activations": Vec::from_iter(activations.iter().map(activation)),
        "mistakes": Vec::from_iter(mistakes.iter().map(mistake)),
    })
}

fn for_people(review: &GameReview, Brief { title, sides, .. }: &Brief) -> String {
    let mut parts = vec![title.clone()];
    if let Some((start, later)) = review.activations.split_first() {
        parts.push(format!(
            "The chance of winning for {}, a draw counting half, and what moved it.\n{}",
            sides.a,
            turns(&review.turn, start, later)
        ));
    }
    for side in Side::BOTH {
        let mistakes = review.mistakes.iter().filter(|it| it.side == side);
        let told: Vec<String> = mistakes.map(tell).collect();
        parts.push(match told.is_empty() {
            true => format!("{}: no decision was clearly a mistake.", sides[side]),
            false => format!("{}: the costliest decisions\n\n{}", sides[side], told.join("\n\n")),
        });
    }
    parts.join("\n\n")
}

fn turns(name: &str, start: &Activation, later: &[Activation]) -> String {
    let percent = |chance: f32| format!("{:.0}%", 100.0 * chance);
    let row = |turn: &[Activation]| {
        let points = |part: fn(&Activation) -> f32| {
            format!("{:+}%", (100.0 * turn.iter().map(part).sum::<f32>()).round() as i32)
        };
        let last = &turn[turn.len() - 1];
        let (dice, decisions) = (points(|it| it.dice), points(|it| it.decisions));
        vec![format!("{name} {}", last.turn), percent(last.chance), dice, decisions]
    };
    let rows = later.chunk_by(|one, next| one.turn == next.turn).map(row);
    let first = vec!["Start".into(), percent(start.chance)];
    table(["After", "Chance", "Dice", "Decisions"], [first].into_iter().chain(rows))
}

fn tell(Mistake { input, progress, cost, played, better, why, .. }: &Mistake) -> String {
    let indented = |first: &str, text: &str| {
        let rest = " ".repeat(first.len());
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(&rest),
        )
    };
    let words = |it: &Advice| format!("{}. {}", it.what, it.why.join(" "));
    [
        format!("  {progress}, input {input}: gave up {:.0}%", 100.0 * cost),
        indented("    Played  ", &words(played)),
        indented("    Better  ", &words(better)),
        indented("    Why     ", why),
    ]
    .join("\n")
}
