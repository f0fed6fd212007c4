//! The house rules on opportunity fire, each off and on.

use crate::op_fire::op_fire_question;
use crate::table::*;

#[test]
fn op_fresh() {
    covers!(H_OP_FRESH);
    for (firer, need) in [("C1 rrrr", 5), ("F1 rrrr", 6)] {
        let [mut off, mut on] = off_and_on!(H_OP_FRESH, |it| it.a("A1 rr").b(firer));
        off.decide(advance(A1, "B1")).is_quiet();
        on.decide(advance(A1, "B1"))
            .decide(op_fire(B1, A1))
            .rolls("attack", 4, need, 0)
            .has(B1, "fatigued")
            .saw(H_OP_FRESH);
    }
}

#[test]
fn op_fresh_is_only_against_movement_within_range_and_alone() {
    let start = |firer| with(H_OP_FRESH).and(H_OP_RETURN).a("A1 rr").b(firer).start();
    for firer in ["G1 rrrr", "C1 rr pinned", "D1 m"] {
        start(firer).decide(advance(A1, "B1")).is_quiet();
    }
    start("C1 rr").decide(fire(A1, B1)).rolls("attack", 2, 5, 0).is_quiet();
    let mut game = with(H_OP_FRESH).a("A1 rr").b("C1 gr").b("C2 rr").start();
    game.decide(advance(A1, "B1"))
        .forbids(RAPID_OP_FIRE, Decision::OpFire(using(Weapons::Rapid, B1, A1)));
    game.forbids(OP_FIRE_LIMITS, Decision::OpFire(shot(&[B1, B2], &[A1])));
}

#[test]
fn op_tired() {
    covers!(H_OP_TIRED);
    let [mut off, mut on] =
        off_and_on!(H_OP_TIRED, |it| it.a("A1 rr").a("A2 rr").b("D1 rrr fatigued"));
    off.decide(advance(A1, "B1 C1")).is_quiet();
    on.decide(advance(A1, "B1 C1"))
        .has(A1, "C1")
        .decide(op_fire(B1, A1))
        .rolls("attack", 2, 5, 0)
        .saw(H_OP_TIRED);
    on.decide(advance(A2, "B2 C2")).asks(Side::B, op_fire_question);
}

#[test]
fn op_cp() {
    covers!(H_OP_CP);
    let [mut off, mut on] = off_and_on!(H_OP_CP, |it| {
        it.sides("command = 1").a("A1 rr").a("A2 rr").b("E1 rrrr fatigued")
    });
    off.decide(advance(A1, "B1")).is_quiet();
    on.decide(advance(A1, "B1")).decide(op_fire(B1, A1)).rolls("attack", 2, 6, 0).saw(H_OP_CP);
    assert_eq!(on.decide(advance(A2, "B2")).is_quiet().state.points.b.command, 0);
}

#[test]
fn op_flat() {
    covers!(H_OP_FLAT);
    for (firer, dice) in [("E1 rrrr", 4), ("E1 rrrr fatigued", 2)] {
        let [mut off, mut on] =
            off_and_on!(H_OP_FLAT, |it| it.and(H_OP_FRESH).and(H_OP_CP).a("A1 rr").b(firer));
        off.decide(advance(A1, "B1")).decide(op_fire(B1, A1)).rolls("attack", dice, 6, 0);
        on.decide(advance(A1, "B1"))
            .decide(op_fire(B1, A1))
            .rolls("attack", dice, 5, 0)
            .saw(H_OP_FLAT);
    }
}

#[test]
fn op_return() {
    covers!(H_OP_RETURN);
    let [mut off, mut on] =
        off_and_on!(H_OP_RETURN, |it| it.a("A1 rrrr").b("C1 rr").b("D1 g op-fire"));
    off.decide(fire(A1, B1)).rolls("attack", 4, 5, 1).is_quiet();
    on.decide(fire(A1, B1)).rolls("attack", 4, 5, 1).has(B1, "r");
    on.forbids(H_OP_RETURN, Decision::OpFire(using(Weapons::Rapid, B2, A1)))
        .forbids(H_OP_RETURN, op_fire(B1, A1));
    on.decide(op_fire(B2, A1))
        .rolls("attack", 4, 5, 1)
        .is_quiet()
        .has(A1, "rrr")
        .has(B2, "fatigued")
        .saw(H_OP_RETURN);
}

#[test]
fn op_return_waits_for_the_whole_action_and_needs_the_firer_still_watching() {
    let start = || with(H_OP_RETURN).a("A1 rrrr").b("B1 rrr op-fire").start();
    start().decide(suppress(A1, B1)).rolls("attack", 4, 4, 1).is_quiet();
    start()
        .decide(assault(A1, "B1", &[]))
        .rolls("assault", 4, 4, 0)
        .rolls("defenders", 3, 4, 0)
        .is_quiet();
    let mut game = start();
    game.decide(Decision::FireAndMove(shot(&[A1], &[B1]))).rolls("attack", 2, 4, 0);
    game.decide(Decision::Done).asks(Side::B, op_fire_question);
}

#[test]
fn rapid() {
    covers!(H_RAPID);
    let shoot = |game: &mut Battle| {
        game.decide(advance(A1, "B1"))
            .decide(Decision::OpFire(using(Weapons::Rapid, B1, A1)))
            .rolls("attack", 4, 5, 0);
    };
    for (squad, need) in [("E1 gr op-fire", 2), ("E1 ge op-fire", 2), ("E1 g op-fire", 3)] {
        for (successes, status) in [(0, "fatigued"), (1, "op-fire")] {
            let [mut off, mut on] = off_and_on!(H_RAPID, |it| it.a("A1 rr").b(squad));
            shoot(&mut off);
            shoot(&mut on);
            off.is_quiet().has(B1, "op-fire");
            on.rolls("rapid fire", 1, need, successes).has(B1, status).saw(H_RAPID);
        }
    }
}
