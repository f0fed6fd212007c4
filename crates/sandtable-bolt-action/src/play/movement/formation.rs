//! Keeping a unit together (BA-MOVE-3). A base is given as its centre and radius.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::{Gait, Ground};
use crate::model::{Body, INCH, Kind, Length, MOST_MEN, Point, UnitId};
use crate::play::{Board, Model, Place};

/// The greatest gap in a chain.
const LINK: Length = INCH;

type Base = (Point, Length);

/// Steps to places where men can stand side by side, in rings outward from the first, which is
/// zero. Men forced out of a vehicle are placed by it, so changing it changes how records replay.
pub static LATTICE: LazyLock<Vec<Point>> = LazyLock::new(|| {
    const ACROSS: Length = 1300;
    const DOWN: Length = 1126;
    let row = |row: Length| {
        (-8..=8).map(move |column| Point::new(column * ACROSS + row % 2 * ACROSS / 2, row * DOWN))
    };
    let mut steps: Vec<Point> = (-9..=9).flat_map(row).collect();
    steps.sort_by_key(|&step| (step.dot(step), step));
    steps.truncate(200);
    steps
});

#[inline]
pub fn links(one: Base, other: Base) -> bool {
    one.0.is_within(one.1 + other.1 + LINK, other.0)
}

#[inline]
pub fn overlaps(one: Base, other: Base) -> bool {
    one.0.is_within(one.1 + other.1 - 1, other.0)
}

pub fn is_chain(bases: impl Iterator<Item = Base>) -> bool {
    let mut bases: ArrayVec<Base, { MOST_MEN + 1 }> = bases.collect();
    let (mut joined, mut next) = (1, 0);
    while next < joined && joined < bases.len() {
        let unjoined = joined..bases.len();
        for index in unjoined {
            if links(bases[next], bases[index]) {
                bases.swap(joined, index);
                joined += 1;
            }
        }
        next += 1;
    }
    joined >= bases.len()
}

/// The total distance that the parts of a broken chain must close to link up.
pub(super) fn slack(bases: impl Iterator<Item = Base>) -> Length {
    let mut apart: Vec<Base> = bases.collect();
    let mut joined: Vec<Base> = apart.pop().into_iter().collect();
    let mut total = 0;
    while !apart.is_empty() {
        let excess = |base: &Base| {
            joined.iter().map(|it| it.0.distance(base.0) - it.1 - base.1 - LINK).min()
        };
        let nearest = (0..apart.len()).min_by_key(|&index| excess(&apart[index])).unwrap_or(0);
        total += excess(&apart[nearest]).unwrap_or(0).max(0);
        joined.push(apart.swap_remove(nearest));
    }
    total
}

impl Board<'_> {
    /// A gun's crew never has to close up, since it may be unable to move.
    pub fn is_in_formation(self, unit: UnitId) -> bool {
        let is_linked = || is_chain(self.unit(unit).models.iter().map(Model::base));
        self.place(unit) != Place::Table
            || self.kind(unit) == Kind::Artillery
            || *self.footprint(unit).is_chain.get_or_init(is_linked)
    }

    /// Where men who are forced out of something end up: as near to `centre` as there is room.
    pub fn spill(self, unit: UnitId, centre: Point) -> Option<Vec<Point>> {
        if self.is_real() {
            return Some(self.unit(unit).points().collect());
        }
        let ground = Ground::everywhere(self, unit, Gait::Foot);
        let mut placed: Vec<Base> = Vec::new();
        for model in &self.unit(unit).models {
            let radius = model.radius();
            let free = |&at: &Point| {
                !placed.iter().any(|&other| overlaps(other, (at, radius)))
                    && ground.stand(Body::Round { centre: at, radius }).is_ok()
            };
            let linked = |&at: &Point| placed.iter().any(|&other| links(other, (at, radius)));
            let slots = || LATTICE.iter().map(|&step| centre + step);
            placed
                .push((slots().filter(linked).find(free).or_else(|| slots().find(free))?, radius));
        }
        Some(placed.into_iter().map(|(at, _)| at).collect())
    }
}
