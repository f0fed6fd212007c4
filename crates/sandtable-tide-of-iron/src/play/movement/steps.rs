//! What each step of a route costs and whether it is allowed. Declaring a route, carrying it out
//! and searching for one all use [`Mover::step`].

use sandtable_core::{Refusal, Rule};
use smallvec::SmallVec;

use super::Progress;
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{
    Barrier, Direction, Exits, Hex, Kind, Marker, Markers, MoveStep, MovingAction, Place, Ruleset,
    Specialization, THIRDS, Trait, Unit,
};
use crate::play::Board;

/// Movement points alone do not bound a route, since a data pack can make a step free.
const MOST_STEPS: usize = 1_000;

/// Steps to choose from.
pub type Steps = SmallVec<[MoveStep; 16]>;

/// A unit about to move, or moving.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub board: Board<'a>,
    pub unit: &'a Unit,
    pub action: MovingAction,
    pub start: Progress,
    /// In thirds of a movement point.
    pub allowance: u16,
    pub has_facing: bool,
    /// For each hex, what the ground charges this unit for leaving it.
    pub exits: &'a [Exits],
    heavy: bool,
    tank: bool,
}

pub fn facing_rule(rules: &Ruleset, kind: Kind) -> Rule {
    if rules.has_trait(kind, Trait::Heavy) { H_FACE_HEAVY } else { H_FACE_LIGHT }
}

pub fn clearing_rule(rules: &Ruleset, marker: Marker) -> Rule {
    match marker {
        Marker::Wire => WIRE,
        Marker::TankTrap if rules.switches.traps => H_TRAPS,
        _ => H_ENG_CLEAR,
    }
}

impl<'a> Mover<'a> {
    /// `unit` at the start of `action`, if it can take it.
    pub fn new(board: Board<'a>, unit: &'a Unit, action: MovingAction) -> Result<Self, Refusal> {
        Mover::check(board, unit, action)?;
        Ok(Mover::at(board, unit, action, Progress::start(board, unit)))
    }

    /// Checks that `unit` can take `action`.
    pub fn check(board: Board<'_>, unit: &Unit, action: MovingAction) -> Result<(), Refusal> {
        let rules = board.rules();
        SUPPRESSED
            .require(!unit.condition.is_suppressed(), "A pinned or disrupted squad cannot move.")?;
        unit.check_mobile()?;
        if action != MovingAction::Advance {
            HEAVY_WEAPON.require(
                !unit.kind.figures().has_crew(),
                "A heavy weapon squad cannot move and attack.",
            )?;
            UNIT_VALUES.require(rules.is_armed(unit.kind), "It is unarmed.")?;
            let drives_in = action == MovingAction::Assault && unit.kind.is_vehicle();
            ASSAULT
                .require(!drives_in || rules.switches.veh_assault, "Only squads can assault.")?;
        }
        if rules.has_rules_at(Point::Move) && board.state.activation.is_none() {
            board.move_changes(unit, action).check()?;
        }
        Ok(())
    }

    /// The active unit, part of the way through its action.
    pub fn active(board: Board<'a>) -> Self {
        let activation = board.activation();
        let action = activation.action.unwrap_or(MovingAction::Advance);
        Mover::at(board, board.active_unit(), action, activation.progress)
    }

    /// The active unit if an action is in progress, or else `unit` at the start of `action`.
    pub fn resume(board: Board<'a>, unit: &'a Unit, action: MovingAction) -> Result<Self, Refusal> {
        board
            .state
            .activation
            .as_ref()
            .map_or_else(|| Mover::new(board, unit, action), |_| Ok(Mover::active(board)))
    }

    fn at(board: Board<'a>, unit: &'a Unit, action: MovingAction, start: Progress) -> Self {
        let rules = board.rules();
        let is = |wanted| rules.has_trait(unit.kind, wanted);
        Mover {
            board,
            unit,
            action,
            start,
            allowance: u16::from(board.allowance(unit, action)) * THIRDS,
            has_facing: rules.has_facing(unit.kind),
            exits: board.setup.crossings.of(rules.mobility(unit.kind)),
            heavy: is(Trait::Heavy),
            tank: is(Trait::Tank),
        }
    }

    /// The same mover, among other units and markers.
    pub fn on(self, board: Board<'a>) -> Self {
        Mover { board, ..self }
    }

    /// The same mover, if movement points were no limit.
    pub fn with_points_to_spare(self) -> Self {
        Mover { allowance: u16::MAX, ..self }
    }

    /// Where `route` leads, though it may not be somewhere that the unit can stop.
    pub fn follow(&self, route: &[MoveStep]) -> Result<Progress, Refusal> {
        if route.len() > MOST_STEPS {
            return MOVEMENT.refuse(format!("A route has {MOST_STEPS} steps at most."));
        }
        let mut at = self.start;
        route.iter().try_for_each(|&step| self.take(&mut at, step))?;
        Ok(at)
    }

    pub fn check_route(&self, route: &[MoveStep]) -> Result<Progress, Refusal> {
        MOVEMENT.require(!route.is_empty(), "The route is empty.")?;
        let end = self.follow(route)?;
        OVERRUN.require(!end.overrunning, "A tank cannot stop in an enemy's hex.")?;
        Ok(end)
    }

    #[inline]
    pub fn step(&self, mut at: Progress, step: MoveStep) -> Result<Progress, Refusal> {
        self.take(&mut at, step).map(|()| at)
    }

    /// Takes a step from `at`, which is of no further use if the step is refused.
    fn take(&self, at: &mut Progress, step: MoveStep) -> Result<(), Refusal> {
        let stops = |_: &Marker| at.ends_action || !matches!(step, MoveStep::Turn(_));
        if let Some(marker) = at.stopped_by.filter(stops) {
            return marker.rule().refuse(marker.stops());
        }
        MOVEMENT.require(!at.ends_action, "Its action is over by then.")?;
        let costs = &self.board.rules().data.movement;
        // A free turn costs nothing, so it is allowed even when losses have cut the allowance.
        let most = self.allowance.max(at.spent);
        match (step, at.place) {
            (MoveStep::Dismount, Place::Aboard(_)) => {
                self.board.layout().check_room(self.unit, at.hex)?;
                at.place = Place::Open;
                at.pay(costs.transport);
            }
            (MoveStep::Leave, Place::Fortified(_)) => {
                at.place = Place::Open;
                at.pay(costs.fortification);
            }
            (MoveStep::Dismount | MoveStep::Leave, _) => {
                return MOVEMENT.refuse("It is not inside one.");
            }
            (_, Place::Aboard(_)) => return TRANSPORT.refuse("It must dismount first."),
            (_, Place::Fortified(built)) => {
                return built.marker().rule().refuse("It must leave its fortification first.");
            }
            (MoveStep::To(hex) | MoveStep::Reverse(hex), _) => {
                self.enter(at, hex, matches!(step, MoveStep::Reverse(_)))?
            }
            (MoveStep::Turn(facing), _) => self.turn(at, facing)?,
            (MoveStep::Enter(built), _) => {
                self.board.layout().check_vacancy(self.unit, at.hex, at.markers, built)?;
                at.place = Place::Fortified(built);
                at.pay(costs.fortification);
            }
            (MoveStep::Board(vehicle), _) => {
                self.board.layout().check_seat(self.unit, at.hex, vehicle)?;
                (at.place, at.ends_action) = (Place::Aboard(vehicle), true);
                at.pay(costs.transport);
            }
            (MoveStep::Clear(marker), _) => self.clear(at, marker)?,
        }
        MOVEMENT.require(at.spent <= most, "It does not have the movement points.")
    }

    fn enter(&self, at: &mut Progress, hex: Hex, reversing: bool) -> Result<(), Refusal> {
        let board = self.board;
        let Some(direction) = at.hex.side_towards(hex) else {
            return MOVEMENT.refuse("A unit moves one adjacent hex at a time.");
        };
        let mut cost = self.exits[board.setup.map.index(at.hex)][direction as usize]?;
        let (costs, mut facing) = (&board.rules().data.movement, direction);
        if reversing {
            MOVEMENT.require(self.has_facing, "Only a vehicle with a facing reverses.")?;
            facing = direction.opposite();
            if !self.heavy {
                cost *= u16::from(costs.light_reverse);
            } else if !at.reversing {
                cost += u16::from(costs.heavy_reverse) * THIRDS;
            }
        }
        if self.has_facing && facing != at.facing {
            return facing_rule(board.rules(), self.unit.kind)
                .refuse("A vehicle moves only straight ahead or straight back.");
        }
        let is_empty = board.units_at(hex).next().is_none();
        let enemies = if is_empty { 0 } else { self.enemies_crossed(hex)? };
        let markers = board.markers(hex);
        at.stopped_by = at.markers.has(Marker::Minefield).then_some(Marker::Minefield);
        if !markers.is_empty() {
            at.stopped_by = self.obstacle(at, hex, markers)?.or(at.stopped_by);
            at.ends_action = markers.has(Marker::Minefield);
            at.entered_obstacle |= at.ends_action || markers.has(Marker::Wire);
        }
        if enemies > 0 {
            OVERRUN.require(at.stopped_by.is_none(), "A tank cannot stop in an enemy's hex.")?;
            cost += enemies * u16::from(costs.overrun) * THIRDS;
        }
        (at.hex, at.facing, at.reversing, at.markers) = (hex, facing, reversing, markers);
        (at.has_moved, at.overrunning, at.free_turn) = (true, enemies > 0, self.hexsides_a_turn());
        at.spent += cost;
        Ok(())
    }

    /// How many enemy units a tank would overrun in `hex`. Anything else needs room there.
    fn enemies_crossed(&self, hex: Hex) -> Result<u16, Refusal> {
        match self.board.layout().check_room(self.unit, hex) {
            Err(refusal) if self.tank && refusal.rule == MOVEMENT => {
                Ok(self.board.units_at(hex).filter(|unit| unit.side != self.unit.side).count()
                    as u16)
            }
            result => result.map(|()| 0),
        }
    }

    /// The marker that stops the unit in `hex`, if it can enter at all (TOI-FORT-3 to 5).
    fn obstacle(
        &self,
        at: &Progress,
        hex: Hex,
        markers: Markers,
    ) -> Result<Option<Marker>, Refusal> {
        self.board.layout().check_traps(self.unit, hex)?;
        let trapped = markers.has(Marker::TankTrap) && self.unit.kind.is_vehicle();
        TANK_TRAP.require(
            !trapped || at.began.distance(hex) == 1,
            "A vehicle must begin next to a tank trap to enter it.",
        )?;
        let wired = markers.has(Marker::Wire)
            && !self.heavy
            && !self.unit.kind.is(Specialization::Engineer);
        let stops = [
            (markers.has(Marker::Minefield), Marker::Minefield),
            (trapped, Marker::TankTrap),
            (wired, Marker::Wire),
        ];
        Ok(stops.into_iter().find_map(|(stops, marker)| stops.then_some(marker)))
    }

    fn hexsides_a_turn(&self) -> u8 {
        let costs = &self.board.rules().data.movement;
        if self.heavy { costs.heavy_turn } else { costs.light_turn }
    }

    /// TOI-H-FACE-LIGHT and TOI-H-FACE-HEAVY.
    fn turn(&self, at: &mut Progress, facing: Direction) -> Result<(), Refusal> {
        MOVEMENT.require(self.has_facing, "It has no facing.")?;
        let sides = at.facing.sides_to(facing);
        MOVEMENT.require(sides > 0, "It already faces that way.")?;
        let points = sides.saturating_sub(at.free_turn).div_ceil(self.hexsides_a_turn());
        if let Some(marker) = at.stopped_by.filter(|_| points > 0) {
            return marker.rule().refuse(marker.stops());
        }
        (at.facing, at.free_turn) = (facing, at.free_turn.saturating_sub(sides));
        at.pay(points);
        Ok(())
    }

    /// TOI-FORT-3, TOI-H-ENG-CLEAR and TOI-H-TRAPS.
    fn clear(&self, at: &mut Progress, marker: Marker) -> Result<(), Refusal> {
        let rules = self.board.rules();
        let (switches, engineers) = (&rules.switches, self.unit.kind.is(Specialization::Engineer));
        marker.rule().require(at.markers.has(marker), "There is none there to clear.")?;
        let mut points = rules.data.movement.clearing;
        match marker {
            Marker::Wire => {
                WIRE.require(engineers || self.tank, "Only tanks and engineers clear wire.")?
            }
            _ if !engineers => return marker.rule().refuse("It cannot remove that."),
            Marker::TankTrap if switches.traps => {
                H_TRAPS.require(
                    !at.has_moved,
                    "Engineers must start their action at the tank trap.",
                )?;
                at.ends_action = true;
                points = if switches.eng_clear { points } else { 0 };
            }
            Marker::TankTrap | Marker::Entrenchment | Marker::Trench if switches.eng_clear => {
                let layout = self.board.layout();
                let is_vacant =
                    |built| layout.check_vacancy(self.unit, at.hex, at.markers, built).is_ok();
                H_ENG_CLEAR
                    .require(marker.fortification().is_none_or(is_vacant), "It is occupied.")?;
            }
            _ => return ENGINEER.refuse("Engineers cannot remove that."),
        }
        (at.markers, at.free_turn) = (at.markers.without(marker), 0);
        at.pay(points);
        Ok(())
    }

    /// The sides of its hex across which it might be refused a first step, were it in the open and
    /// facing that way. Any other leads to an empty hex that it can pay for, or off the map.
    pub fn doubtful_sides(&self) -> impl Iterator<Item = Direction> {
        let (board, from) = (self.board, self.start.hex);
        let mut is_held = [false; Direction::ALL.len()];
        for unit in &board.state.units {
            if let Some(side) = from.side_towards(unit.hex) {
                is_held[side as usize] = true;
            }
        }
        let exits = &self.exits[board.setup.map.index(from)];
        Direction::ALL.into_iter().filter(move |&side| match exits[side as usize] {
            Ok(cost) => {
                is_held[side as usize]
                    || cost > self.allowance
                    || !board.markers(from.step(side)).is_empty()
            }
            Err(barrier) => barrier != Barrier::Edge,
        })
    }

    /// Every step that does not leave the hex, whether or not it is allowed.
    pub fn steps_in_place(&self, at: Progress) -> Steps {
        let mut steps = Steps::new();
        if self.has_facing {
            let others = Direction::ALL.into_iter().filter(|&facing| facing != at.facing);
            others.for_each(|facing| steps.push(MoveStep::Turn(facing)));
        }
        if !at.markers.is_empty() {
            let markers = Marker::ALL.into_iter().filter(|&marker| at.markers.has(marker));
            steps.extend(markers.clone().filter_map(Marker::fortification).map(MoveStep::Enter));
            steps.extend(markers.map(MoveStep::Clear));
        }
        if !self.unit.kind.is_vehicle() {
            let vehicles = self.board.units_at(at.hex).filter(|it| it.kind.is_vehicle());
            vehicles.for_each(|vehicle| steps.push(MoveStep::Board(vehicle.id)));
        }
        if let Some(step) = at.way_out() {
            steps.push(step);
        }
        steps
    }
}
