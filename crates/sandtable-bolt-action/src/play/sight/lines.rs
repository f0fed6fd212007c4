//! What one line of sight passes through.

use smallvec::SmallVec;

use super::Posts;
use super::corridor::Corridor;
use crate::model::{
    Body, Bounds, Cover, INCH, Kind, Length, Piece, Point, ROUNDING, Segment, Terrain,
    TerrainEffects, UnitId,
};
use crate::play::{Board, Bodies, Cloud, MAN_RADIUS, Place};

/// A model whose centre is this near a piece of terrain is touching it, and ignores it as cover.
const TOUCHING: Length = INCH;
/// Direct fire may not pass this near a friend.
pub(super) const FRIENDLY_MARGIN: Length = INCH;
/// A model this far back from the edge of a hill is behind its crest.
const CREST: Length = 2 * INCH;

/// So few lines are as quick to trace one by one as to rule out together.
const FEW_LINES: usize = 6;

/// What lies between two units.
pub struct Sightlines<'a> {
    /// Those that might hide a model come first.
    pieces: SmallVec<[(TerrainEffects, &'a Piece); 6]>,
    hiders: usize,
    smoke: &'a [Cloud],
    bystanders: Vec<Bystander<'a>>,
    /// The best cover that any of it could give.
    best_cover: Cover,
}

/// Another unit, or a wreck.
struct Bystander<'a> {
    bounds: Bounds,
    bodies: Bodies<'a>,
    /// A vehicle hides what is behind it.
    hides: bool,
    /// It is one of the looker's other units, which it must not fire past.
    is_friend: bool,
    cover: Cover,
}

impl Bystander<'_> {
    /// Whether `line` passes within `margin` of any of its bodies that `counts`.
    #[inline]
    fn is_near(&self, margin: Length, line: Segment, counts: impl Fn(Body) -> bool) -> bool {
        line.enters(self.bounds.grown(margin + ROUNDING))
            && self.bodies.clone().any(|body| body.is_near(margin, line) && counts(body))
    }
}

impl Sightlines<'_> {
    pub fn is_blocked(&self, line: Segment) -> bool {
        let Segment(from, to) = line;
        let hides = |&(terrain, piece): &(TerrainEffects, &Piece)| match terrain.blocks_sight {
            _ if !line.enters(piece.bounds) => false,
            false => piece.meets(line),
            true if terrain.is_line() => piece.legs().any(|leg| {
                leg.meets(line) && [from, to].iter().all(|&end| !leg.passes_within(TOUCHING, end))
            }),
            true => !piece.contains(to) && !piece.contains(from) && piece.meets(line),
        };
        let across = |&cloud: &Cloud| {
            Body::from(cloud).is_near(0, line) && !cloud.contains(from) && !cloud.contains(to)
        };
        self.pieces[..self.hiders].iter().any(hides)
            || self.smoke.iter().any(across)
            || self.bystanders.iter().any(|it| it.hides && it.is_near(0, line, |_| true))
    }

    /// Whether one building or area plainly blocks every line from `eyes` to `posts`, which spares
    /// tracing them. It does so if none stands in it and its outline runs right across between them.
    pub(super) fn hide_all(&self, eyes: &Posts, posts: &Posts) -> bool {
        let (Some(eye), Some(post)) = (eyes.points().next(), posts.points().next()) else {
            return false;
        };
        if eyes.points().len() * posts.points().len() <= FEW_LINES {
            return false;
        }
        let (line, all) = (Segment(eye, post), || eyes.points().chain(posts.points()));
        let hiders = self.pieces[..self.hiders].iter().map(|it| it.1);
        let mut crossed = hiders.filter(|it| !it.terrain.is_line() && it.meets(line)).peekable();
        if crossed.peek().is_none() {
            return false;
        }
        let along = |point: Point| (post - eye).dot(point);
        let (near, far) = (eyes.points().map(along).max(), posts.points().map(along).min());
        let sides = || all().map(|point| line.side_of(point));
        let (left, right) = (sides().min(), sides().max());
        let runs_across = |piece: &Piece| {
            // Twice round, so that a run of corners may pass the first.
            let mut reached = [false; 2];
            piece.points.iter().chain(&piece.points).any(|&corner| {
                let (ahead, side) = (Some(along(corner)), Some(line.side_of(corner)));
                let is_between = near < ahead && ahead < far;
                reached = [reached[0] || side < left, reached[1] || side > right];
                reached = reached.map(|it| it && is_between);
                reached == [true; 2]
            })
        };
        crossed.any(|piece| runs_across(piece) && !all().any(|point| piece.contains(point)))
    }

    /// Whether there is nothing here that could hide or shield a model.
    pub(super) fn is_bare(&self) -> bool {
        self.hiders == 0 && self.best_cover == Cover::None
    }

    /// Whether a friend is too near the line to fire along it.
    pub fn is_masked(&self, line: Segment) -> bool {
        let mut friends = self.bystanders.iter().filter(|it| it.is_friend);
        friends.any(|it| it.is_near(FRIENDLY_MARGIN - 1, line, |_| true))
    }

    /// The cover of a model at the far end of an unblocked line.
    pub fn cover(&self, line: Segment) -> Cover {
        self.cover_along(line, self.cover_at(line.1))
    }

    /// The cover that a model stands in, wherever it is seen from.
    pub(super) fn cover_at(&self, at: Point) -> Cover {
        let around = self.pieces.iter().filter(|(terrain, piece)| {
            terrain.like != Terrain::Hill && !terrain.is_building() && piece.contains(at)
        });
        let smoked = self.smoke.iter().any(|cloud| cloud.contains(at)).then_some(Cover::Soft);
        around.map(|(terrain, _)| terrain.cover).chain(smoked).max().unwrap_or_default()
    }

    /// Whether no line could give better than `cover`.
    pub(super) fn is_best(&self, cover: Cover) -> bool {
        cover >= self.best_cover
    }

    /// The better of `best` and what an unblocked line passes on its way.
    pub(super) fn cover_along(&self, line: Segment, mut best: Cover) -> Cover {
        let Segment(from, to) = line;
        for &(terrain, piece) in &self.pieces {
            let shields = || match terrain.like {
                Terrain::Hill => {
                    piece.contains(to)
                        && !piece.contains(from)
                        && piece.contains(to.toward(from, CREST))
                }
                _ if terrain.is_building() => is_round_a_corner(piece, line),
                _ => is_behind(piece, line),
            };
            if cover_behind(terrain) > best && shields() {
                best = cover_behind(terrain);
            }
        }
        let is_apart = |body: Body| !body.is_within(TOUCHING, Body::point(from));
        for it in &self.bystanders {
            if it.cover > best && it.is_near(if it.hides { MAN_RADIUS } else { 0 }, line, is_apart)
            {
                best = it.cover;
            }
        }
        best
    }
}

/// What a model has from a piece that shields it: a crest and the corner of a building are hard.
#[inline]
fn cover_behind(terrain: TerrainEffects) -> Cover {
    if terrain.like == Terrain::Hill || terrain.is_building() { Cover::Hard } else { terrain.cover }
}

/// Whether `line` crosses a part of the piece that the looker is not touching.
fn is_behind(piece: &Piece, line: Segment) -> bool {
    if piece.terrain.is_line() {
        line.enters(piece.bounds)
            && piece.legs().any(|leg| leg.meets(line) && !leg.passes_within(TOUCHING, line.0))
    } else {
        piece.meets(line) && !piece.is_near(TOUCHING, Segment(line.0, line.0))
    }
}

/// Whether a corner of a building hides part of the base at the far end of `line`.
fn is_round_a_corner(building: &Piece, line: Segment) -> bool {
    let grazed = |&corner: &Point| {
        line.passes_within(MAN_RADIUS, corner) && !corner.is_within(2 * TOUCHING, line.0)
    };
    building.points.iter().any(grazed)
}

impl<'a> Board<'a> {
    /// Gathers the terrain and smoke that could matter to lines between two `ends`.
    pub fn bare_sightlines(self, ends: [Bounds; 2]) -> Sightlines<'a> {
        let corridor = Corridor::between(ends[0], ends[1]);
        let smoke = &self.position.smoke;
        let mut lines = Sightlines {
            pieces: SmallVec::new(),
            hiders: 0,
            smoke,
            bystanders: Vec::new(),
            best_cover: if smoke.is_empty() { Cover::None } else { Cover::Soft },
        };
        for (terrain, piece) in self.pieces_where(|bounds| corridor.meets(bounds)) {
            if terrain.cover == Cover::None && !terrain.blocks_sight {
                continue;
            }
            lines.best_cover = lines.best_cover.max(cover_behind(terrain));
            lines.pieces.push((terrain, piece));
            // Nothing is hidden from or by an area that it stands in.
            let holds_an_end = || ends.iter().any(|it| piece.encloses(it.grown(FRIENDLY_MARGIN)));
            if terrain.is_building() || terrain.blocks_sight && !holds_an_end() {
                let last = lines.pieces.len() - 1;
                lines.pieces.swap(lines.hiders, last);
                lines.hiders += 1;
            }
        }
        lines
    }

    /// The same with the units, for lines from `looker` to anything but `seen`.
    pub fn sightlines(
        self,
        looker: UnitId,
        seen: Option<UnitId>,
        ends: [Bounds; 2],
    ) -> Sightlines<'a> {
        let (corridor, mut lines) =
            (Corridor::between(ends[0], ends[1]), self.bare_sightlines(ends));
        for (other, bounds) in self.units_where(|bounds| corridor.meets(bounds)) {
            if other == looker || Some(other) == seen {
                continue;
            }
            let (hides, is_friend, cover) = match (self.place(other), self.side(other)) {
                (Place::Wrecked, _) => (false, false, Cover::Hard),
                (Place::Table, side) => match (self.kind(other), side == self.side(looker)) {
                    (Kind::Vehicle, is_friend) => (true, is_friend, Cover::Hard),
                    (_, true) => (false, true, Cover::None),
                    (_, false) => (false, false, Cover::Soft),
                },
                _ => continue,
            };
            lines.best_cover = lines.best_cover.max(cover);
            let bodies = self.bodies(other);
            lines.bystanders.push(Bystander { bounds, bodies, hides, is_friend, cover });
        }
        lines
    }
}
