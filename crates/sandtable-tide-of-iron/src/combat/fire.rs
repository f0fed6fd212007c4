//! Rolling a ranged attack: the attack dice once, then each target's defence (TOI-FIRE-3).

use sandtable_core::odds::{self, Procedure};
use sandtable_core::{Dice, Event, Log, Modifiers, Reading, Roll};

use super::{AttackDice, Defence, RollEvent, RollResult, Volley};
use crate::model::rules::*;
use crate::model::{STACK, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// The dice that count against everything.
    Attack,
    /// A mortar's further dice, which count only against squads.
    RestOfAttack,
    Defence(u8),
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fire {
    stage: Stage,
    /// Before any defence.
    pub successes: u8,
    /// On each of the volley's targets; final once the procedure has finished.
    pub hits: [u8; STACK],
}

impl Fire {
    pub fn new(volley: &Volley) -> Fire {
        let mut fire = Fire { stage: Stage::Attack, successes: 0, hits: [0; STACK] };
        fire.skip_empty_rolls(volley);
        fire
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Done
    }

    /// The target that is about to roll its defence, if one is.
    pub fn defender<'a>(&self, volley: &'a Volley) -> Option<&'a Defence> {
        match self.stage {
            Stage::Defence(index) => volley.defences.get(usize::from(index)),
            _ => None,
        }
    }

    fn dice(&self, volley: &Volley) -> u8 {
        match self.stage {
            Stage::Attack => volley.vehicle_dice,
            Stage::RestOfAttack => volley.pool.dice - volley.vehicle_dice,
            Stage::Defence(index) if self.hits[usize::from(index)] > 0 => {
                volley.defences[usize::from(index)].pool.dice
            }
            Stage::Defence(_) | Stage::Done => 0,
        }
    }

    fn advance(&mut self, volley: &Volley) {
        let defence = |index: u8| match usize::from(index) < volley.defences.len() {
            true => Stage::Defence(index),
            false => Stage::Done,
        };
        self.stage = match self.stage {
            Stage::Attack => Stage::RestOfAttack,
            Stage::RestOfAttack => defence(0),
            Stage::Defence(index) => defence(index + 1),
            Stage::Done => Stage::Done,
        };
    }

    fn skip_empty_rolls(&mut self, volley: &Volley) {
        while self.stage != Stage::Done && self.dice(volley) == 0 {
            self.advance(volley);
        }
    }

    /// The chance of each number of hits on one target, from here on. The others' defence is left
    /// unrolled, since following every combination would multiply the work.
    pub fn hit_chances(mut self, volley: &Volley, target: usize) -> Vec<f64> {
        let mut alone = volley.clone();
        for (_, other) in alone.defences.iter_mut().enumerate().filter(|(at, _)| *at != target) {
            other.pool.dice = 0;
        }
        self.skip_empty_rolls(&alone);
        odds::distribution(&odds::walk(self, &alone), |end| end.hits[target].into())
    }

    /// Takes the reading of the pending roll.
    pub fn read(
        &mut self,
        volley: &Volley,
        reading: Reading,
        log: &mut Log<impl Event + From<RollEvent>>,
    ) {
        match self.stage {
            Stage::Defence(index) => {
                let hits = &mut self.hits[usize::from(index)];
                *hits = volley.defences[usize::from(index)].resolve(
                    volley.firer,
                    *hits,
                    reading as u8,
                    log,
                );
            }
            _ => self.attack(volley, reading as u8, log),
        }
        self.advance(volley);
        self.skip_empty_rolls(volley);
    }

    fn attack(
        &mut self,
        volley: &Volley,
        successes: u8,
        log: &mut Log<impl Event + From<RollEvent>>,
    ) {
        let first = self.stage == Stage::Attack;
        self.successes += successes;
        for (hits, defence) in self.hits.iter_mut().zip(&volley.defences) {
            if first || !defence.fighter.kind.is_vehicle() {
                *hits += successes;
            }
        }
        log.tell(volley.rule, || {
            let dice = match first {
                true if volley.vehicle_dice < volley.pool.dice => AttackDice::AgainstAll,
                true => AttackDice::All,
                false => AttackDice::AgainstSquads,
            };
            let target =
                if let [only] = &volley.defences[..] { Some(only.fighter.id) } else { None };
            let result = RollResult::AttackRoll { actor: volley.firer, target, dice, successes };
            let modifiers =
                Modifiers::from_slice(if first { volley.pool.modifiers() } else { &[] });
            RollEvent { result, modifiers }.into()
        });
    }
}

impl Defence {
    /// The hits left of `hits` once `rolled` of the defence dice have come up.
    pub(super) fn resolve(
        &self,
        actor: Option<UnitId>,
        hits: u8,
        rolled: u8,
        log: &mut Log<impl Event + From<RollEvent>>,
    ) -> u8 {
        let left = hits.saturating_sub(self.cancels(rolled));
        log.tell(DEFENCE, || {
            let mut modifiers = Modifiers::from_slice(self.pool.modifiers());
            modifiers.extend(self.thick_armour_note().filter(|_| self.cancels(rolled) > rolled));
            let target = self.fighter.id;
            let result =
                RollResult::DefenceRoll { actor, target, cancelled: hits - left, hits: left };
            RollEvent { result, modifiers }.into()
        });
        left
    }
}

impl Procedure for Fire {
    type Context = Volley;
    type Event = RollEvent;

    fn roll(&self, volley: &Volley) -> Option<Roll> {
        let (purpose, pool, need) = match self.stage {
            Stage::Attack => ("attack", &volley.pool, volley.need),
            Stage::RestOfAttack => ("attack on squads", &volley.pool, volley.need),
            Stage::Defence(index) => {
                let defence = &volley.defences[usize::from(index)];
                ("defence", &defence.pool, defence.need)
            }
            Stage::Done => return None,
        };
        Some(Roll::new(purpose, None, Dice::successes(self.dice(volley).into(), need, pool.reroll)))
    }

    fn resolve(&mut self, volley: &Volley, reading: Reading, log: &mut Log<RollEvent>) {
        self.read(volley, reading, log);
    }
}
