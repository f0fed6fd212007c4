//! The least companion there can be, for testing whatever stores one.

use serde_json::Value;

use crate::{Amendments, Companion, Problem, Problems, Rejection, Selection, TableGame};

/// It keeps the scenario as its first line, and each entry as another.
pub(super) struct Notepad;

fn page(text: String) -> TableGame {
    TableGame {
        title: text.lines().next().unwrap_or_default().into(),
        summary: format!("{} lines", text.lines().count()),
        screen: text.lines().collect(),
        amendments: Amendments::default(),
        text,
    }
}

impl Companion for Notepad {
    fn start(&self, scenario: &str, _: &Selection, _: u32) -> Result<TableGame, Problems> {
        Ok(page(scenario.into()))
    }

    fn open(&self, text: &str) -> Result<TableGame, Problem> {
        Ok(page(text.into()))
    }

    fn enter(&self, text: &str, input: &Value) -> Result<TableGame, Rejection> {
        Ok(page(format!("{text}\n{input}")))
    }
}
