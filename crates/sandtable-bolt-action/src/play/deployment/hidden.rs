//! Hidden set-up (BA-SET-3). A hidden unit's place is no secret, as on a real table.

use crate::model::{
    Body, Cover, Edge, Happening, INCH, Length, Report, Segment, UnitId, inches, rules,
};
use crate::play::{Board, Referee};

/// A model is behind cover that is this near, toward the enemy's edge.
const BEHIND: Length = 3 * INCH;

impl Board<'_> {
    /// Whether the mission lets the unit hide, and all of it is in or just behind cover.
    pub(in crate::play) fn can_hide(self, unit: UnitId) -> bool {
        let ahead = Edge::of(self.side(unit)).inward().step(BEHIND);
        let is_covered = |body: Body| {
            let line = Segment(body.centre(), body.centre() + ahead);
            self.pieces().any(|(terrain, piece)| terrain.cover != Cover::None && piece.meets(line))
        };
        self.setup.mission.hidden[self.side(unit)]
            && self.is_fielded(unit)
            && self.bodies(unit).all(is_covered)
    }
}

impl Referee<'_> {
    pub fn reveal(&mut self, unit: UnitId) {
        if self.board().unit(unit).hidden {
            self.unit_mut(unit).hidden = false;
            self.log.unit(rules::HIDDEN, unit, Happening::Revealed);
        }
    }

    pub fn spot_hidden_units(&mut self) {
        // To ask of each one after every move would be tiresome, so the players are reminded.
        if self.board().is_real() {
            return;
        }
        for unit in self.setup.unit_ids() {
            let board = self.board();
            if board.unit(unit).hidden
                && board.enemy_within(inches(board.tables().ranges.spotting), unit)
            {
                self.reveal(unit);
            }
        }
    }
}
