//! Opportunity fire in all its kinds (TOI-OP-1 to 4, TOI-H-OP-…, TOI-H-RAPID), and the standing
//! orders that keep it from interrupting every step.

use sandtable_core::{Refusal, Side};
use smallvec::SmallVec;

use super::{Board, DecisionPoint, Event, Expense, FireKind, PendingRoll, Referee, Task};
use crate::combat::{Mode, Opening, Volley, Working, rapid_fire_roll};
use crate::model::rules::*;
use crate::model::{
    Attack, Condition, Figure, Firer, Hold, Order, Shot, Status, Trait, Unit, UnitId, UnitSet,
    Weapons,
};

/// What the enemy did to draw the fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Movement,
    Firing,
}

/// What a standing order makes of a chance to fire.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Response {
    Ask,
    Fire,
    Hold,
}

/// What a side's standing orders come to, taken together.
enum Reply {
    Ask,
    Fire(Opening),
    Hold,
}

impl Trigger {
    /// How `unit` would fire in answer to this.
    pub fn mode(self, unit: &Unit) -> Mode {
        match (self, unit.status) {
            (Trigger::Firing, _) => Mode::ReturnFire,
            (Trigger::Movement, Status::OpFire) => Mode::Overwatch,
            (Trigger::Movement, Status::Fresh) => Mode::FreshOpFire,
            (Trigger::Movement, Status::Fatigued) => Mode::FatiguedOpFire,
        }
    }
}

impl<'a> Board<'a> {
    /// The units that can be fired on just now.
    pub fn op_fire_targets(self, trigger: Trigger) -> impl Iterator<Item = &'a Unit> {
        let activation = self.activation();
        let ids = match trigger {
            Trigger::Movement => UnitSet::from_iter([activation.unit]),
            Trigger::Firing => activation.fired,
        };
        ids.iter().map(move |id| self.unit(id)).filter(|unit| unit.stands() && !unit.concealed)
    }

    /// Whether `unit`'s status lets it answer `trigger` at all.
    pub(super) fn may_react(self, unit: &Unit, trigger: Trigger) -> bool {
        let switches = &self.rules().switches;
        let spent =
            self.state.activation.as_ref().is_some_and(|active| active.reacted.contains(unit.id));
        !spent
            && !unit.condition.is_suppressed()
            && match (trigger, unit.status) {
                (Trigger::Movement, Status::OpFire) => true,
                (Trigger::Movement, Status::Fresh) => switches.op_fresh,
                (Trigger::Movement, Status::Fatigued) => switches.op_tired,
                (Trigger::Firing, status) => switches.op_return && status == Status::OpFire,
            }
    }

    /// Those of `side`'s units that might answer `trigger`, by the quickest tests.
    fn reacting(
        self,
        side: Side,
        target: &'a Unit,
        trigger: Trigger,
    ) -> impl Iterator<Item = &'a Unit> {
        let (rules, points) = (self.rules(), self.state.points[side].command);
        let can_pay = rules.switches.op_cp && points >= rules.data.other.op_fire_cost.into();
        let lines = self.setup.map.lines_from(target.hex);
        self.standing(side).filter(move |unit| {
            let line = lines[self.setup.map.index(unit.hex)];
            let is_free =
                || unit.status != Status::Fatigued || line.distance <= rules.data.range.close;
            self.may_react(unit, trigger)
                && (can_pay || unit.concealed || is_free())
                && line.is_clear()
        })
    }

    /// Every unsupported attack that `unit` could make on `target` in answer to `trigger`.
    pub fn reactions(
        self,
        unit: &'a Unit,
        target: &'a Unit,
        trigger: Trigger,
    ) -> impl Iterator<Item = Opening> {
        let is_open = move |it: &Opening| {
            self.may_react(unit, trigger)
                && u16::from(it.cost) <= self.state.points[unit.side].command
        };
        self.shots_at(unit, target, trigger.mode(unit)).filter(is_open)
    }

    /// Every unsupported Op Fire attack that is open to `side` just now.
    pub fn op_shots(self, side: Side, trigger: Trigger) -> Vec<Opening> {
        let mut shots = Vec::new();
        for target in self.op_fire_targets(trigger) {
            for unit in self.reacting(side, target, trigger) {
                shots.extend(self.reactions(unit, target, trigger));
            }
        }
        shots
    }

    pub fn check_op_fire(
        self,
        side: Side,
        trigger: Trigger,
        shot: &Shot,
        working: Working,
    ) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(side, shot)?;
        let drew_it = |id: &UnitId| self.op_fire_targets(trigger).any(|target| target.id == *id);
        OP_FIRE
            .require(shot.targets.iter().all(drew_it), "Op Fire is at the unit that drew it.")?;
        for (index, unit) in shot.firers.iter().map(|firer| self.unit(firer.unit)).enumerate() {
            let again = self.activation().reacted.contains(unit.id);
            OP_FIRE_LIMITS.require(!again, "A unit fires only once during an enemy's action.")?;
            let watching = unit.status == Status::OpFire;
            OP_FIRE_LIMITS.require(
                watching || index == 0,
                "Only units in Op Fire mode can combine their Op Fire.",
            )?;
            H_OP_RETURN.require(
                watching || trigger == Trigger::Movement,
                "Only units in Op Fire mode return fire.",
            )?;
        }
        let volley = self.volley(lead, &shot.firers[1..], shot, trigger.mode(lead), working)?;
        H_OP_CP.require(
            self.state.points[side].command >= volley.cost.into(),
            "That costs a command point.",
        )?;
        Ok(volley)
    }

    /// Whether `side` might fire just now, for all that the other side knows.
    fn could_draw_fire(self, side: Side, trigger: Trigger) -> bool {
        self.op_fire_targets(trigger).any(|target| {
            self.reacting(side, target, trigger).any(|unit| match unit.concealed {
                true => self.sees(unit.hex, target.hex),
                false => self.reactions(unit, target, trigger).next().is_some(),
            })
        })
    }

    /// What `side`'s standing orders make of all its chances to answer `trigger`.
    fn standing_reply(self, side: Side, trigger: Trigger) -> Reply {
        // The fixed ranking of TOI-OP-ORDERS. Records replay by it, so it must not change.
        let rank = |it: &Opening| {
            (it.firer().weapons == Weapons::Rapid, it.attack == Attack::Suppressive, it.strength())
        };
        let mut best = None;
        for target in self.op_fire_targets(trigger) {
            let is_willing = |unit: &&Unit| self.response(unit, target, 0) != Response::Hold;
            for unit in self.reacting(side, target, trigger).filter(is_willing) {
                for shot in self.reactions(unit, target, trigger) {
                    match self.response(unit, target, shot.cost) {
                        Response::Ask => return Reply::Ask,
                        Response::Fire if best.is_none_or(|best| rank(&shot) > rank(&best)) => {
                            best = Some(shot)
                        }
                        Response::Fire | Response::Hold => {}
                    }
                }
            }
        }
        best.map_or(Reply::Hold, Reply::Fire)
    }

    /// What `unit` does about a shot at `target` that would cost `cost` command points.
    fn response(self, unit: &Unit, target: &Unit, cost: u8) -> Response {
        let close = unit.hex.distance(target.hex) <= 1;
        let response = match (unit.order, unit.status) {
            (Order::Usual | Order::Quiet, Status::Fatigued) if close && !unit.concealed => {
                Response::Fire
            }
            (Order::Ask | Order::Usual, _) | (Order::Quiet, Status::OpFire) => Response::Ask,
            (Order::Quiet, _) if close => Response::Ask,
            (Order::Always, _) if cost == 0 => Response::Fire,
            (Order::Close, _) if close => Response::Fire,
            _ => Response::Hold,
        };
        match (response, self.activation().hold) {
            (Response::Ask, Hold::ThisAction) => Response::Hold,
            (Response::Ask, Hold::UntilClose) if !close => Response::Hold,
            _ => response,
        }
    }

    /// Whether firing `firer`'s weapons in `mode` leaves it in Op Fire mode (TOI-OP-4).
    fn is_rapid(self, firer: Firer, mode: Mode) -> bool {
        let figures = self.unit(firer.unit).kind.figures();
        let direct = figures.kinds().filter(|&figure| figure != Figure::Mortar);
        let guns_alone = firer.weapons != Weapons::All || direct.eq([Figure::MachineGun]);
        let declared = firer.weapons == Weapons::Rapid;
        declared || mode == Mode::Overwatch && guns_alone && !self.rules().switches.mg_fp
    }
}

impl Referee<'_> {
    pub(super) fn give_orders(
        &mut self,
        side: Side,
        ids: &[UnitId],
        order: Order,
    ) -> Result<(), Refusal> {
        let own =
            |id: &UnitId| self.state.units.get(id.index()).is_some_and(|unit| unit.side == side);
        STANDING_ORDERS.require(
            !ids.is_empty() && ids.iter().all(own),
            "Orders are for the side's own units.",
        )?;
        let mut units = UnitSet::default();
        STANDING_ORDERS
            .require(ids.iter().all(|&id| units.insert(id)), "A unit is named twice.")?;
        ids.iter().for_each(|&id| self.state[id].order = order);
        self.log.whisper(side, STANDING_ORDERS, || Event::Orders { side, units, order });
        Ok(())
    }

    pub(super) fn offer_op_fire(&mut self, trigger: Trigger) {
        let side = !self.board().active_unit().side;
        self.count_barred_op_fire(side, trigger);
        match self.board().standing_reply(side, trigger) {
            Reply::Ask => {
                self.report_trail();
                self.ask(side, DecisionPoint::OpFire(trigger));
            }
            Reply::Fire(best) => {
                self.report_trail();
                self.log.count(STANDING_ORDERS);
                // A standing order is a secret, so the mover cannot take this step back.
                self.log.reveal();
                self.open_fire(trigger, &best.shot(), best.worked_volley(&self.setup.rules));
            }
            // Undoing this step would let the mover learn for free that the enemy holds its fire.
            Reply::Hold if self.log.is_full() && self.board().could_draw_fire(side, trigger) => {
                self.log.reveal();
            }
            Reply::Hold => {}
        }
    }

    pub(super) fn op_fire(
        &mut self,
        side: Side,
        trigger: Trigger,
        shot: &Shot,
    ) -> Result<(), Refusal> {
        let volley = self.board().check_op_fire(side, trigger, shot, Working::Shown)?;
        self.answered();
        self.open_fire(trigger, shot, volley);
        Ok(())
    }

    pub(super) fn hold_fire(&mut self, trigger: Trigger, hold: Hold) -> Result<(), Refusal> {
        self.answered();
        if trigger == Trigger::Movement && hold != Hold::ThisTime {
            self.activation().hold = hold;
        }
        Ok(())
    }

    fn open_fire(&mut self, trigger: Trigger, shot: &Shot, volley: Volley) {
        let (lead, target) = (self.state[shot.firers[0].unit], self.state[shot.targets[0]]);
        let mode = trigger.mode(&lead);
        if trigger == Trigger::Movement {
            let ambushed = shot.firers.iter().any(|firer| self.state[firer.unit].concealed);
            self.then([Task::AfterOpFire { before: target, ambushed }]);
        } else {
            self.activation().fired = self.activation().fired.without(target.id);
            self.then([Task::OfferOpFire(trigger)]);
        }
        self.pay(lead.side, volley.cost, H_OP_CP, Expense::OpFire);
        let rapid: SmallVec<[bool; 4]> =
            shot.firers.iter().map(|&it| self.board().is_rapid(it, mode)).collect();
        for (firer, rapid) in shot.firers.iter().zip(rapid).rev() {
            if rapid { self.then([Task::RapidFire(firer.unit)]) } else { self.fatigue(firer.unit) }
        }
        for firer in &shot.firers[1..] {
            self.log
                .tell(OP_FIRE_LIMITS, || Event::SupportFire { actor: firer.unit, op_fire: true });
            self.has_fired(firer.unit);
        }
        let (rule, kind) = match mode {
            Mode::ReturnFire => (H_OP_RETURN, FireKind::ReturnFire),
            Mode::FreshOpFire => (H_OP_FRESH, FireKind::FreshOpFire),
            Mode::FatiguedOpFire => (H_OP_TIRED, FireKind::FatiguedOpFire),
            _ => (OP_FIRE, FireKind::OpFire),
        };
        self.shoot(lead.id, rule, kind, volley);
    }

    pub(super) fn after_rapid_fire(&mut self, id: UnitId) {
        match rapid_fire_roll(&self.setup.rules, self.state[id].kind.figures()) {
            Some(_) => self.roll(PendingRoll::RapidFire(id)),
            None => self.log.tell(RAPID_OP_FIRE, || Event::RapidFire {
                actor: id,
                rolled: false,
                stays: true,
            }),
        }
    }

    pub(super) fn resolve_rapid_fire(&mut self, id: UnitId, stays: bool) {
        self.log.tell(H_RAPID, || Event::RapidFire { actor: id, rolled: true, stays });
        if stays { self.log.count(RAPID_OP_FIRE) } else { self.fatigue(id) }
    }

    /// Stops a mover that was harmed (TOI-OP-3). One that can go on may change its route.
    pub(super) fn after_op_fire(&mut self, before: Unit, ambushed: bool) {
        let unit = self.state[before.id];
        if !unit.can_act() {
            return;
        }
        let shrugs_it_off = unit.condition == Condition::Light
            && self.setup.rules.has_trait(unit.kind, Trait::Heavy);
        let harmed = unit.condition != before.condition;
        if harmed && !shrugs_it_off {
            self.fatigue(unit.id);
            self.log.tell(STOPPED_BY_FIRE, || Event::Stopped { target: unit.id });
        } else if (harmed || ambushed || unit.kind != before.kind)
            && !self.activation().route.is_empty()
        {
            self.ask(unit.side, DecisionPoint::MoveOn);
        }
    }
}
