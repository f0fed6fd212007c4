use super::*;

fn entries(client: &Client, member: &Member) -> Vec<Value> {
    ok(member.get(client, "/api/archive"))["entries"].as_array().unwrap().clone()
}

fn export(client: &Client, member: &Member) -> Vec<Value> {
    let each = entries(client, member).into_iter();
    each.map(|entry| ok(member.post(client, "/api/archive/export", entry))).collect()
}

fn import(client: &Client, member: &Member, thing: &Value) -> Reply {
    member.post(client, "/api/archive/import", thing.clone())
}

#[test]
fn a_member_exports_their_own_things_and_no_game_that_holds_a_secret() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    for member in [&red, &Member::host()] {
        ok(member.save_pack(&client, "house", &member.id));
        start_game(&client, member);
    }
    let game = pair(&client, &red, &blue);
    assert_eq!([&red, &blue, &Member::host()].map(|it| export(&client, it).len()), [2, 0, 2]);
    for entry in [&red, &Member::host()].map(|it| entries(&client, it)).concat() {
        assert_eq!(blue.post(&client, "/api/archive/export", entry).0, 404);
    }

    let id = game.rsplit('/').next().unwrap();
    let in_play = json!({ "kind": "game", "game": "skirmish", "id": id, "title": "" });
    assert_fails(blue.post(&client, "/api/archive/export", in_play), 404, "no such game");
    ok(red.at(&client, &game).post("concede", Value::Null));
    assert_eq!(export(&client, &blue)[0]["id"], id);
}

#[test]
fn what_a_member_imports_is_theirs_and_touches_nobody_elses() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    ok(red.save_pack(&client, "house", ""));
    let game = start_game(&client, &red);
    let things = export(&client, &red);
    let ids = Vec::from_iter(things.iter().map(|it| ok(import(&client, &blue, it))["id"].take()));
    assert_eq!(ids[0], "house");
    let copy = format!("/api/games/{}", text(ids[1].clone()));
    assert_ne!(copy, game);
    assert_fails(red.at(&client, &copy).get("summary"), 404, "no such game");

    blue.at(&client, &copy).decide(json!({ "hide": 1 }));
    assert_eq!(export(&client, &red), things);
    assert!(entries(&client, &Member::host()).is_empty());
    let further = export(&client, &blue).remove(1);
    assert_eq!(ok(import(&client, &red, &further))["outcome"], "continued");
}

#[test]
fn an_import_counts_against_a_members_limits() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    start_game(&client, &red);
    let mut game = export(&client, &red).remove(0);
    let remark = json!({ "side": "a", "text": "x".repeat(500), "said_at": 0 });
    game["content"]["chat"] = json!(vec![remark; 1000]);
    game["content"]["notice"] = json!("x".repeat(500_000));
    ok(import(&client, &blue, &game));
    let room = ok(blue.get(&client, "/api/club"))["room"].take();
    assert!(room["bytes_of_games"]["used"].as_u64().unwrap() > 1_000_000, "{room}");

    client.database().execute("UPDATE member_games SET bytes = 128 << 20", []).unwrap();
    game["content"]["seed"] = json!("0000000000000001");
    assert_fails(import(&client, &blue, &game), 400, "128 MiB");
    assert_eq!(entries(&client, &blue).len(), 1);
}

#[test]
fn lab_runs_stay_the_hosts() {
    let client = Client::new();
    let red = join(&client, "Red");
    let plan = json!({
        "question": { "toggle": { "scenario": "turns = 12", "switch": "scope" } },
        "rules": {}, "bots": { "a": "quick", "b": "quick" }, "games": 4, "seed": 1,
    });
    ok(client.post("/api/lab/runs", json!({ "game": "skirmish", "plan": plan })));
    let [run] = &entries(&client, &Member::host())[..] else { panic!("the host has one run") };
    assert!(entries(&client, &red).is_empty());
    assert_eq!(red.post(&client, "/api/archive/export", run.clone()).0, 404);
    assert_fails(import(&client, &red, &export(&client, &Member::host())[0]), 403, "lab runs");
}
