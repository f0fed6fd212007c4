use enumset::EnumSet;
use sandtable_core::own_rules::Changes;
use sandtable_core::{Modifier, Modifiers};

use super::{Exposure, Munition, Need, Troops, Working};
use crate::model::rules::{self, Switches};
use crate::model::{Arc, Cover, Order, Ruleset, Trait, WeaponTrait};

/// One worse than a die can show.
const NO_SAVE: u8 = 7;

/// The roll that cancels a damaging hit, if the target gets one (BA-SAVE-1). If `changes` take
/// the save away, their rules are added to `denials`.
pub fn cover_save(
    rules: &Ruleset,
    munition: &Munition,
    target: &Troops,
    exposure: Exposure,
    changes: &Changes,
    denials: &mut Vec<Modifier>,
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
            (tables.needs.soft_cover, Some(rules::GUN_SHIELD.remark("gun shield: soft cover")))
        }
        Cover::None => (NO_SAVE, None),
        Cover::Soft => (tables.needs.soft_cover, Some(rules::COVER.remark("soft cover"))),
        Cover::Hard => (tables.needs.hard_cover, Some(rules::COVER.remark("hard cover"))),
        Cover::Building => (tables.building_save, Some(rules::INDOORS.remark("in a building"))),
        Cover::Bunker => (tables.bunker_save, Some(rules::INDOORS.remark("in a bunker"))),
    };
    working.extend(remark);
    let point_blank = munition.flight.is_some_and(|(range, _)| tables.is_point_blank(range));
    working.add(target.is_lying_down() && !point_blank, rules::DOWN, "Down", tables.modifiers.down);
    let allows_one =
        |working: &Modifiers| i32::from(base) - Modifier::total(working) < NO_SAVE.into();
    // These improve a save but never grant one.
    if allows_one(&working) {
        if target.has(Trait::Infiltrator) && !target.order.is_some_and(Order::moves) {
            working.add(!switches.old_unit_rules, rules::INFILTRATOR, "Infiltrator", 1);
            working.note(switches.old_unit_rules, rules::OLD_UNIT_RULES, "no Infiltrator bonus");
        }
        working.add(exposure.hidden, rules::HIDDEN, "hidden", tables.hidden_bonus as i8);
    }
    working.add(target.has(Trait::Cavalry), rules::CAVALRY, "on horseback", -1);
    let had_one = allows_one(&working);
    let need = Need::to_reach(base, working, changes, NO_SAVE);
    if need.number < NO_SAVE && changes.forbidden_by().is_none() {
        return Some(need);
    }
    denials.extend(changes.rules().filter(|_| had_one).map(|rule| rule.remark("no cover save")));
    None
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
