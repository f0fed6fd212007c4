//! The shooting sequence on the table (BA-SHOOT-1): declare, react, roll, and apply.

use std::sync::Arc;

use sandtable_core::{Modifiers, Refusal, Rule};

use super::{FirePlan, Stance};
use crate::combat::{Attack, Firing, Munition, Pause, Resolution, Survivors, Working};
use crate::model::{
    Aim, Facing, Fate, Handful, Happening, Kind, Mode, Order, Point, Report, Trait, UnitId, rules,
};
use crate::play::{Board, DecisionPoint, Frame, PendingRoll, Place, Referee, Running, Task};

impl Board<'_> {
    /// Whether it has not acted, or is only waiting in Ambush.
    pub fn is_free_to_react(self, unit: UnitId) -> bool {
        matches!(self.order(unit), None | Some(Order::Ambush))
    }

    /// BA-SHOOT-3. Riders are not asked, since Down does nothing for them, nor a spotter who
    /// counts as Down already.
    pub fn can_go_down(self, unit: UnitId) -> bool {
        self.is_free_to_react(unit)
            && self.kind(unit) != Kind::Vehicle
            && !self.is_mounted(unit)
            && !self.lies_low(unit)
    }

    /// The rules that shaped who fires in `plan`, for the battle report.
    fn remarks_on(self, plan: &FirePlan, target: UnitId) -> Modifiers {
        let (firer, mut remarks) = (plan.firer, Modifiers::new());
        let aims = || plan.aims.iter().filter(|aim| aim.target == target);
        let mounted = |aim: &Aim| self.mount_of(firer, aim.battery);
        let pintle = aims().filter_map(mounted).any(|mount| mount.mounting.is_pintle());
        remarks.note(
            pintle && self.troops(firer).is_enclosed(),
            rules::PINTLE,
            "open-topped for the turn",
        );
        remarks.note(
            self.kind(firer) == Kind::Artillery,
            rules::ARTILLERY,
            "measured from the gun",
        );
        remarks.note(self.has(firer, Trait::Turntable), rules::TURNTABLE, "on a turntable");
        remarks.note(self.shelter(firer).is_some(), rules::BUILDINGS, "two men to an opening");
        let indirect = aims().any(|aim| aim.mode == Mode::Indirect);
        let spotted =
            indirect && self.working_spotter(firer).is_some() && !self.sees(firer, target);
        remarks.note(spotted, rules::SPOTTER, "seen by the spotter");
        remarks.note(self.lies_low(target), rules::SPOTTER, "a spotter with no die counts as Down");
        let split = plan.aims.iter().any(|aim| aim.target != target);
        let (rule, label) = match self.kind(firer) {
            Kind::Vehicle => (rules::ARCS, "each weapon has its own target"),
            _ => (rules::ONE_TARGET, "a weapon with its own target"),
        };
        remarks.note(split, rule, label);
        remarks
    }
}

impl Referee<'_> {
    pub fn take_aim(&mut self, unit: UnitId, stance: Stance) {
        let board = self.board();

        if !board.is_fielded(unit) || board.order(unit) != Some(stance.order()) {
            return;
        }
        let can_signal =
            board.check_observer(unit, stance).is_ok() || board.smoke_weapon(unit, stance).is_ok();
        if can_signal || board.has_target(unit, stance) {
            self.ask(self.side(unit), DecisionPoint::Shoot { unit, stance });
        } else {
            self.count_targets_denied(unit, stance);
            self.lose_range(unit);
        }
    }

    pub fn hold_fire(&mut self, unit: UnitId) -> Result<(), Refusal> {
        self.lose_range(unit);
        Ok(())
    }

    pub fn shoot(&mut self, firer: UnitId, stance: Stance, aims: &[Aim]) -> Result<(), Refusal> {
        let plan = FirePlan { firer, stance, aims: aims.to_vec() };
        self.board().check_plan(&plan)?;
        self.count_targets_denied(firer, stance);
        self.open_fire(plan);
        Ok(())
    }

    /// Fires a plan that has been checked.
    pub fn open_fire(&mut self, plan: FirePlan) {
        let (firer, stance, plan) = (plan.firer, plan.stance, Arc::new(plan));
        self.reveal(firer);
        if let Some(first) = plan.aims.first() {
            self.pivot_to_fire(firer, stance, self.board().centre(first.target));
        }
        if plan.aims.iter().all(|aim| aim.mode != Mode::Indirect) {
            self.lose_range(firer);
        }
        let declarations = self
            .board()
            .victims(&plan)
            .into_iter()
            .map(|target| Task::Declare { plan: plan.clone(), target });
        self.push_all(declarations.chain([Task::Fired(plan.clone())]).collect());
    }

    /// On an Advance or a turntable, a team swings its weapon round to what it fires at.
    pub(super) fn pivot_to_fire(&mut self, unit: UnitId, stance: Stance, toward: Point) {
        let board = self.board();
        if (stance.is_advance() || board.has(unit, Trait::Turntable))
            && board.profile(unit).team_weapon.is_some()
            && board.place(unit) == Place::Table
        {
            let state = &mut self.state.position.units[unit.index()];
            state.facing = Facing::of(toward - state.models[0].at).unwrap_or(state.facing);
        }
    }

    pub fn declare(&mut self, plan: Arc<FirePlan>, target: UnitId) {
        let board = self.board();
        if !board.is_fielded(target) || !board.is_fielded(plan.firer) {
            return;
        }
        let reacts = board.can_go_down(target) || board.can_escape(target);
        let remarks =
            if self.log.is_off() { Modifiers::new() } else { board.remarks_on(&plan, target) };
        self.log.worked(rules::SHOOTING, plan.firer, Happening::OpensFire(target), &remarks);
        self.shed_riders(target);
        self.push(Task::Resolve { plan: plan.clone(), target });
        if reacts {
            self.ask(self.side(target), DecisionPoint::React { plan, target });
        }
    }

    pub fn react_down(&mut self, unit: UnitId) -> Result<(), Refusal> {
        rules::DOWN_REACTION.require(
            self.board().can_go_down(unit),
            "Only men on foot can go Down when shot at.",
        )?;
        self.log.count(rules::LOST_DIE);
        self.go_down(unit, rules::DOWN_REACTION);
        Ok(())
    }

    pub fn resolve_fire(&mut self, plan: &FirePlan, target: UnitId) {
        match self.board().attack(plan, target) {
            Some(attack) => {
                self.log.count(rules::MEASURING);
                self.begin_attack(attack);
            }
            None => self.log.unit(rules::SHOOTING, plan.firer, Happening::ShotWasted),
        }
    }

    pub fn strike(&mut self, unit: UnitId, munition: &Munition, pins: Option<(Handful, Rule)>) {
        self.shed_riders(unit);
        let board = self.board();
        if board.is_fielded(unit) {
            let rules = board.ruleset();
            let target = board.troops(unit);
            let attack =
                Attack::automatic(rules, &board, munition, pins, target, board.exposure(unit));
            self.begin_attack(attack);
        }
    }

    /// Whether `unit` has declared an assault and has yet to arrive.
    fn is_charging(&self, unit: UnitId) -> bool {
        self.state.frames.iter().any(|frame| match frame {
            Frame::Do(Task::Charge { unit: charger, .. }) => *charger == unit,
            Frame::Do(Task::Travel(journey)) => {
                journey.trip.unit == unit && journey.trip.charge_target().is_some()
            }
            _ => false,
        })
    }

    pub fn begin_attack(&mut self, mut attack: Attack) {
        // The board shows only a Run die, so it cannot tell a rule that the order is an assault.
        if self.board().setup.has_own_rules() && self.is_charging(attack.target.unit) {
            attack.nerve = self.board().witness().nerve_in_a_charge(&attack.target);
        }
        let run = Running::start(attack, |attack| Resolution::start(attack, self.log));
        self.continue_attack(run);
    }

    pub fn continue_attack(&mut self, run: Running<Resolution>) {
        if let Some(roll) = run.roll() {
            return self.wait_for(roll, PendingRoll::Attack(run));
        }
        let unit = run.context.target.unit;
        match (run.progress.pause(), &run.progress.aftermath) {
            (Some(Pause::GreenReroll(face)), _) => {
                self.ask(self.side(unit), DecisionPoint::RerollGreen { unit, face })
            }
            (_, Some(aftermath)) => self.apply_aftermath(aftermath, &run.context),
            (_, None) => {
                self.spill_over(&run.progress.firing, &run.context);
                self.push(Task::AfterCasualties(run.clone()));
                self.apply_hits(&run.progress.firing, &run.context);
            }
        }
    }

    fn apply_hits(&mut self, firing: &Firing, attack: &Attack) {
        let target = attack.target.unit;
        if firing.hit {
            self.reveal(target);
        }
        self.add_pins(target, firing.pins);
        match self.board().place(target) {
            Place::Inside(room) if firing.collapsed => self.collapse(room.building),
            _ if firing.collapsed && self.board().is_real() => self.collapse_on(target),
            _ if attack.target.is_vehicle() && firing.wipes_out(attack) => {
                self.destroy(target, Fate::KnockedOut, rules::VEHICLE_DAMAGE);
            }
            _ => {
                self.pick_casualties(target, firing.casualties, firing.picks, attack.picking_rule())
            }
        }
    }

    pub fn after_casualties(&mut self, mut run: Running<Resolution>) {
        let board = self.board();
        let target = run.context.target.unit;
        if board.is_in_play(target) {
            let survivors = Survivors::of(&board.troops(target), board.exposure(target));
            run.progress.resume(&run.context, survivors, self.log);
            self.continue_attack(run);
        }
    }
}
