//! The one writer of CSV. Cells hold names from players' files, which must stay text.

use csv::{QuoteStyle, WriterBuilder};

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet may start a new cell at these too, unless they are in quotes.
const OTHER_SEPARATORS: [char; 2] = [';', '\t'];

/// For a spreadsheet: with its text in quotes, and the mark without which Excel misreads UTF-8.
pub fn marked(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    write(BYTE_ORDER_MARK, QuoteStyle::NonNumeric, rows)
}

/// For a table of figures that is piped to a program, which would take a mark for part of the
/// first column's name.
pub fn plain(rows: &[Vec<String>]) -> String {
    let may_split = rows.iter().flatten().any(|cell| cell.contains(OTHER_SEPARATORS));
    write("", if may_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary }, rows)
}

fn write(
    start: &str,
    quotes: QuoteStyle,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    let mut writer =
        WriterBuilder::new().flexible(true).quote_style(quotes).from_writer(Vec::from(start));
    for row in rows {
        let cells = row.into_iter().map(|cell| guarded(cell.as_ref()));
        writer.write_record(cells).expect("memory can be written to");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("the cells are text")
}

/// Puts a `'` before what a spreadsheet would run as a formula.
fn guarded(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_number = cell.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number { format!("'{cell}") } else { cell.into() }
}
