//! The national rules.

use Characteristic::*;

use crate::umpire::*;

fn ones(dice: usize) -> String {
    "1".repeat(dice)
}

#[test]
fn fire_and_maneuver_adds_a_die_for_every_three_rifles_on_any_order() {
    covers!(FIRE_AND_MANEUVER, OLD_US);
    let us = |unit: &str| duel(unit, RIFLES, 18).nation(Side::A, Nation::Us);
    for (men, dice) in [(5, 6), (6, 8), (9, 12)] {
        us(&format!("{RIFLES} {men}")).start().fire(A, B).hit(4, &ones(dice));
    }
    us("us/infantry-squad 7: 2 bar").start().fire(A, B).hit(4, &ones(5 + 1 + 4));
    for (old, need, dice) in [(false, 5, 6), (true, 4, 5)] {
        let mut game = us(RIFLES).switch("old-us", old).start();
        game.order(A, Advance).go(2).shoot(B).hit(need, &ones(dice));
    }
}

#[test]
fn a_gyro_stabilizer_helps_only_a_veteran_crews_main_gun() {
    covers!(GYRO);
    for (tank, weapon, need, faces) in
        [("sherman V", 0, 4, "1"), ("sherman R", 0, 5, "1"), ("sherman V", 1, 5, "111")]
    {
        let mut game = duel(tank, "marder", 20).nation(Side::A, Nation::Us).start();
        game.order(A, Advance).go(2).shoot_with(&[mount(weapon, B)]).hit(need, faces);
    }
}

#[test]
fn the_buzz_saw_adds_a_shot_to_light_and_medium_machine_guns() {
    covers!(BUZZ_SAW);
    for (unit, dice) in [
        ("heer-infantry-squad: lmg", 5 + 3),
        ("mmg-team", 7),
        ("hmg-team", 6),
        ("sdkfz-251", 4),
        ("bren-carrier", 3),
    ] {
        duel(unit, RIFLES, 18)
            .nation(Side::A, Nation::Germany)
            .start()
            .fire(A, B)
            .hit(4, &ones(dice));
    }
}

#[test]
fn initiative_training_replaces_a_squads_nco_on_a_2() {
    covers!(INITIATIVE_TRAINING, RELEASED_GERMANY);
    let sniped = |target, need, released| {
        let layout = duel("sniper-team", target, 20).nation(Side::B, Nation::Germany);
        let mut game = layout.switch("released-germany", released).start();
        game.order(A, Fire).shoot_with(&[SCOPE]).hit(3, "3").damage(need, "6");
        game
    };
    for (face, need) in [("2", 8), ("1", 7)] {
        let mut game = sniped(RIFLES, 3, false);
        game.needing("initiative training", 2, face).men(B, 4).order(B, Run).test(need, "12");
    }
    sniped("mmg-team", 3, false).order(B, Run).test(7, "12");
    sniped(RIFLES, 3, true).men(B, 4).order(B, Run).test(8, "12");
    sniped("infantry-section I", 2, true).order(B, Run).test(6, "12");
}

#[test]
fn tiger_fear_counts_a_pin_within_18_unless_firing_at_the_tank() {
    covers!(TIGER_FEAR);
    let facing =
        |range, on| duel("bazooka-team", "tiger-i", range).switch("tiger-fear", on).start();
    facing(18.0, true).order(A, Run).test(8, "45").shows(A, Down);
    facing(18.0, false).order(A, Run).go(1);
    facing(18.001, true).order(A, Run).go(1);
    facing(18.0, true).fire(A, B).hit(4, "1");
}

fn soviet(layout: Layout) -> Layout {
    layout.nation(Side::A, Nation::SovietUnion)
}

#[test]
fn soviet_men_but_not_vehicles_re_roll_a_failed_morale_check() {
    covers!(GREAT_PATRIOTIC_WAR);
    for (second, lost) in [("44", false), ("45", true)] {
        let mut game = soviet(duel(RIFLES, RIFLES, 12)).start();
        game.fire(B, A)
            .hit(4, "44411")
            .damage(4, "444")
            .check(8, "45")
            .check(8, second)
            .lost(A, lost);
    }
    soviet(duel("scout-car", RIFLES, 12)).start().end_turn().check(9, "55").lost(A, true);
}

#[test]
fn for_the_motherland_sheds_a_pin_before_the_test_with_an_enemy_within_12() {
    covers!(FOR_THE_MOTHERLAND, OLD_SOVIETS);
    let pinned = |unit, range| soviet(duel(unit, RIFLES, range)).pinned(A, 1);
    let militia = |range| pinned("infantry-section I", range);
    militia(12.0)
        .start()
        .order(A, Run)
        .needing("shed a pin", 4, "4")
        .test(8, "45")
        .pins(A, 0)
        .shows(A, Down);
    militia(12.0).start().order(A, Run).needing("shed a pin", 4, "3").test(7, "44").pins(A, 1);
    militia(12.0).start().order(A, Down).needing("shed a pin", 4, "4").pins(A, 0).done();
    militia(12.001).start().order(A, Run).test(7, "44");
    militia(12.0).switch("old-soviets", true).start().order(A, Run).test(7, "44");
    pinned(RIFLES, 12.0).start().order(A, Run).test(8, "44");
}

#[test]
fn a_commissar_within_6_shoots_a_man_for_one_re_roll() {
    covers!(NOT_ONE_STEP_BACK);
    let failed = |men, range: f64| {
        let layout = soviet(duel(RIFLES, RIFLES, 30)).a("commissar", 30, 61.0 + range);
        let mut game = layout.reduced(A, men).pinned(A, 1).start();
        game.order(A, Ambush).test(8, "66");
        game
    };
    failed(3, 6.0).test(8, "44").men(A, 2).shows(A, Ambush).pins(A, 0);
    failed(5, 6.0).test(8, "45").men(A, 4).shows(A, Down).done();
    failed(2, 6.0).men(A, 2).roll("fubar", "1");
    failed(5, 6.001).men(A, 5).roll("fubar", "1");
}

#[test]
fn up_and_at_em_and_banzai_re_roll_a_failed_assault_that_is_in_reach() {
    covers!(UP_AND_AT_EM, BANZAI, OLD_BRITAIN, OLD_JAPAN);
    type Enlist = fn(Layout) -> Layout;
    let nations: [(Enlist, &str); 2] = [
        (|layout| layout.british(UpAndAtEm), "old-britain"),
        (|layout| layout.nation(Side::A, Nation::Japan), "old-japan"),
    ];
    for (nation, old) in nations {
        let keen = |range| nation(duel(RIFLES, RIFLES, range)).pinned(A, 1);
        keen(12.0).start().assault(A, B).test(8, "45").test(8, "44").shows(A, Run);
        keen(12.0).start().assault(A, B).test(8, "45").test(8, "45").shows(A, Down).done();
        keen(12.5).start().assault(A, B).test(8, "45").shows(A, Down).done();
        keen(12.0).start().order(A, Run).test(8, "45").shows(A, Down).done();
        keen(10.0).switch(old, true).start().assault(A, B).pins(A, 0).charge();
    }
    let layout = duel(RIFLES, RIFLES, 10).b(RIFLES, 40, 56).nation(Side::A, Nation::Japan);
    layout.pinned(A, 1).switch("old-japan", true).start().assault(A, B).test(8, "45").done();
}

#[test]
fn a_blood_curdling_charge_allows_no_reaction_fire_unless_it_is_by_novices() {
    covers!(BLOOD_CURDLING_CHARGE);
    let charging = |unit| duel(unit, RIFLES, 10).british(BloodCurdlingCharge);
    charging(RIFLES).start().assault(A, B).asks(Side::A);
    charging("infantry-section I").start().assault(A, B).asks(Side::B);
    let promoted = charging("militia-squad").set(A, |it| (it.blooded, it.promoted) = (true, true));
    promoted.start().assault(A, B).asks(Side::B);
}

#[test]
fn tough_as_old_boots_adds_a_die_for_every_three_seasoned_men() {
    covers!(TOUGH_AS_OLD_BOOTS);
    for (unit, dice) in [("R 7", 9), ("V 10", 13), ("I 7", 7)] {
        let layout = duel(&format!("{RIFLES} {unit}"), RIFLES, 5).british(ToughAsOldBoots);
        layout.start().assault(A, B).charge().blows(4, &ones(dice));
    }
}

#[test]
fn rapid_fire_adds_dice_except_on_an_advance() {
    covers!(RAPID_FIRE);
    let british = |unit| duel(unit, RIFLES, 10).british(RapidFire);
    british(RIFLES).start().fire(A, B).hit(4, &ones(6));
    british(RIFLES).start().assault(B, A).shoot(B).hit(4, &ones(6));
    british("infantry-section I").start().fire(A, B).hit(5, &ones(5));
    for (old, dice) in [(false, 5), (true, 6)] {
        let mut game = british(RIFLES).switch("old-britain", old).start();
        game.order(A, Advance).go(1).shoot(B).hit(5, &ones(dice));
    }
}

#[test]
fn vengeance_sheds_a_pin_for_seasoned_troops() {
    covers!(VENGEANCE);
    let pinned = |unit| duel(unit, RIFLES, 12).british(Vengeance).pinned(A, 2).start();
    pinned(RIFLES).order(A, Ambush).needing("shed a pin", 4, "4").test(8, "44").pins(A, 0);
    pinned("infantry-section I").order(A, Ambush).test(6, "33");
}

#[test]
fn the_japanese_are_fanatics_who_stand_against_tanks_but_lose_their_guns() {
    covers!(DEATH_BEFORE_DISHONOR);
    let japanese =
        |enemy, unit| duel(enemy, unit, 12).nation(Side::B, Nation::Japan).ordered(B, Fire);
    let mut game = japanese(RIFLES, RIFLES).pinned(B, 9).start();
    game.fire(A, B).hit(4, "44411").damage(4, "444").check(9, "45").men(B, 2);
    japanese("stug", RIFLES).start().assault(A, B).done().men(B, 5);
    japanese("stug", "light-at-gun").start().assault(A, B).lost(B, true);
}

#[test]
fn a_kempeitai_officer_within_6_allows_a_green_re_roll() {
    covers!(SHOW_YOUR_LOYALTY);
    let panicking = |range: f64| {
        let layout = duel(RIFLES, "militia-squad", 12).b("kempeitai", 30, 47.0 - range);
        let mut game = layout.nation(Side::B, Nation::Japan).start();
        game.fire(A, B).hit(4, "41111").damage(3, "3").roll("green", "1");
        game
    };
    panicking(6.0).decide(Decision::Accept).roll("green", "2").pins(B, 1).done();
    panicking(6.0).decide(Decision::Accept).roll("green", "1").roll("pins", "2").pins(B, 3);
    panicking(6.0).pass().roll("pins", "2").shows(B, Down);
    panicking(6.001).roll("pins", "2");
}
