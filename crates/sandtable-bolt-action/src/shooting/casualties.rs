//! Which men are lost (BA-SHOOT-7), and what follows when one is the leader.

use sandtable_core::{Refusal, Rule};

use crate::event::{Fate, Happening, Report};
use crate::field::Field;
use crate::frame::{Chance, Question, Task};
use crate::morale::Succession;
use crate::movement::is_chain;
use crate::referee::{Referee, all_different};
use crate::rules;
use crate::setup::UnitId;
use crate::state::{Model, Place};

/// The leader is the first man of every unit.
const LEADER: u8 = 0;
/// What breaking the unit's chain counts for, against a man's firepower.
const GAP_IN_THE_CHAIN: u16 = 3;

impl Field<'_> {
    /// The men that the owner would sensibly lose: the worst armed first and the leader last,
    /// keeping the formation whole where that costs little.
    pub fn usual_casualties(self, unit: UnitId, count: u8) -> Vec<u8> {
        let on_table = self.place(unit) == Place::Table;
        let mut left = self.unit(unit).models.clone();
        let mut lost = Vec::new();
        for _ in 0..count {
            let cost = |model: &Model| {
                let rest = left.iter().filter(|other| other.man != model.man).map(Model::base);
                let gap = if on_table && !is_chain(rest) { GAP_IN_THE_CHAIN } else { 0 };
                (model.man == Some(LEADER), u16::from(self.firepower(unit, *model)) + gap)
            };
            let Some(man) = left
                .iter()
                .rev()
                .filter(|it| it.man.is_some())
                .min_by_key(|it| cost(it))
                .and_then(|it| it.man)
            else {
                break;
            };
            left.retain(|model| model.man != Some(man));
            lost.push(man);
        }
        lost
    }
}

impl Referee<'_> {
    /// Loses `count` men, of whom the firer may pick `picks`.
    pub(super) fn suffer(&mut self, unit: UnitId, count: u8, picks: u8, scoped: bool) {
        let field = self.field();
        if picks == 0 || count >= field.men(unit) {
            return self.take_casualties(unit, count);
        }
        if !scoped || self.setup.switches.old_sniper {
            self.push(Task::Casualties { unit, count: count - picks });
            self.ask(!self.side(unit), Question::Casualties { unit, count: picks, by_firer: true });
        } else if field.unit(unit).men().any(|man| man == LEADER) {
            self.push(Task::Casualties { unit, count: count - 1 });
            self.remove_men(unit, &[LEADER], rules::SNIPER);
        } else {
            self.take_casualties(unit, count);
        }
    }

    pub fn take_casualties(&mut self, unit: UnitId, count: u8) {
        let (field, side) = (self.field(), self.side(unit));
        if count == 0 || !field.is_in_play(unit) {
            return;
        }
        if count < field.men(unit) && field.position.chooses_casualties[side] {
            self.ask(side, Question::Casualties { unit, count, by_firer: false });
        } else {
            self.remove_men(unit, &field.usual_casualties(unit, count), rules::CASUALTIES);
        }
    }

    pub fn choose_casualties(
        &mut self,
        unit: UnitId,
        count: u8,
        by_firer: bool,
        men: &[u8],
    ) -> Result<(), Refusal> {
        let field = self.field();
        if men.len() != usize::from(count) {
            return rules::CASUALTIES.refuse(format!("Choose exactly {count} of its men."));
        }
        let alive = men.iter().all(|man| field.unit(unit).men().any(|other| other == *man));
        rules::CASUALTIES
            .require(alive && all_different(men.iter()), "Choose men who are still in the unit.")?;
        let switches = &self.setup.switches;
        let rule = match by_firer {
            false => rules::CASUALTIES,
            true if switches.exceptional_damage => rules::EXCEPTIONAL_DAMAGE,
            true => rules::OLD_SNIPER,
        };
        let gunner_picked = men.contains(&LEADER) && field.profile(unit).team_weapon.is_some();
        if gunner_picked && rule == rules::EXCEPTIONAL_DAMAGE {
            self.destroy(unit, Fate::WipedOut, rule);
        } else {
            self.remove_men(unit, men, rule);
        }
        Ok(())
    }

    fn remove_men(&mut self, unit: UnitId, men: &[u8], rule: Rule) {
        let field = self.field();
        if men.len() >= field.men(unit).into() {
            self.lift(unit, men, rule);
            return self.destroy(unit, Fate::WipedOut, rules::CASUALTIES);
        }
        if !men.contains(&LEADER) {
            return self.lift(unit, men, rule);
        }
        match Succession::of(&field.troops(unit), field.switches()) {
            Succession::None => {
                self.lift(unit, men, rule);
                self.mourn(unit);
            }
            Succession::Certain => {
                self.lift(unit, men, rule);
                self.log.unit(rules::RELEASED_GERMANY, unit, Happening::Succession(true));
            }
            Succession::Rolled(roll) => {
                let others: Vec<u8> = men.iter().copied().filter(|&man| man != LEADER).collect();
                self.lift(unit, &others, rule);
                self.wait_for(roll, Chance::Succession(unit));
            }
        }
    }

    pub fn succession_rolled(&mut self, unit: UnitId, replaced: bool) {
        self.log.unit(rules::INITIATIVE_TRAINING, unit, Happening::Succession(replaced));
        let lost = if replaced { self.field().usual_casualties(unit, 1) } else { vec![LEADER] };
        self.lift(unit, &lost, rules::CASUALTIES);
        if !replaced {
            self.mourn(unit);
        }
    }

    fn mourn(&mut self, unit: UnitId) {
        self.unit_mut(unit).leader_dead = true;
        self.log.unit(rules::LEADER, unit, Happening::LeaderFalls);
    }

    /// Takes the models away. The last of them are left for [`Referee::destroy`], which needs to
    /// know where they stood.
    fn lift(&mut self, unit: UnitId, men: &[u8], rule: Rule) {
        let (field, is_lost) =
            (self.field(), |model: &Model| model.man.is_some_and(|man| men.contains(&man)));
        let spot = |model: &Model| {
            if field.place(unit) == Place::Table { model.at } else { field.centre(unit) }
        };
        let fallen: Vec<_> =
            field.unit(unit).models.iter().filter(|it| is_lost(it)).map(spot).collect();
        if fallen.len() < field.men(unit).into() {
            self.unit_mut(unit).models.retain(|model| !is_lost(model));
        }
        if !fallen.is_empty() {
            self.log.unit(rule, unit, Happening::Casualties(fallen));
        }
    }
}
