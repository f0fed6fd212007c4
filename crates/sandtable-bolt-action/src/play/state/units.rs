//! Every unit of a battle, in a form that is cheap to copy and quick to measure.

use std::fmt;
use std::ops::{Deref, Index, IndexMut};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize, Serializer};

use super::{Footprint, Unit};

/// Copies share their units until one changes any, so a view costs next to nothing.
///
/// A unit's footprint is kept once it has been worked out. Every way of changing a unit goes through
/// here and forgets it, so it is never out of date.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Vec<Unit>")]
pub struct Units(Arc<Shared>);

#[derive(Clone, Default)]
struct Shared {
    units: Vec<Unit>,
    footprints: Vec<OnceLock<Footprint>>,
}

impl Units {
    #[inline]
    pub(in crate::play) fn footprints(&self) -> &[OnceLock<Footprint>] {
        &self.0.footprints
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Unit> {
        let shared = Arc::make_mut(&mut self.0);
        shared.footprints.fill_with(OnceLock::new);
        shared.units.iter_mut()
    }
}

impl Deref for Units {
    type Target = [Unit];

    #[inline]
    fn deref(&self) -> &[Unit] {
        &self.0.units
    }
}

impl Index<usize> for Units {
    type Output = Unit;

    #[inline]
    fn index(&self, index: usize) -> &Unit {
        &self.0.units[index]
    }
}

impl IndexMut<usize> for Units {
    fn index_mut(&mut self, index: usize) -> &mut Unit {
        let shared = Arc::make_mut(&mut self.0);
        shared.footprints[index].take();
        &mut shared.units[index]
    }
}

impl From<Vec<Unit>> for Units {
    fn from(units: Vec<Unit>) -> Units {
        Units(Arc::new(Shared { footprints: vec![OnceLock::new(); units.len()], units }))
    }
}

impl PartialEq for Units {
    fn eq(&self, other: &Units) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Serialize for Units {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}
