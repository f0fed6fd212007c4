//! The app over a folder of its own, asked as the browser would ask it.

use std::time::Duration;

use axum::Router;
use axum::body::{Body, BodyDataStream, to_bytes};
use axum::http::{HeaderName, Request};
use axum::response::Response;
use futures_util::StreamExt;
use json_patch::Patch;
use rusqlite::Connection;
use sandtable_core::testing::skirmish::Skirmish;
use sandtable_core::{Erased, Library, Problems};
use sandtable_lab::AnyLab;
use sandtable_server::{HostKey, Hosting, Server};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tower::ServiceExt;

/// Put in place of each game's own, so that the dice and the computer always do the same.
pub const SEED: i64 = 1_944_121_605_300_000;

pub const HOST_KEY: &str = "the-key-of-the-host";
pub const ORIGIN: &str = "https://club.example";

/// Only a broken server makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long a test listens for an event that must not come.
const HUSH: Duration = Duration::from_millis(150);

/// Unless it is given a key, it asks as the host.
pub struct Client {
    app: Router,
    pub hosting: Hosting,
    data: TempDir,
    runtime: Runtime,
}

/// Whoever holds one link to one game.
pub struct Guest<'a> {
    pub client: &'a Client,
    pub game: String,
    pub key: String,
}

/// An open stream of events.
pub struct Events<'a> {
    runtime: &'a Runtime,
    body: BodyDataStream,
    /// The last scene sent, with every patch applied.
    pub scene: Value,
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

/// `seating`, with the term of this name turned on.
pub fn with(mut seating: Value, term: &str) -> Value {
    seating[term] = json!(true);
    seating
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

fn start(data: &TempDir, hosting: &Hosting) -> Result<Server, Problems> {
    let library = Library::<dyn AnyLab>(vec![&Erased::<Skirmish>::GAME]);
    Server::open(library, vec![], data.path(), hosting.clone())
}

impl Client {
    pub fn new() -> Client {
        Client::of(None)
    }

    pub fn open_to_others() -> Client {
        Client::of(Some(ORIGIN.into()))
    }

    fn of(origin: Option<String>) -> Client {
        let hosting = Hosting {
            origin,
            host_key: HostKey(HOST_KEY.into()),
            opening_page: None,
            test_seed: None,
        };
        let data = TempDir::new().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let app = start(&data, &hosting).unwrap().router;
        Client { app, hosting, data, runtime }
    }

    /// Starts another server on the same folder, and returns the one that it replaces.
    pub fn restart(&mut self) -> Result<Router, Problems> {
        let app = start(&self.data, &self.hosting)?.router;
        Ok(self.switch_to(app))
    }

    /// Restarts, and returns the means to close the new server.
    pub fn restart_to_close(&mut self) -> Server {
        let app = start(&self.data, &self.hosting).unwrap();
        self.app = app.router.clone();
        app
    }

    pub fn switch_to(&mut self, app: Router) -> Router {
        std::mem::replace(&mut self.app, app)
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.data.path().join("sandtable.db")).unwrap()
    }

    pub fn folder(&self) -> &std::path::Path {
        self.data.path()
    }

    /// Sends no key unless `headers` has one.
    pub fn respond(&self, line: &str, headers: &[(&str, &str)], body: impl Into<Body>) -> Response {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = Request::builder().method(method).uri(path).body(body.into()).unwrap();
        for (name, value) in [("host", "127.0.0.1:1944")].iter().chain(headers) {
            let name: HeaderName = name.parse().unwrap();
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        self.runtime.block_on(self.app.clone().oneshot(request)).unwrap()
    }

    /// Sends the host's key unless `headers` has another.
    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: impl Into<Body>) -> Reply {
        let bearer = format!("Bearer {HOST_KEY}");
        self.as_stranger(line, &[&[("authorization", &*bearer)], headers].concat(), body)
    }

    pub fn as_stranger(
        &self,
        line: &str,
        headers: &[(&str, &str)],
        body: impl Into<Body>,
    ) -> Reply {
        self.read(self.respond(line, headers, body))
    }

    pub fn read(&self, response: Response) -> Reply {
        let status = response.status().as_u16();
        let bytes = self.runtime.block_on(to_bytes(response.into_body(), usize::MAX)).unwrap();
        let as_text = |_| String::from_utf8_lossy(&bytes).into();
        (status, serde_json::from_slice(&bytes).unwrap_or_else(as_text))
    }

    pub fn send_with(&self, key: &str, line: &str, body: Value) -> Reply {
        self.send(line, &[("authorization", &format!("Bearer {key}"))], body.to_string())
    }

    pub fn as_host(&self, line: &str, body: Value) -> Reply {
        self.send_with(HOST_KEY, line, body)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.as_host(&format!("GET {path}"), Value::Null)
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.as_host(&format!("POST {path}"), body)
    }

    /// The stream at `path`, or the status of the refusal.
    fn events(&self, path: &str, key: &str) -> Result<Events<'_>, u16> {
        let bearer = format!("Bearer {key}");
        let headers = [("authorization", &*bearer), ("accept-encoding", "gzip")];
        let response = self.respond(&format!("POST {path}"), &headers, ());
        match response.status().as_u16() {
            200 => {
                let body = response.into_body().into_data_stream();
                Ok(Events { runtime: &self.runtime, body, scene: Value::Null })
            }
            status => Err(status),
        }
    }

    /// The updates that the host is sent from now on.
    pub fn follow(&self, game: &str) -> Events<'_> {
        let mut events = self.events(&format!("{game}/events"), HOST_KEY).unwrap();
        events.next();
        events
    }

    /// Returns the new game's path.
    pub fn create_from(&self, source: Value, seating: Value) -> String {
        let created = ok(self.post("/api/games", json!({ "source": source, "seating": seating })));
        self.database().execute("UPDATE games SET seed = ?", [SEED]).unwrap();
        format!("/api/games/{}", created["id"].as_str().unwrap())
    }

    /// Side A, side B and a spectator of a new remote game.
    pub fn invite(&self, seating: Value) -> [Guest<'_>; 3] {
        self.guests(&self.create(with(seating, "remote")))
    }

    pub fn guests(&self, game: &str) -> [Guest<'_>; 3] {
        let links = ok(self.get(&format!("{game}/links")));
        let key = |index: usize| links[index]["key"].as_str().unwrap().into();
        [0, 1, 2].map(|index| Guest { client: self, game: game.into(), key: key(index) })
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

    /// Decides at the latest revision, and returns the game as it then stands.
    pub fn decide(&self, game: &str, decision: Value) -> Value {
        ok(self.decide_at(game, self.open(game)["revision"].as_u64().unwrap(), decision));
        self.open(game)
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

impl<'a> Guest<'a> {
    pub fn get(&self, route: &str) -> Reply {
        self.client.send_with(&self.key, &format!("GET {}/{route}", self.game), Value::Null)
    }

    pub fn post(&self, route: &str, body: Value) -> Reply {
        self.client.send_with(&self.key, &format!("POST {}/{route}", self.game), body)
    }

    pub fn open(&self) -> Value {
        ok(self.post("open", Value::Null))["update"].take()
    }

    /// Sends an input that names the revision as this guest knows it.
    pub fn enter(&self, route: &str, mut input: Value) -> Reply {
        input["revision"] = self.open()["revision"].take();
        self.post(route, input)
    }

    pub fn decide(&self, decision: Value) {
        ok(self.enter("decide", json!({ "decision": decision })));
    }

    pub fn connect(&self) -> Result<Events<'a>, u16> {
        self.client.events(&format!("{}/events", self.game), &self.key)
    }

    /// The updates from now on.
    pub fn follow(&self) -> Events<'a> {
        let mut events = self.connect().unwrap();
        events.next();
        events
    }
}

impl Events<'_> {
    /// The next event's data, null if the stream has ended, or `None` if it stays silent.
    fn within(&mut self, time: Duration) -> Option<Value> {
        let next =
            self.runtime.block_on(async { tokio::time::timeout(time, self.body.next()).await });
        let Some(bytes) = next.ok()? else { return Some(Value::Null) };
        let text = String::from_utf8(bytes.unwrap().into()).unwrap();
        let event: Value = serde_json::from_str(text.split_once("data: ").unwrap().1).unwrap();
        let update = event.get("update").unwrap_or(&event);
        for shown in update["frames"].as_array().unwrap().iter().chain([update]) {
            match serde_json::from_value::<Option<Patch>>(shown["patch"].clone()).unwrap() {
                Some(patch) => json_patch::patch(&mut self.scene, &patch).unwrap(),
                None => self.scene = shown["picture"]["scene"].clone(),
            }
        }
        Some(event)
    }

    pub fn next(&mut self) -> Value {
        self.within(PATIENCE).expect("no event came")
    }

    #[track_caller]
    pub fn assert_silent(&mut self) {
        assert_eq!(self.within(HUSH), None);
    }
}
