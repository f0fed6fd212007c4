//! The roll to damage (BA-SHOOT-6), and Pen against armour (BA-VEH-2).

use sandtable_core::own_rules::Changes;
use sandtable_core::{Modifier, Modifiers, Reading};

use super::{Exposure, Munition, Need, Troops, Working, is_shielded};
use crate::model::{Arc, Penetration, Ruleset, Trait, WeaponTrait, rules};

const PROOF: &str = "no roll can damage it";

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
    pub fn against(damage_value: u8, working: Modifiers, changes: &Changes) -> Option<Damage> {
        let need = Need::to_reach(damage_value, working, changes, 6);
        let equals_on = i32::from(damage_value) - Modifier::total(&need.working);
        (equals_on <= 6).then_some(Damage { need, equals_on })
    }

    /// All that the dice depend on.
    pub(super) fn numbers(&self) -> impl std::hash::Hash {
        (self.need.numbers(), self.equals_on)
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

/// If `changes` leave the target proof against the hit, their rules are added to `denials`.
pub fn damage(
    rules: &Ruleset,
    munition: &Munition,
    target: &Troops,
    exposure: Exposure,
    changes: &Changes,
    denials: &mut Vec<Modifier>,
) -> Option<Damage> {
    let small_arm = munition.is(WeaponTrait::SmallArm);
    let plated = target.has(Trait::FrontalArmour) && exposure.arc == Arc::Front;
    if small_arm && (target.is_armoured() || plated) {
        return None;
    }
    let mut working = Modifiers::new();
    working.add(munition.pen > 0, rules::WEAPONS, "Pen", munition.pen as i8);
    if target.is_armoured() {
        range_modifiers(&mut working, rules, munition);
        facing_modifiers(&mut working, rules, munition, target, exposure.arc);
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
        if Need::is_put_beyond(target.damage_value, &working, changes) {
            denials.extend(changes.rules().map(|rule| rule.remark(PROOF)));
            return None;
        }
        return Some(Damage {
            need: Need::to_reach(target.damage_value, working, changes, 6),
            equals_on: 0,
        });
    }
    let could = i32::from(target.damage_value) - Modifier::total(&working) <= 6;
    let damage = Damage::against(target.damage_value, working, changes);
    if could && damage.is_none() {
        denials.extend(changes.rules().map(|rule| rule.remark(PROOF)));
    }
    damage
}

fn range_modifiers(working: &mut Modifiers, rules: &Ruleset, munition: &Munition) {
    let tables = &rules.tables;
    let Some((range, greatest)) = munition.flight else { return };
    let (long, point_blank) = (range * 2 > greatest, tables.is_point_blank(range));
    if munition.he > 0 || munition.is(WeaponTrait::Shaped) || munition.is(WeaponTrait::Flame) {
        return working.note(long || point_blank, rules::SHAPED, "same Pen at any range");
    }
    let full = munition.is(WeaponTrait::FullPenAtRange);
    working.add(long && !full, rules::PENETRATION, "over half range", tables.pen.long_range);
    let improved = !long && munition.is(WeaponTrait::ImprovedBallistics);
    working.add(improved, rules::IMPROVED_BALLISTICS, "improved ballistics", 1);
    working.note(long && full, rules::FULL_PEN, "full Pen at any range");
    working.add(point_blank, rules::PENETRATION, "point blank", tables.pen.point_blank);
}

fn facing_modifiers(
    working: &mut Modifiers,
    rules: &Ruleset,
    munition: &Munition,
    target: &Troops,
    arc: Arc,
) {
    let pen = rules.tables.pen;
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
        _ if top => rules::PENETRATION.modifier("top armour", pen.top),
        Arc::Rear => rules::PENETRATION.modifier("rear armour", pen.rear),
        _ if skirted => rules::SCHURZEN.remark("Schürzen: no side bonus"),
        _ if target.has(Trait::WeakSides) => rules::WEAK_SIDES.modifier("weak sides", pen.rear),
        _ => rules::PENETRATION.modifier("side armour", pen.side),
    });
    working.add(!top && target.has(Trait::Vulnerable), rules::VULNERABLE, "vulnerable", 1);
}
