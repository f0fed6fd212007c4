use sandtable_core::testing::skirmish::Skirmish;
use sandtable_core::{Playthrough, Record};
use serde_json::{Value, json};

use crate::client::*;

#[test]
fn a_game_against_the_computer_ends_in_a_record_that_replays() {
    let client = Client::new();
    let game = client.create(against_the_computer());
    let last = client.finish(&game);
    let record: Record = serde_json::from_value(client.record(&game)).unwrap();
    assert_eq!(json!(record.winner), last["winner"]);
    Playthrough::<Skirmish>::replay(&record).unwrap();
    assert_eq!(ok(client.get("/api/games"))[0]["finished"], true);
    let revision = last["revision"].as_u64().unwrap();
    assert_fails(client.decide_at(&game, revision, json!("wait")), 409, "over");
}

#[test]
fn the_computer_moves_first_if_it_must_and_each_step_with_lines_is_a_frame() {
    let client = Client::new();
    let game = client.create(seats(json!({ "computer": "random" }), json!("person")));
    let first = client.open(&game);
    assert_eq!((&first["revision"], &first["viewer"]), (&json!(1), &json!("b")));
    assert_eq!(first["frames"], json!([]), "where the computer hid is a secret");

    let mut events = client.follow(&game);
    client.decide(&game, json!({ "hide": 1 }));
    let update = events.next();
    let frame = &update["frames"][0];
    assert_eq!(frame["passage"]["lines"][0]["text"], "The sniper hides in ruin 1.");
    assert_eq!(frame["picture"]["progress"], "0 of 12 turns played");
    assert_eq!(update["picture"]["progress"], "1 of 12 turns played");
    assert_eq!((&update["log_kept"], &frame["passage"]["number"]), (&json!(0), &json!(1)));
}

#[test]
fn secret_lines_reach_only_their_side_until_the_game_ends() {
    let client = Client::new();
    let game = client.create(two_people());
    let for_b = client.decide(&game, json!({ "hide": 2 }));
    assert_eq!((&for_b["viewer"], report(&for_b)), (&json!("b"), vec![]));
    assert_eq!(for_b["picture"]["scene"]["known"]["snipers"]["a"], 0);
    assert_eq!(client.get(&format!("{game}/pictures/1")).0, 400);

    let mut events = client.follow(&game);
    client.decide(&game, json!({ "hide": 1 }));
    let for_a = events.next();
    assert_eq!(for_a["frames"][0]["passage"]["lines"][0]["text"], "The sniper hides in ruin 1.");
    assert_eq!(
        (&for_a["log_kept"], report(&for_a)),
        (&json!(0), vec!["The sniper hides in ruin 2."])
    );
    let last = client.finish(&game);
    assert_eq!(report(&last)[..2], ["The sniper hides in ruin 2.", "The sniper hides in ruin 1."]);
}

#[test]
fn a_repeated_or_stale_input_is_not_applied() {
    let client = Client::new();
    let game = client.create(two_people());
    ok(client.decide_at(&game, 0, json!({ "hide": 2 })));
    let before = client.record(&game);
    assert_fails(client.decide_at(&game, 0, json!({ "hide": 2 })), 409, "at revision 1");
    assert_fails(client.decide_at(&game, 5, json!({ "hide": 2 })), 409, "at revision 1");
    assert_fails(client.post(&format!("{game}/undo"), json!({ "revision": 0 })), 409, "revision 0");
    assert_eq!(client.record(&game), before);
}

#[test]
fn undo_appends_a_revision_and_stops_at_a_reveal() {
    let mut client = Client::new();
    let game = client.create(two_people());
    client.decide(&game, json!({ "hide": 2 }));
    ok(client.undo(&game));
    let undone = client.open(&game);
    assert_eq!((&undone["revision"], &undone["viewer"]), (&json!(2), &json!("a")));
    assert_fails(client.decide_at(&game, 0, json!({ "hide": 2 })), 409, "at revision 2");

    client.restart().map(drop).unwrap();
    assert_eq!(client.record(&game)["inputs"], json!([]));
    for decision in [json!({ "hide": 1 }), json!({ "hide": 1 }), json!({ "search": 0 })] {
        client.decide(&game, decision);
    }
    assert_fails(client.undo(&game), 409, "undo stops");
}

#[test]
fn nobody_undoes_the_computers_move_or_a_secret_that_was_handed_over() {
    let client = Client::new();
    let with_secrets = with(two_people(), "hand_over");
    let computer_first = seats(json!({ "computer": "quick" }), json!("person"));
    let (handed_over, computed) = (client.create(with_secrets), client.create(computer_first));
    client.decide(&handed_over, json!({ "hide": 2 }));
    assert_fails(client.undo(&handed_over), 409, "undo stops");
    assert_fails(client.undo(&computed), 409, "undo stops");
}

#[test]
fn a_query_is_answered_and_changes_nothing() {
    let client = Client::new();
    let game = client.create(two_people());
    assert_eq!(ok(client.post(&format!("{game}/ask"), Value::Null)), json!({ "answer": 3 }));
    assert_fails(client.post(&format!("{game}/ask"), json!(7)), 400, "invalid type");
    assert_eq!(client.open(&game)["revision"], 0);
}

#[test]
fn the_seed_never_leaves_the_server() {
    let client = Client::new();
    let game = client.create(against_the_computer());
    let opened = ok(client.post(&format!("{game}/open"), Value::Null));
    let sent =
        json!([opened, client.finish(&game), client.record(&game), client.get("/api/games")]);
    for spelling in [SEED.to_string(), format!("{SEED:x}")] {
        assert!(!sent.to_string().contains(&spelling));
    }
}

#[test]
fn a_decision_is_never_joined_to_the_opponents() {
    let mut client = Client::new();
    let game = client.create(two_people());
    let decide = |decision: Value, completes: bool| {
        let revision = client.open(&game)["revision"].take();
        let input = json!({ "revision": revision, "decision": decision, "completes": completes });
        ok(client.post(&format!("{game}/decide"), input));
    };
    decide(json!({ "hide": 1 }), false);
    // It cannot complete what the other side did.
    decide(json!({ "hide": 2 }), true);
    client.restart().map(drop).unwrap();
    ok(client.undo(&game));
    assert_eq!(client.open(&game)["viewer"], "b");
}

#[test]
fn a_record_is_withheld_while_it_would_tell_a_secret() {
    let client = Client::new();
    // Between people, a refusal that came only with the first secret would itself betray it.
    for (seating, at_first) in
        [(against_the_computer(), 200), (with(two_people(), "hand_over"), 409)]
    {
        let game = client.create(seating);
        assert_eq!(client.get(&format!("{game}/record")).0, at_first);
        assert_eq!(client.open(&game)["withholds_record"], at_first == 409);
        client.decide(&game, json!({ "hide": 0 }));
        assert_fails(client.get(&format!("{game}/record")), 409, "could give away a secret");
        assert_eq!(client.open(&game)["withholds_record"], true);
        client.finish(&game);
        assert_eq!(client.open(&game)["withholds_record"], false);
        assert!(client.record(&game)["winner"].is_string());
    }
}
