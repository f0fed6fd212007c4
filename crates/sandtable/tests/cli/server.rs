//! The binary as a server, and just enough of an HTTP client to ask it things.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::BINARY;

/// Dropping it kills the process outright.
pub struct Server {
    process: Child,
    pub address: SocketAddr,
}

impl Server {
    pub fn start(line: &str, data: &Path) -> Server {
        let mut command = Command::new(BINARY);
        command.args(line.split_whitespace()).args(["--no-open", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let banner =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address =
            banner.split_once("http://").unwrap().1.trim_end_matches('/').parse().unwrap();
        Server { process, address }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// The JSON reply to a request such as `GET /api/games`, or `None` if no whole reply came.
pub fn request(address: SocketAddr, line: &str, body: &Value) -> Option<Value> {
    let (mut stream, body) = (TcpStream::connect(address).ok()?, body.to_string());
    let head = format!("{line} HTTP/1.0\r\nHost: {address}\r\nContent-Length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).ok()?;
    let mut response = String::new();
    stream.read_to_string(&mut response).ok()?;
    let (head, body) = response.split_once("\r\n\r\n")?;
    assert!(head.contains(" 200 "), "{line}: {response}");
    serde_json::from_str(body).ok()
}
