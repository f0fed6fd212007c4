//! Easy Army's JSON export.

use sandtable_core::Problem;
use serde_json::Value;

use super::found::{Found, weapon_in};
use super::{add_platoon, first_number, items, start, text};
use crate::army::Loadout;
use crate::catalogue::id_of;
use crate::lists::Index;
use crate::lists::file::{Reading, within_size};
use crate::lists::words::{self, has, name_words};
use crate::setup::{MOST_MEN, Nation};

pub fn read(export: &Value, asked: Option<Nation>, index: &Index) -> Result<Reading, Problem> {
    let platoons = items(&export["Platoons"]);
    let units = || platoons.iter().flat_map(|platoon| items(&platoon["Units"]));
    within_size(units().count().max(platoons.len()))?;
    let labels = platoons.iter().map(|platoon| text(&platoon["PlatoonName"]));
    let (mut reading, nation) =
        start(labels.chain(units().map(|unit| text(&unit["Source"]))), asked)?;
    reading.totals.extend(text(&export["TotalPoints"]).parse::<i32>());
    reading.draft.name = platoons
        .first()
        .map(|platoon| decoded(&text(&platoon["PlatoonSubName"])))
        .filter(|name| !name.is_empty());
    for (platoon, number) in platoons.iter().zip(1..) {
        let place = add_platoon(&mut reading, &text(&platoon["PlatoonName"]), index);
        let mut all: Vec<Found> = Vec::new();
        for listed in items(&platoon["Units"]) {
            let found = unit(listed, index)
                .map_err(|problem| problem.at(format_args!("platoon {number}")))?;
            match (found.quality, all.last_mut()) {
                // A rule that is bought for a unit is listed after it, with no skill.
                (None, Some(owner)) => {
                    owner.points = owner.points.saturating_add(found.points);
                    owner.notes.push(found.name);
                }
                _ => all.push(found),
            }
        }
        for found in all {
            let said = name_words(&format!("{} {}", found.name, found.notes.join(" ")));
            reading.draft.characteristic =
                words::characteristic_in(&said).map(id_of).or(reading.draft.characteristic);
            found.enlist(&mut reading, place, nation, index);
        }
    }
    reading.warnings.dedup();
    Ok(reading)
}

/// A name without its form encoding.
fn decoded(name: &str) -> String {
    let spaced = name.replace('+', " ");
    let mut parts = spaced.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend("%".bytes().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn unit(listed: &Value, index: &Index) -> Result<Found, Problem> {
    let (name, points) = (decoded(&text(&listed["UnitName"])), text(&listed["UnitPoints"]));
    let points = points
        .parse()
        .map_err(|_| Problem::new(format!("UnitPoints `{points}` is not a price")).at(&name))?;
    let skill = text(&listed["UnitSkill"]);
    let quality = name_words(&skill).iter().find_map(|word| words::quality(word));
    if quality.is_none() && !skill.is_empty() {
        return Err(sandtable_core::names::unknown(
            "skill",
            &skill,
            ["Inexperienced", "Regular", "Veteran"],
        )
        .at(name));
    }
    let mut found =
        Found { name, section: text(&listed["SectionName"]), quality, points, ..Found::default() };
    within_size(items(&listed["UnitItems"]).len())?;
    items(&listed["UnitItems"]).iter().for_each(|line| item(line, &mut found, index));
    found.warnings.dedup();
    Ok(found)
}

fn item(line: &Value, found: &mut Found, index: &Index) {
    let (name, notes) = (text(&line["ItemName"]), text(&line["ItemNotes"]));
    if line["IsVehicle"] == "true" || line["IsVehicle"] == true {
        found.chassis(
            &text(&line["ItemDamageValue"]),
            &text(&line["ItemMobility"]),
            &text(&line["ItemTransport"]),
        );
        return found.notes.extend(notes.split(',').map(|note| note.trim().to_owned()));
    }
    let weapon = weapon(line, found, index);
    let said = name_words(&name);
    match (weapon, first_number(&text(&line["ItemQuantity"]))) {
        (Some(weapon), _) if found.profile.damage_value.is_some() => found.mount(&name, weapon),
        (Some(weapon), Some(1))
            if found.men.is_none() && notes.contains("Team (") && !has(&said, &["with"]) =>
        {
            found.men = notes.split("Team (").nth(1).and_then(first_number).map(usize::from);
            found.profile.team_weapon = Some(weapon);
        }
        (weapon, Some(count)) => {
            let count = usize::from(count).min(MOST_MEN);
            let is_extra = weapon.as_deref() == Some("panzerfaust");
            let unarmed = has(&said, &[Loadout::UNARMED]).then(|| Loadout::UNARMED.to_owned());
            let at = if has(&said, &["nco", "officer"]) { 0 } else { found.carried.len() };
            found
                .carried
                .splice(at..at, weapon.or(unarmed).into_iter().flat_map(|id| vec![id; count]));
            *found.men.get_or_insert(0) += if is_extra { 0 } else { count };
        }
        (Some(weapon), None) => found.carried.push(weapon),
        (None, None) => found.notes.push(name),
    }
}

/// The weapon of a line: the one that it names, or else ours with the nearest profile.
fn weapon(line: &Value, found: &mut Found, index: &Index) -> Option<String> {
    let (name, shots) = (text(&line["ItemName"]), first_number(&text(&line["ItemROF"])));
    let weapons = &index.catalogue.weapons;
    if let Some(id) = weapon_in(&name, index) {
        let ours = &weapons[&id];
        if let Some(shots) =
            shots.filter(|&shots| shots != ours.shots && !text(&line["ItemROF"]).contains('D'))
        {
            found.warnings.push(format!(
                "the file gives the {} {shots} shots; our rules give {}",
                ours.name, ours.shots
            ));
        }
        return Some(id);
    }
    let (shots, range) = shots.zip(first_number(&text(&line["ItemRange"])))?;
    let pen = first_number(&(text(&line["ItemPEN"]) + &text(&line["ItemPen"]))).unwrap_or(0);
    let (id, nearest) = weapons.iter().min_by_key(|(_, ours)| {
        (ours.pen.abs_diff(pen), ours.shots.abs_diff(shots), ours.range.abs_diff(range))
    })?;
    found.warnings.push(format!("we do not know `{name}`, so it fires as the {}", nearest.name));
    Some(id.clone())
}
