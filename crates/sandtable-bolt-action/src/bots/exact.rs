//! Exact odds, remembered.

use super::bounded_cache::BoundedCache;
use crate::combat::{Attack, Fight, FightOdds, Hunt, ShotOdds, Troops, mean_count};
use crate::model::Order;

/// The most that is remembered of each kind: a few megabytes.
const MOST: usize = 100_000;

/// What a shot does on average.
#[derive(Clone, Copy)]
pub struct MeanEffect {
    pub destroyed: f32,
    pub casualties: f32,
    pub pins: f32,
    /// The chance that armour is damaged at all.
    pub damaged: f32,
}

#[derive(Default)]
pub struct Exact {
    shots: BoundedCache<MeanEffect, MOST>,
    fights: BoundedCache<FightOdds, MOST>,
    hunts: BoundedCache<f32, MOST>,
}

impl Exact {
    pub fn shot(&self, attack: &Attack) -> MeanEffect {
        let volleys = attack.volleys.iter();
        let dice = volleys.map(|it| (it.shots, it.to_hit.as_ref().map(|it| it.number), &it.effect));
        let key = (at_rest(attack.target), attack.exposure, dice.collect::<Vec<_>>());
        self.shots.get(key, || {
            let odds = ShotOdds::of(attack);
            MeanEffect {
                destroyed: odds.destroyed as f32,
                casualties: odds.mean_casualties() as f32,
                pins: mean_count(&odds.pins) as f32,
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
