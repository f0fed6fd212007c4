//! Defence dice: cover and armour (TOI-FIRE-3).

use super::firepower::flames;
use super::{Fighter, Pool, Target};
use crate::model::rules::*;
use crate::model::{
    Attack, Condition, Figure, Fortification, Kind, Marker, Ruleset, Specialization, Terrain,
};

/// What about an attack changes the cover against it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Threat {
    pub attack: Attack,
    /// Mortars or artillery.
    pub area: bool,
    /// The lead attacker is next to the target.
    pub adjacent: bool,
    /// The lead attacker is an anti-tank squad.
    pub anti_tank: bool,
    pub flamethrower: bool,
    /// The lead attacker is on a lower level than the target.
    pub from_below: bool,
    /// It has no line to the target's front, being an area attack or from the same hex.
    pub overhead: bool,
}

impl Threat {
    /// Direct fire led by a unit of the kind `firer`.
    pub fn direct(
        rules: &Ruleset,
        attack: Attack,
        firer: Kind,
        distance: u8,
        from_below: bool,
    ) -> Threat {
        Threat {
            attack: attack.under(&rules.switches),
            area: false,
            adjacent: distance <= 1,
            anti_tank: firer.is(Specialization::AntiTank),
            flamethrower: flames(firer, distance),
            from_below,
            overhead: distance == 0,
        }
    }

    pub fn area(rules: &Ruleset, attack: Attack) -> Threat {
        let attack = attack.under(&rules.switches);
        Threat { attack, area: true, overhead: true, ..Threat::default() }
    }
}

/// The dice that `target` rolls against a ranged attack.
pub fn defence_dice(rules: &Ruleset, target: &Target, threat: Threat) -> Pool {
    let mut pool = cover_dice(rules, &target.fighter, threat);
    pool.join(armour(rules, &target.fighter, target.flank || threat.overhead));
    pool
}

/// Those of them that are not armour.
pub fn cover_dice(rules: &Ruleset, fighter: &Fighter, threat: Threat) -> Pool {
    let cover = &rules.data.cover;
    let mut pool = Pool::default();
    ground(rules, fighter, threat, &mut pool);
    fortification(rules, fighter, threat, &mut pool);
    if fighter.kind.is_vehicle() {
        if rules.switches.hulldown && threat.from_below {
            pool.add(H_HULLDOWN, "hull down", cover.hull_down);
        }
    } else if threat.attack == Attack::Suppressive {
        pool.add(OFFICER, "officer", u8::from(fighter.officer) * cover.officer);
        pool.add(ELITE, "elites", fighter.kind.figures()[Figure::Elite] * cover.elite);
    } else {
        pool.add(MEDIC, "medic", u8::from(fighter.medic) * cover.medic);
    }
    if threat.flamethrower {
        pool.remove(FLAMETHROWER, "flamethrower", cover.flamethrower);
    }
    pool
}

/// Cover from the hex itself.
pub(super) fn ground(rules: &Ruleset, fighter: &Fighter, threat: Threat, pool: &mut Pool) {
    let (terrain, cover) = (fighter.ground.terrain, &rules.data.cover);
    pool.add(terrain.rule(), terrain.name(), rules.data.terrain[terrain].cover);
    let bursts = rules.switches.airburst && threat.area && terrain == Terrain::Woods;
    if bursts && !rules.is_armoured(fighter.kind) {
        pool.remove(H_AIRBURST, "air bursts", cover.air_burst);
    }
    if fighter.ground.markers.has(Marker::TankTrap) && !fighter.kind.is_vehicle() {
        pool.add(TANK_TRAP, "tank trap", cover.tank_trap);
    }
    if fighter.ground.smoke {
        pool.add(SMOKE, "smoke", cover.smoke);
    }
}

/// Cover from the fortification that `fighter` occupies.
pub(super) fn fortification(rules: &Ruleset, fighter: &Fighter, threat: Threat, pool: &mut Pool) {
    let Some(fortification) = fighter.fortification else { return };
    let (cover, switches) = (&rules.data.cover, &rules.switches);
    let in_woods = fighter.ground.terrain == Terrain::Woods;
    match fortification {
        Fortification::Entrenchment => {
            pool.add(ENTRENCHMENT, "entrenchment", cover.entrenchment);
            if switches.trench && in_woods && threat.adjacent {
                pool.remove(H_TRENCH, "trench in woods, from close by", cover.entrenchment);
            }
        }
        Fortification::Trench if threat.adjacent => {
            pool.add(TRENCH, "trench, from close by", cover.trench_adjacent);
        }
        Fortification::Trench => pool.add(TRENCH, "trench", cover.trench),
        Fortification::Pillbox => {
            pool.add(PILLBOX, "pillbox", cover.pillbox);
            if switches.at_pillbox && threat.anti_tank {
                pool.remove(H_AT_PILLBOX, "anti-tank weapons", cover.anti_tank.min(cover.pillbox));
            }
        }
    }
    if switches.foxhole && threat.area && fortification.is_dug() && !in_woods {
        pool.add(H_FOXHOLE, "foxholes", cover.foxhole);
    }
}

/// A vehicle's armour dice, less one for any damage (TOI-FIRE-8).
pub fn armour(rules: &Ruleset, fighter: &Fighter, flank: bool) -> Pool {
    let mut pool = Pool::default();
    let Some(vehicle) = rules.vehicle(fighter.kind) else { return pool };
    match rules.facings(vehicle) {
        Some(facings) if flank => pool.add(H_ARMOUR, "flank armour", facings.flank),
        Some(facings) => pool.add(H_ARMOUR, "front armour", facings.front),
        None => pool.add(UNIT_VALUES, "armour", vehicle.armour),
    }
    pool.remove(DAMAGE, "damaged", u8::from(fighter.condition != Condition::Ready));
    pool
}
