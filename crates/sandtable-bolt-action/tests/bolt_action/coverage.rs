//! Every listed rule has a test that claims it with `covers!` and sees it take effect.

use sandtable_bolt_action::model::rules;
use sandtable_core::Rule;

/// The rules that one test answers for.
pub struct Claim(pub &'static [Rule]);

inventory::collect!(Claim);

#[test]
fn every_listed_rule_has_a_test() {
    let claimed = |rule: &Rule| inventory::iter::<Claim>().any(|claim| claim.0.contains(rule));
    let untested: Vec<_> = rules::ALL.iter().filter(|rule| !claimed(rule)).collect();
    // An event's limits are applied, and tested, by `sandtable-army-lists`.
    assert_eq!(untested, [&rules::EVENT_LIMITS], "a rule has no test");
}
