use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{PackTerrain, Terrain, TerrainEffects};
use crate::model::{Body, Bounds, Facing, INCH, Length, Point, Segment, polygon};

pub const ROAD_WIDTH: Length = 4 * INCH;
/// How far a man's centre keeps from a corner: his base's radius and an eighth of an inch.
pub const ROUNDING_MARGIN: Length = 5 * INCH / 8;

/// The table. Side B's edge is at `y` = 0 and side A's at `y` = `depth`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub width: Length,
    pub depth: Length,
    pub look: Look,
    pub features: Vec<Feature>,
}

/// How the table is painted. It has no effect on play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    #[default]
    Summer,
    Winter,
    Desert,
}

/// A piece of terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub terrain: Terrain,
    /// The corners of an area (four for a building), or the points along a road or an obstacle.
    pub points: Vec<Point>,
    /// For a building or a bunker, and nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub storeys: Option<Storeys>,
    /// What a data pack makes of it. `terrain` is then only its shape and look.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub kind: Option<PackTerrain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Storeys {
    pub floors: u8,
    /// The doors and windows on each floor of each wall. Wall `i` runs from corner `i` to the next.
    pub openings: [u8; 4],
}

impl Table {
    pub fn bounds(&self) -> Bounds {
        Bounds { low: Point::default(), high: Point::new(self.width, self.depth) }
    }

    /// Points `step` apart all over it.
    pub fn grid(&self, step: Length) -> impl Iterator<Item = Point> + use<> {
        let (along, depth) = (move |whole| (step / 2..whole).step_by(step as usize), self.depth);
        along(self.width).flat_map(move |x| along(depth).map(move |y| Point::new(x, y)))
    }

    pub fn centre(&self) -> Point {
        self.bounds().centre()
    }
}

/// A [`Feature`] with its bounds, ready for measuring.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub terrain: TerrainEffects,
    pub kind: Option<Box<PackTerrain>>,
    pub points: Vec<Point>,
    pub storeys: Option<Storeys>,
    pub bounds: Bounds,
    /// A rectangle wholly inside an area, which settles most questions without its outline.
    heart: Option<Bounds>,
    /// The corners that stick out, each with the way that it points.
    juts: Vec<(Point, Facing)>,
}

impl Piece {
    pub fn of(feature: &Feature) -> Piece {
        let Feature { terrain, points, storeys, kind } = feature.clone();
        let margin = if terrain == Terrain::Road { ROAD_WIDTH / 2 } else { 0 };
        let bounds = Bounds::of(points.iter().copied()).grown(margin);
        let heart = polygon::heart(&points).filter(|_| !terrain.is_line());
        let juts = polygon::juts(&points, ROUNDING_MARGIN).filter(|_| points.len() > 2).collect();
        let terrain = kind.as_ref().map_or(terrain.effects(), |kind| kind.effects);
        Piece { terrain, kind: kind.map(Box::new), points, storeys, bounds, heart, juts }
    }

    /// The points at which a route can turn to round its corners `margin` clear.
    pub fn roundings(&self, margin: Length) -> impl Iterator<Item = Point> {
        self.juts.iter().map(move |(corner, outward)| *corner + outward.step(margin * 3 / 2))
    }

    /// Those of its kind, given what it is `now`: a building may have fallen into ruins.
    pub fn id_and_name(&self, now: TerrainEffects) -> (&str, &str) {
        self.kind.as_ref().map_or(now.like.id_and_name(), |kind| (&kind.id, &kind.name))
    }

    /// Whether `point` is in an area or on a road. Nothing is in an obstacle.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point) && self.outline_contains(point)
    }

    /// Whether `line` crosses an obstacle or is anywhere in an area.
    #[inline]
    pub fn meets(&self, line: Segment) -> bool {
        line.enters(self.bounds) && self.outline_meets(line)
    }

    /// Whether `line` meets the piece or comes within `length` of it.
    #[inline]
    pub fn is_near(&self, length: Length, line: Segment) -> bool {
        line.enters(self.bounds.grown(length)) && self.outline_is_near(length, line)
    }

    /// Whether the whole of `area` is plainly in it.
    pub fn encloses(&self, area: Bounds) -> bool {
        self.heart.is_some_and(|heart| heart.encloses(area))
    }

    // The bounds settle most questions, so the rest of each is kept out of its callers' loops.
    #[inline(never)]
    fn outline_contains(&self, point: Point) -> bool {
        match self.terrain.like {
            Terrain::Road => self.legs().any(|leg| leg.passes_within(ROAD_WIDTH / 2, point)),
            _ if self.heart.is_some_and(|heart| heart.contains(point)) => true,
            terrain => !terrain.is_line() && polygon::contains(&self.points, point),
        }
    }

    #[inline(never)]
    fn outline_meets(&self, line: Segment) -> bool {
        if self.terrain.is_line() {
            return self.legs().any(|leg| leg.meets(line));
        }
        self.heart.is_some_and(|heart| line.enters(heart)) || polygon::meets(&self.points, line)
    }

    #[inline(never)]
    fn outline_is_near(&self, length: Length, line: Segment) -> bool {
        if self.terrain.is_line() {
            return self.legs().any(|leg| leg.comes_within(length, line));
        }
        self.heart.is_some_and(|heart| length >= 0 && line.enters(heart))
            || polygon::comes_within(&self.points, length, line)
    }

    pub fn overlaps(&self, body: Body) -> bool {
        match body {
            Body::Round { centre, radius } => self.is_near(radius - 1, Segment(centre, centre)),
            Body::Square(corners) => {
                self.bounds.meets(body.bounds())
                    && (polygon::edges(&corners).any(|edge| self.meets(edge))
                        || polygon::contains(&corners, self.points[0]))
            }
        }
    }

    pub fn legs(&self) -> impl Iterator<Item = Segment> {
        polygon::legs(&self.points)
    }

    /// A building's walls.
    pub fn body(&self) -> Body {
        Body::Square(self.corners())
    }

    pub fn corners(&self) -> [Point; 4] {
        [0, 1, 2, 3].map(|corner| self.points[corner])
    }

    /// A building's doors and windows, each with the way that it looks. A `loophole` adds one to
    /// that wall.
    pub fn openings(&self, loophole: Option<u8>) -> impl Iterator<Item = (Point, Facing)> {
        let counts = self.storeys.map_or([0; 4], |storeys| storeys.openings);
        polygon::edges(&self.points).zip(counts).zip(0..).flat_map(move |((wall, count), index)| {
            let Segment(from, to) = wall;
            let count = i64::from(count + u8::from(loophole == Some(index)));
            let across = Facing::of(to - from).unwrap_or(Facing::UP).right();
            let inward = across.measure(self.bounds.centre() - from) > 0;
            let outward = if inward { -across } else { across };
            (1..=count).map(move |nth| (from + (to - from).scaled(nth, count + 1), outward))
        })
    }
}
