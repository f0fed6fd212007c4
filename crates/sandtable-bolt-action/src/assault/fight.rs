//! Setting up a fight on the table, and applying its result.

use sandtable_core::{Dice, Reading};

use super::melee::{ATTACKER, DEFENDER};
use super::{Approach, Fight, Fighters, Hunt, Melee, TankHunt};
use crate::decision::Order;
use crate::event::{Fate, Happening, Report};
use crate::field::Field;
use crate::frame::{Chance, Question, Running, Task};
use crate::geometry::inches;
use crate::movement::{Purpose, Trip};
use crate::referee::Referee;
use crate::rules;
use crate::setup::{Kind, Trait, UnitId, WeaponTrait};
use crate::state::Model;

impl Field<'_> {
    fn fighters(self, unit: UnitId) -> Fighters {
        let (profile, models) = (self.profile(unit), &self.unit(unit).models);
        let is_armed =
            |model: &&Model| model.man.is_some_and(|man| !profile.men[usize::from(man)].unarmed);
        let is_tough = |model: &&Model| {
            self.has(unit, Trait::ToughFighters)
                || self
                    .weapons_of(unit, **model)
                    .any(|it| self.setup.weapon(it).is(WeaponTrait::Assault))
        };
        Fighters {
            troops: self.troops(unit),
            tough: models.iter().filter(is_armed).filter(is_tough).count() as u8,
            unarmed: self.men(unit) - models.iter().filter(is_armed).count() as u8,
        }
    }

    pub fn fight(self, unit: UnitId, target: UnitId, approach: Approach) -> Fight {
        Fight {
            rules: self.rule_set(),
            sides: [unit, target].map(|it| self.fighters(it)),
            approach,
        }
    }

    pub fn hunt(self, unit: UnitId, vehicle: UnitId) -> Hunt {
        let fighters = self.fighters(unit);
        Hunt {
            rules: self.rule_set(),
            hunters: fighters.troops,
            armed: fighters.striking(self.switches()),
            vehicle: self.troops(vehicle),
        }
    }
}

impl Referee<'_> {
    pub fn fight(&mut self, unit: UnitId, target: UnitId, approach: Approach) {
        self.reveal(target);
        if self.field().kind(target) == Kind::Vehicle {
            self.push(Task::Regroup(unit));
            self.continue_tank_hunt(Running::start(
                self.field().hunt(unit, target),
                TankHunt::start,
            ));
        } else {
            let fight = self.field().fight(unit, target, approach);
            let run = Running::start(fight, |fight| Melee::start(fight, self.log));
            self.continue_melee(run);
        }
    }

    pub fn continue_melee(&mut self, run: Running<Melee>) {
        if let Some(roll) = run.roll() {
            return self.wait_for(roll, Chance::Melee(run));
        }
        let units = run.context.sides.map(|side| side.troops.unit);
        let destroyed = run.progress.destroyed.unwrap_or_default();
        for (side, other) in [(ATTACKER, DEFENDER), (DEFENDER, ATTACKER)] {
            let unit = units[side];
            if destroyed[side] {
                continue;
            }
            self.seize_marker(unit, units[other]);
            self.push_all(vec![
                Task::Casualties { unit, count: run.progress.lost[side] },
                Task::Green(unit),
                Task::Regroup(unit),
            ]);
        }
        for side in [DEFENDER, ATTACKER].into_iter().filter(|&side| destroyed[side]) {
            self.destroy(units[side], Fate::Overrun, rules::MELEE_RESULT);
        }
        for unit in units {
            let pins = std::mem::take(&mut self.unit_mut(unit).pins);
            if pins > 0 {
                self.log.unit(rules::MELEE_RESULT, unit, Happening::LosesPins(pins));
            }
        }
    }

    pub fn continue_tank_hunt(&mut self, run: Running<TankHunt>) {
        if let Some(roll) = run.roll() {
            return self.wait_for(roll, Chance::TankHunt(run));
        }
        let (field, hunt) = (self.field(), &*run.context);
        let arc = field.arc_toward(hunt.vehicle.unit, field.centre(hunt.hunters.unit));
        match run.progress.ordeal(hunt, hunt.vehicle) {
            Some(ordeal) => self.undergo(ordeal, arc),
            None => self.destroy(hunt.vehicle.unit, Fate::KnockedOut, rules::TANK_HUNT),
        }
    }

    /// A gun stays where it is.
    pub fn regroup(&mut self, unit: UnitId) {
        let field = self.field();
        if field.is_fielded(unit) && field.kind(unit) == Kind::Infantry {
            let dice = if field.is_mounted(unit) { 2 } else { 1 };
            self.roll("regroup", self.side(unit), Dice::Sum { dice }, Chance::Regroup(unit));
        }
    }

    pub fn regroup_rolled(&mut self, unit: UnitId, total: Reading) {
        self.log.unit(rules::MELEE_RESULT, unit, Happening::Regroups(total as u8));
        let trip =
            Trip { unit, order: Order::Advance, purpose: Purpose::Regroup(inches(total as u8)) };
        self.ask(self.side(unit), Question::Move(trip));
    }
}
