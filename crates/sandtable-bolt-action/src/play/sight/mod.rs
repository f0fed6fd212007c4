//! Line of sight and cover, model to model (BA-LOS-1, BA-LOS-2). Lines join the centres of bases.

mod lines;
mod sighting;

pub use self::lines::Sightlines;
pub use self::sighting::Sighting;
use crate::model::{Body, Bounds, Cover, Facing, Hull, INCH, Point, Segment, UnitId};
use crate::play::{Board, Place};

/// A point that a unit looks from or is looked at.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub at: Point,
    /// What ranges to it are measured to.
    pub body: Body,
}

type Posts = Vec<Post>;

impl<'a> Board<'a> {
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

    fn between(
        self,
        looker: UnitId,
        seen: Option<UnitId>,
        eyes: &[Post],
        posts: &[Post],
    ) -> Sightlines<'a> {
        // A unit with no models has no lines of sight, so its bounds do not matter.
        let round = |posts: &[Post]| match posts {
            [] => Bounds::of([Point::default()]),
            _ => Bounds::of(posts.iter().map(|post| post.at)),
        };
        self.sightlines(looker, seen, [round(eyes), round(posts)])
    }

    fn sees_any(self, looker: UnitId, seen: Option<UnitId>, posts: &[Post]) -> bool {
        // Players at a real table name only what they can see.
        if self.is_real() {
            return true;
        }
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

    /// The cover of a unit that is indoors.
    pub fn shelter(self, unit: UnitId) -> Option<Cover> {
        let Place::Inside(room) = self.place(unit) else { return None };
        Some(self.building(room.building).terrain.cover)
    }
}
