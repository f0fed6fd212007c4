//! Putting the record right. The table is the truth, so little is refused.

use sandtable_core::scoring::Deed;
use sandtable_core::{BySide, Log, Refusal, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::findings::is_tallied;
use crate::combat::UNRANGED;
use crate::model::{
    Arc, Edge, Event, Kind, Order, Quality, Setup, Trait, UnitId, WeaponId, WeaponTrait, rules,
};
use crate::play::{Board, Frame, PendingRoll, Place, Ranging, Referee, State, Task};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Correction {
    Pins(UnitId, u8),
    /// Whether this man is still with the unit.
    Man(UnitId, u8, bool),
    Order(UnitId, Option<Order>),
    Place(UnitId, Place),
    Condition(UnitId, Condition, bool),
    /// The target that it is ranging in on, and what its next shot needs.
    Ranging(UnitId, Option<(UnitId, u8)>),
    Turn(u8),
    /// How often a side meets the mission's award with this index.
    Tally(u8, Side, u8),
    /// The points that a side has besides those that it stands to score.
    Banked(Side, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Hidden,
    Immobilised,
    TurretJammed,
    Dismounted,
    /// Green troops have made their roll.
    Blooded,
    Promoted,
    /// A weapon is used up: this man's or else the unit's, by its place among them.
    Spent(Option<u8>, u8),
}

impl Board<'_> {
    /// The places that the players may say `unit` is in.
    pub fn places(self, unit: UnitId) -> Vec<Place> {
        let aboard = self.army(self.side(unit)).filter(|&transport| {
            self.place(unit) == Place::Aboard(transport)
                || self.check_boarding(unit, transport).is_ok()
        });
        let first_wave = (self.position.turn <= 1).then_some(Place::FirstWave);
        let held = [Place::Reserve, Place::Outflanking(Some(Edge::Left))];
        let places = [Place::Table].into_iter().chain(aboard.map(Place::Aboard));
        places.chain(first_wave).chain(held).chain([Place::Left, Place::Destroyed]).collect()
    }

    /// The conditions that `unit` can be in, and whether it is.
    pub fn conditions(self, unit: UnitId) -> Vec<(Condition, bool)> {
        let (profile, state) = (self.profile(unit), self.unit(unit));
        let is_green = profile.traits.contains(Trait::Green);
        let rides =
            !profile.traits.is_disjoint(Trait::Bicycles | Trait::Cavalry | Trait::Motorcycles);
        let has_turret = profile.mounts().iter().any(|it| it.mounting.is_in_turret());
        let possible = [
            (true, Condition::Hidden, state.hidden),
            (self.kind(unit) == Kind::Vehicle, Condition::Immobilised, state.immobilised),
            (has_turret, Condition::TurretJammed, state.turret_jammed.is_some()),
            (rides, Condition::Dismounted, state.dismounted),
            (is_green, Condition::Blooded, state.blooded),
            (is_green && profile.quality < Quality::Regular, Condition::Promoted, state.promoted),
        ];
        let mut all: Vec<_> = possible.iter().filter(|it| it.0).map(|it| (it.1, it.2)).collect();
        let men = state.models.iter().filter(|it| it.man.is_some()).map(|it| (it.man, it.spent));
        for (man, spent) in [(None, state.spent)].into_iter().chain(men) {
            for (weapon, slot) in self.slots(unit, man).into_iter().zip(0..u8::BITS as u8) {
                let weapon = self.setup.weapon(weapon);
                if weapon.is(WeaponTrait::OneShot) || weapon.is(WeaponTrait::Flame) {
                    all.push((Condition::Spent(man, slot), spent >> slot & 1 == 1));
                }
            }
        }
        all
    }

    /// The weapons that this man or else the unit began with.
    pub fn slots(self, unit: UnitId, man: Option<u8>) -> Vec<WeaponId> {
        let profile = self.profile(unit);
        let mounted = profile.mounts().iter().map(|mount| mount.weapon);
        match man {
            Some(man) => profile.men[usize::from(man)].weapons.clone(),
            None => profile.team_weapon.into_iter().chain(mounted).collect(),
        }
    }

    /// The awards whose count the players may change.
    pub fn correctable_awards(self) -> Vec<u8> {
        let awards = (0..).zip(&self.setup.victory().scoring);
        awards.filter(|(_, it)| is_tallied(it) || it.deed == Deed::Base).map(|it| it.0).collect()
    }

    fn check_correction(self, correction: Correction) -> Result<(), Refusal> {
        use Correction as C;
        let require = |holds| rules::ORDER_BAG.require(holds, "That cannot be so in this battle.");
        let in_play = |unit| self.known(unit).and_then(|()| require(self.is_in_play(unit)));
        rules::GAME_LENGTH
            .require(self.position.winner.is_none(), "The battle is over. Undo to go back.")?;
        match correction {
            C::Pins(unit, _) | C::Order(unit, _) | C::Ranging(unit, None) => in_play(unit),
            C::Man(unit, man, stays) => {
                in_play(unit)?;
                require(usize::from(man) < self.profile(unit).men.len())?;
                rules::CASUALTIES.require(
                    stays || self.unit(unit).men().any(|other| other != man),
                    "A unit with no men left is destroyed. Say so under Where.",
                )
            }
            C::Place(unit, place) => {
                self.known(unit)?;
                require(self.places(unit).contains(&place))?;
                let is_gone = matches!(place, Place::Left | Place::Destroyed);
                self.check_placing(unit, if is_gone { Place::Destroyed } else { Place::Table })
            }
            C::Condition(unit, condition, _) => {
                in_play(unit)?;
                require(self.conditions(unit).iter().any(|it| it.0 == condition))
            }
            C::Ranging(unit, Some((target, need))) => {
                in_play(unit).and(in_play(target))?;
                require((self.tables().needs.ranged_in.max(2)..=UNRANGED).contains(&need))
            }
            C::Turn(turn) => {
                require(self.position.turn > 0 && (1..=self.last_turn()).contains(&turn))
            }
            C::Tally(award, ..) => require(self.correctable_awards().contains(&award)),
            C::Banked(..) => Ok(()),
        }
    }

    /// With the extra turn, if there may be one.
    pub fn last_turn(self) -> u8 {
        self.setup.mission.turns + u8::from(self.setup.mission.extra_turn.is_some())
    }
}

impl State {
    pub fn correct(
        &mut self,
        setup: &Setup,
        correction: Correction,
        log: &mut Log<Event>,
    ) -> Result<(), Refusal> {
        self.board(setup).check_correction(correction)?;
        // The bag may have changed.
        if let Some(draw @ Frame::Roll(_, PendingRoll::OrderDie)) = self.frames.last_mut() {
            *draw = Frame::Do(Task::Draw);
        }
        let mut referee = Referee { setup, state: self, log };
        referee.correct(correction);
        referee.advance_on_real_table();
        Ok(())
    }
}

impl Referee<'_> {
    fn correct(&mut self, correction: Correction) {
        let (setup, position) = (self.setup, &mut self.state.position);
        match correction {
            Correction::Pins(unit, pins) => self.unit_mut(unit).pins = pins,
            Correction::Man(unit, man, stays) => position.keep_men(unit, &[man], stays.into()),
            Correction::Order(unit, order) => {
                let holder = setup.profile(unit).spotter_for.unwrap_or(unit);
                position.give_order(setup, holder, order);
                self.unit_mut(holder).snapped = false;
            }
            Correction::Place(unit, place) => position.send(setup, unit, place),
            Correction::Condition(unit, condition, holds) => self.put_in(unit, condition, holds),
            Correction::Ranging(unit, ranging) => {
                let ranging_on =
                    |(target, need)| Ranging { target, need, zeroed: false, marks: Vec::new() };
                self.unit_mut(unit).ranging = ranging.map(ranging_on);
            }
            Correction::Turn(turn) => position.turn = turn,
            Correction::Banked(side, points) => position.banked[side] = points,
            Correction::Tally(award, side, count) => {
                let awards = &setup.victory().scoring;
                if awards[usize::from(award)].deed == Deed::Base {
                    let bases = position.objectives.iter_mut().filter(|it| it.holder != Some(side));
                    return bases.for_each(|base| base.demolished = count > 0);
                }
                let tallies = &mut self.table_mut().tallies;
                tallies.resize(awards.len(), BySide::default());
                tallies[usize::from(award)][side] = count;
            }
        }
    }

    fn put_in(&mut self, unit: UnitId, condition: Condition, holds: bool) {
        let state = &mut self.state.position.units[unit.index()];
        match condition {
            Condition::Hidden => state.hidden = holds,
            Condition::Immobilised => state.immobilised = holds,
            Condition::TurretJammed => state.turret_jammed = holds.then_some(Arc::Front),
            Condition::Dismounted => state.dismounted = holds,
            Condition::Blooded => state.blooded = holds,
            Condition::Promoted => state.promoted = holds,
            Condition::Spent(man, slot) => {
                let model = state.models.iter_mut().find(|it| man.is_some() && it.man == man);
                let spent = model.map_or(&mut state.spent, |model| &mut model.spent);
                *spent = *spent & !(1 << slot) | u8::from(holds) << slot;
            }
        }
    }
}
