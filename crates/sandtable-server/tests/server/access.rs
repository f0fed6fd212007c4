use serde_json::{Value, json};

use crate::client::*;

#[test]
fn on_an_open_server_everything_is_the_hosts_unless_it_is_listed() {
    let client = Client::open_to_others();
    let [a, ..] = client.invite(two_people());
    let game = &a.game;
    let hosts = [
        "GET /api/games".into(),
        "POST /api/games".into(),
        format!("DELETE {game}"),
        format!("GET {game}/links"),
        format!("POST {game}/links/b"),
        "GET /api/lists/skirmish".into(),
        "DELETE /api/lists/skirmish/1".into(),
        "POST /api/files".into(),
        "POST /api/offers".into(),
        "POST /api/odds".into(),
        "POST /api/lab/runs".into(),
        "GET /a/route/of/the/future".into(),
    ];
    for line in hosts {
        assert_fails(client.send(&line, &[], ()), 403, "only this server's host");
        assert_fails(client.send_with(&a.key, &line, Value::Null), 403, "only this server's host");
    }
    for path in ["/", "/api/catalogue", "/api/access"] {
        ok(client.send(&format!("GET {path}"), &[], ()));
    }
    assert_eq!(ok(client.get("/api/games")).as_array().unwrap().len(), 1);
}

#[test]
fn a_game_opens_only_by_a_link_of_its_own() {
    let client = Client::open_to_others();
    let ([a, ..], [stranger, ..]) = (client.invite(two_people()), client.invite(two_people()));
    for game in [a.game.clone(), client.create(two_people()), "/api/games/none".into()] {
        let line = format!("POST {game}/open");
        assert_fails(client.send(&line, &[], ()), 403, "only by a link");
        for key in [&stranger.key, &a.key[1..], "x"] {
            assert_fails(client.send_with(key, &line, Value::Null), 403, "opens no game");
        }
    }
    assert_eq!(a.key.len(), 32);
}

#[test]
fn the_hosts_key_is_traded_for_a_cookie_that_a_link_overrides() {
    let client = Client::open_to_others();
    let sign_in =
        |key| client.respond("POST /api/access", &[("origin", ORIGIN)], json!(key).to_string());
    assert_eq!(sign_in("a guess").status(), 403);
    let given = sign_in(HOST_KEY).headers()["set-cookie"].to_str().unwrap().to_owned();
    assert!(given.ends_with("HttpOnly; SameSite=Strict; Secure"), "{given}");
    let cookie = format!("other=1; {}", given.split_once(';').unwrap().0);
    let is_host =
        |cookie| ok(client.send("GET /api/access", &[("cookie", cookie)], ()))["is_host"].take();
    assert_eq!([is_host(&cookie), is_host("sandtable_host=")], [true, false]);

    let [_, b, _] = client.invite(two_people());
    let headers = [("cookie", &*cookie), ("authorization", &format!("Bearer {}", b.key))];
    assert_eq!(
        ok(client.send(&format!("POST {}/open", b.game), &headers, ()))["update"]["viewer"],
        "b"
    );
    ok(client.send(&format!("GET {}/links", b.game), &headers, ()));
}

#[test]
fn an_open_server_answers_to_its_addresses_and_its_own_name_only() {
    let client = Client::open_to_others();
    let ask =
        |host, origin| client.send("GET /api/access", &[("host", host), ("origin", origin)], ());
    ok(ask("192.0.2.7:1944", "http://192.0.2.7:1944"));
    ok(ask("club.example", ORIGIN));
    ok(ask("127.0.0.1:1944", ORIGIN));
    assert_fails(ask("other.example", "http://other.example"), 403, "--url");
    assert_fails(ask("club.example", "https://other.example"), 403, "Origin");
    assert_fails(ask("192.0.2.7:1944", "http://192.0.2.7:8000"), 403, "Origin");
}

#[test]
fn a_server_for_this_machine_refuses_what_a_proxy_passes_on() {
    let client = Client::new();
    assert_fails(
        client.send("GET /api/games", &[("x-forwarded-for", "192.0.2.7")], ()),
        403,
        "--url",
    );
    assert_fails(client.send("GET /api/games", &[("host", "192.0.2.7")], ()), 403, "Host");
}

#[test]
fn guests_are_held_to_the_limits_on_bodies_streams_and_requests() {
    let client = Client::open_to_others();
    let [a, b, spectator] = client.invite(two_people());
    let large = json!({ "preset": "x".repeat(256 * 1024) });
    assert_fails(client.send_with(&a.key, "POST /api/reference/skirmish", large), 413, "too large");

    for (guest, most) in [(&a, 8), (&spectator, 50)] {
        let mut streams: Vec<_> = (0..most).map(|_| guest.connect().unwrap()).collect();
        assert_eq!(guest.connect().err(), Some(429));
        streams.pop();
        guest.connect().unwrap();
    }

    let stranger = || client.send("GET /api/games", &[], ());
    assert!((0..100_000).any(|_| stranger().0 == 429));
    ok(b.get("summary"));
    ok(client.get("/api/games"));
}
