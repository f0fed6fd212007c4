//! Defence dice: cover and armour (TOI-FIRE-3).

use std::slice::from_ref;

use super::firepower::flames;
use super::{Band, Fighter, Mode, Pool, Shooter, Target, Working};
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{Attack, Condition, Figure, Fortification, Marker, Ruleset};

/// A ranged attack, as far as cover and the rules that are stated as data depend on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat<'a> {
    /// Artillery has none.
    pub lead: Option<&'a Shooter>,
    pub mode: Mode,
    pub attack: Attack,
    /// Mortars or artillery.
    pub area: bool,
    pub flamethrower: bool,
    /// Once it is known.
    pub band: Option<Band>,
    pub extra_targets: u8,
    /// How many units add their fire.
    pub helpers: u8,
    pub artillery_dice: Option<u8>,
    pub working: Working,
}

impl<'a> Threat<'a> {
    pub fn direct(rules: &Ruleset, attack: Attack, mode: Mode, lead: &'a Shooter) -> Threat<'a> {
        let flamethrower = flames(lead.fighter.kind, lead.distance);
        let attack = attack.under(&rules.switches);
        Threat { lead: Some(lead), mode, attack, flamethrower, ..Threat::default() }
    }

    pub fn area(rules: &Ruleset, attack: Attack, lead: Option<&'a Shooter>) -> Threat<'a> {
        Threat { lead, attack: attack.under(&rules.switches), area: true, ..Threat::default() }
    }

    /// Whether it is direct fire from no further than `distance`.
    fn is_within(&self, distance: u8) -> bool {
        !self.area && self.lead.is_some_and(|lead| lead.distance <= distance)
    }
}

/// The dice that `target` rolls against a ranged attack.
pub fn defence_dice(rules: &Ruleset, target: &Target, threat: &Threat) -> Pool {
    let mut pool = cover_dice(rules, target, threat);
    // An area attack, or one from the same hex, has no line to the target's front.
    let flank = target.flank || threat.area || threat.is_within(0);
    if target.fighter.kind.is_vehicle() {
        pool.join(armour(rules, &target.fighter, flank, threat.working));
    }
    pool
}

/// Those of them that are not armour.
pub fn cover_dice(rules: &Ruleset, target: &Target, threat: &Threat) -> Pool {
    let (cover, fighter) = (&rules.data.cover, &target.fighter);
    let mut pool = Pool::new(threat.working);
    ground(rules, fighter, &mut pool);
    fortification(rules, target, threat, &mut pool);
    match threat.attack {
        _ if fighter.kind.is_vehicle() => {}
        Attack::Suppressive => {
            pool.add(OFFICER, "officer", u8::from(fighter.officer) * cover.officer);
            pool.add(ELITE, "elites", fighter.kind.figures()[Figure::Elite] * cover.elite);
        }
        Attack::Normal => pool.add(MEDIC, "medic", u8::from(fighter.medic) * cover.medic),
    }
    let flames = (FLAMETHROWER, "flamethrower", u8::from(threat.flamethrower) * cover.flamethrower);
    pool.change([flames], &threat.changes(rules, Point::Cover, from_ref(target)));
    pool
}

/// Cover from the hex itself.
pub(super) fn ground(rules: &Ruleset, fighter: &Fighter, pool: &mut Pool) {
    let (terrain, terrains, cover) =
        (fighter.ground.terrain, &rules.data.terrain, &rules.data.cover);
    pool.add(terrain.rule(), terrains.name(terrain), terrains[terrain].cover);
    if fighter.ground.markers.has(Marker::TankTrap) && !fighter.kind.is_vehicle() {
        pool.add(TANK_TRAP, "tank trap", cover.tank_trap);
    }
    if fighter.ground.smoke {
        pool.add(SMOKE, "smoke", cover.smoke);
    }
}

/// Cover from the fortification that `target` occupies.
pub(super) fn fortification(rules: &Ruleset, target: &Target, threat: &Threat, pool: &mut Pool) {
    let Some(built) = target.fighter.fortification else { return };
    let cover = &rules.data.cover;
    let (label, dice) = match built {
        Fortification::Entrenchment => ("entrenchment", cover.entrenchment),
        Fortification::Trench if threat.is_within(1) => {
            ("trench, from close by", cover.trench_adjacent)
        }
        Fortification::Trench => ("trench", cover.trench),
        Fortification::Pillbox => ("pillbox", cover.pillbox),
    };
    let before = pool.dice;
    pool.add(built.marker().rule(), label, dice);
    let changes = threat.changes(rules, Point::Fortification, from_ref(target));
    pool.dice = before.saturating_add(pool.changed(dice.into(), &changes));
}

/// A vehicle's armour dice, less some for any damage (TOI-FIRE-8).
pub fn armour(rules: &Ruleset, fighter: &Fighter, flank: bool, working: Working) -> Pool {
    let mut pool = Pool::new(working);
    let Some(vehicle) = rules.vehicle(fighter.kind) else { return pool };
    match rules.facings(vehicle) {
        Some(facings) if flank => pool.add(H_ARMOUR, "flank armour", facings.flank),
        Some(facings) => pool.add(H_ARMOUR, "front armour", facings.front),
        None => pool.add(UNIT_VALUES, "armour", vehicle.armour),
    }
    pool.remove(
        DAMAGE,
        "damaged",
        u8::from(fighter.condition != Condition::Ready) * rules.data.cover.damage,
    );
    pool
}
