use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Player, Server, exchange};
use crate::{BINARY, assert_fails, sandtable, text};

const PACK: &str = "game = \"bolt-action\"\nweapons.lmg.shots = 5\n";

fn in_folder(line: &str, data: &Path) -> assert_cmd::Command {
    let mut command = sandtable(line);
    command.arg("--data").arg(data);
    command
}

fn status(server: &Server, key: &str) -> u16 {
    exchange(server.host.address, key, "GET /api/games", &Value::Null).unwrap().0
}

#[test]
fn with_no_command_it_serves_on_loopback_and_one_for_another_folder_finds_another_port() {
    let data = TempDir::new().unwrap();
    let servers = [("", "one"), ("serve", "other")]
        .map(|(line, folder)| Server::start(line, &data.path().join(folder)));
    assert_ne!(servers[0].host.address, servers[1].host.address);
    for (server, other) in servers.iter().zip(servers.iter().rev()) {
        assert!(server.host.address.ip().is_loopback());
        assert_eq!(server.banner["url"], format!("http://{}/", server.host.address));
        let keys = ["", &other.host.key, &server.host.key];
        assert_eq!(keys.map(|key| status(server, key)), [403, 403, 200]);
    }
}

#[test]
fn a_test_seed_repeats_each_game_of_a_server_but_not_its_id() {
    let two_games = |seed: u64| {
        let data = TempDir::new().unwrap();
        let server = Server::start(&format!("serve --port 0 --test-seed {seed}"), data.path());
        [(); 2].map(|()| {
            let player = Player::against_quick(&server.host, "crossroads").unwrap();
            (player.play_on().unwrap()["log"].take(), player.id)
        })
    };
    let [once, again, other] = [7, 7, 8].map(two_games);
    assert!(once[0].0 == again[0].0 && once[1].0 == again[1].0);
    assert!(once[0].0 != once[1].0 && once[0].0 != other[0].0);
    assert_ne!(once[0].1, again[0].1);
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
fn the_hosts_link_lasts_until_it_is_replaced() {
    let data = TempDir::new().unwrap();
    let start = |flags: &str| Server::start(&format!("serve --port 0 {flags}"), data.path());
    let key = start("").host.key.clone();
    for flags in ["--host 0.0.0.0", "--url https://club.example"] {
        let server = start(flags);
        assert_eq!([status(&server, ""), status(&server, &key)], [403, 200]);
    }
    let server = start("--new-host-link");
    assert_eq!([status(&server, &key), status(&server, &server.host.key)], [403, 200]);
}

#[test]
fn a_log_never_holds_the_key_but_the_link_command_gives_it() {
    let data = TempDir::new().unwrap();
    assert_fails(&mut in_folder("link", data.path()), 2, "no Sandtable is serving");
    let mut command = Command::new(BINARY);
    command
        .args(["--no-open", "--port=0", "--url=https://club.example", "--data"])
        .arg(data.path());
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = String::new();
    let mut remarks = BufReader::new(process.stderr.take().unwrap());
    remarks.read_line(&mut log).unwrap();
    let links = in_folder("link", data.path()).output();
    process.kill().unwrap();
    process.wait().unwrap();
    remarks.chain(process.stdout.take().unwrap()).read_to_string(&mut log).unwrap();

    let links = String::from_utf8(links.unwrap().stdout).unwrap();
    let key = Server::start("--port 0", data.path()).host.key.clone();
    assert!(links.ends_with(&format!("/{key}\nhttps://club.example/#/host/{key}\n")), "{links}");
    assert!(log.contains("sandtable link --data") && !log.contains(&key), "{log}");
    assert_fails(&mut in_folder("link", data.path()), 2, "no Sandtable is serving");
}

#[test]
fn a_second_start_gives_the_first_ones_app_or_says_what_it_cannot_do() {
    let data = TempDir::new().unwrap();
    let first = Server::start("serve --port 0", data.path());
    let second = |flags: &str| in_folder(&format!("serve --no-open {flags}"), data.path());
    for flags in ["", "--port 0", &format!("--host localhost --port {}", first.host.address.port())]
    {
        assert_eq!(crate::json(&mut second(flags)), first.banner);
    }
    assert_eq!(crate::json(&mut in_folder("link", data.path())), first.banner);
    assert!(!text(&mut second("")).contains(&first.host.key));
    for flags in
        ["--new-host-link", "--port 1", "--host 0.0.0.0", "--url http://a", "--data-pack -"]
    {
        let unmet = format!("so {} cannot take effect", flags.split(' ').next().unwrap());
        assert_fails(second(flags).write_stdin(PACK), 2, &unmet);
    }
    assert_eq!(status(&first, &first.host.key), 200);
}

#[test]
fn anyone_may_read_the_charts_of_the_servers_own_packs_and_of_no_others() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("club.toml"), PACK).unwrap();
    let mut command = Command::new(BINARY);
    command.current_dir(data.path());
    let server = Server::start_by(command, "--port 0 --data-pack club.toml", data.path());
    let charts = |key: &str, packs: Value| {
        let rules = json!({ "packs": packs });
        exchange(server.host.address, key, "POST /api/reference/bolt-action", &rules).unwrap()
    };
    let pack = json!({ "name": "club.toml", "text": PACK });
    let changed = json!({ "name": "club.toml", "text": PACK.replace('5', "6") });
    assert_eq!(charts("", json!([pack])), charts(&server.host.key, json!([pack])));
    assert_ne!(charts("", json!([pack])), charts("", json!([])));
    assert_eq!([json!([changed]), json!([pack, pack])].map(|it| charts("", it).0), [403, 403]);
    assert_eq!(charts(&server.host.key, json!([changed])).0, 200);
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_streams_and_leaves_everything_in_the_one_file() {
    for signal in ["INT", "TERM"] {
        let [data, copy] = [(); 2].map(|()| TempDir::new().unwrap());
        let mut server = Server::start("serve --port 0", data.path());
        let player = Player::against_quick(&server.host, "crossroads").unwrap();
        let before = player.open().unwrap();
        let mut events = player.events();
        events.next().unwrap();
        server.stop(signal);
        assert_eq!(events.count(), 0);
        assert!(!data.path().join("sandtable.db-wal").exists());

        fs::copy(data.path().join("sandtable.db"), copy.path().join("sandtable.db")).unwrap();
        let again = Server::start("serve --port 0", copy.path());
        assert_eq!(again.game(&player.id).open().unwrap(), before);
    }
}

#[test]
#[cfg(unix)]
fn its_files_are_private_and_a_folder_of_the_users_own_is_left_as_it_is() {
    use std::os::unix::fs::PermissionsExt;

    let top = TempDir::new().unwrap();
    let data = top.path().join("games");
    let mode = |name: &str| fs::metadata(data.join(name)).unwrap().permissions().mode() & 0o777;
    let ours = ["db", "db-wal", "db-shm", "lock", "running"].map(|it| format!("sandtable.{it}"));
    let assert_private = || {
        let server = Server::start("serve --port 0", &data);
        Player::against_quick(&server.host, "crossroads").unwrap();
        assert_eq!((ours.each_ref().map(|name| mode(name)), mode("lab")), ([0o600; 5], 0o700));
    };
    assert_private();
    assert_eq!(mode(""), 0o700);

    fs::write(data.join("lab/7.json"), "").unwrap();
    fs::write(data.join("notes.txt"), "").unwrap();
    for name in ours.iter().map(String::as_str).chain(["", "lab", "lab/7.json", "notes.txt"]) {
        let open = if data.join(name).is_dir() { 0o755 } else { 0o644 };
        fs::set_permissions(data.join(name), fs::Permissions::from_mode(open)).unwrap();
    }
    assert_private();
    assert_eq!(["", "notes.txt", "lab/7.json"].map(mode), [0o755, 0o644, 0o600]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_given_a_private_page_that_a_sandbox_can_read_and_no_key() {
    use std::os::unix::fs::PermissionsExt;

    let home = TempDir::new().unwrap();
    let data = home.path().join(".data");
    let launcher = home.path().join("xdg-open");
    let arguments = home.path().join("arguments");
    assert!(Command::new("mkfifo").arg(&arguments).status().unwrap().success());
    fs::write(&launcher, "#!/bin/sh\nprintf %s \"$*\" > \"$HOME/arguments\"\n").unwrap();
    fs::set_permissions(&launcher, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(BINARY);
    command.env("HOME", home.path());
    let server = Server::start_by(command, "--port 0", &data);

    text(in_folder("serve", &data).env("PATH", home.path()).env("HOME", home.path()));
    let page = fs::read_to_string(arguments).unwrap();
    let page = Path::new(&page);
    assert_eq!(page.parent(), Some(home.path()));
    assert_eq!(fs::metadata(page).unwrap().permissions().mode() & 0o777, 0o600);
    let html = fs::read_to_string(page).unwrap();
    assert!(!format!("{page:?}{html}").contains(&server.host.key));

    let ticket = html.split_once("#/host/").unwrap().1.split_once('"').unwrap().0;
    let (_, token) = exchange(server.host.address, "", "POST /api/access", &json!(ticket)).unwrap();
    assert_eq!(status(&server, token.as_str().unwrap()), 200);
    assert!(!page.exists());
}
