//! The stored form of a game between actions.

use std::collections::BTreeSet;
use std::sync::Arc;

use sandtable_core::{BySide, Problem, Side};
use serde::{Deserialize, Serialize};

use super::{Board, Drawn, Phase, Pile, Points, Smoke, State};
use crate::model::{
    Condition, Deployment, Direction, Figures, Hex, Kind, Markers, Order, Place, PlacedMarker,
    Setup, Specialization, Status, Unit, deployment, is_default,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    round: u8,
    phase: Phase,
    initiative: Side,
    points: BySide<Points>,
    #[serde(default, skip_serializing_if = "is_default")]
    finished: BySide<bool>,
    /// In the scenario's order.
    units: Vec<StoredUnit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    markers: Vec<PlacedMarker>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    smoke: Vec<Smoke>,
    control: Vec<Option<Side>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cards: Vec<StoredCard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draft: Option<Arc<Deployment>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredUnit {
    #[serde(default, skip_serializing_if = "is_default")]
    place: Place,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hex: Option<Hex>,
    #[serde(default, skip_serializing_if = "is_default")]
    facing: Direction,
    #[serde(default, skip_serializing_if = "Figures::is_empty")]
    figures: Figures,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    specialization: Option<Specialization>,
    #[serde(default, skip_serializing_if = "is_default")]
    status: Status,
    #[serde(default, skip_serializing_if = "is_default")]
    condition: Condition,
    #[serde(default, skip_serializing_if = "is_default")]
    concealed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    order: Order,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCard {
    side: Side,
    card: String,
    pile: Pile,
}

impl Position {
    pub fn of(board: Board<'_>) -> Position {
        let (setup, state) = (board.setup, board.state);
        let card = |drawn: &Drawn| StoredCard {
            side: drawn.side,
            card: setup.card(drawn.card).id.clone(),
            pile: drawn.pile,
        };
        Position {
            round: state.round,
            phase: state.phase,
            initiative: state.initiative,
            points: state.points,
            finished: state.finished,
            units: state.units.iter().map(StoredUnit::of).collect(),
            markers: board.placed_markers().collect(),
            smoke: state.smoke.to_vec(),
            control: state.control.to_vec(),
            cards: state.cards.iter().map(card).collect(),
            draft: state.draft.clone(),
        }
    }

    pub fn restore(self, setup: &Setup) -> Result<State, Problem> {
        let mut state = State::new(setup);
        require(self.units.len() == state.units.len(), "the units are not the scenario's")?;
        require(
            self.control.len() == state.control.len(),
            "the objectives are not the scenario's",
        )?;
        let mut smoked = BTreeSet::new();
        let is_new = |smoke: &Smoke| setup.map.contains(smoke.hex) && smoked.insert(smoke.hex);
        require(self.smoke.iter().all(is_new), "smoke is off the map, or twice in one hex")?;
        require(
            self.draft.is_none() || matches!(self.phase, Phase::SetUp(_)),
            "a draft belongs to the set-up",
        )?;
        for (unit, stored) in state.units.iter_mut().zip(&self.units) {
            stored.restore(unit);
        }
        for StoredCard { side, card, pile } in self.cards {
            let cards = setup.forces[side].decks.iter().flat_map(|(_, cards)| cards);
            let found = cards.copied().find(|&id| setup.card(id).id == card);
            let Some(id) = found else {
                return Err(Problem::new(format!("{side} has no card `{card:.80}`")));
            };
            let drawn = state.cards.iter().filter(|it| it.side == side && it.card == id).count();
            require(
                drawn < setup.card(id).copies.into(),
                "more cards are drawn than a deck holds",
            )?;
            state.cards.push(Drawn { side, card: id, pile });
        }
        let state = State {
            round: self.round,
            phase: self.phase,
            initiative: self.initiative,
            points: self.points,
            finished: self.finished,
            markers: Arc::new(restore_markers(setup, &self.markers)?),
            smoke: self.smoke.into(),
            control: self.control.into(),
            draft: self.draft,
            ..state
        };
        let board = Board { setup, state: &state };
        check_phase(board)?;
        for unit in &state.units {
            check_unit(board, unit).map_err(|problem| problem.at(setup.name(unit.id)))?;
        }
        Ok(state)
    }
}

impl StoredUnit {
    fn of(unit: &Unit) -> StoredUnit {
        StoredUnit {
            place: unit.place,
            hex: unit.is_on_map().then_some(unit.hex),
            facing: unit.facing,
            figures: unit.kind.figures(),
            specialization: unit.kind.specialization(),
            status: unit.status,
            condition: unit.condition,
            concealed: unit.concealed,
            order: unit.order,
        }
    }

    fn restore(&self, unit: &mut Unit) {
        if !unit.kind.is_vehicle() {
            unit.kind = Kind::Squad(self.figures, self.specialization);
        }
        let StoredUnit { place, facing, status, condition, concealed, order, .. } = *self;
        let hex = self.hex.unwrap_or_default();
        *unit = Unit { place, hex, facing, status, condition, concealed, order, ..*unit };
    }
}

fn require(holds: bool, cause: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(cause)) }
}

fn restore_markers(setup: &Setup, placed: &[PlacedMarker]) -> Result<Vec<Markers>, Problem> {
    let mut markers = vec![Markers::default(); setup.map.area()];
    for &PlacedMarker { marker, hex } in placed {
        require(setup.map.contains(hex), "a marker is off the map")?;
        let here = &mut markers[setup.map.index(hex)];
        *here = (here.with(marker, setup.map.tile(hex).terrain, &setup.rules.switches))
            .map_err(|refusal| Problem::from(refusal).at(hex))?;
    }
    Ok(markers)
}

fn check_phase(Board { setup, state }: Board<'_>) -> Result<(), Problem> {
    let in_play = (1..=setup.scenario.rounds).contains(&state.round);
    match state.phase {
        Phase::SetUp(side) => {
            let draft =
                state.draft.iter().try_for_each(|draft| deployment::check(setup, side, draft));
            draft.map_err(|refusal| Problem::from(refusal).at("draft"))?;
            let zone = &setup.forces[side].marker_zone;
            let in_the_way =
                |unit: &Unit| unit.is_on_map() && (unit.side == side || zone.contains(&unit.hex));
            let deployed_early =
                side == setup.scenario.defender && state.units.iter().any(Unit::is_on_map);
            require(state.round == 0, "set-up comes before the first round")?;
            require(
                !deployed_early && !state.units.iter().any(in_the_way),
                "a unit is deployed too early",
            )
        }
        Phase::Action { actions, .. } => {
            require(in_play && actions > 0, "the round or the actions left are impossible")
        }
        Phase::Over(_) => require(in_play, "the round is impossible"),
        Phase::Command | Phase::Status => Err(Problem::new("a position is between two actions")),
    }
}

/// Checks one unit against the rules of where it can be.
fn check_unit(board: Board<'_>, unit: &Unit) -> Result<(), Problem> {
    require(Condition::ladder(unit.kind).contains(&unit.condition), "its condition is impossible")?;
    require(!unit.concealed || unit.stands() && !unit.kind.is_vehicle(), "it cannot be concealed")?;
    if let (Kind::Squad(figures, specialization), false) = (unit.kind, unit.place == Place::Lost) {
        let nation = board.setup.forces[unit.side].nation;
        board.rules().check_squad(nation, figures, specialization)?;
    }
    board.layout().check_place(unit).map_err(Problem::from)
}
