//! Rules that players write as data, at each point where they can act.

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::content::own_rules::EXAMPLES;
use sandtable_bolt_action::model::Action;
use sandtable_bolt_action::play::DecisionPoint;
use sandtable_core::odds::Method;
use sandtable_core::own_rules::{OwnRule, pack_text, written_in};
use sandtable_core::testing::{bot_game, random_rules};
use sandtable_core::{
    Analysis, Bot, BySide, Content, Game as _, Log, Pack, Pending, Players, Presentation,
    ProblemKind, Rejection, Selection, apply,
};
use serde_json::{Value, json};

use crate::odds::{answer_under, assert_same_odds, second_edition, shot, table, with};
use crate::umpire::*;

fn pack(text: &str) -> Pack {
    Pack { name: "club.toml".into(), text: text.into() }
}

fn rule(lines: &str) -> Pack {
    pack(&format!("game = 'bolt-action'\n[[rules]]\nid = 'ours'\n{lines}"))
}

fn answer(pack: Pack, question: &Value) -> Result<Value, Rejection> {
    let rules = Selection { packs: vec![pack], ..Selection::default() };
    let rulebook = BoltAction::rulebook_with(&rules.packs).unwrap_or_else(|why| panic!("{why}"));
    let calculator = BoltAction::calculator(&rulebook.select(&rules).unwrap(), &rules.packs);
    Ok(json!(calculator.unwrap().answer(question, &mut Method::Exact)?.flat()))
}

fn agrees(said: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(fields) => fields.iter().all(|(key, field)| agrees(&said[key], field)),
        Value::Array(items) => (0..).zip(items).all(|(at, item)| agrees(&said[at], item)),
        _ => (said.as_f64().unwrap_or(0.0) - expected.as_f64().unwrap()).abs() < 1e-9,
    }
}

#[test]
fn odds_match_answers_that_were_computed_apart() {
    for line in include_str!("own-rules.jsonl").lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        case["question"].as_object_mut().unwrap().remove("game");
        let right = match answer(pack(case["pack"].as_str().unwrap()), &case["question"]) {
            Ok(said) => case["expect"].is_object() && agrees(&said, &case["expect"]),
            Err(Rejection::Refused(it)) => case["expect"] == "refused" && it.rule.id() == "own-1",
            Err(other) => panic!("{other}"),
        };
        assert!(right, "{}", case["name"]);
    }
}

#[test]
fn each_fact_holds_when_the_question_says_so_and_not_otherwise() {
    let rifles = json!({ "weapons": { "rifle": 4 } });
    let shoot = json!({ "action": "shoot", "range": 18, "attacker": rifles, "target": rifles });
    let assault = json!({ "action": "assault", "attacker": rifles, "target": rifles });
    let test = json!({ "action": "order-test", "unit": { "men": 5, "pins": 1 } });
    let firer = |fields: Value| json!({ "attacker": fields });
    let target = |fields: Value| json!({ "target": fields });
    let mortar = json!({ "weapons": { "rifle": 0, "light-mortar": 1 } });
    let tank = json!({ "unit": "sherman", "weapons": null });
    let shots = [
        ("weapon = 'lmg'", firer(json!({ "weapons": { "lmg": 1 } }))),
        ("range = { max = 17.5 }", json!({ "range": 17.5 })),
        ("order = 'ambush'", json!({ "order": "ambush" })),
        ("cover = ['hard', 'bunker']", json!({ "cover": "bunker" })),
        ("facing = 'side'", json!({ "facing": "side" })),
        ("point_blank = true", json!({ "range": 6 })),
        ("long_range = false", json!({ "range": 12 })),
        ("scope = true", json!({ "scope": true })),
        ("he = true, indirect = true", firer(mortar.clone())),
        ("ranging_shot = 3", json!({ "attacker": mortar, "ranging_shot": 3 })),
        ("under_template = 2", json!({ "attacker": mortar, "under_template": 2 })),
        ("turn = { min = 2 }", json!({ "turn": 2 })),
        ("attacker.nation = 'japan'", firer(json!({ "nation": "japan" }))),
        ("attacker.characteristic = 'vengeance'", firer(json!({ "characteristic": "vengeance" }))),
        ("attacker.quality = 'veteran'", firer(json!({ "quality": "veteran" }))),
        ("attacker.men = 7", firer(json!({ "men": 7 }))),
        ("attacker.weapons = 'machine-gun'", firer(json!({ "weapons": { "lmg": 1 } }))),
        ("attacker.traits = 'gyro-stabilized'", firer(json!({ "traits": ["gyro-stabilized"] }))),
        ("attacker.moved = true", json!({ "order": "advance" })),
        ("attacker.no_loader = true", firer(json!({ "weapons": { "lmg": 1 }, "no_loader": true }))),
        ("attacker.unit = 'sherman', attacker.role = 'tank'", firer(tank.clone())),
        ("attacker.mobility = 'tracked', attacker.kind = 'vehicle'", firer(tank)),
        ("target.vehicle = true, target.damage_value = 6", target(json!({ "damage_value": 6 }))),
        ("target.immobilised = true", target(json!({ "damage_value": 6, "immobilised": true }))),
        ("target.team = true", target(json!({ "weapons": { "rifle": 0, "mmg": 1 } }))),
        ("target.traits = 'stubborn'", target(json!({ "traits": ["stubborn"] }))),
        ("target.terrain = 'woods'", target(json!({ "terrain": "Woods" }))),
        ("target.pins = 2", target(json!({ "pins": 2 }))),
        ("target.unarmed = 1", target(json!({ "unarmed": 1 }))),
        ("target.morale_bonus = 2", target(json!({ "morale_bonus": 2 }))),
        ("target.down = true", target(json!({ "down": true }))),
        ("target.hidden = true", target(json!({ "hidden": true }))),
        ("target.leader_dead = true", target(json!({ "leader_dead": true }))),
        ("target.medic_near = true", target(json!({ "medic_near": true }))),
        ("target.kempeitai_near = true", target(json!({ "kempeitai_near": true }))),
    ];
    let melees = [
        ("enemy.quality = 'veteran', charging = true", target(json!({ "quality": "veteran" }))),
        ("defensive_position = true", json!({ "defensive_position": true })),
        ("cover = 'building'", json!({ "cover": "building" })),
    ];
    let tests = [
        ("order = 'assault'", json!({ "order": "assault" })),
        ("target_in_reach = true", json!({ "order": "assault", "target_in_reach": true })),
        ("target_is_tank = true", json!({ "order": "assault", "target_is_tank": true })),
        ("enemy_within_12 = true", json!({ "enemy_within_12": true })),
        ("commissar_within_6 = true", json!({ "commissar_within_6": true })),
        ("from_reserve = true", json!({ "from_reserve": true })),
        ("tiger_in_sight = true", json!({ "tiger_in_sight": true })),
    ];
    let all =
        [("to-hit", shoot, &shots[..]), ("melee", assault, &melees), ("order-test", test, &tests)];
    for (at, plain, cases) in all {
        // One pack with a switch for each case, since reading packs is the slow part.
        let entry = |(index, (when, _)): (usize, &(&str, Value))| {
            format!("[[rules]]\nid = 'case-{index}'\nat = '{at}'\nwhen = {{ {when} }}\nadd = 1\n")
        };
        let entries: String = cases.iter().enumerate().map(entry).collect();
        let ids: Vec<_> = (0..cases.len()).map(|index| format!("case-{index}")).collect();
        let on: Vec<_> = ids.iter().map(String::as_str).collect();
        let packs = [pack(&format!("game = 'bolt-action'\n{entries}"))];
        let calculator = BoltAction::calculator(&on, &packs).unwrap_or_else(|why| panic!("{why}"));
        let steps = |question: &Value| {
            let answer = calculator.answer(question, &mut Method::Exact);
            json!(answer.unwrap_or_else(|why| panic!("{question}: {why}")).steps).to_string()
        };
        assert!(!steps(&plain).contains("case-"), "{}", steps(&plain));
        for ((when, change), id) in cases.iter().zip(&ids) {
            let mut question = plain.clone();
            sandtable_core::merge(&mut question, change);
            assert!(steps(&question).contains(&format!("\"{id}\"")), "{when}");
        }
    }
}

#[test]
fn a_rule_changes_range_and_shots_or_holds_a_weapon_back() {
    let longer = ["at = 'range'\nwhen.weapon = 'rifle'\nadd = 6"];
    duel(RIFLES, RIFLES, 30).rule(&longer).start().fire(A, B).hit(4, "11111").saw(OURS).done();
    duel(RIFLES, RIFLES, 31).rule(&longer).start().has_no_shot(A, WEAPONS);
    duel(RIFLES, RIFLES, 13).rule(&["at = 'range'\nhalve = true"]).start().has_no_shot(A, OURS);

    let more = ["at = 'shots'\nadd = 2", "at = 'shots'\nhalve = true"];
    duel("mmg-team", RIFLES, 20).rule(&more).start().fire(A, B).hit(4, "1111").done();
    duel(RIFLES, RIFLES, 20).rule(&["at = 'shots'\nadd = -1"]).start().has_no_shot(A, OURS);

    let ban = ["at = 'shots'\nwhen.weapon = 'machine-gun'\nforbid = true"];
    duel("mmg-team", RIFLES, 20).rule(&ban).start().has_no_shot(A, OURS);
    // The gunner has nothing else, but his loader is free to fire a rifle.
    let mut game = duel("infantry-section: lmg", RIFLES, 20).rule(&ban).start();
    game.fire(A, B).hit(4, "1111").saw(OURS).done();
}

#[test]
fn each_man_is_judged_at_his_own_range() {
    let far = ["at = 'to-hit'\nwhen.range.min = 20.01\nadd = -1"];
    let mut game = duel(RIFLES, RIFLES, 20).reduced(B, 2).rule(&far).start();
    game.fire(A, B).hit(4, "11").hit(5, "111").done();
}

#[test]
fn a_handful_and_its_rerolls_are_one_roll_that_the_report_names() {
    let entries = ["at = 'to-hit'\nreroll = 'ones'", "at = 'damage'\nreroll = 1"];
    let mut game = duel(RIFLES, RIFLES, 20).rule(&entries).start();
    game.fire(A, B).hit(4, "1124461").damage(4, "1225").men(B, 4).done();
    let report = game.0.report();
    assert!(report.contains("(Ours: re-roll 1s)") && report.contains("one failed die"), "{report}");
}

#[test]
fn against_armour_dice_are_rerolled_one_by_one_until_the_count_is_spent() {
    let layout = duel("hmg-team", "sdkfz-251", 12).rule(&["at = 'damage'\nreroll = 1"]);
    let mut game = layout.a(RIFLEMAN, 70, 70).start();
    game.fire(A, B).hit(4, "441111").roll("to damage", "2").damage(6, "3").damage(6, "4");
    game.saw(OURS).done();

    let layout = duel("medium-at-gun", "sherman", 20).across("wall", 43).ordered(B, Fire);
    let mut game = layout.rule(&["at = 'save'\nreroll = 'ones'"]).start();
    game.fire(A, B).hit(3, "6").damage(4, "6").roll("cover save", "1").roll("cover save", "4");
    game.lost(B, false).done();
}

#[test]
fn a_rule_grants_or_denies_a_save_and_can_put_men_beyond_harm() {
    let hit = |layout: Layout, entry| {
        let mut game = layout.rule(&[entry]).start();
        game.fire(A, B).hit(4, "41111");
        game
    };
    let open = || duel(RIFLES, RIFLES, 20);
    hit(open(), "at = 'save'\nadd = 1").damage(4, "4").save(6, "6").men(B, 5).saw(OURS);
    let walled = open().across("wall", 42);
    hit(walled, "at = 'save'\nforbid = true").damage(4, "4").men(B, 4).saw(OURS).done();
    hit(open(), "at = 'damage'\nadd = -3").pins(B, 1).saw(OURS).done();
}

#[test]
fn rules_change_the_pins_their_die_and_the_roll_to_pin() {
    let burst = |target, entries: &[&str]| {
        let mut game =
            duel("mmg-team", target, 20).ordered(B, Fire).rule(entries).a(RIFLEMAN, 70, 70).start();
        game.fire(A, B).hit(4, "411111");
        game
    };
    let dice = ["at = 'pin-die'\nset = 2", "at = 'pins'\nadd = 1"];
    burst(RIFLES, &dice).roll("pins", "4").damage(4, "1").pins(B, 3).done();
    burst("sherman", &["at = 'to-pin'\nset = 5"]).needing("to pin", 5, "5").pins(B, 1).saw(OURS);
}

#[test]
fn ambush_is_an_order_of_its_own_and_reaction_fire_is_not() {
    let keen = ["at = 'to-hit'\nwhen.order = 'ambush'\nadd = 1"];
    let mut game = duel(RIFLES, RIFLES, 10).rule(&keen).start();
    game.assault(A, B).shoot(A).hit(4, "11111");

    let mut game = duel(RIFLES, RIFLES, 20).ordered(B, Ambush).rule(&keen).start();
    game.order(A, Run).go(1);
    game.decide(Decision::Ambush { unit: B, after: 1, aims: vec![main_at(A)] }).hit(3, "11111");
}

#[test]
fn terrain_is_where_at_least_half_of_a_unit_stands() {
    let hidden = ["at = 'to-hit'\nwhen.target.terrain = 'crops'\nadd = -1"];
    for (right, need) in [(34, 5), (32, 4)] {
        let layout = duel(RIFLES, RIFLES, 20).area("crops", [28, 37, right, 41]);
        layout.rule(&hidden).start().fire(A, B).hit(need, "11111");
    }
}

#[test]
fn rules_change_tests_and_checks_which_are_taken_again_once() {
    let pinned = || duel(RIFLES, RIFLES, 20).pinned(A, 2);
    let again = ["at = 'order-test'\nadd = -2", "at = 'order-test'\nreroll = 'failures'"];
    pinned().rule(&again).start().order(A, Run).test(5, "66").test(5, "33").shows(A, Down);
    let fear = ["at = 'fear'\nwhen.order = 'run'\nadd = -1"];
    duel(RIFLES, RIFLES, 20).rule(&fear).start().order(A, Run).test(8, "44").saw(OURS).go(1);

    // The pins are those that it had before the shooting.
    let shaky = ["at = 'morale-check'\nwhen.unit.pins = 0\nreroll = 'successes'"];
    let mut game = duel(RIFLES, RIFLES, 20).rule(&shaky).start();
    game.fire(A, B).hit(4, "44411").damage(4, "444").check(8, "11").check(8, "66").lost(B, true);
}

#[test]
fn a_morale_check_during_a_charge_has_the_order_to_assault() {
    for (order, need) in [("assault", 5), ("run", 8)] {
        let wavering = format!("at = 'morale-check'\nwhen.order = '{order}'\nadd = -3");
        let mut game = duel(RIFLES, RIFLES, 10).rule(&[wavering.as_str()]).start();
        game.assault(A, B).shoot(A).hit(4, "44411").damage(4, "444").check(need, "11");
    }
}

#[test]
fn the_men_under_a_template_are_known_when_the_range_is_judged() {
    let ban = || rule("at = 'range'\nwhen.under_template = { min = 3 }\nforbid = true");
    let shell = |men: u8| {
        let attacker = json!({ "weapons": { "medium-howitzer": 1 } });
        json!({
            "action": "shoot", "range": 18, "under_template": men,
            "attacker": attacker, "target": { "men": 9 },
        })
    };
    assert!(answer(ban(), &shell(2)).is_ok());
    assert!(matches!(answer(ban(), &shell(3)), Err(Rejection::Refused(_))));
}

#[test]
fn rules_change_moves_and_forbid_orders_but_never_down() {
    let mud = ["at = 'move'\nwhen.order = 'run'\nadd = -3"];
    duel(RIFLES, RIFLES, 30).rule(&mud).start().order(A, Run).go_at_most(9, MOVE_RATES).saw(OURS);
    duel(RIFLES, RIFLES, 30).rule(&mud).start().order(A, Advance).go_at_most(6, MOVE_RATES);

    let mut game = duel(RIFLES, RIFLES, 10).rule(&["at = 'order-test'\nforbid = true"]).start();
    game.cannot_order(A, Fire, OURS).cannot_assault(A, B, OURS).order(A, Down).saw(OURS);
    let mut game = duel(RIFLES, RIFLES, 10).rule(&["at = 'move'\nforbid = true"]).start();
    game.cannot_order(A, Advance, OURS).order(A, Fire);
}

#[test]
fn rules_change_blows_and_tough_fighters_reroll_only_once() {
    let charge = |layout: Layout, entry| {
        let mut game = layout.rule(&[entry]).start();
        game.assault(A, B).charge();
        game
    };
    let near = || duel(RIFLES, RIFLES, 5);
    charge(near(), "at = 'melee'\nwhen.charging = true\nadd = 1")
        .blows(3, "31111")
        .blows(4, "11111")
        .lost(B, true);
    let mut game = charge(near().with(A, Trait::ToughFighters), "at = 'melee'\nreroll = 'ones'");
    game.blows(4, "11144").needing("tough fighters", 4, "111").blows(4, "122221").lost(B, true);
    // With nobody able to strike, the assault fails.
    charge(near(), "at = 'melee'\nadd = -3").lost(A, true).saw(OURS);

    let ban = ["at = 'melee'\nwhen = { charging = true, enemy.men.min = 5 }\nforbid = true"];
    near().rule(&ban).start().cannot_assault(A, B, OURS);
}

#[test]
fn a_nation_from_a_pack_gets_its_rules() {
    let italy = rule(
        "at = 'order-test'\nwhen.unit.nation = 'Italy'\nadd = -1\n\
         [nations.italy]\nname = 'Italy'\nshort = 'Italian'",
    );
    for (nation, ways) in [("italy", 21.0), ("germany", 26.0)] {
        let question = json!({ "action": "order-test", "unit": { "nation": nation, "pins": 1 } });
        assert!(agrees(&answer(italy.clone(), &question).unwrap()["pass"], &json!(ways / 36.0)));
    }
}

#[test]
fn a_rule_that_can_never_apply_is_refused() {
    for (at, when) in [
        ("to-hit", "order = 'run'"),
        ("to-hit", "target.vehicle = true, target.men = 3"),
        ("damage", "target.kind = 'infantry', target.damage_value = 9"),
        ("shots", "attacker.nation = 'us', attacker.characteristic = 'vengeance'"),
        ("move", "order = 'rally'"),
        ("order-test", "order = 'down'"),
    ] {
        let packs = [rule(&format!("at = '{at}'\nwhen = {{ {when} }}\nadd = 1"))];
        let problem = BoltAction::rulebook_with(&packs).unwrap_err().0.remove(0);
        assert_eq!((problem.line(), problem.kind), (Some(5), ProblemKind::NeverApplies), "{when}");
    }
}

#[test]
fn every_example_and_every_copy_of_a_built_in_switch_is_offered() {
    let examples = BoltAction::vocabulary(&[]).unwrap().examples;
    let copied: Vec<_> = examples.iter().filter_map(|example| example.copies).collect();
    assert_eq!(
        (examples.len() - copied.len(), &copied[..]),
        (EXAMPLES.len(), &[OLD_PEN, TIGER_FEAR][..])
    );
    assert_eq!(
        examples[0].text,
        "When the weapon is a machine gun and the target is in the open, re-roll 1s in the roll to \
         hit, unless the attacker's order is Advance."
    );
    let question = shot(json!({ "unit": "medium-at-gun" }), json!({ "damage_value": 9 }), 6);
    let copy = examples.iter().find(|example| example.copies == Some(OLD_PEN)).unwrap();
    let built_in = BoltAction::calculator(&["old-pen"], &[]).unwrap();
    let built_in = json!(built_in.answer(&question, &mut Method::Exact).unwrap().flat());
    assert_eq!(answer(pack(&copy.pack), &question).unwrap()["damage"], built_in["damage"]);
}

#[test]
fn each_example_takes_effect() {
    let fire = |layout: Layout| (layout, Fire);
    let scenes = [
        fire(duel("mmg-team", RIFLES, 20)),
        fire(duel("mmg-team", RIFLES, 20)),
        fire(duel("mmg-team", RIFLES, 20)),
        fire(duel("mmg-team", "sherman", 20)),
        fire(duel(RIFLES, "sdkfz-251", 20)),
        fire(duel(RIFLES, "mmg-team", 20)),
        fire(duel(RIFLES, RIFLES, 20).ordered(B, Down)),
        fire(duel("marine-squad: shotgun", RIFLES, 5)),
        (duel(RIFLES, RIFLES, 30), Advance),
        (duel("sherman", RIFLES, 30).band("woods", 50, 70), Advance),
        fire(duel(RIFLES, RIFLES, 20).with(B, Trait::Cavalry)),
    ];
    assert_eq!(scenes.len(), EXAMPLES.len());
    for (text, (layout, order)) in EXAMPLES.iter().zip(scenes) {
        let id = written_in(&pack(text)).unwrap()[0].id;
        let mut game = layout.pack(text.split_once('\n').unwrap().1).switch(id.id(), true).start();
        game.order(A, order);
        if order == Fire {
            game.shoot(B)
        } else {
            game.go(1)
        };
        while game.0.count(id) == 0 && !game.is_drawing() {
            let roll = game.0.to_roll();
            game.0.roll(roll.purpose, &vec![5; roll.dice.count()]);
        }
        game.saw(id);
    }
}

#[test]
fn bots_play_on_under_a_ban_that_a_stored_set_up_keeps() {
    let packs = vec![rule("title = 'Fog'\nat = 'to-hit'\nwhen.range.min = 12\nforbid = true")];
    let rules = Selection { packs, ..Selection::default() };
    let setup = BoltAction::set_up_under(BoltAction::SCENARIOS[0].text, &rules).unwrap();
    let setup = serde_json::from_value(json!(setup)).unwrap();
    assert_eq!(BoltAction::brief(&setup).own_rules[0].title, "Fog");
    let (mut state, mut log) = (BoltAction::start(&setup), Log::tallying());
    let mut players = Players::<BoltAction>::new(BySide { a: Bot::Quick, b: Bot::Quick }, 1, 0);
    let mut cache = Default::default();
    while let Some(input) = players.next_input(&setup, &state, &mut cache) {
        apply::<BoltAction>(&setup, &mut state, &input, &mut log).unwrap();
    }
    // They closed the range, since shots were fired.
    assert!(log.tally()[&OURS] > 0 && log.tally()[&TO_HIT] > 0);
}

/// Otherwise the lab would measure how the bots reckon, and not the rule.
#[test]
fn a_rule_that_never_comes_up_changes_no_game() {
    let games = |scenario: usize, packs: Vec<Pack>| {
        let rules = Selection { packs, ..Selection::default() };
        let setup = BoltAction::set_up_under(BoltAction::SCENARIOS[scenario].text, &rules).unwrap();
        let game = |seed| bot_game::<BoltAction>(&setup, BySide::from_fn(|_| Bot::MIXED), seed);
        Vec::from_iter((1..=3).flat_map(game).map(|it| it.0))
    };
    for scenario in 0..2 {
        let usual = games(scenario, Vec::new());
        for lines in [
            "at = 'to-hit'\nwhen.turn = 20\nadd = 1",
            "at = 'to-hit'\nwhen.turn = 20\nforbid = true",
            "at = 'range'\nwhen.attacker.nation = 'japan'\nadd = 6",
            "at = 'shots'\nwhen.weapon = 'pistol'\nunless.turn.max = 19\nadd = 1",
            "at = 'damage'\nwhen.weapon = 'super-heavy-at-gun'\nadd = 1",
            "at = 'move'\nwhen.turn = 20\nadd = 1",
            "at = 'order-test'\nwhen.turn = 20\nadd = 1",
        ] {
            assert!(games(scenario, vec![rule(lines)]) == usual, "{scenario}: {lines}");
        }
    }
}

/// Among 40 random rules, one nearly always stops every shot. So only one pack in five keeps those.
pub fn random_pack(seed: u64) -> Pack {
    let mut rules = written_in(&random_rules::<BoltAction>(seed, 40)).unwrap();
    let stops = |rule: &OwnRule| match rule.at.as_str() {
        _ if rule.forbid.is_some() => true,
        "range" => rule.set.is_some() || rule.add.is_some_and(|add| add < -2),
        "shots" => rule.set == Some(0) || rule.add.is_some_and(|add| add < 0),
        _ => false,
    };
    rules.retain(|rule| seed.is_multiple_of(5) || !stops(rule));
    pack(&pack_text(BoltAction::ID, &rules))
}

/// Plays a shot, an assault and an order test on the table under random rules, and holds the odds to
/// each. Gives how many of the first two the rules allowed.
fn odds_agree_with_play(seed: u64) -> u32 {
    let pack = random_pack(seed);
    println!("seed {seed}\n{}", pack.text);
    let on = if seed % 3 == 2 { second_edition() } else { Vec::new() };
    let start = |mut layout: Layout| {
        for rule in written_in(&pack).unwrap() {
            layout = layout.switch(rule.id.id(), true);
        }
        let layout = layout.pack(pack.text.split_once('\n').unwrap().1);
        layout.nation(Side::A, Nation::Germany).nation(Side::B, Nation::Germany).start()
    };
    const SQUAD: &str = "heer-infantry-squad";
    let squad = |men: u8| json!({ "unit": SQUAD, "men": men, "weapons": { "rifle": men } });
    let unit = |id: &str| json!({ "unit": id, "nation": "germany" });
    let range = 4 + (seed * 5 % 18) as u8;
    let shots = [
        (
            table(SQUAD, SQUAD, range, &on).reduced(A, 3).reduced(B, 3),
            shot(squad(3), squad(3), range),
        ),
        (
            table("hmg-team", "sdkfz-251", range, &on),
            shot(unit("hmg-team"), unit("sdkfz-251"), range),
        ),
        (
            table("medium-at-gun", "panzer-iv", range, &on),
            shot(unit("medium-at-gun"), unit("panzer-iv"), range),
        ),
    ];
    let (layout, question) = shots.into_iter().nth(seed as usize / 3 % 3).unwrap();
    let mut game = start(layout);
    let (action, mut compared) = (Action { unit: A, order: Fire, assault: None }, 0);
    if game.board().check_action(action).is_ok() {
        obey(game.order(A, Fire));
        if matches!(game.question(), Some(DecisionPoint::Shoot { .. })) {
            assert_same_odds(game.shoot(B), question);
            compared += 1;
        } else if let Ok(said) = answer_under(&game.0.setup, &question) {
            assert!(agrees(&said["pins"][0], &json!(1.0)), "only play has no shot");
        }
    }

    let mut game = start(table(SQUAD, SQUAD, 2, &on).reduced(A, 3).reduced(B, 2));
    let question = json!({ "action": "assault", "attacker": squad(3), "target": squad(2) });
    let action = Action { order: Run, assault: Some(B), ..action };
    if game.board().check_action(action).is_ok() && game.board().is_in_reach(A, B) {
        assert_same_odds(obey(game.assault(A, B)).charge(), question);
        compared += 1;
    }

    let mut game = start(table(SQUAD, SQUAD, 30, &on).reduced(A, 4).pinned(A, 2));
    let question =
        json!({ "action": "order-test", "order": "rally", "unit": with(squad(4), "pins", 2) });
    match answer_under(&game.0.setup, &question) {
        Err(Rejection::Refused(refusal)) => _ = game.cannot_order(A, Rally, refusal.rule),
        _ => assert_same_odds(game.order(A, Rally), question),
    }
    compared
}

/// Passes any order test that a rule has called for.
fn obey(game: &mut Game) -> &mut Game {
    while matches!(game.0.pending(), Pending::Roll(roll) if roll.purpose == "order test") {
        game.roll("order test", "11");
    }
    game
}

#[test]
fn odds_agree_with_play_under_random_rules() {
    assert!((0..18).map(odds_agree_with_play).sum::<u32>() >= 24, "too many were forbidden");
}

#[test]
#[ignore = "slow"]
fn odds_agree_with_play_under_many_more_random_rules() {
    assert!((18..300).map(odds_agree_with_play).sum::<u32>() >= 376, "too many were forbidden");
}
