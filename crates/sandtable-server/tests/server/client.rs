//! The app over a folder of its own, asked as the browser would ask it.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use rusqlite::Connection;
use sandtable_core::testing::skirmish::Skirmish;
use sandtable_core::{AnyGame, Erased, Library, Problems};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tower::ServiceExt;

/// Put in place of each game's own, so that the dice and the computer always do the same.
pub const SEED: i64 = 1_944_121_605_300_000;

pub struct Client {
    app: Router,
    data: TempDir,
    runtime: Runtime,
}

/// A status and a JSON body.
pub type Reply = (u16, Value);

pub fn seats(a: Value, b: Value) -> Value {
    json!({ "seats": { "a": a, "b": b } })
}

pub fn two_people() -> Value {
    seats(json!("person"), json!("person"))
}

pub fn against_the_computer() -> Value {
    seats(json!("person"), json!({ "computer": "quick" }))
}

/// The text of every line in an update's log.
pub fn report(update: &Value) -> Vec<&str> {
    let passages = update["log"].as_array().unwrap().iter();
    let lines = passages.flat_map(|passage| passage["lines"].as_array().unwrap());
    lines.map(|line| line["text"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn ok((status, body): Reply) -> Value {
    assert_eq!(status, 200, "{body}");
    body
}

#[track_caller]
pub fn assert_fails((status, body): Reply, expected: u16, mentions: &str) {
    assert_eq!(status, expected, "{body}");
    assert!(body["error"].as_str().unwrap().contains(mentions), "{body}");
}

fn start(data: &TempDir) -> Result<Router, Problems> {
    sandtable_server::app(
        Library::<dyn AnyGame>(vec![&Erased::<Skirmish>::GAME]),
        vec![],
        data.path(),
    )
}

impl Client {
    pub fn new() -> Client {
        let data = TempDir::new().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        Client { app: start(&data).unwrap(), data, runtime }
    }

    /// Starts another server on the same folder, and returns the one that it replaces.
    pub fn restart(&mut self) -> Result<Router, Problems> {
        let app = start(&self.data)?;
        Ok(self.switch_to(app))
    }

    pub fn switch_to(&mut self, app: Router) -> Router {
        std::mem::replace(&mut self.app, app)
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.data.path().join("sandtable.db")).unwrap()
    }

    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: impl Into<Body>) -> Reply {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = Request::builder().method(method).uri(path).body(body.into()).unwrap();
        for (name, value) in [("host", "127.0.0.1:1944")].iter().chain(headers) {
            let name: axum::http::HeaderName = name.parse().unwrap();
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        self.runtime.block_on(async {
            let response = self.app.clone().oneshot(request).await.unwrap();
            let status = response.status().as_u16();
            let bytes = to_bytes(response.into_body(), usize::MAX).await.unwrap();
            let as_text = |_| String::from_utf8_lossy(&bytes).into();
            (status, serde_json::from_slice(&bytes).unwrap_or_else(as_text))
        })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], ())
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send(&format!("POST {path}"), &[], body.to_string())
    }

    /// Returns the new game's path.
    pub fn create_from(&self, source: Value, seating: Value) -> String {
        let created = ok(self.post("/api/games", json!({ "source": source, "seating": seating })));
        self.database().execute("UPDATE games SET seed = ?", [SEED]).unwrap();
        format!("/api/games/{}", created["id"].as_str().unwrap())
    }

    pub fn create(&self, seating: Value) -> String {
        self.create_from(json!({ "scenario": "ruins" }), seating)
    }

    pub fn open(&self, game: &str) -> Value {
        ok(self.post(&format!("{game}/open"), Value::Null))["update"].take()
    }

    pub fn record(&self, game: &str) -> Value {
        ok(self.get(&format!("{game}/record")))
    }

    pub fn decide_at(&self, game: &str, revision: u64, decision: Value) -> Reply {
        self.post(&format!("{game}/decide"), json!({ "revision": revision, "decision": decision }))
    }

    /// Decides at the latest revision, and returns the update.
    pub fn decide(&self, game: &str, decision: Value) -> Value {
        ok(self.decide_at(game, self.open(game)["revision"].as_u64().unwrap(), decision))
    }

    pub fn undo(&self, game: &str) -> Reply {
        self.post(&format!("{game}/undo"), json!({ "revision": self.open(game)["revision"] }))
    }

    /// Takes the first choice until the game is over, and returns the last update.
    pub fn finish(&self, game: &str) -> Value {
        let mut update = self.open(game);
        while update["winner"].is_null() {
            update =
                self.decide(game, update["picture"]["prompt"]["choices"][0]["decision"].take());
        }
        update
    }
}
