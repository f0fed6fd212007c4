//! How large the parts of a scenario may be. Stored games are held to these too, so lower none.

use sandtable_core::{FieldPath, Problem, Side, path};

use super::Faults;
use super::data::{LONGEST_LIST, LONGEST_NAME};
use super::forces::key;
use crate::model::Scenario;

const LARGEST_FILE_KIB: usize = 1024;
const LONGEST_SUMMARY: usize = 50_000;
/// Counting every hex of a block, and every repeat.
pub const MOST_LISTED_HEXES: usize = 20_000;
pub const MOST_MARKERS_A_SIDE: usize = 1_000;

pub fn check_file_size(file: &str) -> Result<(), Problem> {
    match file.len() > LARGEST_FILE_KIB << 10 {
        true => Err(Problem::new(format!("a scenario holds at most {LARGEST_FILE_KIB} KiB"))),
        false => Ok(()),
    }
}

/// Checks the lists and texts that nothing else bounds, before any work is done on them.
pub fn check_sizes(scenario: &Scenario, faults: &mut Faults) -> Result<(), Faults> {
    let mut limit = |path: FieldPath, size: usize, most: usize, what: &str| {
        if size > most {
            faults.add(path, format!("{size} {what} are too many; the most is {most}"));
        }
    };
    let length = |text: &str| text.chars().count();
    limit(path!["game"], length(&scenario.game), LONGEST_NAME, "characters");
    limit(path!["title"], length(&scenario.title), LONGEST_NAME, "characters");
    limit(path!["summary"], length(&scenario.summary), LONGEST_SUMMARY, "characters");
    limit(path!["map", "roads"], scenario.map.roads.len(), LONGEST_LIST, "roads");
    limit(path!["objectives"], scenario.objectives.len(), LONGEST_LIST, "objectives");
    for (index, objective) in scenario.objectives.iter().enumerate() {
        limit(path!["objectives", index], length(&objective.name), LONGEST_NAME, "characters");
    }
    for (table, text) in Side::BOTH.map(|side| (key(side), scenario.side(side))) {
        limit(path![table, "decks"], text.decks.len(), LONGEST_LIST, "decks");
        limit(path![table, "operations"], text.operations.len(), LONGEST_LIST, "cards");
        for (index, unit) in text.units.iter().enumerate() {
            let name = unit.name.as_deref().unwrap_or_default();
            limit(path![table, "units", index], length(name), LONGEST_NAME, "characters");
        }
    }
    faults.finish()
}
