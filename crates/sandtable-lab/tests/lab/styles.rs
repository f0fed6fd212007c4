//! The lab says that styles disagree when they do, and seldom when they do not.

use sandtable_core::{Bot, BySide, Style};
use sandtable_lab::{Experiment, Plan, Report, Results};
use serde_json::{Value, json};

use crate::{found, plan, toggle, whole};

fn with_the_population(question: Experiment, games: u64) -> Plan {
    Plan { bots: BySide::from_fn(|_| Bot::MIXED), ..plan(question, games) }
}

/// A run in which a change does nothing, but for the pairs in which side B is `wary`. Those are
/// taken from a run with an edge, since nobody decides anything in a dice-off.
fn planted(question: fn(&str) -> Experiment) -> Results {
    let run = |switch| json!(whole(&with_the_population(question(switch), 1200)));
    let (mut idle, edge) = (run("eclipse"), run("edge"));
    for part in [&format!("styles/b/{}", Style::Wary as usize), "overturned"] {
        let path = format!("/tally/contrasts/0/{part}");
        *idle.pointer_mut(&path).unwrap() = edge.pointer(&path).unwrap().clone();
    }
    serde_json::from_value(idle).unwrap()
}

#[test]
fn a_comparison_leads_with_the_side_and_the_style_that_disagree() {
    let results = planted(toggle);
    let found: Value = serde_json::from_str(&results.to_json()).unwrap();
    assert_eq!(found["styles_disagree"], json!(["b"]));
    let report = Report::of(&results);
    let first = &report.summary[0];
    assert!(first.starts_with("The styles disagree: "), "{first}");
    assert!(first.contains("when Blue has") && first.ends_with("with a wary one."), "{first}");
    assert!(report.to_html().contains("They differ by more than chance would give."));
}

#[test]
fn a_ranking_names_the_rule_that_they_disagree_on() {
    let rank_of = |switch: &str| Experiment::Rank {
        scenario: crate::SCENARIO.into(),
        against: None,
        only: vec![switch.into()],
    };
    let summary = Report::of(&planted(rank_of)).summary.join(" ");
    assert!(summary.contains("The styles disagree on eclipse:"), "{summary}");
}

#[test]
fn styles_that_play_alike_are_said_to_disagree_in_about_one_run_in_twenty() {
    let stirred = with_the_population(toggle("reroll"), 300);
    let is_disputed =
        |&seed: &u64| found(&Plan { seed, ..stirred.clone() })["styles_disagree"] != json!([]);
    let false_alarms = (0..400).filter(is_disputed).count();
    assert!((8..=30).contains(&false_alarms), "{false_alarms} of 400");
}
