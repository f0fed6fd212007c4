//! The procedures against odds that were computed independently, with icepool.

use sandtable_core::odds::{chance, distribution, walk};
use sandtable_core::{Refusal, Selection};
use sandtable_tide_of_iron::Ruleset;
use sandtable_tide_of_iron::combat::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::table::*;

fn field<T: DeserializeOwned + Default>(value: &Value, name: &str) -> T {
    value.get(name).map(|it| serde_json::from_value(it.clone()).unwrap()).unwrap_or_default()
}

fn fighter(rules: &Ruleset, unit: &Value) -> Fighter {
    let vehicle = rules.data.vehicles.iter().position(|it| unit["vehicle"] == it.id);
    let squad = Kind::Squad(field(unit, "figures"), field(unit, "specialization"));
    let kind = vehicle.map_or(squad, |index| Kind::Vehicle(index as u8));
    Fighter {
        id: A1,
        nation: u8::from(unit["nation"] == "germany"),
        kind,
        condition: field(unit, "state"),
        ground: Ground {
            terrain: field(unit, "terrain"),
            level: field(unit, "level"),
            ..Ground::default()
        },
        fortification: field(unit, "fortification"),
        officer: kind.has(Figure::Officer),
        medic: kind.is(Specialization::Medic),
        desperate: false,
    }
}

fn fire_odds(
    rules: &Ruleset,
    question: &Value,
    attacker: Fighter,
    target: Target,
) -> Result<Value, Refusal> {
    let (mode, weapons) = match question["mode"].as_str() {
        Some("fire-and-move") => (Mode::FireAndMove, Weapons::All),
        Some("overwatch") => (Mode::Overwatch, Weapons::All),
        Some("rapid") => (Mode::Overwatch, Weapons::Rapid),
        Some("fresh-op-fire") => (Mode::FreshOpFire, Weapons::All),
        Some("fatigued-op-fire") => (Mode::FatiguedOpFire, Weapons::All),
        _ => (Mode::Concentrated, Weapons::All),
    };
    let (shooter, attack) = (
        Shooter { fighter: attacker, weapons, distance: field(question, "range") },
        field(question, "attack"),
    );
    let targets = vec![target; 1 + field::<usize>(question, "extra_targets")];
    let volley = match attacker.kind.has(Figure::Mortar) {
        true => Volley::mortars(rules, attack, &[shooter], target.fighter.ground.level, &targets)?,
        false => Volley::direct(rules, mode, attack, &shooter, &[], &targets)?,
    };
    let ends = walk(Fire::new(&volley), &volley);
    let outcome = |end: &Fire| match suffer(rules, &target.fighter, volley.attack, end.hits[0]) {
        Outcome::Survives { condition, casualties } => {
            (json!(condition), target.fighter.kind.figures().count() - casualties)
        }
        Outcome::Removed => (json!("removed"), 0),
    };
    let states = ["ready", "pinned", "disrupted", "light", "heavy", "removed"];
    let states =
        states.map(|state| (state.to_owned(), json!(chance(&ends, |end| outcome(end).0 == state))));
    Ok(json!({
        "hits": distribution(&ends, |end| end.hits[0].into()),
        "figures_left": distribution(&ends, |end| outcome(end).1.into()),
        "state": serde_json::Map::from_iter(states),
        "stays_in_overwatch": rapid_fire_roll(rules, attacker.kind.figures()).map_or(1.0, |dice| dice.chances()[1]),
    }))
}

fn answer(question: &Value) -> Result<Value, Refusal> {
    let selection = Selection {
        preset: field(question, "rules"),
        with: field(question, "with"),
        without: field(question, "without"),
        ..Selection::default()
    };
    let rules = &Ruleset::new(&TideOfIron::RULEBOOK.select(&selection).unwrap(), &[]).unwrap();
    let attacker = fighter(rules, &question["attacker"]);
    let target = Target {
        fighter: fighter(rules, &question["target"]),
        flank: question["facing"] == "flank",
    };
    if question["action"] == "fire" {
        return fire_odds(rules, question, attacker, target);
    }
    let supporters: Vec<Fighter> =
        field::<Vec<Value>>(question, "supporters").iter().map(|it| fighter(rules, it)).collect();
    let melee = Melee::new(rules, &attacker, &supporters, &[target])?;
    Ok(
        json!({ "attacker_wins": chance(&walk(Assault::new(&melee), &melee), |end| end.attacker_wins(&melee)) }),
    )
}

/// Whether `found` has every number of `expected`. A missing entry of a list is zero.
fn agrees(found: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(fields) => fields.iter().all(|(name, field)| agrees(&found[name], field)),
        Value::Array(items) => (0..items.len().max(found.as_array().map_or(0, Vec::len)))
            .all(|k| agrees(&found[k], &expected[k])),
        _ => (found.as_f64().unwrap_or(0.0) - expected.as_f64().unwrap_or(0.0)).abs() < 1e-12,
    }
}

#[test]
fn every_case_is_reproduced() {
    let cases: Vec<Value> = include_str!("odds.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 44);
    for case in cases {
        let (found, refused) = (answer(&case["question"]), case["expect"] == "refused");
        let right =
            found.as_ref().map_or(refused, |found| !refused && agrees(found, &case["expect"]));
        assert!(right, "{}: expected {}, found {found:?}", case["name"], case["expect"]);
    }
}
