//! Rules that players write as data, at each point where they can act.

use sandtable_core::odds::Method;
use sandtable_core::testing::{Conformance, bot_game};
use sandtable_core::{Analysis, Bot, BySide, Input, Presentation, Selection};
use serde_json::{Value, json};

use crate::cards::shelling;
use crate::report::says;
use crate::scenarios::{SMALL, built_in};
use crate::showing::ask;
use crate::table::*;

/// The answer to `question` under the house rules and `pack`, unless it is refused.
fn answer(pack: Pack, question: &Value) -> Option<Value> {
    let rules = Selection { packs: vec![pack], ..Default::default() };
    let rulebook = TideOfIron::rulebook_with(&rules.packs).unwrap_or_else(|why| panic!("{why}"));
    let calculator = TideOfIron::calculator(&rulebook.select(&rules).unwrap(), &rules.packs);
    Some(json!(calculator.ok().unwrap().answer(question, &mut Method::Exact).ok()?.flat()))
}

#[track_caller]
fn assert_close(said: &Value, expected: &Value, name: &Value) {
    match expected {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| assert_close(&said[key], it, name))
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, it)| assert_close(&said[at], it, name))
        }
        _ => {
            let error = said.as_f64().unwrap_or(0.0) - expected.as_f64().unwrap();
            assert!(error.abs() < 1e-9, "{name}: {said} for {expected}");
        }
    }
}

#[test]
fn odds_match_answers_that_were_computed_apart() {
    for line in include_str!("own-rules.jsonl").lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        case["question"].as_object_mut().unwrap().remove("game");
        let pack = Pack { name: "case".into(), text: case["pack"].as_str().unwrap().into() };
        match answer(pack, &case["question"]) {
            Some(said) => assert_close(&said, &case["expect"], &case["name"]),
            None => assert_eq!(case["expect"], "refused", "{}", case["name"]),
        }
    }
}

#[test]
fn each_fact_holds_when_the_question_says_so_and_not_otherwise() {
    let squad = json!({ "figures": ["regular", "regular"] });
    let plain = json!({ "action": "fire", "range": 3, "attacker": squad, "target": squad });
    let tank = |id: &str| json!({ "target": { "figures": [], "vehicle": id }, "range": 1 });
    let attacker = |fields: Value| json!({ "attacker": fields });
    let target = |fields: Value| json!({ "target": fields });
    let gun = json!({ "figures": ["machine-gun", "regular"] });
    let cases = [
        ("attacker.nation = 'germany'", attacker(json!({ "nation": "germany" }))),
        ("attacker.role = 'heavy-weapon'", attacker(gun.clone())),
        ("attacker.figures = 'machine-gun'", attacker(gun.clone())),
        ("attacker.figures = 'officer'", attacker(json!({ "figures": ["officer"] }))),
        ("attacker.men = 1", attacker(json!({ "figures": ["elite"] }))),
        ("attacker.state = 'pinned'", attacker(json!({ "state": "pinned" }))),
        ("attacker.specialization = 'medic'", attacker(json!({ "specialization": "medic" }))),
        ("attacker.wire = true", attacker(json!({ "wire": true }))),
        ("attacker.minefield = true", attacker(json!({ "minefield": true }))),
        ("attacker.desperate = true", attacker(json!({ "desperate": true }))),
        ("attacker.machine_guns_only = true", json!({ "attacker": gun, "mode": "rapid" })),
        ("target.terrain = 'building'", target(json!({ "terrain": "building" }))),
        ("target.fortification = 'trench'", target(json!({ "fortification": "trench" }))),
        ("target.fortification = 'pillbox'", target(json!({ "fortification": "pillbox" }))),
        ("target.level = { min = 1 }", target(json!({ "level": 2 }))),
        ("target.smoke = true", target(json!({ "smoke": true }))),
        ("target.tank_trap = true", target(json!({ "tank_trap": true }))),
        ("target.officer_in_hex = true", target(json!({ "officer_in_hex": true }))),
        ("target.medic_in_hex = true", target(json!({ "medic_in_hex": true }))),
        ("target.vehicle = 'sherman'", tank("sherman")),
        ("target.armoured = true", tank("m3a1")),
        ("target.traits = 'thick-armour'", tank("tiger-i")),
        ("target.traits = 'truck'", tank("gmc")),
        ("target.drive = 'half-tracked'", tank("m3a1")),
        ("target.role = 'heavy-vehicle'", tank("sherman")),
        ("attack = 'normal'", tank("sherman")),
        (
            "facing = 'flank'",
            json!({ "target": tank("sherman")["target"], "range": 1, "facing": "flank" }),
        ),
        ("elevation = 'above'", attacker(json!({ "level": 1 }))),
        ("elevation = 'below'", target(json!({ "level": 1 }))),
        ("range = { max = 2 }", json!({ "range": 2 })),
        ("band = 'long'", json!({ "range": 5 })),
        ("band = 'close'", json!({ "range": 1 })),
        ("mode = 'rapid'", json!({ "attacker": gun, "mode": "rapid" })),
        ("mode = 'overwatch'", json!({ "mode": "overwatch" })),
        ("mode = 'return-fire'", json!({ "mode": "return-fire" })),
        ("mode = 'fatigued-op-fire'", json!({ "mode": "fatigued-op-fire" })),
        ("extra_targets = 1", json!({ "extra_targets": 1 })),
        ("combined_with = 1", json!({ "mode": "overwatch", "combined_with": [squad] })),
        ("area = true", attacker(json!({ "figures": ["mortar"] }))),
        ("action = 'artillery'", json!({ "action": "artillery" })),
        ("dice = 4", json!({ "action": "artillery" })),
        ("round = { min = 3 }", json!({ "round": 3 })),
    ];
    for (when, change) in cases {
        let mut question = plain.clone();
        for (field, value) in change.as_object().unwrap() {
            match value.as_object() {
                Some(unit) => question[field].as_object_mut().unwrap().extend(unit.clone()),
                None => question[field] = value.clone(),
            }
        }
        let ban = || rule(&format!("at = 'firepower'; when = {{ {when} }}; forbid = true"));
        assert!(answer(ban(), &plain).is_some(), "{when} holds of the plain question");
        assert!(answer(pack(""), &question).is_some(), "{question} is refused anyway");
        assert!(answer(ban(), &question).is_none(), "{when} does not hold of {question}");
    }
}

#[test]
fn a_rule_changes_each_number_and_roll_of_a_shot() {
    let start = |lines| base().pack(rule(lines)).terrain("F1", "w").a("A1 rrrr").b("F1 rr").start();
    for (lines, [dice, need, cover, save]) in [
        ("at = 'range'; add = 1", [4, 5, 2, 5]),
        ("at = 'firepower'; halve = true", [2, 6, 2, 5]),
        ("at = 'to-hit'; add = 9", [4, 2, 2, 5]),
        ("at = 'cover'; set = 5", [4, 6, 5, 5]),
        ("at = 'defence'; add = 1", [4, 6, 2, 4]),
    ] {
        let mut game = start(lines);
        game.decide(fire(A1, B1)).rolls("attack", dice, need as u8, 1);
        game.rolls("defence", cover, save as u8, 1).saw(MINE);
    }
    for lines in
        ["at = 'range'; halve = true", "at = 'firepower'; add = -4", "at = 'to-hit'; add = -1"]
    {
        start(lines).forbids(MINE, fire(A1, B1));
    }
}

#[test]
fn only_the_total_of_the_games_cuts_and_a_rules_gain_stops_at_nothing() {
    let table = base().pack(rule("at = 'cover'; add = 4")).terrain("B1", "w");
    let mut game = table.a("A1 rr flamethrower").b("B1 rr").start();
    game.decide(fire(A1, B1)).rolls("attack", 4, 4, 1).rolls("defence", 1, 5, 1);
}

#[test]
fn thick_armour_is_no_use_when_even_a_six_fails() {
    let table = base().pack(rule("at = 'defence'; add = -2"));
    let mut game = table.a("A1 sherman").b("C1 tiger-i").start();
    game.decide(fire(A1, B1)).rolls("attack", 8, 5, 1).roll("defence", &[6; 6]).has(B1, "light");
}

#[test]
fn a_rule_changes_each_side_of_an_assault() {
    for (lines, [dice, need, cover, back, back_need]) in [
        ("at = 'assault-firepower'; when.charging = true; add = 2", [7, 4, 1, 3, 4]),
        ("at = 'assault-firepower'; when.enemy.nation = 'us'; halve = true", [5, 4, 1, 2, 4]),
        ("at = 'assault-hit'; when.unit.terrain = 'rough'; add = 1", [5, 4, 1, 3, 3]),
        (
            "at = 'assault-hit'; when = { supporters = 1, charging = true }; set = 5",
            [5, 5, 1, 3, 4],
        ),
        ("at = 'assault-cover'; when.enemy.men = 4; add = 2", [5, 4, 3, 3, 4]),
    ] {
        let table = base().pack(rule(lines)).terrain("B1", "r");
        let mut game = table.a("A1 rrrr").a("B2 rr").b("B1 rrr").start();
        game.decide(assault(A1, "B1", &[A2])).rolls("assault", dice, need as u8, 1);
        game.rolls("cover", cover, 5, 1).rolls("defenders", back, back_need as u8, 0).saw(MINE);
    }
    let table = base().pack(rule("at = 'assault-hit'; when.unit.men = 2; forbid = true"));
    let mut game = table.a("A1 rrrr").a("B2 rr").b("B1 rr").start();
    game.forbids(MINE, assault(A1, "B1", &[A2]));
    game.decide(assault(A1, "B1", &[])).rolls("assault", 4, 4, 0).is_quiet();
}

#[test]
fn movement_is_judged_where_the_action_began_and_is_reported() {
    let table =
        base().pack(rule("at = 'move'; when.terrain = 'woods'; add = 2")).terrain("A1", "w");
    let mut game = table.a("A1 rr").a("A2 rr").start();
    game.forbids(MOVEMENT, advance(A2, "B2 C2 D2 E2 F2"));
    says(
        game.decide(advance(A1, "B1 C1 D1 E1 F1 G1")).has(A1, "G1").saw(MINE),
        "has 6 movement points",
    );

    let table = base().pack(rule("at = 'move'; when.action = 'fire-and-move'; forbid = true"));
    let mut game = table.a("A1 rr").b("C1 rr").start();
    game.forbids(MINE, Decision::FireAndMove(shot(&[A1], &[B1])))
        .decide(advance(A1, "B1"))
        .saw(MINE);
}

#[test]
fn a_bog_test_asks_about_the_hex_that_it_is_for() {
    let table = with(H_BOG).pack(rule("at = 'bog'; when.terrain = 'woods'; add = -2"));
    let mut game = table.terrain("A1", "r").terrain("B1", "w").a("A1 sherman").start();
    let plan = ask(
        &game,
        json!({"kind": "plan", "unit": 0, "action": "advance", "route": [{"to": "B1"}]}),
    );
    assert_eq!(
        plan["warnings"],
        json!(["17% to bog down leaving A1", "50% to bog down entering B1"])
    );
    game.decide(advance(A1, "B1")).rolls("bog", 1, 2, 1).rolls("bog", 1, 4, 1).saw(MINE);
}

#[test]
fn shells_that_a_rule_makes_useless_are_reported() {
    let table = base().pack(rule("at = 'to-hit'; when.target.terrain = 'building'; add = -2"));
    let mut game =
        shelling(table.terrain("C1", "b").a("A1 rr").b("C1 rr"), "registered-target", "C1");
    says(game.is_quiet().saw(MINE), "They have no effect on C1.");
}

#[test]
fn a_preview_names_the_rule_and_prices_it() {
    let game = base().pack(rule("at = 'to-hit'; reroll = 'failures'")).a("A1 r").b("B1 r").start();
    let offer =
        &ask(&game, json!({"kind": "aim", "unit": 0, "hex": "B1", "with": []}))["offers"][0];
    assert_eq!(offer["choice"]["hint"], "1 die at 4+ with re-rolls, no defence: 75% destroyed");
    assert!(offer["odds"]["rolls"][0]["modifiers"].to_string().contains("My rule"));
}

#[test]
fn a_set_up_stores_the_rules_that_are_on() {
    let packs = [rule("at = 'to-hit'; when.target.nation = 'germany'; add = 1")];
    let stored = json!(set_up(SMALL, &["hulldown"], &packs));
    let setup: Setup = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(json!(setup), stored);
    let text = "When the target's nation is Germany, add 1 to the attack roll.";
    assert_eq!(TideOfIron::brief(&setup).own_rules[0].text, text);
    assert_eq!(TideOfIron::rulebook(&setup).title(MINE), "My rule");
    assert!(TideOfIron::set_up_with(SMALL, &[], &packs).unwrap().rules.own.is_empty());
}

#[test]
fn a_rule_that_can_never_apply_is_refused() {
    for (lines, cause) in [
        ("at = 'cover'; when.target = { vehicle = true, state = 'pinned' }", "both a squad and"),
        ("at = 'cover'; when.attacker = { figures = 'elite', drive = 'wheeled' }", "both a squad"),
        ("at = 'bog'; when.unit.vehicle = false", "only vehicles"),
        ("at = 'assault-cover'; when.charging = true", "only the defenders"),
        ("at = 'to-hit'; when = { band = 'close', range = 3 }", "not in that band"),
        ("at = 'to-hit'; when = { band = 'long', mode = 'fire-and-move' }", "never at long range"),
        ("at = 'to-hit'; when = { area = true, mode = 'rapid' }", "an area attack is always"),
        ("at = 'to-hit'; when = { action = 'artillery', range = 3 }", "artillery has no"),
        ("at = 'range'; when.band = 'close'", "`band` is not known at `range`"),
    ] {
        let fault = TideOfIron::rulebook_with(&[rule(&format!("{lines}; add = 1"))])
            .unwrap_err()
            .to_string();
        assert!(fault.starts_with("mine.toml, line 6") && fault.contains(cause), "{fault}");
    }
}

/// Every input of one game of Crossroads between two `quick`s.
fn inputs(switches: &[&str], packs: &[Pack]) -> Vec<Input<Decision>> {
    let setup = set_up(TideOfIron::SCENARIOS[0].text, switches, packs);
    bot_game::<TideOfIron>(&setup, BySide::from_fn(|_| Bot::Quick), 1).map(|it| it.0).collect()
}

/// Otherwise the lab would measure how the bots reckon, and not the rule.
#[test]
fn a_rule_that_never_comes_up_changes_no_game() {
    let house = built_in("crossroads", "house").rules.switches.ids();
    let idle = rule("at = 'to-hit'; when.round = 50; add = 1");
    assert!(inputs(&house, &[idle]) == inputs(&house, &[]));
}

#[test]
fn cover_that_changes_with_the_round_is_not_remembered_from_an_earlier_one() {
    let later = [rule("at = 'cover'; when.round = 2; add = 4")];
    let setup = set_up(TideOfIron::SCENARIOS[0].text, &[], &later);
    Conformance::<TideOfIron>::new(setup).bots(Bot::Quick, Bot::Quick).probe_every(2).run([1]);
}

#[test]
fn quick_picks_the_target_that_a_rule_favours() {
    for (state, target) in [("rough", B1), ("clear", B2)] {
        let lines = format!("at = 'to-hit'; when.target.terrain = '{state}'; reroll = 'failures'");
        let table =
            base().pack(rule(&lines)).pack(pack("terrain.rough.cover = 0")).terrain("D1", "r");
        let game = table.a("A1 gr").b("D1 rrrr").b("C3 rrrr").start();
        let prompt = TideOfIron::prompt(&game.setup, &game.view(Side::A)).unwrap();
        let Decision::Fire(shot) = &prompt.choices[0].decision else { panic!("{prompt:?}") };
        assert_eq!(shot.targets[0], target);
    }
}

#[test]
fn a_copy_of_a_built_in_switch_gives_its_odds() {
    let examples = TideOfIron::vocabulary(&[]).unwrap().examples;
    let copy = examples.iter().find(|it| it.copies == Some(H_HULLDOWN)).unwrap();
    let table =
        base().pack(Pack { name: "copy".into(), text: copy.pack.clone() }).terrain("C1", "1");
    let mut game = table.a("A1 sherman").b("C1 panzer-iv").start();
    game.decide(fire(A1, B1)).rolls("attack", 8, 5, 1).rolls("defence", 5, 5, 1);
    assert_eq!(examples.iter().filter(|it| it.copies.is_some()).count(), 7);
    assert_eq!(examples.iter().filter(|it| it.copies.is_none()).count(), 5);
}
