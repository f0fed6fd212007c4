//! A unit as the board draws it and its card describes it.

use sandtable_core::Side;
use serde::Serialize;
use ts_rs::TS;

use super::figure_list;
use crate::combat::{TargetClass, Working, armament, armour, mortar_weapon};
use crate::model::{
    Attack, Condition, Direction, Drive, Figure, Hex, MovingAction, Order, Place, Specialization,
    Status, Trait, Unit, UnitId, Weapon, Weapons,
};
use crate::play::{Board, View};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Piece {
    pub id: UnitId,
    pub name: String,
    pub side: Side,
    pub hex: Hex,
    pub place: Place,
    pub facing: Direction,
    pub has_facing: bool,
    /// Empty for a vehicle, and for a squad that is concealed from the viewer.
    pub figures: Vec<Figure>,
    pub specialization: Option<Specialization>,
    pub vehicle: Option<Body>,
    pub status: Status,
    pub condition: Condition,
    pub concealed: bool,
    /// For the viewer's own units that can op fire.
    pub order: Option<Order>,
    /// Its numbers, a line each.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Body {
    pub drive: Drive,
    pub turret: bool,
    pub thick_armour: bool,
}

pub fn piece(board: Board<'_>, view: &View, unit: &Unit) -> Piece {
    let (rules, hidden) = (board.rules(), view.hides(unit));
    let reacts = rules.is_armed(unit.kind) && !unit.kind.figures().has_only_mortars();
    Piece {
        id: unit.id,
        name: board.setup.name(unit.id).into(),
        side: unit.side,
        hex: unit.hex,
        place: unit.place,
        facing: unit.facing,
        has_facing: rules.has_facing(unit.kind),
        figures: if hidden { vec![] } else { unit.kind.figures().into() },
        specialization: unit.kind.specialization().filter(|_| !hidden),
        vehicle: rules.vehicle(unit.kind).map(|it| Body {
            drive: it.drive,
            turret: it.is(Trait::Turret),
            thick_armour: it.is(Trait::ThickArmour),
        }),
        status: unit.status,
        condition: unit.condition,
        concealed: unit.concealed,
        order: (view.viewer == Some(unit.side) && reacts).then_some(unit.order),
        values: if hidden { vec![] } else { values(board, unit) },
    }
}

fn values(board: Board<'_>, unit: &Unit) -> Vec<String> {
    let (rules, figures) = (board.rules(), unit.kind.figures());
    let moves = format!("Moves {}", board.allowance(unit, MovingAction::Advance));
    let first = match rules.vehicle(unit.kind) {
        Some(vehicle) => {
            let fighter = board.fighter(unit);
            let [front, flank] =
                [false, true].map(|flank| armour(rules, &fighter, flank, Working::Skipped).dice);
            match rules.facings(vehicle) {
                Some(_) => format!("{moves}, armour {front} front and {flank} flank"),
                None => format!("{moves}, armour {front}"),
            }
        }
        None => format!("{moves}; {}", figure_list(figures)),
    };
    [first].into_iter().chain(weapons(board, unit)).collect()
}

fn weapons(board: Board<'_>, unit: &Unit) -> Vec<String> {
    use TargetClass::*;
    let rules = board.rules();
    let nation = board.setup.forces[unit.side].nation;
    let gun = |weapons, target| armament(rules, nation, unit.kind, weapons, target);
    let crews = unit.kind.figures()[Figure::Mortar];
    let mortar = |attack, at_vehicle| {
        let each = mortar_weapon(rules, nation, attack, at_vehicle);
        (crews > 0).then_some(Weapon { firepower: crews * each.firepower, ..each })
    };
    // A line is left out where it would only repeat the one that it qualifies.
    let unlike = |usual, other: Option<Weapon>| other.filter(|_| other != usual);
    let shell = mortar(Attack::Normal, false);
    let [infantry, armoured, soft] =
        [Infantry, Armoured, Unarmoured].map(|it| gun(Weapons::All, it));
    let alone = |target| unlike(gun(Weapons::All, target), gun(Weapons::MachineGuns, target));
    let rapid = unlike(gun(Weapons::MachineGuns, Infantry), gun(Weapons::Rapid, Infantry));
    let lines = [
        ("Mortar", shell),
        ("Mortar, suppressive", unlike(shell, mortar(Attack::Suppressive, false))),
        ("Mortar, against vehicles", unlike(shell, mortar(Attack::Normal, true))),
        ("Against infantry", infantry),
        ("Machine gun alone", alone(Infantry)),
        ("Rapid Op Fire", rapid),
        ("Against vehicles", armoured),
        ("Machine gun alone", alone(Armoured)),
        ("Against unarmoured vehicles", unlike(armoured, soft)),
        ("Machine gun alone", unlike(alone(Armoured), alone(Unarmoured))),
    ];
    let lines = lines.into_iter().filter_map(|(what, gun)| Some((what, gun?)));
    lines
        .map(|(what, gun)| format!("{what}: firepower {}, range {}", gun.firepower, gun.range))
        .collect()
}
