//! The table reduced to a few hundred stations, with what the terrain does between any two.

mod sight;

use std::cell::{Cell, OnceCell};

pub use self::sight::Sight;
use self::sight::trace;
use crate::model::{
    Bounds, Cover, Facing, Going, INCH, Length, Piece, Point, Segment, Setup, Terrain, sift,
};
use crate::play::{Board, Position};

const SPACING: Length = 3 * INCH;
/// How far behind a wall the middle of a unit that lines it is.
const BEHIND_A_WALL: Length = 3 * INCH / 4;
/// Other stations keep this far from walls and buildings, so that none is on the wrong side.
const CLEARANCE: Length = 3 * INCH / 2;
/// How far a hull reaches to each side of the line that it drives along.
const HALF_A_HULL: Length = 5 * INCH / 4;
/// Points are matched to stations on a grid this fine.
const GRAIN: Length = INCH / 2;

/// A place where a unit might stand.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: Point,
    /// The building that it is the inside of.
    pub building: Option<u8>,
    pub is_on_road: bool,
    /// In cover, or lining a wall.
    pub is_sheltered: bool,
}

/// A place to be, and the station that stands for it.
#[derive(Clone, Copy)]
pub struct Site {
    pub at: Point,
    pub station: usize,
}

/// The straight way between two stations, for a vehicle.
#[derive(Clone, Copy)]
pub struct Drive {
    pub going: Going,
    pub is_by_road: bool,
}

type Rows<T> = Vec<OnceCell<Box<[Cell<Option<T>>]>>>;

pub struct TerrainGrid {
    /// From side B's edge to side A's.
    pub stations: Vec<Station>,
    /// The table with nobody on it.
    bare: Position,
    nearest: Vec<Cell<Option<u16>>>,
    /// For each piece of terrain that is a building, the station inside it.
    indoors: Vec<usize>,
    sights: Rows<Sight>,
    goings: Rows<Going>,
    drives: Rows<Drive>,
}

impl TerrainGrid {
    pub fn of(setup: &Setup) -> TerrainGrid {
        let stations = stations(setup);
        let grains = (setup.table.width / GRAIN + 1) * (setup.table.depth / GRAIN + 1);
        let inside = |piece| stations.iter().position(|it| it.building == Some(piece)).unwrap_or(0);
        TerrainGrid {
            indoors: (0..setup.pieces().len() as u8).map(inside).collect(),
            bare: Position::new(setup),
            nearest: vec![Cell::new(None); grains as usize],
            sights: vec![OnceCell::new(); stations.len()],
            goings: vec![OnceCell::new(); stations.len()],
            drives: vec![OnceCell::new(); stations.len()],
            stations,
        }
    }

    #[inline]
    pub fn bare<'a>(&'a self, setup: &'a Setup) -> Board<'a> {
        Board { setup, position: &self.bare }
    }

    /// The stations in `area`.
    #[inline]
    pub fn sites_in(&self, area: Bounds) -> impl Iterator<Item = Site> {
        self.sites_where(area, |_| true)
    }

    /// Those of them that are `wanted`, which should be a test with no branches.
    #[inline]
    pub fn sites_where(
        &self,
        area: Bounds,
        wanted: impl Fn(&Station) -> bool,
    ) -> impl Iterator<Item = Site> {
        let first = self.stations.partition_point(|it| it.at.y < area.low.y);
        let end = self.stations.partition_point(|it| it.at.y <= area.high.y);
        let band = &self.stations[first..end.max(first)];
        let is_in =
            move |_, it: &Station| (area.low.x <= it.at.x) & (it.at.x <= area.high.x) & wanted(it);
        sift(band, is_in).map(move |index| Site { at: band[index].at, station: first + index })
    }

    /// The outdoor station that stands for `point`.
    #[inline]
    pub fn station_at(&self, setup: &Setup, point: Point) -> usize {
        let Point { x, y } = setup.table.bounds().clamp(point);
        let (column, row) = (x / GRAIN, y / GRAIN);
        let cell = &self.nearest[(row * (setup.table.width / GRAIN + 1) + column) as usize];
        usize::from(remembered(cell, || {
            self.nearest_to(setup, Point::new(column * GRAIN + GRAIN / 2, row * GRAIN + GRAIN / 2))
        }))
    }

    #[cold]
    fn nearest_to(&self, setup: &Setup, point: Point) -> u16 {
        let nearest = |area| {
            let outdoors =
                self.sites_in(area).filter(|it| self.stations[it.station].building.is_none());
            outdoors.min_by_key(|it| it.at.distance_squared(point))
        };
        let found =
            nearest(Bounds::of([point]).grown(SPACING)).or_else(|| nearest(setup.table.bounds()));
        found.map_or(0, |it| it.station as u16)
    }

    pub fn station_in(&self, building: u8) -> usize {
        self.indoors[usize::from(building)]
    }

    #[inline]
    fn row<'a, T: Copy>(&self, rows: &'a Rows<T>, row: usize) -> &'a [Cell<Option<T>>] {
        rows[row].get_or_init(|| vec![Cell::new(None); self.stations.len()].into())
    }

    #[inline]
    pub fn sight(&self, setup: &Setup, near: usize, far: usize) -> Sight {
        self.view_of(setup, far).from(near)
    }

    #[inline]
    pub fn view_of<'a>(&'a self, setup: &'a Setup, far: usize) -> ViewOf<'a> {
        ViewOf { grid: self, setup, far, sights: self.row(&self.sights, far) }
    }

    /// Each pair is traced one way only, and the other way reads that.
    #[cold]
    fn work_out_sight(&self, setup: &Setup, near: usize, far: usize) -> Sight {
        if near <= far {
            return trace(self.bare(setup), self.stations[near], self.stations[far]);
        }
        self.sight(setup, far, near).reversed()
    }

    /// The worst ground on the straight line between two stations.
    #[inline]
    pub fn going(&self, setup: &Setup, from: usize, to: usize) -> Going {
        remembered(&self.row(&self.goings, from)[to], || {
            let line = self.line(setup, from, to);
            worst_going(setup, |piece| piece.meets(line))
        })
    }

    #[inline]
    pub fn drive(&self, setup: &Setup, from: usize, to: usize) -> Drive {
        remembered(&self.row(&self.drives, from)[to], || {
            let line = self.line(setup, from, to);
            let mut along =
                (0..line.length()).step_by(INCH as usize).map(|it| line.0.toward(line.1, it));
            Drive {
                going: worst_going(setup, |piece| piece.is_near(HALF_A_HULL, line)),
                is_by_road: [from, to].iter().all(|&it| self.stations[it].is_on_road)
                    && along.all(|at| is_on_road(setup, at)),
            }
        })
    }

    fn line(&self, setup: &Setup, from: usize, to: usize) -> Segment {
        let (from, to) = (self.stations[from], self.stations[to]);
        Segment(from.outlet(setup, to.at), to.outlet(setup, from.at))
    }
}

/// The sight of one station from every other.
#[derive(Clone, Copy)]
pub struct ViewOf<'a> {
    grid: &'a TerrainGrid,
    setup: &'a Setup,
    far: usize,
    sights: &'a [Cell<Option<Sight>>],
}

impl ViewOf<'_> {
    #[inline]
    pub fn from(&self, near: usize) -> Sight {
        remembered(&self.sights[near], || self.grid.work_out_sight(self.setup, near, self.far))
    }
}

impl Station {
    /// Where men here look or set out from toward `goal`: indoors, the nearest opening.
    fn outlet(self, setup: &Setup, goal: Point) -> Point {
        let Some(building) = self.building else { return self.at };
        let openings = setup.pieces()[usize::from(building)].openings(None);
        let outside = openings.map(|(at, outward)| at + outward.step(GRAIN));
        outside.min_by_key(|at| at.distance_squared(goal)).unwrap_or(self.at)
    }
}

#[inline]
fn remembered<T: Copy>(cell: &Cell<Option<T>>, work_out: impl FnOnce() -> T) -> T {
    cell.get().unwrap_or_else(|| {
        let value = work_out();
        cell.set(Some(value));
        value
    })
}

#[cold]
fn worst_going(setup: &Setup, is_crossed: impl Fn(&Piece) -> bool) -> Going {
    let rank = |going| {
        [Going::Obstacle, Going::Rough, Going::Impassable].iter().position(|&it| it == going)
    };
    setup.pieces().iter().fold(Going::Open, |worst, piece| {
        let going = piece.terrain.going;
        if rank(going) > rank(worst) && is_crossed(piece) { going } else { worst }
    })
}

fn is_on_road(setup: &Setup, at: Point) -> bool {
    setup.pieces().iter().any(|it| it.terrain.like == Terrain::Road && it.contains(at))
}

/// A grid over the table, both sides of every wall and hedge, and the inside of every building.
fn stations(setup: &Setup) -> Vec<Station> {
    let (table, pieces) = (&setup.table, setup.pieces());
    let is_clear_of = |at: Point, going: Going| {
        let mut others = pieces.iter().filter(|it| it.terrain.going == going);
        !others.any(|it| it.is_near(CLEARANCE, Segment(at, at)))
    };
    let along =
        |whole: Length| (whole % SPACING / 2 + SPACING / 2..whole).step_by(SPACING as usize);
    let grid = along(table.depth).flat_map(|y| along(table.width).map(move |x| Point::new(x, y)));
    let walls = pieces.iter().filter(|it| it.terrain.going == Going::Obstacle);
    let outdoors = (grid.filter(|&at| is_clear_of(at, Going::Obstacle)))
        .chain(walls.flat_map(Piece::legs).flat_map(lining))
        .filter(|&at| table.bounds().contains(at) && is_clear_of(at, Going::Impassable))
        .chain([table.centre()])
        .map(|at| Station {
            at,
            building: None,
            is_on_road: is_on_road(setup, at),
            is_sheltered: !is_clear_of(at, Going::Obstacle)
                || pieces.iter().any(|it| it.terrain.cover != Cover::None && it.contains(at)),
        });
    let indoors =
        pieces.iter().zip(0..).filter(|(it, _)| it.storeys.is_some()).map(|(it, index)| Station {
            at: it.bounds.centre(),
            building: Some(index),
            is_on_road: false,
            is_sheltered: true,
        });
    let mut stations: Vec<Station> = outdoors.chain(indoors).take(u16::MAX.into()).collect();
    stations.sort_by_key(|it| it.at.y);
    stations
}

fn lining(wall: Segment) -> impl Iterator<Item = Point> {
    let back = Facing::of(wall.1 - wall.0).unwrap_or(Facing::UP).right().step(BEHIND_A_WALL);
    let count = i64::from(wall.length() / SPACING + 1);
    let middles =
        (0..count).map(move |nth| wall.0 + (wall.1 - wall.0).scaled(2 * nth + 1, 2 * count));
    middles.flat_map(move |middle| [middle + back, middle - back])
}
