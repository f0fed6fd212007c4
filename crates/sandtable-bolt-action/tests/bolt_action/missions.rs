//! Objectives, and how each battle is won.

use sandtable_bolt_action::model::Edge;
use sandtable_bolt_action::plan::Planner;
use sandtable_bolt_action::play::{Objective, Trip};
use sandtable_core::BySide;

use crate::deployment::{at, pair, reserving};
use crate::umpire::*;

const STARTER: &str = "battle = 'starter'\nobjectives = [[30, 50], [60, 36], [10, 36]]";

fn holder(game: &Game) -> Option<Side> {
    game.board().position.objectives[0].holder
}

fn score(game: &Game) -> [u16; 2] {
    let BySide { a, b } = game.board().score();
    [a, b]
}

/// The last turn of `battle`.
fn last_turn(layout: Layout, battle: &str) -> Layout {
    layout.mission(&format!("{battle}\nextra_turn = false")).turn(6)
}

fn leaving(inches: f64) -> impl FnOnce(&Game) -> Move {
    move |game| Move { then: Some(Arrival::Leave), ..game.up(inches) }
}

#[test]
fn men_capture_an_objective_within_3_with_no_enemy_within_3() {
    covers!(OBJECTIVES);
    let near = |unit, enemy_y: f64| {
        Layout::default().a(unit, 30, 60).b("car", 30, enemy_y).mission(STARTER).start()
    };
    near(RIFLES, 46.999).order(A, Run).go(7).expect(holder, Some(Side::A));
    near(RIFLES, 46.999).order(A, Run).go(6.999).expect(holder, None);
    near(RIFLES, 47.0).order(A, Run).go(7).expect(holder, None);
    near("sherman", 10.0).order(A, Run).go(8).expect(holder, None);
    near("medic", 10.0).order(A, Run).go(8).expect(holder, None);
}

#[test]
fn an_objective_stays_held_until_it_is_recaptured() {
    let mut game = duel(RIFLES, RIFLES, 24).mission(STARTER).start();
    game.order(A, Run).go(8).wait_for_turn(2).order(A, Run).go(-8).expect(holder, Some(Side::A));
    game.order(B, Run).go(-12).expect(holder, Some(Side::B));
}

#[test]
fn the_starter_battle_goes_to_most_objectives_then_most_points_destroyed() {
    covers!(STARTER_BATTLE);
    let armies = || last_turn(duel(RIFLES, RIFLES, 40).a("sherman", 5, 5).b("car", 5, 5), STARTER);
    let costly = || armies().placed(C, Place::Destroyed).placed(D, Place::Destroyed);
    costly().start().order(A, Run).go(8).end_turn().ends(Winner::A);
    costly().start().end_turn().ends(Winner::B);
    last_turn(duel(RIFLES, RIFLES, 40), STARTER).start().end_turn().ends(Winner::Draw);
}

#[test]
fn seek_and_destroy_takes_a_lead_of_two_units() {
    covers!(SEEK_AND_DESTROY);
    let armies =
        || last_turn(pair("").b(RIFLES, 5, 5).b(RIFLES, 50, 5), "battle = 'seek-and-destroy'");
    let one_down = || armies().placed(C, Place::Destroyed);
    one_down().start().end_turn().ends(Winner::Draw);
    one_down().placed(D, Place::Destroyed).start().end_turn().ends(Winner::A);
}

#[test]
fn key_positions_places_d3_plus_4_objectives_in_turn_and_goes_to_the_most_held() {
    covers!(KEY_POSITIONS, MEASURING);
    let mark = |x: f64, y: f64| Decision::Mark(point(x, y));
    let mut game = pair("battle = 'key-positions'").begin();
    game.roll("objectives", "2")
        .refuse(mark(6.0, 30.0), KEY_POSITIONS)
        .refuse(mark(80.0, 30.0), MEASURING);
    game.asks(Side::A)
        .decide(mark(7.0, 30.0))
        .asks(Side::B)
        .refuse(mark(19.0, 30.0), KEY_POSITIONS);
    for x in [19.001, 32.0, 45.0, 58.0] {
        game.decide(mark(x, 30.0));
    }
    game.done();
    let layout = last_turn(pair(""), "battle = 'key-positions'\nobjectives = [[30, 50], [10, 10]]");
    layout.start().order(A, Run).go(8).end_turn().ends(Winner::A);
}

#[test]
fn hold_until_relieved_goes_to_the_holder_of_the_centre() {
    covers!(HOLD_UNTIL_RELIEVED);
    const BATTLE: &str = "battle = 'hold-until-relieved'";
    let objectives = pair(BATTLE).begin().board().position.objectives.clone();
    assert_eq!(objectives, [Objective::at(point(36, 36))]);
    let layout = last_turn(duel(RIFLES, RIFLES, 30), BATTLE)
        .arrange(move |it| it.objectives = objectives.clone());
    layout.start().order(B, Run).go(-3).end_turn().ends(Winner::B);
}

#[test]
fn breakthrough_scores_3_off_the_enemys_edge_and_1_in_its_zone() {
    covers!(BREAKTHROUGH);
    let layout =
        Layout::default().a(RIFLES, 5, 8).b(RIFLES, 60, 49).a(RIFLES, 20, 23).a(RIFLES, 40, 23.001);
    let mut game = last_turn(layout, "battle = 'breakthrough'").start();
    game.expect(score, [2, 1]).order(A, Run).cannot_make(leaving(6.0), LEAVING).make(leaving(8.0));
    game.is(A, Place::Left).expect(score, [4, 1]).end_turn().ends(Winner::A);
}

#[test]
fn envelopment_scores_each_side_its_own_way() {
    covers!(ENVELOPMENT);
    let layout = Layout::default().a(RIFLES, 5, 8).b(RIFLES, 60, 60).a(RIFLES, 20, 20);
    let layout = layout
        .a(RIFLES, 5, 5)
        .b(RIFLES, 5, 5)
        .placed(D, Place::Destroyed)
        .placed(E, Place::Destroyed);
    let mut game = last_turn(layout, "battle = 'envelopment'").start();
    game.order(A, Run).make(leaving(8.0)).expect(score, [3 + 2 + 1, 2]).end_turn().ends(Winner::A);
}

#[test]
fn in_an_envelopment_the_defender_hides_and_the_attacker_bombards_and_moves_on() {
    let mut game = pair("battle = 'envelopment'").band("woods", 10, 14).begin();
    game.decide(reserving(&[])).decide(at(B, 1, 30, 12)).roll("bombardment", "1");
    game.is(A, Place::FirstWave).expect(|game| game.board().unit(B).hidden, true);
}

#[test]
fn a_scenario_can_deny_an_envelopment_its_hiding_and_its_bombardment() {
    let mission = "battle = 'envelopment'\nhidden = []\nbombardment = []";
    let mut game = pair(mission).band("woods", 10, 14).begin();
    game.decide(reserving(&[])).decide(at(B, 1, 30, 12));
    game.done().expect(|game| game.board().unit(B).hidden, false);
}

fn carrier(game: &Game) -> Option<UnitId> {
    game.board().position.objectives[0].carrier
}

/// [`A`] has just picked up the marker, 8″ from [`B`].
fn carrying() -> Game {
    let layout = duel(RIFLEMAN, RIFLES, 10).a(RIFLES, 5, 70).mission("battle = 'top-secret'");
    let mut game = layout.arrange(|it| it.objectives = vec![Objective::at(point(30, 58))]).start();
    game.order(A, Run).go(2).expect(carrier, Some(A));
    game
}

#[test]
fn top_secret_is_won_by_carrying_the_marker_off_ones_own_edge() {
    covers!(TOP_SECRET);
    let mut game = carrying();
    game.wait_for_turn(2).order(A, Run).go(-6).wait_for_turn(3);
    game.order(C, Run).cannot_make(leaving(-1.0), TOP_SECRET).pass();
    game.order(A, Run).make(leaving(-7.0)).ends(Winner::A);
    let mut game = pair("battle = 'top-secret'\nzone_depth = 30").begin();
    game.draw(A).refuse(at(A, 1, 36, 48.5), ZONES).decide(at(A, 1, 36, 48.501));
}

#[test]
fn the_marker_drops_with_its_carrier_or_goes_to_whoever_overruns_him() {
    carrying().fire(B, A).hit(4, "41111").damage(4, "4").expect(carrier, None);
    carrying().assault(B, A).charge().blows(4, "41111").blows(4, "1").expect(carrier, Some(B));
}

#[test]
fn demolition_bases_go_in_the_zone_and_the_enemy_deploys_over_18_away() {
    let mark = |y: f64| Decision::Mark(point(30, y));
    let mut game = pair("battle = 'demolition'\nzone_depth = 30").begin();
    game.refuse(mark(41.0), DEMOLITION).refuse(mark(56.001), DEMOLITION).decide(mark(56.0));
    game.decide(mark(30.0)).draw(A).refuse(at(A, 1, 30, 48.5), ZONES).decide(at(A, 1, 30, 48.501));
}

#[test]
fn men_at_the_enemys_base_and_not_down_demolish_it_on_a_4() {
    covers!(DEMOLITION);
    let raided = |b_order| {
        let base = |side, y| Objective { holder: Some(side), ..Objective::at(point(30, y)) };
        let layout =
            Layout::default().a(RIFLES, 30, 23).b(RIFLES, 30, 49).mission("battle = 'demolition'");
        let mut game = layout
            .arrange(move |it| it.objectives = vec![base(Side::A, 52), base(Side::B, 20)])
            .start();
        game.order(A, Rally).order(B, b_order);
        game
    };
    raided(Down).needing("demolition", 4, "4").ends(Winner::A);
    raided(Rally).needing("demolition", 4, "4").needing("demolition", 4, "4").ends(Winner::Draw);
    raided(Rally).roll("demolition", "3").roll("demolition", "3").bag(1, 1);
}

#[test]
fn the_marker_stays_where_its_carriers_transport_fled_the_table() {
    let layout = duel(RIFLEMAN, RIFLES, 20).a("car", 30, 66).a(RIFLES, 5, 60).pinned(C, 1);
    let carried = Objective { carrier: Some(A), ..Objective::at(point(36, 36)) };
    let layout = layout.mission("battle = 'top-secret'").placed(A, Place::Aboard(C));
    let mut game = layout.arrange(move |it| it.objectives = vec![carried]).start();
    game.order(C, Run).test(8, "45").lost(A, true);
    assert_eq!(game.board().position.objectives, [Objective::at(point(30, 67.75))]);
}

#[test]
fn every_model_must_reach_the_edge_to_leave() {
    covers!(LEAVING);
    let layout =
        Layout::default().a(RIFLES, 5, 8).b(RIFLES, 60, 60).mission("battle = 'breakthrough'");
    let with_a_straggler = |game: &Game| {
        let mut movement = leaving(8.0)(game);
        movement.paths[4] = game.up(7).paths[4].clone();
        movement
    };
    let mut game = layout.start();
    game.order(A, Run).cannot_make(with_a_straggler, LEAVING).make(leaving(8.0)).is(A, Place::Left);
}

#[test]
fn nobody_leaves_in_the_turn_of_arriving() {
    let flanking = |unit| {
        let layout = Layout::default().a(unit, 0, 0).b(RIFLES, 60, 60).turn(5);
        layout.mission("battle = 'breakthrough'").placed(A, Place::Outflanking(Some(Edge::Left)))
    };
    let straight_off = |_: &Game| {
        let path = [point(0.53, 3), point(0.53, 0.5)].into_iter().collect();
        Move { then: Some(Arrival::Leave), ..Move::along(vec![path]) }
    };
    flanking(RIFLEMAN).start().order(A, Run).test(8, "44").cannot_make(straight_off, LEAVING);

    let way_off = |game: &Game| {
        Planner::new(game.board(), Trip::ordered(C, Run), false).arrive(Arrival::Leave)
    };
    let mut game = flanking("truck").a(RIFLEMAN, 0, 0).placed(C, Place::Aboard(A)).start();
    game.order(A, Advance).test(8, "44").head_for(4, 5).done().expect(way_off, None);
    game.wait_for_turn(6).order(C, Run).make(|game| way_off(game).unwrap()).is(C, Place::Left);
}

#[test]
fn medics_neither_contest_score_nor_give_points() {
    let layout = Layout::default().a(RIFLES, 30, 60).b("medic", 30, 48).b(RIFLES, 5, 5);
    layout.mission(STARTER).start().order(A, Run).go(7).expect(holder, Some(Side::A));

    let medics =
        || duel(RIFLES, RIFLES, 20).b("medic", 5, 5).a("medic", 5, 8).placed(C, Place::Destroyed);
    last_turn(medics(), STARTER).start().end_turn().ends(Winner::Draw);
    for battle in ["'seek-and-destroy'", "'breakthrough'", "'envelopment'"] {
        let layout = medics().mission(&format!("battle = {battle}"));
        layout.start().expect(score, [0, 0]).expect(|game| game.board().exit_edge(D), None);
    }
    let bereft = duel(RIFLES, RIFLES, 20).b("medic", 5, 5).placed(B, Place::Destroyed);
    bereft.start().ends(Winner::A);
}

#[test]
fn a_scenario_may_break_a_draw_as_seek_and_destroy() {
    covers!(TIE_BREAK);
    let after_losing = |lost: &[UnitId], tie_break: bool| {
        let layout = duel(RIFLES, RIFLES, 40).b("car", 5, 5).b("car", 10, 5);
        let layout = lost.iter().fold(layout, |it, &unit| it.placed(unit, Place::Destroyed));
        last_turn(layout, &format!("battle = 'hold-until-relieved'\ntie_break = {tie_break}"))
            .start()
    };
    after_losing(&[C, D], false).end_turn().ends(Winner::Draw);
    after_losing(&[C], true).end_turn().ends(Winner::Draw);
    let mut game = after_losing(&[C, D], true);
    let report = game.end_turn().ends(Winner::A).0.report();
    assert!(report.contains("the mission is drawn, with 2 units destroyed to 0"), "{report}");
}
