//! Moving everything from one app to another.

use sandtable_app::api::Status;
use sandtable_app::archive::Outcome::{self, *};
use sandtable_app::lab::RunQueue;
use sandtable_app::{App, Caller, ErrorKind, Follower, Result};
use sandtable_core::{Lane, Stream};
use serde_json::{Value, json};

use crate::{app, request};

const IRON: &str = "tide-of-iron";

fn post(app: &App, path: &str, body: &Value) -> Result<Value> {
    let reply = app.answer("POST", path, body.to_string().as_bytes())?;
    Ok(serde_json::from_str(&reply).unwrap())
}

fn export(app: &App) -> Vec<Value> {
    let entries = app.contents().unwrap().entries;
    entries.iter().map(|entry| post(app, "archive/export", &json!(entry)).unwrap()).collect()
}

fn import(app: &App, things: &[Value]) -> Vec<Outcome> {
    let outcome = |thing: &Value| post(app, "archive/import", thing).unwrap()["outcome"].take();
    things.iter().map(outcome).map(request).collect()
}

fn start(app: &App, id: &str, seating: Value) {
    let new = json!({ "source": { "scenario": "crossroads" }, "seating": seating });
    app.create_game(request(new), id, &[], Stream::new(1, 0, Lane::Setup)).unwrap();
}

fn against_the_computer() -> Value {
    json!({ "seats": { "a": "person", "b": { "computer": "quick" } } })
}

/// Takes the allowed choice with this index, counted round, so many times.
fn play(app: &App, id: &str, choice: usize, times: usize) -> Status {
    let mut game = app.session(id, None).unwrap();
    let open = |game: &mut _| Follower::open(game, Caller::Host, None).unwrap()().1.update;
    for _ in 0..times {
        let update = open(&mut game);
        let mut allowed = update.shown.picture.prompt.unwrap().choices;
        allowed.retain(|it| it.refusal.is_none());
        let decision = &allowed[choice % allowed.len()].decision;
        let decide = json!({ "revision": update.status.revision, "decision": decision });
        game.decide(Caller::Host, request(decide)).unwrap();
    }
    open(&mut game).status
}

fn record(app: &App, id: &str) -> Value {
    export(app).into_iter().find(|it| it["id"] == id).unwrap()["content"]["revisions"].take()
}

fn pack(app: &App, id: &str, name: &str, comment: &str) {
    let text = format!("game = \"{IRON}\"\n# {comment}\n");
    app.save_pack(IRON, request(json!({ "id": id, "revision": 0, "name": name, "text": text })))
        .unwrap();
}

fn scenario(app: &App, id: &str, title: &str, is_board: bool, packs: &[&str]) {
    let text = format!("game = \"{IRON}\"\ntitle = \"{title}\"\n");
    let rules = json!({ "packs": packs });
    let save =
        json!({ "id": id, "revision": 0, "is_board": is_board, "text": text, "rules": rules });
    app.save_scenario(IRON, request(save)).unwrap();
}

fn list(app: &App, text: &str) {
    let limits = json!({ "points": 750, "event": { "name": "Spring", "text": "points = 750" } });
    let list = json!({ "id": "list", "revision": 0, "text": text, "limits": limits, "rules": {} });
    app.save_list("skirmish", request(list)).unwrap();
}

#[test]
fn everything_arrives_whole_and_only_once() {
    let (from, to) = (app(), app());
    pack(&from, "pack", "Club", "ours");
    scenario(&from, "scenario", "The Mill", false, &["Club"]);
    scenario(&from, "board", "Woods", true, &[]);
    list(&from, "Scouts");
    start(&from, "conceded", against_the_computer());
    from.session("conceded", None).unwrap().concede(Caller::Host).unwrap();
    start(&from, "game", against_the_computer());
    play(&from, "game", 0, 8);
    let mut game = from.session("game", None).unwrap();
    game.name(Caller::Host, "Blue".into()).unwrap();
    game.say(Caller::Host, "<b>Good luck</b>".into()).unwrap();
    game.give_orders(Caller::Host, request(json!({ "other": "suggested" }))).unwrap();
    let plan = json!({
        "question": { "toggle": { "scenario": "turns = 12", "switch": "scope" } },
        "rules": {}, "bots": { "a": "quick", "b": "quick" }, "games": 20, "seed": 1,
    });
    let run = from.plan_run(request(json!({ "game": "skirmish", "plan": plan }))).unwrap();
    RunQueue::load(from.store.clone()).add(run, 1944).unwrap();
    let mut queue = RunQueue::load(to.store.clone());

    let things = export(&from);
    let kinds = Vec::from_iter(things.iter().map(|it| it["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["pack", "scenario", "board", "list", "game", "game", "run"]);
    assert_eq!(import(&to, &things), [Added; 7]);
    assert_eq!(import(&to, &things), [AlreadyHere; 7]);
    assert_eq!(export(&to), things);
    assert_eq!(
        json!(to.list_games(None, None).unwrap()),
        json!(from.list_games(None, None).unwrap())
    );
    assert_eq!(json!(queue.list())[0]["state"], "cancelled");
    assert_eq!(to.store.remarks("game", 0).unwrap()[0].text, "<b>Good luck</b>");

    // The seed came too, so the same moves meet the same dice.
    let [here, there] = [&from, &to].map(|app| play(app, "game", 0, 25));
    assert!(here == there && here.names.a == "Blue" && here.orders.len() == 1);
    assert_eq!(record(&from, "game"), record(&to, "game"));
    assert!(record(&to, "game").to_string().contains("\"roll\""));
}

#[test]
fn a_game_takes_the_moves_made_elsewhere_and_is_doubled_only_if_both_played_on() {
    let (phone, laptop) = (app(), app());
    start(&phone, "game", json!({ "seats": { "a": "person", "b": "person" } }));
    let early = export(&phone);
    import(&laptop, &early);
    let open = laptop.session("game", None).unwrap();
    let revision = play(&phone, "game", 0, 1).revision;
    phone
        .session("game", None)
        .unwrap()
        .undo(Caller::Host, request(json!({ "revision": revision })))
        .unwrap();
    play(&phone, "game", 0, 6);
    assert_eq!(import(&laptop, &export(&phone)), [Continued]);
    assert_eq!(export(&laptop), export(&phone));
    assert!(laptop.session("game", Some(open)).unwrap().revision() > 7);
    assert_eq!(import(&laptop, &early), [AlreadyHere]);

    play(&phone, "game", 0, 2);
    play(&laptop, "game", 1, 2);
    let own = record(&laptop, "game");
    assert_eq!(import(&laptop, &export(&phone)), [AddedBeside]);
    play(&phone, "game", 0, 2);
    assert_eq!(import(&laptop, &export(&phone)), [Continued]);
    assert_eq!(
        [record(&laptop, "game"), record(&laptop, "gamecopy2")],
        [own, record(&phone, "game")]
    );
    assert_eq!(import(&phone, &export(&laptop)), [AddedBeside, AlreadyHere]);
    assert_eq!(import(&laptop, &export(&phone)), [AlreadyHere; 2]);
}

#[test]
fn different_things_with_one_id_or_name_are_both_kept_and_a_scenario_follows_its_pack() {
    let (theirs, mine) = (app(), app());
    for (app, whose) in [(&theirs, "theirs"), (&mine, "mine")] {
        pack(app, "pack", "club.toml", whose);
        scenario(app, "scenario", whose, false, &["club.toml"]);
        list(app, whose);
    }
    let (before, things) = (export(&mine), export(&theirs));
    assert_eq!(import(&mine, &things), [AddedBeside; 3]);
    assert_eq!(import(&mine, &things), [AlreadyHere; 3]);
    let after = export(&mine);
    assert!(after.len() == 6 && before.iter().all(|thing| after.contains(thing)));
    let moved =
        after.iter().find(|it| it["kind"] == "scenario" && it["title"] == "theirs").unwrap();
    assert_eq!(moved["content"]["rules"]["packs"], json!(["club (2).toml"]));
    assert_eq!(moved["content"]["packs"][0]["text"], things[0]["content"]["text"]);

    import(&theirs, &after);
    assert_eq!(export(&theirs).len(), 6, "what comes home again is known");
}

#[test]
fn a_game_by_link_stays_until_it_is_over_and_is_never_added_to() {
    let (server, elsewhere) = (app(), app());
    let seating = json!({ "seats": { "a": "person", "b": "person" }, "remote": true, "host": "a" });
    start(&server, "game", seating);
    let entry = json!(server.contents().unwrap().entries[0]);
    assert_eq!(post(&server, "archive/export", &entry).unwrap_err().kind, ErrorKind::Forbidden);

    server.session("game", None).unwrap().concede(Caller::Host).unwrap();
    let mut things = export(&server);
    assert_eq!(import(&elsewhere, &things), [Added]);
    assert!(elsewhere.session("game", None).unwrap().record(Caller::Host).is_ok());

    things[0]["content"]["chat"] = json!([{ "side": "b", "text": "I cheated", "said_at": 1 }]);
    assert_eq!(import(&server, &things), [AddedBeside]);
    assert!(server.store.remarks("game", 0).unwrap().is_empty());
    things[0]["content"]["revisions"].as_array_mut().unwrap().pop();
    assert_eq!(post(&app(), "archive/import", &things[0]).unwrap_err().kind, ErrorKind::Forbidden);
}

#[test]
fn a_faulty_thing_is_refused_with_its_cause_and_leaves_nothing() {
    let (from, to) = (app(), app());
    pack(&from, "pack", "Club", "ours");
    scenario(&from, "scenario", "The Mill", false, &["Club"]);
    start(&from, "game", against_the_computer());
    play(&from, "game", 0, 8);
    let [pack, scenario, game] = &export(&from)[..] else { panic!("three things") };
    let revisions = game["content"]["revisions"].as_array().unwrap();
    let whole = revisions.iter().position(|it| it["step"]["snapshot"].is_object()).unwrap();
    let position = format!("/content/revisions/{whole}/step/snapshot/position");
    let faults = [
        (pack, "/game", json!("chess"), "chess"),
        (pack, "/id", json!("../up"), "letters and digits"),
        (pack, "/kind", json!("tank"), "tank"),
        (pack, "/kind", json!("run"), "lab run"),
        (pack, "/content/text", json!("game = "), "line 1"),
        (scenario, "/content/text", json!("game = \"skirmish\""), "not `tide-of-iron`"),
        (game, "/content/seed", json!("lucky"), "hexadecimal"),
        (game, "/content/seating/seats/a", json!({ "computer": "quick" }), "a person"),
        (game, "/content/players/a/name", json!("two\nlines"), "one line"),
        (game, "/content/revisions", json!([]), "does not begin"),
        (game, "/content/revisions/1/kept", json!(9), "revision 1 does not follow"),
        (game, &position, json!(7), "position after input"),
        (game, "/content/setup", json!({}), "setup"),
    ];
    for (thing, path, value, cause) in faults {
        let mut thing = thing.clone();
        *thing.pointer_mut(path).unwrap() = value;
        let error = post(&to, "archive/import", &thing).unwrap_err();
        assert!(
            error.kind == ErrorKind::Malformed && error.message.contains(cause),
            "{path}: {error}"
        );
    }
    assert!(export(&to).is_empty());
}
