//! Backing up, restoring, and what a damaged database or a full disk leaves of the games.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Player, Server, exchange, first_choice};
use crate::{assert_fails, sandtable};

const SERVE: &str = "serve --port 0";
const LIST: &str = "Germany\nFallschirmjäger Squad, Veteran, 5";

fn on(verb: &str, file: &Path, data: &Path) -> Command {
    let mut command = sandtable(verb);
    command.arg(file).arg("--data").arg(data);
    command
}

/// Starts a game and makes some decisions in it. Returns its id.
fn play(server: &Server, decisions: usize) -> String {
    let player = Player::against_quick(&server.host, "crossroads").unwrap();
    for _ in 0..decisions {
        let update = player.open().unwrap();
        player.decide(&update, first_choice(&update).unwrap()).unwrap();
    }
    player.id
}

fn ids(server: &Server) -> Vec<String> {
    let games = server.host.request("GET /api/games", &Value::Null).unwrap();
    games.as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap().into()).collect()
}

fn save_list(server: &Server) {
    let list = json!({ "id": "paras", "revision": 0, "text": LIST, "rules": {} });
    server.host.request("POST /api/lists/bolt-action", &list).unwrap();
}

/// A folder with three games and a list, all in the database's own file; and their ids, the latest first.
fn three_games() -> (TempDir, PathBuf, Vec<String>) {
    let data = TempDir::new().unwrap();
    let server = Server::start(SERVE, data.path());
    for _ in 0..3 {
        play(&server, 6);
    }
    save_list(&server);
    let ids = ids(&server);
    drop(server);
    let database = data.path().join("sandtable.db");
    Connection::open(&database).unwrap().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    (data, database, ids)
}

/// The exit code and the JSON of a backup.
fn back_up(data: &Path, file: &Path) -> (i32, Value) {
    let output = on("backup", file, data).arg("--json").output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn a_backup_is_restored_over_what_a_killed_server_left_and_that_is_kept() {
    let [data, elsewhere] = [(); 2].map(|()| TempDir::new().unwrap());
    let file = elsewhere.path().join("club.db");
    let server = Server::start(SERVE, data.path());
    let first = play(&server, 3);
    save_list(&server);
    let shown = server.game(&first).open().unwrap();
    assert_eq!(
        back_up(data.path(), &file),
        (0, json!({ "games": 1, "armies": 1, "packs": 0, "scenarios": 0, "damaged": [] }))
    );
    let second = play(&server, 3);
    assert_fails(&mut on("restore", &file, data.path()), 2, "stop it first");
    drop(server);
    let server = Server::start("serve --port 0 --new-host-link", data.path());
    let key = server.host.key.clone();
    drop(server);

    assert_eq!(crate::json(&mut on("restore", &file, data.path()))["games"], 1);
    let server = Server::start(SERVE, data.path());
    assert_eq!(server.host.key, key, "a replaced key came back");
    assert_eq!(ids(&server), [&*first]);
    assert_eq!(server.game(&first).open().unwrap(), shown);
    drop(server);

    let replaced = data.path().join("sandtable-before-restore.db");
    on("restore", &replaced, data.path()).assert().success();
    assert_eq!(ids(&Server::start(SERVE, data.path())), [second, first]);
}

#[test]
fn a_replaced_key_does_not_come_back_when_the_database_is_lost() {
    let (data, database, _) = three_games();
    let old = Server::start(SERVE, data.path()).host.key.clone();
    let file = data.path().join("club.db");
    assert_eq!(back_up(data.path(), &file).0, 0);
    drop(Server::start("serve --port 0 --new-host-link", data.path()));
    for lost in ["db", "db-wal", "db-shm"] {
        fs::write(database.with_extension(lost), "ruined ".repeat(999)).unwrap();
    }
    on("restore", &file, data.path()).assert().success();
    let server = Server::start(SERVE, data.path());
    assert_ne!(server.host.key, old);
    assert_eq!(ids(&server).len(), 3);
}

#[test]
fn a_file_that_was_cut_short_gives_up_the_games_that_it_still_holds() {
    let (data, database, games) = three_games();
    let bytes = fs::read(&database).unwrap();
    fs::write(&database, &bytes[..bytes.len() - 4096]).unwrap();
    let (code, report) = back_up(data.path(), &data.path().join("rescued.db"));
    assert_eq!((code, &report["games"]), (1, &json!(2)), "{report}");
    assert!(report["damaged"][0].as_str().unwrap().contains(&games[0]), "{report}");
}

#[test]
fn damage_that_leaves_a_cell_readable_is_still_found() {
    for sql in [
        "UPDATE games SET title = 'Crossroadz' WHERE rowid = 1",
        "UPDATE games SET game = 'tide-of-irox' WHERE rowid = 1",
        "UPDATE lists SET game = 'bolt-actiom'",
        "UPDATE lists SET limits = limits || ' '",
    ] {
        let (data, database, _) = three_games();
        Connection::open(&database).unwrap().execute(sql, []).unwrap();
        let (code, report) = back_up(data.path(), &data.path().join("rescued.db"));
        assert_eq!((code, report["damaged"].as_array().unwrap().len()), (1, 1), "{sql}");
    }
}

#[test]
fn what_is_no_backup_is_not_restored() {
    let (data, database, _) = three_games();
    let before = fs::read(&database).unwrap();
    let file = data.path().join("other.db");
    assert_fails(&mut on("restore", &file, data.path()), 2, "no such file");
    fs::write(&file, "Germany\n".repeat(99)).unwrap();
    assert_fails(&mut on("restore", &file, data.path()), 2, "not a database");
    fs::write(&file, "").unwrap();
    assert_fails(&mut on("restore", &file, data.path()), 2, "not a Sandtable database");
    Connection::open(&file).unwrap().pragma_update(None, "user_version", 9).unwrap();
    assert_fails(&mut on("restore", &file, data.path()), 2, "newer Sandtable");
    assert_eq!(fs::read(&database).unwrap(), before);
}

#[test]
fn a_backup_rescues_the_sound_games_and_names_the_damaged_one() {
    let (data, database, games) = three_games();
    let sql = "UPDATE revisions SET step = step || ' ' WHERE game_id = ? AND revision = 3";
    assert_eq!(Connection::open(&database).unwrap().execute(sql, [&games[1]]), Ok(1));
    let file = data.path().join("rescued.db");
    let (code, report) = back_up(data.path(), &file);
    assert_eq!((code, &report["games"], &report["armies"]), (1, &json!(2), &json!(1)));
    assert!(report["damaged"][0].as_str().unwrap().contains(&games[1]), "{report}");

    let fresh = TempDir::new().unwrap();
    assert_fails(&mut on("restore", &database, fresh.path()), 1, "--salvage restores 2 games");
    assert!(!fresh.path().join("sandtable.db").exists());
    on("restore --salvage", &database, fresh.path()).assert().code(1);
    on("restore", &file, data.path()).assert().success();
    for folder in [&fresh, &data] {
        assert_eq!(ids(&Server::start(SERVE, folder.path())), [&*games[0], &games[2]]);
    }
}

#[test]
fn a_ruined_page_never_gives_a_backup_that_claims_to_be_whole() {
    const PAGE: usize = 4096;
    let (data, database, _) = three_games();
    let contents = |file: &Path| -> String {
        let sql = "SELECT (SELECT group_concat(setup, '' ORDER BY id) FROM games)
            || (SELECT group_concat(step, '' ORDER BY game_id, revision) FROM revisions)
            || (SELECT text FROM lists)";
        Connection::open(file).unwrap().query_one(sql, [], |row| row.get(0)).unwrap()
    };
    let whole = contents(&database);
    let bytes = fs::read(&database).unwrap();
    let mut rescues = 0;
    for page in 1..bytes.len() / PAGE {
        let mut damaged = bytes.clone();
        damaged[page * PAGE..][..PAGE].fill(0x55);
        fs::write(&database, damaged).unwrap();
        let file = data.path().join(format!("{page}.db"));
        match back_up(data.path(), &file) {
            (0, _) => assert_eq!(contents(&file), whole, "page {page}"),
            (1, report) => rescues += usize::from(report["games"].as_u64().unwrap() >= 2),
            // The page held the schema.
            (code, _) => assert!(code == 2 && !file.exists(), "page {page}"),
        }
    }
    assert!(rescues > bytes.len() / PAGE * 2 / 3, "{rescues}");
}

#[test]
fn a_game_on_a_ruined_page_can_be_deleted() {
    let (data, database, games) = three_games();
    let page: i64 = Connection::open(&database)
        .unwrap()
        .query_one(
            "SELECT max(pageno) FROM dbstat WHERE name = 'revisions' AND pagetype = 'leaf'",
            [],
            |row| row.get(0),
        )
        .unwrap();
    let mut bytes = fs::read(&database).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0x55);
    fs::write(&database, bytes).unwrap();
    let server = Server::start(SERVE, data.path());
    assert_eq!(ids(&server).len(), 3);
    server.host.request(&format!("DELETE /api/games/{}", games[0]), &Value::Null).unwrap();
    assert_eq!(ids(&server), games[1..]);
}

#[test]
fn deleting_games_gives_their_space_back() {
    let (data, database, games) = three_games();
    let size = || fs::metadata(&database).unwrap().len();
    let before = size();
    let server = Server::start(SERVE, data.path());
    for id in games {
        server.host.request(&format!("DELETE /api/games/{id}"), &Value::Null).unwrap();
    }
    assert!(size() < before * 2 / 3, "{} of {before}", size());
}

/// The server has a small disk of its own, which needs Linux's user namespaces.
#[test]
#[ignore = "mounts a disk"]
fn on_a_full_disk_a_game_can_be_deleted_and_play_goes_on() {
    for size in ["2m", "12m"] {
        let data = TempDir::new().unwrap();
        let mut shell = std::process::Command::new("unshare");
        let mount = format!("mount -t tmpfs -o size={size} none \"$0\" && exec \"$@\"");
        shell
            .args(["--map-root-user", "--mount", "sh", "-c", &mount])
            .arg(data.path())
            .arg(crate::BINARY);
        let server = Server::start_by(shell, SERVE, data.path());
        let player = server.game(&play(&server, 1));
        let record = sandtable("simulate meeting-1000 --games 1 --save");
        let record = saved_record(record);
        let seats = json!({ "a": "person", "b": "person" });
        let new = json!({ "source": { "record": record }, "seating": { "seats": seats } });
        let status = std::iter::repeat_with(|| {
            exchange(server.host.address, &server.host.key, "POST /api/games", &new).unwrap().0
        });
        assert_eq!(status.take(99).find(|status| *status != 200), Some(507));
        let mut said = (0..2000).map(|_| player.try_to("POST", "chat", json!("x".repeat(500))));
        assert!(said.any(|reply| reply.unwrap().0 == 507));

        for id in ids(&server).iter().filter(|id| **id != player.id) {
            server.host.request(&format!("DELETE /api/games/{id}"), &Value::Null).unwrap();
        }
        assert!(player.play_on().unwrap()["winner"].is_string());
    }
}

fn saved_record(mut simulate: Command) -> String {
    let folder = TempDir::new().unwrap();
    simulate.arg(folder.path()).assert().success();
    fs::read_to_string(fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path()).unwrap()
}
