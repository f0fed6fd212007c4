use sandtable_core::Pack;
use sandtable_server::HostKey;
use serde_json::{Value, json};

use crate::client::*;
use crate::club::{join, start_game};

/// Who gets past the guard, besides the host.
#[derive(Clone, Copy, Debug, PartialEq)]
enum OpenTo {
    Anyone,
    /// The game's guests, and the member whose game it is.
    Players,
    /// The member whose game it is.
    ItsMember,
    Members,
    Nobody,
}

/// `@` stands for a game. Whatever deletes or replaces comes last.
const SERVERS_ROUTES: [(OpenTo, &str); 5] = [
    (
        OpenTo::Anyone,
        "GET /, GET /api/access, POST /api/access, POST /api/notices, POST /api/club/join",
    ),
    (
        OpenTo::Players,
        "GET @/summary, POST @/open, POST @/events, POST @/decide, POST @/roll, POST @/undo, \
         POST @/orders, POST @/name, POST @/chat, POST @/ask, POST @/hint, POST @/hint/0, \
         POST @/coach, GET @/pictures/0, GET @/record, GET @/debrief, POST @/concede",
    ),
    (
        OpenTo::Nobody,
        "GET @/links, POST @/links/b, GET /api/lab/runs, POST /api/lab/runs, GET /api/lab/runs/1, \
         DELETE /api/lab/runs/1, POST /api/lab/runs/1/cancel, POST /api/lab/runs/1/resume, \
         POST /api/lab/runs/1/confirm, GET /api/lab/runs/1/files/json, \
         GET /api/lab/runs/1/games/0/a, GET /api/club/settings, POST /api/club/link, \
         DELETE /api/club/link, DELETE /api/club/members/1, POST /api/club/members/1/key, \
         POST /api/club/webhook, DELETE /api/club/webhook, POST /api/club/webhook/test, \
         GET /a/route/of/the/future, GET /api/of-the-future",
    ),
    (OpenTo::ItsMember, "POST @/branch, GET @/positions/0, DELETE @"),
    (
        OpenTo::Members,
        "GET /api/games, POST /api/games, GET /api/club, POST /api/club/name, \
         POST /api/club/challenges, GET /api/club/challenges/1, POST /api/club/challenges/1, \
         DELETE /api/club/challenges/1, POST /api/club/key",
    ),
];

/// Those that both hosts have are read from their one table, so that none can be forgotten here.
fn every_route() -> Vec<(OpenTo, String)> {
    let table = include_str!("../../../sandtable-app/src/routes.rs").lines();
    let shared = Vec::from_iter(table.filter_map(|line| {
        let (method, rest) = line.trim().strip_prefix("(\"")?.split_once("\", [")?;
        let parts = rest.split_once("])")?.0.split(", ");
        let parts = Vec::from_iter(
            parts.map(|it| if it == "game" { "skirmish" } else { it.trim_matches('"') }),
        );
        let open = match parts[0] {
            "catalogue" | "reference" => OpenTo::Anyone,
            "lab" => OpenTo::Nobody,
            _ => OpenTo::Members,
        };
        Some((open, format!("{method} /api/{}", parts.join("/"))))
    }));
    assert!(shared.len() > 30, "{shared:?}");
    let each =
        |(open, lines): (OpenTo, &'static str)| lines.split(", ").map(move |it| (open, it.into()));
    shared.into_iter().chain(SERVERS_ROUTES.into_iter().flat_map(each)).collect()
}

#[test]
fn every_route_lets_in_those_whom_it_is_for_and_nobody_else() {
    for mut client in [Client::new(), Client::open_to_others()] {
        let [member, other] = ["Red", "Blue"].map(|name| join(&client, name));
        let theirs = start_game(&client, &member);
        let (hosts, guest) = {
            let [a, ..] = client.invite(two_people());
            (a.game, a.key)
        };
        for (open, line) in every_route() {
            // A new server has counted no requests against anybody's rate.
            client.restart().map(drop).unwrap();
            let is_let_in = |key: &str, game: &str| {
                let (line, bearer) = (line.replace('@', game), format!("Bearer {key}"));
                let headers = [("authorization", &*bearer)];
                let response =
                    client.respond(&line, &headers[..usize::from(!key.is_empty())], "{}");
                if response.status().is_success() {
                    return true;
                }
                let (_, body) = client.read(response);
                body["cause"].is_null() && !body["error"].as_str().unwrap().contains("no such game")
            };
            let is_for = |some: &[OpenTo]| open == OpenTo::Anyone || some.contains(&open);
            let forged = format!("{}0", member.key);
            let cases = [
                ("a stranger", "", &hosts, is_for(&[])),
                ("a forged member", &forged, &theirs, is_for(&[])),
                ("a guest", &guest, &hosts, is_for(&[OpenTo::Players])),
                ("a guest of another game", &guest, &theirs, is_for(&[])),
                ("another member", &other.key, &theirs, is_for(&[OpenTo::Members])),
                ("its member", &member.key, &theirs, open != OpenTo::Nobody),
            ];
            for (who, key, game, expected) in cases {
                assert_eq!(is_let_in(key, game), expected, "{line}, for {who}");
            }
            if line.contains('@') {
                assert!(!is_let_in(&member.key, &hosts), "{line}, for a member in the host's game");
            }
            assert!(is_let_in(HOST_KEY, &hosts), "{line}, for the host");
        }
    }
}

#[test]
fn a_game_opens_only_by_a_link_of_its_own() {
    let client = Client::open_to_others();
    let ([a, ..], [stranger, ..]) = (client.invite(two_people()), client.invite(two_people()));
    for game in [a.game.clone(), client.create(two_people()), "/api/games/none".into()] {
        let line = format!("POST {game}/open");
        assert_fails(client.as_stranger(&line, &[], ()), 403, "only by a link");
        for key in [&stranger.key, &a.key[1..], "x"] {
            assert_fails(client.send_with(key, &line, Value::Null), 403, "opens no game");
        }
    }
    assert_eq!(a.key.len(), 32);
}

#[test]
fn the_hosts_key_is_traded_for_a_token_that_a_new_key_ends() {
    let mut client = Client::new();
    let sign_in = |key: &str| client.as_stranger("POST /api/access", &[], json!(key).to_string());
    assert_fails(sign_in("a guess"), 403, "mistyped");
    let [token, other] = [(); 2].map(|()| ok(sign_in(HOST_KEY)).as_str().unwrap().to_owned());
    assert!(token != other && !token.contains(HOST_KEY));
    assert_fails(sign_in(&token), 403, "mistyped");

    let status =
        |client: &Client, key: &str| client.send_with(key, "GET /api/games", Value::Null).0;
    client.restart().map(drop).unwrap();
    assert_eq!(
        [&token, &other, &token[..token.len() - 1]].map(|it| status(&client, it)),
        [200, 200, 403]
    );
    let server = ok(client.get("/api/access"))["server"].take();
    client.hosting.host_key = HostKey("a new key".into());
    client.restart().map(drop).unwrap();
    assert_eq!(status(&client, &token), 403);
    assert_ne!(ok(client.get("/api/access"))["server"], server);
}

#[test]
fn no_cookie_is_set_or_believed_and_one_that_holds_the_key_is_expired() {
    let client = Client::new();
    let signed_in = client.respond("POST /api/access", &[], json!(HOST_KEY).to_string());
    assert!(signed_in.status() == 200 && !signed_in.headers().contains_key("set-cookie"));
    let cookie = format!("other=1; sandtable_host={HOST_KEY}");
    let headers = [("cookie", &*cookie)];
    assert_eq!(client.as_stranger("GET /api/games", &headers, ()).0, 403);
    let response = client.respond("GET /api/access", &headers, ());
    assert_eq!(response.headers()["set-cookie"], "sandtable_host=; Path=/api; Max-Age=0");
}

#[test]
fn a_refusal_says_whether_the_link_is_dead() {
    let client = Client::new();
    let [a, b, spectator] = client.invite(two_people());
    let summary = format!("GET {}/summary", a.game);
    let bearer = format!("Bearer {}", a.key);
    let by_name = [("authorization", &*bearer), ("host", "club.example")];
    ok(client.post(&format!("{}/links/b", a.game), Value::Null));
    let refusals = [
        (b.get("summary"), json!("dead_link")),
        (client.send(&summary, &by_name, ()), json!("wrong_address")),
        (client.as_stranger(&summary, &[], ()), json!("needs_key")),
        (client.send_with("browser.1.2", &summary, Value::Null), json!("needs_key")),
        (a.get("links"), json!("needs_key")),
        (spectator.post("concede", Value::Null), Value::Null),
    ];
    for ((status, body), cause) in refusals {
        assert_eq!((status, &body["cause"]), (403, &cause), "{body}");
    }
}

#[test]
fn only_the_host_and_members_have_a_pack_of_their_own_read() {
    let client = Client::new();
    let [a, ..] = client.invite(two_people());
    let rules = json!({ "packs": [Pack { name: "mine.toml".into(), text: "?".into() }] });
    let line = "POST /api/reference/skirmish";
    assert_fails(client.as_stranger(line, &[], rules.to_string()), 403, "add a data pack");
    assert_fails(client.send_with(&a.key, line, rules.clone()), 403, "add a data pack");
    assert_ne!(client.send_with(&join(&client, "Red").key, line, rules.clone()).0, 403);
    assert_ne!(client.as_host(line, rules).0, 403);
    ok(client.as_stranger(line, &[], "{}"));
}

#[test]
fn an_open_server_answers_to_its_addresses_and_its_own_name_only() {
    let client = Client::open_to_others();
    let ask = |host, origin| {
        client.as_stranger("GET /api/access", &[("host", host), ("origin", origin)], ())
    };
    ok(ask("192.0.2.7:1944", "http://192.0.2.7:1944"));
    ok(ask("club.example", ORIGIN));
    ok(ask("127.0.0.1:1944", ORIGIN));
    assert_fails(ask("other.example", "http://other.example"), 403, "--url");
    assert_fails(ask("club.example", "https://other.example"), 403, "Origin");
    assert_fails(ask("192.0.2.7:1944", "http://192.0.2.7:8000"), 403, "Origin");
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

    let stranger = || client.as_stranger("GET /api/games", &[], ());
    assert!((0..100_000).any(|_| stranger().0 == 429));
    ok(b.get("summary"));
    ok(client.get("/api/games"));
}
