//! Who picks up the dice. Players who are apart can each enter only their own rolls.

use crate::cards::shelling;
use crate::table::*;

/// Plays out the pending rolls with every die showing `face`, and lists who threw each.
fn throwers(game: &mut Battle, face: u8) -> Vec<(&'static str, Side)> {
    let mut throwers = Vec::new();
    while let Pending::Roll(roll) = game.pending() {
        throwers.push((roll.purpose, roll.side.expect("every roll names a side")));
        game.roll(roll.purpose, &vec![face; roll.dice.count()]);
    }
    throwers
}

#[test]
fn each_side_throws_its_own_attack_and_defence() {
    let start = || base().terrain("B1", "w").a("A1 rrrr").b("B1 rrrr").start();
    assert_eq!(
        throwers(start().decide(fire(A1, B1)), 5),
        [("attack", Side::A), ("defence", Side::B)]
    );
    assert_eq!(
        throwers(start().decide(assault(A1, "B1", &[])), 4),
        [("assault", Side::A), ("cover", Side::B), ("defenders", Side::B)]
    );
}

#[test]
fn the_enemy_throws_for_the_mines_that_a_unit_runs_into() {
    let mut game = base().marker("minefield", "B1").a("A1 rrrr").start();
    assert_eq!(throwers(game.decide(advance(A1, "B1")), 1), [("attack", Side::B)]);
}

#[test]
fn the_side_that_called_the_guns_throws_against_a_tank_trap() {
    let table = with(H_TRAPS).marker("tank-trap", "E1").b("E1 rr");
    let mut game = shelling(table, "registered-target", "E1");
    assert_eq!(throwers(&mut game, 1), [("attack", Side::A), ("tank trap", Side::A)]);
}
