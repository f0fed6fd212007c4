//! Giving an order, testing for it and carrying it out.

mod circumstances;
mod fubar;
mod snap;

use sandtable_core::{Refusal, Rule, Side};

pub use self::snap::Group;
use crate::combat::{OrderTest, SHED_BY_OBEYING, Witness, check_firing};
use crate::model::{
    Action, Happening, INCH, Kind, Length, Order, Report, Trait, UnitId, Verdict, rules,
};
use crate::play::{
    Board, DecisionPoint, PendingRoll, Place, Position, Referee, Running, Stance, Task, Trip,
};

pub const ENEMY_IS_NEAR: Length = 12 * INCH;

impl Board<'_> {
    /// The position in which `unit` would act. One that has yet to be given its order acts only if
    /// it passes its test, which removes a pin (BA-TEST-1).
    pub fn once_obeyed(self, question: &DecisionPoint, unit: UnitId) -> Position {
        let mut position = self.position.clone();
        if matches!(question, DecisionPoint::Order(_)) && !question.has_ordered(unit) {
            let pins = &mut position.units[unit.index()].pins;
            *pins = pins.saturating_sub(SHED_BY_OBEYING);
        }
        position
    }

    /// The units that `side` may give the die in its hand to.
    pub fn orderable(self, side: Side, group: Option<&Group>) -> Vec<UnitId> {
        self.army(side).filter(|&unit| self.check_unit(side, group, unit).is_ok()).collect()
    }

    pub fn check_unit(
        self,
        side: Side,
        group: Option<&Group>,
        unit: UnitId,
    ) -> Result<(), Refusal> {
        self.known(unit)?;
        rules::ORDER_BAG.require(self.side(unit) == side, "That is not your unit.")?;
        if let Some(group) = group {
            return rules::SNAP
                .require(group.includes(self, unit), "Only the officer's group can act now.");
        }
        rules::ORDER_BAG
            .require(self.awaits_order(unit), "That unit cannot take another order this turn.")?;
        let slow = |unit| self.has(unit, Trait::SlowLoad);
        let must_wait = slow(unit)
            && !self.position.has_ordered[side]
            && self.army(side).any(|other| self.awaits_order(other) && !slow(other));
        rules::SLOW_LOAD.require(!must_wait, "Another unit must be given an order first.")
    }

    /// Whether the unit can be given this order, supposing that it can be given one.
    pub fn check_action(self, action: Action) -> Result<(), Refusal> {
        let Action { unit, order, assault } = action;
        if self.is_spotter(unit) {
            rules::SPOTTER
                .require(order.moves(), "A spotter only moves. Give other orders to his weapon.")?;
        }
        match self.place(unit) {
            Place::Aboard(transport) => self.check_passenger_order(transport, order, assault)?,
            place if place.is_waiting_to_arrive() => {
                self.check_arrival_order(place, order, assault)?;
                rules::ARTILLERY.require(
                    order != Order::Advance || self.kind(unit) != Kind::Artillery,
                    "A gun with no tow needs a Run to come onto the table.",
                )?
            }
            _ if order.moves() => self.check_mobile(unit, order)?,
            _ if matches!(order, Order::Fire | Order::Ambush) => {
                self.check_can_fire(unit, order)?
            }
            _ => {}
        }
        assault.map_or(Ok(()), |target| self.check_assault(unit, target))?;
        self.check_own_rules(action)
    }

    fn check_arrival_order(
        self,
        place: Place,
        order: Order,
        assault: Option<UnitId>,
    ) -> Result<(), Refusal> {
        let (rule, from_turn) = match place {
            Place::FirstWave => (rules::DEPLOYMENT, 1),
            Place::Outflanking(_) => (rules::OUTFLANKING, self.tables().arrival.outflankers),
            _ => (rules::RESERVES, self.tables().arrival.reserves),
        };
        let turn = self.position.turn;
        rule.require(assault.is_none(), "A unit cannot assault as it arrives.")?;
        match order {
            _ if order.moves() => {
                rule.require(turn >= from_turn, "It is too early for this unit to arrive.")
            }
            Order::Down if place != Place::FirstWave || turn > 1 => Ok(()),
            _ if place == Place::FirstWave => {
                rule.refuse("The first wave must Advance or Run onto the table.")
            }
            _ => rule.refuse("A unit off the table can only wait, on a Down order, or move on."),
        }
    }

    fn check_can_fire(self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        check_firing(self.traits(unit), order)?;
        rules::COHERENCY.require(
            self.is_in_formation(unit),
            "Its formation is broken: it must move to close up first.",
        )?;
        if order == Order::Ambush {
            let armed = self.setup.arsenal(unit).any(|weapon| weapon.range > 0);
            rules::AMBUSH.require(armed, "It has no weapon that fires directly.")?;
        }
        Ok(())
    }
}

impl Referee<'_> {
    pub fn give_order(
        &mut self,
        side: Side,
        group: Option<&Group>,
        action: Action,
    ) -> Result<(), Refusal> {
        let Action { unit, order, assault } = action;
        self.board().check_unit(side, group, unit)?;
        if let Some(group) = group.filter(|group| group.is_led_by(unit)) {
            return self.officer_acts(group, action);
        }
        self.board().check_action(action)?;
        self.count_orders_denied(side, group, unit);

        if let Some(group) = group {
            self.push(Task::Group(group.clone()));
        }
        let ordered = assault.map_or(Happening::Ordered(order), Happening::OrderedToAssault);
        self.log.unit(if assault.is_some() { rules::ASSAULT } else { order.rule() }, unit, ordered);
        self.state.position.has_ordered[side] = true;
        self.set_order(unit, order);
        let context = self.board().order_context(action);
        let run = Running::start(context, |context| OrderTest::start(context, self.log));
        self.continue_order_test(action, run);
        Ok(())
    }

    /// Counts the rules that narrowed this choice, since a prohibition takes effect by doing so.
    fn count_orders_denied(&mut self, side: Side, group: Option<&Group>, unit: UnitId) {
        if self.log.is_off() || self.board().is_real() {
            return;
        }
        let board = self.board();
        let slow = board.army_with(side, Trait::SlowLoad);
        let units = slow.filter_map(|unit| board.check_unit(side, group, unit).err());
        let orders =
            Order::ALL.map(|order| board.check_action(Action { unit, order, assault: None }).err());
        let has_bans = !board.own_rules().is_empty() && board.check_assaulter(unit).is_ok();
        let assaults = board.fielded(!side).take_while(|_| has_bans).filter_map(|target| {
            let ban =
                board.check_own_rules(Action { unit, order: Order::Run, assault: Some(target) });
            ban.err().filter(|_| {
                board.check_assault(unit, target).is_ok() && board.is_in_reach(unit, target)
            })
        });
        let denied: Vec<Rule> = (units.filter(|refusal| refusal.rule == rules::SLOW_LOAD))
            .chain(orders.into_iter().flatten())
            .chain(assaults)
            .map(|refusal| refusal.rule)
            .collect();
        self.count_once_each(&denied);
    }

    /// Turns the unit's die, taking it from the bag if need be.
    pub fn set_order(&mut self, unit: UnitId, order: Order) {
        let holder = self.board().die_holder(unit);
        {
            let mut state = self.unit_mut(holder);
            (state.order, state.snapped) = (Some(order), false);
        }
        if order != Order::Fire {
            self.lose_range(holder);
        }
        if order != Order::Run {
            self.lose_bicycles(unit);
        }
    }

    pub fn continue_order_test(&mut self, action: Action, run: Running<OrderTest>) {
        if let Some(roll) = run.roll() {
            return self.wait_for(roll, PendingRoll::OrderTest(action, run));
        }
        let (test, tested) = (run.progress, run.context.troops.unit);
        if test.pins != self.board().unit(tested).pins {
            self.unit_mut(tested).pins = test.pins;
        }
        self.push(match test.verdict {
            Verdict::Pass => Task::Obey(action),
            verdict => Task::Fail { unit: action.unit, fubar: verdict == Verdict::Fubar },
        });
        if test.man_shot {
            self.push_all(vec![Task::Casualties { unit: tested, count: 1 }, Task::Green(tested)]);
        }
    }

    pub fn obey(&mut self, action: Action) {
        let board = self.board();
        if action.order != Order::Down && board.snappable(action.unit).next().is_some() {
            self.ask(self.side(action.unit), DecisionPoint::Snap(action));
        } else {
            self.act(action);
        }
    }

    /// Carries out an order that has been obeyed.
    fn act(&mut self, Action { unit, order, assault }: Action) {
        let board = self.board();
        if !board.is_in_play(unit) || board.order(unit) != Some(order) {
            return;
        }
        self.push(Task::EndActivation(unit));
        match (order, assault) {
            (_, Some(target)) => self.declare_assault(unit, target),
            (Order::Fire, _) => self.push(Task::Aim { unit, stance: Stance::Fire }),
            (Order::Advance | Order::Run, _) => {
                self.ask(self.side(unit), DecisionPoint::Move(Trip::ordered(unit, order)))
            }
            (Order::Ambush, _) => self.ask_for_shell(unit),
            (Order::Rally | Order::Down, _) => {}
        }
    }

    pub fn go_down(&mut self, unit: UnitId, rule: Rule) {
        if self.board().is_in_play(unit) {
            self.set_order(unit, Order::Down);
            self.log.unit(rule, unit, Happening::GoesDown);
        }
    }
}
