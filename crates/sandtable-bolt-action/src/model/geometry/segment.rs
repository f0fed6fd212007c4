use super::{Bounds, Length, Point};

/// A straight line between two points: a line of sight, a leg of a move or an edge of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    #[inline]
    pub fn bounds(self) -> Bounds {
        let Segment(from, to) = self;
        Bounds {
            low: Point::new(from.x.min(to.x), from.y.min(to.y)),
            high: Point::new(from.x.max(to.x), from.y.max(to.y)),
        }
    }

    #[inline]
    pub fn length(self) -> Length {
        self.0.distance(self.1)
    }

    /// Whether the two cross or touch.
    #[inline]
    pub fn meets(self, other: Segment) -> bool {
        self.bounds().meets(other.bounds())
            && other.parts(self.0, self.1)
            && self.parts(other.0, other.1)
    }

    /// Positive or negative for the two sides of the line that this is part of, and 0 on it.
    #[inline]
    pub fn side_of(self, point: Point) -> i64 {
        (self.1 - self.0).cross(point - self.0)
    }

    /// Whether the line that this is part of runs between two points, or through either.
    #[inline]
    fn parts(self, one: Point, other: Point) -> bool {
        are_opposed(self.side_of(one), self.side_of(other))
    }

    /// Whether any of the segment is in the rectangle.
    #[inline]
    pub fn enters(self, bounds: Bounds) -> bool {
        let Bounds { low, high } = bounds;
        let step = self.1 - self.0;
        // It is enough to test the two corners that lie furthest to either side of the line.
        let (one, other) = match (step.x < 0) == (step.y < 0) {
            true => (Point::new(low.x, high.y), Point::new(high.x, low.y)),
            false => (low, high),
        };
        bounds.meets(self.bounds()) && self.parts(one, other)
    }

    /// The point of the segment nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        let step = self.1 - self.0;
        let (along, whole) = (step.dot(point - self.0), step.dot(step));
        if along <= 0 {
            self.0
        } else if along >= whole {
            self.1
        } else {
            self.0 + step.scaled(along, whole)
        }
    }

    pub fn distance(self, point: Point) -> Length {
        self.nearest(point).distance(point)
    }

    #[inline]
    pub fn passes_within(self, length: Length, point: Point) -> bool {
        self.bounds().grown(length).contains(point) & !self.is_wide(length, self.side_of(point))
            && self.nearest(point).is_within(length, point)
    }

    /// Whether all of `points` are plainly over `length` to the same side.
    #[inline]
    pub fn is_wide_of_all(self, length: Length, points: &[Point]) -> bool {
        let sides = points.iter().map(|&point| self.side_of(point));
        let (low, high) =
            sides.fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        !are_opposed(low, high) && self.is_wide(length.max(0), if low > 0 { low } else { high })
    }

    /// Whether a result of [`side_of`](Self::side_of) is plainly over `length`. Unlike the exact
    /// test, it does not divide.
    #[inline]
    fn is_wide(self, length: Length, side: i64) -> bool {
        const ROUNDING: f64 = 3.0;
        let (aside, room) = (side as f64, f64::from(length) + ROUNDING);
        aside * aside > room * room * self.0.distance_squared(self.1) as f64
    }

    /// Whether the two come within `length` of each other.
    #[inline]
    pub fn comes_within(self, length: Length, other: Segment) -> bool {
        let an_end_is_near = |line: Segment, ends: Segment| {
            line.passes_within(length, ends.0) || line.passes_within(length, ends.1)
        };
        self.bounds().grown(length).meets(other.bounds())
            && (self.meets(other) || an_end_is_near(self, other) || an_end_is_near(other, self))
    }
}

/// Whether two results of [`Segment::side_of`] are not both on one side.
#[inline]
pub(super) fn are_opposed(one: i64, other: i64) -> bool {
    (one.min(other) <= 0) & (one.max(other) >= 0)
}
