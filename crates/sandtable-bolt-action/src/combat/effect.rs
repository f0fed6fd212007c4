//! What a hit does: how it spreads, pins, damages and is saved.

use enumset::EnumSet;
use sandtable_core::own_rules::Changes;
use sandtable_core::{Modifier, Modifiers, Reading, Rule};
use smallvec::SmallVec;

use super::{Aimed, Damage, Exposure, HitChanges, Need, Troops, Working, cover_save, damage};
use crate::model::{Handful, Length, Mode, Quality, Ruleset, Trait, WeaponTrait, inches, rules};

/// What strikes the target, whatever fired it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Munition {
    pub traits: EnumSet<WeaponTrait>,
    pub pen: u8,
    /// The size of an HE shell; otherwise 0.
    pub he: u8,
    /// How far it flew, and its weapon's range.
    pub flight: Option<(Length, Length)>,
    /// It falls on top armour and allows no save.
    pub indirect: bool,
    pub scoped: bool,
    /// How many hits each one becomes, for flame and strafing.
    pub hits: Option<Handful>,
    pub under_templates: SmallVec<[u8; 4]>,
}

impl Munition {
    pub fn of(aimed: &Aimed) -> Munition {
        let (Aimed { weapon, shot, .. }, he) = (aimed, aimed.he());
        let is_direct = matches!(shot.mode, Mode::Direct | Mode::He);
        let greatest = if is_direct { aimed.greatest } else { inches(weapon.range) };
        let flame = Handful::D6.plus(shot.mount.is_some().into());
        Munition {
            traits: weapon.traits,
            pen: if he > 0 { he } else { weapon.pen },
            he,
            flight: Some((shot.range, greatest)),
            indirect: shot.mode == Mode::Indirect,
            scoped: shot.mode == Mode::Scope,
            hits: weapon.is(WeaponTrait::Flame).then_some(flame),
            under_templates: SmallVec::new(),
        }
    }

    /// An HE shell whose template touches `men`.
    pub fn shell(he: u8, indirect: bool, men: u8) -> Munition {
        let under_templates = SmallVec::from_slice(&[men]);
        Munition { pen: he, he, indirect, under_templates, ..Munition::default() }
    }

    /// Hits from above, with no save.
    pub fn hail(hits: Handful, pen: u8) -> Munition {
        Munition { pen, indirect: true, hits: Some(hits), ..Munition::default() }
    }

    pub fn is(&self, wanted: WeaponTrait) -> bool {
        self.traits.contains(wanted)
    }

    pub fn strikes_top(&self) -> bool {
        self.indirect || self.is(WeaponTrait::Flame)
    }
}

/// How the shots that hit become hits on the target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spread {
    OneEach,
    /// The men under one template, under two, and so on.
    Templates(SmallVec<[u8; 4]>),
    Rolled(Handful),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub spread: Spread,
    pub spread_rule: Rule,
    /// Why the hits are halved, if they are: rounding down under BA-2E-5, otherwise up.
    pub halved: Option<Rule>,
    pub pins: Handful,
    pub pin_rule: Rule,
    /// What rules that are stated as data do to the pins, once they have been rolled.
    pub pin_changes: Changes,
    /// Those of them that chose the die, or the roll to pin.
    pub pin_remarks: Vec<Modifier>,
    /// The roll that a hit needs to pin a vehicle that it cannot damage.
    pub pins_only_on: Option<u8>,
    /// `None` if it cannot damage the target.
    pub damage: Option<Damage>,
    pub save: Option<Need>,
    /// The rules that are stated as data and took either of those rolls away.
    pub denials: Vec<Modifier>,
    /// The size of an HE shell; otherwise 0.
    pub he: u8,
    pub indirect: bool,
    pub strikes_top: bool,
    pub small_arms: bool,
    pub flame: bool,
    pub scoped: bool,
}

impl Effect {
    /// All that the dice depend on. The rest only words the report.
    pub fn numbers(&self) -> impl std::hash::Hash {
        // Every field is named, so that a new one cannot be left out unnoticed.
        let Effect {
            spread,
            spread_rule: _,
            halved,
            pins,
            pin_rule: _,
            pin_changes,
            pin_remarks: _,
            pins_only_on,
            damage,
            save,
            denials: _,
            he,
            indirect,
            strikes_top,
            small_arms,
            flame,
            scoped,
        } = self;
        let rolls =
            (pins_only_on, damage.as_ref().map(Damage::numbers), save.as_ref().map(Need::numbers));
        (
            spread,
            halved,
            pins,
            pin_changes,
            rolls,
            he,
            (indirect, strikes_top, small_arms, flame, scoped),
        )
    }

    pub fn of(
        rules: &Ruleset,
        munition: &Munition,
        target: &Troops,
        exposure: Exposure,
        changes: HitChanges,
    ) -> Effect {
        let indoors = exposure.cover.is_indoors() && !target.is_vehicle();
        if indoors && munition.is(WeaponTrait::Shaped) && !rules.switches.old_he {
            let as_he = Effect::of(rules, &Munition::shell(2, false, 1), target, exposure, changes);
            return Effect { spread_rule: rules::SHAPED_AT_BUILDINGS, ..as_he };
        }
        let shell = munition.he.checked_sub(1).map(|size| rules.tables.he[usize::from(size)]);
        let flame = munition.is(WeaponTrait::Flame);
        let (spread, spread_rule) = match (munition.hits, shell) {
            (Some(hits), _) => {
                (Spread::Rolled(hits), if flame { rules::FLAME } else { rules::DAMAGE })
            }
            (_, Some(shell)) if indoors => (Spread::Rolled(shell.building_hits), rules::HE_INDOORS),
            (_, Some(_)) if !target.is_vehicle() => {
                (Spread::Templates(munition.under_templates.clone()), rules::TEMPLATE)
            }
            _ => (Spread::OneEach, rules::TO_HIT),
        };
        let halving = if rules.switches.old_he { rules::OLD_HE } else { rules::TEMPLATE };
        let (pins, pin_rule) = match shell {
            _ if flame => (Handful::D3.plus(1), rules::FLAME),
            Some(shell) => (shell.pins, rules::HE),
            None if target.is_vehicle() => (Handful::exactly(1), rules::VEHICLE_PINS),
            None => (Handful::exactly(1), rules::PINS),
        };
        let (mut denials, mut pin_remarks) = (Vec::new(), Modifiers::new());
        let mut effect = Effect {
            spread,
            spread_rule,
            halved: (shell.is_some() && target.is_lying_down()).then_some(halving),
            pins,
            pin_rule,
            pin_changes: changes.pins,
            pin_remarks: Vec::new(),
            pins_only_on: None,
            damage: damage(rules, munition, target, exposure, &changes.damage, &mut denials),
            save: cover_save(rules, munition, target, exposure, &changes.save, &mut denials),
            denials,
            he: munition.he,
            indirect: munition.indirect,
            strikes_top: munition.strikes_top(),
            small_arms: munition.is(WeaponTrait::SmallArm),
            flame,
            scoped: munition.scoped,
        };
        if target.is_enclosed() && effect.damage.is_none() && !flame {
            match changes.to_pin.number(0, &mut pin_remarks) {
                0 => effect.glance_off(target.quality, rules.tables.needs.pin_crew),
                need => effect.pins_only_on = (need > 1).then_some(need as u8),
            }
        }
        let sides = changes.pin_die.number(0, &mut pin_remarks);
        if sides > 0 && effect.pins.most() > 0 {
            effect.pins = if sides == 2 { Handful::D2 } else { Handful::D3 };
        }
        effect.pin_remarks.extend(pin_remarks.iter().map(|&it| Modifier { value: 0, ..it }));
        effect
    }

    /// The pins placed on `target` for a roll of `total`, with the working.
    #[inline(always)]
    pub fn pins_placed(&self, total: Reading, target: &Troops) -> (u8, Modifiers) {
        let (rolled, mut working) =
            (self.pins.read(total), Modifiers::from_slice(&self.pin_remarks));
        let unreliable = rolled > 0 && target.has(Trait::Unreliable);
        working.add(unreliable, rules::UNRELIABLE, "unreliable", 1);
        let pins = rolled + u8::from(unreliable);
        if pins == 0 {
            return (0, working);
        }
        (self.pin_changes.number(pins.into(), &mut working).min(u8::MAX.into()) as u8, working)
    }

    /// How hard it pins: the most pins and then, if a rule changes them, the least.
    pub(super) fn pinning(&self) -> (i32, i32) {
        let changed = |pins: u8| self.pin_changes.number(pins.into(), &mut Modifiers::new());
        match (self.pins.most(), self.pin_changes.is_empty()) {
            (most @ 0, _) | (most, true) => (most.into(), 0),
            (most, false) => (changed(most), changed(self.pins.least())),
        }
    }

    /// The pins of a hit that cannot damage enclosed armour (BA-VEH-7).
    fn glance_off(&mut self, crew: Quality, regulars_on: u8) {
        match crew {
            _ if self.small_arms => self.pins = Handful::exactly(0),
            Quality::Veteran => self.pins = Handful::exactly(0),
            Quality::Regular => self.pins_only_on = Some(regulars_on),
            Quality::Inexperienced => {}
        }
    }

    pub fn is_nil(&self) -> bool {
        self.pins.most() == 0 && self.damage.is_none()
    }

    /// The hits that are left after halving, with the working.
    pub fn after_halving(&self, hits: u8) -> (u8, Modifiers) {
        let mut working = Modifiers::new();
        let Some(rule) = self.halved else { return (hits, working) };
        working.note(true, rule, "halved for being Down");
        (if rule == rules::OLD_HE { hits / 2 } else { hits.div_ceil(2) }, working)
    }
}
