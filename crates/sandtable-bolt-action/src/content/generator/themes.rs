//! What each look of table is furnished with.

use self::Want::*;
use crate::model::Terrain::*;
use crate::model::{Look, Terrain};

/// Something to place.
#[derive(Clone, Copy)]
pub enum Want {
    /// An area with a natural outline, and its least and greatest radius in inches.
    Patch(Terrain, u8, u8),
    /// A building or a ruin beside a road.
    House(Terrain),
    /// A building or a ruin with a walled yard.
    Farm(Terrain),
    /// A field, and the obstacle along two of its sides.
    Field(Terrain, Terrain),
    /// An obstacle beside a road.
    Roadside(Terrain),
    /// An obstacle across open ground.
    Boundary(Terrain),
}

impl Want {
    pub fn is_line(self) -> bool {
        matches!(self, Roadside(_) | Boundary(_))
    }
}

pub struct Theme {
    /// One of these stands near the centre.
    pub landmarks: &'static [Want],
    /// Each with its fewest and most pairs. Large things come first, while there is room.
    pub pairs: &'static [(Want, i32, i32)],
    /// What tops the table up until enough of it is covered.
    pub fillers: &'static [Want],
}

impl Theme {
    pub fn of(look: Look) -> Theme {
        match look {
            Look::Summer => SUMMER,
            Look::Winter => WINTER,
            Look::Desert => DESERT,
        }
    }
}

const SUMMER: Theme = Theme {
    landmarks: &[House(Building), House(Ruins), Patch(Woods, 4, 5)],
    pairs: &[
        (Field(Crops, Hedge), 1, 1),
        (Patch(Woods, 5, 7), 1, 1),
        (Patch(Hill, 4, 6), 1, 1),
        (Farm(Building), 0, 1),
        (House(Building), 1, 2),
        (Patch(Woods, 4, 5), 1, 1),
        (House(Ruins), 1, 1),
        (Roadside(Wall), 1, 1),
        (Roadside(Hedge), 0, 1),
        (Boundary(Hedge), 1, 1),
        (Patch(Water, 2, 3), 0, 1),
    ],
    fillers: &[Patch(Woods, 3, 5), Patch(Woods, 3, 4), Field(Crops, Wall), Patch(Rough, 3, 4)],
};

const WINTER: Theme = Theme {
    landmarks: &[House(Building), House(Ruins), Patch(Woods, 4, 6)],
    pairs: &[
        (Patch(Woods, 5, 8), 1, 1),
        (Patch(Hill, 4, 6), 1, 1),
        (Farm(Ruins), 0, 1),
        (House(Building), 1, 2),
        (Patch(Woods, 4, 6), 1, 2),
        (Field(Rough, Hedge), 0, 1),
        (Roadside(Wall), 1, 2),
        (Boundary(Hedge), 1, 1),
        (Patch(Water, 2, 3), 0, 1),
    ],
    fillers: &[Patch(Woods, 3, 5), Patch(Woods, 3, 4), House(Ruins), Patch(Rough, 3, 4)],
};

const DESERT: Theme = Theme {
    landmarks: &[House(Building), House(Ruins)],
    pairs: &[
        (Patch(Hill, 5, 8), 2, 2),
        (House(Building), 1, 2),
        (Farm(Ruins), 1, 1),
        (Patch(Woods, 3, 4), 1, 1),
        (Patch(Rough, 4, 6), 1, 1),
        (Roadside(Wall), 1, 1),
        (Boundary(Wall), 1, 2),
        (Boundary(TankTraps), 0, 1),
    ],
    fillers: &[Patch(Rough, 3, 4), Patch(Hill, 3, 5), House(Ruins), Patch(Woods, 2, 3)],
};
