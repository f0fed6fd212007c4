use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use sandtable_server::Server;

use super::*;

const SECRET: &str = "the-secret-of-the-webhook";
const NO_CONTENT: &str = "204 No Content";

/// A chat service on loopback, and a server whose clock the test turns.
struct Chat {
    listener: TcpListener,
    server: Server,
    began: Instant,
}

impl Chat {
    fn hooked_to(client: &mut Client) -> Chat {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let address = format!("http://{}/hooks/{SECRET}", listener.local_addr().unwrap());
        ok(client.post("/api/club/webhook", json!(address)));
        Chat { listener, server: client.restart_to_close(), began: Instant::now() }
    }

    /// The body that is posted in the round at this minute, if one is. `answer` has the connection.
    fn round(&self, minute: u64, answer: impl FnOnce(TcpStream)) -> Option<Value> {
        let (server, now) = (self.server.clone(), self.began + Duration::from_secs(60 * minute));
        let round = thread::spawn(move || server.announce(now).unwrap());
        let stream = loop {
            match self.listener.accept() {
                Ok((stream, _)) => break Some(stream),
                Err(_) if round.is_finished() => break None,
                Err(_) => thread::sleep(Duration::from_millis(1)),
            }
        };
        let body = stream.map(|stream| (read_post(&stream), answer(stream)).0);
        round.join().unwrap();
        body
    }

    fn said_at(&self, minute: u64) -> Option<String> {
        self.round(minute, answering(NO_CONTENT)).map(|mut body| text(body["content"].take()))
    }
}

fn answering(status: &str) -> impl FnOnce(TcpStream) {
    move |mut it| write!(it, "HTTP/1.1 {status}\r\nContent-Length: 0\r\n\r\n").unwrap()
}

fn read_post(stream: &TcpStream) -> Value {
    stream.set_nonblocking(false).unwrap();
    let mut reader = BufReader::new(stream);
    let head = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let head = Vec::from_iter(head);
    assert_eq!(head[0], format!("POST /hooks/{SECRET} HTTP/1.1"));
    assert!(head.contains(&"content-type: application/json".into()), "{head:?}");
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap()
}

#[test]
fn a_player_is_told_once_when_they_have_stayed_away_and_never_while_they_play() {
    let mut client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    let game = pair(&client, &red, &blue);
    let chat = Chat::hooked_to(&mut client);
    let [a, b] = [&red, &blue].map(|it| it.at(&client, &game));
    let to_red = Some("Your move, Red, against Blue in Ruins".into());
    let to_blue = Some("Your move, Blue, against Red in Ruins".into());

    let page = a.follow();
    assert_eq!([0, 10].map(|it| chat.said_at(it)), [None, None], "Red has the game open");
    drop(page);
    assert_eq!([11, 12, 13, 14].map(|it| chat.said_at(it)), [None, None, to_red.clone(), None]);
    a.decide(json!({ "hide": 1 }));
    assert_eq!([15, 17].map(|it| chat.said_at(it)), [None, to_blue]);
    b.decide(json!({ "hide": 1 }));
    assert_eq!([18, 42, 43, 999].map(|it| chat.said_at(it)), [None, None, to_red, None]);

    let chat = Chat::hooked_to(&mut client);
    assert_eq!([0, 10].map(|it| chat.said_at(it)), [None, None], "a restart repeats nothing");
}

#[test]
fn all_that_is_due_is_one_message_with_no_key_and_no_markup() {
    let mut client = Client::open_to_others();
    let chat = Chat::hooked_to(&mut client);
    let [red, blue] = ["@everyone <!channel>", "[x](http://a.example)"].map(|it| join(&client, it));
    pair(&client, &red, &blue);
    client.invite(two_people());
    start_game(&client, &red);
    client.create(two_people());
    assert_eq!(chat.said_at(0), None);
    challenge(&client, &blue, None);
    let body = chat.round(2, answering("200 OK")).unwrap();
    let message = text(body["text"].clone());
    let mut lines = Vec::from_iter(message.lines());
    lines.sort();
    let expected = [
        "A challenge from ［x］(http：／／a·example) to anyone, for Ruins",
        "Your move, Red, against Blue in Ruins",
        "Your move, ＠everyone ＜!channel＞, against ［x］(http：／／a·example) in Ruins",
        "https://club.example/",
    ];
    assert_eq!(lines, expected);
    let form = json!({
        "content": message, "allowed_mentions": { "parse": [] }, "flags": 4,
        "text": message, "mrkdwn": false, "unfurl_links": false,
    });
    assert_eq!(body, form);

    for member in [&red, &Member::host()] {
        (0..5).for_each(|_| drop(challenge(&client, member, Some(&blue))));
    }
    let lines = [2, 3, 4, 5].map(|it| chat.said_at(it).map_or(0, |said| said.lines().count() - 1));
    assert_eq!(lines, [0, 8, 2, 0]);
}

#[test]
fn a_webhook_that_hangs_or_fails_holds_up_no_game_and_is_tried_again_later() {
    let mut client = Client::new();
    let chat = Chat::hooked_to(&mut client);
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    let game = pair(&client, &red, &blue);
    challenge(&client, &red, None);
    let trouble = || ok(client.get("/api/club/settings"))["trouble"].take();
    let play_and_hang_up = |_| {
        red.at(&client, &game).decide(json!({ "hide": 1 }));
        ok(blue.at(&client, &game).post("concede", Value::Null));
        assert_eq!(trouble(), Value::Null, "the post has not timed out yet");
    };
    assert!(chat.round(0, play_and_hang_up).is_some());
    assert_eq!(chat.said_at(1), None);
    let elsewhere =
        format!("307 Moved\r\nLocation: http://{}/", chat.listener.local_addr().unwrap());
    assert!(chat.round(2, answering(&elsewhere)).is_some());
    assert_eq!(trouble(), "the webhook at 127.0.0.1 answered 307 Temporary Redirect");
    assert_eq!(chat.said_at(5), None);
    assert_eq!(chat.said_at(6).unwrap(), "A challenge from Red to anyone, for Ruins");
    assert_eq!(trouble(), Value::Null);

    drop(chat);
    let refused = client.post("/api/club/webhook/test", Value::Null);
    let said = [
        refused.1.clone(),
        ok(client.get("/api/club/settings")),
        ok(red.get(&client, "/api/club")),
    ];
    assert!(!json!(said).to_string().contains(SECRET));
    assert_fails(refused, 409, "could not be reached");
}

#[test]
fn an_address_that_would_travel_in_the_clear_is_not_kept() {
    let client = Client::new();
    for address in
        ["", "chat.example/hook", "http://chat.example/hook", "file:///hook", "https://a b"]
    {
        assert_fails(client.post("/api/club/webhook", json!(address)), 400, "https://");
    }
    assert_fails(client.post("/api/club/webhook/test", Value::Null), 409, "no webhook");
}

#[test]
fn an_https_address_is_sent_nothing_until_it_has_shown_a_certificate() {
    const TLS_HANDSHAKE: u8 = 0x16;
    let client = Client::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}/hooks/{SECRET}", listener.local_addr().unwrap());
    ok(client.post("/api/club/webhook", json!(address)));
    let impostor = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut first = [0; 4096];
        let length = stream.read(&mut first).unwrap();
        answering("200 OK")(stream);
        first[..length].to_vec()
    });
    assert_fails(client.post("/api/club/webhook/test", Value::Null), 409, "webhook at 127.0.0.1");
    let heard = impostor.join().unwrap();
    assert!(heard[0] == TLS_HANDSHAKE && !String::from_utf8_lossy(&heard).contains(SECRET));
}

#[test]
fn a_browser_learns_what_waits_for_it_and_nothing_else() {
    let client = Client::new();
    let [red, blue] = ["Red", "Blue"].map(|name| join(&client, name));
    let waiting = |member: &Member| ok(member.post(&client, "/api/notices", json!([])));
    challenge(&client, &red, Some(&blue));
    assert_eq!(waiting(&blue)[0]["text"], "Red challenges you: Ruins");
    let game = pair(&client, &red, &Member::host());
    let first = waiting(&red);
    assert_eq!(first[0]["text"], "Your move against The host: Ruins");
    assert_eq!([waiting(&red), waiting(&Member::host())], [first.clone(), json!([])]);
    let page = red.at(&client, &game).follow();
    assert_eq!([&first[0]["is_seen"], &waiting(&red)[0]["is_seen"]], [false, true]);
    drop(page);
    for member in [&red, &Member::host()] {
        member.at(&client, &game).decide(json!({ "hide": 1 }));
    }
    assert_ne!(waiting(&red)[0]["id"], first[0]["id"]);

    let guests = client.invite(two_people());
    let id = guests[0].game.rsplit('/').next().unwrap();
    let by_link = |key: &str| {
        let links = json!([{ "id": id, "key": key }]).to_string();
        ok(client.as_stranger("POST /api/notices", &[], links)).as_array().unwrap().len()
    };
    assert_eq!(guests.each_ref().map(|it| by_link(&it.key)), [1, 0, 0]);
    assert_eq!(by_link("a guess"), 0);
}
