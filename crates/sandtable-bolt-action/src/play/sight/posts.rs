//! The points that a unit looks from and is looked at.

use smallvec::SmallVec;

use crate::model::{Body, Bounds, Facing, Hull, INCH, Point, UnitId};
use crate::play::{Board, Model, Place};

pub enum Posts<'a> {
    /// The middle of each base, to which its own ranges are measured.
    Bases(&'a [Model]),
    /// Points that share one body: a hull or a building.
    Shared(SmallVec<[Point; 6]>, Body),
}

impl Posts<'_> {
    #[inline]
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        let (bases, shared): (&[Model], &[Point]) = match self {
            Posts::Bases(bases) => (bases, &[]),
            Posts::Shared(points, _) => (&[], points),
        };
        let point = |index| bases.get(index).map_or_else(|| shared[index], |it: &Model| it.at);
        (0..bases.len().max(shared.len())).map(point)
    }

    /// One of the points, and what ranges to it are measured to.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (Point, Body) {
        match self {
            Posts::Bases(bases) => (bases[index].at, bases[index].body()),
            Posts::Shared(points, body) => (points[index], *body),
        }
    }

    /// A unit with no models has no lines of sight, so its bounds do not matter.
    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Posts::Bases([]) => Bounds::of([Point::default()]),
            Posts::Bases(bases) => Bounds::of(bases.iter().map(|model| model.at)),
            Posts::Shared(points, _) => Bounds::of(points.iter().copied()),
        }
    }
}

impl<'a> Board<'a> {
    /// Where a unit looks from: each model, or each opening of its building.
    pub fn eyes(self, unit: UnitId) -> Posts<'a> {
        let state = self.unit(unit);
        match (state.place, self.bodies(unit).next()) {
            (Place::Table, Some(hull @ Body::Square(_))) => {
                Posts::Shared(SmallVec::from_slice(&[state.models[0].at]), hull)
            }
            (Place::Table, _) => Posts::Bases(&state.models),
            (Place::Inside(room), _) => {
                let building = self.building(room.building);
                // Just outside, so that the building does not block its own windows.
                let post = |(at, outward): (Point, Facing)| at + outward.step(50);
                Posts::Shared(
                    building.openings(state.loophole).map(post).collect(),
                    building.body(),
                )
            }
            _ => Posts::Bases(&[]),
        }
    }

    /// Where a unit can be seen. A vehicle shows at its four corners and its middle.
    pub(super) fn silhouette(self, unit: UnitId) -> Posts<'a> {
        let hull = self.hull(unit).filter(|_| self.is_fielded(unit));
        let Some((hull, body)) = hull.zip(self.bodies(unit).next()) else { return self.eyes(unit) };
        let inner = Hull { length: hull.length - INCH / 2, width: hull.width - INCH / 2, ..hull };
        let [first, second, third, fourth] = inner.corners();
        Posts::Shared(SmallVec::from_slice(&[first, second, third, fourth, hull.centre]), body)
    }
}
