//! A tank driving into another vehicle (BA-TANK-2).

use sandtable_core::odds::Method;
use sandtable_core::{Dice, Log, Reading};

use super::FightOdds;
use crate::event::{Fate, Happening, Report};
use crate::field::Field;
use crate::frame::{Chance, Task};
use crate::geometry::Arc;
use crate::morale::{Aftermath, Ordeal, routs};
use crate::referee::Referee;
use crate::rules;
use crate::setup::{Handful, UnitId};
use crate::shooting::{DamageRolls, Penetration};
use crate::troops::{RuleSet, Troops};

const SURVIVORS_PINS: u8 = 1;

pub struct Ramming {
    pub rules: RuleSet,
    /// The tank, then its target.
    pub vehicles: [Troops; 2],
}

impl Ramming {
    /// What each vehicle takes for these totals of a die and its damage value.
    fn damage(&self, totals: [u8; 2]) -> [Penetration; 2] {
        [(0, 1), (1, 0)].map(|(own, other)| {
            let heavier = self.vehicles[own].damage_value > self.vehicles[other].damage_value;
            match (totals[own] > totals[other], heavier) {
                (true, true) => Penetration::None,
                (false, false) => Penetration::Full,
                _ => Penetration::Superficial,
            }
        })
    }

    /// The attacker wins by destroying its target and surviving, and the defender by surviving.
    pub fn odds(&self, method: &mut Method) -> RammingOdds {
        let mut odds = RammingOdds::default();
        let [tank, target] = self.vehicles;
        if !target.is_armoured() {
            odds.fight.attacker_wins = 1.0;
            return odds;
        }
        for (first, chance) in method.roll(&Dice::Face, 1.0) {
            for (second, chance) in method.roll(&Dice::Face, chance) {
                let totals = [tank.damage_value + first as u8, target.damage_value + second as u8];
                let [to_tank, to_target] = self.damage(totals);
                for (tank_lost, chance) in self.losses(tank, to_tank, chance, method) {
                    for (target_lost, chance) in self.losses(target, to_target, chance, method) {
                        odds.add(tank_lost, target_lost, chance);
                    }
                }
            }
        }
        odds
    }

    /// Splits `chance` by whether a vehicle is lost to this damage or to the pin that follows.
    fn losses(
        &self,
        troops: Troops,
        damage: Penetration,
        chance: f64,
        method: &mut Method,
    ) -> Vec<(bool, f64)> {
        let ordeal = ordeal(self.rules, troops, damage);
        let is_lost = |end: &Aftermath| {
            end.fate.is_some()
                || routs(&Troops { pins: end.pins.saturating_add(SURVIVORS_PINS), ..troops })
        };
        let ends = method.follow(Aftermath::start(&ordeal, &mut Log::off()), &ordeal, chance);
        let share = |lost: bool| {
            (lost, ends.iter().filter(|end| is_lost(&end.0) == lost).map(|end| end.1).sum())
        };
        [true, false].map(share).into_iter().filter(|it| it.1 > 0.0).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RammingOdds {
    pub fight: FightOdds,
    /// The chance that the ramming tank is destroyed, whatever becomes of its target.
    pub tank_lost: f64,
}

impl RammingOdds {
    pub fn target_lost(&self) -> f64 {
        self.fight.attacker_wins + self.fight.both_destroyed
    }

    fn add(&mut self, tank_lost: bool, target_lost: bool, chance: f64) {
        *match (tank_lost, target_lost) {
            (_, false) => &mut self.fight.defender_wins,
            (false, true) => &mut self.fight.attacker_wins,
            (true, true) => &mut self.fight.both_destroyed,
        } += chance;
        self.tank_lost += if tank_lost { chance } else { 0.0 };
    }
}

fn ordeal(rules: RuleSet, troops: Troops, penetration: Penetration) -> Ordeal {
    let mut damage = DamageRolls::default();
    damage.add(penetration, false);
    Ordeal { damage, ..Ordeal::of(rules, troops) }
}

impl Field<'_> {
    pub fn ramming(self, tank: UnitId, target: UnitId) -> Ramming {
        Ramming { rules: self.rule_set(), vehicles: [tank, target].map(|it| self.troops(it)) }
    }
}

impl Referee<'_> {
    pub fn ram(&mut self, tank: UnitId, target: UnitId) {
        let field = self.field();
        if !field.is_rolling(tank) || !field.is_fielded(target) {
            return;
        }
        let armoured = field.troops(target).is_armoured();
        self.log.unit(rules::RAMMING, tank, Happening::Rams { target });
        if armoured {
            let chance = Chance::Ram { tank, target, first: None };
            self.roll("ramming", self.side(tank), Dice::Face, chance);
        } else {
            self.destroy(target, Fate::KnockedOut, rules::RAMMING);
        }
    }

    pub fn ram_rolled(&mut self, tank: UnitId, target: UnitId, first: Option<u8>, face: Reading) {
        let roller = if first.is_some() { target } else { tank };
        let total = self.field().troops(roller).damage_value + face as u8;
        self.log.unit(rules::RAMMING, roller, Happening::RamTotal(total));
        let Some(first) = first else {
            let chance = Chance::Ram { tank, target, first: Some(total) };
            return self.roll("ramming", self.side(target), Dice::Face, chance);
        };
        let damage = self.field().ramming(tank, target).damage([first, total]);
        let suffers = |(unit, damage)| {
            let pins = Handful::exactly(SURVIVORS_PINS);
            [
                Task::Dent(unit, damage),
                Task::Pin { unit, pins, rule: rules::RAMMING },
                Task::GoDown(unit, rules::RAMMING),
            ]
        };
        self.push_all([tank, target].into_iter().zip(damage).flat_map(suffers).collect());
    }

    pub fn dent(&mut self, unit: UnitId, damage: Penetration) {
        let field = self.field();
        if field.is_fielded(unit) {
            let ordeal = ordeal(field.rule_set(), field.troops(unit), damage);
            self.log.unit(rules::RAMMING, unit, Happening::Collides(damage));
            self.undergo(ordeal, Arc::Front);
        }
    }
}
