//! What is in one unit's way: terrain (BA-MOVE-2) and other units (BA-MOVE-3-GAP).

use sandtable_core::Refusal;

use crate::model::{
    Body, Bounds, Going, Hull, INCH, Kind, Length, Piece, Point, Segment, Terrain, TerrainEffects,
    Trait, UnitId, polygon, rules,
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
            pieces: Vec::with_capacity(board.setup.pieces().len()),
            roads: Vec::new(),
            neighbours: Vec::with_capacity(board.setup.units.len()),
        };
        for (terrain, piece) in board.pieces().filter(|(_, piece)| piece.bounds.meets(area)) {
            match terrain.like {
                Terrain::Road => ground.roads.push(piece),
                _ if terrain.going != Going::Open => ground.pieces.push((terrain, piece)),
                _ => {}
            }
        }
        for other in board.setup.unit_ids().filter(|&other| other != unit) {
            let (berth, spacing) = match board.place(other) {
                Place::Wrecked => (Some(0), 0),
                Place::Table if board.side(other) != board.side(unit) => (Some(SPACING), SPACING),
                Place::Table => {
                    ((is_vehicle || board.kind(other) == Kind::Vehicle).then_some(0), SPACING)
                }
                _ => continue,
            };
            let bodies = board.bodies(other);
            let bounds = bodies.bounds();
            if bounds.meets(area) {
                ground.neighbours.push(Neighbour { unit: other, bodies, bounds, berth, spacing });
            }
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

    pub fn roads(&self) -> &[&'a Piece] {
        &self.roads
    }

    /// What `terrain` does to a base of `radius`. A gun's larger base goes on wheels.
    #[inline]
    pub fn going(&self, terrain: TerrainEffects, radius: Length) -> Result<Pace, Refusal> {
        let gait = if radius > MAN_RADIUS { Gait::Wheels } else { self.gait };
        match (terrain.going, gait) {
            (Going::Open, _) => Ok(Pace::Open),
            (Going::Impassable, _) if self.floats_on(terrain) => Ok(Pace::Slow),
            (Going::Impassable, _) => rules::TERRAIN.refuse("Nothing can cross that."),
            (_, Gait::Wheels) => {
                rules::TERRAIN.refuse("Wheels cannot cross rough ground or obstacles.")
            }
            (_, Gait::Tracks) if terrain.stops_vehicles => {
                rules::TERRAIN.refuse("Tank traps and the like stop vehicles.")
            }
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

    /// Whether Fieldcraft made a difference to a man who went along `line`.
    pub fn uses_fieldcraft(&self, line: Segment) -> bool {
        self.fieldcraft
            && self
                .pieces
                .iter()
                .any(|(terrain, piece)| terrain.going == Going::Rough && piece.meets(line))
    }

    /// The pace at which a round base of `radius` can go along `line`.
    pub fn walk(&self, radius: Length, line: Segment) -> Result<Pace, Refusal> {
        rules::TERRAIN.require(self.table.contains(line.1), "That leaves the table.")?;
        let (mut pace, area) = (Pace::Open, line.bounds().grown(radius + SPACING));
        for &(terrain, piece) in self.pieces.iter().filter(|(_, piece)| piece.bounds.meets(area)) {
            let is_crossed = match terrain.going {
                _ if pace == Pace::Slow && self.going(terrain, radius).is_ok() => continue,
                Going::Impassable => piece.is_near(radius - SLACK, line),
                _ => piece.meets(line),
            };
            if is_crossed {
                pace = pace.max(self.going(terrain, radius)?);
            }
        }
        for neighbour in self.neighbours.iter().filter(|it| it.bounds.meets(area)) {
            let Some(berth) = neighbour.berth else { continue };
            let too_near = |body: Body| {
                let start = || body.gap(Body::point(line.0)) - SLACK;
                body.is_near(radius + berth - SLACK, line) && body.is_near(start().max(0), line)
            };
            refuse_passing(berth, neighbour.bodies.clone().any(too_near))?;
        }
        Ok(pace)
    }

    /// The pace at which `hull` can drive straight to `end`, having set out from `start`.
    pub fn drive(&self, start: Body, hull: Hull, end: Point) -> Result<Pace, Refusal> {
        let swept = Body::from(hull.swept_to(end));
        let bounds = swept.bounds();
        rules::TERRAIN
            .require(self.table.grown(SLACK).encloses(bounds), "That leaves the table.")?;
        let mut pace = Pace::Open;
        let is_crossed = |piece: &Piece| piece.bounds.meets(bounds) && piece.overlaps(swept);
        for &(terrain, _) in self.pieces.iter().filter(|(_, piece)| is_crossed(piece)) {
            pace = pace.max(self.going(terrain, 0)?);
        }
        let area = bounds.grown(SPACING);
        for neighbour in self.neighbours.iter().filter(|it| it.bounds.meets(area)) {
            let Some(berth) = neighbour.berth else { continue };
            let too_near = |body: Body| {
                swept.is_within(berth, body) && swept.gap(body) <= (start.gap(body) - SLACK).max(0)
            };
            refuse_passing(berth, neighbour.bodies.clone().any(too_near))?;
        }
        Ok(pace)
    }

    /// Whether a model can be left standing on `body`.
    pub fn stand(&self, body: Body) -> Result<(), Refusal> {
        let bounds = body.bounds();
        rules::TERRAIN
            .require(self.table.grown(SLACK).encloses(bounds), "That is off the table.")?;
        for &(terrain, piece) in self.pieces.iter().filter(|(_, piece)| piece.bounds.meets(bounds))
        {
            let allowed = match (terrain.going, body) {
                (Going::Rough, Body::Round { centre, .. }) => {
                    self.gait != Gait::Wheels || !piece.contains(centre)
                }
                (_, Body::Square(_)) if self.going(terrain, 0).is_ok() => true,
                _ => !piece.overlaps(body),
            };
            rules::TERRAIN.require(allowed, "A model cannot stand there.")?;
        }
        let area = bounds.grown(SPACING);
        for Neighbour { bodies, spacing, .. } in
            self.neighbours.iter().filter(|it| it.bounds.meets(area))
        {
            // Bases may touch, but a hull's gap cannot go below zero to show an overlap.
            let limit =
                if *spacing == 0 && matches!(body, Body::Round { .. }) { -SLACK } else { *spacing };
            if bodies.clone().any(|other| other.is_within(limit, body)) {
                return match spacing {
                    0 => rules::BASES.refuse("Models cannot overlap."),
                    _ => rules::SPACING.refuse("Stay more than 1″ from other units."),
                };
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

fn refuse_passing(berth: Length, too_near: bool) -> Result<(), Refusal> {
    match berth {
        0 => rules::SPACING.require(!too_near, "Something is in the way."),
        _ => rules::SPACING.require(!too_near, "That passes within 1″ of the enemy."),
    }
}
