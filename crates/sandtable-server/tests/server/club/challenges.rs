use super::*;

fn challenges(client: &Client, member: &Member) -> Vec<Value> {
    ok(member.get(client, "/api/club"))["challenges"].as_array().unwrap().clone()
}

#[test]
fn a_challenge_is_for_whom_it_names_and_becomes_one_game() {
    let client = Client::new();
    let [red, blue, green] = ["Red", "Blue", "Green"].map(|name| join(&client, name));
    let named = challenge(&client, &red, Some(&blue));
    assert_eq!([&red, &blue, &green].map(|it| challenges(&client, it).len()), [1, 1, 0]);
    for method in ["GET", "POST", "DELETE"] {
        let asked = client.send_with(&green.key, &format!("{method} {named}"), json!({}));
        assert_fails(asked, 404, "no such challenge");
    }
    assert_fails(red.post(&client, &named, json!({})), 404, "no such challenge");
    assert_fails(blue.post(&client, &named, json!({ "b.army": "x" })), 400, "its own forces");
    ok(blue.delete(&client, &named));
    assert_fails(blue.post(&client, &named, json!({})), 404, "no such challenge");
    assert_eq!(challenges(&client, &red)[0]["is_declined"], true);
    ok(red.delete(&client, &named));

    let open = challenge(&client, &red, None);
    assert_fails(blue.delete(&client, &open), 404, "no such challenge");
    assert_eq!(ok(green.get(&client, &open))["side"], "b");
    let created = ok(green.post(&client, &open, json!({})));
    assert_fails(blue.post(&client, &open, json!({})), 404, "taken");
    assert_eq!(created["links"], json!([]));
    let seen = green.at(&client, &path_of(created)).open();
    assert_eq!(
        [&seen["viewer"], &seen["names"]],
        [&json!("b"), &json!({ "a": "Red", "b": "Green" })]
    );
    assert!(challenges(&client, &red).is_empty());

    assert_fails(try_to_challenge(&client, &red, Some(&red)), 400, "yourself");
    let nobody = Member { id: "nobody".into(), key: String::new() };
    assert_fails(try_to_challenge(&client, &red, Some(&nobody)), 404, "no such member");
    (0..5).for_each(|_| drop(challenge(&client, &red, None)));
    assert_fails(try_to_challenge(&client, &red, None), 409, "5 challenges");
}

#[test]
fn each_player_has_one_seat_and_nothing_more_until_the_game_is_over() {
    let client = Client::new();
    let [red, green] = ["Red", "Green"].map(|name| join(&client, name));
    for blue in [join(&client, "Blue"), Member::host()] {
        let game = pair(&client, &red, &blue);
        let [a, b] = [&red, &blue].map(|it| it.at(&client, &game));
        a.decide(json!({ "hide": 2 }));
        assert_eq!(b.open()["picture"]["scene"]["known"]["snipers"]["a"], 0);
        assert_fails(a.enter("decide", json!({ "decision": { "hide": 1 } })), 409, "side B");
        assert_fails(green.at(&client, &game).post("open", Value::Null), 404, "no such game");
        for refused in
            [b.get("record"), b.get("positions/0"), b.post("branch", json!({ "inputs": 1 }))]
        {
            assert_fails(refused, 409, "secret");
        }
        assert_fails(blue.delete(&client, &game), 409, "concede");
        let listed = ok(blue.get(&client, "/api/club"))["games"].take();
        assert_eq!(listed, json!([ok(b.get("summary"))]));
        assert_eq!(
            [&listed[0]["seating"]["host"], &listed[0]["played_at"]],
            [&json!("b"), &Value::Null]
        );
        assert!(blue.all(&client, "/api/games", "id").is_empty());

        ok(a.post("concede", Value::Null));
        assert_eq!(blue.all(&client, "/api/games", "seating")[0]["host"], "b");
        let again = path_of(ok(b.post("branch", json!({ "inputs": 1 }))));
        let seats = ok(blue.at(&client, &again).get("summary"))["seating"]["seats"].take();
        assert_eq!(seats, json!({ "a": { "computer": "strong" }, "b": "person" }));

        ok(red.delete(&client, &game));
        assert_fails(a.get("record"), 404, "no such game");
        assert_eq!(ok(b.get("record"))["winner"], "b");
        ok(blue.delete(&client, &game));
        assert_fails(client.get(&format!("{game}/summary")), 404, "no such game");
    }
}
