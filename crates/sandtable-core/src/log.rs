use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{Modifier, Rule, Side};

/// Something that happened in a game.
pub trait Event {
    /// The working behind the event. Each modifier counts as its rule taking effect.
    fn modifiers(&self) -> &[Modifier] {
        &[]
    }
}

/// An event with the rule behind it and who may hear of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry<E> {
    pub rule: Rule,
    /// The one side that may hear of it, or `None` for everyone.
    pub audience: Option<Side>,
    pub event: E,
}

/// How often each rule took effect.
pub type Tally = BTreeMap<Rule, u64>;

/// About as many rules as take effect in a whole game.
const USUAL_RULES: usize = 100;

/// A [`Tally`] in no order, which is quicker to add to.
#[derive(Clone, Debug, Default)]
pub struct Counts(FxHashMap<Rule, u64>);

impl Counts {
    /// How often `rule` took effect, if it ever did.
    pub fn of(&self, rule: Rule) -> Option<u64> {
        self.0.get(&rule).copied()
    }

    pub fn add_all(&mut self, others: &Counts) {
        others.0.iter().for_each(|(rule, &times)| self.add(rule, times));
    }

    pub fn tally(&self) -> Tally {
        self.0.iter().map(|(rule, count)| (*rule, *count)).collect()
    }

    fn add(&mut self, rule: &Rule, times: u64) {
        match self.0.get_mut(rule) {
            Some(count) => *count += times,
            None => _ = self.0.insert(*rule, times),
        }
    }

    /// Counts an event's `rule` and those of its `modifiers`, each once.
    fn add_event(&mut self, rule: &Rule, modifiers: &[Modifier]) {
        self.add(rule, 1);
        for (index, modifier) in modifiers.iter().enumerate() {
            let counted = modifiers[..index].iter().any(|earlier| earlier.rule == modifier.rule);
            if modifier.rule != *rule && !counted {
                self.add(&modifier.rule, 1);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Keep {
    Nothing,
    Tally,
    Everything,
}

/// Where the rules report what happens. Events are built by closures, so a log that is off
/// costs nothing.
#[derive(Debug)]
pub struct Log<E> {
    keep: Keep,
    pub entries: Vec<Entry<E>>,
    counts: Counts,
    /// Whether a secret came to light, after which the input cannot be undone.
    pub revealed: bool,
}

impl<E: Event> Log<E> {
    fn keeping(keep: Keep) -> Self {
        Log { keep, entries: Vec::new(), counts: Counts::default(), revealed: false }
    }

    pub fn off() -> Self {
        Self::keeping(Keep::Nothing)
    }

    /// A log that only counts rules.
    pub fn tallying() -> Self {
        let mut log = Self::keeping(Keep::Tally);
        log.counts.0.reserve(USUAL_RULES);
        log
    }

    /// A log that counts rules and keeps the events.
    pub fn full() -> Self {
        Self::keeping(Keep::Everything)
    }

    pub fn is_off(&self) -> bool {
        self.keep == Keep::Nothing
    }

    /// Whether the events are kept, as they are in any game that a person plays.
    pub fn is_full(&self) -> bool {
        self.keep == Keep::Everything
    }

    /// Reports that `rule` took effect, with an event for everyone.
    #[inline]
    pub fn tell(&mut self, rule: Rule, event: impl FnOnce() -> E) {
        if !self.is_off() {
            self.add(&rule, None, event());
        }
    }

    /// Reports that `rule` took effect, with an event for `side` alone.
    #[inline]
    pub fn whisper(&mut self, side: Side, rule: Rule, event: impl FnOnce() -> E) {
        if !self.is_off() {
            self.add(&rule, Some(side), event());
        }
    }

    /// Gives everyone an event that only helps the report along, so `rule` is not counted.
    #[inline]
    pub fn mention(&mut self, rule: Rule, event: impl FnOnce() -> E) {
        if self.is_full() {
            self.entries.push(Entry { rule, audience: None, event: event() });
        }
    }

    /// Counts `rule` as taking effect where there is nothing to tell, as when it removes a choice.
    #[inline]
    pub fn count(&mut self, rule: Rule) {
        if !self.is_off() {
            self.counts.add(&rule, 1);
        }
    }

    pub fn tally(&self) -> Tally {
        self.counts.tally()
    }

    pub fn into_counts(self) -> Counts {
        self.counts
    }

    /// Reports that the input being applied showed a player something new.
    pub fn reveal(&mut self) {
        self.revealed = true;
    }

    fn add(&mut self, rule: &Rule, audience: Option<Side>, event: E) {
        self.counts.add_event(rule, event.modifiers());
        if self.is_full() {
            self.entries.push(Entry { rule: *rule, audience, event });
        }
    }
}
