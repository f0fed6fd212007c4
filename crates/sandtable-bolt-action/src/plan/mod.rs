//! Turning a wish ("go there") into a legal decision, for players who drag a unit and for bots.
//!
//! Whatever comes out of here has passed the same checks as any other decision.

mod charge;
mod deploy;
mod detours;
mod drive;
mod duties;
mod formation;
mod manoeuvres;
mod march;
mod outline;
mod route;

pub use self::charge::{can_contact, charge, contact};
pub use self::deploy::{any_placement, anywhere, placement};
use self::drive::Driver;
pub use self::duties::{check_charge, check_duties, check_escape, check_staying};
use self::route::Router;
use crate::model::{Arrival, Facing, INCH, Move, Point, Room, UnitId};
use crate::play::{Board, Course, Refuge, Trip};

/// Plans moves for one trip.
pub enum Planner<'a> {
    Men(Router<'a>),
    Vehicle(Driver<'a>),
}

impl<'a> Planner<'a> {
    pub fn new(board: Board<'a>, trip: Trip, dismount: bool) -> Planner<'a> {
        let course = Course::new(board, trip, dismount);
        match board.hull(trip.unit) {
            Some(hull) => Planner::Vehicle(Driver { course, hull }),
            None => Planner::Men(Router::new(course)),
        }
    }

    pub fn course(&self) -> &Course<'a> {
        match self {
            Planner::Men(router) => &router.course,
            Planner::Vehicle(driver) => &driver.course,
        }
    }

    /// The move that brings the unit's middle nearest to `goal`.
    pub fn toward(&self, goal: Point) -> Option<Move> {
        let goal = self.course().board.setup.table.bounds().clamp(goal);
        match self {
            Planner::Men(router) => router.toward(goal),
            Planner::Vehicle(driver) => driver.toward(goal),
        }
    }

    /// As [`toward`](Self::toward), but thorough with a vehicle: for a player's one wish, and too
    /// slow for a bot's many.
    pub fn search_toward(&self, goal: Point) -> Option<Move> {
        match self {
            Planner::Men(_) => self.toward(goal),
            Planner::Vehicle(driver) => {
                driver.search_toward(driver.course.board.setup.table.bounds().clamp(goal))
            }
        }
    }

    /// Where the unit is, or the middle of where it can come on.
    pub fn origin(&self) -> Point {
        let Course { board, trip, .. } = *self.course();
        let edges = board.entry_edges(trip.unit);
        edges.first().map_or_else(|| board.centre(trip.unit), |(_, stretch)| stretch.centre())
    }

    /// The outlines of where the unit's middle can get to, if it is on the table. One that is
    /// inside another is a hole.
    pub fn reach(&self) -> Vec<Vec<Point>> {
        let headings = (0..24).map(Facing::compass);
        // Half-way between the points of the compass too, for a smoother outline.
        let headings = headings
            .flat_map(|it| [Some(it), Facing::of(it.step(INCH) + it.turned(1).step(INCH))])
            .flatten();
        match self {
            _ if !self.course().is_on_table() => Vec::new(),
            Planner::Men(router) => vec![headings.map(|it| router.furthest(it)).collect()],
            Planner::Vehicle(driver) => driver.reach(),
        }
    }

    /// The move that boards, enters or leaves, if the unit can get there.
    pub fn arrive(&self, arrival: Arrival) -> Option<Move> {
        let course = self.course();
        let stairs = Move { then: Some(arrival), ..Move::default() };
        let movement = match self {
            _ if course.check(&stairs).is_ok() => return Some(stairs),
            Planner::Men(router) => router.arrive(arrival)?,
            Planner::Vehicle(driver) => driver.leave()?,
        };
        Some(Move { then: Some(arrival), ..movement }).filter(|it| course.check(it).is_ok())
    }

    /// Every way of boarding, entering or leaving that the unit can manage.
    pub fn arrivals(&self) -> Vec<Move> {
        let Course { board, trip, rates, .. } = *self.course();
        let unit = trip.unit;
        let transports =
            board.fielded(board.side(unit)).filter(|&it| board.check_boarding(unit, it).is_ok());
        let near = |&building: &u8| {
            !board.is_fielded(unit)
                || board.is_within(unit, rates.road + INCH, board.building(building).body())
        };
        let rooms = board.buildings().filter(near).flat_map(|building| {
            (0..board.floors(building)).map(move |floor| Room { building, floor })
        });
        let arrivals = (transports.map(Arrival::Board))
            .chain(rooms.filter(|&room| board.check_room(unit, room).is_ok()).map(Arrival::Enter))
            .chain(board.exit_edge(unit).map(|_| Arrival::Leave));
        arrivals.filter_map(|arrival| self.arrive(arrival)).collect()
    }
}

/// Some legal move, for a unit that may not stay where it is.
pub fn required_move(board: Board, trip: Trip) -> Option<Move> {
    if let Some(target) = trip.charge_target() {
        return charge(board, trip.unit, target);
    }
    let planner = Planner::new(board, trip, false);
    let origin = planner.origin();
    let around = [3, 12].into_iter().flat_map(|inches| origin.ring(inches * INCH));
    let edges = board.entry_edges(trip.unit).into_iter().flat_map(|(edge, stretch)| {
        (1..8).map(move |eighth| {
            stretch.low
                + (stretch.high - stretch.low).scaled(eighth, 8)
                + edge.inward().step(4 * INCH)
        })
    });
    let moves = |movement: &Move| {
        movement.paths.iter().any(|path| path.len() > 1) || !board.is_fielded(trip.unit)
    };
    [origin]
        .into_iter()
        .chain(around)
        .chain(edges)
        .filter_map(|goal| planner.toward(goal))
        .find(moves)
}

/// The best escape that `unit` can find from `threat`, and what it achieves.
pub fn escape(board: Board, unit: UnitId, threat: UnitId) -> Option<(Move, Refuge)> {
    let danger = board.centre(threat);
    let mut found = Vec::new();
    for trip in board.escape_trips(unit, threat) {
        let planner = Planner::new(board, trip, false);
        let (origin, most) = (planner.origin(), planner.course().rates.open);
        let goals = [most / 2, most].into_iter().flat_map(|far| origin.ring(far));
        let backward = match &planner {
            Planner::Vehicle(driver) => driver.reverse(origin - driver.hull.facing.step(most)),
            Planner::Men(_) => None,
        };
        let mut goals: Vec<Point> = goals.collect();
        goals.sort_by_key(|goal| std::cmp::Reverse(goal.distance_squared(danger)));
        for movement in
            backward.into_iter().chain(goals.into_iter().filter_map(|goal| planner.toward(goal)))
        {
            let refuge = planner
                .course()
                .check(&movement)
                .ok()
                .and_then(|it| board.refuge(unit, threat, &movement, &it));
            if refuge == Some(Refuge::OutOfSight) {
                return Some((movement, Refuge::OutOfSight));
            }
            found.extend(refuge.map(|refuge| (movement, refuge)));
        }
    }
    found.into_iter().max_by_key(|(movement, refuge)| {
        (*refuge, Point::centre_of(movement.ends()).distance(danger))
    })
}
