//! Rules in the form that is quick to match.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::changes::{Change, Effect};
use super::{Changes, Test, labels, wording};
use crate::Rule;

/// One entry, in the keys that its game has for points (`P`) and facts (`F`).
#[derive(Clone, Debug, PartialEq)]
pub struct Compiled<P, F> {
    pub point: P,
    pub when: Vec<(F, Test)>,
    /// Empty if it has no exception.
    pub unless: Vec<(F, Test)>,
    pub(super) effect: Effect,
}

impl<P, F: Copy + PartialEq> Compiled<P, F> {
    /// Whether its `when` is silent on `fact`, or else has a test that `passes`.
    pub fn allows(&self, fact: F, passes: impl FnOnce(&Test) -> bool) -> bool {
        self.when.iter().find(|(own, _)| *own == fact).is_none_or(|(_, test)| passes(test))
    }

    #[inline]
    pub fn applies(&self, holds: impl Fn(F, &Test) -> bool) -> bool {
        let all = |tests: &[(F, Test)]| tests.iter().all(|(fact, test)| holds(*fact, test));
        all(&self.when) && (self.unless.is_empty() || !all(&self.unless))
    }
}

type Entries<P, F> = [(Compiled<P, F>, Change)];

/// The rules in force that are stated as data. Cloning shares them, and having none costs nothing.
#[derive(Clone, Debug)]
pub struct OwnRules<P, F>(Option<Arc<Entries<P, F>>>);

impl<P: Copy + PartialEq, F: Copy + PartialEq> OwnRules<P, F> {
    /// `entries` come with the id and the title of their rule.
    pub(super) fn new(entries: Vec<(Compiled<P, F>, Rule, &str)>) -> Self {
        let labelled = |(entry, rule, title): (Compiled<P, F>, Rule, &str)| {
            let remark = labels::intern(&wording::remark(title, entry.effect));
            let change =
                Change { rule, title: labels::intern(title), remark, effect: entry.effect };
            (entry, change)
        };
        let mut entries: Vec<_> = entries.into_iter().map(labelled).collect();
        entries.sort_by_key(|(entry, _)| entry.effect.rank());
        OwnRules((!entries.is_empty()).then(|| entries.into()))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether any rule is at `point`.
    #[inline]
    pub fn has(&self, point: P) -> bool {
        self.entries().any(|entry| entry.point == point)
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = &Compiled<P, F>> {
        self.0.as_deref().unwrap_or_default().iter().map(|(entry, _)| entry)
    }

    /// What the rules do at `point`. `holds` says whether a fact passes a test on this occasion.
    #[inline]
    pub fn at(&self, point: P, holds: impl Fn(F, &Test) -> bool) -> Changes {
        let mut changes = Changes::default();
        for (entry, change) in self.0.as_deref().unwrap_or_default() {
            if entry.point == point && entry.applies(&holds) {
                changes.0.push(*change);
            }
        }
        changes
    }
}

impl<P: Copy, F: Copy> OwnRules<P, F> {
    /// The point and the rule of each entry that might apply, when only some facts are `known`.
    pub fn possible(
        &self,
        known: impl Fn(F, &Test) -> Option<bool>,
    ) -> impl Iterator<Item = (P, Rule)> {
        let all = move |tests: &[(F, Test)], unknown: bool| {
            tests.iter().all(|(fact, test)| known(*fact, test).unwrap_or(unknown))
        };
        let entries = self.0.as_deref().unwrap_or_default().iter();
        let possible = entries.filter(move |(it, _)| {
            all(&it.when, true) && (it.unless.is_empty() || !all(&it.unless, false))
        });
        possible.map(|(entry, change)| (entry.point, change.rule))
    }
}

impl<P, F> Default for OwnRules<P, F> {
    fn default() -> Self {
        OwnRules(None)
    }
}

impl<P: PartialEq, F: PartialEq> PartialEq for OwnRules<P, F> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(own), Some(others)) => Arc::ptr_eq(own, others) || own == others,
            (own, others) => own.is_none() && others.is_none(),
        }
    }
}

/// No test holds a NaN.
impl<P: Eq, F: Eq> Eq for OwnRules<P, F> {}

/// A cache serves one set-up, so hashing the entries would only cost time.
impl<P, F> Hash for OwnRules<P, F> {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
