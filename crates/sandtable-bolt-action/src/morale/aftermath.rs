//! After the casualties are removed: damage results, rout, and the morale check.

use std::cmp::Reverse;

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifier, Modifiers, Reading, Roll, Rule};

use super::{is_overwhelmed, morale_check, routs};
use crate::event::{Event, Fate, Happening, Report};
use crate::need::Working;
use crate::rules;
use crate::setup::{DamageResult, Nation, Trait};
use crate::shooting::DamageRolls;
use crate::troops::{RuleSet, Troops};

const TURRET_JAMS_ON: u8 = 4;

/// What a unit has just been through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ordeal {
    pub rules: RuleSet,
    /// With this attack's casualties and pins already counted.
    pub troops: Troops,
    /// The rule that forces a morale check, if one does.
    pub check: Option<Rule>,
    pub damage: DamageRolls,
}

impl Ordeal {
    /// Nothing but its pins, which may rout it.
    pub fn of(rules: RuleSet, troops: Troops) -> Ordeal {
        Ordeal { rules, troops, check: None, damage: DamageRolls::default() }
    }

    /// Adds the check for losing `lost` men to one unit's shooting, if that was half (BA-MOR-4).
    pub fn after_losing(mut self, lost: u8, log: &mut Log<Event>) -> Ordeal {
        if lost < self.troops.men || self.troops.is_vehicle() {
            return self;
        }
        if self.rules.switches.old_fanatics && self.troops.is_fanatical() {
            log.unit(rules::OLD_FANATICS, self.troops.unit, Happening::StandsFirm);
        } else {
            self.check = self.check.or(Some(rules::MORALE_CHECK));
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Result,
    Fire,
    Turret,
    Check,
    Recheck,
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aftermath {
    left: Reverse<DamageRolls>,
    step: Step,
    pub fate: Option<Fate>,
    /// The unit's pins in all, with those of damage results.
    pub pins: u8,
    pub goes_down: bool,
    pub immobilised: bool,
    pub turret_jammed: bool,
}

impl Aftermath {
    pub fn start(ordeal: &Ordeal, log: &mut Log<Event>) -> Aftermath {
        let mut aftermath = Aftermath {
            left: Reverse(ordeal.damage),
            step: Step::Result,
            fate: None,
            pins: ordeal.troops.pins,
            goes_down: false,
            immobilised: ordeal.troops.immobilised,
            turret_jammed: false,
        };
        aftermath.next_result(ordeal, log);
        aftermath
    }

    fn troops(&self, ordeal: &Ordeal) -> Troops {
        Troops { pins: self.pins, ..ordeal.troops }
    }

    fn end(&mut self, fate: Option<Fate>) {
        (self.left, self.step, self.fate) = (Reverse(DamageRolls::default()), Step::Done, fate);
    }

    fn next_result(&mut self, ordeal: &Ordeal, log: &mut Log<Event>) {
        let troops = self.troops(ordeal);
        if !self.left.0.is_empty() {
            self.step = Step::Result;
        } else if routs(&troops) {
            self.end(Some(Fate::Routed));
        } else {
            if is_overwhelmed(&troops) {
                log.unit(rules::FANATICS, troops.unit, Happening::StandsFirm);
            }
            self.step = if ordeal.check.is_some() { Step::Check } else { Step::Done };
        }
    }

    /// BA-VEH-4 and BA-VEH-5.
    fn damage_result(&mut self, ordeal: &Ordeal, face: Reading, log: &mut Log<Event>) {
        let (troops, tables) = (&ordeal.troops, &ordeal.rules.tables);
        let (full, from_above) = self.left.0.take();
        let mut working = Modifiers::new();
        let open = from_above && troops.has(Trait::OpenTopped);
        working.add(open, rules::EXPOSED, "open-topped, hit from above", 1);
        working.add(troops.has_flamethrower, rules::EXPOSED, "flamethrower fuel", 1);
        working.note(!troops.is_armoured(), rules::OLD_SOFT_SKINS, "soft-skins use the table");
        let column = if full { &tables.full_damage } else { &tables.superficial_damage };
        let row = (i32::from(face) + Modifier::total(&working)) as usize;
        let result = column[row.min(column.len()) - 1];
        log.worked(rules::DAMAGE_RESULTS, troops.unit, Happening::DamageResult(result), &working);

        let immobilised_again = result == DamageResult::Immobilised && self.immobilised;
        if result == DamageResult::KnockedOut || immobilised_again {
            return self.end(Some(Fate::KnockedOut));
        }
        self.pins = self.pins.saturating_add(1);
        self.goes_down = true;
        self.immobilised |= result == DamageResult::Immobilised;
        if result == DamageResult::OnFire {
            self.step = Step::Fire;
        } else {
            self.survive_result(ordeal, log);
        }
    }

    fn survive_result(&mut self, ordeal: &Ordeal, log: &mut Log<Event>) {
        if ordeal.troops.has_free_turret && !self.turret_jammed {
            self.step = Step::Turret;
        } else {
            self.next_result(ordeal, log);
        }
    }

    fn passes(&self, ordeal: &Ordeal, rule: Rule, total: Reading, log: &mut Log<Event>) -> bool {
        let need = morale_check(&self.troops(ordeal), &ordeal.rules.switches);
        let passed = total <= need.number.into();
        let check = Happening::MoraleCheck { need: need.number, passed };
        log.worked(rule, ordeal.troops.unit, check, &need.working);
        passed
    }
}

impl Procedure for Aftermath {
    type Context = Ordeal;
    type Event = Event;

    fn roll(&self, ordeal: &Ordeal) -> Option<Roll> {
        let side = ordeal.troops.side;
        Some(match self.step {
            Step::Result => Roll::new("damage result", !side, Dice::Face),
            Step::Turret => {
                Roll::new("turret jam", !side, Dice::Successes { dice: 1, need: TURRET_JAMS_ON })
            }
            Step::Fire | Step::Check | Step::Recheck => {
                Roll::new("morale check", side, Dice::Sum { dice: 2 })
            }
            Step::Done => return None,
        })
    }

    fn resolve(&mut self, ordeal: &Ordeal, reading: Reading, log: &mut Log<Event>) {
        let troops = &ordeal.troops;
        match self.step {
            Step::Result => self.damage_result(ordeal, reading, log),
            Step::Fire if self.passes(ordeal, rules::DAMAGE_RESULTS, reading, log) => {
                self.survive_result(ordeal, log);
            }
            Step::Fire => self.end(Some(Fate::KnockedOut)),
            Step::Turret => {
                self.turret_jammed = reading > 0;
                log.unit(rules::TURRET_JAM, troops.unit, Happening::TurretJams(reading > 0));
                self.next_result(ordeal, log);
            }
            Step::Check => {
                let rule = ordeal.check.unwrap_or(rules::MORALE_CHECK);
                if self.passes(ordeal, rule, reading, log) {
                    self.end(None);
                } else if troops.is_of(Nation::SovietUnion) && !troops.is_vehicle() {
                    self.step = Step::Recheck;
                } else {
                    self.end(Some(Fate::Broke));
                }
            }
            Step::Recheck => {
                let passed = self.passes(ordeal, rules::GREAT_PATRIOTIC_WAR, reading, log);
                self.end((!passed).then_some(Fate::Broke));
            }
            Step::Done => {}
        }
    }
}
