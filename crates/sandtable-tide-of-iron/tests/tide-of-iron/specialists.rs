//! Specializations and concealment.

use crate::table::*;

#[test]
fn engineers_dig_where_the_ground_allows() {
    covers!(ENGINEER, SPECIAL_ACTION);
    let mut game =
        base().terrain("A3", "b").a("A1 rr engineer").a("A3 rr engineer").a("A5 rr").start();
    let dig = |unit| Decision::Dig { unit, occupy: true };
    game.forbids(ENTRENCHMENT, dig(A2)).forbids(ENGINEER, dig(A3));
    game.decide(dig(A1)).has(A1, "entrenchment fatigued").saw(ENGINEER).saw(SPECIAL_ACTION);
    base().marker("pillbox", "A1 A1 A1").a("A1 rr engineer").start().forbids(PILLBOX, dig(A1));
}

#[test]
fn an_anti_tank_squad_reaches_three_hexes_with_three_more_dice() {
    covers!(ANTI_TANK);
    let mut game = base().a("A1 rrrr anti-tank").b("D1 panzer-iv").start();
    game.decide(fire(A1, B1)).rolls("attack", 7, 5, 0).saw(ANTI_TANK);
}

#[test]
fn a_flamethrower_strips_cover_but_not_armour_from_next_door() {
    covers!(FLAMETHROWER);
    let start = |unit| base().terrain("C1", "w").a(unit).b("C1 panzer-iv").start();
    start("B1 rr flamethrower")
        .decide(fire(A1, B1))
        .rolls("attack", 4, 4, 1)
        .rolls("defence", 4, 5, 1)
        .saw(FLAMETHROWER);
    start("A1 rr flamethrower")
        .decide(fire(A1, B1))
        .rolls("attack", 2, 6, 1)
        .rolls("defence", 6, 5, 1);
}

#[test]
fn a_medic_covers_his_hex_and_returns_regulars() {
    covers!(MEDIC);
    let mut game = base().a("A1 rrrr medic").a("A1 ee").a("A2 r").b("C1 rr").start();
    let heal = |patient| Decision::Heal { unit: A1, patient };
    game.forbids(SQUADS, heal(A1))
        .forbids(MEDIC, heal(A3))
        .decide(heal(A2))
        .rolls("medic", 1, 4, 1)
        .has(A2, "eer");
    game.decide(Decision::Fatigue(vec![A2, A3]))
        .decide(fire(B1, A2))
        .rolls("attack", 2, 5, 1)
        .rolls("defence", 1, 5, 1)
        .saw(MEDIC);
}

#[test]
fn a_concealed_squad_cannot_be_attacked_and_its_figures_are_secret() {
    let mut game = base().terrain("D1", "w").a("A1 rrrr").a("A2 mr").b("D1 gr concealed").start();
    assert!(!game.view(Side::A).known[B1].kind.has(Figure::MachineGun));
    assert!(game.view(Side::B).known[B1].kind.has(Figure::MachineGun));
    game.forbids(CONCEALMENT, fire(A1, B1))
        .decide(bombard(A2, "D1", Attack::Normal))
        .rolls("attack", 2, 5, 2);
    game.is_quiet().has(B1, "gr concealed");
}

#[test]
fn a_concealed_squad_gives_itself_away() {
    covers!(CONCEALMENT);
    let start = || {
        let table = base().scenario("objectives = [{ hex = 'A2' }]").terrain("A1 A2 B1", "r");
        table.a("A1 rr concealed").b("E1 rr").start()
    };
    start().decide(advance(A1, "B1")).has(A1, "concealed");
    start().decide(fire(A1, B1)).has(A1, "revealed").saw(CONCEALMENT);
    start().decide(advance(A1, "A2")).has(A1, "revealed");
    start().decide(advance(A1, "B1 C1")).has(A1, "revealed");
    let mut game = start();
    game.state.phase = Phase::Action { side: Side::B, actions: 3 };
    game.decide(advance(B1, "D1 C1 B1")).has(A1, "revealed");
    assert!(game.log.revealed);
}
