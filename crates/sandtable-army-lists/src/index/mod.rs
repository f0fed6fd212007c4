//! Finds the catalogue's nations, units, options, weapons and platoons by the words that people
//! use for them.

mod known;
mod names;

use std::cell::OnceCell;

use sandtable_bolt_action::content::catalogue::{Catalogue, id_of};
use sandtable_bolt_action::model::{Nation, Trait};

pub use self::known::{Known, PERIODS, names_no_kind};
pub use self::names::Fit;
use self::names::{Key, Names};
use crate::words::{self, has, name_words};

/// An entry, and the variant of it that a name such as "Marder III" asks for.
#[derive(Clone, Copy)]
pub struct Match<'i, 'c> {
    pub known: &'i Known<'c>,
    pub variant: Option<&'c str>,
}

impl<'c> Match<'_, 'c> {
    pub fn name(&self) -> &'c str {
        let entry = self.known.entry;
        self.variant.map_or(&entry.name, |id| &entry.options[id].name)
    }
}

/// Things of one kind, each with its names, listed only when first asked for.
type Listing<T> = OnceCell<Vec<(T, Names)>>;

pub struct Index<'c> {
    pub catalogue: &'c Catalogue,
    /// Each name of each weapon, with its id.
    pub weapons: Vec<(Vec<String>, &'c str)>,
    known: Vec<Known<'c>>,
    arms: Listing<&'c str>,
    options: Listing<&'c str>,
    platoons: Listing<&'c str>,
    nations: Listing<Nation>,
    rules: Listing<Trait>,
}

impl<'c> Index<'c> {
    pub fn new(catalogue: &'c Catalogue) -> Index<'c> {
        let entries = catalogue.entries.iter().filter(|entry| entry.nation.is_some());
        let weapons =
            catalogue.weapons.iter().map(|(id, weapon)| (name_words(&weapon.name), id.as_str()));
        Index {
            catalogue,
            weapons: weapons.filter(|(name, _)| !name.is_empty()).collect(),
            known: entries.map(|entry| Known::new(entry, catalogue)).collect(),
            arms: OnceCell::new(),
            options: OnceCell::new(),
            platoons: OnceCell::new(),
            nations: OnceCell::new(),
            rules: OnceCell::new(),
        }
    }

    pub fn list(&self, nation: Nation) -> impl Iterator<Item = &Known<'c>> {
        self.known.iter().filter(move |known| known.entry.nation == Some(nation))
    }

    /// The units of `nation` that `name` fits best.
    pub fn units(&self, nation: Nation, name: &[String]) -> Vec<Match<'_, 'c>> {
        self.best_fit(nation, name).map_or(Vec::new(), |(_, found)| found)
    }

    /// As [`units`](Self::units), with how well it fits. An entry comes before another's variant.
    pub fn best_fit(&self, nation: Nation, name: &[String]) -> Option<(Fit, Vec<Match<'_, 'c>>)> {
        let mut typed = Key::of(name, Some(nation));
        let is_squad = has(name, &["squad"]);
        // "British Section" is the usual one.
        if typed.words.is_empty() && is_squad {
            typed = Key::of(&["infantry".into()], None);
        }
        let mut found = Vec::new();
        for known in self.list(nation) {
            for (fit, variant) in known.fits(&typed).filter(|_| known.is_of_kind(name)) {
                let rank = (fit, variant.is_some(), is_squad && !known.is_squad());
                found.push((rank, Match { known, variant }));
            }
        }
        let best = found.iter().map(|(rank, _)| *rank).min()?;
        Some((best.0, found.into_iter().filter(|it| it.0 == best).map(|it| it.1).collect()))
    }

    /// The unit of `nation` with the longest name that is part of `name`.
    pub fn unit_within(&self, nation: Nation, name: &[String]) -> Option<Match<'_, 'c>> {
        let typed = Key::of(name, Some(nation));
        let scored = self.list(nation).map(|known| (known.names().longest_within(&typed), known));
        let (_, known) =
            scored.filter(|(length, _)| *length > 0).max_by_key(|(length, _)| *length)?;
        Some(Match { known, variant: None })
    }

    /// The id of the option that has exactly this name, whichever unit offers it. A variant is no
    /// option for another unit.
    pub fn any_option(&self, name: &[String]) -> Option<&'c str> {
        let all = self.options.get_or_init(|| {
            let mut all = self.catalogue.options();
            all.retain(|(_, option)| option.short.is_none() || option.per_man);
            all.sort_by_key(|(id, option)| (*id, &option.name));
            all.dedup_by_key(|(id, option)| (*id, &option.name));
            let named = all.into_iter().map(|(id, option)| {
                (id.as_str(), Names::of(option.names().chain([id.as_str()]), None))
            });
            named.collect()
        });
        called(all, name)
    }

    /// The id of the weapon that has exactly this name or nickname.
    pub fn weapon(&self, name: &[String]) -> Option<&'c str> {
        let all = self.arms.get_or_init(|| {
            let named = self.catalogue.weapons.iter().map(|(id, weapon)| {
                let nicknames = words::weapon_nicknames().filter(|(_, of)| of == id);
                let names = nicknames.map(|(name, _)| name).chain([weapon.name.as_str(), id]);
                (id.as_str(), Names::of(names, None))
            });
            named.collect()
        });
        called(all, name)
    }

    /// The special rule that has exactly this name.
    pub fn rule(&self, name: &[String]) -> Option<Trait> {
        let named = |rule: Trait| (rule, Names::of([id_of(rule).as_str()], None));
        called(self.rules.get_or_init(|| enumset::EnumSet::all().iter().map(named).collect()), name)
    }

    /// The nation that has exactly this name, which may be one that a pack adds.
    pub fn nation(&self, name: &[String]) -> Option<Nation> {
        let all = self.nations.get_or_init(|| {
            let named = self.catalogue.nations.iter().map(|(&nation, country)| {
                (nation, Names::of(country.names().chain([nation.id()]), None))
            });
            named.collect()
        });
        called(all, name)
    }

    /// The id of the kind of platoon that `words` mention.
    pub fn platoon(&self, words: &[String]) -> Option<&'c str> {
        let all = self.platoons.get_or_init(|| {
            let named = self.catalogue.selectors().map(|(id, selector)| {
                let aliases = selector.aliases.iter().map(String::as_str);
                (id, Names::of(aliases.chain([&*format!("{id} platoon"), &selector.name]), None))
            });
            named.collect()
        });
        let typed = Key::of(&[words, &["platoon".into()]].concat(), None);
        let scored = all.iter().map(|(id, names)| (names.longest_within(&typed), *id));
        scored.filter(|(length, _)| *length > 0).max_by_key(|(length, _)| *length).map(|(_, id)| id)
    }
}

fn called<T: Copy>(all: &[(T, Names)], name: &[String]) -> Option<T> {
    let typed = Key::of(name, None);
    all.iter().find(|(_, names)| names.is(&typed)).map(|(thing, _)| *thing)
}
