//! Turns layers of TOML into a [`Catalogue`].

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sandtable_core::{Problem, Problems, names, text};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{Catalogue, Country, Entry, named};
use crate::rules::Switches;
use crate::setup::{Nation, Tables, Weapon};

const FILES: &[&str] = &[
    include_str!("../../data/weapons.toml"),
    include_str!("../../data/options.toml"),
    include_str!("../../data/units/common.toml"),
    include_str!("../../data/units/us.toml"),
    include_str!("../../data/units/soviet-union.toml"),
    include_str!("../../data/units/great-britain.toml"),
    include_str!("../../data/units/germany.toml"),
    include_str!("../../data/units/japan.toml"),
];
const COMMON: &str = "common";

static BUILT_IN: LazyLock<Result<Value, Problem>> = LazyLock::new(|| {
    let tables: Value = text::from_toml(include_str!("../../data/tables.toml"))?;
    let mut data = json!({ "tables": tables });
    for file in FILES {
        merge(&mut data, &text::from_toml(file)?);
    }
    Ok(data)
});

/// The merged layers, before anything has inherited from anything else.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Data {
    weapons: Map<String, Value>,
    options: Map<String, Value>,
    units: BTreeMap<String, Map<String, Value>>,
    nations: BTreeMap<Nation, Country>,
    tables: Tables,
}

pub fn assemble(switches: Switches) -> Result<Catalogue, Problems> {
    let data: Data = text::from_value(BUILT_IN.as_ref().map_err(Problem::clone)?)?;
    let mut problems = Problems::default();
    let weapons = (data.weapons.keys())
        .filter_map(|id| Some((id.clone(), problems.keep(data.weapon(id))?)))
        .collect();
    let entries = data.entries(&mut problems);
    problems.finish()?;
    Ok(Catalogue { switches, weapons, entries, nations: data.nations, tables: data.tables })
}

impl Data {
    fn weapon(&self, id: &str) -> Result<Weapon, Problem> {
        let place = format!("weapons.{id}");
        let mut own = self.weapons[id].clone();
        let Some(like) = own.as_object_mut().and_then(|fields| fields.remove("like")) else {
            return read(&place, own);
        };
        let like = like.as_str().unwrap_or_default();
        let unknown = || names::unknown("weapon", like, self.weapons.keys().map(String::as_str));
        read(&place, over(Some(self.weapons.get(like).ok_or_else(|| unknown().at(&place))?), &own))
    }

    fn entries(&self, problems: &mut Problems) -> Vec<Entry> {
        let ids = |list: &str| self.units.get(list).into_iter().flat_map(Map::keys);
        let mut entries: Vec<Entry> =
            ids(COMMON).filter_map(|id| problems.keep(self.entry(COMMON, None, id))).collect();
        let common = entries.clone();
        for list in self.units.keys().filter(|list| *list != COMMON) {
            let nation = named("nation", list).map_err(|problem| problem.at("units"));
            let Some(nation) = problems.keep(nation) else { continue };
            let shared = (common.iter())
                .filter(|entry| entry.nations.as_ref().is_none_or(|all| all.contains(&nation)))
                .filter(|entry| !self.units[list].contains_key(&entry.id));
            entries.extend(shared.map(|entry| Entry { nation: Some(nation), ..entry.clone() }));
            entries
                .extend(ids(list).flat_map(|id| problems.keep(self.entry(list, Some(nation), id))));
        }
        entries
    }

    fn entry(&self, list: &str, nation: Option<Nation>, id: &str) -> Result<Entry, Problem> {
        let mut entry = over(self.units[COMMON].get(id), &self.units[list][id]);
        let role = entry["role"].clone();
        let offered = self.options.iter().filter(|(_, option)| {
            option["for_roles"].as_array().is_some_and(|roles| roles.contains(&role))
        });
        let offered: Map<_, _> = offered.map(|(id, _)| (id.clone(), json!({}))).collect();
        entry = over(Some(&json!({ "options": offered })), &entry);
        let options = entry.get_mut("options").and_then(Value::as_object_mut);
        for (id, option) in options.into_iter().flatten() {
            *option = over(self.options.get(id), option);
        }
        Ok(Entry { id: id.to_owned(), nation, ..read(&format!("units.{list}.{id}"), entry)? })
    }
}

fn merge(data: &mut Value, layer: &Value) {
    match (data, layer) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(fields.entry(key).or_insert(Value::Null), change);
            }
        }
        (data, layer) => *data = layer.clone(),
    }
}

/// `own`, with whatever it leaves out taken from `inherited`.
fn over(inherited: Option<&Value>, own: &Value) -> Value {
    let mut value = inherited.cloned().unwrap_or_default();
    merge(&mut value, own);
    value
}

fn read<T: DeserializeOwned>(place: &str, mut value: Value) -> Result<T, Problem> {
    drop_false(&mut value);
    text::from_value(&value).map_err(|problem| Problem {
        place: Some(problem.place.map_or(place.to_owned(), |field| format!("{place}.{field}"))),
        cause: problem.cause,
    })
}

/// `false` takes away whatever a lower layer gave, and every flag is off unless it is given.
fn drop_false(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| *field != Value::Bool(false));
        fields.values_mut().for_each(drop_false);
    }
}
