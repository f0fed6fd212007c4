//! A faster way to the exact ends of a [`Firing`] that has too many states to walk roll by roll.
//!
//! It takes the same steps, with two savings. Each volley is walked once, and its outcomes are
//! added to every state that the earlier volleys can leave. And only the first few rolls on the
//! damage table are left to the aftermath. Each adds a pin, so the later ones meet a crew whose
//! morale is at its lowest: their order cannot matter, and they are resolved as they come.

use std::collections::BTreeMap;

use sandtable_core::odds::Method;
use sandtable_core::{Log, Reading};

use super::{Firing, FiringStep};
use crate::combat::{Attack, DamageRolls, Resolution, Troops, morale_check, routs};
use crate::model::{Fate, Penetration};

/// Up to these, the plain walk is as quick.
const FEW_HITS: u32 = 64;
const FEW_HITS_ON_A_VEHICLE: u32 = 14;
const FEW_BLASTS: usize = 3;
/// More than any morale can bear.
const CRUSHING_PINS: u8 = 40;

impl Attack {
    pub(in crate::combat) fn is_heavy(&self) -> bool {
        let blasts = self.volleys.iter().filter(|it| it.effect.he > 0 || it.effect.flame);
        let few = if self.target.is_vehicle() { FEW_HITS_ON_A_VEHICLE } else { FEW_HITS };
        self.most_hits() > few || blasts.count() > FEW_BLASTS
    }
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
        let attack = Attack { damage, ..Attack::without_fire(attack.rules, troops) };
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

struct Walker<'a> {
    attack: &'a Attack,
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
            (morale_check(&troops, &attack.rules.switches).number, routs(&troops))
        };
        let is_enough =
            |rolls: &u8| morale(attack.target.pins.saturating_add(*rolls)) == morale(CRUSHING_PINS);
        let volleys = attack.volleys.iter().zip(0..u16::BITS);
        Walker {
            attack,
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
        // Later volleys sort last, so they are all that is left when the first is one of them.
        while let Some(first) = open.first_entry().filter(|it| it.key().volley == volley)
            && let Some(roll) = first.key().roll(self.attack)
        {
            let (state, chance) = first.remove_entry();
            for (reading, &share) in roll.dice.known_chances().iter().enumerate() {
                if share > 0.0 {
                    let mut next = state.clone();
                    next.resolve(self.attack, reading as Reading, &mut Log::off());
                    next.forget_details(self.attack);
                    self.add(&mut open, next, chance.and(LateDamage::nothing(share)));
                }
            }
        }
        open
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
