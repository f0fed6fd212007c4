//! Questions that the board asks before anything is decided.

use sandtable_core::{Refusal, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::moving::{self, MovePreview, Wish};
use super::options::{Options, firing};
use super::orders;
use super::salvo::Salvo;
use crate::model::{
    Action, Aim, Facing, Length, Muster, Order, Placement, Point, Trait, UnitId, rules,
};
use crate::plan;
use crate::play::{Board, DecisionPoint, FirePlan, Marker};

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
    board: Board,
    asked: Option<(Side, &DecisionPoint)>,
    query: &Query,
) -> Result<Answer, Refusal> {
    if let Query::Unit { unit } = *query {
        board.known(unit)?;
        let question =
            asked.filter(|(side, _)| *side == board.side(unit)).map(|(_, question)| question);
        return Ok(Answer::Unit(Options::of(board, question, unit)));
    }
    let not_now = || rules::ORDER_BAG.refuse("That is not what the game is asking for now.");
    let Some((side, question)) = asked else { return not_now() };
    match (query, question) {
        (Query::Move { unit, order, wish, dismount }, _) => {
            board.known(*unit)?;
            rules::ORDER_BAG.require(board.side(*unit) == side, "That is not your unit.")?;
            let mut trips = moving::trips(board, question, *unit)?;
            trips.retain(|trip| order.is_none_or(|order| order == trip.order));
            let position = board.once_obeyed(question, *unit);
            let acting = Board { position: &position, ..board };
            let mut preview = moving::preview(acting, &trips, wish, *dismount)?;
            if matches!(question, DecisionPoint::Order(_)) && !question.has_ordered(*unit) {
                let action = Action { unit: *unit, order: preview.order, assault: None };
                preview.outlook = orders::with_obedience(board, action, preview.outlook);
            }
            Ok(Answer::Move(preview))
        }
        (Query::Fire { aims }, _) => {
            let Some((firer, stance)) = firing(board, question) else { return not_now() };
            let plan = FirePlan { firer, stance, aims: aims.clone() };
            board.check_plan(&plan)?;
            Ok(Answer::Fire { salvos: Salvo::all(board, &plan) })
        }
        (&Query::Deploy { unit, at, facing }, DecisionPoint::Deploy) => {
            rules::ZONES.require(
                board.to_deploy(side).any(|it| it == unit),
                "That unit is not due to deploy now.",
            )?;
            match plan::placement(board, unit, at, facing) {
                Some(placement) => deployed(board, side, placement),
                None => rules::ZONES.refuse("There is no room for the unit there."),
            }
        }
        (Query::Placement { placement }, DecisionPoint::Deploy) => {
            deployed(board, side, placement.clone())
        }
        (&Query::Point { at }, &DecisionPoint::Mark(marker)) => {
            board.check_mark(side, marker, at)?;
            Ok(Answer::Point {
                radius: if let Marker::Smoke(cloud) = marker { Some(cloud.radius) } else { None },
            })
        }
        (&Query::Point { at }, &DecisionPoint::Shoot { unit, stance })
            if board.has(unit, Trait::ArtilleryObserver) =>
        {
            board.check_barrage(unit, stance, at).map(|()| Answer::Point { radius: None })
        }
        (&Query::Point { at }, &DecisionPoint::Shoot { unit, stance }) => board
            .check_smoke(unit, stance, at)
            .map(|cloud| Answer::Point { radius: Some(cloud.radius) }),
        (Query::Muster { muster }, DecisionPoint::Muster) => {
            board.mustered(side, muster).map(|_| Answer::Muster)
        }
        _ => not_now(),
    }
}

fn deployed(board: Board, side: Side, placement: Placement) -> Result<Answer, Refusal> {
    let hidden = board.deployed(side, &placement)?.units[placement.unit.index()].hidden;
    Ok(Answer::Deploy {
        hidden,
        may_ambush: hidden && board.may_start_in_ambush(placement.unit),
        placement,
    })
}
