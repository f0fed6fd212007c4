//! Tide of Iron in the terms of the protocol.

use sandtable_core::appraisal::Appraisal;
use sandtable_core::own_rules::Vocabulary;
use sandtable_core::questions::Calculator;
use sandtable_core::{
    Analysis, Arranging, Brief, Candidate, Content, Dials, Explanation, Facts, Game, Handicap,
    Heading, Labels, Log, LossCount, LossScale, Narration, Observer, Pack, Pending, Presentation,
    Problem, Problems, Prompt, Reaction, Reading, Reference, Refusal, Rulebook, Scenario, Search,
    Side, Storage, Stream, Subject, Survey, Tactics, difference,
};
use serde_json::{Value, json};

use crate::model::{self, Data, Decision, Setup};
use crate::odds::OddsCalculator;
use crate::play::{self, Board, Event, Phase, Position, State, View};
use crate::show::{self, Answer, Query, Scene};
use crate::{bots, content};

pub struct TideOfIron;

impl Game for TideOfIron {
    const ID: &'static str = model::GAME_ID;

    type Setup = Setup;
    type State = State;
    type Decision = Decision;
    type Event = Event;
    type View = View;

    fn start(setup: &Setup) -> State {
        State::new(setup)
    }

    #[inline]
    fn pending(setup: &Setup, state: &State) -> Pending {
        Board { setup, state }.pending()
    }

    #[inline]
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

    #[inline]
    fn view(setup: &Setup, state: &State, viewer: Option<Side>) -> View {
        View::new(setup, state, viewer)
    }

    fn guess(setup: &Setup, view: &View, stream: &mut Stream) -> State {
        view.guess(setup, stream)
    }

    fn at_rest(state: &State) -> bool {
        state.stack.is_empty()
    }
}

impl Storage for TideOfIron {
    const POSITION_VERSION: u32 = 1;

    type Position = Position;

    fn position(setup: &Setup, state: &State) -> Position {
        Position::of(Board { setup, state })
    }

    fn restore(setup: &Setup, position: Position) -> Result<State, Problem> {
        position.restore(setup)
    }
}

impl Arranging for TideOfIron {
    fn can_arrange(_: &Setup, state: &State) -> bool {
        Self::at_rest(state) && matches!(state.phase, Phase::Action { .. })
    }

    fn subjects(setup: &Setup, state: &State) -> Vec<Heading> {
        show::subjects(Board { setup, state })
    }

    fn arrange(
        setup: &Setup,
        state: &mut State,
        subject: &Subject,
        dials: &mut Dials,
    ) -> Result<(), Problem> {
        show::arrange(setup, state, subject, dials)
    }
}

impl Content for TideOfIron {
    const TITLE: &'static str = "Tide of Iron";
    const RULEBOOK: &'static Rulebook = &model::RULEBOOK;
    const SCENARIOS: &'static [Scenario] = content::SCENARIOS;
    const BLANK_SCENARIO: Option<&'static str> = Some(content::BLANK_SCENARIO);

    fn rulebook_with(packs: &[Pack]) -> Result<Rulebook, Problems> {
        content::rulebook(packs)
    }

    fn palette(on: &[&str], packs: &[Pack]) -> Result<Value, Problems> {
        Ok(json!(content::Palette::of(on, packs)?))
    }

    fn rulebook(setup: &Setup) -> &Rulebook {
        &setup.rules.rulebook
    }

    fn vocabulary(packs: &[Pack]) -> Result<Vocabulary, Problems> {
        content::vocabulary(packs)
    }

    fn set_up_with(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
        content::set_up(scenario, on, packs)
    }

    fn has_secrets(setup: &Setup) -> bool {
        setup.has_concealment()
    }

    fn deal_secrets(setup: &mut Setup, stream: &mut Stream) {
        setup.deal_secrets(stream);
    }
}

impl Presentation for TideOfIron {
    type Scene = Scene;
    type Query = Query;
    type Answer = Answer;

    const WORKSHOP_AIDS: &'static str = include_str!("../data/workshop.toml");

    fn brief(setup: &Setup) -> Brief {
        show::brief(setup)
    }

    fn reference(on: &[&str], packs: &[Pack]) -> Result<Reference, Problems> {
        Ok(show::reference(&content::ruleset(on, packs)?))
    }

    fn data(_on: &[&str], packs: &[Pack]) -> Result<Value, Problems> {
        Ok(json!(content::data(packs)?))
    }

    fn changed_data(setup: &Setup) -> Option<Value> {
        difference(&json!(Data::built_in()), &json!(setup.rules.data))
    }

    fn labels() -> Labels {
        show::labels()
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
        let board = view.board(setup);
        let (side, question) = view.asked(setup)?;
        Some(show::prompt(board, side, question, bots::suggest(board, side, question)))
    }

    fn reactions() -> Vec<Reaction<Decision>> {
        show::reactions()
    }

    fn scene(setup: &Setup, view: &View) -> Scene {
        Scene::of(setup, view)
    }

    fn answer(setup: &Setup, view: &View, query: &Query) -> Result<Answer, Refusal> {
        show::answer(setup, view, query)
    }
}

impl Analysis for TideOfIron {
    const LOSS_SCALE: Option<LossScale> = Some(play::LOSS_SCALE);

    fn loss_count(setup: &Setup, state: &State) -> LossCount {
        Board { setup, state }.loss_count()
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
        Ok(Box::new(OddsCalculator { rules: content::ruleset(on, packs)? }))
    }
}

impl Tactics for TideOfIron {
    type Cache = bots::Cache;
    type Weights = bots::Weights;

    const SEARCH: Search = bots::strong::SEARCH;

    #[inline]
    fn random(setup: &Setup, view: &View, _: &mut bots::Cache, stream: &mut Stream) -> Decision {
        bots::random(view.board(setup), stream)
    }

    fn choose(
        setup: &Setup,
        view: &View,
        weights: &bots::Weights,
        cache: &mut bots::Cache,
        stream: &mut Stream,
    ) -> Decision {
        bots::choose(view.board(setup), weights, cache, stream)
    }

    fn candidates(
        setup: &Setup,
        view: &View,
        cache: &mut bots::Cache,
        stream: &mut Stream,
    ) -> Vec<Candidate<Decision>> {
        bots::strong::candidates(view.board(setup), cache, stream)
    }

    fn appraise(setup: &Setup, state: &State, cache: &mut bots::Cache) -> Option<Appraisal> {
        Some(bots::strong::appraise(Board { setup, state }, cache))
    }

    fn explain(setup: &Setup, view: &View, decision: &Decision) -> Explanation {
        show::explain(view.board(setup), decision)
    }
}
