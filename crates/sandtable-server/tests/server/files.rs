use serde_json::{Value, json};

use crate::client::*;

fn upload(client: &Client, file: impl Into<Vec<u8>>) -> Reply {
    let (status, file) = client.send("POST /api/files", &[], file.into());
    if status != 200 {
        return (status, file);
    }
    let kind = if file["is_record"] == true { "record" } else { "scenario_file" };
    client.post("/api/offers", json!({ "source": { kind: file["text"] } }))
}

fn unfinished_record(client: &Client) -> Value {
    let game = client.create(two_people());
    for decision in [json!({ "hide": 1 }), json!({ "hide": 2 }), json!("wait")] {
        client.decide(&game, decision);
    }
    client.record(&game)
}

#[test]
fn an_unfinished_record_can_be_continued_from_either_side() {
    let client = Client::new();
    let record = unfinished_record(&client);
    let mut offer = ok(upload(&client, record.to_string()));
    assert_eq!((&offer["winner"], &offer["notice"]), (&Value::Null, &Value::Null));
    let seating = seats(json!({ "computer": "quick" }), json!("person"));
    let game = client.create_from(offer["source"].take(), seating);
    assert_eq!(report(&client.open(&game)), ["The sniper hides in ruin 2."]);
    assert!(client.finish(&game)["winner"].is_string());
    let inputs = |record: &Value| record["inputs"].as_array().unwrap().clone();
    assert!(inputs(&client.record(&game)).starts_with(&inputs(&record)));
}

#[test]
fn a_finished_record_can_be_stepped_through() {
    let client = Client::new();
    let played = client.create(two_people());
    let winner = client.finish(&played)["winner"].take();
    let mut offer = ok(upload(&client, client.record(&played).to_string()));
    assert_eq!(offer["winner"], winner);
    let game = client.create_from(offer["source"].take(), two_people());
    assert_eq!(ok(client.get(&format!("{game}/pictures/0")))["progress"], "0 of 12 turns played");
    assert_eq!(ok(client.get(&format!("{game}/pictures/4")))["progress"], "1 of 12 turns played");
    assert_fails(client.get(&format!("{game}/pictures/999")), 400, "fewer than 999");
}

#[test]
fn a_record_keeps_its_own_report_or_is_given_one() {
    let client = Client::new();
    let mut record = unfinished_record(&client);
    let first_line = |record: &Value| {
        let game = client.create_from(json!({ "record": record.to_string() }), two_people());
        client.record(&game)["inputs"][0]["log"][0]["text"].take()
    };
    record["inputs"][0]["log"][0]["text"] = json!("As an older release put it.");
    assert_eq!(first_line(&record), "As an older release put it.");
    record["inputs"].as_array_mut().unwrap().iter_mut().for_each(|step| step["log"] = json!([]));
    assert_eq!(first_line(&record), "The sniper hides in ruin 1.");
}

#[test]
fn a_record_that_no_longer_replays_opens_with_a_notice() {
    let client = Client::new();
    let mut record = unfinished_record(&client);
    record["inputs"][1]["input"] = json!({ "decision": ["b", "of an older release"] });
    let game = client.create_from(json!({ "record": record.to_string() }), two_people());
    let opened = ok(client.post(&format!("{game}/open"), Value::Null));
    assert!(opened["notice"].as_str().unwrap().contains("input 2"), "{opened}");
    assert_eq!(opened["update"]["picture"]["progress"], "1 of 12 turns played");
}

#[test]
fn a_scenario_file_is_played_under_the_chosen_rules() {
    let client = Client::new();
    let offer = ok(upload(&client, "\u{feff}game = 'Skirmish'\r\nturns = 3\r\n"));
    let rules = json!({ "with": ["scope"] });
    let request = json!({ "source": offer["source"], "rules": rules, "seating": two_people() });
    let id = ok(client.post("/api/games", request))["id"].take();
    let opened = ok(client.post(&format!("/api/games/{}/open", id.as_str().unwrap()), Value::Null));
    assert_eq!(opened["brief"]["switches"], json!(["SK-H-SCOPE"]));
    assert_eq!(opened["update"]["picture"]["progress"], "0 of 3 turns played");
}

#[test]
fn a_bad_file_is_refused_naming_the_place() {
    let client = Client::new();
    assert_fails(upload(&client, "game = 'skirmish'\nturns = 'many'"), 400, "line 2");
    assert_fails(upload(&client, "{\"format\": 1, \"game\""), 400, "line 1, column");
    assert_fails(upload(&client, "{\"format\": 9}"), 400, "version 9");
    assert_fails(upload(&client, ""), 400, "empty");
    assert_fails(upload(&client, [0x89, b'P', b'N', b'G', 0]), 400, "not text");
}
