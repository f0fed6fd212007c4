//! One unit's lines of fire to another.

use std::cell::{Cell, OnceCell, RefCell};

use super::{Posts, Sightlines};
use crate::model::{Cover, Kind, Length, Point, Segment, UnitId};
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

/// What it takes to trace lines between the two.
struct Vantage<'a> {
    eyes: Posts<'a>,
    posts: Posts<'a>,
    lines: Sightlines<'a>,
    /// The post that is nearest to the first eye.
    nearest: usize,
    is_masked: Cell<bool>,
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
        self.vantage.get_or_init(|| {
            let (mut eyes, posts) = (board.eyes(firer), board.silhouette(target));
            if let Posts::Bases([weapon, ..]) = eyes
                && board.profile(firer).team_weapon.is_some()
            {
                eyes = Posts::Bases(std::slice::from_ref(weapon));
            }
            let lines = board.sightlines(firer, Some(target), [eyes.bounds(), posts.bounds()]);
            let first = eyes.points().next().unwrap_or_default();
            let nearest = posts.points().enumerate().min_by_key(|it| it.1.distance_squared(first));
            let nearest = nearest.map_or(0, |it| it.0);
            Box::new(Vantage { eyes, posts, lines, nearest, is_masked: Cell::new(false) })
        })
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
        let eyes = vantage.eyes.points().len();
        if board.shelter(*firer).is_some() {
            let openings = (0..eyes).filter_map(|eye| vantage.measure(eye)).collect();
            board.man_the_openings(*firer, openings).into_iter().for_each(|it| traced.push(it));
        } else if traced.measured == 0 && vantage.lines.hide_all(&vantage.eyes, &vantage.posts) {
            traced.measured = models.len();
        }
        for eye in traced.measured..models.len().min(last + 1) {
            traced.push((eye < eyes).then(|| vantage.measure(eye)).flatten());
        }
        traced.is_masked |= vantage.is_masked.get();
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

impl Vantage<'_> {
    fn measure(&self, eye: usize) -> Option<Length> {
        let (eye, own) = self.eyes.get(eye);
        let is_clear = |post: Point| {
            let line = Segment(eye, post);
            let is_seen = !self.lines.is_blocked(line);
            let is_masked = is_seen && self.lines.is_masked(line);
            self.is_masked.set(self.is_masked.get() | is_masked);
            is_seen && !is_masked
        };
        // Once the nearest has been seen, the lines to most of the others need no tracing.
        match &self.posts {
            Posts::Shared(points, body) => {
                let (later, sooner) = points.split_at(self.nearest);
                sooner.iter().chain(later).any(|&post| is_clear(post)).then(|| own.gap(*body))
            }
            Posts::Bases(bases) => {
                let (later, sooner) = bases.split_at(self.nearest);
                sooner.iter().chain(later).fold(None, |range, model| {
                    let body = model.body();
                    let is_nearer = range.is_none_or(|it| own.is_within(it - 1, body));
                    if is_nearer && is_clear(model.at) { Some(own.gap(body)) } else { range }
                })
            }
        }
    }

    fn poll(&self, is_vehicle: bool) -> Cover {
        if self.lines.is_bare() && self.eyes.points().len() > 0 {
            return Cover::None;
        }
        let mut models = Poll::default();
        for (more_posts, post) in self.posts.points().enumerate().rev() {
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
