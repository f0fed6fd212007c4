//! Exact odds, remembered.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sandtable_core::odds::Method;
use sandtable_core::{Log, Side};

use super::bounded_cache::BoundedCache;
use crate::combat::{
    Attack, Exposure, Fight, FightOdds, Firing, Hunt, Need, OrderContext, Ramming, RammingOdds,
    ShotOdds, Troops, Volley, mean_count,
};
use crate::model::{Order, UnitId, Verdict};

/// The most that is remembered of each kind: a few megabytes.
const MOST: usize = 50_000;

/// What a shot does on average.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeanEffect {
    pub destroyed: f32,
    pub casualties: f32,
    pub pins: f32,
    /// The chance of at least one pin.
    pub pinned: f32,
    /// The chance that armour is damaged at all.
    pub damaged: f32,
}

impl MeanEffect {
    fn of(odds: &ShotOdds) -> MeanEffect {
        MeanEffect {
            destroyed: odds.destroyed as f32,
            casualties: odds.mean_casualties() as f32,
            pins: mean_count(&odds.pins) as f32,
            pinned: odds.pinned() as f32,
            damaged: odds.damage.map_or(0.0, |[unharmed, ..]| 1.0 - unharmed as f32),
        }
    }

    fn plus(self, (other, chance): (MeanEffect, f32)) -> MeanEffect {
        MeanEffect {
            destroyed: self.destroyed + chance * other.destroyed,
            casualties: self.casualties + chance * other.casualties,
            pins: self.pins + chance * other.pins,
            pinned: self.pinned + chance * other.pinned,
            damaged: self.damaged + chance * other.damaged,
        }
    }
}

/// How an order test turns out.
#[derive(Clone, Copy, Default)]
pub struct Obedience {
    pub passes: f32,
    /// The mean number of pins removed, counting none for a failure.
    pub pins_shed: f32,
}

#[derive(Default)]
pub struct Exact {
    tests: BoundedCache<Obedience, MOST>,
    shots: BoundedCache<MeanEffect, MOST>,
    firings: BoundedCache<Arc<[(Firing, f32)]>, { MOST / 4 }>,
    aftermaths: BoundedCache<MeanEffect, MOST>,
    fights: BoundedCache<FightOdds, MOST>,
    hunts: BoundedCache<f32, MOST>,
    rammings: BoundedCache<RammingOdds, MOST>,
}

impl Exact {
    pub fn shot(&self, attack: &Attack) -> MeanEffect {
        let key = (anonymous(attack.target), attack.exposure, &attack.nerve, Dice(&attack.volleys));
        self.shots.get(key, || {
            if attack.is_heavy() || attack.volleys.is_empty() {
                return MeanEffect::of(&ShotOdds::of(attack));
            }
            // Whole attacks seldom come up twice, but each of their two halves often does.
            let ends = self.firing(attack);
            let after =
                |(firing, chance): &(Firing, f32)| (self.aftermath(firing, attack), *chance);
            ends.iter().map(after).fold(MeanEffect::default(), MeanEffect::plus)
        })
    }

    /// How the rolls of an attack can end, in which the target's nerve plays no part.
    fn firing(&self, attack: &Attack) -> Arc<[(Firing, f32)]> {
        let (pins, morale_bonus, leader_dead, led_by_vehicle) = Default::default();
        let target =
            Troops { pins, morale_bonus, leader_dead, led_by_vehicle, ..anonymous(attack.target) };
        let Exposure { medic_near, floors, .. } = attack.exposure;
        self.firings.get((target, medic_near, floors, Dice(&attack.volleys)), || {
            let exposure = Exposure { medic_near, floors, ..Exposure::OPEN };
            let attack = &Attack { target, exposure, ..attack.clone() };
            let ends = Firing::start(attack, &mut Log::off()).ends(attack);
            ends.map(|(firing, chance)| (firing, chance as f32)).collect()
        })
    }

    /// What follows such an end, in which the volleys play only a small part.
    fn aftermath(&self, firing: &Firing, attack: &Attack) -> MeanEffect {
        let Exposure { kempeitai_near, bonus_without_officer, .. } = attack.exposure;
        let target =
            (anonymous(attack.target), kempeitai_near, bonus_without_officer, &attack.nerve);
        let is_flamed = firing.blasts(attack).any(|it| it.effect.flame);
        let is_sniped = attack.volleys.iter().any(|it| it.effect.scoped);
        self.aftermaths.get((target, firing, is_flamed, is_sniped), || {
            MeanEffect::of(&ShotOdds::after(firing.clone(), attack))
        })
    }

    pub fn order_test(&self, context: &OrderContext) -> Obedience {
        if !context.needs_test() {
            return Obedience { passes: 1.0, pins_shed: 0.0 };
        }
        // Every field is named, so that a new one cannot be left out of the key unnoticed.
        let OrderContext {
            rules: _,
            troops,
            order,
            assault,
            enemy_within_12,
            commissar_within_6,
            arriving,
            changes,
            fears,
        } = context;
        let circumstances = (enemy_within_12, commissar_within_6, arriving);
        self.tests.get((anonymous(*troops), order, assault, changes, fears, circumstances), || {
            let ends = context.ends(&mut Method::Exact);
            let mut odds = Obedience::default();
            for (end, chance) in ends.iter().filter(|it| it.0.verdict == Verdict::Pass) {
                odds.passes += *chance as f32;
                odds.pins_shed += *chance as f32 * f32::from(context.troops.pins - end.pins);
            }
            odds
        })
    }

    pub fn fight(&self, mut fight: Fight) -> FightOdds {
        // Morale plays no part at close quarters.
        for side in &mut fight.sides {
            side.troops = Troops {
                pins: 0,
                morale_bonus: 0,
                order: side.troops.order.filter(is_down),
                ..side.troops
            };
        }
        self.fights.get((fight.sides, fight.approach, &fight.changes), || FightOdds::of(&fight))
    }

    pub fn ramming(&self, ramming: &Ramming) -> RammingOdds {
        let key = (ramming.vehicles.map(anonymous), &ramming.nerves);
        self.rammings.get(key, || ramming.odds(&mut Method::Exact))
    }

    pub fn hunt(&self, hunt: &Hunt) -> f32 {
        self.hunts.get((hunt.hunters, hunt.armed, hunt.vehicle, &hunt.nerve), || hunt.odds() as f32)
    }
}

/// The same troops as any unit of either side. Their order matters only if it is Down, or through a
/// number that is in the key already.
fn anonymous(troops: Troops) -> Troops {
    Troops { unit: UnitId(0), side: Side::A, order: troops.order.filter(is_down), ..troops }
}

fn is_down(order: &Order) -> bool {
    *order == Order::Down
}

/// Volleys without the working behind their numbers.
struct Dice<'a>(&'a [Volley]);

impl Hash for Dice<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for volley in self.0 {
            let to_hit = volley.to_hit.as_ref().map(Need::numbers);
            (volley.shots, to_hit, volley.effect.numbers()).hash(state);
        }
    }
}
