//! Cutting a game into jobs: one for each decision, and one for each position at rest.

use std::sync::{Arc, Mutex, PoisonError};

use super::chances::{PlayedOut, Sighting};
use super::luck::{Luck, Run};
use super::verdict::{Question, Verdict};
use super::{Finding, Found};
use crate::futures::Futures;
use crate::playthrough::read_input;
use crate::{
    CompleteGame, Input, Json, Lane, Log, Pending, Playthrough, Problem, Side, Step, Stream,
    apply_stored,
};

/// Several times the longest battle that the rules allow.
const MOST_INPUTS: usize = 20_000;

/// The nodes for one job, and for all those of a kind together, which a long game shares out.
struct Budget {
    each: u32,
    all: u32,
}

const DECISIONS: Budget = Budget { each: 32_000, all: 5_000_000 };
/// For each side of a run of rolls.
const RUNS: Budget = Budget { each: 1_200, all: 200_000 };
/// A game played out can take thousands of nodes, so a long game skips positions instead.
const PLAYING_OUT: Budget = Budget { each: 14_000, all: 560_000 };
/// The first position has no correction to start from, so it has this many times the nodes.
const FIRST_POSITION: u32 = 3;

/// How hard the coach looks, in hundredths of its usual budgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u16);

impl Effort {
    pub const USUAL: Effort = Effort(100);

    fn share(self, budget: &Budget, jobs: usize) -> u32 {
        let each = budget.each.min(budget.all / jobs.max(1) as u32);
        (each * u32::from(self.0) / 100).max(1)
    }
}

/// What a [`Job`] looks into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The decision that is this input, counting from 1.
    Decision(usize),
    /// The position after this many inputs.
    Position(usize),
}

/// A part of a review. It is slow, and needs nothing else.
pub struct Job {
    pub topic: Topic,
    work: Box<dyn FnOnce() -> Found + Send>,
}

impl Job {
    pub fn run(self) -> Finding {
        let (Topic::Decision(input) | Topic::Position(input)) = self.topic;
        Finding { input, found: (self.work)() }
    }
}

/// What the jobs of one game share.
struct Shared<G: CompleteGame> {
    setup: Arc<G::Setup>,
    /// Those that no job is using.
    caches: Mutex<Vec<G::Cache>>,
}

impl<G: CompleteGame> Shared<G> {
    fn job(
        self: &Arc<Self>,
        topic: Topic,
        work: impl FnOnce(&G::Setup, &mut G::Cache) -> Found + Send + 'static,
    ) -> Job {
        let shared = self.clone();
        let work = move || {
            let spare = || shared.caches.lock().unwrap_or_else(PoisonError::into_inner);
            let mut cache = spare().pop().unwrap_or_default();
            let found = work(&shared.setup, &mut cache);
            spare().push(cache);
            found
        };
        Job { topic, work: Box::new(work) }
    }
}

/// A decision that was made, with the state that it was made in.
struct Made<G: CompleteGame> {
    input: usize,
    state: G::State,
    side: Side,
    decision: Json,
    /// The side's next decision in the same action, with its state.
    sequel: Option<(G::State, Json)>,
}

/// A position at rest, with the rolls since the last.
struct Rest<G: CompleteGame> {
    inputs: usize,
    state: G::State,
    runs: Vec<Run<G::State>>,
}

/// The jobs that review `game`, finished or not. They tell of both sides' secrets.
pub fn jobs<G: CompleteGame>(game: &Playthrough<G>, effort: Effort) -> Result<Vec<Job>, Problem> {
    if game.steps().len() > MOST_INPUTS {
        return Err(Problem::new(format!("the coach reads no more than {MOST_INPUTS} inputs")));
    }
    let (decisions, rests) = go_through(game)?;
    let shared = Arc::new(Shared::<G> { setup: game.shared_setup(), caches: Mutex::default() });

    let judging = effort.share(&DECISIONS, decisions.len());
    let decisions = decisions.into_iter().map(|made| {
        let topic = Topic::Decision(made.input);
        shared.job(topic, move |setup, cache| made.judge(setup, judging, cache))
    });

    let rolling = effort.share(&RUNS, rests.iter().map(|rest| rest.runs.len()).sum());
    let stride = rests.len().div_ceil((PLAYING_OUT.all / PLAYING_OUT.each) as usize);
    let last = rests.len().saturating_sub(1);
    let rests = rests.into_iter().enumerate().map(|(index, rest)| {
        // Near the end games are short, and each activation may settle the matter.
        let plays_out = index % stride == 0 || last - index < 4 * stride;
        let times = if index == 0 { FIRST_POSITION } else { plays_out.into() };
        let playing_out = times * effort.share(&PLAYING_OUT, 1);
        let topic = Topic::Position(rest.inputs);
        shared.job(topic, move |setup, cache| rest.sight(setup, playing_out, rolling, cache))
    });
    Ok(rests.chain(decisions).collect())
}

/// Whether the set-up is over.
pub(crate) fn has_begun<G: CompleteGame>(setup: &G::Setup, state: &G::State) -> bool {
    G::LOSS_SCALE.is_none() || G::loss_count(setup, state).turn > 0
}

type Course<G> = (Vec<Made<G>>, Vec<Rest<G>>);

fn go_through<G: CompleteGame>(game: &Playthrough<G>) -> Result<Course<G>, Problem> {
    let setup = game.setup();
    let mut state = game.first_state()?;
    let is_a_rest = |state: &G::State| G::at_rest(state) && has_begun::<G>(setup, state);
    let (mut decisions, mut rests): Course<G> = Default::default();
    let mut runs = Vec::<Run<_>>::new();
    if is_a_rest(&state) {
        rests.push(Rest { inputs: 0, state: state.clone(), runs: Vec::new() });
    }
    // How many of the decisions are of actions that are over.
    let mut settled = 0;
    let mut is_rolling = false;
    for (step, input) in game.steps().iter().zip(1..) {
        let before = state.clone();
        let taken = read_input::<G>(&step.input)?;
        apply_stored::<G>(setup, &mut state, &taken, &mut Log::off()).map_err(|_| {
            Problem::new(
                "the rules have been corrected since this game, so the coach cannot follow it",
            )
        })?;
        match (&step.input, runs.last_mut()) {
            (Input::Decision(..), _) if is_a_setting::<G>(setup, &before, step, &state) => continue,
            (&Input::Decision(side, ref decision), _) => {
                if let Some(last) = decisions[settled..].iter_mut().rfind(|it| it.side == side) {
                    last.sequel = Some((before.clone(), decision.clone()));
                }
                let decision = decision.clone();
                decisions.push(Made { input, state: before, side, decision, sequel: None });
            }
            (Input::Roll(_), Some(run)) if is_rolling => run.after = state.clone(),
            // The chart begins where the set-up ends.
            (Input::Roll(_), _) if rests.is_empty() => {}
            (Input::Roll(_), _) => runs.push(Run { before, after: state.clone() }),
        }
        is_rolling = matches!(step.input, Input::Roll(_));
        if is_a_rest(&state) {
            settled = decisions.len();
            let runs = std::mem::take(&mut runs);
            rests.push(Rest { inputs: input, state: state.clone(), runs });
        }
    }
    Ok((decisions, rests))
}

/// Whether a decision only changed a preference, such as a standing order: the enemy is told
/// nothing, and the same question is asked again. It passes up no better move.
fn is_a_setting<G: CompleteGame>(
    setup: &G::Setup,
    before: &G::State,
    step: &Step,
    after: &G::State,
) -> bool {
    let Pending::Decision(side) = G::pending(setup, after) else { return false };
    let question = |state| G::prompt(setup, &G::view(setup, state, Some(side))).map(|it| it.text);
    G::pending(setup, before) == Pending::Decision(side)
        && !step.log.iter().any(|line| line.is_for(None))
        && question(before) == question(after)
}

impl<G: CompleteGame> Made<G> {
    fn judge(self, setup: &G::Setup, nodes: u32, cache: &mut G::Cache) -> Found {
        let Made { input, state, side, decision, sequel } = self;
        let seen = |state: G::State, decision: Json| {
            let decision: G::Decision = decision.read().expect("it has been read once already");
            (G::view(setup, &state, Some(side)), decision)
        };
        let (view, played) = seen(state, decision);
        let sequel = sequel.map(|(state, decision)| seen(state, decision));
        let question = Question::<G> { side, view, played, sequel };
        let stream = &mut Stream::new(0, input as u64, Lane::Bot(side));
        Found::Decision(Verdict::of(setup, question, nodes, cache, stream).map(Box::new))
    }
}

impl<G: CompleteGame> Rest<G> {
    fn sight(
        self,
        setup: &G::Setup,
        playing_out: u32,
        rolling: u32,
        cache: &mut G::Cache,
    ) -> Found {
        let Rest { inputs, state, runs } = self;
        let mut seeds = Stream::new(0, inputs as u64, Lane::Setup);
        let view = G::view(setup, &state, None);
        let nodes = if G::pending(setup, &state).winner().is_some() { 0 } else { playing_out };
        let played_out = PlayedOut::from::<G>(setup, &view, nodes, cache, seeds.seed());
        let mut futures = Futures::<G>::new(setup, Side::A, cache, seeds.seed());
        Found::Position(Sighting {
            turn: G::loss_count(setup, &state).turn,
            turn_name: G::LOSS_SCALE.map_or("Turn", |scale| scale.turn).into(),
            // Always the same guess, so that guessing moves nothing.
            score: futures.score(&G::guess(setup, &view, &mut Stream::new(0, 0, Lane::Draws))),
            played_out,
            luck: Luck::of(&runs, rolling, &mut futures),
        })
    }
}
