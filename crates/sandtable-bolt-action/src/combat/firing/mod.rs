//! The rolls of an [`Attack`], volley by volley: hit, pin, damage, save (BA-SHOOT-1).

mod heavy;
mod hits;
mod wounds;

use std::cmp::Reverse;

use sandtable_core::odds::{Procedure, walk};
use sandtable_core::{Dice, Log, Reading, Roll};

use super::{Attack, DamageRolls, Spread, Volley};
use crate::model::{Event, Happening, Penetration, Report, rules};

const BURSTS_ON: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum FiringStep {
    #[default]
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
    // Hit by hit, when the face matters: against armour, or for exceptional damage.
    Each {
        hits: Reverse<u8>,
        next: Each,
        wounds: u8,
        spent: Spent,
    },
    Medic {
        wounds: u8,
    },
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Each {
    /// `again` if the die has been rolled once already.
    Damage {
        again: bool,
    },
    Exceptional,
    Save {
        result: Penetration,
        exceptional: bool,
        again: bool,
    },
}

/// How many failed dice a volley has re-rolled by count, hit by hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Spent {
    damage: u8,
    saves: u8,
}

impl Each {
    const FIRST: Each = Each::Damage { again: false };
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Firing {
    volley: u8,
    step: FiringStep,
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
        let mut firing = Firing { damage: attack.damage, ..Firing::default() };
        firing.begin_volley(attack, log);
        firing
    }

    /// Every way that the rest of its rolls can end, with its chance.
    pub fn ends(self, attack: &Attack) -> impl Iterator<Item = (Firing, f64)> + use<> {
        let ends = walk(Alone(self), attack);
        ends.into_iter().map(|(Alone(firing), chance)| (firing, chance))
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

    pub(super) fn is_done(&self) -> bool {
        self.step == FiringStep::Done
    }

    /// Forgets what only the table needs, so that more states merge when odds are worked out.
    pub(super) fn forget_details(&mut self, attack: &Attack) {
        // One pick is enough to take the leader.
        self.picks = self.picks.min(1);
        if let FiringStep::Each { wounds, .. } = &mut self.step
            && !attack.exposure.medic_near
        {
            *wounds = (*wounds).min(attack.target.men - self.casualties);
        }
    }

    fn current<'a>(&self, attack: &'a Attack) -> &'a Volley {
        &attack.volleys[usize::from(self.volley)]
    }

    fn begin_volley(&mut self, attack: &Attack, log: &mut Log<Event>) {
        match attack.volleys.get(usize::from(self.volley)).filter(|_| !self.wipes_out(attack)) {
            None => (self.volley, self.step) = (u8::MAX, FiringStep::Done),
            Some(Volley { to_hit: Some(_), .. }) => self.step = FiringStep::Hit,
            Some(volley) => self.shots_hit(attack, volley.shots, log),
        }
    }

    fn next_volley(&mut self, attack: &Attack, log: &mut Log<Event>) {
        self.volley += 1;
        self.begin_volley(attack, log);
    }

    pub(super) fn roll(&self, attack: &Attack) -> Option<Roll> {
        let volley = attack.volleys.get(usize::from(self.volley))?;
        let (effect, firer, target) = (&volley.effect, attack.side, attack.target.side);
        let needing = |dice: u8, need: u8| Dice::Successes { dice: dice.into(), need };
        let (purpose, side, dice) = match self.step {
            FiringStep::Hit => ("to hit", firer, volley.to_hit.as_ref()?.dice(volley.shots)),
            FiringStep::Confirm { sixes } => ("second six", firer, needing(sixes, 6)),
            FiringStep::Burst { .. } => ("shell bursts", firer, needing(1, BURSTS_ON)),
            FiringStep::Spread { .. } => match effect.spread {
                Spread::Rolled(hits) => ("hits", firer, hits.dice()?),
                _ => return None,
            },
            FiringStep::PinsAtAll { .. } => ("to pin", firer, needing(1, effect.pins_only_on?)),
            FiringStep::Pins { .. } => ("pins", firer, effect.pins.dice()?),
            FiringStep::Damage { hits } => {
                ("to damage", firer, effect.damage.as_ref()?.need.dice(hits))
            }
            FiringStep::Save { wounds } => {
                ("cover save", target, effect.save.as_ref()?.dice(wounds))
            }
            FiringStep::Each { next: Each::Damage { .. }, .. } => ("to damage", firer, Dice::Face),
            FiringStep::Each { next: Each::Exceptional, .. } => {
                ("exceptional damage", firer, needing(1, 6))
            }
            // Whether a die is rolled again depends on its face.
            FiringStep::Each { .. } if !effect.save.as_ref()?.reroll.is_none() => {
                ("cover save", target, Dice::Face)
            }
            FiringStep::Each { .. } => {
                ("cover save", target, needing(1, effect.save.as_ref()?.number))
            }
            FiringStep::Medic { wounds } => {
                ("medic", target, needing(wounds, attack.medic_need(effect)?))
            }
            FiringStep::Done => return None,
        };
        Some(Roll::new(purpose, side, dice))
    }

    pub(super) fn resolve(&mut self, attack: &Attack, reading: Reading, log: &mut Log<Event>) {
        let (count, target) = (reading as u8, attack.target.unit);
        match self.step {
            FiringStep::Hit => self.roll_to_hit(attack, count, log),
            FiringStep::Confirm { .. } => {
                log.unit(
                    rules::TO_HIT,
                    attack.firer.unwrap_or(target),
                    Happening::Confirms { target, hits: count },
                );
                self.shots_hit(attack, count, log);
            }
            FiringStep::Burst { floor, shells } => {
                self.burst(attack, floor.0, shells, count > 0, log)
            }
            FiringStep::Spread { shells, hits } => {
                self.shell_rolled(attack, shells.0, hits, reading, log)
            }
            FiringStep::PinsAtAll { .. } if count == 0 => {
                let working = &self.current(attack).effect.pin_remarks;
                log.worked(rules::VEHICLE_PINS, target, Happening::Pins(0), working);
                self.next_volley(attack, log);
            }
            FiringStep::PinsAtAll { hits } => {
                log.unit(rules::VEHICLE_PINS, target, Happening::Rattled);
                self.count_pins(attack, hits, log);
            }
            FiringStep::Pins { hits } => self.place_pins(attack, hits, reading, log),
            FiringStep::Damage { .. } => self.roll_damage(attack, count, log),
            FiringStep::Save { wounds } => {
                self.report_saves(attack, count, log);
                self.tend(attack, wounds - count, log);
            }
            FiringStep::Each { .. } => self.each(attack, reading, log),
            FiringStep::Medic { wounds } => {
                log.unit(rules::MEDIC, target, Happening::Tended(count));
                self.fall(attack, wounds - count, log);
            }
            FiringStep::Done => {}
        }
    }
}

/// A firing that is walked for its odds, with nothing after it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Alone(Firing);

impl Procedure for Alone {
    type Context = Attack;
    type Event = Event;

    fn roll(&self, attack: &Attack) -> Option<Roll> {
        self.0.roll(attack)
    }

    fn resolve(&mut self, attack: &Attack, reading: Reading, log: &mut Log<Event>) {
        self.0.resolve(attack, reading, log);
        self.0.forget_details(attack);
    }
}
