//! Checking that each floor of a game's crate uses only the floors beneath it.

use std::fs;
use std::path::Path;

/// Each floor, with the others that it may use.
const FLOORS: &[(&str, &[&str])] = &[
    ("model", &[]),
    ("combat", &["model"]),
    ("content", &["model", "combat"]),
    ("play", &["model", "combat"]),
    ("plan", &["model", "combat", "play"]),
    ("bots", &["model", "combat", "play", "plan"]),
    ("odds", &["model", "combat", "content", "play", "plan"]),
    ("show", &["model", "combat", "content", "play", "plan"]),
    ("companion", &["model", "combat", "content", "play", "show"]),
];

/// Every path in the crate at `src` that leads above or beside its floor, or to the crate's root,
/// and every file that is on no floor. `lib.rs` and `game.rs` may use anything.
pub fn floor_faults(src: &Path) -> Vec<String> {
    let mut faults = Vec::new();
    let mut paths = vec![src.to_owned()];
    while let Some(path) = paths.pop() {
        let file = path.strip_prefix(src).expect("the path is under src");
        if path.is_dir() {
            let entries = fs::read_dir(&path).expect("a readable folder");
            paths.extend(entries.map(|entry| entry.expect("a readable entry").path()));
        } else if file.extension().is_some_and(|it| it == "rs") {
            faults.extend(file_faults(file, &fs::read_to_string(&path).expect("a readable file")));
        }
    }
    faults.sort();
    faults
}

fn file_faults(file: &Path, source: &str) -> Vec<String> {
    let stem = file.with_extension("");
    let module: Vec<&str> =
        stem.iter().flat_map(|it| it.to_str()).filter(|&it| it != "mod").collect();
    let file = file.display();
    let (floor, beneath) = match FLOORS.iter().find(|(floor, _)| *floor == module[0]) {
        Some(found) => found,
        None if matches!(module[..], ["lib" | "game"]) => return vec![],
        None => return vec![format!("{file} is on no floor")],
    };
    let tokens = tokens(source);
    // For each open brace, whether it is that of a module written within the file.
    let mut braces = Vec::new();
    let mut used = Vec::new();
    for at in 0..tokens.len() {
        let depth = module.len() + braces.iter().filter(|&&is_module| is_module).count();
        match (&tokens[..at], &tokens[at..]) {
            (before, ["{", ..]) => braces.push(matches!(before, [.., "mod", _])),
            (_, ["}", ..]) => braces.truncate(braces.len().saturating_sub(1)),
            (_, path @ ["crate" | "super", ":", ":", ..]) => follow(path, depth, &mut used),
            _ => {}
        }
    }
    used.retain(|name| name != floor && !beneath.contains(name));
    used.sort_unstable();
    used.dedup();
    used.into_iter().map(|name| format!("{file} uses crate::{name}")).collect()
}

/// Adds to `used` the items of the crate's root that `path` goes through, from a module that is
/// `depth` levels down.
fn follow<'a>(path: &[&'a str], depth: usize, used: &mut Vec<&'a str>) {
    match path {
        ["crate", ":", ":", rest @ ..] => follow(rest, 0, used),
        ["super", ":", ":", rest @ ..] => follow(rest, depth.saturating_sub(1), used),
        ["{", ..] => {
            let mut nesting = 0;
            for (at, &token) in path.iter().enumerate() {
                nesting += i32::from(token == "{") - i32::from(token == "}");
                match (nesting, token) {
                    (0, _) => break,
                    (1, "{" | ",") => follow(&path[at + 1..], depth, used),
                    _ => {}
                }
            }
        }
        [name, ..] if depth == 0 && *name != "}" => used.push(name),
        _ => {}
    }
}

/// The words and punctuation marks of Rust source, without line comments and literal text.
fn tokens(mut source: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        let past = |end: &str, from: usize| {
            source[from..].find(end).map_or(source.len(), |at| from + at + end.len())
        };
        let length = match source.as_bytes() {
            [b'/', b'/', ..] => past("\n", 0),
            [b'r', b'#', b'"', ..] => past("\"#", 3),
            [b'\'', b'\\', ..] => past("'", 3),
            [b'\'', _, b'\'', ..] => 3,
            [b'"', rest @ ..] => {
                let mut escaped = false;
                let closes = |&byte: &u8| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                };
                rest.iter().position(closes).map_or(source.len(), |at| at + 2)
            }
            _ => {
                let word = source.find(|c| !is_word(c)).unwrap_or(source.len());
                let length = word.max(first.len_utf8());
                tokens.extend((!first.is_whitespace()).then_some(&source[..length]));
                length
            }
        };
        source = &source[length..];
    }
    tokens
}
