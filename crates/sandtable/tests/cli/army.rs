use serde_json::Value;

use crate::{assert_fails, json, sandtable};

const ARMIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/armies");

#[test]
fn the_worked_lists_get_their_prices_and_verdicts() {
    let expected: Value = serde_json::from_str(include_str!("armies/expected.json")).unwrap();
    for (file, fields) in expected.as_object().unwrap() {
        let output = sandtable("army check --json").current_dir(ARMIES).arg(file).output().unwrap();
        let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
        report["unit_points"] =
            report["units"].as_array().unwrap().iter().map(|unit| unit["points"].clone()).collect();
        for (key, value) in fields.as_object().unwrap() {
            assert_eq!(&report[key], value, "{file}: {report}");
        }
        assert_eq!(output.status.code(), Some(i32::from(fields["legal"] == false)));
    }
}

#[test]
fn limits_and_unknown_names_set_the_exit_code() {
    sandtable("army check bulge-us.txt bulge-germany.txt --points 380")
        .current_dir(ARMIES)
        .assert()
        .code(1);
    sandtable("army check bulge-us.txt --event tournament").current_dir(ARMIES).assert().code(0);
    let typo = "US\nInfantry Sqad, Regular, 10";
    assert_fails(
        sandtable("army check -").write_stdin(typo),
        2,
        "line 2: unknown unit `Infantry Sqad`",
    );
}

#[test]
fn lists_replace_a_scenarios_forces() {
    let line =
        "simulate bulge --games 1 --players random,random --armies one-squad.txt,bulge-us.txt";
    assert_eq!(json(sandtable(line).current_dir(ARMIES))["games"], 1);
    let illegal = line.replace("one-squad", "too-many-lmgs");
    assert_fails(sandtable(&illegal).current_dir(ARMIES), 2, "1 × LMG, not 2");
}
