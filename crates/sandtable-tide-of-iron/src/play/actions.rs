//! The Action Phase: turns, and how each action starts and ends (TOI-RND-2, 3; TOI-ACT-1 to 8).

use sandtable_core::{Refusal, Side};

use super::{Action, Board, Event, Phase, Progress, Referee, Task, Trail, Trigger};
use crate::model::rules::*;
use crate::model::{
    CardPhase, Decision, Effect, Hex, Hold, MovingAction, Place, Route, Status, Unit, UnitId,
    UnitSet,
};

/// One unit's action in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Activation {
    pub unit: UnitId,
    /// `None` for an action without a move.
    pub action: Option<MovingAction>,
    pub progress: Progress,
    /// What the unit was in when the action began.
    pub began_in: Place,
    /// The steps still to be taken.
    pub route: Route,
    /// Where the log last had the unit, and the hexes that it has entered since.
    pub trail: Trail,
    /// The last hex that it was in with no enemy (TOI-UNIT-10).
    pub last_free: Hex,
    /// Units that have fired in this action and have not drawn return fire.
    pub fired: UnitSet,
    /// Enemy units that have op fired during it (TOI-OP-2).
    pub reacted: UnitSet,
    pub hold: Hold,
}

impl<'a> Board<'a> {
    /// The unit that `side` names to take an action.
    pub fn actor(self, side: Side, id: UnitId) -> Result<&'a Unit, Refusal> {
        let unit = self.unit_of(side, id)?;
        FRESH.require(unit.status == Status::Fresh, "Only a fresh unit can act.")?;
        Ok(unit)
    }

    pub fn fresh_units(self, side: Side) -> impl Iterator<Item = &'a Unit> + Clone {
        self.force(side).iter().filter(|unit| unit.can_act())
    }

    /// The action in progress. Only what happens during an action asks for it.
    pub fn activation(self) -> &'a Activation {
        self.state.activation.as_ref().expect("an action is in progress")
    }

    pub fn active_unit(self) -> &'a Unit {
        self.unit(self.activation().unit)
    }

    /// The side whose turn it is, in the Action Phase.
    pub fn side_to_act(self) -> Option<Side> {
        if let Phase::Action { side, .. } = self.state.phase { Some(side) } else { None }
    }

    /// How many more actions `side` can take before the other side has a turn.
    pub fn actions_left(self, side: Side) -> usize {
        match self.state.phase {
            _ if self.state.finished[!side] => usize::MAX,
            Phase::Action { actions, .. } => actions.into(),
            _ => 0,
        }
    }

    pub fn check_op_fire_mode(self, unit: &Unit) -> Result<(), Refusal> {
        TRANSPORT.require(unit.stands(), "A passenger cannot fire.")?;
        SUPPRESSED.require(
            !unit.condition.is_suppressed(),
            "A pinned or disrupted squad cannot enter Op Fire mode.",
        )?;
        MORTAR.require(!unit.kind.figures().has_only_mortars(), "A mortar cannot op fire.")?;
        UNIT_VALUES.require(self.rules().is_armed(unit.kind), "It is unarmed.")
    }

    pub(super) fn can_act(self, side: Side) -> bool {
        self.fresh_units(side).next().is_some()
            || self.plays(side, CardPhase::Action).next().is_some()
    }

    pub fn actions_a_turn(self, side: Side) -> u8 {
        let extra = self.effects_in_play(side).filter(|&effect| effect == Effect::ExtraAction);
        extra.fold(self.setup.scenario.side(side).actions, |actions, _| actions.saturating_add(1))
    }
}

impl Referee<'_> {
    pub(super) fn act(&mut self, side: Side, decision: &Decision) -> Result<(), Refusal> {
        match decision {
            Decision::Move { unit, action, route } => self.start_move(side, *unit, *action, route),
            Decision::Fire(shot) => self.concentrated_fire(side, shot),
            Decision::FireAndMove(shot) => self.fire_before_moving(side, shot),
            Decision::Bombard { unit, hex, attack, support } => {
                self.bombard(side, *unit, *hex, *attack, support)
            }
            Decision::Assault { unit, hex, support } => {
                self.assault_from_here(side, *unit, *hex, support)
            }
            Decision::PrepareOpFire(unit) => self.prepare_op_fire(side, *unit),
            Decision::Fatigue(units) => self.fatigue_units(side, units),
            Decision::Smoke { unit, hex } => self.make_smoke(side, *unit, *hex),
            Decision::Dig { unit, occupy } => self.dig(side, *unit, *occupy),
            Decision::Heal { unit, patient } => self.heal(side, *unit, *patient),
            Decision::Play { card, unit } => self.play_card(side, card, *unit),
            Decision::Done => self.pass(side),
            _ => TURNS.refuse("That is not an action."),
        }
    }

    /// Starts an action that has been checked. Whatever is pushed next happens before it ends.
    pub(super) fn begin(&mut self, id: UnitId, action: Option<MovingAction>) {
        self.count_prohibitions(id, action);
        let unit = &self.state[id];
        self.state.activation = Some(Activation {
            unit: id,
            action,
            progress: Progress::start(self.board(), unit),
            began_in: unit.place,
            route: Route::new(),
            trail: smallvec::smallvec![unit.hex],
            last_free: unit.hex,
            fired: UnitSet::default(),
            reacted: UnitSet::default(),
            hold: Hold::default(),
        });
        self.then([Task::EndAction, Task::OfferOpFire(Trigger::Firing), Task::NextAction]);
    }

    pub(super) fn activation(&mut self) -> &mut Activation {
        self.state.activation.as_mut().expect("an action is in progress")
    }

    pub(super) fn fatigue(&mut self, id: UnitId) {
        if self.state[id].is_on_map() {
            self.state[id].status = Status::Fatigued;
        }
    }

    fn prepare_op_fire(&mut self, side: Side, id: UnitId) -> Result<(), Refusal> {
        self.board().check_op_fire_mode(self.board().actor(side, id)?)?;
        self.state[id].status = Status::OpFire;
        self.log
            .tell(PREPARE_OP_FIRE, || Event::Action { actor: id, action: Action::PrepareOpFire });
        self.then([Task::NextAction]);
        Ok(())
    }

    fn fatigue_units(&mut self, side: Side, ids: &[UnitId]) -> Result<(), Refusal> {
        let board = self.board();
        board.units_of(side, ids.iter().copied())?;
        ids.iter().try_for_each(|&id| board.actor(side, id).map(drop))?;
        TURNS.require(
            (1..=board.actions_left(side)).contains(&ids.len()),
            "That takes an action for each unit.",
        )?;
        for &id in ids {
            self.count_prohibitions(id, None);
            self.fatigue(id);
            self.log.tell(FATIGUE_UNIT, || Event::Action { actor: id, action: Action::Fatigue });
        }
        if let Phase::Action { actions, .. } = &mut self.state.phase {
            *actions = actions.saturating_sub(ids.len() as u8 - 1);
        }
        self.then([Task::NextAction]);
        Ok(())
    }

    /// Gives up the chance to play a card, once there is nothing else to do.
    fn pass(&mut self, side: Side) -> Result<(), Refusal> {
        let idle = self.board().fresh_units(side).next().is_none();
        TURNS.require(idle, "Every action must be used while there is a fresh unit.")?;
        self.state.finished[side] = true;
        self.start_turn(!side);
        Ok(())
    }

    pub(super) fn end_action(&mut self) {
        let id = self.activation().unit;
        self.fatigue(id);
        self.log.count(FRESH);
    }

    pub(super) fn next_action(&mut self) {
        self.state.activation = None;
        self.reveal_the_exposed();
        if self.end_if_wiped_out() {
            return;
        }
        let Phase::Action { side, actions } = self.state.phase else { return };
        if !self.board().can_act(side) {
            self.state.finished[side] = true;
            self.start_turn(!side);
        } else if !self.state.finished[!side] {
            match actions {
                0 | 1 => self.start_turn(!side),
                _ => self.state.phase = Phase::Action { side, actions: actions - 1 },
            }
        } else {
            self.state.phase = Phase::Action { side, actions: actions.max(1) };
        }
    }

    /// Gives the turn to `side`, or to the other if it has run out, or ends the phase.
    pub(super) fn start_turn(&mut self, side: Side) {
        for side in [side, !side] {
            if !self.state.finished[side] && self.board().can_act(side) {
                let actions = self.board().actions_a_turn(side);
                self.state.phase = Phase::Action { side, actions };
                let actions = (!self.state.finished[!side]).then_some(actions);
                self.log.tell(TURNS, || Event::Turn { side, actions });
                return;
            }
            self.state.finished[side] = true;
        }
        self.start_command_phase();
    }
}
