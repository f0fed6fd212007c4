//! Ruling out whatever is nowhere near the lines between two units.

use super::lines::FRIENDLY_MARGIN;
use crate::model::{Bounds, INCH, Length, Point};

/// The ground that lines from one rectangle to another can cross, or pass near.
pub(super) struct Corridor {
    area: Bounds,
    /// Twice the middle of one end, and the step from that middle to the other's.
    start: Point,
    step: Point,
    /// Twice as far as any such line strays from the middle one, across and down the table.
    spread: Point,
}

impl Corridor {
    pub fn between(one: Bounds, other: Bounds) -> Corridor {
        let [first, second] = [one, other].map(|it| it.high - it.low);
        let wider =
            |one: Length, other: Length| one.max(other) + 2 * (FRIENDLY_MARGIN + INCH / 100);
        Corridor {
            area: one.with(other).grown(FRIENDLY_MARGIN),
            start: one.low + one.high,
            step: other.centre() - one.centre(),
            spread: Point::new(wider(first.x, second.x), wider(first.y, second.y)),
        }
    }

    #[inline]
    pub fn meets(&self, bounds: Bounds) -> bool {
        let aside = self.step.cross(bounds.low + bounds.high - self.start);
        let across = Point::new(self.step.y.wrapping_abs(), self.step.x.wrapping_abs());
        let room = across.dot(bounds.high - bounds.low + self.spread);
        self.area.meets(bounds) & (aside.wrapping_abs() <= room)
    }
}
