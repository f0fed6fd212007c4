//! The ground that a unit stands on.

use std::sync::OnceLock;

use super::Model;
use crate::model::{Body, Bounds, Point};

/// What is asked most often of the ground under a unit. Off the table, its bounds are empty.
#[derive(Clone, Debug)]
pub struct Footprint {
    pub bounds: Bounds,
    pub centre: Point,
    shape: Shape,
    /// Whether its bases form one chain.
    pub is_chain: OnceLock<bool>,
}

#[derive(Clone, Debug)]
enum Shape {
    Nothing,
    Bases,
    /// A hull or a building.
    Block([Point; 4]),
}

impl Footprint {
    fn new(bounds: Bounds, centre: Point, shape: Shape) -> Footprint {
        Footprint { bounds, centre, shape, is_chain: OnceLock::new() }
    }

    pub fn nothing() -> Footprint {
        Footprint::new(Bounds::of([]), Point::default(), Shape::Nothing)
    }

    pub fn of_bases(models: &[Model]) -> Footprint {
        let bases = models.iter().map(|model| model.body().bounds());
        let centre = Point::centre_of(models.iter().map(|model| model.at));
        Footprint::new(bases.fold(Bounds::of([]), Bounds::with), centre, Shape::Bases)
    }

    pub fn of_block(corners: [Point; 4]) -> Footprint {
        Footprint::new(Bounds::of(corners), Point::centre_of(corners), Shape::Block(corners))
    }

    /// Given the `models` of the unit whose footprint it is.
    #[inline]
    pub fn bodies<'a>(&'a self, models: &'a [Model]) -> Bodies<'a> {
        match &self.shape {
            Shape::Nothing => Bodies { bases: &[], block: None },
            Shape::Bases => Bodies { bases: models, block: None },
            Shape::Block(corners) => Bodies { bases: &[], block: Some(corners) },
        }
    }
}

/// A unit's round bases, or else the one block of its hull or its building.
#[derive(Clone, Debug)]
pub struct Bodies<'a> {
    bases: &'a [Model],
    block: Option<&'a [Point; 4]>,
}

impl Iterator for Bodies<'_> {
    type Item = Body;

    #[inline]
    fn next(&mut self) -> Option<Body> {
        match self.bases.split_off_first() {
            Some(model) => Some(model.body()),
            None => self.block.take().copied().map(Body::Square),
        }
    }

    /// With a loop of its own for the bases, in which `test` is known to be of round ones.
    #[inline]
    fn any<F: FnMut(Body) -> bool>(&mut self, mut test: F) -> bool {
        match self.block.take() {
            Some(&corners) => test(Body::Square(corners)),
            None => std::mem::take(&mut self.bases).iter().any(|model| test(model.body())),
        }
    }
}
