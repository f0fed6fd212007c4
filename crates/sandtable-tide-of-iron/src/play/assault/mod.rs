//! An assault on the map, from declaring it to taking the hex (TOI-ASLT-1 to 7, TOI-HIDE-2).

mod retreat;

use arrayvec::ArrayVec;
use sandtable_core::odds::Procedure;
use sandtable_core::{Reading, Refusal, Roll, Side};

use super::frame::BogTest;
use super::{Board, Losses, Question, Referee, Rolling, Task};
use crate::combat::{Assault, Attack, Fighter, MOST_SUPPORTERS, Melee, Role, STACK, Target};
use crate::decision::MovingAction;
use crate::event::Event;
use crate::hex::Hex;
use crate::markers::Fortification;
use crate::rules::*;
use crate::unit::{Place, Unit, UnitId, UnitSet};

/// An assault in progress. Its lead attacker is the active unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub side: Side,
    pub hex: Hex,
    /// The lead attacker, then its supporters.
    pub attackers: ArrayVec<UnitId, STACK>,
    /// Once it is settled who takes part.
    pub(super) dice: Option<(Melee, Assault)>,
}

impl Fight {
    pub(super) fn roll(&self) -> Roll {
        let (melee, assault) = self.dice.as_ref().expect("the fight has begun");
        let side = if assault.roller() == Role::Attacker { self.side } else { !self.side };
        Roll { side: Some(side), ..assault.roll(melee).expect("a finished fight is not rolled") }
    }
}

impl<'a> Board<'a> {
    /// The assault in progress. Only what happens during one asks for it.
    pub fn fight(self) -> &'a Fight {
        self.state.fight.as_ref().expect("an assault is in progress")
    }

    /// The assault that `lead`, which may be an imagined unit, would make on `hex`.
    pub fn melee(self, lead: &Unit, hex: Hex, support: &[UnitId]) -> Result<Melee, Refusal> {
        ASSAULT_SUPPORT
            .require(support.len() <= MOST_SUPPORTERS, "Two units may support at most.")?;
        let supporters = support.iter().map(|&id| self.unit(id));
        for unit in supporters.clone().chain([lead]) {
            TRANSPORT.require(unit.stands(), "A passenger cannot assault.")?;
            ASSAULT
                .require(unit.hex.distance(hex) == 1, "An assault is made from an adjacent hex.")?;
        }
        let supporters: ArrayVec<Fighter, MOST_SUPPORTERS> =
            supporters.map(|unit| self.fighter(unit)).collect();
        let enemies = self.units_at(hex).filter(|unit| unit.side != lead.side);
        let defenders: ArrayVec<Target, STACK> = enemies
            .clone()
            .filter(|unit| !unit.concealed)
            .map(|unit| self.target(unit, lead.hex))
            .collect();
        CONCEALMENT.require(
            !defenders.is_empty() || enemies.count() == 0,
            "A concealed squad cannot be assaulted.",
        )?;
        Melee::new(self.rules(), &self.fighter(lead), &supporters, &defenders)
    }

    pub fn check_assault(
        self,
        side: Side,
        id: UnitId,
        hex: Hex,
        support: &[UnitId],
    ) -> Result<Melee, Refusal> {
        self.units_of(side, support.iter().copied().chain([id]))?;
        if let Some(activation) = &self.state.activation {
            ASSAULT_ACTION
                .require(activation.unit == id, "The unit that moved is the one to assault.")?;
            ASSAULT.require(
                !activation.progress.snagged,
                "It cannot assault just after entering wire or mines.",
            )?;
        }
        self.melee(self.actor(side, id)?, hex, support)
    }

    /// The hexes that `unit` could assault from where it is.
    pub fn assault_targets(self, unit: &'a Unit) -> impl Iterator<Item = Hex> {
        let held = move |&hex: &Hex| self.exposed(!unit.side).any(|enemy| enemy.hex == hex);
        let allowed = move |&hex: &Hex| self.check_assault(unit.side, unit.id, hex, &[]).is_ok();
        unit.hex.neighbours().into_iter().filter(held).filter(allowed)
    }

    /// The units that could each support `lead`'s assault on `hex`.
    pub fn assault_supporters(self, lead: &'a Unit, hex: Hex) -> impl Iterator<Item = UnitId> {
        let near = self
            .standing(lead.side)
            .filter(move |unit| unit.id != lead.id && unit.hex.distance(hex) == 1);
        near.map(|unit| unit.id).filter(move |&id| self.melee(lead, hex, &[id]).is_ok())
    }

    pub fn hidden_defenders(self) -> impl Iterator<Item = &'a Unit> {
        self.units_at(self.fight().hex).filter(|unit| unit.concealed)
    }
}

impl Referee<'_> {
    fn fight(&mut self) -> &mut Fight {
        self.state.fight.as_mut().expect("an assault is in progress")
    }

    fn dice(&mut self) -> &mut (Melee, Assault) {
        self.fight().dice.as_mut().expect("the fight has begun")
    }

    pub(super) fn assault_from_here(
        &mut self,
        side: Side,
        id: UnitId,
        hex: Hex,
        support: &[UnitId],
    ) -> Result<(), Refusal> {
        self.board().check_assault(side, id, hex, support)?;
        self.log.tell(ASSAULT_ACTION, || Event::Acts(id, "assaults from where it stands"));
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
        self.board().check_assault(self.board().active_unit().side, id, hex, support)?;
        self.answered();
        self.declare_assault(id, hex, support);
        Ok(())
    }

    fn declare_assault(&mut self, id: UnitId, hex: Hex, support: &[UnitId]) {
        let attackers: ArrayVec<UnitId, STACK> = [id].iter().chain(support).copied().collect();
        let Unit { side, hex: from, .. } = self.state[id];
        let (how, targets, attack) = ("assaults", UnitSet::default(), Attack::Normal);
        self.log.tell(ASSAULT, || Event::Fires { unit: id, how, from, at: hex, targets, attack });
        support.iter().for_each(|&unit| {
            self.log.tell(ASSAULT_SUPPORT, || Event::Unit(unit, "supports the assault"))
        });
        self.then([Task::OfferReveal, Task::Fight, Task::EndAssault]);
        for &unit in attackers.iter().rev() {
            self.reveal(unit);
            if self.board().bogs(&self.state[unit], hex) {
                self.roll(Rolling::Bog(unit, BogTest::Assaulting));
            }
        }
        self.state.fight = Some(Box::new(Fight { side, hex, attackers, dice: None }));
    }

    /// Leaves out a vehicle that has bogged down. If it was leading, there is no assault.
    pub(super) fn drop_out_of_assault(&mut self, id: UnitId) {
        self.log.tell(H_VEH_ASSAULT, || Event::Unit(id, "cannot take part in the assault"));
        if id == self.activation().unit {
            self.state.fight = None;
            let assault_starts = self
                .state
                .stack
                .iter()
                .rposition(|frame| *frame == super::Frame::Do(Task::EndAssault));
            self.state.stack.truncate(assault_starts.unwrap_or(usize::MAX));
        } else {
            self.fight().attackers.retain(|attacker| *attacker != id);
        }
    }

    pub(super) fn offer_reveal(&mut self) {
        if self.board().hidden_defenders().next().is_some() {
            self.ask(!self.board().fight().side, Question::Reveal);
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
        let choice = if ids.is_empty() {
            "keeps its concealed squads out of the fight"
        } else {
            "springs a surprise"
        };
        self.log.tell(CONCEALED_IN_ASSAULT, || Event::Side(side, choice));
        ids.iter().for_each(|&id| self.reveal(id));
        Ok(())
    }

    pub(super) fn start_fight(&mut self) {
        let (board, fight) = (self.board(), self.board().fight());
        let Ok(melee) = board.melee(board.active_unit(), fight.hex, &fight.attackers[1..]) else {
            // A revealed squad turned out to hold a pillbox, which a vehicle cannot assault.
            let id = fight.attackers[0];
            return self.log.tell(H_VEH_ASSAULT, || Event::Unit(id, "breaks off the assault"));
        };
        let melee = Melee { owners_allocate: true, ..melee };
        let assault = Assault::new(&melee);
        self.fight().dice = Some((melee, assault));
        self.carry_on_fighting();
    }

    pub(super) fn resolve_fight(&mut self, reading: Reading) {
        if let Some((melee, assault)) =
            self.state.fight.as_mut().and_then(|fight| fight.dice.as_mut())
        {
            assault.resolve(melee, reading, self.log);
        }
        self.carry_on_fighting();
    }

    fn carry_on_fighting(&mut self) {
        let (melee, assault) = self.dice();
        if assault.roll(melee).is_some() {
            self.roll(Rolling::Fight);
        } else if assault.awaits_allocation() {
            self.share_out_assault_hits();
        } else {
            self.settle_fight();
        }
    }

    fn share_out_assault_hits(&mut self) {
        let assault = self.dice().1;
        let board = self.board();
        let (side, lead) = (board.fight().side, board.active_unit());
        let losses = |role, units, first| Losses {
            rule: ASSAULT_ROLLS,
            units,
            hits: assault.hits_on(role),
            first,
            on_vehicles: (!board.rules().switches.veh_assault).then_some(true),
        };
        let fighting = board.units_at(board.fight().hex).filter(|unit| !unit.concealed);
        let defenders = losses(Role::Defender, fighting.map(|unit| unit.id).collect(), None);
        let first = (!lead.kind.is_vehicle()).then_some(lead.id);
        let attackers =
            losses(Role::Attacker, board.fight().attackers.iter().copied().collect(), first);
        self.then([
            Task::ShareOut(!side, defenders),
            Task::ShareOut(side, attackers),
            Task::RollArmour,
        ]);
    }

    pub(super) fn hit_vehicle_in_assault(&mut self, id: UnitId) {
        let attacks = self.state[id].side == self.board().fight().side;
        let role = if attacks { Role::Attacker } else { Role::Defender };
        let (melee, assault) = self.dice();
        let vehicles = &melee.forces[role as usize].vehicles;
        if let Some(index) = vehicles.iter().position(|vehicle| vehicle.armour.fighter.id == id) {
            assault.allocate(role, index);
        }
    }

    pub(super) fn roll_armour(&mut self) {
        let (melee, assault) = self.dice();
        assault.finish_allocating(melee);
        self.carry_on_fighting();
    }

    fn settle_fight(&mut self) {
        let Some((melee, assault)) = self.fight().dice.take() else { return };
        let (attacker, hex) = (self.fight().side, self.fight().hex);
        for role in [Role::Defender, Role::Attacker] {
            let hit =
                melee.forces[role as usize].vehicles.iter().zip(assault.hits_on_vehicles(role));
            for (vehicle, hits) in hit.filter(|(_, hits)| *hits > 0) {
                self.apply_hits(&vehicle.armour.fighter, Attack::Normal, hits);
            }
        }
        if melee.wrecks_entrenchment {
            self.wreck_entrenchment(hex);
        }
        let (won, scored, taken) = (
            assault.attacker_wins(&melee),
            assault.hits_on(Role::Defender),
            assault.hits_on(Role::Attacker),
        );
        self.log.tell(RETREAT, || Event::AssaultEnds { attacker, won, scored, taken });
        if won {
            let defenders: ArrayVec<UnitId, STACK> =
                self.board().units_at(hex).map(|unit| unit.id).collect();
            self.then([Task::OfferHex]);
            defenders.into_iter().rev().for_each(|id| self.then([Task::Retreat(id)]));
        }
    }

    /// TOI-H-ENG-ASSAULT: an occupied one if its squad survived, which is left in the open.
    fn wreck_entrenchment(&mut self, hex: Hex) {
        let board = self.board();
        let dug_in = board.units_at(hex).find(|unit| {
            !unit.concealed && unit.fortification().is_some_and(Fortification::is_dug)
        });
        let vacant = |&built: &Fortification| {
            built.is_dug()
                && board.markers(hex).count(built.marker())
                    > board.occupants(hex, built, board.activation().unit)
        };
        let occupant = dug_in.map(|unit| unit.id);
        let wrecked = dug_in
            .and_then(Unit::fortification)
            .or_else(|| Fortification::ALL.into_iter().rfind(vacant));
        if let Some(built) = wrecked {
            occupant.into_iter().for_each(|id| self.state[id].place = Place::Open);
            self.remove_marker(hex, built.marker());
            self.log.tell(H_ENG_ASSAULT, || Event::Cleared(built.marker(), hex));
        }
    }

    pub(super) fn end_assault(&mut self) {
        let attackers = self.state.fight.take().map(|fight| fight.attackers).unwrap_or_default();
        attackers.into_iter().for_each(|id| self.fatigue(id));
    }
}
