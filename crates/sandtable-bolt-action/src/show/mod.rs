//! What players are shown: the battle report, prompts, the board and previews.

mod advice;
mod arranging;
mod card;
mod choices;
mod labels;
mod moving;
mod narrate;
mod number_labels;
mod options;
mod orders;
mod places;
mod prompt;
mod query;
mod reference;
mod salvo;
mod scene;
mod special_rules;
mod target;
mod terms_of_victory;
mod visible_area;

use sandtable_core::{Brief, BySide, Reaction};

pub use self::advice::advice;
pub use self::arranging::{arrange, subjects};
pub use self::card::{WeaponLine, role, summary, weapons};
pub use self::moving::Wish;
pub use self::narrate::{Cue, facts, narrate};
pub use self::number_labels::labels;
pub use self::prompt::prompt;
pub use self::query::{Answer, Query, answer};
pub use self::reference::{reference, weapon_row};
pub use self::salvo::battery_name;
pub use self::scene::Scene;
pub use self::special_rules::special_rules;
use crate::model::{Decision, Setup, rules, words};
use crate::play::Board;

pub fn brief(setup: &Setup) -> Brief {
    let force = |side| {
        let units =
            || setup.units.iter().filter(|unit| unit.side == side && unit.spotter_for.is_none());
        let points = setup.points_of(side);
        let men = words::men(units().map(|unit| unit.men.len() as u32).sum::<u32>());
        let vehicles = units().filter(|unit| unit.vehicle.is_some()).count() as u32;
        let vehicles = (vehicles > 0).then(|| words::counted(vehicles, "vehicle", "vehicles"));
        let count = words::counted(units().count() as u32, "unit", "units");
        format!("{points} points in {count}: {}", words::list([men].into_iter().chain(vehicles)))
    };
    let summary = [vec![setup.summary.clone()], terms_of_victory::sentences(setup)].concat();
    Brief {
        title: setup.title.clone(),
        summary: summary.join(" ").trim().into(),
        sides: setup.forces.clone().map(|force| force.name),
        forces: BySide::from_fn(force),
        switches: setup.switches.ids(),
        own_rules: setup.rulebook().own_rules(),
    }
}

pub fn progress(board: Board) -> String {
    let (turn, turns) = (board.position.turn, board.setup.mission.turns);
    match board.position.winner {
        Some(winner) => match winner.side() {
            Some(side) => format!("{} won in turn {turn}", board.setup.forces[side].name),
            None => format!("Drawn in turn {turn}"),
        },
        None if turn == 0 => "Deployment".into(),
        None if turn > turns => format!("Turn {turn}, the last"),
        None => format!("Turn {turn} of {turns}"),
    }
}

pub fn reactions() -> Vec<Reaction<Decision>> {
    let reaction = |rule, title| Reaction { rule, title, declining: vec![Decision::Pass] };
    vec![
        reaction(rules::DOWN_REACTION, "Go Down when shot at"),
        reaction(rules::AMBUSH, "Fire from Ambush"),
        reaction(rules::RECCE, "Escape with Recce when shot at"),
        reaction(rules::REACTION_FIRE, "Fire or escape when charged"),
    ]
}
