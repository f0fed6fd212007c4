//! The steps that need neither a decision nor a roll, and the rule that carries each out.

use std::sync::Arc;

use sandtable_core::{Rule, Side};

use super::Running;
use crate::combat::{Approach, Munition, Resolution};
use crate::model::{Action, Battery, Handful, Penetration, UnitId};
use crate::play::{FirePlan, Group, Journey, Raid, Referee, Stance};

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    PlaceObjectives {
        marker: super::Marker,
        left: u8,
        side: Side,
    },
    Muster(Side),
    DeployNext,
    Bombard(Side),
    BombardUnit(UnitId),
    NewTurn,
    Draw,
    LateAmbush(UnitId),
    Proximity(UnitId),
    Demolish(UnitId),
    EndOfTurn,
    Keep(Side),
    ShedPins(UnitId),

    Obey(Action),
    Fail {
        unit: UnitId,
        fubar: bool,
    },
    Group(Group),
    GoDown(UnitId, Rule),
    EndActivation(UnitId),
    Travel(Journey),

    Aim {
        unit: UnitId,
        stance: Stance,
    },
    Declare {
        plan: Arc<FirePlan>,
        target: UnitId,
    },
    Resolve {
        plan: Arc<FirePlan>,
        target: UnitId,
    },
    Fired(Arc<FirePlan>),
    Fuel {
        unit: UnitId,
        battery: Battery,
    },
    /// Something hits without a roll. `pins` replaces those that it would give.
    Strike {
        unit: UnitId,
        munition: Munition,
        pins: Option<(Handful, Rule)>,
    },
    /// A template that `firer` landed on another unit catches this one too.
    Splash {
        firer: UnitId,
        unit: UnitId,
        munition: Munition,
    },
    Pin {
        unit: UnitId,
        pins: Handful,
        rule: Rule,
    },
    Casualties {
        unit: UnitId,
        count: u8,
    },
    AfterCasualties(Running<Resolution>),
    CheckRout(UnitId),
    Green(UnitId),
    Ignite(u8),
    /// On a real table, the building that this unit is in.
    SetAlight(UnitId),

    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Fight {
        unit: UnitId,
        target: UnitId,
        approach: Approach,
    },
    Regroup(UnitId),
    Overrun {
        tank: UnitId,
        unit: UnitId,
    },
    StepAside {
        tank: UnitId,
        unit: UnitId,
    },
    Ram {
        tank: UnitId,
        target: UnitId,
    },
    RammingDamage(UnitId, Penetration),

    AwaitStrike(UnitId),
    BarrageLands(UnitId),
    Shell(UnitId),
    AircraftArrives {
        observer: UnitId,
        astray: bool,
    },
    Flak(Raid),
    Drift(u8),
}

impl Referee<'_> {
    pub fn carry_out(&mut self, task: Task) {
        match task {
            Task::PlaceObjectives { marker, left, side } => {
                self.place_objectives(marker, left, side)
            }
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
            Task::AfterCasualties(run) => self.after_casualties(run),
            Task::CheckRout(unit) => self.test_nerve(unit, None),
            Task::Green(unit) => self.test_green(unit),
            Task::Ignite(building) => self.roll_to_ignite(building),
            Task::SetAlight(unit) => self.roll_to_set_alight(unit),
            Task::Charge { unit, target } => self.charge(unit, target),
            Task::Fight { unit, target, approach } => self.fight(unit, target, approach),
            Task::Regroup(unit) => self.regroup(unit),
            Task::Overrun { tank, unit } => self.overrun(tank, unit),
            Task::StepAside { tank, unit } => self.step_aside(tank, unit),
            Task::Ram { tank, target } => self.ram(tank, target),
            Task::RammingDamage(unit, damage) => self.take_ramming_damage(unit, damage),
            Task::AwaitStrike(observer) => self.await_strike(observer),
            Task::BarrageLands(observer) => self.roll_barrage_radius(observer),
            Task::Shell(unit) => self.shell(unit),
            Task::AircraftArrives { observer, astray } => self.aircraft_arrives(observer, astray),
            Task::Flak(raid) => self.next_flak(raid),
            Task::Drift(cloud) => self.roll_drift(cloud),
        }
    }
}
