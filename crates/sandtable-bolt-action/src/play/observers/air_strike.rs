//! Air strikes (BA-OBS-3, BA-OBS-5).

use sandtable_core::{Reading, Refusal};

use super::Raid;
use crate::model::{
    Aircraft, Handful, Happening, INCH, Length, News, Report, Timing, Trait, UnitId, rules,
};
use crate::play::{Board, Crowd, DecisionPoint, Referee, Stance, StrikeAim, Task};

/// Units this near an aircraft's target dive for cover.
pub const STRAFING_RANGE: Length = 6 * INCH;

impl Board<'_> {
    /// The units that this observer's aircraft can be sent at: any at all if it has gone `astray`.
    pub fn air_targets(self, observer: UnitId, astray: bool) -> Vec<UnitId> {
        let pickable = |&unit: &UnitId| {
            !self.unit(unit).hidden
                && (astray || self.side(unit) != self.side(observer) && self.sees(observer, unit))
        };
        self.all_fielded().filter(pickable).collect()
    }

    pub fn check_air_target(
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
}

impl Referee<'_> {
    pub fn call_air_strike(
        &mut self,
        observer: UnitId,
        stance: Stance,
        target: UnitId,
    ) -> Result<(), Refusal> {
        let board = self.board();
        board.check_observer(observer, stance)?;
        rules::OBSERVER.require(
            board.has(observer, Trait::AirObserver),
            "An artillery observer marks a point, not a unit.",
        )?;
        board.check_air_target(observer, false, target)?;
        self.call(observer, StrikeAim::Air(target));
        Ok(())
    }

    pub(super) fn air_strike_timed(&mut self, observer: UnitId, timing: Timing) {
        let astray = timing == Timing::Astray;
        if timing != Timing::Delayed {
            self.push(Task::AircraftArrives { observer, astray });
        }
        if timing != Timing::Now && !self.board().air_targets(observer, astray).is_empty() {
            let side = self.side(observer);
            self.ask(
                if astray { !side } else { side },
                DecisionPoint::AirTarget { observer, astray },
            );
        }
    }

    pub fn redirect_aircraft(
        &mut self,
        observer: UnitId,
        astray: bool,
        target: UnitId,
    ) -> Result<(), Refusal> {
        self.board().check_air_target(observer, astray, target)?;
        self.re_aim(observer, StrikeAim::Air(target));
        self.log.unit(rules::AIR_STRIKE, target, Happening::MarkedForAircraft);
        Ok(())
    }

    pub fn aircraft_arrives(&mut self, observer: UnitId, astray: bool) {
        let Some(StrikeAim::Air(target)) = self.take_strike(observer) else { return };
        if self.board().is_fielded(target) {
            let guns = self.board().flak_guns(target);
            self.push(Task::Flak(Raid {
                side: self.side(observer),
                target,
                astray,
                guns,
                jumpy: None,
                hits: 0,
            }));
        } else {
            self.log.news(rules::AIR_STRIKE, News::AircraftFindsNothing);
        }
    }

    pub fn aircraft_attacks(&mut self, target: UnitId, face: Reading) {
        let (board, kind) = (self.board(), Aircraft::kind(face));
        let aircraft = self.setup.tables.aircraft[kind];
        let munition = aircraft.munition(|he| board.shell_on(target, he));
        let is_near = |unit| match board.real_table() {
            Some(table) => table.has(Crowd::Near(target, STRAFING_RANGE), unit),
            None => board.within(unit, STRAFING_RANGE, target),
        };
        let near = board.all_fielded().filter(|&unit| unit != target && is_near(unit));
        let dives =
            near.map(|unit| Task::Pin { unit, pins: Handful::D3.plus(-1), rule: rules::AIRCRAFT });
        let attack =
            Task::Strike { unit: target, munition, pins: Some((aircraft.pins, rules::AIRCRAFT)) };
        let tasks = dives.chain([attack]).collect();
        self.log.unit(rules::AIRCRAFT, target, Happening::AttackedFromTheAir(kind));
        self.push_all(tasks);
    }
}
