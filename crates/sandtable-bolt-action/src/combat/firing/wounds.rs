//! From the roll to damage to the casualties: what the hits come to.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use sandtable_core::{Log, Reading, Reroll};

use super::{Each, Firing, FiringStep, Spent};
use crate::combat::Attack;
use crate::model::{Event, Happening, Penetration, Report, rules};

impl Attack {
    /// Whether the face of each roll to damage matters: against armour, or for exceptional damage.
    pub(super) fn rolls_hit_by_hit(&self) -> bool {
        let target = &self.target;
        target.is_armoured() || self.rules.switches.exceptional_damage && !target.is_vehicle()
    }
}

impl Firing {
    /// While it goes hit by hit: how many of the volley's are left, with the one in hand.
    pub fn hits_left(&self) -> Option<u8> {
        if let FiringStep::Each { hits, .. } = self.step { Some(hits.0) } else { None }
    }

    pub(super) fn damage(&mut self, attack: &Attack, hits: u8, log: &mut Log<Event>) {
        if hits == 0 || self.current(attack).effect.damage.is_none() {
            self.next_volley(attack, log);
        } else if attack.rolls_hit_by_hit() {
            let (hits, spent) = (Reverse(hits), Spent::default());
            self.step = FiringStep::Each { hits, next: Each::FIRST, wounds: 0, spent };
        } else {
            self.step = FiringStep::Damage { hits };
        }
    }

    pub(super) fn roll_damage(&mut self, attack: &Attack, wounds: u8, log: &mut Log<Event>) {
        let effect = &self.current(attack).effect;
        let Some(damage) = &effect.damage else { return };
        let rolled = Happening::Damage { need: damage.need.number, damaging: wounds };
        log.worked(rules::DAMAGE, attack.target.unit, rolled, &damage.need.working);
        if wounds > 0 && effect.save.is_some() {
            self.step = FiringStep::Save { wounds };
        } else {
            self.tend(attack, wounds, log);
        }
    }

    pub(super) fn report_saves(&self, attack: &Attack, saved: u8, log: &mut Log<Event>) {
        if let Some(save) = &self.current(attack).effect.save {
            let saves = Happening::Saves { need: save.number, saved };
            log.worked(rules::COVER_SAVE, attack.target.unit, saves, &save.working);
        }
    }

    /// Takes one roll for a single hit, and says what that hit needs next or what it came to.
    fn one_hit(
        &self,
        attack: &Attack,
        next: Each,
        reading: Reading,
        log: &mut Log<Event>,
    ) -> ControlFlow<(Penetration, bool), Each> {
        let (effect, unit) = (&self.current(attack).effect, attack.target.unit);
        let (result, exceptional) = match (next, &effect.damage) {
            (Each::Damage { .. }, Some(damage)) if attack.target.is_armoured() => {
                let result = damage.penetration(reading);
                let rolled = Happening::Armour { need: damage.need.number, result };
                log.worked(rules::VEHICLE_DAMAGE, unit, rolled, &damage.need.working);
                (result, false)
            }
            (Each::Damage { .. }, Some(damage)) => {
                let damages = reading >= damage.need.number.into();
                let rolled =
                    Happening::Damage { need: damage.need.number, damaging: damages.into() };
                log.worked(rules::DAMAGE, unit, rolled, &damage.need.working);
                if reading == 6 {
                    return Continue(Each::Exceptional);
                }
                (if damages { Penetration::Full } else { Penetration::None }, false)
            }
            (Each::Damage { .. }, None) => (Penetration::None, false),
            (Each::Exceptional, _) => {
                log.unit(rules::EXCEPTIONAL_DAMAGE, unit, Happening::Exceptional(reading > 0));
                (Penetration::Full, reading > 0)
            }
            (Each::Save { result, exceptional, .. }, _) => {
                let by_face = effect.save.as_ref().filter(|save| !save.reroll.is_none());
                let is_saved = reading >= by_face.map_or(1, |save| save.number.into());
                self.report_saves(attack, is_saved.into(), log);
                return Break(if is_saved {
                    (Penetration::None, false)
                } else {
                    (result, exceptional)
                });
            }
        };
        if result != Penetration::None && effect.save.is_some() {
            Continue(Each::Save { result, exceptional, again: false })
        } else {
            Break((result, exceptional))
        }
    }

    /// The roll that follows if a rule has this one, which showed `face`, made again.
    fn rolled_again(
        &self,
        attack: &Attack,
        mut next: Each,
        spent: &mut Spent,
        face: Reading,
        log: &mut Log<Event>,
    ) -> Option<Each> {
        let effect = &self.current(attack).effect;
        let (need, again, spent) = match &mut next {
            Each::Damage { again } => (&effect.damage.as_ref()?.need, again, &mut spent.damage),
            Each::Save { again, .. } => (effect.save.as_ref()?, again, &mut spent.saves),
            Each::Exceptional => return None,
        };
        let mut left = Reroll { count: need.reroll.count - *spent, ..need.reroll };
        if *again || !left.takes(face as u8, need.number) {
            return None;
        }
        (*again, *spent) = (true, need.reroll.count - left.count);
        log.worked(rules::SHOOTING, attack.target.unit, Happening::RollsAgain, &need.working);
        Some(next)
    }

    pub(super) fn each(&mut self, attack: &Attack, reading: Reading, log: &mut Log<Event>) {
        let FiringStep::Each { hits, next, mut wounds, mut spent } = self.step else { return };
        let again = self.rolled_again(attack, next, &mut spent, reading, log);
        let flow = again.map_or_else(|| self.one_hit(attack, next, reading, log), Continue);
        let (result, exceptional) = match flow {
            Continue(next) => {
                self.step = FiringStep::Each { hits, next, wounds, spent };
                return;
            }
            Break(outcome) => outcome,
        };
        if attack.target.is_armoured() {
            self.penetration = self.penetration.max(result);
            self.damage.add(result, self.current(attack).effect.strikes_top);
        } else {
            wounds += u8::from(result != Penetration::None);
            self.picks = self.picks.saturating_add(exceptional.into());
        }
        if hits.0 > 1 {
            let hits = Reverse(hits.0 - 1);
            self.step = FiringStep::Each { hits, next: Each::FIRST, wounds, spent };
        } else {
            self.tend(attack, wounds, log);
        }
    }

    pub(super) fn tend(&mut self, attack: &Attack, wounds: u8, log: &mut Log<Event>) {
        if wounds > 0 && attack.medic_need(&self.current(attack).effect).is_some() {
            self.step = FiringStep::Medic { wounds };
        } else {
            self.fall(attack, wounds, log);
        }
    }

    pub(super) fn fall(&mut self, attack: &Attack, wounds: u8, log: &mut Log<Event>) {
        let (effect, target) = (&self.current(attack).effect, &attack.target);
        if target.is_vehicle() && attack.rules.switches.old_soft_skins {
            (0..wounds).for_each(|_| self.damage.add(Penetration::Full, effect.strikes_top));
        } else {
            self.casualties = self.casualties.saturating_add(wounds).min(target.men);
            let picked = if effect.scoped && !target.is_vehicle() { wounds } else { 0 };
            self.picks = self.picks.saturating_add(picked).min(self.casualties);
        }
        self.next_volley(attack, log);
    }
}
