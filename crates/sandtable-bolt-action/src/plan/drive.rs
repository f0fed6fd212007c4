//! Steering a vehicle.

use super::detours::turning_points;
use super::route::longest;
use crate::model::{
    Facing, Hull, INCH, Length, Move, Path, Point, Segment, along_path, path_length,
};
use crate::play::Course;

pub(super) const STRIDE: Length = INCH / 4;
/// How far back to look for somewhere to stop when the end of a path is no place to park.
const STRIDES_BACK: Length = 24;
/// How many corners to try driving round.
const DETOURS: usize = 8;
/// A detour has to gain this much, or the path would twitch as the goal is dragged.
pub(super) const WORTH_A_DETOUR: Length = INCH / 2;
/// An upper bound on the rounding error in the length of a path that has been cut.
const ROUNDING: Length = INCH / 100;

pub struct Driver<'a> {
    pub course: Course<'a>,
    pub hull: Hull,
}

impl Driver<'_> {
    /// The hull as it would set out for `goal`.
    fn start(&self, goal: Point) -> Option<Hull> {
        if self.course.is_on_table() {
            return Some(self.hull);
        }
        let entries = self.course.hull_gates(self.hull).into_iter();
        let entries = entries.map(|gate| Hull {
            centre: gate.line.nearest(goal),
            facing: gate.outward,
            ..self.hull
        });
        entries.min_by_key(|hull| hull.centre.distance_squared(goal))
    }

    /// As much of the way through `points` as the vehicle can legally drive.
    pub fn along(&self, points: &[Point]) -> Option<Move> {
        let start = self.start(*points.first()?)?.centre;
        self.clipped(&[start].into_iter().chain(points.iter().copied()).collect::<Vec<_>>(), false)
    }

    /// The drive straight to `goal`, if it is legal.
    pub fn straight_to(&self, goal: Point) -> Option<Move> {
        let movement = Move::along(vec![Path::from_slice(&[self.start(goal)?.centre, goal])]);
        self.course.check(&movement).is_ok().then_some(movement)
    }

    /// Straight back, to level with `goal` or as near as it can get.
    pub fn reverse(&self, goal: Point) -> Option<Move> {
        let Hull { centre, facing, .. } = self.hull;
        let back = facing.measure(centre - goal).min(self.course.rates.reverse);
        (back > 0 && self.course.is_on_table())
            .then(|| self.clipped(&[centre, centre - facing.step(back)], true))?
    }

    /// A length that no legal drive from `start` exceeds.
    fn range(&self, start: Point) -> Length {
        let Course { rates, ground, .. } = &self.course;
        ROUNDING + if ground.is_by_road(&[start]) { rates.road } else { rates.open }
    }

    pub(super) fn clipped(&self, way: &[Point], reverse: bool) -> Option<Move> {
        self.clipped_beyond(0, way, reverse)
    }

    /// As much of `way` as is legal, unless it is stopped within `least`.
    fn clipped_beyond(&self, least: Length, way: &[Point], reverse: bool) -> Option<Move> {
        let Course { rates, ground, .. } = &self.course;
        let cut = |length: Length| {
            let (end, leg) = along_path(way, length);
            let mut path = Path::from_slice(&way[..=leg]);
            path.push(end);
            path
        };
        let passes =
            |length| self.course.can_drive(self.hull, &cut(length), reverse).then_some(length);
        let (start, entry_cost) = self.course.starting_hull(self.hull, way[0]).ok()?;
        let (whole, open) = (path_length(way) + 2, rates.open - entry_cost);
        if least > 0 {
            passes(least)?;
        }
        // The end of an ordinary move is tried exactly, since halving would miss it.
        let mut furthest = longest(least, whole.min(open), passes).unwrap_or(least);
        if furthest + 2 >= open && rates.road > rates.open && ground.is_by_road(&way[..1]) {
            let by_road = whole.min(rates.road - entry_cost);
            furthest = longest(furthest, by_road, passes).unwrap_or(furthest);
        }
        let has_room = |path: &Path| {
            let [.., from, centre] = path[..] else { return false };
            let facing = Facing::of(centre - from).filter(|_| !reverse).unwrap_or(start.facing);
            ground.stand(Hull { centre, facing, ..start }.into()).is_ok()
        };
        let stops = (0..=STRIDES_BACK)
            .map(|back| furthest - back * STRIDE)
            .take_while(|&length| length >= least.max(1));
        let drive = |path| Move { reverse, ..Move::along(vec![path]) };
        stops.map(cut).filter(has_room).map(drive).find(|it| self.course.check(it).is_ok())
    }

    /// The forward drive that ends nearest to `goal`, of a few likely ones.
    pub fn toward(&self, goal: Point) -> Option<Move> {
        let Hull { centre: start, facing, length, .. } = self.start(goal)?;
        let miss = |movement: &Move| miss(movement, goal);
        let direct = self.clipped(&[start, goal], false);
        let unhindered = |it: &Move| {
            miss(it) < STRIDE || path_length(&it.paths[0]) + STRIDE >= self.course.rates.road
        };
        let range = self.range(start);
        let could_beat = |least_miss: Length, best: &Option<(Length, Move)>| {
            best.as_ref().is_none_or(|it| least_miss - ROUNDING + WORTH_A_DETOUR < it.0)
        };
        let mut best = direct.map(|it| (miss(&it), it));
        if best.as_ref().is_some_and(|it| unhindered(&it.1))
            || !could_beat(start.distance(goal) - range, &best)
        {
            return best.map(|it| it.1);
        }

        let mut corners = turning_points(&self.course, length / 2);
        corners
            .extend(self.course.ground.roads().iter().flat_map(|road| road.points.iter().copied()));
        let is_useful =
            |&it: &Point| start.is_within(self.course.rates.road, it) && !start.is_within(INCH, it);
        let by_way_of = |corner: Point| (start.distance(corner) + corner.distance(goal), corner);
        let mut corners: Vec<_> = corners.into_iter().filter(is_useful).map(by_way_of).collect();
        if corners.len() > DETOURS {
            corners.select_nth_unstable(DETOURS);
            corners.truncate(DETOURS);
        }
        corners.sort_unstable();
        let mut corners: Vec<Point> = corners.into_iter().map(|it| it.1).collect();
        let side =
            if facing.right().measure(goal - start) < 0 { -facing.right() } else { facing.right() };
        let level = facing.measure(goal - start).max(length);
        corners.extend(
            [
                facing.step(length / 2),
                facing.step(level / 2),
                facing.step(level),
                side.step(length),
            ]
            .map(|step| start + step),
        );

        for corner in corners {
            let way = [start, corner, goal];
            let (end, leg) = along_path(&way, range);
            let first_leg = Segment(start, if leg == 0 { end } else { corner });
            if !could_beat(first_leg.distance(goal).min(end.distance(goal)), &best) {
                continue;
            }
            // One look at the shortest drive that could do better rules out most of them.
            let least = best.as_ref().map_or(0, |it| {
                let on_the_way = could_beat(first_leg.distance(goal), &best);
                let whole = if on_the_way { start.distance(goal) } else { path_length(&way) };
                (whole - it.0 + WORTH_A_DETOUR - ROUNDING).max(0)
            });
            let round =
                self.clipped_beyond(least, &way, false).map(|it| (miss(&it) + WORTH_A_DETOUR, it));
            best = best.into_iter().chain(round).min_by_key(|it| it.0);
        }
        best.map(|it| it.1)
    }

    /// A drive that brings the hull to its exit edge.
    pub fn leave(&self) -> Option<Move> {
        let (board, unit) = (self.course.board, self.course.trip.unit);
        self.toward(board.exit_edge(unit)?.strip(&board.setup.table, 0).clamp(self.hull.centre))
    }
}

/// How far from `goal` a drive ends.
pub(super) fn miss(movement: &Move, goal: Point) -> Length {
    movement.ends().map(|end| end.distance(goal)).sum()
}
