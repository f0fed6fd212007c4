//! Members, their challenges, and telling them that it is their move.

mod archive;
mod backups;
mod challenges;
mod members;
mod notices;

use serde_json::{Value, json};

use crate::client::*;

pub const UNDO_VERSION_7: &str = "DROP TABLE club; DROP TABLE members; DROP TABLE member_games;
    DROP TABLE challenges; DROP TABLE announced_turns; PRAGMA user_version = 6";
const PACKS: &str = "/api/packs/skirmish";
const COMPANIONS: &str = "/api/companions/skirmish";
const SCENARIOS: &str = "/api/scenarios/skirmish";

pub struct Member {
    pub id: String,
    pub key: String,
}

impl Member {
    fn host() -> Member {
        Member { id: "host".into(), key: HOST_KEY.into() }
    }

    fn get(&self, client: &Client, path: &str) -> Reply {
        client.send_with(&self.key, &format!("GET {path}"), Value::Null)
    }

    fn post(&self, client: &Client, path: &str, body: Value) -> Reply {
        client.send_with(&self.key, &format!("POST {path}"), body)
    }

    fn delete(&self, client: &Client, path: &str) -> Reply {
        client.send_with(&self.key, &format!("DELETE {path}"), Value::Null)
    }

    fn at<'a>(&self, client: &'a Client, game: &str) -> Guest<'a> {
        Guest { client, game: game.into(), key: self.key.clone() }
    }

    /// This field of each thing in a list.
    fn all(&self, client: &Client, path: &str, field: &str) -> Vec<Value> {
        ok(self.get(client, path)).as_array().unwrap().iter().map(|it| it[field].clone()).collect()
    }

    fn save_pack(&self, client: &Client, id: &str, note: &str) -> Reply {
        let text = format!("game = \"skirmish\"\n# {note}");
        self.post(client, PACKS, json!({ "id": id, "revision": 0, "name": id, "text": text }))
    }
}

fn text(value: Value) -> String {
    value.as_str().unwrap().into()
}

fn try_to_join(client: &Client, link: &Value, name: &str) -> Reply {
    client.as_stranger("POST /api/club/join", &[], json!({ "key": link, "name": name }).to_string())
}

pub fn join(client: &Client, name: &str) -> Member {
    let link = match ok(client.get("/api/club/settings"))["key"].take() {
        Value::Null => ok(client.post("/api/club/link", Value::Null)),
        link => link,
    };
    let key = text(ok(try_to_join(client, &link, name)));
    Member { id: text(ok(client.send_with(&key, "GET /api/club", Value::Null))["you"].take()), key }
}

fn try_to_start(client: &Client, member: &Member, seating: Value) -> Reply {
    member.post(
        client,
        "/api/games",
        json!({ "source": { "scenario": "ruins" }, "seating": seating }),
    )
}

/// Returns the path of a game against the computer.
pub fn start_game(client: &Client, member: &Member) -> String {
    path_of(ok(try_to_start(client, member, against_the_computer())))
}

fn path_of(mut created: Value) -> String {
    format!("/api/games/{}", text(created["id"].take()))
}

fn try_to_challenge(client: &Client, from: &Member, to: Option<&Member>) -> Reply {
    let terms = json!({ "battle": { "set": { "scenario": "ruins" } }, "side": "a" });
    let challenge = json!({ "opponent": to.map(|it| &it.id), "terms": terms });
    from.post(client, "/api/club/challenges", challenge)
}

/// Returns its path.
fn challenge(client: &Client, from: &Member, to: Option<&Member>) -> String {
    format!("/api/club/challenges/{}", text(ok(try_to_challenge(client, from, to))["id"].take()))
}

/// Returns the path of a game in which `a` has side A, and the move.
fn pair(client: &Client, a: &Member, b: &Member) -> String {
    path_of(ok(b.post(client, &challenge(client, a, Some(b)), json!({}))))
}
