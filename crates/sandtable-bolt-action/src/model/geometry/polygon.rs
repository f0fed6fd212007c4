//! Closed shapes, given as their corners in order, and open lines, given as their points.

use super::segment::are_opposed;
use super::{Bounds, Facing, Length, Point, Segment};

/// The edges of a closed shape.
#[inline]
pub fn edges(corners: &[Point]) -> impl Iterator<Item = Segment> {
    (0..corners.len())
        .map(|index| Segment(corners[index], *corners.get(index + 1).unwrap_or(&corners[0])))
}

/// The legs of an open line.
#[inline]
pub fn legs(points: &[Point]) -> impl Iterator<Item = Segment> {
    points.windows(2).map(|leg| Segment(leg[0], leg[1]))
}

#[inline]
pub fn contains(corners: &[Point], point: Point) -> bool {
    let Some(&(mut from)) = corners.last() else { return false };
    let mut is_inside = false;
    for &to in corners {
        if (from.y > point.y) != (to.y > point.y) {
            is_inside ^= (Segment(from, to).side_of(point) > 0) == (to.y > from.y);
        }
        from = to;
    }
    is_inside
}

/// Whether any of `line` is in the shape.
pub fn meets(corners: &[Point], line: Segment) -> bool {
    let Some(&last) = corners.last() else { return false };
    // Sight spends most of its time here, so each corner's side of the line is found only once.
    let (mut from, mut from_side, mut straddled) = (last, line.side_of(last), false);
    for &to in corners {
        let to_side = line.side_of(to);
        if are_opposed(from_side, to_side) {
            if Segment(from, to).meets(line) {
                return true;
            }
            straddled = true;
        }
        (from, from_side) = (to, to_side);
    }
    straddled && contains(corners, line.0)
}

/// Whether any of `line` is in the shape or within `length` of it.
pub fn comes_within(corners: &[Point], length: Length, line: Segment) -> bool {
    if line.0 == line.1 {
        return contains(corners, line.0)
            || edges(corners).any(|it| it.passes_within(length, line.0));
    }
    if line.is_wide_of_all(length, corners) {
        return false;
    }
    edges(corners).any(|edge| edge.comes_within(length, line)) || contains(corners, line.0)
}

/// Whether a strip over `length` wide, and square to the first or second edge of `shape`, runs
/// between it and all of `points`. For a rectangle that is so of most things that are not near it.
pub fn are_plainly_apart(shape: &[Point; 4], length: Length, points: &[Point]) -> bool {
    [shape[1] - shape[0], shape[2] - shape[1]].into_iter().any(|axis| {
        let extent = |points: &[Point]| {
            let along = points.iter().map(|&point| axis.dot(point));
            along.fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
        };
        let (own, theirs) = (extent(shape), extent(points));
        let (gap, room) = ((own.0 - theirs.1).max(theirs.0 - own.1) as f64, f64::from(length));
        gap > 0.0 && gap * gap > room * room * axis.dot(axis) as f64
    })
}

/// The point of the shape's outline nearest to `point`.
pub fn nearest(corners: &[Point], point: Point) -> Point {
    let nearest = edges(corners).map(|edge| edge.nearest(point));
    nearest.min_by_key(|near| near.distance_squared(point)).unwrap_or(point)
}

/// How far `point` is from the shape; 0 inside it.
pub fn distance(corners: &[Point], point: Point) -> Length {
    if contains(corners, point) { 0 } else { nearest(corners, point).distance(point) }
}

/// The gap between two shapes; 0 if they overlap.
pub fn gap(one: &[Point], other: &[Point]) -> Length {
    if edges(one).any(|edge| meets(other, edge)) {
        return 0;
    }
    let from_corners = |corners: &[Point], shape: &[Point]| {
        corners.iter().map(|&corner| distance(shape, corner)).min().unwrap_or(0)
    };
    from_corners(one, other).min(from_corners(other, one))
}

/// A large upright rectangle that is wholly inside the shape, if one is easy to find.
pub fn heart(corners: &[Point]) -> Option<Bounds> {
    let bounds = Bounds::of(corners.iter().copied());
    let (centre, size) = (bounds.centre(), bounds.high - bounds.low);
    let shrunk =
        |tenths| Bounds::of([centre - size.scaled(tenths, 20), centre + size.scaled(tenths, 20)]);
    let is_inside = |&heart: &Bounds| {
        contains(corners, centre) && !edges(corners).any(|edge| edge.enters(heart))
    };
    (3..10).rev().map(shrunk).find(is_inside)
}

/// A point that is about as deep within the shape as any, and its distance from the outline.
pub fn roomiest(corners: &[Point]) -> (Point, Length) {
    const STEPS: Length = 32;
    let bounds = Bounds::of(corners.iter().copied());
    let size = bounds.high - bounds.low;
    let grid = (1..STEPS).flat_map(|x| (1..STEPS).map(move |y| (x, y)));
    let inside = grid
        .map(|(x, y)| bounds.low + Point::new(size.x * x / STEPS, size.y * y / STEPS))
        .filter(|&at| contains(corners, at));
    inside
        .map(|at| (at, nearest(corners, at).distance(at)))
        .max_by_key(|&(at, room)| (room, -at.distance(bounds.centre())))
        .unwrap_or((bounds.centre(), 0))
}

/// Each corner that sticks out with `room` beyond it, and the way that it points.
pub fn juts(corners: &[Point], room: Length) -> impl Iterator<Item = (Point, Facing)> {
    let count = corners.len();
    corners.iter().enumerate().filter_map(move |(index, &corner)| {
        let leaving = |from: usize| Facing::of(corner - corners[from % count]);
        let (first, second) = (leaving(index + count - 1)?, leaving(index + 1)?);
        let outward = Facing::of(first.step(room) + second.step(room))?;
        (!contains(corners, corner + outward.step(room * 3 / 2))).then_some((corner, outward))
    })
}
