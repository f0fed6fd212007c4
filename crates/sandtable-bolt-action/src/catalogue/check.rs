//! What makes a catalogue unfit to pick from. Only a data pack can bring that about.

use sandtable_core::{Problem, Problems, names};

use super::{Armament, Catalogue, Entry, Selector, Upgrade, id_of};
use crate::setup::{MOST_MEN, Nation, Vehicle};

/// A set-up numbers its weapons with a byte.
const MOST_WEAPONS: usize = 250;
const MOST_PLATOON_KINDS: usize = 10;
const MOST_IN_A_SLOT: u8 = 20;

pub fn faults(catalogue: &Catalogue) -> Problems {
    let mut problems = Problems::default();
    let mut note = |place: &str, found: Vec<Problem>| {
        problems.0.extend(found.into_iter().map(|problem| problem.under(place)));
    };
    note("tables", catalogue.tables.faults().0);
    for (id, weapon) in &catalogue.weapons {
        note(&format!("weapons.{id}"), weapon.faults().0);
    }
    if catalogue.weapons.len() > MOST_WEAPONS {
        note("weapons", vec![Problem::new(format!("there can be at most {MOST_WEAPONS}"))]);
    }
    note("platoons", platoons(catalogue));
    for entry in &catalogue.entries {
        let mut found = entry_faults(entry, catalogue);
        if let Some(common) = catalogue.list(None).find(|common| common.id == entry.id)
            && entry.nation.is_some()
            && !found.is_empty()
        {
            let reported = entry_faults(common, catalogue);
            found.retain(|problem| !reported.contains(problem));
        }
        let list = entry.nation.map_or("common".into(), id_of::<Nation>);
        note(&format!("units.{list}.{}", entry.id), found);
    }
    problems
}

fn platoons(catalogue: &Catalogue) -> Vec<Problem> {
    let mut found = Vec::new();
    if catalogue.platoons.len() > MOST_PLATOON_KINDS {
        found.push(Problem::new(format!("there can be at most {MOST_PLATOON_KINDS} kinds")));
    }
    for id in [Selector::RIFLE, Selector::REINFORCED] {
        if !catalogue.platoons.contains_key(id) {
            found.push(Problem::new("the rules need this kind of platoon").at(id));
        }
    }
    for (id, selector) in &catalogue.platoons {
        for (name, slot) in &selector.slots {
            if slot.roles.is_empty() || !(slot.least..=MOST_IN_A_SLOT).contains(&slot.most) {
                let cause =
                    format!("a slot has roles, and `most` from `least` to {MOST_IN_A_SLOT}");
                found.push(Problem::new(cause).at(format_args!("{id}.slots.{name}")));
            }
        }
    }
    found
}

fn entry_faults(entry: &Entry, catalogue: &Catalogue) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut require = |holds: bool, field: &str, cause: &str| {
        found.extend((!holds).then(|| Problem::new(cause).at(field)));
    };
    require(entry.qualities().next().is_some(), "points", "it has a price in no quality");
    let [least, most] = entry.men.map(usize::from);
    if let Some(chassis) = &entry.vehicle {
        let (lightest, heaviest) = Vehicle::DAMAGE_VALUES.into_inner();
        let cause = format!("it must be from {lightest} to {heaviest}");
        require(
            Vehicle::DAMAGE_VALUES.contains(&chassis.damage_value),
            "vehicle.damage_value",
            &cause,
        );
        require(most == 0 && least == 0, "men", "a vehicle has no men");
    } else {
        let cause = format!("give its least and greatest size, from 1 to {MOST_MEN}");
        require((1..=most).contains(&least) && most <= MOST_MEN, "men", &cause);
    }
    let priced = |quality| entry.extra_man.as_ref().and_then(|price| price.of(quality)).is_some();
    let cause = "an extra man needs a price in each quality of the unit";
    require(least >= most || entry.qualities().all(priced), "extra_man", cause);

    let mounted = entry.vehicle.iter().flat_map(|chassis| armament(&chassis.mounts));
    let mut weapons: Vec<(String, &String)> = (entry.weapon.iter().map(|id| ("weapon".into(), id)))
        .chain(entry.team_weapon.iter().map(|id| ("team_weapon".into(), id)))
        .chain(mounted.map(|id| ("vehicle.mounts".into(), id)))
        .collect();
    for (id, option) in &entry.options {
        let place = format!("options.{id}");
        weapons.extend(option_weapons(option).map(|weapon| (place.clone(), weapon)));
        for needed in option.needs.iter().filter(|id| !entry.options.contains_key(*id)) {
            let known = entry.options.keys().map(String::as_str);
            found.push(names::unknown("option", needed, known).at(&place));
        }
    }
    for (place, id) in weapons.into_iter().filter(|(_, id)| !catalogue.weapons.contains_key(*id)) {
        found.push(
            names::unknown("weapon", id, catalogue.weapons.keys().map(String::as_str)).at(place),
        );
    }
    found
}

fn option_weapons(option: &Upgrade) -> impl Iterator<Item = &String> {
    let replaced = option.instead_of.iter().filter(|id| *id != Upgrade::NOTHING);
    let mounted = option.mounts.iter().chain([&option.more_mounts]).flat_map(armament);
    option.weapon.iter().chain(replaced).chain(mounted)
}

fn armament(armament: &Armament) -> impl Iterator<Item = &String> {
    armament.values().flatten()
}
