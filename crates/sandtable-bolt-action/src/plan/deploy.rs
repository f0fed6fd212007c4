//! Finding room for a unit in its deployment zone.

use super::formation::{Shelter, gather};
use crate::model::{Body, Facing, Hull, INCH, Length, Placement, Point, Spot, UnitId};
use crate::play::{Board, LATTICE};

const SEARCH_STEP: Length = 4 * INCH;

/// The unit formed up as near to `goal` as its zone allows, facing the enemy unless told otherwise.
pub fn placement(
    board: Board,
    unit: UnitId,
    goal: Point,
    facing: Option<Facing>,
) -> Option<Placement> {
    let (zone, ground, state) = (board.zone(unit), board.deployment_ground(unit), board.unit(unit));
    let facing = facing.unwrap_or(state.facing);
    let fits = |body: Body| zone.holds(body) && ground.stand(body).is_ok();
    let models = match board.hull(unit) {
        Some(hull) => {
            let goal = zone.bounds.grown(-hull.length / 2 - 1).clamp(goal);
            let mut centres = LATTICE.iter().map(|&step| goal + step);
            vec![centres.find(|&centre| fits(Hull { centre, facing, ..hull }.into()))?]
        }
        None => {
            let goal = zone.bounds.grown(-state.models.first()?.radius()).clamp(goal);
            let slots = Shelter::at(board, goal).slots(goal, 2 * state.models.len());
            gather(&state.models, (0..state.models.len()).collect(), &slots, fits, |_, slot| {
                Some(slot)
            })?
        }
    };
    Some(Placement { unit, spot: Spot::Table { models, facing }, ambush: false })
}

/// Somewhere that the unit fits, if there is anywhere.
pub fn any_placement(board: Board, unit: UnitId) -> Option<Placement> {
    let bounds = board.zone(unit).bounds;
    let along =
        |low: Length, high: Length| (low + SEARCH_STEP / 2..high).step_by(SEARCH_STEP as usize);
    let mut grid = along(bounds.low.x, bounds.high.x)
        .flat_map(|x| along(bounds.low.y, bounds.high.y).map(move |y| Point::new(x, y)));
    grid.find_map(|goal| placement(board, unit, goal, None))
}
