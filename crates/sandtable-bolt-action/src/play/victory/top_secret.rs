//! Carrying the marker in Top Secret (BA-MIS-5-4).

use sandtable_core::scoring::Deed;

use super::MARKER_REACH;
use crate::model::{Body, Happening, Kind, Point, Report, UnitId, rules};
use crate::play::{Board, Objective, Referee};

impl Board<'_> {
    /// Where an objective is, even while it is being carried.
    pub fn whereabouts(self, objective: &Objective) -> Point {
        let carried = objective.carrier.and_then(|carrier| self.bodies(carrier).next());
        carried.map_or(objective.at, Body::centre)
    }
}

impl Referee<'_> {
    pub fn pick_up_marker(&mut self, unit: UnitId) {
        let board = self.board();
        let able = self.setup.victory().offers(board.side(unit), Deed::Marker)
            && board.kind(unit) == Kind::Infantry
            && board.takes_objectives(unit);
        let lies_here = |it: &Objective| {
            board.kind_of(it) == Deed::Marker
                && it.carrier.is_none()
                && board.is_within(unit, MARKER_REACH, Body::point(it.at))
        };
        if let Some(index) = board.position.objectives.iter().position(|it| able && lies_here(it)) {
            self.carry(index, unit);
        }
    }

    /// The winner of a fight takes what the loser was carrying.
    pub fn seize_marker(&mut self, winner: UnitId, loser: UnitId) {
        let board = self.board();
        let able = self.setup.victory().offers(board.side(winner), Deed::Marker)
            && board.kind(winner) == Kind::Infantry
            && board.takes_objectives(winner);
        if let Some(index) =
            board.position.objectives.iter().position(|it| able && it.carrier == Some(loser))
        {
            self.carry(index, winner);
        }
    }

    fn carry(&mut self, objective: usize, unit: UnitId) {
        self.state.position.objectives[objective].carrier = Some(unit);
        self.log.unit(rules::TOP_SECRET, unit, Happening::TakesMarker);
    }

    pub fn drop_marker(&mut self, unit: UnitId) {
        if let Some(index) =
            self.state.position.objectives.iter().position(|it| it.carrier == Some(unit))
        {
            let board = self.board();
            // Dropped indoors, it lands at an opening, where men can reach it.
            let opening = board.eyes(unit).points().next();
            let at =
                opening.unwrap_or_else(|| board.whereabouts(&board.position.objectives[index]));
            let marker = &mut self.state.position.objectives[index];
            (marker.at, marker.carrier) = (at, None);
        }
    }
}
