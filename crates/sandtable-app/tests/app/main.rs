//! The app with no server: one thread, and a store in memory.

mod archive;
mod editor;
mod memory;
mod portability;
mod undo;
mod workshop;

use std::ops::ControlFlow;
use std::sync::Arc;

use sandtable_app::api::{Decide, Update};
use sandtable_app::lab::RunQueue;
use sandtable_app::{App, Caller, ErrorKind, Follower};
use sandtable_core::testing::skirmish::Skirmish;
use sandtable_core::{
    ArmyLists, BySide, Erased, Lane, Library, ListTerms, OpenedList, Playthrough, Problems,
    Selection, Stream, text,
};
use sandtable_lab::{RunnerCache, Schedule};
use sandtable_tide_of_iron::TideOfIron;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::memory::Memory;

/// Lists whose first line is their title.
struct PlainLists;

impl ArmyLists for PlainLists {
    fn menu(&self, _: &Selection) -> Result<Value, Problems> {
        Ok(Value::Null)
    }

    fn open(&self, file: &[u8], _: &ListTerms) -> Result<OpenedList, Problems> {
        let text = text::decode(file)?;
        let title = text.lines().next().unwrap().into();
        Ok(OpenedList { title, summary: "".into(), text, remarks: Vec::new(), sheet: Value::Null })
    }

    fn field(&self, scenario: &str, _: BySide<&str>, _: &Selection) -> Result<String, Problems> {
        Ok(scenario.into())
    }
}

fn app() -> App {
    const SKIRMISH: Erased<Skirmish> = Erased::with_lists(&PlainLists);
    let library =
        Library::<dyn sandtable_lab::AnyLab>(vec![&SKIRMISH, &Erased::<TideOfIron>::GAME]);
    App::new(library, Vec::new(), Arc::new(Memory::default())).unwrap()
}

fn request<R: DeserializeOwned>(json: Value) -> R {
    serde_json::from_value(json).unwrap()
}

#[test]
fn a_person_plays_strong_to_the_end_by_hints_and_the_game_is_stored() {
    let app = app();
    let seats = json!({ "a": "person", "b": { "computer": "strong:200" } });
    let new = json!({ "source": { "scenario": "ruins" }, "seating": { "seats": seats } });
    app.create_game(request(new), "id", &[], Stream::new(1, 0, Lane::Setup)).unwrap();
    let mut game = app.session("id", None).unwrap();
    let (mut follower, opened) = Follower::open(&mut game, Caller::Host, None).unwrap()();
    let mut status = opened.update.status;
    let mut searches = 0;
    while status.winner.is_none() {
        if let Some(search) = game.take_search() {
            searches += 1;
            game.finish_search(search.revision, Ok(search.run()));
        } else {
            let hint = json!(game.hint_job(Caller::Host, 7).unwrap().run());
            let decision = hint["options"][0]["decision"].clone();
            game.decide(
                Caller::Host,
                Decide { revision: status.revision, decision, completes: false },
            )
            .unwrap();
        }
        if let Some(update) = follower.draw(follower.gather(&game).unwrap()) {
            status = update.status;
        }
    }
    assert!(searches > 1);
    assert!(follower.draw(follower.gather(&game).unwrap()).is_none());
    assert_eq!(json!(app.list_games(None, None).unwrap())[0]["finished"], true);
    let record = app.session("id", None).unwrap().record(Caller::Host).unwrap();
    assert_eq!(record.winner, status.winner);
    assert!(Playthrough::<Skirmish>::replay(&record).is_ok());
}

/// Applies an update's patches, as a page does.
fn follow(scene: &mut Value, update: Update) {
    for shown in update.frames.into_iter().map(|frame| frame.shown).chain([update.shown]) {
        assert_eq!(shown.patch.is_none(), scene.is_null(), "only the first scene is whole");
        assert_eq!(shown.patch.is_some(), shown.picture.scene.is_null());
        match shown.patch {
            Some(patch) => json_patch::patch(scene, &patch).unwrap(),
            None => *scene = shown.picture.scene,
        }
    }
}

#[test]
fn patches_rebuild_every_scene_of_a_real_game() {
    let app = app();
    let seats = json!({ "a": "person", "b": { "computer": "quick" } });
    let new = json!({ "source": { "scenario": "crossroads" }, "seating": { "seats": seats } });
    app.create_game(request(new), "id", &[], Stream::new(1, 0, Lane::Setup)).unwrap();
    let mut game = app.session("id", None).unwrap();
    let open = |game: &mut _, seen| Follower::open(game, Caller::Host, seen).unwrap()();
    let (mut follower, opened) = open(&mut game, None);
    let mut scene = Value::Null;
    follow(&mut scene, opened.update);
    loop {
        let Update { status, shown, .. } = open(&mut game, Some(usize::MAX)).1.update;
        assert_eq!(scene, shown.picture.scene);
        let Some(prompt) = shown.picture.prompt else { break assert!(status.winner.is_some()) };
        let decision = prompt.choices.into_iter().find(|it| it.refusal.is_none()).unwrap().decision;
        game.decide(Caller::Host, Decide { revision: status.revision, decision, completes: false })
            .unwrap();
        follow(&mut scene, follower.draw(follower.gather(&game).unwrap()).unwrap());
    }
}

#[test]
fn a_list_is_saved_once_and_never_over_a_newer_one() {
    let app = app();
    let save = |revision: u32, text: &str| {
        let list = json!({ "id": "one", "revision": revision, "text": text, "rules": {} });
        app.save_list("skirmish", request(list)).map(|it| it.revision).map_err(|why| why.kind)
    };
    assert_eq!([save(0, "Scouts"), save(0, "Scouts"), save(1, "Snipers")], [Ok(1), Ok(1), Ok(2)]);
    assert_eq!(save(1, "Stale"), Err(ErrorKind::Conflict));
    assert_eq!(app.store.lists("skirmish").unwrap()[0].title, "Snipers");
    assert_eq!(app.delete_list("skirmish", "one", 1).unwrap_err().kind, ErrorKind::Conflict);
    app.delete_list("skirmish", "one", 2).unwrap();
    assert_eq!(save(2, "Too late"), Err(ErrorKind::Conflict));
}

#[test]
fn odds_are_exact() {
    let squad = json!({ "figures": ["regular", "regular", "regular", "regular"] });
    let question = json!({
        "game": "tide-of-iron", "rules": "base", "action": "fire", "range": 3,
        "attacker": squad, "target": squad,
    });
    let answered = json!(app().odds((question, Vec::new())).unwrap());
    // Four dice that each hit on a 5 or a 6, against no cover.
    let mut measures = answered["answer"]["measures"].as_array().unwrap().iter();
    let hits = measures.find(|it| it["key"] == "hits").unwrap();
    let no_hit = hits["figure"]["count"][0].as_f64().unwrap();
    assert!((no_hit - 16.0 / 81.0).abs() < 1e-12, "{no_hit}");
}

/// The JSON of a run that is played `slice` games at a time, with a restart after each.
fn run_in_slices(slice: usize) -> String {
    let app = app();
    let plan = json!({
        "question": { "toggle": { "scenario": "turns = 12", "switch": "scope" } },
        "rules": {}, "bots": { "a": "quick", "b": "quick" }, "games": 20, "seed": 1,
    });
    let start = app.plan_run(request(json!({ "game": "skirmish", "plan": plan }))).unwrap();
    let mut runs = RunQueue::load(app.store.clone());
    runs.add(start, 1944).unwrap();
    while let Some((id, progress)) = runs.take_job() {
        let trial = app.trial(&progress).unwrap();
        let mut schedule = Schedule::new(progress);
        let mut cache = RunnerCache::default();
        for job in Vec::from_iter((0..slice).map_while(|_| schedule.next_job())) {
            let outcome = trial.play(&job, &mut cache);
            schedule.hand_in(job, outcome, |_| ControlFlow::Continue(()));
        }
        let (progress, ran) = schedule.end();
        runs.finish(id, progress, ran.map_err(Into::into));
        runs = RunQueue::load(app.store.clone());
    }
    let run = runs.find("1944").unwrap();
    let view = json!(run.view());
    assert_eq!([&view["summary"]["state"], &view["pairs"]], [&json!("finished"), &json!(20)]);
    assert!(view["report"].as_str().unwrap().contains("20 pairs of games"));
    run.export("json").unwrap().1
}

#[test]
fn a_lab_run_is_stepped_to_the_same_report_in_slices_of_any_size() {
    assert_eq!(run_in_slices(3), run_in_slices(40));
}
