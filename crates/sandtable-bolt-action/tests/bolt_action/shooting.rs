//! Small arms: who shoots, what hits, what damages and who falls.

use crate::umpire::*;

#[test]
fn shots_hit_on_a_4_and_damage_by_quality() {
    covers!(FIRE, SHOOTING, TO_HIT, DAMAGE, CASUALTIES, MEASURING);
    for (quality, need, men) in [("I", 3, 7), ("R", 4, 8), ("V", 5, 9)] {
        let mut game = duel(RIFLES, &format!("{RIFLES} {quality} 10"), 24).start();
        game.fire(A, B).hit(4, "34456").damage(need, "2345").men(B, men).done();
    }
}

#[test]
fn a_weapon_reaches_exactly_its_range_and_is_measured_man_by_man() {
    covers!(WEAPONS);
    duel(RIFLES, RIFLES, 24.001).start().has_no_shot(A, WEAPONS);
    duel(RIFLES, RIFLEMAN, 24).start().fire(A, B).hit(4, "1");
    duel("smg-squad", RIFLES, 12).start().fire(A, B).hit(4, "1111111111");
    duel("smg-squad", RIFLES, 12.001).start().has_no_shot(A, WEAPONS);
    duel("us/infantry-squad: 2 bar", "infantry-section 6", 30).start().fire(A, B).hit(4, "1111");
}

#[test]
fn point_blank_pins_inexperience_and_advancing_are_the_only_modifiers() {
    covers!(HIT_MODIFIERS);
    let green = "infantry-section I";
    duel(RIFLES, RIFLES, 6).start().fire(A, B).hit(2, "11111").pins(B, 0);
    duel(RIFLES, RIFLES, 6.001).start().fire(A, B).hit(4, "11111");
    duel(green, RIFLES, 12).start().fire(A, B).hit(5, "11111");
    duel(RIFLES, RIFLES, 18).start().order(A, Advance).go(6).shoot(B).hit(5, "11111");
    duel(RIFLES, RIFLES, 18).start().order(A, Run).go(6).done();
    for (pins, need) in [(1, 4), (2, 5), (5, 5)] {
        let mut game = duel(RIFLES, RIFLES, 12).pinned(A, pins).start();
        game.order(A, Fire).test(9 - pins, "12").shoot(B).hit(need, "11111");
    }
}

#[test]
fn a_7_takes_a_6_and_then_another() {
    let mut game = duel("infantry-section I", RIFLES, 12).pinned(A, 2).start();
    game.order(A, Advance).test(6, "33").go(1).shoot(B).hit(6, "66655");
    game.needing("second six", 6, "651").damage(4, "4").men(B, 4);
}

#[test]
fn second_edition_shooting_has_modifiers_instead_of_saves() {
    covers!(OLD_TO_HIT);
    let cases: [(Scene, u8, u8); 7] = [
        (|| duel(RIFLES, RIFLES, 12), 4, 3),
        (|| duel(RIFLES, RIFLES, 12.001), 4, 4),
        (|| duel(RIFLES, RIFLES, 6), 2, 2),
        (|| duel(RIFLES, RIFLES, 6).ordered(B, Down), 2, 4),
        (|| duel(RIFLES, RIFLES, 10).reduced(B, 2), 4, 4),
        (|| duel(RIFLES, RIFLES, 12).across("hedge", 50), 4, 4),
        (|| duel(RIFLES, RIFLES, 12).across("wall", 50), 4, 5),
    ];
    for (layout, new, old) in cases {
        layout().start().fire(A, B).hit(new, "11111");
        layout().switch("old-to-hit", true).start().fire(A, B).hit(old, "11111");
    }
    let layout = duel(RIFLES, RIFLES, 12).across("hedge", 50).pinned(A, 3);
    let mut game = layout.switch("old-to-hit", true).start();
    game.order(A, Fire).test(6, "33").shoot(B).hit(6, "61111").damage(4, "4").men(B, 4).done();
}

#[test]
fn a_target_that_has_not_acted_or_is_in_ambush_may_go_down() {
    covers!(DOWN_REACTION);
    for layout in [duel(RIFLES, RIFLES, 12), duel(RIFLES, RIFLES, 12).ordered(B, Ambush)] {
        let mut game = layout.start();
        game.order(A, Fire).declare(B).asks(Side::B).decide(Decision::Down).bag(0, 0);
        game.hit(4, "41111").damage(4, "4").save(5, "5").shows(B, Down).men(B, 5);
    }
    for layout in [duel(RIFLES, RIFLES, 12).ordered(B, Fire), duel(RIFLES, "truck", 12)] {
        layout.start().order(A, Fire).declare(B).hit(4, "11111");
    }
}

#[test]
fn assault_weapons_advance_without_penalty() {
    covers!(ASSAULT_WEAPON);
    let mut game = duel("heer-grenadier-squad: 2 assault-rifle", RIFLES, 20).start();
    game.order(A, Advance).go(2).shoot(B).hit(4, "1111").hit(5, "111").done();
}

#[test]
fn a_team_weapon_takes_a_loader_or_is_at_minus_1() {
    covers!(TEAM);
    duel("infantry-section: lmg", RIFLES, 12).start().fire(A, B).hit(4, "1111111").done();
    duel("mmg-team", RIFLES, 12).reduced(A, 2).start().fire(A, B).hit(4, "111111").done();
    duel("mmg-team", RIFLES, 12).reduced(A, 1).start().fire(A, B).hit(5, "111111");
}

#[test]
fn a_fixed_weapon_covers_45_degrees_and_pivots_on_an_advance() {
    covers!(FIXED);
    let aside = |x: f64| Layout::default().a("mmg-team", 30, 60).b(RIFLEMAN, x, 51).start();
    aside(40.0).cannot_assault(A, B, FIXED).fire(A, B).hit(4, "111111");
    aside(40.001).has_no_shot(A, FIXED);
    aside(40.0).order(A, Advance).go(1).done();
    let mut game = aside(50.0);
    game.order(A, Advance).pass().shoot(B).hit(5, "111111");
    game.wait_for_turn(2).fire(A, B).hit(4, "111111");
}

#[test]
fn second_edition_weapons_fire_their_old_shots() {
    covers!(OLD_WEAPONS);
    for (old, shots) in [(false, "111111"), (true, "111")] {
        duel("hmg-team", RIFLES, 12).switch("old-weapons", old).start().fire(A, B).hit(4, shots);
    }
}

#[test]
fn a_panzerfaust_picks_its_own_target_and_is_spent_even_by_a_miss() {
    covers!(ONE_TARGET);
    let mut game =
        duel("heer-grenadier-squad: panzerfaust", RIFLES, 12).b("sherman", 42, 54).start();
    let faust = aim(game.board().batteries(A)[1], C, Mode::Direct);
    game.order(A, Fire).cannot_shoot(&[main_at(B), main_at(C)], ONE_TARGET);
    game.shoot_with(&[main_at(B), faust]).hit(4, "1111").roll("to hit", "1").wait_for_turn(2);
    game.order(A, Fire).cannot_shoot(&[faust], ONE_TARGET).shoot(B).hit(4, "11111");
}

#[test]
fn unarmed_men_neither_shoot_nor_fight() {
    covers!(UNARMED);
    let militia = || duel("inexperienced-squad 8", RIFLES, 5).start();
    militia().fire(A, B).hit(3, "11111");
    militia().assault(A, B).charge().blows(4, "11111");
}

#[test]
fn after_the_erratum_unarmed_men_and_medics_fight() {
    covers!(UNARMED_FIGHT);
    let released = |a, b| duel(a, b, 5).switch("unarmed-fight", true).start();
    released("inexperienced-squad 8", RIFLES).fire(A, B).hit(3, "11111");
    released("inexperienced-squad 8", RIFLES).assault(A, B).charge().blows(4, "11111111");
    released("inexperienced-squad 8", "truck").assault(A, B).charge().hit(4, "11111111");
    released(RIFLEMAN, "medic 2").assault(A, B).charge().blows(4, "1").blows(4, "41").lost(A, true);
}

fn survivors(game: &Game) -> Vec<u8> {
    game.board().unit(B).men().collect()
}

#[test]
fn the_owner_chooses_casualties_and_by_default_keeps_his_leader_and_best_weapons() {
    let squad = || duel(RIFLES, "infantry-section 7: lmg", 12);
    let mut game = squad().start();
    game.fire(A, B).hit(4, "44411").damage(4, "444").order(B, Fire).test(8, "44");
    assert!(survivors(&game).contains(&0));
    game.shoot(A).hit(4, "111111");
    let mut game = squad().arrange(|it| it.chooses_casualties.b = true).start();
    game.fire(A, B).hit(4, "44111").damage(4, "44").asks(Side::B);
    game.refuse(Decision::Remove(vec![1]), CASUALTIES)
        .refuse(Decision::Remove(vec![1, 1]), CASUALTIES);
    game.decide(Decision::Remove(vec![1, 2])).expect(survivors, vec![0, 3, 4, 5, 6]);
}

#[test]
fn exceptional_damage_lets_the_firer_pick_and_removes_a_team_with_its_gunner() {
    covers!(EXCEPTIONAL_DAMAGE);
    let six = |target, on| {
        let mut game = duel(RIFLES, target, 12).switch("exceptional-damage", on).start();
        game.fire(A, B).hit(4, "41111").damage(4, "6");
        game
    };
    six("mmg-team", false).men(B, 2).done();
    six("mmg-team", true).needing("exceptional damage", 6, "5").men(B, 2).done();
    let pick = |man| Decision::Remove(vec![man]);
    six("mmg-team", true)
        .roll("exceptional damage", "6")
        .asks(Side::A)
        .decide(pick(0))
        .lost(B, true);
    six(RIFLES, true)
        .roll("exceptional damage", "6")
        .decide(pick(2))
        .expect(survivors, vec![0, 1, 3, 4]);
}

#[test]
fn a_scope_reaches_from_over_12_to_36_ignores_cover_and_picks_the_leader() {
    covers!(SNIPER);
    let sniping =
        |range| duel("sniper-team", RIFLES, range).across("wall", 54).ordered(B, Down).start();
    for range in [12.001, 36.0] {
        let mut game = sniping(range);
        game.order(A, Fire).shoot_with(&[SCOPE]).hit(3, "3").damage(3, "3").done();
        game.expect(survivors, vec![1, 2, 3, 4]);
    }
    sniping(36.001).has_no_shot(A, WEAPONS);
    sniping(12.0).order(A, Fire).cannot_shoot(&[SCOPE], SNIPER).shoot(B).hit(4, "1");
    sniping(20.0).order(A, Advance).pass().cannot_shoot(&[SCOPE], SNIPER);
}

#[test]
fn a_second_edition_sniper_picks_any_man_without_bonuses() {
    covers!(OLD_SNIPER);
    let mut game = duel("sniper-team", RIFLES, 20).switch("old-sniper", true).start();
    game.order(A, Fire).shoot_with(&[SCOPE]).hit(4, "4").damage(4, "4").asks(Side::A);
    game.decide(Decision::Remove(vec![3])).expect(survivors, vec![0, 1, 2, 4]);
    let layout = duel("sniper-team", RIFLES, 30).across("wall", 32).ordered(B, Down);
    let mut game = layout.switch("old-sniper", true).switch("old-to-hit", true).start();
    game.order(A, Fire).shoot_with(&[SCOPE]).hit(3, "1");
}
