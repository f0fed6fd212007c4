//! Checking a game's odds against its own play.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Script;
use crate::odds::Method;
use crate::{
    Bot, BySide, CompleteGame, Debrief, Input, Log, Pending, Players, Playthrough, Roller, Side,
    apply,
};

const TRIALS: u64 = 2000;
/// In standard errors.
const TOLERANCE: f64 = 4.5;

impl<G: CompleteGame> Script<G> {
    /// Rolls out the attack in progress many times, as far as the next decision. Asserts that it
    /// `ends` so about as often as the answer to `question` says at the JSON pointer `figure`.
    #[track_caller]
    pub fn assert_odds(
        &self,
        on: &[&str],
        question: &Value,
        figure: &str,
        ends: impl Fn(&G::State) -> bool,
    ) {
        let calculator = G::calculator(on, &[]).unwrap_or_else(|why| panic!("{why}"));
        let answer = calculator
            .answer(question, &mut Method::Exact)
            .unwrap_or_else(|why| panic!("{question}: {why}"));
        let exact = json!(answer.flat())
            .pointer(figure)
            .and_then(Value::as_f64)
            .expect("the answer has that figure");
        let mut roller = Roller::new(0, 0);
        let trial = |_: &u64| {
            let mut state = self.state.clone();
            while let (Pending::Roll(roll), false) =
                (G::pending(&self.setup, &state), G::at_rest(&state))
            {
                let faces = Input::Roll(roller.roll(&roll.dice));
                apply::<G>(&self.setup, &mut state, &faces, &mut Log::off())
                    .expect("the faces fit");
            }
            ends(&state)
        };
        let (seen, trials) = ((0..TRIALS).filter(trial).count() as f64, TRIALS as f64);
        let error = (trials * exact * (1.0 - exact)).sqrt();
        let agrees = (seen - exact * trials).abs() <= TOLERANCE * error + 1.0;
        assert!(agrees, "{question} under {on:?}: {exact} exactly, {} on the board", seen / trials);
    }
}

/// Has `quick` bots play `games` games, and asserts that their debriefs add up: actual losses are
/// the final loss count, and expected losses differ from them game by game but not on average.
pub fn assert_fair_debriefs<G: CompleteGame>(setup: G::Setup, games: u64) {
    let setup = Arc::new(setup);
    let mut lucks = Vec::new();
    for index in 0..games {
        let (mut game, mut cache) = (Playthrough::<G>::new(setup.clone()), G::Cache::default());
        let mut players = Players::new(BySide { a: Bot::Quick, b: Bot::Quick }, 0, index);
        while let Some(input) = players.next_input::<G>(&setup, game.state(), &mut cache) {
            game.apply(&input).expect("bots play by the rules");
        }
        let debrief = Debrief::of(&game).expect("the game has a debrief");
        assert!(debrief.swings.iter().all(|swing| swing.worth > 0.0 && swing.chance < 1.0));
        for side in Side::BOTH {
            let turns = debrief.turns.iter().map(|turn| turn[side]);
            let actual: f64 = turns.clone().map(|losses| losses.actual).sum();
            assert!((actual - G::loss_count(&setup, game.state()).losses[side]).abs() < 1e-6);
            lucks.push(actual - turns.map(|losses| losses.expected).sum::<f64>());
        }
    }
    let error = lucks.iter().map(|luck| luck * luck).sum::<f64>().sqrt();
    assert!(error > 0.0 && lucks.iter().sum::<f64>().abs() < 3.0 * error, "{lucks:?}");
}
