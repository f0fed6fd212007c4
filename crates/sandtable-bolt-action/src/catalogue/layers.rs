//! Stacks the built-in data, the switches' changes and a player's data packs.

use std::sync::LazyLock;

use sandtable_core::{Pack, Problem, Problems, merge, text};
use serde_json::{Value, json};

use super::{Catalogue, resolve};
use crate::rules::Switches;
use crate::scenario::GAME;

const FILES: &[&str] = &[
    include_str!("../../data/weapons.toml"),
    include_str!("../../data/options.toml"),
    include_str!("../../data/platoons.toml"),
    include_str!("../../data/units/common.toml"),
    include_str!("../../data/units/us.toml"),
    include_str!("../../data/units/soviet-union.toml"),
    include_str!("../../data/units/great-britain.toml"),
    include_str!("../../data/units/germany.toml"),
    include_str!("../../data/units/japan.toml"),
];

static BUILT_IN: LazyLock<Value> = LazyLock::new(|| {
    let mut data = json!({ "tables": parse(include_str!("../../data/tables.toml")) });
    FILES.iter().for_each(|file| merge(&mut data, &parse(file)));
    data
});

/// A layer for each switch that changes data, by the switch's name.
static CHANGES: LazyLock<Value> = LazyLock::new(|| parse(include_str!("../../data/switches.toml")));

fn parse(file: &str) -> Value {
    text::from_toml(file).expect("the built-in data is TOML")
}

pub fn assemble(switches: Switches, packs: &[Pack]) -> Result<Catalogue, Problems> {
    let mut data = BUILT_IN.clone();
    // Each weapon that a switch changes, with the switch's id.
    let mut changed = Vec::new();
    let on = switches.ids();
    for switch in Switches::ALL.iter().filter(|switch| on.contains(&switch.rule.id())) {
        let Some(layer) = CHANGES.get(switch.name) else { continue };
        let before = layer.get("weapons").map(|_| resolve::weapons(&data)).transpose()?;
        merge(&mut data, layer);
        if let Some(before) = before {
            let after = resolve::weapons(&data)?.into_iter();
            let differing = after.filter(|(id, weapon)| before.get(id) != Some(weapon));
            changed.extend(differing.map(|(id, _)| (id, switch.rule.id())));
        }
    }
    let read = |data: &Value| resolve::catalogue(data, switches);
    let mut packed = None;
    for pack in packs {
        packed = Some(pack.apply(GAME, &mut data, read)?);
    }
    let mut catalogue = packed.map_or_else(|| read(&data), Ok)?;
    for (id, switch) in changed {
        catalogue.weapons.entry(id).and_modify(|weapon| weapon.changed_by.push(switch.into()));
    }
    Ok(catalogue)
}

/// Places `problem`, whose own place is a path of fields, under the path `outer`.
pub fn under(outer: &str, problem: Problem) -> Problem {
    let place = problem.place.map_or(outer.to_owned(), |inner| format!("{outer}.{inner}"));
    Problem { place: Some(place), cause: problem.cause }
}
