//! Finds the catalogue's units, options and platoons by the words that people use for them.

use std::cell::OnceCell;

use sandtable_bolt_action::content::catalogue::{Catalogue, Entry, Upgrade, id_of};
use sandtable_bolt_action::model::Nation;

use crate::words::{self, name_words, telling};

/// What may follow a vehicle's name without changing it: "Sherman medium tank".
const VEHICLE_CLASSES: &[&str] = &[
    "light",
    "medium",
    "heavy",
    "super",
    "tank",
    "destroyer",
    "armoured",
    "car",
    "transport",
    "halftrack",
    "multiple",
    "rocket",
    "launcher",
];

/// A name that fits more options than this is too vague for the rest to matter.
const MOST_OPTIONS_MATCHED: usize = 200;

/// Every name of one thing.
struct Names<'n> {
    written: Vec<&'n str>,
    /// Worked out only when asked for, since a list needs few of the catalogue's names.
    words: OnceCell<Vec<Vec<String>>>,
}

impl<'n> Names<'n> {
    fn of(names: impl Iterator<Item = &'n str>) -> Names<'n> {
        Names { written: names.collect(), words: OnceCell::new() }
    }

    /// Each as its telling words.
    fn each(&self) -> impl Iterator<Item = &Vec<String>> {
        let words =
            |name: &&str| telling(&name_words(name)).into_iter().map(String::from).collect();
        self.words.get_or_init(|| self.written.iter().map(words).collect()).iter()
    }

    fn is(&self, typed: &[&str]) -> bool {
        let letters = typed.iter().flat_map(|word| word.bytes());
        let is_typed =
            |name: &Vec<String>| name.iter().flat_map(|it| it.bytes()).eq(letters.clone());
        !typed.is_empty() && self.each().any(is_typed)
    }

    /// Whether `typed` is a run of the words of a name, in any order.
    fn is_shortened_to(&self, typed: &[&str]) -> bool {
        let within = |name: &Vec<String>| {
            let mut runs = name.windows(typed.len());
            runs.any(|run| typed.iter().all(|word| run.iter().any(|own| own == word)))
        };
        // One short word or a number says too little, but "T-34" is enough.
        let tells =
            |word: &&str| words::number(word).is_none() && (word.len() > 2 || typed.len() > 1);
        typed.iter().any(tells) && self.each().any(within)
    }

    /// How many words the longest name has that is wholly among `typed`.
    fn longest_within(&self, typed: &[&str]) -> usize {
        let within = |name: &&Vec<String>| name.iter().all(|word| typed.contains(&word.as_str()));
        self.each().filter(within).map(Vec::len).max().unwrap_or(0)
    }
}

/// An option, with its id and its names.
type Named<'c> = (&'c str, &'c Upgrade, Names<'c>);

fn named<'c>((id, option): (&'c String, &'c Upgrade)) -> Named<'c> {
    (id, option, Names::of(option.names().chain([id.as_str()])))
}

/// An entry, with its names and those of its options.
pub struct Known<'c> {
    pub entry: &'c Entry,
    names: Names<'c>,
    /// Listed only when asked for, since a list has few of the catalogue's units.
    options: OnceCell<Vec<Named<'c>>>,
}

/// An entry, and the variant of it that a name such as "Marder III" asks for.
#[derive(Clone, Copy)]
pub struct Match<'i, 'c> {
    pub known: &'i Known<'c>,
    pub variant: Option<&'c str>,
}

pub struct Index<'c> {
    pub catalogue: &'c Catalogue,
    /// Each name of each weapon, with its id.
    pub weapons: Vec<(Vec<String>, &'c str)>,
    known: Vec<Known<'c>>,
    /// The options of all units, each once, in the order of their ids.
    options: Vec<Named<'c>>,
}

impl<'c> Index<'c> {
    pub fn new(catalogue: &'c Catalogue) -> Index<'c> {
        let known = catalogue.entries.iter().filter(|entry| entry.nation.is_some()).map(|entry| {
            Known { entry, names: Names::of(entry.names()), options: OnceCell::new() }
        });
        let mut options: Vec<Named> = catalogue.options().into_iter().map(named).collect();
        options.sort_by_key(|(id, ..)| *id);
        let weapons =
            catalogue.weapons.iter().map(|(id, weapon)| (name_words(&weapon.name), id.as_str()));
        let weapons = weapons.filter(|(name, _)| !name.is_empty()).collect();
        Index { catalogue, weapons, known: known.collect(), options }
    }

    fn options_where(&self, fits: impl Fn(&Named) -> bool) -> Vec<&Named<'c>> {
        self.options.iter().filter(|option| fits(option)).take(MOST_OPTIONS_MATCHED).collect()
    }

    pub fn list(&self, nation: Nation) -> impl Iterator<Item = &Known<'c>> {
        self.known.iter().filter(move |known| known.entry.nation == Some(nation))
    }

    /// The units of `nation` that `name` could mean, by the closest kind of match that finds any.
    pub fn units(&self, nation: Nation, name: &[String]) -> Vec<Match<'_, 'c>> {
        let typed = telling(name);
        let class_words =
            typed.iter().rev().take_while(|word| VEHICLE_CLASSES.contains(word)).count();
        let unclassed = &typed[..typed.len() - class_words];
        let find = |is: &dyn Fn(&Names, &[&str]) -> bool| {
            let means = |known: &Known, names: &Names| {
                is(names, &typed) || known.entry.vehicle.is_some() && is(names, unclassed)
            };
            let plain = self.list(nation).filter(|known| means(known, &known.names));
            let plain: Vec<Match> = plain.map(|known| Match { known, variant: None }).collect();
            if !plain.is_empty() {
                return plain;
            }
            let fitting = self.options_where(|(_, option, names)| {
                (option.short.is_some() || !option.needs.is_empty())
                    && (is(names, &typed) || is(names, unclassed))
            });
            let variants = self.list(nation).flat_map(|known| {
                let offered = fitting.iter().filter(move |option| known.offers(option));
                let variants = offered.filter(move |(_, it, _)| is_variant(known.entry, it));
                let named = variants.filter(move |(.., names)| means(known, names));
                named.map(move |(id, ..)| Match { known, variant: Some(*id) })
            });
            variants.take(MOST_OPTIONS_MATCHED).collect()
        };
        let exact = find(&|names, typed| names.is(typed));
        if exact.is_empty() { find(&|names, typed| names.is_shortened_to(typed)) } else { exact }
    }

    /// The unit of any nation that has exactly this name.
    pub fn foreign_unit(&self, name: &[String]) -> Option<Match<'_, 'c>> {
        let typed = telling(name);
        let known = self.known.iter().find(|known| known.names.is(&typed))?;
        Some(Match { known, variant: None })
    }

    /// The unit of `nation` with the longest name that is part of `name`.
    pub fn unit_within(&self, nation: Nation, name: &[String]) -> Option<Match<'_, 'c>> {
        let typed = telling(name);
        let scored = self.list(nation).map(|known| (known.names.longest_within(&typed), known));
        let (_, known) =
            scored.filter(|(length, _)| *length > 0).max_by_key(|(length, _)| *length)?;
        Some(Match { known, variant: None })
    }

    /// The id of the option that has exactly this name, whichever unit offers it.
    pub fn any_option(&self, name: &[String]) -> Option<&'c str> {
        let typed = telling(name);
        let fitting = self.options_where(|(.., names)| names.is(&typed));
        let offered = |known: &Known| fitting.iter().find(|option| known.offers(option));
        self.known.iter().find_map(offered).map(|(id, ..)| *id)
    }

    /// The id of the kind of platoon that `words` mention.
    pub fn platoon(&self, words: &[String]) -> Option<&'c str> {
        let typed = [telling(words), vec!["platoon"]].concat();
        let scored = self.catalogue.selectors().map(|(id, selector)| {
            let aliases = selector.aliases.iter().map(String::as_str);
            let full = format!("{id} platoon");
            let names = Names::of(aliases.chain([full.as_str(), &selector.name]));
            (names.longest_within(&typed), id)
        });
        scored.filter(|(length, _)| *length > 0).max_by_key(|(length, _)| *length).map(|(_, id)| id)
    }
}

/// Whether people name a unit after this option.
fn is_variant(entry: &Entry, option: &Upgrade) -> bool {
    let refines =
        |id: &String| entry.options.get(id).is_some_and(|base| option.name.contains(&base.name));
    option.short.is_some() || option.needs.iter().any(refines)
}

impl<'c> Known<'c> {
    fn options(&self) -> &[Named<'c>] {
        self.options.get_or_init(|| self.entry.options.iter().map(named).collect())
    }

    fn offers(&self, (id, option, _): &Named) -> bool {
        self.entry.options.get(id).is_some_and(|own| std::ptr::eq(own, *option))
    }

    pub fn is_called(&self, name: &[String]) -> bool {
        self.names.is(&telling(name))
    }

    /// The option that has exactly this name, perhaps after the unit's own: "StuG III Ausf G".
    pub fn option(&self, name: &[String]) -> Option<&'c str> {
        let typed = telling(name);
        let own_name = (1..typed.len()).filter(|&length| self.names.is(&typed[..length]));
        [0].into_iter().chain(own_name).find_map(|skipped| {
            self.options()
                .iter()
                .find(|(.., names)| names.is(&typed[skipped..]))
                .map(|(id, ..)| *id)
        })
    }

    /// The one option whose name `name` shortens: "shield", "HMG".
    pub fn shortened_option(&self, name: &[String]) -> Option<&'c str> {
        let typed = telling(name);
        let mut found = self.options().iter().filter(|(.., names)| names.is_shortened_to(&typed));
        found.next().filter(|_| found.next().is_none()).map(|(id, ..)| *id)
    }

    /// The one option that brings the main gun or the mounted weapon that `name` describes: "heavy
    /// anti-tank gun" on a StuG, "pintle MMG" on a Marder III.
    pub fn described_option(&self, name: &[String]) -> Option<&'c str> {
        let brings = |option: &Upgrade| {
            let main_gun = option.mounts.iter().flat_map(|all| all.values().flatten()).next();
            let moved = option.moved_to.zip(option.weapon.as_ref());
            let moved = moved.map(|(place, weapon)| format!("{} {weapon}", id_of(place)));
            let names = Names::of(main_gun.into_iter().chain(&moved).map(String::as_str));
            names.is(&telling(name))
        };
        let mut found = self.options().iter().filter(|(_, option, _)| brings(option));
        found.next().filter(|_| found.next().is_none()).map(|(id, ..)| *id)
    }

    /// Whether `name` is a weapon or a rule that the unit has without paying for it.
    pub fn comes_with(&self, name: &[String], catalogue: &Catalogue) -> bool {
        let entry = self.entry;
        let weapons = entry
            .weapon
            .iter()
            .chain(&entry.team_weapon)
            .filter_map(|id| catalogue.weapons.get(id));
        let traits: Vec<String> = entry.traits.iter().map(id_of).collect();
        let own = weapons
            .map(|weapon| &weapon.name)
            .chain(&traits)
            .chain(&entry.short)
            .map(String::as_str);
        self.is_called(name) || Names::of(own).is(&telling(name))
    }
}
