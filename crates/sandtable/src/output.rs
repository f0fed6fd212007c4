//! All printing, none of which panics when the reader has gone away.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use clap::Args;
use comfy_table::{ContentArrangement, Table, presets};
use sandtable_core::Problem;
use serde::Serialize;

use crate::failure::Failure;

/// For output that goes to a file or a pipe.
const DEFAULT_WIDTH: u16 = 110;

#[derive(Args)]
pub struct Format {
    /// Print JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints `data` as JSON if that was asked for, and otherwise the text for people.
    pub fn print(
        &self,
        data: &impl Serialize,
        for_people: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        if self.json {
            print(serde_json::to_string(data).expect("reports are plain data"))
        } else {
            print(for_people())
        }
    }
}

/// Writes a line to standard output.
pub fn print(line: impl Display) -> Result<(), Failure> {
    written(writeln!(io::stdout(), "{line}"))
}

/// Judges a write to standard output. A closed pipe means that the reader has had enough.
pub fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(why) if why.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write: {why}")).at("standard output").into())
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Columns that wrap to fit the terminal. The first never wraps, since it holds names to copy.
pub fn table<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(table.width().unwrap_or(DEFAULT_WIDTH));
    table
        .set_header(header.into_iter().map(str::to_uppercase))
        .add_rows(rows.into_iter().map(Vec::from_iter));
    table.set_constraints([comfy_table::ColumnConstraint::ContentWidth]);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt()
}
