//! What is in one unit's way: terrain (BA-MOVE-2) and other units (BA-MOVE-3-GAP).

use super::hindrance::Hindrance;
use crate::model::{
    Body, Bounds, Going, Hull, INCH, Kind, Length, Path, Piece, Point, Segment, Terrain,
    TerrainEffects, Trait, UnitId, polygon,
};
use crate::play::{Board, Bodies, Enquiry, MAN_RADIUS, Place};

/// Units stay more than this apart.
pub const SPACING: Length = INCH;
/// Allows for rounding when a model that starts too near something must get no nearer.
const SLACK: Length = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Foot,
    /// Wheeled vehicles, motorcycles and guns.
    Wheels,
    Tracks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pace {
    Open,
    /// Over rough ground or an obstacle.
    Slow,
}

/// Another unit on the table.
#[derive(Clone, Debug)]
pub struct Neighbour<'a> {
    pub unit: UnitId,
    bodies: Bodies<'a>,
    pub bounds: Bounds,
    /// How near the mover may pass, unless it can go straight through.
    pub berth: Option<Length>,
    /// How near the mover may stop.
    spacing: Length,
}

#[derive(Clone, Debug)]
pub struct Ground<'a> {
    table: Bounds,
    gait: Gait,
    fieldcraft: bool,
    amphibious: bool,
    /// Everything nearby that is not open ground.
    pub pieces: Vec<(TerrainEffects, &'a Piece)>,
    roads: Vec<&'a Piece>,
    pub neighbours: Vec<Neighbour<'a>>,
}

impl Board<'_> {
    /// Whether the unit treats rough ground as open (BA-SPC-4).
    #[inline]
    pub fn has_fieldcraft(self, unit: UnitId) -> bool {
        self.has(unit, Trait::Fieldcraft) && !self.switches().old_unit_rules
    }

    /// Whether it is an amphibious vehicle in deep water.
    pub fn is_afloat(self, unit: UnitId) -> bool {
        let hull = self.hull(unit).filter(|_| self.has(unit, Trait::Amphibious));
        hull.is_some_and(|hull| match self.real_table() {
            Some(table) => table.is(Enquiry::Afloat(unit)),
            None => Ground::everywhere(self, unit, Gait::Tracks).is_afloat(hull),
        })
    }
}

impl<'a> Ground<'a> {
    /// The ground within `area`, as `unit` finds it.
    pub fn new(board: Board<'a>, unit: UnitId, gait: Gait, area: Bounds) -> Ground<'a> {
        let is_vehicle = board.kind(unit) == Kind::Vehicle;
        let mut ground = Ground {
            table: board.setup.table.bounds(),
            gait,
            fieldcraft: board.has_fieldcraft(unit),
            amphibious: is_vehicle && board.has(unit, Trait::Amphibious),
            pieces: Vec::with_capacity(12),
            roads: Vec::new(),
            neighbours: Vec::with_capacity(6),
        };
        for (terrain, piece) in board.pieces_where(|bounds| bounds.meets(area)) {
            match terrain.like {
                Terrain::Road => ground.roads.push(piece),
                _ if terrain.going != Going::Open => ground.pieces.push((terrain, piece)),
                _ => {}
            }
        }
        for (other, bounds) in board.units_where(|it| it.meets(area)).filter(|it| it.0 != unit) {
            let (berth, spacing) = match board.place(other) {
                Place::Wrecked => (Some(0), 0),
                Place::Table if board.side(other) != board.side(unit) => (Some(SPACING), SPACING),
                Place::Table => {
                    ((is_vehicle || board.kind(other) == Kind::Vehicle).then_some(0), SPACING)
                }
                _ => continue,
            };
            let bodies = board.bodies(other);
            ground.neighbours.push(Neighbour { unit: other, bodies, bounds, berth, spacing });
        }
        ground
    }

    /// The whole table, as `unit` finds it.
    pub fn everywhere(board: Board<'a>, unit: UnitId, gait: Gait) -> Ground<'a> {
        Ground::new(board, unit, gait, board.setup.table.bounds())
    }

    /// Lets the mover come right up to `unit`, as in an assault.
    pub fn allow_contact(&mut self, unit: UnitId) {
        for neighbour in self.neighbours.iter_mut().filter(|it| it.unit == unit) {
            (neighbour.berth, neighbour.spacing) = (Some(0), 0);
        }
    }

    #[inline]
    fn pieces_in(&self, area: Bounds) -> impl Iterator<Item = (TerrainEffects, &'a Piece)> {
        self.pieces.iter().filter(move |it| it.1.bounds.meets(area)).copied()
    }

    pub fn roads(&self) -> &[&'a Piece] {
        &self.roads
    }

    /// What `terrain` does to a base of `radius`. A gun's larger base goes on wheels.
    #[inline]
    pub fn going(&self, terrain: TerrainEffects, radius: Length) -> Result<Pace, Hindrance> {
        let gait = if radius > MAN_RADIUS { Gait::Wheels } else { self.gait };
        match (terrain.going, gait) {
            (Going::Open, _) => Ok(Pace::Open),
            (Going::Impassable, _) if self.floats_on(terrain) => Ok(Pace::Slow),
            (Going::Impassable, _) => Err(Hindrance::Impassable),
            (_, Gait::Wheels) => Err(Hindrance::TooRoughForWheels),
            (_, Gait::Tracks) if terrain.stops_vehicles => Err(Hindrance::TankTraps),
            (Going::Rough, Gait::Foot) if self.fieldcraft => Ok(Pace::Open),
            _ => Ok(Pace::Slow),
        }
    }

    fn floats_on(&self, terrain: TerrainEffects) -> bool {
        self.amphibious && terrain.like == Terrain::Water && terrain.going == Going::Impassable
    }

    /// Whether any of an amphibious vehicle's `hull` is in deep water.
    pub fn is_afloat(&self, hull: Hull) -> bool {
        let mut waters = self.pieces.iter().filter(|(terrain, _)| self.floats_on(*terrain));
        self.amphibious && waters.any(|(_, water)| water.overlaps(hull.into()))
    }

    /// Whether Fieldcraft made a difference to any of the men who went along `paths`.
    pub fn uses_fieldcraft(&self, paths: &[Path]) -> bool {
        let mut rough = self.pieces.iter().filter(|(terrain, _)| terrain.going == Going::Rough);
        let legs = || paths.iter().flat_map(|path| polygon::legs(path));
        self.fieldcraft && rough.any(|(_, piece)| legs().any(|leg| piece.meets(leg)))
    }

    /// The pace at which a round base of `radius` can go along `line`.
    pub fn walk(&self, radius: Length, line: Segment) -> Result<Pace, Hindrance> {
        if !self.table.contains(line.1) {
            return Err(Hindrance::LeavesTheTable);
        }
        let (mut pace, area) = (Pace::Open, line.bounds().grown(radius));
        for (terrain, piece) in self.pieces_in(area) {
            let is_crossed = match terrain.going {
                _ if pace == Pace::Slow && self.going(terrain, radius).is_ok() => continue,
                Going::Impassable => piece.is_near(radius - SLACK, line),
                _ => piece.meets(line),
            };
            if is_crossed {
                pace = pace.max(self.going(terrain, radius)?);
            }
        }
        for neighbour in &self.neighbours {
            let Some(berth) = neighbour.berth else { continue };
            let too_near = |body: Body| {
                let start = || body.gap(Body::point(line.0)) - SLACK;
                body.is_near(radius + berth - SLACK, line) && body.is_near(start().max(0), line)
            };
            if line.enters(neighbour.bounds.grown(radius + berth))
                && neighbour.bodies.clone().any(too_near)
            {
                return Err(passing_too_near(berth));
            }
        }
        Ok(pace)
    }

    /// The pace at which `hull` can drive straight to `end`, having set out from `start`.
    pub fn drive(&self, start: Body, hull: Hull, end: Point) -> Result<Pace, Hindrance> {
        let swept = Body::from(hull.swept_to(end));
        let bounds = swept.bounds();
        if !self.table.grown(SLACK).encloses(bounds) {
            return Err(Hindrance::LeavesTheTable);
        }
        let mut pace = Pace::Open;
        for (terrain, _) in self.pieces_in(bounds).filter(|(_, piece)| piece.overlaps(swept)) {
            pace = pace.max(self.going(terrain, 0)?);
        }
        let area = bounds.grown(SPACING);
        for neighbour in self.neighbours.iter().filter(|it| it.bounds.meets(area)) {
            let Some(berth) = neighbour.berth else { continue };
            let too_near = |body: Body| {
                swept.is_within(berth, body) && swept.gap(body) <= (start.gap(body) - SLACK).max(0)
            };
            if neighbour.bodies.clone().any(too_near) {
                return Err(passing_too_near(berth));
            }
        }
        Ok(pace)
    }

    /// Whether a model can be left standing on `body`.
    pub fn stand(&self, body: Body) -> Result<(), Hindrance> {
        let bounds = body.bounds();
        if !self.table.grown(SLACK).encloses(bounds) {
            return Err(Hindrance::OffTheTable);
        }
        for (terrain, piece) in self.pieces_in(bounds) {
            let allowed = match (terrain.going, body) {
                (Going::Rough, Body::Round { centre, .. }) => {
                    self.gait != Gait::Wheels || !piece.contains(centre)
                }
                (_, Body::Square(_)) if self.going(terrain, 0).is_ok() => true,
                _ => !piece.overlaps(body),
            };
            if !allowed {
                return Err(Hindrance::NoFooting);
            }
        }
        let area = bounds.grown(SPACING);
        for Neighbour { bodies, spacing, .. } in
            self.neighbours.iter().filter(|it| it.bounds.meets(area))
        {
            // Bases may touch, but a hull's gap cannot go below zero to show an overlap.
            let limit =
                if *spacing == 0 && matches!(body, Body::Round { .. }) { -SLACK } else { *spacing };
            if bodies.clone().any(|other| other.is_within(limit, body)) {
                return Err(if *spacing == 0 {
                    Hindrance::Overlapping
                } else {
                    Hindrance::TooClose
                });
            }
        }
        Ok(())
    }

    /// Whether the middle of a model is on a road all along `path`.
    pub fn is_by_road(&self, path: &[Point]) -> bool {
        let on_road = |point: Point| self.roads.iter().any(|road| road.contains(point));
        let all_along = |leg: Segment| {
            (0..leg.length()).step_by(INCH as usize / 2).all(|at| on_road(leg.0.toward(leg.1, at)))
        };
        path.iter().all(|&point| on_road(point)) && polygon::legs(path).all(all_along)
    }
}

fn passing_too_near(berth: Length) -> Hindrance {
    if berth == 0 { Hindrance::InTheWay } else { Hindrance::PassesAnEnemy }
}
