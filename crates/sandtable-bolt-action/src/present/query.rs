//! Questions that the board asks before anything is decided.

use sandtable_core::{Refusal, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::moving::{self, MovePreview, Wish};
use super::options::{Options, firing};
use super::orders;
use super::salvo::Salvo;
use crate::decision::{Action, Aim, Muster, Order, Placement};
use crate::field::Field;
use crate::frame::{Marker, Question};
use crate::geometry::{Facing, Length, Point};
use crate::setup::{Trait, UnitId};
use crate::shooting::FirePlan;
use crate::{plan, rules};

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

pub fn answer(
    field: Field,
    asked: Option<(Side, &Question)>,
    query: &Query,
) -> Result<Answer, Refusal> {
    if let Query::Unit { unit } = *query {
        field.known(unit)?;
        let question =
            asked.filter(|(side, _)| *side == field.side(unit)).map(|(_, question)| question);
        return Ok(Answer::Unit(Options::of(field, question, unit)));
    }
    let not_now = || rules::ORDER_BAG.refuse("That is not what the game is asking for now.");
    let Some((side, question)) = asked else { return not_now() };
    match (query, question) {
        (Query::Move { unit, order, wish, dismount }, _) => {
            field.known(*unit)?;
            rules::ORDER_BAG.require(field.side(*unit) == side, "That is not your unit.")?;
            let mut trips = moving::trips(field, question, *unit)?;
            trips.retain(|trip| order.is_none_or(|order| order == trip.order));
            let position = field.once_obeyed(question, *unit);
            let acting = Field { position: &position, ..field };
            let mut preview = moving::preview(acting, &trips, wish, *dismount)?;
            if matches!(question, Question::Order(_)) && !question.has_ordered(*unit) {
                let action = Action { unit: *unit, order: preview.order, assault: None };
                preview.outlook = orders::with_obedience(field, action, preview.outlook);
            }
            Ok(Answer::Move(preview))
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

fn deployed(field: Field, side: Side, placement: Placement) -> Result<Answer, Refusal> {
    let hidden = field.deployed(side, &placement)?.units[placement.unit.index()].hidden;
    Ok(Answer::Deploy {
        hidden,
        may_ambush: hidden && field.may_start_in_ambush(placement.unit),
        placement,
    })
}
