//! Rates, terrain, formation, and driving.

use crate::umpire::*;

/// [`A`] with the table to itself.
fn alone(unit: &str) -> Layout {
    Layout::default().a(unit, 30, 60).b(RIFLEMAN, 2, 2)
}

fn on_a_road(unit: &str) -> Layout {
    alone(unit).terrain("road", &[[30.0, 72.0], [30.0, 0.0]])
}

fn reversing(inches: f64) -> impl FnOnce(&Game) -> Move {
    move |game| Move { reverse: true, ..game.up(-inches) }
}

#[test]
fn each_kind_of_unit_has_its_advance_and_twice_that_at_a_run() {
    covers!(MOVE_RATES, ADVANCE, RUN, SLOW_AND_FAST, CAVALRY, MOTORCYCLES);
    for (unit, advance) in [
        (RIFLES, 6),
        ("sherman", 9),
        ("m3-half-track", 9),
        ("scout-car", 12),
        ("matilda-ii", 6),
        ("lmg-squad: horses", 9),
        ("kradschutzen-squad: motorcycles", 12),
    ] {
        alone(unit).start().order(A, Advance).go_at_most(advance, MOVE_RATES);
        alone(unit).start().order(A, Run).go_at_most(2 * advance, MOVE_RATES);
    }
    alone("cromwell").with(A, Trait::Fast).start().order(A, Run).go_at_most(24, MOVE_RATES);
}

#[test]
fn a_gun_is_pushed_only_at_a_run_and_only_if_it_is_not_heavy() {
    alone("light-at-gun").start().order(A, Advance).cannot_go(0.5, MOVE_RATES);
    alone("light-at-gun").start().order(A, Run).go_at_most(6, MOVE_RATES);
    alone("heavy-at-gun").start().cannot_order(A, Run, MOVE_RATES);
}

#[test]
fn rough_ground_and_obstacles_are_crossed_at_the_advance_rate_and_never_on_wheels() {
    covers!(TERRAIN);
    let woods = |unit| alone(unit).band("woods", 56, 58);
    let wall = |unit| alone(unit).across("wall", 58);
    for ahead in [woods, wall] {
        ahead(RIFLES).start().order(A, Run).go_at_most(6, TERRAIN);
        ahead("sherman").start().order(A, Advance).go(9);
        ahead("sherman").start().order(A, Run).cannot_go(9, TERRAIN).go(1);
        ahead("scout-car").start().order(A, Advance).cannot_go(9, TERRAIN);
        ahead("light-at-gun").start().order(A, Run).cannot_go(6, TERRAIN);
    }
    alone("sherman").across("tank-traps", 58).start().order(A, Advance).cannot_go(9, TERRAIN);
    alone(RIFLES).band("water", 57, 58).start().order(A, Advance).cannot_go(6, TERRAIN);
    alone(RIFLES).start().order(A, Run).cannot_go(-12, TERRAIN);
}

#[test]
fn fieldcraft_treats_rough_ground_as_open_but_not_obstacles() {
    covers!(FIELDCRAFT);
    let scouts = || alone(RIFLES).with(A, Trait::Fieldcraft);
    scouts().band("woods", 50, 58).start().order(A, Run).go(12);
    scouts().across("hedge", 58).start().order(A, Run).go_at_most(6, TERRAIN);
    let old = scouts().band("woods", 50, 58).switch("old-unit-rules", true);
    old.start().order(A, Run).go_at_most(6, TERRAIN);
}

#[test]
fn a_road_doubles_wheels_and_half_tracks_that_never_leave_it() {
    covers!(ROAD, OLD_TRACKS);
    on_a_road("scout-car").start().order(A, Run).go_at_most(48, MOVE_RATES);
    on_a_road("m3-half-track").start().order(A, Advance).go_at_most(18, MOVE_RATES);
    on_a_road(RIFLEMAN).start().order(A, Run).go_at_most(12, MOVE_RATES);
    let turning_off = |game: &Game| game.steps(&[(0.0, -10.0), (5.0, 0.0)]);
    on_a_road("scout-car").start().order(A, Advance).cannot_make(turning_off, MOVE_RATES);
    for (old, most) in [(false, 9), (true, 18)] {
        let mut game = on_a_road("sherman").switch("old-tracks", old).start();
        game.order(A, Advance).go_at_most(most, MOVE_RATES);
    }
}

#[test]
fn a_vehicle_pivots_twice_in_an_advance_and_once_in_a_run() {
    covers!(PIVOTS);
    const ZIGZAG: [(f64, f64); 4] = [(0.0, -2.0), (2.0, 0.0), (0.0, -2.0), (2.0, 0.0)];
    for (order, old, most) in
        [(Advance, false, 2), (Run, false, 1), (Advance, true, 1), (Run, true, 0)]
    {
        let mut game = alone("sherman").switch("old-tracks", old).start();
        game.order(A, order).cannot_make(|game| game.steps(&ZIGZAG[..most + 2]), PIVOTS);
        game.make(|game| game.steps(&ZIGZAG[..=most]));
    }
    alone("scout-car").start().order(A, Run).cannot_make(|game| game.steps(&[(4.0, 1.0)]), PIVOTS);
}

#[test]
fn many_slight_turns_add_up_to_pivots() {
    let heading = |leg: u8| (f64::from(leg) * 0.8).to_radians();
    let curve: Vec<_> = (1..30).map(heading).map(|it| (it.sin() * 0.7, -it.cos() * 0.7)).collect();
    alone("scout-car").start().order(A, Run).cannot_make(|game| game.steps(&curve), PIVOTS);
}

#[test]
fn reversing_is_straight_back_at_half_the_advance_rate_except_for_recce() {
    covers!(REVERSE, RECCE);
    let clear = |vehicle| Layout::default().a(vehicle, 30, 30).b(RIFLEMAN, 2, 2).start();
    for (vehicle, order, most) in [
        ("scout-car", Advance, 6.0),
        ("sherman", Advance, 4.5),
        ("m8-greyhound", Advance, 12.0),
        ("stuart-v", Advance, 9.0),
        ("sdkfz-222", Run, 24.0),
    ] {
        let mut game = clear(vehicle);
        game.order(A, order).cannot_make(reversing(most + 0.001), REVERSE).make(reversing(most));
    }
    clear("m8-greyhound").order(A, Run).cannot_make(reversing(1.0), REVERSE);
    let aslant = |game: &Game| Move { reverse: true, ..game.steps(&[(1.0, 3.0)]) };
    clear("scout-car").order(A, Advance).cannot_make(aslant, REVERSE);
}

#[test]
fn models_end_within_an_inch_of_one_another_without_overlapping() {
    covers!(COHERENCY, WIPED_OUT);
    let last_man_aside = |inches: f64| {
        move |game: &Game| {
            let mut movement = game.up(3);
            movement.paths[4][1] = movement.paths[4][1] + point(inches, 0);
            movement
        }
    };
    let mut game = alone(RIFLES).start();
    game.order(A, Run).cannot_make(last_man_aside(0.501), COHERENCY);
    game.cannot_make(last_man_aside(-0.501), WIPED_OUT).make(last_man_aside(0.5));
}

#[test]
fn a_broken_chain_must_be_mended_by_moving() {
    let broken = |unit| duel(unit, RIFLES, 20).set(A, |it| _ = it.models.remove(2)).start();
    let mut game = broken(RIFLES);
    game.cannot_order(A, Fire, COHERENCY).cannot_order(A, Ambush, COHERENCY).order(A, Advance);
    game.refuse(Decision::Pass, COHERENCY).cannot_go(2, COHERENCY).head_for(33, 58);
    assert!(game.board().is_in_formation(A));
    // The crew of a gun that cannot be pushed could never close up.
    broken("heavy-at-gun").fire(A, B).hit(4, "1");
}

#[test]
fn units_keep_over_an_inch_apart_but_men_pass_through_friends() {
    covers!(SPACING);
    duel(RIFLES, RIFLES, 5)
        .start()
        .order(A, Run)
        .cannot_go(12, SPACING)
        .cannot_go(4, SPACING)
        .go(3.999);
    alone(RIFLES).a(RIFLES, 30, 56).start().order(A, Run).cannot_go(6, SPACING).go(6.001);
    alone("scout-car").a(RIFLES, 30, 56).start().order(A, Run).cannot_go(12, SPACING);
}

fn cyclists() -> Layout {
    on_a_road("heer-infantry-squad: bicycles").reduced(A, 2)
}

fn has_bicycles(game: &Game) -> bool {
    game.board().has(A, Trait::Bicycles)
}

#[test]
fn cyclists_run_24_by_road_until_their_first_pin_or_other_order() {
    covers!(BICYCLES);
    cyclists().start().order(A, Run).go_at_most(24, MOVE_RATES).expect(has_bicycles, true);
    cyclists().start().order(A, Advance).go_at_most(6, MOVE_RATES).expect(has_bicycles, false);
    let mut game = cyclists().b(RIFLEMAN, 30, 50).start();
    game.cannot_assault(A, C, BICYCLES).order(A, Run).pass();
    game.order(C, Fire).shoot(A).hit(4, "4").damage(4, "1").expect(has_bicycles, false);
}

#[test]
fn cyclists_keep_their_bicycles_in_reserve_but_not_if_they_advance_on() {
    let mut game = cyclists().placed(A, Place::Reserve).start();
    game.wait_for_turn(2).expect(has_bicycles, true).order(A, Advance).test(8, "44");
    game.head_for(30, 50).expect(has_bicycles, false);
    assert!(game.board().unit(A).points().all(|at| at.y >= point(0, 66).y));
}

#[test]
fn horsemen_shoot_as_with_pistols_and_gain_nothing_from_down() {
    let horse = "lmg-squad: horses";
    duel(horse, RIFLES, 6.001).start().has_no_shot(A, CAVALRY);
    duel(horse, RIFLES, 6).start().fire(A, B).hit(2, "11111");
    let mut game = duel(RIFLES, horse, 12).band("woods", 44, 49).ordered(B, Down).start();
    game.fire(A, B).hit(4, "41111").damage(4, "4").save(6, "5").men(B, 4);
}

#[test]
fn riders_dismount_for_good_in_an_advance() {
    let dismounting = |inches: f64| move |game: &Game| Move { dismount: true, ..game.up(inches) };
    let riders = || duel("kradschutzen-squad: motorcycles", RIFLES, 20).start();
    riders().order(A, Run).cannot_make(dismounting(6.0), CAVALRY);
    riders().cannot_assault(A, B, MOTORCYCLES).order(A, Advance).go(6).done();
    riders().cannot_order(A, Ambush, MOTORCYCLES).fire(A, B).hit(4, "111111");
    let mut game = riders();
    game.order(A, Advance).cannot_make(dismounting(6.001), MOVE_RATES).make(dismounting(6.0));
    game.shoot(B).hit(5, "111111").wait_for_turn(2).order(A, Run).cannot_go(12.001, MOVE_RATES);
}
