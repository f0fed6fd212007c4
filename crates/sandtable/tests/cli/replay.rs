use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_fails, sandtable, text};

fn record() -> Value {
    let folder = TempDir::new().unwrap();
    text(sandtable("simulate bulge --games 1 --save").arg(folder.path()));
    let file = folder.path().join("quick-quick-seed1-00001.json");
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn replay(record: impl ToString) -> Command {
    let mut command = sandtable("replay -");
    command.write_stdin(record.to_string());
    command
}

#[test]
fn a_sound_record_gives_its_result_and_digest() {
    let record = record();
    let (winner, digest) = (&record["winner"], &record["digest"]);
    let inputs = record["inputs"].as_array().unwrap().len();
    let expected =
        json!({ "finished": true, "winner": winner, "inputs": inputs, "digest": digest });
    assert_eq!(crate::json(&mut replay(&record)), expected);
    assert!(text(&mut replay(&record)).contains(digest.as_str().unwrap()));
}

#[test]
fn a_record_that_diverges_is_a_negative_verdict_naming_the_input() {
    let mut record = record();
    record["inputs"][6]["input"] = json!({ "roll": [200] });
    assert_fails(&mut replay(record), 1, "diverges at input 7");
}

#[test]
fn a_file_that_is_no_record_is_bad_input() {
    let mut record = record();
    assert_fails(&mut replay(&record.to_string()[..30]), 2, "line 1, column 30");
    assert_fails(&mut replay("game = 'bolt-action'"), 2, "this is not a game record");
    record["setup"] = json!(4);
    assert_fails(&mut replay(&record), 2, "standard input, setup");
    record["game"] = json!("chess");
    assert_fails(&mut replay(&record), 2, "unknown game `chess`");
    record["format"] = json!(3);
    assert_fails(&mut replay(&record), 2, "version 3, and this release reads up to version 2");
    assert_fails(&mut sandtable("replay missing.json"), 2, "missing.json: cannot read it");
}
