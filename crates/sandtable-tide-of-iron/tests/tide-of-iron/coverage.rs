//! Every listed rule must have a test that sees it, and every switch a test with it off and on.

use sandtable_core::Content;
use sandtable_core::testing::coverage::{Witness, seen};

use crate::table::*;

/// The rules that one test answers for.
pub struct Claim(pub &'static [Rule]);
/// A switch that a test plays both off and on.
pub struct Pair(pub Rule);

inventory::collect!(Claim);
inventory::collect!(Pair);

#[test]
fn every_listed_rule_has_a_test() {
    let claimed = |rule: &Rule| inventory::iter::<Claim>().any(|claim| claim.0.contains(rule));
    let untested: Vec<_> = ALL.iter().filter(|rule| !claimed(rule)).collect();
    assert!(untested.is_empty(), "these rules have no test: {untested:?}");
}

#[test]
fn every_switch_is_tested_off_and_on() {
    let paired = |rule: &Rule| inventory::iter::<Pair>().any(|pair| pair.0 == *rule);
    let unpaired: Vec<_> =
        Switches::ALL.iter().map(|it| it.rule).filter(|it| !paired(it)).collect();
    assert!(unpaired.is_empty(), "no pair of tests for {unpaired:?}");
}

#[test]
#[should_panic(expected = "[TOI-CARD-4] never took effect")]
fn a_test_must_see_what_it_claims() {
    let _witness = Witness::of(&[MORTAR, DRIFT]);
    seen(MORTAR);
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
