//! Writes a list out, in forms that can be imported again.

use sandtable_bolt_action::content::army::option_in;
use sandtable_bolt_action::content::catalogue::{Catalogue, id_of, named};
use sandtable_bolt_action::model::words::{capitalised, counted};
use sandtable_core::csv;
use serde::Serialize;
use serde_json::Value;

use crate::card::Card;
use crate::{DraftUnit, Sheet};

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

/// A line of a list as people write it.
enum Line<'s> {
    Heading(String),
    Gap,
    Unit { name: &'s str, card: &'s Card, upgrades: Vec<String> },
}

/// The lines that say whose list it is, and then those of its platoons and units.
fn lines<'s>(sheet: &'s Sheet, catalogue: &'s Catalogue) -> [Vec<Line<'s>>; 2] {
    let draft = &sheet.draft;
    let title = draft.name.as_ref().map(|name| format!("Title: {}", one_line(name)));
    let characteristic = draft.characteristic.as_ref();
    let characteristic =
        characteristic.map(|id| format!("Characteristic: {}", id.replace('-', " ")));
    let head = [title, Some(sheet.nation.clone()), characteristic];

    let mut body = Vec::new();
    let platoons =
        draft.platoons.iter().enumerate().map(|(index, platoon)| (Some(index), &platoon.units));
    for (platoon, units) in [(None, &draft.units)].into_iter().chain(platoons) {
        body.extend((platoon.is_some() || !units.is_empty()).then_some(Line::Gap));
        let selector =
            platoon.and_then(|index| catalogue.platoons.get(&draft.platoons[index].kind));
        body.extend(selector.map(|selector| Line::Heading(selector.name.clone())));
        body.extend(units.iter().enumerate().map(|(index, unit)| {
            match card(sheet, platoon, index) {
                Some(card) => unit_line(unit, card, &draft.nation, catalogue),
                None => Line::Heading(one_line(&unit.unit)),
            }
        }));
    }
    [head.into_iter().flatten().map(Line::Heading).collect(), body]
}

fn unit_line<'s>(
    unit: &'s DraftUnit,
    card: &'s Card,
    nation: &str,
    catalogue: &'s Catalogue,
) -> Line<'s> {
    let entry = catalogue.any_entry(named("nation", nation).ok(), &unit.unit).ok();
    let name = unit.listed_as.as_ref().or(entry.map(|entry| &entry.name)).unwrap_or(&card.name);
    let option = |text: &String| match entry.and_then(|entry| option_in(entry, text).ok()) {
        Some((1, (_, option))) => option.name.clone(),
        Some((count, (_, option))) => format!("{count}x {}", option.name),
        None => text.clone(),
    };
    let mut upgrades: Vec<String> = unit.options.iter().map(option).collect();
    if unit.profile.is_some() {
        upgrades.extend(card.weapons.iter().filter_map(|row| row.first().cloned()));
    }
    Line::Unit { name, card, upgrades }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Plain text, for a forum post.
pub fn post(sheet: &Sheet, catalogue: &Catalogue) -> String {
    let text = |line| match line {
        Line::Heading(text) => text + "\n",
        Line::Gap => "\n".into(),
        Line::Unit { name, card, upgrades } => {
            let size = (card.men > 0).then(|| counted(card.men as u32, "man", "men"));
            let parts = [capitalised(&id_of(card.quality))].into_iter().chain(size).chain(upgrades);
            format!("- {name}: {} ({} pts)\n", parts.collect::<Vec<_>>().join(", "), card.points)
        }
    };
    let all: String = lines(sheet, catalogue).into_iter().flatten().map(text).collect();
    format!("{all}\nTotal: {} pts, {}\n", sheet.points, sheet.dice())
}

/// A table like the change list's, for a spreadsheet.
pub fn table(sheet: &Sheet, catalogue: &Catalogue) -> String {
    let cells = |line| match line {
        Line::Heading(text) => Some([&text, "", "", "", ""].map(String::from)),
        Line::Gap => None,
        Line::Unit { name, card, upgrades } => Some([
            name.to_owned(),
            capitalised(&id_of(card.quality)),
            if card.men > 0 { card.men.to_string() } else { String::new() },
            upgrades.join(", "),
            card.points.to_string(),
        ]),
    };
    let [head, body] = lines(sheet, catalogue).map(|lines| lines.into_iter().filter_map(cells));
    let header = ["Unit", "Grade", "Number of Men", "Upgrades", "Points"].map(String::from);
    let total = ["", "", "", "Total", &sheet.points.to_string()].map(String::from);
    csv::marked(head.chain([header]).chain(body).chain([total]))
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
