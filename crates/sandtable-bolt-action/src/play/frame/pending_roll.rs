//! What can be rolled for, and the rule that reads each roll.

use sandtable_core::{Reading, Rule, Side};

use super::Running;
use crate::combat::{Melee, OrderTest, Resolution, TankHunt};
use crate::model::{Action, Battery, Handful, UnitId};
use crate::play::{Cloud, Raid, Referee};

/// What a pending roll is for.
#[derive(Clone, Debug, PartialEq)]
pub enum PendingRoll {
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

    Attack(Running<Resolution>),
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
    Ignite(u8),
    SetAlight(UnitId),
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
    pub fn read(&mut self, chance: PendingRoll, reading: Reading) {
        let success = reading > 0;
        match chance {
            PendingRoll::Objectives => self.objectives_rolled(reading),
            PendingRoll::DeploymentDie => {
                self.deployment_die_drawn(Side::BOTH[usize::from(reading)])
            }
            PendingRoll::Bombardment(side) => self.bombardment_rolled(side, success),
            PendingRoll::Bombarded(unit) => self.unit_bombarded(unit, reading),
            PendingRoll::OrderDie => self.order_die_drawn(Side::BOTH[usize::from(reading)]),
            PendingRoll::LateAmbush(unit) => self.late_ambush_rolled(unit, success),
            PendingRoll::Demolition(unit) => self.demolition_rolled(unit, success),
            PendingRoll::ExtraTurn => self.extra_turn_rolled(success),
            PendingRoll::ShedPins(unit) => self.pins_shed(unit, reading),
            PendingRoll::OrderTest(action, run) => {
                let run = run.after(reading, self.log);
                self.continue_order_test(action, run);
            }
            PendingRoll::Fubar(unit) => self.fubar(unit, reading),
            PendingRoll::Attack(run) => {
                let run = run.after(reading, self.log);
                self.continue_attack(run);
            }
            PendingRoll::Fuel { unit, battery } => self.fuel_checked(unit, battery, success),
            PendingRoll::Pins { unit, pins, rule } => {
                self.pins_rolled(unit, pins.read(reading), rule)
            }
            PendingRoll::Succession(unit) => self.succession_rolled(unit, success),
            PendingRoll::Ignite(building) => self.ignition_rolled(building, success),
            PendingRoll::SetAlight(unit) => self.set_alight(unit, success),
            PendingRoll::Smoke { unit, cloud } => self.smoke_rolled(unit, cloud, success),
            PendingRoll::Melee(run) => {
                let run = run.after(reading, self.log);
                self.continue_melee(run);
            }
            PendingRoll::TankHunt(run) => {
                let run = run.after(reading, self.log);
                self.continue_tank_hunt(run);
            }
            PendingRoll::Regroup(unit) => self.regroup_rolled(unit, reading),
            PendingRoll::Ram { tank, target, first } => {
                self.ram_rolled(tank, target, first, reading)
            }
            PendingRoll::StrikeTiming(observer) => self.strike_timed(observer, reading),
            PendingRoll::Stray(observer) => self.barrage_strays(observer, reading),
            PendingRoll::BarrageRadius(observer) => self.barrage_lands(observer, reading),
            PendingRoll::Shell(unit) => self.unit_shelled(unit, reading),
            PendingRoll::HoldFlak(raid) => self.flak_held(raid, success),
            PendingRoll::Flak(raid) => self.flak_rolled(raid, reading),
            PendingRoll::FlakBurst { raid, shells } => self.flak_burst(raid, shells, reading),
            PendingRoll::Aircraft(target) => self.aircraft_attacks(target, reading),
            PendingRoll::Drift(cloud) => self.drift_rolled(cloud, reading),
            PendingRoll::DriftDirection(cloud) => self.drift_direction_rolled(cloud, reading),
            PendingRoll::DriftDistance(cloud, direction) => {
                self.smoke_drifts(cloud, direction, reading)
            }
        }
    }
}
