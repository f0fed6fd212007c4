//! Every unit of a battle, in a form that is cheap to copy and quick to measure.

use std::fmt;
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

use super::{Measures, Model, Place, Unit};
use crate::model::Facing;

/// Copies share their units until one changes any, so a view costs next to nothing.
///
/// What has been measured between them is kept. Every way of changing a unit goes through here and
/// forgets what it might have altered, so none of it is ever out of date.
#[derive(Clone, Deserialize)]
#[serde(from = "Vec<Unit>")]
pub struct Units {
    units: Arc<[Unit]>,
    measures: Arc<Measures>,
}

impl Units {
    #[inline]
    pub(in crate::play) fn measures(&self) -> &Measures {
        &self.measures
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Unit> {
        self.measures = Arc::new(Measures::for_units(self.units.len()));
        Arc::make_mut(&mut self.units).iter_mut()
    }

    /// As indexing, but the measures are kept if the unit is left standing as it was.
    pub fn edit(&mut self, index: usize) -> Editing<'_> {
        let unit = &mut Arc::make_mut(&mut self.units)[index];
        let (models, pose) = (SmallVec::from_slice(&unit.models), pose(unit));
        Editing { unit, index, models, pose, measures: &mut self.measures }
    }
}

pub struct Editing<'a> {
    unit: &'a mut Unit,
    index: usize,
    /// As they were.
    models: SmallVec<[Model; 12]>,
    pose: Pose,
    measures: &'a mut Arc<Measures>,
}

/// All but its models that any measure of a unit depends on.
type Pose = (Option<Place>, Facing, Option<u8>);

fn pose(unit: &Unit) -> Pose {
    (Some(unit.place).filter(|it| !it.is_waiting_to_arrive()), unit.facing, unit.loophole)
}

impl Drop for Editing<'_> {
    fn drop(&mut self) {
        if pose(self.unit) != self.pose || self.unit.models != self.models {
            Arc::make_mut(self.measures).forget(self.index);
        }
    }
}

impl Deref for Editing<'_> {
    type Target = Unit;

    fn deref(&self) -> &Unit {
        self.unit
    }
}

impl DerefMut for Editing<'_> {
    fn deref_mut(&mut self) -> &mut Unit {
        self.unit
    }
}

impl Deref for Units {
    type Target = [Unit];

    #[inline]
    fn deref(&self) -> &[Unit] {
        &self.units
    }
}

impl Index<usize> for Units {
    type Output = Unit;

    #[inline]
    fn index(&self, index: usize) -> &Unit {
        &self.units[index]
    }
}

impl IndexMut<usize> for Units {
    fn index_mut(&mut self, index: usize) -> &mut Unit {
        Arc::make_mut(&mut self.measures).forget(index);
        &mut Arc::make_mut(&mut self.units)[index]
    }
}

impl From<Vec<Unit>> for Units {
    fn from(units: Vec<Unit>) -> Units {
        Units { measures: Arc::new(Measures::for_units(units.len())), units: units.into() }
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
