//! What the board draws.

use sandtable_core::{BySide, Rule, Side};
use serde::Serialize;
use ts_rs::TS;

use super::card::UnitCard;
use crate::decision::Move;
use crate::deployment::Zone;
use crate::field::Field;
use crate::frame::{Marker, Question};
use crate::geometry::{Length, Point};
use crate::movement::STEPS;
use crate::setup::{Battle, Cover, Edge, Going, Table, Terrain, Trait, UnitId};
use crate::shooting::{STRAY_SMOKE, Stance};
use crate::state::{Cloud, Objective, Ruin, Strike};
use crate::victory::CAPTURE_RANGE;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    pub table: Table,
    /// What each of the table's features does, in a line.
    pub terrain_notes: Vec<String>,
    pub ruins: Vec<(u8, Ruin)>,
    pub units: Vec<UnitCard>,
    pub battle: Battle,
    pub battle_rule: Rule,
    pub objectives: Vec<Objective>,
    pub capture_range: Length,
    pub smoke: Vec<Cloud>,
    pub strikes: Vec<Strike>,
    /// The order dice in the bag.
    pub bag: BySide<u16>,
    /// Objectives held, or victory points.
    pub score: BySide<u16>,
    pub score_name: &'static str,
    /// The edges that are worth leaving by.
    pub exits: Vec<(Side, Edge)>,
    pub chooses_casualties: BySide<bool>,
    /// What the viewer has to decide on the board.
    pub task: Option<Task>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Task {
    Muster {
        units: Vec<UnitId>,
        transports: Vec<UnitId>,
        may_outflank: bool,
    },
    Deploy {
        units: Vec<(UnitId, Zone)>,
    },
    /// A point, within this circle if there is one.
    Mark {
        zone: Option<Zone>,
        circle: Option<(Point, Length)>,
    },
    Order {
        units: Vec<UnitId>,
    },
    /// Some of these units, for Snap to Action or to keep their orders.
    Select {
        units: Vec<UnitId>,
        most: usize,
        snapping: bool,
    },
    Move {
        unit: UnitId,
    },
    Shoot {
        unit: UnitId,
        smoke: bool,
        barrage: bool,
    },
    /// `unit` is under attack from `threat`, and can be dragged if it may escape.
    React {
        unit: UnitId,
        threat: UnitId,
        may_escape: bool,
    },
    Ambush {
        mover: UnitId,
        movement: Move,
        /// Where its middle is after each eighth of the move that is still to come.
        stops: Vec<(u8, Point)>,
    },
    Casualties {
        unit: UnitId,
        count: u8,
    },
}

impl Scene {
    pub fn of(field: Field, asked: Option<(Side, &Question)>) -> Scene {
        let (position, battle) = (field.position, field.battle());
        let exit =
            |side: Side| Some((side, field.army(side).find_map(|unit| field.exit_edge(unit))?));
        Scene {
            table: field.setup.table.clone(),
            terrain_notes: field.pieces().map(|(terrain, _)| terrain_note(terrain)).collect(),
            ruins: position.ruins.clone(),
            units: field.setup.unit_ids().map(|unit| UnitCard::of(field, unit)).collect(),
            battle,
            battle_rule: battle.rule(),
            objectives: position
                .objectives
                .iter()
                .map(|it| Objective { at: field.whereabouts(it), ..*it })
                .collect(),
            capture_range: CAPTURE_RANGE,
            smoke: position.smoke.clone(),
            strikes: position.strikes.clone(),
            bag: field.bag(),
            score: field.score(),
            score_name: match battle {
                Battle::TopSecret => "Marker home",
                Battle::Demolition => "Bases destroyed",
                _ if battle.has_objectives_to_hold() => "Objectives",
                _ => "Victory points",
            },
            exits: Side::BOTH.into_iter().filter_map(exit).collect(),
            chooses_casualties: position.chooses_casualties,
            task: asked.and_then(|(side, question)| task(field, side, question)),
        }
    }
}

pub fn calls_aircraft(field: Field, unit: UnitId, stance: Stance) -> bool {
    field.has(unit, Trait::AirObserver) && field.check_observer(unit, stance).is_ok()
}

fn task(field: Field, side: Side, question: &Question) -> Option<Task> {
    Some(match *question {
        Question::Muster => Task::Muster {
            units: field.die_holders(side).collect(),
            transports: field.army(side).filter(|&unit| field.is_transport(unit)).collect(),
            may_outflank: field.may_outflank(side),
        },
        Question::Deploy => Task::Deploy {
            units: field.to_deploy(side).map(|unit| (unit, field.zone(unit))).collect(),
        },
        Question::Mark(marker) => Task::Mark {
            zone: match marker {
                Marker::Objective => Some(field.objective_zone()),
                Marker::Base => Some(field.home_zone(side)),
                Marker::Barrage { .. } | Marker::Smoke(_) => None,
            },
            circle: match marker {
                Marker::Barrage { from, within, .. } => Some((from, within)),
                Marker::Smoke(cloud) => Some((cloud.centre, STRAY_SMOKE)),
                Marker::Objective | Marker::Base => None,
            },
        },
        Question::Order(ref group) => Task::Order { units: field.orderable(side, group.as_ref()) },
        Question::Snap(action) => Task::Select {
            units: field.snappable(action.unit).collect(),
            most: field.snap_dice(action.unit),
            snapping: true,
        },
        Question::Keep => Task::Select {
            units: field.may_keep(side).collect(),
            most: field.may_keep(side).count(),
            snapping: false,
        },
        Question::Move(trip) => Task::Move { unit: trip.unit },
        Question::Shoot { unit, stance } => Task::Shoot {
            unit,
            smoke: field.smoke_weapon(unit, stance).is_ok(),
            barrage: field.check_observer(unit, stance).is_ok()
                && !calls_aircraft(field, unit, stance),
        },
        Question::React { ref plan, target } => {
            Task::React { unit: target, threat: plan.firer, may_escape: field.can_escape(target) }
        }
        Question::Charged { unit, target } => Task::React {
            unit: target,
            threat: unit,
            may_escape: field.may_escape_charge(unit, target),
        },
        Question::Ambush(ref journey) => {
            let mover = journey.trip.unit;
            let stop = |step| {
                (step, Field { position: &field.part_way(journey, step), ..field }.centre(mover))
            };
            Task::Ambush {
                mover,
                movement: (*journey.movement).clone(),
                stops: (journey.step..=STEPS).map(stop).collect(),
            }
        }
        Question::Casualties { unit, count, .. } => Task::Casualties { unit, count },
        Question::FriendlyFire(_)
        | Question::AirTarget { .. }
        | Question::Load(_)
        | Question::LateAmbush(_)
        | Question::RerollGreen { .. } => return None,
    })
}

fn terrain_note(terrain: Terrain) -> String {
    let (name, special) = match terrain {
        Terrain::Woods => ("Woods", Some("can be seen into but not across")),
        Terrain::Rough => ("Broken ground", None),
        Terrain::Crops => ("Crops", None),
        Terrain::Ruins => ("Ruins", None),
        Terrain::Trench => ("Trench", None),
        Terrain::Hill => ("Hill", Some("blocks sight across it; its crest is hard cover")),
        Terrain::Water => ("Deep water", Some("impassable")),
        Terrain::Building => ("Building", Some("blocks sight; infantry can Run inside")),
        Terrain::Bunker => ("Bunker", Some("blocks sight; infantry can Run inside")),
        Terrain::Road => ("Road", Some("doubles a wheeled or half-tracked move")),
        Terrain::Wall => ("Wall", None),
        Terrain::Hedge => ("Hedge", None),
        Terrain::TankTraps => ("Tank traps", Some("stop vehicles")),
    };
    let going = match terrain.going() {
        Going::Rough => Some("rough ground"),
        Going::Obstacle => Some("an obstacle"),
        Going::Open | Going::Impassable => None,
    };
    let cover = match terrain.cover() {
        Cover::None => None,
        Cover::Soft => Some("soft cover"),
        _ => Some("hard cover"),
    };
    format!(
        "{name}: {}",
        [going, cover, special].into_iter().flatten().collect::<Vec<_>>().join("; ")
    )
}
