//! Rolling a declared assault and applying its hits (TOI-ASLT-5, 6).

use arrayvec::ArrayVec;
use sandtable_core::odds::Procedure;
use sandtable_core::{Reading, Roll, Side};

use crate::combat::{Assault, Melee, Role, Working};
use crate::model::rules::*;
use crate::model::{Attack, Fortification, Hex, Place, STACK, Unit, UnitId};
use crate::play::{Event, Losses, PendingRoll, Referee, Task};

/// An assault in progress. Its lead attacker is the active unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub side: Side,
    pub hex: Hex,
    /// The lead attacker, then its supporters.
    pub attackers: ArrayVec<UnitId, STACK>,
    /// Once it is settled who takes part.
    pub(in crate::play) dice: Option<(Melee, Assault)>,
}

impl Fight {
    pub(in crate::play) fn roll(&self) -> Roll {
        let (melee, assault) = self.dice.as_ref().expect("the fight has begun");
        let side = if assault.roller() == Role::Attacker { self.side } else { !self.side };
        Roll { side: Some(side), ..assault.roll(melee).expect("a finished fight is not rolled") }
    }
}

impl Referee<'_> {
    fn dice(&mut self) -> &mut (Melee, Assault) {
        self.fight().dice.as_mut().expect("the fight has begun")
    }

    pub(in crate::play) fn start_fight(&mut self) {
        let (board, fight) = (self.board(), self.board().fight());
        let actor = fight.attackers[0];
        let melee = match board.melee(
            board.active_unit(),
            fight.hex,
            &fight.attackers[1..],
            Working::Shown,
        ) {
            Ok(melee) => Melee { owners_allocate: true, ..melee },
            // Such as when a revealed squad turns out to hold a pillbox, which no vehicle assaults.
            Err(refusal) => return self.log.tell(refusal.rule, || Event::BreakOff { actor }),
        };
        let assault = Assault::new(&melee);
        self.fight().dice = Some((melee, assault));
        self.carry_on_fighting();
    }

    pub(in crate::play) fn resolve_fight(&mut self, reading: Reading) {
        if let Some((melee, assault)) =
            self.state.fight.as_mut().and_then(|fight| fight.dice.as_mut())
        {
            assault.read(melee, reading, self.log);
        }
        self.carry_on_fighting();
    }

    fn carry_on_fighting(&mut self) {
        let (melee, assault) = self.dice();
        if assault.roll(melee).is_some() {
            self.roll(PendingRoll::Fight);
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
            rule: &ASSAULT_ROLLS,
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

    pub(in crate::play) fn hit_vehicle_in_assault(&mut self, id: UnitId) {
        let attacks = self.state[id].side == self.board().fight().side;
        let role = if attacks { Role::Attacker } else { Role::Defender };
        let (melee, assault) = self.dice();
        let vehicles = &melee.forces[role as usize].vehicles;
        if let Some(index) = vehicles.iter().position(|vehicle| vehicle.armour.fighter.id == id) {
            assault.allocate(role, index);
        }
    }

    pub(in crate::play) fn roll_armour(&mut self) {
        let (melee, assault) = self.dice();
        assault.finish_allocating(melee);
        self.carry_on_fighting();
    }

    fn settle_fight(&mut self) {
        let Some((melee, assault)) = self.fight().dice.take() else { return };
        let hex = self.fight().hex;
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
        let won = assault.attacker_wins(&melee);
        let [scored, taken] = [Role::Defender, Role::Attacker].map(|role| assault.hits_on(role));
        self.log.tell(RETREAT, || Event::AssaultResult { actor: melee.lead, won, scored, taken });
        if won {
            let defenders: ArrayVec<UnitId, STACK> =
                self.board().units_at(hex).map(|unit| unit.id).collect();
            self.then([Task::OfferHex]);
            defenders.into_iter().rev().for_each(|id| self.then([Task::Retreat(id)]));
        }
        self.shake_losers(won);
    }

    /// Gives each squad that fought and lost the suppressive hits that the data has for that.
    fn shake_losers(&mut self, attacker_won: bool) {
        let (board, hits) = (self.board(), self.setup.rules.data.hits.lost_assault);
        let lost = |unit: &&Unit| match attacker_won {
            true => unit.hex == board.fight().hex,
            false => board.fight().attackers.contains(&unit.id),
        };
        let side = if attacker_won { !board.fight().side } else { board.fight().side };
        let squads = board.exposed(side).filter(|unit| hits > 0 && !unit.kind.is_vehicle());
        let squads: ArrayVec<_, STACK> =
            squads.filter(lost).map(|unit| board.fighter(unit)).collect();
        squads.iter().for_each(|squad| self.apply_hits(squad, Attack::Suppressive, hits));
    }

    /// TOI-H-ENG-ASSAULT: an occupied one if its squad survived, which is left in the open.
    fn wreck_entrenchment(&mut self, hex: Hex) {
        let board = self.board();
        let dug_in = board.units_at(hex).find(|unit| {
            !unit.concealed && unit.fortification().is_some_and(Fortification::is_dug)
        });
        let inside =
            |built| board.units_at(hex).filter(|it| it.fortification() == Some(built)).count();
        let vacant = |&built: &Fortification| {
            built.is_dug() && inside(built) < board.markers(hex).count(built.marker()).into()
        };
        let occupant = dug_in.map(|unit| unit.id);
        let wrecked = dug_in
            .and_then(Unit::fortification)
            .or_else(|| Fortification::ALL.into_iter().rfind(vacant));
        if let Some(built) = wrecked {
            occupant.into_iter().for_each(|id| self.state[id].place = Place::Open);
            self.remove_marker(hex, built.marker());
            self.log.tell(H_ENG_ASSAULT, || Event::MarkerDestroyed { marker: built.marker(), hex });
        }
    }
}
