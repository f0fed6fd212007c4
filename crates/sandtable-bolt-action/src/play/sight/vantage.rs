//! Tracing the lines from one unit's models to another's, for range and for cover.

use std::cell::Cell;

use super::{Posts, Sightlines};
use crate::model::{Cover, Length, Point, Segment, UnitId};
use crate::play::Board;

pub(super) struct Vantage<'a> {
    eyes: Posts<'a>,
    posts: Posts<'a>,
    lines: Sightlines<'a>,
    /// The post that is nearest to the first eye.
    nearest: usize,
    is_masked: Cell<bool>,
}

impl<'a> Vantage<'a> {
    pub fn new(board: Board<'a>, firer: UnitId, target: UnitId) -> Vantage<'a> {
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
        Vantage { eyes, posts, lines, nearest, is_masked: Cell::new(false) }
    }

    pub fn eyes(&self) -> usize {
        self.eyes.points().len()
    }

    pub fn is_plainly_hidden(&self) -> bool {
        self.lines.hide_all(&self.eyes, &self.posts)
    }

    /// Whether a friend was in the way of any line that has been measured.
    pub fn is_masked(&self) -> bool {
        self.is_masked.get()
    }

    /// The range from one eye to the nearest model that it can fire at.
    pub fn measure(&self, eye: usize) -> Option<Length> {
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

    pub fn poll(&self, is_vehicle: bool) -> Cover {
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
