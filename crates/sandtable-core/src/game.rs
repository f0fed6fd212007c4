use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::questions::Oracle;
use crate::{
    Answers, ArmyLists, BySide, Event, Faces, Facts, Field, Ledger, Log, Narration, Pack, Problem,
    Problems, Prompt, Reaction, Reading, Reckoning, Reference, Refusal, Roll, Rulebook, Side,
    Stream, Toll, Tour, Winner,
};

/// A game's rules: a deterministic state machine that touches no file, clock, thread or entropy.
///
/// Everything shown to a player or a bot is computed from a [`View`](Game::View), never from the
/// state, so a secret that the view leaves out cannot leak.
pub trait Game: Sized + 'static {
    /// The name on the command line and in files, such as `bolt-action`.
    const ID: &'static str;
    const TITLE: &'static str;
    const RULEBOOK: Rulebook;
    const SCENARIOS: &'static [Scenario];
    /// Raised whenever [`Position`](Game::Position) changes so that stored ones need
    /// [migrating](Game::migrate_position).
    const POSITION_VERSION: u32;
    /// What [`toll`](Game::toll) counts, if the game has a debrief.
    const RECKONING: Option<Reckoning> = None;
    /// Where army lists meet, if the game has [`lists`](Game::lists) and a [`ledger`](Game::ledger).
    const TOUR: Option<Tour> = None;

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
    /// The canonical position: what is on the table, without any action in progress. It is a stored
    /// format and digests hash it, so a field added later must be left out while it has its default.
    type Position: Serialize + DeserializeOwned;
    /// What the game's board draws, with the legal choices that are made on the board.
    type Scene: Serialize;
    /// A question asked before deciding, such as where a dragged unit would end up.
    type Query: DeserializeOwned;
    type Answer: Serialize;

    /// Reads a scenario file, to be played with the switches whose ids are `on`, and with `packs`
    /// laid over the game's data, in order.
    fn set_up_with(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Self::Setup, Problems>;

    /// As [`set_up_with`](Game::set_up_with), with no packs.
    fn set_up(scenario: &str, on: &[&str]) -> Result<Self::Setup, Problems> {
        Self::set_up_with(scenario, on, &[])
    }

    /// `scenario`, which was set up as `base`, with other switches on. Its forces are neither
    /// repriced nor checked against the other rules' army lists.
    fn vary(
        scenario: &str,
        _base: &Self::Setup,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Self::Setup, Problems> {
        Self::set_up_with(scenario, on, packs)
    }

    /// The game's charts and reference sheet. By default it has none, and refuses data packs.
    fn reference(_on: &[&str], packs: &[Pack]) -> Result<Reference, Problems> {
        let refusal = Problem::new(format!("{} takes no data packs", Self::TITLE));
        packs.first().map_or(Ok(Reference::default()), |pack| Err(refusal.at(&pack.name).into()))
    }

    /// Its army lists, if players bring their own forces.
    fn lists() -> Option<&'static dyn ArmyLists> {
        None
    }

    /// The questions for a custom battle; none if the game offers no such thing.
    fn form() -> Vec<Field> {
        Vec::new()
    }

    /// The text of the scenario file that `answers` to the [`form`](Game::form) describe.
    fn compose(_answers: &Answers, _on: &[&str], _packs: &[Pack]) -> Result<String, Problems> {
        Err(Problem::new(format!("{} has no custom battles", Self::TITLE)).into())
    }

    /// What answers questions about odds under these rules.
    fn oracle(_on: &[&str], _packs: &[Pack]) -> Result<Box<dyn Oracle>, Problems> {
        Err(Problem::new(format!("{} answers no questions about odds", Self::TITLE)).into())
    }

    /// What the game has cost so far. Only those who study finished games ask, so it may see all.
    fn toll(_setup: &Self::Setup, _state: &Self::State) -> Toll {
        Toll { turn: 0, losses: BySide::default() }
    }

    /// What keeps account of each unit through one game, from its start.
    fn ledger(_setup: &Self::Setup) -> Option<Box<dyn Ledger<Self>>> {
        None
    }

    /// Whether a side may come to hold something that the other must not see.
    fn has_secrets(_setup: &Self::Setup) -> bool {
        false
    }

    /// Deals afresh whatever is secret in the set-up's suggestions, since anyone can read a scenario.
    /// A game for people calls it once, before it starts, with a stream that neither side knows.
    fn deal_secrets(_setup: &mut Self::Setup, _stream: &mut Stream) {}

    fn brief(setup: &Self::Setup) -> Brief;

    fn start(setup: &Self::Setup) -> Self::State;

    fn pending(setup: &Self::Setup, state: &Self::State) -> Pending;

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

    /// Whether nothing is in progress, so that [`position`](Game::position) says all there is to
    /// say. This must hold before each activation and at the end of the game.
    fn at_rest(state: &Self::State) -> bool;

    fn position(setup: &Self::Setup, state: &Self::State) -> Self::Position;

    /// The state at rest that `position` describes. Must refuse one that could upset the rules.
    fn restore(setup: &Self::Setup, position: Self::Position) -> Result<Self::State, Problem>;

    /// Turns a stored position with the layout of `version` into one of the next version.
    fn migrate_position(version: u32, _position: Value) -> Result<Value, Problem> {
        Err(Problem::new(format!("{} has no migration from version {version}", Self::TITLE)))
    }

    fn narrate(setup: &Self::Setup, event: &Self::Event) -> Narration;

    /// What [`narrate`](Game::narrate) says, for programs.
    fn facts(_setup: &Self::Setup, _event: &Self::Event) -> Option<Facts> {
        None
    }

    /// A few words on how far the game has got, such as "Turn 3 of 6", or how it ended.
    fn progress(setup: &Self::Setup, view: &Self::View) -> String;

    /// What the viewer is asked, if the pending decision is theirs.
    fn prompt(setup: &Self::Setup, view: &Self::View) -> Option<Prompt<Self::Decision>>;

    /// The reactions that are common enough to stall a game played over days.
    fn reactions() -> Vec<Reaction<Self::Decision>> {
        Vec::new()
    }

    fn scene(setup: &Self::Setup, view: &Self::View) -> Self::Scene;

    fn answer(
        setup: &Self::Setup,
        view: &Self::View,
        query: &Self::Query,
    ) -> Result<Self::Answer, Refusal>;
}

/// A built-in scenario: its id and the text of its file.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub id: &'static str,
    pub text: &'static str,
}

/// What a player wants to know of a set-up before playing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Brief {
    pub title: String,
    /// The situation and how to win, in a few sentences.
    pub summary: String,
    /// Such as "United States".
    pub sides: BySide<String>,
    /// A line on each side's force.
    pub forces: BySide<String>,
    /// The ids of the switches that are on.
    pub switches: Vec<&'static str>,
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

/// Checks `input` and advances the game. Bots, people and records all pass through here.
/// A rejection changes nothing.
pub fn apply<G: Game>(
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
