//! Listing orders: a player's answers, given in advance, to the prompts that interrupt the enemy.
//!
//! An answer is picked from the player's own prompt, and only that player is told the orders.

use sandtable_core::{AnyPlaythrough, Problem, Side, names};
use serde_json::Value;

use super::Session;
use crate::api::StandingOrder::{Always, Never, Suggested};
use crate::api::{Occasion, Orders};
use crate::store::Player;
use crate::{Caller, Result};

/// Such as where stray smoke lands, which cannot be declined.
const ANYTHING_ELSE: Occasion =
    Occasion { id: "other", title: "Anything else in the enemy’s action", orders: &[Suggested] };

impl Session {
    pub(super) fn occasions(&self) -> Vec<Occasion> {
        let reactions = self.game.reactions().into_iter().map(|reaction| Occasion {
            id: self.game.rulebook().text(reaction.rule).id.id(),
            title: reaction.title,
            orders: &[Suggested, Always, Never],
        });
        reactions.chain([ANYTHING_ELSE]).collect()
    }

    /// Replaces the caller's orders, which also answer any prompt that is already waiting.
    pub fn give_orders(&mut self, caller: Caller, given: Orders) -> Result<()> {
        let side = self.player(caller)?;
        let occasions = self.occasions();
        let mut orders = Orders::new();
        for (id, order) in given {
            let occasion = names::find("occasion", &id, &occasions, |it| [it.id])?;
            if !occasion.orders.contains(&order) {
                return Err(Problem::new("the only order for this is `suggested`").at(id).into());
            }
            orders.insert(occasion.id.into(), order);
        }
        self.set_player(side, Player { orders, ..self.players[side].clone() })?;
        self.play_on();
        Ok(())
    }

    /// The decision that `side`'s orders make at `now`, if they cover it.
    pub(super) fn by_standing_order(&self, now: &dyn AnyPlaythrough, side: Side) -> Option<Value> {
        let orders = Some(&self.players[side].orders).filter(|orders| !orders.is_empty())?;
        let prompt = now.prompt().filter(|prompt| prompt.reaction)?;
        let reaction = self.game.reactions().into_iter().find(|it| it.rule == prompt.rule);
        let order = orders.get(reaction.as_ref().map_or(ANYTHING_ELSE.id, |it| it.rule.id()))?;
        let declining = reaction.map(|it| it.declining).unwrap_or_default();

        let mut choices = prompt.choices;
        choices.retain(|choice| choice.refusal.is_none());
        choices.sort_by_key(|choice| !choice.suggested);
        let mut decisions = choices.into_iter().map(|choice| choice.decision);
        match order {
            Suggested => decisions.next(),
            Always => decisions.min_by_key(|decision| declining.contains(decision)),
            Never => decisions.find(|decision| declining.contains(decision)),
        }
    }
}
