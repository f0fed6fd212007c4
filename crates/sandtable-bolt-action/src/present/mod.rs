//! What players are shown: the battle report, prompts, the board and previews.

mod advice;
mod card;
mod choices;
mod labels;
mod moving;
mod narrate;
mod options;
mod orders;
mod places;
mod prompt;
mod query;
mod salvo;
mod scene;
mod special_rules;
mod target;
mod vista;

use sandtable_core::{Brief, BySide};

pub use self::advice::advice;
pub use self::moving::Wish;
pub use self::narrate::{Cue, facts, narrate};
pub use self::prompt::prompt;
pub use self::query::{Answer, Query, answer};
pub use self::scene::Scene;
use crate::field::Field;
use crate::setup::Setup;
use crate::words;

pub fn brief(setup: &Setup) -> Brief {
    let force = |side| {
        let units =
            || setup.units.iter().filter(|unit| unit.side == side && unit.spotter_for.is_none());
        let points: u32 = units().map(|unit| u32::from(unit.points)).sum();
        let men = words::men(units().map(|unit| unit.men.len() as u32).sum::<u32>());
        let vehicles = units().filter(|unit| unit.vehicle.is_some()).count() as u32;
        let vehicles = (vehicles > 0).then(|| words::counted(vehicles, "vehicle", "vehicles"));
        let count = words::counted(units().count() as u32, "unit", "units");
        format!("{points} points in {count}: {}", words::list([men].into_iter().chain(vehicles)))
    };
    Brief {
        title: setup.title.clone(),
        summary: setup.summary.clone(),
        sides: setup.forces.clone().map(|force| force.name),
        forces: BySide::from_fn(force),
        switches: setup.switches.ids(),
    }
}

pub fn progress(field: Field) -> String {
    let (turn, turns) = (field.position.turn, field.setup.mission.turns);
    match field.position.winner {
        Some(_) => format!("Ended in turn {turn}"),
        None if turn == 0 => "Deployment".into(),
        None if turn > turns => format!("Turn {turn}, the last"),
        None => format!("Turn {turn} of {turns}"),
    }
}
