//! The order bag, the end of a turn and the end of the game.

use crate::umpire::*;

#[test]
fn each_unit_has_one_die_in_the_bag_each_turn() {
    covers!(ORDER_BAG, DOWN);
    let mut game = duel(RIFLES, RIFLES, 30).a(RIFLES, 10, 60).start();
    game.bag(2, 1).order(A, Down).bag(1, 1).draw(C);
    game.cannot_order(A, Fire, ORDER_BAG).cannot_order(B, Fire, ORDER_BAG);
    game.order(C, Fire).bag(0, 1).order(B, Fire).pass().bag(2, 1);
    assert_eq!(game.board().position.turn, 2);
}

#[test]
fn a_destroyed_units_die_leaves_the_bag() {
    covers!(LOST_DIE);
    let mut game = duel(RIFLES, RIFLEMAN, 12).b(RIFLES, 10, 10).start();
    game.bag(1, 2).fire(A, B).hit(4, "41111").damage(4, "4").lost(B, true).bag(0, 1);
}

#[test]
fn staying_down_clears_every_pin_and_keeps_the_die_out() {
    covers!(TURN_END, OLD_DOWN);
    for old in [false, true] {
        let mut game = duel(RIFLES, RIFLES, 30).pinned(A, 4).switch("old-down", old).start();
        game.order(A, Down).order(B, Fire).refuse(Decision::Keep(vec![B]), TURN_END);
        game.decide(Decision::Keep(vec![A]));
        if old {
            game.roll("pins removed", "4");
        }
        game.pins(A, if old { 2 } else { 0 }).shows(A, Down).bag(0, 1);
    }
}

#[test]
fn a_unit_that_gets_up_keeps_its_pins() {
    duel(RIFLES, RIFLES, 30).pinned(A, 4).start().wait_for_turn(2).pins(A, 4).bag(1, 1);
}

#[test]
fn an_ambush_may_be_kept_but_sheds_no_pins() {
    let mut game = duel(RIFLES, RIFLES, 30).pinned(A, 2).ordered(A, Ambush).start();
    game.order(B, Fire).decide(Decision::Keep(vec![A])).shows(A, Ambush).pins(A, 2).bag(0, 1);
}

#[test]
fn an_unsprung_ambush_fires_on_a_4_and_is_spent_either_way() {
    covers!(LATE_AMBUSH);
    let tried = |face| {
        let mut game = duel(RIFLES, RIFLES, 12).start();
        game.order(A, Ambush).order(B, Rally).decide(Decision::Accept);
        game.needing("late ambush", 4, face);
        game
    };
    tried("4").shoot(B).hit(4, "11111").bag(1, 1);
    tried("3").done().bag(1, 1);
}

#[test]
fn there_is_a_seventh_turn_on_a_4_and_never_an_eighth() {
    covers!(GAME_LENGTH);
    let sixth = |face| {
        let mut game = duel(RIFLES, RIFLES, 30).turn(5).start();
        game.wait_for_turn(6).end_turn().needing("extra turn", 4, face);
        game
    };
    sixth("3").ends(Winner::Draw);
    sixth("4").wait_for_turn(7).end_turn().ends(Winner::Draw);
}

#[test]
fn a_side_with_no_units_left_loses_at_once() {
    covers!(WIPED_OUT);
    let mut game = duel(RIFLES, RIFLEMAN, 12).start();
    game.fire(A, B).hit(4, "41111").damage(4, "4").ends(Winner::A);
}
