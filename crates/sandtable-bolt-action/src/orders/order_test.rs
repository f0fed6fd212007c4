//! The rolls of an order test (BA-TEST-1).

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Reading, Roll, Rule};

use super::Summons;
use crate::decision::Order;
use crate::event::{Event, Happening, Report};
use crate::rules;

pub const SHEDS_PIN_ON: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Fail,
    Fubar,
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
