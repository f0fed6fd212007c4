//! Event packs: the limits that an organiser sets (BA-FORCE-2).

use std::cell::OnceCell;
use std::collections::BTreeSet;

use sandtable_bolt_action::content::army::{Army, Fault, Taken, Unit, Word};
use sandtable_bolt_action::content::catalogue::{Catalogue, Entry, Spelling, Upgrade};
use sandtable_bolt_action::model::rules::EVENT_LIMITS;
use sandtable_core::{ListTerms, Problem, names, text};
use serde::Deserialize;

const LARGEST_KIB: usize = 64;
const LONGEST_NAME: usize = 200;
const MOST_BANNED: usize = 1000;

/// Each built-in pack's id and text.
pub const BUILT_IN: &[(&str, &str)] =
    &[("tournament", include_str!("../data/events/tournament.toml"))];

/// Each number is the most that a list may have.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EventPack {
    name: Option<String>,
    pub points: Option<u32>,
    order_dice: Option<u32>,
    platoons: Option<u32>,
    /// A damage value.
    #[serde(alias = "heaviest_armor")]
    heaviest_armour: Option<u32>,
    vehicles: Option<u32>,
    banned: Vec<Word>,
}

impl EventPack {
    pub fn of(terms: &ListTerms, catalogue: &Catalogue) -> Result<EventPack, Problem> {
        let text = match terms.event.as_deref() {
            None => "",
            Some(text) if text.contains(['=', '\n']) => text,
            Some(id) => names::find("event", id, BUILT_IN, |(id, _)| [*id])?.1,
        };
        if text.len() > LARGEST_KIB << 10 {
            return Err(Problem::new(format!("it is larger than {LARGEST_KIB} KiB")));
        }
        let event: EventPack = text::from_toml(text)?;
        if event.name.as_ref().is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            return Err(
                Problem::new(format!("it has at most {LONGEST_NAME} letters")).under("name")
            );
        }
        if let Some(word) = event.banned.get(MOST_BANNED) {
            let cause = format!("at most {MOST_BANNED} units can be banned");
            return Err(Problem::new(cause).at_line_of(text, word.span().start));
        }
        let known = OnceCell::new();
        for word in &event.banned {
            if !known.get_or_init(|| bannable(catalogue)).contains(&Spelling::of(word.get_ref()))
                && !catalogue.entries.iter().any(|entry| has_full_id(entry, word.get_ref()))
            {
                let unknown =
                    names::unknown("unit", word.get_ref(), catalogue.entries.iter().map(Entry::id));
                return Err(unknown.at_line_of(text, word.span().start));
            }
        }
        Ok(EventPack { points: terms.points.or(event.points), ..event })
    }

    /// Every limit that `army` breaks.
    pub fn faults(&self, army: &Army, catalogue: &Catalogue) -> Vec<Fault> {
        let event = self.name.as_deref().filter(|name| !name.is_empty()).unwrap_or("the event");
        let mut faults = Vec::new();
        let mut breaks =
            |offset, message| faults.push(Fault { rule: Some(EVENT_LIMITS), message, offset });
        let vehicles = army.units.iter().filter(|unit| unit.entry.vehicle.is_some()).count();
        for (what, most, has) in [
            ("points", self.points, army.points().max(0) as usize),
            ("order dice", self.order_dice, army.order_dice()),
            ("platoons", self.platoons, army.platoons.len()),
            ("vehicles", self.vehicles, vehicles),
        ] {
            if let Some(most) = most.filter(|&most| has > most as usize) {
                breaks(
                    0,
                    format!("too many {what}: {event} allows {most}, and the list has {has}"),
                );
            }
        }
        let banned: BTreeSet<_> = self.banned.iter().map(|it| Spelling::of(it.get_ref())).collect();
        for Unit { entry, kit, options, offset, own_name, .. } in &army.units {
            let name = own_name.as_ref().unwrap_or(&entry.name);
            if let Some((most, has)) = self.heaviest_armour.zip(kit.damage_value)
                && u32::from(has) > most
            {
                breaks(
                    *offset,
                    format!("{name}: {event} allows damage value {most}, and it has {has}"),
                );
            }
            if self.banned.iter().any(|word| is_called(entry, word, catalogue)) {
                breaks(*offset, format!("{name}: {event} bans the {}", entry.name));
            }
            for Taken { option, .. } in options {
                if variant_names(option).any(|name| banned.contains(&Spelling::of(name))) {
                    breaks(*offset, format!("{name}: {event} bans the {}", option.name));
                }
            }
        }
        faults
    }
}

/// The names of all units and variants.
fn bannable(catalogue: &Catalogue) -> BTreeSet<Spelling> {
    let variants = catalogue.options().into_iter().flat_map(|(_, option)| variant_names(option));
    catalogue.entries.iter().flat_map(Entry::names).chain(variants).map(Spelling::of).collect()
}

fn variant_names(option: &Upgrade) -> impl Iterator<Item = &str> {
    option.names().filter(|_| option.short.is_some())
}

fn has_full_id(entry: &Entry, name: &str) -> bool {
    name.ends_with(entry.id()) && name == entry.full_id()
}

fn is_called(entry: &Entry, name: &Word, catalogue: &Catalogue) -> bool {
    let name = name.get_ref();
    has_full_id(entry, name)
        || catalogue.find(entry.nation, name).is_some_and(|found| found.id == entry.id)
}
