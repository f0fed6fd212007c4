//! The turn: the order bag, and what happens before the first die and after the last.

use sandtable_core::{BySide, Dice, Reading, Refusal, Side};

use super::{Board, DecisionPoint, PendingRoll, Referee, Stance, Task, all_different, one_die};
use crate::model::{Handful, Happening, Kind, News, Order, Report, UnitId, rules};

impl<'a> Board<'a> {
    /// Whether the unit's die is still in the bag.
    pub fn awaits_order(self, unit: UnitId) -> bool {
        let holder = self.unit(self.die_holder(unit));
        self.is_in_play(unit) && holder.order.is_none() && !holder.snapped
    }

    /// The dice in the bag, counting one that has just been drawn (BA-TURN-1, BA-TURN-4).
    pub fn bag(self) -> BySide<u16> {
        let in_bag = |unit: &UnitId| self.awaits_order(*unit);
        BySide::from_fn(|side| self.die_holders(side).filter(in_bag).count() as u16)
    }

    /// The units that could stay Down or in Ambush into the next turn (BA-TURN-3).
    pub fn may_keep(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        let waits = move |unit| matches!(self.unit(unit).order, Some(Order::Down | Order::Ambush));
        self.fielded(side).filter(move |&unit| waits(unit))
    }
}

/// A blind draw from a bag that holds these dice.
pub fn draw_from(bag: BySide<u16>) -> Dice {
    Dice::Draw { piles: [bag.a, bag.b].into_iter().collect() }
}

impl Referee<'_> {
    pub fn new_turn(&mut self) {
        let position = &mut self.state.position;
        position.turn += 1;
        position.has_ordered = BySide::default();
        for index in 0..position.units.len() {
            if position.units[index].hatch_open || position.units[index].arrived_aboard {
                let mut unit = position.units.edit(index);
                (unit.hatch_open, unit.arrived_aboard) = (false, false);
            }
        }
        self.log.news(rules::ORDER_BAG, News::Turn(position.turn));

        let strikes = position.strikes.iter().map(|strike| Task::AwaitStrike(strike.observer));
        // From the last cloud down, so that one clearing does not renumber those still to roll.
        let drift = (0..position.smoke.len().min(u8::MAX.into()) as u8).rev().map(Task::Drift);
        let preliminaries: Vec<Task> = strikes.chain(drift).collect();
        if !preliminaries.is_empty() {
            self.log.count(rules::TURN_START);
        }
        self.push(Task::Draw);
        self.push_all(preliminaries);
    }

    pub fn draw(&mut self) {
        if self.end_if_decided() {
            return;
        }
        let board = self.board();
        let bag = board.bag();
        if bag != BySide::default() {
            return self.roll("order die", None, draw_from(bag), PendingRoll::OrderDie);
        }
        let units = || board.all_fielded();
        let waiting = units().filter(|&unit| board.unit(unit).order == Some(Order::Ambush));
        let tasks = (waiting.map(Task::LateAmbush))
            .chain(units().filter(|&unit| board.kind(unit) == Kind::Vehicle).map(Task::Proximity))
            .chain(units().filter(|&unit| board.can_demolish(unit)).map(Task::Demolish))
            .chain([Task::EndOfTurn]);
        self.push_all(tasks.collect());
    }

    pub fn order_die_drawn(&mut self, side: Side) {
        self.log.news(rules::ORDER_BAG, News::DieDrawn(side));
        self.push(Task::Draw);
        self.ask(side, DecisionPoint::Order(None));
    }

    pub fn offer_late_ambush(&mut self, unit: UnitId) {
        let board = self.board();
        if board.order(unit) == Some(Order::Ambush) && board.has_target(unit, Stance::LateAmbush) {
            self.ask(self.side(unit), DecisionPoint::LateAmbush(unit));
        }
    }

    pub fn try_late_ambush(&mut self, unit: UnitId) -> Result<(), Refusal> {
        let dice = one_die(self.setup.tables.needs.late_ambush);
        self.roll("late ambush", self.side(unit), dice, PendingRoll::LateAmbush(unit));
        Ok(())
    }

    pub fn late_ambush_rolled(&mut self, unit: UnitId, fires: bool) {
        self.log.unit(rules::LATE_AMBUSH, unit, Happening::LateAmbush(fires));
        self.unit_mut(unit).order = Some(Order::Fire);
        if fires {
            self.push(Task::Aim { unit, stance: Stance::LateAmbush });
        }
    }

    pub fn end_of_turn(&mut self) {
        self.pay_for_turn();
        let (turn, mission) = (self.state.position.turn, &self.setup.mission);
        match mission.extra_turn {
            _ if self.end_if_decided() => {}
            _ if turn < mission.turns => self.prepare_next_turn(),
            Some(need) if turn == mission.turns => {
                self.roll("extra turn", None, one_die(need), PendingRoll::ExtraTurn);
            }
            _ => self.end_game(),
        }
    }

    pub fn extra_turn_rolled(&mut self, played: bool) {
        self.log.news(rules::GAME_LENGTH, News::ExtraTurn(played));
        if played { self.prepare_next_turn() } else { self.end_game() }
    }

    fn prepare_next_turn(&mut self) {
        self.push_all(vec![Task::Keep(Side::A), Task::Keep(Side::B), Task::NewTurn]);
    }

    pub fn offer_to_keep(&mut self, side: Side) {
        if self.board().may_keep(side).next().is_some() {
            self.ask(side, DecisionPoint::Keep);
        } else {
            self.return_dice(side, &[]);
        }
    }

    pub fn keep(&mut self, side: Side, kept: &[UnitId]) -> Result<(), Refusal> {
        let allowed: Vec<UnitId> = self.board().may_keep(side).collect();
        rules::TURN_END.require(
            kept.iter().all(|unit| allowed.contains(unit)) && all_different(kept.iter()),
            "Only your own units that are Down or in Ambush can keep their order.",
        )?;
        self.return_dice(side, kept);
        for &unit in kept {
            let order = self.board().order(unit).unwrap_or(Order::Down);
            self.log.unit(rules::TURN_END, unit, Happening::Stays(order));
            if order == Order::Down && self.board().unit(unit).pins > 0 {
                self.push(Task::ShedPins(unit));
            }
        }
        Ok(())
    }

    fn return_dice(&mut self, side: Side, kept: &[UnitId]) {
        for unit in self.setup.unit_ids().filter(|unit| !kept.contains(unit)) {
            if self.side(unit) == side {
                let mut state = self.unit_mut(unit);
                (state.order, state.loaded) = (None, None);
            }
        }
    }

    pub fn shed_pins(&mut self, unit: UnitId) {
        if self.setup.switches.old_down {
            self.roll("pins removed", self.side(unit), Dice::Face, PendingRoll::ShedPins(unit));
        } else {
            let pins = std::mem::take(&mut self.unit_mut(unit).pins);
            self.log.unit(rules::TURN_END, unit, Happening::LosesPins(pins));
        }
    }

    pub fn pins_shed(&mut self, unit: UnitId, face: Reading) {
        let pins = &mut self.state.position.units[unit.index()].pins;
        let shed = Handful::D3.read(face).min(*pins);
        *pins -= shed;
        self.log.unit(rules::OLD_DOWN, unit, Happening::LosesPins(shed));
    }
}
