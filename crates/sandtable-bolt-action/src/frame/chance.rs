//! What can be rolled for, and the rule that reads each roll.

use sandtable_core::{Reading, Rule, Side};

use super::Running;
use crate::assault::{Melee, TankHunt};
use crate::decision::{Action, Battery};
use crate::morale::{Aftermath, GreenTest};
use crate::observers::Raid;
use crate::orders::OrderTest;
use crate::referee::Referee;
use crate::setup::{Handful, UnitId};
use crate::shooting::Firing;
use crate::state::Cloud;

/// What a pending roll is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Chance {
    Objectives,
    DeploymentDie,
    Bombardment(Side),
    Bombarded(UnitId),
    OrderDie,
    LateAmbush(UnitId),
    Demolition(UnitId),
    ExtraTurn,
    ShedPins(UnitId),

    OrderTest(Action, Running<OrderTest>),
    Fubar(UnitId),

    Firing(Running<Firing>),
    Fuel {
        unit: UnitId,
        battery: Battery,
    },
    Pins {
        unit: UnitId,
        pins: Handful,
        rule: Rule,
    },
    Succession(UnitId),
    /// With the arc that the attack came from.
    Aftermath(Running<Aftermath>, crate::geometry::Arc),
    Green {
        run: Running<GreenTest>,
        may_reroll: bool,
    },
    Ignite(u8),
    Smoke {
        unit: UnitId,
        cloud: Cloud,
    },

    Melee(Running<Melee>),
    TankHunt(Running<TankHunt>),
    Regroup(UnitId),
    /// `first` is the ramming tank's total, once it has rolled.
    Ram {
        tank: UnitId,
        target: UnitId,
        first: Option<u8>,
    },

    StrikeTiming(UnitId),
    Stray(UnitId),
    BarrageRadius(UnitId),
    Shell(UnitId),
    HoldFlak(Raid),
    Flak(Raid),
    FlakBurst {
        raid: Raid,
        shells: u8,
    },
    Aircraft(UnitId),
    Drift(u8),
    DriftDirection(u8),
    DriftDistance(u8, Reading),
}

impl Referee<'_> {
    pub fn read(&mut self, chance: Chance, reading: Reading) {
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
