//! Turns data files, packs and scenarios into a set-up.

mod data;
mod faults;
mod forces;
mod ground;
mod limits;
mod roster;
mod stored;
mod suggestion;

pub use data::ruleset;
use faults::Faults;
use sandtable_core::{BySide, Pack, Problems, path, text};

use crate::model::{GAME_ID, Map, Ruleset, Scenario, Setup};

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
    build(scenario, rules).map_err(|faults| faults.by_line(file))
}

fn build(scenario: Scenario, rules: Ruleset) -> Result<Setup, Faults> {
    let mut faults = Faults::default();
    limits::check_sizes(&scenario, &mut faults)?;
    let map = ground::read_map(&scenario.map, &rules, &mut faults)?;
    check_conditions(&scenario, &map, &mut faults);
    let markers = ground::fixed_markers(&map, &scenario.markers, &rules, &mut faults);
    let forces = BySide::default();
    let mut setup = Setup { scenario, rules, map, markers, forces, roster: vec![], dealt: None };
    forces::read_forces(&mut setup, &mut faults)?;
    Ok(setup)
}

/// Checks the length of the game, its objectives and how it is won.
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
    let keys = scenario.objectives.iter().filter(|objective| objective.key).count();
    match scenario.victory.hold {
        Some(hold) if !(1..=keys).contains(&hold.into()) => {
            faults.add(
                path!["victory", "hold"],
                format!("`hold` is {hold}, but {keys} objectives are marked `key`"),
            );
        }
        None if keys > 0 || scenario.victory.at_once => {
            let first_key = scenario.objectives.iter().position(|objective| objective.key);
            let path = first_key.map_or("victory".into(), |index| path!["objectives", index]);
            faults.add(path, "`key` and `at_once` need a number for `hold` under [victory]");
        }
        _ => {}
    }
}
