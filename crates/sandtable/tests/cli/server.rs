//! The binary as a server, and just enough of an HTTP client to ask it things.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::BINARY;

/// Dropping it kills the process outright.
pub struct Server {
    process: Child,
    /// The line that it printed.
    pub banner: Value,
    pub host: Host,
}

/// The host of a server, which may since have gone away.
#[derive(Clone)]
pub struct Host {
    pub address: SocketAddr,
    pub key: String,
}

impl Server {
    pub fn start(line: &str, data: &Path) -> Server {
        Server::start_by(Command::new(BINARY), line, data)
    }

    /// `command` must run the binary with any further arguments.
    pub fn start_by(mut command: Command, line: &str, data: &Path) -> Server {
        command.args(line.split_whitespace()).args(["--no-open", "--json", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let banner: Value = serde_json::from_str(&first.unwrap().unwrap()).unwrap();
        let link = banner["host_link"].as_str().unwrap().strip_prefix("http://").unwrap();
        let (address, key) = link.split_once("/#/host/").unwrap();
        let host = Host { address: address.parse().unwrap(), key: key.into() };
        Server { process, banner, host }
    }

    /// The host's place at a game.
    pub fn game(&self, id: &str) -> Player {
        self.host.game(id)
    }

    /// Sends it a signal such as `TERM`, and waits for it to succeed.
    #[cfg(unix)]
    pub fn stop(&mut self, signal: &str) {
        let id = self.process.id().to_string();
        let sent = Command::new("sh").args(["-c", "kill -s $0 $1", signal, &id]).status();
        assert!(sent.unwrap().success());
        assert_eq!(self.process.wait().unwrap().code(), Some(0));
    }
}

impl Host {
    /// The reply to a request, which must succeed if it is answered.
    pub fn request(&self, line: &str, body: &Value) -> Option<Value> {
        exchange(self.address, &self.key, line, body).map(succeeded)
    }

    fn game(&self, id: &str) -> Player {
        Player { address: self.address, id: id.into(), key: self.key.clone() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Sends a request such as `GET /api/games`, with `key` unless that is empty.
fn send(address: SocketAddr, key: &str, line: &str, body: &Value) -> Option<TcpStream> {
    let (mut stream, body) = (TcpStream::connect(address).ok()?, body.to_string());
    let bearer =
        if key.is_empty() { "".into() } else { format!("Authorization: Bearer {key}\r\n") };
    let head =
        format!("{line} HTTP/1.0\r\nHost: {address}\r\n{bearer}Content-Length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).ok()?;
    Some(stream)
}

/// The status and JSON of the reply, or `None` if no whole reply came.
pub fn exchange(address: SocketAddr, key: &str, line: &str, body: &Value) -> Option<(u16, Value)> {
    let mut response = String::new();
    send(address, key, line, body)?.read_to_string(&mut response).ok()?;
    let (head, body) = response.split_once("\r\n\r\n")?;
    Some((head.split(' ').nth(1)?.parse().ok()?, serde_json::from_str(body).ok()?))
}

fn succeeded((status, body): (u16, Value)) -> Value {
    assert_eq!(status, 200, "{body}");
    body
}

/// Someone at one game. Each method gives `None` if the server has gone away.
#[derive(Clone)]
pub struct Player {
    pub address: SocketAddr,
    pub id: String,
    pub key: String,
}

impl Player {
    /// Side A of a new game against the computer.
    pub fn against_quick(host: &Host, scenario: &str) -> Option<Player> {
        let seats = json!({ "a": "person", "b": { "computer": "quick" } });
        let game = json!({ "source": { "scenario": scenario }, "seating": { "seats": seats } });
        Some(host.game(host.request("POST /api/games", &game)?["id"].as_str()?))
    }

    /// Side A, side B and a spectator of a new remote game.
    pub fn remote(host: &Host, scenario: &str) -> Option<[Player; 3]> {
        let seating = json!({ "seats": { "a": "person", "b": "person" }, "remote": true });
        let game = json!({ "source": { "scenario": scenario }, "seating": seating });
        let made = host.request("POST /api/games", &game)?;
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let key = |index: usize| text(&made["links"][index]["key"]);
        Some([0, 1, 2].map(|index| Player { key: key(index), ..host.game(&text(&made["id"])) }))
    }

    pub fn try_to(&self, method: &str, route: &str, body: Value) -> Option<(u16, Value)> {
        exchange(
            self.address,
            &self.key,
            &format!("{method} /api/games/{}/{route}", self.id),
            &body,
        )
    }

    pub fn get(&self, route: &str) -> Option<Value> {
        self.try_to("GET", route, Value::Null).map(succeeded)
    }

    pub fn post(&self, route: &str, body: Value) -> Option<Value> {
        self.try_to("POST", route, body).map(succeeded)
    }

    /// The game as it stands. It has no frames, so its scene is whole.
    pub fn open(&self) -> Option<Value> {
        Some(self.post(&format!("open?seen={}", u32::MAX), Value::Null)?["update"].take())
    }

    pub fn decide(&self, update: &Value, decision: &Value) -> Option<Value> {
        self.post("decide", json!({ "revision": update["revision"], "decision": decision }))
    }

    /// Takes the first choice at each prompt, until there is none.
    pub fn play_on(&self) -> Option<Value> {
        loop {
            let update = self.open()?;
            let Some(decision) = first_choice(&update) else { return Some(update) };
            self.decide(&update, decision)?;
        }
    }

    /// The data of each event on this player's stream.
    pub fn events(&self) -> impl Iterator<Item = Value> + use<> {
        let line = format!("POST /api/games/{}/events", self.id);
        let stream = send(self.address, &self.key, &line, &Value::Null).unwrap();
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
    }
}

/// The first decision that an update's prompt allows, if it has a prompt.
pub fn first_choice(update: &Value) -> Option<&Value> {
    let mut choices = update["picture"]["prompt"]["choices"].as_array()?.iter();
    Some(&choices.find(|choice| choice["refusal"].is_null())?["decision"])
}

/// The text of every line in an update's log.
pub fn report(update: &Value) -> Vec<String> {
    let passages = update["log"].as_array().unwrap().iter();
    let lines = passages.flat_map(|passage| passage["lines"].as_array().unwrap());
    lines.map(|line| line["text"].as_str().unwrap().into()).collect()
}
