//! Stacks the built-in data, the switches' changes and a player's data packs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sandtable_core::{Pack, Problems, merge, text};
use serde_json::Value;

use super::{Catalogue, limits, resolve};
use crate::model::rules::Switches;
use crate::model::{GAME_ID, Tables, Weapon};

const FILES: &[&str] = &[
    include_str!("../../../data/options.toml"),
    include_str!("../../../data/platoons.toml"),
    include_str!("../../../data/units/common.toml"),
    include_str!("../../../data/units/us.toml"),
    include_str!("../../../data/units/soviet-union.toml"),
    include_str!("../../../data/units/great-britain.toml"),
    include_str!("../../../data/units/germany.toml"),
    include_str!("../../../data/units/japan.toml"),
];

static WEAPONS_AND_TABLES: LazyLock<Value> = LazyLock::new(|| {
    let mut data = parse(include_str!("../../../data/weapons.toml"));
    data["tables"] = parse(include_str!("../../../data/tables.toml"));
    data
});

static BUILT_IN: LazyLock<Value> = LazyLock::new(|| {
    let mut data = WEAPONS_AND_TABLES.clone();
    FILES.iter().for_each(|file| merge(&mut data, &parse(file)));
    data
});

/// A layer for each switch that changes data, by the switch's name.
static CHANGES: LazyLock<Value> =
    LazyLock::new(|| parse(include_str!("../../../data/switches.toml")));

fn parse(file: &str) -> Value {
    text::from_toml(file).expect("the built-in data is TOML")
}

pub fn assemble(switches: Switches, packs: &[Pack]) -> Result<Catalogue, Problems> {
    let mut data = BUILT_IN.clone();
    let changed = switch(&mut data, switches)?;
    let mut catalogue = Pack::stack(packs, GAME_ID, data, |data| {
        if !packs.is_empty() {
            limits::check(data)?;
        }
        resolve::catalogue(data, switches)
    })?;
    credit(&mut catalogue.weapons, changed);
    Ok(catalogue)
}

/// The built-in weapons and charts alone, which take far less time than the whole catalogue.
pub fn armoury(switches: Switches) -> Result<(BTreeMap<String, Weapon>, Tables), Problems> {
    let mut data = WEAPONS_AND_TABLES.clone();
    let changed = switch(&mut data, switches)?;
    let mut weapons = resolve::weapons(&data)?;
    credit(&mut weapons, changed);
    Ok((weapons, text::from_value(&data["tables"])?))
}

/// Each weapon that a switch changes, with the switch's id.
type Changed = Vec<(String, &'static str)>;

fn switch(data: &mut Value, switches: Switches) -> Result<Changed, Problems> {
    let mut changed = Vec::new();
    let on = switches.ids();
    for switch in Switches::ALL.iter().filter(|switch| on.contains(&switch.rule.id())) {
        let Some(layer) = CHANGES.get(switch.name()) else { continue };
        let before = layer.get("weapons").map(|_| resolve::weapons(data)).transpose()?;
        merge(data, layer);
        if let Some(before) = before {
            let after = resolve::weapons(data)?.into_iter();
            let differing = after.filter(|(id, weapon)| before.get(id) != Some(weapon));
            changed.extend(differing.map(|(id, _)| (id, switch.rule.id())));
        }
    }
    Ok(changed)
}

fn credit(weapons: &mut BTreeMap<String, Weapon>, changed: Changed) {
    for (id, switch) in changed {
        weapons.entry(id).and_modify(|weapon| weapon.changed_by.push(switch.into()));
    }
}
