use crate::table::*;

#[test]
fn a_squad_moves_one_less_and_assaults() {
    covers!(ASSAULT_ACTION, ASSAULT, ASSAULT_ROLLS, HEAVY_WEAPON);
    let mut game = base().a("A1 rrrr").a("A3 grr").b("E1 rrr").b("B3 rr").start();
    game.forbids(HEAVY_WEAPON, assault(A2, "B3", &[])).forbids(ASSAULT, assault(A1, "E1", &[]));
    game.forbids(MOVEMENT, go(A1, MovingAction::Assault, "B1 C1 D1 D2")).decide(go(
        A1,
        MovingAction::Assault,
        "B1 C1 D1",
    ));
    game.decide(assault(A1, "E1", &[]))
        .rolls("assault", 4, 4, 1)
        .rolls("defenders", 3, 4, 1)
        .is_quiet();
    game.has(A1, "D1 rrr fatigued")
        .has(B1, "E1 rr fresh")
        .saw(ASSAULT_ACTION)
        .saw(ASSAULT)
        .saw(ASSAULT_ROLLS);
}

#[test]
fn no_assault_crosses_a_cliff_or_follows_wire() {
    base()
        .terrain("B1", "2")
        .a("A1 rr")
        .b("B1 rr")
        .start()
        .forbids(ASSAULT, assault(A1, "B1", &[]));
    let mut game = base().marker("wire", "B1").a("A1 rr engineer").a("B1 rrrr").b("C1 rr").start();
    game.decide(go(A1, MovingAction::Assault, "B1")).is_quiet();
    game.decide(assault(A2, "C1", &[])).rolls("assault", 2, 4, 0);
}

#[test]
fn two_squads_support_at_half_even_when_fatigued() {
    covers!(ASSAULT_SUPPORT, FLAMETHROWER);
    let mut game = base()
        .a("B3 rr")
        .a("B2 eee fatigued")
        .a("B4 r flamethrower")
        .a("D3 rr")
        .terrain("C3", "b")
        .b("C3 rr")
        .start();
    game.forbids(ASSAULT_SUPPORT, assault(A1, "C3", &[A2, A3, UnitId(3)]));
    game.decide(assault(A1, "C3", &[A2, A3])).rolls("assault", 8, 4, 1).rolls("defenders", 2, 4, 1);
    game.has(A1, "r").has(A3, "fatigued").saw(ASSAULT_SUPPORT).saw(FLAMETHROWER);
}

#[test]
fn suppressed_defenders_count_for_less() {
    covers!(ASSAULT_DEFENDERS);
    let defence = |table: Table, dice| {
        let mut game = table.a("A1 rrrr").b("B1 rrr pinned").b("B1 rrrr disrupted").start();
        game.decide(assault(A1, "B1", &[]))
            .rolls("assault", 4, 4, 0)
            .rolls("defenders", dice, 4, 0)
            .saw(ASSAULT_DEFENDERS);
    };
    defence(base(), 2);
    defence(base().b("B1 o"), 4);
    defence(base().b("B1 sdkfz-251"), 6);
}

#[test]
fn cover_in_an_assault_has_a_medic_but_no_elites_or_officers() {
    covers!(ASSAULT_COVER, MEDIC);
    let mut game = base().terrain("B1", "w").a("A1 rrrr").b("B1 eeo medic").start();
    game.decide(assault(A1, "B1", &[]))
        .rolls("assault", 4, 4, 1)
        .rolls("cover", 3, 5, 1)
        .saw(ASSAULT_COVER)
        .saw(MEDIC);
}

#[test]
fn the_assaulting_squad_takes_hits_before_its_supporters() {
    covers!(SQUADS);
    let mut game = base().a("B3 r").a("B2 rr").a("B4 ee").b("C3 rrrr").start();
    game.decide(assault(A1, "C3", &[A2, A3])).rolls("assault", 4, 4, 0).rolls("defenders", 4, 4, 2);
    game.has(A1, "lost").decide(lose(A3, "e")).has(A2, "rr").has(A3, "e").is_quiet().saw(SQUADS);
}

#[test]
fn losers_retreat_and_winners_may_move_in() {
    covers!(RETREAT, TAKING_THE_HEX);
    let mut game = base()
        .a("B3 rrrr")
        .a("B2 rr")
        .b("C3 rrrr pinned")
        .b("C3 rr disrupted")
        .b("H3 rr op-fire")
        .start();
    game.decide(assault(A1, "C3", &[A2]))
        .rolls("assault", 5, 4, 1)
        .rolls("defenders", 2, 4, 0)
        .decide(lose(B1, "r"));
    game.forbids(MOVEMENT, Decision::Retreat(hex("B3"))).decide(Decision::Retreat(hex("D3")));
    game.has(B1, "D3 disrupted fatigued").has(B2, "lost").saw(RETREAT);
    game.forbids(TAKING_THE_HEX, Decision::Occupy(vec![UnitId(4)]))
        .decide(Decision::Occupy(vec![A2]));
    game.is_quiet().has(A1, "B3").has(A2, "C3 fatigued").saw(TAKING_THE_HEX);
}

#[test]
fn a_defender_with_nowhere_to_go_is_lost() {
    let mut game = base().terrain("A2", "p").a("B1 rrrr").b("A1 rrr").start();
    game.decide(assault(A1, "A1", &[]))
        .rolls("assault", 4, 4, 1)
        .rolls("defenders", 3, 4, 0)
        .has(B1, "lost");
}

#[test]
fn emptying_the_hex_wins_whatever_the_count() {
    let mut game = base().a("A1 rrrr").b("B1 e").start();
    game.decide(assault(A1, "B1", &[])).rolls("assault", 4, 4, 1).rolls("defenders", 2, 4, 2);
    game.decide(Decision::Occupy(vec![A1])).has(A1, "B1 rr");
}

#[test]
fn a_light_vehicle_takes_hits_with_no_armour() {
    let mut game = base().a("A1 rrrr").b("B1 rr").b("B1 sdkfz-251").start();
    game.decide(assault(A1, "B1", &[])).rolls("assault", 4, 4, 1).rolls("defenders", 6, 4, 1);
    game.decide(Decision::TakeHits(vec![Hit { unit: B2, figure: None }]))
        .has(B2, "light")
        .is_quiet();
}

#[test]
fn smoke_on_the_target_halves_both_sides() {
    covers!(ASSAULT_IN_SMOKE);
    let mut game = base().smoke("B1").smoke("A1").a("A1 rrrr").a("A2 rr").b("B1 rrrr").start();
    game.forbids(ASSAULT_IN_SMOKE, assault(A1, "B1", &[A2])).decide(assault(A1, "B1", &[]));
    game.rolls("assault", 2, 4, 1)
        .rolls("cover", 2, 5, 1)
        .rolls("defenders", 2, 4, 0)
        .saw(ASSAULT_IN_SMOKE);
}

#[test]
fn a_concealed_defender_may_fight_or_sit_out() {
    covers!(CONCEALED_IN_ASSAULT);
    let start = || {
        let mut game =
            base().terrain("C3", "r").a("A3 rrrr").b("C3 r").b("C3 eeee concealed").start();
        game.decide(go(A1, MovingAction::Assault, "B3")).decide(assault(A1, "C3", &[]));
        game
    };
    start()
        .decide(Decision::Reveal(vec![B2]))
        .rolls("assault", 4, 4, 0)
        .rolls("defenders", 9, 4, 0)
        .saw(CONCEALED_IN_ASSAULT);
    let mut game = start();
    game.decide(Decision::Reveal(vec![])).rolls("assault", 4, 4, 3).rolls("cover", 1, 5, 0).rolls(
        "defenders",
        1,
        4,
        0,
    );
    game.decide(Decision::Retreat(hex("D3"))).has(B1, "lost").has(B2, "D3 eeee revealed");
}
