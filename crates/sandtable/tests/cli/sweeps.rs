//! The slow checks, which `scripts/full` runs.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::sandtable;

/// Each scenario, with how many random games must finish and how many games make up a match.
const SCENARIOS: &[(&str, u32, u32)] =
    &[("bulge", 2000, 400), ("crossroads", 5000, 400), ("fortified-line", 1000, 400)];

/// Each opponent of `quick`, with what a draw is worth and the least that `quick` must score.
const OPPONENTS: [(&str, f64, f64); 3] =
    [("random", 0.0, 0.9), ("rush", 0.5, 0.6), ("stand", 0.5, 0.6)];

/// Enough to fix a score to about 4 points either way.
const BALANCE_GAMES: u32 = 600;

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
fn every_scenario_is_balanced_under_quick() {
    let mut faults = Vec::new();
    for scenario in ["bolt-action", "tide-of-iron"].into_iter().flat_map(scenarios_of) {
        let report = simulate(&scenario, BALANCE_GAMES, ["quick", "quick"]);
        let [won, drawn] = [&report["wins"][0], &report["draws"]]
            .map(|n| n.as_f64().unwrap() / f64::from(BALANCE_GAMES));
        let score = won + drawn / 2.0;
        let line = format!("{scenario}: side A scores {score:.3}, and {drawn:.3} are drawn");
        println!("{line}");
        faults.extend((!(0.4..=0.6).contains(&score) || drawn >= 0.3).then_some(line));
    }
    assert!(faults.is_empty(), "{faults:#?}");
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
