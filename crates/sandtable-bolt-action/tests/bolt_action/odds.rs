//! The answers to questions, against melees walked roll by roll and attacks made on a table.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::combat::{Approach, Fight, FightEnds, Fighters, Melee, Troops};
use sandtable_bolt_action::play::State;
use sandtable_core::odds::Method;
use sandtable_core::questions::Figure;
use sandtable_core::testing::assert_fair_debriefs;
use sandtable_core::{Analysis, Content, Log, Selection};
use serde_json::json;

use crate::umpire::*;

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() }
}

fn switches() -> impl Strategy<Value = Vec<&'static str>> {
    // Exceptional damage stops an attack for the firer's decision.
    let without = vec![EXCEPTIONAL_DAMAGE.id().into()];
    let old = RULEBOOK
        .select(&Selection { preset: Some("2e".into()), without, ..Selection::default() })
        .unwrap();
    prop_oneof![Just(Vec::new()), Just(old.clone()), prop::sample::subsequence(old, 0..20)]
}

fn fighters(side: Side) -> impl Strategy<Value = Fighters> {
    (1..9u8, 0..9u8, 0..3u8, 3..6u8, any::<[bool; 2]>()).prop_map(
        move |(men, tough, unarmed, damage_value, [fanatics, boots])| {
            let mut troops = Troops { damage_value, ..Troops::infantry(side, men) };
            troops.nation = fanatics.then_some(Nation::Japan);
            troops.characteristic = boots.then_some(Characteristic::ToughAsOldBoots);
            let unarmed = unarmed.min(men);
            Fighters { troops, tough: tough.min(men - unarmed), unarmed }
        },
    )
}

fn table(a: &str, b: &str, range: u8, on: &[&'static str]) -> Layout {
    on.iter().fold(duel(a, b, range), |layout, id| layout.switch(id, true))
}

fn is_gone(state: &State) -> bool {
    matches!(state.position.units[B.index()].place, Place::Destroyed | Place::Wrecked)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_table_of_rounds_agrees_with_walking_a_melee(
        attacker in fighters(Side::A), defender in fighters(Side::B), defended: bool, on in switches(),
    ) {
        let rules = table(RIFLES, RIFLES, 5, &on).start().board().ruleset();
        let approach = if defended { Approach::Defended } else { Approach::Open };
        let fight = Fight { rules, sides: [attacker, defender], approach };
        let figures = |FightEnds { odds, losses }| [vec![odds.attacker_wins, odds.both_destroyed], losses.concat()].concat();
        let tabled = figures(FightEnds::of(&fight, &mut Method::Exact));
        let walked = figures(FightEnds::after(Melee::start(&fight, &mut Log::off()), &fight, &mut Method::Exact));
        prop_assert!(tabled.iter().zip(&walked).all(|(x, y)| (x - y).abs() < 1e-12), "{tabled:?}\n{walked:?}");
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn shots_at_men_on_a_table_agree_with_the_odds(
        weapon in prop::sample::select(&["mmg", "hmg"][..]), men in 2..6u8, pins in 0..9u8, range in 7..16u8, down: bool, on in switches(),
    ) {
        let mut layout = table(&format!("{weapon}-team"), RIFLES, range, &on).reduced(B, men.into()).pinned(B, pins);
        layout = layout.ordered(B, if down { Down } else { Fire });
        let mut game = layout.start();
        game.fire(A, B);
        let question = json!({
            "action": "shoot", "attacker": { "weapons": { weapon: 1 } }, "range": range,
            "target": { "men": men, "pins": pins, "down": down },
        });
        game.0.assert_odds(&on, &question, "/destroyed", is_gone);
    }

    #[test]
    fn shots_at_vehicles_on_a_table_agree_with_the_odds(
        gun in prop::sample::select(&["medium-at-gun", "heavy-at-gun", "super-heavy-at-gun"][..]),
        target in prop::sample::select(&["truck", "panzer-iv", "t-70"][..]), range in 3..40u8, on in switches(),
    ) {
        // A unit that has yet to act keeps the turn from ending, which would strand an empty truck.
        let mut game = table(gun, target, range, &on).ordered(B, Fire).a(RIFLEMAN, 70, 70).start();
        game.fire(A, B);
        let question = json!({ "action": "shoot", "attacker": { "unit": gun }, "target": { "unit": target }, "range": range });
        game.0.assert_odds(&on, &question, "/destroyed", is_gone);
    }

    #[test]
    fn assaults_on_a_table_agree_with_the_odds(men in [2..6u8, 2..6u8], walled: bool, on in switches()) {
        let layout = table(RIFLES, RIFLES, 5, &on).reduced(A, men[0].into()).reduced(B, men[1].into());
        let mut game = if walled { layout.across("wall", 58) } else { layout }.start();
        game.assault(A, B).charge();
        let question = json!({ "action": "assault", "attacker": { "men": men[0] }, "target": { "men": men[1] }, "defensive_position": walled });
        let wins = |state: &State| is_gone(state) && state.position.units[A.index()].place == Place::Table;
        game.0.assert_odds(&on, &question, "/attacker_wins", wins);
    }
}

#[test]
fn debriefs_of_the_starter_battle_are_fair() {
    let setup = BoltAction::set_up(BoltAction::SCENARIOS[0].text, &[]).unwrap();
    assert_fair_debriefs::<BoltAction>(setup, 10);
}

/// The chance that answers to `key`.
fn chance_of(key: &str, on: &[&str], question: serde_json::Value) -> f64 {
    let answer = BoltAction::oracle(on, &[]).unwrap().answer(&question, &mut Method::Exact);
    let measure = answer.ok().and_then(|it| it.measures.into_iter().find(|it| it.key == key));
    match measure.map(|it| it.figure) {
        Some(Figure::Chance(chance)) => chance,
        other => panic!("{question} gives {other:?} for {key}"),
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "expected {expected}, found {found}");
}

#[test]
fn the_released_rules_spare_a_seasoned_german_squad_its_dead_nco() {
    let passes = |on: &[&str], quality| {
        let unit = json!({"nation": "germany", "quality": quality, "pins": 1, "leader_dead": true});
        chance_of("pass", on, json!({"action": "order-test", "unit": unit}))
    };
    assert_near(passes(&[], "regular"), 21.0 / 36.0);
    assert_near(passes(&["released-germany"], "regular"), 26.0 / 36.0);
    assert_near(passes(&["released-germany"], "inexperienced"), 15.0 / 36.0);
}

#[test]
fn questions_know_gun_shields_collapses_ramming_and_unarmed_men() {
    let shot = json!({"action": "shoot", "range": 12, "attacker": {"weapons": {"rifle": 1}},
        "target": {"men": 1, "traits": ["gun-shield"]}});
    assert_near(chance_of("destroyed", &[], shot), 0.5 * 0.5 * 4.0 / 6.0);

    // Nine hits cannot halve so large a unit, so only a collapse destroys it.
    let shell = json!({"action": "shoot", "range": 20, "cover": "building",
        "attacker": {"weapons": {"medium-howitzer": 1}}, "target": {"men": 20}});
    assert_near(chance_of("destroyed", &[], shell), 0.5 * 6.0 / 36.0);

    let order = json!({"action": "order-test", "order": "assault", "target_is_tank": true,
        "unit": {"damage_value": 9}});
    assert_near(chance_of("pass", &[], order), 15.0 / 36.0);
    let ram = json!({"action": "assault", "attacker": {"damage_value": 9}, "target": {"damage_value": 9}});
    let (full, superficial) = (0.5 + 10.0 / 216.0, 10.0 / 216.0);
    assert_near(
        chance_of("attacker_destroyed", &[], ram),
        (21.0 * full + 15.0 * superficial) / 36.0,
    );

    let fight =
        json!({"action": "assault", "attacker": {"men": 1}, "target": {"men": 1, "unarmed": 1}});
    assert_near(chance_of("attacker_wins", &[], fight.clone()), 1.0);
    assert_near(chance_of("attacker_wins", &["unarmed-fight"], fight), 1.0 / 3.0);
}
