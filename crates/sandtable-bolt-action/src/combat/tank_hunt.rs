//! Men against a vehicle at close quarters (BA-AT-2).

use sandtable_core::odds::{Method, Procedure};
use sandtable_core::{Dice, Log, Modifiers, Reading, Roll};

use super::{Attack, Damage, Fates, ShotOdds, Troops, Working};
use crate::model::{Event, Happening, Order, Penetration, Report, Ruleset, Trait, rules};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hunt {
    pub rules: Ruleset,
    pub hunters: Troops,
    /// The men who fight.
    pub armed: u8,
    pub vehicle: Troops,
}

impl Hunt {
    pub fn need(&self) -> u8 {
        if self.vehicle.order.is_some_and(Order::moves) { 6 } else { 4 }
    }

    fn damage(&self, hits: u8) -> Option<Damage> {
        let mut working = Modifiers::new();
        working.add(true, rules::TANK_HUNT, "hits", hits as i8);
        Damage::against(self.vehicle.damage_value, working).filter(|_| hits > 0)
    }

    /// The chance that the vehicle is destroyed.
    pub fn odds(&self) -> f64 {
        self.fates(TankHunt::start(self), &mut Method::Exact).destroyed()
    }

    /// What becomes of the vehicle, once the rolls have got as far as `progress`.
    pub fn fates(&self, progress: TankHunt, method: &mut Method) -> Fates {
        let mut odds = ShotOdds::default();
        for (end, chance) in method.follow(progress, self, 1.0) {
            match end.collision(self) {
                None => odds.fates.killed += chance,
                Some(attack) => odds.add(&attack, chance, method),
            }
        }
        odds.fates
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TankHunt {
    Hit,
    Damage { hits: u8 },
    Done(Penetration),
}

impl TankHunt {
    pub fn start(hunt: &Hunt) -> TankHunt {
        if hunt.armed > 0 { TankHunt::Hit } else { TankHunt::Done(Penetration::None) }
    }

    /// The damage that the vehicle has still to roll for; `None` if it is destroyed outright.
    pub fn collision(self, hunt: &Hunt) -> Option<Attack> {
        let result = if let TankHunt::Done(result) = self { result } else { Penetration::None };
        (hunt.vehicle.is_enclosed() || result == Penetration::None)
            .then(|| Attack::collision(hunt.rules, hunt.vehicle, result))
    }
}

impl Procedure for TankHunt {
    type Context = Hunt;
    type Event = Event;

    fn roll(&self, hunt: &Hunt) -> Option<Roll> {
        let (purpose, dice) = match self {
            TankHunt::Hit => {
                ("to hit", Dice::Successes { dice: hunt.armed.into(), need: hunt.need() })
            }
            TankHunt::Damage { .. } => ("to damage", Dice::Face),
            TankHunt::Done(_) => return None,
        };
        Some(Roll::new(purpose, hunt.hunters.side, dice))
    }

    fn resolve(&mut self, hunt: &Hunt, reading: Reading, log: &mut Log<Event>) {
        match *self {
            TankHunt::Hit => {
                let hits = reading as u8;
                let rolled =
                    Happening::GrenadesHit { target: hunt.vehicle.unit, need: hunt.need(), hits };
                log.unit(rules::TANK_HUNT, hunt.hunters.unit, rolled);
                let harmless = TankHunt::Done(Penetration::None);
                *self = hunt.damage(hits).map_or(harmless, |_| TankHunt::Damage { hits });
            }
            TankHunt::Damage { hits } => {
                let Some(damage) = hunt.damage(hits) else { return };
                let (mut result, mut working) = (damage.penetration(reading), damage.need.working);
                let ill_equipped =
                    hunt.vehicle.is_enclosed() && !hunt.hunters.has(Trait::TankHunters);
                if ill_equipped && result > Penetration::Superficial {
                    result = Penetration::Superficial;
                    working.push(
                        rules::TANK_HUNT.remark("superficial at most without anti-tank grenades"),
                    );
                }
                let rolled = Happening::Armour { need: damage.need.number, result };
                log.worked(rules::TANK_HUNT, hunt.vehicle.unit, rolled, &working);
                *self = TankHunt::Done(result);
            }
            TankHunt::Done(_) => {}
        }
    }
}
