//! One unit's lines of fire to another.

use std::cell::{OnceCell, RefCell};

use super::vantage::Vantage;
use crate::model::{Cover, Kind, Length, UnitId};
use crate::play::{Board, Traced};

const MEN_AT_AN_OPENING: usize = 2;

/// What one unit can make out of another. Each part is worked out when it is first asked for, since
/// many callers want only to know of one man who has a shot. The position keeps it until something
/// moves, since a shot is looked at many times between the order and the dice.
pub struct Sighting<'a> {
    board: Board<'a>,
    firer: UnitId,
    pub target: UnitId,
    traced: RefCell<Traced>,
    vantage: OnceCell<Box<Vantage<'a>>>,
}

impl<'a> Sighting<'a> {
    /// The range from one of the firer's models to the nearest model that it can fire at.
    #[inline]
    pub fn range(&self, model: usize) -> Option<Length> {
        if self.traced.borrow().measured <= model {
            self.measure_up_to(model);
        }
        self.traced.borrow().range(model)
    }

    /// The same for each model.
    pub fn ranges(&self) -> impl Iterator<Item = Option<Length>> {
        (0..self.board.unit(self.firer).models.len()).map(|model| self.range(model))
    }

    pub fn nearest(&self) -> Option<Length> {
        self.ranges().flatten().min()
    }

    /// Whether a friend is in the way of a shot that some model would otherwise take.
    pub fn is_masked(&self) -> bool {
        self.ranges().for_each(drop);
        self.traced.borrow().is_masked
    }

    /// A model is in cover if it is so from most of the shooters who see it, and the unit if most
    /// of its visible models are.
    pub fn cover(&self) -> Cover {
        let Sighting { board, target, .. } = *self;
        let work_out = || match (board.shelter(target), board.real_table()) {
            (Some(shelter), _) => shelter,
            (None, Some(table)) => table.cover(target),
            (None, None) => self.vantage().poll(board.kind(target) == Kind::Vehicle),
        };
        *self.traced.borrow_mut().cover.get_or_insert_with(work_out)
    }

    fn vantage(&self) -> &Vantage<'a> {
        let Sighting { board, firer, target, .. } = *self;
        self.vantage.get_or_init(|| Box::new(Vantage::new(board, firer, target)))
    }

    fn measure_up_to(&self, last: usize) {
        let (Sighting { board, firer, .. }, mut traced) = (self, self.traced.borrow_mut());
        let models = &board.unit(*firer).models;
        if traced.measured >= models.len() {
            return;
        }
        if let Some(table) = board.real_table() {
            return models
                .iter()
                .for_each(|it| traced.push(table.range(*firer, it.man, self.target)));
        }
        let vantage = self.vantage();
        let eyes = vantage.eyes();
        if board.shelter(*firer).is_some() {
            let openings = (0..eyes).filter_map(|eye| vantage.measure(eye)).collect();
            board.man_the_openings(*firer, openings).into_iter().for_each(|it| traced.push(it));
        } else if traced.measured == 0 && vantage.is_plainly_hidden() {
            traced.measured = models.len();
        }
        for eye in traced.measured..models.len().min(last + 1) {
            traced.push((eye < eyes).then(|| vantage.measure(eye)).flatten());
        }
        traced.is_masked |= vantage.is_masked();
    }
}

impl Drop for Sighting<'_> {
    fn drop(&mut self) {
        if self.vantage.get().is_some() {
            let own = self.traced.get_mut();
            self.board.position.traced((self.firer, self.target), |kept| {
                own.is_seen = kept.is_seen;
                *kept = *own;
            });
        }
    }
}

impl<'a> Board<'a> {
    /// The lines of fire from `firer` to `target`.
    pub fn sighting(self, firer: UnitId, target: UnitId) -> Sighting<'a> {
        // At a real table the players are asked, and the models' points mean nothing.
        let kept = (!self.is_real()).then(|| self.position.traced((firer, target), |it| *it));
        let traced = kept.unwrap_or_default().into();
        Sighting { board: self, firer, target, traced, vantage: OnceCell::new() }
    }

    /// Gives each opening that has a shot to the two best-armed men not yet placed (BA-BLD-1).
    fn man_the_openings(self, unit: UnitId, openings: Vec<Length>) -> Vec<Option<Length>> {
        let models = &self.unit(unit).models;
        let mut best_first: Vec<usize> = (0..models.len()).collect();
        if self.profile(unit).team_weapon.is_none() {
            best_first.sort_by_key(|&index| std::cmp::Reverse(self.firepower(unit, models[index])));
        }
        let places = openings.into_iter().flat_map(|range| [range; MEN_AT_AN_OPENING]);
        let mut ranges = vec![None; models.len()];
        best_first.into_iter().zip(places).for_each(|(index, range)| ranges[index] = Some(range));
        ranges
    }
}
