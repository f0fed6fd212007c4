//! The host, run natively. The browser tests run it as WebAssembly, with the real database.

mod browser;

use serde_json::{Value, json};

use crate::browser::{Database, Tab};

/// Starts `crossroads` against `opponent`, and gives its address.
fn start(tab: &mut Tab, opponent: Value) -> String {
    let seating = json!({ "seats": { "a": "person", "b": opponent } });
    let new = json!({ "source": { "scenario": "crossroads" }, "seating": seating });
    format!("games/{}", tab.ask("POST games", new)["id"].as_str().unwrap())
}

/// The first choice that is allowed now, as a request.
fn next_move(tab: &mut Tab, game: &str) -> Value {
    let update = tab.ask(&format!("POST {game}/events"), Value::Null)["update"].take();
    let mut choices = update["picture"]["prompt"]["choices"].as_array().unwrap().iter();
    let choice = choices.find(|it| it["refusal"].is_null()).unwrap();
    json!({ "revision": update["revision"], "decision": choice["decision"] })
}

fn play(tab: &mut Tab, game: &str, moves: usize) {
    for _ in 0..moves {
        tab.ask(&format!("POST {game}/events"), Value::Null);
        tab.finish_jobs();
        let decide = next_move(tab, game);
        tab.ask(&format!("POST {game}/decide"), decide);
    }
}

fn exported(tab: &mut Tab) -> Vec<Value> {
    let entries = tab.get("archive")["entries"].as_array().unwrap().clone();
    entries.into_iter().map(|entry| tab.ask("POST archive/export", entry)).collect()
}

fn plan_run(tab: &mut Tab) -> String {
    let scenario = include_str!("../../../sandtable-tide-of-iron/data/scenarios/crossroads.toml");
    let plan = json!({
        "question": { "toggle": { "scenario": scenario, "switch": "suppress" } },
        "rules": {}, "bots": { "a": "quick", "b": "quick" }, "games": 6, "seed": 1,
    });
    let run = tab.ask("POST lab/runs", json!({ "game": "tide-of-iron", "plan": plan }));
    format!("lab/runs/{}", run["id"].as_str().unwrap())
}

#[test]
fn a_tab_closed_while_the_computer_thinks_changes_nothing() {
    let [steady, interrupted] = [false, true].map(|is_interrupted| {
        let database = Database::default();
        let mut tab = Tab::open(&database);
        let game = start(&mut tab, json!({ "computer": "strong:20" }));
        let mut searches = 0;
        for _ in 0..6 {
            play(&mut tab, &game, 1);
            searches += tab.jobs.len();
            if is_interrupted {
                tab = Tab::open(&database);
                tab.ask(&format!("POST {game}/events"), Value::Null);
            }
        }
        assert!(searches > 0);
        tab.finish_jobs();
        exported(&mut tab)[0]["content"]["revisions"].take()
    });
    assert_eq!(steady, interrupted);
}

#[test]
fn of_two_tabs_the_first_to_move_counts_and_the_other_is_told() {
    let database = Database::default();
    let [mut one, mut other] = [(); 2].map(|()| Tab::open(&database));
    let game = start(&mut one, json!("person"));
    let moves = [&mut one, &mut other].map(|tab| next_move(tab, &game));
    one.ask(&format!("POST {game}/decide"), moves[0].clone());
    let stored = database.rows.borrow().clone();
    assert_eq!(other.send(&format!("POST {game}/decide"), moves[1].clone()).0, 409);
    assert_eq!(*database.rows.borrow(), stored);
    assert_eq!(other.updates.len(), 1);
    assert_eq!(other.updates, one.updates);
}

#[test]
fn a_move_that_cannot_be_stored_is_never_shown() {
    let database = Database::default();
    let mut tab = Tab::open(&database);
    let game = start(&mut tab, json!({ "computer": "quick" }));
    let (line, decide) = (format!("POST {game}/decide"), next_move(&mut tab, &game));
    database.is_full.set(true);
    let (status, reply) = tab.send(&line, decide.clone());
    assert_eq!((status, tab.updates.len()), (507, 0));
    assert!(reply["error"].as_str().unwrap().contains("it is full"), "{reply}");
    database.is_full.set(false);
    tab.ask(&line, decide);
    assert_eq!(tab.updates.len(), 1);
}

#[test]
fn a_deleted_game_leaves_no_rows() {
    let database = Database::default();
    let mut tab = Tab::open(&database);
    let game = start(&mut tab, json!("person"));
    play(&mut tab, &game, 3);
    tab.ask(&format!("DELETE {game}"), Value::Null);
    assert_eq!(database.rows.borrow().len(), 0);
    assert_eq!(tab.send(&format!("POST {game}/events"), Value::Null).0, 404);
}

#[test]
fn a_lab_run_is_the_same_on_any_workers_and_across_tabs() {
    let [alone, shared] = [1, 4].map(|workers| {
        let database = Database::default();
        let mut tab = Tab::open(&database);
        let run = plan_run(&mut tab);
        let share = json!({ "share_lab": { "workers": workers } });
        tab.tell(share.clone(), "");
        assert_eq!(tab.jobs.len(), workers);
        if workers > 1 {
            for _ in 0..7 {
                let job = tab.jobs.pop_front().unwrap();
                tab.work(job, "");
            }
            tab = Tab::open(&database);
            tab.tell(share, "");
        }
        tab.finish_jobs();
        assert_eq!(tab.get("lab/runs")[0]["state"], "finished");
        tab.get(&format!("{run}/files/json"))
    });
    assert_eq!(alone, shared);
}

#[test]
fn all_that_format_1_stored_opens_whole() {
    let rows = serde_json::from_str(include_str!("format-1.json")).unwrap();
    let database = Database::holding(rows);
    let mut tab = Tab::open(&database);
    let things = exported(&mut tab);
    let kinds = Vec::from_iter(things.iter().map(|it| it["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["pack", "scenario", "list", "game", "companion", "run"]);
    let [pack, scenario, list, game, companion, run] = &things[..] else { unreachable!() };
    assert_eq!(pack["content"]["text"], "game = \"tide-of-iron\"\n# Ours\n");
    assert_eq!(scenario["content"]["rules"]["packs"], json!(["Club"]));
    assert_eq!(list["content"]["limits"]["points"], 750);
    assert_eq!(game["content"]["players"]["a"]["name"], "Blue");
    let id = |thing: &Value| thing["id"].as_str().unwrap().to_owned();
    play(&mut tab, &format!("games/{}", id(game)), 2);
    assert!(tab.get(&format!("companions/bolt-action/{}", id(companion)))["screen"].is_object());
    assert!(tab.get(&format!("lab/runs/{}/files/json", id(run))).is_object());
}
