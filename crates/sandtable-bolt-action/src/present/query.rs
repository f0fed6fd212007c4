//! Questions that the board asks before anything is decided.

use sandtable_core::{Choice, Refusal, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::moving::{self, MovePreview, Wish};
use super::salvo::{Salvo, aim_name, battery_name};
use super::target::{Charge, Target};
use super::{orders, vista, words};
use crate::decision::{Aim, Battery, Decision, Muster, Order, Placement, Room, Spot};
use crate::field::Field;
use crate::frame::{Marker, Question};
use crate::geometry::{Bounds, Facing, Length, Point, polygon};
use crate::movement::Trip;
use crate::plan::{self, Planner};
use crate::rules;
use crate::setup::{Trait, UnitId};
use crate::shooting::{FirePlan, Stance};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
pub enum Query {
    /// Everything about one unit's options, where it stands.
    Unit {
        unit: UnitId,
    },
    /// With no `order`, whichever of Advance and Run suits the wish.
    Move {
        unit: UnitId,
        order: Option<Order>,
        wish: Wish,
        dismount: bool,
    },
    Fire {
        aims: Vec<Aim>,
    },
    /// Forms a unit up round a point of its zone.
    Deploy {
        unit: UnitId,
        at: Point,
        facing: Option<Facing>,
    },
    Placement {
        placement: Placement,
    },
    /// A marker, a barrage or a smoke shell at a point.
    Point {
        at: Point,
    },
    Muster {
        muster: Muster,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Answer {
    Unit(Options),
    Move(MovePreview),
    Fire {
        salvos: Vec<Salvo>,
    },
    Deploy {
        placement: Placement,
        hidden: bool,
        may_ambush: bool,
    },
    /// The radius of what lands there, if it has one.
    Point {
        radius: Option<Length>,
    },
    Muster,
}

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

pub fn answer(
    field: Field,
    asked: Option<(Side, &Question)>,
    query: &Query,
) -> Result<Answer, Refusal> {
    if let Query::Unit { unit } = *query {
        field.known(unit)?;
        let question =
            asked.filter(|(side, _)| *side == field.side(unit)).map(|(_, question)| question);
        return Ok(Answer::Unit(options(field, question, unit)));
    }
    let not_now = || rules::ORDER_BAG.refuse("That is not what the game is asking for now.");
    let Some((side, question)) = asked else { return not_now() };
    match (query, question) {
        (Query::Move { unit, order, wish, dismount }, _) => {
            field.known(*unit)?;
            rules::ORDER_BAG.require(field.side(*unit) == side, "That is not your unit.")?;
            let mut trips = moving::trips(field, question, *unit)?;
            trips.retain(|trip| order.is_none_or(|order| order == trip.order));
            moving::preview(field, &trips, wish, *dismount).map(Answer::Move)
        }
        (Query::Fire { aims }, _) => {
            let Some((firer, stance)) = firing(field, question) else { return not_now() };
            let plan = FirePlan { firer, stance, aims: aims.clone() };
            field.check_plan(&plan)?;
            Ok(Answer::Fire { salvos: Salvo::all(field, &plan) })
        }
        (&Query::Deploy { unit, at, facing }, Question::Deploy) => {
            rules::ZONES.require(
                field.to_deploy(side).any(|it| it == unit),
                "That unit is not due to deploy now.",
            )?;
            match plan::placement(field, unit, at, facing) {
                Some(placement) => deployed(field, side, placement),
                None => rules::ZONES.refuse("There is no room for the unit there."),
            }
        }
        (Query::Placement { placement }, Question::Deploy) => {
            deployed(field, side, placement.clone())
        }
        (&Query::Point { at }, &Question::Mark(marker)) => {
            field.check_mark(side, marker, at)?;
            Ok(Answer::Point {
                radius: if let Marker::Smoke(cloud) = marker { Some(cloud.radius) } else { None },
            })
        }
        (&Query::Point { at }, &Question::Shoot { unit, stance })
            if field.has(unit, Trait::ArtilleryObserver) =>
        {
            field.check_barrage(unit, stance, at).map(|()| Answer::Point { radius: None })
        }
        (&Query::Point { at }, &Question::Shoot { unit, stance }) => field
            .check_smoke(unit, stance, at)
            .map(|cloud| Answer::Point { radius: Some(cloud.radius) }),
        (Query::Muster { muster }, Question::Muster) => {
            field.mustered(side, muster).map(|_| Answer::Muster)
        }
        _ => not_now(),
    }
}

/// Who is being asked to shoot, and on what occasion.
fn firing(field: Field, question: &Question) -> Option<(UnitId, Stance)> {
    match *question {
        Question::Shoot { unit, stance } => Some((unit, stance)),
        Question::Charged { unit, target } if field.may_fire_on_charge(unit, target) => {
            Some((target, Stance::Against(unit)))
        }
        _ => None,
    }
}

fn deployed(field: Field, side: Side, placement: Placement) -> Result<Answer, Refusal> {
    let hidden = field.deployed(side, &placement)?.units[placement.unit.index()].hidden;
    Ok(Answer::Deploy {
        hidden,
        may_ambush: hidden && field.may_start_in_ambush(placement.unit),
        placement,
    })
}

fn options(field: Field, question: Option<&Question>, unit: UnitId) -> Options {
    let shooting =
        question.and_then(|question| firing(field, question)).filter(|(firer, _)| *firer == unit);
    let mut options = Options {
        sight: vista::of(field, unit),
        targets: Target::all(field, unit, shooting.map_or(Stance::Fire, |(_, stance)| stance)),
        batteries: shooting.map(|(_, stance)| batteries(field, unit, stance)).unwrap_or_default(),
        ..Options::default()
    };
    let Some(question) = question else { return options };
    for trip in moving::trips(field, question, unit).unwrap_or_default() {
        let planner = Planner::new(field, trip, false);
        options.reach.push((trip.order, planner.reach()));
        options.entries = field
            .entry_edges(unit)
            .into_iter()
            .map(|(edge, stretch)| {
                Bounds::of(
                    [stretch.low, stretch.high + edge.inward().step(planner.course().rates.open)]
                        .into_iter()
                        .chain([stretch.high]),
                )
            })
            .collect();
        options.arrivals.extend(
            planner.arrivals().into_iter().map(|it| MovePreview::of_legal(field, trip, it)),
        );
        options.may_dismount |=
            field.is_mounted(unit) && trip == Trip::ordered(unit, Order::Advance);
    }
    match question {
        Question::Order(group)
            if field.check_unit(field.side(unit), group.as_ref(), unit).is_ok() =>
        {
            options.batteries = batteries(field, unit, Stance::Fire);
            options.orders = orders::choices(field, group.as_ref(), unit);
            let is_free = !group.as_ref().is_some_and(|group| group.is_led_by(unit));
            let enemies = options.targets.iter().filter(|_| is_free);
            options.charges = enemies.map(|target| Charge::of(field, unit, target.unit)).collect();
        }
        Question::Deploy => options.spots = spots(field, unit),
        _ => {}
    }
    options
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
                let side = words::compass(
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
