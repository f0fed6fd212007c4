//! Every listed rule has a test that sees it take effect.
//!
//! A test starts with `covers!(RULE, ...)`. It then fails unless each of those rules is counted in
//! the log of a game that it plays, or refuses something that it tries.

use std::cell::RefCell;

use sandtable_bolt_action::rules;
use sandtable_core::Rule;

/// The rules that one test answers for.
pub struct Claim(pub &'static [Rule]);

inventory::collect!(Claim);

thread_local! {
    static SEEN: RefCell<Vec<Rule>> = const { RefCell::new(Vec::new()) };
}

macro_rules! covers {
    ($($rule:ident),+ $(,)?) => {
        const CLAIMED: &[sandtable_core::Rule] = &[$(sandtable_bolt_action::rules::$rule),+];
        inventory::submit!($crate::coverage::Claim(CLAIMED));
        let _witness = $crate::coverage::Witness::of(CLAIMED);
    };
}

/// Notes that the running test saw `rule` take effect.
pub fn seen(rule: Rule) {
    SEEN.with_borrow_mut(|seen| seen.push(rule));
}

/// Holds a test to its claim as it ends.
pub struct Witness(&'static [Rule]);

impl Witness {
    pub fn of(claimed: &'static [Rule]) -> Witness {
        SEEN.take();
        Witness(claimed)
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        let seen = SEEN.take();
        let unseen: Vec<_> = self.0.iter().filter(|rule| !seen.contains(rule)).collect();
        assert!(unseen.is_empty() || std::thread::panicking(), "{unseen:?} never took effect");
    }
}

#[test]
fn every_listed_rule_has_a_test() {
    let claimed = |rule: &Rule| inventory::iter::<Claim>().any(|claim| claim.0.contains(rule));
    let untested: Vec<_> = rules::ALL.iter().filter(|rule| !claimed(rule)).collect();
    assert!(untested.is_empty(), "these rules have no test: {untested:?}");
}

#[test]
#[should_panic(expected = "[BA-ORD-3] never took effect")]
fn a_test_must_see_what_it_claims() {
    let _witness = Witness::of(&[rules::FIRE, rules::RUN]);
    seen(rules::FIRE);
}
