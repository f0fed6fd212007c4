//! One game between bots.

use std::sync::Arc;

use sandtable_core::{CompleteGame, Input, Log, Players, Playthrough, Winner, apply};

/// No real game comes near this many inputs, so one that reaches it will never finish.
const MOST_INPUTS: u64 = 200_000;

pub struct Ending<G: CompleteGame> {
    pub state: G::State,
    pub winner: Winner,
    pub inputs: u64,
}

/// Plays a game to its end, showing `watch` each input and the state after it.
pub fn play_out<G: CompleteGame>(
    setup: &G::Setup,
    mut players: Players,
    memo: &mut G::Memo,
    log: &mut Log<G::Event>,
    mut watch: impl FnMut(&Input<G::Decision>, &G::State, &mut Log<G::Event>),
) -> Result<Ending<G>, String> {
    let (mut state, mut inputs) = (G::start(setup), 0);
    while let Some(input) = players.next_input::<G>(setup, &state, memo) {
        inputs += 1;
        if inputs > MOST_INPUTS {
            return Err(format!("it was still going after {MOST_INPUTS} inputs"));
        }
        apply::<G>(setup, &mut state, &input, log)
            .map_err(|why| format!("input {inputs}, {input:?}, was rejected: {why}"))?;
        watch(&input, &state, log);
    }
    let winner = G::pending(setup, &state).winner();
    Ok(Ending { winner: winner.expect("inputs run out only when the game is over"), state, inputs })
}

/// As [`play_out`], keeping the game's history, which is much slower.
pub fn play_recorded<G: CompleteGame>(
    setup: &Arc<G::Setup>,
    players: Players,
    memo: &mut G::Memo,
    log: &mut Log<G::Event>,
) -> Result<(Ending<G>, Playthrough<G>), String> {
    let mut history = Playthrough::new(setup.clone());
    let ending = play_out::<G>(setup, players, memo, log, |input, _, _| {
        history.apply(input).expect("the same position has just accepted this input");
    })?;
    Ok((ending, history))
}
