//! Smoke shells and drifting smoke (BA-IND-3).

use sandtable_core::{Dice, Reading, Refusal};

use super::Stance;
use crate::combat::reach;
use crate::model::{
    Arc, Battery, Body, Facing, Happening, INCH, Kind, Length, Mode, Mounting, News, Point, Report,
    Trait, UnitId, Weapon, WeaponTrait, inches, rules,
};
use crate::play::{Board, Cloud, DecisionPoint, Marker, PendingRoll, Referee, one_die};

/// How far the opponent may shift smoke that misses.
pub const STRAY_SMOKE: Length = 6 * INCH;
/// Points of the compass between the six directions that a die can pick.
const SIXTH_OF_A_TURN: usize = 4;

impl<'a> Board<'a> {
    /// The weapon with which the unit could lay smoke on this occasion.
    pub fn smoke_weapon(
        self,
        unit: UnitId,
        stance: Stance,
    ) -> Result<(Battery, &'a Weapon), Refusal> {
        let smoking = |battery| {
            Some((battery, self.setup.weapon(self.weapon_of(unit, battery)?)))
                .filter(|it| it.1.smoke > 0)
        };
        let Some((battery, weapon)) = self.batteries(unit).into_iter().find_map(smoking) else {
            return rules::SMOKE.refuse("It has no weapon that fires smoke.");
        };
        self.check_stance(unit, stance)?;
        self.check_overhead(unit, stance)?;
        let unready = self.is_fixed(unit, weapon) && stance == Stance::Advance { moved: true };
        rules::FIXED.require(!unready, "A fixed weapon cannot move and fire.")?;
        Ok((battery, weapon))
    }

    fn is_fixed(self, unit: UnitId, weapon: &Weapon) -> bool {
        weapon.is(WeaponTrait::Fixed) && self.kind(unit) != Kind::Vehicle
    }

    /// The cloud that the unit would lay at `at`.
    pub fn check_smoke(self, unit: UnitId, stance: Stance, at: Point) -> Result<Cloud, Refusal> {
        let (battery, weapon) = self.smoke_weapon(unit, stance)?;
        rules::SMOKE.require(self.setup.table.bounds().contains(at), "That is off the table.")?;
        let cloud = Cloud { centre: at, radius: inches(weapon.smoke) / 2 };
        if self.is_real() {
            return Ok(cloud);
        }
        let range = self
            .body_of(unit, self.unit(unit).models[self.bearer(unit, battery)])
            .gap(Body::point(at));
        let reaches = reach(weapon, Mode::Indirect).is_some_and(|reach| reach.contains(&range));
        rules::INDIRECT
            .require(reaches, "That is outside the weapon's range for indirect fire.")?;
        let forward_only = match self.mount_of(unit, battery) {
            Some(mount) => mount.mounting == Mounting::Forward,
            None if self.has(unit, Trait::Turntable) => false,
            None => self.is_fixed(unit, weapon) && !stance.is_advance(),
        };
        rules::FIXED.require(
            !forward_only || self.arc_toward(unit, at) == Arc::Front,
            "That is outside the weapon's arc.",
        )?;
        let spotted =
            || self.working_spotter(unit).is_some_and(|spotter| self.sees_point(spotter, at));
        rules::SIGHT.require(
            self.sees_point(unit, at) || spotted(),
            "Neither the weapon nor a spotter can see that point.",
        )?;
        Ok(cloud)
    }
}

impl Referee<'_> {
    pub fn fire_smoke(&mut self, unit: UnitId, stance: Stance, at: Point) -> Result<(), Refusal> {
        let cloud = self.board().check_smoke(unit, stance, at)?;
        self.reveal(unit);
        self.pivot_to_fire(unit, stance, at);
        self.lose_range(unit);
        self.roll("smoke", self.side(unit), one_die(6), PendingRoll::Smoke { unit, cloud });
        Ok(())
    }

    pub fn smoke_rolled(&mut self, unit: UnitId, cloud: Cloud, on_target: bool) {
        self.log.unit(rules::SMOKE, unit, Happening::FiresSmoke(on_target));
        if on_target {
            self.lay_smoke(cloud);
        } else {
            self.ask(!self.side(unit), DecisionPoint::Mark(Marker::Smoke(cloud)));
        }
    }

    pub fn lay_smoke(&mut self, cloud: Cloud) {
        self.log.news(rules::SMOKE, News::SmokeLaid(cloud.centre));
        self.state.position.smoke.push(cloud);
    }

    pub fn roll_drift(&mut self, cloud: u8) {
        self.roll("smoke", None, Dice::Face, PendingRoll::Drift(cloud));
    }

    pub fn drift_rolled(&mut self, cloud: u8, face: Reading) {
        match face {
            1 => {
                self.log.news(rules::SMOKE, News::SmokeClears);
                self.state.position.smoke.remove(cloud.into());
            }
            2 => {
                self.log.news(rules::SMOKE, News::SmokeDrifts);
                self.roll("wind direction", None, Dice::Face, PendingRoll::DriftDirection(cloud));
            }
            _ => self.log.news(rules::SMOKE, News::SmokeHangs),
        }
    }

    pub fn drift_direction_rolled(&mut self, cloud: u8, direction: Reading) {
        self.log.news(rules::SMOKE, News::WindBlows);
        self.roll("drift", None, Dice::Face, PendingRoll::DriftDistance(cloud, direction));
    }

    /// A 1 blows toward side B's edge, and each higher face a sixth of a turn further clockwise.
    pub fn smoke_drifts(&mut self, cloud: u8, direction: Reading, distance: Reading) {
        let distance = inches(distance as u8);
        let wind = Facing::UP.turned(usize::from(direction - 1) * SIXTH_OF_A_TURN);
        let centre = &mut self.state.position.smoke[usize::from(cloud)].centre;
        *centre = self.setup.table.bounds().clamp(*centre + wind.step(distance));
        self.log.news(rules::SMOKE, News::SmokeDrifted(distance));
    }
}
