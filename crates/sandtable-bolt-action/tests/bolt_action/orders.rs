//! Order tests, Rally, FUBAR, and vehicles that fail.

use crate::umpire::*;

#[test]
fn morale_is_8_9_or_10_less_a_pin_and_a_pass_removes_one() {
    covers!(ORDER_TEST, MORALE);
    for (quality, need, pass, fail) in
        [("I", 6, "33", "34"), ("R", 7, "34", "44"), ("V", 8, "44", "45")]
    {
        let pinned = || duel(&format!("{RIFLES} {quality}"), RIFLES, 30).pinned(A, 2).start();
        pinned().order(A, Ambush).test(need, pass).shows(A, Ambush).pins(A, 1);
        pinned().order(A, Run).test(need, fail).shows(A, Down).pins(A, 2).done();
    }
}

#[test]
fn down_needs_no_test() {
    duel(RIFLES, RIFLES, 30).pinned(A, 3).start().order(A, Down).done().pins(A, 3);
}

#[test]
fn rally_ignores_pins_and_clears_them_all() {
    covers!(RALLY, OLD_RALLY);
    let pinned = |old| duel(RIFLES, RIFLES, 30).pinned(A, 7).switch("old-rally", old).start();
    pinned(false).order(A, Rally).test(9, "45").pins(A, 0).done();
    pinned(false).order(A, Rally).test(9, "55").pins(A, 7).shows(A, Down);
    pinned(true).order(A, Rally).test(9, "45").roll("pins removed", "3").pins(A, 3);
}

#[test]
fn a_double_1_always_passes_and_clears_every_pin() {
    covers!(COURAGE);
    let layout = duel(RIFLES, RIFLES, 30).pinned(A, 8).set(A, |it| it.leader_dead = true);
    layout.start().order(A, Ambush).test(2, "11").shows(A, Ambush).pins(A, 0);
}

fn fubar(layout: Layout, face: &str) -> Game {
    let mut game = layout.pinned(A, 1).start();
    game.order(A, Advance).test(8, "66").roll("fubar", face);
    game
}

#[test]
fn a_panicking_unit_runs_from_the_nearest_enemy_in_sight() {
    covers!(FUBAR);
    let open = || Layout::default().a(RIFLES, 30, 40).b(RIFLES, 30, 30);
    fubar(open().b(RIFLES, 30, 60), "3").shows(A, Run).apart(22).pins(A, 1).done();
    fubar(open().band("woods", 33, 36), "6").shows(A, Down).apart(10).done();
}

#[test]
fn friendly_fire_needs_a_friend_with_an_enemy_within_12() {
    let friend_at = |range: f64| duel(RIFLES, RIFLES, 24).a(RIFLES, 30, 35.0 + range + 1.0);
    let mut game = fubar(friend_at(12.0), "2");
    game.stand_firm().hit(5, "51111").damage(4, "4").men(C, 4).shows(A, Fire);
    fubar(friend_at(12.001), "1").shows(A, Down).done();
}

#[test]
fn the_opponent_picks_the_victim_of_friendly_fire() {
    let layout = duel(RIFLES, RIFLES, 20).a(RIFLES, 20, 46).a(RIFLES, 40, 46).a(RIFLES, 50, 66);
    let mut game = fubar(layout, "1");
    game.asks(Side::B).refuse(Decision::Pick(E), FUBAR).decide(Decision::Pick(D));
    game.stand_firm().hit(5, "51111").damage(4, "1").pins(D, 1).pins(C, 0);
}

fn failing(layout: Layout) -> Game {
    let mut game = layout.pinned(A, 1).start();
    game.order(A, Ambush).test(8, "45");
    game
}

#[test]
fn a_vehicle_that_fails_reverses_from_an_enemy_in_its_front_arc() {
    covers!(FAILED_VEHICLE);
    let facing = |vehicle| Layout::default().a(vehicle, 30, 40).b(RIFLES, 30, 20);
    failing(facing("scout-car")).apart(26).shows(A, Down).done();
    failing(facing("sherman")).apart(24.5).shows(A, Down);
    failing(facing("m8-greyhound")).apart(32).shows(A, Down);
    failing(facing("scout-car").turned(A, 2)).apart(20).shows(A, Down);
    failing(facing("scout-car").band("woods", 25, 30)).apart(20).shows(A, Down);
    failing(facing("scout-car").set(A, |it| it.immobilised = true)).apart(20);
}

#[test]
fn a_vehicle_that_reverses_into_the_table_edge_is_lost() {
    let backed_up = |y| Layout::default().a("scout-car", 30, y).b(RIFLES, 30, 40);
    failing(backed_up(62)).lost(A, false);
    failing(backed_up(63)).is(A, Place::Destroyed);
}

#[test]
fn a_recce_vehicle_that_failed_to_go_into_ambush_cannot_escape() {
    let layout = Layout::default().a("m8-greyhound", 30, 40).b("mmg-team", 30, 20);
    let mut game = failing(layout.ordered(B, Ambush).a(RIFLES, 5, 60));
    game.decide(Decision::Ambush { unit: B, after: 0, aims: vec![main_at(A)] });
    game.hit(4, "111111").apart(32).shows(A, Down);
}
