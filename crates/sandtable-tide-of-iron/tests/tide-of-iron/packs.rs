//! The example packs, kinds of terrain that a pack adds, and the numbers that it can change.

use sandtable_core::odds::Method;
use sandtable_core::testing::Conformance;
use sandtable_core::{Analysis, Bot, Presentation};
use sandtable_tide_of_iron::combat::{Fighter, Melee, Target, Working};
use serde_json::json;

use crate::scenarios::{SMALL, built_in};
use crate::table::*;

#[test]
fn every_example_is_played_to_the_end() {
    let house = built_in("crossroads", "house").rules.switches.ids();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/packs")).unwrap() {
        let pack = example(file.unwrap().path().file_stem().unwrap().to_str().unwrap());
        let setup = set_up(TideOfIron::SCENARIOS[0].text, &house, &[pack]);
        Conformance::<TideOfIron>::new(setup)
            .bots(Bot::Quick, Bot::Quick)
            .probe_every(200)
            .run([0]);
    }
}

#[test]
fn a_casualty_only_on_three_hits() {
    for (hits, left) in [(2, "rrrr pinned"), (3, "rrr disrupted")] {
        let mut game =
            with(H_SUPPRESS).pack(example("casualty-on-three")).a("A1 rrrr").b("C1 rrrr").start();
        game.decide(fire(A1, B1)).rolls("attack", 4, 5, hits).has(B1, left);
    }
}

#[test]
fn fresh_op_fire_at_close_range_only() {
    let mut game = with(H_OP_FRESH).pack(example("close-op-fire")).a("A1 rr").b("E1 rrrr").start();
    game.decide(advance(A1, "B1 C1 D1")).has(A1, "D1").saw(Rule::new("close-op-fire").unwrap());
    game.decide(op_fire(B1, A1)).rolls("attack", 4, 5, 0);
}

#[test]
fn machine_guns_stay_on_three() {
    for (name, squad, need) in
        [("rapid-on-three", "E1 gr op-fire", 3), ("one-page", "E1 g op-fire", 2)]
    {
        let mut game = with(H_RAPID).pack(example(name)).a("A1 rr").b(squad).start();
        game.decide(advance(A1, "B1")).decide(Decision::OpFire(using(Weapons::Rapid, B1, A1)));
        game.rolls("attack", 4, 5, 0).rolls("rapid fire", 1, need, 1);
    }
}

#[test]
fn elites_re_roll_one_die() {
    let mut game = base().pack(example("elites-reroll")).a("A1 er").b("C1 rrrr").start();
    game.decide(fire(A1, B1)).roll("attack", &[5, 1, 2, 6]).has(B1, "rr");
}

#[test]
fn a_tiger_with_flank_armour_five() {
    let mut game =
        with(H_ARMOUR).pack(example("tiger-flank")).a("A1 sherman").b("C1 tiger-i east").start();
    game.decide(fire(A1, B1)).rolls("attack", 8, 5, 1).rolls("defence", 5, 5, 1);
}

#[test]
fn bocage_has_its_cost_cover_sight_and_look() {
    covers!(ADDED_TERRAIN);
    let table = base()
        .pack(example("bocage"))
        .terrain("C1", "h")
        .terrain("B2", "Bocage1")
        .terrain("B3", "r");
    let mut game = table.a("A1 rrrr").a("A3 gmc").b("C1 rr").b("D1 rr").start();
    game.forbids(BLOCKING, fire(A1, B2)).forbids(ADDED_TERRAIN, advance(A2, "B3"));
    game.forbids(MOVEMENT, advance(A1, "B1 B2 A2"));
    game.decide(fire(A1, B1)).rolls("attack", 4, 5, 1).rolls("defence", 2, 5, 1).saw(ADDED_TERRAIN);
    let scene = json!(TideOfIron::scene(&game.setup, &game.view(Side::A)));
    assert_eq!([&scene["tiles"][2]["terrain"], &scene["tiles"][2]["look"]], ["bocage", "hedges"]);
}

#[test]
fn added_terrain_is_known_to_questions_and_rules() {
    let packs = [example("bocage"), rule("at = 'cover'; when.target.terrain = 'bocage'; add = 1")];
    let calculator = TideOfIron::calculator(&["mine"], &packs).ok().unwrap();
    let target = calculator.unit("2 regulars, bocage").unwrap();
    let question = json!({ "action": "artillery", "target": target });
    let step = &json!(calculator.answer(&question, &mut Method::Exact).unwrap().flat())["steps"][1];
    assert_eq!((&step["dice"], &step["modifiers"][0]["label"]), (&json!(3), &json!("bocage")));
}

#[test]
fn a_faulty_kind_of_terrain_is_refused_at_its_line() {
    for (text, expected) in [
        ("[terrain.wods]\ncover = 3", "line 2"),
        ("[terrain.wods]\ncover = 3", "did you mean `woods`? (to add a kind"),
        ("[terrain.wall]\nlook = 'hedge'", "did you mean `hedges`?"),
        ("[terrain.wall]\nlook = 'hedges'\nsymbol = 'w'", "`w` already stands for woods"),
        ("[terrain.wall]\nlook = 'hedges'\nsymbol = '2'", "line 4"),
        ("[terrain.wall]\nlook = 'hedges'\nreplaces = 'wood'", "did you mean `woods`?"),
        ("[terrain.wall2]\nlook = 'hedges'", "small letters and hyphens"),
        ("[other]\nstack = 4", "this is from 1 to 3"),
    ] {
        let fault = TideOfIron::set_up_with(SMALL, &[], &[pack(text)]).unwrap_err().to_string();
        assert!(fault.starts_with("mine.toml, line") && fault.contains(expected), "{fault}");
    }
}

#[test]
fn the_loser_of_an_assault_is_shaken() {
    let start = || base().pack(example("one-page")).a("A1 rrrr").b("B1 rrr").start();
    let mut game = start();
    game.decide(assault(A1, "B1", &[])).rolls("assault", 4, 4, 0).rolls("defenders", 3, 4, 0);
    game.has(A1, "pinned").has(B1, "ready");
    let mut game = start();
    game.decide(assault(A1, "B1", &[])).rolls("assault", 4, 4, 1).rolls("defenders", 3, 4, 0);
    game.decide(Decision::Retreat(hex("C1"))).has(B1, "disrupted").has(A1, "ready");
    assert!(game.setup.rules.check_holes(0, figures("gg").unwrap()).is_err());
}

#[test]
fn a_nation_from_a_pack_has_its_own_rule() {
    let file = SMALL.replace("germany", "Japanese");
    let rules = set_up(&file, &[], &[example("banzai")]).rules;
    let fighter = |nation| {
        let kind = Kind::Squad(figures("rr").unwrap(), None);
        Fighter::new(nation, kind, Condition::Ready, Default::default())
    };
    let dice = |lead, other| {
        let melee = Melee::new(
            &rules,
            &fighter(lead),
            &[],
            &[Target { fighter: fighter(other), flank: false }],
            Working::Skipped,
        );
        melee.unwrap().forces.map(|force| force.pool.dice)
    };
    assert_eq!([dice(2, 0), dice(0, 2)], [[4, 2], [2, 2]]);
}

#[test]
fn the_numbers_of_range_movement_and_stacking_are_data() {
    let start = |text| {
        base()
            .pack(pack(text))
            .road("A1 F1")
            .a("A1 rrrr")
            .a("B2 rr")
            .a("A2 rr")
            .b("C1 rr")
            .b("L1 rr")
            .start()
    };
    start("range.close = 2").decide(fire(A1, B1)).rolls("attack", 4, 4, 0);
    start("range.long_times = 3").decide(fire(A1, B2)).rolls("attack", 4, 6, 0);
    start("movement.road = 5").forbids(MOVEMENT, advance(A1, "B1"));
    start("other.stack = 1").forbids(STACKING, advance(A1, "A2"));
    let mut game = start("other.supporters = 0");
    game.decide(advance(A1, "B1")).forbids(ASSAULT_SUPPORT, assault(A2, "C1", &[A1]));
}

#[test]
fn a_set_up_stored_without_the_later_numbers_has_the_built_in_ones() {
    let mut stored = json!(built_in("crossroads", "house"));
    let data = stored["data"].as_object_mut().unwrap();
    data.remove("range").unwrap();
    for (table, fields) in [
        ("movement", "road light_reverse heavy_reverse"),
        ("needs", "unloaded op_fire_penalty"),
        ("cover", "damage"),
        ("firepower", "extra_target"),
        ("hits", "casualties lost_assault"),
        ("other", "stack stack_vehicles supporters crews"),
    ] {
        fields
            .split(' ')
            .for_each(|it| drop(data[table].as_object_mut().unwrap().remove(it).unwrap()));
    }
    assert_eq!(serde_json::from_value::<Setup>(stored).unwrap().rules.data, *Data::built_in());
}

#[test]
fn the_amounts_of_the_switches_that_are_data_come_from_the_tables() {
    for (amount, dice) in [(0, 4), (3, 7)] {
        let table =
            with(H_HULLDOWN).pack(pack(&format!("cover.hull_down = {amount}"))).terrain("C1", "1");
        let mut game = table.a("A1 sherman").b("C1 panzer-iv").start();
        game.decide(fire(A1, B1)).rolls("attack", 8, 5, 1).rolls("defence", dice, 5, 1);
    }
}
