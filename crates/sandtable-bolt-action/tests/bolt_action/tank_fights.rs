//! Men against vehicles at close quarters, and tanks against everything.

use crate::umpire::*;

#[test]
fn men_test_at_minus_3_to_assault_enclosed_armour_and_never_catch_a_running_vehicle() {
    covers!(TANK_FEAR);
    duel(RIFLES, "sherman", 5).start().assault(A, B).test(6, "34").shows(A, Down);
    duel(RIFLES, "sherman", 5).start().assault(A, B).test(6, "33").charge();
    duel("infantry-section: at-grenades", "sherman", 5).start().assault(A, B).charge();
    duel(RIFLES, "scout-car", 5).start().assault(A, B).charge();
    duel(RIFLES, "scout-car", 5).ordered(B, Run).start().cannot_assault(A, B, TANK_FEAR);
}

#[test]
fn hits_add_to_one_damage_roll_which_destroys_an_open_top() {
    covers!(TANK_HUNT);
    let hunted = |order| {
        let mut game = duel(RIFLES, "scout-car", 5).ordered(B, order).b(RIFLEMAN, 2, 2).start();
        game.assault(A, B).charge();
        game
    };
    hunted(Fire).hit(4, "44311").damage(5, "5").lost(B, true).roll("regroup", "1");
    hunted(Advance).hit(6, "55555").lost(B, false).roll("regroup", "1");
    let mut game = hunted(Fire);
    game.hit(4, "44311").damage(5, "4").lost(B, false).roll("regroup", "3");
    game.refuse(Decision::Pass, SPACING).head_for(31, 59).done();
}

#[test]
fn only_tank_hunters_do_more_than_superficial_damage_to_enclosed_armour() {
    let mut game = duel(RIFLES, "stug", 5).start();
    game.assault(A, B).test(6, "33").charge().hit(4, "44444").damage(4, "6");
    game.roll("damage result", "4").lost(B, false).shows(B, Down);
    let mut game = duel("infantry-section: at-grenades", "stug", 5).start();
    game.assault(A, B)
        .charge()
        .hit(4, "44444")
        .damage(4, "6")
        .roll("damage result", "4")
        .lost(B, true);
}

fn bearing_down_on(target: &str, range: impl Into<f64>) -> Layout {
    duel("stug", target, range).ordered(B, Fire).b(RIFLEMAN, 2, 2)
}

#[test]
fn men_in_a_tanks_path_step_aside_or_are_destroyed_and_guns_are_crushed() {
    covers!(TANK_ASSAULT);
    bearing_down_on(RIFLES, 9).start().assault(A, B).check(9, "55").lost(B, true).done();
    bearing_down_on("light-at-gun", 9).start().assault(A, B).lost(B, true).done();
    let mut game = bearing_down_on(RIFLES, 15).start();
    game.assault(A, B).check(9, "45").men(B, 5).done();
    assert!(game.board().gap(A, B) > point(1, 0).x);
}

#[test]
fn a_tank_assault_needs_a_tank_half_a_run_and_a_target_straight_ahead() {
    for layout in [
        bearing_down_on(RIFLES, 8.999),
        bearing_down_on(RIFLES, 18.5),
        bearing_down_on(RIFLES, 12).turned(A, 1),
        bearing_down_on(RIFLES, 12).across("wall", 55),
        duel("marder", RIFLES, 12),
    ] {
        layout.start().cannot_assault(A, B, TANK_ASSAULT);
    }
}

#[test]
fn a_tank_whose_target_escapes_is_left_with_an_ordinary_run() {
    let mut game = duel("stug", "m8-greyhound", 12).start();
    game.assault(A, B).make(|game| Move { reverse: true, ..game.up(12) }).go(18).apart(6);
}

#[test]
fn ramming_destroys_a_soft_skin_and_is_rolled_off_against_armour() {
    covers!(RAMMING);
    bearing_down_on("truck", 12).start().assault(A, B).lost(B, true).done();
    let rammed = |target, own, other| {
        let mut game = bearing_down_on(target, 12).start();
        game.assault(A, B);
        if target != "marder" {
            game.test(6, "33");
        }
        game.roll("ramming", own).roll("ramming", other);
        game
    };
    // A 4 knocks a vehicle out as full damage, and stuns it as superficial damage.
    let result = "damage result";
    rammed("marder", "1", "2").roll(result, "4").lost(B, true).pins(A, 1).shows(A, Down).done();
    let mut game = rammed("marder", "1", "4");
    game.roll(result, "4").roll(result, "4").pins(A, 2).pins(B, 2).shows(B, Down).done();
    rammed("marder", "1", "3").roll(result, "4").roll(result, "4").pins(A, 2).lost(B, true).done();
    rammed("stug", "2", "1").roll(result, "4").roll(result, "4").pins(A, 2).lost(B, true).done();
    rammed("stug", "3", "3").roll(result, "4").roll(result, "4").lost(A, true).lost(B, true);
    let mut game = rammed("jagdpanther", "1", "1");
    game.roll(result, "4").lost(A, true).pins(B, 1).shows(B, Down);
    bearing_down_on("stug", 12).start().assault(A, B).test(6, "34").shows(A, Down).pins(B, 0);
}

#[test]
fn the_odds_of_a_ramming_are_exact() {
    let game = bearing_down_on("marder", 12).start();
    let odds = game.board().ramming(A, B).odds(&mut sandtable_core::odds::Method::Exact);
    // A fire adds a pin, and Regulars then fail their check on 10 throws in 36.
    let superficial = 1.0 / 6.0 * 10.0 / 36.0;
    let full = 0.5 + superficial;
    // Two points heavier, the tank wins 26 throws, ties 4 and loses 6.
    assert!((odds.tank_lost - 10.0 / 36.0 * superficial).abs() < 1e-12);
    assert!((odds.target_lost() - (30.0 * full + 6.0 * superficial) / 36.0).abs() < 1e-12);
}
