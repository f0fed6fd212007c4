//! What the board draws.

use sandtable_core::{BySide, Side};
use serde::Serialize;
use ts_rs::TS;

use super::list;
use crate::cards::CardPhase;
use crate::combat::{Weapons, weapon};
use crate::data::{Drive, Trait};
use crate::decision::{Decision, MovingAction};
use crate::hex::{Direction, Hex};
use crate::map::Terrain;
use crate::markers::{Marker, PlacedMarker};
use crate::play::deployment::{self, Spares};
use crate::play::{Board, Question};
use crate::setup::Setup;
use crate::state::{Phase, Pile, Points};
use crate::unit::{Condition, Figure, Order, Place, Specialization, Status, Unit, UnitId};
use crate::view::View;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    pub tiles: Vec<Tile>,
    pub markers: Vec<PlacedMarker>,
    pub smoke: Vec<Hex>,
    pub objectives: Vec<Objective>,
    /// Those on the map.
    pub units: Vec<Piece>,
    pub sides: BySide<Standing>,
    pub initiative: Side,
    /// The unit whose action is in progress.
    pub active: Option<UnitId>,
    pub task: Option<Task>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Tile {
    pub hex: Hex,
    pub terrain: Terrain,
    pub level: u8,
    pub roads: Vec<Direction>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Objective {
    pub hex: Hex,
    pub name: String,
    pub command: u8,
    pub victory: u8,
    pub key: bool,
    /// The one side that it pays command points to.
    pub side: Option<Side>,
    pub holder: Option<Side>,
}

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

#[derive(Clone, Debug, Serialize, TS)]
pub struct Standing {
    pub points: Points,
    pub income: u16,
    pub cards: Vec<HeldCard>,
    pub operations: Vec<String>,
    /// Reinforcements still to come, in words.
    pub waiting: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HeldCard {
    pub title: String,
    pub text: String,
    pub cost: u8,
    pub phase: CardPhase,
    pub pile: Pile,
}

/// The part of the viewer's decision that can be made on the board.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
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
        units: Vec<UnitId>,
        hexes: Vec<Hex>,
    },
    /// Each hex has a decision that [`Query::Hex`](super::Query::Hex) finds.
    Hex {
        hexes: Vec<Hex>,
    },
    Overwatch {
        units: Vec<UnitId>,
    },
}

impl Scene {
    pub fn of(setup: &Setup, view: &View) -> Scene {
        let mut shown = view.known.clone();
        if let Phase::SetUp(deploying) = shown.phase {
            // A spectator sees the scenario as it suggests; a player, only what is his or settled.
            for side in [deploying, !setup.scenario.defender]
                .into_iter()
                .filter(|&side| view.viewer.is_none_or(|own| own == side && side == deploying))
            {
                if !shown.units.iter().any(|unit| unit.side == side && unit.is_on_map()) {
                    deployment::lay_out(setup, &mut shown, side, view.board(setup).draft(side));
                }
            }
        }
        let board = Board { setup, state: &shown };
        let tile = |hex| {
            let tile = setup.map.tile(hex);
            let roads = Direction::ALL.into_iter().filter(|&side| tile.has_road(side)).collect();
            Tile { hex, terrain: tile.terrain, level: tile.level, roads }
        };
        let objective = |(it, holder): (&crate::scenario::Objective, &Option<Side>)| {
            let crate::scenario::Objective { hex, command, victory, key, side, .. } = *it;
            Objective { hex, name: it.name.clone(), command, victory, key, side, holder: *holder }
        };
        let asked = view.board(setup).question().filter(|&(side, _)| Some(side) == view.viewer);
        Scene {
            tiles: setup.map.hexes().map(tile).collect(),
            markers: board.placed_markers().collect(),
            smoke: shown.smoke.iter().map(|smoke| smoke.hex).collect(),
            objectives: setup
                .scenario
                .objectives
                .iter()
                .zip(&shown.control)
                .map(objective)
                .collect(),
            units: shown
                .units
                .iter()
                .filter(|unit| unit.is_on_map())
                .map(|unit| piece(board, view, unit))
                .collect(),
            sides: BySide::from_fn(|side| standing(board, side)),
            initiative: shown.initiative,
            active: shown.activation.as_ref().map(|activation| activation.unit),
            task: asked.and_then(|(side, question)| task(view.board(setup), side, question)),
        }
    }
}

fn piece(board: Board<'_>, view: &View, unit: &Unit) -> Piece {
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
                list(figures.kinds().rev().map(|it| super::count(figures[it], it.name())))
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

fn standing(board: Board<'_>, side: Side) -> Standing {
    let setup = board.setup;
    let held = board
        .state
        .cards
        .iter()
        .filter(|drawn| drawn.side == side && drawn.pile != Pile::Spent)
        .map(|drawn| {
            let card = setup.card(drawn.card);
            HeldCard {
                title: card.title.clone(),
                text: card.effect.text(),
                cost: card.cost,
                phase: card.phase,
                pile: drawn.pile,
            }
        });
    let operations =
        setup.rules.data.operations.iter().filter(|card| board.has_operation(side, card.effect));
    let waiting = setup.recruits(side).filter(|(id, _)| board.unit(*id).place == Place::Waiting);
    Standing {
        points: board.state.points[side],
        income: board.income(side),
        cards: held.collect(),
        operations: operations.map(|card| card.title.clone()).collect(),
        waiting: waiting
            .filter_map(|(_, it)| Some(format!("{} (round {})", it.name, it.round?)))
            .collect(),
    }
}

fn task(board: Board<'_>, side: Side, question: Question) -> Option<Task> {
    let ids = |units: &mut dyn Iterator<Item = &Unit>| units.map(|unit| unit.id).collect();
    let force = &board.setup.forces[side];
    Some(match question {
        Question::SetUp => Task::SetUp {
            zone: force.zone.clone(),
            marker_zone: force.marker_zone.clone(),
            markers: board.draft(side).markers.clone(),
            spare_markers: Spares::after(force, board.draft(side)).markers,
        },
        Question::Action => Task::Action { units: ids(&mut board.fresh_units(side)) },
        Question::MoveOn => {
            Task::Move { unit: board.activation().unit, action: board.activation().action? }
        }
        Question::Shoot | Question::Assault => Task::Attack {
            units: vec![board.activation().unit],
            hexes: super::aim::targets(board, board.active_unit()),
        },
        Question::OpFire(trigger) => {
            let mut units: Vec<UnitId> =
                board.op_shots(side, trigger).map(|(shot, _)| shot.firers[0].unit).collect();
            units.sort();
            units.dedup();
            Task::Attack {
                units,
                hexes: board.op_fire_targets(trigger).map(|unit| unit.hex).collect(),
            }
        }
        Question::Retreat(_) | Question::Target(_) | Question::Reinforce => Task::Hex {
            hexes: board
                .setup
                .map
                .hexes()
                .filter(|&hex| !decisions_at(board, side, question, hex).is_empty())
                .collect(),
        },
        Question::Overwatch => {
            Task::Overwatch { units: ids(&mut board.overwatch_candidates(side)) }
        }
        _ => return None,
    })
}

/// The answers to `question` that consist of picking `hex`.
pub fn decisions_at(board: Board<'_>, side: Side, question: Question, hex: Hex) -> Vec<Decision> {
    match question {
        Question::Retreat(unit) if board.retreats(board.unit(unit)).any(|it| it == hex) => {
            vec![Decision::Retreat(hex)]
        }
        Question::Target(_) if board.check_call_for_fire(side, hex).is_ok() => {
            vec![Decision::CallFire(hex)]
        }
        Question::Reinforce => {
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
