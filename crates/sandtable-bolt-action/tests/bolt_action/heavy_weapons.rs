//! HE, indirect fire, smoke, launchers and flame.

use sandtable_bolt_action::play::Cloud;

use crate::umpire::*;

const LOBBED: Aim = Aim { battery: Battery::Main, target: B, mode: Mode::Indirect };

/// A direct hit on ten men in a row, 1.5″ from middle to middle.
fn shelled(gun: &str, edit: impl FnOnce(Layout) -> Layout) -> Game {
    let mut game = edit(duel(gun, "infantry-section V 10", 20)).start();
    game.fire(A, B).hit(4, "4");
    game
}

#[test]
fn a_shells_size_is_its_template_its_pen_and_its_pins() {
    covers!(HE, TEMPLATE, OLD_HE);
    for (gun, need, hits, pins, old_pins) in [
        ("light-at-gun", 4, "11", 2, 2),
        ("light-howitzer", 3, "111", 2, 3),
        ("medium-howitzer", 2, "111", 3, 3),
        ("heavy-howitzer", 2, "1111", 3, 6),
    ] {
        shelled(gun, |it| it).roll("pins", "6").damage(need, hits).pins(B, pins).men(B, 10);
        shelled(gun, |it| it.switch("old-he", true))
            .roll("pins", "6")
            .damage(need, hits)
            .pins(B, old_pins);
    }
}

#[test]
fn down_halves_a_shells_hits_and_direct_he_allows_saves() {
    for (old, hits) in [(false, "61"), (true, "6")] {
        let mut game = shelled("medium-howitzer", |it| it.ordered(B, Down).switch("old-he", old));
        game.roll("pins", "1").damage(2, hits).save(5, "5").men(B, 10).pins(B, 1);
    }
}

#[test]
fn a_template_hits_other_enemies_too_who_keep_their_cover() {
    let layout = duel("heavy-howitzer", RIFLEMAN, 20).b(RIFLES, 32.1, 40).across("hedge", 42);
    let mut game = layout.start();
    game.fire(A, B).hit(4, "4").roll("pins", "1").damage(2, "1");
    game.roll("pins", "3").damage(2, "2").save(5, "4").men(C, 4).pins(C, 2);
}

#[test]
fn an_autocannons_two_templates_hit_each_man_once_and_pin_once() {
    let mut game = duel("sdkfz-222", RIFLES, 20).reduced(B, 3).start();
    game.fire(A, B).hit(4, "44").roll("pins", "1").damage(3, "111").pins(B, 1).done();
}

#[test]
fn two_identical_guns_each_bring_their_templates() {
    let twin = duel("sdkfz-222", RIFLES, 20).refit(|draft| {
        let mounts = &mut draft.units[0].vehicle.as_mut().unwrap().mounts;
        *mounts = [mounts[0]; 2].into_iter().collect();
    });
    twin.start().fire(A, B).hit(4, "4444").roll("pins", "1").damage(3, "11111").done();
}

fn mortar() -> Layout {
    duel("medium-mortar", RIFLES, 30)
}

#[test]
fn indirect_fire_ranges_in_from_6_to_2_and_allows_no_save() {
    covers!(INDIRECT);
    let mut game = mortar().across("wall", 32).start();
    for (turn, need) in (2..).zip([6, 5, 4, 3, 2]) {
        game.fire(A, B).hit(need, "1").wait_for_turn(turn);
    }
    game.fire(A, B).hit(2, "2").roll("pins", "1").damage(2, "211").men(B, 4).done();
}

#[test]
fn indirect_fire_ignores_modifiers_and_has_a_least_range() {
    let mut game = duel("medium-mortar I", RIFLES, 12).pinned(A, 2).start();
    game.order(A, Fire).test(6, "33").shoot(B).hit(6, "1");
    duel("medium-mortar", RIFLES, 11.999).start().order(A, Fire).cannot_shoot(&[LOBBED], INDIRECT);
}

#[test]
fn the_range_is_lost_if_the_target_moves_2_or_the_firer_takes_another_order() {
    for (moved, need) in [(1.999, 5), (2.0, 6)] {
        let mut game = mortar().start();
        game.fire(A, B).hit(6, "1").order(B, Run).go(moved).fire(A, B).hit(need, "1");
    }
    mortar().start().fire(A, B).hit(6, "1").wait_for_turn(3).fire(A, B).hit(6, "1");
}

#[test]
fn the_range_is_lost_if_the_firer_regroups_elsewhere() {
    let mut game = mortar().b(RIFLEMAN, 30, 68).start();
    game.fire(A, B).hit(6, "1").assault(C, A).charge().blows(4, "1").blows(4, "411");
    game.roll("regroup", "3").go(3).wait_for_turn(2).fire(A, B).hit(6, "1");
}

#[test]
fn after_a_hit_it_needs_2_even_out_of_sight() {
    let mut game = mortar().start();
    game.fire(A, B).hit(6, "6").roll("pins", "1").damage(2, "111").wait_for_turn(2);
    game.0.state.position.smoke.push(Cloud { centre: point(32, 45), radius: point(8, 0).x });
    game.fire(A, B).hit(2, "1");
}

#[test]
fn a_spotter_lends_his_sight_shares_the_die_and_goes_with_the_crew() {
    covers!(SPOTTER);
    let blind = |quality| {
        let layout = duel(&format!("medium-mortar {quality}: spotter"), RIFLES, 30);
        layout.a("spotter", 50, 40).band("woods", 50, 52)
    };
    blind("R").start().bag(1, 1).cannot_order(C, Fire, SPOTTER).fire(A, B).hit(6, "1");
    blind("I").start().order(A, Fire).cannot_shoot(&[LOBBED], SIGHT);
    blind("R").start().order(C, Run).go(3).shows(A, Run).bag(0, 1);
    let mut game = blind("R").b(RIFLES, 30, 70).start();
    game.fire(D, A).hit(4, "44411").damage(4, "444").lost(C, true).ends(Winner::B);
}

#[test]
fn a_spotter_counts_as_down_until_the_die_is_given() {
    let seen = || duel("medium-mortar: spotter", RIFLES, 12).a("spotter", 40, 60);
    let mut game = seen().start();
    game.order(B, Fire).declare(C).hit(4, "41111").damage(4, "4").save(5, "5").saw(SPOTTER);
    game.lost(C, false).bag(1, 0);
    seen().ordered(A, Fire).start().fire(B, C).hit(4, "41111").damage(4, "4").lost(C, true);
}

#[test]
fn one_man_alone_can_only_pivot_a_gun() {
    let crewed = |men: usize| duel("light-at-gun", RIFLES, 30).reduced(A, 1 + men).start();
    crewed(2).order(A, Run).go(6);
    let mut game = crewed(1);
    game.cannot_order(A, Run, ARTILLERY).order(A, Advance).cannot_go(1, MOVE_RATES);
    game.head_for(60, 60).expect(|game| game.board().unit(A).facing.covers(point(1, 0)), true);
}

#[test]
fn after_the_erratum_a_launcher_needs_36_inches() {
    covers!(LAUNCHER_LEAST_RANGE);
    let at = |range: f64| duel("katyusha", RIFLEMAN, range).switch("launcher-least-range", true);
    at(35.999).start().has_no_shot(A, INDIRECT);
    at(36.0).start().fire(A, B).hit(6, "1").pins(A, 1);
}

fn clouds(game: &Game) -> Vec<Cloud> {
    game.board().position.smoke.clone()
}

#[test]
fn smoke_lands_on_a_6_or_is_shifted_by_the_opponent_and_blocks_sight() {
    covers!(SMOKE);
    let at = |y| vec![Cloud { centre: point(30, y), radius: point(2, 0).x }];
    let fired = |face| {
        let mut game = duel("medium-mortar", "mmg-team", 30).reduced(A, 1).start();
        game.order(A, Fire).decide(Decision::Smoke(point(30, 45))).needing("smoke", 6, face);
        game
    };
    fired("6").expect(clouds, at(45)).order(B, Fire).saw(SIGHT).roll("smoke", "3");
    let mut game = fired("5");
    game.asks(Side::B).refuse(Decision::Mark(point(30, 51.001)), SMOKE);
    game.decide(Decision::Mark(point(30, 51))).expect(clouds, at(51));
}

#[test]
fn smoke_clears_on_a_1_and_drifts_on_a_2() {
    covers!(TURN_START);
    let at = |y| vec![Cloud { centre: point(10, y), radius: point(2, 0).x }];
    let next_turn = || {
        let mut game = mortar().arrange(move |it| it.smoke = at(45)).start();
        game.wait_for_turn(2);
        game
    };
    next_turn().roll("smoke", "1").expect(clouds, vec![]).done();
    next_turn().roll("smoke", "3").expect(clouds, at(45)).done();
    next_turn()
        .roll("smoke", "2")
        .roll("wind direction", "1")
        .roll("drift", "4")
        .expect(clouds, at(41));
}

#[test]
fn a_launcher_always_needs_6_for_each_enemy_nearby_and_pins_itself() {
    covers!(LAUNCHER, LAUNCHER_D3_PINS);
    let salvo = |switch, on| {
        let layout = duel("katyusha", RIFLEMAN, 30).b(RIFLEMAN, 38, 30).b(RIFLEMAN, 21.9, 30);
        let mut game = layout.switch(switch, on).start();
        game.fire(A, B)
            .hit(6, "5")
            .stand_firm()
            .hit(6, "6")
            .roll("pins", "1")
            .damage(2, "1")
            .pins(C, 1);
        game
    };
    let mut game = salvo("old-he", false);
    game.pins(A, 1).wait_for_turn(2).order(A, Fire).test(8, "44").shoot(C).hit(6, "1");
    salvo("old-he", true).pins(A, 0).done();
    salvo("launcher-d3-pins", true).roll("pins", "5").pins(A, 3);
    duel("katyusha", RIFLEMAN, 30).a(RIFLEMAN, 36, 30).start().has_no_shot(A, LAUNCHER);
}

#[test]
fn flame_is_d6_unsaved_hits_d3_plus_1_pins_and_one_check() {
    covers!(FLAME, OLD_FLAME);
    let burnt = |old, need, damage| {
        let layout = duel("flamethrower-team", "infantry-section V", 6).across("wall", 55);
        let mut game = layout.switch("old-flame", old).start();
        game.fire(A, B).hit(2, "2").roll("hits", "4").roll("pins", "5").damage(need, damage);
        game
    };
    burnt(false, 3, "1111").check(6, "34").lost(B, true);
    burnt(false, 3, "3332")
        .check(6, "33")
        .men(B, 2)
        .pins(B, 4)
        .needing("fuel", 3, "3")
        .pins(A, 1)
        .done();
    burnt(true, 2, "3332").check(6, "33").men(B, 1).needing("fuel", 2, "2").pins(A, 0).done();
}

#[test]
fn a_flamethrower_may_run_dry_even_on_a_miss() {
    let mut game = duel("flamethrower-team", RIFLES, 6).start();
    game.fire(A, B).hit(2, "1").needing("fuel", 3, "2").pins(A, 1).wait_for_turn(2);
    game.order(A, Fire).test(8, "44").done();
}

#[test]
fn flame_strikes_top_armour_and_makes_even_a_tank_check() {
    let mut game = duel("flamethrower-team", "stug", 6).start();
    game.fire(A, B).hit(2, "2").roll("hits", "1").roll("pins", "1").damage(6, "5");
    game.check(7, "44").lost(B, true);
}
