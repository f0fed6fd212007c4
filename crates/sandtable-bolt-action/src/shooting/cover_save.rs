use sandtable_core::{Modifier, Modifiers};

use super::attack::{Exposure, POINT_BLANK};
use super::effect::Munition;
use crate::decision::Order;
use crate::geometry::Arc;
use crate::need::{Need, Working};
use crate::rules;
use crate::setup::{Cover, Trait, WeaponTrait};
use crate::troops::{RuleSet, Troops};

/// One worse than a die can show.
const NO_SAVE: u8 = 7;

/// The roll that cancels a damaging hit, if the target gets one (BA-SAVE-1).
pub fn cover_save(
    rules: &RuleSet,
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
        Cover::None => (NO_SAVE, None),
        Cover::Soft => (5, Some(rules::COVER.remark("soft cover"))),
        Cover::Hard => (4, Some(rules::COVER.remark("hard cover"))),
        Cover::Building => (tables.building_save, Some(rules::INDOORS.remark("in a building"))),
        Cover::Bunker => (tables.bunker_save, Some(rules::INDOORS.remark("in a bunker"))),
    };
    working.extend(remark);
    let point_blank = munition.flight.is_some_and(|(range, _)| range <= POINT_BLANK);
    working.add(target.is_lying_down() && !point_blank, rules::DOWN, "Down", 2);
    let shielded = is_shielded(munition, target, exposure) && !switches.old_protection;
    working.add(shielded, rules::GUN_SHIELD, "gun shield", tables.gun_shield_bonus as i8);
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

pub fn is_shielded(munition: &Munition, target: &Troops, exposure: Exposure) -> bool {
    target.has(Trait::GunShield) && exposure.arc == Arc::Front && !munition.strikes_top()
}
