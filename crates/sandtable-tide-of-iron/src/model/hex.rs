//! Hex geometry, all in integers. Hexes stand on a point, and every second row is shifted right.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The most columns, and the most rows, that a map can have.
pub const MOST_ACROSS: usize = 52;
const LETTERS: u8 = 26;
/// A hex's corners about its centre, and the first again. On this grid every centre and corner is a
/// whole point, so no side of a line is ever in doubt.
const CORNERS: [(i32, i32); 7] = [(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)];

/// A hex, written as its column's letters and its row's number: `A1` is at the top left.
#[derive(Clone, Copy, Default, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct Hex {
    pub row: i8,
    pub column: i8,
}

/// A hexside, clockwise from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    #[default]
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

/// Which way a line is pushed when it runs exactly through a corner or along a hexside.
#[derive(Clone, Copy, Debug)]
pub enum Nudge {
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Direction; 6] = [
        Self::East,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::NorthEast,
    ];

    fn axial(self) -> (i32, i32) {
        const STEPS: [(i8, i8); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
        let (q, r) = STEPS[self as usize];
        (q.into(), r.into())
    }

    pub fn opposite(self) -> Direction {
        Self::ALL[(self as usize + 3) % 6]
    }

    /// Hexsides turned, the shorter way round, to face `other`.
    pub fn sides_to(self, other: Direction) -> u8 {
        let sides = (self as u8).abs_diff(other as u8);
        sides.min(6 - sides)
    }

    pub fn name(self) -> &'static str {
        ["east", "south-east", "south-west", "west", "north-west", "north-east"][self as usize]
    }
}

impl Hex {
    /// One number for the hex, so that a search of the units takes one comparison for each.
    fn code(self) -> u16 {
        u16::from_le_bytes([self.row as u8, self.column as u8])
    }

    pub fn from_axial(q: i32, r: i32) -> Hex {
        Hex { row: r as i8, column: (q + (r >> 1)) as i8 }
    }

    pub fn axial(self) -> (i32, i32) {
        (i32::from(self.column) - i32::from(self.row >> 1), self.row.into())
    }

    fn offset_to(self, other: Hex) -> (i32, i32) {
        let ((q, r), (to_q, to_r)) = (self.axial(), other.axial());
        (to_q - q, to_r - r)
    }

    pub fn step(self, direction: Direction) -> Hex {
        self.steps(direction, 1)
    }

    /// The hex so many `steps` away in a straight line.
    pub fn steps(self, direction: Direction, steps: u8) -> Hex {
        let ((q, r), (dq, dr)) = (self.axial(), direction.axial());
        Hex::from_axial(q + i32::from(steps) * dq, r + i32::from(steps) * dr)
    }

    pub fn neighbours(self) -> [Hex; 6] {
        std::array::from_fn(|side| self.step(Direction::ALL[side]))
    }

    pub fn distance(self, other: Hex) -> u8 {
        let (q, r) = self.offset_to(other);
        ((q.abs() + r.abs() + (q + r).abs()) / 2) as u8
    }

    /// The hexside shared with `other`, if they are adjacent.
    pub fn side_towards(self, other: Hex) -> Option<Direction> {
        use Direction::*;
        const BY_OFFSET: [[Option<Direction>; 3]; 3] = [
            [None, Some(NorthWest), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(SouthEast), None],
        ];
        let (q, r) = self.offset_to(other);
        *BY_OFFSET.get((r + 1) as usize)?.get((q + 1) as usize)?
    }

    /// How far `other` lies ahead of a unit here, as a dot product of cube coordinates.
    fn ahead(self, facing: Direction, other: Hex) -> i32 {
        let ((q, r), (dq, dr)) = (self.offset_to(other), facing.axial());
        q * dq + r * dr + (q + r) * (dq + dr)
    }

    /// Whether `other` is in the half of the map that the three front hexsides look onto.
    pub fn has_in_front(self, facing: Direction, other: Hex) -> bool {
        self.ahead(facing, other) >= 0
    }

    /// The facing that points most nearly at `other`.
    pub fn facing_towards(self, other: Hex) -> Direction {
        let best = Direction::ALL.into_iter().min_by_key(|&facing| -self.ahead(facing, other));
        best.unwrap_or_default()
    }

    /// Where `other`'s centre is from here, on the grid of [`CORNERS`].
    fn point_of(self, other: Hex) -> (i32, i32) {
        let (q, r) = self.offset_to(other);
        (2 * q + r, 3 * r)
    }

    /// Whether the line between two centres touches `hex` on its way, as it must to pass through.
    pub fn line_touches(self, end: Hex, hex: Hex) -> bool {
        let ((dx, dy), (x, y)) = (self.point_of(end), self.point_of(hex));
        let widest = (dx.abs() + dy.abs()).max(2 * dx.abs());
        (dx * y - dy * x).abs() <= widest
            && hex != self
            && hex != end
            && self.distance(hex).max(hex.distance(end)) <= self.distance(end)
    }

    /// Every hex that the line between two centres passes through, without the ends.
    pub fn line_to(self, end: Hex, nudge: Nudge) -> impl Iterator<Item = Hex> {
        let (dx, dy) = self.point_of(end);
        let least = i32::from(matches!(nudge, Nudge::Right));
        let right_of_line = move |(x, y): (i32, i32)| dx * y - dy * x;
        let corners = CORNERS.map(right_of_line);
        let next = move |&hex: &Hex| {
            let least = least - right_of_line(self.point_of(hex));
            let exit =
                (0..6).find(|&side| (corners[side] < least) & (corners[side + 1] >= least))?;
            Some(hex.step(Direction::ALL[exit])).filter(|&hex| hex != end)
        };
        std::iter::successors(Some(self), next).skip(1)
    }
}

impl PartialEq for Hex {
    fn eq(&self, other: &Hex) -> bool {
        self.code() == other.code()
    }
}

impl Hash for Hex {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.code().hash(hasher);
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.column as u8;
        if column >= LETTERS {
            f.write_str("A")?;
        }
        write!(f, "{}{}", char::from(b'A' + column % LETTERS), i32::from(self.row) + 1)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hex {
    type Err = String;

    fn from_str(name: &str) -> Result<Hex, String> {
        let upper = name.trim().to_ascii_uppercase();
        let (letters, number) =
            upper.split_at(upper.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let column = match *letters.as_bytes() {
            [letter @ b'A'..=b'Z'] => Some(letter - b'A'),
            [b'A', letter @ b'A'..=b'Z'] => Some(LETTERS + letter - b'A'),
            _ => None,
        };
        match (column, number.parse::<usize>()) {
            (Some(column), Ok(row @ 1..=MOST_ACROSS)) => {
                Ok(Hex { row: row as i8 - 1, column: column as i8 })
            }
            _ => Err(format!("`{name:.20}` is not a hex; write a column and a row, such as C4")),
        }
    }
}

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(name: String) -> Result<Hex, String> {
        name.parse()
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> String {
        hex.to_string()
    }
}
