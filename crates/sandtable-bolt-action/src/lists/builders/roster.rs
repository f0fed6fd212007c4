//! BattleScribe's and New Recruit's rosters.

use sandtable_core::Problem;
use serde_json::Value;

use super::found::{Found, weapon_in};
use super::{add_platoon, first_number, items, start, text};
use crate::catalogue::id_of;
use crate::lists::Index;
use crate::lists::file::{Reading, within_size};
use crate::lists::words::{self, has, name_words};
use crate::setup::{MOST_MEN, Nation};

pub fn read(roster: &Value, asked: Option<Nation>, index: &Index) -> Result<Reading, Problem> {
    let game = text(&roster["gameSystemName"]);
    if !game.is_empty() && !name_words(&game).concat().contains("boltaction") {
        return Err(Problem::new(format!("this is a roster for {game}, not Bolt Action")));
    }
    let forces = under(roster, "forces");
    let units: Vec<&Value> = forces.iter().flat_map(|force| items(&force["selections"])).collect();
    within_size(units.len().max(forces.len()))?;
    let labels = forces.iter().map(|force| text(&force["catalogueName"])).chain([name(roster)]);
    let (mut reading, nation) = start(labels, asked)?;
    reading.draft.name = Some(name(roster)).filter(|name| !name.is_empty());
    let stated = Some(cost(roster)).filter(|&total| total != 0.0);
    reading.totals.extend(stated.map(|total| total.round() as i32));
    let rolled_up = is_rolled_up(&units, stated);
    for force in forces {
        let own = add_platoon(&mut reading, &name(force), index);
        for listed in items(&force["selections"]) {
            within_size(under(listed, "selections").len())?;
            let points = if rolled_up { cost(listed) } else { whole_cost(listed) };
            let all_names = under(listed, "selections")
                .into_iter()
                .chain([listed])
                .map(name)
                .collect::<Vec<_>>();
            let characteristic = words::characteristic_in(&name_words(&all_names.join(" ")));
            reading.draft.characteristic =
                characteristic.map(id_of).or(reading.draft.characteristic);
            if points != 0.0 || listed["type"] != "upgrade" {
                let copies = if listed["type"] == "unit" { number(listed).max(1) } else { 1 };
                for _ in 0..copies {
                    let platoon = own.or_else(|| by_category(listed, &mut reading, index));
                    unit(listed, points / copies as f64, index).enlist(
                        &mut reading,
                        platoon,
                        nation,
                        index,
                    );
                }
            } else if characteristic.is_none() {
                reading.warnings.push(
                    Problem::new("it is free and not a unit, so it is left out").at(name(listed)),
                );
            }
        }
    }
    Ok(reading)
}

/// Everything in the lists called `key`, at any depth below `node`.
fn under<'v>(node: &'v Value, key: &str) -> Vec<&'v Value> {
    items(&node[key])
        .iter()
        .flat_map(|child| [child].into_iter().chain(under(child, key)))
        .collect()
}

fn name(node: &Value) -> String {
    text(&node["name"])
}

fn number(node: &Value) -> usize {
    first_number(&text(&node["number"])).map_or(1, usize::from).min(MOST_MEN)
}

fn cost(node: &Value) -> f64 {
    let points = items(&node["costs"]).iter().find(|cost| has(&name_words(&name(cost)), &["pt"]));
    points.and_then(|cost| text(&cost["value"]).parse().ok()).unwrap_or(0.0)
}

fn whole_cost(node: &Value) -> f64 {
    cost(node) + under(node, "selections").into_iter().map(cost).sum::<f64>()
}

/// Whether each unit's own cost already includes those of its parts.
fn is_rolled_up(units: &[&Value], stated: Option<f64>) -> bool {
    let sum = |price: fn(&Value) -> f64| units.iter().map(|unit| price(unit)).sum::<f64>();
    let parts = |unit: &Value| items(&unit["selections"]).iter().map(cost).sum::<f64>();
    match stated {
        Some(total) => (sum(cost) - total).abs() < (sum(whole_cost) - total).abs(),
        None => {
            units.iter().all(|unit| whole_cost(unit) == cost(unit) || parts(unit) == cost(unit))
        }
    }
}

/// The platoon that a unit's primary category names. A second commander starts another.
fn by_category(listed: &Value, reading: &mut Reading, index: &Index) -> Option<usize> {
    let primary = items(&listed["categories"])
        .iter()
        .find(|one| one["primary"] == "true" || one["primary"] == true);
    let label = primary.map(name).filter(|label| has(&name_words(label), &["platoon"]))?;
    let kind = index.platoon(&name_words(&label))?;
    let leads = name_words(&name(listed)).concat().contains("platooncommander");
    let latest = reading.draft.platoons.iter().rposition(|platoon| platoon.kind == kind);
    let is_led = |at: &usize| {
        reading.draft.platoons[*at].units.iter().any(|unit| unit.unit == "platoon-commander")
    };
    latest.filter(|at| !leads || !is_led(at)).or_else(|| add_platoon(reading, &label, index))
}

fn unit(listed: &Value, points: f64, index: &Index) -> Found {
    let section = items(&listed["categories"])
        .iter()
        .map(name)
        .filter(|label| !label.contains("Platoon"))
        .collect::<Vec<_>>()
        .join(" ");
    let mut found =
        Found { name: name(listed), section, points: points.round() as u16, ..Found::default() };
    let parts = under(listed, "selections");
    let names: Vec<String> = parts.iter().copied().chain([listed]).map(name).collect();
    found.quality = name_words(&names.join(" ")).iter().find_map(|word| words::quality(word));
    for profile in parts.iter().chain([&listed]).flat_map(|node| items(&node["profiles"])) {
        let value = |labels: &[&str]| {
            let one = items(&profile["characteristics"])
                .iter()
                .find(|one| has(&name_words(&name(one)), labels));
            one.map_or(String::new(), |one| text(&one["$text"]))
        };
        if first_number(&value(&["damage", "dv"])) >= Some(crate::setup::Vehicle::SOFT_SKIN) {
            found.chassis(
                &value(&["damage", "dv"]),
                &value(&["movement", "mobility", "type"]),
                &value(&["transport"]),
            );
        }
    }
    parts.iter().for_each(|one| part(one, &parts, &mut found, index));
    found
}

fn part(node: &Value, all: &[&Value], found: &mut Found, index: &Index) {
    let (label, count, is_model) = (name(node), number(node), node["type"] == "model");
    let said = name_words(&label);
    let is_added =
        has(&said, &["additional", "extra", "add"]) && (is_model || has(&said, &["men"]));
    if is_added {
        found.more_men += count;
    } else if is_model {
        *found.men.get_or_insert(0) += count;
    }
    let weapon_of = |node: &Value| weapon_in(&name(node), index);
    match weapon_of(node).filter(|_| !has(&said, &["loader"]) || has(&said, &["gunner"])) {
        Some(weapon) if found.profile.damage_value.is_some() => {
            (0..count).for_each(|_| found.mount(&label, weapon.clone()))
        }
        Some(weapon) => {
            // A weapon may be named twice: by a man and his own selection, or by a team and its gunner.
            let by_child =
                under(node, "selections").into_iter().any(|child| weapon_of(child).is_some());
            let by_gunner = has(&said, &["team"])
                && !is_model
                && all.iter().any(|other| {
                    other["type"] == "model" && weapon_of(other).as_ref() == Some(&weapon)
                });
            found.carried.extend(vec![weapon; if by_child || by_gunner { 0 } else { count }]);
        }
        None if is_model
            || is_added
            || said.iter().any(|word| words::quality(word).is_some() || word == "loader") => {}
        None => found.notes.push(label),
    }
}
