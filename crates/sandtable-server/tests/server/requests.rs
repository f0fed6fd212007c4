use serde_json::{Value, json};

use crate::client::*;

#[test]
fn the_app_and_the_catalogue_are_served() {
    let client = Client::new();
    assert!(ok(client.get("/")).as_str().unwrap().contains("<title>Sandtable</title>"));
    let game = &ok(client.get("/api/catalogue"))[0];
    assert_eq!(game["scenarios"][0]["source"], json!({ "scenario": "ruins" }));
    assert_eq!(game["switches"][1]["needs"], json!(["SK-H-SCOPE"]));
    assert_eq!(game["rules"][0]["basis"], "ruling");
}

#[test]
fn a_bad_decision_is_explained_and_changes_nothing() {
    let client = Client::new();
    let game = client.create(two_people());
    let refused = json!({ "error": "That is not possible now.", "rule": "SK-1" });
    assert_eq!(client.decide_at(&game, 0, json!({ "hide": 9 })), (422, refused));
    assert_fails(client.decide_at(&game, 0, json!({ "hid": 1 })), 400, "did you mean `hide`");
    let decide = format!("POST {game}/decide");
    assert_fails(client.send(&decide, &[], "{\"revision\":"), 400, "line 1, column 12");
    assert_fails(client.send(&decide, &[], "{\"decision\": 1}"), 400, "`revision`");
    assert_fails(client.send(&decide, &[], vec![0xff]), 400, "UTF-8");
    assert_fails(client.send(&decide, &[], " ".repeat(1 << 20)), 413, "too large");
    assert_eq!(client.open(&game)["revision"], 0);
}

#[test]
fn a_bad_new_game_is_explained_and_not_stored() {
    let client = Client::new();
    let create = |scenario: &str, rules: Value, seating: Value| {
        let request =
            json!({ "source": { "scenario": scenario }, "rules": rules, "seating": seating });
        client.post("/api/games", request)
    };
    let bot = json!({ "computer": "quick" });
    assert_fails(create("runs", json!({}), two_people()), 400, "did you mean `ruins`");
    assert_fails(create("ruins", json!({ "with": ["rest"] }), two_people()), 400, "needs scope");
    assert_fails(create("ruins", json!({}), seats(bot.clone(), bot)), 400, "a person must play");
    assert_eq!(ok(client.get("/api/games")), json!([]));
}

#[test]
fn unknown_routes_get_a_message_too() {
    let client = Client::new();
    assert_fails(client.get("/api/nothing"), 404, "/api/nothing");
    assert_fails(client.get("/api/files"), 404, "GET /api/files");
    assert_fails(client.get("/api/games/none/record"), 404, "no such game");
    assert_fails(client.get("/api/games/none/pictures/first"), 400, "first");
}

#[test]
fn only_our_own_page_on_this_machine_is_answered() {
    let client = Client::new();
    let game = client.create(two_people());
    let delete = |header| client.send(&format!("DELETE {game}"), &[header], ());
    assert_fails(delete(("host", "other.example:1944")), 403, "Host");
    assert_fails(delete(("host", "127.0.0.1.example")), 403, "Host");
    assert_fails(delete(("host", "192.0.2.7")), 403, "Host");
    assert_fails(delete(("origin", "http://other.example")), 403, "Origin");
    assert_fails(delete(("origin", "http://127.0.0.1:8000")), 403, "Origin");
    assert_fails(delete(("origin", "null")), 403, "Origin");
    for host in ["localhost:1944", "[::1]:1944"] {
        let headers = [("host", host), ("origin", &format!("http://{host}"))];
        assert_eq!(ok(client.send("GET /api/games", &headers, ())).as_array().unwrap().len(), 1);
    }
}

#[test]
fn replies_are_compressed_but_the_stream_is_passed_on_at_once() {
    let client = Client::new();
    let bearer = format!("Bearer {HOST_KEY}");
    let headers = [("authorization", &*bearer), ("accept-encoding", "gzip")];
    for line in ["GET /", "GET /api/catalogue"] {
        assert_eq!(client.respond(line, &headers, ()).headers()["content-encoding"], "gzip");
    }
    let game = client.create(two_people());
    let stream = client.respond(&format!("POST {game}/events"), &headers, ());
    assert!(!stream.headers().contains_key("content-encoding"));
    assert_eq!(stream.headers()["x-accel-buffering"], "no");
}

#[test]
fn a_closed_app_ends_its_streams_and_takes_nothing_more() {
    let mut client = Client::new();
    let app = client.restart_to_close();
    let game = client.create(two_people());
    let mut events = client.follow(&game);
    app.close().unwrap();
    assert_eq!(events.next(), Value::Null);
    assert_fails(client.decide_at(&game, 0, json!({ "hide": 1 })), 503, "stopping");
    assert_fails(client.send(&format!("DELETE {game}"), &[], ()), 503, "stopping");
    let new = json!({ "source": { "scenario": "ruins" }, "seating": two_people() });
    assert_fails(client.post("/api/games", new), 503, "stopping");
    let count = "SELECT count(*) FROM games";
    assert_eq!(client.database().query_one(count, [], |row| row.get(0)), Ok(1));
}
