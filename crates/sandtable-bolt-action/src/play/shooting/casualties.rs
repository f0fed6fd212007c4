//! Which men are lost (BA-SHOOT-7), and what follows when one is the leader.

use sandtable_core::{Refusal, Rule};

use crate::combat::{Succession, falls_with_leader, picking_rule};
use crate::model::{Fate, Happening, Report, UnitId, rules};
use crate::play::{
    Board, DecisionPoint, Model, PendingRoll, Place, Referee, Task, all_different, is_chain,
};

/// The leader is the first man of every unit.
const LEADER: u8 = 0;
/// What breaking the unit's chain counts for, against a man's firepower.
const GAP_IN_THE_CHAIN: u16 = 3;

impl Board<'_> {
    /// The men that the owner would sensibly lose: the worst armed first and the leader last,
    /// keeping the formation whole where that costs little.
    pub fn usual_casualties(self, unit: UnitId, count: u8) -> Vec<u8> {
        let on_table = self.place(unit) == Place::Table;
        let mut left = self.unit(unit).models.clone();
        let mut lost = Vec::new();
        for _ in 0..count {
            // Whether the chain would hold is asked only of a man who could be the cheapest.
            let mut cheapest: Option<((bool, u16), u8)> = None;
            for (model, man) in left.iter().rev().filter_map(|it| Some((it, it.man?))) {
                let beats = |cost| cheapest.is_none_or(|(least, _)| cost < least);
                let mut cost = (man == LEADER, u16::from(self.firepower(unit, *model)));
                let rest = left.iter().filter(|other| other.man != model.man).map(Model::base);
                if beats(cost) && on_table && !is_chain(rest) {
                    cost.1 += GAP_IN_THE_CHAIN;
                }
                cheapest = if beats(cost) { Some((cost, man)) } else { cheapest };
            }
            let Some((_, man)) = cheapest else { break };
            left.retain(|model| model.man != Some(man));
            lost.push(man);
        }
        lost
    }
}

impl Referee<'_> {
    /// Loses `count` men, of whom `rule` lets the firer pick `picks`.
    pub(super) fn pick_casualties(&mut self, unit: UnitId, count: u8, picks: u8, rule: Rule) {
        let board = self.board();
        if picks == 0 || count >= board.men(unit) {
            return self.take_casualties(unit, count);
        }
        if rule != rules::SNIPER {
            self.push(Task::Casualties { unit, count: count - picks });
            self.ask(
                !self.side(unit),
                DecisionPoint::Casualties { unit, count: picks, by_firer: true },
            );
        } else if board.unit(unit).men().any(|man| man == LEADER) {
            self.push(Task::Casualties { unit, count: count - 1 });
            self.remove_men(unit, &[LEADER], rules::SNIPER);
        } else {
            self.take_casualties(unit, count);
        }
    }

    pub fn take_casualties(&mut self, unit: UnitId, count: u8) {
        let (board, side) = (self.board(), self.side(unit));
        if count == 0 || !board.is_in_play(unit) {
            return;
        }
        if count < board.men(unit) && board.position.chooses_casualties[side] {
            self.ask(side, DecisionPoint::Casualties { unit, count, by_firer: false });
        } else {
            self.remove_men(unit, &board.usual_casualties(unit, count), rules::CASUALTIES);
        }
    }

    pub fn choose_casualties(
        &mut self,
        unit: UnitId,
        count: u8,
        by_firer: bool,
        men: &[u8],
    ) -> Result<(), Refusal> {
        let board = self.board();
        if men.len() != usize::from(count) {
            return rules::CASUALTIES.refuse(format!("Choose exactly {count} of its men."));
        }
        let alive = men.iter().all(|man| board.unit(unit).men().any(|other| other == *man));
        rules::CASUALTIES
            .require(alive && all_different(men.iter()), "Choose men who are still in the unit.")?;
        let rule = if by_firer { picking_rule(board.switches(), false) } else { rules::CASUALTIES };
        if men.contains(&LEADER) && falls_with_leader(&board.troops(unit), rule) {
            self.destroy(unit, Fate::WipedOut, rule);
        } else {
            self.remove_men(unit, men, rule);
        }
        Ok(())
    }

    pub fn remove_men(&mut self, unit: UnitId, men: &[u8], rule: Rule) {
        let board = self.board();
        if men.len() >= board.men(unit).into() {
            self.remove_models(unit, men, rule);
            return self.destroy(unit, Fate::WipedOut, rules::CASUALTIES);
        }
        if !men.contains(&LEADER) {
            return self.remove_models(unit, men, rule);
        }
        match Succession::of(&board.troops(unit), board.switches()) {
            Succession::None => {
                self.remove_models(unit, men, rule);
                self.lose_leader(unit);
            }
            Succession::Certain => {
                self.remove_models(unit, men, rule);
                self.log.unit(rules::RELEASED_GERMANY, unit, Happening::Succession(true));
            }
            Succession::Rolled(roll) => {
                let others: Vec<u8> = men.iter().copied().filter(|&man| man != LEADER).collect();
                self.remove_models(unit, &others, rule);
                self.wait_for(roll, PendingRoll::Succession(unit));
            }
        }
    }

    pub fn succession_rolled(&mut self, unit: UnitId, replaced: bool) {
        self.log.unit(rules::INITIATIVE_TRAINING, unit, Happening::Succession(replaced));
        let lost = if replaced { self.board().usual_casualties(unit, 1) } else { vec![LEADER] };
        self.remove_models(unit, &lost, rules::CASUALTIES);
        if !replaced {
            self.lose_leader(unit);
        }
    }

    fn lose_leader(&mut self, unit: UnitId) {
        self.unit_mut(unit).leader_dead = true;
        self.log.unit(rules::LEADER, unit, Happening::LeaderFalls);
    }

    /// Takes the models away. The last of them are left for [`Referee::destroy`], which needs to
    /// know where they stood.
    fn remove_models(&mut self, unit: UnitId, men: &[u8], rule: Rule) {
        let (board, is_lost) =
            (self.board(), |model: &Model| model.man.is_some_and(|man| men.contains(&man)));
        let spot = |model: &Model| {
            if board.place(unit) == Place::Table { model.at } else { board.centre(unit) }
        };
        let fallen: Vec<_> =
            board.unit(unit).models.iter().filter(|it| is_lost(it)).map(spot).collect();
        if fallen.len() < board.men(unit).into() {
            self.unit_mut(unit).models.retain(|model| !is_lost(model));
        }
        if !fallen.is_empty() {
            self.log.unit(rule, unit, Happening::Casualties(fallen));
        }
    }
}
