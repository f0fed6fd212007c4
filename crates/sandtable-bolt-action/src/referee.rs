//! Runs the stack of frames. This file only dispatches: each rule lives in the file named for it.
//!
//! Frames are a stack, so a step that schedules several others pushes the last one first. A method
//! that takes a decision makes all its checks before it changes anything.

use sandtable_core::{Dice, Log, Reading, Refusal, Roll, Side};

use crate::decision::{Decision, Order};
use crate::event::Event;
use crate::field::Field;
use crate::frame::{Chance, Frame, Question, Task};
use crate::rules;
use crate::setup::{Setup, UnitId};
use crate::state::{State, Unit};

pub struct Referee<'a> {
    pub setup: &'a Setup,
    pub state: &'a mut State,
    pub log: &'a mut Log<Event>,
}

impl Referee<'_> {
    pub fn field(&self) -> Field<'_> {
        Field { setup: self.setup, position: &self.state.position }
    }

    pub fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.state.position.units[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.setup.profile(unit).side
    }

    pub fn push(&mut self, task: Task) {
        self.state.frames.push(Frame::Do(task));
    }

    /// Schedules `tasks` to be done in the order given.
    pub fn push_all(&mut self, tasks: Vec<Task>) {
        self.state.frames.extend(tasks.into_iter().rev().map(Frame::Do));
    }

    pub fn ask(&mut self, side: Side, question: Question) {
        self.state.frames.push(Frame::Ask(side, question));
    }

    pub fn wait_for(&mut self, roll: Roll, chance: Chance) {
        self.state.frames.push(Frame::Roll(roll, chance));
    }

    pub fn roll(
        &mut self,
        purpose: &'static str,
        side: impl Into<Option<Side>>,
        dice: Dice,
        chance: Chance,
    ) {
        self.wait_for(Roll::new(purpose, side, dice), chance);
    }

    /// Does tasks until a decision or a roll is needed, or the game is over.
    pub fn advance(&mut self) {
        let is_task = |frame: &mut Frame| matches!(frame, Frame::Do(_));
        while let Some(Frame::Do(task)) = self.state.frames.pop_if(is_task) {
            self.carry_out(task);
        }
    }

    pub fn decide(&mut self, decision: &Decision) -> Result<(), Refusal> {
        let Some(Frame::Ask(side, question)) = self.state.frames.pop() else {
            unreachable!("the protocol passes on a decision only when one is pending");
        };
        if let Decision::ChooseCasualties(chooses) = *decision {
            self.state.position.chooses_casualties[side] = chooses;
            self.ask(side, question);
            return Ok(());
        }
        let result = self.answer(side, &question, decision);
        match result {
            Ok(()) => self.advance(),
            Err(_) => self.ask(side, question),
        }
        result
    }

    pub fn resolve(&mut self, reading: Reading) {
        let Some(Frame::Roll(_, chance)) = self.state.frames.pop() else {
            unreachable!("the protocol passes on a roll only when one is pending");
        };
        self.read(chance, reading);
        self.advance();
    }

    fn carry_out(&mut self, task: Task) {
        match task {
            Task::PlaceObjectives { left, side } => self.place_objectives(left, side),
            Task::Muster(side) => self.call_muster(side),
            Task::DeployNext => self.deploy_next(),
            Task::Bombard(side) => self.bombard(side),
            Task::BombardUnit(unit) => self.bombard_unit(unit),
            Task::NewTurn => self.new_turn(),
            Task::Draw => self.draw(),
            Task::LateAmbush(unit) => self.offer_late_ambush(unit),
            Task::Proximity(unit) => self.enemy_proximity(unit),
            Task::Demolish(unit) => self.try_demolition(unit),
            Task::EndOfTurn => self.end_of_turn(),
            Task::Keep(side) => self.offer_to_keep(side),
            Task::ShedPins(unit) => self.shed_pins(unit),
            Task::Obey(action) => self.obey(action),
            Task::Fail { unit, fubar } => self.fail_order(unit, fubar),
            Task::Group(group) => self.next_in_group(group),
            Task::GoDown(unit, rule) => self.go_down(unit, rule),
            Task::EndActivation(unit) => self.capture_objectives(unit),
            Task::Travel(journey) => self.travel(journey),
            Task::Aim { unit, stance } => self.take_aim(unit, stance),
            Task::Declare { plan, target } => self.declare(plan, target),
            Task::Resolve { plan, target } => self.resolve_fire(&plan, target),
            Task::Fired(plan) => self.fired(&plan),
            Task::Fuel { unit, battery } => self.check_fuel(unit, battery),
            Task::Strike { unit, munition, pins } => self.strike(unit, &munition, pins),
            Task::Splash { firer, unit, munition } => self.splash(firer, unit, &munition),
            Task::Pin { unit, pins, rule } => self.roll_pins(unit, pins, rule),
            Task::Casualties { unit, count } => self.take_casualties(unit, count),
            Task::AfterShooting(run) => self.after_shooting(&run),
            Task::Nerve { unit, check } => self.test_nerve(unit, check),
            Task::Green(unit) => self.test_green(unit, true),
            Task::Ignite(building) => self.roll_to_ignite(building),
            Task::Charge { unit, target } => self.charge(unit, target),
            Task::Fight { unit, target, approach } => self.fight(unit, target, approach),
            Task::Regroup(unit) => self.regroup(unit),
            Task::Overrun { tank, unit } => self.overrun(tank, unit),
            Task::StepAside { tank, unit } => self.step_aside(tank, unit),
            Task::Ram { tank, target } => self.ram(tank, target),
            Task::Dent(unit) => self.dent(unit),
            Task::AwaitStrike(observer) => self.await_strike(observer),
            Task::BarrageLands(observer) => self.roll_barrage_radius(observer),
            Task::Shell(unit) => self.shell(unit),
            Task::AircraftArrives(observer) => self.aircraft_arrives(observer),
            Task::Flak(raid) => self.next_flak(raid),
            Task::Drift(cloud) => self.roll_drift(cloud),
        }
    }

    fn answer(
        &mut self,
        side: Side,
        question: &Question,
        decision: &Decision,
    ) -> Result<(), Refusal> {
        use {Decision as D, Question as Q};
        match (question, decision) {
            (Q::Muster, D::Muster(muster)) => self.muster(side, muster),
            (Q::Deploy, D::Deploy(placements)) => self.deploy(side, placements),
            (Q::Deploy, D::Pass) => self.hold_back_for_want_of_room(side),
            (Q::Mark(marker), D::Mark(at)) => self.mark(side, *marker, Some(*at)),
            (Q::Mark(marker), D::Pass) => self.mark(side, *marker, None),
            (Q::Order(group), D::Order { unit, order }) => {
                self.give_order(side, group.as_ref(), *unit, *order, None)
            }
            (Q::Order(group), D::Assault { unit, target }) => {
                self.give_order(side, group.as_ref(), *unit, Order::Run, Some(*target))
            }
            (Q::Snap(action), D::Snap(units)) => self.snap(*action, units),
            (Q::Snap(action), D::Pass) => self.snap(*action, &[]),
            (Q::Move(trip), D::Move(movement)) => self.make_move(*trip, movement),
            (Q::Move(trip), D::Pass) => self.stay_put(*trip),
            (Q::Shoot { unit, stance }, D::Shoot(aims)) => self.shoot(*unit, *stance, aims),
            (Q::Shoot { unit, stance }, D::Smoke(at)) => self.fire_smoke(*unit, *stance, *at),
            (Q::Shoot { unit, stance }, D::Barrage { at, smoke }) => {
                self.call_barrage(*unit, *stance, *at, *smoke)
            }
            (Q::Shoot { unit, stance }, D::Pick(target)) => {
                self.call_air_strike(*unit, *stance, *target)
            }
            (Q::Shoot { unit, .. }, D::Pass) => self.hold_fire(*unit),
            (Q::React { target, .. }, D::Down) => self.react_down(*target),
            (Q::React { plan, target }, D::Move(movement)) => {
                self.escape(*target, plan.firer, movement)
            }
            (Q::Charged { unit, target }, D::Shoot(aims)) => {
                self.reaction_fire(*target, *unit, aims)
            }
            (Q::Charged { unit, target }, D::Move(movement)) => {
                self.escape(*target, *unit, movement)
            }
            (Q::Ambush(journey), D::Ambush { unit, after, aims }) => {
                self.spring_ambush(journey, *unit, *after, aims)
            }
            (Q::Ambush(journey), D::Pass) => self.let_pass(journey),
            (Q::Casualties { unit, count, by_firer }, D::Remove(men)) => {
                self.choose_casualties(*unit, *count, *by_firer, men)
            }
            (Q::FriendlyFire(unit), D::Pick(target)) => self.friendly_fire(*unit, *target),
            (Q::AirTarget { observer, astray }, D::Pick(target)) => {
                self.redirect_aircraft(*observer, *astray, *target)
            }
            (Q::Load(unit), D::Load(shell)) => self.load(*unit, *shell),
            (Q::LateAmbush(unit), D::Accept) => self.try_late_ambush(*unit),
            (Q::RerollGreen { unit, face }, D::Accept | D::Pass) => {
                self.reroll_green(*unit, (*decision == D::Pass).then_some(*face))
            }
            (Q::Keep, D::Keep(units)) => self.keep(side, units),
            (Q::Keep, D::Pass) => self.keep(side, &[]),
            (
                Q::React { .. } | Q::Charged { .. } | Q::AirTarget { .. } | Q::LateAmbush(_),
                D::Pass,
            ) => Ok(()),
            _ => rules::ORDER_BAG.refuse("That is not what the game is asking for now."),
        }
    }

    fn read(&mut self, chance: Chance, reading: Reading) {
        let success = reading > 0;
        match chance {
            Chance::Objectives => self.objectives_rolled(reading),
            Chance::DeploymentDie => self.deployment_die_drawn(Side::BOTH[usize::from(reading)]),
            Chance::Bombardment(side) => self.bombardment_rolled(side, success),
            Chance::Bombarded(unit) => self.unit_bombarded(unit, reading),
            Chance::OrderDie => self.order_die_drawn(Side::BOTH[usize::from(reading)]),
            Chance::LateAmbush(unit) => self.late_ambush_rolled(unit, success),
            Chance::Demolition(unit) => self.demolition_rolled(unit, success),
            Chance::ExtraTurn => self.extra_turn_rolled(success),
            Chance::ShedPins(unit) => self.pins_shed(unit, reading),
            Chance::OrderTest(action, run) => {
                let run = run.after(reading, self.log);
                self.continue_order_test(action, run);
            }
            Chance::Fubar(unit) => self.fubar(unit, reading),
            Chance::Firing(run) => {
                let run = run.after(reading, self.log);
                self.continue_firing(run);
            }
            Chance::Fuel { unit, battery } => self.fuel_checked(unit, battery, success),
            Chance::Pins { unit, pins, rule } => self.pins_rolled(unit, pins.read(reading), rule),
            Chance::Succession(unit) => self.succession_rolled(unit, success),
            Chance::Aftermath(run, arc) => {
                let run = run.after(reading, self.log);
                self.continue_aftermath(run, arc);
            }
            Chance::Green { run, may_reroll } => self.green_rolled(run, may_reroll, reading),
            Chance::Ignite(building) => self.ignition_rolled(building, success),
            Chance::Smoke { unit, cloud } => self.smoke_rolled(unit, cloud, success),
            Chance::Melee(run) => {
                let run = run.after(reading, self.log);
                self.continue_melee(run);
            }
            Chance::TankHunt(run) => {
                let run = run.after(reading, self.log);
                self.continue_tank_hunt(run);
            }
            Chance::Regroup(unit) => self.regroup_rolled(unit, reading),
            Chance::Ram { tank, target, first } => self.ram_rolled(tank, target, first, reading),
            Chance::StrikeTiming(observer) => self.strike_timed(observer, reading),
            Chance::Stray(observer) => self.barrage_strays(observer, reading),
            Chance::BarrageRadius(observer) => self.barrage_lands(observer, reading),
            Chance::Shell(unit) => self.unit_shelled(unit, reading),
            Chance::HoldFlak(raid) => self.flak_held(raid, success),
            Chance::Flak(raid) => self.flak_rolled(raid, reading),
            Chance::FlakBurst { raid, shells } => self.flak_burst(raid, shells, reading),
            Chance::Aircraft(target) => self.aircraft_attacks(target, reading),
            Chance::Drift(cloud) => self.drift_rolled(cloud, reading),
            Chance::DriftDirection(cloud) => self.drift_direction_rolled(cloud, reading),
            Chance::DriftDistance(cloud, direction) => self.smoke_drifts(cloud, direction, reading),
        }
    }
}

/// One die that must show `need` or more.
pub fn one_die(need: u8) -> Dice {
    Dice::Successes { dice: 1, need }
}

/// Whether no item appears twice.
pub fn all_different<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    items
        .clone()
        .enumerate()
        .all(|(index, item)| !items.clone().take(index).any(|other| other == item))
}
