//! Checking a declared move.

use sandtable_core::{Modifiers, Refusal};
use smallvec::SmallVec;

use super::formation::slack;
use super::gates::CLEARANCE;
use super::{Gate, Ground, Pace, Purpose, Rates, SPACING, Trip, is_chain, overlaps};
use crate::combat::Working;
use crate::model::{
    Arrival, Body, Facing, Hull, INCH, Kind, Length, Move, Order, Path, Point, UnitId, in_inches,
    path_length, polygon, rules,
};
use crate::play::{Board, Model, Place};

const MOST_WAYPOINTS: usize = 32;
/// The furthest that any part of a model is from its middle.
pub(super) const LARGEST_MODEL: Length = 3 * INCH;

/// A trip, with everything needed to judge moves for it.
#[derive(Clone, Debug)]
pub struct Course<'a> {
    pub board: Board<'a>,
    pub trip: Trip,
    pub dismount: bool,
    pub rates: Rates,
    /// The players' own rules that changed them.
    working: Modifiers,
    pub ground: Ground<'a>,
}

/// What a legal move amounts to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    /// Of the model that goes furthest.
    pub distance: Length,
    pub paces: SmallVec<[Pace; 16]>,
    pub pivots: u8,
    /// Which way the unit faces at the end, if that changes.
    pub facing: Option<Facing>,
    pub remarks: Modifiers,
}

impl Board<'_> {
    /// Whether the unit can move at all on this order.
    pub fn check_mobile(self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        rules::DAMAGE_RESULTS.require(!self.unit(unit).immobilised, "It is immobilised.")?;
        let emplaced = self.kind(unit) == Kind::Artillery && self.shelter(unit).is_some();
        rules::TERRAIN.require(!emplaced, "A gun cannot be moved out of a building.")?;
        let mut working = Modifiers::new();
        let stuck = order == Order::Run
            && self.worked_rates(Trip::ordered(unit, order), false, &mut working).open == 0;
        if let Some(cut) = working.last().filter(|_| stuck) {
            return cut.rule.refuse("It is left with no distance to run.");
        }
        let tow_near =
            || self.fielded(self.side(unit)).any(|tow| self.check_boarding(unit, tow).is_ok());
        if !stuck || tow_near() {
            Ok(())
        } else if self.men(unit) == 1 {
            rules::ARTILLERY.refuse("One man alone can only pivot a gun.")
        } else {
            rules::MOVE_RATES.refuse("This gun is too heavy to push.")
        }
    }
}

impl<'a> Course<'a> {
    pub fn new(board: Board<'a>, trip: Trip, dismount: bool) -> Course<'a> {
        let (unit, mut working) = (trip.unit, Modifiers::new());
        let rates = board.worked_rates(trip, dismount, &mut working);
        let area = match board.place(unit).is_waiting_to_arrive() {
            true => board.setup.table.bounds(),
            false => board.bounds(unit).grown(rates.road + LARGEST_MODEL + SPACING),
        };
        let mut ground = Ground::new(board, unit, rates.gait, area);
        if let Some(target) = trip.charge_target() {
            ground.allow_contact(target);
        }
        Course { board, trip, dismount, rates, working, ground }
    }

    pub fn models(&self) -> &'a [Model] {
        &self.board.unit(self.trip.unit).models
    }

    pub fn is_on_table(&self) -> bool {
        self.board.place(self.trip.unit) == Place::Table
    }

    /// The move in which every model stays where it is.
    pub fn standing_still(&self) -> Move {
        Move::along(self.models().iter().map(|model| Path::from_slice(&[model.at])).collect())
    }

    /// Where a round base may start from if the unit is not on the table.
    pub fn gates(&self, model: Model) -> Vec<Gate> {
        self.board.gates(self.trip.unit, model.radius(), model.radius())
    }

    /// What getting onto the table costs: moves are measured to the front of the base.
    pub fn entry_cost(&self, model: Model) -> Length {
        if self.is_on_table() { 0 } else { 2 * model.radius() + CLEARANCE }
    }

    pub fn check(&self, movement: &Move) -> Result<Passage, Refusal> {
        let (board, unit) = (self.board, self.trip.unit);
        if movement.dismount {
            let may = board.is_mounted(unit) && self.trip == Trip::ordered(unit, Order::Advance);
            rules::CAVALRY.require(may, "Only riders dismount, and only in an Advance.")?;
        }
        if let (Some(Arrival::Enter(room)), true) = (movement.then, movement.paths.is_empty()) {
            return board.check_stairs(self.trip, room).map(|()| Passage::default());
        }
        let whole = movement.paths.len() == self.models().len()
            && movement.paths.iter().all(|path| (1..=MOST_WAYPOINTS).contains(&path.len()));
        rules::MOVE_RATES.require(whole, "Give one path for each model.")?;
        let mut passage = match board.hull(unit) {
            Some(hull) => self.check_drive(hull, movement)?,
            None => self.check_march(movement)?,
        };
        self.check_arrival(movement, &passage)?;
        passage.remarks.extend(self.rates.remark.iter().chain(&self.working).copied());
        Ok(passage)
    }

    /// Refuses outflankers whose start is not `at_a_gate`, in the name of their own rule.
    pub(super) fn check_flank(&self, at_a_gate: bool) -> Result<(), Refusal> {
        let outflanks = matches!(self.board.place(self.trip.unit), Place::Outflanking(_));
        let reason = "Outflankers cannot come on at that point this turn.";
        self.board.outflanking_rule().require(at_a_gate || !outflanks, reason)
    }

    fn check_march(&self, movement: &Move) -> Result<Passage, Refusal> {
        rules::REVERSE.require(!movement.reverse, "Only vehicles reverse.")?;
        let by_road = self.rates.road > self.rates.open
            && movement.paths.iter().all(|it| self.ground.is_by_road(it));
        let mut passage = Passage { facing: movement.facing, ..Passage::default() };
        for (&model, path) in self.models().iter().zip(&movement.paths) {
            let starts_right = match self.is_on_table() {
                true => path[0] == model.at,
                false => self.gates(model).iter().any(|gate| gate.admits(path[0])),
            };
            self.check_flank(starts_right)?;
            rules::MOVE_RATES.require(
                starts_right,
                "A model's path must start where the model sets out from.",
            )?;
            let mut pace = Pace::Open;
            for leg in polygon::legs(path).filter(|leg| leg.0 != leg.1) {
                pace = pace.max(self.ground.walk(model.radius(), leg)?);
            }
            let length = path_length(path) + self.entry_cost(model);
            self.check_length(length, pace, by_road)?;
            passage.distance = passage.distance.max(length);
            passage.paces.push(pace);
        }
        if movement.then.is_none() {
            self.check_standing(movement, &passage)?;
        }
        self.remark_on(&mut passage);
        let stealthy = self.ground.uses_fieldcraft(&movement.paths);
        passage.remarks.note(stealthy, rules::FIELDCRAFT, "Fieldcraft: rough ground is open");
        Ok(passage)
    }

    pub(super) fn remark_on(&self, passage: &mut Passage) {
        let who = match passage.paces.contains(&Pace::Open) {
            true => "some men over rough ground or an obstacle",
            false => "over rough ground or an obstacle",
        };
        passage.remarks.note(passage.paces.contains(&Pace::Slow), rules::TERRAIN, who);
        passage.remarks.note(passage.distance > self.rates.open, rules::ROAD, "by road");
    }

    pub(super) fn check_length(
        &self,
        length: Length,
        pace: Pace,
        by_road: bool,
    ) -> Result<(), Refusal> {
        let limit =
            if by_road && pace == Pace::Open { self.rates.road } else { self.rates.limit(pace) };
        if length <= limit {
            Ok(())
        } else if limit == 0 && pace == Pace::Slow {
            rules::TERRAIN.refuse("A vehicle cannot Run over rough ground or obstacles.")
        } else if limit < self.rates.open {
            rules::TERRAIN.refuse(format!(
                "Over rough ground or an obstacle it can go only {}.",
                in_inches(limit)
            ))
        } else {
            rules::MOVE_RATES.refuse(format!(
                "That is {}, and it can go only {}.",
                in_inches(length),
                in_inches(limit)
            ))
        }
    }

    /// Where the models end up. One that has not moved may stay wherever it was left.
    fn check_standing(&self, movement: &Move, passage: &Passage) -> Result<(), Refusal> {
        let before = || self.models().iter().map(Model::base);
        let after: SmallVec<[(Point, Length); 16]> =
            movement.ends().zip(before()).map(|(at, it)| (at, it.1)).collect();
        for (index, (&(centre, radius), was)) in after.iter().zip(before()).enumerate() {
            if centre != was.0 || !self.is_on_table() {
                self.ground.stand(Body::Round { centre, radius })?;
                let crowded = after
                    .iter()
                    .enumerate()
                    .any(|(other, &base)| other != index && overlaps(base, (centre, radius)));
                rules::BASES.require(!crowded, "Models cannot overlap.")?;
            }
        }
        if let Some(target) = self.trip.charge_target() {
            if self.makes_contact(target, movement, passage) {
                return Ok(());
            }
            let close = |&(centre, radius): &(Point, Length)| {
                self.board.is_within(target, SPACING, Body::Round { centre, radius })
            };
            rules::ASSAULT.require(
                !after.iter().any(close),
                "Either reach the enemy or stay more than 1″ away.",
            )?;
        }
        let closes_up = || self.is_on_table() && slack(after.iter().copied()) < slack(before());
        rules::COHERENCY.require(
            self.trip.purpose == Purpose::Forced || is_chain(after.iter().copied()) || closes_up(),
            "Every model must end within 1″ of another, in one chain.",
        )
    }

    fn check_arrival(&self, movement: &Move, passage: &Passage) -> Result<(), Refusal> {
        let (board, trip) = (self.board, self.trip);
        let Some(arrival) = movement.then else { return Ok(()) };
        let ends: Vec<Body> = match board.hull(trip.unit) {
            Some(hull) => movement
                .ends()
                .map(|centre| {
                    Hull { centre, facing: passage.facing.unwrap_or(hull.facing), ..hull }.into()
                })
                .collect(),
            None => movement
                .ends()
                .zip(self.models())
                .map(|(centre, it)| Body::Round { centre, radius: it.radius() })
                .collect(),
        };
        match arrival {
            Arrival::Board(transport) => board.check_embarking(trip, transport, &ends),
            Arrival::Enter(room) => board.check_entering(trip, room, &ends),
            Arrival::Leave => board.check_leaving(trip, &ends),
        }
    }
}
