//! Drawing and playing strategy cards (TOI-CARD-1 to 3).

use sandtable_core::{Refusal, Rule, Side};
use smallvec::SmallVec;

use super::{
    Board, DecisionPoint, Drawn, Event, Expense, PendingRoll, Phase, Pile, Purse, Recovery,
    Referee, Task,
};
use crate::model::rules::*;
use crate::model::{CardId, CardPhase, Condition, Decision, Deck, Effect, Status, Unit, UnitId};

const CARD_IDS: usize = CardId::MAX as usize + 1;

impl<'a> Board<'a> {
    /// How many of each of its cards are left in one of `side`'s decks.
    pub fn piles(self, side: Side, deck: usize) -> SmallVec<[u16; 8]> {
        let mut drawn = [0u8; CARD_IDS];
        for it in &self.state.cards {
            drawn[usize::from(it.card)] += u8::from(it.side == side);
        }
        let cards = &self.setup.forces[side].decks[deck].1;
        let mut piles = SmallVec::from_elem(0, cards.len());
        for (pile, &card) in piles.iter_mut().zip(cards) {
            *pile = self.setup.card(card).copies.saturating_sub(drawn[usize::from(card)]).into();
        }
        piles
    }

    /// The decks that `side` can still draw from, as indexes into its own.
    pub fn open_decks(self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.setup.forces[side].decks.len()).filter(move |&deck| self.is_open(side, deck))
    }

    fn is_open(self, side: Side, deck: usize) -> bool {
        self.setup.forces[side].decks[deck].1.iter().any(|&card| {
            let drawn = self.state.cards.iter().filter(|it| it.card == card && it.side == side);
            drawn.count() < self.setup.card(card).copies.into()
        })
    }

    pub fn deck(self, side: Side, deck: usize) -> &'a Deck {
        &self.rules().data.decks[self.setup.forces[side].decks[deck].0]
    }

    pub fn cards_in(self, side: Side, pile: Pile) -> impl Iterator<Item = CardId> + Clone {
        let held = self.state.cards.iter().filter(move |it| it.side == side && it.pile == pile);
        held.map(|it| it.card)
    }

    pub fn effects_in_play(self, side: Side) -> impl Iterator<Item = Effect> {
        self.cards_in(side, Pile::InPlay).map(move |card| self.setup.card(card).effect)
    }

    /// Each different card in `side`'s hand.
    pub fn hand(self, side: Side) -> impl Iterator<Item = CardId> {
        let mut seen = [0u64; CARD_IDS / 64];
        self.cards_in(side, Pile::Hand).filter(move |&card| {
            let (word, bit) = (&mut seen[usize::from(card / 64)], 1 << (card % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        })
    }

    /// Every card that `side` could play in `phase`, with each unit that it could be played on.
    pub fn plays(
        self,
        side: Side,
        phase: CardPhase,
    ) -> impl Iterator<Item = (CardId, Option<UnitId>)> {
        let affordable =
            self.hand(side).filter(move |&card| self.check_price(side, card, phase).is_ok());
        affordable.flat_map(move |card| {
            let effect = self.setup.card(card).effect;
            let units = if effect.needs_unit() { self.force(side) } else { &[] };
            let units = units.iter().filter(|unit| unit.is_on_map());
            let targets = std::iter::once(None).chain(units.map(Some));
            (targets.filter(move |&unit| self.check_effect(side, effect, unit).is_ok()))
                .map(move |unit| (card, unit.map(|unit| unit.id)))
        })
    }

    pub fn card_play(self, card: CardId, unit: Option<UnitId>) -> Decision {
        Decision::Play { card: self.setup.card(card).id.clone(), unit }
    }

    fn check_price(self, side: Side, card: CardId, phase: CardPhase) -> Result<(), Refusal> {
        let card = self.setup.card(card);
        PLAYING.require(card.phase == phase, "That card is played in another phase.")?;
        PLAYING.require(
            self.state.points[side].command >= card.cost.into(),
            "There are not enough command points.",
        )
    }

    fn check_effect(self, side: Side, effect: Effect, unit: Option<&Unit>) -> Result<(), Refusal> {
        match (effect, unit) {
            (Effect::Rally, Some(unit)) => {
                PLAYING.require(unit.condition.is_suppressed(), "It is not pinned or disrupted.")
            }
            (Effect::Refresh, Some(unit)) => {
                PLAYING.require(unit.status == Status::Fatigued, "It is not fatigued.")
            }
            (Effect::Replacement, Some(unit)) => self.check_replacement(unit),
            (Effect::Repair, Some(unit)) => PLAYING.require(
                matches!(unit.condition, Condition::Light | Condition::Heavy),
                "It is not a damaged vehicle.",
            ),
            (_, Some(_)) => PLAYING.refuse("That card is not played on a unit."),
            _ if effect.needs_unit() => PLAYING.refuse("That card needs a unit that it can help."),
            _ if effect.fire_mission().is_some() => ARTILLERY.require(
                self.standing(side).next().is_some(),
                "No unit is there to spot for the guns.",
            ),
            _ => Ok(()),
        }
    }
}

impl Referee<'_> {
    pub(super) fn offer_draw(&mut self, side: Side) {
        let decks: SmallVec<[usize; 2]> = self.board().open_decks(side).take(2).collect();
        match decks[..] {
            [] => {}
            [deck] => self.roll(PendingRoll::Draw { side, deck }),
            _ => self.ask(side, DecisionPoint::Deck),
        }
    }

    pub(super) fn choose_deck(&mut self, side: Side, id: &str) -> Result<(), Refusal> {
        let board = self.board();
        let mut decks = 0..self.setup.forces[side].decks.len();
        let Some(deck) = decks.find(|&it| board.deck(side, it).id == id && board.is_open(side, it))
        else {
            return DRAWING.refuse("The side has no such deck with cards left.");
        };
        self.answered();
        self.roll(PendingRoll::Draw { side, deck });
        Ok(())
    }

    pub(super) fn resolve_draw(&mut self, side: Side, deck: usize, pile: usize) {
        let card = self.setup.forces[side].decks[deck].1[pile];
        self.state.cards.push(Drawn { side, card, pile: Pile::Hand });
        self.log.tell(DRAWING, || Event::Draw { side, card });
        if self.setup.card(card).plus {
            self.then([Task::Draw(side)]);
        }
    }

    /// Plays a card as an action, or while spending in the Command Phase.
    pub(super) fn play_card(
        &mut self,
        side: Side,
        id: &str,
        unit: Option<UnitId>,
    ) -> Result<(), Refusal> {
        let board = self.board();
        let Some(card) = board.hand(side).find(|&card| self.setup.card(card).id == id) else {
            return PLAYING.refuse("That card is not ready in the side's hand.");
        };
        let phase =
            if self.state.phase == Phase::Command { CardPhase::Command } else { CardPhase::Action };
        let (effect, cost) = (self.setup.card(card).effect, self.setup.card(card).cost);
        board.check_price(side, card, phase)?;
        board.check_effect(side, effect, unit.map(|id| board.unit_of(side, id)).transpose()?)?;
        self.state.points[side].command -= u16::from(cost);
        self.log.tell(PLAYING, || Event::Play { side, card, cost });
        if phase == CardPhase::Action {
            self.log.count(ACTIVATE_CARD);
            self.then([Task::NextAction]);
        } else {
            self.answered();
            self.then([Task::OfferSpending(side)]);
        }
        if effect.fire_mission().is_some() {
            self.roll(PendingRoll::Contact(side, card));
        } else {
            let pile = if effect.stays_in_play() { Pile::InPlay } else { Pile::Spent };
            self.move_card(side, card, pile);
            self.apply_effect(side, effect, unit);
        }
        Ok(())
    }

    fn move_card(&mut self, side: Side, card: CardId, to: Pile) {
        let held = Drawn { side, card, pile: Pile::Hand };
        self.state.cards.iter_mut().filter(|it| **it == held).take(1).for_each(|it| it.pile = to);
    }

    fn apply_effect(&mut self, side: Side, effect: Effect, unit: Option<UnitId>) {
        match effect {
            Effect::Command { points } => self.change_points(side, Purse::Command, points.into()),
            Effect::Initiative { points } => {
                self.change_points(side, Purse::Initiative, points.into())
            }
            Effect::DisruptCommand { points } => {
                self.change_points(!side, Purse::Command, -i16::from(points))
            }
            _ => {}
        }
        let Some(target) = unit else { return };
        let unit = &mut self.state[target];
        let event = match effect {
            Effect::Rally => {
                unit.condition = Condition::Ready;
                Event::Recovered { target, condition: unit.condition, by: Recovery::Card }
            }
            Effect::Refresh => {
                unit.status = Status::Fresh;
                Event::Refreshed { target }
            }
            Effect::Repair => {
                unit.condition = Condition::ladder(unit.kind)[unit.condition.steps() - 1];
                Event::Repaired { target, condition: unit.condition }
            }
            _ => {
                self.add_regular(target);
                Event::Replacement { target }
            }
        };
        self.log.tell(PLAYING, || event);
    }

    fn change_points(&mut self, side: Side, purse: Purse, by: i16) {
        let points = &mut self.state.points[side];
        let held = match purse {
            Purse::Command => &mut points.command,
            Purse::Initiative => &mut points.initiative,
        };
        let total = held.saturating_add_signed(by);
        let change = i32::from(total) - i32::from(std::mem::replace(held, total));
        self.log.mention(PLAYING, || Event::CardPoints { side, purse, change, total });
    }

    pub(super) fn resolve_contact(&mut self, side: Side, card: CardId, made: bool) {
        self.log.tell(ARTILLERY, || Event::Contact { side, made });
        self.move_card(side, card, if made { Pile::Spent } else { Pile::NextRound });
        if made {
            self.ask(side, DecisionPoint::Target(card));
        }
    }

    /// Takes a cost that has been checked.
    pub(super) fn pay(&mut self, side: Side, cost: u8, rule: Rule, expense: Expense) {
        if cost > 0 {
            self.state.points[side].command -= u16::from(cost);
            self.log.tell(rule, || Event::Payment { side, points: cost.into(), expense });
        }
    }
}
