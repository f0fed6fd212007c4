//! What `strong` does, what it weighs, and what its hints say.

use std::mem::discriminant;
use std::num::NonZeroU32;

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::model::{Edge, Setup};
use sandtable_bolt_action::play::State;
use sandtable_core::search::{Weighed, weigh};
use sandtable_core::{
    Bot, BySide, Content, Game as _, Hint, Input, Lane, Log, Players, Stream, Tactics, apply,
};

use crate::conformance::{built_in, suite, swap_flanks};
use crate::umpire::*;

type Cache = <BoltAction as Tactics>::Cache;

const SQUAD: &str = "us/infantry-squad 10";
const NODES: u32 = 1_500;

fn stream() -> Stream {
    Stream::new(0, 0, Lane::Setup)
}

fn weighed(setup: &Setup, state: &State, nodes: u32, cache: &mut Cache) -> Vec<Weighed<Decision>> {
    let (side, _) = state.question().expect("a decision is due");
    weigh::<BoltAction>(
        setup,
        &BoltAction::view(setup, state, Some(side)),
        side,
        nodes,
        cache,
        &mut stream(),
    )
}

/// Makes the decision that is due as `strong` would.
fn strong(game: &mut Game) -> Decision {
    let decision =
        weighed(&game.0.setup, &game.0.state, NODES, &mut Cache::default()).remove(0).decision;
    game.decide(decision.clone());
    decision
}

/// The last turn, with the one objective at (36, 36).
fn last_turn(holder: Option<Side>) -> Layout {
    let layout =
        Layout::default().mission("battle = 'hold-until-relieved'\nobjectives = [[36, 36]]");
    layout.turn(7).arrange(move |position| position.objectives[0].holder = holder)
}

/// Calls `look` at each decision of a game between two bots.
fn at_each_decision(setup: &Setup, [a, b]: [Bot; 2], mut look: impl FnMut(&State, &mut Cache)) {
    let (mut players, mut cache) =
        (Players::<BoltAction>::new(BySide { a, b }, 1, 0), Cache::default());
    let mut state = BoltAction::start(setup);
    while let Some(input) = players.next_input(setup, &state, &mut cache) {
        if state.question().is_some() {
            look(&state, &mut cache);
        }
        apply::<BoltAction>(setup, &mut state, &input, &mut Log::off()).unwrap();
    }
}

#[test]
fn it_gives_up_a_shot_to_take_the_objective() {
    let mut game =
        last_turn(Some(Side::B)).a(SQUAD, 30, 47).b(RIFLES, 5, 40).ordered(B, Fire).start();
    assert_eq!(strong(game.draw(A)), Decision::Order { unit: A, order: Run });
    strong(&mut game);
    assert_eq!(game.board().position.objectives[0].holder, Some(Side::A));
}

#[test]
fn it_shoots_the_one_man_who_could_take_its_objective_and_not_the_richer_target() {
    let layout = last_turn(Some(Side::A)).a(SQUAD, 30, 53).b(RIFLEMAN, 36, 31);
    let mut game = layout.b("fallschirmjager-squad 8: lmg", 46, 48).ordered(C, Fire).start();
    let Decision::Shoot(aims) = strong(game.order(A, Fire)) else { panic!("it held its fire") };
    assert_eq!(aims[0].target, B);
}

#[test]
fn it_takes_fire_to_keep_the_order_that_wins_but_goes_down_on_an_objective_that_it_holds() {
    let layout = last_turn(Some(Side::B)).a(RIFLES, 33, 45).b(SQUAD, 30, 24);
    assert_eq!(strong(layout.start().order(B, Fire).declare(A)), Decision::Pass);

    // Another enemy stands by to walk on, should these men be killed.
    let layout = last_turn(Some(Side::A)).a(RIFLES, 36, 36).b(SQUAD, 20, 20).reduced(A, 2);
    let layout = layout.b(RIFLEMAN, 38, 50);
    assert_eq!(strong(layout.start().order(B, Fire).declare(A)), Decision::Down);
}

#[test]
fn the_edge_that_the_enemy_outflanks_by_changes_nothing() {
    let layout = duel(SQUAD, RIFLES, 20).b(SQUAD, 0, 0).turn(3);
    let mut game = layout.placed(C, Place::Outflanking(Some(Edge::Left))).start();
    game.draw(A);
    let (setup, state) = (&game.0.setup, &game.0.state);
    let mut other = state.clone();
    swap_flanks(setup, &mut other, Side::B, &mut stream());
    assert_ne!(&other, state);
    let [one, other] = [state, &other].map(|it| weighed(setup, it, NODES, &mut Cache::default()));
    assert!(one.len() > 1 && one[0].futures > 1, "nothing was searched");
    assert_eq!(one, other);
}

#[test]
fn what_it_remembers_changes_nothing() {
    let setup = built_in(BoltAction::SCENARIOS[0].text, "3e");
    at_each_decision(&setup, [Bot::Quick; 2], |state, cache| {
        assert_eq!(
            weighed(&setup, state, 150, cache),
            weighed(&setup, state, 150, &mut Cache::default())
        );
    });
}

#[test]
fn it_conforms() {
    let strong = Bot::Strong(NonZeroU32::new(40));
    suite(built_in(BoltAction::SCENARIOS[0].text, "3e"))
        .bots(strong, strong)
        .probe_every(60)
        .run([0]);
}

/// Looks at the first few of each kind of question, in every kind of battle.
#[test]
fn every_candidate_is_legal_and_can_be_explained() {
    for scenario in BoltAction::SCENARIOS {
        let (setup, mut asked) = (&built_in(scenario.text, "3e"), Vec::new());
        at_each_decision(setup, [Bot::Quick, Bot::Random], |state, cache| {
            let (side, question) = state.question().unwrap();
            asked.push((side, discriminant(question)));
            if ![1, 12].contains(&asked.iter().filter(|it| Some(*it) == asked.last()).count()) {
                return;
            }
            let view = BoltAction::view(setup, state, Some(side));
            let candidates = BoltAction::candidates(setup, &view, cache, &mut stream());
            for (index, candidate) in candidates.iter().enumerate() {
                let decision = &candidate.decision;
                let input = Input::Decision(side, decision.clone());
                let result =
                    apply::<BoltAction>(setup, &mut state.clone(), &input, &mut Log::off());
                assert_eq!(result, Ok(()), "{}: {decision:?}", scenario.id);
                assert!(candidates[..index].iter().all(|it| it.decision != *decision));
                let words = BoltAction::explain(setup, &view, decision);
                let is_plain = |text: &String| !text.is_empty() && !text.contains(['{', '[', '_']);
                assert!(is_plain(&words.what) && !words.why.is_empty(), "{decision:?}: {words:?}");
                assert!(words.why.iter().all(|it| is_plain(it) && it.ends_with('.')), "{words:?}");
            }
        });
    }
}

#[test]
fn a_hint_says_what_to_do_and_what_it_achieves() {
    let layout = last_turn(Some(Side::B)).a(SQUAD, 30, 47).b(RIFLES, 5, 40).ordered(B, Fire);
    let mut game = layout.refit(|draft| draft.units[0].name = "1st Squad".into()).start();
    game.draw(A);
    let view = BoltAction::view(&game.0.setup, &game.0.state, Some(Side::A));
    let hint = Hint::of::<BoltAction>(&game.0.setup, &view, Side::A, &mut stream());
    let advice = &hint.options[0];
    assert_eq!(advice.what, "Order 1st Squad to Run");
    assert!(advice.why.iter().any(|it| it.starts_with("Captures an objective.")), "{advice:?}");
}
