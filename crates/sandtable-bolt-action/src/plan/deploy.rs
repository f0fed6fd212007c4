//! Finding room for a unit: in its deployment zone, or anywhere in a position set up by hand.

use sandtable_core::Refusal;

use super::formation::{Shelter, gather};
use crate::model::{Body, Facing, Hull, INCH, Length, Placement, Point, Spot, UnitId, rules};
use crate::play::{Board, LATTICE, Position, Zone};

const SEARCH_STEP: Length = 4 * INCH;

/// The unit formed up as near to `goal` as its zone allows, facing the enemy unless told otherwise.
pub fn placement(
    board: Board,
    unit: UnitId,
    goal: Point,
    facing: Option<Facing>,
) -> Option<Placement> {
    let facing = facing.unwrap_or(board.unit(unit).facing);
    let models = form_up(board, unit, &board.zone(unit), goal, facing)?;
    Some(Placement { unit, spot: Spot::Table { models, facing }, ambush: false })
}

/// The points of the unit's models, formed up at `goal` or as near as there is room. Ground that it
/// could not stand on even alone is refused.
pub fn anywhere(board: Board, unit: UnitId, goal: Point) -> Result<Vec<Point>, Refusal> {
    let bare = Position::new(board.setup);
    let bare = Position { ruins: board.position.ruins.clone(), ..bare };
    rules::MEASURING
        .require(board.setup.table.bounds().contains(goal), "That is off the table.")?;
    Board { position: &bare, ..board }.deployment_ground(unit).stand(Body::point(goal))?;
    let table = Zone::rectangle(board.setup.table.bounds(), None);
    form_up(board, unit, &table, goal, board.unit(unit).facing)
        .map_or_else(|| rules::SPACING.refuse("There is no room for the unit there."), Ok)
}

fn form_up(
    board: Board,
    unit: UnitId,
    zone: &Zone,
    goal: Point,
    facing: Facing,
) -> Option<Vec<Point>> {
    let (ground, state) = (board.deployment_ground(unit), board.unit(unit));
    let fits = |body: Body| zone.holds(body) && ground.stand(body).is_ok();
    Some(match board.hull(unit) {
        Some(hull) => {
            let goal = zone.bounds.grown(-hull.length / 2 - 1).clamp(goal);
            let mut centres = LATTICE.iter().map(|&step| goal + step);
            vec![centres.find(|&centre| fits(Hull { centre, facing, ..hull }.into()))?]
        }
        None => {
            let goal = zone.bounds.grown(-state.models.first()?.radius()).clamp(goal);
            let slots = Shelter::at(board, goal).slots(goal, 2 * state.models.len());
            let order = (0..state.models.len()).collect();
            gather(&state.models, order, &slots, |_, _| true, fits, |_, slot| Some(slot))?
        }
    })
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
