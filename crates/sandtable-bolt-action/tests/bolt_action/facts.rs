//! What the report says, for programs.

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::model::Edge;
use sandtable_core::Presentation;
use serde_json::{Value, json};

use crate::deployment::{pair, reserving};
use crate::umpire::*;

/// The facts of the lines that `reader` may read.
fn facts(game: &Game, reader: Side) -> Value {
    let entries =
        game.0.log.entries.iter().filter(|it| it.audience.is_none_or(|side| side == reader));
    entries.map(|it| json!(BoltAction::facts(&game.0.setup, &it.event).unwrap())).collect()
}

#[test]
fn a_shot_says_who_fired_at_whom_and_with_what_result() {
    let mut game = duel(RIFLES, RIFLES, 18).band("crops", 38, 43).start();
    game.order(A, Advance).go(2.25).shoot(B).hit(5, "65511").damage(4, "441").save(5, "51");
    let expected = json!([
        {"event": "die-drawn", "result": {"side": "a"}},
        {"event": "order", "actor": 0, "result": {"order": "advance"}},
        {"event": "move", "actor": 0, "result": {"inches": 2.3}},
        {"event": "fire", "actor": 0, "target": 1},
        {"event": "to-hit", "actor": 0, "target": 1,
         "result": {"weapons": {"rifle": 5}, "shots": 5, "need": 5, "hits": 3}},
        {"event": "pins", "target": 1, "result": {"pins": 1}},
        {"event": "to-damage", "target": 1, "result": {"need": 4, "damaging": 2}},
        {"event": "cover-save", "target": 1, "result": {"need": 5, "saved": 1}},
        {"event": "casualties", "target": 1, "result": {"men": 1}},
    ]);
    assert_eq!(facts(&game, Side::B), expected);
}

#[test]
fn a_fight_names_both_sides_and_the_end_names_the_winner() {
    let mut game = duel(RIFLES, RIFLEMAN, 5).start();
    game.assault(A, B).charge().blows(4, "41111").blows(4, "1").roll("regroup", "1").pass();
    let facts = facts(&game, Side::A);
    for expected in [
        json!({"event": "order", "actor": 0, "target": 1, "result": {"order": "assault"}}),
        json!({"event": "blows", "actor": 1, "target": 0, "result": {"dice": 1, "need": 4, "kills": 0}}),
        json!({"event": "destroyed", "target": 1, "result": {"fate": "overrun"}}),
        json!({"event": "game-over", "result": {"winner": "a", "wiped_out": true, "score": {"a": 1, "b": 0}}}),
    ] {
        assert!(facts.as_array().unwrap().contains(&expected), "{expected} is not in {facts}");
    }
}

#[test]
fn only_the_side_that_outflanks_can_tell_its_edge() {
    let read = |edge, reader| {
        let mut game = pair("deployment = 'prepared-positions'").a(RIFLEMAN, 0, 0).begin();
        facts(game.decide(reserving(&[(C, Some(edge))])), reader)
    };
    assert_eq!(read(Edge::Left, Side::B), read(Edge::Right, Side::B));
    let told = json!({"event": "outflank", "actor": 2, "result": {"edge": "left"}});
    assert_eq!(read(Edge::Left, Side::A)[1], told);
}
