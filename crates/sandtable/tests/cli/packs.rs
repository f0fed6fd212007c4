//! Data packs, and the parts of `rules` that show what they and the switches change.

use std::fs;

use tempfile::TempDir;

use crate::{assert_fails, json, sandtable, text};

const PACK: &str = "game = 'bolt-action'\nweapons.lmg.shots = 9\n";

#[test]
fn a_record_replays_without_the_pack_that_it_was_played_with() {
    let folder = TempDir::new().unwrap();
    let (pack, records) = (folder.path().join("club.toml"), folder.path().join("records"));
    fs::write(&pack, PACK).unwrap();
    let mut simulate = sandtable("simulate bulge --games 1 --players random,random --data-pack");
    text(simulate.arg(&pack).arg("--save").arg(&records));
    fs::remove_file(&pack).unwrap();

    let record = fs::read_dir(records).unwrap().next().unwrap().unwrap().path();
    assert_eq!(json(sandtable("replay").arg(&record))["finished"], true);
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(record).unwrap()).unwrap();
    let weapons = stored["setup"]["weapons"].as_array().unwrap();
    assert!(weapons.iter().any(|weapon| weapon["name"] == "LMG" && weapon["shots"] == 9));
    assert!(stored["setup"]["summary"].as_str().unwrap().ends_with("Data from club.toml."));
}

#[test]
fn a_faulty_pack_is_blamed_by_every_command_that_takes_one() {
    let folder = TempDir::new().unwrap();
    for line in ["rules bolt-action", "simulate bulge", "serve --no-open --port 0 --data ."] {
        let mut command = sandtable(line);
        command
            .current_dir(&folder)
            .args(["--data-pack", "-"])
            .write_stdin(PACK.replace("shots", "shoots"));
        assert_fails(
            &mut command,
            2,
            "error: standard input, line 2, weapons.lmg.shoots: unknown field",
        );
    }
}

#[test]
fn a_search_finds_rules_with_their_other_edition_and_rows_of_charts() {
    let rally = text(&mut sandtable("rules bolt-action --search ba-ord-5"));
    assert!(
        rally.contains("With old-rally, as in 2e: A passed Rally") && !rally.contains("BA-ORD-4")
    );
    let found = json(
        sandtable("rules bolt-action --data-pack - --search").arg("Weapons LMG").write_stdin(PACK),
    );
    assert_eq!(
        found["charts"][0]["rows"],
        serde_json::json!([["lmg", "36", "9", "–", "–", "team"]])
    );
    assert_eq!(
        text(&mut sandtable("rules bolt-action --search jetpack")),
        "Nothing has all of those words.\n"
    );
}

#[test]
fn the_sheet_is_for_the_chosen_switches() {
    let [new, old] =
        ["3e", "2e"].map(|rules| text(sandtable("rules bolt-action --sheet --rules").arg(rules)));
    assert!(new.contains("hits on a 4+") && !new.contains("Hit on a 3+"));
    assert!(old.contains("Hit on a 3+") && !old.contains("hits on a 4+"));
}
