//! Declaring an assault, and settling who takes part (TOI-ASLT-1, 2; TOI-HIDE-2).

mod fight;
mod retreat;

use arrayvec::ArrayVec;
pub use fight::Fight;
use sandtable_core::{Refusal, Side};

use super::frame::BogTest;
use super::{Action, Board, DecisionPoint, Event, Frame, PendingRoll, Referee, Task};
use crate::combat::{Fighter, Melee, Target, Working};
use crate::model::rules::*;
use crate::model::{Direction, Hex, MovingAction, STACK, Unit, UnitId};

impl<'a> Board<'a> {
    /// The assault in progress. Only what happens during one asks for it.
    pub fn fight(self) -> &'a Fight {
        self.state.fight.as_ref().expect("an assault is in progress")
    }

    /// The assault that `lead`, which may be an imagined unit, would make on `hex`.
    pub fn melee(
        self,
        lead: &Unit,
        hex: Hex,
        support: &[UnitId],
        working: Working,
    ) -> Result<Melee, Refusal> {
        let supporters = support.iter().map(|&id| self.unit(id));
        for unit in supporters.clone().chain([lead]) {
            TRANSPORT.require(unit.stands(), "A passenger cannot assault.")?;
            ASSAULT
                .require(unit.hex.distance(hex) == 1, "An assault is made from an adjacent hex.")?;
        }
        let supporters: Vec<Fighter> = supporters.map(|unit| self.fighter(unit)).collect();
        let enemies = self.units_at(hex).filter(|unit| unit.side != lead.side);
        let mut defenders = ArrayVec::<Target, STACK>::new();
        for unit in enemies.clone().filter(|unit| !unit.concealed) {
            defenders.push(self.target(unit, lead.hex));
        }
        CONCEALMENT.require(
            !defenders.is_empty() || enemies.count() == 0,
            "A concealed squad cannot be assaulted.",
        )?;
        Melee::new(self.rules(), &self.fighter(lead), &supporters, &defenders, working)
    }

    pub fn check_assault(
        self,
        side: Side,
        id: UnitId,
        hex: Hex,
        support: &[UnitId],
        working: Working,
    ) -> Result<Melee, Refusal> {
        self.units_of(side, support.iter().copied().chain([id]))?;
        if let Some(activation) = &self.state.activation {
            ASSAULT_ACTION
                .require(activation.unit == id, "The unit that moved is the one to assault.")?;
            ASSAULT.require(
                !activation.progress.entered_obstacle,
                "It cannot assault just after entering wire or mines.",
            )?;
        }
        self.melee(self.actor(side, id)?, hex, support, working)
    }

    /// The hexes that `unit` could assault from where it is.
    pub fn assault_targets(self, unit: &'a Unit) -> impl Iterator<Item = Hex> {
        let held = move |&hex: &Hex| self.exposed(!unit.side).any(|enemy| enemy.hex == hex);
        let allowed = move |&hex: &Hex| {
            self.check_assault(unit.side, unit.id, hex, &[], Working::Skipped).is_ok()
        };
        let is_near = self.exposed(!unit.side).any(|enemy| enemy.hex.distance(unit.hex) == 1);
        let sides = if is_near { &Direction::ALL[..] } else { &[] };
        sides.iter().map(|&side| unit.hex.step(side)).filter(held).filter(allowed)
    }

    /// The units that could each support `lead`'s assault on `hex`.
    pub fn assault_supporters(self, lead: &'a Unit, hex: Hex) -> impl Iterator<Item = UnitId> {
        let near = self
            .standing(lead.side)
            .filter(move |unit| unit.id != lead.id && unit.hex.distance(hex) == 1);
        near.map(|unit| unit.id)
            .filter(move |&id| self.melee(lead, hex, &[id], Working::Skipped).is_ok())
    }

    pub fn hidden_defenders(self) -> impl Iterator<Item = &'a Unit> {
        self.units_at(self.fight().hex).filter(|unit| unit.concealed)
    }
}

impl Referee<'_> {
    fn fight(&mut self) -> &mut Fight {
        self.state.fight.as_mut().expect("an assault is in progress")
    }

    pub(super) fn assault_from_here(
        &mut self,
        side: Side,
        id: UnitId,
        hex: Hex,
        support: &[UnitId],
    ) -> Result<(), Refusal> {
        self.board().check_assault(side, id, hex, support, Working::Skipped)?;
        self.log.tell(ASSAULT_ACTION, || Event::Action { actor: id, action: Action::Assault });
        self.begin(id, Some(MovingAction::Assault));
        self.declare_assault(id, hex, support);
        Ok(())
    }

    pub(super) fn assault_after_moving(
        &mut self,
        id: UnitId,
        hex: Hex,
        support: &[UnitId],
    ) -> Result<(), Refusal> {
        self.board().check_assault(
            self.board().active_unit().side,
            id,
            hex,
            support,
            Working::Skipped,
        )?;
        self.answered();
        self.declare_assault(id, hex, support);
        Ok(())
    }

    fn declare_assault(&mut self, id: UnitId, hex: Hex, support: &[UnitId]) {
        let attackers: ArrayVec<UnitId, STACK> = [id].iter().chain(support).copied().collect();
        let Unit { side, hex: from, .. } = self.state[id];
        self.log.tell(ASSAULT, || Event::Assault { actor: id, from, hex });
        for &actor in support {
            self.log.tell(ASSAULT_SUPPORT, || Event::SupportAssault { actor });
        }
        self.then([Task::OfferReveal, Task::Fight, Task::EndAssault]);
        for &unit in attackers.iter().rev() {
            self.reveal(unit);
            if self.board().bogs(&self.state[unit], hex) {
                self.roll(PendingRoll::Bog(unit, BogTest::Assaulting));
            }
        }
        self.state.fight = Some(Box::new(Fight { side, hex, attackers, dice: None }));
    }

    /// Leaves out a vehicle that has bogged down. If it was leading, there is no assault.
    pub(super) fn drop_out_of_assault(&mut self, id: UnitId) {
        self.log.tell(H_VEH_ASSAULT, || Event::DropOut { actor: id });
        if id == self.activation().unit {
            self.state.fight = None;
            let is_end = |frame: &Frame| *frame == Frame::Do(Task::EndAssault);
            let assault_starts = self.state.stack.iter().rposition(is_end);
            self.state.stack.truncate(assault_starts.unwrap_or(usize::MAX));
        } else {
            self.fight().attackers.retain(|attacker| *attacker != id);
        }
    }

    pub(super) fn offer_reveal(&mut self) {
        if self.board().hidden_defenders().next().is_some() {
            self.ask(!self.board().fight().side, DecisionPoint::Reveal);
        }
    }

    pub(super) fn reveal_defenders(&mut self, side: Side, ids: &[UnitId]) -> Result<(), Refusal> {
        let board = self.board();
        board.units_of(side, ids.iter().copied())?;
        let hidden = |id: &UnitId| board.hidden_defenders().any(|unit| unit.id == *id);
        CONCEALED_IN_ASSAULT.require(
            ids.iter().all(hidden),
            "That is not a concealed squad in the assaulted hex.",
        )?;
        self.answered();
        let fight = !ids.is_empty();
        self.log.tell(CONCEALED_IN_ASSAULT, || Event::ConcealedDefenders { side, fight });
        ids.iter().for_each(|&id| self.reveal(id));
        Ok(())
    }

    pub(super) fn end_assault(&mut self) {
        let attackers = self.state.fight.take().map(|fight| fight.attackers).unwrap_or_default();
        attackers.into_iter().for_each(|id| self.fatigue(id));
    }
}
