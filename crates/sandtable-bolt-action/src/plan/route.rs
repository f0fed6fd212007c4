//! The shortest legal path for one man, round whatever is in his way.

use std::cell::{OnceCell, RefCell};

use smallvec::SmallVec;

use crate::model::{Facing, INCH, Length, Path, Point, Segment};
use crate::play::{Course, Pace};

/// A move that stops this far short has gone as far as it can.
const NEAR_ENOUGH: Length = INCH / 8;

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
    /// The pace between each pair of corners, once it has been asked for; shared by all the men.
    pub(super) between: RefCell<Vec<Option<Option<Pace>>>>,
    /// For each model, the corners that it can reach, nearest first.
    pub(super) detours: Vec<OnceCell<Vec<Waypoint>>>,
}

impl<'a> Router<'a> {
    pub fn new(course: Course<'a>) -> Router<'a> {
        let detours = vec![OnceCell::new(); course.models().len()];
        Router {
            course,
            by_road: false,
            corners: OnceCell::new(),
            between: RefCell::default(),
            detours,
        }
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

    /// Where a model would set out from to get to `goal`, nearest first.
    fn starts(&self, model: usize, goal: Point) -> SmallVec<[Waypoint; 1]> {
        let model = self.course.models()[model];
        let start = |at: Point| Waypoint {
            path: Path::from_slice(&[at]),
            length: self.course.entry_cost(model),
            pace: Pace::Open,
        };
        if self.course.is_on_table() {
            return [start(model.at)].into();
        }
        let mut starts: SmallVec<_> =
            self.course.gates(model).iter().map(|it| start(it.line.nearest(goal))).collect();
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

    /// A way for `model` to get to `goal`: straight if it can, else the shortest way round.
    pub fn route(&self, model: usize, goal: Point) -> Option<Waypoint> {
        let starts = self.starts(model, goal);
        let straight = starts.iter().find_map(|start| self.extend(model, start, goal));
        straight.or_else(|| self.round_about(model, goal, starts.first()?))
    }

    /// The same, but by open ground wherever that can be done.
    pub fn clean_route(&self, model: usize, goal: Point) -> Option<Waypoint> {
        let route = self.route(model, goal)?;
        let clean = || self.way_round(model, goal, Pace::Open);
        (route.pace == Pace::Slow).then(clean).flatten().or(Some(route))
    }

    fn round_about(&self, model: usize, goal: Point, start: &Waypoint) -> Option<Waypoint> {
        // Most failures need no search: the goal is too far even as the crow flies.
        let at_best = self
            .pace(self.course.models()[model].radius(), Segment(goal, goal + Point::new(1, 0)))?;
        if start.length + start.end().distance(goal) > self.limit(at_best) {
            return None;
        }
        self.way_round(model, goal, Pace::Slow)
    }

    /// The shortest way by one corner or more, at no slower a pace than `slowest`.
    fn way_round(&self, model: usize, goal: Point, slowest: Pace) -> Option<Waypoint> {
        let own = self.course.models()[model];
        // The search is slow, so it is skipped unless some corner could be the route's last.
        let could_be_last = |&corner: &Point| {
            let start = Waypoint {
                path: Path::from_slice(&[corner]),
                length: own.at.distance(corner),
                pace: Pace::Open,
            };
            self.extend(model, &start, goal).is_some_and(|it| it.pace <= slowest)
        };
        let is_unsearched = self.course.is_on_table() && self.detours[model].get().is_none();
        if is_unsearched && !self.corners().iter().any(could_be_last) {
            return None;
        }
        let mut best: Option<Waypoint> = None;
        for from in self.detours(model).iter().filter(|from| from.pace <= slowest) {
            if best.as_ref().is_none_or(|it| from.length + from.end().distance(goal) < it.length) {
                best = self.extend(model, from, goal).filter(|it| it.pace <= slowest).or(best);
            }
        }
        best
    }

    /// As near to `goal` as `model` can get.
    pub fn approach(&self, model: usize, goal: Point) -> Option<Waypoint> {
        if let Some(arrives) = self.route(model, goal) {
            return Some(arrives);
        }
        let straight = self.press_on(model, self.starts(model, goal).first()?, goal);
        if straight.length + NEAR_ENOUGH >= self.limit(Pace::Open) {
            return Some(straight);
        }
        let mut promising: Vec<&Waypoint> = self.detours(model).iter().collect();
        promising
            .sort_by_key(|from| from.end().distance(goal) - (self.limit(from.pace) - from.length));
        let round = promising.into_iter().take(4).map(|from| self.press_on(model, from, goal));
        [straight].into_iter().chain(round).min_by_key(|it| it.end().distance(goal))
    }

    /// `from`, carried as far toward `goal` as is allowed.
    fn press_on(&self, model: usize, from: &Waypoint, goal: Point) -> Waypoint {
        let most = from.end().distance(goal).min(self.limit(from.pace) - from.length);
        longest(most, |length| self.extend(model, from, from.end().toward(goal, length)))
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

/// What `attempt` gives for about the greatest length up to `most` at which it succeeds, given
/// that it succeeds at every shorter one.
pub fn longest<T>(most: Length, attempt: impl Fn(Length) -> Option<T>) -> Option<T> {
    // Two thousandths short, since lengths are rounded up.
    let (mut low, mut high) = (0, most - 2);
    let mut best = (high > 0).then(|| attempt(high)).flatten();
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
