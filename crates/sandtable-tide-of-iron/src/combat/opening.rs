//! The shots that a unit has. Play lists many and makes few, so each is small and has no working.

use std::slice::from_ref;

use sandtable_core::{Refusal, Reroll};

use super::salvo::{self, Salvo};
use super::{Band, Mode, Pool, Shooter, Target, Threat, Volley, Working};
use crate::model::rules::TARGETING;
use crate::model::{Attack, Firer, Ruleset, Shot, UnitId};

/// Direct fire by one unit at one target, which the rules allow.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    shooter: Shooter,
    target: Target,
    mode: Mode,
    /// As it is declared.
    pub attack: Attack,
    band: Option<Band>,
    dice: u8,
    need: u8,
    reroll: Reroll,
    /// In command points.
    pub cost: u8,
}

impl Opening {
    pub fn new(
        rules: &Ruleset,
        mode: Mode,
        attack: Attack,
        shooter: Shooter,
        target: Target,
    ) -> Result<Opening, Refusal> {
        let Salvo { threat: Threat { band, .. }, pool: Pool { dice, reroll, .. }, need, cost } =
            Salvo::direct(rules, mode, attack, &shooter, &[], from_ref(&target), Working::Skipped)?;
        Ok(Opening { shooter, target, mode, attack, band, dice, need, reroll, cost })
    }

    pub fn firer(&self) -> Firer {
        Firer { unit: self.shooter.fighter.id, weapons: self.shooter.weapons }
    }

    pub fn target(&self) -> UnitId {
        self.target.fighter.id
    }

    pub fn shot(&self) -> Shot {
        Shot::new(self.firer(), self.target(), self.attack)
    }

    /// The successes to expect, in sixths.
    pub fn strength(&self) -> u16 {
        salvo::strength(self.dice, self.need)
    }

    /// The attack with its defence, and still with no working.
    pub fn volley(&self, rules: &Ruleset) -> Volley {
        let Opening { band, need, cost, .. } = *self;
        let threat =
            Threat { band, ..Threat::direct(rules, self.attack, self.mode, &self.shooter) };
        let mut pool = Pool::new(Working::Skipped);
        (pool.dice, pool.reroll) = (self.dice, self.reroll);
        Volley::new(rules, TARGETING, Salvo { threat, pool, need, cost }, from_ref(&self.target))
    }

    /// The same with its working, to be rolled and reported.
    pub fn worked_volley(&self, rules: &Ruleset) -> Volley {
        let Opening { mode, attack, shooter, target, .. } = *self;
        Volley::direct(rules, mode, attack, &shooter, &[], &[target], Working::Shown)
            .expect("the rules have allowed it")
    }
}
