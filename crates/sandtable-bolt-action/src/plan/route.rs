//! The shortest legal path for one man, round whatever is in his way.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::detours::{Detours, Wanted};
use crate::model::{Facing, INCH, Length, Path, Point, Segment};
use crate::play::{Course, Gate, Pace};

/// A move that stops this far short has gone as far as it can.
const NEAR_ENOUGH: Length = INCH / 8;

/// How many of the corners nearest to a goal that cannot be reached are pressed on from.
const LAST_RESORTS: usize = 4;

/// A place that a man can get to, and how.
#[derive(Clone, Debug)]
pub struct Waypoint {
    pub path: Path,
    pub(super) length: Length,
    pub pace: Pace,
}

impl Waypoint {
    pub fn end(&self) -> Point {
        self.path[self.path.len() - 1]
    }
}

pub struct Router<'a> {
    pub course: Course<'a>,
    /// Keeps to roads, for their longer move.
    pub(super) by_road: bool,
    pub(super) corners: OnceCell<Vec<Point>>,
    /// The pace along each leg that a search has walked, by its ends and the radius of the base.
    pub(super) legs: RefCell<FxHashMap<(Point, Point, Length), Option<Pace>>>,
    /// For a gun and for a man.
    gates: [OnceCell<Vec<Gate>>; 2],
}

impl<'a> Router<'a> {
    pub fn new(course: Course<'a>) -> Router<'a> {
        let (corners, legs, gates) = Default::default();
        Router { course, by_road: false, corners, legs, gates }
    }

    pub fn by_road(&self) -> Router<'a> {
        Router { by_road: true, ..Router::new(self.course.clone()) }
    }

    pub(super) fn limit(&self, pace: Pace) -> Length {
        match pace {
            Pace::Open if self.by_road => self.course.rates.road,
            Pace::Slow if self.by_road => 0,
            _ => self.course.rates.limit(pace),
        }
    }

    pub(super) fn pace(&self, radius: Length, line: Segment) -> Option<Pace> {
        let ground = &self.course.ground;
        if line.0 == line.1 {
            return Some(Pace::Open);
        }
        ground
            .walk(radius, line)
            .ok()
            .filter(|_| !self.by_road || ground.is_by_road(&[line.0, line.1]))
    }

    /// Whether `goal` is within the model's longest move, if it is on the table.
    #[inline]
    pub(super) fn may_reach(&self, model: usize, goal: Point) -> bool {
        let at = self.course.models()[model].at;
        !self.course.is_on_table() || at.is_within(self.limit(Pace::Open), goal)
    }

    /// Where a model would set out from to get to `goal`, nearest first.
    pub(super) fn starts(&self, model: usize, goal: Point) -> SmallVec<[Waypoint; 1]> {
        let model = self.course.models()[model];
        let start = |at: Point| Waypoint {
            path: Path::from_slice(&[at]),
            length: self.course.entry_cost(model),
            pace: Pace::Open,
        };
        if self.course.is_on_table() {
            return [start(model.at)].into();
        }
        let gates = &self.gates[usize::from(model.man.is_some())];
        let gates = gates.get_or_init(|| self.course.gates(model));
        let mut starts: SmallVec<_> = gates.iter().map(|it| start(it.line.nearest(goal))).collect();
        starts.sort_by_key(|start: &Waypoint| start.end().distance_squared(goal));
        starts
    }

    /// `from`, carried straight on to `goal` if that is allowed.
    fn extend(&self, model: usize, from: &Waypoint, goal: Point) -> Option<Waypoint> {
        let line = Segment(from.end(), goal);
        let length = from.length + line.length();
        if length > self.limit(from.pace) {
            return None;
        }
        let pace = self.pace(self.course.models()[model].radius(), line)?.max(from.pace);
        (length <= self.limit(pace)).then(|| {
            let mut path = Path::from_slice(&from.path);
            if line.0 != goal {
                path.push(goal);
            }
            Waypoint { path, length, pace }
        })
    }

    /// A way for `model` to get to `goal`: straight if it can, else round about.
    pub fn route(&self, model: usize, goal: Point) -> Option<Waypoint> {
        self.route_at(model, goal, Pace::Slow)
    }

    /// The same, at no slower a pace than `slowest`.
    pub fn route_at(&self, model: usize, goal: Point, slowest: Pace) -> Option<Waypoint> {
        let on_to_goal =
            |from: &Waypoint| self.extend(model, from, goal).filter(|it| it.pace <= slowest);
        let (own, starts) = (self.course.models()[model], self.starts(model, goal));
        // Most failures need no walking: the goal is too far even as the crow flies.
        let start = starts.first()?;
        let is_in_range = |pace| start.end().is_within(self.limit(pace) - start.length, goal);
        let at_best = || {
            let pace = self.known_pace(own.radius(), Segment(goal, goal + Point::new(1, 0)));
            pace.filter(|&it| it <= slowest && is_in_range(it))
        };
        if !is_in_range(Pace::Open) {
            return None;
        }
        if !is_in_range(Pace::Slow) && start.end() != goal {
            at_best()?;
        }
        if let Some(straight) = starts.iter().find_map(on_to_goal) {
            return Some(straight);
        }
        let at_best = at_best()?;
        let wanted = Wanted { goal, most_shortfall: 0, at_best, slowest };
        Detours::new(self, model, wanted).find_map(|(from, _)| on_to_goal(&from))
    }

    /// As near to `goal` as `model` can get.
    pub fn approach(&self, model: usize, goal: Point) -> Option<Waypoint> {
        if let Some(arrives) = self.route(model, goal) {
            return Some(arrives);
        }
        let mut best = self.press_on(model, self.starts(model, goal).first()?, goal);
        if best.length + NEAR_ENOUGH >= self.limit(Pace::Open) {
            return Some(best);
        }
        let miss = |way: &Waypoint| way.end().distance(goal);
        let wanted =
            Wanted { goal, most_shortfall: miss(&best), at_best: Pace::Open, slowest: Pace::Slow };
        for (from, shortfall) in Detours::new(self, model, wanted).take(LAST_RESORTS) {
            if shortfall + NEAR_ENOUGH >= miss(&best) {
                break;
            }
            best = std::cmp::min_by_key(best, self.press_on(model, &from, goal), miss);
        }
        Some(best)
    }

    /// `from`, carried as far toward `goal` as is allowed.
    fn press_on(&self, model: usize, from: &Waypoint, goal: Point) -> Waypoint {
        let most = from.end().distance(goal).min(self.limit(from.pace) - from.length);
        longest(0, most, |length| self.extend(model, from, from.end().toward(goal, length)))
            .unwrap_or_else(|| from.clone())
    }

    /// How far the unit's middle man can get in one direction, by any route.
    pub fn furthest(&self, heading: Facing) -> Point {
        let (model, offset) = self.middle_man();
        let start = self.course.models()[model].at;
        let most = self.limit(Pace::Open) - 2;
        let goals =
            (0..most).step_by(INCH as usize / 4).map(|short| start + heading.step(most - short));
        goals.into_iter().find(|&goal| self.route(model, goal).is_some()).unwrap_or(start) + offset
    }

    /// The model nearest to the unit's middle, and the step from it to the middle.
    pub fn middle_man(&self) -> (usize, Point) {
        let models = self.course.models();
        if !self.course.is_on_table() || models[0].man.is_none() {
            return (0, Point::default());
        }
        let centre = Point::centre_of(models.iter().map(|model| model.at));
        let model = (0..models.len())
            .min_by_key(|&index| models[index].at.distance_squared(centre))
            .unwrap_or(0);
        (model, centre - models[model].at)
    }
}

/// What `attempt` gives for about the greatest length over `least` and up to `most` at which it
/// succeeds, given that it succeeds at every shorter one.
pub fn longest<T>(least: Length, most: Length, attempt: impl Fn(Length) -> Option<T>) -> Option<T> {
    // Two thousandths short, since lengths are rounded up.
    let (mut low, mut high) = (least, most - 2);
    let mut best = (high > low).then(|| attempt(high)).flatten();
    if best.is_some() {
        return best;
    }
    while high - low > NEAR_ENOUGH {
        let middle = (low + high) / 2;
        match attempt(middle) {
            Some(result) => (best, low) = (Some(result), middle),
            None => high = middle,
        }
    }
    best
}
