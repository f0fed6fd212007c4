//! Putting the facts of an occasion to the rules that are stated as data.

use sandtable_core::own_rules::{Changes, Test};
use sandtable_core::{Refusal, Rule, Side};

use super::{Approach, Troops};
use crate::model::own_rules::{At, Detail, Fact, GYRO, OwnRules, UnitFact, Who};
use crate::model::{Order, Weapon};

/// What the rules may ask beyond [`Troops`]. The table answers in play, and the question in odds.
pub trait Witness {
    fn own_rules(&self) -> &OwnRules;

    fn turn(&self) -> u8;

    /// Whether `test` holds of this `detail` of a unit. [`Detail::GyroStabilized`] takes no test.
    fn vouches(&self, troops: &Troops, detail: Detail, test: &Test) -> bool;

    /// The men of `target` under a template of size `he` that `side` places.
    fn under_template(&self, side: Side, he: u8, target: &Troops) -> u8;
}

/// An order as rules name it, where an assault is one of its own.
#[derive(Clone, Copy)]
pub struct Given {
    pub order: Order,
    pub assaults: bool,
}

impl Given {
    fn passes(self, test: &Test) -> bool {
        test.is(if self.assaults { Order::ALL.len() } else { self.order as usize })
    }
}

impl dyn Witness + '_ {
    /// What the rules do at `point`. `units` are the actor and the other, where there is one, and
    /// `occasion` answers for the facts that are not about either.
    #[inline]
    pub fn changes(
        &self,
        point: At,
        units: [Option<&Troops>; 2],
        occasion: impl Fn(Fact, &Test) -> bool,
    ) -> Changes {
        self.own_rules().at(point, |fact, test| match fact {
            Fact::Turn => test.number(self.turn().max(1)),
            Fact::Unit(Who::Actor, UnitFact::NoLoader) => occasion(fact, test),
            Fact::Unit(who, fact) => {
                units[who as usize].is_some_and(|troops| self.holds(troops, fact, test))
            }
            _ => occasion(fact, test),
        })
    }

    /// The rules that might change a shot by `firer` at `target`, whatever its order, range and cover.
    pub fn may_change_fire(&self, [firer, target]: [&Troops; 2]) -> impl Iterator<Item = Rule> {
        let possible = self.own_rules().possible(move |fact, test| match fact {
            Fact::Turn => Some(test.number(self.turn().max(1))),
            Fact::Weapon => (!self.vouches(firer, Detail::Weapons, test)).then_some(false),
            Fact::Unit(Who::Actor, UnitFact::NoLoader | UnitFact::Moved | UnitFact::Down) => None,
            Fact::Unit(Who::Actor, fact) => Some(self.holds(firer, fact, test)),
            Fact::Unit(Who::Other, fact) => Some(self.holds(target, fact, test)),
            _ => None,
        });
        possible.filter(|(point, _)| point.is_in_a_shot()).map(|(_, rule)| rule)
    }

    /// As [`changes`](Self::changes), for a unit that is being `given` an order, or carrying it out.
    #[inline]
    pub fn on_order(
        &self,
        point: At,
        troops: &Troops,
        given: Given,
        occasion: impl Fn(Fact, &Test) -> bool,
    ) -> Changes {
        let troops = Troops { order: Some(given.order), ..*troops };
        self.changes(point, [Some(&troops), None], |fact, test| match fact {
            Fact::Order => given.passes(test),
            _ => occasion(fact, test),
        })
    }

    /// What they do to the morale checks of an attack on `troops`, judged before its dice.
    #[inline]
    pub fn nerve(&self, troops: &Troops) -> Changes {
        let its_order = |_, test: &Test| test.is(troops.order.map(|order| order as usize));
        self.changes(At::MoraleCheck, [Some(troops), None], its_order)
    }

    /// The same, while `troops` are on their way to an assault.
    pub fn nerve_in_a_charge(&self, troops: &Troops) -> Changes {
        let given = Given { order: Order::Run, assaults: true };
        self.on_order(At::MoraleCheck, troops, given, |_, _| false)
    }

    /// What they do to the blows of the attacker and of the defender.
    pub fn blows(&self, [attacker, defender]: [&Troops; 2], approach: Approach) -> [Changes; 2] {
        let attacker = &Troops { order: Some(Order::Run), ..*attacker };
        [(true, [attacker, defender]), (false, [defender, attacker])].map(|(charging, units)| {
            self.changes(At::Melee, units.map(Some), |fact, test| match fact {
                Fact::Charging => test.flag(charging),
                Fact::DefensivePosition => test.flag(approach != Approach::Open),
                _ => test.is(usize::from(approach == Approach::Building)),
            })
        })
    }

    /// Refuses an assault that a rule forbids, to either side.
    pub fn check_melee(&self, sides: [&Troops; 2], approach: Approach) -> Result<(), Refusal> {
        self.blows(sides, approach).iter().try_for_each(Changes::check)
    }

    fn holds(&self, troops: &Troops, fact: UnitFact, test: &Test) -> bool {
        match fact {
            UnitFact::Nation => test.id(troops.nation.as_ref().map(|nation| nation.id())),
            UnitFact::Characteristic => test.is(troops.characteristic.map(|it| it as usize)),
            UnitFact::Quality => test.is(troops.quality as usize),
            UnitFact::Kind => test.is(troops.kind as usize),
            UnitFact::Vehicle => test.flag(troops.is_vehicle()),
            UnitFact::Team => test.flag(troops.is_team),
            UnitFact::Traits => {
                test.among(troops.traits.as_u128())
                    || test.id(Some(GYRO)) && self.vouches(troops, Detail::GyroStabilized, test)
            }
            UnitFact::DamageValue => troops.is_vehicle() && test.number(troops.damage_value),
            UnitFact::Pins => test.number(troops.pins),
            UnitFact::MoraleBonus => test.number(troops.morale_bonus),
            UnitFact::Down => test.flag(troops.order == Some(Order::Down)),
            UnitFact::Moved => test.flag(troops.order.is_some_and(Order::moves)),
            UnitFact::LeaderDead => test.flag(troops.leader_dead),
            UnitFact::Immobilised => test.flag(troops.immobilised),
            UnitFact::NoLoader => false,
            UnitFact::Detail(Detail::Men) if troops.is_vehicle() => false,
            UnitFact::Detail(detail) => self.vouches(troops, detail, test),
        }
    }
}

impl Weapon {
    /// Whether `test` names it or one of its traits.
    pub fn passes(&self, test: &Test) -> bool {
        test.among(self.traits.as_u128()) || test.id(Some(&self.id))
    }
}
