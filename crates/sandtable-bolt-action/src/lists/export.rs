//! Writes a list out. Both forms can be imported again.

use serde::Serialize;
use serde_json::Value;

use super::card::Card;
use super::{DraftUnit, Sheet};
use crate::army::option_in;
use crate::catalogue::{Catalogue, id_of, named};

/// The army file: one line a unit, each with its price so that a later change can be shown.
pub fn toml(sheet: &Sheet) -> String {
    let draft = &sheet.draft;
    let fields = [
        ("name", draft.name.as_ref()),
        ("nation", Some(&draft.nation)),
        ("characteristic", draft.characteristic.as_ref()),
        ("platoon_rules", draft.platoon_rules.as_ref()),
    ];
    let field =
        |(key, value): (&str, Option<&String>)| Some(format!("{key} = {}\n", inline(value?)));
    let mut text: String = fields.into_iter().filter_map(field).collect();
    let units = |platoon: Option<usize>, units: &[DraftUnit]| {
        let lines = units.iter().enumerate().map(|(index, unit)| {
            let card = card(sheet, platoon, index).filter(|_| unit.builder_points.is_none());
            format!(
                "  {},\n",
                inline(&DraftUnit { points: card.map(|card| card.points), ..unit.clone() })
            )
        });
        format!("units = [\n{}]\n", lines.collect::<String>())
    };
    if !draft.units.is_empty() {
        text += &units(None, &draft.units);
    }
    for (index, platoon) in draft.platoons.iter().enumerate() {
        let (kind, units) = (inline(&platoon.kind), units(Some(index), &platoon.units));
        text += &format!("\n[[platoons]]\nkind = {kind}\n{units}");
    }
    text
}

fn inline(value: &impl Serialize) -> String {
    let mut text = String::new();
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("a draft is plain data");
    text
}

fn card(sheet: &Sheet, platoon: Option<usize>, unit: usize) -> Option<&Card> {
    sheet.units.iter().find(|card| (card.spot.platoon, card.spot.unit) == (platoon, Some(unit)))
}

/// Plain text, for a forum post.
pub fn post(sheet: &Sheet, catalogue: &Catalogue) -> String {
    let draft = &sheet.draft;
    let mut lines: Vec<String> = draft.name.iter().cloned().chain([sheet.nation.clone()]).collect();
    lines.extend(
        draft.characteristic.iter().map(|id| format!("Characteristic: {}", id.replace('-', " "))),
    );
    let platoons =
        draft.platoons.iter().enumerate().map(|(index, platoon)| (Some(index), &platoon.units));
    for (platoon, units) in [(None, &draft.units)].into_iter().chain(platoons) {
        lines.extend((platoon.is_some() || !units.is_empty()).then(String::new));
        let selector =
            platoon.and_then(|index| catalogue.platoons.get(&draft.platoons[index].kind));
        lines.extend(selector.map(|selector| selector.name.clone()));
        lines.extend(units.iter().enumerate().map(|(index, unit)| {
            match card(sheet, platoon, index) {
                Some(card) => unit_line(unit, card, &draft.nation, catalogue),
                None => format!("- {}", unit.unit),
            }
        }));
    }
    lines.push(format!("\nTotal: {} pts, {} order dice\n", sheet.points, sheet.order_dice));
    lines.join("\n")
}

fn unit_line(unit: &DraftUnit, card: &Card, nation: &str, catalogue: &Catalogue) -> String {
    let entry = catalogue.any_entry(named("nation", nation).ok(), &unit.unit).ok();
    let name = unit.listed_as.as_ref().or(entry.map(|entry| &entry.name)).unwrap_or(&card.name);
    let mut parts = vec![id_of(card.quality)];
    parts.extend(
        (card.men > 0)
            .then(|| format!("{} {}", card.men, if card.men == 1 { "man" } else { "men" })),
    );
    parts.extend(unit.options.iter().map(|text| {
        match entry.and_then(|entry| option_in(entry, text).ok()) {
            Some((1, (_, option))) => option.name.clone(),
            Some((count, (_, option))) => format!("{count}x {}", option.name),
            None => text.clone(),
        }
    }));
    if unit.profile.is_some() {
        parts.extend(card.weapons.iter().filter_map(|row| row.first().cloned()));
    }
    format!("- {name}: {} ({} pts)", parts.join(", "), card.points)
}

/// TOML has no null.
pub fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let given = fields.into_iter().filter(|(_, field)| !field.is_null());
            Value::Object(given.map(|(key, field)| (key, without_nulls(field))).collect())
        }
        other => other,
    }
}
