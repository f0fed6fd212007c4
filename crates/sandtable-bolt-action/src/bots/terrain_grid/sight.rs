//! What the terrain does to sight between two stations.

use std::num::NonZeroU8;

use super::Station;
use crate::model::{Bounds, Cover, Facing, INCH, Length, Segment};
use crate::play::Board;

/// Sight is sampled along the line between two stations, and this far to each side of it.
const RAYS: [Length; 3] = [0, -INCH, INCH];

/// What units at two stations can make out of each other. A table holds so many that each is
/// packed into a byte: two bits for the open rays, and three for each cover.
#[derive(Clone, Copy)]
pub struct Sight(NonZeroU8);

impl Sight {
    const COVERS: [Cover; 8] = {
        use Cover::*;
        [None, Soft, Hard, Building, Bunker, Bunker, Bunker, Bunker]
    };

    fn new(open_rays: u8, near: Cover, far: Cover) -> Sight {
        Sight(NonZeroU8::MIN.saturating_add((far as u8) << 5 | (near as u8) << 2 | open_rays))
    }

    #[inline]
    fn bits(self) -> u8 {
        self.0.get() - 1
    }

    pub(super) fn reversed(self) -> Sight {
        Sight::new(self.bits() & 3, self.far(), self.near())
    }

    /// From 0 if they are hidden from each other to 1 in plain view.
    #[inline]
    pub fn share(self) -> f32 {
        f32::from(self.bits() & 3) * (1.0 / RAYS.len() as f32)
    }

    /// The cover of the unit at the first station, from the other.
    #[inline]
    pub fn near(self) -> Cover {
        Sight::COVERS[usize::from(self.bits() >> 2 & 7)]
    }

    #[inline]
    pub fn far(self) -> Cover {
        Sight::COVERS[usize::from(self.bits() >> 5)]
    }
}

pub(super) fn trace(bare: Board, near: Station, far: Station) -> Sight {
    let (from, to) = (near.outlet(bare.setup, far.at), far.outlet(bare.setup, near.at));
    let lines = bare.bare_sightlines([Bounds::of([from]), Bounds::of([to])]);
    let across = Facing::of(to - from).unwrap_or(Facing::UP).right();
    let rays = RAYS.map(|aside| Segment(from + across.step(aside), to + across.step(aside)));
    let cover = |station: Station, line: Segment| {
        station.building.map_or_else(|| lines.cover(line), |it| bare.building(it).terrain.cover)
    };
    let open_rays = rays.into_iter().filter(|&ray| !lines.is_blocked(ray)).count() as u8;
    Sight::new(open_rays, cover(near, Segment(to, from)), cover(far, Segment(from, to)))
}
