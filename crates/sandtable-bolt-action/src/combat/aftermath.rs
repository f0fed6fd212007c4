//! After the casualties are removed: damage results, rout, and the morale check.

use std::cmp::Reverse;

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Log, Modifier, Modifiers, Reading, Roll, Rule};

use super::{DamageRolls, Troops, Working, is_overwhelmed, morale_check, routs};
use crate::model::{DamageResult, Event, Fate, Happening, Nation, Report, Ruleset, Trait, rules};

const TURRET_JAMS_ON: u8 = 4;

/// What a unit has just been through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoraleContext {
    pub rules: Ruleset,
    /// With this attack's casualties and pins already counted.
    pub troops: Troops,
    /// The rule that forces a morale check, if one does.
    pub check: Option<Rule>,
    pub damage: DamageRolls,
}

impl MoraleContext {
    /// Nothing but its pins, which may rout it.
    pub fn of(rules: Ruleset, troops: Troops) -> MoraleContext {
        MoraleContext { rules, troops, check: None, damage: DamageRolls::default() }
    }

    /// Adds the check for losing `lost` men to one unit's shooting, if that was half (BA-MOR-4).
    pub fn after_losing(mut self, lost: u8, log: &mut Log<Event>) -> MoraleContext {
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
enum AftermathStep {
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
    step: AftermathStep,
    pub fate: Option<Fate>,
    /// The unit's pins in all, with those of damage results.
    pub pins: u8,
    pub goes_down: bool,
    pub immobilised: bool,
    pub turret_jammed: bool,
}

impl Aftermath {
    pub fn start(context: &MoraleContext, log: &mut Log<Event>) -> Aftermath {
        let mut aftermath = Aftermath {
            left: Reverse(context.damage),
            step: AftermathStep::Result,
            fate: None,
            pins: context.troops.pins,
            goes_down: false,
            immobilised: context.troops.immobilised,
            turret_jammed: false,
        };
        aftermath.next_result(context, log);
        aftermath
    }

    fn troops(&self, context: &MoraleContext) -> Troops {
        Troops { pins: self.pins, ..context.troops }
    }

    fn end(&mut self, fate: Option<Fate>) {
        (self.left, self.step, self.fate) =
            (Reverse(DamageRolls::default()), AftermathStep::Done, fate);
    }

    fn next_result(&mut self, context: &MoraleContext, log: &mut Log<Event>) {
        let troops = self.troops(context);
        if !self.left.0.is_empty() {
            self.step = AftermathStep::Result;
        } else if routs(&troops) {
            self.end(Some(Fate::Routed));
        } else {
            if is_overwhelmed(&troops) {
                log.unit(rules::FANATICS, troops.unit, Happening::StandsFirm);
            }
            self.step =
                if context.check.is_some() { AftermathStep::Check } else { AftermathStep::Done };
        }
    }

    /// BA-VEH-4 and BA-VEH-5.
    fn damage_result(&mut self, context: &MoraleContext, face: Reading, log: &mut Log<Event>) {
        let (troops, tables) = (&context.troops, &context.rules.tables);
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
            self.step = AftermathStep::Fire;
        } else {
            self.survive_result(context, log);
        }
    }

    fn survive_result(&mut self, context: &MoraleContext, log: &mut Log<Event>) {
        if context.troops.has_free_turret && !self.turret_jammed {
            self.step = AftermathStep::Turret;
        } else {
            self.next_result(context, log);
        }
    }

    fn passes(
        &self,
        context: &MoraleContext,
        rule: Rule,
        total: Reading,
        log: &mut Log<Event>,
    ) -> bool {
        let need = morale_check(&self.troops(context), &context.rules.switches);
        let passed = total <= need.number.into();
        let check = Happening::MoraleCheck { need: need.number, passed };
        log.worked(rule, context.troops.unit, check, &need.working);
        passed
    }
}

impl Procedure for Aftermath {
    type Context = MoraleContext;
    type Event = Event;

    fn roll(&self, context: &MoraleContext) -> Option<Roll> {
        let side = context.troops.side;
        Some(match self.step {
            AftermathStep::Result => Roll::new("damage result", !side, Dice::Face),
            AftermathStep::Turret => {
                Roll::new("turret jam", !side, Dice::Successes { dice: 1, need: TURRET_JAMS_ON })
            }
            AftermathStep::Fire | AftermathStep::Check | AftermathStep::Recheck => {
                Roll::new("morale check", side, Dice::Sum { dice: 2 })
            }
            AftermathStep::Done => return None,
        })
    }

    fn resolve(&mut self, context: &MoraleContext, reading: Reading, log: &mut Log<Event>) {
        let troops = &context.troops;
        match self.step {
            AftermathStep::Result => self.damage_result(context, reading, log),
            AftermathStep::Fire if self.passes(context, rules::DAMAGE_RESULTS, reading, log) => {
                self.survive_result(context, log);
            }
            AftermathStep::Fire => self.end(Some(Fate::KnockedOut)),
            AftermathStep::Turret => {
                self.turret_jammed = reading > 0;
                log.unit(rules::TURRET_JAM, troops.unit, Happening::TurretJams(reading > 0));
                self.next_result(context, log);
            }
            AftermathStep::Check => {
                let rule = context.check.unwrap_or(rules::MORALE_CHECK);
                if self.passes(context, rule, reading, log) {
                    self.end(None);
                } else if troops.is_of(Nation::SovietUnion) && !troops.is_vehicle() {
                    self.step = AftermathStep::Recheck;
                } else {
                    self.end(Some(Fate::Broke));
                }
            }
            AftermathStep::Recheck => {
                let passed = self.passes(context, rules::GREAT_PATRIOTIC_WAR, reading, log);
                self.end((!passed).then_some(Fate::Broke));
            }
            AftermathStep::Done => {}
        }
    }
}
