//! The exact odds of an attack and all that follows from it.

use sandtable_core::Log;
use sandtable_core::odds::Method;
use serde::Serialize;
use ts_rs::TS;

use super::firing::Outline;
use super::{
    Aftermath, Attack, Firing, GreenTest, MoraleContext, Spread, Succession, Troops, routs,
};
use crate::model::{Fate, Trait};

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
    /// Summed from the men lost with the unit, beyond its casualties.
    pub(crate) men_gone: f64,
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
    /// A firer who may pick a casualty is taken to pick the leader.
    pub fn of(attack: &Attack) -> ShotOdds {
        let mut odds = ShotOdds::default();
        odds.add(attack, 1.0, &mut Method::Exact);
        odds
    }

    /// Counts in an attack that is made with chance `made`.
    pub fn add(&mut self, attack: &Attack, made: f64, method: &mut Method) {
        self.add_from(Firing::start(attack, &mut Log::off()), attack, made, method);
    }

    /// The mean number of men that the target loses, counting all of them if it is destroyed,
    /// once the rolls have got as far as `firing`.
    pub fn mean_loss(firing: Firing, attack: &Attack) -> f64 {
        let mut odds = ShotOdds::default();
        odds.add_from(firing, attack, 1.0, &mut Method::Exact);
        odds.mean_casualties() + odds.fates.men_gone
    }

    pub fn mean_casualties(&self) -> f64 {
        mean_count(&self.casualties)
    }

    fn add_from(&mut self, start: Firing, attack: &Attack, made: f64, method: &mut Method) {
        if matches!(method, Method::Exact) && attack.is_heavy() {
            self.add_heavy(start, attack, made);
        } else {
            self.add_walked(start, attack, made, method);
        }
    }

    pub(crate) fn add_walked(
        &mut self,
        start: Firing,
        attack: &Attack,
        made: f64,
        method: &mut Method,
    ) {
        for (Outline(firing), chance) in method.follow(Outline(start), attack, made) {
            self.add_end(&firing, attack, chance, method);
        }
    }

    pub(crate) fn add_heavy(&mut self, start: Firing, attack: &Attack, made: f64) {
        let stopped =
            Attack { target: Troops { immobilised: true, ..attack.target }, ..attack.clone() };
        for (firing, settled) in start.heavy_ends(attack) {
            let mut wrecking = firing.clone();
            wrecking.casualties = attack.target.men;
            for (firing, attack, chance) in [
                (&firing, attack, settled.mobile),
                (&firing, &stopped, settled.immobilised),
                (&wrecking, attack, settled.knocked_out),
            ] {
                if chance > 0.0 {
                    self.add_end(firing, attack, made * chance, &mut Method::Exact);
                }
            }
        }
    }

    fn add_end(&mut self, firing: &Firing, attack: &Attack, chance: f64, method: &mut Method) {
        let target = &attack.target;
        let casualties = if target.is_vehicle() { 0 } else { firing.casualties };
        count(&mut self.pins, firing.pins, chance);
        count(&mut self.casualties, casualties, chance);
        if target.is_armoured() {
            self.damage.get_or_insert_default()[firing.penetration as usize] += chance;
        }
        let destroyed = self.fates.destroyed();
        self.fates.after_firing(attack, firing, chance, method);
        self.destroyed = self.fates.destroyed();
        self.fates.men_gone += (self.destroyed - destroyed) * f64::from(target.men - casualties);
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

    fn after_firing(&mut self, attack: &Attack, firing: &Firing, chance: f64, method: &mut Method) {
        let (target, switches) = (&attack.target, &attack.rules.switches);
        let leader_picked = firing.picks > 0 && !target.leader_dead;
        if firing.wipes_out(attack)
            || leader_picked && target.is_team && switches.exceptional_damage
        {
            self.killed += chance;
            return;
        }
        let (men, pins) = (target.men - firing.casualties, target.pins.saturating_add(firing.pins));
        let mut go_on = |leader_falls: bool, chance: f64, method: &mut Method| {
            let leader_dead = target.leader_dead || leader_falls;
            let troops = Troops { men, pins, leader_dead, ..*target };
            let context = firing.context(attack, troops, &mut Log::off());
            self.start_aftermath(&context, firing.casualties > 0, chance, method);
        };
        match leader_picked.then(|| Succession::of(target, switches)) {
            None | Some(Succession::Certain) => go_on(false, chance, method),
            Some(Succession::None) => go_on(true, chance, method),
            Some(Succession::Rolled(roll)) => {
                for (replaced, chance) in method.roll(&roll.dice, chance) {
                    go_on(replaced == 0, chance, method);
                }
            }
        }
    }

    /// Counts in an ordeal that is reached with `chance`. Green troops who are `bloodied` may panic
    /// after it.
    pub fn start_aftermath(
        &mut self,
        context: &MoraleContext,
        bloodied: bool,
        chance: f64,
        method: &mut Method,
    ) {
        let troops = context.troops;
        let start = Aftermath::start(context, &mut Log::off());
        for (end, chance) in method.follow(start, context, chance) {
            match end.fate {
                Some(Fate::Routed) => self.routed += chance,
                Some(Fate::Broke) => self.fails_check += chance,
                Some(_) => self.killed += chance,
                None if end.immobilised => self.immobilised += chance,
                None if end.goes_down => self.stunned += chance,
                None if bloodied && troops.has(Trait::Green) => {
                    for (test, chance) in method.follow(GreenTest::default(), context, chance) {
                        let panicked =
                            Troops { pins: troops.pins.saturating_add(test.pins), ..troops };
                        *(if routs(&panicked) { &mut self.routed } else { &mut self.fights_on }) +=
                            chance;
                    }
                }
                None => self.fights_on += chance,
            }
        }
    }
}
