//! The exact odds of an attack and all that follows from it.

use sandtable_core::Log;
use sandtable_core::odds::Method;
use serde::Serialize;
use ts_rs::TS;

use super::{Aftermath, Attack, Firing, Resolution, Spread, Troops};
use crate::model::Fate;

/// In a list, entry k is the chance of exactly k.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ShotOdds {
    /// Placed by the hits.
    pub pins: Vec<f64>,
    pub casualties: Vec<f64>,
    /// The unit is gone: by casualties, rout, a failed check or a damage result.
    pub destroyed: f64,
    /// Against armour, the worst that it suffers: none, superficial, full or massive.
    pub damage: Option<[f64; 4]>,
    #[serde(skip)]
    pub fates: Fates,
}

/// How a unit comes out of an attack. Exactly one of these happens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fates {
    pub fights_on: f64,
    /// A vehicle that a damage result has sent Down, but that can still move.
    pub stunned: f64,
    pub immobilised: f64,
    /// Every man is lost, or the vehicle is knocked out.
    pub killed: f64,
    pub fails_check: f64,
    pub routed: f64,
    /// The mean number of men, other than casualties, who are lost when the unit is destroyed.
    men_gone: f64,
}

impl Attack {
    /// The most hits that could do damage, counting a template as one.
    pub fn most_hits(&self) -> u32 {
        let harmful = self.volleys.iter().filter(|volley| volley.effect.damage.is_some());
        let hits = harmful.map(|volley| match volley.effect.spread {
            Spread::Rolled(hits) => u32::from(volley.shots) * u32::from(hits.most()),
            _ => volley.shots.into(),
        });
        hits.sum()
    }
}

impl ShotOdds {
    pub fn of(attack: &Attack) -> ShotOdds {
        let mut odds = ShotOdds::default();
        odds.add(attack, 1.0, &mut Method::Exact);
        odds
    }

    /// Given that its rolls have come to `firing`.
    pub fn after(firing: Firing, attack: &Attack) -> ShotOdds {
        let mut odds = ShotOdds::default();
        odds.add_walked(Resolution { firing, aftermath: None }, attack, 1.0, &mut Method::Exact);
        odds
    }

    /// Counts in an attack that is made with chance `made`.
    pub fn add(&mut self, attack: &Attack, made: f64, method: &mut Method) {
        self.add_from(Resolution::start(attack, &mut Log::off()), attack, made, method);
    }

    /// The mean number of men that the target has yet to lose, counting all of them if it is
    /// destroyed, once the rolls have got as far as `progress`.
    pub fn mean_loss(progress: Resolution, attack: &Attack) -> f64 {
        let removed = progress.aftermath.as_ref().map_or(0, |_| progress.firing.casualties);
        let mut odds = ShotOdds::default();
        odds.add_from(progress, attack, 1.0, &mut Method::Exact);
        odds.mean_casualties() + odds.fates.men_gone - f64::from(removed)
    }

    pub fn mean_casualties(&self) -> f64 {
        mean_count(&self.casualties)
    }

    /// The chance of at least one pin.
    pub fn pinned(&self) -> f64 {
        self.pins.iter().skip(1).sum()
    }

    fn add_from(&mut self, start: Resolution, attack: &Attack, made: f64, method: &mut Method) {
        if !matches!(method, Method::Exact) || start.aftermath.is_some() {
            self.add_walked(start, attack, made, method);
        } else if attack.is_heavy() {
            self.add_heavy(start.firing, attack, made);
        } else {
            // Many runs of dice end alike, and what follows is then worked out once.
            for (firing, chance) in start.firing.ends(attack) {
                let rest = Resolution { firing, aftermath: None };
                self.add_walked(rest, attack, made * chance, method);
            }
        }
    }

    /// Roll by roll.
    pub fn add_walked(
        &mut self,
        start: Resolution,
        attack: &Attack,
        made: f64,
        method: &mut Method,
    ) {
        let target = &attack.target;
        for (firing, aftermath, chance) in start.ends(attack, made, method) {
            let casualties = if target.is_vehicle() { 0 } else { firing.casualties };
            count(&mut self.pins, firing.pins, chance);
            count(&mut self.casualties, casualties, chance);
            if target.is_armoured() {
                self.damage.get_or_insert_default()[firing.penetration as usize] += chance;
            }
            self.fates.add(&aftermath, target.men - casualties, chance);
        }
        self.destroyed = self.fates.destroyed();
    }

    /// The same, by the faster way for heavy fire.
    pub fn add_heavy(&mut self, start: Firing, attack: &Attack, made: f64) {
        let stopped =
            Attack { target: Troops { immobilised: true, ..attack.target }, ..attack.clone() };
        for (firing, late) in start.heavy_ends(attack) {
            let mut wrecking = firing.clone();
            wrecking.casualties = attack.target.men;
            for (firing, attack, chance) in [
                (firing.clone(), attack, late.mobile),
                (firing, &stopped, late.immobilised),
                (wrecking, attack, late.knocked_out),
            ] {
                if chance > 0.0 {
                    let rest = Resolution { firing, aftermath: None };
                    self.add_walked(rest, attack, made * chance, &mut Method::Exact);
                }
            }
        }
    }
}

/// The mean of a count, given the chance of each value from 0 up.
pub fn mean_count(chances: &[f64]) -> f64 {
    chances.iter().zip(0..).map(|(chance, count)| chance * f64::from(count)).sum()
}

fn count(chances: &mut Vec<f64>, value: u8, chance: f64) {
    chances.resize(chances.len().max(usize::from(value) + 1), 0.0);
    chances[usize::from(value)] += chance;
}

impl Fates {
    pub fn destroyed(&self) -> f64 {
        self.killed + self.fails_check + self.routed
    }

    fn add(&mut self, end: &Aftermath, survivors: u8, chance: f64) {
        *match end.fate {
            Some(Fate::Routed) => &mut self.routed,
            Some(Fate::Broke) => &mut self.fails_check,
            Some(_) => &mut self.killed,
            None if end.immobilised => &mut self.immobilised,
            None if end.stunned => &mut self.stunned,
            None => &mut self.fights_on,
        } += chance;
        self.men_gone += end.fate.map_or(0.0, |_| chance * f64::from(survivors));
    }
}
