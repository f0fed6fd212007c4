//! Bolt Action as the protocol sees it.

use sandtable_core::appraisal::Appraisal;
use sandtable_core::own_rules::Vocabulary;
use sandtable_core::questions::Calculator;
use sandtable_core::{
    Amendments, Analysis, Answers, Arranging, Brief, Candidate, Companion, Content, Dials,
    Explanation, Facts, Game, Handicap, Heading, Labels, Ledger, ListMatches, Log, LossCount,
    LossScale, Narration, Observer, Pack, Pending, Presentation, Problem, Problems, Prompt,
    Reaction, Reading, Reference, Refusal, Rejection, Rulebook, Scenario, Search, Selection, Side,
    Storage, Stream, Subject, Survey, TableGame, Tactics, text,
};
use serde_json::Value;

use crate::companion::Battle;
use crate::content::{self, scenario};
use crate::model::{
    self, Decision, Event, Setup,
    rules::{self, Switches},
};
use crate::odds::OddsCalculator;
use crate::play::{self, Position, State, View};
use crate::show::{self, Answer, Query, Scene};
use crate::{bots, plan};

pub struct BoltAction;

impl Game for BoltAction {
    const ID: &'static str = model::GAME_ID;

    type Setup = Setup;
    type State = State;
    type Decision = Decision;
    type Event = Event;
    type View = View;

    fn start(setup: &Setup) -> State {
        play::start(setup)
    }

    fn pending(_: &Setup, state: &State) -> Pending {
        state.pending()
    }

    fn check_duties(setup: &Setup, state: &State, decision: &Decision) -> Result<(), Refusal> {
        plan::check_duties(setup, state, decision)
    }

    fn decide(
        setup: &Setup,
        state: &mut State,
        decision: &Decision,
        log: &mut Log<Event>,
    ) -> Result<(), Refusal> {
        play::decide(setup, state, decision, log)
    }

    fn resolve(setup: &Setup, state: &mut State, reading: Reading, log: &mut Log<Event>) {
        play::resolve(setup, state, reading, log);
    }

    fn view(setup: &Setup, state: &State, viewer: Option<Side>) -> View {
        View::of(setup, state, viewer)
    }

    fn guess(_: &Setup, view: &View, stream: &mut Stream) -> State {
        view.guess(stream)
    }

    fn at_rest(state: &State) -> bool {
        state.is_at_rest()
    }
}

impl Storage for BoltAction {
    const POSITION_VERSION: u32 = 1;

    type Position = Position;

    fn position(_: &Setup, state: &State) -> Position {
        state.position.clone()
    }

    fn restore(setup: &Setup, position: Position) -> Result<State, Problem> {
        play::restore(setup, position)
    }
}

impl Arranging for BoltAction {
    fn can_arrange(_: &Setup, state: &State) -> bool {
        state.is_at_rest() && state.position.winner.is_none()
    }

    fn subjects(setup: &Setup, state: &State) -> Vec<Heading> {
        show::subjects(state.board(setup))
    }

    fn arrange(
        setup: &Setup,
        state: &mut State,
        subject: &Subject,
        dials: &mut Dials,
    ) -> Result<(), Problem> {
        show::arrange(setup, &mut state.position, subject, dials)
    }
}

impl Content for BoltAction {
    const TITLE: &'static str = "Bolt Action";
    const RULEBOOK: &'static Rulebook = &rules::RULEBOOK;
    const SCENARIOS: &'static [Scenario] = scenario::BUILT_IN;
    const BLANK_SCENARIO: Option<&'static str> = Some(content::BLANK_SCENARIO);
    const COMPANION: Option<&'static dyn Companion> = Some(&BoltAction);

    fn rulebook_with(packs: &[Pack]) -> Result<Rulebook, Problems> {
        content::own_rules::rulebook(packs)
    }

    fn vocabulary(packs: &[Pack]) -> Result<Vocabulary, Problems> {
        content::own_rules::vocabulary(packs)
    }

    fn palette(on: &[&str], packs: &[Pack]) -> Result<Value, Problems> {
        Ok(serde_json::json!(content::Palette::of(on, packs)?))
    }

    fn rulebook(setup: &Setup) -> &Rulebook {
        setup.rulebook()
    }

    fn set_up_with(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
        scenario::read_with(scenario, on, packs)
    }

    fn vary(scenario: &str, base: &Setup, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
        content::vary(scenario, base, on, packs)
    }

    fn doubts(setup: &Setup) -> Problems {
        scenario::doubts(setup)
    }

    fn form() -> Vec<sandtable_core::Field> {
        scenario::form()
    }

    fn compose(answers: &Answers, on: &[&str], packs: &[Pack]) -> Result<String, Problems> {
        scenario::compose(answers, on, packs)
    }

    fn has_secrets(setup: &Setup) -> bool {
        play::has_secrets(setup)
    }

    fn deal_secrets(setup: &mut Setup, stream: &mut Stream) {
        setup.deal_flanks(stream);
    }
}

impl Companion for BoltAction {
    fn start(&self, scenario: &str, rules: &Selection, seed: u32) -> Result<TableGame, Problems> {
        Ok(table_game(&Battle::start(BoltAction::set_up_under(scenario, rules)?, seed)?))
    }

    fn open(&self, text: &str) -> Result<TableGame, Problem> {
        Ok(table_game(&Battle::open(text)?))
    }

    fn enter(&self, stored: &str, input: &Value) -> Result<TableGame, Rejection> {
        Ok(table_game(&Battle::open(stored)?.after(text::from_value(input)?)?))
    }
}

fn table_game(battle: &Battle) -> TableGame {
    TableGame {
        title: battle.title(),
        summary: battle.summary(),
        text: battle.text(),
        screen: serde_json::json!(battle.screen()),
        amendments: Amendments::of_game::<BoltAction>(battle.setup()),
    }
}

impl Presentation for BoltAction {
    type Scene = Scene;
    type Query = Query;
    type Answer = Answer;

    const WORKSHOP_AIDS: &'static str = include_str!("../data/workshop.toml");

    fn brief(setup: &Setup) -> Brief {
        show::brief(setup)
    }

    fn reference(on: &[&str], packs: &[Pack]) -> Result<Reference, Problems> {
        show::reference(on, packs)
    }

    fn labels() -> Labels {
        show::labels()
    }

    fn data(on: &[&str], packs: &[Pack]) -> Result<Value, Problems> {
        content::catalogue::data(Switches::among(on)?, packs)
    }

    fn changed_data(setup: &Setup) -> Option<Value> {
        setup.changed_data.clone().or_else(|| content::catalogue::changed_tables(setup))
    }

    fn narrate(setup: &Setup, event: &Event) -> Narration {
        show::narrate(setup, event)
    }

    fn facts(setup: &Setup, event: &Event) -> Option<Facts> {
        Some(show::facts(setup, event))
    }

    fn progress(setup: &Setup, view: &View) -> String {
        show::progress(view.board(setup))
    }

    fn prompt(setup: &Setup, view: &View) -> Option<Prompt<Decision>> {
        let (side, question) = view.question()?;
        Some(show::prompt(view.board(setup), side, question, bots::suggest(setup, view)))
    }

    fn reactions() -> Vec<Reaction<Decision>> {
        show::reactions()
    }

    fn scene(setup: &Setup, view: &View) -> Scene {
        Scene::of(view.board(setup), view.question())
    }

    fn answer(setup: &Setup, view: &View, query: &Query) -> Result<Answer, Refusal> {
        show::answer(view.board(setup), view.question(), query)
    }
}

impl Analysis for BoltAction {
    const LOSS_SCALE: Option<LossScale> = Some(play::LOSS_SCALE);
    const LIST_MATCHES: Option<ListMatches> = Some(content::LIST_MATCHES);

    fn loss_count(setup: &Setup, state: &State) -> LossCount {
        play::loss_count(setup, state)
    }

    fn ledger(setup: &Setup) -> Option<Box<dyn Ledger<Self>>> {
        Some(Box::new(play::UnitLedger::new(setup)))
    }

    fn survey(setup: &Setup) -> Option<Survey> {
        Some(play::survey(setup))
    }

    fn observer(setup: &Setup) -> Option<Box<dyn Observer<Self>>> {
        Some(Box::new(play::CourseObserver::new(setup)))
    }

    fn handicaps(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Vec<Handicap>, Problems> {
        content::handicaps(scenario, on, packs)
    }

    fn calculator(on: &[&str], packs: &[Pack]) -> Result<Box<dyn Calculator>, Problems> {
        Ok(Box::new(OddsCalculator::new(on, packs)?))
    }
}

impl Tactics for BoltAction {
    type Cache = bots::Cache;
    type Weights = bots::Weights;

    const SEARCH: Search = bots::strong::SEARCH;

    fn random(setup: &Setup, view: &View, _: &mut bots::Cache, stream: &mut Stream) -> Decision {
        bots::random(setup, view, stream)
    }

    fn choose(
        setup: &Setup,
        view: &View,
        weights: &bots::Weights,
        cache: &mut bots::Cache,
        stream: &mut Stream,
    ) -> Decision {
        bots::choose(setup, view, weights, cache, stream)
    }

    fn candidates(
        setup: &Setup,
        view: &View,
        cache: &mut bots::Cache,
        stream: &mut Stream,
    ) -> Vec<Candidate<Decision>> {
        bots::strong::candidates(setup, view, cache, stream)
    }

    fn play_out(
        setup: &Setup,
        state: &State,
        _: Side,
        cache: &mut bots::Cache,
        stream: &mut Stream,
    ) -> Decision {
        bots::strong::play_out(setup, state, cache, stream)
    }

    fn appraise(setup: &Setup, state: &State, cache: &mut bots::Cache) -> Option<Appraisal> {
        Some(bots::strong::appraisal::of(state.board(setup), cache))
    }

    fn explain(setup: &Setup, view: &View, decision: &Decision) -> Explanation {
        show::advice(setup, view, decision, bots::strong::sequel(setup, view, decision))
    }
}
