//! Turns data files, packs and scenarios into a set-up.

mod data;
mod faults;
mod forces;
mod ground;
mod handicaps;
mod limits;
mod own_rules;
mod palette;
mod roster;
mod stored;
mod suggestion;
mod terms;
mod victory;

use std::collections::BTreeSet;

pub use data::data;
use faults::Faults;
pub use handicaps::handicaps;
pub use own_rules::{rulebook, ruleset, vocabulary};
pub use palette::{BLANK_SCENARIO, Palette};
use sandtable_core::{BySide, Pack, Problems, Side, path, text};

use crate::model::{
    Crossings, Direction, GAME_ID, Hex, Map, Objective, Order, Ruleset, Scenario, Setup,
};

const MOST_ROUNDS: u8 = 50;
const MOST_BOG_MODIFIER: u8 = 5;

macro_rules! scenarios {
    ($($id:literal),*) => {
        &[$(sandtable_core::Scenario {
            id: $id,
            text: include_str!(concat!("../../data/scenarios/", $id, ".toml")),
        }),*]
    };
}

pub const SCENARIOS: &[sandtable_core::Scenario] =
    scenarios!["crossroads", "fortified-line", "river-crossing", "tank-battle"];

/// Reads a scenario file, to be played with `packs` and the switches whose ids are `on`.
pub fn set_up(file: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
    let rules = ruleset(on, packs)?;
    limits::check_file_size(file)?;
    let mut scenario: Scenario = text::from_toml(file)?;
    scenario.summary += &Pack::notice(packs);
    let setup = build(scenario, rules).map_err(|faults| faults.by_line(file))?;
    check_objectives_in_reach(&setup).map_err(|faults| faults.by_line(file))?;
    Ok(setup)
}

fn build(scenario: Scenario, rules: Ruleset) -> Result<Setup, Faults> {
    let mut faults = Faults::default();
    limits::check_sizes(&scenario, &mut faults)?;
    let map = ground::read_map(&scenario.map, &rules, &mut faults)?;
    check_conditions(&scenario, &map, &mut faults);
    let awards = victory::read_victory(&scenario, &map, &mut faults);
    let markers = ground::fixed_markers(&map, &scenario.markers, &rules, &mut faults);
    let forces = BySide::default();
    let mut setup = Setup {
        scenario,
        crossings: Crossings::new(&map, &rules),
        rules,
        map,
        markers,
        forces,
        awards,
        roster: vec![],
        order: Order::Usual,
        dealt: None,
    };
    forces::read_forces(&mut setup, &mut faults)?;
    Ok(setup)
}

/// Checks the length of the game and its objectives.
fn check_conditions(scenario: &Scenario, map: &Map, faults: &mut Faults) {
    if sandtable_core::names::normalise(&scenario.game) != GAME_ID {
        faults
            .add("game", format!("this is a scenario for `{}`, not `{}`", scenario.game, GAME_ID));
    }
    if !(1..=MOST_ROUNDS).contains(&scenario.rounds) {
        faults.add("rounds", format!("a game has from 1 to {MOST_ROUNDS} rounds"));
    }
    if scenario.bog_modifier.unsigned_abs() > MOST_BOG_MODIFIER {
        faults.add("bog_modifier", format!("the modifier is from -{0} to {0}", MOST_BOG_MODIFIER));
    }
    for (index, objective) in scenario.objectives.iter().enumerate() {
        let (hex, path) = (objective.hex, path!["objectives", index]);
        if !map.contains(hex) {
            faults.add(path, format!("hex {hex} is not on the map"));
        } else if scenario.objectives[..index].iter().any(|earlier| earlier.hex == hex) {
            faults.add(path, format!("hex {hex} already has an objective"));
        }
    }
}

/// Refuses an objective or an area that no unit could ever stand on. A stored game is played as it is.
fn check_objectives_in_reach(setup: &Setup) -> Result<(), Faults> {
    let (map, roster) = (&setup.map, &setup.roster);
    let holds_a_unit = |&hex: &Hex| roster.iter().any(|unit| setup.can_stand(unit.kind, hex));
    let zones = Side::BOTH.iter().flat_map(|&side| &setup.forces[side].zone);
    let starts = zones.chain(roster.iter().flat_map(|unit| &unit.enters)).copied();
    let mut open: Vec<Hex> =
        starts.collect::<BTreeSet<_>>().into_iter().filter(holds_a_unit).collect();
    let mut reached = vec![false; map.area()];
    while let Some(hex) = open.pop() {
        if !std::mem::replace(&mut reached[map.index(hex)], true) {
            let crossed = |&side: &Direction| {
                roster.iter().any(|unit| setup.terrain_cost(unit.kind, hex, side).is_ok())
            };
            open.extend(Direction::ALL.into_iter().filter(crossed).map(|side| hex.step(side)));
        }
    }
    let mut faults = Faults::default();
    for (index, &Objective { hex, .. }) in setup.scenario.objectives.iter().enumerate() {
        let cause = match (reached[map.index(hex)], holds_a_unit(&hex)) {
            (true, _) => continue,
            (false, true) => "cliffs or impassable ground cut it off".into(),
            (false, false) => format!(
                "none can enter the {}",
                setup.rules.data.terrain.name(map.tile(hex).terrain)
            ),
        };
        faults.add(
            path!["objectives", index],
            format!("no unit could take the objective in hex {hex}: {cause}"),
        );
    }
    for (index, award) in setup.awards.iter().enumerate() {
        if award.area.as_ref().is_some_and(|it| !it.iter().any(|&hex| reached[map.index(hex)])) {
            faults.add(path!["victory", "scoring", index], "no unit could reach its `area`");
        }
    }
    faults.finish()
}
