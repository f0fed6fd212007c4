//! The changes that the board offers to a set-up being prepared.

use sandtable_core::{Choice, Refusal, Side};

use super::capitalised;
use super::query::Offer;
use crate::model::deployment::{self, Supplies};
use crate::model::{
    Decision, Deployment, Direction, Fortification, HOLES, Hex, Marker, PlacedMarker, Placement,
    Specialization, UnitId,
};
use crate::plan::with_unit_at;
use crate::play::Board;

/// The heading of an offer, its label, and the placement that it leads to.
type Refit = (&'static str, String, Placement);

/// Each change to one unit that leaves the set-up legal. A spare figure that will not fit is
/// shown too, with the reason.
pub fn refits(board: Board<'_>, side: Side, id: UnitId) -> Vec<Offer> {
    let draft = board.draft(side);
    let Some(index) = draft.units.iter().position(|placement| placement.unit == id) else {
        return vec![];
    };
    let now = draft.units[index];
    let changes = match board.unit(id).kind {
        kind if board.rules().has_facing(kind) => Direction::ALL
            .map(|facing| ("Facing", capitalised(facing.name()), Placement { facing, ..now }))
            .into(),
        kind if kind.is_vehicle() => vec![],
        _ => [figures(board, side, now), postures(board, draft, now)].concat(),
    };
    let offer = |(group, label, placement): Refit| {
        let mut changed = draft.clone();
        changed.units[index] = placement;
        changed.seat_passengers();
        let allowed = deployment::check(board.setup, side, &changed);
        let adds_figure = placement.figures.count() > now.figures.count();
        let shown = placement != now && (allowed.is_ok() || adds_figure);
        shown.then(|| Offer {
            group,
            choice: Choice::new(label, "", Decision::Arrange(changed)).checked(allowed),
            odds: None,
        })
    };
    changes.into_iter().filter_map(offer).collect()
}

fn figures(board: Board<'_>, side: Side, now: Placement) -> Vec<Refit> {
    let spares = Supplies::after(&board.setup.forces[side], board.draft(side));
    let removals = now.figures.kinds().filter_map(|figure| {
        let figures = now.figures.without(figure)?;
        Some(("Set a figure aside", capitalised(figure.name()), Placement { figures, ..now }))
    });
    let additions = spares.figures.kinds().filter(|_| now.figures.count() < HOLES).map(|figure| {
        let label = format!("{} ({} spare)", capitalised(figure.name()), spares.figures[figure]);
        ("Add a spare figure", label, Placement { figures: now.figures.with(figure), ..now })
    });
    let specializations =
        Specialization::ALL.into_iter().map(Some).chain([None]).map(|specialization| {
            let label = capitalised(specialization.map_or("set it aside", Specialization::name));
            ("Specialization", label, Placement { specialization, ..now })
        });
    removals.chain(additions).chain(specializations).collect()
}

fn postures(board: Board<'_>, draft: &Deployment, now: Placement) -> Vec<Refit> {
    let open = Placement { fortification: None, aboard: None, ..now };
    let forts = Fortification::ALL.map(|built| {
        let placement = Placement { fortification: Some(built), ..open };
        (format!("Enter the {}", built.marker().name()), placement)
    });
    let vehicles = draft.units.iter().filter(|other| board.unit(other.unit).kind.is_vehicle());
    let rides = vehicles.map(|vehicle| {
        let placement = Placement { aboard: Some(vehicle.unit), concealed: false, ..open };
        (format!("Board {}", board.setup.name(vehicle.unit)), placement)
    });
    let hiding = (
        if now.concealed { "Stop concealing it" } else { "Conceal it" }.into(),
        Placement { concealed: !now.concealed, ..now },
    );
    let all =
        [("Come out into the open".into(), open), hiding].into_iter().chain(forts).chain(rides);
    all.map(|(label, placement)| ("Position", label, placement)).collect()
}

/// The draft with one marker moved. A squad left without its fortification comes out into the open.
pub fn with_marker_at(
    board: Board<'_>,
    side: Side,
    marker: Marker,
    from: Option<Hex>,
    to: Option<Hex>,
) -> Result<Deployment, Refusal> {
    let mut draft = board.draft(side).clone();
    if let Some(index) =
        draft.markers.iter().position(|placed| placed.marker == marker && Some(placed.hex) == from)
    {
        draft.markers.remove(index);
    }
    draft.markers.extend(to.map(|hex| PlacedMarker { marker, hex }));
    let inside = |it: &Placement| {
        Some(it.hex) == from && it.fortification.is_some_and(|built| built.marker() == marker)
    };
    match (deployment::check(board.setup, side, &draft), draft.units.iter().copied().find(inside)) {
        (Err(_), Some(it)) => with_unit_at(board.setup, side, &draft, it.unit, it.hex),
        (allowed, _) => allowed.map(|()| draft),
    }
}
