//! Moving a unit of men as a body.

use super::formation::{Shelter, gather};
use super::route::Router;
use crate::model::{
    Arrival, Body, Facing, INCH, Kind, Length, Move, Path, Point, along_path, path_length,
};
use crate::play::{
    BOARDING_RANGE, ENTERING_RANGE, LATTICE, LIMBERING_RANGE, Model, Pace, overlaps,
};

/// The shares of the way, in eighths, at which to try forming up.
const FALLBACKS: [Length; 5] = [8, 7, 6, 4, 2];
/// How far inside an allowed range to aim, against rounding.
const MARGIN: Length = INCH / 20;

impl Router<'_> {
    pub fn toward(&self, goal: Point) -> Option<Move> {
        let course = &self.course;
        if course.rates.open == 0 {
            return self.pivot_toward(goal);
        }
        let beyond = course.is_on_table()
            && !course.board.centre(course.trip.unit).is_within(course.rates.open, goal);
        let takes_road =
            beyond && course.rates.road > course.rates.open && course.ground.is_by_road(&[goal]);
        takes_road.then(|| self.by_road().form_up(goal)).flatten().or_else(|| self.form_up(goal))
    }

    fn legal(&self, paths: Vec<Path>) -> Option<Move> {
        let mut movement = Move { dismount: self.course.dismount, ..Move::along(paths) };
        let weapon = movement.ends().next()?;
        movement.facing = self.useful_facing(weapon);
        self.course.check(&movement).is_ok().then_some(movement)
    }

    /// A team that has moved sets its weapon up facing the nearest enemy.
    fn useful_facing(&self, at: Point) -> Option<Facing> {
        let (board, unit) = (self.course.board, self.course.trip.unit);
        board.profile(unit).team_weapon?;
        let enemies = board.fielded(!board.side(unit)).map(|enemy| board.centre(enemy));
        Facing::of(enemies.min_by_key(|enemy| enemy.distance_squared(at))? - at)
    }

    fn pivot_toward(&self, goal: Point) -> Option<Move> {
        let facing = Facing::of(goal - self.course.models()[0].at);
        Some(Move { facing, ..self.course.standing_still() })
            .filter(|it| self.course.check(it).is_ok())
    }

    fn form_up(&self, goal: Point) -> Option<Move> {
        let (model, offset) = self.middle_man();
        let way = self.approach(model, goal - offset)?.path;
        let whole = path_length(&way);
        let formed = FALLBACKS.into_iter().find_map(|eighths| {
            let (stop, _) = along_path(&way, whole * eighths / 8);
            let shelter = Shelter::at(self.course.board, stop + offset);
            let as_they_stand = || self.in_step(stop - way[0]);
            let reformed = || self.gather_round(stop + offset, &shelter);
            // In the open they keep the formation that the player gave them.
            if shelter.is_none() {
                as_they_stand().or_else(reformed)
            } else {
                reformed().or_else(as_they_stand)
            }
        });
        let scattered = !self.course.board.is_in_formation(self.course.trip.unit);
        formed.or_else(|| self.legal(self.crowd(goal, None).filter(|_| scattered)?))
    }

    /// Everyone takes the same step.
    fn in_step(&self, step: Point) -> Option<Move> {
        let models = self.course.models().iter().enumerate().filter(|_| self.course.is_on_table());
        let stands = |(_, model): (usize, &Model)| {
            step == Point::default()
                || self
                    .course
                    .ground
                    .stand(Body::Round { centre: model.at + step, radius: model.radius() })
                    .is_ok()
        };
        if !step.is_within(self.limit(Pace::Open), Point::default()) || !models.clone().all(stands)
        {
            return None;
        }
        self.legal(
            models
                .map(|(index, model)| Some(self.route(index, model.at + step)?.path))
                .collect::<Option<_>>()?,
        )
    }

    fn gather_round(&self, goal: Point, shelter: &Shelter) -> Option<Move> {
        let (course, models) = (&self.course, self.course.models());
        // The weapon of a team takes the best place; otherwise the man with furthest to go picks first.
        let is_team = course.board.profile(course.trip.unit).team_weapon.is_some();
        let mut order: Vec<usize> = (0..models.len()).collect();
        order.sort_by_key(|&index| {
            (!is_team || index > 0, -models[index].at.distance_squared(goal))
        });
        let slots = shelter.slots(goal, models.len());
        let paths = gather(
            models,
            order,
            &slots,
            |model, slot| self.may_reach(model, slot),
            |body| course.ground.stand(body).is_ok(),
            |model, slot| Some(self.route(model, slot)?.path),
        );
        self.legal(paths?)
    }

    /// Every man gets as near to `goal` as he can on his own, with no thought for the chain.
    /// `leading` is a model whose path is settled already.
    pub(super) fn crowd(&self, goal: Point, leading: Option<(usize, Path)>) -> Option<Vec<Path>> {
        let (course, models) = (&self.course, self.course.models());
        let standing = |model: &Model| course.is_on_table().then(|| Path::from_slice(&[model.at]));
        let mut paths: Vec<Option<Path>> = models.iter().map(standing).collect();
        let mut order: Vec<usize> = (0..models.len())
            .filter(|&it| leading.as_ref().is_none_or(|lead| lead.0 != it))
            .collect();
        order.sort_by_key(|&index| models[index].at.distance_squared(goal));
        if let Some((model, path)) = leading {
            paths[model] = Some(path);
        }
        for model in order {
            let radius = models[model].radius();
            let taken = |centre: Point| {
                let mut others =
                    paths.iter().zip(models).enumerate().filter(|(other, _)| *other != model);
                others.any(|(_, (path, it))| {
                    path.as_ref()
                        .and_then(|path| path.last())
                        .is_some_and(|&at| overlaps((at, it.radius()), (centre, radius)))
                })
            };
            let nearest = self.approach(model, goal).map_or(goal, |it| it.end());
            let slots = LATTICE.iter().take(60).map(|&step| nearest + step);
            let mut free = slots.filter(|&centre| {
                self.may_reach(model, centre)
                    && !taken(centre)
                    && course.ground.stand(Body::Round { centre, radius }).is_ok()
            });
            if let Some(way) = free.find_map(|slot| self.route(model, slot)) {
                paths[model] = Some(way.path);
            }
        }
        paths.into_iter().collect()
    }

    /// Paths that take the unit to a transport, a building or its exit edge.
    pub fn arrive(&self, arrival: Arrival) -> Option<Move> {
        let (board, unit, models) =
            (self.course.board, self.course.trip.unit, self.course.models());
        let goals = |model: usize| -> Vec<Point> {
            let (at, radius) = models[model].base();
            match arrival {
                Arrival::Board(transport) => {
                    let range = if board.kind(unit) == Kind::Artillery {
                        LIMBERING_RANGE
                    } else {
                        BOARDING_RANGE
                    };
                    let beside = |hull: Body| {
                        if hull.gap(Body::point(at)) <= radius + range {
                            at
                        } else {
                            hull.nearest(at).toward(at, radius + range - MARGIN)
                        }
                    };
                    board.bodies(transport).map(beside).collect()
                }
                Arrival::Enter(room) => {
                    let openings = board.building(room.building).openings(None);
                    let outside = |(opening, outward): (Point, Facing)| {
                        [
                            opening.toward(at, radius + ENTERING_RANGE - MARGIN),
                            opening + outward.step(radius + MARGIN),
                        ]
                    };
                    openings.flat_map(outside).collect()
                }
                Arrival::Leave => board
                    .exit_edge(unit)
                    .map(|edge| edge.strip(&board.setup.table, radius).clamp(at))
                    .into_iter()
                    .collect(),
            }
        };
        let way = |model: usize| {
            goals(model)
                .into_iter()
                .filter_map(|goal| self.route(model, goal))
                .min_by_key(|it| path_length(&it.path))
        };
        let ways: Vec<_> = (0..models.len()).map(way).collect();
        // Men with no route follow the first who has one. The move is checked afterwards.
        let meeting = ways.iter().flatten().next()?.end();
        let paths = ways
            .into_iter()
            .enumerate()
            .map(|(model, way)| Some(way.or_else(|| self.approach(model, meeting))?.path));
        Some(Move::along(paths.collect::<Option<_>>()?))
    }
}
