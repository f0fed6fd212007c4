use super::{Bounds, Length, Point};

/// A straight line between two points: a line of sight, a leg of a move or an edge of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    pub fn bounds(self) -> Bounds {
        Bounds::of([self.0, self.1])
    }

    pub fn length(self) -> Length {
        self.0.distance(self.1)
    }

    /// Whether the two cross or touch.
    pub fn meets(self, other: Segment) -> bool {
        let straddles = |line: Segment, ends: Segment| {
            let side = |point: Point| (line.1 - line.0).cross(point - line.0).signum();
            side(ends.0) * side(ends.1) <= 0
        };
        self.bounds().meets(other.bounds()) && straddles(self, other) && straddles(other, self)
    }

    /// The point of the segment nearest to `point`.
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

    pub fn passes_within(self, length: Length, point: Point) -> bool {
        self.bounds().grown(length).contains(point) && self.nearest(point).is_within(length, point)
    }

    /// Whether the two come within `length` of each other.
    pub fn comes_within(self, length: Length, other: Segment) -> bool {
        let an_end_is_near = |line: Segment, ends: Segment| {
            line.passes_within(length, ends.0) || line.passes_within(length, ends.1)
        };
        self.bounds().grown(length).meets(other.bounds())
            && (self.meets(other) || an_end_is_near(self, other) || an_end_is_near(other, self))
    }
}
