mod amendments;
mod batches;
mod dice_off;
mod faulty;
mod positions;
mod reports;
mod runs;
mod statistics;
mod styles;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use sandtable_core::{Bot, BySide, Selection};
use sandtable_lab::threads::Workers;
use sandtable_lab::{Experiment, Plan, Progress, Results, Shard, Trial};
use serde_json::Value;

const SCENARIO: &str = "ground = 0";

fn plan(question: Experiment, games: u64) -> Plan {
    let bots = BySide::from_fn(|_| Bot::Quick);
    Plan { question, rules: Selection::default(), bots, games, seed: 1 }
}

fn toggle(switch: &str) -> Experiment {
    Experiment::Toggle { scenario: SCENARIO.into(), switch: switch.into() }
}

fn rank() -> Experiment {
    Experiment::Rank { scenario: SCENARIO.into(), against: None, only: Vec::new() }
}

fn change(change: &str) -> Experiment {
    Experiment::Try { scenario: SCENARIO.into(), packs: Vec::new(), changes: vec![change.into()] }
}

fn sweep(change: &str) -> Experiment {
    Experiment::Sweep { scenario: SCENARIO.into(), change: change.into() }
}

/// Of a scenario in which side A adds `ground`.
fn balance(ground: u8) -> Experiment {
    Experiment::Balance { scenario: format!("ground = {ground}") }
}

fn meet(a: &str, b: &str) -> Experiment {
    Experiment::Match { lists: BySide { a: a.into(), b: b.into() }, grounds: Vec::new() }
}

fn trial(plan: &Plan) -> Trial {
    Trial::new(&crate::dice_off::GAME, plan).unwrap()
}

fn threads(count: usize) -> Workers {
    Workers { threads: NonZeroUsize::new(count), background: false }
}

fn run(plan: &Plan, shard: &str, workers: Workers) -> Results {
    let trial = trial(plan);
    let mut progress = Progress::start(trial.design(), shard.parse::<Shard>().unwrap()).unwrap();
    workers.run(&trial, &mut progress, |_| ControlFlow::Continue(())).unwrap();
    progress.results().clone()
}

fn whole(plan: &Plan) -> Results {
    run(plan, "1/1", threads(1))
}

fn found(plan: &Plan) -> Value {
    serde_json::from_str(&whole(plan).to_json()).unwrap()
}
