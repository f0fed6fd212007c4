//! Line of sight and cover, model to model (BA-LOS-1, BA-LOS-2). Lines join the centres of bases.

use smallvec::SmallVec;

use crate::field::Field;
use crate::geometry::{Body, Bounds, Facing, Hull, INCH, Length, Point, Segment};
use crate::setup::{Cover, Kind, Piece, Terrain, UnitId};
use crate::state::{Cloud, MAN_RADIUS, Place};

/// A model whose centre is this near a piece of terrain is touching it, and ignores it as cover.
const TOUCHING: Length = INCH;
/// Direct fire may not pass this near a friend.
const FRIENDLY_MARGIN: Length = INCH;
/// A model this far back from the edge of a hill is behind its crest.
const CREST: Length = 2 * INCH;
const MEN_AT_AN_OPENING: usize = 2;

/// A point that a unit looks from or is looked at.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub at: Point,
    /// What ranges to it are measured to.
    pub body: Body,
}

type Posts = SmallVec<[Post; 12]>;

/// What lies between two units.
pub struct Sightlines<'a> {
    pieces: SmallVec<[(Terrain, &'a Piece); 8]>,
    smoke: &'a [Cloud],
    vehicles: SmallVec<[Body; 2]>,
    wrecks: SmallVec<[Body; 1]>,
    /// The looker's other units, which it must not fire past.
    friends: SmallVec<[Body; 8]>,
    /// Other men, who give soft cover.
    screen: SmallVec<[Body; 8]>,
}

impl Sightlines<'_> {
    pub fn is_blocked(&self, line: Segment) -> bool {
        let Segment(from, to) = line;
        let by_terrain = self.pieces.iter().any(|&(terrain, piece)| match terrain {
            Terrain::Woods | Terrain::Hill => {
                piece.meets(line) && !piece.contains(from) && !piece.contains(to)
            }
            _ => terrain.is_building() && piece.meets(line),
        });
        let across = |&cloud: &Cloud| {
            Body::from(cloud).is_near(0, line) && !cloud.contains(from) && !cloud.contains(to)
        };
        by_terrain
            || self.smoke.iter().any(across)
            || self.vehicles.iter().any(|hull| hull.is_near(0, line))
    }

    /// Whether a friend is too near the line to fire along it.
    pub fn is_masked(&self, line: Segment) -> bool {
        self.friends.iter().any(|friend| friend.is_near(FRIENDLY_MARGIN - 1, line))
    }

    /// The cover of a model at the far end of an unblocked line.
    pub fn cover(&self, line: Segment) -> Cover {
        let Segment(from, to) = line;
        let of_piece = |&(terrain, piece): &(Terrain, &Piece)| match terrain {
            Terrain::Hill => {
                let behind_crest = piece.contains(to)
                    && !piece.contains(from)
                    && piece.contains(to.toward(from, CREST));
                if behind_crest { Cover::Hard } else { Cover::None }
            }
            _ if terrain.is_building() && is_round_a_corner(piece, line) => Cover::Hard,
            _ if terrain.is_building() || terrain.cover() == Cover::None => Cover::None,
            _ if piece.contains(to) || is_behind(piece, line) => terrain.cover(),
            _ => Cover::None,
        };
        let behind = |bodies: &[Body], margin: Length| {
            bodies.iter().any(|body| {
                body.is_near(margin, line) && !body.is_within(TOUCHING, Body::point(from))
            })
        };
        let hard = behind(&self.wrecks, 0) || behind(&self.vehicles, MAN_RADIUS);
        let soft = || self.smoke.iter().any(|cloud| cloud.contains(to)) || behind(&self.screen, 0);
        match self.pieces.iter().map(of_piece).max().unwrap_or_default() {
            _ if hard => Cover::Hard,
            Cover::None if soft() => Cover::Soft,
            cover => cover,
        }
    }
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

/// What one unit can make out of another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sighting {
    /// For each of the looker's models, the range to the nearest model that it can fire at.
    pub ranges: SmallVec<[Option<Length>; 12]>,
    pub cover: Cover,
    /// Whether a friend is in the way of some shot.
    pub masked: bool,
}

impl Sighting {
    pub fn nearest(&self) -> Option<Length> {
        self.ranges.iter().flatten().copied().min()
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

impl<'a> Field<'a> {
    /// Where a unit looks from: each model, or each opening of its building.
    pub fn eyes(self, unit: UnitId) -> Posts {
        let state = self.unit(unit);
        match state.place {
            Place::Table => state
                .models
                .iter()
                .map(|&it| Post { at: it.at, body: self.body_of(unit, it) })
                .collect(),
            Place::Inside(room) => {
                let building = self.building(room.building);
                // Just outside, so that the building does not block its own windows.
                let post = |(at, outward): (Point, Facing)| Post {
                    at: at + outward.step(50),
                    body: building.body(),
                };
                building.openings(state.loophole).map(post).collect()
            }
            _ => Posts::new(),
        }
    }

    /// Where a unit can be seen. A vehicle shows at its four corners and its middle.
    fn silhouette(self, unit: UnitId) -> Posts {
        match self.hull(unit).filter(|_| self.is_fielded(unit)) {
            None => self.eyes(unit),
            Some(hull) => {
                let corners =
                    Hull { length: hull.length - INCH / 2, width: hull.width - INCH / 2, ..hull }
                        .corners();
                corners
                    .into_iter()
                    .chain([hull.centre])
                    .map(|at| Post { at, body: hull.into() })
                    .collect()
            }
        }
    }

    /// Gathers what could matter to lines within `area`, from `looker` to anything but `seen`.
    pub fn sightlines(self, looker: UnitId, seen: Option<UnitId>, area: Bounds) -> Sightlines<'a> {
        let area = area.grown(FRIENDLY_MARGIN);
        let matters = |&(terrain, piece): &(Terrain, &Piece)| {
            (terrain.cover() != Cover::None || terrain == Terrain::Hill) && piece.bounds.meets(area)
        };
        let mut lines = Sightlines {
            pieces: self.pieces().filter(matters).collect(),
            smoke: &self.position.smoke,
            vehicles: SmallVec::new(),
            wrecks: SmallVec::new(),
            friends: SmallVec::new(),
            screen: SmallVec::new(),
        };
        for other in self.setup.unit_ids().filter(|&other| other != looker && Some(other) != seen) {
            let bodies = self.bodies(other).filter(|body| body.bounds().meets(area));
            let is_friend = self.side(other) == self.side(looker);
            match (self.place(other), self.kind(other)) {
                (Place::Wrecked, _) => lines.wrecks.extend(bodies.clone()),
                (Place::Table, Kind::Vehicle) => lines.vehicles.extend(bodies.clone()),
                (Place::Table, _) if !is_friend => lines.screen.extend(bodies.clone()),
                _ => {}
            }
            if is_friend && self.place(other) == Place::Table {
                lines.friends.extend(bodies);
            }
        }
        lines
    }

    fn between(
        self,
        looker: UnitId,
        seen: Option<UnitId>,
        eyes: &[Post],
        posts: &[Post],
    ) -> Sightlines<'a> {
        self.sightlines(looker, seen, Bounds::of(eyes.iter().chain(posts).map(|post| post.at)))
    }

    fn sees_any(self, looker: UnitId, seen: Option<UnitId>, posts: &[Post]) -> bool {
        let eyes = self.eyes(looker);
        let lines = self.between(looker, seen, &eyes, posts);
        eyes.iter().any(|eye| posts.iter().any(|post| !lines.is_blocked(Segment(eye.at, post.at))))
    }

    pub fn sees(self, looker: UnitId, seen: UnitId) -> bool {
        self.sees_any(looker, Some(seen), &self.silhouette(seen))
    }

    pub fn sees_point(self, looker: UnitId, at: Point) -> bool {
        self.sees_any(looker, None, &[Post { at, body: Body::point(at) }])
    }

    pub fn enemies_in_sight(self, unit: UnitId) -> impl Iterator<Item = UnitId> + use<'a> {
        self.fielded(!self.side(unit)).filter(move |&enemy| self.sees(unit, enemy))
    }

    /// Looks along every line of fire from `firer` to `target`.
    ///
    /// A model is in cover if it is so from most of the shooters who see it, and the unit if most
    /// of its visible models are.
    pub fn sighting(self, firer: UnitId, target: UnitId) -> Sighting {
        let (mut eyes, posts) = (self.eyes(firer), self.silhouette(target));
        if self.profile(firer).team_weapon.is_some() && self.place(firer) == Place::Table {
            eyes.truncate(1);
        }
        let lines = self.between(firer, Some(target), &eyes, &posts);
        let is_vehicle = self.kind(target) == Kind::Vehicle;
        let mut sighting =
            Sighting { ranges: SmallVec::from_elem(None, eyes.len()), ..Sighting::default() };
        let mut models = Poll::default();
        for post in &posts {
            let mut views = Poll::default();
            for (eye, range) in eyes.iter().zip(&mut sighting.ranges) {
                let line = Segment(eye.at, post.at);
                if lines.is_blocked(line) {
                    continue;
                }
                views.add(lines.cover(line));
                if lines.is_masked(line) {
                    sighting.masked = true;
                } else {
                    let gap = eye.body.gap(post.body);
                    *range = Some(range.map_or(gap, |nearest| nearest.min(gap)));
                }
            }
            if views.all > 0 {
                models.add(views.most(false));
            } else if is_vehicle {
                models.add(Cover::Hard);
            }
        }
        sighting.cover = self.shelter(target).unwrap_or(models.most(is_vehicle));
        if self.shelter(firer).is_some() {
            sighting.ranges = self.man_the_openings(firer, &sighting.ranges);
        }
        sighting
    }

    /// The cover of a unit that is indoors.
    pub fn shelter(self, unit: UnitId) -> Option<Cover> {
        let Place::Inside(room) = self.place(unit) else { return None };
        Some(self.building(room.building).terrain.cover())
    }

    /// Gives each opening that has a shot to the two best-armed men not yet placed (BA-BLD-1).
    fn man_the_openings(
        self,
        unit: UnitId,
        openings: &[Option<Length>],
    ) -> SmallVec<[Option<Length>; 12]> {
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
