//! The weapons, units, options and charts from which a battle is set up.
//!
//! All of it is TOML in one format. The built-in data comes first, then the changes of
//! the switches that are on, then a player's data packs.

mod check;
mod entry;
mod layers;
mod platoon;
mod resolve;
mod role;
mod upgrade;

use std::collections::BTreeMap;

use sandtable_core::{Pack, Problem, Problems, names};
use serde::Deserialize;

pub use self::entry::{Armament, ByQuality, Chassis, Entry};
pub use self::layers::armoury;
pub use self::platoon::{Selector, Slot};
pub use self::role::Role;
pub use self::upgrade::Upgrade;
use crate::rules::Switches;
use crate::setup::{Nation, Tables, Weapon};

#[derive(Clone, Debug)]
pub struct Catalogue {
    pub switches: Switches,
    pub weapons: BTreeMap<String, Weapon>,
    pub nations: BTreeMap<Nation, Country>,
    /// The common entries, then each nation's whole list.
    pub entries: Vec<Entry>,
    pub platoons: BTreeMap<String, Selector>,
    pub tables: Tables,
}

/// What the catalogue says of a nation.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Country {
    pub name: String,
    /// What goes before a unit's name, such as "German".
    pub short: String,
    /// What each of its whole armies gets for nothing.
    pub free_unit: Option<FreeUnit>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeUnit {
    pub unit: String,
    pub men: Option<u8>,
    #[serde(default)]
    pub options: Vec<String>,
}

impl Catalogue {
    /// The catalogue as `switches` and `packs` leave it.
    pub fn new(switches: Switches, packs: &[Pack]) -> Result<Catalogue, Problems> {
        layers::assemble(switches, packs)
    }

    /// The kinds of platoon that an army may mix, with their ids, the rifle platoon first.
    pub fn selectors(&self) -> impl Iterator<Item = (&str, &Selector)> {
        let all = self.platoons.iter().map(|(id, selector)| (id.as_str(), selector));
        let others =
            all.clone().filter(|(id, _)| ![Selector::RIFLE, Selector::REINFORCED].contains(id));
        all.filter(|(id, _)| *id == Selector::RIFLE).chain(others)
    }

    /// The kind of platoon that answers to `name`, with its id.
    pub fn selector(&self, name: &str) -> Result<(&str, &Selector), Problem> {
        let found = self.selectors().find(|(id, selector)| {
            let aliases = selector.aliases.iter().map(String::as_str);
            answers_to(aliases.chain([*id, &selector.name]), name)
        });
        found.ok_or_else(|| names::unknown("platoon", name, self.selectors().map(|(id, _)| id)))
    }

    /// The entries that `nation` may field or, for no nation, those that nations share.
    pub fn list(&self, nation: Option<Nation>) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.nation == nation)
    }

    /// The entry of `nation` that answers to `name`.
    pub fn entry(&self, nation: Option<Nation>, name: &str) -> Result<&Entry, Problem> {
        let found = self.list(nation).find(|entry| answers_to(entry.names(), name));
        found.ok_or_else(|| names::unknown("unit", name, self.list(nation).map(Entry::id)))
    }

    /// As [`entry`](Self::entry), but looks in the other nations' lists too. A name such as
    /// `japan/infantry-squad` says which.
    pub fn any_entry(&self, nation: Option<Nation>, name: &str) -> Result<&Entry, Problem> {
        if let Some((prefix, rest)) = name.split_once('/')
            && let Ok(nation) = named::<Nation>("nation", prefix)
        {
            return self.entry(Some(nation), rest);
        }
        if let Ok(entry) = self.entry(nation, name).or_else(|_| self.entry(None, name)) {
            return Ok(entry);
        }
        let mut found = self.entries.iter().filter(|entry| answers_to(entry.names(), name));
        match (found.next(), found.next()) {
            (Some(entry), None) => Ok(entry),
            (Some(one), Some(other)) => Err(Problem::new(format!(
                "several nations have a `{name}`; write `{}` or `{}`",
                one.full_id(),
                other.full_id()
            ))),
            (None, _) => Err(names::unknown("unit", name, self.entries.iter().map(Entry::id))),
        }
    }
}

/// Whether `typed` is one of `known`, whatever its letter case, umlauts, hyphens or plural.
pub(crate) fn answers_to<'a>(known: impl IntoIterator<Item = &'a str>, typed: &str) -> bool {
    let plain = |name: &str| {
        let name = name.to_lowercase().replace('ä', "a").replace('ö', "o").replace('ü', "u");
        let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        letters.strip_suffix('s').unwrap_or(&letters).to_owned()
    };
    let typed = plain(typed);
    known.into_iter().any(|name| plain(name) == typed)
}

/// The value of an enum that a file calls `name`. `kind` is what to call it in a problem.
pub fn named<T: serde::de::DeserializeOwned>(kind: &str, name: &str) -> Result<T, Problem> {
    exactly(kind, &names::normalise(name))
}

fn exactly<T: serde::de::DeserializeOwned>(kind: &str, name: &str) -> Result<T, Problem> {
    sandtable_core::text::from_value(&name.into())
        .map_err(|problem| Problem::new(problem.cause.replacen("value", kind, 1)))
}

/// The name that files give to the value of an enum.
pub fn id_of<T: serde::Serialize>(value: T) -> String {
    let value = serde_json::to_value(value).unwrap_or_default();
    value.as_str().unwrap_or_default().to_owned()
}
