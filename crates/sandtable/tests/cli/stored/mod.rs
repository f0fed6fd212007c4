//! What each released format wrote must open whole. The archives beside this are never remade.
//!
//! Each holds a database, the records of its games, and `expected.json`: what the release that wrote
//! them showed. Its `games` are against the computer unless they are `at_one_screen`, and its `seats`
//! are in remote games. Its `members` are what each member was told, by request and JSON Pointer.

use std::fs::{self, File};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Host, Player, Server, first_choice, report};

const VERSIONS: [&str; 7] = [
    "version-1",
    "version-2",
    "version-2-long",
    "version-3",
    "version-4",
    "version-5",
    "version-7",
];
const FORMAT: u8 = 7;
/// In the header of an SQLite file.
const USER_VERSION_BYTE: usize = 63;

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

/// Each input's position, if it has one, worked out as the manual says.
fn positions(record: &Value) -> Vec<Option<Value>> {
    let mut latest = Value::Null;
    let position = |step: &Value| {
        match step.get("patch") {
            Some(patch) => {
                let patch: json_patch::Patch = serde_json::from_value(patch.clone()).unwrap();
                json_patch::patch(&mut latest, &patch).unwrap();
            }
            None => latest = step.get("snapshot")?["position"].clone(),
        }
        Some(latest.clone())
    };
    record["inputs"].as_array().unwrap().iter().map(position).collect()
}

/// It shows its whole report and its past, plays on to an end, and keeps every input and position.
fn assert_whole(player: &Player, expected: &Value, record: &Value) {
    let opened = player.open().unwrap();
    assert_eq!(json!(report(&opened)), expected["report"]);
    assert_eq!(&opened["winner"], expected.get("winner").unwrap_or(&record["winner"]));
    for passages in (0..opened["log"].as_array().unwrap().len()).step_by(20) {
        assert!(player.get(&format!("pictures/{passages}")).unwrap()["scene"].is_object());
    }
    assert!(player.play_on().unwrap()["winner"].is_string());
    let inputs = |record: &Value| -> Vec<Value> {
        record["inputs"].as_array().unwrap().iter().map(|step| step["input"].clone()).collect()
    };
    let now = player.get("record").unwrap();
    assert!(inputs(&now).starts_with(&inputs(record)));
    assert!(positions(&now).starts_with(&positions(record)));
    let whole = now["inputs"].as_array().unwrap().iter().filter(|it| it["snapshot"].is_object());
    // A position is whole after each undo, which is half of those in the shortest game.
    assert!(whole.count() * 2 <= positions(&now).iter().flatten().count());
}

#[test]
fn every_stored_database_opens_whole_and_plays_on() {
    for version in VERSIONS {
        let (folder, expected) = unpack(version);
        let before = fs::read(folder.path().join("sandtable.db")).unwrap();
        let format = before[USER_VERSION_BYTE];
        let server = Server::start("serve --port 0", folder.path());
        let copy = fs::read(folder.path().join(format!("sandtable-format-{format}.db"))).ok();
        assert!(copy == (format < FORMAT).then_some(before), "{version} is kept as it was");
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
        for game in ["bolt-action", "tide-of-iron"] {
            let packs = server.host.request(&format!("GET /api/packs/{game}"), &Value::Null);
            assert_eq!(packs.unwrap(), *expected["packs"].get(game).unwrap_or(&json!([])));
            let kept = server.host.request(&format!("GET /api/scenarios/{game}"), &Value::Null);
            assert_eq!(kept.unwrap(), *expected["scenarios"].get(game).unwrap_or(&json!([])));
        }
        let text = &get("lists/bolt-action")[0]["text"];
        assert_eq!(text, &expected["lists"][0]["text"]);
        let list = json!({ "file": { "text": text }, "terms": { "rules": {} } });
        let opened = server.host.request("POST /api/lists/bolt-action/open", &list).unwrap();
        assert_eq!(opened["title"], expected["lists"][0]["title"]);
        assert_members_have_their_own(&server, &expected);
    }
}

/// A newcomer has nothing of what was there before.
fn assert_members_have_their_own(server: &Server, expected: &Value) {
    let ask = |key: &Value, line: &str, body: &Value| {
        let member = Host { address: server.host.address, key: key.as_str().unwrap().into() };
        member.request(line, body).unwrap()
    };
    for told in expected["members"].as_array().into_iter().flatten() {
        let reply = ask(&told["key"], told["request"].as_str().unwrap(), &told["body"]);
        assert_eq!(reply.pointer(told["at"].as_str().unwrap()), Some(&told["is"]), "{told}");
    }
    let link = server.host.request("POST /api/club/link", &Value::Null).unwrap();
    let key = ask(&json!(""), "POST /api/club/join", &json!({ "key": link, "name": "Newcomer" }));
    assert_eq!(ask(&key, "GET /api/archive", &Value::Null)["entries"], json!([]));
}

#[test]
fn every_stored_record_opens_whole_and_plays_on() {
    let data = TempDir::new().unwrap();
    let server = Server::start("serve --port 0", data.path());
    for version in VERSIONS {
        let (folder, expected) = unpack(version);
        for game in expected["games"].as_array().unwrap() {
            let record = read(&folder.path().join(game["record"].as_str().unwrap()));
            let seats = match game["at_one_screen"] == true {
                true => json!({ "a": "person", "b": "person" }),
                false => json!({ "a": "person", "b": { "computer": "quick" } }),
            };
            let new = json!({ "source": { "record": record.to_string() }, "seating": { "seats": seats } });
            let made = server.host.request("POST /api/games", &new).unwrap();
            assert_whole(&server.game(made["id"].as_str().unwrap()), game, &record);
        }
    }
}

#[test]
fn every_stored_database_is_backed_up_in_its_own_format_and_restored() {
    for version in VERSIONS {
        let (folder, expected) = unpack(version);
        let copy = folder.path().join("copy.db");
        let copied =
            crate::json(crate::sandtable("backup").arg(&copy).arg("--data").arg(folder.path()));
        assert_eq!(copied["armies"], *expected.get("armies").unwrap_or(&json!(1)));
        let kept = expected["scenarios"].as_object().into_iter().flat_map(|it| it.values());
        assert_eq!(copied["scenarios"], kept.flat_map(Value::as_array).flatten().count());
        let format = |file: &Path| fs::read(file).unwrap()[USER_VERSION_BYTE];
        assert_eq!(format(&copy), format(&folder.path().join("sandtable.db")));
        let data = TempDir::new().unwrap();
        assert_eq!(
            crate::json(crate::sandtable("restore").arg(&copy).arg("--data").arg(data.path())),
            copied
        );
        let server = Server::start("serve --port 0", data.path());
        for game in expected["games"].as_array().unwrap() {
            let opened = server.game(game["id"].as_str().unwrap()).open().unwrap();
            assert_eq!(json!(report(&opened)), game["report"]);
        }
    }
}
