//! What a record costs.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::sandtable;

fn only_file(folder: &TempDir) -> PathBuf {
    fs::read_dir(folder).unwrap().next().unwrap().unwrap().path()
}

#[test]
fn positions_are_a_small_part_of_a_record_and_every_line_has_facts() {
    for scenario in ["meeting-1000", "crossroads"] {
        let folder = TempDir::new().unwrap();
        sandtable(&format!("simulate {scenario} --games 1 --save"))
            .arg(folder.path())
            .assert()
            .success();
        let text = fs::read_to_string(only_file(&folder)).unwrap();
        let record: Value = serde_json::from_str(&text).unwrap();
        let steps = record["inputs"].as_array().unwrap();
        let positions = steps.iter().filter_map(|step| step.get("snapshot").or(step.get("patch")));
        let bytes: usize = positions.map(|it| it.to_string().len()).sum();
        assert!(bytes < text.len() / 3, "{bytes} of {}", text.len());
        for line in steps.iter().filter_map(|step| step["log"].as_array()).flatten() {
            assert!(line["facts"]["event"].is_string(), "{line}");
        }
    }
}
