//! Air strikes and Flak (BA-OBS-3, BA-OBS-5, BA-OBS-6).

use sandtable_core::{Dice, Reading, Refusal};

use crate::decision::{Battery, Order};
use crate::event::{Happening, News, Report, Timing};
use crate::field::Field;
use crate::frame::{Chance, Question, Raid, Task};
use crate::geometry::{INCH, Length, inches};
use crate::referee::{Referee, one_die};
use crate::rules;
use crate::setup::{Aircraft, Handful, Mounting, Trait, UnitId, Weapon};
use crate::shooting::{Munition, Stance, shots};
use crate::state::StrikeAim;

/// Units this near an aircraft's target dive for cover.
const STRAFING_RANGE: Length = 6 * INCH;
const HITS_TO_DRIVE_OFF: u8 = 3;
const FLAK_HITS_ON: u8 = 5;

impl<'a> Field<'a> {
    /// The units that this observer's aircraft can be sent at: any at all if it has gone `astray`.
    pub fn air_targets(self, observer: UnitId, astray: bool) -> Vec<UnitId> {
        let pickable = |&unit: &UnitId| {
            !self.unit(unit).hidden
                && (astray || self.side(unit) != self.side(observer) && self.sees(observer, unit))
        };
        self.all_fielded().filter(pickable).collect()
    }

    fn check_air_target(
        self,
        observer: UnitId,
        astray: bool,
        target: UnitId,
    ) -> Result<(), Refusal> {
        self.known(target)?;
        rules::HIDDEN.require(!self.unit(target).hidden, "Aircraft cannot pick a hidden unit.")?;
        let allowed = self.air_targets(observer, astray).contains(&target);
        rules::AIR_STRIKE.require(allowed, "Pick an enemy unit that the observer can see.")
    }

    fn flak_weapon(self, (unit, mount): (UnitId, Option<u8>)) -> Option<&'a Weapon> {
        Some(self.setup.weapon(self.weapon_of(unit, mount.map_or(Battery::Main, Battery::Mount))?))
    }

    /// Every weapon that fires at an aircraft attacking `target`, the last to fire first.
    fn flak_guns(self, target: UnitId) -> Vec<(UnitId, Option<u8>)> {
        let mut guns = Vec::new();
        for unit in self.all_fielded().filter(|&unit| self.order(unit) != Some(Order::Down)) {
            let flak = self.has(unit, Trait::Flak);
            let mounts = self.profile(unit).mounts().iter().zip(0..);
            let skyward = mounts.filter(|(it, _)| {
                it.mounting.is_pintle() || flak && it.mounting == Mounting::Turret
            });
            guns.extend(
                skyward.map(|(_, index)| (unit, Some(index))).chain(flak.then_some((unit, None))),
            );
        }
        guns.retain(|&gun| {
            self.flak_weapon(gun).is_some_and(|it| self.within(gun.0, inches(it.range), target))
        });
        guns.reverse();
        guns
    }
}

impl Referee<'_> {
    pub fn call_air_strike(
        &mut self,
        observer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Result<(), Refusal> {
        let field = self.field();
        field.check_observer(observer, stance)?;
        rules::OBSERVER.require(
            field.has(observer, Trait::AirObserver),
            "An artillery observer marks a point, not a unit.",
        )?;
        field.check_air_target(observer, false, target)?;
        self.call(observer, StrikeAim::Air(target));
        Ok(())
    }

    pub(super) fn air_strike_timed(&mut self, observer: UnitId, timing: Timing) {
        let astray = timing == Timing::Astray;
        if timing != Timing::Delayed {
            self.push(Task::AircraftArrives(observer));
        }
        if timing != Timing::Now && !self.field().air_targets(observer, astray).is_empty() {
            let side = self.side(observer);
            self.ask(if astray { !side } else { side }, Question::AirTarget { observer, astray });
        }
    }

    pub fn redirect_aircraft(
        &mut self,
        observer: UnitId,
        astray: bool,
        target: UnitId,
    ) -> Result<(), Refusal> {
        self.field().check_air_target(observer, astray, target)?;
        self.re_aim(observer, StrikeAim::Air(target));
        self.log.unit(rules::AIR_STRIKE, target, Happening::MarkedForAircraft);
        Ok(())
    }

    pub fn aircraft_arrives(&mut self, observer: UnitId) {
        let Some(StrikeAim::Air(target)) = self.take_strike(observer) else { return };
        if self.field().is_fielded(target) {
            let guns = self.field().flak_guns(target);
            self.push(Task::Flak(Raid {
                side: self.side(observer),
                target,
                guns,
                jumpy: None,
                hits: 0,
            }));
        } else {
            self.log.news(rules::AIR_STRIKE, News::AircraftFindsNothing);
        }
    }

    pub fn next_flak(&mut self, raid: Raid) {
        if raid.hits >= HITS_TO_DRIVE_OFF {
            return self.log.news(rules::FLAK, News::AircraftDrivenOff);
        }
        let Some(&(unit, mount)) = raid.guns.last() else {
            return self.roll("aircraft", raid.side, Dice::Face, Chance::Aircraft(raid.target));
        };
        let (field, side) = (self.field(), self.side(unit));
        let troops = field.troops(unit);
        if side == raid.side && raid.jumpy != Some(unit) {
            return self.roll(
                "hold fire",
                side,
                one_die(4 - troops.quality as u8),
                Chance::HoldFlak(raid),
            );
        }
        // Only pintle guns fire all their shots at aircraft.
        let halved = mount
            .map(|index| field.profile(unit).mounts()[usize::from(index)])
            .filter(|it| !it.mounting.is_pintle());
        let dice = field
            .flak_weapon((unit, mount))
            .map_or(1, |weapon| shots(&field.rule_set(), &troops, weapon, halved).0.max(1));
        let need = FLAK_HITS_ON + u8::from(troops.pins > 0);
        self.roll("flak", side, Dice::Successes { dice: dice.into(), need }, Chance::Flak(raid));
    }

    pub fn flak_held(&mut self, mut raid: Raid, held: bool) {
        let Some(&(unit, _)) = raid.guns.last() else { return };
        self.log.unit(rules::FLAK, unit, Happening::HoldsFlak(held));
        if held {
            raid.guns.retain(|gun| gun.0 != unit);
        }
        self.push(Task::Flak(Raid { jumpy: Some(unit), ..raid }));
    }

    pub fn flak_rolled(&mut self, raid: Raid, hits: Reading) {
        let Some(&(unit, _)) = raid.guns.last() else { return };
        self.log.unit(rules::FLAK, unit, Happening::Flak(hits as u8));
        self.count_flak(raid, hits as u8);
    }

    /// An HE shell counts as many hits as it would in a building.
    fn burst_hits(&self, raid: &Raid) -> Handful {
        let he = raid
            .guns
            .last()
            .and_then(|&gun| self.field().flak_weapon(gun))
            .map_or(0, |weapon| weapon.he);
        he.checked_sub(1).map_or(Handful::exactly(1), |size| {
            self.setup.tables.he[usize::from(size)].building_hits
        })
    }

    fn count_flak(&mut self, mut raid: Raid, shells: u8) {
        let each = self.burst_hits(&raid);
        match each.dice() {
            Some(dice) if shells > 0 => {
                self.roll("hits", None, dice, Chance::FlakBurst { raid, shells })
            }
            _ => {
                raid.hits = raid.hits.saturating_add(each.read(0).saturating_mul(shells));
                raid.guns.pop();
                self.push(Task::Flak(raid));
            }
        }
    }

    pub fn flak_burst(&mut self, mut raid: Raid, shells: u8, total: Reading) {
        let hits = self.burst_hits(&raid).read(total);
        self.log.news(rules::FLAK, News::FlakBursts(hits));
        raid.hits = raid.hits.saturating_add(hits);
        self.count_flak(raid, shells - 1);
    }

    pub fn aircraft_attacks(&mut self, target: UnitId, face: Reading) {
        let (field, kind) = (self.field(), Aircraft::kind(face));
        let aircraft = self.setup.tables.aircraft[kind];
        let munition = aircraft.munition(|he| field.shell_on(target, he));
        let near = field
            .all_fielded()
            .filter(|&unit| unit != target && field.within(unit, STRAFING_RANGE, target));
        let dives =
            near.map(|unit| Task::Pin { unit, pins: Handful::D3.plus(-1), rule: rules::AIRCRAFT });
        let attack =
            Task::Strike { unit: target, munition, pins: Some((aircraft.pins, rules::AIRCRAFT)) };
        let tasks = dives.chain([attack]).collect();
        self.log.unit(rules::AIRCRAFT, target, Happening::AttackedFromTheAir(kind));
        self.push_all(tasks);
    }
}

impl Aircraft {
    /// Which of the chart's aircraft arrives on a roll of `face`.
    pub fn kind(face: Reading) -> usize {
        usize::from(face - 1) / 2
    }

    /// What it strikes with. `bomb` makes an HE shell of the size given.
    pub fn munition(self, bomb: impl FnOnce(u8) -> Munition) -> Munition {
        if self.he == 0 { Munition::hail(self.hits, self.pen) } else { bomb(self.he) }
    }
}
