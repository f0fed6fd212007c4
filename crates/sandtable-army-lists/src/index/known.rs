//! One entry of the catalogue, with all the words that people use for it and for its options.

use std::cell::OnceCell;

use sandtable_bolt_action::content::catalogue::{Catalogue, Chassis, Entry, Role, Upgrade};
use sandtable_bolt_action::model::{Mobility, Mounting, Trait};

use super::names::{Fit, Key, Names};
use crate::words::{has, name_words, quality, telling};

/// "Tank" is not short for the one vehicle that has the word in its name.
const CLASSES: [&str; 8] =
    ["light", "medium", "heavy", "tank", "destroyer", "armoured", "car", "transport"];
pub const PERIODS: [&str; 3] = ["early", "mid", "late"];

/// Its words are worked out only when asked for, since a list needs few of the catalogue's.
pub struct Known<'c> {
    pub entry: &'c Entry,
    catalogue: &'c Catalogue,
    names: OnceCell<Names>,
    description: OnceCell<Vec<String>>,
    options: OnceCell<Vec<(&'c str, Names)>>,
    variants: OnceCell<Vec<(&'c str, Names)>>,
}

impl<'c> Known<'c> {
    pub(super) fn new(entry: &'c Entry, catalogue: &'c Catalogue) -> Known<'c> {
        Known {
            entry,
            catalogue,
            names: OnceCell::new(),
            description: OnceCell::new(),
            options: OnceCell::new(),
            variants: OnceCell::new(),
        }
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self.entry.names(), self.entry.nation))
    }

    fn key(&self, name: &[String]) -> Key {
        Key::of(name, self.entry.nation)
    }

    fn named(&self, (id, option): (&'c String, &Upgrade)) -> (&'c str, Names) {
        (id, Names::of(option.names().chain([id.as_str()]), self.entry.nation))
    }

    fn options(&self) -> &[(&'c str, Names)] {
        self.options.get_or_init(|| self.entry.options.iter().map(|it| self.named(it)).collect())
    }

    /// How well `typed` names the entry, and each of its variants.
    pub(super) fn fits(&self, typed: &Key) -> impl Iterator<Item = (Fit, Option<&'c str>)> {
        let variants = self.variants.get_or_init(|| {
            let all = self.entry.options.own().filter(|(_, it)| is_variant(self.entry, it));
            all.map(|variant| self.named(variant)).collect()
        });
        let of_variant = |(id, names): &(&'c str, Names)| {
            let is_true = |word: &str| self.is_true(word) || self.names().has(word);
            let fit = names.fit(typed, &is_true).filter(|fit| *fit != Fit::AnyMark)?;
            // "Ausf G" is an upgrade, and only "StuG Ausf G" a unit.
            let names_it = |word: &String| word.len() > 1 && !PERIODS.contains(&word.as_str());
            typed.words.iter().any(names_it).then_some((fit, Some(*id)))
        };
        let own = self.names().fit(typed, &|word| self.is_true(word));
        let own = own.filter(|fit| match (fit, self.entry.vehicle.is_some()) {
            (Fit::AnyMark, is_vehicle) => is_vehicle,
            (Fit::Shortened, true) => !typed.words.iter().all(|it| CLASSES.contains(&it.as_str())),
            _ => true,
        });
        let own = own.or_else(|| self.is_its_weapon(typed).then_some(Fit::Shortened));
        let is_vague = typed.words.iter().all(|it| is_weight(it));
        let all =
            own.map(|fit| (fit, None)).into_iter().chain(variants.iter().filter_map(of_variant));
        all.filter(move |found| !is_vague || *found == (Fit::Exact, None))
    }

    /// Whether `typed` names a team by its weapon, as "heavy anti-tank gun" does a Pak 40.
    fn is_its_weapon(&self, typed: &Key) -> bool {
        typed.words.iter().all(|word| self.is_true(word))
            && self.team_weapon().is_some_and(|name| name.iter().all(|word| typed.has(word)))
    }

    fn team_weapon(&self) -> Option<Vec<String>> {
        let weapon = self.catalogue.weapons.get(self.entry.team_weapon.as_ref()?)?;
        Some(name_words(&weapon.name))
    }

    /// Whether `word` describes it without being a name: a Sherman is a "medium tank".
    fn is_true(&self, word: &str) -> bool {
        let description = self.description.get_or_init(|| {
            let mut all = match &self.entry.vehicle {
                Some(chassis) => vehicle_words(self.entry, chassis),
                None => troop_words(self.entry, self.catalogue).to_vec(),
            };
            if !PERIODS.iter().any(|period| self.names().has(period)) {
                all.extend(PERIODS);
            }
            let weapon = self.team_weapon().into_iter().flatten();
            all.into_iter().map(String::from).chain(weapon).collect()
        });
        description.iter().any(|own| own == word)
    }

    /// Whether it can be what `name` calls a squad or a team.
    pub(super) fn is_of_kind(&self, name: &[String]) -> bool {
        let is_named_so = |kind| has(&name_words(&self.entry.name), &[kind]);
        match (has(name, &["squad"]), has(name, &["team"])) {
            (false, false) => true,
            _ if self.entry.vehicle.is_some() => is_named_so("squad") || is_named_so("team"),
            (_, true) => !self.is_squad() || is_named_so("team"),
            (true, false) => true,
        }
    }

    pub fn is_squad(&self) -> bool {
        matches!(self.entry.role, Role::Squad | Role::Engineers)
    }

    /// Whether it is one of its nation's ordinary squads: an "Infantry Squad" or a "Veteran Squad".
    pub fn is_plain_squad(&self) -> bool {
        let is_plain = |name: &str| {
            let mut words = name_words(name);
            words.retain(|word| quality(word).is_none());
            names_no_kind(&words)
        };
        self.entry.role == Role::Squad && self.entry.names().any(is_plain)
    }

    pub fn is_called(&self, name: &[String]) -> bool {
        self.names().is(&self.key(name))
    }

    /// Whether each word of `name` is in one of its names or describes it.
    pub fn is_described_by(&self, name: &[String]) -> bool {
        let typed = self.key(name);
        self.names().is(&typed)
            || typed.words.iter().any(|word| word.parse::<u32>().is_err())
                && typed.words.iter().all(|word| self.names().has(word) || self.is_true(word))
    }

    /// The option that has exactly this name.
    pub fn option_called(&self, name: &[String]) -> Option<&'c str> {
        let typed = self.key(name);
        self.options().iter().find(|(_, names)| names.is(&typed)).map(|(id, _)| *id)
    }

    /// The option that has exactly this name, perhaps after the unit's own: "StuG III Ausf G".
    pub fn option(&self, name: &[String]) -> Option<&'c str> {
        let own_name = (1..name.len()).filter(|&length| self.is_called(&name[..length]));
        [0].into_iter().chain(own_name).find_map(|skipped| self.option_called(&name[skipped..]))
    }

    /// The options whose names `name` shortens: "shield", "grenades".
    pub fn shortened_options(&self, name: &[String]) -> Vec<&'c str> {
        let typed = self.key(name);
        let found = self.options().iter().filter(|(_, names)| names.is_shortened_to(&typed));
        found.map(|(id, _)| *id).collect()
    }

    /// As [`shortened_options`](Self::shortened_options), if there is only one.
    pub fn shortened_option(&self, name: &[String]) -> Option<&'c str> {
        <[_; 1]>::try_from(self.shortened_options(name)).ok().map(|[only]| only)
    }
}

/// Whether `name` says only that it is a squad of riflemen, and not which.
pub fn names_no_kind(name: &[String]) -> bool {
    telling(name).iter().all(|word| ["rifle", "infantry"].contains(word))
}

/// Whether people name a unit after this option.
fn is_variant(entry: &Entry, option: &Upgrade) -> bool {
    let refines =
        |id: &String| entry.options.get(id).is_some_and(|base| option.name.contains(&base.name));
    option.short.is_some() || option.needs.iter().any(refines)
}

fn troop_words(entry: &Entry, catalogue: &Catalogue) -> &'static [&'static str] {
    let is_howitzer = |id: &String| {
        let weights = ["light-howitzer", "medium-howitzer", "heavy-howitzer"];
        weights.iter().any(|base| catalogue.is_version_of(id, base))
    };
    match entry.role {
        Role::Squad | Role::Engineers => &["infantry"],
        Role::AtTeam | Role::SuicideAtTeam => &["at"],
        Role::MachineGun => &["mg", "gun"],
        Role::Gun if entry.team_weapon.as_ref().is_some_and(is_howitzer) => {
            &["gun", "howitzer", "artillery", "field", "infantry", "mountain", "pack", "qf"]
        }
        Role::Gun => &["gun", "divisional", "qf"],
        _ => &[],
    }
}

fn vehicle_words(entry: &Entry, chassis: &Chassis) -> Vec<&'static str> {
    let armour = chassis.damage_value;
    let is_tank = entry.role == Role::Tank;
    let is_tracked = chassis.mobility == Mobility::Tracked;
    let is_carriage =
        !chassis.mounts.contains_key(&Mounting::Turret) || entry.traits.contains(Trait::OpenTopped);
    let facts: [(bool, &[&str]); 12] = [
        (is_tracked && entry.role != Role::Transport, &["tank"]),
        (is_tank && !is_carriage, &["infantry", "cruiser"]),
        (is_tank && is_carriage, &["destroyer", "assault", "gun", "self", "propelled", "spg"]),
        (is_tank && is_carriage, &["tank", "gmc", "hmc", "multiple", "rocket", "launcher"]),
        (armour <= 8, &["light"]),
        ((8..=9).contains(&armour), &["medium"]),
        (armour >= 9 || entry.role == Role::ArmouredCar, &["heavy"]),
        (armour >= 11, &["superheavy"]),
        (armour >= 7, &["armoured"]),
        (entry.role == Role::ArmouredCar, &["car", "scout"]),
        (entry.role == Role::Transport, &["transport", "tow", "carrier", "truck", "tractor"]),
        (chassis.mobility == Mobility::HalfTrack, &["halftrack"]),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).flat_map(|(_, words)| words).copied().collect()
}

/// It says how large a weapon or a vehicle is, but not which.
fn is_weight(word: &str) -> bool {
    matches!(word, "light" | "medium" | "heavy")
}
