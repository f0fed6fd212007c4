//! `sandtable odds`.

mod asking;
mod chart;
mod variation;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use sandtable_core::odds::Method;
use sandtable_core::questions::{Answer, Desk, Question, entries};
use sandtable_core::{Library, Problem, Problems, Rejection, Roller, Selection, text};
use sandtable_lab::AnyLab;
use serde::Serialize;
use serde_json::json;

use self::asking::Asking;
use self::variation::{Column, Variation};
use crate::failure::Failure;
use crate::input::{self, RuleFlags};
use crate::{games, output};

pub const EXAMPLES: &str = "\
Examples:
  sandtable odds --shoot '10 rifles' --at '10 men' --range 18 --cover soft
  sandtable odds --shoot 'heavy at gun' --at panther --range 30 --sweep facing
  sandtable odds --assault '5 veteran smgs' --at '10 men' --against 2e
  sandtable odds --test '10 men, 3 pins' --order rally
  sandtable odds --game tide-of-iron --shoot sherman --at 'tiger i' --sweep range --csv
  sandtable odds questions.jsonl --json";

const MOST_SAMPLES: i64 = 100_000_000;

#[derive(Args)]
#[command(group = ArgGroup::new("question").required(true).args(["file", "shoot", "assault", "test"]))]
pub struct Odds {
    /// One question in TOML or JSON, or many in JSON Lines; - is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    variation: Variation,
    /// Give frequencies over N resolutions with dice, instead of exact odds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_SAMPLES))]
    sample: Option<u32>,
    /// The seed of those dice
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print JSON, one answer a line, and nothing else on standard output
    #[arg(long)]
    json: bool,
    /// Print CSV, one answer a row
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// What has to last from one question to the next.
struct Clerk<'a> {
    library: &'a Library<dyn AnyLab>,
    desk: Desk<'a, dyn AnyLab>,
    flags: Selection,
}

/// One question's answers: a single one, or a column for each thing compared.
enum Reply {
    One(Answer),
    Several(Vec<Column>),
}

impl Odds {
    pub fn run(self) -> Result<(), Failure> {
        let (library, flags) = (games::library(), self.rules.selection()?);
        let desk = Desk::new(&library, flags.packs.clone());
        let mut clerk = Clerk { library: &library, desk, flags };
        let name = self.file.as_deref().map(input::name_of);
        let read = |path| input::read(path).and_then(|bytes| text::decode(&bytes));
        let text = self.file.as_deref().map(read).transpose();
        let text =
            text.map_err(|problem| Failure::in_file(name.as_deref().unwrap_or(""), problem))?;
        let asked: Vec<_> =
            text.as_deref().map_or(vec![None], |it| entries(it).into_iter().map(Some).collect());

        let (mut printer, mut problems) = (Printer::new(&self, asked.len()), Problems::default());
        for (entry, index) in asked.into_iter().zip(0..) {
            let question = match entry {
                Some(entry) => entry.read().and_then(Question::new),
                None => self.asking.question(&mut clerk),
            };
            let line = entry.and_then(|entry| entry.line);
            let reply =
                question.map_err(Rejection::from).and_then(|it| self.reply(it, index, &mut clerk));
            if let Err(why) = printer.print(line, &reply) {
                return output::written(Err(why));
            }
            if let Err(why) = reply {
                let places =
                    line.map(|line| format!("line {line}")).into_iter().chain(name.clone());
                problems.push(places.fold(problem_of(why), Problem::at));
            }
        }
        output::written(printer.finish())?;
        problems.finish().map_err(Failure::Input)
    }

    fn reply(
        &self,
        mut question: Question,
        index: u64,
        clerk: &mut Clerk,
    ) -> Result<Reply, Rejection> {
        if clerk.flags != Selection::default() {
            question.overrule(clerk.library.game(&question.game)?.rulebook(), &clerk.flags)?;
        }
        self.asking.adjust(&mut question, clerk)?;
        let method = || match self.sample {
            Some(samples) => Method::Sample(samples, Box::new(Roller::new(self.seed, index))),
            None => Method::Exact,
        };
        let variants = self.variation.variants(&question, clerk)?;
        if variants.is_empty() {
            return clerk.desk.answer(&question, &mut method()).map(Reply::One);
        }
        let answer = |(label, it)| Column { label, answer: clerk.desk.answer(&it, &mut method()) };
        let columns: Vec<Column> = variants.into_iter().map(answer).collect();
        // That the rules forbid only some of them is a finding, not a fault.
        let failed = |column: &Column| column.answer.as_ref().err().cloned();
        let malformed =
            columns.iter().filter_map(failed).find(|it| matches!(it, Rejection::Malformed(_)));
        let all_refused =
            failed(&columns[0]).filter(|_| columns.iter().all(|it| it.answer.is_err()));
        malformed.or(all_refused).map_or(Ok(Reply::Several(columns)), Err)
    }
}

fn problem_of(why: Rejection) -> Problem {
    match why {
        Rejection::Malformed(problem) => problem,
        other => Problem::new(other.to_string()),
    }
}

fn complaint(why: &Rejection) -> serde_json::Value {
    match why {
        Rejection::Refused(refusal) => json!({ "error": why.to_string(), "rule": refusal.rule }),
        _ => json!({ "error": why.to_string() }),
    }
}

/// Writes each reply in the format that was asked for.
struct Printer<'a> {
    command: &'a Odds,
    out: BufWriter<io::Stdout>,
    several: bool,
    /// CSV has one header for all its rows, so they wait until every column is known.
    rows: Vec<Column>,
}

impl<'a> Printer<'a> {
    fn new(command: &'a Odds, questions: usize) -> Self {
        const BUFFER: usize = 1 << 16;
        let out = BufWriter::with_capacity(BUFFER, io::stdout());
        Printer { command, out, several: questions > 1, rows: Vec::new() }
    }

    fn print(&mut self, line: Option<usize>, reply: &Result<Reply, Rejection>) -> io::Result<()> {
        if self.command.json {
            return match reply {
                Ok(Reply::One(answer)) => self.json(&answer.flat()),
                Ok(Reply::Several(columns)) => self.json(&self.command.variation.json(columns)),
                Err(why) => self.json(&complaint(why)),
            };
        }
        let heading = line.filter(|_| self.several).map(|line| format!("line {line}"));
        if self.command.csv {
            self.keep(heading, reply);
            return Ok(());
        }
        let text = match reply {
            Ok(Reply::One(answer)) => chart::answer(answer),
            Ok(Reply::Several(columns)) if self.command.variation.is_sweep() => {
                chart::table(columns)
            }
            Ok(Reply::Several(columns)) => chart::side_by_side(columns),
            Err(_) => return Ok(()),
        };
        match heading {
            Some(heading) => writeln!(self.out, "── {heading} ──\n{text}\n"),
            None => writeln!(self.out, "{text}"),
        }
    }

    fn json(&mut self, data: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, data)?;
        self.out.write_all(b"\n")
    }

    fn keep(&mut self, heading: Option<String>, reply: &Result<Reply, Rejection>) {
        let alone = |answer| vec![Column { label: Vec::new(), answer }];
        let mut rows = match reply {
            Ok(Reply::One(answer)) => alone(Ok(answer.clone())),
            Ok(Reply::Several(columns)) => columns.clone(),
            Err(why) if self.several => alone(Err(why.clone())),
            Err(_) => Vec::new(),
        };
        for row in &mut rows {
            row.label
                .splice(0..0, heading.clone().map(|line| ("question".to_owned(), line.into())));
        }
        self.rows.extend(rows);
    }

    fn finish(mut self) -> io::Result<()> {
        if !self.rows.is_empty() {
            writeln!(self.out, "{}", chart::csv(&self.rows))?;
        }
        if let Some(samples) = self.command.sample.filter(|_| !self.command.json) {
            output::remark(format_args!("These are frequencies over {samples} resolutions."));
        }
        self.out.flush()
    }
}
