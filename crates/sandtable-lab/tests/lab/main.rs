mod batches;
mod duel;
mod faulty;
mod files;
mod reports;
mod runs;
mod statistics;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use sandtable_core::{Bot, BySide, Selection};
use sandtable_lab::{Plan, Progress, Question, Results, Shard, Trial, Workers};
use serde_json::Value;

const SCENARIO: &str = "ground = 0";

fn plan(question: Question, games: u64) -> Plan {
    let bots = BySide::from_fn(|_| Bot::Quick);
    Plan { question, rules: Selection::default(), bots, games, seed: 1 }
}

fn toggle(switch: &str) -> Question {
    Question::Toggle { scenario: SCENARIO.into(), switch: switch.into() }
}

fn rank() -> Question {
    Question::Rank { scenario: SCENARIO.into(), against: None, only: Vec::new() }
}

fn meet(a: &str, b: &str) -> Question {
    Question::Match { lists: BySide { a: a.into(), b: b.into() }, grounds: Vec::new() }
}

fn trial(plan: &Plan) -> Trial {
    Trial::new(&crate::duel::GAME, plan).unwrap()
}

fn threads(count: usize) -> Workers {
    Workers { threads: NonZeroUsize::new(count), background: false }
}

fn run(plan: &Plan, shard: &str, workers: Workers) -> Results {
    let trial = trial(plan);
    let mut progress = Progress::start(trial.design(), shard.parse::<Shard>().unwrap()).unwrap();
    trial.run(&mut progress, workers, |_| ControlFlow::Continue(())).unwrap();
    progress.results().clone()
}

fn whole(plan: &Plan) -> Results {
    run(plan, "1/1", threads(1))
}

fn found(plan: &Plan) -> Value {
    serde_json::from_str(&whole(plan).to_json()).unwrap()
}
