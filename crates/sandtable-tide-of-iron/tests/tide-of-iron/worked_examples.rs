//! Ten attacks worked out by hand, die by die.

use crate::table::*;

#[test]
fn elites_on_the_move_roll_four_dice_and_a_half_track_in_rough_ground_two() {
    let mut game =
        base().terrain("B1", "r").a("A1 eeee").a("A2 eeee").b("C2 rr").b("B1 sdkfz-251").start();
    game.decide(Decision::FireAndMove(shot(&[A1], &[B1])))
        .rolls("attack", 4, 5, 0)
        .decide(Decision::Done);
    game.decide(fire(A2, B2)).rolls("attack", 4, 4, 1).rolls("defence", 2, 5, 1);
}

#[test]
fn two_machine_guns_combine() {
    let mut game = base().sides("actions = 1").a("A1 g").a("A2 g").b("D1 g").b("D2 g").start();
    game.state.phase = Phase::Action { side: Side::A, actions: 1 };
    game.decide(Decision::Fire(shot(&[A1, A2], &[B1]))).rolls("attack", 5, 5, 0);
    game.decide(Decision::Fire(shot(&[B1, B2], &[A1]))).rolls("attack", 6, 5, 0);
}

#[test]
fn two_entrenched_squads_have_four_cover_in_an_assault() {
    let mut game = base()
        .marker("entrenchment", "B1 B1")
        .a("A1 rr")
        .b("B1 rr entrenchment")
        .b("B1 rr entrenchment")
        .start();
    game.decide(assault(A1, "B1", &[])).rolls("assault", 2, 4, 1).rolls("cover", 4, 5, 1);
}

#[test]
fn two_hits_on_a_squad_in_woods() {
    covers!(WOODS);
    let cases = [
        (base(), fire(A1, B1), "rr ready"),
        (base(), suppress(A1, B1), "rrrr pinned"),
        (with(H_SUPPRESS), fire(A1, B1), "rrr pinned"),
    ];
    for (table, attack, result) in cases {
        let mut game = table.terrain("D1", "w").a("A1 rrrr").b("D1 rrrr").start();
        game.decide(attack)
            .roll("attack", &[6, 5, 5, 2])
            .roll("defence", &[5, 1])
            .has(B1, result)
            .saw(WOODS);
    }
}

const SHERMAN_ROLLS: [u8; 8] = [6, 6, 5, 5, 5, 3, 2, 1];

#[test]
fn a_sherman_cripples_a_tiger() {
    covers!(THICK_ARMOUR);
    let mut game = base().a("A1 sherman").b("E1 tiger-i").start();
    game.decide(fire(A1, B1)).roll("attack", &SHERMAN_ROLLS).roll("defence", &[5, 4, 3, 2, 2, 1]);
    game.has(B1, "heavy").saw(THICK_ARMOUR);
}

#[test]
fn the_same_shot_destroys_a_panzer_from_the_flank() {
    let mut game = with(H_ARMOUR).a("A1 sherman").b("E1 panzer-iv east").start();
    game.decide(fire(A1, B1))
        .roll("attack", &SHERMAN_ROLLS)
        .roll("defence", &[6, 2])
        .has(B1, "lost");
}

#[test]
fn a_supported_assault_clears_a_building() {
    let mut game = base().terrain("B1", "b").a("A1 rrrr").a("A2 rrr").b("B1 rr").start();
    game.decide(assault(A1, "B1", &[A2]))
        .roll("assault", &[6, 5, 4, 4, 2, 1])
        .roll("cover", &[5, 3, 1])
        .roll("defenders", &[4, 2]);
    game.has(B1, "lost").decide(Decision::Occupy(vec![A1])).has(A1, "B1 rrr");
}

#[test]
fn an_officer_is_no_loader() {
    for (squad, status) in [("E1 go op-fire", "fatigued"), ("E1 gr op-fire", "op-fire")] {
        let mut game = with(H_RAPID).a("A1 rr").b(squad).start();
        game.decide(advance(A1, "B1")).decide(Decision::OpFire(using(Weapons::Rapid, B1, A1)));
        game.rolls("attack", 4, 5, 0).roll("rapid fire", &[2]).has(B1, status);
    }
}

#[test]
fn one_roll_suppresses_two_squads() {
    let mut game = with(H_MULTI)
        .and(H_SUPPRESS)
        .terrain("C1", "r")
        .a("A1 eeee")
        .b("C1 rrrr")
        .b("C1 rrrr")
        .start();
    game.decide(Decision::Fire(shot(&[A1], &[B1, B2]))).roll("attack", &[6, 5, 5, 4, 3, 2, 1]);
    game.roll("defence", &[6]).roll("defence", &[2]).has(B1, "rrr pinned").has(B2, "rrr disrupted");
}

#[test]
fn infantry_take_a_sherman_from_behind() {
    let mut game = with(H_VEH_ASSAULT).a("B3 rrrr").b("C3 sherman east").start();
    game.decide(assault(A1, "C3", &[]))
        .roll("assault", &[6, 5, 4, 2])
        .roll("defenders", &[5, 1])
        .roll("armour", &[5, 2, 1]);
    game.has(A1, "rrr")
        .has(B1, "light")
        .asks(Side::B, |it| matches!(it, DecisionPoint::Retreat(_)));
}
