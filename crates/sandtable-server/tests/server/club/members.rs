use super::*;

#[test]
fn replacing_the_link_shuts_out_newcomers_and_no_member() {
    let mut client = Client::open_to_others();
    assert_fails(try_to_join(&client, &json!(""), "Red"), 403, "members' link");
    let red = join(&client, "Red");
    ok(red.save_pack(&client, "mine", ""));
    let old = ok(client.get("/api/club/settings"))["key"].take();
    let new = ok(client.post("/api/club/link", Value::Null));
    client.restart().map(drop).unwrap();
    assert_fails(try_to_join(&client, &old, "Blue"), 403, "replaced");
    assert_fails(try_to_join(&client, &new, " r\u{200B}ED "), 409, "already called");
    assert_fails(try_to_join(&client, &new, "\u{202E}"), 400, "1 to 40");
    ok(try_to_join(&client, &new, "Blue"));
    assert_fails(
        client.send_with(&text(new.clone()), "GET /api/club", Value::Null),
        403,
        "members",
    );

    ok(Member::host().delete(&client, "/api/club/link"));
    assert_fails(try_to_join(&client, &new, "Green"), 403, "replaced");
    assert_eq!(red.all(&client, PACKS, "id"), ["mine"]);
    let seen = ok(red.get(&client, "/api/club"));
    assert_eq!(seen["members"].as_array().unwrap().len(), 3);
    assert!(!seen.to_string().contains("key"), "{seen}");
}

#[test]
fn a_new_personal_link_keeps_everything_and_puts_out_the_old_one_at_once() {
    let client = Client::new();
    let old = join(&client, "Red");
    let game = start_game(&client, &old);
    let mut stream = old.at(&client, &game).follow();
    let key = text(ok(old.post(&client, "/api/club/key", Value::Null)));
    assert_eq!(stream.next(), Value::Null);
    assert_fails(old.get(&client, "/api/games"), 403, "no longer works");

    let own = Member { key, ..old };
    let key = text(ok(client.post(&format!("/api/club/members/{}/key", own.id), Value::Null)));
    assert_fails(own.get(&client, "/api/games"), 403, "no longer works");
    Member { key, ..own }.at(&client, &game).decide(json!({ "hide": 1 }));
    assert_fails(client.post("/api/club/key", Value::Null), 404, "no such member");
}

#[test]
fn the_same_ids_and_names_mean_each_members_own_things() {
    let client = Client::new();
    let everyone = [join(&client, "Red"), join(&client, "Blue"), Member::host()];
    let games = everyone.each_ref().map(|it| {
        ok(it.save_pack(&client, "house", &it.id));
        let text = format!("game = \"skirmish\"\ntitle = \"{}\"", it.id);
        let saved =
            json!({ "id": "a", "revision": 0, "is_board": false, "text": text, "rules": {} });
        assert_eq!(ok(it.post(&client, SCENARIOS, saved))["id"], "a");
        let table = json!({ "id": "a", "source": { "scenario_file": it.id }, "seed": 1 });
        ok(it.post(&client, COMPANIONS, table));
        let entry = json!({ "revision": 1, "input": 7 });
        ok(it.post(&client, &format!("{COMPANIONS}/a/enter"), entry));
        start_game(&client, it)
    });
    let [red, blue, _] = &everyone;
    for other in [blue, &Member::host()] {
        ok(other.delete(&client, &format!("{PACKS}/{}%2Fhouse/1", red.id)));
    }
    for (member, game) in everyone.iter().zip(&games) {
        assert_eq!(
            member.all(&client, PACKS, "text"),
            [format!("game = \"skirmish\"\n# {}", member.id)]
        );
        assert_eq!(member.all(&client, SCENARIOS, "title"), [&*member.id]);
        assert_eq!(member.all(&client, COMPANIONS, "title"), [&*member.id]);
        let table = ok(member.get(&client, &format!("{COMPANIONS}/a")));
        assert_eq!(table["screen"], json!([member.id, "7"]));
        assert_eq!(member.all(&client, "/api/games", "id"), [game.rsplit('/').next().unwrap()]);
    }
    ok(red.delete(&client, &format!("{PACKS}/house/1")));
    ok(red.delete(&client, &format!("{SCENARIOS}/a/1")));
    ok(red.delete(&client, &format!("{COMPANIONS}/a/2")));
    for path in [PACKS, SCENARIOS, COMPANIONS] {
        assert_eq!(everyone.each_ref().map(|it| it.all(&client, path, "id").len()), [0, 1, 1]);
    }

    let branch = path_of(ok(red.at(&client, &games[0]).post("branch", json!({ "inputs": 0 }))));
    assert_eq!(red.all(&client, "/api/games", "id").len(), 2);
    assert_fails(blue.at(&client, &branch).get("summary"), 404, "no such game");
    assert_fails(try_to_start(&client, red, with(two_people(), "remote")), 403, "challenge");
}

#[test]
fn removing_a_member_deletes_what_is_theirs_and_leaves_their_opponent_the_game() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    for member in [&red, &blue] {
        ok(member.save_pack(&client, "house", ""));
    }
    start_game(&client, &red);
    let game = pair(&client, &red, &blue);
    challenge(&client, &red, None);
    challenge(&client, &blue, Some(&red));
    let mut streams = [&red, &blue].map(|it| it.at(&client, &game).follow());

    ok(Member::host().delete(&client, &format!("/api/club/members/{}", red.id)));
    assert_eq!(streams[0].next(), Value::Null);
    assert_eq!(streams[1].next()["conceded"], "a");
    assert_fails(red.get(&client, PACKS), 403, "removed");
    assert_eq!(blue.all(&client, "/api/games", "finished"), [true]);
    assert_eq!(blue.all(&client, PACKS, "id"), ["house"]);
    let count = |table| {
        let sql = format!("SELECT count(*) FROM {table}");
        client.database().query_one(&sql, [], |row| row.get::<_, u32>(0)).unwrap()
    };
    assert_eq!(
        ["packs", "games", "member_games", "challenges", "members"].map(count),
        [1, 1, 1, 0, 2]
    );
    assert_fails(Member::host().delete(&client, "/api/club/members/host"), 404, "no such member");
}

/// Runs `insert`, in which `n` counts from 1 to `rows`.
fn fill(client: &Client, rows: u32, insert: &str) {
    let up =
        format!("WITH RECURSIVE up(n) AS (SELECT 1 UNION SELECT n + 1 FROM up WHERE n < {rows})");
    client
        .database()
        .execute_batch(&format!("PRAGMA foreign_keys = OFF; {up} {insert} FROM up"))
        .unwrap();
}

#[test]
fn a_member_at_a_limit_is_told_which_and_holds_nobody_else_back() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    let half_a_mib = "x".repeat(500 << 10);
    let saved =
        (0..40).take_while(|id| red.save_pack(&client, &id.to_string(), &half_a_mib).0 == 200);
    assert_eq!(saved.count(), 32);
    assert_fails(red.save_pack(&client, "more", &half_a_mib), 400, "16 MiB");
    ok(blue.save_pack(&client, "more", &half_a_mib));
    ok(red.delete(&client, &format!("{PACKS}/0/1")));
    ok(red.save_pack(&client, "more", &half_a_mib));
    assert_fails(red.post(&client, "/api/files", json!("x".repeat(8 << 20))), 413, "too large");

    let (practice, game) = (start_game(&client, &red), pair(&client, &red, &blue));
    let chat = red.at(&client, &game).post("chat", json!("x".repeat(256 << 10)));
    assert_fails(chat, 413, "too large");
    fill(&client, 97, &format!("INSERT INTO member_games SELECT n, '{}', NULL, 0", red.id));
    start_game(&client, &red);
    assert_fails(try_to_start(&client, &red, two_people()), 400, "100 games");
    let waiting = challenge(&client, &blue, None);
    assert_fails(red.post(&client, &waiting, json!({})), 400, "Red: a member may keep");
    ok(blue.get(&client, &waiting));

    client
        .database()
        .execute("UPDATE member_games SET bytes = 128 << 20 WHERE game_id = '1'", [])
        .unwrap();
    client.database().execute("DELETE FROM member_games WHERE game_id = '2'", []).unwrap();
    let hide = json!({ "decision": { "hide": 1 } });
    assert_fails(red.at(&client, &practice).enter("decide", hide.clone()), 400, "128 MiB");
    ok(red.at(&client, &game).enter("decide", hide));

    let _streams = [&practice, &game].map(|it| [(); 4].map(|()| red.at(&client, it).follow()));
    assert_eq!(red.at(&client, &game).connect().err(), Some(429));
    blue.at(&client, &game).connect().unwrap();

    fill(&client, 97, "INSERT INTO members SELECT n, n, n");
    join(&client, "The hundredth");
    let link = ok(client.get("/api/club/settings"))["key"].take();
    assert_fails(try_to_join(&client, &link, "One more"), 409, "100 members");
}
