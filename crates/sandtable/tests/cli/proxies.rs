//! The server behind things that pass requests on, all on loopback.

use std::io::{self, BufRead, BufReader};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Player, Server, exchange, first_choice};

/// Passes bytes to and from `to` unchanged, as a tunnel does. Returns its own address.
fn relay(to: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let pass_on = |mut from: TcpStream, mut to: TcpStream| {
        thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
    };
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = TcpStream::connect(to).unwrap();
            pass_on(near.try_clone().unwrap(), far.try_clone().unwrap());
            pass_on(far, near);
        }
    });
    address
}

#[test]
fn a_stranger_who_comes_through_a_relay_is_not_the_host() {
    let data = TempDir::new().unwrap();
    let server = Server::start("serve --port 0", data.path());
    let [a, ..] = Player::remote(&server.host, "crossroads").unwrap();
    let relay = relay(server.host.address);
    let game = format!("/api/games/{}", a.id);
    for line in ["GET /api/games".into(), format!("GET {game}/links"), format!("DELETE {game}")] {
        let status = |key| exchange(relay, key, &line, &Value::Null).unwrap().0;
        assert_eq!(["", &a.key, &server.host.key].map(status), [403, 403, 200], "{line}");
    }
}

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// nginx with the manual's block, changed only in its ports and in where its certificate is.
struct Nginx {
    _process: Killed,
    folder: TempDir,
    port: u16,
}

impl Nginx {
    fn start(port: u16, upstream: SocketAddr) -> Nginx {
        let folder = TempDir::new().unwrap();
        let here = folder.path().to_str().unwrap();
        let certify = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem \
                       -subj /CN=club.example -addext subjectAltName=DNS:club.example";
        let made = Command::new("openssl").args(certify.split(' ')).current_dir(here).output();
        assert!(made.expect("this test needs openssl").status.success());

        let manual = include_str!("../../../../docs/hosting.md");
        let block = manual.split_once("```nginx").unwrap().1.split_once("```").unwrap().0;
        let block = block
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("/etc/letsencrypt/live/club.example", here)
            .replace("127.0.0.1:1944", &upstream.to_string());
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {here}/{kind};"))
            .concat();
        let settings = format!(
            "daemon off; master_process off; pid {here}/pid; error_log stderr; events {{}}
             http {{ access_log off; {temporary} {block} }}"
        );
        fs::write(folder.path().join("nginx.conf"), settings).unwrap();
        let process =
            Command::new("nginx").args(["-e", "stderr", "-p", here, "-c", "nginx.conf"]).spawn();
        let mut process = Killed(process.expect("this test needs nginx"));
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert_eq!(process.0.try_wait().unwrap(), None, "nginx did not start");
            thread::sleep(Duration::from_millis(20));
        }
        Nginx { _process: process, folder, port }
    }

    /// Asks as a browser at the public address would.
    fn curl(&self, key: &str, line: &str) -> Command {
        let (method, path) = line.split_once(' ').unwrap();
        let origin = format!("https://club.example:{}", self.port);
        let mut curl = Command::new("curl");
        curl.current_dir(self.folder.path());
        curl.args(
            "-sS --no-buffer --compressed --max-time 60 --noproxy * --cacert fullchain.pem"
                .split(' '),
        );
        curl.args(["--resolve", &format!("club.example:{}:127.0.0.1", self.port), "-X", method]);
        curl.args([
            "-H",
            &format!("Origin: {origin}"),
            "-H",
            &format!("Authorization: Bearer {key}"),
        ]);
        curl.arg(origin + path);
        curl
    }

    /// The head of the reply.
    fn ask(&self, key: &str, line: &str, body: &str) -> String {
        fs::write(self.folder.path().join("body"), body).unwrap();
        let mut curl = self.curl(key, line);
        curl.args(["-H", "Expect:", "--data-binary", "@body", "-o", "reply", "-D", "-"]);
        String::from_utf8(curl.output().expect("this test needs curl").stdout).unwrap()
    }
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn the_manuals_nginx_block_works() {
    let data = TempDir::new().unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let server = Server::start(&format!("--port 0 --url https://club.example:{port}"), data.path());
    let nginx = Nginx::start(port, server.host.address);
    let assert_status = |key: &str, line: &str, body: &str, status: u16| {
        let head = nginx.ask(key, line, body);
        assert!(head.starts_with(&format!("HTTP/1.1 {status}")), "{line}: {head}");
    };
    assert_status("", "GET /", "", 200);
    assert_status("", "GET /api/games", "", 403);
    assert_status(&server.host.key, "GET /api/games", "", 200);
    assert_status(&server.host.key, "POST /api/files", &"# A long file\n".repeat(200_000), 200);
    assert!(nginx.ask("", "GET /api/catalogue", "").contains("content-encoding: gzip"));

    let players = Player::remote(&server.host, "crossroads").unwrap();
    let player = players.iter().find(|it| first_choice(&it.open().unwrap()).is_some()).unwrap();
    let game = format!("POST /api/games/{}", player.id);
    let mut curl = nginx.curl(&player.key, &format!("{game}/events"));
    let mut stream = Killed(curl.stdout(Stdio::piped()).spawn().unwrap());
    let lines = BufReader::new(stream.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut events = lines.filter(|line| line.starts_with("data: "));
    events.next().expect("the first event was held back");
    assert_status(&player.key, &format!("{game}/chat"), &json!("Good luck").to_string(), 200);
    assert!(events.next().expect("the update was held back").contains("Good luck"));
}
