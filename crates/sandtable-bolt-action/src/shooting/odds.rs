//! The exact odds of an attack and all that follows from it.

use sandtable_core::Log;
use sandtable_core::odds::{chance, distribution, walk};
use serde::Serialize;
use ts_rs::TS;

use super::{Attack, Firing, Penetration};
use crate::morale::{Aftermath, GreenTest, Succession, routs};
use crate::setup::Trait;
use crate::troops::Troops;

/// In a list, entry k is the chance of exactly k.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ShotOdds {
    /// Placed by the hits.
    pub pins: Vec<f64>,
    pub casualties: Vec<f64>,
    /// The unit is gone: by casualties, rout, a failed check or a damage result.
    pub destroyed: f64,
    /// Against armour, the worst that it suffers: none, superficial, full or massive.
    pub damage: Option<[f64; 4]>,
}

impl ShotOdds {
    /// A firer who may pick a casualty is taken to pick the leader.
    pub fn of(attack: &Attack) -> ShotOdds {
        let ends = walk(Firing::start(attack, &mut Log::off()), attack);
        let levels =
            [Penetration::None, Penetration::Superficial, Penetration::Full, Penetration::Massive];
        let men_lost = |end: &Firing| if attack.target.is_vehicle() { 0 } else { end.casualties };
        ShotOdds {
            pins: distribution(&ends, |end| end.pins.into()),
            casualties: distribution(&ends, |end| men_lost(end).into()),
            destroyed: sandtable_core::odds::mean(&ends, |end| destroyed_after(attack, end)),
            damage: (attack.target.is_armoured())
                .then(|| levels.map(|level| chance(&ends, |end| end.penetration == level))),
        }
    }

    pub fn mean_casualties(&self) -> f64 {
        self.casualties.iter().zip(0..).map(|(chance, men)| chance * f64::from(men)).sum()
    }
}

fn destroyed_after(attack: &Attack, firing: &Firing) -> f64 {
    let (target, switches) = (&attack.target, &attack.rules.switches);
    let leader_picked = firing.picks > 0 && !target.leader_dead;
    if firing.wipes_out(attack) || leader_picked && target.is_team && switches.exceptional_damage {
        return 1.0;
    }
    let (men, pins) = (target.men - firing.casualties, target.pins.saturating_add(firing.pins));
    let troops = Troops { men, pins, ..*target };
    let leaderless = match Succession::of(target, switches) {
        _ if !leader_picked => 0.0,
        Succession::None => 1.0,
        Succession::Rolled(roll) => roll.dice.chances()[0],
        Succession::Certain => 0.0,
    };
    [(1.0 - leaderless, troops), (leaderless, Troops { leader_dead: true, ..troops })]
        .into_iter()
        .filter(|(share, _)| *share > 0.0)
        .map(|(share, troops)| share * gives_way(attack, firing, troops))
        .sum()
}

/// The chance that the survivors are destroyed in the aftermath, or by a Green panic after it.
fn gives_way(attack: &Attack, firing: &Firing, troops: Troops) -> f64 {
    let ordeal = firing.ordeal(attack, troops, &mut Log::off());
    let ends = walk(Aftermath::start(&ordeal, &mut Log::off()), &ordeal);
    let lost = chance(&ends, |end| end.fate.is_some());
    if firing.casualties == 0 || !troops.has(Trait::Green) {
        return lost;
    }
    let panicked =
        |end: &GreenTest| Troops { pins: troops.pins.saturating_add(end.pins), ..troops };
    let panics = chance(&walk(GreenTest::default(), &ordeal), |end| routs(&panicked(end)));
    lost + (1.0 - lost) * panics
}
