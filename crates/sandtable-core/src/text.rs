//! Users' files: the one place that knows about encodings, TOML and JSON.

mod quotes;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

pub use self::quotes::with_straight_quotes;
use crate::{FieldPath, Location, PathKey, Problem, ProblemKind, names};

/// How much the detector is shown after a file's opening ASCII. It reads only a few MB a second.
const SAMPLE_BYTES: usize = 64 << 10;

/// Turns a file into text with Unix line ends, whether it was saved as UTF-8 (with or without a
/// byte order mark), as UTF-16 (with one) or in a code page such as Windows-1250.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    let (text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if damaged {
        return Err(Problem::new(format!("the file is not valid {}", encoding.name())));
    }
    if text.contains('\0') {
        return Err(Problem::new("the file is not text; save it as UTF-8"));
    }
    if text.trim().is_empty() {
        return Err(Problem::new("the file is empty"));
    }
    Ok(with_unix_line_ends(&text))
}

pub fn with_unix_line_ends(text: &str) -> String {
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into(),
    }
}

/// What follows the marks, if `line` is a Markdown fence such as a chat puts round a pasted file.
pub fn fence_label(line: &str) -> Option<&str> {
    let line = line.trim();
    (line.starts_with("```") || line.starts_with("~~~"))
        .then(|| line.trim_start_matches(['`', '~']).trim_start())
}

/// Blames the first Markdown fence in TOML or JSON that could not be read, if it has one.
pub fn stray_fence(text: &str) -> Option<Problem> {
    const CAUSE: &str = "this is a Markdown code fence; keep only the lines between the fences";
    // A string of several lines may hold a fence.
    let mut in_string = false;
    let index = text.lines().position(|line| {
        let is_fence = !in_string && fence_label(line).is_some();
        in_string ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        is_fence
    })?;
    Some(Problem::new(CAUSE).at_line(index + 1))
}

pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let text = &*with_straight_quotes(text);
    toml::from_str(text).map_err(|error| {
        if let Some(fence) = stray_fence(text) {
            return fence;
        }
        let mut problem = explain(error.message(), "value");
        let Some(span) = error.span() else { return problem };
        if let Some(opening) = quotes::unclosed_block(text).filter(|&at| at <= span.start) {
            let marks = &text[opening..opening + 3];
            let cause = format!("the text that starts here is never closed; end it with {marks}");
            return Problem::new(cause).at_line_of(text, opening);
        }
        // Text pasted from a web page has these, and they cannot be seen.
        let start =
            text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        if line.contains('\u{a0}') {
            problem.cause += " (the line has a no-break space; type an ordinary one)";
        } else if line.contains(quotes::is_curly) && toml::de::DeTable::parse(text).is_err() {
            problem.cause +=
                " (the line has a curly quote; put text between straight ones, \"so\")";
        }
        problem.at_line_of(text, span.start)
    })
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        if let Some(mut fence) = stray_fence(text) {
            fence.place.push(Location::Column(1));
            return fence;
        }
        let (message, line, column) = (error.to_string(), error.line(), error.column());
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
        explain(cause, "value").within(Location::Column(column)).at_line(line)
    })
}

/// Reads part of a JSON document. A problem is placed by its path of fields.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let problem = explain(&error.inner().to_string(), "value");
        let keys = error.path().iter().map(|segment| match segment {
            Segment::Seq { index } => PathKey::Index(*index),
            other => PathKey::Field(other.to_string()),
        });
        let path = FieldPath(keys.collect());
        if path.0.is_empty() { problem } else { problem.under(path) }
    })
}

/// The value of an enum that files call `name`. `noun` is what to call it in a problem.
pub fn from_name<T: DeserializeOwned>(noun: &str, name: &str) -> Result<T, Problem> {
    serde_json::from_value(name.into()).map_err(|error| explain(&error.to_string(), noun))
}

/// Types what serde and the parsers report only as text, and turns a list of every expected name
/// into a suggestion of the nearest. `noun` is what to call the value of an enum.
fn explain(message: &str, noun: &str) -> Problem {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(name)) => names::unknown("field", name, quoted),
        (Some("unknown variant"), Some(name)) => names::unknown(noun, name, quoted),
        (Some("missing field"), Some(name)) => {
            Problem::of(ProblemKind::MissingField(name.into()), message.trim())
        }
        (_, None) if message.contains("recursion") && !message.contains('"') => {
            Problem::of(ProblemKind::TooDeep, message.trim())
        }
        _ => Problem::new(in_plain_words(message.trim())),
    }
}

/// Replaces the name of the Rust type that serde expected.
fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative or huge",
        "i8" | "i16" | "i32" | "i64" => "a whole number that is not huge",
        "f64" => "a number",
        other if other.starts_with("struct ") => "a table of fields",
        other => other,
    };
    format!("{found}, expected {expected}")
}
