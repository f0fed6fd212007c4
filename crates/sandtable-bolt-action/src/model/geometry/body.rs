use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Bounds, Facing, Length, Point, ROUNDING, Segment, polygon};

/// A vehicle's footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Hull {
    pub centre: Point,
    pub facing: Facing,
    pub length: Length,
    pub width: Length,
}

/// One of the four quarters round a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Arc {
    Front,
    Left,
    Right,
    Rear,
}

impl Hull {
    #[inline]
    pub fn corners(self) -> [Point; 4] {
        let ahead = self.facing.step(self.length / 2);
        let aside = self.facing.right().step(self.width / 2);
        let centre = self.centre;
        [
            centre + ahead - aside,
            centre + ahead + aside,
            centre - ahead + aside,
            centre - ahead - aside,
        ]
    }

    /// The arc that `point` is in. Arcs spread at 45 degrees from the corners (BA-VEH-1).
    pub fn arc_of(self, point: Point) -> Arc {
        let ahead = self.facing.measure(point - self.centre);
        let aside = self.facing.right().measure(point - self.centre);
        match (ahead.abs() - self.length / 2 >= aside.abs() - self.width / 2, ahead >= 0) {
            (true, true) => Arc::Front,
            (true, false) => Arc::Rear,
            (false, _) if aside > 0 => Arc::Right,
            (false, _) => Arc::Left,
        }
    }

    /// All the ground that the hull covers in driving straight, forward or back, to `end`.
    pub fn swept_to(self, end: Point) -> Hull {
        let centre = Point::centre_of([self.centre, end]);
        Hull { centre, length: self.length + self.centre.distance(end), ..self }
    }
}

/// The ground that a model, a hull or a building stands on. Ranges run between bodies (BA-TURN-5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Round { centre: Point, radius: Length },
    Square([Point; 4]),
}

impl Body {
    pub const fn point(centre: Point) -> Body {
        Body::Round { centre, radius: 0 }
    }

    #[inline]
    pub fn centre(self) -> Point {
        match self {
            Body::Round { centre, .. } => centre,
            Body::Square(corners) => Point::centre_of(corners),
        }
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        match self {
            Body::Round { centre, radius } => Bounds { low: centre, high: centre }.grown(radius),
            Body::Square(corners) => Bounds::of(corners),
        }
    }

    /// The distance between the nearest points; negative if a round base overlaps the other body.
    #[inline]
    pub fn gap(self, other: Body) -> Length {
        match (self, other) {
            (Body::Round { centre, radius }, Body::Round { centre: far, radius: other }) => {
                centre.distance(far) - radius - other
            }
            (Body::Square(corners), other) | (other, Body::Square(corners)) => {
                gap_from_square(&corners, other)
            }
        }
    }

    /// The same as `self.gap(other) <= length`, but quick unless it is a near thing.
    #[inline]
    pub fn is_within(self, length: Length, other: Body) -> bool {
        match (self, other) {
            (Body::Round { centre, radius }, Body::Round { centre: far, radius: other }) => {
                centre.is_within(length + radius + other, far)
            }
            (Body::Square(corners), other) | (other, Body::Square(corners)) => {
                is_square_within(&corners, length, other)
            }
        }
    }

    /// Whether `line` passes through the body or within `length` of it.
    #[inline]
    pub fn is_near(self, length: Length, line: Segment) -> bool {
        match self {
            Body::Round { centre, radius } => line.passes_within(radius + length, centre),
            Body::Square(corners) => is_square_near(&corners, length, line),
        }
    }

    /// The point of the body's edge nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        match self {
            Body::Round { centre, radius } => centre.toward(point, radius),
            Body::Square(corners) => polygon::nearest(&corners, point),
        }
    }
}

fn gap_from_square(corners: &[Point; 4], other: Body) -> Length {
    match other {
        Body::Round { centre, radius } => polygon::distance(corners, centre) - radius,
        Body::Square(other) => polygon::gap(corners, &other),
    }
}

#[inline(never)]
fn is_square_within(corners: &[Point; 4], length: Length, other: Body) -> bool {
    let (points, reach) = match &other {
        Body::Round { centre, radius } => (std::slice::from_ref(centre), length + radius),
        Body::Square(corners) => (&corners[..], length),
    };
    let is_surely_near = || corners[0].is_within(reach - ROUNDING, points[0]);
    Bounds::of(*corners).grown(length.max(0)).meets(other.bounds())
        && (is_surely_near()
            || !polygon::are_plainly_apart(corners, reach.max(0) + ROUNDING, points)
                && gap_from_square(corners, other) <= length)
}

#[inline(never)]
fn is_square_near(corners: &[Point; 4], length: Length, line: Segment) -> bool {
    line.enters(Bounds::of(*corners).grown(length + ROUNDING))
        && polygon::comes_within(corners, length, line)
}

impl From<Hull> for Body {
    #[inline]
    fn from(hull: Hull) -> Body {
        Body::Square(hull.corners())
    }
}
