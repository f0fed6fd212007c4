//! The answers to questions, against attacks made on a map.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sandtable_core::Selection;
use sandtable_core::odds::Method;
use sandtable_core::testing::assert_fair_debriefs;
use serde_json::{Value, json};

use crate::table::*;

fn answer(on: &[&str], question: Value) -> Value {
    let oracle = TideOfIron::oracle(on, &[]).ok().unwrap();
    json!(oracle.answer(&question, &mut Method::Exact).unwrap().flat())
}

/// A unit of a question, from the word that [`Table::a`] takes.
fn described(word: &str) -> Value {
    figures(word).map_or(json!({ "vehicle": word }), |figures| json!({ "figures": figures }))
}

proptest! {
    #![proptest_config(Config { cases: 30, rng_seed: RngSeed::Fixed(1944), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fire_on_a_map_agrees_with_the_odds(
        firer in prop::sample::select(&["A1 rrrr", "A1 eeeo", "A1 gr", "A1 sherman east"][..]),
        target in prop::sample::select(&["C1 rr", "C1 eeor", "C1 m3a1", "C1 panzer-iv west"][..]),
        (symbol, terrain) in prop::sample::select(&[(".", "clear"), ("w", "woods")][..]),
        switches in prop::sample::subsequence(&[H_SUPPRESS, H_MG_FP, H_MG_ARMOUR, H_ARMOUR][..], 0..=4),
    ) {
        let table = switches.into_iter().fold(base(), Table::and);
        let mut game = table.terrain("C1", symbol).a(firer).b(target).start();
        let on = game.setup.rules.switches.ids();
        let [attacker, mut target] = [firer, target].map(|it| described(it.split(' ').nth(1).unwrap()));
        target["terrain"] = terrain.into();
        let question = json!({ "action": "fire", "range": 2, "attacker": attacker, "target": target });
        let is_lost = |state: &State| state[B1].place == Place::Lost;
        game.decide(fire(A1, B1)).assert_odds(&on, &question, "/state/removed", is_lost);
        let is_ready = |state: &State| !is_lost(state) && state[B1].condition == Condition::Ready;
        game.assert_odds(&on, &question, "/state/ready", is_ready);
    }
}

#[test]
fn combined_fire_pools_dice_in_the_base_game_and_attacks_twice_under_the_house_rule() {
    let squad = described("rr");
    let question = json!({ "action": "fire", "range": 1, "attacker": squad, "combined_with": [squad], "target": described("rrrr") });
    let house = TideOfIron::RULEBOOK.select(&Selection::default()).unwrap();
    for (on, dice) in [(&[][..], 3), (&house, 4)] {
        let unharmed = answer(on, question.clone())["hits"][0].as_f64().unwrap();
        assert!((unharmed - 0.5f64.powi(dice)).abs() < 1e-12);
    }
}

#[test]
fn artillery_rolls_its_dice_against_the_targets_cover() {
    let question = json!({ "action": "artillery", "dice": 3, "target": described("rrrr") });
    assert!((answer(&[], question)["mean"]["hits"].as_f64().unwrap() - 1.0).abs() < 1e-12);
}

#[test]
fn debriefs_of_the_first_scenario_are_fair() {
    let house = TideOfIron::RULEBOOK.select(&Selection::default()).unwrap();
    let setup = TideOfIron::set_up(TideOfIron::SCENARIOS[0].text, &house).unwrap();
    assert_fair_debriefs::<TideOfIron>(setup, 10);
}
