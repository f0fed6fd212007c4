//! One unit's lines of fire to another.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::{Posts, Sightlines};
use crate::model::{Cover, Kind, Length, Segment, UnitId};
use crate::play::{Board, Place};

const MEN_AT_AN_OPENING: usize = 2;

type Ranges = SmallVec<[Option<Length>; 12]>;

/// What one unit can make out of another. Each part is worked out when it is first asked for, since
/// most callers want only one.
pub struct Sighting<'a> {
    board: Board<'a>,
    firer: UnitId,
    pub target: UnitId,
    eyes: Posts,
    posts: Posts,
    lines: Sightlines<'a>,
    /// With whether a friend was in the way of a shot.
    ranges: OnceCell<(Ranges, bool)>,
    cover: OnceCell<Cover>,
}

impl Sighting<'_> {
    /// For each of the firer's models, the range to the nearest model that it can fire at.
    pub fn ranges(&self) -> &[Option<Length>] {
        &self.ranges.get_or_init(|| self.measure()).0
    }

    pub fn nearest(&self) -> Option<Length> {
        self.ranges().iter().flatten().copied().min()
    }

    /// Whether a friend is in the way of a shot that some model would otherwise take.
    pub fn is_masked(&self) -> bool {
        self.ranges.get_or_init(|| self.measure()).1
    }

    /// A model is in cover if it is so from most of the shooters who see it, and the unit if most
    /// of its visible models are.
    pub fn cover(&self) -> Cover {
        *self.cover.get_or_init(|| self.board.shelter(self.target).unwrap_or_else(|| self.poll()))
    }

    fn measure(&self) -> (Ranges, bool) {
        let Sighting { board, firer, eyes, posts, lines, .. } = self;
        if let Some(table) = board.real_table() {
            let models = board.unit(*firer).models.iter();
            return (models.map(|it| table.range(*firer, it.man, self.target)).collect(), false);
        }
        let (mut ranges, mut masked) = (Ranges::new(), false);
        // Once the nearest has been seen, the lines to most of the others need no tracing.
        let from = eyes.first().map(|eye| eye.at).unwrap_or_default();
        let nearest = (0..posts.len()).min_by_key(|&it| posts[it].at.distance_squared(from));
        let (later, sooner) = posts.split_at(nearest.unwrap_or(0));
        // Every post of a vehicle or a building is at the one range.
        let is_one_body =
            board.kind(self.target) == Kind::Vehicle || board.shelter(self.target).is_some();
        for eye in eyes {
            let mut range = None;
            for post in sooner.iter().chain(later) {
                if range.is_some_and(|it| is_one_body || !eye.body.is_within(it - 1, post.body)) {
                    continue;
                }
                let line = Segment(eye.at, post.at);
                match lines.is_blocked(line) {
                    true => {}
                    false if lines.is_masked(line) => masked = true,
                    false => range = Some(eye.body.gap(post.body)),
                }
            }
            ranges.push(range);
        }
        if board.shelter(*firer).is_some() {
            ranges = board.man_the_openings(*firer, &ranges);
        }
        (ranges, masked)
    }

    fn poll(&self) -> Cover {
        let Sighting { eyes, posts, lines, .. } = self;
        if let Some(table) = self.board.real_table() {
            return table.cover(self.target);
        }
        if lines.is_bare() && !eyes.is_empty() {
            return Cover::None;
        }
        let is_vehicle = self.board.kind(self.target) == Kind::Vehicle;
        let mut models = Poll::default();
        for (more_posts, post) in posts.iter().enumerate().rev() {
            let mut views = Poll::default();
            for (more_eyes, eye) in eyes.iter().enumerate().rev() {
                let line = Segment(eye.at, post.at);
                if !lines.is_blocked(line) {
                    views.add(lines.cover(line));
                }
                if views.is_settled(more_eyes, false) {
                    break;
                }
            }
            if views.all > 0 {
                models.add(views.most(false));
            } else if is_vehicle {
                models.add(Cover::Hard);
            }
            if models.is_settled(more_posts, is_vehicle) {
                break;
            }
        }
        models.most(is_vehicle)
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
        if self.profile(firer).team_weapon.is_some() && self.place(firer) == Place::Table {
            eyes.truncate(1);
        }
        let lines = self.between(firer, Some(target), &eyes, &posts);
        let (ranges, cover) = (OnceCell::new(), OnceCell::new());
        Sighting { board: self, firer, target, eyes, posts, lines, ranges, cover }
    }

    /// Gives each opening that has a shot to the two best-armed men not yet placed (BA-BLD-1).
    fn man_the_openings(self, unit: UnitId, openings: &[Option<Length>]) -> Ranges {
        let models = &self.unit(unit).models;
        let mut best_first: Vec<usize> = (0..models.len()).collect();
        if self.profile(unit).team_weapon.is_none() {
            best_first.sort_by_key(|&index| std::cmp::Reverse(self.firepower(unit, models[index])));
        }
        let places = openings.iter().flatten().flat_map(|&range| [range; MEN_AT_AN_OPENING]);
        let mut ranges = SmallVec::from_elem(None, models.len());
        best_first.into_iter().zip(places).for_each(|(index, range)| ranges[index] = Some(range));
        ranges
    }
}
