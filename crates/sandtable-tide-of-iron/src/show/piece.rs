//! A unit as the board draws it and its card describes it.

use sandtable_core::Side;
use serde::Serialize;
use ts_rs::TS;

use super::{count, list};
use crate::combat::{Weapons, weapon};
use crate::data::{Drive, Trait};
use crate::decision::MovingAction;
use crate::hex::{Direction, Hex};
use crate::play::Board;
use crate::unit::{Condition, Figure, Order, Place, Specialization, Status, Unit, UnitId};
use crate::view::View;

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
    let reacts = rules.is_armed(unit.kind) && !unit.kind.has(Figure::Mortar);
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
    let (rules, nation, figures) =
        (board.rules(), board.setup.forces[unit.side].nation, unit.kind.figures());
    let mut first = format!("Moves {}", board.allowance(unit, MovingAction::Advance));
    match rules
        .vehicle(unit.kind)
        .map(|vehicle| (vehicle, vehicle.facings.as_ref().filter(|_| rules.switches.armour)))
    {
        Some((_, Some(facings))) => {
            first += &format!(", armour {} front and {} flank", facings.front, facings.flank)
        }
        Some((vehicle, None)) => first += &format!(", armour {}", vehicle.armour),
        None => {
            first += &format!(
                "; {}",
                list(figures.kinds().rev().map(|it| count(figures[it], it.name())))
            )
        }
    }
    let guns =
        [(false, "infantry"), (true, "vehicles")].into_iter().filter_map(|(at_vehicle, class)| {
            let gun = weapon(rules, nation, unit.kind, Weapons::All, at_vehicle)?;
            Some(format!("Against {class}: firepower {}, range {}", gun.firepower, gun.range))
        });
    let mortar = figures
        .has(Figure::Mortar)
        .then(|| format!("Mortar: range {}", rules.figure(nation, Figure::Mortar).infantry.range));
    [first].into_iter().chain(guns).chain(mortar).collect()
}
