use serde::Serialize;
use ts_rs::TS;

use super::{Length, Point};

/// An upright rectangle, edges included. Mostly a cheap first test before an exact one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// The smallest rectangle round `points`. With no points, it is empty.
    #[inline]
    pub fn of(points: impl IntoIterator<Item = Point>) -> Bounds {
        const FAR: Length = Length::MAX / 4;
        let nothing = Bounds { low: Point::new(FAR, FAR), high: Point::new(-FAR, -FAR) };
        points.into_iter().fold(nothing, |bounds, at| bounds.with(Bounds { low: at, high: at }))
    }

    /// The smallest rectangle round both.
    #[inline]
    pub fn with(self, Bounds { low, high }: Bounds) -> Bounds {
        Bounds {
            low: Point::new(low.x.min(self.low.x), low.y.min(self.low.y)),
            high: Point::new(high.x.max(self.high.x), high.y.max(self.high.y)),
        }
    }

    #[inline]
    pub fn grown(self, margin: Length) -> Bounds {
        let margin = Point::new(margin, margin);
        Bounds { low: self.low - margin, high: self.high + margin }
    }

    #[inline]
    pub fn meets(self, other: Bounds) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.meets(Bounds { low: point, high: point })
    }

    #[inline]
    pub fn encloses(self, other: Bounds) -> bool {
        self.contains(other.low) && self.contains(other.high)
    }

    /// Whether every point of it is over `length` from every point of `other`.
    #[inline]
    pub fn is_beyond(self, length: Length, other: Bounds) -> bool {
        let (ahead, behind) = (other.low - self.high, self.low - other.high);
        let gap = Point::new(ahead.x.max(behind.x).max(0), ahead.y.max(behind.y).max(0));
        !gap.is_within(length, Point::default())
    }

    #[inline]
    pub fn centre(self) -> Point {
        Point::centre_of([self.low, self.high])
    }

    /// The point of the rectangle nearest to `point`.
    #[inline]
    pub fn clamp(self, point: Point) -> Point {
        let Bounds { low, high } = self;
        Point::new(point.x.min(high.x).max(low.x), point.y.min(high.y).max(low.y))
    }

    pub fn corners(self) -> [Point; 4] {
        let Bounds { low, high } = self;
        [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
    }
}
