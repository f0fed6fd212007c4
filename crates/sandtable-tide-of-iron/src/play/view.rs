//! What one side knows. The secrets are what concealed squads are made of, standing orders, a
//! set-up still being prepared, and the rest of a route.

use sandtable_core::{Side, Stream};

use super::{Board, DecisionPoint, Phase, State};
use crate::model::{Figure, HOLES, Hold, Kind, Order, Setup, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Option<Side>,
    /// The state with a stand-in for every secret.
    pub known: State,
}

impl View {
    pub fn new(setup: &Setup, state: &State, viewer: Option<Side>) -> View {
        let mut known = state.clone();
        for unit in known.units.iter_mut().filter(|unit| Some(unit.side) != viewer) {
            unit.order = Order::default();
            if unit.concealed {
                unit.kind =
                    Kind::Squad([Figure::Regular; HOLES as usize].into_iter().collect(), None);
            }
        }
        known.draft = match state.phase {
            Phase::SetUp(side) if Some(side) == viewer => {
                known.draft.or_else(|| Some(setup.private_suggestion(side).clone().into()))
            }
            _ => None,
        };
        if let Some(activation) = &mut known.activation {
            let mover = state[activation.unit].side;
            if viewer != Some(mover) {
                activation.route.clear();
            }
            if viewer != Some(!mover) {
                activation.hold = Hold::default();
            }
        }
        View { viewer, known }
    }

    pub fn board<'a>(&'a self, setup: &'a Setup) -> Board<'a> {
        Board { setup, state: &self.known }
    }

    /// What the viewer is asked, if the pending decision is theirs.
    pub fn asked(&self, setup: &Setup) -> Option<(Side, DecisionPoint)> {
        self.board(setup).question().filter(|&(side, _)| Some(side) == self.viewer)
    }

    pub fn hides(&self, unit: &Unit) -> bool {
        unit.concealed && Some(unit.side) != self.viewer
    }

    /// Takes each hidden squad to be like one of those that its side's scenario lists.
    pub fn guess(&self, setup: &Setup, stream: &mut Stream) -> State {
        let mut state = self.known.clone();
        for unit in state.units.iter_mut().filter(|unit| self.hides(unit)) {
            let listed = setup.roster_of(unit.side).map(|(_, entry)| entry.kind);
            let squads: Vec<Kind> = listed.filter(|kind| !kind.is_vehicle()).collect();
            unit.kind = stream.pick(&squads).copied().unwrap_or(unit.kind);
        }
        state
    }
}
