//! One unit's lines of fire to another.

use std::cell::{Cell, OnceCell, RefCell};

use smallvec::SmallVec;

use super::{Posts, Sightlines};
use crate::model::{Body, Cover, Kind, Length, Point, Segment, UnitId};
use crate::play::Board;

const MEN_AT_AN_OPENING: usize = 2;

type Ranges = SmallVec<[Option<Length>; 12]>;

/// What one unit can make out of another. Each part is worked out when it is first asked for, since
/// most callers want only one, and many want only to know of one man who has a shot.
pub struct Sighting<'a> {
    board: Board<'a>,
    firer: UnitId,
    pub target: UnitId,
    eyes: Posts<'a>,
    posts: Posts<'a>,
    lines: Sightlines<'a>,
    /// Of the firer's first so many models.
    ranges: RefCell<Ranges>,
    /// Whether a friend was in the way of any of those.
    is_masked: Cell<bool>,
    cover: OnceCell<Cover>,
}

impl Sighting<'_> {
    /// The range from one of the firer's models to the nearest model that it can fire at.
    #[inline]
    pub fn range(&self, model: usize) -> Option<Length> {
        let known = self.ranges.borrow().get(model).copied();
        known.unwrap_or_else(|| self.measure_up_to(model))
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
        self.is_masked.get()
    }

    /// A model is in cover if it is so from most of the shooters who see it, and the unit if most
    /// of its visible models are.
    pub fn cover(&self) -> Cover {
        *self.cover.get_or_init(|| self.board.shelter(self.target).unwrap_or_else(|| self.poll()))
    }

    fn measure_up_to(&self, model: usize) -> Option<Length> {
        let (Sighting { board, firer, eyes, .. }, mut ranges) = (self, self.ranges.borrow_mut());
        let count = eyes.points().len();
        let from = |eye: usize| self.measure(eyes.get(eye));
        if let Some(table) = board.real_table() {
            let models = board.unit(*firer).models.iter();
            *ranges = models.map(|it| table.range(*firer, it.man, self.target)).collect();
        } else if board.shelter(*firer).is_some() {
            *ranges = board.man_the_openings(*firer, (0..count).filter_map(from).collect());
        } else {
            for eye in ranges.len()..count.min(model + 1) {
                ranges.push(from(eye));
            }
        }
        ranges.get(model).copied().flatten()
    }

    fn measure(&self, (eye, own): (Point, Body)) -> Option<Length> {
        let is_clear = |post: Point| {
            let line = Segment(eye, post);
            let is_seen = !self.lines.is_blocked(line);
            let is_masked = is_seen && self.lines.is_masked(line);
            self.is_masked.set(self.is_masked.get() | is_masked);
            is_seen && !is_masked
        };
        // Once the nearest has been seen, the lines to most of the others need no tracing.
        let first = self.eyes.get(0).0;
        let nearest = self.posts.points().enumerate().min_by_key(|it| it.1.distance_squared(first));
        let nearest = nearest?.0;
        match &self.posts {
            Posts::Shared(points, body) => {
                let (later, sooner) = points.split_at(nearest);
                sooner.iter().chain(later).any(|&post| is_clear(post)).then(|| own.gap(*body))
            }
            Posts::Bases(bases) => {
                let (later, sooner) = bases.split_at(nearest);
                sooner.iter().chain(later).fold(None, |range, model| {
                    let is_nearer = range.is_none_or(|it| own.is_within(it - 1, model.body()));
                    if is_nearer && is_clear(model.at) {
                        Some(own.gap(model.body()))
                    } else {
                        range
                    }
                })
            }
        }
    }

    fn poll(&self) -> Cover {
        let Sighting { eyes, posts, lines, .. } = self;
        if let Some(table) = self.board.real_table() {
            return table.cover(self.target);
        }
        if lines.is_bare() && eyes.points().len() > 0 {
            return Cover::None;
        }
        let is_vehicle = self.board.kind(self.target) == Kind::Vehicle;
        let mut models = Poll::default();
        for (more_posts, post) in posts.points().enumerate().rev() {
            match self.cover_of(post) {
                Some(cover) => models.add(cover),
                None if is_vehicle => models.add(Cover::Hard),
                None => {}
            }
            if models.is_settled(more_posts, is_vehicle) {
                break;
            }
        }
        models.most(is_vehicle)
    }

    /// From most of the shooters who see it, if any do.
    fn cover_of(&self, post: Point) -> Option<Cover> {
        let (own, mut views) = (self.lines.cover_at(post), Poll::default());
        for (more_eyes, eye) in self.eyes.points().enumerate().rev() {
            let line = Segment(eye, post);
            if !self.lines.is_blocked(line) {
                if self.lines.is_best(own) {
                    return Some(own);
                }
                views.add(self.lines.cover_along(line, own));
            }
            if views.is_settled(more_eyes, false) {
                break;
            }
        }
        (views.all > 0).then(|| views.most(false))
    }
}

/// Counts how many of something are in each kind of cover.
#[derive(Clone, Copy, Default)]
struct Poll {
    all: u8,
    soft: u8,
    hard: u8,
}

impl Poll {
    fn add(&mut self, cover: Cover) {
        self.all += 1;
        self.soft += u8::from(cover >= Cover::Soft);
        self.hard += u8::from(cover >= Cover::Hard);
    }

    /// Whether `more` of them, however they turn out, would leave the result as it is.
    fn is_settled(self, more: usize, or_half: bool) -> bool {
        let (more, Poll { all, soft, hard }) = (more as u8, self);
        let least = Poll { all: all + more, ..self };
        let most = Poll { all: all + more, soft: soft + more, hard: hard + more };
        all >= more && all > 0 && least.most(or_half) == most.most(or_half)
    }

    /// The best cover that most of them have; with `or_half`, half is enough.
    fn most(self, or_half: bool) -> Cover {
        let enough = |count: u8| count > 0 && count * 2 + u8::from(or_half) > self.all;
        match (enough(self.hard), enough(self.soft)) {
            (true, _) => Cover::Hard,
            (_, true) => Cover::Soft,
            _ => Cover::None,
        }
    }
}

impl<'a> Board<'a> {
    /// The lines of fire from `firer` to `target`.
    pub fn sighting(self, firer: UnitId, target: UnitId) -> Sighting<'a> {
        let (mut eyes, posts) = (self.eyes(firer), self.silhouette(target));
        if let Posts::Bases([weapon, ..]) = eyes
            && self.profile(firer).team_weapon.is_some()
        {
            eyes = Posts::Bases(std::slice::from_ref(weapon));
        }
        let lines = self.sightlines(firer, Some(target), [eyes.bounds(), posts.bounds()]);
        let (ranges, is_masked, cover) = Default::default();
        Sighting { board: self, firer, target, eyes, posts, lines, ranges, is_masked, cover }
    }

    /// Gives each opening that has a shot to the two best-armed men not yet placed (BA-BLD-1).
    fn man_the_openings(self, unit: UnitId, openings: Vec<Length>) -> Ranges {
        let models = &self.unit(unit).models;
        let mut best_first: Vec<usize> = (0..models.len()).collect();
        if self.profile(unit).team_weapon.is_none() {
            best_first.sort_by_key(|&index| std::cmp::Reverse(self.firepower(unit, models[index])));
        }
        let places = openings.into_iter().flat_map(|range| [range; MEN_AT_AN_OPENING]);
        let mut ranges = SmallVec::from_elem(None, models.len());
        best_first.into_iter().zip(places).for_each(|(index, range)| ranges[index] = Some(range));
        ranges
    }
}
