//! Choosing reserves and outflankers (BA-MIS-3, BA-SET-1, BA-SET-2).

use std::ops::RangeInclusive;

use sandtable_core::{Modifiers, Refusal, Side};

use crate::model::{Battle, Deployment, Edge, Event, Happening, Muster, Report, UnitId, rules};
use crate::play::{Board, DecisionPoint, Place, Position, Referee, all_different};

impl Board<'_> {
    /// How `side` arrives. Envelopment has its own way.
    pub fn deployment(self, side: Side) -> Deployment {
        match (self.setup.mission.battle, side) {
            (Battle::Envelopment, Side::A) => Deployment::MeetingEngagement,
            (Battle::Envelopment, Side::B) => Deployment::PreparedPositions,
            _ => self.setup.mission.deployment,
        }
    }

    /// How many of `side`'s units may be in reserve, passengers included.
    pub fn reserves_allowed(self, side: Side) -> RangeInclusive<usize> {
        let units = self.die_holders(side).count();
        match self.deployment(side) {
            _ if self.setup.mission.battle == Battle::Breakthrough => 0..=0,
            Deployment::NoReserves => 0..=0,
            Deployment::FogOfWar => units.div_ceil(2)..=units,
            Deployment::MeetingEngagement | Deployment::PreparedPositions => 0..=units / 2,
        }
    }

    pub fn may_outflank(self, side: Side) -> bool {
        self.deployment(side) != Deployment::FogOfWar
    }

    /// The position once `side` has mustered so.
    pub fn mustered(self, side: Side, muster: &Muster) -> Result<Position, Refusal> {
        let listed =
            muster.reserves.iter().map(|it| it.0).chain(muster.aboard.iter().map(|it| it.0));
        for unit in listed.clone() {
            self.known(unit)?;
            rules::RESERVES.require(self.side(unit) == side, "That is not your unit.")?;
            rules::SPOTTER.require(!self.is_spotter(unit), "A spotter goes with his weapon.")?;
        }
        rules::RESERVES.require(
            all_different(listed),
            "A passenger goes wherever its transport does. List each unit once.",
        )?;

        let mut position = self.position.clone();
        for &(unit, transport) in &muster.aboard {
            Board { position: &position, ..self }.check_boarding(unit, transport)?;
            position.units[unit.index()].place = Place::Aboard(transport);
        }
        for &(unit, flank) in &muster.reserves {
            rules::DEPLOYMENT.require(
                flank.is_none() || self.may_outflank(side),
                "There is no outflanking in this mission.",
            )?;
            rules::OUTFLANKING.require(
                matches!(flank, None | Some(Edge::Left | Edge::Right)),
                "Outflank by the left or right edge.",
            )?;
            position.units[unit.index()].place =
                flank.map_or(Place::Reserve, |edge| Place::Outflanking(Some(edge)));
        }
        let meeting = self.deployment(side) == Deployment::MeetingEngagement;
        for unit in self.die_holders(side).filter(|&unit| meeting && !self.infiltrates(unit)) {
            let place = &mut position.units[unit.index()].place;
            *place = if *place == Place::Undeployed { Place::FirstWave } else { *place };
        }

        let then = Board { position: &position, ..self };
        let ride = |unit: UnitId| {
            if let Place::Aboard(transport) = then.place(unit) {
                then.place(transport)
            } else {
                then.place(unit)
            }
        };
        let held_back =
            |&unit: &UnitId| matches!(ride(unit), Place::Reserve | Place::Outflanking(_));
        let (held, allowed) =
            (self.die_holders(side).filter(held_back).count(), self.reserves_allowed(side));
        if !allowed.contains(&held) {
            let (least, most) = allowed.into_inner();
            return rules::DEPLOYMENT.refuse(format!(
                "From {least} to {most} units must be in reserve, counting passengers, not {held}."
            ));
        }
        let spotters: Vec<_> = self
            .army(side)
            .filter(|&it| self.is_spotter(it))
            .map(|it| (it, ride(self.die_holder(it))))
            .filter(|&(it, place)| place != Place::FirstWave || !self.infiltrates(it))
            .collect();
        spotters
            .into_iter()
            .for_each(|(spotter, place)| position.units[spotter.index()].place = place);
        Ok(position)
    }
}

impl Referee<'_> {
    pub fn call_muster(&mut self, side: Side) {
        let board = self.board();
        if *board.reserves_allowed(side).end() > 0
            || board.deployment(side) == Deployment::MeetingEngagement
        {
            self.ask(side, DecisionPoint::Muster);
        }
    }

    pub fn muster(&mut self, side: Side, muster: &Muster) -> Result<(), Refusal> {
        self.state.position = self.board().mustered(side, muster)?;
        self.log.count(rules::DEPLOYMENT);
        for &(unit, transport) in &muster.aboard {
            self.log.unit(rules::TRANSPORT, unit, Happening::Boards(transport));
        }
        for &(unit, flank) in &muster.reserves {
            self.log.unit(
                rules::RESERVES,
                unit,
                Happening::HeldInReserve { outflanking: flank.is_some() },
            );
            if let Some(edge) = flank {
                self.log.whisper(side, rules::OUTFLANKING, || {
                    Event::Unit(unit, Happening::Outflanks(edge), Modifiers::new())
                });
            }
        }
        Ok(())
    }
}
