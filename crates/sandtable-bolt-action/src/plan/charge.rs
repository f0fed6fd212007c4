//! Finding a way into contact.

use super::route::{Router, Waypoint};
use crate::combat::Approach;
use crate::model::{Body, Bounds, Facing, Going, INCH, Length, Move, Order, Point, UnitId};
use crate::play::{ACROSS_AN_OBSTACLE, Board, CONTACT, Course, MAN_RADIUS, Pace, Trip, overlaps};

/// How many of the nearest attackers and defenders are tried as the first pair to meet.
const NEAREST: usize = 4;
/// Beyond the reach of any hull from its middle.
const FAR_OFF: Length = 8 * INCH;

/// A charge that reaches `target`, over open ground if any man can manage that.
pub fn contact(board: Board, unit: UnitId, target: UnitId) -> Option<Move> {
    let router = Router::new(Course::new(board, Trip::charge(unit, target), false));
    let meetings = meetings(&router.course, target);
    let open = meetings.iter().filter(|it| it.may_be_open);
    let (model, way) = (first_man_in(&router, target, open, Pace::Open))
        .or_else(|| first_man_in(&router, target, meetings.iter(), Pace::Slow))?;
    let movement = Move::along(router.crowd(way.end(), Some((model, way.path)))?);
    router.course.check(&movement).is_ok().then_some(movement)
}

/// Whether some man could get to `target`, which is far quicker to find than the whole charge.
pub fn can_contact(board: Board, unit: UnitId, target: UnitId) -> bool {
    let router = Router::new(Course::new(board, Trip::charge(unit, target), false));
    first_man_in(&router, target, meetings(&router.course, target).iter(), Pace::Slow).is_some()
}

/// A spot from which one attacker might be the first to fight.
struct Meeting {
    model: usize,
    spot: Point,
    distance: Length,
    /// Unless the defender is sure to have a defensive position against a man there.
    may_be_open: bool,
}

/// The nearest first.
fn meetings(course: &Course, target: UnitId) -> Vec<Meeting> {
    let (board, unit, models) = (course.board, course.trip.unit, course.models());
    if !board.within(unit, course.rates.open + ACROSS_AN_OBSTACLE, target) {
        return Vec::new();
    }
    let mut defenders = board.contact_bodies(target);
    defenders.sort_by_cached_key(|&body| board.gap_to(unit, body));
    let mut attackers: Vec<usize> = (0..models.len()).collect();
    attackers.sort_by_cached_key(|&index| board.gap_to(target, Body::point(models[index].at)));

    let mut meetings = Vec::with_capacity(NEAREST * NEAREST * 7);
    for &body in defenders.iter().take(NEAREST) {
        let beside = body.bounds().grown(ACROSS_AN_OBSTACLE + MAN_RADIUS);
        let ground = || board.pieces_where(|bounds: Bounds| bounds.meets(beside));
        let is_walled = ground().any(|(terrain, _)| terrain.going == Going::Obstacle);
        let is_ensconced = board.shelter(target).is_some()
            || !board.has_fieldcraft(unit)
                && ground().any(|it| it.0.going == Going::Rough && it.1.contains(body.centre()));
        // Touching it, or across a wall.
        let gaps = &[CONTACT / 2, ACROSS_AN_OBSTACLE - CONTACT][..1 + usize::from(is_walled)];
        for &gap in gaps {
            let may_be_open = !is_ensconced && gap <= CONTACT;
            let off = |toward: Point| body.nearest(toward).toward(toward, MAN_RADIUS + gap);
            let around = [0, 4, 8, 12, 16, 20]
                .map(|point| off(body.centre() + Facing::compass(point).step(FAR_OFF)));
            for &model in attackers.iter().take(NEAREST) {
                let from = if course.is_on_table() { models[model].at } else { board.centre(unit) };
                let is_in_reach =
                    |it: &Point| !course.is_on_table() || from.is_within(course.rates.open, *it);
                let meeting =
                    |spot| Meeting { model, spot, distance: from.distance(spot), may_be_open };
                meetings
                    .extend([off(from)].into_iter().chain(around).filter(is_in_reach).map(meeting));
            }
        }
    }
    meetings.sort_by_key(|it| it.distance);
    meetings
}

/// The first of `meetings` that can come about, and the way there. At the open pace, it must also
/// deny the defender a position.
fn first_man_in<'a>(
    router: &Router,
    target: UnitId,
    mut meetings: impl Iterator<Item = &'a Meeting>,
    slowest: Pace,
) -> Option<(usize, Waypoint)> {
    let course = &router.course;
    meetings.find_map(|&Meeting { model, spot, .. }| {
        let others = course.models().iter().enumerate();
        let mut others = others.filter(|(other, _)| *other != model && course.is_on_table());
        let is_free = !others.any(|(_, it)| overlaps(it.base(), (spot, MAN_RADIUS)))
            && course.ground.stand(Body::Round { centre: spot, radius: MAN_RADIUS }).is_ok();
        let man = is_free.then_some([(spot, Pace::Open)])?;
        let approach = course.board.approach(course.trip.unit, target, man.into_iter())?;
        let serves = slowest == Pace::Slow || approach == Approach::Open;
        Some((model, serves.then(|| router.route_at(model, spot, slowest))??))
    })
}

/// The charge that the rules require: into contact, or else as near as the unit can get.
pub fn charge(board: Board, unit: UnitId, target: UnitId) -> Option<Move> {
    contact(board, unit, target).or_else(|| {
        let short = Router::new(Course::new(board, Trip::ordered(unit, Order::Run), false))
            .toward(board.centre(target))?;
        let course = Course::new(board, Trip::charge(unit, target), false);
        course
            .check_pressed_home(target, &short, &course.check(&short).ok()?)
            .is_ok()
            .then_some(short)
    })
}
