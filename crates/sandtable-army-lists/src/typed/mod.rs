//! A list as people type it, or save it from a spreadsheet.

mod details;
mod finish;
mod headings;
mod nation;
mod rows;
mod unit;

use sandtable_bolt_action::content::army::{MOST_REPORTED, within_size};
use sandtable_bolt_action::content::catalogue::id_of;
use sandtable_bolt_action::model::Nation;
use sandtable_core::{Problem, Problems, names};

use self::nation::{nation, nation_line};
use self::rows::Row;
use self::unit::{Miss, Said};
use super::Index;
use super::file::Reading;
use super::words::{self, has};

/// What may stand before a colon and the list's title.
const TITLES: &[&str] = &["title", "name", "list name", "army name"];
/// What else an entry for an event may be labelled with.
const PARTICULARS: &[&str] = &["player", "player name", "club", "event", "date", "email", "e-mail"];

pub fn read(text: &str, asked: Option<Nation>, index: &Index) -> Result<Reading, Problems> {
    let mut rows = rows::read(text)?;
    let title = rows.iter().find_map(|row| labelled(row, TITLES));
    rows.retain(|row| labelled(row, TITLES).or_else(|| labelled(row, PARTICULARS)).is_none());
    let nation = nation(&rows, asked, index)?;
    let mut reader = Reader {
        index,
        nation,
        reading: Reading::default(),
        problems: Problems::default(),
        platoon: None,
        platoon_cell: None,
        last: None,
        count: 0,
        nation_line: rows.iter().find(|row| nation_line(row).is_some()).map(|row| row.line),
        first_line: rows.first().map(|row| row.line),
    };
    reader.reading.draft.nation = id_of(nation);
    reader.reading.draft.name = title.filter(|title| !title.is_empty());
    for row in &rows {
        if let Err(problem) = reader.row(row) {
            reader.problems.push(at(row, problem));
        }
        within_size(reader.count)?;
    }
    reader.finish_unit();
    reader.problems.0.truncate(MOST_REPORTED);
    reader.problems.finish()?;
    if reader.count == 0 {
        return Err(Problem::new("the list has no units").into());
    }
    Ok(reader.reading)
}

fn at(row: &Row, problem: Problem) -> Problem {
    problem.at_line(row.line)
}

/// What `row` says after one of `labels` and a colon.
fn labelled(row: &Row, labels: &[&str]) -> Option<String> {
    let text = row.text();
    let (label, rest) = text.split_once(':')?;
    let label = label.trim_matches(['#', '*', ' ']).to_lowercase();
    labels.contains(&label.as_str()).then(|| rest.trim_start_matches([',', ' ']).trim().to_owned())
}

struct Reader<'r, 'i, 'c> {
    index: &'i Index<'c>,
    nation: Nation,
    reading: Reading,
    problems: Problems,
    /// The platoon that units now join.
    platoon: Option<usize>,
    /// What a table's platoon column last said.
    platoon_cell: Option<&'r String>,
    /// The latest unit, to which the rows under it may add.
    last: Option<(&'r Row, Said<'i, 'c>)>,
    count: usize,
    /// The lines that name the nation and that start the list.
    nation_line: Option<usize>,
    first_line: Option<usize>,
}

impl<'r> Reader<'r, '_, '_> {
    fn row(&mut self, row: &'r Row) -> Result<(), Problem> {
        if let Some(cell) = row.platoon.as_ref().filter(|&cell| Some(cell) != self.platoon_cell) {
            self.platoon_cell = Some(cell);
            self.start_platoon(row, &words::words(cell));
        }
        let words = row.words();
        if nation_line(row).is_some() || row.all_words().is_empty() || self.total(row) {
            return Ok(());
        }
        let is_set_in = self.last.as_ref().is_some_and(|(above, _)| row.indent > above.indent);
        if self.heading(row, &words) || is_set_in && self.add_to_last(row) {
            return Ok(());
        }
        if row.only_upgrades && (row.grade.is_some() || row.men.is_some()) {
            return Err(Problem::new("the row names no unit"));
        }
        let is_graded = row.all_words().iter().any(|word| words::quality(word).is_some());
        let said = Said::unit(&words, self.nation, self.index);
        // "US Marines" is a title if it stands first, above the nation, and a unit anywhere else.
        let is_topmost = Some(row.line) == self.first_line && Some(row.line) < self.nation_line;
        let is_title = self.count == 0
            && self.last.is_none()
            && self.problems.0.is_empty()
            && ((row.above_header || is_topmost) && (!is_graded || said.is_err())
                || said.is_err()
                    && !is_graded
                    && row.men.is_none()
                    && self.reading.draft.name.is_none()
                    && !self.follows_heading(row));
        match said {
            _ if is_title => self.title(row),
            Ok(mut said) => {
                self.finish_unit();
                said.details(&row.column_words()?)?;
                if let Some(cell) = &row.copies {
                    said.copies = rows::amount(cell, "number of units")?;
                }
                self.last = Some((row, said));
            }
            Err(Miss::Detail(problem)) => return Err(problem),
            Err(Miss::Name) if self.add_to_last(row) || is_aside(row) => {}
            Err(Miss::Name) => return Err(self.unknown_unit(row)),
        }
        Ok(())
    }

    /// Whether `row` stands where only a unit would.
    fn follows_heading(&self, row: &Row) -> bool {
        self.platoon.is_some() || row.below_header
    }

    fn unknown_unit(&self, row: &Row) -> Problem {
        let text = row.text();
        let name = text
            .split([',', ';', ':', '('])
            .next()
            .unwrap_or_default()
            .trim_matches(['-', '*', '•', ' ']);
        names::unknown(
            "unit",
            name,
            self.index.list(self.nation).map(|known| known.entry.name.as_str()),
        )
    }

    /// Takes `row` if it only says more about the unit above it.
    fn add_to_last(&mut self, row: &Row) -> bool {
        let Some((_, said)) =
            self.last.as_mut().filter(|_| row.grade.is_none() && row.men.is_none())
        else {
            return false;
        };
        let (mut longer, words) = (said.clone(), row.words());
        let is_unit = has(&words, &["squad", "team"]);
        let added = !is_unit && longer.details(&words).is_ok();
        if added {
            *said = longer;
        }
        added
    }

    fn finish_unit(&mut self) {
        let Some((row, mut said)) = self.last.take() else { return };
        let Some(mut unit) =
            self.problems.keep(said.finish(self.nation).map_err(|problem| at(row, problem)))
        else {
            return;
        };
        self.reading
            .warnings
            .extend(said.warnings.into_iter().map(|warning| at(row, Problem::new(warning))));
        (unit.line, unit.order) = (Some(row.line), row.line);
        let copies = (said.copies as usize).min(sandtable_bolt_action::model::MOST_UNITS + 1);
        self.reading.draft.units_of(self.platoon).extend(vec![unit; copies]);
        self.count += copies;
    }
}

/// Whether `row` is marked as a comment or a note.
fn is_aside(row: &Row) -> bool {
    let text = row.text().to_lowercase();
    ["#", "//", "note:", "notes:"].iter().any(|mark| text.starts_with(mark))
}
