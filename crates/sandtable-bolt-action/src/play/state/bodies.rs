//! The ground that a unit stands on.

use super::Model;
use crate::model::{Body, Bounds, Point};

/// A unit's round bases, or else the one block of its hull or its building.
#[derive(Clone, Debug)]
pub struct Bodies<'a> {
    bases: &'a [Model],
    block: Option<[Point; 4]>,
}

impl<'a> Bodies<'a> {
    #[inline]
    pub fn bases(bases: &'a [Model]) -> Self {
        Bodies { bases, block: None }
    }

    #[inline]
    pub fn block(corners: [Point; 4]) -> Self {
        Bodies { bases: &[], block: Some(corners) }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let corners = |model: &Model| {
            let reach = Point::new(model.radius(), model.radius());
            Bounds { low: model.at - reach, high: model.at + reach }
        };
        match self.block {
            Some(corners) => Bounds::of(corners),
            None => self.bases.iter().map(corners).fold(Bounds::of([]), Bounds::with),
        }
    }

    #[inline]
    pub fn centre(&self) -> Point {
        match self.block {
            Some(corners) => Point::centre_of(corners),
            None => Point::centre_of(self.bases.iter().map(|model| model.at)),
        }
    }
}

impl Iterator for Bodies<'_> {
    type Item = Body;

    #[inline]
    fn next(&mut self) -> Option<Body> {
        match self.bases.split_off_first() {
            Some(model) => Some(Body::Round { centre: model.at, radius: model.radius() }),
            None => self.block.take().map(Body::Square),
        }
    }
}
