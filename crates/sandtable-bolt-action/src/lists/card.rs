//! One unit of a checked list, with all that a player needs at the table.

use serde::Serialize;
use ts_rs::TS;

use super::DraftUnit;
use super::draft::Spot;
use crate::army::Unit;
use crate::catalogue::{Catalogue, id_of};
use crate::rules::weapon_row;
use crate::setup::{Quality, Trait};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Card {
    pub name: String,
    /// The whole list, for a unit that a national rule adds.
    pub spot: Spot,
    pub points: i32,
    pub quality: Quality,
    pub men: usize,
    pub morale: u8,
    pub damage_value: u8,
    /// Its price, line by line.
    pub items: Vec<(String, i32)>,
    /// Each weapon's count and name, range, shots, Pen, HE and rules.
    pub weapons: Vec<Vec<String>>,
    pub rules: Vec<String>,
}

impl Card {
    pub(super) fn of(unit: &Unit, listed: &DraftUnit, spot: Spot, catalogue: &Catalogue) -> Card {
        let name = listed.name.as_ref().or(listed.listed_as.as_ref()).unwrap_or(&unit.entry.name);
        Card {
            name: name.clone(),
            spot,
            points: unit.points(),
            quality: unit.quality,
            men: unit.kit.men.len(),
            morale: unit.quality.morale(),
            damage_value: unit.kit.damage_value.unwrap_or(unit.quality.damage_value()),
            items: unit.items.iter().map(|item| (item.label.clone(), item.points)).collect(),
            weapons: weapons(unit, catalogue),
            rules: rules(unit),
        }
    }
}

fn weapons(unit: &Unit, catalogue: &Catalogue) -> Vec<Vec<String>> {
    let kit = &unit.kit;
    let carried = kit.men.iter().flat_map(|man| man.weapon.iter().chain(&man.extras)).copied();
    let unmounted = kit.team_weapon.into_iter().chain(carried).map(|id| (None, id));
    let all = unmounted.chain(kit.mounts.iter().map(|&(mounting, id)| (Some(mounting), id)));
    let rows = tally(all).into_iter().filter_map(|(count, (mounting, id))| {
        let weapon = catalogue.weapons.get(id)?;
        let place = mounting.map_or(String::new(), |mounting| format!(" ({})", id_of(mounting)));
        Some(weapon_row(&format!("{count} × {}{place}", weapon.name), weapon))
    });
    rows.collect()
}

/// Each of `all` once, in order, with how often it comes.
pub(super) fn tally<T: PartialEq>(all: impl IntoIterator<Item = T>) -> Vec<(u8, T)> {
    let mut counts: Vec<(u8, T)> = Vec::new();
    for one in all {
        match counts.iter_mut().find(|(_, seen)| *seen == one) {
            Some((count, _)) => *count = count.saturating_add(1),
            None => counts.push((1, one)),
        }
    }
    counts
}

fn rules(unit: &Unit) -> Vec<String> {
    let kit = &unit.kit;
    let mobility =
        unit.entry.vehicle.as_ref().map(|chassis| kit.mobility.unwrap_or(chassis.mobility));
    let mut rules: Vec<String> = mobility.map(id_of).into_iter().collect();
    rules.extend((kit.traits - Trait::Squad).iter().map(|rule| id_of(rule).replace('-', " ")));
    rules.extend((unit.seats() > 0).then(|| format!("carries {}", unit.seats())));
    rules.extend(kit.spotter.then(|| "spotter".into()));
    rules.extend(kit.command.map(|command| {
        format!(
            "command: +{} morale, {} dice, {}″",
            command.morale_bonus, command.dice, command.range
        )
    }));
    rules
}
