//! What the players have said of their table, as the rules read it.

use std::sync::{Arc as Shared, Mutex, PoisonError};

use sandtable_core::own_rules::Test;
use sandtable_core::scoring::Deed;
use sandtable_core::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::enquiry::MOST_FLOORS;
use super::{Crowd, Engagement, Enquiry, Finding};
use crate::model::{Arc, Award, Cover, Kind, LONGEST_TABLE, Length, MOST_MEN, UnitId};
use crate::play::Board;

/// A finding holds for one scene, which lasts from one order, move or shot to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    pub scene: u32,
    pub enquiry: Enquiry,
    pub finding: Finding,
}

/// Stands in for the board. To an enquiry that has no finding it gives the plainest answer, and
/// notes it as [`unanswered`](Self::unanswered), so that the caller can see whether it mattered.
/// Findings are kept within bounds as they are read, since anyone can edit an exported file.
#[derive(Clone, Debug, Default)]
pub struct RealTable {
    scene: u32,
    told: Vec<Told>,
    /// The shots that were declared in this scene.
    pub(super) engagements: Vec<Engagement>,
    /// For each of the mission's awards, how often the players say that each side meets it.
    pub tallies: Vec<BySide<u8>>,
    /// Shared with every copy, since rules try things out on copies of the position.
    unanswered: Shared<Mutex<Vec<(u32, Enquiry)>>>,
}

/// What has been said of a table is no part of the position.
impl PartialEq for RealTable {
    fn eq(&self, other: &RealTable) -> bool {
        self.tallies == other.tallies
    }
}

impl RealTable {
    pub fn new(told: Vec<Told>, tallies: Vec<BySide<u8>>) -> RealTable {
        RealTable { told, tallies, ..RealTable::default() }
    }

    /// Each with its scene, in the order that they were first made.
    pub fn unanswered(&self) -> Vec<(u32, Enquiry)> {
        self.unanswered.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn next_scene(&mut self) {
        self.scene += 1;
        self.engagements.clear();
    }

    /// The same, when nobody has moved, so that what was measured still holds.
    pub(super) fn next_scene_in_place(&mut self) {
        let lasts = |it: &&Told| {
            it.scene == self.scene
                && matches!(it.enquiry, Enquiry::Within(..) | Enquiry::EnemyWithin(..))
        };
        let lasting: Vec<Told> = self.told.iter().filter(lasts).cloned().collect();
        self.next_scene();
        lasting.into_iter().for_each(|it| self.tell(it.enquiry, it.finding));
    }

    pub(super) fn tell(&mut self, enquiry: Enquiry, finding: Finding) {
        self.told.push(Told { scene: self.scene, enquiry, finding });
    }

    #[cold]
    fn find(&self, enquiry: Enquiry) -> Option<&Finding> {
        let found = self.told.iter().find(|it| it.scene == self.scene && it.enquiry == enquiry);
        let mut unanswered = self.unanswered.lock().unwrap_or_else(PoisonError::into_inner);
        let asked = (self.scene, enquiry);
        if found.is_none() && !unanswered.contains(&asked) {
            unanswered.push(asked);
        }
        found.map(|told| &told.finding)
    }

    pub(in crate::play) fn is(&self, enquiry: Enquiry) -> bool {
        self.find(enquiry) == Some(&Finding::Is(true))
    }

    pub(in crate::play) fn has(&self, crowd: Crowd, unit: UnitId) -> bool {
        matches!(self.find(Enquiry::Which(crowd)), Some(Finding::Units(all)) if all.contains(&unit))
    }

    /// The range for one of `firer`'s men, or for its gun or hull, if he has a shot.
    pub(in crate::play) fn range(
        &self,
        firer: UnitId,
        man: Option<u8>,
        target: UnitId,
    ) -> Option<Length> {
        let declared = self.engagements.iter().filter(|it| it.target == target);
        let own = declared.flat_map(|it| &it.men).find(|(other, _)| Some(*other) == man);
        let range = match (own, self.find(Enquiry::Range(firer, target))) {
            (Some(&(_, range)), _) | (None, Some(&Finding::Range(range))) => range,
            _ => None,
        };
        range.map(|range| range.clamp(0, 2 * LONGEST_TABLE))
    }

    pub(in crate::play) fn lacks_loaders(&self) -> bool {
        self.engagements.iter().any(|it| it.no_loader)
    }

    pub(in crate::play) fn cover(&self, unit: UnitId) -> Cover {
        match self.find(Enquiry::Cover(unit)) {
            Some(&Finding::Cover(cover)) => cover,
            _ => Cover::None,
        }
    }

    pub(in crate::play) fn arc(&self, unit: UnitId) -> Arc {
        match self.find(Enquiry::Arc(unit)) {
            Some(&Finding::Arc(arc)) => arc,
            _ => Arc::Front,
        }
    }

    pub(in crate::play) fn floors(&self, unit: UnitId) -> (u8, u8) {
        match self.find(Enquiry::Floors(unit)) {
            Some(&Finding::Floors(floor, top)) if floor <= top && top < MOST_FLOORS => (floor, top),
            _ => (0, 0),
        }
    }

    pub(in crate::play) fn men_under(&self, unit: UnitId, he: u8, templates: u8) -> u8 {
        match self.find(Enquiry::UnderTemplates { unit, he, templates }) {
            Some(&Finding::Men(men)) => men.clamp(1, MOST_MEN as u8),
            _ => 1,
        }
    }

    pub(in crate::play) fn is_in_terrain(&self, unit: UnitId, test: &Test) -> bool {
        let is_in = |ids: &[String]| self.is(Enquiry::InTerrain(unit, ids.into()));
        !test.ids().is_empty() && is_in(test.ids()) || test.flag(is_in(&[]))
    }
}

impl<'a> Board<'a> {
    #[inline]
    pub fn real_table(self) -> Option<&'a RealTable> {
        self.position.real_table.as_deref()
    }

    #[inline]
    pub fn is_real(self) -> bool {
        self.position.real_table.is_some()
    }

    /// Whether it has anything on the table to measure from.
    pub(in crate::play) fn is_present(self, unit: UnitId) -> bool {
        self.bodies(unit).next().is_some()
    }

    /// The units of `crowd`, on a real table.
    pub(in crate::play) fn crowd(self, crowd: Crowd) -> Vec<UnitId> {
        let is_in = |unit: &UnitId| self.real_table().is_some_and(|table| table.has(crowd, *unit));
        self.candidates(crowd).into_iter().filter(is_in).collect()
    }

    /// As [`shelter`](Board::shelter), on a real table.
    pub(in crate::play) fn told_shelter(self, unit: UnitId) -> Option<Cover> {
        let table = self.real_table().filter(|_| self.kind(unit) != Kind::Vehicle)?;
        Some(table.cover(unit)).filter(|cover| cover.is_indoors())
    }

    /// How often the players say that `side` meets `award`, if it is for them to say.
    pub(in crate::play) fn tally(self, award: &Award, side: Side) -> Option<u8> {
        let table = self.real_table().filter(|_| is_tallied(award))?;
        let index = self.setup.victory().scoring.iter().position(|it| std::ptr::eq(it, award))?;
        Some(table.tallies.get(index).map_or(0, |tally| tally[side]))
    }

    pub(super) fn has_tallies(self) -> bool {
        self.setup.victory().scoring.iter().any(is_tallied)
    }
}

/// Kills, exits and demolitions pass through the referee's hands.
pub(super) fn is_tallied(award: &Award) -> bool {
    !matches!(award.deed, Deed::Kill | Deed::Exit | Deed::Base)
}
