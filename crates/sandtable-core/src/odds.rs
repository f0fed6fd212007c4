//! Exact odds, found by walking the same small state machines that play the game.

use std::collections::{BTreeMap, VecDeque};

use crate::{Dice, Event, Log, Reading, Roll, Roller};

/// Most walks have no more states open at once, or ends.
const USUAL_STATES: usize = 24;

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
    let mut ends = walk_round(start.clone(), context);
    if !ends.iter().any(|(end, _)| end.starts_round() && end.roll(context).is_some()) {
        return ends;
    }
    let (mut finished, mut rounds) = (Pile::new(), BTreeMap::new());
    let (mut round, mut chance) = (start, 1.0);
    loop {
        // A round that changes nothing is simply fought again, so the other ends share its chance.
        ends.retain(|(end, _)| *end != round);
        let scale = chance / ends.iter().map(|(_, share)| share).sum::<f64>();
        for (end, share) in ends {
            match end.roll(context) {
                Some(_) => *rounds.entry(end).or_default() += share * scale,
                None => finished.add(end, share * scale),
            }
        }
        let Some(next) = rounds.pop_first() else { return finished.states.into() };
        (round, chance) = next;
        ends = walk_round(round.clone(), context);
    }
}

/// Follows `start` until each branch has finished or is about to begin another round.
fn walk_round<P: Procedure>(start: P, context: &P::Context) -> Vec<(P, f64)> {
    let mut ends = Pile::new();
    explore(start, context, P::starts_round, |end, chance| ends.add(end, chance));
    ends.states.into()
}

/// Gives `reach` each state that has finished or that `stops`, perhaps several times.
#[inline]
fn explore<P: Procedure>(
    start: P,
    context: &P::Context,
    stops: impl Fn(&P) -> bool,
    mut reach: impl FnMut(P, f64),
) {
    let (mut open, mut log) = (Pile::new(), Log::off());
    let mut outcomes: Vec<(P, f64)> = Vec::with_capacity(USUAL_STATES / 2);
    open.add(start, 1.0);
    while let Some((state, chance)) = open.states.pop_front() {
        let Some(roll) = state.roll(context) else {
            reach(state, chance);
            continue;
        };
        for (reading, &share) in roll.dice.known_chances().iter().enumerate() {
            if share > 0.0 {
                let (next, _) = outcomes.push_mut((state.clone(), share));
                next.resolve(context, reading as Reading, &mut log);
                // Neighbouring readings mostly lead to one state, such as a passed test, and
                // comparing with the last is far cheaper than searching for each.
                if let [.., (last, sum), (next, _)] = &mut outcomes[..]
                    && last == next
                {
                    *sum += share;
                    outcomes.pop();
                }
            }
        }
        for (next, share) in outcomes.drain(..) {
            match stops(&next) {
                true => reach(next, chance * share),
                false => open.add(next, chance * share),
            }
        }
    }
}

/// States in order, each once, with their chances.
struct Pile<P> {
    states: VecDeque<(P, f64)>,
    /// The last one that was added to. States mostly arrive in order, or in reverse.
    last: usize,
}

impl<P: Ord> Pile<P> {
    fn new() -> Pile<P> {
        Pile { states: VecDeque::with_capacity(USUAL_STATES), last: 0 }
    }

    #[inline]
    fn add(&mut self, state: P, chance: f64) {
        let Pile { states, last } = self;
        let is_at = |&at: &usize| states.get(at).is_some_and(|(other, _)| *other == state);
        let place = match [*last + 1, last.wrapping_sub(1)].into_iter().find(is_at) {
            Some(at) => Ok(at),
            _ if states.back().is_none_or(|(other, _)| *other < state) => Err(states.len()),
            _ => states.binary_search_by(|(other, _)| other.cmp(&state)),
        };
        match place {
            Ok(at) => states[at].1 += chance,
            Err(at) => states.insert(at, (state, chance)),
        }
        *last = place.unwrap_or_else(|at| at);
    }
}

/// How odds are found. Either way, the same procedures are followed.
#[derive(Debug)]
pub enum Method {
    Exact,
    /// As frequencies over this many resolutions with dice.
    Sample(u32, Box<Roller>),
}

impl Method {
    /// The ways that `start` finishes, for a `start` that is itself reached with chance `reached`.
    /// Their chances add up to `reached`, so that procedures can be chained.
    pub fn follow<P: Procedure>(
        &mut self,
        start: P,
        context: &P::Context,
        reached: f64,
    ) -> Vec<(P, f64)> {
        let Method::Sample(samples, roller) = self else {
            let mut ends = walk(start, context);
            ends.iter_mut().for_each(|(_, chance)| *chance *= reached);
            return ends;
        };
        let (samples, mut tally) = (f64::from(*samples), BTreeMap::<P, u32>::new());
        for _ in 0..(reached * samples).round() as u32 {
            *tally.entry(sample(start.clone(), context, roller)).or_default() += 1;
        }
        tally.into_iter().map(|(end, times)| (end, f64::from(times) / samples)).collect()
    }

    /// As [`follow`](Self::follow), for a procedure with no rounds, but an end may be listed many
    /// times. That is much faster where the ends are only added up.
    pub fn follow_unmerged<P: Procedure>(
        &mut self,
        start: P,
        context: &P::Context,
        reached: f64,
    ) -> Vec<(P, f64)> {
        if !matches!(self, Method::Exact) {
            return self.follow(start, context, reached);
        }
        let is_over = |state: &P| state.roll(context).is_none();
        if is_over(&start) {
            return vec![(start, reached)];
        }
        let mut ends = Vec::with_capacity(USUAL_STATES);
        explore(start, context, is_over, |end, chance| ends.push((end, chance * reached)));
        ends
    }

    /// As [`follow`](Self::follow), for the readings of a single roll.
    pub fn roll(
        &mut self,
        dice: &Dice,
        reached: f64,
    ) -> impl Iterator<Item = (Reading, f64)> + use<> {
        let ends = self.follow(OneRoll(None), dice, reached).into_iter();
        ends.filter_map(|(OneRoll(reading), chance)| Some((reading?, chance)))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct OneRoll(Option<Reading>);

impl Event for () {}

impl Procedure for OneRoll {
    type Context = Dice;
    type Event = ();

    fn roll(&self, dice: &Dice) -> Option<Roll> {
        self.0.is_none().then(|| Roll::new("roll", None, dice.clone()))
    }

    fn resolve(&mut self, _: &Dice, reading: Reading, _: &mut Log<()>) {
        self.0 = Some(reading);
    }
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
