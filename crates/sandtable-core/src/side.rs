use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One of the two players. `!side` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::A, Side::B];
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Side::A => "side A",
            Side::B => "side B",
        })
    }
}

/// One value for each side, indexed by [`Side`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(deny_unknown_fields)]
pub struct BySide<T> {
    pub a: T,
    pub b: T,
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide { a: value(Side::A), b: value(Side::B) }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> BySide<U> {
        BySide { a: change(self.a), b: change(self.b) }
    }
}

impl<T: Ord> BySide<T> {
    /// The side with the greater value, unless they are level.
    pub fn leader(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self[side] > self[!side])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::A => &self.a,
            Side::B => &self.b,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::A => &mut self.a,
            Side::B => &mut self.b,
        }
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    A,
    B,
    Draw,
}

impl Winner {
    /// The winning side, unless the game was drawn.
    pub fn side(self) -> Option<Side> {
        match self {
            Winner::A => Some(Side::A),
            Winner::B => Some(Side::B),
            Winner::Draw => None,
        }
    }
}

impl From<Option<Side>> for Winner {
    fn from(side: Option<Side>) -> Winner {
        match side {
            Some(Side::A) => Winner::A,
            Some(Side::B) => Winner::B,
            None => Winner::Draw,
        }
    }
}
