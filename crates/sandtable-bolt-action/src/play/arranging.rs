//! What a position that is set up by hand must obey. A change is checked for what it touches, since
//! play itself leaves things, such as a broken formation, that no deployment could.

use sandtable_core::scoring::Deed;
use sandtable_core::{BySide, Refusal, Side};

use super::{Board, Marker, Model, Objective, Place, Position, Unit};
use crate::combat::routs;
use crate::model::{Going, INCH, Kind, Order, Point, Setup, UnitId, rules};

impl Board<'_> {
    /// Checks that the battle could be in this position with a die about to be drawn.
    pub fn check_goes_on(self) -> Result<(), Refusal> {
        rules::WIPED_OUT.require(
            !Side::BOTH.into_iter().any(|side| self.is_wiped_out(side)),
            "A side with no units left has already lost.",
        )?;
        self.battle()
            .rule()
            .require(self.sudden_death().is_none(), "That would have ended the battle.")?;
        rules::ORDER_BAG.require(
            self.bag() != BySide::default(),
            "The bag would be empty, which ends the turn. Set the next turn instead.",
        )
    }

    /// Checks that `unit` could go to `place`. On the table, its models have yet to be stood.
    pub fn check_placing(self, unit: UnitId, place: Place) -> Result<(), Refusal> {
        let (side, is_gone) = (self.side(unit), place.is_destroyed() || place == Place::Left);
        rules::TRANSPORT.require(
            !is_gone || self.passengers(unit).next().is_none(),
            "Say first what became of its passengers.",
        )?;
        rules::SPOTTER.require(
            is_gone || !self.is_spotter(unit) || self.is_in_play(self.die_holder(unit)),
            "A spotter is lost with his weapon.",
        )?;
        let has_marker = self.position.objectives.iter().any(|it| it.carrier == Some(unit));
        rules::TOP_SECRET.require(
            !has_marker || !(place.is_destroyed() || place.is_waiting_to_arrive()),
            "It carries the marker. Put that down first.",
        )?;
        match place {
            Place::Inside(room) => self.check_room(unit, room),
            Place::Aboard(transport) => self.check_boarding(unit, transport),
            Place::Left => (self.battle().rule())
                .require(self.exit_edge(unit).is_some(), "This unit cannot leave the table."),
            Place::Wrecked => rules::DAMAGE_RESULTS.require(
                self.hull(unit).is_some() && self.troops(unit).is_armoured(),
                "Only an armoured vehicle on the table leaves a wreck.",
            ),
            Place::FirstWave => rules::DEPLOYMENT
                .require(self.position.turn == 1, "The first wave comes on in turn 1."),
            Place::Reserve | Place::Outflanking(_) => {
                let has_reserves = *self.reserves_allowed(side).end() > 0;
                rules::DEPLOYMENT.require(has_reserves, "This battle has no reserves.")?;
                rules::DEPLOYMENT.require(
                    place == Place::Reserve || self.may_outflank(side),
                    "Nobody outflanks in Fog of War.",
                )
            }
            Place::Undeployed | Place::Table | Place::Destroyed => Ok(()),
        }
    }

    /// Checks the men, pins and order of a unit that is in play.
    pub fn check_condition(self, unit: UnitId) -> Result<(), Refusal> {
        let state = self.unit(unit);
        rules::CASUALTIES.require(
            self.kind(unit) == Kind::Vehicle || self.men(unit) > 0,
            "A unit with no men left is destroyed. Say so under Where.",
        )?;
        rules::ROUT
            .require(!routs(&self.troops(unit)), "With that many pins it would have routed.")?;
        rules::RESERVES.require(
            !state.place.is_waiting_to_arrive() || state.order.is_none_or(|it| it == Order::Down),
            "A unit off the table can only be Down.",
        )?;
        let is_damaged = state.immobilised || state.turret_jammed.is_some();
        rules::DAMAGE_RESULTS.require(
            !is_damaged || !state.place.is_waiting_to_arrive(),
            "A vehicle that has yet to arrive cannot be damaged.",
        )?;
        if let Place::Aboard(transport) = state.place {
            let mut without = self.position.clone();
            without.units[unit.index()].place = Place::Reserve;
            Board { position: &without, ..self }.check_boarding(unit, transport)?;
        }
        Ok(())
    }

    pub fn check_hiding(self, unit: UnitId) -> Result<(), Refusal> {
        rules::HIDDEN.require(
            self.can_hide(unit),
            "A unit hides only where the mission allows it, and all of it is in or behind cover.",
        )
    }

    pub fn check_objective_at(self, at: Point) -> Result<(), Refusal> {
        rules::MEASURING
            .require(self.setup.table.bounds().contains(at), "That is off the table.")?;
        let mut barred = self.pieces().filter(|it| it.0.going == Going::Impassable);
        rules::OBJECTIVES.require(
            !barred.any(|(_, piece)| piece.storeys.is_none() && piece.contains(at)),
            "Men must be able to stand there.",
        )
    }

    /// The units that could be carrying the marker.
    pub fn possible_carriers(self) -> impl Iterator<Item = UnitId> {
        self.setup.unit_ids().filter(move |&unit| {
            let is_there = self.is_in_play(unit) && !self.place(unit).is_waiting_to_arrive();
            let is_wanted = self.setup.victory().offers(self.side(unit), Deed::Marker);
            is_there
                && is_wanted
                && self.kind(unit) == Kind::Infantry
                && self.takes_objectives(unit)
        })
    }
}

impl Position {
    /// Sends `unit` to a place that [`Board::check_placing`] allows. A lost unit comes back whole.
    pub fn send(&mut self, setup: &Setup, unit: UnitId, place: Place) {
        let spotter = Board { setup, position: self }.spotter_of(unit);
        let state = &mut self.units[unit.index()];
        if state.models.is_empty() {
            *state = Unit::new(setup.profile(unit));
        }
        (state.hidden, state.ranging, state.loophole) = (false, None, None);
        match place {
            Place::Table | Place::Wrecked => state.place = place,
            _ => state.lift_to(place),
        }
        if place == Place::Destroyed {
            state.models.clear();
        }
        if place.is_destroyed() || place == Place::Left {
            (state.order, state.pins, state.loaded) = (None, 0, None);
            let fate = if place == Place::Left { place } else { Place::Destroyed };
            spotter.into_iter().for_each(|spotter| self.send(setup, spotter, fate));
        }
    }

    /// Begins `turn` afresh, with every die back in the bag.
    pub fn start_turn(&mut self, turn: u8) {
        (self.turn, self.has_ordered) = (turn, BySide::default());
        for unit in self.units.iter_mut() {
            (unit.order, unit.loaded) = (None, None);
            (unit.hatch_open, unit.arrived_aboard) = (false, false);
            if unit.place == Place::FirstWave && turn > 1 {
                unit.place = Place::Reserve;
            }
        }
    }

    pub fn give_order(&mut self, setup: &Setup, unit: UnitId, order: Option<Order>) {
        let state = &mut self.units[unit.index()];
        (state.order, state.loaded) = (order, None);
        let side = setup.profile(unit).side;
        let board = Board { setup, position: self };
        let has_ordered = board.army(side).any(|it| board.unit(it).order.is_some());
        self.has_ordered[side] = has_ordered;
    }

    /// Keeps the first `count` of `men` in the unit. Anyone who comes back has yet to be stood.
    pub fn keep_men(&mut self, unit: UnitId, men: &[u8], count: usize) {
        let state = &mut self.units[unit.index()];
        let (kept, lost) = men.split_at(count.min(men.len()));
        let at = state.points().next().unwrap_or_default();
        state.models.retain(|model| model.man.is_none_or(|man| !lost.contains(&man)));
        for &man in kept {
            if !state.men().any(|it| it == man) {
                state.models.push(Model { man: Some(man), at, spent: 0 });
            }
        }
        state.models.sort_by_key(|model| model.man);
        if men.contains(&0) {
            state.leader_dead = !kept.contains(&0);
        }
    }

    /// Adds an objective to be held, near the centre.
    pub fn add_objective(&mut self, setup: &Setup, like: Objective) -> Result<(), Refusal> {
        let board = Board { setup, position: self };
        let centre = setup.table.centre();
        let free = board.marks(Side::A, Marker::Objective, INCH);
        let Some(at) = free.min_by_key(|it| it.distance_squared(centre)) else {
            return rules::KEY_POSITIONS.refuse("There is no room for another objective.");
        };
        self.objectives.push(Objective { kind: like.kind, ..Objective::at(at) });
        Ok(())
    }
}
