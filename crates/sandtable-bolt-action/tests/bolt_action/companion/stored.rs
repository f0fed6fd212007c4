use serde_json::{Value, json};

use super::*;

/// Stored in turn 2, between a shot's roll to hit and its roll to damage. Never regenerate it.
const FORMAT_1: &str = include_str!("format-1.json");

fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut stored = serde_json::from_str(FORMAT_1).unwrap();
    edit(&mut stored);
    stored.to_string()
}

#[test]
fn a_battle_of_format_1_opens_whole_and_goes_on_or_back() {
    let mut table = Table(Battle::open(FORMAT_1).unwrap());
    let screen = table.0.screen();
    assert_eq!((screen.turn, screen.units[C.index()].ranging), (2, Some((B, 5))));
    assert!(screen.notice.is_none());
    table.score(1, 0).has(B, 4, 2, None).rolls("To damage: 3 dice, 4+", 0).has(B, 4, 3, None);
    while table.0.screen().can_undo {
        table.enter(Input::Undo);
    }
    table.asks("Set up the table").has(B, 5, 0, None).score(0, 0);
}

#[test]
fn if_its_last_entries_no_longer_play_the_units_stay_as_they_were_left() {
    let stored = edited(|it| it["entries"] = json!([{ "of-another-release": 1 }]));
    let mut table = Table(Battle::open(&stored).unwrap());
    assert!(table.0.screen().notice.is_some());
    table.done().has(A, 5, 0, Some(Fire)).has(B, 4, 2, None);
}

#[test]
fn a_newer_or_a_damaged_battle_is_refused_with_the_cause() {
    let units = |it: &mut Value| it["base"]["position"]["units"] = json!([]);
    for (stored, cause) in [
        (edited(|it| it["format"] = json!(2)), "format 2, and this release reads format 1"),
        (edited(units), "wrong number of units"),
        (FORMAT_1[..500].to_owned(), "the companion game"),
    ] {
        let problem = Battle::open(&stored).err().unwrap().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}
