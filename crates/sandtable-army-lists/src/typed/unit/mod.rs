//! One unit of a typed list: its first row, and the rows that go on about it.
//!
//! ```text
//! unit    = [label ":"] {count | size | grade} name {detail} [fields]
//! detail  = grade | size | men | upgrade | price | nickname
//! size    = number ["men"] | "+" number "men" | number "extra men"
//! men     = [count] [upgrade] title {("with" | ":") upgrade}      NCO with SMG, 1x LMG Gunner
//! upgrade = [count] option | option count                         2 BARs, BAR x2, all SMGs
//! price   = number ["pts"] ["each"]
//! fields  = "{" fields of an army file "}"
//! ```
//!
//! [`head`] finds the name, the longest that we know. [`terms`] says what every other word is, and
//! [`details`] reads those terms. A name that fits several entries is read once as each, and
//! [`size`] may give several sizes. If more than one reading is left at the end, [`settle`] lets a
//! stated price choose between them, and otherwise refuses the row.

mod clause;
mod details;
mod finish;
mod head;
mod said;
mod settle;
mod size;
mod terms;

use sandtable_bolt_action::content::catalogue::{Entry, id_of};
use sandtable_bolt_action::model::{Nation, Quality};
use sandtable_core::{Problem, names};

use self::details::Part;
pub use self::head::Head;
use self::said::{Bought, Count, Group, Said, Who};
use self::terms::Gear;
use super::rows::{Layout, Row};
use crate::index::{Fit, Match, names_no_kind};
use crate::words::{self, Words, has, name_words};
use crate::{DraftUnit, Index};

/// A name that fits more entries than this is too vague to be read as each.
const MOST_READINGS: usize = 12;
const MOST_ROWS: usize = 60;

/// What holds for the whole list.
#[derive(Clone, Copy)]
pub struct Context<'i, 'c> {
    pub index: &'i Index<'c>,
    pub nation: Nation,
    pub layout: Layout,
}

/// A unit whose rows are still being read.
#[derive(Clone)]
pub struct Block<'r, 'i, 'c> {
    pub row: &'r Row,
    pub last_line: usize,
    /// Its first row has a problem, so it only keeps the rows under it from causing more.
    pub is_faulty: bool,
    rows: usize,
    /// Its name, as typed.
    name: &'r str,
    is_plural: bool,
    section: &'r str,
    fields: Option<DraftUnit>,
    /// How many entries its name fits.
    candidates: usize,
    fit: Option<Fit>,
    /// One for each of them that its details suit.
    readings: Vec<Said<'i, 'c>>,
    /// For a name such as "Rifle Squad", the nation's ordinary squads. One of them is meant
    /// if only it comes in the grade that is stated.
    regraded: Vec<Said<'i, 'c>>,
}

impl<'r, 'i, 'c> Block<'r, 'i, 'c> {
    pub fn start(
        row: &'r Row,
        head: Head<'i, 'c>,
        section: &'r str,
        context: Context<'i, 'c>,
    ) -> (Self, Result<(), Problem>) {
        let words = &row.words;
        let mut block = Block {
            row,
            last_line: row.line,
            is_faulty: false,
            rows: 1,
            name: words.typed(head.name.clone()),
            is_plural: head.name.clone().any(|at| words.is_plural(at)),
            section,
            fields: head.fields.clone(),
            candidates: head.found.len(),
            fit: head.fit,
            readings: head.found.iter().map(|&found| Said::new(Some(found), context)).collect(),
            regraded: Vec::new(),
        };
        if head.is_squad() && head.fields.is_none() && names_no_kind(&words[head.name.clone()]) {
            let plain = context.index.list(context.nation).filter(|known| known.is_plain_squad());
            let reading = |known| Said::new(Some(Match { known, variant: None }), context);
            block.regraded.extend(plain.map(reading));
        }
        if block.readings.is_empty() {
            block.readings.push(Said::new(None, context));
        }
        let outcome = if head.name.is_empty() {
            Err(Problem::new(format!("`{}` names no unit", row.whole_text())))
        } else if block.candidates > MOST_READINGS {
            Err(block.ambiguous(head.found.iter().map(|found| found.name().into()).collect()))
        } else {
            block.read(|said| {
                said.read_name(&words[head.name.clone()]);
                said.read(words, head.lead..head.name.start, Part::BeforeName)?;
                said.read(words, head.name.end..words.len(), Part::AfterName)?;
                said.read_cells(row)
            })
        };
        if outcome.is_err() {
            (block.is_faulty, block.readings) = (true, vec![Said::new(None, context)]);
            block.regraded.clear();
        }
        (block, outcome)
    }

    /// Keeps the readings that `read` suits, unless it suits none.
    fn read(&mut self, read: impl Fn(&mut Said) -> Result<(), Problem>) -> Result<(), Problem> {
        let mut first = None;
        self.readings.retain_mut(|said| read(said).map_err(|why| first.get_or_insert(why)).is_ok());
        self.regraded.retain_mut(|said| read(said).is_ok() && said.has_grade() != Some(false));
        if self.readings.iter().all(|said| said.has_grade() == Some(false)) {
            let graded = Vec::from_iter(self.regraded.extract_if(.., |it| it.quality.is_some()));
            if !graded.is_empty() {
                self.candidates += graded.len();
                self.readings = graded;
            }
        }
        first.filter(|_| self.readings.is_empty()).map_or(Ok(()), Err)
    }

    /// The unit, if `row` is more of it.
    pub fn with(&self, row: &Row) -> Result<Self, Problem> {
        if self.rows >= MOST_ROWS {
            return Err(Problem::new(format!("a unit has at most {MOST_ROWS} lines")));
        }
        let mut longer = Block { last_line: row.line, rows: self.rows + 1, ..self.clone() };
        let text = format!("{}{}", if row.setting.bullet == "+" { "+" } else { "" }, row.text());
        let words = Words::of(&text);
        longer.read(|said| {
            said.read(&words, 0..words.len(), Part::Below)?;
            // Easy Army prices the Command Vehicle rule apart from its vehicle.
            let own =
                words.last().and_then(|word| words::number(word)).filter(|_| row.source.is_some());
            let own = own.or(row.price().filter(|_| row.cells.points.is_some()));
            said.points = said.points.map(|points| points.saturating_add(own.unwrap_or(0)));
            Ok(())
        })?;
        Ok(longer)
    }

    /// Whether `row`, which is only a price, is this unit's.
    pub fn awaits_price(&self, row: &Row) -> bool {
        let is_in_text = row.cells.points.is_none();
        is_in_text && row.line == self.last_line + 1 && self.readings[0].points.is_none()
    }

    /// Whether `row` starts with a name for such a unit, even a short one or one that we lack. Its
    /// words would otherwise pass for a description: "Easy Eight" below "Sherman 76".
    pub fn is_named_again(&self, row: &Row, head: &Head) -> bool {
        let is_own = |entry: &Entry| {
            self.readings.iter().filter_map(Said::entry).any(|own| own.id == entry.id)
        };
        let first_phrase = &row.words[..row.words.phrase_end(0)];
        let is_graded_kind = matches!(first_phrase, [.., grade, kind]
            if words::quality(grade).is_some() && ["squad", "team"].contains(&kind.as_str()));
        is_graded_kind || head.found.iter().any(|found| is_own(found.known.entry))
    }

    /// What `longer` has bought since.
    fn added<'l>(&self, longer: &'l Self) -> impl Iterator<Item = &'l Bought<'c>> {
        longer.readings[0].bought.iter().skip(self.readings[0].bought.len())
    }

    /// Whether `longer` has made sense of all of `row`, and has not been given a second grade.
    pub fn is_plainly_more(&self, longer: &Self, row: &Row, is_under: bool) -> bool {
        let (before, said) = (&self.readings[0], &longer.readings[0]);
        let is_typed = said.context.layout == Layout::Typed;
        let names_unit = has(&row.words, &["team", "squad"]);
        let is_doubtful = |it: &Bought| match it.gear {
            Gear::Unknown => is_typed || !is_under || row.has_grade_or_size(),
            Gear::Option(id) => names_unit && said.option(id).is_none(),
            Gear::Other | Gear::Mounted { .. } => names_unit && is_typed,
            _ => false,
        };
        let is_graded = row.words.iter().any(|word| words::quality(word).is_some());
        let is_regraded = is_graded && before.quality.is_some() && is_typed;
        !is_regraded && !self.added(longer).any(is_doubtful)
    }

    /// Whether `row` would give it an upgrade, and does not plainly name a unit.
    pub fn gains_upgrade(&self, longer: &Self, row: &Row) -> bool {
        let said = &longer.readings[0];
        let is_upgrade = |it: &Bought| {
            it.gear == Gear::Carried || said.upgrade(it.gear).is_some_and(|it| it.short.is_none())
        };
        !has(&row.words, &["team", "squad"]) && self.added(longer).any(is_upgrade)
    }
}

impl Said<'_, '_> {
    /// A name may bring a variant or a rank with it: "Marder III", "Major".
    fn read_name(&mut self, name: &[String]) {
        let Some(found) = self.found else { return };
        let is_rank = |id: &&str| self.option(id).is_some_and(|option| option.command.is_some());
        let rank = found.known.option_called(name).filter(is_rank);
        if let Some(id) = found.variant.or(rank) {
            let (gear, count) = (Gear::Option(id), Count::Unstated);
            self.bought.push(Bought { gear, count, is_loose: true, typed: String::new() });
        }
    }

    fn read_cells(&mut self, row: &Row) -> Result<(), Problem> {
        let cells = &row.cells;
        if let Some(cell) = &cells.grade {
            let is_it = |grade: &Quality| matches!(&name_words(cell)[..], [only] if id_of(grade).starts_with(only));
            let grade = Quality::ALL.into_iter().find(is_it);
            self.grade(grade.ok_or_else(|| names::unknown("grade", cell, words::GRADES))?)?;
        }
        let number = |cell: &str, what: &str| {
            let said = name_words(cell);
            let number = match &said[..] {
                [only] => words::number(only).or(words::times(only)),
                [first, unit] if unit == "pt" => words::number(first),
                _ => None,
            };
            let number = number.filter(|_| !cell.starts_with(['-', '−']));
            number.ok_or_else(|| Problem::new(format!("`{cell}` is not a {what}")))
        };
        if let Some(cell) = &cells.men {
            if cell.starts_with(['-', '−']) {
                number(cell, "number of men")?;
            }
            let words = Words::of(cell);
            let not_men = |_| Problem::new(format!("`{cell}` is not a number of men"));
            self.read(&words, 0..words.len(), Part::Size).map_err(not_men)?;
        }
        if let Some(cell) = &cells.count {
            self.count = Some(number(cell, "number of units")?);
        }
        match cells.points.as_deref().map(|cell| number(cell, "price")) {
            Some(Ok(points)) => self.points = Some(points),
            Some(Err(_))
                if cells.points.as_deref().is_some_and(|it| it.eq_ignore_ascii_case("free")) =>
            {
                self.points = Some(0);
            }
            // We price the unit ourselves, so a remark here need not stop it.
            Some(Err(problem)) => self.warn(problem.cause),
            None => {}
        }
        Ok(())
    }
}
