//! What each released format wrote must open whole. The archives beside this are never remade.
//!
//! Each holds a database, the records of its games, and `expected.json`: what the release that wrote
//! them showed. Its `games` are against the computer, and its `seats` are in remote games.

use std::fs::{self, File};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Player, Server, first_choice, report};

const VERSIONS: [&str; 2] = ["version-1", "version-2"];

fn unpack(version: &str) -> (TempDir, Value) {
    let archive = format!("{}/tests/cli/stored/{version}.zip", env!("CARGO_MANIFEST_DIR"));
    let folder = TempDir::new().unwrap();
    zip::ZipArchive::new(File::open(archive).unwrap()).unwrap().extract(&folder).unwrap();
    let expected = read(&folder.path().join("expected.json"));
    (folder, expected)
}

fn read(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// It shows its whole report and its past, plays on to an end, and keeps every input that it had.
fn assert_whole(player: &Player, expected: &Value, record: &Value) {
    let opened = player.open().unwrap();
    assert_eq!(
        (json!(report(&opened)), &opened["winner"]),
        (expected["report"].clone(), &record["winner"])
    );
    for passages in (0..opened["log"].as_array().unwrap().len()).step_by(20) {
        assert!(player.get(&format!("pictures/{passages}")).unwrap()["scene"].is_object());
    }
    assert!(player.play_on().unwrap()["winner"].is_string());
    let inputs = |record: &Value| -> Vec<Value> {
        record["inputs"].as_array().unwrap().iter().map(|step| step["input"].clone()).collect()
    };
    assert!(inputs(&player.get("record").unwrap()).starts_with(&inputs(record)));
}

#[test]
fn every_stored_database_opens_whole_and_plays_on() {
    for version in VERSIONS {
        let (folder, expected) = unpack(version);
        let server = Server::start("serve --port 0", folder.path());
        let get = |path| server.host.request(&format!("GET /api/{path}"), &Value::Null).unwrap();
        let [games, seats] =
            ["games", "seats"].map(|it| expected[it].as_array().cloned().unwrap_or_default());
        assert_eq!(get("games").as_array().unwrap().len(), games.len() + seats.len());
        for game in &games {
            let record = read(&folder.path().join(game["record"].as_str().unwrap()));
            assert_whole(&server.game(game["id"].as_str().unwrap()), game, &record);
        }
        for seat in &seats {
            let key = seat["key"].as_str().unwrap().into();
            let player = Player { key, ..server.game(seat["id"].as_str().unwrap()) };
            let update = player.open().unwrap();
            for (field, value) in seat["update"].as_object().unwrap() {
                assert_eq!(&update[field], value, "{field}");
            }
            if update["winner"].is_null() {
                player.decide(&update, first_choice(&update).unwrap()).unwrap();
            }
        }
        let text = &get("lists/bolt-action")[0]["text"];
        assert_eq!(text, &expected["lists"][0]["text"]);
        let list = json!({ "file": { "text": text }, "terms": { "rules": {} } });
        let opened = server.host.request("POST /api/lists/bolt-action/open", &list).unwrap();
        assert_eq!(opened["title"], expected["lists"][0]["title"]);
    }
}

#[test]
fn every_stored_record_opens_whole_and_plays_on() {
    let data = TempDir::new().unwrap();
    let server = Server::start("serve --port 0", data.path());
    for version in VERSIONS {
        let (folder, expected) = unpack(version);
        for game in expected["games"].as_array().unwrap() {
            let record = read(&folder.path().join(game["record"].as_str().unwrap()));
            let seats = json!({ "a": "person", "b": { "computer": "quick" } });
            let new = json!({ "source": { "record": record.to_string() }, "seating": { "seats": seats } });
            let made = server.host.request("POST /api/games", &new).unwrap();
            assert_whole(&server.game(made["id"].as_str().unwrap()), game, &record);
        }
    }
}
