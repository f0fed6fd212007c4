//! What a hit does: how it spreads, pins, damages and is saved.

use enumset::EnumSet;
use sandtable_core::{Modifiers, Rule};
use smallvec::SmallVec;

use super::{Damage, Exposure, Need, Shot, Troops, Working, cover_save, damage};
use crate::model::{Handful, Length, Mode, Quality, Ruleset, Weapon, WeaponTrait, inches, rules};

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
    pub fn of(weapon: &Weapon, shot: &Shot, target: &Troops) -> Munition {
        let solid = shot.mode == Mode::Direct && target.is_vehicle() && weapon.has_solid_shot();
        let he = if solid { 0 } else { weapon.he };
        let flame = Handful::D6.plus(shot.mount.is_some().into());
        Munition {
            traits: weapon.traits,
            pen: if he > 0 { he } else { weapon.pen },
            he,
            flight: Some((shot.range, inches(weapon.range))),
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
    /// The roll that a hit needs to pin a vehicle that it cannot damage.
    pub pins_only_on: Option<u8>,
    /// `None` if it cannot damage the target.
    pub damage: Option<Damage>,
    pub save: Option<Need>,
    /// The size of an HE shell; otherwise 0.
    pub he: u8,
    pub indirect: bool,
    pub strikes_top: bool,
    pub small_arms: bool,
    pub flame: bool,
    pub scoped: bool,
}

impl Effect {
    pub fn of(rules: &Ruleset, munition: &Munition, target: &Troops, exposure: Exposure) -> Effect {
        let indoors = exposure.cover.is_indoors() && !target.is_vehicle();
        if indoors && munition.is(WeaponTrait::Shaped) && !rules.switches.old_he {
            let as_he = Effect::of(rules, &Munition::shell(2, false, 1), target, exposure);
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
        let mut effect = Effect {
            spread,
            spread_rule,
            halved: (shell.is_some() && target.is_lying_down()).then_some(halving),
            pins,
            pin_rule,
            pins_only_on: None,
            damage: damage(rules, munition, target, exposure),
            save: cover_save(rules, munition, target, exposure),
            he: munition.he,
            indirect: munition.indirect,
            strikes_top: munition.strikes_top(),
            small_arms: munition.is(WeaponTrait::SmallArm),
            flame,
            scoped: munition.scoped,
        };
        if target.is_enclosed() && effect.damage.is_none() && !flame {
            effect.glance_off(target.quality);
        }
        effect
    }

    /// The pins of a hit that cannot damage enclosed armour (BA-VEH-7).
    fn glance_off(&mut self, crew: Quality) {
        match crew {
            _ if self.small_arms => self.pins = Handful::exactly(0),
            Quality::Veteran => self.pins = Handful::exactly(0),
            Quality::Regular => self.pins_only_on = Some(4),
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
