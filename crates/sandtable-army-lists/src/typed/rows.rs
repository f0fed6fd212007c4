//! Splits typed text into rows, and uses a table's header to say what each cell is.

use sandtable_bolt_action::content::catalogue::id_of;
use sandtable_bolt_action::model::Quality;
use sandtable_core::{Problem, names};

use crate::words::{self, BREAK, TIMES, name_words, words};

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];
/// No list is longer or wider, and looking names up takes time.
const MOST_ROWS: usize = 1000;
const LONGEST_ROW: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Unit,
    Grade,
    Men,
    Upgrades,
    Points,
    Platoon,
    /// How many such units there are.
    Copies,
    /// One that says nothing about the unit, such as notes or row numbers.
    Aside,
    Unknown,
}

const HEADINGS: &[(Column, &[&str])] = &[
    (Column::Points, &["pt", "cost", "price", "total"]),
    (
        Column::Grade,
        &["grade", "quality", "experience", "exp", "skill", "rating", "veterancy", "training"],
    ),
    (Column::Men, &["men", "size", "strength", "number", "crew"]),
    (
        Column::Upgrades,
        &["upgrade", "option", "equipment", "weapon", "wargear", "extra", "variant"],
    ),
    (Column::Copies, &["qty", "quantity", "count"]),
    (Column::Platoon, &["platoon"]),
    (Column::Aside, &["note", "comment", "remark", "dice", "no", "id", "painted", "page"]),
    (Column::Unit, &["unit", "name", "squad", "entry"]),
];

#[derive(Default)]
pub struct Row {
    pub line: usize,
    /// The cells that are not empty, the unit's first.
    pub cells: Vec<String>,
    /// What a table's own columns hold, if it has them.
    pub grade: Option<String>,
    pub men: Option<String>,
    pub points: Option<String>,
    pub copies: Option<String>,
    pub platoon: Option<String>,
    /// Whether a table has it under Upgrades, with no name beside them.
    pub only_upgrades: bool,
    pub above_header: bool,
    pub below_header: bool,
    /// How far it is set in. A table's row with no unit is set in furthest.
    pub indent: usize,
}

impl Row {
    pub fn text(&self) -> String {
        self.cells.join(", ")
    }

    pub fn words(&self) -> Vec<String> {
        words(&self.text())
    }

    /// Its words, with those of its own columns.
    pub fn all_words(&self) -> Vec<String> {
        let columns = [&self.grade, &self.men, &self.points].into_iter().flatten();
        words(&self.cells.iter().chain(columns).cloned().collect::<Vec<_>>().join(BREAK))
    }

    /// The columns' cells as words that say what they are: `veteran, 5 men, 85 pts`.
    pub fn column_words(&self) -> Result<Vec<String>, Problem> {
        let mut all = Vec::new();
        all.extend(self.grade.as_deref().map(grade).transpose()?);
        if let Some(cell) = &self.men {
            all.extend([amount(cell, "number of men")?.to_string(), "men".into()]);
        }
        // We price the unit ourselves, so a formula or a remark here does no harm.
        if let Some(points) = self.points.as_deref().and_then(|cell| amount(cell, "price").ok()) {
            all.extend([points.to_string(), "pt".into()]);
        }
        Ok(all)
    }
}

fn grade(cell: &str) -> Result<String, Problem> {
    let all = words(cell);
    let found = all.iter().find_map(|word| words::quality(word).or(initial(word)));
    found.map(id_of).ok_or_else(|| names::unknown("grade", cell, words::GRADES))
}

/// The grade that a lone letter stands for.
pub fn initial(word: &str) -> Option<Quality> {
    Quality::ALL.into_iter().find(|&grade| word.len() == 1 && id_of(grade).starts_with(word))
}

/// The number in a cell such as `10`, `10.0`, `ten men` or `NCO + 9`.
pub fn amount(cell: &str, what: &str) -> Result<u32, Problem> {
    let part = |part: &str| {
        let all = name_words(part);
        let mut said =
            all.iter().filter(|word| !["men", "pt", "crew", "rifle"].contains(&word.as_str()));
        match (said.next()?.as_str(), said.next()) {
            ("nco" | "officer", None) => Some(1),
            (word, next) if next.is_none_or(|next| next == "nco" || next == "officer") => {
                words::number(word.trim_start_matches(TIMES))
            }
            _ => None,
        }
    };
    let whole = cell.split('(').next().unwrap_or(cell).trim();
    let sum = whole.split('+').try_fold(0u32, |sum, one| sum.checked_add(part(one)?));
    sum.filter(|_| !whole.starts_with(['-', '−']))
        .ok_or_else(|| Problem::new(format!("`{cell}` is not a {what}")))
}

pub fn read(text: &str) -> Result<Vec<Row>, Problem> {
    let filled = text.lines().zip(1..).filter(|(line, _)| line.chars().any(char::is_alphanumeric));
    if filled.clone().count() > MOST_ROWS {
        return Err(Problem::new(format!("a list has at most {MOST_ROWS} lines")));
    }
    let too_long =
        |line: &str| line.trim_end_matches(DELIMITERS).trim_end().chars().count() > LONGEST_ROW;
    if let Some((_, line)) = filled.clone().find(|(line, _)| too_long(line)) {
        let cause = format!("a line has at most {LONGEST_ROW} characters");
        return Err(Problem::new(cause).at_line(line));
    }
    let header = filled.clone().find_map(|(line, _)| {
        DELIMITERS.into_iter().find(|&delimiter| columns(line.split(delimiter)).is_some())
    });
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(header.unwrap_or('\t') as u8);
    let (mut rows, mut known): (Vec<Row>, Vec<Column>) = Default::default();
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(|why| Problem::new(why.to_string()))?;
        // The reader places a record before the blank lines that it has skipped.
        let (byte, line) =
            record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let line = line + text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let cells: Vec<&str> = record.iter().collect();
        if !cells.iter().any(|cell| is_filled(cell)) || cells[0].starts_with("sep=") {
            continue;
        }
        if cells.concat().trim().len() > 2 * LONGEST_ROW {
            return Err(Problem::new("a quotation mark is never closed").at_line(line));
        }
        let tabled = columns(cells.iter().copied());
        if tabled.is_some() || is_loose_header(&cells.join(" ")) {
            let first = known.is_empty();
            rows.iter_mut().filter(|_| first).for_each(|row| row.above_header = true);
            known = tabled.unwrap_or(vec![Column::Unknown]);
        } else {
            rows.push(row(line, cells, &known));
        }
    }
    Ok(rows)
}

fn is_filled(cell: &str) -> bool {
    let blanks = ["none", "n/a", "na", "nil"];
    cell.chars().any(char::is_alphanumeric)
        && !blanks.contains(&cell.trim().to_lowercase().as_str())
}

fn heading(words: &[String]) -> Column {
    let found = HEADINGS.iter().find(|(_, headings)| words::has(words, headings));
    found.map_or(Column::Unknown, |(column, _)| *column)
}

/// What each column holds, if `cells` are a header.
fn columns<'t>(cells: impl Iterator<Item = &'t str>) -> Option<Vec<Column>> {
    let cells: Vec<Vec<String>> = cells.map(words).collect();
    let mut all: Vec<Column> = cells.iter().map(|cell| heading(cell)).collect();
    // A first column with no heading, or only `#`, numbers the rows.
    if cells.first()?.is_empty() {
        all[0] = Column::Aside;
    }
    if !all.contains(&Column::Men) {
        all.iter_mut()
            .filter(|column| **column == Column::Copies)
            .for_each(|column| *column = Column::Men);
    }
    let has_numbers =
        cells.iter().flatten().any(|word| word.trim_start_matches(TIMES).parse::<u32>().is_ok());
    let details = [Column::Grade, Column::Men, Column::Upgrades, Column::Points];
    (!has_numbers
        && all.contains(&Column::Unit)
        && all.iter().any(|column| details.contains(column)))
    .then_some(all)
}

/// Whether `line` is a header whose columns are parted only by spaces.
fn is_loose_header(line: &str) -> bool {
    let all: Vec<String> = name_words(line).into_iter().filter(|word| word != "of").collect();
    all.len() > 2 && all.chunks(1).all(|word| heading(word) != Column::Unknown)
}

fn row(line: usize, mut cells: Vec<&str>, columns: &[Column]) -> Row {
    let indent = cells.iter().take_while(|cell| cell.is_empty()).count()
        + cells[0].chars().take_while(|letter| letter.is_whitespace()).count();
    let mut row = Row { line, indent, below_header: !columns.is_empty(), ..Row::default() };
    while cells.len() > columns.len() && cells.last().is_some_and(|cell| !is_filled(cell)) {
        cells.pop();
    }
    // Unquoted commas, or tabs doubled to line things up, shift the cells. Content then decides.
    let at = |wanted| {
        columns.iter().position(|column| *column == wanted).and_then(|index| cells.get(index))
    };
    let shifted = cells.len() > columns.len()
        || at(Column::Grade).is_some_and(|cell| amount(cell, "").is_ok())
        || at(Column::Men).is_some_and(|cell| words::quality(&words(cell).concat()).is_some());
    if !shifted && at(Column::Unit).is_some_and(|cell| !is_filled(cell)) {
        row.indent = usize::MAX;
        let mut filled = columns.iter().zip(&cells).filter(|(_, cell)| is_filled(cell));
        row.only_upgrades = at(Column::Upgrades).is_some_and(|cell| is_filled(cell))
            && filled.all(|(column, _)| ![Column::Unit, Column::Unknown].contains(column));
    }
    for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| is_filled(cell)) {
        let cell = without_decimals(cell.trim());
        match columns.get(index).filter(|_| !shifted) {
            Some(Column::Unit) => row.cells.insert(0, cell),
            Some(Column::Grade) => row.grade = Some(cell),
            Some(Column::Men) if row.men.is_none() && !cell.contains(char::is_whitespace) => {
                row.men = Some(cell)
            }
            Some(Column::Men) if amount(&cell, "").is_ok() => row.men = Some(cell),
            Some(Column::Points) if amount(&cell, "").is_ok() => row.points = Some(cell),
            Some(Column::Copies) => row.copies = Some(cell),
            Some(Column::Platoon) => row.platoon = Some(cell),
            Some(Column::Aside) => {}
            Some(Column::Upgrades) if cell == "0" => {}
            _ if cell.starts_with('=') => {}
            _ => row.cells.push(cell),
        }
    }
    row
}

/// A spreadsheet may write 1250 as `1250.00`, `1250,0` or `1,250`.
fn without_decimals(cell: &str) -> String {
    const THOUSANDS: usize = 3;
    match cell.split_once(['.', ',']).filter(|(whole, _)| whole.parse::<u32>().is_ok()) {
        Some((whole, rest))
            if rest.len() == THOUSANDS && whole.len() == 1 && rest.parse::<u32>().is_ok() =>
        {
            format!("{whole}{rest}")
        }
        Some((whole, rest)) if rest.parse() == Ok(0) => whole.to_owned(),
        _ => cell.to_owned(),
    }
}
