//! Pins, rout, morale checks, leaders, officers and medics.

use sandtable_bolt_action::model::Shell;

use crate::umpire::*;

const SIX: &str = "infantry-section 6";

#[test]
fn any_number_of_hits_is_one_pin_even_if_all_are_saved() {
    covers!(PINS);
    let sheltered = || duel(RIFLES, RIFLES, 12).across("wall", 49).start();
    sheltered().fire(A, B).hit(4, "66666").damage(4, "41111").save(4, "4").pins(B, 1).men(B, 5);
    sheltered().fire(A, B).hit(4, "33333").pins(B, 0).done();
}

#[test]
fn a_unit_routs_at_its_own_morale_whatever_officer_is_near() {
    covers!(ROUT);
    for (pins, routs) in [(7, false), (8, true)] {
        let layout = duel(RIFLES, RIFLES, 12).b("company-commander", 30, 44).pinned(B, pins);
        layout.start().fire(A, B).hit(4, "41111").damage(4, "1").lost(B, routs).done();
    }
}

#[test]
fn losing_exactly_half_forces_a_check_that_counts_the_new_pin() {
    covers!(MORALE_CHECK);
    let volley = |target, damage| {
        let mut game = duel(RIFLES, target, 12).start();
        game.fire(A, B).hit(4, "44411").damage(4, damage);
        game
    };
    volley(SIX, "443").men(B, 4).done();
    volley("infantry-section 7", "444").men(B, 4).done();
    volley(SIX, "444").check(8, "44").men(B, 3).pins(B, 1).done();
    volley(SIX, "444").check(8, "45").lost(B, true);
    volley(SIX, "444").check(8, "66").lost(B, true).done();
}

#[test]
fn a_dead_leader_costs_one_morale_and_another_man_works_the_weapon() {
    covers!(LEADER, OLD_LEADERS);
    for (target, old, need) in [("mmg-team", false, 7), ("mmg-team", true, 8), (RIFLES, true, 7)] {
        let mut game = duel("sniper-team", target, 20).switch("old-leaders", old).start();
        game.order(A, Fire).shoot_with(&[SCOPE]).hit(3, "3").damage(3, "3");
        game.order(B, Fire).test(need, "12").shoot(A);
        game.hit(4, if target == RIFLES { "1111" } else { "111111" });
    }
}

#[test]
fn the_best_officer_in_range_adds_his_bonus() {
    covers!(OFFICER, OLD_OFFICERS);
    let need = |layout: Layout, need| {
        layout.pinned(A, 5).start().order(A, Ambush).test(need, "12");
    };
    let behind = |officer, range: f64| {
        Layout::default().a(RIFLES, 30, 50).b(RIFLES, 30, 10).a(officer, 30, 51.0 + range)
    };
    need(behind("platoon-commander", 6.0), 6);
    need(behind("platoon-commander", 6.001), 4);
    need(behind("company-commander", 12.0), 8);
    need(behind("company-commander", 12.001), 4);
    need(behind("company-commander", 12.0).a("platoon-commander", 27, 50), 8);
    need(behind("platoon-commander", 6.0).switch("old-officers", true), 5);
    need(behind("platoon-commander", 3.0).a("car", 27, 50).placed(C, Place::Aboard(D)), 4);
    need(duel("platoon-commander", RIFLES, 30), 6);
    need(duel("scout-car", RIFLES, 30).turned(A, 2).a("platoon-commander", 27, 60), 6);
}

#[test]
fn morale_never_rises_above_10() {
    let layout = duel("company-commander V", RIFLES, 30).pinned(A, 1);
    layout.start().order(A, Ambush).test(10, "56").shows(A, Down);
}

#[test]
fn a_dead_officer_gives_no_bonus_and_no_snap() {
    let mut game =
        duel("sniper-team", "platoon-commander 3", 20).b(RIFLES, 30, 36).pinned(C, 3).start();
    game.order(A, Fire).shoot_with(&[SCOPE]).hit(3, "3").damage(3, "3").men(B, 2);
    game.order(B, Ambush).test(7, "12").done().order(C, Ambush).test(6, "12");
}

/// An officer with three units in range: [`C`] at exactly 6″, [`D`] and [`E`].
fn platoon(officer: &str) -> Layout {
    let layout = duel(officer, RIFLES, 50).a(RIFLEMAN, 37, 60);
    layout.a(RIFLEMAN, 27, 60).a(RIFLEMAN, 30, 63)
}

#[test]
fn snapped_units_take_dice_from_the_bag_act_in_any_order_and_still_test() {
    covers!(SNAP);
    let mut game = platoon("platoon-commander").pinned(C, 3).start();
    game.order(A, Run).refuse(Decision::Snap(vec![C, D, E]), SNAP);
    game.refuse(Decision::Snap(vec![C, C]), SNAP).decide(Decision::Snap(vec![C, D])).bag(1, 1);
    game.cannot_order(E, Down, SNAP).order(C, Ambush).test(8, "45").shows(C, Down);
    game.cannot_order(A, Fire, SNAP).order(A, Run).go(12).order(D, Rally).done();
}

#[test]
fn an_officer_who_is_down_or_fails_snaps_nobody() {
    platoon("platoon-commander").start().order(A, Down).done();
    platoon("platoon-commander").pinned(A, 3).start().order(A, Run).test(8, "45").done();
}

#[test]
fn only_juniors_in_range_who_have_not_acted_are_snapped() {
    let beside = |officer, unit, x| duel(officer, RIFLES, 50).a(unit, x, 60);
    beside("platoon-commander", RIFLES, 37.001).start().order(A, Rally).done();
    beside("platoon-commander", "platoon-commander", 33.0).start().order(A, Rally).done();
    beside("platoon-commander", RIFLES, 33.0).ordered(C, Fire).start().order(A, Rally).done();
    let mut game = beside("company-commander", "platoon-commander", 43.0).start();
    game.order(A, Rally).decide(Decision::Snap(vec![C])).bag(0, 1);
}

#[test]
fn blitzkrieg_snaps_one_more() {
    covers!(BLITZKRIEG);
    let german = |officer, released| {
        let layout = platoon(officer).nation(Side::A, Nation::Germany);
        layout.switch("released-germany", released).start()
    };
    let three = || Decision::Snap(vec![C, D, E]);
    german("platoon-commander I", false).order(A, Rally).decide(three()).bag(0, 1);
    german("platoon-commander I", true).order(A, Rally).refuse(three(), SNAP);
    german("platoon-commander R", true).order(A, Rally).decide(three());
    assert_eq!(german("company-commander", false).board().snap_dice(A), 5);
}

#[test]
fn a_command_vehicle_steadies_and_snaps_only_vehicles() {
    covers!(COMMAND_VEHICLE);
    let layout = duel("sherman: command-vehicle", RIFLES, 50).a("sherman", 44, 60);
    let mut game =
        layout.a("sherman", 26, 60).a(RIFLEMAN, 30, 67).pinned(C, 2).pinned(E, 2).start();
    game.order(A, Rally).refuse(Decision::Snap(vec![E]), SNAP);
    game.refuse(Decision::Snap(vec![C, D]), SNAP).decide(Decision::Snap(vec![C]));
    game.order(C, Ambush).test(8, "44").decide(Decision::Load(Shell::He));
    game.order(E, Ambush).test(7, "34");
}

#[test]
fn a_medic_within_6_saves_a_small_arms_casualty_on_a_6() {
    covers!(MEDIC);
    let tended = |firer, range: f64| duel(firer, RIFLES, 12).b("medic", 30, 47.0 - range);
    let mut game = tended(RIFLES, 6.0).start();
    game.fire(A, B).hit(4, "44111").damage(4, "44").needing("medic", 6, "65").men(B, 4);
    game.cannot_assault(C, A, MEDIC);
    for layout in [tended(RIFLES, 6.001), tended(RIFLES, 3.0).ordered(C, Down)] {
        layout.start().fire(A, B).hit(4, "44111").damage(4, "44").men(B, 3).done();
    }
    tended("hmg-team", 3.0).start().fire(A, B).hit(4, "411111").damage(3, "3").men(B, 4).done();
}

#[test]
fn a_medic_never_shoots_and_his_men_cannot_take_his_place() {
    let armed = duel(RIFLES, RIFLES, 12).with(A, Trait::Medic);
    let mut game = armed.start();
    game.cannot_order(A, Fire, MEDIC)
        .cannot_order(A, Ambush, MEDIC)
        .order(A, Advance)
        .pass()
        .done();
    let bereft = duel(RIFLES, RIFLES, 12).b("medic 3", 30, 44).set(C, |it| it.leader_dead = true);
    bereft.start().fire(A, B).hit(4, "44111").damage(4, "44").men(B, 3).done();
}

#[test]
fn an_officer_steadies_vehicles_and_does_not_stack_with_a_command_vehicle() {
    covers!(OFFICER);
    let tank = |brief| duel(brief, RIFLES, 50).pinned(A, 4).a("platoon-commander", 35, 60).start();
    tank("sherman").order(A, Run).test(7, "34").saw(OFFICER);
    tank("sherman: command-vehicle").order(A, Run).test(7, "34");
}

#[test]
fn an_officer_aboard_or_in_reserve_covers_only_his_transport_and_its_passengers() {
    let riding = || {
        let layout = duel("truck", RIFLES, 50).a("platoon-commander", 0, 0).a(RIFLES, 0, 0);
        let layout = layout.placed(C, Place::Aboard(A)).placed(D, Place::Aboard(A));
        layout.a(RIFLEMAN, 33, 60).turn(2)
    };
    riding().pinned(A, 3).start().order(A, Run).test(8, "44");
    riding().pinned(D, 3).start().order(D, Run).test(8, "44");
    riding().pinned(E, 3).start().order(E, Run).test(6, "33");
    let waiting = || riding().placed(A, Place::Reserve).placed(E, Place::Reserve);
    waiting().start().order(A, Run).test(10, "55");
    waiting().start().order(E, Run).test(8, "44");
    waiting().placed(C, Place::Reserve).start().order(C, Run).test(10, "55");
    waiting().placed(C, Place::Reserve).start().order(A, Run).test(8, "44");
}
