use std::fs;
use std::net::TcpListener;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, request};
use crate::{assert_fails, sandtable};

#[test]
fn with_no_command_it_serves_on_loopback_and_a_second_one_finds_another_port() {
    let data = TempDir::new().unwrap();
    let servers = ["", "serve"].map(|line| Server::start(line, &data.path().join("new")));
    assert_ne!(servers[0].address, servers[1].address);
    for server in &servers {
        assert!(server.address.ip().is_loopback());
        assert_eq!(request(server.address, "GET /api/games", &Value::Null), Some(json!([])));
    }
}

#[test]
fn it_says_why_it_cannot_serve() {
    let data = TempDir::new().unwrap();
    let serve = |flag: &str| {
        let mut command = sandtable("serve --no-open --data");
        command.arg(data.path()).arg(flag);
        command
    };
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert_fails(
        &mut serve(&format!("--port={port}")),
        2,
        &format!("cannot listen on port {port}"),
    );

    let (database, stranger) = (data.path().join("sandtable.db"), "not a database ".repeat(99));
    fs::write(&database, &stranger).unwrap();
    assert_fails(&mut serve("--port=0"), 2, "sandtable.db: cannot open the database");
    assert_eq!(fs::read_to_string(database).unwrap(), stranger);
}
