//! Bolt Action as the protocol sees it.

use sandtable_core::questions::Oracle;
use sandtable_core::{
    Analysis, Answers, Brief, Content, Facts, Game, Ledger, Log, Narration, Pack, Pending,
    Presentation, Problem, Problems, Prompt, Reaction, Reading, Reckoning, Reference, Refusal,
    Rulebook, Scenario, Side, Storage, Stream, Toll, Tour, Winner,
};

use crate::decision::Decision;
use crate::event::Event;
use crate::field::Field;
use crate::frame::{Chance, Frame, Task};
use crate::present::{Answer, Query, Scene};
use crate::referee::Referee;
use crate::setup::Setup;
use crate::state::{Position, State};
use crate::view::View;
use crate::{bots, lab, present, questions, rules, scenario, toll};

pub struct BoltAction;

impl Game for BoltAction {
    const ID: &'static str = scenario::GAME;

    type Setup = Setup;
    type State = State;
    type Decision = Decision;
    type Event = Event;
    type View = View;

    fn start(setup: &Setup) -> State {
        let mut state = State { position: Position::new(setup), frames: Vec::new() };
        Referee { setup, state: &mut state, log: &mut Log::off() }.begin();
        state
    }

    fn pending(_: &Setup, state: &State) -> Pending {
        match state.frames.last() {
            Some(Frame::Ask(side, _)) => Pending::Decision(*side),
            Some(Frame::Roll(roll, _)) => Pending::Roll(roll.clone()),
            Some(Frame::Do(_)) => unreachable!("the referee finishes its tasks before it stops"),
            None => Pending::Over(state.position.winner.unwrap_or(Winner::Draw)),
        }
    }

    fn decide(
        setup: &Setup,
        state: &mut State,
        decision: &Decision,
        log: &mut Log<Event>,
    ) -> Result<(), Refusal> {
        Referee { setup, state, log }.decide(decision)
    }

    fn resolve(setup: &Setup, state: &mut State, reading: Reading, log: &mut Log<Event>) {
        Referee { setup, state, log }.resolve(reading);
    }

    fn view(setup: &Setup, state: &State, viewer: Option<Side>) -> View {
        View::of(setup, state, viewer)
    }

    fn guess(_: &Setup, view: &View, stream: &mut Stream) -> State {
        view.guess(stream)
    }

    fn at_rest(state: &State) -> bool {
        matches!(state.frames[..], [] | [Frame::Roll(_, Chance::OrderDie)])
    }
}

impl Storage for BoltAction {
    const POSITION_VERSION: u32 = 1;

    type Position = Position;

    fn position(_: &Setup, state: &State) -> Position {
        state.position.clone()
    }

    fn restore(setup: &Setup, position: Position) -> Result<State, Problem> {
        position.check(setup)?;
        let frames =
            position.winner.is_none().then_some(Frame::Do(Task::Draw)).into_iter().collect();
        let mut state = State { position, frames };
        Referee { setup, state: &mut state, log: &mut Log::off() }.advance();
        Ok(state)
    }
}

impl Content for BoltAction {
    const TITLE: &'static str = "Bolt Action";
    const RULEBOOK: Rulebook = rules::RULEBOOK;
    const SCENARIOS: &'static [Scenario] = scenario::BUILT_IN;

    fn set_up_with(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
        scenario::read_with(scenario, on, packs)
    }

    fn vary(scenario: &str, base: &Setup, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
        lab::vary(scenario, base, on, packs)
    }

    fn form() -> Vec<sandtable_core::Field> {
        scenario::form()
    }

    fn compose(answers: &Answers, on: &[&str], packs: &[Pack]) -> Result<String, Problems> {
        scenario::compose(answers, on, packs)
    }

    fn has_secrets(setup: &Setup) -> bool {
        let field = Field { setup, position: &Position::new(setup) };
        let outflanks = |side| field.may_outflank(side) && *field.reserves_allowed(side).end() > 0;
        Side::BOTH.into_iter().any(outflanks)
    }

    fn deal_secrets(setup: &mut Setup, stream: &mut Stream) {
        setup.deal_flanks(stream);
    }
}

impl Presentation for BoltAction {
    type Scene = Scene;
    type Query = Query;
    type Answer = Answer;

    fn brief(setup: &Setup) -> Brief {
        present::brief(setup)
    }

    fn reference(on: &[&str], packs: &[Pack]) -> Result<Reference, Problems> {
        rules::reference(on, packs)
    }

    fn narrate(setup: &Setup, event: &Event) -> Narration {
        present::narrate(setup, event)
    }

    fn facts(setup: &Setup, event: &Event) -> Option<Facts> {
        Some(present::facts(setup, event))
    }

    fn progress(setup: &Setup, view: &View) -> String {
        present::progress(view.field(setup))
    }

    fn prompt(setup: &Setup, view: &View) -> Option<Prompt<Decision>> {
        let (side, question) = view.question()?;
        Some(present::prompt(view.field(setup), side, question, bots::suggest(setup, view)))
    }

    fn reactions() -> Vec<Reaction<Decision>> {
        let reaction = |rule, title| Reaction { rule, title, declining: vec![Decision::Pass] };
        vec![
            reaction(rules::DOWN_REACTION, "Go Down when shot at"),
            reaction(rules::AMBUSH, "Fire from Ambush"),
            reaction(rules::RECCE, "Escape with Recce when shot at"),
            reaction(rules::REACTION_FIRE, "Fire or escape when charged"),
        ]
    }

    fn scene(setup: &Setup, view: &View) -> Scene {
        Scene::of(view.field(setup), view.question())
    }

    fn answer(setup: &Setup, view: &View, query: &Query) -> Result<Answer, Refusal> {
        present::answer(view.field(setup), view.question(), query)
    }
}

impl Analysis for BoltAction {
    const RECKONING: Option<Reckoning> = Some(toll::RECKONING);
    const TOUR: Option<Tour> = Some(lab::TOUR);

    fn toll(setup: &Setup, state: &State) -> Toll {
        toll::toll(setup, state)
    }

    fn ledger(setup: &Setup) -> Option<Box<dyn Ledger<Self>>> {
        Some(Box::new(lab::Books::open(setup)))
    }

    fn oracle(on: &[&str], packs: &[Pack]) -> Result<Box<dyn Oracle>, Problems> {
        Ok(Box::new(questions::Gunnery::new(rules::Switches::from_names(on)?, packs)?))
    }
}
