//! Entering, holding and destroying buildings.

use sandtable_bolt_action::play::{Position, Ruin};

use crate::umpire::*;

const fn floor(floor: u8) -> Room {
    Room { building: 0, floor }
}

fn entering(inches: f64) -> impl FnOnce(&Game) -> Move {
    move |game| Move { then: Some(Arrival::Enter(floor(0))), ..game.up(inches) }
}

fn to_floor(number: u8) -> Decision {
    Decision::Move(Move { then: Some(Arrival::Enter(floor(number))), ..Move::default() })
}

/// [`B`] indoors, `range` from [`A`].
fn holding(attacker: &str, kind: &str, range: u8, floors: u8) -> Layout {
    let layout = duel(attacker, "infantry-section V 10", range).house(kind, 60 - range, floors);
    layout.inside(B, 0).b(RIFLEMAN, 2, 2)
}

#[test]
fn men_on_foot_enter_an_empty_floor_with_a_run_to_an_opening() {
    covers!(BUILDINGS);
    let outside = |unit| duel(unit, RIFLEMAN, 58).house("building", 55, 2);
    let mut game = outside(RIFLES).start();
    game.order(A, Run).cannot_make(entering(3.5), BUILDINGS).make(entering(4.5));
    game.is(A, Place::Inside(floor(0)));
    outside(RIFLES).start().order(A, Advance).cannot_make(entering(4.5), BUILDINGS);
    outside("lmg-squad: horses").start().order(A, Run).cannot_make(entering(4.5), CAVALRY);
    for held in [outside(RIFLES).a(RIFLES, 5, 5).inside(C, 0), outside(RIFLES).inside(B, 1)] {
        held.start().order(A, Run).cannot_make(entering(4.5), BUILDINGS);
    }
}

#[test]
fn an_advance_changes_one_floor_or_leaves_by_an_opening() {
    let indoors = || duel(RIFLES, RIFLEMAN, 58).house("building", 55, 3).inside(A, 0).start();
    indoors().order(A, Run).refuse(to_floor(1), BUILDINGS);
    let mut game = indoors();
    game.order(A, Advance).refuse(to_floor(2), BUILDINGS).decide(to_floor(1));
    game.is(A, Place::Inside(floor(1)));
    let mut game = indoors();
    game.order(A, Advance).head_for(31, 70).is(A, Place::Table);
    assert!(game.board().unit(A).points().all(|at| at.y <= point(0, 61).y));
}

#[test]
fn two_men_shoot_from_each_opening() {
    let mut game = Layout::default()
        .a(RIFLEMAN, 31, 60)
        .b(RIFLES, 5, 5)
        .house("building", 48, 1)
        .inside(B, 0)
        .start();
    game.fire(B, A).hit(4, "11");
}

#[test]
fn occupants_are_harder_to_damage_and_have_a_save() {
    covers!(INDOORS);
    for (kind, save) in [("building", 4), ("bunker", 3)] {
        let mut game = holding(RIFLES, kind, 12, 1).start();
        game.fire(A, B).hit(4, "44111").damage(6, "65").save(save, "4").men(B, 10);
    }
    holding("hmg-team", "building", 12, 1).start().fire(A, B).hit(4, "411111").damage(4, "1");
}

#[test]
fn he_rolls_its_hits_indoors_with_no_save_and_12_bring_the_house_down() {
    covers!(HE_INDOORS);
    let shelled = |layout: Layout, hits| {
        let mut game = layout.start();
        game.fire(A, B).hit(4, "4").roll("hits", hits).roll("pins", "1");
        game
    };
    let house = |gun| holding(gun, "building", 20, 2);
    shelled(house("light-at-gun"), "5").damage(4, "441").men(B, 8).done();
    shelled(house("medium-howitzer").ordered(B, Down), "45").damage(2, "21111").men(B, 9).done();
    shelled(house("medium-howitzer").ordered(B, Down), "46").lost(B, true);
    let upstairs = house("heavy-howitzer").b(RIFLES, 5, 5).inside(D, 1);
    shelled(upstairs, "433").lost(B, true).lost(D, true).expect(|it| it.board().floors(0), 0);
}

#[test]
fn an_indirect_shell_bursts_on_each_floor_on_a_4_from_the_top() {
    let falling = |face| {
        let mut game =
            holding("medium-mortar", "building", 20, 2).b(RIFLES, 5, 5).inside(D, 1).start();
        game.fire(A, B)
            .hit(6, "6")
            .needing("shell bursts", 4, face)
            .roll("hits", "1")
            .roll("pins", "1");
        game.roll("to damage", "6");
        game
    };
    falling("3").men(B, 9).men(D, 5).done();
    falling("4").men(B, 10).men(D, 4).done();
}

#[test]
fn a_shaped_charge_strikes_men_indoors_as_he2() {
    covers!(SHAPED_AT_BUILDINGS);
    let hit = |old| {
        let layout = holding("bazooka-team", "building", 12, 1).ordered(B, Down);
        let mut game = layout.switch("old-he", old).start();
        game.fire(A, B).hit(4, "4");
        game
    };
    hit(false).roll("hits", "5").roll("pins", "4").damage(3, "332").men(B, 8).pins(B, 2).done();
    hit(true).damage(2, "2").save(2, "2").men(B, 10).pins(B, 1);
}

#[test]
fn flame_sets_a_building_alight_on_a_4_and_drives_the_occupants_out() {
    for (face, place) in [("3", Place::Inside(floor(0))), ("4", Place::Table)] {
        let mut game = holding("flamethrower-team", "building", 5, 1).start();
        game.fire(A, B)
            .hit(2, "2")
            .roll("hits", "1")
            .roll("pins", "1")
            .damage(3, "1")
            .check(8, "44");
        game.needing("building catches fire", 4, face).is(B, place);
        let burning = place == Place::Table;
        game.expect(
            |it| (it.board().order(B).is_some(), it.board().floors(0) == 0),
            (burning, burning),
        );
    }
}

#[test]
fn a_stored_position_with_men_inside_a_ruin_is_refused() {
    let game = holding(RIFLES, "building", 12, 1).start();
    let board = game.board();
    for ruin in [Ruin::Collapsed, Ruin::Burning] {
        let position = Position { ruins: vec![(0, ruin)], ..board.position.clone() };
        let problem = position.check(board.setup).unwrap_err();
        assert_eq!(problem.cause, "its models or its place are impossible");
    }
}
