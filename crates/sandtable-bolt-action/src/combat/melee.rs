//! Men against men at close quarters (BA-CQ-3 to BA-CQ-5).

use std::cmp::Ordering;

use sandtable_core::odds::Procedure;
use sandtable_core::own_rules::Changes;
use sandtable_core::{Dice, Log, Modifiers, Reading, Reroll, Roll, Rule};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Need, Troops, Working};
use crate::model::rules::{self, Switches};
use crate::model::{Characteristic, Event, Happening, Kind, Report, Ruleset, Trait};

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// One side of a fight. It loses its unarmed men first and its Tough Fighters last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighters {
    pub troops: Troops,
    /// The men whose weapons make them Tough Fighters.
    pub tough: u8,
    pub unarmed: u8,
}

impl Fighters {
    /// The men who strike blows.
    pub fn striking(&self, switches: &Switches) -> u8 {
        self.troops.men - if switches.unarmed_fight { 0 } else { self.unarmed }
    }
}

/// Where the defenders were reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Approach {
    Open,
    /// Across rough ground or an obstacle.
    Defended,
    Building,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fight {
    pub rules: Ruleset,
    /// The attacker, then the defender.
    pub sides: [Fighters; 2],
    pub approach: Approach,
    /// What rules that are stated as data do to each side's blows.
    pub changes: [Changes; 2],
}

impl Fight {
    /// Who strikes first in the first round, unless both strike at once, and why (BA-CQ-4).
    pub fn first_strike(&self) -> (Option<usize>, Rule, Modifiers) {
        let [attacker, defender] = self.sides.map(|side| side.troops);
        let switches = &self.rules.switches;
        let mut working = Modifiers::new();
        let sapped = self.approach == Approach::Building && attacker.has(Trait::Engineers);
        let engineers = sapped && !switches.old_unit_rules;
        let caught_down = defender.order == Some(crate::model::Order::Down);
        let position = self.approach != Approach::Open;
        working.note(engineers, rules::ENGINEERS, "Engineers breach the building");
        working.note(position && caught_down, rules::DEFENSIVE_POSITION, "the defenders are Down");
        let defended = position && !engineers && !caught_down;
        working.note(defended, rules::DEFENSIVE_POSITION, "defensive position");
        if switches.old_close_quarters {
            ((!defended).then_some(ATTACKER), rules::OLD_CLOSE_QUARTERS, working)
        } else {
            (defended.then_some(DEFENDER), rules::DEFENSIVE_POSITION, working)
        }
    }

    /// The plain dice and the Tough Fighters' dice that `side` rolls after losing `lost` men.
    pub fn dice(&self, side: usize, lost: u8) -> (u8, u8) {
        if self.is_blunted(side) {
            return (0, 0);
        }
        let fighters @ Fighters { troops, tough, .. } = self.sides[side];
        let fighting = (troops.men - lost).min(fighters.striking(&self.rules.switches));
        // A unit's rule is every man's, whether he is armed or not.
        let tough = if troops.has(Trait::ToughFighters) { fighting } else { tough };
        let tough = tough.min(fighting);
        let extra = if has_old_boots(&troops) { fighting / 3 } else { 0 };
        // The extra dice may come from any man, so a Tough Fighter supplies them if there is one.
        let (plain, tough) =
            if tough > 0 { (fighting - tough, tough + extra) } else { (fighting + extra, 0) };
        if !self.is_scared(side) {
            return (plain, tough);
        }
        // The odd die that rounding up leaves is a Tough Fighter's, if it can be.
        ((plain + tough).div_ceil(2) - tough.div_ceil(2), tough.div_ceil(2))
    }

    fn is_scared(&self, side: usize) -> bool {
        self.sides[1 - side].troops.has(Trait::ScaryBlighters)
    }

    /// Which sides are destroyed by a round that leaves them having `lost` so many in all, and by
    /// which rule (BA-CQ-5). `balance` compares the attacker's fallen in it with the defender's.
    pub(super) fn result(&self, lost: [u8; 2], balance: Ordering) -> ([bool; 2], Rule) {
        let left = [ATTACKER, DEFENDER].map(|side| self.sides[side].troops.men - lost[side]);
        let (mut destroyed, mut rule) = (left.map(|men| men == 0), rules::MELEE_RESULT);
        if balance.is_ne() {
            let side = if balance.is_gt() { ATTACKER } else { DEFENDER };
            let troops = self.sides[side].troops;
            // Fanatics who outlive their enemy have won, even if only one is left.
            let counted = if left[1 - side] == 0 { troops.men.max(2) } else { left[side] };
            if (Troops { men: counted, ..troops }).is_fanatical() {
                rule = rules::FANATICS;
            } else {
                destroyed[side] = true;
            }
        }
        // With nobody left who can strike, the assault has failed.
        let harmless = |side: usize| self.dice(side, lost[side]) == (0, 0);
        if destroyed == [false; 2] && harmless(ATTACKER) && harmless(DEFENDER) {
            destroyed[ATTACKER] = true;
        }
        (destroyed, rule)
    }

    /// The rules behind the number of dice that `side` rolls after losing `lost` men.
    pub fn remarks(&self, side: usize, lost: u8) -> Modifiers {
        let (Fighters { troops, unarmed, .. }, mut remarks) = (&self.sides[side], Modifiers::new());
        remarks.note(self.is_scared(side), rules::SCARY_BLIGHTERS, "half dice against Gurkhas");
        remarks.note(has_old_boots(troops), rules::TOUGH_AS_OLD_BOOTS, "Tough as Old Boots dice");
        let (rule, label) = match self.rules.switches.unarmed_fight {
            true => (rules::UNARMED_FIGHT, "unarmed men fight too"),
            false => (rules::UNARMED, "unarmed men do not fight"),
        };
        remarks.note(*unarmed > lost, rule, label);
        remarks
    }

    /// The enemy's damage value, and the game's own modifiers to a blow.
    fn blow(&self, striker: usize) -> (u8, Modifiers) {
        let enemy = &self.sides[1 - striker].troops;
        let mut working = Modifiers::new();
        working.add(enemy.has(Trait::BodyArmour), rules::BODY_ARMOUR, "body armour", -1);
        (enemy.damage_value, working)
    }

    /// Whether a player's rule leaves no blow of `striker` able to harm the enemy.
    fn is_blunted(&self, striker: usize) -> bool {
        !self.changes[striker].is_empty() && {
            let (base, working) = self.blow(striker);
            Need::is_put_beyond(base, &working, &self.changes[striker])
        }
    }

    pub fn need(&self, striker: usize) -> Need {
        let (base, working) = self.blow(striker);
        Need::to_reach(base, working, &self.changes[striker], 6)
    }

    /// The `dice` that are rolled at `step` for this `need`. No die is re-rolled twice, so Tough
    /// Fighters' own re-roll of failures takes the place of any other.
    pub(super) fn handful(&self, need: &Need, step: MeleeStep, dice: u8) -> Dice {
        let reroll = match step {
            _ if self.rules.switches.old_tough_fighters => need.reroll,
            MeleeStep::Plain => need.reroll,
            MeleeStep::Tough if need.reroll.successes => Reroll { failures: true, ..need.reroll },
            MeleeStep::Tough | MeleeStep::Again(_) => Reroll::default(),
        };
        Dice::successes(dice.into(), need.number, reroll)
    }
}

fn has_old_boots(troops: &Troops) -> bool {
    troops.kind == Kind::Infantry && troops.is_seasoned_in(Characteristic::ToughAsOldBoots)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MeleeStep {
    Plain,
    Tough,
    /// Tough Fighters' re-rolls or, in Second Edition, their extra dice.
    Again(u8),
}

impl MeleeStep {
    /// What follows once `dice` rolled at this step have scored `kills` for this `need`.
    pub(super) fn next(self, fight: &Fight, need: &Need, dice: u8, kills: u8) -> MeleeStep {
        match self {
            MeleeStep::Plain => MeleeStep::Tough,
            MeleeStep::Tough if fight.rules.switches.old_tough_fighters => MeleeStep::Again(kills),
            MeleeStep::Tough if need.reroll.successes => MeleeStep::Again(0),
            MeleeStep::Tough => MeleeStep::Again(dice - kills),
            MeleeStep::Again(_) => MeleeStep::Again(0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Melee {
    /// Which sides are destroyed, once it is over.
    pub destroyed: Option<[bool; 2]>,
    /// The men that each side lost before this round.
    pub lost: [u8; 2],
    simultaneous: bool,
    /// 0 while the side that rolls first is striking, then 1.
    turn: usize,
    step: MeleeStep,
    /// The men that each side has lost in this round.
    falling: [u8; 2],
    /// No dice have been rolled in this round yet.
    fresh: bool,
}

impl Melee {
    pub fn start(fight: &Fight, log: &mut Log<Event>) -> Melee {
        let [attacker, defender] = fight.sides.map(|side| side.troops.unit);
        let (first, rule, mut working) = fight.first_strike();
        for side in [ATTACKER, DEFENDER].into_iter().filter(|&side| fight.is_blunted(side)) {
            let label = ["the attackers can do no harm", "the defenders can do no harm"][side];
            working.extend(fight.changes[side].rules().map(|rule| rule.remark(label)));
        }
        let opening = Happening::Fights {
            enemy: defender,
            first: first.map(|side| [attacker, defender][side]),
        };
        log.worked(rule, attacker, opening, &working);
        let mut melee = Melee {
            destroyed: None,
            lost: [0; 2],
            simultaneous: first.is_none(),
            turn: 0,
            step: MeleeStep::Plain,
            falling: [0; 2],
            fresh: true,
        };
        melee.settle(fight, log);
        melee
    }

    fn striker(&self, fight: &Fight) -> usize {
        let first = if self.simultaneous { None } else { fight.first_strike().0 };
        (first.unwrap_or(ATTACKER) + self.turn) % 2
    }

    fn dice(&self, fight: &Fight) -> u8 {
        let striker = self.striker(fight);
        let fallen = if self.simultaneous { 0 } else { self.falling[striker] };
        let (plain, tough) = fight.dice(striker, self.lost[striker] + fallen);
        match self.step {
            _ if self.men_left(fight, 1 - striker) == 0 => 0,
            MeleeStep::Plain => plain,
            MeleeStep::Tough => tough,
            MeleeStep::Again(dice) => dice,
        }
    }

    fn men_left(&self, fight: &Fight, side: usize) -> u8 {
        fight.sides[side].troops.men - self.lost[side] - self.falling[side]
    }

    /// Skips the steps that have no dice to roll.
    fn settle(&mut self, fight: &Fight, log: &mut Log<Event>) {
        while self.destroyed.is_none() && self.dice(fight) == 0 {
            match (self.step, self.turn) {
                (MeleeStep::Plain, _) => self.step = MeleeStep::Tough,
                (_, 0) => (self.turn, self.step) = (1, MeleeStep::Plain),
                _ => self.end_round(fight, log),
            }
        }
    }

    fn end_round(&mut self, fight: &Fight, log: &mut Log<Event>) {
        self.lost = [ATTACKER, DEFENDER].map(|side| self.lost[side] + self.falling[side]);
        let balance = self.falling[ATTACKER].cmp(&self.falling[DEFENDER]);
        let (destroyed, rule) = fight.result(self.lost, balance);
        (self.simultaneous, self.turn, self.step, self.falling) =
            (true, 0, MeleeStep::Plain, [0; 2]);
        self.fresh = true;
        if destroyed == [false; 2] {
            let why = (rule == rules::FANATICS)
                .then_some(rule.remark("Fanatics treat a lost round as a tie"));
            let attacker = fight.sides[ATTACKER].troops.unit;
            log.worked(rule, attacker, Happening::FightsOn, why.as_slice());
        } else {
            self.destroyed = Some(destroyed);
        }
    }

    fn report(&self, fight: &Fight, kills: u8, log: &mut Log<Event>) {
        let striker = self.striker(fight);
        let troops = &fight.sides[striker].troops;
        let enemy = fight.sides[1 - striker].troops.unit;
        let rule = match self.step {
            MeleeStep::Again(_) if fight.rules.switches.old_tough_fighters => {
                rules::OLD_TOUGH_FIGHTERS
            }
            MeleeStep::Again(_) => rules::TOUGH_FIGHTERS,
            _ => rules::BLOWS,
        };
        log.tell(rule, || {
            let Need { number: need, mut working, .. } = fight.need(striker);
            let again = matches!(self.step, MeleeStep::Again(_));
            working.note(self.step == MeleeStep::Tough, rules::TOUGH_FIGHTERS, "Tough Fighters");
            if !again {
                working.extend(fight.remarks(striker, self.lost[striker]));
            }
            Event::Unit(
                troops.unit,
                Happening::Blows { enemy, dice: self.dice(fight), again, need, kills },
                working,
            )
        });
    }
}

impl Procedure for Melee {
    type Context = Fight;
    type Event = Event;

    fn roll(&self, fight: &Fight) -> Option<Roll> {
        let striker = self.striker(fight);
        let purpose =
            if matches!(self.step, MeleeStep::Again(_)) { "tough fighters" } else { "blows" };
        let dice = fight.handful(&fight.need(striker), self.step, self.dice(fight));
        self.destroyed.is_none().then(|| Roll::new(purpose, fight.sides[striker].troops.side, dice))
    }

    fn resolve(&mut self, fight: &Fight, reading: Reading, log: &mut Log<Event>) {
        let (kills, dice, enemy) = (reading as u8, self.dice(fight), 1 - self.striker(fight));
        self.report(fight, kills, log);
        self.fresh = false;
        self.falling[enemy] += kills.min(self.men_left(fight, enemy));
        self.step = self.step.next(fight, &fight.need(1 - enemy), dice, kills);
        self.settle(fight, log);
    }

    fn starts_round(&self) -> bool {
        self.destroyed.is_none() && self.fresh
    }
}
