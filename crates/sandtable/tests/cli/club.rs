//! The members' link on the command line, and what needs real armies.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Host, Player, Server, exchange, first_choice};

const SMALL: &str = include_str!("armies/one-squad.txt");
const CHALLENGES: &str = "POST /api/club/challenges";

struct Club {
    server: Server,
    data: TempDir,
}

impl Club {
    fn open() -> (Club, [Host; 2]) {
        let data = TempDir::new().unwrap();
        let club = Club { server: Server::start("serve --port 0", data.path()), data };
        let link = crate::text(&mut club.link("--new-members-link"));
        let members = ["Red", "Blue"].map(|name| club.join(&link, name).unwrap());
        (club, members)
    }

    fn link(&self, flag: &str) -> assert_cmd::Command {
        let mut command = crate::sandtable(&format!("link {flag} --data"));
        command.arg(self.data.path());
        command
    }

    fn join(&self, link: &str, name: &str) -> Option<Host> {
        let address = self.server.host.address;
        let key = link.trim().strip_prefix(&format!("http://{address}/#/join/")).unwrap();
        let body = json!({ "key": key, "name": name });
        let (_, key) = exchange(address, "", "POST /api/club/join", &body).unwrap();
        Some(Host { address, key: key.as_str()?.into() })
    }
}

fn ask(member: &Host, line: &str, body: Value) -> Value {
    member.request(line, &body).unwrap()
}

#[track_caller]
fn assert_refused(member: &Host, line: &str, body: Value, mentions: &str) {
    let (status, reply) = exchange(member.address, &member.key, line, &body).unwrap();
    assert!(status == 400 && reply["error"].as_str().unwrap().contains(mentions), "{reply}");
}

fn list(side: &str, text: &str) -> Value {
    json!({ format!("{side}.army"): "file", format!("{side}.file"): text })
}

fn challenge(army: Value, points: u32, only_legal: bool, rules: Value) -> Value {
    let answers =
        json!({ "mission.battle": "envelopment", "table.look": "winter", "table.seed": "7" });
    let limit = json!({ "points": points, "only_legal": only_legal });
    let battle = json!({ "game": "bolt-action", "answers": answers, "army": army, "limit": limit });
    json!({ "terms": { "battle": { "armies": battle }, "side": "a", "rules": rules } })
}

/// Returns its path.
fn issue(member: &Host, challenge: Value) -> String {
    format!("/api/club/challenges/{}", ask(member, CHALLENGES, challenge)["id"].as_str().unwrap())
}

#[test]
fn the_members_link_is_printed_and_replaced_while_the_server_runs() {
    let (club, [red, _]) = Club::open();
    let old = crate::text(&mut club.link("--members"));
    assert!(club.join(&old, "Green").is_some());
    let new = crate::json(&mut club.link("--new-members-link"))["members_link"].take();
    assert!(club.join(&old, "White").is_none());
    assert!(club.join(new.as_str().unwrap(), "White").is_some());
    ask(&club.server.host, "DELETE /api/club/link", Value::Null);
    crate::assert_fails(&mut club.link("--members"), 2, "--new-members-link");
    ask(&red, "GET /api/club", Value::Null);
}

#[test]
fn each_side_brings_an_army_within_the_limit_and_sees_the_other_only_in_the_game() {
    let (_club, [red, blue]) = Club::open();
    let ready_made = json!({ "a.army": "japan-1000" });
    for (army, points, only_legal, mentions) in [
        (list("a", SMALL), 50, false, "the limit is 50"),
        (list("a", SMALL), 500, true, "legal lists only"),
        (ready_made.clone(), 500, false, "counts as 1000"),
        (json!({ "b.army": "japan-1000" }), 1000, false, "not yours to answer"),
        (json!({}), 1000, false, "choose one"),
    ] {
        assert_refused(&red, CHALLENGES, challenge(army, points, only_legal, json!({})), mentions);
    }
    let path = issue(&red, challenge(list("a", SMALL), 1000, false, json!({})));
    let other = issue(&red, challenge(ready_made, 1000, false, json!({})));
    let read = |path: &str| ask(&blue, &format!("GET {path}"), Value::Null);
    assert_eq!(read(&path), read(&other), "the terms do not depend on the challenger's army");
    assert!(!read(&path)["brief"].to_string().contains("Germany"));

    let accept = format!("POST {path}");
    assert_refused(
        &blue,
        &accept,
        json!({ "b.army": "us-1000", "a.army": "us-1000" }),
        "not yours",
    );
    assert_refused(&blue, &accept, json!({ "b.army": "us-1000", "table.seed": "8" }), "not yours");
    let id = ask(&blue, &accept, json!({ "b.army": "soviet-union-1000" }))["id"].take();
    let seats = [&red, &blue].map(|Host { address, key }| Player {
        address: *address,
        id: id.as_str().unwrap().into(),
        key: key.clone(),
    });
    let summary = seats[0].get("summary").unwrap();
    assert_eq!(summary["sides"], json!({ "a": "Germany", "b": "Soviet Union" }));
    let mover = &seats[usize::from(summary["awaits"] == "b")];
    let update = mover.open().unwrap();
    mover.decide(&update, first_choice(&update).unwrap()).unwrap();
}

#[test]
fn a_challengers_pack_is_shown_before_it_binds_and_is_kept_by_nobody_else() {
    let (_club, [red, blue]) = Club::open();
    let text = "game = \"bolt-action\"\n[weapons.rifle]\nrange = 30";
    let rules = json!({ "packs": [{ "name": "long rifles", "text": text }] });
    let path = issue(&red, challenge(list("a", SMALL), 500, false, rules));
    let terms = ask(&blue, &format!("GET {path}"), Value::Null);
    assert_eq!(terms["rules"]["packs"][0]["text"], text);
    let changes = terms["amendments"]["changes"].to_string();
    assert!(changes.contains("Rifle") && changes.contains("30"), "{changes}");
    let id = ask(&blue, &format!("POST {path}"), list("b", SMALL))["id"].take();
    let opened = ask(&blue, &format!("POST /api/games/{}/open", id.as_str().unwrap()), Value::Null);
    assert_eq!(opened["amendments"], terms["amendments"]);
    assert_eq!(ask(&blue, "GET /api/packs/bolt-action", Value::Null), json!([]));
}

#[test]
fn lists_with_one_id_are_each_members_own() {
    let (club, [red, blue]) = Club::open();
    let everyone = [&red, &blue, &club.server.host];
    for (points, member) in (100..).zip(everyone) {
        let limits = json!({ "points": points });
        let saved =
            json!({ "id": "a", "revision": 0, "text": SMALL, "limits": limits, "rules": {} });
        ask(member, "POST /api/lists/bolt-action", saved);
    }
    ask(&red, "DELETE /api/lists/bolt-action/a/1", Value::Null);
    let kept = |member| ask(member, "GET /api/lists/bolt-action", Value::Null);
    let points = everyone.map(|member| kept(member)[0]["limits"]["points"].as_u64());
    assert_eq!(points, [None, Some(101), Some(102)]);
}
