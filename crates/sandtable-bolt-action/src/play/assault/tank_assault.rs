//! Tanks driving over men and into other vehicles (BA-TANK-1).

use sandtable_core::Refusal;

use crate::combat::Overrun;
use crate::model::{
    Body, Fate, Happening, Hull, INCH, Kind, Length, Move, Order, Path, Point, Report, UnitId,
    rules,
};
use crate::play::{
    Board, Course, DecisionPoint, Pace, Place, Purpose, Referee, SPACING, Task, Trip,
};

const STRIDE: Length = INCH / 8;

/// Where a tank assault ends, and who is in its way, nearest first.
pub struct TankRun {
    pub end: Point,
    pub victims: Vec<UnitId>,
}

impl Board<'_> {
    /// The tank drives straight ahead until it is clear past its target or rams it.
    pub fn tank_run(self, tank: UnitId, target: UnitId) -> Result<TankRun, Refusal> {
        let Some(hull) = self.hull(tank) else {
            return rules::TANK_ASSAULT.refuse("Only tanks can assault.");
        };
        rules::TANK_ASSAULT
            .require(self.place(target) == Place::Table, "A tank cannot assault a building.")?;
        let Course { mut ground, rates, .. } = Course::new(self, Trip::charge(tank, target), false);
        let is_men = |unit| self.side(unit) != self.side(tank) && self.kind(unit) != Kind::Vehicle;
        ground.neighbours.retain(|neighbour| !is_men(neighbour.unit));

        let furthest =
            self.bodies(target).map(|body| hull.facing.measure(body.centre() - hull.centre)).max();
        let most = rates.open.min(furthest.unwrap_or(0) + hull.length / 2 + 2 * SPACING);
        let can_reach = |&end: &Point| {
            ground.drive(hull.into(), hull, end) == Ok(Pace::Open)
                && ground.stand(Hull { centre: end, ..hull }.into()).is_ok()
        };
        let end = (1..=most / STRIDE)
            .rev()
            .map(|strides| hull.centre + hull.facing.step(strides * STRIDE))
            .find(can_reach);
        let path = |margin: Length| {
            end.map(|end| Body::from(hull.swept_to(end + hull.facing.step(margin))))
        };
        let in_the_way = |&unit: &UnitId| {
            let margin = if is_men(unit) { 0 } else { 2 * STRIDE };
            (is_men(unit) || unit == target)
                && self.place(unit) == Place::Table
                && path(margin).is_some_and(|it| self.is_within(unit, 0, it))
        };
        let mut victims: Vec<UnitId> = self.fielded(!self.side(tank)).filter(in_the_way).collect();
        victims.sort_by_key(|&unit| self.gap(tank, unit));
        let Some(end) = end.filter(|_| victims.contains(&target)) else {
            return rules::TANK_ASSAULT
                .refuse("The target must be straight ahead, within a Run over open ground.");
        };
        let has_run_up = victims.iter().all(|&unit| self.gap(tank, unit) >= rates.open / 2);
        rules::TANK_ASSAULT
            .require(has_run_up, "The tank must cover half its Run before it reaches anyone.")?;
        Ok(TankRun { end, victims })
    }

    /// What follows when `tank` reaches `unit`.
    pub(in crate::play) fn meeting(self, tank: UnitId, unit: UnitId) -> Task {
        match self.kind(unit) {
            Kind::Vehicle => Task::Ram { tank, target: unit },
            _ => Task::Overrun { tank, unit },
        }
    }

    /// Whether a tank assault was not stopped on the way.
    pub(super) fn is_rolling(self, tank: UnitId) -> bool {
        self.is_fielded(tank) && self.order(tank) == Some(Order::Run)
    }
}

impl Referee<'_> {
    pub(super) fn tank_assault(&mut self, tank: UnitId, target: UnitId) {
        let board = self.board();
        if board.is_real() {
            return self.ask_to_move(Trip::charge(tank, target));
        }
        let Ok(TankRun { end, victims }) = board.tank_run(tank, target) else {
            self.log.unit(rules::TANK_ASSAULT, tank, Happening::FallsShort);
            return self.ask(self.side(tank), DecisionPoint::Move(Trip::ordered(tank, Order::Run)));
        };
        let movement = Move::along(vec![Path::from_slice(&[board.unit(tank).models[0].at, end])]);
        self.push_all(victims.iter().map(|&unit| board.meeting(tank, unit)).collect());
        self.set_off(
            Trip { unit: tank, order: Order::Run, purpose: Purpose::Forced },
            &movement,
            rules::TANK_ASSAULT,
            &[],
        );
    }

    pub fn overrun(&mut self, tank: UnitId, unit: UnitId) {
        self.push(Task::StepAside { tank, unit });
        let board = self.board();
        if !board.is_rolling(tank) || !board.is_fielded(unit) {
            return;
        }
        match Overrun::of(&board.troops(unit)) {
            Overrun::Crushed => self.destroy(unit, Fate::Overrun, rules::TANK_ASSAULT),
            Overrun::StandsFirm => {
                self.log.unit(rules::DEATH_BEFORE_DISHONOR, unit, Happening::StandsFirm);
            }
            Overrun::Checks => self.test_nerve(unit, Some(rules::TANK_ASSAULT)),
        }
    }

    /// Men whom the tank, or its wreck, has stopped among make room for it.
    pub fn step_aside(&mut self, tank: UnitId, unit: UnitId) {
        let board = self.board();
        if board.is_real()
            || board.place(unit) != Place::Table
            || !board.within(unit, SPACING, tank)
        {
            return;
        }
        match board.spill(unit, board.centre(unit)) {
            Some(points) => {
                self.unit_mut(unit).stand_at(points);
                self.log.unit(rules::TANK_ASSAULT, unit, Happening::StepsAside);
                self.settle(unit);
            }
            None => self.destroy(unit, Fate::Overrun, rules::TANK_ASSAULT),
        }
    }
}
