//! Moving a unit within a set-up.

use sandtable_core::{Refusal, Side};

use crate::model::deployment::check;
use crate::model::rules::*;
use crate::model::{Deployment, Fortification, Hex, PlacedMarker, Placement, Setup, UnitId};

/// `deployment` with one unit moved to `hex`, where a squad takes the best free fortification and
/// stays concealed if it can.
pub fn with_unit_at(
    setup: &Setup,
    side: Side,
    deployment: &Deployment,
    id: UnitId,
    hex: Hex,
) -> Result<Deployment, Refusal> {
    let Some(index) = deployment.units.iter().position(|placement| placement.unit == id) else {
        return SET_UP.refuse("The side does not set up that unit.");
    };
    let (now, mut moved) = (deployment.units[index], deployment.clone());
    let marked = |built: &Fortification| {
        let placed = PlacedMarker { marker: built.marker(), hex };
        deployment.markers.contains(&placed)
            || setup.map.contains(hex) && setup.markers[setup.map.index(hex)].has(placed.marker)
    };
    let mut result = Ok(());
    for fortification in Fortification::ALL.into_iter().filter(marked).map(Some).chain([None]) {
        for concealed in now.concealed.then_some(true).into_iter().chain([false]) {
            moved.units[index] = Placement { hex, fortification, concealed, aboard: None, ..now };
            moved.seat_passengers();
            result = check(setup, side, &moved);
            if result.is_ok() {
                return Ok(moved);
            }
        }
    }
    result.map(|()| moved)
}
