//! Leaving the table, where the battle rewards that.

use sandtable_core::{Refusal, Side};

use super::TOUCHING;
use crate::event::{Happening, Report};
use crate::field::Field;
use crate::geometry::Body;
use crate::movement::{Purpose, Trip};
use crate::referee::Referee;
use crate::setup::{Battle, Edge, UnitId};
use crate::state::Place;

impl Field<'_> {
    /// The edge by which `unit` may leave the table to score, if there is one.
    pub fn exit_edge(self, unit: UnitId) -> Option<Edge> {
        let side = self.side(unit);
        let carries =
            |carrier: UnitId| carrier == unit || self.place(carrier) == Place::Aboard(unit);
        match self.battle() {
            _ if self.is_spotter(unit) => None,
            Battle::Breakthrough => Some(Edge::of(!side)),
            Battle::Envelopment if side == Side::A => Some(Edge::of(!side)),
            _ => self
                .position
                .objectives
                .iter()
                .filter_map(|it| it.carrier)
                .any(carries)
                .then_some(Edge::of(side)),
        }
    }

    pub fn check_leaving(self, trip: Trip, ends: &[Body]) -> Result<(), Refusal> {
        let rule = self.battle().rule();
        let Some(edge) = self.exit_edge(trip.unit).filter(|_| trip.purpose == Purpose::Ordered)
        else {
            return rule.refuse("This unit cannot leave the table.");
        };
        let strip = edge.strip(&self.setup.table, TOUCHING);
        rule.require(
            ends.iter().any(|end| end.bounds().meets(strip)),
            "A model must reach the table edge.",
        )
    }
}

impl Referee<'_> {
    pub fn leave_table(&mut self, unit: UnitId) {
        let field = self.field();
        let party: Vec<UnitId> = [unit].into_iter().chain(field.passengers(unit)).collect();
        let spotters: Vec<UnitId> = party.iter().filter_map(|&it| field.spotter_of(it)).collect();
        for unit in party.into_iter().chain(spotters) {
            let state = self.unit_mut(unit);
            state.lift_to(Place::Left);
            (state.order, state.snapped) = (None, false);
            self.log.unit(self.setup.mission.battle.rule(), unit, Happening::LeavesTable);
        }
    }
}
