use serde_json::{Value, json};

use crate::client::*;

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
fn two_servers_on_one_folder_agree() {
    let mut client = Client::new();
    let game = client.create(two_people());
    client.open(&game);
    let first = client.restart().unwrap();
    client.decide(&game, json!({ "hide": 1 }));
    drop(client.switch_to(first));
    assert_fails(client.decide_at(&game, 0, json!({ "hide": 2 })), 409, "at revision 1");
    assert_eq!(client.open(&game)["viewer"], "b");
}

#[test]
fn a_stored_input_that_the_rules_now_refuse_is_taken_back_with_a_notice() {
    let mut client = Client::new();
    let game = client.create(two_people());
    client.decide(&game, json!({ "hide": 1 }));
    let outdated = json!({ "input": { "decision": ["a", { "hide": 9 }] } }).to_string();
    client
        .database()
        .execute("UPDATE revisions SET step = ? WHERE revision = 1", [outdated])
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
    assert!(problem.contains("version 9") && problem.contains("version 2"), "{problem}");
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
        ALTER TABLE revisions DROP COLUMN awaits; ALTER TABLE revisions DROP COLUMN conceded";
    client.database().execute_batch(older).unwrap();
    let before = tables(&client);
    assert!(client.restart().unwrap_err().to_string().contains("host already exists"));
    assert_eq!(tables(&client), before);

    client.database().execute_batch("DROP TABLE host").unwrap();
    client.restart().map(drop).unwrap();
    assert!(client.finish(&game)["winner"].is_string());
}
