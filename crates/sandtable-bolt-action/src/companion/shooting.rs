//! What the players can say of a shot.

use super::enquiries::label;
use super::{Firer, Form, Target};
use crate::combat::reach;
use crate::model::words::capitalised;
use crate::model::{Battery, Kind, Mode, UnitId, WeaponTrait};
use crate::play::{Board, DecisionPoint, Enquiry, Finding};
use crate::show;

/// `None` if nobody may shoot in answer to `question`.
pub fn form(board: Board, question: &DecisionPoint) -> Option<Form> {
    let reaction = match question {
        DecisionPoint::Move(_) => Some("fires from Ambush"),
        DecisionPoint::Charged { .. } => Some("fires at the charge"),
        _ => None,
    };
    let firer = |(unit, stance)| {
        let weapons = weapons(board, unit);
        let is_squad = board.profile(unit).team_weapon.is_none();
        let men = board.unit(unit).men().filter(|_| is_squad);
        let mut carried = board.profile(unit).weapons().map(|it| board.setup.weapon(it));
        Firer {
            unit,
            reaction: reaction.map(|what| format!("{} {what}", board.profile(unit).name)),
            men: men.map(|man| (man, capitalised(&show::role(board, unit, man)))).collect(),
            has_loaders: is_squad
                && board.kind(unit) != Kind::Vehicle
                && carried.any(|it| it.is(WeaponTrait::Team)),
            can_split: board.batteries(unit).len() > 1,
            weapons,
            targets: (board.targets(unit, stance).into_iter())
                .map(|other| target(board, unit, other))
                .collect(),
        }
    };
    let armed = board.firers(question).into_iter().filter(|it| board.longest_range(it.0) > 0);
    let firers: Vec<Firer> = armed.map(firer).collect();
    (!firers.is_empty()).then_some(Form::Fire(firers))
}

fn weapons(board: Board, unit: UnitId) -> Vec<(Battery, Mode, String)> {
    let ways = |battery| {
        let weapon = board.weapon_of(unit, battery).map(|it| board.setup.weapon(it));
        let has =
            move |&mode: &Mode| weapon.map_or(mode == Mode::Direct, |it| reach(it, mode).is_some());
        Mode::ALL.into_iter().filter(has).map(move |mode| {
            let how = match mode {
                Mode::Direct => "",
                Mode::He => ", with HE",
                Mode::Indirect => ", indirectly",
                Mode::Scope => ", with the scope",
            };
            (battery, mode, format!("{}{how}", show::battery_name(board, unit, battery)))
        })
    };
    board.batteries(unit).into_iter().flat_map(ways).collect()
}

fn target(board: Board, firer: UnitId, unit: UnitId) -> Target {
    let (mut ranges, mut covers) = (Vec::new(), Vec::new());
    for enquiry in [Enquiry::Range(firer, unit), Enquiry::Cover(unit)] {
        for finding in enquiry.findings(board) {
            let label = label(board, &enquiry, &finding);
            match finding {
                Finding::Range(Some(range)) => ranges.push((range, label)),
                Finding::Cover(cover) => covers.push((cover, label)),
                _ => {}
            }
        }
    }
    Target { unit, ranges, covers, can_go_down: board.can_go_down(unit) }
}
