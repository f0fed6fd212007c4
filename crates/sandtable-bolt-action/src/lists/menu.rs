//! What the Armies page offers: the catalogue, as choices.

use serde::Serialize;
use ts_rs::TS;

use super::event;
use crate::catalogue::{Catalogue, Entry, Role, Selector};
use crate::setup::{Nation, Quality};

#[derive(Serialize, TS)]
pub struct Menu {
    nations: Vec<NationMenu>,
    platoons: Vec<PlatoonMenu>,
    /// The ids of the built-in event packs.
    events: Vec<&'static str>,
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
    /// Such as "2–4 squads".
    slots: Vec<String>,
    /// The roles of the units that it can hold.
    roles: Vec<&'static str>,
}

#[derive(Serialize, TS)]
pub struct UnitMenu {
    id: String,
    name: String,
    role: &'static str,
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
    /// Its price and how many can be taken, for each quality that can have it.
    offers: Vec<(Quality, i16, u8)>,
}

impl Menu {
    pub(super) fn of(catalogue: &Catalogue) -> Menu {
        let nations = catalogue.nations.iter().map(|(&id, country)| {
            let mut entries: Vec<&Entry> = catalogue.list(Some(id)).collect();
            entries.sort_by_key(|entry| (entry.role, &entry.name));
            NationMenu {
                id,
                name: country.name.clone(),
                units: entries.into_iter().map(unit).collect(),
            }
        });
        Menu {
            nations: nations.collect(),
            platoons: catalogue.selectors().map(platoon).collect(),
            events: event::BUILT_IN.iter().map(|(id, _)| *id).collect(),
        }
    }
}

fn platoon((id, selector): (&str, &Selector)) -> PlatoonMenu {
    let mut slots: Vec<_> = selector.slots.values().collect();
    slots.sort_by_key(|slot| (slot.least == 0, slot.roles.first().copied()));
    let described = slots.iter().map(|slot| {
        let what = Role::list(&slot.roles, slot.most.into());
        if slot.least == slot.most {
            format!("{} {what}", slot.most)
        } else {
            format!("{}–{} {what}", slot.least, slot.most)
        }
    });
    let roles = slots.iter().flat_map(|slot| &slot.roles).chain([&Role::Transport]);
    PlatoonMenu {
        id: id.to_owned(),
        name: selector.name.clone(),
        slots: described.collect(),
        roles: roles.map(|role| role.name()).collect(),
    }
}

fn unit(entry: &Entry) -> UnitMenu {
    let options = entry.options.iter().map(|(id, option)| {
        let offer = |quality| {
            let most = option.limit.of(quality)?.saturating_add(option.leader.into());
            Some((quality, option.points.of(quality)?, most))
        };
        let offers = entry.qualities().filter_map(offer).collect();
        OptionMenu { id: id.clone(), name: option.name.clone(), per_man: option.per_man, offers }
    });
    UnitMenu {
        id: entry.id.clone(),
        name: entry.name.clone(),
        role: entry.role.name(),
        prices: entry
            .qualities()
            .filter_map(|quality| Some((quality, entry.points.of(quality)?)))
            .collect(),
        men: entry.men,
        options: options.collect(),
    }
}
