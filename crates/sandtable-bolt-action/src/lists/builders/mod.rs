//! Other builders' exports. Their units keep their prices, and are matched to ours by name.

pub mod easy_army;
mod found;
pub mod roster;
pub mod tree;

use sandtable_core::Problem;
use serde_json::Value;

use super::file::{Reading, no_nation};
use super::words::{self, name_words};
use super::{DraftPlatoon, Index};
use crate::catalogue::id_of;
use crate::setup::Nation;

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string or a number, as text of a length that a name could have.
fn text(value: &Value) -> String {
    const LONGEST: usize = 120;
    match value {
        Value::String(text) => text.trim().chars().take(LONGEST).collect(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// The first whole number in `text`, such as `9+` or `Team (3 men)`.
fn first_number(text: &str) -> Option<u8> {
    text.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

/// An empty list of the nation that the first of `labels` to name one names.
fn start(
    mut labels: impl Iterator<Item = String>,
    asked: Option<Nation>,
) -> Result<(Reading, Nation), Problem> {
    let nation = labels
        .find_map(|label| words::nation_in(&name_words(&label)))
        .or(asked)
        .ok_or_else(no_nation)?;
    let mut reading = Reading::default();
    reading.draft.nation = id_of(nation);
    Ok((reading, nation))
}

/// Adds the platoon that `label` names, if it names a kind that we know.
fn add_platoon(reading: &mut Reading, label: &str, index: &Index) -> Option<usize> {
    let kind = index.platoon(&name_words(label))?;
    reading.draft.platoons.push(DraftPlatoon { kind: kind.into(), ..DraftPlatoon::default() });
    Some(reading.draft.platoons.len() - 1)
}
