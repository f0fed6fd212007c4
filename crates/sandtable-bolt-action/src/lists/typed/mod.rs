//! A list as people type it, or save it from a spreadsheet.

mod finish;
mod rows;
mod unit;

use sandtable_core::{Problem, Problems, names};

use self::rows::Row;
use self::unit::{Miss, Said};
use super::file::{Reading, UNKNOWN_PLATOON, no_nation, within_size};
use super::words::{self, BREAK, has, name_words, telling};
use super::{DraftPlatoon, Index};
use crate::army::MOST_REPORTED;
use crate::catalogue::id_of;
use crate::setup::Nation;

/// What a line may say beside a nation and still be a line that names it.
const BESIDE_A_NATION: &[&str] =
    &["nation", "nationality", "country", "faction", "force", "armie", "list", "pt"];
/// Headings that only sort a list's units.
const SECTIONS: &[&str] =
    &["hq", "headquarter", "support", "transport", "vehicle", "unit", "company", "subtotal", "sub"];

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
    problem.at(format_args!("line {}", row.line))
}

/// What `row` says after one of `labels` and a colon.
fn labelled(row: &Row, labels: &[&str]) -> Option<String> {
    let text = row.text();
    let (label, rest) = text.split_once(':')?;
    let label = label.trim_matches(['#', '*', ' ']).to_lowercase();
    labels.contains(&label.as_str()).then(|| rest.trim_start_matches([',', ' ']).trim().to_owned())
}

/// The nation of a row that says nothing else.
fn nation_line(row: &Row) -> Option<Nation> {
    let all = name_words(&row.all_words().join(" "));
    let only = telling(&all)
        .into_iter()
        .all(|word| BESIDE_A_NATION.contains(&word) || words::number(word).is_some());
    words::nation_in(&all).filter(|_| only && !has(&all, &["squad", "team"]))
}

/// A line that names a nation counts most, then the one that was asked for, then a title's.
fn nation(rows: &[Row], asked: Option<Nation>, index: &Index) -> Result<Nation, Problem> {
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
                at(row, Problem::new(format!("{unknown} Or say which it is with `--nation`")))
            }
            None => no_nation(),
        }
    })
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

    fn title(&mut self, row: &Row) {
        let title = row.text().trim_matches(['#', '*', '=', ' ']).to_owned();
        match self.reading.draft.name {
            None => self.reading.draft.name = Some(title),
            Some(_) => self
                .reading
                .warnings
                .push(at(row, Problem::new(format!("`{title}` is taken for a note")))),
        }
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

    /// Takes `row` if it states a total.
    fn total(&mut self, row: &Row) -> bool {
        let all: Vec<String> = row.all_words().into_iter().filter(|word| word != BREAK).collect();
        let is_label = |word: &&String| {
            ["total", "grand", "army", "pt", "sum", "order", "dice", "cost"]
                .contains(&word.as_str())
        };
        let numbers = all.iter().filter_map(|word| word.parse::<i32>().ok());
        if all.iter().filter(is_label).count() + numbers.clone().count() < all.len()
            && all.first().is_none_or(|word| word != "total")
        {
            return false;
        }
        let about_dice = has(&all, &["dice"]) && !has(&all, &["pt"]);
        self.reading.totals.extend(numbers.max().filter(|_| !about_dice));
        true
    }

    /// Takes `row` if it names a characteristic or a platoon, or heads a group of units.
    fn heading(&mut self, row: &Row, words: &[String]) -> bool {
        let may_be_a_title =
            Some(row.line) == self.first_line && self.nation != Nation::GreatBritain;
        if let Some(characteristic) = words::characteristic_in(words).filter(|_| !may_be_a_title) {
            let (draft, id) = (&mut self.reading.draft, id_of(characteristic));
            if draft.characteristic.replace(id.clone()).is_some_and(|earlier| earlier != id) {
                self.problems.push(at(row, Problem::new("a force has only one characteristic")));
            }
            return true;
        }
        if row.all_words().iter().any(|word| words::quality(word).is_some()) || row.men.is_some() {
            return false;
        }
        let named: Vec<&str> = telling(words)
            .into_iter()
            .filter(|word| word.chars().all(char::is_alphabetic) && *word != "pt")
            .collect();
        let officer = ["commander", "command", "leader", "hq", "lieutenant"];
        let is_kind = matches!(named[..], ["heavy", "weapon"] | ["armoured" | "artillery"]);
        if is_kind || has(words, &["platoon"]) && !has(words, &officer) {
            if has(words, &["total", "subtotal"]) {
                return true;
            }
            self.start_platoon(row, words);
            return true;
        }
        !named.is_empty() && named.iter().all(|word| SECTIONS.contains(word) || *word == "total")
    }

    /// The units of a platoon whose kind is not named are fitted to one later.
    fn start_platoon(&mut self, row: &Row, words: &[String]) {
        self.finish_unit();
        let platoons = &mut self.reading.draft.platoons;
        // A title such as "Baker's Rifle Platoon" may stand just above the first real heading.
        platoons.pop_if(|last| last.units.is_empty() && self.count == 0);
        self.platoon = self.index.platoon(words).map(|kind| {
            platoons.push(DraftPlatoon {
                kind: kind.into(),
                units: Vec::new(),
                line: Some(row.line),
            });
            platoons.len() - 1
        });
        let numbering = |word: &&str| {
            ["platoon", BREAK, "pt", "reinforced"].contains(word)
                || word.len() == 1
                || word.starts_with(|c: char| c.is_ascii_digit())
        };
        if self.platoon.is_none() && !telling(words).iter().all(numbering) {
            self.reading.warnings.push(at(row, Problem::new(UNKNOWN_PLATOON)));
        }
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
        let copies = (said.copies as usize).min(crate::setup::MOST_UNITS + 1);
        self.reading.draft.units_of(self.platoon).extend(vec![unit; copies]);
        self.count += copies;
    }
}

/// Whether `row` is marked as a comment or a note.
fn is_aside(row: &Row) -> bool {
    let text = row.text().to_lowercase();
    ["#", "//", "note:", "notes:"].iter().any(|mark| text.starts_with(mark))
}
