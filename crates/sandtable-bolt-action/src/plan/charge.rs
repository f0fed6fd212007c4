//! Finding a way into contact.

use super::route::Router;
use crate::combat::Approach;
use crate::model::{Body, Facing, Move, Order, Point, UnitId, path_length};
use crate::play::{ACROSS_AN_OBSTACLE, Board, CONTACT, Course, MAN_RADIUS, Trip, overlaps};

/// How many of the nearest attackers and defenders are tried as the first pair to meet.
const NEAREST: usize = 4;

/// A charge that reaches `target`, over open ground if any man can manage that.
pub fn contact(board: Board, unit: UnitId, target: UnitId) -> Option<Move> {
    let router = Router::new(Course::new(board, Trip::charge(unit, target), false));
    let (course, models) = (&router.course, router.course.models());
    if !board.within(unit, course.rates.open + ACROSS_AN_OBSTACLE, target) {
        return None;
    }
    let mut defenders = board.contact_bodies(target);
    defenders.sort_by_cached_key(|&body| board.gap_to(unit, body));
    let mut attackers: Vec<usize> = (0..models.len()).collect();
    attackers.sort_by_cached_key(|&index| board.gap_to(target, Body::point(models[index].at)));

    let mut ways = Vec::new();
    for &model in attackers.iter().take(NEAREST) {
        let from = if course.is_on_table() { models[model].at } else { board.centre(unit) };
        let is_free = |&centre: &Point| {
            let mut others = models
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != model && course.is_on_table());
            !others.any(|(_, it)| overlaps(it.base(), (centre, MAN_RADIUS)))
                && course.ground.stand(Body::Round { centre, radius: MAN_RADIUS }).is_ok()
        };
        for spot in defenders
            .iter()
            .take(NEAREST)
            .flat_map(|&body| spots_beside(body, from))
            .filter(is_free)
        {
            let Some(way) = router.clean_route(model, spot) else { continue };
            let approach = board.approach(unit, target, [(spot, way.pace)].into_iter());
            ways.extend(
                approach.map(|approach| {
                    (approach != Approach::Open, path_length(&way.path), model, way)
                }),
            );
        }
        if ways.iter().any(|way| !way.0) {
            break;
        }
    }
    let (_, _, model, way) = ways.into_iter().min_by_key(|way| (way.0, way.1))?;
    let movement = Move::along(router.crowd(way.end(), Some((model, way.path)))?);
    course.check(&movement).is_ok().then_some(movement)
}

/// Where a man coming from `from` might stand to fight `body`: touching it, or across a wall.
fn spots_beside(body: Body, from: Point) -> impl Iterator<Item = Point> {
    let around = (0..6).map(move |sixth| {
        body.centre() + Facing::compass(4 * sixth).step(body.centre().distance(from))
    });
    let off = move |toward: Point, gap| body.nearest(toward).toward(toward, MAN_RADIUS + gap);
    [from].into_iter().chain(around).flat_map(move |toward| {
        [off(toward, CONTACT / 2), off(toward, ACROSS_AN_OBSTACLE - CONTACT)]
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
