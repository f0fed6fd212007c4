use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Pack, Problem, Rule, names};

/// In one list. No game has this many, so a longer list only repeats itself.
const MOST_NAMED: usize = 500;

/// A rule change that can be turned on by itself. Its id is its rule's id.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub rule: Rule,
    /// The short name, for the command line.
    pub name: &'static str,
    /// The rules that apply instead while this is off.
    pub replaces: &'static [Rule],
    /// The switches that must be on too.
    pub needs: &'static [Rule],
    /// The presets in which this is on.
    pub presets: &'static [&'static str],
}

/// A named set of switches, such as an edition.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Preset {
    pub name: &'static str,
    pub title: &'static str,
}

/// Everything that a game lists about its rules.
#[derive(Clone, Copy, Debug)]
pub struct Rulebook {
    pub rules: &'static [Rule],
    pub switches: &'static [Switch],
    /// The first is the default.
    pub presets: &'static [Preset],
}

/// The rules that a player asked for: a preset, then single switches flipped, then data packs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    pub preset: Option<String>,
    pub with: Vec<String>,
    pub without: Vec<String>,
    #[ts(as = "Option<Vec<Pack>>", optional)]
    pub packs: Vec<Pack>,
}

impl Rulebook {
    /// The switch that answers to `name`.
    pub fn switch(&self, name: &str) -> Result<&'static Switch, Problem> {
        find(self.switches, name)
    }

    /// `selection` with the switch `name` flipped, and the ids of all that were flipped, that one
    /// first. Turning a switch on brings those that it needs; turning it off takes those that need it.
    pub fn toggled(
        &self,
        selection: &Selection,
        name: &str,
    ) -> Result<(Selection, Vec<&'static str>), Problem> {
        let (on, first) = (self.select(selection)?, self.switch(name)?);
        let is_on = |switch: &Switch| on.contains(&switch.rule.id());
        let mut flipped = vec![first];
        let follows = |other: &Switch, one: &Switch| match is_on(first) {
            true => other.needs.contains(&one.rule),
            false => one.needs.contains(&other.rule),
        };
        while let Some(next) = self.switches.iter().find(|other| {
            is_on(other) == is_on(first)
                && flipped.iter().all(|one| one.rule != other.rule)
                && flipped.iter().any(|one| follows(other, one))
        }) {
            flipped.push(next);
        }
        let flipped: Vec<_> = flipped.iter().map(|switch| switch.rule.id()).collect();
        let ids = self.switches.iter().map(|switch| switch.rule.id().to_owned());
        let (with, without) = ids.partition(|id| on.contains(&&**id) != flipped.contains(&&**id));
        Ok((Selection { with, without, ..selection.clone() }, flipped))
    }

    /// The ids of the switches that `selection` turns on.
    pub fn select(&self, selection: &Selection) -> Result<Vec<&'static str>, Problem> {
        let preset = match &selection.preset {
            Some(name) => *names::find("preset", name, self.presets, |preset| [preset.name])?,
            None => self.presets[0],
        };
        let ids = |names: &[String]| -> Result<Vec<&str>, Problem> {
            Ok(find_all(self.switches, names)?.iter().map(|switch| switch.rule.id()).collect())
        };
        let (with, without) = (ids(&selection.with)?, ids(&selection.without)?);
        if let Some(both) = with.iter().find(|id| without.contains(id)) {
            return Err(Problem::new(format!("the switch {both} is turned both on and off")));
        }
        let on: Vec<_> = (self.switches.iter())
            .filter(|switch| {
                let id = switch.rule.id();
                with.contains(&id)
                    || switch.presets.contains(&preset.name) && !without.contains(&id)
            })
            .map(|switch| switch.rule.id())
            .collect();
        switched_on(self.switches, &on)?;
        Ok(on)
    }
}

fn find<'a>(switches: &'a [Switch], name: &str) -> Result<&'a Switch, Problem> {
    let exact = switches.iter().find(|switch| switch.rule.id() == name || switch.name == name);
    exact.map_or_else(|| names::find("switch", name, switches, |it| [it.name, it.rule.id()]), Ok)
}

fn find_all<'a>(
    switches: &'a [Switch],
    names: &[impl AsRef<str>],
) -> Result<Vec<&'a Switch>, Problem> {
    if names.len() > MOST_NAMED {
        return Err(Problem::new(format!("a list names at most {MOST_NAMED} switches")));
    }
    names.iter().map(|name| find(switches, name.as_ref())).collect()
}

/// For each of `switches`, whether `names` lists it. Refuses unknown names and broken needs.
pub fn switched_on(switches: &[Switch], names: &[impl AsRef<str>]) -> Result<Vec<bool>, Problem> {
    let on = find_all(switches, names)?;
    let is_on = |rule: Rule| on.iter().any(|switch| switch.rule == rule);
    let named = |switch: &Switch| format!("{} ({})", switch.name, switch.rule.id());
    let mut broken = Vec::new();
    for switch in &on {
        let needed = switches.iter().filter(|other| switch.needs.contains(&other.rule));
        for missing in needed.filter(|other| !is_on(other.rule)) {
            broken.push(format!("{} needs {}, which is off", named(switch), named(missing)));
        }
    }
    if broken.is_empty() {
        Ok(switches.iter().map(|switch| is_on(switch.rule)).collect())
    } else {
        Err(Problem::new(broken.join("; ")))
    }
}

/// Declares `Switches`, a struct with one `bool` a switch, and its table `Switches::ALL`.
///
/// It is stored as the list of ids that are on. A stored game therefore has every later switch off,
/// so a new switch must leave the rules as they were while it is off.
///
/// ```
/// sandtable_core::rules! {
///     COVER = "X-1", Stated, "Cover", "Woods give 2 cover.";
///     TRENCH = "X-H-1", Stated, "Trenches", "Dug in, woods give 4 cover.";
/// }
/// sandtable_core::switches! {
///     trench = TRENCH, "trench", replaces [COVER], needs [], presets ["house"];
/// }
/// assert!(Switches::from_names(&["Trench"]).unwrap().trench);
/// ```
#[macro_export]
macro_rules! switches {
    ($($field:ident = $rule:expr, $name:literal,
        replaces [$($replaces:expr),*], needs [$($needs:expr),*], presets [$($preset:literal),*];
    )*) => {
        /// Which rule changes are in force.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Switches {
            $(pub $field: bool,)*
        }

        impl Switches {
            pub const ALL: &[$crate::Switch] = &[$($crate::Switch {
                rule: $rule,
                name: $name,
                replaces: &[$($replaces),*],
                needs: &[$($needs),*],
                presets: &[$($preset),*],
            }),*];

            /// Turns on the switches named, by id or short name, and no others.
            pub fn from_names(names: &[impl AsRef<str>]) -> Result<Self, $crate::Problem> {
                let mut on = $crate::switched_on(Self::ALL, names)?.into_iter();
                Ok(Switches { $($field: on.next() == Some(true),)* })
            }

            /// The ids of the switches that are on.
            pub fn ids(&self) -> Vec<&'static str> {
                let all = Self::ALL.iter().zip([$(self.$field),*]);
                all.filter(|(_, on)| *on).map(|(switch, _)| switch.rule.id()).collect()
            }
        }

        impl $crate::serde::Serialize for Switches {
            fn serialize<S: $crate::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_seq(self.ids())
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for Switches {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let names: Vec<String> = $crate::serde::Deserialize::deserialize(from)?;
                Self::from_names(&names).map_err($crate::serde::de::Error::custom)
            }
        }
    };
}
