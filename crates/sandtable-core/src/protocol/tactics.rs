use crate::appraisal::Appraisal;
use crate::{Presentation, Search, Side, Stream, Weights};

/// How bots play a game. They are called only when the viewer has a decision to make.
pub trait Tactics: Presentation {
    /// Odds and distances already worked out for one set-up. It may outlive a game, so it must
    /// change only how fast a bot decides, never what it decides.
    type Cache: Default + Send;
    type Weights: Weights;

    /// How `strong` spends its budget in this game.
    const SEARCH: Search = Search::TO_THE_END;

    /// A legal decision, picked evenly among kinds of action and then among their choices.
    fn random(
        setup: &Self::Setup,
        view: &Self::View,
        cache: &mut Self::Cache,
        stream: &mut Stream,
    ) -> Self::Decision;

    /// The legal decision that a player with these `weights` would make.
    fn choose(
        setup: &Self::Setup,
        view: &Self::View,
        weights: &Self::Weights,
        cache: &mut Self::Cache,
        stream: &mut Stream,
    ) -> Self::Decision;

    /// The decisions that `strong` weighs: at least one, all legal and all different. The first is
    /// what it would do without looking ahead, and the rest are measured against that.
    ///
    /// By default they are `quick`'s decision and the prompt's other choices.
    fn candidates(
        setup: &Self::Setup,
        view: &Self::View,
        cache: &mut Self::Cache,
        stream: &mut Stream,
    ) -> Vec<Candidate<Self::Decision>> {
        let first = Self::choose(setup, view, Weights::fitted(), cache, stream);
        let choices = Self::prompt(setup, view).into_iter().flat_map(|prompt| prompt.choices);
        let others: Vec<_> = choices
            .filter(|choice| choice.refusal.is_none() && choice.decision != first)
            .map(|choice| choice.decision)
            .collect();
        let all = [first].into_iter().chain(others);
        all.map(|decision| Candidate { decision, handicap: 0.0 }).collect()
    }

    /// What `side` decides in one of the futures that `strong` imagines.
    fn play_out(
        setup: &Self::Setup,
        state: &Self::State,
        side: Side,
        cache: &mut Self::Cache,
        stream: &mut Stream,
    ) -> Self::Decision {
        let view = Self::view(setup, state, Some(side));
        Self::choose(setup, &view, Weights::fitted(), cache, stream)
    }

    /// Measures a game that is at rest, if the game has a way to. Like any bot's sums it must avoid
    /// `exp` and the like, which differ between platforms.
    fn appraise(_: &Self::Setup, _: &Self::State, _: &mut Self::Cache) -> Option<Appraisal> {
        None
    }

    /// One of the [`candidates`](Tactics::candidates) in words, for a hint.
    fn explain(setup: &Self::Setup, view: &Self::View, decision: &Self::Decision) -> Explanation {
        let mut choices = Self::prompt(setup, view).into_iter().flat_map(|prompt| prompt.choices);
        match choices.find(|choice| choice.decision == *decision) {
            Some(choice) => Explanation {
                what: choice.label,
                why: Vec::from_iter((!choice.hint.is_empty()).then_some(choice.hint)),
            },
            None => Explanation { what: format!("{decision:?}"), why: Vec::new() },
        }
    }
}

/// A decision that is worth looking into.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<D> {
    pub decision: D,
    /// How much less than the first candidate it is expected to score, before any search.
    pub handicap: f32,
}

/// A decision as a player would put it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Such as "Advance the rifle squad into the wood".
    pub what: String,
    /// Sentences on what it achieves, such as the odds of a shot or the cover that it gains.
    pub why: Vec<String>,
}

/// Unlike `f32::max`, which has to look out for NaN, this is one instruction.
#[inline]
pub fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline]
pub fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// The first of the options that are worth most.
pub fn best<T>(options: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    options.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best })
}

/// The options from most worth to least, equals in their given order.
pub fn ranked<T>(options: impl IntoIterator<Item = (f32, T)>) -> Vec<(f32, T)> {
    let mut options: Vec<_> = options.into_iter().collect();
    options.sort_by(|one, other| other.0.total_cmp(&one.0));
    options
}

/// As [`ranked`], where what an option is worth is slow to find out. Each comes with what is hoped
/// of it, and `check` gives its real worth unless it cannot be had at all. An option is checked only
/// once no other is hoped or known to be better.
pub fn best_first<T>(
    mut hopes: Vec<(f32, T)>,
    mut check: impl FnMut(f32, T) -> Option<(f32, T)>,
) -> impl Iterator<Item = (f32, T)> {
    let top = |options: &[(f32, T)]| best(options.iter().enumerate().map(|(at, it)| (it.0, at)));
    let mut known = Vec::new();
    std::iter::from_fn(move || {
        loop {
            match (top(&hopes), top(&known)) {
                (Some((hope, at)), rival) if rival.is_none_or(|(worth, _)| hope > worth) => {
                    known.extend(check(hope, hopes.swap_remove(at).1));
                }
                (_, best) => return best.map(|(_, at)| known.remove(at)),
            }
        }
    })
}
