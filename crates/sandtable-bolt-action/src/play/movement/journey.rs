//! Carrying out a move that has been checked.

use std::sync::Arc;

use sandtable_core::{Modifier, Refusal, Rule};
use smallvec::SmallVec;

use super::{Course, Pace, Passage, Purpose, STEPS, Trip};
use crate::model::{
    Arrival, Event, Facing, Happening, Kind, Length, Move, Order, Report, Trait, UnitId,
    along_path, path_length, rules,
};
use crate::play::{Board, DecisionPoint, Place, Referee, Stance, Task, Unit};

/// A move under way.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Journey {
    pub trip: Trip,
    pub movement: Arc<Move>,
    /// The man and the pace of each path, kept because men may be lost during the move.
    legs: SmallVec<[(Option<u8>, Pace); 12]>,
    /// How far it has got, out of [`STEPS`].
    pub step: u8,
}

impl Journey {
    /// A move at its start. A model with no pace in `paces` goes at the open rate.
    pub(super) fn new(board: Board, trip: Trip, movement: Arc<Move>, paces: &[Pace]) -> Journey {
        let paces = paces.iter().copied().chain(std::iter::repeat(Pace::Open));
        let legs = board.unit(trip.unit).models.iter().map(|model| model.man).zip(paces).collect();
        Journey { trip, movement, legs, step: 0 }
    }

    fn path_of(&self, man: Option<u8>) -> Option<usize> {
        self.legs.iter().position(|(own, _)| *own == man)
    }

    /// Puts `unit` where it is after `step` of the move's [`STEPS`].
    pub fn place(&self, unit: &mut Unit, is_vehicle: bool, step: u8) {
        let Move { paths, facing, reverse, .. } = &*self.movement;
        for model in &mut unit.models {
            let Some(path) = self.path_of(model.man).and_then(|index| paths.get(index)) else {
                continue;
            };
            let (at, leg) = match step {
                STEPS => (path[path.len() - 1], path.len().saturating_sub(2)),
                _ => along_path(path, path_length(path) * Length::from(step) / Length::from(STEPS)),
            };
            model.at = at;
            let driven = path
                .get(..leg + 2)
                .filter(|_| is_vehicle && !reverse && step > 0)
                .unwrap_or_default();
            let heading = driven.windows(2).rev().find_map(|leg| Facing::of(leg[1] - leg[0]));
            unit.facing = heading.unwrap_or(unit.facing);
        }
        if step == STEPS {
            unit.facing = facing.unwrap_or(unit.facing);
        }
    }
}

impl Referee<'_> {
    pub fn make_move(&mut self, trip: Trip, movement: &Move) -> Result<(), Refusal> {
        let course = Course::new(self.board(), trip, movement.dismount);
        let passage = course.check(movement)?;
        if let Some(target) = trip.charge_target() {
            course.check_pressed_home(target, movement, &passage)?;
        }
        let (unit, board) = (trip.unit, self.board());
        let rule = match (trip.purpose, board.place(unit)) {
            (Purpose::Charge(_), _) => rules::ASSAULT,
            (Purpose::Regroup(_), _) => rules::MELEE_RESULT,
            (_, Place::FirstWave) => rules::DEPLOYMENT,
            (_, Place::Reserve) => rules::RESERVES,
            (_, Place::Outflanking(_)) => board.outflanking_rule(),
            (_, Place::Aboard(_)) if board.kind(unit) == Kind::Artillery => rules::TOWING,
            (_, Place::Aboard(_)) => rules::TRANSPORT,
            (_, Place::Inside(_)) => rules::BUILDINGS,
            _ => rules::MOVE_RATES,
        };
        let mends = !board.is_in_formation(unit);
        if movement.dismount {
            self.dismount(unit);
        }
        if mends {
            self.log.count(rules::COHERENCY);
        }
        self.shoot_after(trip, passage.distance > 0 || movement.then.is_some());
        self.set_off_at(trip, movement, rule, &passage);
        if trip.order != Order::Run {
            self.lose_bicycles(unit);
        }
        Ok(())
    }

    pub fn dismount(&mut self, unit: UnitId) {
        let is_horse = self.board().has(unit, Trait::Cavalry);
        self.unit_mut(unit).dismounted = true;
        let rule = if is_horse { rules::CAVALRY } else { rules::MOTORCYCLES };
        self.log.unit(rule, unit, Happening::Dismounts);
    }

    pub fn stay_put(&mut self, trip: Trip) -> Result<(), Refusal> {
        if trip.charge_target().is_some() {
            self.log.unit(rules::ASSAULT, trip.unit, Happening::FallsShort);
        }
        self.shoot_after(trip, false);
        Ok(())
    }

    pub fn shoot_after(&mut self, trip: Trip, moved: bool) {
        if trip == Trip::ordered(trip.unit, Order::Advance) {
            self.push(Task::Aim { unit: trip.unit, stance: Stance::Advance { moved } });
        }
    }

    /// Starts a move that the rules have made for a unit.
    pub fn set_off(&mut self, trip: Trip, movement: &Move, rule: Rule, remarks: &[Modifier]) {
        let distance = movement.paths.iter().map(|path| path_length(path)).max().unwrap_or(0);
        self.set_off_at(
            trip,
            movement,
            rule,
            &Passage { distance, remarks: remarks.into(), ..Passage::default() },
        );
    }

    pub(super) fn set_off_at(
        &mut self,
        trip: Trip,
        movement: &Move,
        rule: Rule,
        passage: &Passage,
    ) {
        let (unit, board) = (trip.unit, self.board());
        let movement = Arc::new(movement.clone());
        let journey = Journey::new(board, trip, movement.clone(), &passage.paces);
        if let Some(path) = movement.paths.first() {
            let course = board
                .hull(unit)
                .filter(|_| !board.is_fielded(unit))
                .map(|hull| (Course::new(board, trip, false), hull));
            let entering =
                course.and_then(|(course, hull)| course.starting_hull(hull, path[0]).ok());
            let place = board.place(unit);
            if matches!(place, Place::Outflanking(_)) {
                self.log.reveal();
            }
            if place.is_waiting_to_arrive() {
                self.note_arrival(unit, movement.then);
            }
            let state = &mut self.state.position.units[unit.index()];
            state.facing = entering.map_or(state.facing, |(hull, _)| hull.facing);
            state.loophole = None;
            state.stand_at(movement.paths.iter().map(|path| path[0]));
            let moves = Happening::Moves { movement: movement.clone(), distance: passage.distance };
            self.log.tell(rule, || Event::Unit(unit, moves, passage.remarks.clone()));
        }
        self.reveal(unit);
        self.push(Task::Travel(journey));
    }

    pub fn travel(&mut self, journey: Journey) {
        let (board, unit) = (self.board(), journey.trip.unit);
        let regrouping = matches!(journey.trip.purpose, Purpose::Regroup(_));
        let halted = board.kind(unit) == Kind::Vehicle && board.order(unit) == Some(Order::Down);
        if !board.is_in_play(unit) {
            return;
        }
        if halted {
            self.clear_riders(unit);
            self.settle(unit);
        } else if !regrouping && board.can_be_ambushed(&journey) {
            self.ask(!self.side(unit), DecisionPoint::Ambush(journey));
        } else {
            self.arrive(&journey);
        }
    }

    pub(super) fn arrive(&mut self, journey: &Journey) {
        let unit = journey.trip.unit;
        let is_vehicle = self.board().kind(unit) == Kind::Vehicle;
        journey.place(&mut self.unit_mut(unit), is_vehicle, STEPS);
        self.clear_riders(unit);
        if let Some(target) = journey.trip.charge_target() {
            let board = self.board();
            // Every declared path counts: if an Ambush kills the man in front, the rest press on.
            let men = journey.movement.ends().zip(journey.legs.iter().map(|&(_, pace)| pace));
            match board
                .approach(unit, target, men)
                .filter(|_| board.order(unit) == Some(Order::Run))
            {
                Some(approach) => self.push(Task::Fight { unit, target, approach }),
                None => self.log.unit(rules::ASSAULT, unit, Happening::FallsShort),
            }
        }
        self.pick_up_marker(unit);
        match journey.movement.then {
            Some(Arrival::Board(transport)) => self.embark(unit, transport),
            Some(Arrival::Enter(room)) => self.enter(unit, room),
            Some(Arrival::Leave) => self.leave_table(unit),
            None => {}
        }
        self.settle(unit);
    }

    /// After a move, resets ranging in by and on the unit, and reveals hidden units now spotted.
    pub fn settle(&mut self, unit: UnitId) {
        self.lose_range(unit);
        self.shake_off_ranging(unit);
        self.spot_hidden_units();
    }

    /// BA-MOVE-6-BICYCLES.
    pub fn lose_bicycles(&mut self, unit: UnitId) {
        if self.board().has(unit, Trait::Bicycles)
            && !self.board().place(unit).is_waiting_to_arrive()
        {
            self.unit_mut(unit).dismounted = true;
            self.log.unit(rules::BICYCLES, unit, Happening::Dismounts);
        }
    }
}
