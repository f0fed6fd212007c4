use crate::table::*;

#[test]
fn range_sets_the_face_needed() {
    covers!(RANGE, CONCENTRATED_FIRE, TARGETING, CASUALTIES, SIGHT);
    for (target, need) in [("B1 rr", 4), ("E1 rr", 5), ("F1 rr", 6), ("I1 rr", 6)] {
        let mut game = base().a("A1 rrrr").b(target).start();
        game.decide(fire(A1, B1)).rolls("attack", 4, need, 1).has(B1, "r").has(A1, "fatigued");
        game.saw(RANGE).saw(CONCENTRATED_FIRE).saw(TARGETING).saw(CASUALTIES).saw(SIGHT);
    }
    base().a("A1 rrrr").b("J1 rr").start().forbids(RANGE, fire(A1, B1));
}

#[test]
fn a_squad_uses_its_shortest_range_unless_the_crew_fires_alone() {
    covers!(SQUAD_FIREPOWER);
    let start = || base().a("A1 grr").b("F1 rr").start();
    start().decide(fire(A1, B1)).rolls("attack", 5, 6, 0).saw(SQUAD_FIREPOWER);
    start().decide(Decision::Fire(using(Weapons::MachineGuns, A1, B1))).rolls("attack", 3, 5, 0);
}

#[test]
fn cover_cancels_successes_and_the_owner_picks_casualties() {
    covers!(DEFENCE, BUILDING);
    let mut game = base().terrain("D1", "b").a("A1 eeee").b("D1 orre").start();
    game.decide(fire(A1, B1)).rolls("attack", 8, 5, 3).rolls("defence", 3, 5, 1);
    game.forbids(CASUALTIES, lose(B1, "oo")).forbids(CASUALTIES, lose(B1, "rre"));
    game.decide(lose(B1, "o")).decide(lose(B1, "r")).has(B1, "re ready").saw(DEFENCE).saw(BUILDING);
}

#[test]
fn a_crew_is_one_casualty_and_an_empty_base_is_removed() {
    let mut game = base().a("A1 rrrr").a("A2 rrrr").b("C1 gr").start();
    game.decide(fire(A1, B1)).rolls("attack", 4, 5, 1).decide(lose(B1, "g")).has(B1, "r");
    game.decide(fire(A2, B1)).rolls("attack", 4, 5, 1).has(B1, "lost");
}

#[test]
fn suppressive_hits_follow_the_table() {
    covers!(HITS);
    let table = [
        ("C1 rrrr", ["pinned", "pinned", "disrupted", "lost"]),
        ("C1 rrrr pinned", ["disrupted", "disrupted", "lost", "lost"]),
        ("C1 rrrr disrupted", ["lost"; 4]),
    ];
    for (target, results) in table {
        for (hits, result) in (1..).zip(results) {
            let mut game = base().a("A1 rrrr").b(target).start();
            game.decide(suppress(A1, B1)).rolls("attack", 4, 5, hits).has(B1, result).saw(HITS);
        }
    }
}

#[test]
fn vehicles_take_damage_and_cannot_be_suppressed() {
    covers!(UNIT_VALUES);
    for (hits, result) in [(2, "light"), (3, "heavy"), (4, "lost")] {
        let mut game = base().a("A1 sherman").b("D1 panzer-iv").start();
        game.forbids(TARGETING, suppress(A1, B1)).decide(fire(A1, B1));
        game.rolls("attack", 8, 5, hits).rolls("defence", 4, 5, 0).has(B1, result).saw(UNIT_VALUES);
    }
}

#[test]
fn damage_costs_armour_movement_and_firepower() {
    covers!(DAMAGE);
    let mut game =
        base().a("A1 sherman heavy").a("A3 sherman light").b("D1 panzer-iv light").start();
    game.forbids(DAMAGE, advance(A1, "B1")).forbids(MOVEMENT, advance(A2, "B3 C3 D3 E3 F3 G3"));
    game.decide(fire(A1, B1))
        .rolls("attack", 4, 5, 1)
        .rolls("defence", 3, 5, 0)
        .has(B1, "heavy")
        .saw(DAMAGE);
}

#[test]
fn heavy_damage_destroys_a_truck() {
    covers!(TRUCK);
    let mut game = base().a("A1 sherman").b("D1 opel-blitz").start();
    game.decide(fire(A1, B1)).rolls("attack", 8, 5, 3).has(B1, "lost").saw(TRUCK);
}

#[test]
fn officers_and_elites_resist_only_suppression() {
    covers!(OFFICER, ELITE);
    let start = || base().a("A1 rrrr").b("C1 eerr").b("C1 or").b("C1 or").start();
    start()
        .decide(suppress(A1, B1))
        .rolls("attack", 4, 5, 1)
        .rolls("defence", 3, 5, 1)
        .saw(OFFICER)
        .saw(ELITE);
    start()
        .decide(fire(A1, B1))
        .rolls("attack", 4, 5, 1)
        .asks(Side::B, |it| matches!(it, DecisionPoint::Hits(_)));
}

#[test]
fn a_suppressed_squad_cannot_act_but_for_an_officer() {
    covers!(OFFICER);
    let mut game = base().a("A1 rrrr pinned").a("A3 rrr pinned").a("A3 or").b("C2 rr").start();
    for decision in [
        fire(A1, B1),
        advance(A1, "B1"),
        Decision::PrepareOpFire(A1),
        Decision::Fire(shot(&[A3, A2], &[B1])),
    ] {
        game.forbids(SUPPRESSED, decision);
    }
    game.decide(fire(A2, B1)).rolls("attack", 2, 5, 0).saw(OFFICER);
}

#[test]
fn suppression_ends_op_fire_mode() {
    covers!(SUPPRESSED);
    let mut game = base().a("A1 rrrr").b("C1 rr op-fire").start();
    game.decide(suppress(A1, B1))
        .rolls("attack", 4, 5, 1)
        .has(B1, "pinned fatigued")
        .saw(SUPPRESSED);
}

#[test]
fn tanks_are_concussive_against_buildings_and_pillboxes() {
    covers!(CONCUSSIVE, PILLBOX);
    let mut game = base()
        .terrain("I1", "b")
        .marker("pillbox", "I3")
        .a("A1 sherman")
        .a("A3 sherman")
        .b("I1 rr")
        .b("I3 rr pillbox")
        .start();
    game.decide(fire(A1, B1)).rolls("attack", 9, 5, 0).saw(CONCUSSIVE);
    game.decide(fire(A2, B2)).rolls("attack", 9, 5, 1).rolls("defence", 6, 5, 1).saw(PILLBOX);
}

#[test]
fn fortifications_and_obstacles_add_cover() {
    covers!(ROUGH, ENTRENCHMENT, TRENCH, TANK_TRAP, SMOKE);
    let cover = |table: Table, target, dice| {
        let mut game = table.terrain("C1", "r").a("A1 rrrr").b(target).start();
        game.decide(fire(A1, B1)).rolls("attack", 4, 5, 1).rolls("defence", dice, 5, 1).saw(ROUGH);
        game
    };
    cover(base().marker("entrenchment", "C1"), "C1 rr entrenchment", 3).saw(ENTRENCHMENT);
    cover(base().marker("entrenchment", "C1"), "C1 rr", 1);
    cover(base().marker("trench", "C1"), "C1 rr trench", 5).saw(TRENCH);
    cover(base().marker("tank-trap", "C1"), "C1 rr", 2).saw(TANK_TRAP);
    cover(base().smoke("C1"), "C1 rr", 3).saw(SMOKE);
    let mut game = base().marker("trench", "B1").a("A1 rrrr").b("B1 rr trench").start();
    game.decide(fire(A1, B1)).rolls("attack", 4, 4, 1).rolls("defence", 2, 5, 1);
}

#[test]
fn halves_round_up_and_never_twice() {
    covers!(HALVING);
    for table in [base().marker("wire", "A1"), base().marker("minefield", "A1"), base().smoke("A1")]
    {
        let mut game = table.a("A1 rrr").b("C1 rr").start();
        game.forbids(HALVING, Decision::FireAndMove(shot(&[A1], &[B1])));
        game.decide(fire(A1, B1)).rolls("attack", 2, 5, 0).saw(HALVING);
    }
}

#[test]
fn a_firer_above_its_target_has_one_more_range() {
    covers!(HEIGHT);
    let mut game = base().terrain("A1", "1").a("A1 rrrr").b("F1 rr").start();
    game.decide(fire(A1, B1)).rolls("attack", 4, 5, 0).saw(HEIGHT);
}

#[test]
fn combined_fire_adds_halves_at_the_worst_range_for_one_action() {
    covers!(COMBINED_FIRE);
    let mut game = base().a("D1 rrrr").a("A3 eer").a("D2 rr fatigued").b("F1 rr").start();
    game.forbids(COMBINED_FIRE, Decision::Fire(shot(&[A1, A3], &[B1])));
    game.decide(Decision::Fire(shot(&[A1, A2], &[B1])))
        .rolls("attack", 7, 6, 0)
        .has(A2, "fatigued")
        .saw(COMBINED_FIRE);
    assert_eq!(game.state.phase, Phase::Action { side: Side::A, actions: 2 });
}

#[test]
fn fire_and_movement_fires_before_or_after_the_move() {
    covers!(FIRE_AND_MOVEMENT, HEAVY_WEAPON);
    let start = || base().a("A1 rrrr").a("A3 grr").b("E1 rr").b("F2 rr").start();
    let mut game = start();
    game.forbids(FIRE_AND_MOVEMENT, Decision::FireAndMove(shot(&[A1], &[B2])));
    game.forbids(HEAVY_WEAPON, Decision::FireAndMove(shot(&[A2], &[B1])));
    game.decide(Decision::FireAndMove(shot(&[A1], &[B1]))).rolls("attack", 2, 5, 0);
    game.forbids(MOVEMENT, go(A1, MovingAction::FireAndMove, "A2 B2 C2 D2"));
    game.decide(go(A1, MovingAction::FireAndMove, "A2 B2 C2")).is_quiet().has(A1, "C2 fatigued");
    let mut game = start();
    game.decide(go(A1, MovingAction::FireAndMove, "B1 C1 D1"))
        .forbids(FIRE_AND_MOVEMENT, fire(A2, B1));
    game.decide(fire(A1, B1)).rolls("attack", 2, 4, 0).is_quiet().saw(FIRE_AND_MOVEMENT);
}

#[test]
fn a_mortar_strikes_everything_in_a_hex_that_a_friend_can_see() {
    covers!(MORTAR, AREA_ATTACK);
    let table =
        || base().terrain("C1", "w").terrain("F1", "r").a("A1 mr").b("F1 rr").b("F1 sdkfz-251");
    let mut blind = table().terrain("A9 B9", "w").start();
    blind
        .forbids(MORTAR, bombard(A1, "F1", Attack::Normal))
        .forbids(MORTAR, bombard(A1, "B1", Attack::Normal));
    let mut game = table().a("F4 rr").start();
    game.decide(bombard(A1, "F1", Attack::Normal))
        .rolls("attack", 2, 5, 2)
        .rolls("defence", 1, 5, 1)
        .rolls("defence", 2, 5, 0);
    game.has(B1, "r").has(B2, "light").saw(MORTAR).saw(AREA_ATTACK);
    let mut game = table().a("F4 rr").start();
    game.decide(bombard(A1, "F1", Attack::Suppressive))
        .rolls("attack", 4, 5, 2)
        .rolls("defence", 1, 5, 0);
    game.has(B1, "pinned").has(B2, "ready").is_quiet();
}

#[test]
fn mortars_combine_only_with_mortars_and_not_from_under_a_roof() {
    let mut game =
        base().terrain("A5", "b").a("A1 mr").a("A2 mr").a("A5 mr").a("A3 rr").b("F1 rr").start();
    let with = |unit| Decision::Bombard {
        unit: A1,
        hex: hex("F1"),
        attack: Attack::Suppressive,
        support: vec![unit],
    };
    game.forbids(MORTAR, with(A3)).forbids(MORTAR, with(UnitId(3)));
    game.decide(with(A2)).rolls("attack", 6, 5, 0).has(A2, "fatigued");
}

#[test]
fn any_unfatigued_friend_spots_for_a_mortar() {
    for (spotter, spots) in [
        ("F4 m3a1", true),
        ("F4 rr pinned", true),
        ("F4 rr disrupted", true),
        ("F4 rr op-fire", true),
        ("F4 rr fatigued", false),
    ] {
        let game = base().terrain("C1 A9 B9", "w").a("A1 mr").a(spotter).b("F1 rr").start();
        assert_eq!(
            game.board().allows(&bombard(A1, "F1", Attack::Normal)).is_ok(),
            spots,
            "{spotter}"
        );
    }
}

#[test]
fn a_mortar_never_op_fires_but_the_rest_of_its_squad_does() {
    covers!(MORTAR);
    let mut game = base().a("A1 mr").a("A2 m").start();
    game.forbids(MORTAR, Decision::PrepareOpFire(A2))
        .decide(Decision::PrepareOpFire(A1))
        .has(A1, "op-fire");
    let mut game = base().a("A1 rr").b("E1 mre op-fire").start();
    game.decide(advance(A1, "B1"))
        .decide(op_fire(B1, A1))
        .rolls("attack", 3, 5, 0)
        .has(B1, "fatigued")
        .saw(MORTAR);
    let mut game = base().a("A1 rr").b("E1 mg op-fire").start();
    game.decide(advance(A1, "B1"))
        .decide(op_fire(B1, A1))
        .rolls("attack", 4, 5, 0)
        .has(B1, "op-fire");
    let mut game = with(H_OP_FRESH).a("A1 rr").b("C1 mr").b("C1 m").start();
    game.decide(advance(A1, "B1"))
        .forbids(MORTAR, op_fire(B2, A1))
        .decide(op_fire(B1, A1))
        .rolls("attack", 1, 5, 0);
}

#[test]
fn three_successes_of_an_area_attack_cut_wire() {
    for (successes, stands) in [(2, true), (3, false)] {
        let mut game = base().marker("wire", "E1").a("A1 mr").start();
        game.decide(bombard(A1, "E1", Attack::Suppressive)).rolls("attack", 4, 5, successes);
        assert_eq!(game.board().markers(hex("E1")).has(Marker::Wire), stands);
    }
}
