//! The rolls of an [`Attack`], volley by volley: hit, pin, damage, save (BA-SHOOT-1).

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifiers, Reading, Roll};

use super::effect::Spread;
use super::to_hit::SIX_THEN_SIX;
use super::{Attack, DamageRolls, Penetration, Volley};
use crate::event::{Event, Happening, Report};
use crate::morale::Ordeal;
use crate::need::Working;
use crate::rules;
use crate::setup::Trait;
use crate::troops::Troops;

/// Hits from one shell that bring a building down (BA-BLD-3).
const COLLAPSE: u8 = 12;
const BURSTS_ON: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Hit,
    Confirm {
        sixes: u8,
    },
    Burst {
        floor: Reverse<u8>,
        shells: u8,
    },
    Spread {
        shells: Reverse<u8>,
        hits: u8,
    },
    PinsAtAll {
        hits: u8,
    },
    Pins {
        hits: u8,
    },
    Damage {
        hits: u8,
    },
    Save {
        wounds: u8,
    },
    /// Hit by hit, when the face matters: against armour, or for exceptional damage.
    Each {
        hits: Reverse<u8>,
        next: Each,
        wounds: u8,
    },
    Medic {
        wounds: u8,
    },
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Each {
    Damage,
    Exceptional,
    Save { result: Penetration, exceptional: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Firing {
    volley: u8,
    step: Step,
    /// Men lost; 1 for a soft-skin that is destroyed.
    pub casualties: u8,
    /// How many of them the firer may pick.
    pub picks: u8,
    pub pins: u8,
    /// The worst that armour suffered.
    pub penetration: Penetration,
    pub damage: DamageRolls,
    /// A bit for each volley of HE or flame that hit, since those have effects beyond the target.
    blasts: u16,
    pub hit: bool,
    /// The other floor on which an indirect shell burst.
    pub burst_on: Option<u8>,
    pub collapsed: bool,
}

impl Firing {
    pub fn start(attack: &Attack, log: &mut Log<Event>) -> Firing {
        let mut firing = Firing {
            volley: 0,
            step: Step::Done,
            casualties: 0,
            picks: 0,
            pins: 0,
            penetration: Penetration::None,
            damage: DamageRolls::default(),
            blasts: 0,
            hit: false,
            burst_on: None,
            collapsed: false,
        };
        firing.begin_volley(attack, log);
        firing
    }

    /// The volleys of HE or flame that hit.
    pub fn blasts<'a>(&self, attack: &'a Attack) -> impl Iterator<Item = &'a Volley> + use<'a> {
        let blasts = self.blasts;
        (attack.volleys.iter().take(16).zip(0..))
            .filter(move |(_, bit)| blasts >> bit & 1 == 1)
            .map(|it| it.0)
    }

    pub fn wipes_out(&self, attack: &Attack) -> bool {
        self.collapsed || self.casualties >= attack.target.men
    }

    /// What the target faces next, given the `troops` that are left of it.
    pub fn ordeal(&self, attack: &Attack, troops: Troops, log: &mut Log<Event>) -> Ordeal {
        let burnt = self.blasts(attack).any(|volley| volley.effect.flame);
        let check = burnt.then_some(rules::FLAME);
        Ordeal { rules: attack.rules, troops, check, damage: self.damage }
            .after_losing(self.casualties, log)
    }

    fn current<'a>(&self, attack: &'a Attack) -> &'a Volley {
        &attack.volleys[usize::from(self.volley)]
    }

    fn begin_volley(&mut self, attack: &Attack, log: &mut Log<Event>) {
        match attack.volleys.get(usize::from(self.volley)).filter(|_| !self.wipes_out(attack)) {
            None => (self.volley, self.step) = (u8::MAX, Step::Done),
            Some(Volley { to_hit: Some(_), .. }) => self.step = Step::Hit,
            Some(volley) => self.shots_hit(attack, volley.shots, log),
        }
    }

    fn next_volley(&mut self, attack: &Attack, log: &mut Log<Event>) {
        self.volley += 1;
        self.begin_volley(attack, log);
    }

    fn roll_to_hit(&mut self, attack: &Attack, hits: u8, log: &mut Log<Event>) {
        let volley = self.current(attack);
        let Some(need) = &volley.to_hit else { return };
        log.tell(volley.hit_rule(&attack.rules), || {
            let (weapons, shots) = (volley.weapons.clone(), volley.shots);
            let working = volley.remarks.iter().chain(&need.working).copied().collect();
            let firer = attack.firer.unwrap_or(attack.target.unit);
            Event::Unit(
                firer,
                Happening::ToHit {
                    target: attack.target.unit,
                    weapons,
                    shots,
                    need: need.number,
                    hits,
                },
                working,
            )
        });
        if need.number == SIX_THEN_SIX && hits > 0 {
            self.step = Step::Confirm { sixes: hits };
        } else {
            self.shots_hit(attack, hits, log);
        }
    }

    fn shots_hit(&mut self, attack: &Attack, shells: u8, log: &mut Log<Event>) {
        let effect = &self.current(attack).effect;
        if shells == 0 {
            return self.next_volley(attack, log);
        }
        self.hit = true;
        if effect.he > 0 || effect.flame {
            self.blasts |= 1u16.checked_shl(self.volley.into()).unwrap_or(0);
        }
        let (_, top) = attack.exposure.floors;
        if effect.indirect && effect.he > 0 && top > 0 {
            self.step = Step::Burst { floor: Reverse(top), shells };
        } else {
            self.spread(attack, shells, log);
        }
    }

    /// An indirect shell falls through a building until it bursts; the ground floor stops it.
    fn burst(
        &mut self,
        attack: &Attack,
        floor: u8,
        shells: u8,
        bursts: bool,
        log: &mut Log<Event>,
    ) {
        log.unit(rules::HE_INDOORS, attack.target.unit, Happening::ShellBursts { floor, bursts });
        let reached = floor - u8::from(!bursts);
        if !bursts && reached > 0 {
            self.step = Step::Burst { floor: Reverse(reached), shells };
        } else if reached == attack.exposure.floors.0 {
            self.spread(attack, shells, log);
        } else {
            self.burst_on = Some(reached);
            self.next_volley(attack, log);
        }
    }

    fn spread(&mut self, attack: &Attack, shells: u8, log: &mut Log<Event>) {
        match &self.current(attack).effect.spread {
            Spread::OneEach => self.pin(attack, shells, log),
            Spread::Templates(men) => {
                let covered = men.get(usize::from(shells) - 1).or(men.last()).copied().unwrap_or(1);
                self.struck(attack, covered.min(attack.target.men), log);
            }
            Spread::Rolled(hits) if hits.dice().is_none() => {
                self.struck(attack, hits.read(0).saturating_mul(shells), log);
            }
            Spread::Rolled(_) => self.step = Step::Spread { shells: Reverse(shells), hits: 0 },
        }
    }

    fn shell_rolled(
        &mut self,
        attack: &Attack,
        shells: u8,
        so_far: u8,
        total: Reading,
        log: &mut Log<Event>,
    ) {
        let effect = &self.current(attack).effect;
        let Spread::Rolled(handful) = effect.spread else { return };
        let hits = so_far.saturating_add(handful.read(total));
        self.collapsed = effect.he > 0 && handful.read(total) >= COLLAPSE;
        if self.collapsed || shells > 1 {
            log.unit(effect.spread_rule, attack.target.unit, Happening::Hits(hits));
        }
        if self.collapsed {
            self.casualties = attack.target.men;
            self.pin(attack, 0, log);
        } else if shells > 1 {
            self.step = Step::Spread { shells: Reverse(shells - 1), hits };
        } else {
            self.struck(attack, hits, log);
        }
    }

    fn struck(&mut self, attack: &Attack, hits: u8, log: &mut Log<Event>) {
        let effect = &self.current(attack).effect;
        let (hits, working) = effect.after_halving(hits);
        log.worked(effect.spread_rule, attack.target.unit, Happening::Hits(hits), &working);
        self.pin(attack, hits, log);
    }

    fn pin(&mut self, attack: &Attack, hits: u8, log: &mut Log<Event>) {
        let effect = &self.current(attack).effect;
        if self.pins > 0 || effect.pins.most() == 0 {
            self.damage(attack, hits, log);
        } else if effect.pins_only_on.is_some() {
            self.step = Step::PinsAtAll { hits };
        } else {
            self.count_pins(attack, hits, log);
        }
    }

    fn count_pins(&mut self, attack: &Attack, hits: u8, log: &mut Log<Event>) {
        if self.current(attack).effect.pins.dice().is_some() {
            self.step = Step::Pins { hits };
        } else {
            self.place_pins(attack, hits, 0, log);
        }
    }

    fn place_pins(&mut self, attack: &Attack, hits: u8, total: Reading, log: &mut Log<Event>) {
        let (effect, target) = (&self.current(attack).effect, &attack.target);
        let mut working = Modifiers::new();
        self.pins = effect.pins.read(total);
        let unreliable = self.pins > 0 && target.has(Trait::Unreliable);
        working.add(unreliable, rules::UNRELIABLE, "unreliable", 1);
        self.pins += u8::from(unreliable);
        let plated = effect.damage.is_none() && !target.is_armoured();
        working.note(plated, rules::FRONTAL_ARMOUR, "frontal armour stops the bullets");
        working.note(
            effect.he > 0 && attack.rules.switches.old_he,
            rules::OLD_HE,
            "Second Edition HE",
        );
        log.worked(effect.pin_rule, target.unit, Happening::Pins(self.pins), &working);
        self.damage(attack, hits, log);
    }

    fn damage(&mut self, attack: &Attack, hits: u8, log: &mut Log<Event>) {
        let target = &attack.target;
        let exceptional = attack.rules.switches.exceptional_damage && !target.is_vehicle();
        if hits == 0 || self.current(attack).effect.damage.is_none() {
            self.next_volley(attack, log);
        } else if target.is_armoured() || exceptional {
            self.step = Step::Each { hits: Reverse(hits), next: Each::Damage, wounds: 0 };
        } else {
            self.step = Step::Damage { hits };
        }
    }

    fn roll_damage(&mut self, attack: &Attack, wounds: u8, log: &mut Log<Event>) {
        let effect = &self.current(attack).effect;
        let Some(damage) = &effect.damage else { return };
        let rolled = Happening::Damage { need: damage.need.number, damaging: wounds };
        log.worked(rules::DAMAGE, attack.target.unit, rolled, &damage.need.working);
        if wounds > 0 && effect.save.is_some() {
            self.step = Step::Save { wounds };
        } else {
            self.tend(attack, wounds, log);
        }
    }

    fn report_saves(&self, attack: &Attack, saved: u8, log: &mut Log<Event>) {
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
            (Each::Damage, Some(damage)) if attack.target.is_armoured() => {
                let result = damage.penetration(reading);
                let rolled = Happening::Armour { need: damage.need.number, result };
                log.worked(rules::VEHICLE_DAMAGE, unit, rolled, &damage.need.working);
                (result, false)
            }
            (Each::Damage, Some(damage)) => {
                let damages = reading >= damage.need.number.into();
                let rolled =
                    Happening::Damage { need: damage.need.number, damaging: damages.into() };
                log.worked(rules::DAMAGE, unit, rolled, &damage.need.working);
                if reading == 6 {
                    return Continue(Each::Exceptional);
                }
                (if damages { Penetration::Full } else { Penetration::None }, false)
            }
            (Each::Damage, None) => (Penetration::None, false),
            (Each::Exceptional, _) => {
                log.unit(rules::EXCEPTIONAL_DAMAGE, unit, Happening::Exceptional(reading > 0));
                (Penetration::Full, reading > 0)
            }
            (Each::Save { result, exceptional }, _) => {
                self.report_saves(attack, reading as u8, log);
                return Break(if reading > 0 {
                    (Penetration::None, false)
                } else {
                    (result, exceptional)
                });
            }
        };
        if result != Penetration::None && effect.save.is_some() {
            Continue(Each::Save { result, exceptional })
        } else {
            Break((result, exceptional))
        }
    }

    fn each(
        &mut self,
        attack: &Attack,
        hits: u8,
        next: Each,
        mut wounds: u8,
        reading: Reading,
        log: &mut Log<Event>,
    ) {
        let (result, exceptional) = match self.one_hit(attack, next, reading, log) {
            Continue(next) => {
                self.step = Step::Each { hits: Reverse(hits), next, wounds };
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
        if hits > 1 {
            self.step = Step::Each { hits: Reverse(hits - 1), next: Each::Damage, wounds };
        } else {
            self.tend(attack, wounds, log);
        }
    }

    fn tend(&mut self, attack: &Attack, wounds: u8, log: &mut Log<Event>) {
        let tended = attack.exposure.medic_near && !attack.target.is_vehicle();
        if wounds > 0 && tended && self.current(attack).effect.small_arms {
            self.step = Step::Medic { wounds };
        } else {
            self.fall(attack, wounds, log);
        }
    }

    fn fall(&mut self, attack: &Attack, wounds: u8, log: &mut Log<Event>) {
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

impl Procedure for Firing {
    type Context = Attack;
    type Event = Event;

    fn roll(&self, attack: &Attack) -> Option<Roll> {
        let volley = attack.volleys.get(usize::from(self.volley))?;
        let (effect, firer, target) = (&volley.effect, attack.side, attack.target.side);
        let needing = |dice: u8, need: u8| Dice::Successes { dice: dice.into(), need };
        let (purpose, side, dice) = match self.step {
            Step::Hit => {
                ("to hit", firer, needing(volley.shots, volley.to_hit.as_ref()?.number.min(6)))
            }
            Step::Confirm { sixes } => ("second six", firer, needing(sixes, 6)),
            Step::Burst { .. } => ("shell bursts", firer, needing(1, BURSTS_ON)),
            Step::Spread { .. } => match effect.spread {
                Spread::Rolled(hits) => ("hits", firer, hits.dice()?),
                _ => return None,
            },
            Step::PinsAtAll { .. } => ("to pin", firer, needing(1, effect.pins_only_on?)),
            Step::Pins { .. } => ("pins", firer, effect.pins.dice()?),
            Step::Damage { hits } => {
                ("to damage", firer, needing(hits, effect.damage.as_ref()?.need.number))
            }
            Step::Save { wounds } => {
                ("cover save", target, needing(wounds, effect.save.as_ref()?.number))
            }
            Step::Each { next: Each::Damage, .. } => ("to damage", firer, Dice::Face),
            Step::Each { next: Each::Exceptional, .. } => {
                ("exceptional damage", firer, needing(1, 6))
            }
            Step::Each { .. } => ("cover save", target, needing(1, effect.save.as_ref()?.number)),
            Step::Medic { wounds } => ("medic", target, needing(wounds, 6)),
            Step::Done => return None,
        };
        Some(Roll::new(purpose, side, dice))
    }

    fn resolve(&mut self, attack: &Attack, reading: Reading, log: &mut Log<Event>) {
        let (count, target) = (reading as u8, attack.target.unit);
        match self.step {
            Step::Hit => self.roll_to_hit(attack, count, log),
            Step::Confirm { .. } => {
                log.unit(rules::TO_HIT, attack.firer.unwrap_or(target), Happening::Confirms(count));
                self.shots_hit(attack, count, log);
            }
            Step::Burst { floor, shells } => self.burst(attack, floor.0, shells, count > 0, log),
            Step::Spread { shells, hits } => {
                self.shell_rolled(attack, shells.0, hits, reading, log)
            }
            Step::PinsAtAll { .. } if count == 0 => {
                log.unit(rules::VEHICLE_PINS, target, Happening::Pins(0));
                self.next_volley(attack, log);
            }
            Step::PinsAtAll { hits } => {
                log.unit(rules::VEHICLE_PINS, target, Happening::Rattled);
                self.count_pins(attack, hits, log);
            }
            Step::Pins { hits } => self.place_pins(attack, hits, reading, log),
            Step::Damage { .. } => self.roll_damage(attack, count, log),
            Step::Save { wounds } => {
                self.report_saves(attack, count, log);
                self.tend(attack, wounds - count, log);
            }
            Step::Each { hits, next, wounds } => {
                self.each(attack, hits.0, next, wounds, reading, log)
            }
            Step::Medic { wounds } => {
                log.unit(rules::MEDIC, target, Happening::Tended(count));
                self.fall(attack, wounds - count, log);
            }
            Step::Done => {}
        }
    }
}

/// A [`Firing`] that forgets what only the table needs, so that more of its states merge.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outline(pub Firing);

impl Procedure for Outline {
    type Context = Attack;
    type Event = Event;

    fn roll(&self, attack: &Attack) -> Option<Roll> {
        self.0.roll(attack)
    }

    fn resolve(&mut self, attack: &Attack, reading: Reading, log: &mut Log<Event>) {
        let firing = &mut self.0;
        firing.resolve(attack, reading, log);
        // One pick is enough to take the leader.
        firing.picks = firing.picks.min(1);
        if let Step::Each { wounds, .. } = &mut firing.step
            && !attack.exposure.medic_near
        {
            *wounds = (*wounds).min(attack.target.men - firing.casualties);
        }
    }
}
