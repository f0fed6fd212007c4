use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{LONGEST_TABLE, Length};

/// A place on the table, or the step between two places. `x` runs along side B's edge and `y`
/// toward side A's. Written as `[x, y]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(try_from = "[Length; 2]", into = "[Length; 2]")]
#[ts(type = "[number, number]")]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    pub const fn new(x: Length, y: Length) -> Point {
        Point { x, y }
    }

    #[inline]
    pub fn dot(self, other: Point) -> i64 {
        product(self.x, other.x).wrapping_add(product(self.y, other.y))
    }

    #[inline]
    pub fn cross(self, other: Point) -> i64 {
        product(self.x, other.y).wrapping_sub(product(self.y, other.x))
    }

    #[inline]
    pub fn distance_squared(self, other: Point) -> i64 {
        (self - other).dot(self - other)
    }

    /// Rounded up, so that `distance <= range` is exact.
    #[inline]
    pub fn distance(self, other: Point) -> Length {
        let squared = self.distance_squared(other);
        // IEEE square roots are exact to the last bit, and these squares fit an f64 whole. Adding
        // 2⁵² leaves the nearest whole number in the low bits, more quickly than a cast would.
        let root = ((squared as f64).sqrt() + (1_u64 << 52) as f64).to_bits() as Length;
        root.wrapping_add((product(root, root) < squared).into())
    }

    #[inline]
    pub fn is_within(self, length: Length, other: Point) -> bool {
        (length >= 0) & (self.distance_squared(other) <= product(length, length))
    }

    /// This step times `numerator / denominator`, rounded toward zero.
    #[inline]
    pub fn scaled(self, numerator: i64, denominator: i64) -> Point {
        let scale = |value: Length| (i64::from(value) * numerator / denominator) as Length;
        Point::new(scale(self.x), scale(self.y))
    }

    /// The point no more than `length` from here in the direction of `goal`, even past it.
    #[inline]
    pub fn toward(self, goal: Point, length: Length) -> Point {
        self + (goal - self).scaled(length.into(), self.distance(goal).max(1).into())
    }

    /// Eight points evenly round this one, `radius` from it.
    pub fn ring(self, radius: Length) -> impl Iterator<Item = Point> {
        (0..8).map(move |eighth| self + Facing::compass(3 * eighth).step(radius))
    }

    /// The middle of some points; the origin if there are none.
    pub fn centre_of(points: impl IntoIterator<Item = Point>) -> Point {
        let (sum, count) = (points.into_iter())
            .fold((Point::default(), 0), |(sum, count), point| (sum + point, count + 1));
        sum.scaled(1, count.max(1))
    }
}

// Points are checked to be near a table as they are read, so their sums and products cannot
// overflow. The wrapping forms only spare the hottest code the checks.
#[inline]
fn product(one: Length, other: Length) -> i64 {
    i64::from(one).wrapping_mul(other.into())
}

impl Add for Point {
    type Output = Point;

    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Point;

    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl TryFrom<[Length; 2]> for Point {
    type Error = &'static str;

    fn try_from([x, y]: [Length; 2]) -> Result<Point, &'static str> {
        let sane = -LONGEST_TABLE..=2 * LONGEST_TABLE;
        if sane.contains(&x) && sane.contains(&y) {
            Ok(Point::new(x, y))
        } else {
            Err("the point is nowhere near a table")
        }
    }
}

impl From<Point> for [Length; 2] {
    fn from(point: Point) -> [Length; 2] {
        [point.x, point.y]
    }
}

/// A direction, as a step about [`Facing::LENGTH`] long. Any step but zero can be read as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "Point", into = "Point")]
#[ts(type = "[number, number]")]
pub struct Facing(Point);

impl Facing {
    const LENGTH: Length = 10_000;
    /// Toward side B's edge.
    pub const UP: Facing = Facing(Point::new(0, -Self::LENGTH));
    pub const RIGHT: Facing = Facing(Point::new(Self::LENGTH, 0));

    /// The direction of `step`, unless it is zero.
    pub fn of(step: Point) -> Option<Facing> {
        let length = step.distance(Point::default());
        // Leaving a facing as it is lets it be stored and read back unchanged.
        if length.abs_diff(Self::LENGTH) <= 2 {
            return Some(Facing(step));
        }
        let enlarged = step.scaled(i64::from(LONGEST_TABLE / length.max(1)).max(1), 1);
        (length > 0).then(|| Facing(Point::default().toward(enlarged, Self::LENGTH)))
    }

    /// One of 24 directions, 15 degrees apart, counted clockwise from [`Facing::RIGHT`].
    pub fn compass(point: usize) -> Facing {
        const SINES: [Length; 7] = [0, 2588, 5000, 7071, 8660, 9659, 10_000];
        let within = Facing(Point::new(SINES[6 - point % 6], SINES[point % 6]));
        (0..point / 6 % 4).fold(within, |facing, _| facing.right())
    }

    /// This direction turned clockwise by `points` of the [compass](Self::compass).
    pub fn turned(self, points: usize) -> Facing {
        let Facing(turn) = Facing::compass(points);
        Facing::of(self.step(turn.x) + self.right().step(turn.y)).unwrap_or(self)
    }

    #[inline]
    pub fn right(self) -> Facing {
        Facing(Point::new(-self.0.y, self.0.x))
    }

    /// A step of `length` in this direction.
    #[inline]
    pub fn step(self, length: Length) -> Point {
        self.0.scaled(length.into(), Self::LENGTH.into())
    }

    /// How far `step` goes in this direction.
    #[inline]
    pub fn measure(self, step: Point) -> Length {
        (self.0.dot(step) / i64::from(Self::LENGTH)) as Length
    }

    /// Whether `step` is within 45 degrees of this direction.
    #[inline]
    pub fn covers(self, step: Point) -> bool {
        self.0.cross(step).abs() <= self.0.dot(step)
    }

    /// How many pivots of up to 90 degrees turn this into `other`. A turn of under a degree is
    /// rounding, not a pivot.
    pub fn pivots_to(self, other: Facing) -> u8 {
        let (dot, cross) = (self.0.dot(other.0), self.0.cross(other.0).abs());
        if dot > cross * 60 {
            0
        } else if dot * 60 >= -cross {
            1
        } else {
            2
        }
    }
}

impl Neg for Facing {
    type Output = Facing;

    fn neg(self) -> Facing {
        self.right().right()
    }
}

impl TryFrom<Point> for Facing {
    type Error = &'static str;

    fn try_from(step: Point) -> Result<Facing, &'static str> {
        Facing::of(step).ok_or("a facing cannot be zero")
    }
}

impl From<Facing> for Point {
    fn from(facing: Facing) -> Point {
        facing.0
    }
}
