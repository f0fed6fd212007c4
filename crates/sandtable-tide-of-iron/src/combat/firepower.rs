//! What one unit brings to a ranged attack: its dice and its range band.

use std::slice::from_ref;

use sandtable_core::own_rules::Changes;
use sandtable_core::{Dice, Refusal};

use super::{Fighter, Mode, Pool, Shooter, Target, Threat, Working};
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{
    Attack, Condition, Figure, Figures, Kind, Marker, NationId, Ranges, Ruleset, Specialization,
    Trait, Weapon, Weapons,
};

/// All that a firer's own dice depend on in its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TargetClass {
    Infantry,
    Unarmoured,
    Armoured,
}

impl TargetClass {
    pub fn of(rules: &Ruleset, kind: Kind) -> TargetClass {
        match kind {
            Kind::Squad(..) => TargetClass::Infantry,
            _ if rules.is_armoured(kind) => TargetClass::Armoured,
            _ => TargetClass::Unarmoured,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    Close,
    Normal,
    Long,
}

/// How far a weapon reaches in each band (TOI-FIRE-2).
#[derive(Clone, Copy)]
pub struct Bands([u8; 3]);

impl Bands {
    /// The [`index`](Self::index) of a distance that is out of range.
    pub const BEYOND: usize = Band::ALL.len();

    #[inline]
    pub fn new(rules: &Ruleset, range: u8) -> Bands {
        let Ranges { close, long_times, .. } = rules.data.range;
        Bands([close, range.max(close), range.saturating_mul(long_times).max(close)])
    }

    /// Where the band of `distance` comes in [`Band::ALL`].
    #[inline]
    pub fn index(self, distance: u8) -> usize {
        self.0.iter().map(|&limit| usize::from(distance > limit)).sum()
    }
}

impl Band {
    pub const ALL: [Band; 3] = [Band::Close, Band::Normal, Band::Long];

    /// The band in which a weapon of this range reaches `distance`, if it does.
    #[inline]
    pub fn of(rules: &Ruleset, distance: u8, range: u8) -> Option<Band> {
        Band::ALL.get(Bands::new(rules, range).index(distance)).copied()
    }

    pub fn need(self, rules: &Ruleset) -> u8 {
        let needs = &rules.data.needs;
        [needs.close, needs.normal, needs.long][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["close range", "normal range", "long range"][self as usize]
    }
}

/// Whether a unit leads an attack or adds half its firepower to another's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Lead,
    Support,
}

/// The printed range and firepower of a unit's direct fire (TOI-UNIT-2, 3), if it has any.
fn weapon(
    rules: &Ruleset,
    nation: NationId,
    kind: Kind,
    weapons: Weapons,
    at_vehicle: bool,
) -> Option<Weapon> {
    if let Some(vehicle) = rules.vehicle(kind) {
        let guns = vehicle.guns.as_ref().filter(|_| weapons == Weapons::All)?;
        return Some(if at_vehicle { guns.vehicle } else { guns.infantry });
    }
    let fires = |figure: Figure| match weapons {
        Weapons::All => figure != Figure::Mortar,
        Weapons::MachineGuns | Weapons::Rapid => figure == Figure::MachineGun,
    };
    let (figures, mut all) = (kind.figures(), Weapon { range: u8::MAX, firepower: 0 });
    for figure in Figure::ALL {
        let values = rules.figure(nation, figure);
        let one = if at_vehicle { values.vehicle } else { values.infantry };
        let count = if fires(figure) { figures[figure] } else { 0 };
        all.firepower += one.firepower * count;
        all.range = all.range.min(if count > 0 { one.range } else { u8::MAX });
    }
    (all.range < u8::MAX).then_some(all)
}

/// The range and dice with which a unit would lead Concentrated or Op Fire at a `target`, before
/// anything that depends on where the two stand.
pub fn armament(
    rules: &Ruleset,
    nation: NationId,
    kind: Kind,
    weapons: Weapons,
    target: TargetClass,
) -> Option<Weapon> {
    let mut pool = Pool::new(Working::Skipped);
    let range = own_dice(rules, nation, kind, weapons, Part::Lead, target, &mut pool)?;
    Some(Weapon { range, firepower: pool.dice })
}

/// The same for either part in an attack. The dice go into `pool`, and the range is returned.
fn own_dice(
    rules: &Ruleset,
    nation: NationId,
    kind: Kind,
    weapons: Weapons,
    part: Part,
    target: TargetClass,
    pool: &mut Pool,
) -> Option<u8> {
    let at_vehicle = target != TargetClass::Infantry;
    let printed = weapon(rules, nation, kind, weapons, at_vehicle)?;
    let rule = if kind.is_vehicle() { UNIT_VALUES } else { SQUAD_FIREPOWER };
    pool.add(rule, "firepower", printed.firepower);
    let crews = kind.figures()[Figure::MachineGun];
    let extra = &rules.data.firepower;
    if crews > 0 && rules.switches.mg_armour && target == TargetClass::Armoured {
        let each = rules.figure(nation, Figure::MachineGun).vehicle.firepower;
        let lost = each.saturating_sub(extra.machine_gun_against_armour);
        pool.remove(H_MG_ARMOUR, "machine gun against armour", crews * lost);
    } else if rules.switches.mg_fp && part == Part::Lead && weapons != Weapons::Rapid {
        pool.add(H_MG_FP, "steady machine gun", crews * extra.machine_gun_bonus);
    }
    let Weapon { range, firepower } = with_anti_tank(rules, kind, at_vehicle, printed);
    pool.add(ANTI_TANK, "anti-tank", firepower - printed.firepower);
    Some(range)
}

/// A quick test that rules out most of the targets that are too far for fire in `mode`, before
/// any dice are counted.
pub fn may_reach(
    rules: &Ruleset,
    nation: NationId,
    kind: Kind,
    target: Kind,
    mode: Mode,
    distance: u8,
) -> bool {
    let ranges = &rules.data.range;
    if distance <= ranges.close || rules.has_rules_at(Point::Range) {
        return true;
    }
    let longest = if kind.has(Figure::MachineGun) { Weapons::MachineGuns } else { Weapons::All };
    weapon(rules, nation, kind, longest, target.is_vehicle()).is_some_and(|own| {
        let concussive = u8::from(kind.is_vehicle()) * rules.data.firepower.concussive.range;
        let range = with_anti_tank(rules, kind, target.is_vehicle(), own).range + concussive;
        match mode {
            Mode::Concentrated | Mode::Overwatch | Mode::ReturnFire => {
                distance <= farthest(rules, range)
            }
            Mode::FireAndMove | Mode::FreshOpFire | Mode::FatiguedOpFire => {
                distance <= range + ranges.from_above
            }
        }
    })
}

/// How far a weapon of this `range` can fire: at long range, and from above.
pub fn farthest(rules: &Ruleset, range: u8) -> u8 {
    let ranges = &rules.data.range;
    (range + ranges.from_above).saturating_mul(ranges.long_times).max(ranges.close)
}

/// TOI-SPEC-2.
fn with_anti_tank(rules: &Ruleset, kind: Kind, at_vehicle: bool, own: Weapon) -> Weapon {
    if !(at_vehicle && kind.is(Specialization::AntiTank)) {
        return own;
    }
    let extra = rules.data.firepower.anti_tank;
    Weapon {
        range: own.range.max(extra.range),
        firepower: own.firepower.saturating_add(extra.firepower),
    }
}

/// The range and firepower of one mortar crew (TOI-UNIT-3).
pub fn mortar_weapon(
    rules: &Ruleset,
    nation: NationId,
    attack: Attack,
    at_vehicle: bool,
) -> Weapon {
    let values = rules.figure(nation, Figure::Mortar);
    match (values.suppressive, attack.under(&rules.switches)) {
        _ if at_vehicle => values.vehicle,
        (Some(firepower), Attack::Suppressive) => Weapon { firepower, ..values.infantry },
        _ => values.infantry,
    }
}

/// The dice and band of `shooter`'s direct fire at `target`.
pub(super) fn direct(
    rules: &Ruleset,
    threat: &Threat,
    shooter: &Shooter,
    part: Part,
    aimed_at: &Target,
) -> Result<(Pool, Band), Refusal> {
    let (mode, target) = (threat.mode, &aimed_at.fighter);
    let Shooter { fighter, weapons, distance } = shooter;
    check_weapons(shooter, mode)?;
    let class = TargetClass::of(rules, target.kind);
    let mut pool = Pool::new(threat.working);
    let Some(mut range) =
        own_dice(rules, fighter.nation, fighter.kind, *weapons, part, class, &mut pool)
    else {
        return UNIT_VALUES.refuse("It has no such weapon to fire directly.");
    };
    let extra = &rules.data.firepower;
    if mode.is_op_fire() && fighter.kind.has(Figure::Mortar) {
        pool.note(MORTAR, "without its mortar");
    }
    if target.is_in_building_or_pillbox()
        && class == TargetClass::Infantry
        && rules.has_trait(fighter.kind, Trait::Tank)
    {
        range += extra.concussive.range;
        pool.add(CONCUSSIVE, "concussive firepower", extra.concussive.firepower);
    }
    if flames(fighter.kind, *distance) {
        pool.add(FLAMETHROWER, "flamethrower", extra.flamethrower);
    }
    let changes =
        Threat { lead: Some(shooter), ..*threat }.changes(rules, Point::Range, from_ref(aimed_at));
    let above = fighter.ground.level > target.ground.level;
    let band = band(rules, *distance, range, above, &changes, &mut pool)?;
    halvings(rules, fighter, mode, part, &mut pool)?;
    Ok((pool, band))
}

pub(super) fn flames(kind: Kind, distance: u8) -> bool {
    distance <= 1 && kind.is(Specialization::Flamethrower)
}

fn check_weapons(shooter: &Shooter, mode: Mode) -> Result<(), Refusal> {
    let figures = shooter.fighter.kind.figures();
    HEAVY_WEAPON.require(
        mode != Mode::FireAndMove || !figures.has_crew(),
        "A heavy weapon squad cannot use Fire and Movement.",
    )?;
    MORTAR
        .require(!mode.is_op_fire() || !figures.has_only_mortars(), "A mortar cannot op fire.")?;
    match (shooter.weapons, mode) {
        (Weapons::All | Weapons::MachineGuns, _) | (_, Mode::Overwatch) => Ok(()),
        (Weapons::Rapid, Mode::ReturnFire) => H_OP_RETURN.refuse("Return fire cannot be rapid."),
        (Weapons::Rapid, _) => {
            RAPID_OP_FIRE.refuse("Only a squad in Op Fire mode can fire rapidly.")
        }
    }
}

/// The band at `distance`, with any extra range for firing from above (TOI-LOS-5), and `changes`.
pub(super) fn band(
    rules: &Ruleset,
    distance: u8,
    range: u8,
    above: bool,
    changes: &Changes,
    pool: &mut Pool,
) -> Result<Band, Refusal> {
    let raised = range + u8::from(above) * rules.data.range.from_above;
    let usual = Band::of(rules, distance, raised);
    if above && Band::of(rules, distance, range) != usual {
        pool.note(HEIGHT, "longer range from above");
    }
    let band = match changes.rules().last() {
        None => usual,
        Some(rule) => {
            let band = Band::of(rules, distance, pool.reach(raised, changes));
            rule.require(band.is_some() || usual.is_none(), "The target is out of range.")?;
            band
        }
    };
    let Some(band) = band else { return RANGE.refuse("The target is out of range.") };
    changes.check().map(|()| band)
}

/// Halves `pool` for whatever hampers a ranged attack, or refuses the attack.
pub(super) fn halvings(
    rules: &Ruleset,
    fighter: &Fighter,
    mode: Mode,
    part: Part,
    pool: &mut Pool,
) -> Result<(), Refusal> {
    if fighter.condition.is_suppressed() {
        let allowed = mode == Mode::Concentrated && part == Part::Lead;
        SUPPRESSED.require(allowed, "A pinned or disrupted squad cannot do that.")?;
        suppressed_fire(rules, fighter, pool)?;
    }
    hindrances(fighter, pool)?;
    if fighter.ground.smoke {
        pool.halve(SMOKE, "halved in smoke")?;
    }
    match (part, mode) {
        (Part::Support, _) => pool.halve(COMBINED_FIRE, "halved in support"),
        (_, Mode::FireAndMove) => pool.halve(FIRE_AND_MOVEMENT, "halved on the move"),
        (_, Mode::FatiguedOpFire) => pool.halve(H_OP_TIRED, "halved for fatigue"),
        _ => Ok(()),
    }
}

/// What halves an attacker whether it fires or assaults.
pub(super) fn hindrances(fighter: &Fighter, pool: &mut Pool) -> Result<(), Refusal> {
    if fighter.condition == Condition::Heavy {
        pool.halve(DAMAGE, "halved for heavy damage")?;
    }
    if fighter.ground.markers.has(Marker::Wire) && !fighter.kind.is_vehicle() {
        pool.halve(WIRE, "halved in wire")?;
    }
    if fighter.ground.markers.has(Marker::Minefield) {
        pool.halve(MINEFIELD, "halved in a minefield")?;
    }
    Ok(())
}

/// The exceptions that let a pinned or disrupted squad use Concentrated Fire.
fn suppressed_fire(rules: &Ruleset, fighter: &Fighter, pool: &mut Pool) -> Result<(), Refusal> {
    let switches = &rules.switches;
    match fighter.condition {
        Condition::Disrupted if switches.desperate && fighter.desperate => {
            pool.halve(H_DESPERATE, "halved, disrupted but desperate")
        }
        Condition::Disrupted => SUPPRESSED.refuse("A disrupted squad cannot fire."),
        _ if switches.pinned && fighter.officer => {
            pool.note(H_PINNED, "pinned, but led by an officer");
            Ok(())
        }
        _ if switches.pinned => pool.halve(H_PINNED, "halved while pinned"),
        _ if fighter.officer => pool.halve(OFFICER, "halved, pinned with an officer"),
        _ if fighter.desperate => pool.halve(DESPERATE_DEFENDERS, "halved, pinned but desperate"),
        _ => SUPPRESSED.refuse("A pinned squad cannot fire."),
    }
}

/// The roll to stay in Op Fire mode after a rapid shot, if the rules call for one (TOI-H-RAPID).
pub fn rapid_fire_roll(rules: &Ruleset, figures: Figures) -> Option<Dice> {
    let unloaded = !figures.has(Figure::Regular) && !figures.has(Figure::Elite);
    let need = rules.data.needs.rapid + u8::from(unloaded) * rules.data.needs.unloaded;
    rules.switches.rapid.then_some(Dice::Successes { dice: 1, need })
}
