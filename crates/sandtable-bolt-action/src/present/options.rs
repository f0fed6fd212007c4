//! What the selected unit can see and do.

use sandtable_core::Choice;
use serde::Serialize;
use ts_rs::TS;

use super::moving::{self, MovePreview};
use super::salvo::{aim_name, battery_name};
use super::target::{Charge, Target};
use super::{orders, places, vista};
use crate::decision::{Action, Aim, Arrival, Battery, Decision, Order, Placement, Room, Spot};
use crate::field::Field;
use crate::frame::Question;
use crate::geometry::{Bounds, Facing, Point, polygon};
use crate::movement::Trip;
use crate::plan::Planner;
use crate::setup::{Edge, Kind, UnitId};
use crate::shooting::Stance;
use crate::state::Place;
use crate::words;

/// What a unit can see and do. Only what the pending decision allows is filled in.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Options {
    /// The outline of what can be seen by each of its outermost men.
    pub sight: Vec<Vec<Point>>,
    pub reach: Vec<(Order, Vec<Point>)>,
    /// The stretches of table edge by which it can come on.
    pub entries: Vec<Bounds>,
    pub orders: Vec<Choice<Decision>>,
    pub targets: Vec<Target>,
    pub charges: Vec<Charge>,
    pub batteries: Vec<BatteryOptions>,
    /// Ways to board, enter or leave.
    pub arrivals: Vec<MovePreview>,
    /// The transports and buildings that it cannot get into, and why.
    pub barred: Vec<(Arrival, String)>,
    /// Places to deploy other than on the open table.
    pub spots: Vec<(String, Placement)>,
    pub may_dismount: bool,
}

/// A weapon, and each thing that it could be aimed at.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BatteryOptions {
    pub battery: Battery,
    pub name: String,
    pub aims: Vec<(String, Aim)>,
}

/// Who is being asked to shoot, and on what occasion.
pub fn firing(field: Field, question: &Question) -> Option<(UnitId, Stance)> {
    match *question {
        Question::Shoot { unit, stance } => Some((unit, stance)),
        Question::Charged { unit, target } if field.may_fire_on_charge(unit, target) => {
            Some((target, Stance::Against(unit)))
        }
        _ => None,
    }
}

impl Options {
    /// `question` is the one that the unit's side is being asked, if it is being asked one.
    pub fn of(field: Field, question: Option<&Question>, unit: UnitId) -> Options {
        let obeyed = question.map(|question| field.once_obeyed(question, unit));
        let acting = Field { position: obeyed.as_ref().unwrap_or(field.position), ..field };
        let shooting =
            question.and_then(|it| firing(field, it)).filter(|(firer, _)| *firer == unit);
        let mut options = Options {
            sight: vista::of(field, unit),
            targets: Target::all(acting, unit, shooting.map_or(Stance::Fire, |(_, stance)| stance)),
            batteries: shooting
                .map(|(_, stance)| batteries(field, unit, stance))
                .unwrap_or_default(),
            ..Options::default()
        };
        let Some(question) = question else { return options };
        for trip in moving::trips(field, question, unit).unwrap_or_default() {
            options.add_trip(field, trip);
        }
        if !options.reach.is_empty() && field.kind(unit) != Kind::Vehicle {
            options.barred = barred(field, unit, &options.arrivals);
        }
        match question {
            Question::Order(group)
                if field.check_unit(field.side(unit), group.as_ref(), unit).is_ok() =>
            {
                options.batteries = batteries(field, unit, Stance::Fire);
                options.orders = orders::choices(field, group.as_ref(), unit);
                let enemies = options.targets.iter().filter(|_| !question.has_ordered(unit));
                options.charges = enemies.map(|target| charge(field, unit, target.unit)).collect();
            }
            Question::Deploy => options.spots = spots(field, unit),
            _ => {}
        }
        options
    }

    fn add_trip(&mut self, field: Field, trip: Trip) {
        let (unit, planner) = (trip.unit, Planner::new(field, trip, false));
        let rate = planner.course().rates.open;
        let reach = match field.place(unit) {
            Place::Aboard(_) | Place::Inside(_) => ways_out(&planner),
            _ => planner.reach(),
        };
        self.reach.push((trip.order, reach));
        let strip = |(edge, Bounds { low, high }): (Edge, Bounds)| {
            Bounds::of([low, high, high + edge.inward().step(rate)])
        };
        self.entries = field.entry_edges(unit).into_iter().map(strip).collect();
        self.arrivals.extend(
            planner.arrivals().into_iter().map(|it| MovePreview::of_legal(field, trip, it)),
        );
        self.may_dismount |= field.is_mounted(unit) && trip == Trip::ordered(unit, Order::Advance);
    }
}

fn barred(field: Field, unit: UnitId, open: &[MovePreview]) -> Vec<(Arrival, String)> {
    let transports = field.fielded(field.side(unit)).filter(|&it| field.is_transport(it));
    let boardings = (transports.filter(|&it| field.place(unit) != Place::Aboard(it)))
        .map(|it| (Arrival::Board(it), "aboard", field.check_boarding(unit, it)));
    let entries = (field.buildings().filter(|&it| field.occupants(it).all(|other| other != unit)))
        .map(|building| Room { building, floor: 0 })
        .map(|room| (Arrival::Enter(room), "inside", field.check_room(unit, room)));
    let closed = (boardings.chain(entries))
        .filter(|(arrival, ..)| open.iter().all(|it| it.movement.then != Some(*arrival)));
    let explained = closed.map(|(arrival, within, checked)| match checked {
        Ok(()) => (arrival, format!("It cannot get {within} with this move.")),
        Err(refusal) => (arrival, format!("It cannot get {within}. {}", refusal.reason)),
    });
    explained.collect()
}

fn charge(field: Field, unit: UnitId, target: UnitId) -> Charge {
    let mut charge = Charge::of(field, unit, target);
    if charge.movement.is_some() {
        let action = Action { unit, order: Order::Run, assault: Some(target) };
        charge.text = orders::with_obedience(field, action, charge.text);
    }
    charge
}

/// The outline of where a unit can get to from its transport or its building.
fn ways_out(planner: &Planner) -> Vec<Point> {
    let (origin, beyond) = (planner.origin(), 2 * planner.course().rates.open);
    let moves =
        (0..24).filter_map(|point| planner.toward(origin + Facing::compass(point).step(beyond)));
    moves.map(|movement| Point::centre_of(movement.ends())).collect()
}

fn batteries(field: Field, unit: UnitId, stance: Stance) -> Vec<BatteryOptions> {
    let aims: Vec<Aim> = field
        .fielded(!field.side(unit))
        .flat_map(|enemy| field.aims_at(unit, stance, enemy))
        .collect();
    let of = |battery: Battery| BatteryOptions {
        battery,
        name: battery_name(field, unit, battery),
        aims: aims
            .iter()
            .filter(|aim| aim.battery == battery)
            .map(|&aim| (aim_name(field, aim), aim))
            .collect(),
    };
    field.batteries(unit).into_iter().map(of).filter(|options| !options.aims.is_empty()).collect()
}

fn spots(field: Field, unit: UnitId) -> Vec<(String, Placement)> {
    let side = field.side(unit);
    let mut spots: Vec<(String, Spot)> = field
        .fielded(side)
        .map(|it| (format!("Aboard {}", field.profile(it).name), Spot::Aboard(it)))
        .collect();
    for building in field.buildings() {
        for room in (0..field.floors(building)).map(|floor| Room { building, floor }) {
            let floor = format!("On {}", words::floor(room.floor));
            let walls = polygon::edges(&field.building(building).points).zip(0..);
            let loopholed = walls.map(|(wall, index)| {
                let side = places::compass(
                    Point::centre_of([wall.0, wall.1]) - field.building(building).bounds.centre(),
                );
                (
                    format!("{floor}, with a loophole to the {side}"),
                    Spot::Inside { room, loophole: Some(index) },
                )
            });
            spots.extend(
                [(floor.clone(), Spot::Inside { room, loophole: None })]
                    .into_iter()
                    .chain(loopholed),
            );
        }
    }
    let placements =
        spots.into_iter().map(|(name, spot)| (name, Placement { unit, spot, ambush: false }));
    placements.filter(|(_, placement)| field.deployed(side, placement).is_ok()).collect()
}
