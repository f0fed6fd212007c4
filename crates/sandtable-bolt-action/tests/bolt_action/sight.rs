//! Line of sight, cover and cover saves.

use crate::umpire::*;

/// One damaging hit on Regulars 12″ away.
fn wounded(layout: Layout) -> Game {
    let mut game = layout.start();
    game.fire(A, B).hit(4, "41111").damage(4, "4");
    game
}

fn facing() -> Layout {
    duel(RIFLES, RIFLES, 12)
}

#[test]
fn woods_hills_buildings_and_vehicles_block_sight_across_them() {
    covers!(SIGHT);
    let pair = || duel(RIFLEMAN, RIFLEMAN, 12).set(A, |it| it.strikes_called = 1);
    for layout in [
        pair().band("woods", 52, 54),
        pair().band("hill", 52, 54),
        pair().house("building", 57, 1),
        pair().b("panther", 30, 56),
    ] {
        layout.start().has_no_shot(A, SIGHT);
    }
    for layout in
        [pair().band("woods", 50, 62), pair().band("ruins", 52, 54), pair().across("hedge", 54)]
    {
        layout.start().fire(A, B).hit(4, "1");
    }
}

#[test]
fn only_men_who_can_see_shoot() {
    let layout = duel(RIFLES, RIFLEMAN, 12).area("woods", [32.0, 57.0, 40.0, 59.0]);
    layout.start().fire(A, B).hit(4, "11");
}

#[test]
fn fire_may_not_pass_within_an_inch_of_a_friend() {
    let past = |x: f64| duel("mmg-team", RIFLEMAN, 12).a(RIFLEMAN, x, 54).start();
    past(28.501).has_no_shot(A, SIGHT);
    past(28.5).fire(A, B).hit(4, "111111");
}

#[test]
fn soft_cover_saves_on_a_5_and_hard_on_a_4_and_down_adds_2() {
    covers!(COVER, COVER_SAVE);
    let covers: [(Scene, u8); 7] = [
        (|| facing().band("woods", 44, 49), 5),
        (|| facing().band("crops", 44, 49), 5),
        (|| facing().across("hedge", 52), 5),
        (|| facing().b("infantry-section 10", 27, 52), 5),
        (|| facing().across("wall", 49), 4),
        (|| facing().band("ruins", 44, 49), 4),
        (|| facing().band("hill", 40, 50), 4),
    ];
    for (cover, need) in covers {
        wounded(cover()).save(need, &need.to_string()).men(B, 5);
        wounded(cover()).save(need, &(need - 1).to_string()).men(B, 4);
        wounded(cover().ordered(B, Down)).save(need - 2, "1");
    }
    wounded(facing()).men(B, 4).done();
    wounded(facing().ordered(B, Down)).save(5, "5").men(B, 5);
}

#[test]
fn cover_takes_more_than_half_of_the_unit() {
    let crops = |right: f64| {
        duel(RIFLES, "infantry-section 6", 12).area("crops", [20.0, 44.0, right, 47.6])
    };
    wounded(crops(33.7)).done();
    wounded(crops(35.2)).save(5, "1");
}

#[test]
fn shooters_ignore_cover_that_they_touch() {
    wounded(facing().across("wall", 60)).done();
    wounded(facing().across("wall", 58)).save(4, "1");
    wounded(facing().band("woods", 56, 64)).done();
}

#[test]
fn down_is_ignored_at_point_blank() {
    let down = |range| duel(RIFLES, RIFLES, range).ordered(B, Down);
    down(6.0).start().fire(A, B).hit(2, "21111").damage(4, "4").men(B, 4).done();
    wounded(down(6.001)).save(5, "1");
    down(6.0).across("wall", 55).start().fire(A, B).hit(2, "21111").damage(4, "4").save(4, "1");
}

#[test]
fn a_vehicle_saves_in_cover_but_gains_nothing_from_down() {
    let truck = || duel(RIFLES, "truck", 12).b(RIFLEMAN, 30, 40).ordered(B, Down);
    truck().start().fire(A, B).hit(4, "41111").damage(6, "6").lost(B, true);
    let mut game = truck().across("hedge", 50).start();
    game.fire(A, B).hit(4, "41111").damage(6, "6").save(5, "5").lost(B, false);
}

#[test]
fn infiltrators_add_1_to_a_save_unless_they_have_moved() {
    covers!(INFILTRATOR, OLD_UNIT_RULES);
    let open = || facing().with(B, Trait::Infiltrator);
    let woods = || open().band("woods", 44, 49);
    wounded(open()).done();
    wounded(woods()).save(4, "4").men(B, 5);
    wounded(woods().ordered(B, Fire)).save(4, "1");
    wounded(woods().ordered(B, Advance)).save(5, "1");
    wounded(woods().ordered(B, Run)).save(5, "1");
    wounded(woods().switch("old-unit-rules", true)).save(5, "4").men(B, 4);
    wounded(open().across("wall", 49).ordered(B, Down)).save(2, "1").men(B, 4);
}

#[test]
fn a_gun_shield_is_soft_cover_against_small_arms_from_the_front() {
    covers!(GUN_SHIELD, OLD_PROTECTION);
    let gun = || duel(RIFLES, "light-at-gun", 12);
    wounded(gun()).save(5, "5").men(B, 3);
    wounded(gun().ordered(B, Down)).save(3, "3").men(B, 3);
    wounded(gun().across("hedge", 50)).save(5, "1");
    wounded(gun().across("wall", 50)).save(4, "1");
    let mut game = duel("hmg-team", "light-at-gun", 12).start();
    game.fire(A, B).hit(4, "411111").damage(3, "3").men(B, 2).done();
    gun().switch("old-to-hit", true).start().fire(A, B).hit(4, "1").saw(GUN_SHIELD);
    wounded(gun().turned(B, 1)).men(B, 2).done();
    let mut game = gun().switch("old-protection", true).start();
    game.fire(A, B).hit(4, "44111").damage(5, "45").men(B, 2).done();
}
