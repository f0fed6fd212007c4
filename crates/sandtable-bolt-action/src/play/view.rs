//! What a side knows. The one secret in Bolt Action is the edge by which a unit is outflanking.

use sandtable_core::{Side, Stream};

use super::{Board, DecisionPoint, Place, Position, State};
use crate::model::{Edge, Setup};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// `None` for a spectator.
    pub viewer: Option<Side>,
    known: State,
}

impl View {
    pub fn of(setup: &Setup, state: &State, viewer: Option<Side>) -> View {
        let mut known = state.clone();
        for (index, profile) in setup.units.iter().enumerate() {
            let units = &mut known.position.units;
            if matches!(units[index].place, Place::Outflanking(_)) && viewer != Some(profile.side) {
                units.edit(index).place = Place::Outflanking(None);
            }
        }
        View { viewer, known }
    }

    pub fn guess(&self, stream: &mut Stream) -> State {
        let mut state = self.known.clone();
        for (index, unit) in self.known.position.units.iter().enumerate() {
            if unit.place == Place::Outflanking(None) {
                let edge = stream.pick(&[Edge::Left, Edge::Right]).copied();
                state.position.units[index].place = Place::Outflanking(edge);
            }
        }
        state
    }

    pub fn board<'a>(&'a self, setup: &'a Setup) -> Board<'a> {
        self.known.board(setup)
    }

    /// The decision that the viewer has to make.
    pub fn question(&self) -> Option<(Side, &DecisionPoint)> {
        self.known.question().filter(|(side, _)| self.viewer == Some(*side))
    }
}

/// Whether either side could outflank.
pub fn has_secrets(setup: &Setup) -> bool {
    let board = Board { setup, position: &Position::new(setup) };
    let outflanks = |side| board.may_outflank(side) && *board.reserves_allowed(side).end() > 0;
    Side::BOTH.into_iter().any(outflanks)
}
