//! Shooting at vehicles: pins, penetration and damage results.

use crate::umpire::*;

/// A medium anti-tank gun, with Pen 5 and a range of 60″.
fn gun_at(target: &str, range: impl Into<f64>) -> Layout {
    duel("medium-at-gun", target, range).b(RIFLEMAN, 2, 2)
}

/// [`A`] has hit [`B`] with its one shot.
fn struck(layout: Layout) -> Game {
    let mut game = layout.start();
    game.fire(A, B).roll("to hit", "6");
    game
}

#[test]
fn anti_tank_guns_add_1_against_vehicles_unless_they_advance() {
    covers!(AT_GUN, ARTILLERY);
    gun_at("sherman", 20).start().fire(A, B).hit(3, "2");
    gun_at("sherman", 6).start().fire(A, B).hit(2, "1").pins(B, 0);
    gun_at(RIFLES, 20).start().fire(A, B).hit(4, "1");
    gun_at("sherman", 20).start().order(A, Advance).pass().shoot(B).hit(5, "1");
    gun_at("sherman", 20).switch("old-to-hit", true).start().fire(A, B).hit(3, "1");
    duel("cromwell", "sherman", 20).start().fire(A, B).hit(3, "1");
    duel("bazooka-team", "sherman", 20).start().fire(A, B).hit(4, "1");
}

#[test]
fn the_25_pounder_fires_as_a_light_anti_tank_gun_or_as_a_howitzer() {
    let gun = || duel("great-britain/light-howitzer: 25-pdr", "marder", 20).start();
    gun().fire(A, B).hit(3, "3").damage(3, "1");
    let shell = aim(Battery::Main, B, Mode::He);
    gun().order(A, Fire).shoot_with(&[shell]).hit(4, "4").roll("pins", "1").damage(5, "1");
}

#[test]
fn pen_depends_on_range_and_facing() {
    covers!(PENETRATION, OLD_PEN);
    for (range, need) in [(6.0, 3), (6.001, 4), (30.0, 4), (30.001, 5)] {
        struck(gun_at("sherman", range)).damage(need, "1");
    }
    for (quarters, need) in [(1, 3), (2, 2), (3, 3)] {
        struck(gun_at("sherman", 20).turned(B, quarters)).damage(need, "1").done();
    }
    struck(gun_at("sherman", 6).switch("old-pen", true)).damage(4, "3").done();
}

#[test]
fn shaped_charges_and_the_jagdtigers_gun_lose_nothing_at_range() {
    covers!(SHAPED, FULL_PEN);
    for range in [6, 24] {
        struck(duel("bazooka-team", "sherman", range)).damage(4, "1");
    }
    struck(duel("jagdtiger", "tiger-ii", 50)).damage(4, "1");
    struck(duel("jagdpanther", "tiger-ii", 50)).damage(5, "1");
}

#[test]
fn traits_change_what_armour_needs() {
    covers!(REINFORCED_FRONT, ARMOURED_ALL_ROUND, WEAK_SIDES, VULNERABLE, SCHURZEN);
    for (given, needs) in [
        (Trait::ReinforcedFront, [6, 4, 3]),
        (Trait::ArmouredAllRound, [5, 5, 5]),
        (Trait::WeakSides, [5, 3, 3]),
        (Trait::Vulnerable, [5, 3, 2]),
        (Trait::Schurzen, [5, 4, 3]),
    ] {
        for (quarters, need) in needs.into_iter().enumerate() {
            struck(gun_at("tiger-i", 20).with(B, given).turned(B, quarters)).damage(need, "1");
        }
    }
    for (quarters, need) in [(1, 4), (2, 2)] {
        struck(duel("bazooka-team", "panzer-iv: schurzen", 20).turned(B, quarters))
            .damage(need, "1");
    }
}

#[test]
fn frontal_armour_stops_small_arms_but_not_their_pin() {
    covers!(FRONTAL_ARMOUR);
    let jeep = || duel(RIFLES, "recce-jeep: sas-jeep, frontal-armour", 20);
    jeep().start().fire(A, B).hit(4, "66666").pins(B, 1).done();
    jeep().turned(B, 1).start().fire(A, B).hit(4, "61111").damage(6, "6").lost(B, true);
}

#[test]
fn a_damaged_soft_skin_is_simply_destroyed() {
    covers!(VEHICLE_DAMAGE, OLD_SOFT_SKINS);
    let shot = |old, faces| {
        let mut game =
            duel(RIFLES, "truck", 20).b(RIFLEMAN, 30, 30).switch("old-soft-skins", old).start();
        game.fire(A, B).hit(4, "44111").damage(6, faces);
        game
    };
    shot(false, "55").lost(B, false).pins(B, 1);
    shot(false, "56").is(B, Place::Destroyed);
    shot(true, "56").roll("damage result", "1").lost(B, false).pins(B, 2).shows(B, Down);
}

/// A turretless tank that is damaged superficially on a 3, fully on a 4 or 5 and massively on a 6.
fn damaged(face: &str) -> Game {
    let mut game = struck(gun_at("stug", 6));
    game.damage(3, face);
    game
}

fn is_immobilised(game: &Game) -> bool {
    game.board().unit(B).immobilised
}

#[test]
fn full_and_superficial_damage_have_their_own_results() {
    covers!(DAMAGE_RESULTS);
    const RESULT: &str = "damage result";
    damaged("2").pins(B, 1).bag(0, 2).done();
    for (damage, stunned, immobilised, on_fire) in
        [("3", "4", "5", "6"), ("4", "1", "2", "3"), ("5", "1", "2", "3")]
    {
        damaged(damage)
            .roll(RESULT, stunned)
            .pins(B, 2)
            .shows(B, Down)
            .expect(is_immobilised, false)
            .done();
        damaged(damage)
            .roll(RESULT, immobilised)
            .pins(B, 2)
            .shows(B, Down)
            .expect(is_immobilised, true);
        damaged(damage).roll(RESULT, on_fire).check(7, "34").shows(B, Down).done();
        damaged(damage).roll(RESULT, on_fire).check(7, "44").is(B, Place::Wrecked);
    }
    damaged("4").roll(RESULT, "4").is(B, Place::Wrecked);
    damaged("4").roll(RESULT, "2").wait_for_turn(2).cannot_order(B, Advance, DAMAGE_RESULTS);
}

#[test]
fn massive_damage_applies_two_results_and_a_second_immobilisation_destroys() {
    let mut game = damaged("6");
    game.roll("damage result", "1").roll("damage result", "3").check(6, "33").pins(B, 3).done();
    damaged("6").roll("damage result", "2").roll("damage result", "2").lost(B, true);
}

#[test]
fn a_wreck_is_impassable_hard_cover() {
    let wreck =
        || duel(RIFLEMAN, RIFLEMAN, 12).b("sherman", 30, 56).set(C, |it| it.place = Place::Wrecked);
    wreck().start().order(A, Run).cannot_go(10, SPACING);
    wreck().start().fire(A, B).hit(4, "4").damage(4, "4").save(4, "4");
}

#[test]
fn a_hit_from_above_on_an_open_top_or_any_hit_on_a_flame_tank_adds_1() {
    covers!(EXPOSED);
    let mut game = struck(duel("medium-mortar", "marder", 20));
    game.roll("pins", "1").damage(4, "4").roll("damage result", "6").is(B, Place::Wrecked);
    struck(gun_at("marder", 20)).damage(2, "2").roll("damage result", "6").check(7, "11");
    let flame_tank = gun_at("stug", 6).refit(|draft| {
        let gun = draft.units[B.index()].mounts()[0].weapon;
        draft.weapons[usize::from(gun.0)].traits |=
            sandtable_bolt_action::model::WeaponTrait::Flame;
    });
    struck(flame_tank).damage(3, "4").roll("damage result", "3").is(B, Place::Wrecked);
}

#[test]
fn a_turret_jams_on_a_4_toward_the_shot() {
    covers!(TURRET_JAM);
    let jolted = |face| {
        let mut game = struck(gun_at("sherman", 20).a(RIFLES, 50, 38));
        game.damage(4, "4").roll("damage result", "1").needing("turret jam", 4, face);
        game.wait_for_turn(2).order(B, Fire).test(7, "34");
        game
    };
    jolted("4").cannot_shoot(&[mount(1, D)], TURRET_JAM).shoot_with(&[mount(1, A)]);
    jolted("3").shoot_with(&[mount(1, D)]);
}

#[test]
fn what_cannot_damage_a_vehicle_pins_it_by_its_top_and_its_crew() {
    covers!(VEHICLE_PINS);
    duel(RIFLES, "scout-car V", 20).start().fire(A, B).hit(4, "66666").pins(B, 1).done();
    duel(RIFLES, "sherman I", 20).start().has_no_shot(A, VEHICLE_PINS);
    let rifle_at = |tank| duel("at-rifle-team", tank, 20);
    struck(rifle_at("sherman I")).pins(B, 1).done();
    struck(rifle_at("sherman R")).needing("to pin", 4, "4").pins(B, 1).done();
    struck(rifle_at("sherman R")).needing("to pin", 4, "3").pins(B, 0).done();
    rifle_at("sherman V").start().has_no_shot(A, VEHICLE_PINS);
    struck(rifle_at("t-70 V")).damage(6, "1").pins(B, 1);
}

#[test]
fn an_unreliable_vehicle_takes_an_extra_pin() {
    covers!(UNRELIABLE);
    struck(gun_at("sherman", 20).with(B, Trait::Unreliable)).damage(4, "1").pins(B, 2);
}
