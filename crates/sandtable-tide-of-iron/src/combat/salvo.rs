//! The attacker's half of a ranged attack, which settles whether it is allowed.

use sandtable_core::Refusal;

use super::firepower::{self, Part};
use super::pool::{HOPELESS_NEED, NO_CHANCE, NO_DICE, check_worthwhile};
use super::{Band, Mode, Pool, Shooter, Target, Threat, Working};
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{Attack, Condition, Ruleset, STACK};

/// An attack's dice, before any defence is worked out.
pub(super) struct Salvo<'a> {
    pub threat: Threat<'a>,
    pub pool: Pool,
    pub need: u8,
    /// In command points.
    pub cost: u8,
}

impl<'a> Salvo<'a> {
    /// Direct fire by `lead` at one or more units in a hex, with `support` adding half.
    pub fn direct(
        rules: &Ruleset,
        mode: Mode,
        attack: Attack,
        lead: &'a Shooter,
        support: &[Shooter],
        targets: &[Target],
        working: Working,
    ) -> Result<Salvo<'a>, Refusal> {
        check_direct(rules, mode, attack, support.len(), targets)?;
        let (extra_targets, helpers) = (targets.len() as u8 - 1, support.len() as u8);
        let mut threat =
            Threat { extra_targets, helpers, working, ..Threat::direct(rules, attack, mode, lead) };
        let (mut pool, mut band) = against_all(rules, &threat, lead, Part::Lead, targets)?;
        for shooter in support {
            let (dice, its_band) = against_all(rules, &threat, shooter, Part::Support, targets)?;
            pool.join(dice);
            band = band.max(its_band);
            threat.flamethrower |= firepower::flames(shooter.fighter.kind, shooter.distance);
        }
        threat.band = Some(band);
        let changes = threat.changes(rules, Point::Firepower, targets);
        pool.change(
            [(H_MULTI, "extra targets", extra_targets * rules.data.firepower.extra_target)],
            &changes,
        );
        let rule = if targets.len() > 1 { H_MULTI } else { TARGETING };
        rule.require(pool.dice > 0 || !changes.is_empty(), NO_DICE)?;
        pool.note(RANGE, band.name());
        let (need, cost) = difficulty(rules, mode, band, &mut pool)?;
        check_worthwhile(&changes, pool.dice == 0, NO_DICE)?;
        check_support(rules, &threat, support, targets)?;
        let need = aim(rules, &mut pool, need, &threat, targets)?;
        Ok(Salvo { threat, pool, need, cost })
    }
}

/// The face that `pool` needs, if the game has it `need` this.
pub(super) fn aim(
    rules: &Ruleset,
    pool: &mut Pool,
    need: u8,
    threat: &Threat,
    targets: &[Target],
) -> Result<u8, Refusal> {
    let changes = threat.changes(rules, Point::ToHit, targets);
    let need = pool.aim(need, &changes);
    check_worthwhile(&changes, need >= HOPELESS_NEED, NO_CHANCE).map(|()| need)
}

/// The successes to expect of so many `dice`, in sixths.
pub(super) fn strength(dice: u8, need: u8) -> u16 {
    u16::from(dice) * u16::from(7u8.saturating_sub(need))
}

/// Checks the units that join Concentrated Fire, and returns what they cost in command points.
pub fn check_joining(
    rules: &Ruleset,
    joiners: impl Iterator<Item = Condition>,
) -> Result<u8, Refusal> {
    let mut count = 0;
    for condition in joiners {
        SUPPRESSED.require(
            !condition.is_suppressed(),
            "A pinned or disrupted squad cannot join an attack.",
        )?;
        count += 1;
    }
    let separately = count > 0 && rules.switches.combine;
    H_COMBINE.require(!separately || count == 1, "Only one extra unit can join an attack.")?;
    Ok(if separately { rules.data.other.combined_fire_cost } else { 0 })
}

/// Refuses a unit in `support` that a rule would forbid to lead the same attack.
#[inline]
pub(super) fn check_support(
    rules: &Ruleset,
    threat: &Threat,
    support: &[Shooter],
    targets: &[Target],
) -> Result<(), Refusal> {
    support.iter().try_for_each(|shooter| {
        let own = Threat { lead: Some(shooter), ..*threat };
        [Point::Firepower, Point::ToHit]
            .iter()
            .try_for_each(|&it| own.changes(rules, it, targets).check())
    })
}

fn check_direct(
    rules: &Ruleset,
    mode: Mode,
    attack: Attack,
    supporters: usize,
    targets: &[Target],
) -> Result<(), Refusal> {
    let switches = &rules.switches;
    TARGETING.require(!targets.is_empty(), "The attack needs a target.")?;
    if targets.len() > 1 {
        TARGETING.require(switches.multi, "An attack has one target.")?;
        H_MULTI.require(!mode.is_op_fire(), "Op Fire has one target.")?;
        STACKING.require(targets.len() <= STACK, "A hex holds three units at most.")?;
    }
    let at_vehicle = targets.iter().any(|target| target.fighter.kind.is_vehicle());
    TARGETING.require(
        attack == Attack::Normal || switches.suppress || !at_vehicle,
        "A vehicle cannot be suppressed.",
    )?;
    match mode {
        Mode::ReturnFire if !switches.op_return => OP_FIRE.refuse("Only movement draws Op Fire."),
        Mode::FreshOpFire if !switches.op_fresh => OP_FIRE.refuse("It is not in Op Fire mode."),
        Mode::FatiguedOpFire if !switches.op_tired => OP_FIRE.refuse("It is not in Op Fire mode."),
        _ if supporters == 0 => Ok(()),
        Mode::Concentrated if switches.combine => {
            H_COMBINE.refuse("An extra unit attacks separately.")
        }
        Mode::Concentrated | Mode::Overwatch | Mode::ReturnFire => Ok(()),
        Mode::FireAndMove => FIRE_AND_MOVEMENT.refuse("Fire and Movement cannot be supported."),
        Mode::FreshOpFire | Mode::FatiguedOpFire => {
            OP_FIRE_LIMITS.refuse("Only units in Op Fire mode can combine their Op Fire.")
        }
    }
}

/// Against unlike targets, the lower firepower and the worse band apply (TOI-H-MULTI).
fn against_all(
    rules: &Ruleset,
    threat: &Threat,
    shooter: &Shooter,
    part: Part,
    targets: &[Target],
) -> Result<(Pool, Band), Refusal> {
    let against = |target: &Target| firepower::direct(rules, threat, shooter, part, target);
    if let [only] = targets {
        return against(only);
    }
    targets[1..].iter().try_fold(against(&targets[0])?, |(pool, band), target| {
        let (other, other_band) = against(target)?;
        Ok((if other.dice < pool.dice { other } else { pool }, band.max(other_band)))
    })
}

/// The face needed and the command points owed, or why `mode` does not reach into `band`.
fn difficulty(
    rules: &Ruleset,
    mode: Mode,
    band: Band,
    pool: &mut Pool,
) -> Result<(u8, u8), Refusal> {
    let cost = match (mode, band) {
        (Mode::FireAndMove, Band::Long) => {
            return FIRE_AND_MOVEMENT.refuse("Fire and Movement cannot be at long range.");
        }
        (Mode::FreshOpFire, Band::Long) => {
            return H_OP_FRESH.refuse("A fresh unit cannot op fire at long range.");
        }
        (Mode::FreshOpFire, _) | (Mode::FatiguedOpFire, Band::Close) => 0,
        (Mode::FatiguedOpFire, Band::Normal) if rules.switches.op_cp => {
            pool.note(H_OP_CP, "for a command point");
            rules.data.other.op_fire_cost
        }
        (Mode::FatiguedOpFire, _) => {
            return H_OP_TIRED.refuse("A fatigued unit cannot op fire that far.");
        }
        _ => return Ok((band.need(rules), 0)),
    };
    let rule = if mode == Mode::FreshOpFire { H_OP_FRESH } else { H_OP_TIRED };
    pool.note(rule, "harder outside Op Fire mode");
    Ok((band.need(rules) + rules.data.needs.op_fire_penalty, cost))
}
