use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::client::{Client, Reply, assert_fails, ok};

const ENDLESS: u64 = 1_000_000_000;

fn start(client: &Client, switch: &str, games: u64) -> Reply {
    let plan = json!({
        "question": { "toggle": { "scenario": "turns = 12", "switch": switch } },
        "rules": {},
        "bots": { "a": "quick", "b": "quick" },
        "games": games,
        "seed": 1,
    });
    client.post("/api/lab/runs", json!({ "game": "skirmish", "plan": plan }))
}

fn path(run: &Value) -> String {
    format!("/api/lab/runs/{}", run["id"].as_str().unwrap())
}

fn delete(client: &Client, run: &str) {
    ok(client.send(&format!("DELETE {run}"), &[], ()));
}

#[test]
fn runs_take_turns_in_a_short_queue_while_games_go_on() {
    let client = Client::new();
    let mut runs: Vec<_> = (0..7).map(|_| path(&ok(start(&client, "scope", ENDLESS)))).collect();
    let short = path(&ok(start(&client, "scope", 20)));
    assert_fails(start(&client, "scope", 1), 409, "queued already");
    assert!(client.finish(&client.create(crate::client::two_people()))["winner"].is_string());
    assert_eq!(ok(client.get(&short))["summary"]["state"], "waiting");
    assert_fails(client.get(&format!("{short}/files/csv")), 409, "no results yet");

    runs.drain(..).rev().for_each(|run| delete(&client, &run));
    while matches!(ok(client.get(&short))["summary"]["state"].as_str(), Some("waiting" | "running"))
    {
        std::thread::yield_now();
    }
    assert_eq!(ok(client.get(&format!("{short}/files/json")))["games"], 20);
    assert_eq!(ok(client.get("/api/lab/runs")).as_array().unwrap().len(), 1);
    assert_eq!(ok(client.get(&format!("{short}/games/20/after")))["game"], "skirmish");
    assert_fails(client.get(&format!("{short}/games/21/after")), 400, "pairs 1 to 20");
}

#[test]
fn a_bad_plan_is_refused_and_leaves_no_run() {
    let client = Client::new();
    assert_fails(start(&client, "scoep", 1), 400, "did you mean `scope`");
    assert_fails(start(&client, "scope", 0), 400, "from 1 to");
    assert_fails(client.get("/api/lab/runs/nonsense"), 404, "no such run");
    assert_eq!(ok(client.get("/api/lab/runs")), json!([]));
}

#[test]
fn a_damaged_run_is_listed_so_that_it_can_be_deleted() {
    let mut client = Client::new();
    let folder = Path::new(client.database().path().unwrap()).with_file_name("lab");
    fs::write(folder.join("7.1944.part"), "{").unwrap();
    fs::write(folder.join("7.json"), "{").unwrap();
    drop(client.restart().unwrap());
    let state = ok(client.get("/api/lab/runs/7"))["summary"]["state"].take();
    assert!(state["failed"].as_str().unwrap().contains("7.json"), "{state}");
    delete(&client, "/api/lab/runs/7");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
