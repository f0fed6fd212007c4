//! A file of questions: one in TOML or JSON, or many in JSON Lines.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{Location, Problem, text};

const LARGEST_QUESTION_KIB: usize = 64;

/// The text of one question.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Its line, in a file of JSON Lines.
    pub line: Option<usize>,
    text: &'a str,
}

/// The questions of a file, which are not read yet so that a bad one spoils no other.
pub fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> + Clone {
    let is_json = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let numbered = lines.clone().map(|(text, line)| Entry { line: Some(line), text });
    // A file of one question has no line that is an object by itself and names its game.
    let is_question =
        |line: &str| line.trim_start().starts_with('{') && line.to_lowercase().contains("\"game\"");
    let is_whole = |line: &str| line.starts_with('{') && is_json(line);
    let several = lines.any(|(line, _)| is_whole(line) || is_question(line) && is_json(line))
        && !is_json(text);
    numbered.take_while(move |_| several).chain((!several).then_some(Entry { line: None, text }))
}

impl Entry<'_> {
    pub fn read(self) -> Result<Value, Problem> {
        if self.text.len() > LARGEST_QUESTION_KIB << 10 {
            return Err(Problem::new(format!(
                "a question holds at most {LARGEST_QUESTION_KIB} KiB; for several, write one to a line"
            )));
        }
        let start = self.text.trim_start();
        let is_list = start.strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('{'));
        if self.line.is_none() && !start.starts_with('{') && !is_list {
            return text::from_toml(self.text);
        }
        let value = text::from_json(self.text).map_err(|mut problem| {
            // The caller names the line of the file, which is all of this text.
            problem.place.retain(|it| self.line.is_none() || !matches!(it, Location::Line(_)));
            problem
        })?;
        let (fields, all_colons) = (fields_in(&value), self.text.bytes().filter(|&it| it == b':'));
        // Counting them all is far quicker, and mostly settles it.
        if fields < all_colons.count() && fields < colons_in(self.text) {
            return Err(Problem::new("a field is given twice"));
        }
        Ok(value)
    }
}

fn fields_in(value: &Value) -> usize {
    match value {
        Value::Object(fields) => fields.values().map(|field| 1 + fields_in(field)).sum(),
        Value::Array(items) => items.iter().map(fields_in).sum(),
        _ => 0,
    }
}

/// The colons of `json` that are outside its strings: one for each field as it was written.
fn colons_in(json: &str) -> usize {
    let (mut colons, mut quoted, mut escaped) = (0, false, false);
    for byte in json.bytes() {
        quoted ^= byte == b'"' && !escaped;
        colons += usize::from(byte == b':' && !quoted);
        escaped = byte == b'\\' && !escaped;
    }
    colons
}
