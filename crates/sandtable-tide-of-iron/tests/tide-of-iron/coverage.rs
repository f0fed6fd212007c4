//! Every listed rule must have a test that sees it, and every switch a test with it off and on.

use std::fs;

use crate::table::*;

fn test_sources() -> String {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tide-of-iron")).unwrap();
    let text: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    text.split_whitespace().collect()
}

/// The name of the constant that `rules.rs` declares for `rule`.
fn constant(rule: Rule) -> &'static str {
    let declaration = format!(" = \"{}\",", rule.id());
    let mut lines = include_str!("../../src/rules.rs").lines();
    lines.find_map(|line| Some(line.split_once(&declaration)?.0.trim())).unwrap()
}

/// `saw` and `forbids` fail unless the rule took effect, so finding a call is enough.
#[test]
fn every_rule_is_seen_to_take_effect() {
    let sources = test_sources();
    let seen = |name| {
        sources.contains(&format!(".saw({name})")) || sources.contains(&format!(".forbids({name},"))
    };
    let unseen: Vec<_> = ALL.iter().filter(|&&rule| !seen(constant(rule))).collect();
    assert!(unseen.is_empty(), "no test sees {unseen:?}");
}

#[test]
fn every_switch_is_tested_off_and_on() {
    let sources = test_sources();
    let switches = TideOfIron::RULEBOOK.switches.iter().map(|switch| switch.rule);
    let unpaired: Vec<_> = switches
        .filter(|&rule| !sources.contains(&format!("off_and_on({},", constant(rule))))
        .collect();
    assert!(unpaired.is_empty(), "no pair of tests for {unpaired:?}");
}

#[test]
fn the_house_preset_is_the_twenty_nine_house_rules() {
    let select = |preset: &str| {
        TideOfIron::RULEBOOK.select(&sandtable_core::Selection {
            preset: Some(preset.into()),
            ..Default::default()
        })
    };
    assert_eq!([select("house"), select("base")].map(|on| on.unwrap().len()), [29, 0]);
    let listed = ALL.iter().filter(|rule| rule.id().starts_with("TOI-H-"));
    assert!(listed.copied().eq(TideOfIron::RULEBOOK.switches.iter().map(|switch| switch.rule)));
}
