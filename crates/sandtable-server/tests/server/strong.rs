use serde_json::{Value, json};

use crate::client::*;

fn against(bot: &str) -> Value {
    seats(json!("person"), json!({ "computer": bot }))
}

#[test]
fn a_decision_is_acknowledged_before_strong_thinks_and_its_move_follows_on_the_stream() {
    let stored_when_acknowledged = |_| {
        let client = Client::new();
        let game = client.create(against("strong:200"));
        let mut events = client.follow(&game);
        ok(client.decide_at(&game, 0, json!({ "hide": 1 })));
        let latest = "SELECT max(revision) FROM revisions";
        let stored: u32 = client.database().query_one(latest, [], |it| it.get(0)).unwrap();
        let answered =
            std::iter::repeat_with(|| events.next()).find(|it| it["awaits"] == "a").unwrap();
        assert_eq!(answered["revision"], 2);
        assert!(answered["picture"]["prompt"].is_object());
        stored
    };
    // So short a search may overtake the reply. A reply that waited for it would always come second.
    assert_eq!((0..10).map(stored_when_acknowledged).min(), Some(1));
}

#[test]
fn a_search_that_was_cut_off_or_could_not_be_stored_is_made_again() {
    let mut client = Client::new();
    let game = client.create(seats(json!({ "computer": "strong:200" }), json!("person")));
    let full = "CREATE TRIGGER full BEFORE INSERT ON revisions
                BEGIN SELECT raise(ABORT, 'the disk is full'); END";
    client.database().execute_batch(full).unwrap();
    let mut events = client.follow(&game);
    assert!(events.next()["trouble"].as_str().unwrap().contains("the disk is full"));
    drop(events);

    client.database().execute_batch("DROP TRIGGER full").unwrap();
    client.restart().map(drop).unwrap();
    assert_eq!(client.follow(&game).next()["awaits"], "b");
}

#[test]
fn strong_gets_no_more_than_a_person_can_wait_for() {
    let client = Client::new();
    let create = |bot| {
        client.post(
            "/api/games",
            json!({ "source": { "scenario": "ruins" }, "seating": against(bot) }),
        )
    };
    assert_fails(create("strong:50001"), 400, "no more than strong:50000");
    ok(create("strong:50000"));
}

#[test]
fn a_hint_can_be_played_and_changes_nothing_until_it_is() {
    let client = Client::new();
    let game = client.create(two_people());
    let hint = || ok(client.post(&format!("{game}/hint"), Value::Null));
    let (before, mut first) = (client.open(&game), hint());
    assert_eq!(first["options"].as_array().unwrap().len(), 3);
    assert!(first["options"][1]["chance"].is_number());
    assert_eq!((hint(), client.open(&game)), (first.clone(), before));
    assert_eq!(client.decide(&game, first["options"][0]["decision"].take())["revision"], 1);
}

#[test]
fn hints_do_not_draw_on_the_games_seed() {
    let client = Client::new();
    let hint = || ok(client.post(&format!("{}/hint", client.create(two_people())), Value::Null));
    // These games all have the same seed.
    let first = hint();
    assert!((0..5).any(|_| hint() != first));
}

#[test]
fn only_the_side_to_decide_gets_a_hint_and_only_if_the_game_allows_them() {
    let client = Client::open_to_others();
    let [a, b, spectator] = client.invite(two_people());
    assert_fails(b.post("hint", Value::Null), 409, "side A");
    assert_fails(spectator.post("hint", Value::Null), 403, "watching");
    ok(a.post("hint", Value::Null));
    assert_fails(b.post("hint", Value::Null), 409, "side A");
    let [a, ..] = client.invite(with(two_people(), "no_hints"));
    assert_fails(a.post("hint", Value::Null), 403, "without hints");
}
