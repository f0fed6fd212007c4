//! Turning the best destination into a legal move.

use super::assignments::Role;
use super::commander::Commander;
use super::destinations::Destination;
use super::outlook::Outlook;
use super::{Worth, best, ranked};
use crate::model::{Facing, INCH, Kind, Length, Move, Order, Point};
use crate::plan::{self, Planner};
use crate::play::{Purpose, SPACING, Trip};

/// How many of the best places are put to the planner.
const TRIES: usize = 4;
/// A planned move that ends this near its goal has got there.
const NEAR_ENOUGH: Length = 3 * INCH / 2;

impl Outlook<'_> {
    /// The best move that the planner can make of the best destinations, if it beats `staying`.
    fn best_move(&self, planner: &Planner, advances: bool, staying: Worth) -> Option<Move> {
        let destinations = self.destinations(Some(planner.course().trip)).into_iter();
        let mut found = Vec::new();
        for (worth, destination) in
            ranked(destinations.filter(|it| it.0 > staying)).into_iter().take(TRIES)
        {
            let Some(movement) = self.drive_or_walk(planner, destination) else { continue };
            if arrives(&movement, destination.site.at) {
                found.push((worth, movement));
                break;
            }
            let prospect =
                self.prospect(self.commander.site(Point::centre_of(movement.ends())), advances);
            found.push((prospect.standing + prospect.advancing_shot, movement));
        }
        best(found).filter(|it| it.0 > staying).map(|it| self.faced(planner, it.1))
    }

    /// Which way a vehicle or a gun at `at` should face: at the enemy that matters most.
    pub fn front(&self, at: Point) -> Option<Facing> {
        Facing::of(best(self.concerns(self.commander.site(at)))?.1 - at)
    }

    /// `movement` with the unit turned to its front at the end, if it is able to turn.
    pub fn faced(&self, planner: &Planner, movement: Move) -> Move {
        let board = self.commander.board;
        let has_a_front = board.kind(self.me.unit) != Kind::Infantry || self.role == Role::Support;
        let end = movement.ends().next().filter(|_| has_a_front && movement.then.is_none());
        let turned = end.map(|end| Move { facing: self.front(end), ..movement.clone() });
        turned.filter(|it| planner.course().check(it).is_ok()).unwrap_or(movement)
    }

    /// Turning on the spot.
    fn pivot(&self, planner: &Planner) -> Option<Move> {
        Some(self.faced(planner, planner.course().standing_still()))
            .filter(|it| it.facing.is_some())
    }

    pub fn drive_or_walk(&self, planner: &Planner, destination: Destination) -> Option<Move> {
        let goal = destination.site.at;
        match (destination.then, planner) {
            (Some(arrival), _) => planner.arrive(arrival),
            // Backing off keeps the front armour toward the enemy.
            (None, Planner::Vehicle(driver)) if (-driver.hull.facing).covers(goal - self.me.at) => {
                driver.reverse(goal).filter(|it| arrives(it, goal)).or_else(|| planner.toward(goal))
            }
            (None, _) => planner.toward(goal),
        }
    }
}

fn arrives(movement: &Move, goal: Point) -> bool {
    movement.then.is_some() || Point::centre_of(movement.ends()).is_within(NEAR_ENOUGH, goal)
}

impl Commander<'_> {
    /// The move to make, or `None` to stay put.
    pub fn movement(&self, trip: Trip) -> Option<Move> {
        let (board, unit) = (self.board, trip.unit);
        if trip.charge_target().is_some() {
            return plan::required_move(board, trip);
        }
        let outlook = self.outlook(self.figure(unit));
        let is_in_contact = || board.shelter(unit).is_none() && board.enemy_within(SPACING, unit);
        let must_move = !board.is_fielded(unit)
            || !board.is_in_formation(unit)
            || trip.purpose != Purpose::Ordered && is_in_contact();
        let advances = trip == Trip::ordered(unit, Order::Advance);
        let staying = if must_move { Worth::MIN } else { outlook.staying(advances) };
        // Riders shoot poorly, so they get down for the first fight that they ride up to.
        let may_dismount = advances && board.is_mounted(unit) && !must_move;
        let dismount = may_dismount && staying > outlook.staying(false);
        let planner = Planner::new(board, trip, dismount);
        match outlook.best_move(&planner, advances, staying) {
            Some(movement) => Some(movement),
            None if must_move => plan::required_move(board, trip),
            None if dismount => planner.toward(outlook.me.at),
            None if board.kind(unit) != Kind::Infantry => outlook.pivot(&planner),
            None => None,
        }
    }
}
