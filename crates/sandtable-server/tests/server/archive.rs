use serde_json::{Value, json};

use crate::client::{Client, against_the_computer, assert_fails, ok, two_people};

fn entries(client: &Client) -> Vec<Value> {
    ok(client.get("/api/archive"))["entries"].as_array().unwrap().clone()
}

fn export(client: &Client) -> Vec<Value> {
    entries(client).into_iter().map(|entry| ok(client.post("/api/archive/export", entry))).collect()
}

#[test]
fn games_and_runs_pass_whole_from_one_database_to_another() {
    let (from, to) = (Client::new(), Client::new());
    let [a, b, _] = from.invite(two_people());
    ok(a.post("name", json!("Blue")));
    ok(b.post("chat", json!("Good luck")));
    assert_fails(
        from.post("/api/archive/export", entries(&from).remove(0)),
        403,
        "until it is over",
    );
    ok(b.post("concede", Value::Null));
    let game = from.create(against_the_computer());
    from.decide(&game, from.open(&game)["picture"]["prompt"]["choices"][0]["decision"].take());
    from.open(&game);
    let long_ago = "UPDATE remarks SET said_at = 1000; UPDATE revisions SET played_at = 2000";
    from.database().execute_batch(long_ago).unwrap();
    let plan = json!({
        "question": { "toggle": { "scenario": "turns = 12", "switch": "scope" } },
        "rules": {}, "bots": { "a": "quick", "b": "quick" }, "games": 4, "seed": 1,
    });
    ok(from.post("/api/lab/runs", json!({ "game": "skirmish", "plan": plan })));
    while matches!(ok(from.get("/api/lab/runs"))[0]["state"].as_str(), Some("waiting" | "running"))
    {
        std::thread::yield_now();
    }

    let things = export(&from);
    assert_eq!(things.len(), 3);
    assert!(!json!(things).to_string().contains(&a.key));
    for outcome in ["added", "already_here"] {
        for thing in &things {
            assert_eq!(ok(to.post("/api/archive/import", thing.clone()))["outcome"], outcome);
        }
    }
    assert_eq!(export(&to), things);
    for route in ["/api/games", "/api/lab/runs"] {
        assert_eq!(ok(to.get(route)), ok(from.get(route)));
    }
    assert_eq!(to.open(&a.game)["chat"][0]["said_at"], 1000);
    assert_eq!(to.finish(&game), from.finish(&game));
}

#[test]
fn damage_on_the_disk_is_not_exported_as_if_it_were_sound() {
    let client = Client::new();
    client.finish(&client.create(two_people()));
    client.database().execute("UPDATE games SET title = 'Changed'", []).unwrap();
    assert_fails(client.post("/api/archive/export", entries(&client).remove(0)), 409, "damaged");
}
