//! What one side knows. The secrets are what concealed squads are made of, standing orders, a
//! set-up still being prepared, and the rest of a route.

use sandtable_core::{Side, Stream};
use smallvec::SmallVec;

use super::{Activation, Board, DecisionPoint, Phase, State, Trail};
use crate::model::{Figure, HOLES, Hold, Kind, Order, Route, Setup, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Option<Side>,
    /// The state with a stand-in for every secret.
    pub known: State,
}

impl View {
    pub fn new(setup: &Setup, state: &State, viewer: Option<Side>) -> View {
        let mut units = state.units.clone();
        let others = match viewer {
            Some(side) => &mut units[setup.units_of(!side)],
            None => &mut units,
        };
        for unit in others {
            unit.order = Order::default();
            if unit.concealed {
                unit.kind =
                    Kind::Squad([Figure::Regular; HOLES as usize].into_iter().collect(), None);
            }
        }
        let draft = match state.phase {
            Phase::SetUp(side) if Some(side) == viewer => {
                state.draft.clone().or_else(|| Some(setup.private_suggestion(side).clone().into()))
            }
            _ => None,
        };
        let activation = state.activation.as_ref().map(|active| {
            let mover = state[active.unit].side;
            Activation {
                route: Route::from_slice(if viewer == Some(mover) { &active.route } else { &[] }),
                trail: Trail::from_slice(&active.trail),
                hold: if viewer == Some(!mover) { active.hold } else { Hold::default() },
                ..*active
            }
        });
        View {
            viewer,
            known: State {
                units,
                markers: state.markers.clone(),
                smoke: SmallVec::from_slice(&state.smoke),
                control: SmallVec::from_slice(&state.control),
                cards: SmallVec::from_slice(&state.cards),
                draft,
                activation,
                attack: state.attack.clone(),
                fight: state.fight.clone(),
                stack: state.stack.clone(),
                ..*state
            },
        }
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
