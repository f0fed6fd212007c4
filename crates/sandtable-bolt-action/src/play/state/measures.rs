//! What has been measured on the table since anything on it last moved.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Cloud, Footprint, Position, Ruin};
use crate::model::{Cover, Length, MOST_MEN, UnitId};

pub struct Measures {
    /// For each unit.
    pub footprints: Vec<OnceLock<Footprint>>,
    sights: Mutex<Sights>,
}

#[derive(Default)]
struct Sights {
    /// From the first unit of each pair to the second.
    pairs: FxHashMap<(UnitId, UnitId), Traced>,
    /// As they were when those were traced.
    smoke: Vec<Cloud>,
    ruins: Vec<(u8, Ruin)>,
}

/// As much as has been asked of one unit's lines to another.
#[derive(Clone, Copy, Default)]
pub struct Traced {
    /// The range from each of the first `measured` models, for those whose bit is in `clear`.
    ranges: [Length; MOST_MEN + 1],
    clear: u32,
    pub measured: usize,
    /// Whether a friend was in the way of any of those.
    pub is_masked: bool,
    pub cover: Option<Cover>,
    pub is_seen: Option<bool>,
}

impl Traced {
    #[inline]
    pub fn range(&self, model: usize) -> Option<Length> {
        self.ranges.get(model).copied().filter(|_| self.clear >> model & 1 == 1)
    }

    /// Adds the range from the next model.
    #[inline]
    pub fn push(&mut self, range: Option<Length>) {
        self.ranges[self.measured] = range.unwrap_or(0);
        self.clear |= u32::from(range.is_some()) << self.measured;
        self.measured += 1;
    }
}

impl Measures {
    pub(super) fn for_units(units: usize) -> Measures {
        Measures { footprints: vec![OnceLock::new(); units], sights: Mutex::default() }
    }

    /// For when a unit moves, which may open or close any line of sight.
    pub(super) fn forget(&mut self, unit: usize) {
        self.footprints[unit].take();
        self.sights.get_mut().unwrap_or_else(PoisonError::into_inner).pairs.clear();
    }
}

/// A copy is made only in order to move something, so it starts with no lines of sight.
impl Clone for Measures {
    fn clone(&self) -> Measures {
        Measures { footprints: self.footprints.clone(), sights: Mutex::default() }
    }
}

impl Position {
    /// Lends `with` what has been traced between a pair of units.
    #[inline]
    pub(in crate::play) fn traced<T>(
        &self,
        pair: (UnitId, UnitId),
        with: impl FnOnce(&mut Traced) -> T,
    ) -> T {
        let mut sights =
            self.units.measures().sights.lock().unwrap_or_else(PoisonError::into_inner);
        if sights.smoke != self.smoke || sights.ruins != self.ruins {
            sights.pairs.clear();
            (sights.smoke, sights.ruins) = (self.smoke.clone(), self.ruins.clone());
        }
        with(sights.pairs.entry(pair).or_default())
    }
}
