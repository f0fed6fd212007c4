//! What there is to pick on the map for each question.

use std::collections::BTreeSet;

use sandtable_core::Side;
use serde::Serialize;
use ts_rs::TS;

use crate::model::deployment::Supplies;
use crate::model::{Decision, Direction, Hex, Marker, MovingAction, PlacedMarker, Unit, UnitId};
use crate::play::{Board, DecisionPoint};

/// The part of the viewer's decision that can be made on the board.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum BoardTask {
    SetUp {
        zone: Vec<Hex>,
        marker_zone: Vec<Hex>,
        markers: Vec<PlacedMarker>,
        spare_markers: Vec<Marker>,
    },
    Action {
        units: Vec<UnitId>,
    },
    Move {
        unit: UnitId,
        action: MovingAction,
    },
    /// One of `units` attacks one of `hexes`.
    Attack {
        units: BTreeSet<UnitId>,
        hexes: Vec<Hex>,
    },
    /// Each hex has a decision that [`Query::Hex`](super::Query::Hex) finds.
    Hex {
        hexes: BTreeSet<Hex>,
    },
    Overwatch {
        units: Vec<UnitId>,
    },
}

pub fn task(board: Board<'_>, side: Side, question: DecisionPoint) -> Option<BoardTask> {
    let ids = |units: &mut dyn Iterator<Item = &Unit>| units.map(|unit| unit.id).collect();
    let force = &board.setup.forces[side];
    Some(match question {
        DecisionPoint::SetUp => BoardTask::SetUp {
            zone: force.zone.clone(),
            marker_zone: force.marker_zone.clone(),
            markers: board.draft(side).markers.clone(),
            spare_markers: Supplies::after(force, board.draft(side)).markers,
        },
        DecisionPoint::Action => BoardTask::Action { units: ids(&mut board.fresh_units(side)) },
        DecisionPoint::MoveOn => {
            BoardTask::Move { unit: board.activation().unit, action: board.activation().action? }
        }
        DecisionPoint::Shoot | DecisionPoint::Assault => BoardTask::Attack {
            units: [board.activation().unit].into(),
            hexes: super::aim::targets(board, board.active_unit()),
        },
        DecisionPoint::OpFire(trigger) => {
            let units = board.op_shots(side, trigger).iter().map(|it| it.firer().unit).collect();
            BoardTask::Attack {
                units,
                hexes: board.op_fire_targets(trigger).map(|unit| unit.hex).collect(),
            }
        }
        DecisionPoint::Reinforce => {
            BoardTask::Hex { hexes: board.arrivals(side).map(|(_, hex)| hex).collect() }
        }
        DecisionPoint::Retreat(id) => {
            BoardTask::Hex { hexes: board.retreats(board.unit(id)).collect() }
        }
        DecisionPoint::Target(_) => {
            BoardTask::Hex { hexes: board.fire_mission_hexes(side).collect() }
        }
        DecisionPoint::Overwatch => {
            BoardTask::Overwatch { units: ids(&mut board.overwatch_candidates(side)) }
        }
        _ => return None,
    })
}

/// The answers to `question` that consist of picking `hex`. One that is not allowed says why.
pub fn decisions_at(
    board: Board<'_>,
    side: Side,
    question: DecisionPoint,
    hex: Hex,
) -> Vec<Decision> {
    match question {
        DecisionPoint::Retreat(_) => vec![Decision::Retreat(hex)],
        DecisionPoint::Target(_) => vec![Decision::CallFire(hex)],
        DecisionPoint::Reinforce => {
            let arrivals = board.arrivals(side).filter(|&(_, at)| at == hex);
            let ahead = board.setup.towards_enemy(side, hex);
            let facings = move |unit| {
                let others = Direction::ALL.into_iter().filter(move |&it| {
                    it != ahead && board.rules().has_facing(board.unit(unit).kind)
                });
                [ahead].into_iter().chain(others).map(move |facing| Decision::Reinforce {
                    unit,
                    hex,
                    facing,
                })
            };
            arrivals.flat_map(|(unit, _)| facings(unit)).collect()
        }
        _ => vec![],
    }
}
