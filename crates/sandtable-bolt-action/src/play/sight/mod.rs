//! Line of sight and cover, model to model (BA-LOS-1, BA-LOS-2). Lines join the centres of bases.

mod corridor;
mod lines;
mod posts;
mod sighting;
mod vantage;

use smallvec::smallvec;

pub use self::lines::Sightlines;
use self::posts::Posts;
pub use self::sighting::Sighting;
use crate::model::{Body, Cover, Point, Segment, UnitId};
use crate::play::{Board, Place};

impl<'a> Board<'a> {
    fn sees_any(self, looker: UnitId, seen: Option<UnitId>, posts: &Posts) -> bool {
        let eyes = self.eyes(looker);
        let lines = self.sightlines(looker, seen, [eyes.bounds(), posts.bounds()]);
        let sees = |eye| posts.points().any(|post| !lines.is_blocked(Segment(eye, post)));
        !lines.hide_all(&eyes, posts) && eyes.points().any(sees)
    }

    /// Players at a real table name only what they can see.
    pub fn sees(self, looker: UnitId, seen: UnitId) -> bool {
        let trace = || self.sees_any(looker, Some(seen), &self.silhouette(seen));
        self.is_real()
            || self.position.traced((looker, seen), |it| *it.is_seen.get_or_insert_with(trace))
    }

    pub fn sees_point(self, looker: UnitId, at: Point) -> bool {
        self.is_real()
            || self.sees_any(looker, None, &Posts::Shared(smallvec![at], Body::point(at)))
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
