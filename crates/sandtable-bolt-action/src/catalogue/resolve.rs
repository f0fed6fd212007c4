//! Reads the stacked layers, letting each weapon, entry and option inherit what it leaves out.

use std::collections::BTreeMap;

use sandtable_core::{Problem, Problems, REMOVED, drop_removed, merge, names, text};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value, json};

use super::{Catalogue, Entry, Upgrade, check, exactly};
use crate::rules::Switches;
use crate::setup::{Nation, Tables, Weapon};

const COMMON: &str = "common";
/// How many steps of `like` are followed before they are taken for a circle.
const LONGEST_LIKENESS: usize = 8;

type Fields = Map<String, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    #[serde(rename = "weapons")]
    _weapons: BTreeMap<String, IgnoredAny>,
    options: Fields,
    units: BTreeMap<String, Fields>,
    nations: Value,
    platoons: Value,
    tables: Tables,
}

pub fn catalogue(stacked: &Value, switches: Switches) -> Result<Catalogue, Problems> {
    let data: Data = text::from_value(stacked)?;
    let mut problems = Problems::default();
    let weapons = weapons(stacked).map_err(|found| problems.0.extend(found.0)).unwrap_or_default();
    let nations = problems.keep(read("nations", data.nations.clone())).unwrap_or_default();
    let platoons = problems.keep(read("platoons", data.platoons.clone())).unwrap_or_default();
    let entries = data.entries().map_err(|found| problems.0.extend(found.0)).unwrap_or_default();
    problems.finish()?;
    let catalogue =
        Catalogue { switches, weapons, entries, nations, platoons, tables: data.tables };
    check::faults(&catalogue).finish()?;
    Ok(catalogue)
}

pub fn weapons(stacked: &Value) -> Result<BTreeMap<String, Weapon>, Problems> {
    let (mut weapons, mut problems) = (BTreeMap::new(), Problems::default());
    if let Some(all) = stacked["weapons"].as_object() {
        for id in ids(all) {
            let place = format!("weapons.{id}");
            let fields = likeness(all, id, LONGEST_LIKENESS).map_err(|problem| problem.at(&place));
            let weapon = problems.keep(
                fields
                    .and_then(|fields| read(&place, fields))
                    .map_err(|problem| if_misspelt(problem, id, all)),
            );
            weapons.extend(weapon.map(|weapon| (id.clone(), weapon)));
        }
    }
    problems.finish().map(|()| weapons)
}

/// The fields of the weapon `id`, over those of the weapon that it is `like`.
fn likeness(all: &Fields, id: &str, steps: usize) -> Result<Value, Problem> {
    let unknown = || names::unknown("weapon", id, ids(all).map(String::as_str));
    let mut own = all.get(id).ok_or_else(unknown)?.clone();
    match own.as_object_mut().and_then(|fields| fields.remove("like")) {
        None | Some(REMOVED) => Ok(own),
        Some(_) if steps == 0 => Err(Problem::new("`like` goes round in a circle")),
        Some(Value::String(like)) => Ok(over(Some(&likeness(all, &like, steps - 1)?), &own)),
        Some(_) => Err(Problem::new("`like` must name a weapon")),
    }
}

impl Data {
    /// Stops after the first stage that has a problem, since whatever inherits it would repeat it.
    fn entries(&self) -> Result<Vec<Entry>, Problems> {
        let mut problems = Problems::default();
        for id in ids(&self.options) {
            problems.keep(read::<Upgrade>(&format!("options.{id}"), self.options[id].clone()));
        }
        problems.finish()?;
        let common = self.list(COMMON, None)?;
        let (mut entries, mut problems) = (common.clone(), Problems::default());
        for (list, own) in self.units.iter().filter(|(list, _)| *list != COMMON) {
            let nation = exactly::<Nation>("nation", list);
            let place = format!("units.{list}");
            let Some(nation) = problems.keep(nation.map_err(|problem| problem.at(place))) else {
                continue;
            };
            let shared = (common.iter().filter(|entry| !own.contains_key(&entry.id)))
                .filter(|entry| entry.nations.as_ref().is_none_or(|all| all.contains(&nation)));
            entries.extend(shared.map(|entry| Entry { nation: Some(nation), ..entry.clone() }));
            match self.list(list, Some(nation)) {
                Ok(own) => entries.extend(own),
                Err(found) => problems.0.extend(found.0),
            }
        }
        problems.finish().map(|()| entries)
    }

    fn list(&self, list: &str, nation: Option<Nation>) -> Result<Vec<Entry>, Problems> {
        let mut problems = Problems::default();
        let entries = ids(&self.units[list]).filter_map(|id| {
            let fields =
                self.with_options(&over(self.units[COMMON].get(id), &self.units[list][id]));
            let known = self.units[list].iter().chain(&self.units[COMMON]);
            let entry = read(&format!("units.{list}.{id}"), fields);
            let entry = problems.keep(entry.map_err(|problem| if_misspelt(problem, id, known)))?;
            Some(Entry { id: id.clone(), nation, ..entry })
        });
        let entries = entries.collect();
        problems.finish().map(|()| entries)
    }

    /// `entry` with the options that its role brings, and each option over the shared one.
    fn with_options(&self, entry: &Value) -> Value {
        let offered = self.options.iter().filter(|(_, option)| {
            option["for_roles"].as_array().is_some_and(|roles| roles.contains(&entry["role"]))
        });
        let offered: Fields = offered.map(|(id, _)| (id.clone(), json!({}))).collect();
        let mut entry = over(Some(&json!({ "options": offered })), entry);
        let options = entry.get_mut("options").and_then(Value::as_object_mut);
        for (id, option) in options.into_iter().flatten() {
            let shared = self.options.get(id);
            *option = if shared == Some(&REMOVED) { REMOVED } else { over(shared, option) };
        }
        entry
    }
}

/// What has no name may well be a slip for something among `all` that has one.
fn if_misspelt<'a>(
    mut problem: Problem,
    id: &str,
    all: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> Problem {
    let named = all.into_iter().filter(|(_, fields)| fields["name"].is_string());
    if let Some(nearest) = names::nearest(id, named.map(|(id, _)| id.as_str()))
        && problem.cause == "missing field `name`"
    {
        problem.cause += &format!("; if it is not new, did you mean `{nearest}`?");
    }
    problem
}

fn ids(fields: &Fields) -> impl Iterator<Item = &String> {
    fields.iter().filter(|(_, field)| **field != REMOVED).map(|(id, _)| id)
}

/// `own`, with whatever it leaves out taken from `inherited`.
fn over(inherited: Option<&Value>, own: &Value) -> Value {
    let mut value = inherited.cloned().unwrap_or_default();
    merge(&mut value, own);
    value
}

fn read<T: DeserializeOwned>(place: &str, mut value: Value) -> Result<T, Problem> {
    drop_removed(&mut value);
    text::from_value(&value).map_err(|problem| problem.under(place))
}
