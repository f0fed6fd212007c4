//! Carrying out a move that has been checked.

use std::sync::Arc;

use sandtable_core::{Modifier, Refusal, Rule};
use smallvec::SmallVec;

use super::{Course, Pace, Passage, Purpose, SPACING, STEPS, Trip};
use crate::decision::{Arrival, Move, Order};
use crate::event::{Event, Happening, Report};
use crate::field::Field;
use crate::frame::{Question, Task};
use crate::geometry::{Facing, Length, along_path, path_length};
use crate::plan;
use crate::referee::Referee;
use crate::rules;
use crate::setup::{Kind, Trait, UnitId};
use crate::shooting::Stance;
use crate::state::{Place, Unit};

/// A move under way.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Journey {
    pub trip: Trip,
    pub movement: Arc<Move>,
    /// Whose each path is, and the pace along it. Men may fall on the way.
    legs: SmallVec<[(Option<u8>, Pace); 12]>,
    /// How far it has got, out of [`STEPS`].
    pub step: u8,
}

impl Journey {
    /// A move at its start. A model with no pace in `paces` goes at the open rate.
    pub(super) fn new(field: Field, trip: Trip, movement: Arc<Move>, paces: &[Pace]) -> Journey {
        let paces = paces.iter().copied().chain(std::iter::repeat(Pace::Open));
        let legs = field.unit(trip.unit).models.iter().map(|model| model.man).zip(paces).collect();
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
            let (at, leg) =
                along_path(path, path_length(path) * Length::from(step) / Length::from(STEPS));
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

impl Field<'_> {
    /// Declining to move is refused only where the rules demand a move that can be made.
    pub fn check_staying(self, trip: Trip) -> Result<(), Refusal> {
        let duty = match trip.purpose {
            Purpose::Charge(_) => Some((rules::ASSAULT, "The unit must charge.")),
            Purpose::Ordered if !self.is_fielded(trip.unit) => {
                Some((rules::MOVE_RATES, "The unit was ordered to move on, so it must."))
            }
            _ if !self.is_in_formation(trip.unit) => {
                Some((rules::COHERENCY, "The unit must close up its formation."))
            }
            Purpose::Regroup(_)
                if self.enemy_within(SPACING, trip.unit) && self.shelter(trip.unit).is_none() =>
            {
                Some((rules::SPACING, "The unit must move clear of the enemy."))
            }
            _ => None,
        };
        if let Some((rule, reason)) = duty {
            rule.require(plan::required_move(self, trip).is_none(), reason)?;
        }
        Ok(())
    }
}

impl Referee<'_> {
    pub fn make_move(&mut self, trip: Trip, movement: &Move) -> Result<(), Refusal> {
        let course = Course::new(self.field(), trip, movement.dismount);
        let passage = course.check(movement)?;
        if let Some(target) = trip.quarry() {
            course.check_pressed_home(target, movement, &passage)?;
        }
        let (unit, field) = (trip.unit, self.field());
        let rule = match (trip.purpose, field.place(unit)) {
            (Purpose::Charge(_), _) => rules::ASSAULT,
            (Purpose::Regroup(_), _) => rules::MELEE_RESULT,
            (_, Place::FirstWave) => rules::DEPLOYMENT,
            (_, Place::Reserve) => rules::RESERVES,
            (_, Place::Outflanking(_)) => field.outflanking_rule(),
            (_, Place::Aboard(_)) if field.kind(unit) == Kind::Artillery => rules::TOWING,
            (_, Place::Aboard(_)) => rules::TRANSPORT,
            (_, Place::Inside(_)) => rules::BUILDINGS,
            _ => rules::MOVE_RATES,
        };
        let mends = !field.is_in_formation(unit);
        if movement.dismount {
            let rule =
                if field.has(unit, Trait::Cavalry) { rules::CAVALRY } else { rules::MOTORCYCLES };
            self.unit_mut(unit).dismounted = true;
            self.log.unit(rule, unit, Happening::Dismounts);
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

    pub fn stay_put(&mut self, trip: Trip) -> Result<(), Refusal> {
        self.field().check_staying(trip)?;
        if trip.quarry().is_some() {
            self.log.unit(rules::ASSAULT, trip.unit, Happening::FallsShort);
        }
        self.shoot_after(trip, false);
        Ok(())
    }

    fn shoot_after(&mut self, trip: Trip, moved: bool) {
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
        let (unit, field) = (trip.unit, self.field());
        let movement = Arc::new(movement.clone());
        let journey = Journey::new(field, trip, movement.clone(), &passage.paces);
        if let Some(path) = movement.paths.first() {
            let course = field
                .hull(unit)
                .filter(|_| !field.is_fielded(unit))
                .map(|hull| (Course::new(field, trip, false), hull));
            let entering =
                course.and_then(|(course, hull)| course.starting_hull(hull, path[0]).ok());
            let place = field.place(unit);
            if matches!(place, Place::Outflanking(_)) {
                self.log.reveal();
            }
            if place.is_waiting_to_arrive() {
                self.note_arrival(unit, movement.then);
            }
            let state = self.unit_mut(unit);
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
        let (field, unit) = (self.field(), journey.trip.unit);
        let regrouping = matches!(journey.trip.purpose, Purpose::Regroup(_));
        let halted = field.kind(unit) == Kind::Vehicle && field.order(unit) == Some(Order::Down);
        if !field.is_in_play(unit) {
            return;
        }
        if halted {
            self.settle(unit);
        } else if !regrouping && field.can_be_ambushed(&journey) {
            self.ask(!self.side(unit), Question::Ambush(journey));
        } else {
            self.arrive(&journey);
        }
    }

    pub(super) fn arrive(&mut self, journey: &Journey) {
        let unit = journey.trip.unit;
        let is_vehicle = self.field().kind(unit) == Kind::Vehicle;
        journey.place(self.unit_mut(unit), is_vehicle, STEPS);
        if let Some(target) = journey.trip.quarry() {
            let field = self.field();
            // Every declared path counts: if an Ambush kills the man in front, the rest press on.
            let men = journey.movement.ends().zip(journey.legs.iter().map(|&(_, pace)| pace));
            match field
                .approach(unit, target, men)
                .filter(|_| field.order(unit) == Some(Order::Run))
            {
                Some(approach) => self.push(Task::Fight { unit, target, approach }),
                None => self.log.unit(rules::ASSAULT, unit, Happening::FallsShort),
            }
        }
        self.pick_up_marker(unit);
        match journey.movement.then {
            Some(Arrival::Board(transport)) => self.board(unit, transport),
            Some(Arrival::Enter(room)) => self.enter(unit, room),
            Some(Arrival::Leave) => self.leave_table(unit),
            None => {}
        }
        self.settle(unit);
    }

    /// What a unit's new position changes for others.
    pub fn settle(&mut self, unit: UnitId) {
        self.unit_mut(unit).ranging = None;
        self.shake_off_ranging(unit);
        self.spot_hidden_units();
    }

    /// BA-MOVE-6-BICYCLES.
    pub fn lose_bicycles(&mut self, unit: UnitId) {
        if self.field().has(unit, Trait::Bicycles)
            && !self.field().place(unit).is_waiting_to_arrive()
        {
            self.unit_mut(unit).dismounted = true;
            self.log.unit(rules::BICYCLES, unit, Happening::Dismounts);
        }
    }
}
