//! Finds out whose list it is.

use sandtable_bolt_action::model::Nation;
use sandtable_core::{Problem, ProblemKind, names};

use super::at;
use super::rows::Row;
use crate::Index;
use crate::file::{NATION_LINE, no_nation};
use crate::words::{self, has, name_words, telling};

/// What a line may say beside a nation and still be a line that names it.
const BESIDE_A_NATION: &[&str] =
    &["nation", "nationality", "country", "faction", "force", "armie", "list", "pt"];

/// The nation of a row that says nothing else.
pub fn nation_line(row: &Row) -> Option<Nation> {
    let all = name_words(&row.all_words().join(" "));
    let only = telling(&all)
        .into_iter()
        .all(|word| BESIDE_A_NATION.contains(&word) || words::number(word).is_some());
    words::nation_in(&all).filter(|_| only && !has(&all, &["squad", "team"]))
}

/// A line that names a nation counts most, then the one that was asked for, then a title's.
pub fn nation(rows: &[Row], asked: Option<Nation>, index: &Index) -> Result<Nation, Problem> {
    let mut named = rows.iter().filter_map(|row| Some((row, nation_line(row)?)));
    if let Some((_, first)) = named.next() {
        return match named.find(|(_, other)| *other != first) {
            Some((row, _)) => Err(at(
                row,
                Problem::new("a second nation starts here; give each army its own file"),
            )),
            None => Ok(first),
        };
    }
    let mentioned = || words::nation_in(&rows.iter().flat_map(Row::words).collect::<Vec<_>>());
    asked.or_else(mentioned).ok_or_else(|| {
        let countries = index.catalogue.nations.values().map(|country| country.name.as_str());
        let first = rows.first().filter(|row| row.cells.len() == 1 && row.words().len() <= 2);
        match first.filter(|row| index.platoon(&row.words()).is_none()) {
            Some(row) => {
                let unknown = names::unknown("nation", &row.text(), countries).cause;
                let stop = if unknown.ends_with('?') { "" } else { "." };
                at(
                    row,
                    Problem::of(
                        ProblemKind::MissingNation,
                        format!("{unknown}{stop} Give the list {NATION_LINE}"),
                    ),
                )
            }
            None => no_nation(),
        }
    })
}
