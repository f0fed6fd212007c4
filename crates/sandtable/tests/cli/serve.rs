use std::fs;
use std::net::TcpListener;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, exchange, request};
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

#[test]
fn an_open_server_prints_a_hosts_link_that_lasts_until_it_is_replaced() {
    let data = TempDir::new().unwrap();
    let start = |flags: &str| {
        let mut server = Server::start(&format!("serve --port 0 {flags}"), data.path());
        assert!(server.address.ip().is_loopback());
        let link = server.banner.nth(1).unwrap().unwrap();
        (server, link.split_once("/#/host/").unwrap().1.to_owned())
    };
    let status = |server: &Server, key: &str| {
        exchange(server.address, key, "GET /api/games", &Value::Null).unwrap().0
    };
    let (server, key) = start("--host 0.0.0.0");
    assert_eq!([status(&server, ""), status(&server, &key)], [403, 200]);
    let (server, same) = start("--url https://club.example");
    assert_eq!((status(&server, ""), &same), (403, &key));
    let (server, new) = start("--host 0.0.0.0 --new-host-link");
    assert_eq!([status(&server, &key), status(&server, &new)], [403, 200]);
}
