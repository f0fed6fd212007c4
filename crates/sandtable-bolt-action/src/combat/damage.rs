//! The roll to damage (BA-SHOOT-6), and Pen against armour (BA-VEH-2).

use sandtable_core::{Modifier, Modifiers, Reading};

use super::{Exposure, Munition, Need, POINT_BLANK, Troops, Working, is_shielded};
use crate::model::rules::{self, Switches};
use crate::model::{Arc, Penetration, Ruleset, Trait, WeaponTrait};

/// A damage roll that can succeed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    /// The least face that damages. A natural 1 never does.
    pub need: Need,
    /// The face that exactly equals the damage value, which may be below 1.
    equals_on: i32,
}

impl Damage {
    /// A roll against `damage_value`, unless even a 6 would fall short.
    pub fn against(damage_value: u8, working: Modifiers) -> Option<Damage> {
        let equals_on = i32::from(damage_value) - Modifier::total(&working);
        (equals_on <= 6)
            .then(|| Damage { need: Need::to_reach(damage_value, working, 2, 6), equals_on })
    }

    pub fn penetration(&self, face: Reading) -> Penetration {
        match i32::from(face) - self.equals_on {
            _ if face < self.need.number.into() => Penetration::None,
            0 => Penetration::Superficial,
            1 | 2 => Penetration::Full,
            _ => Penetration::Massive,
        }
    }
}

/// The rolls on the damage table that a vehicle has coming.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DamageRolls([u8; 4]);

impl DamageRolls {
    pub const NONE: DamageRolls = DamageRolls([0; 4]);

    pub fn add(&mut self, penetration: Penetration, from_above: bool) {
        let (column, rolls) = match penetration {
            Penetration::None => return,
            Penetration::Superficial => (2, 1),
            Penetration::Full => (0, 1),
            Penetration::Massive => (0, 2),
        };
        let count = &mut self.0[column + usize::from(from_above)];
        *count = count.saturating_add(rolls);
    }

    pub fn is_empty(self) -> bool {
        self == DamageRolls::NONE
    }

    /// Takes the next roll, worst first: whether it is full damage, and whether from above.
    pub fn take(&mut self) -> (bool, bool) {
        let next = self.0.iter().position(|&count| count > 0).unwrap_or(0);
        self.0[next] = self.0[next].saturating_sub(1);
        (next < 2, next % 2 == 1)
    }
}

pub fn damage(
    rules: &Ruleset,
    munition: &Munition,
    target: &Troops,
    exposure: Exposure,
) -> Option<Damage> {
    let small_arm = munition.is(WeaponTrait::SmallArm);
    let plated = target.has(Trait::FrontalArmour) && exposure.arc == Arc::Front;
    if small_arm && (target.is_armoured() || plated) {
        return None;
    }
    let mut working = Modifiers::new();
    working.add(munition.pen > 0, rules::WEAPONS, "Pen", munition.pen as i8);
    if target.is_armoured() {
        range_modifiers(&mut working, &rules.switches, munition);
        facing_modifiers(&mut working, munition, target, exposure.arc);
    } else if !target.is_vehicle() {
        let scoped = munition.scoped && !rules.switches.old_sniper;
        working.add(scoped, rules::SNIPER, "scope", 1);
        let indoors = small_arm && exposure.cover.is_indoors();
        working.add(indoors, rules::INDOORS, "indoors", -(rules.tables.indoor_protection as i8));
        let armoured = target.has(Trait::BodyArmour) && (small_arm || munition.he > 0);
        working.add(armoured, rules::BODY_ARMOUR, "body armour", -1);
        let shielded = rules.switches.old_protection
            && is_shielded(target, exposure)
            && !munition.strikes_top();
        working.add(shielded, rules::OLD_PROTECTION, "gun shield", -1);
        // However well protected, a man falls to a 6.
        return Some(Damage {
            need: Need::to_reach(target.damage_value, working, 2, 6),
            equals_on: 0,
        });
    }
    Damage::against(target.damage_value, working)
}

fn range_modifiers(working: &mut Modifiers, switches: &Switches, munition: &Munition) {
    let Some((range, greatest)) = munition.flight else { return };
    let (long, point_blank) = (range * 2 > greatest, range <= POINT_BLANK);
    if munition.he > 0 || munition.is(WeaponTrait::Shaped) || munition.is(WeaponTrait::Flame) {
        return working.note(long || point_blank, rules::SHAPED, "same Pen at any range");
    }
    let full = munition.is(WeaponTrait::FullPenAtRange);
    working.add(long && !full, rules::PENETRATION, "over half range", -1);
    working.note(long && full, rules::FULL_PEN, "full Pen at any range");
    working.add(point_blank && !switches.old_pen, rules::PENETRATION, "point blank", 1);
    working.note(point_blank && switches.old_pen, rules::OLD_PEN, "nothing for point blank");
}

fn facing_modifiers(working: &mut Modifiers, munition: &Munition, target: &Troops, arc: Arc) {
    let top = munition.strikes_top();
    if arc == Arc::Front && !top {
        let reinforced = target.has(Trait::ReinforcedFront);
        return working.add(reinforced, rules::REINFORCED_FRONT, "reinforced front", -1);
    }
    let skirted = target.has(Trait::Schurzen)
        && (munition.is(WeaponTrait::AtRifle) || munition.is(WeaponTrait::Shaped));
    working.push(match arc {
        _ if target.has(Trait::ArmouredAllRound) => {
            rules::ARMOURED_ALL_ROUND.remark("armoured all round")
        }
        _ if top => rules::PENETRATION.modifier("top armour", 1),
        Arc::Rear => rules::PENETRATION.modifier("rear armour", 2),
        _ if skirted => rules::SCHURZEN.remark("Schürzen: no side bonus"),
        _ if target.has(Trait::WeakSides) => rules::WEAK_SIDES.modifier("weak sides", 2),
        _ => rules::PENETRATION.modifier("side armour", 1),
    });
    working.add(!top && target.has(Trait::Vulnerable), rules::VULNERABLE, "vulnerable", 1);
}
