use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Event, Faces, Log, Problem, Reading, Refusal, Roll, Side, Stream, Winner};

/// A game's rules: a deterministic state machine that touches no file, clock, thread or entropy.
///
/// Everything shown to a player or a bot is computed from a [`View`](Game::View), never from the
/// state, so a secret that the view leaves out cannot leak.
pub trait Game: Sized + 'static {
    /// The name on the command line and in files, such as `bolt-action`.
    const ID: &'static str;

    /// All that never changes in a game: table, forces, data and switches. Records hold it whole,
    /// and anyone can edit a record, so deserialising must check it (`#[serde(try_from)]`).
    type Setup: Serialize + DeserializeOwned + Send + Sync;
    /// Small, clonable data. It has no seed and no shuffled order.
    type State: Clone + PartialEq + Debug + Send + Sync;
    /// What a side can decide. Records hold these, so their JSON is a stored format.
    type Decision: Clone + PartialEq + Debug + Serialize + DeserializeOwned;
    type Event: Event;
    /// What one side knows. Bots ask for one at every decision, so it should be cheap to make.
    type View: PartialEq + Debug;

    fn start(setup: &Self::Setup) -> Self::State;

    fn pending(setup: &Self::Setup, state: &Self::State) -> Pending;

    /// Refuses a decision that shirks a duty which takes a search to judge, such as "it must reach
    /// the enemy if it can". Only live input is held to this, so a better search breaks no record.
    fn check_duties(_: &Self::Setup, _: &Self::State, _: &Self::Decision) -> Result<(), Refusal> {
        Ok(())
    }

    /// Takes the decision of the side that is pending and advances to the next decision or roll.
    /// A refusal leaves `state` and `log` untouched. Call it through [`apply`].
    fn decide(
        setup: &Self::Setup,
        state: &mut Self::State,
        decision: &Self::Decision,
        log: &mut Log<Self::Event>,
    ) -> Result<(), Refusal>;

    /// Takes the reading of the pending roll and advances likewise. The first event must report the
    /// roll, because the battle report shows the dice beside it. Call it through [`apply`].
    fn resolve(
        setup: &Self::Setup,
        state: &mut Self::State,
        reading: Reading,
        log: &mut Log<Self::Event>,
    );

    /// What `viewer` knows. `None` is a spectator, who knows neither side's secrets.
    fn view(setup: &Self::Setup, state: &Self::State, viewer: Option<Side>) -> Self::View;

    /// A state that fits `view`, with the unknowns filled in at random.
    fn guess(setup: &Self::Setup, view: &Self::View, stream: &mut Stream) -> Self::State;

    /// Whether no action is in progress. This must hold before each activation and at the end of the
    /// game. A game is stored, and a search weighs it, only at rest.
    fn at_rest(state: &Self::State) -> bool;
}

/// What a game is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Pending {
    Decision(Side),
    Roll(Roll),
    Over(Winner),
}

impl Pending {
    pub fn winner(&self) -> Option<Winner> {
        if let Pending::Over(winner) = *self { Some(winner) } else { None }
    }
}

/// One step of a game: a whole decision, or a whole handful of dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input<D> {
    Decision(Side, D),
    Roll(Faces),
}

/// Why an input was not applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Rejection {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Malformed(#[from] Problem),
    #[error("{}", match .0 {
        Pending::Decision(side) => format!("the game is waiting for a decision by {side}"),
        Pending::Roll(roll) => format!("the game is waiting for a roll ({})", roll.purpose),
        Pending::Over(_) => "the game is over".to_owned(),
    })]
    OutOfTurn(Pending),
}

/// Checks live `input`, from a person or a bot, and advances the game. A rejection changes nothing.
pub fn apply<G: Game>(
    setup: &G::Setup,
    state: &mut G::State,
    input: &Input<G::Decision>,
    log: &mut Log<G::Event>,
) -> Result<(), Rejection> {
    if let Input::Decision(side, decision) = input
        && G::pending(setup, state) == Pending::Decision(*side)
    {
        G::check_duties(setup, state, decision)?;
    }
    apply_stored::<G>(setup, state, input, log)
}

/// The game after each way that `roll`, which it waits for, could fall, with that way's chance.
pub fn each_way<G: Game>(
    setup: &G::Setup,
    state: &G::State,
    roll: &Roll,
) -> impl Iterator<Item = (f64, G::State)> {
    let readings = roll.dice.chances().into_iter().zip(0..).filter(|(chance, _)| *chance > 0.0);
    readings.map(|(chance, reading)| {
        let mut after = state.clone();
        G::resolve(setup, &mut after, reading, &mut Log::off());
        (chance, after)
    })
}

/// As [`apply`], for an input from a record: [`Game::check_duties`] is left out.
pub(crate) fn apply_stored<G: Game>(
    setup: &G::Setup,
    state: &mut G::State,
    input: &Input<G::Decision>,
    log: &mut Log<G::Event>,
) -> Result<(), Rejection> {
    match (G::pending(setup, state), input) {
        (Pending::Decision(asked), Input::Decision(side, decision)) if asked == *side => {
            Ok(G::decide(setup, state, decision, log)?)
        }
        (Pending::Roll(roll), Input::Roll(faces)) => {
            let reading =
                roll.dice.read(faces).map_err(|why| Problem::new(why).at(roll.purpose))?;
            G::resolve(setup, state, reading, log);
            Ok(())
        }
        (pending, _) => Err(Rejection::OutOfTurn(pending)),
    }
}
