//! The slow checks, which `scripts/full` runs.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use sandtable_core::{Lane, Stream};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::sandtable;
use crate::server::{Server, request};

/// Each scenario, with how many random games must finish and how many games make up a match.
const SCENARIOS: &[(&str, u32, u32)] =
    &[("bulge", 2000, 400), ("crossroads", 5000, 400), ("fortified-line", 1000, 400)];

/// Each opponent of `quick`, with what a draw is worth and the least that `quick` must score.
const OPPONENTS: [(&str, f64, f64); 3] =
    [("random", 0.0, 0.9), ("rush", 0.5, 0.6), ("stand", 0.5, 0.6)];

const KILLS: usize = 100;
const LONGEST_LIFE_MICROS: usize = 400_000;

fn simulate(scenario: &str, games: u32, [a, b]: [&str; 2]) -> Value {
    let line = format!("simulate {scenario} --games {games} --seed 1 --players {a},{b}");
    crate::json(&mut sandtable(&line))
}

#[test]
#[ignore = "slow"]
fn every_random_game_finishes() {
    for &(scenario, games, _) in SCENARIOS {
        let report = simulate(scenario, games, ["random", "random"]);
        println!("{scenario}: {} inputs in {} seconds", report["inputs"], report["seconds"]);
        assert_eq!(report["games"], games);
    }
}

#[test]
#[ignore = "slow"]
fn quick_beats_the_other_bots_from_either_side() {
    let mut shortfalls = Vec::new();
    for &(scenario, _, games) in SCENARIOS {
        for (opponent, draw, least) in OPPONENTS {
            for (side, players) in
                [["quick", opponent], [opponent, "quick"]].into_iter().enumerate()
            {
                let report = simulate(scenario, games, players);
                let [wins, draws] =
                    [&report["wins"][side], &report["draws"]].map(|n| n.as_f64().unwrap());
                let score = (wins + draw * draws) / f64::from(games);
                let line =
                    format!("{scenario} {players:?}: quick scores {score:.3}, needing {least}");
                println!("{line}");
                shortfalls.extend((score < least).then_some(line));
            }
        }
    }
    assert!(shortfalls.is_empty(), "{shortfalls:#?}");
}

/// The ids of the built-in scenarios of `game`.
fn scenarios_of(game: &str) -> Vec<String> {
    let listing = crate::json(&mut sandtable("scenarios"));
    let of_game = listing.as_array().unwrap().iter().filter(|it| it["game"] == game);
    of_game.map(|it| it["id"].as_str().unwrap().into()).collect()
}

#[test]
#[ignore = "slow"]
fn quick_brings_most_stated_bolt_action_rules_into_play() {
    let mut applied = BTreeSet::new();
    for scenario in scenarios_of("bolt-action") {
        let report = simulate(&scenario, 100, ["quick", "quick"]);
        applied.extend(report["rules_applied"].as_object().unwrap().keys().cloned());
    }
    let listing = crate::json(&mut sandtable("rules bolt-action"));
    let stated = listing["rules"].as_array().unwrap().iter().filter(|it| it["basis"] == "stated");
    let (seen, missed): (Vec<_>, Vec<_>) =
        stated.map(|it| it["id"].as_str().unwrap()).partition(|id| applied.contains(*id));
    println!("{} stated rules took effect, and these did not: {missed:?}", seen.len());
    assert!(seen.len() >= 9 * missed.len());
}

/// What a player has been told is stored.
#[derive(Default)]
struct Acknowledged {
    id: Option<String>,
    revision: u64,
    log: Vec<Value>,
    decisions: usize,
}

impl Acknowledged {
    /// Checks that nothing was lost, then plays game after game until the server goes away.
    fn play(&mut self, address: SocketAddr) -> Option<()> {
        loop {
            let id = self.id.clone().or_else(|| new_game(address))?;
            self.id = Some(id.clone());
            let post =
                |action, body| request(address, &format!("POST /api/games/{id}/{action}"), &body);
            let mut update = post("open", Value::Null)?["update"].take();
            assert!(update["revision"].as_u64().unwrap() >= self.revision, "a revision was lost");
            let is_over = !update["winner"].is_null();
            assert!(is_over || update["log"].as_array().unwrap().starts_with(&self.log));
            self.log.clear();
            while update["winner"].is_null() {
                self.revision = update["revision"].as_u64().unwrap();
                self.log.extend_from_slice(update["log"].as_array().unwrap());
                let mut choices = update["picture"]["prompt"]["choices"].as_array().unwrap().iter();
                let decision =
                    &choices.find(|choice| choice["refusal"].is_null()).unwrap()["decision"];
                update =
                    post("decide", json!({ "revision": self.revision, "decision": decision }))?;
                self.decisions += 1;
            }
            let record = request(address, &format!("GET /api/games/{id}/record"), &Value::Null)?;
            sandtable("replay -").write_stdin(record.to_string()).assert().success();
            *self = Acknowledged { decisions: self.decisions, ..Acknowledged::default() };
        }
    }
}

fn new_game(address: SocketAddr) -> Option<String> {
    let seats = json!({ "a": "person", "b": { "computer": "quick" } });
    let game = json!({ "source": { "scenario": "bulge" }, "seating": { "seats": seats } });
    Some(request(address, "POST /api/games", &game)?["id"].as_str()?.into())
}

#[test]
#[ignore = "slow"]
fn a_server_killed_at_random_loses_nothing_that_it_acknowledged() {
    let data = TempDir::new().unwrap();
    let mut stream = Stream::new(1, 0, Lane::Setup);
    let mut acknowledged = Acknowledged::default();
    for _ in 0..KILLS {
        let server = Server::start("serve --port 0", data.path());
        let address = server.address;
        thread::scope(|scope| {
            scope.spawn(|| acknowledged.play(address));
            thread::sleep(Duration::from_micros(stream.below(LONGEST_LIFE_MICROS) as u64));
            drop(server);
        });
    }
    println!("{} decisions acknowledged across {KILLS} kills", acknowledged.decisions);
    assert!(acknowledged.decisions > KILLS, "too little was played to prove anything");
}
