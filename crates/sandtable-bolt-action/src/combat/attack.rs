//! One unit's fire at one target, reduced to numbers: the context that [`Firing`](super::Firing)
//! rolls through.

use sandtable_core::own_rules::Changes;
use sandtable_core::{Modifiers, Rule, Side};
use smallvec::SmallVec;

use super::{
    Aimed, DamageRolls, Effect, HitChanges, Munition, Need, Troops, UNRANGED, Witness, bonus_dice,
    picking_rule, shots, to_hit,
};
use crate::model::own_rules::At;
use crate::model::{
    Arc, Cover, Handful, INCH, Length, Mode, Mount, Order, Penetration, Ruleset, UnitId, Weapon,
    WeaponId, WeaponTrait, inches, rules,
};

pub const SCOPE_RANGE: Length = 36 * INCH;
/// A scoped shot at anything this near misses.
const SCOPE_LEAST_RANGE: Length = 12 * INCH;

/// Identical weapons fired in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    pub weapon: WeaponId,
    pub count: u8,
    pub mode: Mode,
    pub range: Length,
    pub no_loader: bool,
    pub mount: Option<Mount>,
    /// What indirect fire needs, after ranging in.
    pub ranging: u8,
}

impl Shot {
    pub fn direct(weapon: WeaponId, count: u8, range: Length) -> Shot {
        Shot {
            weapon,
            count,
            mode: Mode::Direct,
            range,
            no_loader: false,
            mount: None,
            ranging: UNRANGED,
        }
    }
}

/// The ranges at which `weapon` can hit when fired in `mode`, if it can be fired so at all.
#[inline]
pub fn reach(weapon: &Weapon, mode: Mode) -> Option<std::ops::RangeInclusive<Length>> {
    match mode {
        Mode::Direct if weapon.range > 0 => Some(Length::MIN..=inches(weapon.range)),
        Mode::He if weapon.has_two_shells() => reach(weapon, Mode::Direct),
        Mode::Indirect => weapon.indirect.map(|[least, most]| inches(least)..=inches(most)),
        Mode::Scope if weapon.is(WeaponTrait::Scope) => Some(SCOPE_LEAST_RANGE + 1..=SCOPE_RANGE),
        _ => None,
    }
}

/// What the target has going for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exposure {
    pub cover: Cover,
    /// The arc of a vehicle or a gun that the fire comes from.
    pub arc: Arc,
    pub hidden: bool,
    pub medic_near: bool,
    pub kempeitai_near: bool,
    /// For an officer's own unit, the morale bonus that it would have from others if he fell.
    pub bonus_without_officer: Option<u8>,
    /// Indoors, the floor that it is on and the top floor.
    pub floors: (u8, u8),
}

impl Exposure {
    pub const OPEN: Exposure = Exposure {
        cover: Cover::None,
        arc: Arc::Front,
        hidden: false,
        medic_near: false,
        kempeitai_near: false,
        bonus_without_officer: None,
        floors: (0, 0),
    };
}

/// Who is shooting at whom.
#[derive(Clone, Copy)]
pub struct ShotContext<'a> {
    pub rules: &'a Ruleset,
    pub witness: &'a dyn Witness,
    pub weapons: &'a [Weapon],
    pub firer: &'a Troops,
    /// Fire, Advance or Ambush.
    pub order: Order,
    pub target: &'a Troops,
    pub exposure: Exposure,
}

/// Dice that are rolled together because everything about them is the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Volley {
    pub weapons: SmallVec<[(WeaponId, u8); 2]>,
    pub shots: u8,
    /// `None` if every shot hits. 7 means a 6 and then another 6.
    pub to_hit: Option<Need>,
    /// What changed the number of shots.
    pub remarks: Modifiers,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attack {
    pub rules: Ruleset,
    /// `None` for shellfire, aircraft and the like.
    pub firer: Option<UnitId>,
    pub side: Side,
    pub target: Troops,
    pub exposure: Exposure,
    /// Those that pin hardest come first, since only the first to hit gives pins.
    pub volleys: Vec<Volley>,
    /// The rule, if any, that forces a morale check whatever the dice do.
    pub check: Option<Rule>,
    /// Rolls on the damage table that come from no volley, as in a ramming.
    pub damage: DamageRolls,
    /// What rules that are stated as data do to the target's morale checks.
    pub nerve: Changes,
}

impl Attack {
    /// Shots that are out of reach or forbidden are left out. `men_under` is given
    /// the size of a shell and how many are fired, and counts the men under one template, under
    /// two, and so on.
    pub fn new(
        context: ShotContext,
        fired: &[Shot],
        men_under: impl Fn(u8, u8) -> SmallVec<[u8; 4]>,
    ) -> Attack {
        let mut volleys: Vec<Volley> = Vec::with_capacity(fired.len().min(2));
        for aimed in fired.iter().map(|shot| context.aim(shot)).filter(|it| it.check().is_ok()) {
            let shot = aimed.shot;
            let (each, mut remarks) = aimed.shots();
            let dice = each.saturating_mul(shot.count);
            let mut munition = Munition::of(&aimed);
            if munition.he > 0 && !context.target.is_vehicle() {
                // Identical weapons on several mounts are rolled together, so they share templates.
                let alike =
                    fired.iter().filter(|it| (it.weapon, it.mode) == (shot.weapon, shot.mode));
                let count = alike.fold(0, |count: u8, it| count.saturating_add(it.count));
                munition.under_templates = men_under(munition.he, each.saturating_mul(count));
            }
            let (target, changes) = (context.target, aimed.hit_changes());
            let effect = Effect::of(context.rules, &munition, target, context.exposure, changes);
            remarks.extend(aimed.remarks.iter().chain(&effect.denials).copied());
            let volley = Volley {
                weapons: SmallVec::from_slice(&[(shot.weapon, shot.count)]),
                shots: dice,
                to_hit: Some(to_hit(&aimed)),
                remarks,
                effect,
            };
            match volleys.iter_mut().find(|other| other.rolls_like(&volley)) {
                Some(other) => other.absorb(volley),
                None => volleys.push(volley),
            }
        }
        bonus_dice(&context, &mut volleys);
        volleys.retain(|volley| volley.shots > 0);
        volleys.sort_by_key(|volley| std::cmp::Reverse(volley.effect.pinning()));
        let ShotContext { rules, witness, firer, target, exposure, .. } = context;
        Attack {
            firer: Some(firer.unit),
            side: firer.side,
            exposure,
            volleys,
            nerve: witness.nerve(target),
            ..Attack::without_fire(*rules, *target)
        }
    }

    /// No dice are rolled to hit: the target faces only rout, and any `check` or `damage` added.
    pub fn without_fire(rules: Ruleset, target: Troops) -> Attack {
        Attack {
            rules,
            firer: None,
            side: !target.side,
            target,
            exposure: Exposure::OPEN,
            volleys: Vec::new(),
            check: None,
            damage: DamageRolls::NONE,
            nerve: Changes::default(),
        }
    }

    /// A vehicle that takes `penetration` at close quarters or in a ramming.
    pub fn collision(
        rules: Ruleset,
        target: Troops,
        penetration: Penetration,
        nerve: Changes,
    ) -> Attack {
        let mut attack = Attack { nerve, ..Attack::without_fire(rules, target) };
        attack.damage.add(penetration, false);
        attack
    }

    /// Something that hits without a roll: a barrage, an aircraft, or the edge of a template.
    /// `pins` replaces those that the munition would give.
    pub fn automatic(
        rules: Ruleset,
        witness: &dyn Witness,
        munition: &Munition,
        pins: Option<(Handful, Rule)>,
        target: Troops,
        exposure: Exposure,
    ) -> Attack {
        let changes = HitChanges::unaimed(witness, munition, &target, exposure);
        let mut effect = Effect::of(&rules, munition, &target, exposure, changes);
        if let Some((pins, rule)) = pins {
            (effect.pins, effect.pin_rule, effect.pins_only_on) = (pins, rule, None);
            effect.pin_remarks.clear();
        }
        let (weapons, remarks) = (SmallVec::new(), Modifiers::new());
        let volleys = vec![Volley { weapons, shots: 1, to_hit: None, remarks, effect }];
        Attack {
            exposure,
            volleys,
            nerve: witness.nerve(&target),
            ..Attack::without_fire(rules, target)
        }
    }

    /// What a medic needs to cancel a casualty from `effect`, if he may try (BA-HQ-4).
    pub fn medic_need(&self, effect: &Effect) -> Option<u8> {
        (self.exposure.medic_near && effect.small_arms && !self.target.is_vehicle())
            .then_some(self.rules.tables.needs.medic)
    }

    pub fn picking_rule(&self) -> Rule {
        picking_rule(&self.rules.switches, self.volleys.iter().any(|volley| volley.effect.scoped))
    }

    /// Whether it can neither pin nor damage, as with rifles against a tank.
    pub fn is_futile(&self) -> bool {
        self.volleys.iter().all(|volley| volley.effect.is_nil())
    }
}

impl Aimed<'_> {
    /// [`Attack::is_futile`], for this shot alone.
    pub fn is_futile(&self) -> bool {
        let ShotContext { rules, target, exposure, .. } = *self.context;
        self.check().is_err()
            || self.shots().0 == 0
            || Effect::of(rules, &Munition::of(self), target, exposure, self.hit_changes()).is_nil()
    }

    /// The shots of one such weapon, with what changed them.
    pub fn shots(&self) -> (u8, Modifiers) {
        let ShotContext { rules, firer, .. } = self.context;
        let (usual, mut remarks) = shots(rules, firer, self.weapon, self.shot.mount);
        let known = remarks.len();
        let shots = self.changes(At::Shots).number(usual.into(), &mut remarks);
        // Beside a roll to hit, a number of shots would be taken for a modifier.
        remarks[known..].iter_mut().for_each(|remark| remark.value = 0);
        (shots.min(u8::MAX.into()) as u8, remarks)
    }
}

impl Volley {
    fn rolls_like(&self, other: &Volley) -> bool {
        self.to_hit == other.to_hit && self.effect == other.effect
    }

    fn absorb(&mut self, other: Volley) {
        self.shots = self.shots.saturating_add(other.shots);
        for (weapon, count) in other.weapons {
            match self.weapons.iter_mut().find(|(own, _)| *own == weapon) {
                Some((_, own)) => *own = own.saturating_add(count),
                None => self.weapons.push((weapon, count)),
            }
        }
        for remark in other.remarks {
            if !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }

    /// The rule under which it rolls to hit.
    pub fn hit_rule(&self, rules: &Ruleset) -> Rule {
        match self.effect.indirect {
            true => rules::INDIRECT,
            false if rules.switches.old_to_hit => rules::OLD_TO_HIT,
            false => rules::TO_HIT,
        }
    }
}
