//! A rough attack between two imagined units, for rating hexes.

use sandtable_core::Dice;

use super::chance_of;
use crate::combat::{
    Band, Defence, Fighter, Mode, Pool, Shooter, Target, Threat, Working, defence_dice,
};
use crate::model::own_rules::Point;
use crate::model::{Attack, Figure, Ruleset, Weapon, Weapons};

/// An imagined attack, by the unit's mortar if it has one and this is not Op Fire.
pub struct Exchange {
    shooter: Shooter,
    pub mode: Mode,
    target: Target,
}

impl Exchange {
    pub fn new(fighter: Fighter, distance: u8, mode: Mode, target: Target) -> Exchange {
        Exchange { shooter: Shooter { fighter, weapons: Weapons::All, distance }, mode, target }
    }

    fn threat(&self, rules: &Ruleset) -> Threat<'_> {
        match self.shooter.fighter.kind.has(Figure::Mortar) && !self.mode.is_op_fire() {
            true => Threat::area(rules, Attack::Suppressive, Some(&self.shooter)),
            false => Threat::direct(rules, Attack::Normal, self.mode, &self.shooter),
        }
    }

    pub fn defence_dice(&self, rules: &Ruleset) -> f32 {
        defence_dice(rules, &self.target, &self.threat(rules)).dice.into()
    }

    /// The successes to expect of `weapon` and of the defence, under the players' own rules.
    pub fn expected(&self, rules: &Ruleset, weapon: Weapon) -> Option<(Band, f32, f32)> {
        let (mut threat, targets, mut pool) =
            (self.threat(rules), [self.target], Pool::new(Working::Skipped));
        let changes = |threat: &Threat, point| {
            Some(threat.changes(rules, point, &targets)).filter(|it| it.check().is_ok())
        };
        let range = pool.reach(weapon.range, &changes(&threat, Point::Range)?);
        let band = Band::of(rules, self.shooter.distance, range)?;
        threat.band = Some(band);
        pool.dice = weapon.firepower;
        pool.change([], &changes(&threat, Point::Firepower)?);
        let need = pool.aim(band.need(rules), &changes(&threat, Point::ToHit)?);
        let defence = Defence::against(rules, &self.target, &threat);
        Some((band, mean(&pool, need), mean(&defence.pool, defence.need)))
    }
}

/// About how many of `pool`'s dice succeed. A re-roll is priced on a few dice, to be quick.
fn mean(pool: &Pool, need: u8) -> f32 {
    if pool.reroll.is_none() || pool.dice == 0 {
        return f32::from(pool.dice) * chance_of(need);
    }
    let few = pool.dice.min(4);
    let chances = Dice::successes(few.into(), need, pool.reroll).chances();
    let successes: f64 =
        (0u8..).zip(chances).map(|(count, chance)| f64::from(count) * chance).sum();
    successes as f32 * f32::from(pool.dice) / f32::from(few)
}
