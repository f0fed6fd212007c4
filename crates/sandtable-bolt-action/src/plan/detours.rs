//! The ways by which a man can get round what is between him and a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::route::{Router, Waypoint};
use crate::model::{Bounds, Going, Length, Path, Point, ROUNDING, ROUNDING_MARGIN, Segment};
use crate::play::{Course, MAN_RADIUS, Pace};

/// The corners that one model can get to, those that promise most for one goal first. This is an A*
/// search, in which a leg is walked only once it is the most promising.
///
/// A way's shortfall is how far from the goal it would end if it could go straight on. No later
/// corner lessens it.
pub(super) struct Detours<'a> {
    router: &'a Router<'a>,
    radius: Length,
    wanted: Wanted,
    corners: SmallVec<[Corner; 12]>,
    /// The starts, and then each way that has been found to a corner.
    ways: Vec<Waypoint>,
    /// How many of those have had their leads added.
    followed: usize,
    leads: BinaryHeap<Reverse<Lead>>,
}

/// Which ways a search is for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub goal: Point,
    pub most_shortfall: Length,
    /// The pace that the ground at the goal will impose, whatever the way there.
    pub at_best: Pace,
    pub slowest: Pace,
}

struct Corner {
    at: Point,
    to_goal: Length,
    /// Of the ways found to it, at each pace or a faster one.
    least: [Length; 2],
}

/// A leg that might be taken next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    shortfall: Length,
    corner: u32,
    from: u32,
    length: Length,
    /// At best, until the leg has been walked.
    pace: Pace,
}

impl<'a> Detours<'a> {
    pub fn new(router: &'a Router<'a>, model: usize, wanted: Wanted) -> Detours<'a> {
        let own = router.course.models()[model];
        let mut search = Detours {
            router,
            radius: own.radius(),
            wanted,
            corners: SmallVec::new(),
            ways: Vec::new(),
            followed: 0,
            leads: BinaryHeap::new(),
        };
        let most = router.limit(wanted.at_best) + wanted.most_shortfall;
        let half_way = Point::centre_of([own.at, wanted.goal]);
        for &at in router.corners() {
            // On the table all ways have the one start. Off it, each sets out level with its corner.
            if router.course.is_on_table() {
                let is_near = at.is_within(most / 2 + ROUNDING, half_way);
                if is_near && at.is_within(most - own.at.distance(at), wanted.goal) {
                    search.add_corner(at);
                }
            } else if at.is_within(most, wanted.goal) {
                search.add_corner(at);
                for start in router.starts(model, at) {
                    search.ways.push(start);
                    search.add_lead(search.ways.len() - 1, search.corners.len() - 1);
                }
                search.followed = search.ways.len();
            }
        }
        if router.course.is_on_table() && !search.corners.is_empty() {
            search.ways.extend(router.starts(model, wanted.goal));
        }
        search
    }

    fn add_corner(&mut self, at: Point) {
        let to_goal = at.distance(self.wanted.goal);
        self.corners.push(Corner { at, to_goal, least: [Length::MAX; 2] });
    }

    #[inline]
    fn add_lead(&mut self, from: usize, corner: usize) {
        let way = &self.ways[from];
        let length = way.length + way.end().distance(self.corners[corner].at);
        let (corner, from) = (corner as u32, from as u32);
        self.offer(Lead { shortfall: 0, corner, from, length, pace: way.pace });
    }

    #[inline]
    fn offer(&mut self, lead: Lead) {
        let (Lead { length, pace, .. }, wanted) = (lead, self.wanted);
        let corner = &self.corners[lead.corner as usize];
        let shortfall = length + corner.to_goal - self.router.limit(pace.max(wanted.at_best));
        if shortfall <= wanted.most_shortfall
            && pace <= wanted.slowest
            && length < self.router.limit(pace).min(corner.least[pace as usize])
        {
            self.leads.push(Reverse(Lead { shortfall, ..lead }));
        }
    }
}

impl Iterator for Detours<'_> {
    /// A way to a corner, and its shortfall.
    type Item = (Waypoint, Length);

    fn next(&mut self) -> Option<Self::Item> {
        for from in std::mem::replace(&mut self.followed, self.ways.len())..self.ways.len() {
            (0..self.corners.len()).for_each(|corner| self.add_lead(from, corner));
        }
        loop {
            let Reverse(lead) = self.leads.pop()?;
            let Lead { length, pace, .. } = lead;
            let (from, corner) =
                (&self.ways[lead.from as usize], &mut self.corners[lead.corner as usize]);
            if length >= corner.least[pace as usize] {
                continue;
            }
            match self.router.known_pace(self.radius, Segment(from.end(), corner.at)) {
                None => {}
                Some(slower) if slower > pace => self.offer(Lead { pace: slower, ..lead }),
                Some(_) => {
                    corner.least[pace as usize..].iter_mut().for_each(|it| *it = length.min(*it));
                    let mut path = Path::from_slice(&from.path);
                    path.push(corner.at);
                    let way = Waypoint { path, length, pace };
                    self.ways.push(way.clone());
                    return Some((way, lead.shortfall));
                }
            }
        }
    }
}

impl Router<'_> {
    /// The points at which a route may turn.
    fn corners(&self) -> &[Point] {
        self.corners.get_or_init(|| {
            let Course { board, trip, ref ground, .. } = self.course;
            let edges = board.entry_edges(trip.unit).into_iter().map(|(_, stretch)| stretch);
            let origin = edges.reduce(Bounds::with).unwrap_or_else(|| board.bounds(trip.unit));
            let reach = origin.grown(self.limit(Pace::Open));
            let mut corners = match self.by_road {
                true => {
                    ground.roads().iter().flat_map(|road| road.points.iter().copied()).collect()
                }
                false => turning_points(&self.course, ROUNDING_MARGIN),
            };
            corners.retain(|&at| reach.contains(at));
            corners
        })
    }

    /// As [`pace`](Self::pace), for the legs that one search after another asks about.
    pub(super) fn known_pace(&self, radius: Length, line: Segment) -> Option<Pace> {
        let mut legs = self.legs.borrow_mut();
        if legs.is_empty() {
            legs.reserve(48);
        }
        *legs.entry((line.0, line.1, radius)).or_insert_with(|| self.pace(radius, line))
    }
}

/// Points `margin` outside the corners of everything that would stop or slow the mover.
pub fn turning_points(course: &Course, margin: Length) -> Vec<Point> {
    let (ground, rates) = (&course.ground, &course.rates);
    let mut points = Vec::with_capacity(64);
    for &(terrain, piece) in &ground.pieces {
        let hinders = ground.going(terrain, MAN_RADIUS).map_or(true, |pace| {
            pace == Pace::Slow && (rates.slow < rates.open || course.trip.charge_target().is_some())
        });
        if !hinders {
            continue;
        }
        let (line, last) = (&piece.points, piece.points.len() - 1);
        if terrain.going == Going::Obstacle {
            let past = |from: Point, end: Point| from.toward(end, from.distance(end) + margin);
            points.extend([past(line[1], line[0]), past(line[last - 1], line[last])]);
        }
        points.extend(piece.roundings(margin));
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
