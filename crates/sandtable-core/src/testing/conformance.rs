use std::sync::Arc;

use super::mangle;
use crate::json::to_value;
use crate::{
    Bot, BySide, CompleteGame, Faces, Game, Input, Lane, Log, Pending, Picture, Players,
    Playthrough, Record, Side, Snapshot, Stream, Tally, Weights, apply, text,
};

/// No real game comes near this many inputs, so one that reaches it will never finish.
const MOST_INPUTS: usize = 50_000;

type VarySecrets<G> = fn(&<G as Game>::Setup, &mut <G as Game>::State, Side, &mut Stream);
type Invariant<G> = fn(&<G as Game>::Setup, &<G as Game>::State);

/// The checks that every game must pass. They panic on failure.
///
/// Bots play whole games. Throughout, no input may dead-end, every offered choice must be accepted,
/// a refused input must change nothing, and damaged input must not panic. The game must resume alike
/// from wherever it is stored, keep each side's secrets, and replay to the same digest. A bot must
/// judge alike whatever its cache holds.
pub struct Conformance<G: CompleteGame> {
    setup: Arc<G::Setup>,
    bots: BySide<Bot>,
    probe_every: usize,
    vary_secrets: Option<VarySecrets<G>>,
    invariant: Option<Invariant<G>>,
}

impl<G: CompleteGame> Conformance<G> {
    pub fn new(setup: G::Setup) -> Self {
        let bots = BySide { a: Bot::Random, b: Bot::Random };
        let setup = Arc::new(setup);
        Conformance { setup, bots, probe_every: 8, vary_secrets: None, invariant: None }
    }

    pub fn bots(self, a: Bot, b: Bot) -> Self {
        Conformance { bots: BySide { a, b }, ..self }
    }

    /// Runs the slow checks at one point in `inputs`, picked at random.
    pub fn probe_every(self, inputs: usize) -> Self {
        Conformance { probe_every: inputs, ..self }
    }

    /// For a game with secrets: how to change those of one side and nothing else.
    pub fn secrets(self, vary: VarySecrets<G>) -> Self {
        Conformance { vary_secrets: Some(vary), ..self }
    }

    /// Something of the game's own to assert after every input.
    pub fn invariant(self, check: Invariant<G>) -> Self {
        Conformance { invariant: Some(check), ..self }
    }

    /// Plays one game for each seed. Returns the rules that took effect.
    pub fn run(&self, seeds: impl IntoIterator<Item = u64>) -> Tally {
        let mut tally = Tally::new();
        for seed in seeds {
            // Shown by the test runner only on failure.
            println!("conformance game with seed {seed}");
            self.play(seed, &mut tally);
        }
        for id in tally.keys() {
            assert!(
                G::rulebook(&self.setup).rules.iter().any(|rule| rule.id == *id),
                "{id:?} is not listed"
            );
        }
        tally
    }

    fn play(&self, seed: u64, tally: &mut Tally) {
        let setup = &*self.setup;
        let mut game = Playthrough::<G>::new(self.setup.clone());
        let mut players = Players::<G>::new(self.bots, seed, 0);
        let mut cache = G::Cache::default();
        let mut stream = Stream::new(seed, 0, Lane::Setup);
        let mut past = Vec::new();
        while let Some(input) = players.next_input(setup, game.state(), &mut cache) {
            assert!(game.steps().len() < MOST_INPUTS, "the game does not finish");
            if let Input::Decision(_, decision) = &input {
                past.push(decision.clone());
            }
            if stream.below(self.probe_every) == 0 {
                self.offered_choices_are_accepted(game.state());
                self.refusals_change_nothing(game.state(), &past, &mut stream);
                self.secrets_are_kept(game.state(), &mut stream);
                self.resumes_alike(&game);
                self.survives_a_damaged_position(game.state(), &mut stream);
            }
            if game.steps().len() % (4 * self.probe_every) == self.probe_every {
                self.remembering_changes_nothing(game.state(), &mut cache);
            }
            let mut unlogged = game.state().clone();
            let applied = game.apply(&input).unwrap_or_else(|why| {
                panic!("{input:?} was rejected: {why}\n{:?}", game.state());
            });
            apply::<G>(setup, &mut unlogged, &input, &mut Log::off()).expect("accepted with a log");
            assert_eq!(&unlogged, game.state(), "logging changed the game");
            if let (Input::Roll(_), Some(step)) = (&input, game.steps().last()) {
                assert!(!step.log.is_empty(), "the roll {input:?} went unreported");
            }
            if let Pending::Roll(roll) = game.pending() {
                assert!(roll.dice.count() > 0, "{roll:?} has no dice");
            }
            self.invariant.inspect(|check| check(setup, game.state()));
            applied.into_iter().for_each(|(id, count)| *tally.entry(id).or_default() += count);
        }
        assert!(G::at_rest(game.state()), "a finished game must be at rest");
        self.offered_choices_are_accepted(game.state());
        self.resumes_alike(&game);
        let record = Record::parse(game.record().to_json().as_bytes()).expect("a record parses");
        let replayed = Playthrough::<G>::replay(&record).unwrap_or_else(|why| panic!("{why}"));
        assert_eq!(replayed.record(), record, "the replay differs");
        self.survives_a_damaged_setup(&mut stream);
    }

    /// Otherwise a game would depend on which others its thread had played.
    fn remembering_changes_nothing(&self, state: &G::State, warm: &mut G::Cache) {
        let setup = &*self.setup;
        let judge = |cache: &mut G::Cache| {
            let decision = match G::pending(setup, state) {
                Pending::Decision(side) => {
                    let (view, weights) = (G::view(setup, state, Some(side)), Weights::fitted());
                    let stream = &mut Stream::new(0, 0, Lane::Setup);
                    Some(G::choose(setup, &view, weights, cache, stream))
                }
                _ => None,
            };
            (decision, format!("{:?}", G::at_rest(state).then(|| G::appraise(setup, state, cache))))
        };
        assert_eq!(judge(warm), judge(&mut G::Cache::default()), "the cache swayed a bot");
    }

    fn offered_choices_are_accepted(&self, state: &G::State) {
        for viewer in [Some(Side::A), Some(Side::B), None] {
            let view = G::view(&self.setup, state, viewer);
            let asked =
                viewer.filter(|&side| G::pending(&self.setup, state) == Pending::Decision(side));
            let prompt = G::prompt(&self.setup, &view);
            assert_eq!(prompt.is_some(), asked.is_some(), "only the side to decide is prompted");
            let (Some(side), Some(prompt)) = (asked, prompt) else { continue };
            for choice in prompt.choices {
                let input = Input::Decision(side, choice.decision);
                let result = apply::<G>(&self.setup, &mut state.clone(), &input, &mut Log::off());
                assert_eq!(result.is_ok(), choice.refusal.is_none(), "{input:?} gave {result:?}");
            }
        }
    }

    /// Tries earlier decisions, damaged ones and impossible dice. Any may be legal by chance.
    fn refusals_change_nothing(&self, state: &G::State, past: &[G::Decision], stream: &mut Stream) {
        let mut decisions = Vec::new();
        for _ in 0..4 {
            decisions.extend(stream.pick(past).cloned());
            let mut latest = to_value(&past.last());
            mangle(&mut latest, stream);
            decisions.extend(text::from_value::<G::Decision>(&latest));
        }
        let by_either = |d: G::Decision| Side::BOTH.map(|side| Input::Decision(side, d.clone()));
        let rolls =
            [&[][..], &[0], &[255], &[1, 7]].map(|faces| Input::Roll(Faces::from_slice(faces)));
        for input in decisions.into_iter().flat_map(by_either).chain(rolls) {
            let (mut after, mut log) = (state.clone(), Log::full());
            if apply::<G>(&self.setup, &mut after, &input, &mut log).is_err() {
                assert_eq!(&after, state, "refusing {input:?} changed the state");
                assert!(log.tally().is_empty(), "refusing {input:?} wrote to the log");
            } else {
                self.invariant.inspect(|check| check(&self.setup, &after));
                self.play_on(&self.setup, after, 5, stream);
            }
        }
    }

    fn secrets_are_kept(&self, state: &G::State, stream: &mut Stream) {
        let setup = &*self.setup;
        for side in Side::BOTH {
            let view = G::view(setup, state, Some(side));
            let guessed = G::guess(setup, &view, stream);
            assert_eq!(G::view(setup, &guessed, Some(side)), view, "a guess must fit its view");
            let Some(vary) = self.vary_secrets else { continue };
            let mut other = state.clone();
            vary(setup, &mut other, !side, stream);
            for viewer in [Some(side), None] {
                let views = [state, &other].map(|state| G::view(setup, state, viewer));
                assert_eq!(views[0], views[1], "{viewer:?} can see a secret");
                let pictures = [state, &other].map(|state| Picture::of::<G>(setup, state, viewer));
                assert_eq!(pictures[0], pictures[1], "{viewer:?} is shown a secret");
            }
        }
    }

    fn resumes_alike(&self, game: &Playthrough<G>) {
        let resumed =
            Playthrough::<G>::resume(&to_value(game.setup()), None, game.steps().to_vec());
        let resumed = resumed.unwrap_or_else(|why| panic!("the game does not resume: {why}"));
        assert_eq!(resumed.state(), game.state(), "the game resumes differently");
    }

    fn survives_a_damaged_position(&self, state: &G::State, stream: &mut Stream) {
        let mut position = to_value(&G::position(&self.setup, state));
        mangle(&mut position, stream);
        let snapshot = Snapshot { version: G::POSITION_VERSION, position: position.into() };
        if let Ok(state) = snapshot.restore::<G>(&self.setup) {
            self.play_on(&self.setup, state, 30, stream);
        }
    }

    fn survives_a_damaged_setup(&self, stream: &mut Stream) {
        for _ in 0..10 {
            let mut setup = to_value(&*self.setup);
            mangle(&mut setup, stream);
            if let Ok(setup) = text::from_value::<G::Setup>(&setup) {
                self.play_on(&setup, G::start(&setup), 150, stream);
            }
        }
    }

    /// Plays a few more inputs from a state that the game has accepted, and draws the result.
    fn play_on(&self, setup: &G::Setup, mut state: G::State, inputs: usize, stream: &mut Stream) {
        let mut players = Players::<G>::new(self.bots, stream.below(1 << 30) as u64, 0);
        let mut cache = G::Cache::default();
        for _ in 0..inputs {
            let Some(input) = players.next_input(setup, &state, &mut cache) else { break };
            let result = apply::<G>(setup, &mut state, &input, &mut Log::off());
            result.unwrap_or_else(|why| panic!("{input:?} was rejected: {why}\n{state:?}"));
        }
        Picture::of::<G>(setup, &state, stream.pick(&Side::BOTH).copied());
    }
}
