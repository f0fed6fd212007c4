//! Forward observers (BA-OBS-1), and waiting for what they call.

mod air_strike;
mod barrage;
mod flak;

use sandtable_core::{Dice, Modifiers, Reading, Refusal};

pub use self::air_strike::STRAFING_RANGE;
pub use self::barrage::USUAL_BARRAGE_RADIUS;
pub use self::flak::Raid;
use crate::combat::Working;
use crate::model::{Happening, Nation, News, Report, Timing, Trait, UnitId, rules};
use crate::play::{Board, PendingRoll, Referee, Stance, Strike, StrikeAim};

impl Board<'_> {
    pub fn strike_of(self, observer: UnitId) -> Option<StrikeAim> {
        self.position
            .strikes
            .iter()
            .find(|strike| strike.observer == observer)
            .map(|strike| strike.aim)
    }

    /// How many more strikes the unit can call in this game.
    pub fn strikes_left(self, unit: UnitId) -> u8 {
        let side = self.side(unit);
        let allowed = if self.unit(unit).leader_dead {
            0
        } else if self.has(unit, Trait::AirObserver) {
            1 + u8::from(self.is_of(side, Nation::Us))
        } else if self.has(unit, Trait::ArtilleryObserver) {
            1 + u8::from(self.is_of(side, Nation::GreatBritain) && !self.switches().old_britain)
        } else {
            0
        };
        allowed.saturating_sub(self.unit(unit).strikes_called)
    }

    /// Whether the unit can call a strike now.
    pub fn check_observer(self, unit: UnitId, stance: Stance) -> Result<(), Refusal> {
        rules::OBSERVER.require(self.strikes_left(unit) > 0, "It has no strike to call.")?;
        rules::OBSERVER
            .require(self.strike_of(unit).is_none(), "Its last strike has not come yet.")?;
        rules::OBSERVER.require(stance == Stance::Fire, "Calling a strike takes a Fire order.")
    }
}

impl Referee<'_> {
    fn call(&mut self, observer: UnitId, aim: StrikeAim) {
        let (again, air) =
            (self.board().unit(observer).strikes_called > 0, matches!(aim, StrikeAim::Air(_)));
        let mut working = Modifiers::new();
        working.note(again && air, rules::AIR_SUPERIORITY, "a second air strike");
        working.note(again && !air, rules::ARTILLERY_SUPPORT, "a second barrage");
        let called = match aim {
            StrikeAim::Barrage { at, .. } => Happening::CallsBarrage(at),
            StrikeAim::Air(target) => Happening::CallsAirStrike(target),
        };
        self.log.worked(rules::OBSERVER, observer, called, &working);
        self.unit_mut(observer).strikes_called += 1;
        self.state.position.strikes.push(Strike { observer, aim });
    }

    fn re_aim(&mut self, observer: UnitId, aim: StrikeAim) {
        let strikes = self.state.position.strikes.iter_mut();
        strikes.filter(|strike| strike.observer == observer).for_each(|strike| strike.aim = aim);
    }

    /// Takes a strike off the table, as it comes or is called off.
    fn take_strike(&mut self, observer: UnitId) -> Option<StrikeAim> {
        let aim = self.board().strike_of(observer);
        self.state.position.strikes.retain(|strike| strike.observer != observer);
        aim
    }

    pub fn await_strike(&mut self, observer: UnitId) {
        let purpose = match self.board().strike_of(observer) {
            Some(StrikeAim::Air(_)) => "air strike",
            Some(StrikeAim::Barrage { .. }) => "barrage",
            None => return,
        };
        self.roll(purpose, self.side(observer), Dice::Face, PendingRoll::StrikeTiming(observer));
    }

    pub fn strike_timed(&mut self, observer: UnitId, face: Reading) {
        let timing = match face {
            1 => Timing::Astray,
            2 | 3 => Timing::Delayed,
            _ => Timing::Now,
        };
        let aim = self.board().strike_of(observer);
        let air = matches!(aim, Some(StrikeAim::Air(_)));
        let rule = if air { rules::AIR_STRIKE } else { rules::BARRAGE };
        self.log.news(rule, News::StrikeRolled { side: self.side(observer), air, timing });
        match aim {
            Some(StrikeAim::Barrage { at, .. }) => self.barrage_timed(observer, at, timing),
            _ => self.air_strike_timed(observer, timing),
        }
    }
}
