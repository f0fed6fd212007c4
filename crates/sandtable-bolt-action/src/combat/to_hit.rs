use sandtable_core::Modifiers;

use super::{Need, POINT_BLANK, SCOPE_RANGE, Shot, ShotContext, Working, shield_is_cover};
use crate::model::{Cover, Mode, Nation, Order, Quality, Weapon, WeaponTrait, inches, rules};

/// Stands for "a 6 and then another 6".
pub const SIX_THEN_SIX: u8 = 7;

/// What indirect fire needs before it has ranged in, and at best.
pub const UNRANGED: u8 = 6;
const RANGED_IN: u8 = 2;

/// What the next indirect shot at the same target needs, after one on `order` that needed `need`.
/// `None` if the range is not kept (BA-IND-1).
pub fn range_in(need: u8, order: Order, hit: bool, hidden: bool) -> Option<u8> {
    let next = if hit { RANGED_IN } else { (need - 1).max(RANGED_IN) };
    (order == Order::Fire && (hit || !hidden)).then_some(next)
}

/// What a shot needs to hit (BA-SHOOT-4 and BA-SHOOT-5).
pub fn to_hit(context: &ShotContext, weapon: &Weapon, shot: &Shot) -> Need {
    let (firer, switches) = (context.firer, &context.rules.switches);
    let mut working = Modifiers::new();
    if shot.mode == Mode::Indirect {
        let launcher = weapon.is(WeaponTrait::MultipleLauncher);
        working.note(launcher, rules::LAUNCHER, "a launcher always needs 6");
        working.add(
            !launcher && shot.ranging < UNRANGED,
            rules::INDIRECT,
            "ranging in",
            UNRANGED as i8 - shot.ranging as i8,
        );
        return Need::to_reach(UNRANGED, working, RANGED_IN, UNRANGED);
    }

    let old = switches.old_to_hit;
    let rule = if old { rules::OLD_TO_HIT } else { rules::HIT_MODIFIERS };
    working.add(shot.range <= POINT_BLANK, rule, "point blank", if old { 1 } else { 2 });
    let pins = if old { firer.pins.min(99) as i8 } else { 1 };
    working.add(firer.pins > 0, rule, "pinned", -pins);
    working.add(shot.no_loader, rules::TEAM, "no loader", -1);

    if shot.mode == Mode::Scope && switches.old_sniper {
        working.push(rules::OLD_SNIPER.remark("the scope ignores other penalties"));
    } else {
        working.add(shot.mode == Mode::Scope, rules::SNIPER, "scope", 1);
        working.add(firer.quality == Quality::Inexperienced, rule, "Inexperienced", -1);
        if context.advancing {
            advancing(&mut working, context, weapon, shot);
        }
        if old {
            second_edition_penalties(&mut working, context, weapon, shot);
        }
    }
    // A howitzer is an anti-tank gun only while it fires its AT shell.
    let at_gun =
        weapon.is(WeaponTrait::AtGun) && (shot.mode != Mode::He || weapon.indirect.is_none());
    let aimed = at_gun && context.target.is_vehicle() && !context.advancing && !old;
    working.add(aimed, rules::AT_GUN, "anti-tank gun", 1);
    Need::to_reach(if old { 3 } else { 4 }, working, 2, SIX_THEN_SIX)
}

/// The −1 for advancing, or the rule that lifts it.
fn advancing(working: &mut Modifiers, context: &ShotContext, weapon: &Weapon, shot: &Shot) {
    let firer = context.firer;
    let stabilized = shot.mount.is_some_and(|mount| mount.gyro_stabilized);
    let garand = weapon.is(WeaponTrait::Rifle) || weapon.is(WeaponTrait::AutomaticRifle);
    working.push(if weapon.is(WeaponTrait::Assault) {
        rules::ASSAULT_WEAPON.remark("Assault weapon: no penalty for advancing")
    } else if stabilized && firer.quality == Quality::Veteran {
        rules::GYRO.remark("gyro-stabilized: no penalty for advancing")
    } else if garand && context.rules.switches.old_us && firer.is_of(Nation::Us) {
        rules::OLD_US.remark("no penalty for advancing")
    } else {
        rules::HIT_MODIFIERS.modifier("advancing", -1)
    });
}

/// BA-2E-1.
fn second_edition_penalties(
    working: &mut Modifiers,
    context: &ShotContext,
    weapon: &Weapon,
    shot: &Shot,
) {
    let (target, rule) = (context.target, rules::OLD_TO_HIT);
    let range = if shot.mode == Mode::Scope { SCOPE_RANGE } else { inches(weapon.range) };
    working.add(shot.range * 2 > range, rule, "long range", -1);
    working.add(!target.is_vehicle() && target.men <= 2, rule, "small unit", -1);
    if weapon.is(WeaponTrait::Flame) && context.rules.switches.old_flame {
        return working.push(rules::OLD_FLAME.remark("flame ignores cover and Down"));
    }
    working.add(context.exposure.cover == Cover::Soft, rule, "soft cover", -1);
    let shielded =
        shield_is_cover(&context.rules.switches, weapon.traits, target, context.exposure);
    working.add(shielded, rules::GUN_SHIELD, "gun shield: soft cover", -1);
    working.add(context.exposure.cover >= Cover::Hard, rule, "hard cover", -2);
    working.add(target.is_lying_down(), rule, "target Down", -2);
    let hidden = -(context.rules.tables.hidden_bonus as i8);
    working.add(context.exposure.hidden, rules::HIDDEN, "hidden", hidden);
}
