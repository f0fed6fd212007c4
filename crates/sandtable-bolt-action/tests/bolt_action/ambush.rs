//! Interrupting a move.

use crate::umpire::*;

fn spring(unit: UnitId, after: u8) -> Decision {
    Decision::Ambush { unit, after, aims: vec![main_at(A)] }
}

fn watched(range: u8) -> Layout {
    duel(RIFLES, RIFLES, range).ordered(B, Ambush).a(RIFLEMAN, 70, 70)
}

#[test]
fn an_ambush_fires_at_a_chosen_point_and_the_survivors_finish_moving() {
    covers!(AMBUSH);
    for (after, need) in [(0, 4), (5, 4), (6, 2)] {
        let mut game = watched(12).start();
        game.order(A, Run).go(8).asks(Side::B).decide(spring(B, after));
        game.hit(need, "41111").damage(4, "4").men(A, 4).pins(A, 1).apart(4).shows(B, Fire).done();
    }
}

#[test]
fn an_ambush_may_let_a_move_pass_and_needs_sight_and_range() {
    watched(12).start().order(A, Run).go(8).pass().apart(4).shows(B, Ambush).done();
    watched(20).band("woods", 43, 45).start().order(A, Run).go(8).done();
    watched(30).start().order(A, Run).go(8).refuse(spring(B, 5), WEAPONS).decide(spring(B, 6));
}

#[test]
fn a_pin_from_an_ambush_spoils_the_movers_aim() {
    let mut game = watched(20).start();
    game.order(A, Advance).go(6).decide(spring(B, 8)).hit(4, "41111").damage(4, "1");
    game.shoot(B).hit(6, "11111");
}

#[test]
fn a_second_ambush_fires_no_earlier_than_the_first() {
    let mut game = watched(20).b(RIFLES, 42, 42).ordered(D, Ambush).start();
    game.order(A, Run).go(8).decide(spring(B, 4)).hit(4, "11111");
    game.refuse(spring(B, 6), AMBUSH).refuse(spring(D, 3), AMBUSH).decide(spring(D, 4));
    game.hit(4, "11111").apart(12).done();
}

#[test]
fn an_ambush_fires_only_at_the_mover_and_never_indirectly() {
    let mut game = watched(20).a(RIFLES, 42, 50).start();
    let bystander = Decision::Ambush { unit: B, after: 0, aims: vec![main_at(D)] };
    game.order(A, Run).go(2).refuse(bystander, AMBUSH);
    duel("medium-mortar", RIFLES, 20).start().cannot_order(A, Ambush, AMBUSH);
    let mut game = duel(RIFLES, "light-howitzer", 40).ordered(B, Ambush).start();
    let lobbed = vec![aim(Battery::Main, A, Mode::Indirect)];
    game.order(A, Run).go(2).refuse(Decision::Ambush { unit: B, after: 0, aims: lobbed }, AMBUSH);
}

#[test]
fn a_vehicle_that_is_stunned_stops_where_it_was_hit() {
    let mut game = duel("sherman", "heavy-at-gun", 28).ordered(B, Ambush).start();
    game.order(A, Advance).go(8).decide(spring(B, 4)).hit(3, "3").damage(3, "3");
    game.roll("damage result", "1").roll("turret jam", "1").apart(24).shows(A, Down).done();
}

#[test]
fn a_charge_goes_home_even_if_the_ambush_kills_the_man_in_front() {
    let mut game =
        Layout::default().a(RIFLES, 30, 60).b(RIFLEMAN, 36, 52).ordered(B, Ambush).start();
    game.assault(A, B).go(8).decide(spring(B, 0)).hit(4, "4").damage(4, "4").men(A, 4);
    game.blows(4, "4111");
}

#[test]
fn a_gun_in_ambush_fires_only_the_shell_that_it_loaded() {
    use sandtable_bolt_action::model::Shell;
    let fire =
        |mode| Decision::Ambush { unit: B, after: 0, aims: vec![aim(Battery::Main, A, mode)] };
    let waiting = |mover: &str, shell| {
        let mut game = duel(mover, "heavy-at-gun", 28).start();
        game.order(B, Ambush).decide(Decision::Load(shell)).order(A, Run).go(2);
        game
    };
    waiting("sherman", Shell::AntiTank).refuse(fire(Mode::He), AMBUSH).decide(fire(Mode::Direct));
    waiting("sherman", Shell::He).refuse(fire(Mode::Direct), AMBUSH).decide(fire(Mode::He));
    waiting(RIFLES, Shell::He).decide(fire(Mode::Direct)).shows(B, Fire);
    waiting(RIFLES, Shell::AntiTank).shows(B, Ambush).done();
}
