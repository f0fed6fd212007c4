//! The shortest legal path for one man, round whatever is in his way.

use std::cell::{OnceCell, RefCell};

use smallvec::SmallVec;

use crate::decision::Path;
use crate::geometry::{Bounds, Facing, INCH, Length, Point, Segment, polygon};
use crate::movement::{Course, Pace};
use crate::setup::{Going, ROUNDING_MARGIN};
use crate::state::MAN_RADIUS;

/// A move that stops this far short has gone as far as it can.
const NEAR_ENOUGH: Length = INCH / 8;

/// A place that a man can get to, and how.
#[derive(Clone, Debug)]
pub struct Waypoint {
    pub path: Path,
    length: Length,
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
    by_road: bool,
    corners: OnceCell<Vec<Point>>,
    /// The pace between each pair of corners, once it has been asked for; shared by all the men.
    between: RefCell<Vec<Option<Option<Pace>>>>,
    /// For each model, the corners that it can reach, nearest first.
    detours: Vec<OnceCell<Vec<Waypoint>>>,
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

    fn limit(&self, pace: Pace) -> Length {
        match pace {
            Pace::Open if self.by_road => self.course.rates.road,
            Pace::Slow if self.by_road => 0,
            _ => self.course.rates.limit(pace),
        }
    }

    fn pace(&self, radius: Length, line: Segment) -> Option<Pace> {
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
            length: self.course.toll(model),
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
        // The search is dear, and futile unless some corner would do as the last one.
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

    /// The points at which a route may turn.
    fn corners(&self) -> &[Point] {
        self.corners.get_or_init(|| {
            let Course { field, trip, ref ground, .. } = self.course;
            let reach = field.bounds(trip.unit).grown(self.limit(Pace::Open));
            let mut corners = match self.by_road {
                true => {
                    ground.roads().iter().flat_map(|road| road.points.iter().copied()).collect()
                }
                false => turning_points(&self.course, ROUNDING_MARGIN, reach),
            };
            corners.retain(|&at| {
                reach.contains(at)
                    && self.pace(MAN_RADIUS, Segment(at, at + Point::new(1, 0))).is_some()
            });
            *self.between.borrow_mut() = vec![None; corners.len() * corners.len()];
            corners
        })
    }

    fn detours(&self, model: usize) -> &[Waypoint] {
        self.detours[model].get_or_init(|| {
            let (corners, own) = (self.corners(), self.course.models()[model]);
            let roots = match self.course.is_on_table() {
                true => vec![own.at],
                false => self.course.gates(own).iter().map(|gate| gate.line.0).collect(),
            };
            roots
                .into_iter()
                .flat_map(|root| self.explore(root, self.course.toll(own), own.radius(), corners))
                .collect()
        })
    }

    /// Every corner that can be reached from `root`, both cleanly and at a slow pace.
    fn explore(
        &self,
        root: Point,
        toll: Length,
        radius: Length,
        corners: &[Point],
    ) -> Vec<Waypoint> {
        // Dijkstra's search, written out so that a leg is walked only if it could be a short cut.
        let furthest = self.limit(Pace::Open);
        let near = (0..corners.len()).filter(|&it| root.is_within(furthest - toll, corners[it]));
        let mut leads: Vec<Lead> =
            near.map(|corner| Lead { corner, ways: [None; 2], is_done: [false; 2] }).collect();
        let mut between = self.between.borrow_mut();
        let mut reached =
            vec![Waypoint { path: Path::from_slice(&[root]), length: toll, pace: Pace::Open }];
        let mut from: Option<usize> = None;
        loop {
            let last = &reached[reached.len() - 1];
            for lead in &mut leads {
                let line = Segment(last.end(), corners[lead.corner]);
                if !line.0.is_within(self.limit(last.pace) - last.length, line.1) {
                    continue;
                }
                let length = last.length + line.length();
                let improves = |pace: Pace| {
                    length < self.limit(pace)
                        && lead.ways[pace as usize].is_none_or(|it| length < it.0)
                };
                if !improves(last.pace) && !improves(Pace::Slow) {
                    continue;
                }
                let pace = match from.filter(|_| radius == MAN_RADIUS) {
                    Some(from) => *between[from * corners.len() + lead.corner]
                        .get_or_insert_with(|| self.pace(radius, line)),
                    None => self.pace(radius, line),
                };
                if let Some(pace) = pace.map(|it| it.max(last.pace)).filter(|&it| improves(it)) {
                    lead.ways[pace as usize] = Some((length, reached.len() - 1));
                }
            }
            let open = leads.iter().enumerate().flat_map(|(index, lead)| {
                let paces =
                    [Pace::Open, Pace::Slow].into_iter().filter(|&it| !lead.is_done[it as usize]);
                paces.filter_map(move |pace| Some((lead.ways[pace as usize]?, index, pace)))
            });
            let Some(((length, before), index, pace)) = open.min() else { break };
            let lead = &mut leads[index];
            let mut path = Path::from_slice(&reached[before].path);
            path.push(corners[lead.corner]);
            reached.push(Waypoint { path, length, pace });
            (lead.is_done[pace as usize], from) = (true, Some(lead.corner));
        }
        reached.remove(0);
        reached
    }
}

/// What a search knows of the way to one corner, at each pace.
struct Lead {
    corner: usize,
    /// The least length so far, and which waypoint it comes from.
    ways: [Option<(Length, usize)>; 2],
    is_done: [bool; 2],
}

/// Points `margin` outside the corners of everything that would stop or slow the mover.
/// Those outside `area` may be left out.
pub fn turning_points(course: &Course, margin: Length, area: Bounds) -> Vec<Point> {
    let (ground, rates) = (&course.ground, &course.rates);
    let mut points = Vec::with_capacity(64);
    for &(terrain, piece) in &ground.pieces {
        let hinders = ground.going(terrain, MAN_RADIUS).map_or(true, |pace| {
            pace == Pace::Slow && (rates.slow < rates.open || course.trip.quarry().is_some())
        });
        if !hinders {
            continue;
        }
        let (line, last) = (&piece.points, piece.points.len() - 1);
        if terrain.going() == Going::Obstacle {
            let past = |from: Point, end: Point| from.toward(end, from.distance(end) + margin);
            points.extend([past(line[1], line[0]), past(line[last - 1], line[last])]);
        }
        match margin {
            _ if line.len() <= 2 => {}
            ROUNDING_MARGIN => points.extend_from_slice(&piece.roundings),
            _ => points.extend(polygon::outside_corners(line, margin, area)),
        }
    }
    for neighbour in &ground.neighbours {
        points.extend(
            neighbour
                .berth
                .into_iter()
                .flat_map(|berth| neighbour.bounds.grown(berth + margin).corners()),
        );
    }
    points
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
