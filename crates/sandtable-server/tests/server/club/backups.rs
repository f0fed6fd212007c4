use sandtable_server::{Restored, back_up, restore};

use super::*;

#[test]
fn what_was_stored_before_there_were_members_is_the_hosts() {
    let mut client = Client::new();
    let host = Member::host();
    ok(host.save_pack(&client, "house", "old"));
    let game = start_game(&client, &host);
    client.decide(&game, json!({ "hide": 1 }));
    let all =
        |client: &Client| [ok(client.get(PACKS)), ok(client.get("/api/games")), client.open(&game)];
    let before = all(&client);
    client.database().execute_batch(UNDO_VERSION_7).unwrap();
    client.restart().map(drop).unwrap();
    assert!(client.folder().join("sandtable-format-6.db").exists());
    assert_eq!(ok(client.get("/api/club/settings"))["key"], Value::Null);

    let red = join(&client, "Red");
    assert!(
        red.all(&client, PACKS, "id").is_empty() && red.all(&client, "/api/games", "id").is_empty()
    );
    ok(red.save_pack(&client, "house", "new"));
    assert_eq!(all(&client), before);
}

fn restore_into(client: &mut Client, backup: &std::path::Path) {
    client.restart_to_close().close().unwrap();
    assert!(matches!(restore(backup, client.folder(), false), Ok(Restored::Done { .. })));
    client.restart().map(drop).unwrap();
}

#[test]
fn a_backup_holds_the_club_and_brings_back_no_key_that_was_ended() {
    let mut client = Client::new();
    let [red, blue, green] = ["Red", "Blue", "Green"].map(|name| join(&client, name));
    ok(red.save_pack(&client, "house", ""));
    start_game(&client, &red);
    pair(&client, &red, &blue);
    challenge(&client, &blue, Some(&red));
    ok(client.post("/api/club/webhook", json!("http://127.0.0.1/never-posted-to")));
    let all =
        |client: &Client| ["/api/club", "/api/games", PACKS].map(|it| ok(red.get(client, it)));
    let before = all(&client);
    let folder = tempfile::tempdir().unwrap();
    let backup = folder.path().join("backup.db");
    let copied = back_up(client.folder(), &backup).unwrap();
    assert_eq!((copied.members, copied.games, copied.packs, copied.damaged.len()), (3, 2, 1, 0));

    let mut elsewhere = Client::new();
    join(&elsewhere, "Of another club");
    restore_into(&mut elsewhere, &backup);
    assert_eq!(all(&elsewhere), before);
    let settings = ok(elsewhere.get("/api/club/settings"));
    assert_eq!([&settings["key"], &settings["webhook"]], [&Value::Null, &json!("127.0.0.1")]);

    let link = ok(client.post("/api/club/link", Value::Null));
    let renewed = text(ok(blue.post(&client, "/api/club/key", Value::Null)));
    ok(Member::host().delete(&client, &format!("/api/club/members/{}", green.id)));
    ok(Member::host().delete(&client, "/api/club/webhook"));
    ok(red.delete(&client, &format!("{PACKS}/house/1")));
    restore_into(&mut client, &backup);
    assert_eq!(all(&client), before);
    let status = |key: &String| client.send_with(key, "GET /api/club", Value::Null).0;
    assert_eq!([&blue.key, &green.key, &renewed].map(status), [403, 403, 200]);
    let settings = ok(client.get("/api/club/settings"));
    assert_eq!([&settings["key"], &settings["webhook"]], [&link, &Value::Null]);
}

#[test]
fn damage_to_the_club_costs_only_what_it_touches() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    pair(&client, &red, &blue);
    start_game(&client, &red);
    let damaged = challenge(&client, &red, None);
    let damage = r#"UPDATE challenges SET terms = replace(terms, '"a"', '"b"');
        UPDATE member_games SET side = '?' WHERE side = '"b"';
        UPDATE members SET key = CAST(x'ff' AS TEXT) WHERE name = 'Red'"#;
    client.database().execute_batch(damage).unwrap();
    assert_fails(blue.post(&client, &damaged, json!({})), 409, "damaged");
    let copied = back_up(client.folder(), &client.folder().join("copy.db")).unwrap();
    assert_eq!((copied.members, copied.games), (1, 1));
    assert!(copied.damaged[0].starts_with("the game \"Ruins\""), "{copied:?}");
    assert_eq!(copied.damaged[1..], ["the challenge \"Ruins\"", "the member \"Red\""]);
}
