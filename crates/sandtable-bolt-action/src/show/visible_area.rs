//! The ground that a unit can see, for shading the table.

use crate::model::{Facing, INCH, Length, Point, Segment, UnitId};
use crate::play::{Board, Sightlines};

/// Rays between one point of the compass and the next.
const RAYS_A_POINT: Length = 10;
const PRECISION: Length = INCH / 10;

/// An outline for each of the unit's outermost eyes. Those in between add next to nothing.
pub fn of(board: Board, unit: UnitId) -> Vec<Vec<Point>> {
    let (eyes, table) = (board.eyes(unit), board.setup.table.bounds());
    let outermost = |eighth: usize| {
        let outward = Facing::compass(3 * eighth);
        eyes.points().max_by_key(|&at| outward.measure(at))
    };
    let mut posts: Vec<Point> = (0..8).filter_map(outermost).collect();
    posts.sort_unstable();
    posts.dedup();
    let (lines, far) = (board.sightlines(unit, None, [table; 2]), table.low.distance(table.high));
    let outline = |eye: Point| {
        (0..24 * RAYS_A_POINT).map(|ray| seen_along(&lines, eye, heading(ray), far)).collect()
    };
    posts.into_iter().map(outline).collect()
}

fn heading(ray: Length) -> Facing {
    let (point, part) = (Facing::compass((ray / RAYS_A_POINT) as usize), ray % RAYS_A_POINT);
    let blend = point.step(INCH * (RAYS_A_POINT - part)) + point.turned(1).step(INCH * part);
    Facing::of(blend).unwrap_or(point)
}

/// The furthest point that can be seen, by halving: whatever hides a point hides all behind it.
fn seen_along(lines: &Sightlines, eye: Point, heading: Facing, far: Length) -> Point {
    let (mut seen, mut unseen) = (0, far);
    while unseen - seen > PRECISION {
        let middle = (seen + unseen) / 2;
        if lines.is_blocked(Segment(eye, eye + heading.step(middle))) {
            unseen = middle;
        } else {
            seen = middle;
        }
    }
    eye + heading.step(seen)
}
