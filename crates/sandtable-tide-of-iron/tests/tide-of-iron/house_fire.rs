//! The house rules on firing, pinned units, crews and mortars, each off and on.

use crate::cards::shelling;
use crate::table::*;

#[test]
fn suppress() {
    covers!(H_SUPPRESS);
    for (hits, normal, house) in [
        (1, "rrr ready", "rrrr pinned"),
        (2, "rr ready", "rrr pinned"),
        (3, "r ready", "rrr disrupted"),
        (4, "lost", "lost"),
    ] {
        let [mut off, mut on] = off_and_on!(H_SUPPRESS, |it| it.a("A1 rrrr").b("C1 rrrr"));
        off.decide(fire(A1, B1)).rolls("attack", 4, 5, hits).has(B1, normal);
        on.decide(fire(A1, B1)).rolls("attack", 4, 5, hits).has(B1, house).saw(H_SUPPRESS);
    }
}

#[test]
fn suppress_covers_mortars_and_artillery_but_not_mines() {
    let mut game = with(H_SUPPRESS).a("A1 mr").b("E1 rrrr medic").b("E1 opel-blitz").start();
    game.decide(bombard(A1, "E1", Attack::Normal)).rolls("attack", 2, 5, 1).rolls(
        "attack on squads",
        2,
        5,
        2,
    );
    game.has(B1, "rrr disrupted").has(B2, "light");
    let mut game =
        shelling(with(H_SUPPRESS).b("E1 rrrr").b("E1 opel-blitz"), "registered-target", "E1");
    game.rolls("attack", 5, 5, 1).has(B1, "rrrr pinned").has(B2, "light");
    let mut game = with(H_SUPPRESS).marker("minefield", "B1").a("A1 rrrr").start();
    game.decide(advance(A1, "B1")).rolls("attack", 4, 4, 2).has(A1, "rr ready");
}

#[test]
fn trench() {
    covers!(H_TRENCH);
    for (firer, need, cover) in [("B1 rrrr", 4, [4, 2]), ("A1 rrrr", 5, [4, 4])] {
        let games = off_and_on!(H_TRENCH, |it| {
            it.terrain("C1", "w").marker("entrenchment", "C1").a(firer).b("C1 rr entrenchment")
        });
        for (mut game, dice) in games.into_iter().zip(cover) {
            game.decide(fire(A1, B1)).rolls("attack", 4, need, 1).rolls("defence", dice, 5, 1);
        }
    }
    let mut game = with(H_TRENCH)
        .terrain("B1", "w")
        .marker("entrenchment", "B1")
        .a("A1 rr")
        .b("B1 rr entrenchment")
        .start();
    game.decide(assault(A1, "B1", &[]))
        .rolls("assault", 2, 4, 1)
        .rolls("cover", 2, 5, 1)
        .saw(H_TRENCH);
}

#[test]
fn multi() {
    covers!(H_MULTI);
    let [mut off, mut on] =
        off_and_on!(H_MULTI, |it| it.a("A1 eeee").b("C1 rrr").b("C1 rrr").b("C1 rrr").b("C2 rr"));
    let all = || Decision::Fire(shot(&[A1], &[B1, B2, B3]));
    off.forbids(TARGETING, all());
    on.forbids(H_MULTI, Decision::Fire(shot(&[A1], &[B1, UnitId(8)])));
    on.decide(all())
        .rolls("attack", 6, 5, 1)
        .has(B1, "rr")
        .has(B2, "rr")
        .has(B3, "rr")
        .saw(H_MULTI);
}

#[test]
fn multi_uses_the_worse_of_a_mix_and_must_keep_a_die() {
    let mut game = with(H_MULTI).a("A1 eeee").a("B1 r").b("C1 rr").b("C1 opel-blitz").start();
    game.forbids(H_MULTI, Decision::Fire(shot(&[A2], &[B1, B2])));
    game.decide(Decision::Fire(shot(&[A1], &[B1, B2])))
        .rolls("attack", 3, 6, 1)
        .has(B1, "r")
        .has(B2, "light");
}

#[test]
fn combine() {
    covers!(H_COMBINE);
    let [mut off, mut on] = off_and_on!(H_COMBINE, |it| {
        it.terrain("C2", "r").a("A1 rrrr").a("A2 rrrr").a("A3 rr").b("C2 rrrr")
    });
    let both = || Decision::Fire(shot(&[A1, A2], &[B1]));
    off.decide(both()).rolls("attack", 6, 5, 1).rolls("defence", 1, 5, 0).is_quiet();
    on.forbids(H_COMBINE, Decision::Fire(shot(&[A1, A2, A3], &[B1]))).state.points.a.command = 0;
    on.forbids(H_COMBINE, both()).state.points.a.command = 2;
    on.decide(both())
        .rolls("attack", 4, 5, 1)
        .rolls("defence", 1, 5, 0)
        .rolls("attack", 4, 5, 1)
        .rolls("defence", 1, 5, 0);
    on.is_quiet().has(B1, "rr").has(A2, "fatigued").saw(H_COMBINE);
    assert_eq!([off.state.points.a.command, on.state.points.a.command], [2, 1]);
}

#[test]
fn combine_lets_the_extra_unit_pick_its_target_in_the_hex() {
    let mut game = with(H_COMBINE).a("A1 rr").a("A2 rrr").b("C2 rr").b("C2 rr").b("D2 rr").start();
    game.decide(Decision::Fire(shot(&[A1, A2], &[B1])))
        .rolls("attack", 2, 5, 0)
        .forbids(H_COMBINE, fire(A2, B3));
    game.decide(fire(A2, B2)).rolls("attack", 3, 5, 1).has(B2, "r");
}

#[test]
fn pinned() {
    covers!(H_PINNED);
    let [mut off, mut on] =
        off_and_on!(H_PINNED, |it| it.a("A1 rrrr pinned").a("A2 orrr pinned").b("C1 rr"));
    off.forbids(SUPPRESSED, fire(A1, B1)).decide(fire(A2, B1)).rolls("attack", 2, 5, 0);
    on.forbids(SUPPRESSED, Decision::FireAndMove(shot(&[A2], &[B1])));
    on.decide(fire(A1, B1))
        .rolls("attack", 2, 5, 0)
        .decide(fire(A2, B1))
        .rolls("attack", 4, 5, 0)
        .saw(H_PINNED);
}

#[test]
fn desperate() {
    covers!(H_DESPERATE);
    let [mut off, mut on] = off_and_on!(H_DESPERATE, |it| {
        it.sides("operations = ['desperate-defenders']").a("A1 orrr disrupted").b("C1 rr")
    });
    off.forbids(SUPPRESSED, fire(A1, B1));
    on.decide(fire(A1, B1)).rolls("attack", 2, 5, 0).saw(H_DESPERATE);
    with(H_DESPERATE).a("A1 rr disrupted").b("C1 rr").start().forbids(SUPPRESSED, fire(A1, B1));
}

#[test]
fn holes() {
    covers!(H_HOLES);
    let [mut off, mut on] = off_and_on!(H_HOLES, |it| it.a("A1 rr medic").a("A1 gr").a("A2 grr"));
    let heal = || Decision::Heal { unit: A1, patient: A2 };
    off.has(A3, "grr").decide(heal()).rolls("medic", 1, 4, 1).has(A2, "grr");
    on.has(A3, "gr").forbids(H_HOLES, heal());
}

#[test]
fn mg_fp() {
    covers!(H_MG_FP);
    let [mut off, mut on] = off_and_on!(H_MG_FP, |it| it.a("A1 gr").b("C1 rr"));
    off.decide(fire(A1, B1)).rolls("attack", 4, 5, 0);
    on.decide(fire(A1, B1)).rolls("attack", 5, 5, 0).saw(H_MG_FP);
    for (weapons, dice, status) in
        [(Weapons::MachineGuns, 5, "fatigued"), (Weapons::Rapid, 4, "op-fire")]
    {
        let mut game = with(H_MG_FP).a("A1 rr").b("E1 gr op-fire").start();
        game.decide(advance(A1, "B1"))
            .decide(Decision::OpFire(using(weapons, B1, A1)))
            .rolls("attack", dice, 5, 0)
            .has(B1, status);
    }
}

#[test]
fn mg_armour() {
    covers!(H_MG_ARMOUR);
    let [mut off, mut on] = off_and_on!(H_MG_ARMOUR, |it| {
        it.and(H_MG_FP).a("A1 g").a("A2 g").b("C1 sdkfz-251").b("C2 opel-blitz")
    });
    off.decide(fire(A1, B1)).rolls("attack", 3, 5, 0);
    on.decide(fire(A1, B1))
        .rolls("attack", 1, 5, 0)
        .decide(fire(A2, B2))
        .rolls("attack", 3, 5, 0)
        .saw(H_MG_ARMOUR);
}

#[test]
fn smoke() {
    covers!(H_SMOKE);
    let [mut off, mut on] = off_and_on!(H_SMOKE, |it| it.a("A1 mr").a("A2 m").b("E1 rr"));
    let smoke = |unit| Decision::Smoke { unit, hex: hex("E1") };
    off.forbids(MORTAR, smoke(A1));
    on.forbids(H_SMOKE, smoke(A2))
        .decide(smoke(A1))
        .roll("drift direction", &[1])
        .roll("drift", &[1])
        .is_quiet()
        .saw(H_SMOKE);
    assert_eq!(on.has(B1, "rr ready").state.smoke[0].hex, hex("F1"));
    let mut game = with(H_SMOKE).terrain("E1", "b").a("A1 mo").start();
    assert!(
        game.decide(smoke(A1))
            .roll("drift direction", &[1])
            .roll("drift", &[5])
            .state
            .smoke
            .is_empty()
    );
}

#[test]
fn airburst() {
    covers!(H_AIRBURST);
    let [mut off, mut on] =
        off_and_on!(H_AIRBURST, |it| it.terrain("E1", "w").a("A1 mr").b("E1 rr").b("E1 sdkfz-251"));
    for (game, cover) in [(&mut off, 2), (&mut on, 1)] {
        game.decide(bombard(A1, "E1", Attack::Normal))
            .rolls("attack", 2, 5, 1)
            .rolls("defence", cover, 5, 1)
            .rolls("defence", 3, 5, 1);
    }
    on.saw(H_AIRBURST);
}

#[test]
fn foxhole() {
    covers!(H_FOXHOLE);
    let dug_in =
        |table: Table| table.marker("entrenchment", "E1").a("A1 mr").b("E1 rr entrenchment");
    let [mut off, mut on] = off_and_on!(H_FOXHOLE, dug_in);
    let mut in_woods = dug_in(with(H_FOXHOLE).terrain("E1", "w")).start();
    for (game, cover) in [(&mut off, 2), (&mut on, 4), (&mut in_woods, 4)] {
        game.decide(bombard(A1, "E1", Attack::Normal))
            .rolls("attack", 2, 5, 1)
            .rolls("defence", cover, 5, 1);
    }
    on.saw(H_FOXHOLE);
    shelling(dug_in(with(H_FOXHOLE)), "registered-target", "E1")
        .rolls("attack", 5, 5, 1)
        .rolls("defence", 4, 5, 1);
}

#[test]
fn at_pillbox() {
    covers!(H_AT_PILLBOX);
    let [mut off, mut on] = off_and_on!(H_AT_PILLBOX, |it| {
        it.marker("pillbox", "B1")
            .a("A1 rr anti-tank")
            .a("A2 rr anti-tank")
            .a("C1 rr")
            .b("B1 rr pillbox")
    });
    for (game, cover) in [(&mut off, 6), (&mut on, 3)] {
        game.decide(fire(A1, B1)).rolls("attack", 2, 4, 1).rolls("defence", cover, 5, 1);
        game.decide(assault(A2, "B1", &[]))
            .rolls("assault", 2, 4, 1)
            .rolls("cover", cover, 5, 1)
            .rolls("defenders", 2, 4, 0);
        game.decide(assault(A3, "B1", &[A1])).rolls("assault", 3, 4, 1).rolls("cover", 6, 5, 1);
    }
    on.saw(H_AT_PILLBOX);
}
