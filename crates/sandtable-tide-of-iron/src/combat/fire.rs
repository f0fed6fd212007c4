//! Rolling a ranged attack: the attack dice once, then each target's defence (TOI-FIRE-3).

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Reading, Roll};

use super::{Defence, STACK, Volley};
use crate::event::Event;
use crate::rules::*;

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

    fn attack(&mut self, volley: &Volley, successes: u8, log: &mut Log<Event>) {
        let first = self.stage == Stage::Attack;
        self.successes += successes;
        for (hits, defence) in self.hits.iter_mut().zip(&volley.defences) {
            if first || !defence.fighter.kind.is_vehicle() {
                *hits += successes;
            }
        }
        let (label, modifiers) = match first {
            true if volley.vehicle_dice < volley.pool.dice => {
                ("First dice, against all", &volley.pool.modifiers[..])
            }
            true => ("Attack", &volley.pool.modifiers[..]),
            false => ("Further dice against squads", &[][..]),
        };
        log.tell(volley.rule, || Event::Rolled { label, successes, modifiers: modifiers.into() });
    }
}

impl Defence {
    /// The hits left of `hits` once `rolled` of the defence dice have come up.
    pub(super) fn resolve(&self, hits: u8, rolled: u8, log: &mut Log<Event>) -> u8 {
        let left = hits.saturating_sub(self.cancels(rolled));
        log.tell(DEFENCE, || {
            let mut modifiers = self.pool.modifiers.clone();
            if self.cancels(rolled) > rolled {
                modifiers.push(THICK_ARMOUR.modifier("thick armour turns a die to 6", 0));
            }
            Event::Defended { unit: self.fighter.id, cancelled: hits - left, hits: left, modifiers }
        });
        left
    }
}

impl Procedure for Fire {
    type Context = Volley;
    type Event = Event;

    fn roll(&self, volley: &Volley) -> Option<Roll> {
        let (purpose, need) = match self.stage {
            Stage::Attack => ("attack", volley.need),
            Stage::RestOfAttack => ("attack on squads", volley.need),
            Stage::Defence(index) => ("defence", volley.defences[usize::from(index)].need),
            Stage::Done => return None,
        };
        Some(Roll::new(purpose, None, Dice::Successes { dice: self.dice(volley).into(), need }))
    }

    fn resolve(&mut self, volley: &Volley, reading: Reading, log: &mut Log<Event>) {
        match self.stage {
            Stage::Defence(index) => {
                let hits = &mut self.hits[usize::from(index)];
                *hits = volley.defences[usize::from(index)].resolve(*hits, reading as u8, log);
            }
            _ => self.attack(volley, reading as u8, log),
        }
        self.advance(volley);
        self.skip_empty_rolls(volley);
    }
}
