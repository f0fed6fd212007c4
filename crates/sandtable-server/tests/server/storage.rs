use serde_json::{Value, json};

use crate::client::*;
use crate::club::UNDO_VERSION_7;

/// Makes the database refuse every revision from `first` on, as a full disk would.
fn fail_writes_from(client: &Client, first: u32) {
    let trigger = format!(
        "CREATE TRIGGER full BEFORE INSERT ON revisions WHEN new.revision >= {first}
         BEGIN SELECT raise(ABORT, 'the disk is full'); END"
    );
    client.database().execute_batch(&trigger).unwrap();
}

fn mend_writes(client: &Client) {
    client.database().execute_batch("DROP TRIGGER full").unwrap();
}

fn steps(client: &Client) -> Option<String> {
    let sql = "SELECT group_concat(step) FROM revisions";
    client.database().query_one(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn a_restart_resumes_the_game() {
    let mut client = Client::new();
    let game = client.create(against_the_computer());
    client.decide(&game, json!({ "hide": 1 }));
    client.decide(&game, json!({ "search": 0 }));
    let before = client.open(&game);
    client.restart().map(drop).unwrap();
    assert_eq!(client.open(&game), before);
}

#[test]
fn a_game_cut_off_in_the_computers_turn_goes_on_as_it_would_have() {
    let mut client = Client::new();
    let game = client.create(against_the_computer());
    client.decide(&game, json!({ "hide": 1 }));
    client.decide(&game, json!("wait"));
    let (whole, stored) = (client.open(&game), steps(&client));
    client.database().execute("DELETE FROM revisions WHERE revision > 3", []).unwrap();
    client.restart().map(drop).unwrap();
    assert_ne!(steps(&client), stored);
    assert_eq!((client.open(&game), steps(&client)), (whole, stored));
}

#[test]
fn an_input_that_cannot_be_stored_is_not_applied() {
    let client = Client::new();
    let game = client.create(two_people());
    fail_writes_from(&client, 1);
    assert_fails(client.decide_at(&game, 0, json!({ "hide": 1 })), 500, "the disk is full");
    assert_eq!(client.record(&game)["inputs"], json!([]));
    mend_writes(&client);
    assert_eq!(client.decide(&game, json!({ "hide": 2 }))["revision"], 1);
}

#[test]
fn a_computers_turn_that_cannot_be_stored_is_played_later() {
    let client = Client::new();
    let game = client.create(seats(json!({ "computer": "quick" }), json!("person")));
    fail_writes_from(&client, 1);
    assert!(client.open(&game)["trouble"].as_str().unwrap().contains("the disk is full"));
    assert_eq!(steps(&client), None);
    mend_writes(&client);
    let update = client.open(&game);
    assert_eq!((&update["revision"], &update["trouble"]), (&json!(1), &Value::Null));
}

#[test]
fn a_stored_input_that_the_rules_now_refuse_is_taken_back_with_a_notice() {
    let mut client = Client::new();
    let game = client.create(two_people());
    client.decide(&game, json!({ "hide": 1 }));
    let outdated = json!({ "input": { "decision": ["a", { "hide": 9 }] } }).to_string();
    client
        .database()
        .execute("UPDATE revisions SET step = ?, checksum = NULL WHERE revision = 1", [outdated])
        .unwrap();
    client.restart().map(drop).unwrap();
    let opened = ok(client.post(&format!("{game}/open"), Value::Null));
    assert!(opened["notice"].as_str().unwrap().contains("taken back"));

    client.decide(&game, json!({ "hide": 2 }));
    client.restart().map(drop).unwrap();
    assert_eq!(client.record(&game)["inputs"].as_array().unwrap().len(), 1);
}

#[test]
fn games_are_listed_latest_first_and_can_be_deleted() {
    let client = Client::new();
    let (first, second) = (client.create(two_people()), client.create(two_people()));
    client.decide(&first, json!({ "hide": 1 }));
    let listed = || -> Vec<String> {
        let games = ok(client.get("/api/games"));
        let ids = games.as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap());
        ids.map(|id| format!("/api/games/{id}")).collect()
    };
    assert_eq!(listed(), [first.as_str(), &second]);
    ok(client.send(&format!("DELETE {first}"), &[], ()));
    assert_eq!(listed(), [second]);
    assert_fails(client.decide_at(&first, 1, json!({ "hide": 1 })), 404, "no such game");
}

#[test]
fn a_newer_database_is_refused_naming_both_versions() {
    let mut client = Client::new();
    client.database().pragma_update(None, "user_version", 9).unwrap();
    let problem = client.restart().unwrap_err().to_string();
    assert!(problem.contains("version 9") && problem.contains("version 7"), "{problem}");
}

#[test]
fn a_migration_that_fails_leaves_the_database_as_it_was() {
    let mut client = Client::new();
    let game = client.create(two_people());
    let tables = |client: &Client| -> String {
        let sql =
            "SELECT group_concat(sql) || (SELECT * FROM pragma_user_version) FROM sqlite_schema";
        client.database().query_one(sql, [], |row| row.get(0)).unwrap()
    };
    // Version 1, but for a table that the migration comes to last.
    let older = "DROP TABLE links; DROP TABLE players; DROP TABLE remarks; PRAGMA user_version = 1;
        ALTER TABLE revisions DROP COLUMN awaits; ALTER TABLE revisions DROP COLUMN conceded;
        ALTER TABLE revisions DROP COLUMN checksum; ALTER TABLE games DROP COLUMN checksum;
        ALTER TABLE games DROP COLUMN start; ALTER TABLE lists DROP COLUMN checksum;
        ALTER TABLE lists DROP COLUMN revision; ALTER TABLE lists DROP COLUMN limits;
        DROP TABLE packs; DROP TABLE scenarios; DROP TABLE companions";
    client.database().execute_batch(&format!("{UNDO_VERSION_7}; {older}")).unwrap();
    let before = tables(&client);
    assert!(client.restart().unwrap_err().to_string().contains("host already exists"));
    assert_eq!(tables(&client), before);

    client.database().execute_batch("DROP TABLE host").unwrap();
    client.restart().map(drop).unwrap();
    assert!(client.finish(&game)["winner"].is_string());
}

#[test]
fn no_migration_starts_while_a_reader_keeps_the_latest_changes_out_of_the_copy() {
    let mut client = Client::new();
    let reader = client.database();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    client.create(two_people());
    client.database().execute_batch(UNDO_VERSION_7).unwrap();
    client
        .database()
        .execute_batch("DROP TABLE scenarios; DROP TABLE companions; PRAGMA user_version = 4")
        .unwrap();
    let copy = std::path::Path::new(reader.path().unwrap()).with_file_name("sandtable-format-4.db");
    assert!(client.restart().unwrap_err().to_string().contains("another program is reading it"));
    assert!(!copy.exists());

    drop(reader);
    client.restart().map(drop).unwrap();
    let copy = rusqlite::Connection::open(copy).unwrap();
    assert_eq!(copy.query_one("SELECT count(*) FROM games", [], |row| row.get(0)), Ok(1));
}

fn listed(client: &Client, query: &str) -> Vec<Value> {
    ok(client.get(&format!("/api/games{query}"))).as_array().unwrap().clone()
}

fn id_of(game: &str) -> &str {
    game.rsplit('/').next().unwrap()
}

#[test]
fn the_list_of_games_comes_a_page_at_a_time() {
    let client = Client::new();
    let mut games: Vec<_> = (0..53).map(|_| client.create(two_people())).collect();
    games.reverse();
    let ids = |query| listed(&client, query).iter().map(|it| it["id"].clone()).collect::<Vec<_>>();
    let expected: Vec<_> = games.iter().map(|game| id_of(game)).collect();
    assert_eq!(ids(""), expected[..50]);
    assert_eq!(ids("?skip=50"), expected[50..]);
    assert_eq!(ids("?skip=2&take=3"), expected[2..5]);
    assert_fails(client.get("/api/games?take=201"), 400, "200");
}

#[test]
fn a_damaged_game_is_listed_as_such_and_can_be_deleted() {
    let damage = [
        "UPDATE games SET seating = '{' WHERE id = ?",
        "UPDATE games SET sides = CAST(x'ff' AS TEXT) WHERE id = ?",
        "UPDATE revisions SET awaits = 'nobody' WHERE game_id = ?",
        "DELETE FROM revisions WHERE game_id = ?",
    ];
    for sql in damage {
        let client = Client::new();
        let sound = client.create(two_people());
        let damaged = client.create(two_people());
        client.decide(&sound, json!({ "hide": 1 }));
        client.database().execute(sql, [id_of(&damaged)]).unwrap();
        let games = listed(&client, "");
        assert_eq!(games[0]["id"], id_of(&sound), "{sql}");
        assert_eq!(games[1], json!({ "id": id_of(&damaged), "damaged": "Ruins" }), "{sql}");
        ok(client.as_host(&format!("DELETE {damaged}"), Value::Null));
        assert_eq!(listed(&client, "").len(), 1);
    }
}

#[test]
fn a_game_that_has_changed_on_the_disk_says_so() {
    let mut client = Client::new();
    let game = client.create(two_people());
    client.decide(&game, json!({ "hide": 1 }));
    let notice =
        |client: &Client| ok(client.post(&format!("{game}/open"), Value::Null))["notice"].take();
    assert_eq!(notice(&client), Value::Null);
    let flip = r#"UPDATE revisions SET step = replace(step, '"a":1', '"a":2')"#;
    client.database().execute(flip, []).unwrap();
    client.restart().map(drop).unwrap();
    assert!(notice(&client).as_str().unwrap().contains("damaged on the disk"));
}

#[test]
fn a_game_whose_history_is_at_the_limit_can_only_be_conceded() {
    let mut client = Client::new();
    let game = client.create(two_people());
    client.decide(&game, json!({ "hide": 1 }));
    ok(client.undo(&game));
    let pad = "UPDATE revisions SET step = step || format('%*s', 32 << 20, '') WHERE revision = 1";
    client.database().execute(pad, []).unwrap();
    client.restart().map(drop).unwrap();
    assert_fails(client.decide_at(&game, 2, json!({ "hide": 1 })), 409, "32 MiB");
    ok(client.post(&format!("{game}/concede"), Value::Null));
    let record = client.record(&game);
    assert_eq!([&record["conceded"], &record["winner"]], ["a", "b"]);
}

#[test]
fn a_record_that_starts_from_a_position_is_stored_with_it() {
    let mut client = Client::new();
    let first = client.create(two_people());
    client.decide(&first, json!({ "hide": 1 }));
    let mut record = client.record(&first);
    record["start"] = record["inputs"][0]["snapshot"].take();
    record["inputs"] = json!([]);
    let game = client.create_from(json!({ "record": record.to_string() }), two_people());
    client.restart().map(drop).unwrap();
    assert_eq!(client.open(&game)["viewer"], "b");
    assert_eq!(client.record(&game), record);
    client.decide(&game, json!({ "hide": 0 }));
    ok(client.undo(&game));
    assert_eq!(client.record(&game), record);
}

#[test]
fn a_ruined_index_costs_a_backup_no_game() {
    for table in ["games", "revisions", "links", "players", "remarks"] {
        let mut client = Client::new();
        let server = client.restart_to_close();
        let game = client.create(with(two_people(), "remote"));
        client.guests(&game)[0].decide(json!({ "hide": 1 }));
        server.close().unwrap();
        let file = std::path::PathBuf::from(client.database().path().unwrap());
        let sql = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size
            WHERE type = 'index' AND tbl_name = ?";
        let page: u32 = client.database().query_one(sql, [table], |row| row.get(0)).unwrap();
        let mut bytes = std::fs::read(&file).unwrap();
        bytes[page as usize..][..100].fill(0x55);
        std::fs::write(&file, bytes).unwrap();
        let copied =
            sandtable_server::back_up(file.parent().unwrap(), &file.with_file_name("copy"));
        let copied = copied.unwrap();
        assert_eq!((copied.games, copied.damaged.len()), (1, 1), "{table}: {copied:?}");
    }
}
