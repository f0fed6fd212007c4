//! The ground: what is in each hex for the whole game.

use std::sync::OnceLock;

use sandtable_core::Refusal;

use super::rules::*;
use super::sight::{self, Outline, Sight};
use super::{Data, Direction, Hex, Terrain};

pub const TOP_LEVEL: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub terrain: Terrain,
    pub level: u8,
    /// One bit for each hexside that a road crosses.
    roads: u8,
}

impl Tile {
    pub fn new(terrain: Terrain, level: u8) -> Tile {
        Tile { terrain, level, roads: 0 }
    }

    pub fn has_road(self, direction: Direction) -> bool {
        self.roads & 1 << direction as u8 != 0
    }

    pub fn is_cliff_to(self, other: Tile) -> bool {
        self.level.abs_diff(other.level) == TOP_LEVEL
    }
}

/// How one hex lies from another, if there is no smoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub sight: Sight,
    pub distance: u8,
}

impl Line {
    /// This is the same from either end.
    pub fn is_clear(self) -> bool {
        self.sight == Sight::Clear
    }
}

#[derive(Debug)]
pub struct Map {
    pub columns: usize,
    pub rows: usize,
    /// Row by row; `None` where an irregular map has no hex.
    tiles: Vec<Option<Tile>>,
    outlines: Vec<Outline>,
    blind_hexes: u8,
    /// The line from each hex to every other, worked out when first asked for.
    lines: Vec<OnceLock<Box<[Line]>>>,
}

impl Map {
    pub fn new(columns: usize, tiles: Vec<Option<Tile>>, data: &Data) -> Map {
        let outline =
            |tile: Tile| Outline { level: tile.level, blocks: data.terrain[tile.terrain].blocks };
        Map {
            columns,
            rows: tiles.len() / columns,
            blind_hexes: data.range.blind_hexes,
            outlines: tiles.iter().map(|tile| tile.map(outline).unwrap_or_default()).collect(),
            lines: vec![OnceLock::new(); tiles.len()],
            tiles,
        }
    }

    /// Runs a road from `hex` into its neighbour. Both must be on the map.
    pub fn lay_road(&mut self, hex: Hex, direction: Direction) {
        for (hex, side) in [(hex, direction), (hex.step(direction), direction.opposite())] {
            let index = self.index(hex);
            if let Some(tile) = &mut self.tiles[index] {
                tile.roads |= 1 << side as u8;
            }
        }
    }

    /// The length of a table with an entry for each hex.
    pub fn area(&self) -> usize {
        self.tiles.len()
    }

    /// Where `hex`, which must be on the map, comes in such a table.
    pub fn index(&self, hex: Hex) -> usize {
        // In bytes, which every map fits, the sum needs no check for overflow.
        let [row, column, columns] = [hex.row as u8, hex.column as u8, self.columns as u8];
        usize::from(row) * usize::from(columns) + usize::from(column)
    }

    pub(super) fn hex_at(&self, index: usize) -> Hex {
        Hex { row: (index / self.columns) as i8, column: (index % self.columns) as i8 }
    }

    pub fn get(&self, hex: Hex) -> Option<Tile> {
        let inside = (hex.row as usize) < self.rows && (hex.column as usize) < self.columns;
        if inside { self.tiles[self.index(hex)] } else { None }
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.get(hex).is_some()
    }

    #[inline]
    pub fn require(&self, hex: Hex) -> Result<(), Refusal> {
        MOVEMENT.require(self.contains(hex), "That hex is not on the map.")
    }

    /// The tile at `hex`; beyond the map, flat and clear ground.
    pub fn tile(&self, hex: Hex) -> Tile {
        self.get(hex).unwrap_or_default()
    }

    /// The tile at an [`index`](Self::index).
    pub fn tile_at(&self, index: usize) -> Tile {
        self.tiles[index].unwrap_or_default()
    }

    pub fn has_road_between(&self, from: Hex, to: Hex) -> bool {
        from.side_towards(to).is_some_and(|side| self.tile(from).has_road(side))
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + '_ {
        (0..self.area())
            .filter(|&index| self.tiles[index].is_some())
            .map(|index| self.hex_at(index))
    }

    fn outline(&self, hex: Hex) -> Outline {
        if self.contains(hex) { self.outlines[self.index(hex)] } else { Outline::default() }
    }

    /// The line from a hex of the map to each other.
    #[inline]
    pub fn lines_from(&self, from: Hex) -> &[Line] {
        self.lines[self.index(from)].get_or_init(|| self.trace_from(from))
    }

    fn trace_from(&self, from: Hex) -> Box<[Line]> {
        let line = |to: Hex| Line {
            sight: sight::trace(from, to, self.blind_hexes, |hex| self.outline(hex)),
            distance: from.distance(to),
        };
        (0..self.area()).map(|index| line(self.hex_at(index))).collect()
    }

    /// The line between two hexes of the map.
    #[inline]
    pub fn line(&self, from: Hex, to: Hex) -> Line {
        self.lines_from(from)[self.index(to)]
    }

    /// Sight between two hexes of the map, with smoke in those of `smoke`.
    pub fn sight(&self, from: Hex, to: Hex, smoke: impl Iterator<Item = Hex> + Clone) -> Sight {
        let over_terrain = self.line(from, to).sight;
        if over_terrain != Sight::Clear || !smoke.clone().any(|hex| from.line_touches(to, hex)) {
            return over_terrain;
        }
        sight::trace(from, to, self.blind_hexes, |hex| {
            let outline = self.outline(hex);
            Outline { blocks: outline.blocks || smoke.clone().any(|at| at == hex), ..outline }
        })
    }
}
