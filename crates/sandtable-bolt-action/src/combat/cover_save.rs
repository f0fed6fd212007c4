use enumset::EnumSet;
use sandtable_core::{Modifier, Modifiers};

use super::{Exposure, Munition, Need, POINT_BLANK, Troops, Working};
use crate::model::rules::{self, Switches};
use crate::model::{Arc, Cover, Order, Ruleset, Trait, WeaponTrait};

/// One worse than a die can show.
const NO_SAVE: u8 = 7;
const SOFT_SAVE: u8 = 5;

/// The roll that cancels a damaging hit, if the target gets one (BA-SAVE-1).
pub fn cover_save(
    rules: &Ruleset,
    munition: &Munition,
    target: &Troops,
    exposure: Exposure,
) -> Option<Need> {
    let (switches, tables) = (&rules.switches, &rules.tables);
    let bursts_indoors = munition.he > 0 && exposure.cover.is_indoors() && !target.is_vehicle();
    let unsavable = munition.indirect || munition.scoped || munition.is(WeaponTrait::Flame);
    if switches.old_to_hit || unsavable || bursts_indoors {
        return None;
    }
    let mut working = Modifiers::new();
    let (base, remark) = match exposure.cover {
        _ if shield_is_cover(switches, munition.traits, target, exposure) => {
            (SOFT_SAVE, Some(rules::GUN_SHIELD.remark("gun shield: soft cover")))
        }
        Cover::None => (NO_SAVE, None),
        Cover::Soft => (SOFT_SAVE, Some(rules::COVER.remark("soft cover"))),
        Cover::Hard => (4, Some(rules::COVER.remark("hard cover"))),
        Cover::Building => (tables.building_save, Some(rules::INDOORS.remark("in a building"))),
        Cover::Bunker => (tables.bunker_save, Some(rules::INDOORS.remark("in a bunker"))),
    };
    working.extend(remark);
    let point_blank = munition.flight.is_some_and(|(range, _)| range <= POINT_BLANK);
    working.add(target.is_lying_down() && !point_blank, rules::DOWN, "Down", 2);
    if i32::from(base) - Modifier::total(&working) >= NO_SAVE.into() {
        return None;
    }

    // These improve a save but never grant one.
    if target.has(Trait::Infiltrator) && !target.order.is_some_and(Order::moves) {
        working.add(!switches.old_unit_rules, rules::INFILTRATOR, "Infiltrator", 1);
        working.note(switches.old_unit_rules, rules::OLD_UNIT_RULES, "no Infiltrator bonus");
    }
    working.add(exposure.hidden, rules::HIDDEN, "hidden", tables.hidden_bonus as i8);
    working.add(target.has(Trait::Cavalry), rules::CAVALRY, "on horseback", -1);
    Some(Need::to_reach(base, working, 2, NO_SAVE)).filter(|need| need.number < NO_SAVE)
}

/// Whether the fire comes at the face of a gun shield.
pub fn is_shielded(target: &Troops, exposure: Exposure) -> bool {
    target.has(Trait::GunShield) && exposure.arc == Arc::Front
}

/// Whether a gun shield is the target's only cover against a weapon with these `traits`.
pub fn shield_is_cover(
    switches: &Switches,
    traits: EnumSet<WeaponTrait>,
    target: &Troops,
    exposure: Exposure,
) -> bool {
    is_shielded(target, exposure)
        && exposure.cover == Cover::None
        && traits.contains(WeaponTrait::SmallArm)
        && !switches.old_protection
}
