//! A faster way to the exact ends of a [`Firing`] that has too many states to walk roll by roll.
//!
//! It takes the same steps, with three savings:
//! - Each volley is walked once, and its outcomes are added to every state that the earlier volleys
//!   can leave.
//! - Hits that are rolled one by one are first thinned to those that damage and are not saved. Such
//!   a die is as likely to show one damaging face as another, whatever was re-rolled.
//! - Only the first few rolls on the damage table are left to the aftermath. Each adds a pin, so the
//!   later ones meet a crew whose morale is at its lowest: their order cannot matter, and they are
//!   resolved as they come.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sandtable_core::odds::Method;
use sandtable_core::{Dice, Log, Reading, Reroll};

use super::{Each, Firing, FiringStep, Spent};
use crate::combat::{Attack, DamageRolls, Effect, Need, Resolution, Troops, morale_check, routs};
use crate::model::{Fate, Penetration};

/// Up to these, the plain walk is as quick.
const FEW_HITS: u32 = 64;
const FEW_HITS_ON_A_VEHICLE: u32 = 14;
const FEW_HITS_WITH_A_COUNT: u32 = 4;
const FEW_BLASTS: usize = 3;
/// More than any morale can bear.
const CRUSHING_PINS: u8 = 40;

impl Attack {
    pub(crate) fn is_heavy(&self) -> bool {
        let blasts = self.volleys.iter().filter(|it| it.effect.he > 0 || it.effect.flame);
        let few = match self.target.is_vehicle() {
            _ if self.rolls_hit_by_hit() && self.counts_rerolls() => FEW_HITS_WITH_A_COUNT,
            true => FEW_HITS_ON_A_VEHICLE,
            false => FEW_HITS,
        };
        self.most_hits() > few || blasts.count() > FEW_BLASTS
    }

    /// Whether a rule re-rolls only so many failed dice to damage or to save.
    fn counts_rerolls(&self) -> bool {
        self.volleys.iter().any(|volley| {
            let Effect { damage, save, .. } = &volley.effect;
            damage.iter().map(|it| &it.need).chain(save).any(|need| need.reroll.count > 0)
        })
    }

    /// The attack as it is for hits that are known to get through.
    fn thinned(&self) -> Attack {
        let mut attack = self.clone();
        for volley in &mut attack.volleys {
            volley.effect.save = None;
            if let Some(damage) = &mut volley.effect.damage {
                damage.need.reroll = Reroll::default();
            }
        }
        attack
    }
}

/// Entry k is the chance that exactly k of `hits` damage and are not saved.
fn getting_through(effect: &Effect, hits: u8, spent: Spent) -> Vec<f64> {
    let roll = |need: &Need, dice: usize, spent: u8| {
        let reroll = Reroll { count: need.reroll.count - spent, ..need.reroll };
        Dice::successes(dice as u16, need.number, reroll).known_chances()
    };
    let Some(damage) = &effect.damage else { return vec![1.0] };
    let damaging = roll(&damage.need, hits.into(), spent.damage);
    let Some(save) = &effect.save else { return damaging.into_owned() };
    let mut through = vec![0.0; damaging.len()];
    for (wounds, chance) in damaging.iter().enumerate() {
        for (saved, share) in roll(save, wounds, spent.saves).iter().enumerate() {
            through[wounds - saved] += chance * share;
        }
    }
    through
}

/// The chance of a state, split by what the later damage rolls did to the vehicle.
#[derive(Clone, Copy, Default)]
pub struct LateDamage {
    pub mobile: f64,
    pub immobilised: f64,
    pub knocked_out: f64,
}

impl LateDamage {
    fn nothing(chance: f64) -> LateDamage {
        LateDamage { mobile: chance, ..LateDamage::default() }
    }

    /// To be immobilised twice is to be knocked out (BA-VEH-5).
    fn and(self, other: LateDamage) -> LateDamage {
        LateDamage {
            mobile: self.mobile * other.mobile,
            immobilised: self.mobile * other.immobilised + self.immobilised * other.mobile,
            knocked_out: self.mobile * other.knocked_out
                + self.immobilised * (other.immobilised + other.knocked_out)
                + self.knocked_out * (other.mobile + other.immobilised + other.knocked_out),
        }
    }

    /// The chances for one `roll`, made with the crew's morale at its lowest.
    fn of(roll: DamageRoll, attack: &Attack) -> LateDamage {
        let troops = Troops { pins: CRUSHING_PINS, ..attack.target };
        let damage = with_roll(DamageRolls::NONE, roll);
        let attack = Attack {
            damage,
            nerve: attack.nerve.clone(),
            ..Attack::without_fire(attack.rules, troops)
        };
        let start = Resolution::start(&attack, &mut Log::off());
        let mut late = LateDamage::default();
        for (_, end, chance) in start.ends(&attack, 1.0, &mut Method::Exact) {
            *match end.fate {
                Some(Fate::KnockedOut) => &mut late.knocked_out,
                _ if end.immobilised && !troops.immobilised => &mut late.immobilised,
                _ => &mut late.mobile,
            } += chance;
        }
        late
    }
}

type States = BTreeMap<Firing, LateDamage>;

/// Takes the first of `states` if it is still in `volley`. Later volleys sort last.
fn pop_in(states: &mut States, volley: u8) -> Option<(Firing, LateDamage)> {
    let is_open = |state: &Firing| state.volley == volley && !state.is_done();
    Some(states.first_entry().filter(|first| is_open(first.key()))?.remove_entry())
}

struct Walker<'a> {
    attack: &'a Attack,
    thinned: Attack,
    /// How many rolls on the damage table are left to the aftermath.
    kept: u8,
    /// What each kind of roll does beyond those.
    late: [[LateDamage; 2]; 2],
    /// The bits of [`Firing::blasts`] that stand for flame.
    flames: u16,
}

impl Firing {
    /// Every way that it can finish, without the details that only the table needs.
    pub(in crate::combat) fn heavy_ends(self, attack: &Attack) -> Vec<(Firing, LateDamage)> {
        let walker = Walker::new(attack);
        let mut open = walker.volley(self);
        let mut volleys = BTreeMap::new();
        let mut ends = Vec::new();
        while let Some((state, chance)) = open.pop_first() {
            if state.step == FiringStep::Done {
                ends.push((state, chance));
                continue;
            }
            let outcomes =
                volleys.entry(blank(&state)).or_insert_with_key(|it| walker.volley(it.clone()));
            for (outcome, share) in outcomes {
                walker.add(&mut open, walker.laid_over(&state, outcome), chance.and(*share));
            }
        }
        ends
    }
}

/// Whether a roll on the damage table is for full damage, and whether from above.
type DamageRoll = (bool, bool);

/// In the order in which they are taken.
fn one_by_one(mut rolls: DamageRolls) -> impl Iterator<Item = DamageRoll> {
    std::iter::from_fn(move || (!rolls.is_empty()).then(|| rolls.take()))
}

fn with_roll(mut rolls: DamageRolls, (full, from_above): DamageRoll) -> DamageRolls {
    rolls.add(if full { Penetration::Full } else { Penetration::Superficial }, from_above);
    rolls
}

/// `state` with only what can change the rolls of the next volley.
fn blank(state: &Firing) -> Firing {
    Firing {
        casualties: state.casualties.min(1),
        pins: state.pins.min(1),
        picks: 0,
        penetration: Penetration::None,
        damage: DamageRolls::default(),
        blasts: 0,
        ..*state
    }
}

impl Walker<'_> {
    fn new(attack: &Attack) -> Walker<'_> {
        let morale = |pins: u8| {
            let troops = Troops { pins, ..attack.target };
            (morale_check(&troops, &attack.rules, &attack.nerve).number, routs(&troops))
        };
        let is_enough =
            |rolls: &u8| morale(attack.target.pins.saturating_add(*rolls)) == morale(CRUSHING_PINS);
        let volleys = attack.volleys.iter().zip(0..u16::BITS);
        Walker {
            attack,
            thinned: attack.thinned(),
            kept: (1..CRUSHING_PINS).find(is_enough).unwrap_or(CRUSHING_PINS),
            late: [false, true]
                .map(|full| [false, true].map(|above| LateDamage::of((full, above), attack))),
            flames: volleys.filter(|(it, _)| it.effect.flame).map(|(_, bit)| 1 << bit).sum(),
        }
    }

    /// Follows `start` to the end of its volley.
    fn volley(&self, start: Firing) -> States {
        let volley = start.volley;
        let mut open = States::from([(start, LateDamage::nothing(1.0))]);
        let mut through = States::new();
        while let Some((state, chance)) = pop_in(&mut open, volley) {
            if let FiringStep::Each { next: Each::FIRST, .. } = state.step {
                self.thin(&state, chance, &mut through);
            } else if let Some(roll) = state.roll(self.attack) {
                self.step(self.attack, &state, chance, &roll.dice.known_chances(), &mut open);
            }
        }
        while let Some((state, chance)) = pop_in(&mut through, volley) {
            if let FiringStep::Each { next: Each::FIRST, .. } = state.step
                && let Some(damage) = &state.current(self.attack).effect.damage
            {
                let mut faces = [0.0; 7];
                let need = damage.need.number;
                faces[usize::from(need)..].fill(1.0 / f64::from(7 - need));
                self.step(&self.thinned, &state, chance, &faces, &mut through);
            } else if let Some(roll) = state.roll(&self.thinned) {
                self.step(&self.thinned, &state, chance, &roll.dice.known_chances(), &mut through);
            }
        }
        for (state, chance) in through {
            self.add(&mut open, state, chance);
        }
        open
    }

    /// Adds to `states` what each reading of the next roll makes of `state`.
    fn step(
        &self,
        attack: &Attack,
        state: &Firing,
        chance: LateDamage,
        readings: &[f64],
        states: &mut States,
    ) {
        for (reading, &share) in readings.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let mut next = state.clone();
            next.resolve(attack, reading as Reading, &mut Log::off());
            next.forget_details(attack);
            self.add(states, next, chance.and(LateDamage::nothing(share)));
        }
    }

    /// Adds `state` to `states` for each number of its hits that may get through.
    fn thin(&self, state: &Firing, chance: LateDamage, states: &mut States) {
        let FiringStep::Each { hits, next, wounds, spent } = state.step else { return };
        let counts = getting_through(&state.current(self.attack).effect, hits.0, spent);
        for (left, &share) in counts.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let mut thinned = state.clone();
            if left == 0 {
                thinned.tend(self.attack, wounds, &mut Log::off());
            } else {
                let hits = Reverse(left as u8);
                thinned.step = FiringStep::Each { hits, next, wounds, spent: Spent::default() };
            }
            thinned.forget_details(self.attack);
            self.add(states, thinned, chance.and(LateDamage::nothing(share)));
        }
    }

    /// `state`, after a volley that took its [`blank`] to `outcome`.
    fn laid_over(&self, state: &Firing, outcome: &Firing) -> Firing {
        let earlier = state.casualties - blank(state).casualties;
        let mut next = Firing {
            casualties: outcome.casualties.saturating_add(earlier).min(self.attack.target.men),
            pins: if state.pins > 0 { state.pins } else { outcome.pins },
            picks: state.picks.max(outcome.picks),
            penetration: state.penetration.max(outcome.penetration),
            damage: one_by_one(outcome.damage).fold(state.damage, with_roll),
            blasts: state.blasts | outcome.blasts,
            ..*outcome
        };
        if next.wipes_out(self.attack) {
            next.begin_volley(self.attack, &mut Log::off());
        }
        next
    }

    fn add(&self, states: &mut States, mut state: Firing, mut chance: LateDamage) {
        let mut rolls = one_by_one(state.damage);
        state.damage =
            rolls.by_ref().take(self.kept.into()).fold(DamageRolls::default(), with_roll);
        for (full, from_above) in rolls {
            chance = chance.and(self.late[usize::from(full)][usize::from(from_above)]);
        }
        // Of the blasts, the target cares only whether any was flame.
        state.blasts = if state.blasts & self.flames == 0 { 0 } else { self.flames };
        state.burst_on = None;
        let sum = states.entry(state).or_default();
        sum.mobile += chance.mobile;
        sum.immobilised += chance.immobilised;
        sum.knocked_out += chance.knocked_out;
    }
}
