//! Holding a test to the rules that it claims to cover.
//!
//! A test starts with `covers!(RULE, ...)`. It then fails unless each of those rules is counted in
//! the log of a [`Watched`] game, or is passed to [`seen`], as when it refuses something.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::Script;
use crate::{CompleteGame, Rule};

thread_local! {
    static SEEN: RefCell<Vec<Rule>> = const { RefCell::new(Vec::new()) };
}

/// Claims rules for the running test. The test crate collects the claims with `inventory` as
/// `crate::coverage::Claim(&'static [Rule])`, and fails its suite for any rule that has none.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "`inventory` collects in the caller's crate")]
macro_rules! covers {
    ($($rule:expr),+ $(,)?) => {
        const CLAIMED: &[$crate::Rule] = &[$($rule),+];
        inventory::submit!(crate::coverage::Claim(CLAIMED));
        let _witness = $crate::testing::coverage::Witness::of(CLAIMED);
    };
}

/// Notes that the running test saw `rule` take effect.
pub fn seen(rule: Rule) {
    SEEN.with_borrow_mut(|seen| seen.push(rule));
}

/// A scripted game that, as it is dropped, notes every rule in its log as seen.
pub struct Watched<G: CompleteGame>(pub Script<G>);

impl<G: CompleteGame> Deref for Watched<G> {
    type Target = Script<G>;

    fn deref(&self) -> &Script<G> {
        &self.0
    }
}

impl<G: CompleteGame> DerefMut for Watched<G> {
    fn deref_mut(&mut self) -> &mut Script<G> {
        &mut self.0
    }
}

impl<G: CompleteGame> Drop for Watched<G> {
    fn drop(&mut self) {
        SEEN.with_borrow_mut(|seen| seen.extend(self.log.tally().into_keys()));
    }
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
