//! Easy Army's JSON export.

use sandtable_bolt_action::content::army::{Loadout, within_size};
use sandtable_bolt_action::model::{MOST_MEN, Nation};
use sandtable_core::{Problem, names};
use serde_json::Value;

use super::arms::Described;
use super::found::Found;
use super::{
    add_platoon, first_number, is_true, items, not_a_unit, price, start, take_characteristic, text,
};
use crate::Index;
use crate::file::Reading;
use crate::words::{self, has, name_words};

pub fn read(export: &Value, asked: Option<Nation>, index: &Index) -> Result<Reading, Problem> {
    let platoons = items(&export["Platoons"]);
    let units = || platoons.iter().flat_map(|platoon| items(&platoon["Units"]));
    within_size(units().count().max(platoons.len()))?;
    let labels = platoons.iter().map(|platoon| text(&platoon["PlatoonName"]));
    let (mut reading, nation) =
        start(labels.chain(units().map(|unit| text(&unit["Source"]))), asked)?;
    reading.totals.extend(price(&export["TotalPoints"]).map(|total| total.round() as i32));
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
            let is_characteristic = take_characteristic(&mut reading, &found.name);
            match (found.quality, all.last_mut()) {
                (None, _) if is_characteristic && found.points == 0 => {}
                // A rule that is bought for a unit is listed after it, with no skill.
                (None, Some(owner)) => {
                    owner.points = owner.points.saturating_add(found.points);
                    owner.notes.push(found.name);
                }
                (None, None) if found.points == 0 => reading.warnings.push(not_a_unit(&found.name)),
                _ => all.push(found),
            }
        }
        for found in all {
            found.enlist(&mut reading, place, nation, index)?;
        }
    }
    let units = reading.draft.all_units().count();
    if let Some(dice) =
        first_number(&text(&export["OrderDice"])).filter(|&n| usize::from(n) != units)
    {
        let cause = format!("the file says {dice} order dice, and its units have {units}");
        reading.warnings.push(Problem::new(cause));
    }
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
    let name = decoded(&text(&listed["UnitName"]));
    let points = price(&listed["UnitPoints"]).map_err(|problem| problem.at(&name))?.round() as i32;
    let skill = text(&listed["UnitSkill"]);
    let quality = name_words(&skill).iter().find_map(|word| words::quality(word));
    if quality.is_none() && !skill.is_empty() {
        return Err(names::unknown("skill", &skill, words::GRADES).at(name));
    }
    let section = text(&listed["SectionName"]);
    let mut found = Found { name, section, quality, points, is_whole: true, ..Found::default() };
    within_size(items(&listed["UnitItems"]).len())?;
    items(&listed["UnitItems"]).iter().for_each(|line| item(line, &mut found, index));
    Ok(found)
}

fn item(line: &Value, found: &mut Found, index: &Index) {
    let (name, notes) = (text(&line["ItemName"]), text(&line["ItemNotes"]));
    if is_true(&line["IsVehicle"]) {
        found.chassis(
            &text(&line["ItemDamageValue"]),
            &text(&line["ItemMobility"]),
            &text(&line["ItemTransport"]),
        );
        // Its weapons are the lines that follow, and there may be none.
        found.profile.mounts = found.profile.damage_value.map(|_| Default::default());
        return found.notes.extend(notes.split(',').map(|note| note.trim().to_owned()));
    }
    let described = Described {
        name: name.clone(),
        range: text(&line["ItemRange"]),
        shots: text(&line["ItemROF"]),
        pen: text(&line["ItemPEN"]) + &text(&line["ItemPen"]),
    };
    let weapon = described.ours(index, &mut found.warnings);
    let said = name_words(&name);
    match (weapon, first_number(&text(&line["ItemQuantity"]))) {
        (Some(weapon), count) if found.profile.damage_value.is_some() => {
            found.mount(&name, &weapon, count.unwrap_or(1).into());
        }
        (Some(weapon), Some(1))
            if found.men.is_none() && notes.contains("Team (") && !has(&said, &["with"]) =>
        {
            found.men = notes.split("Team (").nth(1).and_then(first_number).map(usize::from);
            found.profile.team_weapon = Some(weapon);
        }
        (weapon, Some(count)) if found.profile.damage_value.is_none() => {
            let count = usize::from(count).min(MOST_MEN);
            let is_extra = weapon.as_deref() == Some("panzerfaust");
            let unarmed = has(&said, &[Loadout::UNARMED]).then(|| Loadout::UNARMED.to_owned());
            let at = if has(&said, &["nco", "officer"]) { 0 } else { found.carried.len() };
            found
                .carried
                .splice(at..at, weapon.or(unarmed).into_iter().flat_map(|id| vec![id; count]));
            *found.men.get_or_insert(0) += if is_extra { 0 } else { count };
        }
        (Some(weapon), _) => found.carried.push(weapon),
        (None, _) => found.notes.push(name),
    }
}
