//! Searching a vehicle's moves: where to come on, where to pivot, and by how much.
//!
//! A drive has at most three straight legs. All but the last are sampled, and the last is aimed.

use std::collections::BTreeSet;

use super::drive::{Driver, STRIDE, WORTH_A_DETOUR, miss};
use super::outline::outlines;
use crate::model::{Bounds, Facing, Hull, INCH, Length, Move, Path, Point};
use crate::play::{Course, Pace};

/// How far apart the places to pivot are: before the first pivot, and after it.
const SPACINGS: [Length; 2] = [INCH / 2, INCH];
/// How far apart the places to come on are.
const ENTRY_SPACING: Length = INCH;
/// How far apart the places to stop are, when the goal cannot be reached.
const STOP_SPACING: Length = INCH;
/// A first pivot is by one of these points of the compass: up to a right angle, either way.
const TURNS: [usize; 12] = [1, 23, 2, 22, 3, 21, 4, 20, 5, 19, 6, 18];
/// How many of the stages nearest to a goal that cannot be reached are driven on toward it.
const LAST_RESORTS: usize = 12;
/// Keeps a leg that is cut to the vehicle's range within it, since lengths are rounded up.
const SHORT_OF_RANGE: Length = 4;

/// A drive so far, which need not be at a place to stop.
#[derive(Clone)]
struct Stage {
    path: Path,
    start: Hull,
    hull: Hull,
    length: Length,
    pivots: u8,
    pace: Pace,
    /// Whether it has kept to a road that lengthens its move.
    by_road: bool,
}

impl Driver<'_> {
    /// As [`toward`](Self::toward), but it searches on where that falls short.
    pub fn search_toward(&self, goal: Point) -> Option<Move> {
        let quick = self.toward(goal);
        let quick_miss = quick.as_ref().map_or(Length::MAX, |it| miss(it, goal));
        if quick_miss < STRIDE {
            return quick;
        }
        let to_beat = (quick_miss - WORTH_A_DETOUR).max(STRIDE);
        let could_beat = |it: &Stage| it.hull.centre.distance(goal) - self.left(it) < to_beat;
        let mut stages = self.stages(goal, could_beat);

        let mut aims: Vec<(&Stage, Point)> = Vec::new();
        for stage in &stages {
            let from = stage.hull.centre;
            let off_road = self.course.rates.limit(stage.pace) - stage.length;
            let ranges = [self.left(stage)].into_iter().chain(stage.by_road.then_some(off_road));
            aims.extend(ranges.filter(|&left| left > SHORT_OF_RANGE).map(|left| {
                let arrives = from.is_within(left, goal);
                (stage, if arrives { goal } else { from.toward(goal, left - SHORT_OF_RANGE) })
            }));
        }
        aims.sort_by_cached_key(|(stage, end)| {
            (end.distance(goal), stage.pivots, stage.length + stage.hull.centre.distance(*end))
        });
        let aimed = aims.into_iter().find_map(|(stage, end)| self.finish(stage, end));
        if aimed.as_ref().is_some_and(|it| miss(it, goal) == 0) {
            return aimed;
        }

        stages.sort_by_cached_key(|stage| stage.hull.centre.distance(goal));
        let pressed = stages.iter().take(LAST_RESORTS).filter_map(|stage| {
            let way: Vec<Point> = stage.path.iter().copied().chain([goal]).collect();
            self.clipped(&way, false)
        });
        let found = aimed.into_iter().chain(pressed).min_by_key(|it| miss(it, goal));
        let best = found.filter(|it| miss(it, goal) < to_beat).or(quick);

        // What stops the last leg of a way round need not stop one that is aimed beside the goal.
        let to_beat = best.as_ref().map_or(Length::MAX, |it| miss(it, goal) - WORTH_A_DETOUR);
        let places = self.course.board.setup.table.grid(STOP_SPACING);
        let mut nearer: Vec<Point> = places.filter(|it| it.distance(goal) < to_beat).collect();
        nearer.sort_by_key(|it| it.distance_squared(goal));
        let stages = thinned(stages);
        nearer.into_iter().find_map(|end| self.stop_at(&stages, end)).or(best)
    }

    /// The outlines of where a vehicle that is on the table can stop its middle, driving forward.
    pub fn reach(&self) -> Vec<Vec<Point>> {
        let centre = self.hull.centre;
        let stages = thinned(self.stages(centre, |_| true));
        let range = stages.first().map_or(0, |start| self.left(start));
        outlines(Bounds::of([centre]).grown(range), |end| {
            centre.is_within(range, end) && self.stop_at(&stages, end).is_some()
        })
    }

    /// The legal move that stops at `end`, from the first of `stages` that has one.
    fn stop_at(&self, stages: &[Stage], end: Point) -> Option<Move> {
        let Course { ground, rates, .. } = &self.course;
        let most = if ground.is_by_road(&[end]) { rates.road } else { rates.open };
        // Most ground that is barred is so whichever way the hull faces.
        let half = self.hull.width / 2;
        ground.stand(Hull { centre: end, length: half, width: half, ..self.hull }.into()).ok()?;
        let is_near = |stage: &&Stage| stage.hull.centre.is_within(most - stage.length, end);
        stages.iter().filter(is_near).find_map(|stage| self.finish(stage, end))
    }

    /// Every sampled stage that is `useful` and leaves a pivot to aim with.
    fn stages(&self, goal: Point, useful: impl Fn(&Stage) -> bool) -> Vec<Stage> {
        let useful = &useful;
        let ray = |from: &Stage, heading: Facing, spacing: Length| {
            let ends = (1..).map(|nth| from.hull.centre + heading.step(nth * spacing));
            ends.map_while(|end| self.drive_on(from, end).filter(useful)).collect::<Vec<_>>()
        };
        let mut stages = Vec::new();
        for start in self.starts(goal).into_iter().filter(useful) {
            let ahead = ray(&start, start.hull.facing, SPACINGS[0]);
            stages.extend([start].into_iter().chain(ahead));
        }
        if self.course.rates.pivots > 1 {
            let turned = stages.iter().flat_map(|from| {
                TURNS.iter().flat_map(|&by| ray(from, from.hull.facing.turned(by), SPACINGS[1]))
            });
            stages.extend(turned.collect::<Vec<_>>());
        }
        stages
    }

    /// Where it is, or else places all along its table edges, one of them level with `goal`.
    fn starts(&self, goal: Point) -> Vec<Stage> {
        let course = &self.course;
        let mut places = Vec::from_iter(course.is_on_table().then_some(self.hull.centre));
        for gate in course.hull_gates(self.hull).into_iter().filter(|_| !course.is_on_table()) {
            let level = gate.line.nearest(goal);
            places.push(level);
            for end in [gate.line.0, gate.line.1] {
                let offsets = (ENTRY_SPACING..level.distance(end)).step_by(ENTRY_SPACING as usize);
                places.extend(offsets.map(|offset| level.toward(end, offset)).chain([end]));
            }
        }
        let start = |at: Point| {
            let (hull, length) = course.starting_hull(self.hull, at).ok()?;
            let pace = match course.is_on_table() {
                true => Pace::Open,
                false => course.ground.drive(hull.into(), hull, at).ok()?,
            };
            let by_road = course.rates.road > course.rates.open && course.ground.is_by_road(&[at]);
            let path = Path::from_slice(&[at]);
            Some(Stage { path, start: hull, hull, length, pivots: 0, pace, by_road })
        };
        places.into_iter().filter_map(start).collect()
    }

    /// How much further it could go at best.
    fn left(&self, stage: &Stage) -> Length {
        self.limit(stage.pace, stage.by_road) - stage.length
    }

    fn limit(&self, pace: Pace, by_road: bool) -> Length {
        let rates = &self.course.rates;
        if by_road && pace == Pace::Open { rates.road } else { rates.limit(pace) }
    }

    /// `from`, with one more leg to `end`, if that is allowed.
    fn drive_on(&self, from: &Stage, end: Point) -> Option<Stage> {
        let (ground, centre) = (&self.course.ground, from.hull.centre);
        if !centre.is_within(self.left(from), end) {
            return None;
        }
        let facing = Facing::of(end - centre)?;
        let pivots = from.pivots + from.hull.facing.pivots_to(facing);
        let length = from.length + centre.distance(end);
        let by_road =
            from.by_road && ground.is_by_road(&[end]) && ground.is_by_road(&[centre, end]);
        if pivots > self.course.rates.pivots || length > self.limit(from.pace, by_road) {
            return None;
        }
        let turned = Hull { facing, ..from.hull };
        let pace = ground.drive(from.start.into(), turned, end).ok()?.max(from.pace);
        (length <= self.limit(pace, by_road)).then(|| {
            let path = from.path.iter().copied().chain([end]).collect();
            let hull = Hull { centre: end, ..turned };
            Stage { path, start: from.start, hull, length, pivots, pace, by_road }
        })
    }

    /// The legal move that goes on from `stage` and stops at `end`, if there is one.
    fn finish(&self, stage: &Stage, end: Point) -> Option<Move> {
        let last = self.drive_on(stage, end)?;
        self.course.ground.stand(last.hull.into()).ok()?;
        Some(Move::along(vec![last.path])).filter(|it| self.course.check(it).is_ok())
    }
}

/// Of the stages that have pivoted and are much alike in place and heading, keeps the shortest.
fn thinned(mut stages: Vec<Stage>) -> Vec<Stage> {
    stages.sort_by_key(|stage| (stage.pivots, stage.length));
    let mut seen = BTreeSet::new();
    stages.retain(|&Stage { hull: Hull { centre, facing, .. }, pivots, by_road, .. }| {
        let quarter = [Facing::UP, Facing::RIGHT].map(|it| it.measure(facing.step(INCH)) > 0);
        pivots == 0 || seen.insert((centre.scaled(1, INCH.into()), quarter, by_road))
    });
    stages
}
