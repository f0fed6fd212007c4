//! Army lists that are saved from two devices, and secrets that are dealt for each game.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Player, Server, exchange};

#[test]
fn a_list_is_replaced_or_deleted_only_by_one_who_has_seen_its_latest_revision() {
    let data = TempDir::new().unwrap();
    let server = Server::start("serve --port 0", data.path());
    let send =
        |line: &str, body| exchange(server.host.address, &server.host.key, line, &body).unwrap();
    let save = |revision: u32, men: u32| {
        let text = format!("Germany\nFallschirmjäger Squad, Veteran, {men}");
        let limits = json!({ "points": 50 });
        let list = json!({ "id": "paras", "revision": revision, "text": text, "limits": limits, "rules": {} });
        send("POST /api/lists/bolt-action", list)
    };
    let stored = || send("GET /api/lists/bolt-action", Value::Null).1;
    let delete = |revision: u32| {
        send(&format!("DELETE /api/lists/bolt-action/paras/{revision}"), Value::Null).0
    };

    let first = save(0, 5);
    assert_eq!((&first.1["revision"], &first.1["limits"]["points"]), (&json!(1), &json!(50)));
    assert_eq!(save(0, 5), first, "a save that is sent twice");
    let (_, on_the_phone) = save(1, 6);
    assert_eq!([save(1, 7).0, save(0, 7).0, delete(1)], [409; 3]);
    assert_eq!(stored(), json!([on_the_phone]));
    assert_eq!([delete(2), save(2, 7).0], [200, 409]);
    assert_eq!(stored(), json!([]));
}

#[test]
fn the_suggested_set_up_conceals_other_squads_in_other_games() {
    let data = TempDir::new().unwrap();
    let server = Server::start("serve --port 0", data.path());
    let source = json!({ "source": { "scenario": "fortified-line" } });
    assert_eq!(server.host.request("POST /api/offers", &source).unwrap()["has_secrets"], true);
    let set_up = |_| {
        let player = Player::against_quick(&server.host, "fortified-line").unwrap();
        player.post("concede", Value::Null).unwrap();
        player.get("record").unwrap()["setup"].to_string()
    };
    assert!((0..24).map(set_up).collect::<BTreeSet<_>>().len() > 1);
}
