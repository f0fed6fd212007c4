//! Exact odds, found by walking the same small state machines that play the game.

use std::collections::BTreeMap;

use crate::{Event, Log, Reading, Roll, Roller};

/// A run of rolls with no decision and no geometry in it, such as a shot, a melee or a test.
///
/// The walk takes states in their [`Ord`] order and merges equal ones. Any order gives the right
/// answer; it is fastest when each step leads to a later state, so put the fields that measure
/// progress first, and clear a count once no later step reads it.
pub trait Procedure: Clone + Ord {
    /// What stays the same throughout: weapons, target, modifiers and switches.
    type Context: ?Sized;
    type Event: Event;

    /// The roll that comes next, or `None` once the procedure has finished.
    fn roll(&self, context: &Self::Context) -> Option<Roll>;

    fn resolve(&mut self, context: &Self::Context, reading: Reading, log: &mut Log<Self::Event>);

    /// Whether this state begins a round that can end up back at this very state, as a melee does
    /// when nobody falls. No other loop is allowed.
    fn starts_round(&self) -> bool {
        false
    }
}

/// Every way that `start` can finish, with its exact chance.
pub fn walk<P: Procedure>(start: P, context: &P::Context) -> Vec<(P, f64)> {
    let mut finished = BTreeMap::new();
    let mut rounds = BTreeMap::from([(start, 1.0)]);
    while let Some((round, chance)) = rounds.pop_first() {
        let mut ends = walk_round(round.clone(), context);
        if round.roll(context).is_some() {
            // A round that changes nothing is simply fought again, so the other ends share its chance.
            ends.remove(&round);
        }
        let scale = chance / ends.values().sum::<f64>();
        for (end, share) in ends {
            let goes_on = end.roll(context).is_some();
            let pile = if goes_on { &mut rounds } else { &mut finished };
            *pile.entry(end).or_default() += share * scale;
        }
    }
    finished.into_iter().collect()
}

/// Follows `start` until each branch has finished or is about to begin another round.
fn walk_round<P: Procedure>(start: P, context: &P::Context) -> BTreeMap<P, f64> {
    let mut ends = BTreeMap::new();
    let mut open = BTreeMap::from([(start, 1.0)]);
    while let Some((state, chance)) = open.pop_first() {
        let Some(roll) = state.roll(context) else {
            *ends.entry(state).or_default() += chance;
            continue;
        };
        for (reading, share) in roll.dice.chances().into_iter().enumerate() {
            if share > 0.0 {
                let mut next = state.clone();
                next.resolve(context, reading as Reading, &mut Log::off());
                let pile = if next.starts_round() { &mut ends } else { &mut open };
                *pile.entry(next).or_default() += chance * share;
            }
        }
    }
    ends
}

/// One way that `state` can finish, with the dice rolled by `roller`.
pub fn sample<P: Procedure>(mut state: P, context: &P::Context, roller: &mut Roller) -> P {
    while let Some(roll) = state.roll(context) {
        let reading = roll.dice.read(&roller.roll(&roll.dice));
        state.resolve(context, reading.expect("a roller shows real faces"), &mut Log::off());
    }
    state
}

/// The chance that `holds` is true of the end of a walk.
pub fn chance<P>(ends: &[(P, f64)], holds: impl Fn(&P) -> bool) -> f64 {
    mean(ends, |end| f64::from(u8::from(holds(end))))
}

pub fn mean<P>(ends: &[(P, f64)], value: impl Fn(&P) -> f64) -> f64 {
    ends.iter().fold(0.0, |sum, (end, chance)| sum + value(end) * chance)
}

/// The distribution of a count: entry k is the chance that it is exactly k.
pub fn distribution<P>(ends: &[(P, f64)], count: impl Fn(&P) -> usize) -> Vec<f64> {
    let mut chances = Vec::new();
    for (end, chance) in ends {
        let count = count(end);
        chances.resize(chances.len().max(count + 1), 0.0);
        chances[count] += chance;
    }
    chances
}

/// A chance as a whole percentage that never passes a long shot off as impossible, nor a near
/// certainty as certain.
///
/// ```
/// # use sandtable_core::odds::percent;
/// assert_eq!([0.0, 0.001, 0.5, 0.999, 1.0].map(percent), ["0%", "<1%", "50%", ">99%", "100%"]);
/// ```
pub fn percent(chance: f64) -> String {
    /// Sums of exact chances fall short of 1 by no more than this.
    const ROUNDING: f64 = 1e-13;
    match (chance * 100.0).round() as i32 {
        0 if chance > 0.0 => "<1%".into(),
        100 if chance < 1.0 - ROUNDING => ">99%".into(),
        whole => format!("{whole}%"),
    }
}
