//! What one of a roster's top selections says about its unit.

use sandtable_bolt_action::model::{MOST_MEN, Vehicle, WeaponTrait};
use sandtable_core::Problem;
use serde_json::Value;

use super::arms::{Described, weapon_in};
use super::found::Found;
use super::roster::{name, number, under};
use super::{first_number, items, text};
use crate::Index;
use crate::words::{self, has, name_words};

const MOST_PROFILES_AND_RULES: usize = 300;

/// One of the `copies` like units that `listed` stands for, with no price.
pub fn read(listed: &Value, copies: usize, index: &Index) -> Result<Found, Problem> {
    let categories = items(&listed["categories"]).iter().map(name);
    let section = categories.filter(|label| !label.contains("Platoon")).take(MOST_MEN);
    let section = section.collect::<Vec<_>>().join(" ");
    let mut found = Found { name: name(listed), section, ..Found::default() };
    let parts = under(listed, "selections");
    let all = || parts.iter().copied().chain([listed]);
    let each = |key: &'static str| all().flat_map(move |node| items(&node[key]));
    if each("profiles").count() + each("rules").count() > MOST_PROFILES_AND_RULES {
        let cause = format!("it has over {MOST_PROFILES_AND_RULES} profiles and rules");
        return Err(Problem::new(cause).at(found.name));
    }
    let grades = each("profiles").map(|one| field(one, &["experience", "quality", "veterancy"]));
    found.quality = (all().map(name).chain(grades))
        .find_map(|label| name_words(&label).iter().find_map(|word| words::quality(word)));
    found.rules = each("rules").map(name).collect();
    for profile in each("profiles") {
        let armour = field(profile, &["damage", "dv"]);
        if first_number(&armour) >= Some(Vehicle::SOFT_SKIN) {
            let movement = field(profile, &["movement", "mobility", "type"]);
            found.chassis(&armour, &movement, &field(profile, &["transport"]));
        }
    }
    for node in &parts {
        part(node, number(node).div_ceil(copies), &parts, &mut found, index);
    }
    own_weapons(listed, &mut found, index);
    let is_fixed = |id: &String| index.catalogue.weapons[id].is(WeaponTrait::Fixed);
    if let Some(at) = found.carried.iter().position(is_fixed).filter(|_| found.men > Some(1)) {
        found.profile.team_weapon = Some(found.carried.remove(at));
    }
    Ok(found)
}

/// The value in `profile` whose heading has one of `labels`.
fn field(profile: &Value, labels: &[&str]) -> String {
    let mut all = items(&profile["characteristics"]).iter().take(MOST_MEN);
    let one = all.find(|one| has(&name_words(&name(one)), labels));
    one.map_or(String::new(), |one| text(&one["$text"]))
}

/// The weapons that `node` has profiles for.
fn profiles(node: &Value) -> impl Iterator<Item = Described> {
    let all = items(&node["profiles"]).iter().map(|profile| Described {
        name: name(profile),
        range: field(profile, &["range"]),
        shots: field(profile, &["shot", "rof"]),
        pen: field(profile, &["pen", "penetration"]),
    });
    all.filter(|weapon| !weapon.range.is_empty() && !weapon.shots.is_empty())
}

/// Weapons that a unit comes with may be given only as its profiles.
fn own_weapons(listed: &Value, found: &mut Found, index: &Index) {
    let all: Vec<Described> = profiles(listed).collect();
    if found.profile.damage_value.is_some() {
        let chosen = found.profile.mounts.clone().unwrap_or_default();
        for weapon in all {
            let Some(id) = weapon.ours(index, &mut found.warnings) else { continue };
            if chosen.values().flatten().all(|mounted| *mounted != id) {
                found.mount(&weapon.name, &id, 1);
            }
        }
    } else if let ([weapon], true) = (&all[..], found.carried.is_empty())
        && let Some(id) = weapon.ours(index, &mut found.warnings)
    {
        match index.catalogue.weapons[&id].is(WeaponTrait::Team) {
            true => found.profile.team_weapon = Some(id),
            false => found.carried = vec![id; found.men.unwrap_or(0) + found.more_men],
        }
    }
}

/// Reads `count` of one selection within the unit.
fn part(node: &Value, count: usize, all: &[&Value], found: &mut Found, index: &Index) {
    let (label, is_model) = (name(node), node["type"] == "model");
    let said = name_words(&label);
    let is_added =
        has(&said, &["additional", "extra", "add"]) && (is_model || has(&said, &["men"]));
    if is_added {
        found.more_men += count;
    } else if is_model {
        *found.men.get_or_insert(0) += count;
    }
    let weapon_of = |node: &Value| weapon_in(&name(node), index);
    let named = weapon_of(node).filter(|_| !has(&said, &["loader"]) || has(&said, &["gunner"]));
    // A weapon may be named twice: by a man and his own selection, or by a team and its gunner.
    let by_child = || under(node, "selections").into_iter().any(|child| weapon_of(child).is_some());
    let by_gunner = || {
        let fires_it = |other: &&Value| other["type"] == "model" && weapon_of(other) == named;
        has(&said, &["team"]) && !is_model && named.is_some() && all.iter().any(fires_it)
    };
    let mut described: Vec<(String, String)> = profiles(node)
        .filter_map(|weapon| Some((weapon.ours(index, &mut found.warnings)?, weapon.name)))
        .collect();
    let is_vehicle = found.profile.damage_value.is_some();
    if let Some(id) = named.clone().filter(|_| !is_vehicle || described.len() < 2) {
        described = vec![(id, String::new())];
    }
    if described.is_empty() {
        let is_grade = said.iter().any(|word| words::quality(word).is_some());
        if !(is_model || is_added || is_grade || has(&said, &["loader"])) {
            found.notes.push(label);
        }
    } else if is_vehicle {
        let is_alone = described.len() == 1;
        for (id, own_name) in described {
            found.mount(
                &if is_alone { format!("{label} {own_name}") } else { own_name },
                &id,
                count,
            );
        }
    } else if !by_child() && !by_gunner() {
        found.carried.extend(vec![described.swap_remove(0).0; count]);
    }
}
