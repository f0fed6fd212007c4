//! The order test (BA-TEST-1), with every rule that forces, eases or repeats it.

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifiers, Reading, Roll, Rule};

use crate::decision::Order;
use crate::event::{Event, Happening, Report};
use crate::morale::{count_pins, modified_morale};
use crate::need::{Need, Working};
use crate::rules;
use crate::setup::{Characteristic, Kind, Nation, Quality, Trait};
use crate::troops::{RuleSet, Troops};

pub const SHEDS_PIN_ON: u8 = 4;

/// An order and the circumstances in which it is given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Summons {
    pub rules: RuleSet,
    pub troops: Troops,
    pub order: Order,
    pub assault: Option<Quarry>,
    pub enemy_within_12: bool,
    pub commissar_within_6: bool,
    /// Coming on from reserve, by a flank if `Some(true)`.
    pub arriving: Option<bool>,
    pub fears_a_tiger: bool,
}

/// The target of an assault, as far as the order test cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quarry {
    pub in_reach: bool,
    pub is_nearest: bool,
    pub is_enclosed_armour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Fail,
    Fubar,
}

impl Summons {
    pub fn plain(rules: RuleSet, troops: Troops, order: Order) -> Summons {
        Summons {
            rules,
            troops,
            order,
            assault: None,
            enemy_within_12: false,
            commissar_within_6: false,
            arriving: None,
            fears_a_tiger: false,
        }
    }

    /// What calls for a test even without pins.
    fn demands(&self) -> Modifiers {
        let troops = &self.troops;
        let mut working = Modifiers::new();
        working.note(troops.has(Trait::Shirkers), rules::SHIRKERS, "Shirkers always test");
        let cramped = troops.has(Trait::OneManTurret) && self.order == Order::Advance;
        working.note(cramped, rules::ONE_MAN_TURRET, "one-man turret");
        let tank = self.assault.is_some_and(|quarry| quarry.is_enclosed_armour);
        let afraid = tank && !troops.is_vehicle() && !troops.has(Trait::TankHunters);
        working.add(afraid, rules::TANK_FEAR, "tank fear", -3);
        working.add(
            self.fears_a_tiger && self.order != Order::Rally,
            rules::TIGER_FEAR,
            "Tiger Fear",
            -1,
        );
        match self.arriving {
            None => {}
            Some(_) if troops.is_of(Nation::Us) => {
                working.push(rules::MODERN_COMMUNICATIONS.remark("Modern Communications"));
            }
            Some(true) if troops.has(Trait::BehindEnemyLines) => {
                working.push(rules::BEHIND_ENEMY_LINES.remark("Behind Enemy Lines"));
            }
            Some(_) => working.push(rules::RESERVES.modifier("from reserve", -1)),
        }
        working
    }

    /// What the test needs if the unit has `pins` by then.
    pub fn need(&self, pins: u8) -> Need {
        let mut working = self.demands();
        if self.order == Order::Rally {
            working.push(rules::RALLY.remark("Rally ignores pins"));
        } else {
            count_pins(&mut working, &Troops { pins, ..self.troops });
        }
        let forsaken = self.rules.switches.old_soviets && self.is_soviet_levy() && pins > 0;
        working.note(forsaken && self.enemy_within_12, rules::OLD_SOVIETS, "no For the Motherland");
        modified_morale(&self.troops, &self.rules.switches, working)
    }

    pub fn needs_test(&self) -> bool {
        self.order != Order::Down && (self.troops.pins > 0 || !self.demands().is_empty())
    }

    /// The Second Edition rule, if any, under which an assault passes without a roll.
    pub fn automatic_pass(&self) -> Option<Rule> {
        let (quarry, switches) = (self.assault?, &self.rules.switches);
        let up_and_at_em = self.troops.characteristic == Some(Characteristic::UpAndAtEm);
        if switches.old_britain && up_and_at_em {
            Some(rules::OLD_BRITAIN)
        } else {
            let banzai =
                switches.old_japan && self.troops.is_of(Nation::Japan) && quarry.is_nearest;
            banzai.then_some(rules::OLD_JAPAN)
        }
    }

    fn is_soviet_levy(&self) -> bool {
        self.troops.is_of(Nation::SovietUnion) && self.troops.quality == Quality::Inexperienced
    }

    /// The rule, if any, that lets the unit try to shed a pin first.
    pub fn shedding(&self) -> Option<Rule> {
        let troops = &self.troops;
        let motherland = self.is_soviet_levy() && !self.rules.switches.old_soviets;
        match troops.pins > 0 && self.enemy_within_12 {
            true if motherland => Some(rules::FOR_THE_MOTHERLAND),
            true if troops.is_seasoned_in(Characteristic::Vengeance) => Some(rules::VENGEANCE),
            _ => None,
        }
    }

    /// The rule, if any, under which a failed test is rolled again.
    pub fn second_chance(&self) -> Option<Rule> {
        let troops = &self.troops;
        let charging = self.assault.is_some_and(|quarry| quarry.in_reach);
        if self.commissar_within_6 && troops.kind == Kind::Infantry && troops.men > 2 {
            Some(rules::NOT_ONE_STEP_BACK)
        } else if charging && troops.is_of(Nation::Japan) && !self.rules.switches.old_japan {
            Some(rules::BANZAI)
        } else {
            let keen = troops.characteristic == Some(Characteristic::UpAndAtEm);
            (charging && keen).then_some(rules::UP_AND_AT_EM)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Shed,
    Test,
    Retest,
    OldRally,
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderTest {
    step: Step,
    pub verdict: Verdict,
    /// The pins that the unit is left with.
    pub pins: u8,
    /// Whether a commissar shot one of its men.
    pub man_shot: bool,
}

impl OrderTest {
    pub fn start(summons: &Summons, log: &mut Log<Event>) -> OrderTest {
        let pins = summons.troops.pins;
        let mut test =
            OrderTest { step: Step::Done, verdict: Verdict::Pass, pins, man_shot: false };
        if !summons.needs_test() && summons.shedding().is_none() {
            return test;
        }
        match summons.automatic_pass() {
            Some(rule) => {
                log.unit(rule, summons.troops.unit, Happening::ObeysWithoutTest);
                test.lose_pins(summons, rules::ORDER_TEST, 1, log);
            }
            None if summons.shedding().is_some() => test.step = Step::Shed,
            None => test.step = Step::Test,
        }
        test
    }

    fn lose_pins(&mut self, summons: &Summons, rule: Rule, most: u8, log: &mut Log<Event>) {
        let lost = most.min(self.pins);
        self.pins -= lost;
        if lost > 0 {
            log.unit(rule, summons.troops.unit, Happening::LosesPins(lost));
        }
    }

    fn test(&mut self, summons: &Summons, total: Reading, log: &mut Log<Event>) {
        let (unit, need) = (summons.troops.unit, summons.need(self.pins));
        self.verdict = match total {
            12 => Verdict::Fubar,
            _ if total <= need.number.into() => Verdict::Pass,
            _ => Verdict::Fail,
        };
        let result = Happening::OrderTest { need: need.number, verdict: self.verdict };
        log.worked(rules::ORDER_TEST, unit, result, &need.working);

        let first_try = self.step == Step::Test;
        self.step = Step::Done;
        if self.verdict != Verdict::Pass {
            if let Some(rule) = summons.second_chance().filter(|_| first_try) {
                log.unit(rule, unit, Happening::TestsAgain);
                self.man_shot = rule == rules::NOT_ONE_STEP_BACK;
                self.step = Step::Retest;
            }
        } else if total == 2 && summons.rules.tables.courage_clears_pins {
            self.lose_pins(summons, rules::COURAGE, u8::MAX, log);
        } else if summons.order != Order::Rally {
            self.lose_pins(summons, rules::ORDER_TEST, 1, log);
        } else if !summons.rules.switches.old_rally {
            self.lose_pins(summons, rules::RALLY, u8::MAX, log);
        } else if self.pins > 0 {
            self.step = Step::OldRally;
        }
    }
}

impl Procedure for OrderTest {
    type Context = Summons;
    type Event = Event;

    fn roll(&self, summons: &Summons) -> Option<Roll> {
        let (purpose, dice) = match self.step {
            Step::Shed => ("shed a pin", Dice::Successes { dice: 1, need: SHEDS_PIN_ON }),
            Step::Test | Step::Retest => ("order test", Dice::Sum { dice: 2 }),
            Step::OldRally => ("pins removed", Dice::Face),
            Step::Done => return None,
        };
        Some(Roll::new(purpose, summons.troops.side, dice))
    }

    fn resolve(&mut self, summons: &Summons, reading: Reading, log: &mut Log<Event>) {
        match self.step {
            Step::Shed => {
                let rule = summons.shedding().unwrap_or(rules::ORDER_TEST);
                log.unit(rule, summons.troops.unit, Happening::TriesToShedPin(reading > 0));
                self.pins -= reading as u8;
                self.step = if summons.needs_test() { Step::Test } else { Step::Done };
            }
            Step::Test | Step::Retest => self.test(summons, reading, log),
            Step::OldRally => {
                self.lose_pins(summons, rules::OLD_RALLY, reading as u8 + 1, log);
                self.step = Step::Done;
            }
            Step::Done => {}
        }
    }
}
