//! What the Armies page offers: the catalogue, as choices.

mod parts;

use sandtable_bolt_action::content::catalogue::{Catalogue, Entry, Role, Selector, Upgrade};
use sandtable_bolt_action::model::rules::short_title;
use sandtable_bolt_action::model::{Characteristic, Nation, Quality};
use sandtable_core::Problem;
use serde::Serialize;
use ts_rs::TS;

use self::parts::{Blueprint, Parts};
use crate::event;

/// The menu spells out the options of each unit of each nation, and what each of those needs.
const MOST_OFFERS: usize = 50_000;

#[derive(Serialize, TS)]
pub struct Menu {
    nations: Vec<NationMenu>,
    platoons: Vec<PlatoonMenu>,
    /// Each British characteristic's id, name and rule.
    characteristics: Vec<(Characteristic, &'static str, String)>,
    /// The id and name of each built-in event pack.
    events: Vec<(&'static str, String)>,
    parts: Parts,
}

#[derive(Serialize, TS)]
pub struct NationMenu {
    id: Nation,
    name: String,
    units: Vec<UnitMenu>,
}

#[derive(Serialize, TS)]
pub struct PlatoonMenu {
    id: String,
    name: String,
    /// The roles of the units that it can hold.
    roles: Vec<&'static str>,
}

#[derive(Serialize, TS)]
pub struct UnitMenu {
    id: String,
    name: String,
    /// Its other names and those of its variants, to search by.
    aliases: Vec<String>,
    role: &'static str,
    /// Where its numbers come from, such as "Second Edition".
    source: &'static str,
    blueprint: Blueprint,
    /// Its price in each quality that it has, the usual one first.
    prices: Vec<(Quality, i16)>,
    men: [u8; 2],
    options: Vec<OptionMenu>,
}

#[derive(Serialize, TS)]
pub struct OptionMenu {
    id: String,
    name: String,
    per_man: bool,
    /// The options of which one must be taken with it.
    needs: Vec<String>,
    /// Only one option of a group can be taken.
    group: Option<String>,
    /// Its price and how many can be taken, for each quality that can have it.
    offers: Vec<(Quality, i16, u8)>,
}

impl Menu {
    pub(super) fn of(catalogue: &Catalogue) -> Result<Menu, Problem> {
        let listed = catalogue.entries.iter().filter(|entry| entry.nation.is_some());
        let offers = listed.flat_map(|entry| entry.options.values());
        if offers.flat_map(|option| 0..=option.needs.len()).nth(MOST_OFFERS).is_some() {
            let cause =
                format!("the list builder shows at most {MOST_OFFERS} options over all units");
            return Err(Problem::new(cause).at("the data packs"));
        }
        let nations = catalogue.nations.iter().map(|(&id, country)| {
            let mut entries: Vec<&Entry> = catalogue.list(Some(id)).collect();
            entries.sort_by_key(|entry| (entry.role, &entry.name));
            NationMenu {
                id,
                name: country.name.clone(),
                units: entries.into_iter().map(unit).collect(),
            }
        });
        let text_of = catalogue.rule_texts();
        let characteristics =
            Characteristic::RULES.map(|(one, rule)| (one, short_title(rule), text_of(rule)));
        Ok(Menu {
            nations: nations.collect(),
            platoons: catalogue.selectors().map(platoon).collect(),
            characteristics: characteristics.into(),
            events: event::built_in(),
            parts: Parts::of(catalogue),
        })
    }
}

fn platoon((id, selector): (&str, &Selector)) -> PlatoonMenu {
    let roles = selector.slots.values().flat_map(|slot| &slot.roles).chain([&Role::Transport]);
    PlatoonMenu {
        id: id.to_owned(),
        name: selector.name.clone(),
        roles: roles.map(|role| role.name()).collect(),
    }
}

fn unit(entry: &Entry) -> UnitMenu {
    let mut options = Vec::from_iter(&entry.options);
    // Variants, then weapons, then all else.
    options
        .sort_by_key(|(_, one)| (one.group.is_none(), one.weapon.is_none(), one.command.is_some()));
    let options = options.into_iter().map(|(id, option)| {
        let offer = |quality| {
            let most = option.limit.of(quality)?.saturating_add(option.leader.into());
            Some((quality, option.points.of(quality)?, most))
        };
        let offers = entry.qualities().filter_map(offer).collect();
        let Upgrade { name, per_man, needs, group, .. } = option.clone();
        OptionMenu { id: id.clone(), name, per_man, needs, group, offers }
    });
    let variants = entry.options.values().filter(|it| it.mounts.is_some()).map(|it| &it.name);
    UnitMenu {
        id: entry.id.clone(),
        name: entry.name.clone(),
        aliases: entry.aliases.iter().chain(variants).cloned().collect(),
        role: entry.role.name(),
        source: entry.provenance(),
        blueprint: Blueprint::of(entry),
        prices: entry
            .qualities()
            .filter_map(|quality| Some((quality, entry.points.of(quality)?)))
            .collect(),
        men: entry.men,
        options: options.collect(),
    }
}
