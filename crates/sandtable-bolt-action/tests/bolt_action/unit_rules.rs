//! Green, Fanatics, Shirkers, Stubborn and body armour.

use crate::umpire::*;

/// [`B`] has lost `casualties` of its five men.
fn losing(layout: Layout, casualties: usize) -> Game {
    let mut game = layout.start();
    game.fire(A, B).hit(4, "44444").roll("to damage", &format!("{:1<5}", "6".repeat(casualties)));
    game
}

fn squad(given: Trait, pins: u8) -> Layout {
    duel(RIFLES, RIFLES, 12).with(B, given).pinned(B, pins)
}

#[test]
fn green_troops_roll_once_after_their_first_casualty_and_any_check() {
    covers!(GREEN, OLD_GREEN);
    let green = |old| duel(RIFLES, "militia-squad", 12).switch("old-green", old);
    losing(green(false), 0).done();
    losing(green(false), 3)
        .check(7, "34")
        .roll("green", "1")
        .roll("pins", "4")
        .pins(B, 5)
        .shows(B, Down);
    losing(green(false).pinned(B, 1), 1).roll("green", "1").roll("pins", "6").lost(B, true);
    for (old, face, morale) in
        [(false, "2", 8), (false, "5", 8), (false, "6", 9), (true, "4", 8), (true, "5", 9)]
    {
        let mut game = losing(green(old), 1);
        game.roll("green", face).order(B, Rally).test(morale, "12").wait_for_turn(2);
        game.fire(A, B).hit(4, "41111").damage(morale - 5, "6").men(B, 3).done();
    }
}

#[test]
fn fanatics_ignore_pins_in_checks_and_never_rout_while_two_are_left() {
    covers!(FANATICS, OLD_FANATICS);
    let fanatics = |pins| squad(Trait::Fanatics, pins);
    losing(fanatics(8), 3).check(9, "45").men(B, 2).order(B, Run).test(2, "12");
    losing(fanatics(2), 4).check(6, "33").men(B, 1);
    losing(fanatics(8), 4).lost(B, true).done();
    losing(fanatics(8).switch("old-fanatics", true), 3).men(B, 2).done();
    losing(fanatics(2).switch("old-fanatics", true), 4).check(6, "33");
}

#[test]
fn shirkers_count_pins_twice_and_always_test() {
    covers!(SHIRKERS);
    let shirkers = |pins| squad(Trait::Shirkers, pins);
    shirkers(0).start().order(B, Run).test(9, "55").shows(B, Down);
    shirkers(2).start().order(B, Ambush).test(5, "23").pins(B, 1);
    losing(shirkers(0), 3).check(7, "34");
    losing(shirkers(3), 0).lost(B, false);
    losing(shirkers(4), 0).lost(B, true);
}

#[test]
fn stubborn_troops_ignore_pins_in_checks_but_not_in_tests_or_rout() {
    covers!(STUBBORN);
    losing(squad(Trait::Stubborn, 3), 4).check(9, "45").order(B, Run).test(5, "23");
    losing(squad(Trait::Stubborn, 8), 0).lost(B, true);
}

#[test]
fn body_armour_is_minus_1_to_damage_and_runs_6() {
    covers!(BODY_ARMOUR);
    let armoured = |enemy, range| duel(enemy, RIFLES, range).with(B, Trait::BodyArmour).start();
    armoured(RIFLES, 12).fire(A, B).hit(4, "41111").damage(5, "4").men(B, 5);
    armoured("hmg-team", 12).fire(A, B).hit(4, "411111").damage(3, "1");
    armoured("light-at-gun", 12).fire(A, B).hit(4, "4").roll("pins", "1").damage(4, "11");
    armoured(RIFLES, 5).assault(A, B).charge().blows(5, "11111").blows(4, "11111");
    armoured(RIFLES, 12).order(B, Run).go_at_most(6, MOVE_RATES);
}
