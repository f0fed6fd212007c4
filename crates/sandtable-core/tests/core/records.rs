use std::sync::Arc;

use sandtable_core::testing::skirmish::{Decision, Skirmish};
use sandtable_core::{Divergence, Faces, Input, Playthrough, Record, Side, Thrown, Winner};
use serde_json::json;

use crate::setup;

type Skirmishing = Playthrough<Skirmish>;

/// Both sides hide, A searches the wrong ruin, and B finds A's sniper and shoots him.
fn play(inputs: usize) -> Skirmishing {
    let all = [
        Input::Decision(Side::A, Decision::Hide(2)),
        Input::Decision(Side::B, Decision::Hide(1)),
        Input::Decision(Side::A, Decision::Search(0)),
        Input::Decision(Side::B, Decision::Search(2)),
        Input::Roll(Faces::from_slice(&[5])),
    ];
    let mut game = Playthrough::new(Arc::new(setup()));
    for input in &all[..inputs] {
        game.apply(input).unwrap();
    }
    game
}

fn diverges_at(record: &Record) -> usize {
    match Skirmishing::replay(record).err() {
        Some(Divergence::At { input, .. }) => input,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_record_keeps_faces_audiences_and_the_result() {
    let record = play(5).record();
    assert_eq!(record.winner, Some(Winner::B));
    assert_eq!(record.inputs[4].log[0].dice, Some(Thrown { faces: vec![5], need: Some(4) }));
    let hiding = &record.inputs[0].log[0];
    assert!(hiding.is_for(Some(Side::A)) && !hiding.is_for(Some(Side::B)) && !hiding.is_for(None));
}

#[test]
fn a_tampered_record_names_the_input() {
    let mut illegal = play(5).record();
    illegal.inputs[2].input = Input::Decision(Side::A, json!({ "search": 9 }));
    assert_eq!(diverges_at(&illegal), 3);

    let mut other_dice = play(5).record();
    other_dice.inputs[4].input = Input::Roll(Faces::from_slice(&[1]));
    assert_eq!(diverges_at(&other_dice), 5);

    assert_eq!(diverges_at(&Record { digest: "0".into(), ..play(5).record() }), 5);
    assert_eq!(diverges_at(&Record { winner: Some(Winner::A), ..play(5).record() }), 5);
}

#[test]
fn a_game_that_no_longer_replays_resumes_from_its_latest_position() {
    let mut record = play(4).record();
    record.inputs[0].input = Input::Decision(Side::A, json!("a decision of an older release"));
    assert_eq!(diverges_at(&record), 1);
    let resumed = Skirmishing::resume(&record.setup, record.inputs.clone()).unwrap();
    assert_eq!(resumed.state(), play(4).state());
    let (earlier, applied) = resumed.moment_reached_by(&record.inputs[..2]).unwrap();
    assert_eq!((earlier.state(), applied), (play(2).state(), 2));

    record.inputs[3].input = Input::Decision(Side::B, json!({ "search": 9 }));
    let resumed = Skirmishing::resume(&record.setup, record.inputs).unwrap();
    assert_eq!((resumed.steps().len(), resumed.state()), (3, play(3).state()));
}

#[test]
fn a_moment_plays_on_as_the_whole_game_does() {
    let (second, third) = (play(2), play(3));
    let (step, moment) = second.moment_after(&third.steps()[2].input).unwrap();
    assert_eq!((&step, moment.state()), (&third.steps()[2], third.state()));
    assert!(moment.steps().is_empty());
}

#[test]
fn a_newer_format_is_refused_naming_both_versions() {
    let problem = Record::parse(br#"{"format": 9, "unheard of": true}"#).unwrap_err();
    assert!(
        problem.cause.contains("version 9") && problem.cause.contains("version 1"),
        "{problem}"
    );
}

#[test]
fn a_cut_off_record_names_the_place() {
    let json = play(5).record().to_json();
    let problem = Record::parse(&json.as_bytes()[..40]).unwrap_err();
    assert_eq!(problem.place.as_deref(), Some("line 1, column 40"));
}
