//! Failed orders: going Down, vehicles backing off (BA-TEST-4), and FUBAR (BA-TEST-2).

use sandtable_core::{Dice, Reading, Refusal};

use super::ENEMY_IS_NEAR;
use crate::model::{
    Arc, Facing, Fate, Happening, INCH, Length, Move, Order, Path, Report, UnitId, rules,
};
use crate::play::{
    Board, Course, DecisionPoint, FirePlan, PendingRoll, Place, Purpose, Referee, Stance, Task,
    Trip,
};

/// Forced moves are as long as they can be, to this precision.
const STRIDE: Length = INCH / 4;
/// How far a panicking unit will veer to find room, in points of the compass, in order of preference.
const VEERS: [usize; 5] = [0, 2, 22, 4, 20];

impl Board<'_> {
    /// The friends that `unit` could shoot at by mistake.
    pub fn mistakable(self, unit: UnitId) -> Vec<UnitId> {
        let mistakable = |friend: &UnitId| {
            *friend != unit
                && self.enemy_within(ENEMY_IS_NEAR, *friend)
                && !self.usual_aims(unit, Stance::Fubar, *friend).is_empty()
        };
        self.fielded(self.side(unit)).filter(mistakable).collect()
    }

    /// The longest legal move in which every model goes straight in direction `heading`.
    fn bolt(self, trip: Trip, heading: Facing, reverse: bool) -> Option<Move> {
        let course = Course::new(self, trip, false);
        let most = if reverse { course.rates.reverse } else { course.rates.open };
        (1..=most / STRIDE).rev().find_map(|strides| {
            let step = heading.step(strides * STRIDE);
            let paths = self.unit(trip.unit).points().map(|at| Path::from_slice(&[at, at + step]));
            let movement = Move { reverse, ..Move::along(paths.collect()) };
            course.check(&movement).is_ok().then_some(movement)
        })
    }
}

impl Referee<'_> {
    pub fn fail_order(&mut self, unit: UnitId, fubar: bool) {
        if !self.board().is_in_play(unit) {
            return;
        }
        self.push(Task::EndActivation(unit));
        if fubar && self.board().is_fielded(unit) {
            self.roll("fubar", self.side(unit), Dice::Face, PendingRoll::Fubar(unit));
        } else {
            self.push(Task::GoDown(unit, rules::ORDER_TEST));
            self.back_off(unit);
        }
    }

    /// A vehicle with an enemy in sight ahead of it reverses as far as it can.
    fn back_off(&mut self, unit: UnitId) {
        let board = self.board();
        let Some(hull) = board.hull(unit).filter(|_| board.is_fielded(unit)) else { return };
        let ahead =
            |enemy| board.bodies(enemy).any(|body| hull.arc_of(body.centre()) == Arc::Front);
        let may_back_off = board.is_real() || board.enemies_in_sight(unit).any(ahead);
        if board.unit(unit).immobilised || !may_back_off {
            return;
        }
        let trip = Trip { unit, order: Order::Advance, purpose: Purpose::Forced };
        if board.is_real() {
            return self.ask_to_move(trip);
        }
        let retreat = board.bolt(trip, -hull.facing, true);
        let end = retreat.as_ref().and_then(|it| it.ends().next()).unwrap_or(hull.centre);
        let has_more_to_go =
            end.distance(hull.centre) + STRIDE <= Course::new(board, trip, false).rates.reverse;
        let further = hull.swept_to(end - hull.facing.step(STRIDE));
        let at_edge =
            !further.corners().iter().all(|&corner| self.setup.table.bounds().contains(corner));
        if has_more_to_go && at_edge {
            self.destroy(unit, Fate::Fled, rules::FAILED_VEHICLE);
        } else if let Some(retreat) = retreat {
            // It must not count as being in an Ambush that it failed to take up.
            self.set_order(unit, trip.order);
            let why = rules::FAILED_VEHICLE.remark("it failed its order with an enemy ahead");
            self.set_off(trip, &retreat, rules::FAILED_VEHICLE, &[why]);
        }
    }

    pub fn fubar(&mut self, unit: UnitId, face: Reading) {
        let friendly_fire = face <= 2;
        self.log.unit(rules::FUBAR, unit, Happening::Fubar { friendly_fire });
        if !friendly_fire {
            return self.panic(unit);
        }
        if self.board().is_real() {
            return self.ask(!self.side(unit), DecisionPoint::FriendlyFire(unit));
        }
        match self.board().mistakable(unit)[..] {
            [] => self.go_down(unit, rules::FUBAR),
            [only] => self.fire_by_mistake(unit, only),
            _ => self.ask(!self.side(unit), DecisionPoint::FriendlyFire(unit)),
        }
    }

    pub fn friendly_fire(&mut self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        rules::FUBAR.require(
            self.board().mistakable(unit).contains(&target),
            "Pick one of its friends that it can shoot at and that has an enemy within 12″.",
        )?;
        self.fire_by_mistake(unit, target);
        Ok(())
    }

    fn fire_by_mistake(&mut self, unit: UnitId, target: UnitId) {
        let aims = self.board().usual_aims(unit, Stance::Fubar, target);
        self.set_order(unit, Order::Fire);
        self.open_fire(FirePlan { firer: unit, stance: Stance::Fubar, aims });
    }

    /// Runs straight away from the nearest enemy in sight. A vehicle that would need more than its
    /// one pivot reverses instead, and a unit with nowhere to go goes Down.
    fn panic(&mut self, unit: UnitId) {
        let board = self.board();
        let run = Trip { unit, order: Order::Run, purpose: Purpose::Forced };
        if board.is_real() {
            return match board.unit(unit).immobilised {
                true => self.go_down(unit, rules::FUBAR),
                false => self.ask_to_move(run),
            };
        }
        let flight = board.nearest(unit, board.enemies_in_sight(unit)).and_then(|enemy| {
            let away = Facing::of(board.centre(unit) - board.centre(enemy))?;
            if board.place(unit) != Place::Table || board.unit(unit).immobilised {
                return None;
            }
            let forward = VEERS.iter().find_map(|&veer| board.bolt(run, away.turned(veer), false));
            let backward = || {
                board.bolt(Trip { order: Order::Advance, ..run }, -board.hull(unit)?.facing, true)
            };
            forward.or_else(backward)
        });
        match flight {
            Some(flight) => {
                self.set_order(unit, Order::Run);
                self.set_off(run, &flight, rules::FUBAR, &[]);
            }
            None => self.go_down(unit, rules::FUBAR),
        }
    }
}
