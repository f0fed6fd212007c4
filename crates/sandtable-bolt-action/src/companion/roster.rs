//! Each unit and the score as they stand, with all that can be corrected.

use sandtable_core::Side;
use sandtable_core::scoring::Deed;

use super::{Tally, UnitSheet};
use crate::combat::UNRANGED;
use crate::model::words::{self, capitalised};
use crate::model::{Award, Setup, UnitId};
use crate::play::{Board, Condition, Correction, Place, Position};
use crate::show;

pub fn unit(board: Board, id: UnitId) -> UnitSheet {
    let (setup, profile, unit) = (board.setup, board.profile(id), board.unit(id));
    let in_play = board.is_in_play(id);
    let man = |man| (capitalised(&man_in_words(setup, id, man)), unit.men().any(|it| it == man));
    let conditions = board.conditions(id).into_iter().filter(|_| in_play);
    let lobs = profile.weapons().any(|it| setup.weapon(it).indirect.is_some());
    UnitSheet {
        id,
        name: profile.name.clone(),
        side: profile.side,
        summary: show::summary(board, id),
        in_play,
        on_table: board.is_fielded(id),
        place: if unit.place.is_destroyed() { Place::Destroyed } else { unit.place },
        places: (board.places(id).into_iter())
            .map(|place| (place, capitalised(&place_in_words(setup, place))))
            .collect(),
        order: unit.order,
        pins: unit.pins,
        men: (0..profile.men.len() as u8).map(man).collect(),
        conditions: conditions
            .map(|(it, holds)| (it, capitalised(&condition_in_words(board, id, it)), holds))
            .collect(),
        ranging_needs: (setup.tables.needs.ranged_in..=UNRANGED).rev().filter(|_| lobs).collect(),
        ranging: unit.ranging.as_ref().map(|it| (it.target, it.need)),
        weapons: show::weapons(board, id),
        rules: show::special_rules(board, id),
    }
}

pub fn tallies(board: Board) -> Vec<Tally> {
    let of_award = |index: u8| {
        let award = &board.setup.victory().scoring[usize::from(index)];
        let sides = Side::BOTH.into_iter().filter(|&side| award.is_open_to(side));
        sides.map(move |side| Tally {
            award: index,
            side,
            label: capitalised(&award_in_words(board.setup, index, award)),
            count: board.count(award, side),
        })
    };
    board.correctable_awards().into_iter().flat_map(of_award).collect()
}

/// For the report. It must have been allowed.
pub fn correction(setup: &Setup, correction: Correction) -> String {
    use Correction as C;
    let of = |unit| &setup.profile(unit).name;
    match correction {
        C::Pins(unit, pins) => format!("{} has {}", of(unit), words::pins(pins)),
        C::Man(unit, man, stays) => {
            let verb = if stays { "still has" } else { "has lost" };
            format!("{} {verb} {}", of(unit), man_in_words(setup, unit, man))
        }
        C::Order(unit, None) => format!("{} has no order", of(unit)),
        C::Order(unit, Some(order)) => format!("the order of {} is {}", of(unit), order.name()),
        C::Place(unit, place) => format!("{} is {}", of(unit), place_in_words(setup, place)),
        C::Condition(unit, condition, holds) => {
            let board = Board { setup, position: &Position::new(setup) };
            let (what, is_so) = (condition_in_words(board, unit, condition), ["no", "yes"]);
            format!("{}, {what}: {}", of(unit), is_so[usize::from(holds)])
        }
        C::Ranging(unit, None) => format!("{} is not ranging in", of(unit)),
        C::Ranging(unit, Some((target, need))) => {
            format!("{} needs {} to hit {}", of(unit), words::need(need), of(target))
        }
        C::Turn(turn) => format!("it is turn {turn}"),
        C::Tally(index, side, count) => {
            let what = award_in_words(setup, index, &setup.victory().scoring[usize::from(index)]);
            format!("{}, {what}: {count}", setup.forces[side].name)
        }
        C::Banked(side, points) => format!("{}, other points: {points}", setup.forces[side].name),
    }
}

fn man_in_words(setup: &Setup, unit: UnitId, man: u8) -> String {
    let carried = &setup.profile(unit).men[usize::from(man)].weapons;
    let who = if man == 0 { "the leader" } else { "a man" };
    match words::list(carried.iter().map(|&it| &setup.weapon(it).name)) {
        _ if carried.is_empty() => who.into(),
        weapons => format!("{who} with {weapons}"),
    }
}

fn place_in_words(setup: &Setup, place: Place) -> String {
    match place {
        Place::Aboard(transport) => return format!("aboard {}", setup.profile(transport).name),
        Place::Undeployed | Place::Table | Place::Inside(_) => "on the table",
        Place::FirstWave => "in the first wave",
        Place::Reserve => "in reserve",
        Place::Outflanking(_) => "outflanking",
        Place::Left => "off the table, to score",
        Place::Destroyed | Place::Wrecked => "destroyed",
    }
    .into()
}

fn condition_in_words(board: Board, unit: UnitId, condition: Condition) -> String {
    match condition {
        Condition::Hidden => "hidden",
        Condition::Immobilised => "immobilised",
        Condition::TurretJammed => "turret jammed",
        Condition::Dismounted => "dismounted",
        Condition::Blooded => "has rolled for Green troops",
        Condition::Promoted => "promoted to Regular",
        Condition::Spent(man, slot) => {
            let weapon = board.slots(unit, man)[usize::from(slot)];
            return format!("{} used up", board.setup.weapon(weapon).name);
        }
    }
    .into()
}

fn award_in_words(setup: &Setup, index: u8, award: &Award) -> String {
    let what = match (award.deed, award.area.is_some()) {
        (Deed::Objective, _) => "objectives held",
        (Deed::Area, true) => "has the marked area to itself",
        (Deed::Area, false) => "has the enemy’s zone to itself",
        (Deed::UnitInArea, true) => "units in the marked area",
        (Deed::UnitInArea, false) => "units in the enemy’s zone",
        (Deed::Base, _) => "enemy bases destroyed",
        (Deed::Marker, _) => "markers carried home",
        (Deed::Kill, _) => "units destroyed",
        (Deed::Exit, _) => "units that have left",
    };
    let awards = &setup.victory().scoring;
    match awards.iter().filter(|it| it.deed == award.deed).count() {
        1 => what.into(),
        _ => format!("{what} (line {} of the scoring)", index + 1),
    }
}
