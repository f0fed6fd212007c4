//! Exact odds, remembered.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::assault::{Fight, FightOdds, Hunt};
use crate::decision::Order;
use crate::shooting::{Attack, ShotOdds};
use crate::troops::Troops;

/// A long run forgets everything at this many entries, so that its memory stays bounded.
const MOST_REMEMBERED: usize = 400_000;

/// What a shot does on average.
#[derive(Clone, Copy)]
pub struct Toll {
    pub destroyed: f32,
    pub casualties: f32,
    pub pins: f32,
    /// The chance that armour is damaged at all.
    pub damaged: f32,
}

/// Results by a 64-bit fingerprint of what they depend on, since an attack itself is kilobytes.
struct Shelf<T>(RefCell<FxHashMap<u64, T>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Shelf(RefCell::default())
    }
}

impl<T: Copy> Shelf<T> {
    fn get(&self, key: impl Hash, work_out: impl FnOnce() -> T) -> T {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let mut entries = self.0.borrow_mut();
        if entries.len() >= MOST_REMEMBERED {
            entries.clear();
        }
        *entries.entry(hasher.finish()).or_insert_with(work_out)
    }
}

#[derive(Default)]
pub struct Exact {
    shots: Shelf<Toll>,
    fights: Shelf<FightOdds>,
    hunts: Shelf<f32>,
}

impl Exact {
    pub fn shot(&self, attack: &Attack) -> Toll {
        let volleys = attack.volleys.iter();
        let dice = volleys.map(|it| (it.shots, it.to_hit.as_ref().map(|it| it.number), &it.effect));
        let key = (at_rest(attack.target), attack.exposure, dice.collect::<Vec<_>>());
        self.shots.get(key, || {
            let odds = ShotOdds::of(attack);
            let pins = odds.pins.iter().zip(0..).map(|(chance, pins)| chance * f64::from(pins));
            Toll {
                destroyed: odds.destroyed as f32,
                casualties: odds.mean_casualties() as f32,
                pins: pins.sum::<f64>() as f32,
                damaged: odds.damage.map_or(0.0, |[unharmed, ..]| 1.0 - unharmed as f32),
            }
        })
    }

    pub fn fight(&self, mut fight: Fight) -> FightOdds {
        // Morale plays no part at close quarters.
        for side in &mut fight.sides {
            side.troops = Troops { pins: 0, morale_bonus: 0, ..at_rest(side.troops) };
        }
        self.fights.get((fight.sides, fight.approach), || FightOdds::of(&fight))
    }

    pub fn hunt(&self, hunt: &Hunt) -> f32 {
        self.hunts.get((hunt.hunters, hunt.armed, hunt.vehicle), || hunt.odds() as f32)
    }
}

/// Of a target's order, the dice care only whether it is Down.
fn at_rest(troops: Troops) -> Troops {
    Troops { order: troops.order.filter(|&order| order == Order::Down), ..troops }
}
