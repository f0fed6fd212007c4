//! Leaving the table, where the battle rewards that (BA-MIS-8).

use sandtable_core::Refusal;
use sandtable_core::scoring::Deed;

use super::TOUCHING;
use crate::model::{Arrival, Body, Edge, Happening, Report, UnitId, rules};
use crate::play::{Board, Place, Purpose, Referee, Trip};

impl Board<'_> {
    /// The edge by which `unit` may leave the table to score, if there is one.
    pub fn exit_edge(self, unit: UnitId) -> Option<Edge> {
        let side = self.side(unit);
        let carries =
            |carrier: UnitId| carrier == unit || self.place(carrier) == Place::Aboard(unit);
        if self.is_spotter(unit) {
            None
        } else if self.position.objectives.iter().filter_map(|it| it.carrier).any(carries) {
            Some(Edge::of(side))
        } else {
            let scores = self.setup.victory().offers(side, Deed::Exit);
            (scores && self.scores_by_leaving(unit)).then_some(Edge::of(!side))
        }
    }

    /// A medic scores nothing by leaving, but an ambulance may carry men who do.
    fn scores_by_leaving(self, unit: UnitId) -> bool {
        [unit].into_iter().chain(self.passengers(unit)).any(|it| self.counts_toward_victory(it))
    }

    /// Whether the unit, or anyone aboard it, is coming onto the table or did so this turn.
    pub fn is_newly_arrived(self, unit: UnitId) -> bool {
        let mut party = [unit].into_iter().chain(self.passengers(unit));
        self.place(unit).is_waiting_to_arrive() || party.any(|it| self.unit(it).arrived_aboard)
    }

    pub fn check_leaving(self, trip: Trip, ends: &[Body]) -> Result<(), Refusal> {
        let rule = self.battle().rule();
        let Some(edge) = self.exit_edge(trip.unit).filter(|_| trip.purpose == Purpose::Ordered)
        else {
            return rule.refuse("This unit cannot leave the table.");
        };
        let strip = edge.strip(&self.setup.table, TOUCHING);
        rules::LEAVING.require(
            !self.is_newly_arrived(trip.unit),
            "A unit cannot leave the table in the turn that it arrives.",
        )?;
        rules::LEAVING.require(
            ends.iter().all(|end| end.bounds().meets(strip)),
            "Every model must reach the table edge.",
        )
    }
}

impl Referee<'_> {
    /// Marks those who come on with `unit` and could yet move again this turn: its passengers, or
    /// the unit itself if it goes on to board a transport.
    pub fn note_arrival(&mut self, unit: UnitId, then: Option<Arrival>) {
        let board = self.board();
        if [Deed::Exit, Deed::Marker].into_iter().any(|it| self.setup.victory().rewards(it)) {
            let boarder = matches!(then, Some(Arrival::Board(_))).then_some(unit);
            for rider in board.passengers(unit).chain(boarder).collect::<Vec<_>>() {
                self.unit_mut(rider).arrived_aboard = true;
            }
        }
    }

    pub fn leave_table(&mut self, unit: UnitId) {
        let board = self.board();
        let party: Vec<UnitId> = [unit].into_iter().chain(board.passengers(unit)).collect();
        let spotters: Vec<UnitId> = party.iter().filter_map(|&it| board.spotter_of(it)).collect();
        for unit in party.into_iter().chain(spotters) {
            let state = &mut self.state.position.units[unit.index()];
            state.lift_to(Place::Left);
            (state.order, state.snapped) = (None, false);
            let remark = rules::LEAVING.remark("every model has reached the edge");
            let rule = self.setup.mission.battle.rule();
            self.log.worked(rule, unit, Happening::LeavesTable, &[remark]);
        }
    }
}
