//! The places that a unit could move to. Its order and its move come from this one ranking, so the
//! two agree.

use smallvec::SmallVec;

use super::commander::{Commander, RoughUnit};
use super::outlook::{Care, Outlook};
use super::roles::Role;
use super::terrain_grid::{Site, Station};
use super::weights::length;
use super::{Worth, best_first, greater, lesser};
use crate::model::{Arrival, Bounds, Going, INCH, Kind, Length, Order, Point, Room, Trait, sift};
use crate::play::{Gait, MAN_RADIUS, Place, Purpose, Rates, SPACING, Trip};

/// A formation needs this much of a move to spare, since its men do not all go the same way.
const SLACK: Length = INCH / 4;
/// How far a ride is reckoned to take men, and how near the transport must stand.
const RIDE: Length = 18 * INCH;
const STANDING_BY: Length = 6 * INCH;
/// Of the stations that one order reaches, so many that promise most are weighed, and so many more
/// that are spread among the rest. A few show which order to give, and the move then looks wider.
const FOR_AN_ORDER: Sample = Sample { likeliest: 4, others: 4 };
const FOR_A_MOVE: Sample = Sample { likeliest: MOST_LIKELIEST, others: 16 };
const MOST_LIKELIEST: usize = 7;
/// What shelter promises, as a share of the unit's worth.
const SHELTER: f32 = 0.04;

#[derive(Clone, Copy)]
struct Sample {
    likeliest: usize,
    others: usize,
}

#[derive(Clone, Copy)]
pub struct Destination {
    pub site: Site,
    /// The slowest order that gets there.
    pub order: Order,
    pub then: Option<Arrival>,
    /// Nothing that must be gone round is in the way.
    pub is_straight: bool,
}

/// How a unit gets about.
struct Legs {
    advance: Rates,
    run: Rates,
    is_arriving: bool,
    /// Whether it is a vehicle, or has a longer move by road.
    drives: bool,
    /// The square of how far an Advance and a Run go: over each kind of going, and by road.
    ranges: [[i64; 2]; 4],
    road_ranges: [i64; 2],
    /// A Run has only one pivot to point it where it is going.
    steers: bool,
}

/// Where a unit seems able to get to, with what it hopes of each place.
pub struct Destinations<'a> {
    outlook: &'a Outlook<'a>,
    may_shoot: bool,
    hopes: Vec<(Worth, Destination)>,
}

impl<'a> Destinations<'a> {
    /// Those that `order` is the slowest to reach, or else all of them, the best first.
    pub fn ranked(
        &self,
        order: Option<Order>,
    ) -> impl Iterator<Item = (Worth, Destination)> + use<'a> {
        let Destinations { outlook, may_shoot, .. } = *self;
        let mut hopes = self.hopes.clone();
        hopes.retain(|it| order.is_none_or(|order| it.1.order == order));
        best_first(hopes, move |hope, it| match it.then {
            None if outlook.is_taken(it.site.at) => None,
            None => {
                let advancing = may_shoot && it.order == Order::Advance;
                Some((outlook.prospect(it.site, advancing, Care::Full).total(), it))
            }
            Some(_) => Some((hope, it)),
        })
    }
}

impl Outlook<'_> {
    /// For `trip`, or else for any order.
    pub fn destinations(&self, trip: Option<Trip>) -> Destinations<'_> {
        let regroup = trip.filter(|it| it.purpose != Purpose::Ordered);
        let only_advances = trip == Some(Trip::ordered(self.me.unit, Order::Advance));
        let (legs, may_shoot) = (self.legs(regroup), trip.is_none() || only_advances);
        let sample = if trip.is_some() { FOR_A_MOVE } else { FOR_AN_ORDER };
        let mut hopes = self.walks(&legs, only_advances, sample);
        self.hope_for(&mut hopes, |it| (it.site, may_shoot && it.order == Order::Advance));
        if regroup.is_none() {
            let others = [self.exit(&legs), self.ride(), self.stairs(may_shoot)];
            hopes.extend(others.into_iter().flatten());
        }
        hopes.retain(|it| match it.1.order {
            Order::Run => !only_advances,
            _ => may_shoot || !matches!(it.1.then, Some(Arrival::Enter(_))),
        });
        Destinations { outlook: self, may_shoot, hopes }
    }

    fn legs(&self, regroup: Option<Trip>) -> Legs {
        let (board, unit) = (self.commander.board, self.me.unit);
        let rates = |order| board.rates(regroup.unwrap_or(Trip::ordered(unit, order)), false);
        let (advance, run) = (rates(Order::Advance), rates(Order::Run));
        let is_vehicle = board.kind(unit) == Kind::Vehicle;
        let is_arriving = board.place(unit).is_waiting_to_arrive();
        let on_wheels = run.gait == Gait::Wheels || board.kind(unit) == Kind::Artillery;
        let range = |rates: Rates, going: Option<Going>| {
            let length = match going {
                None => rates.road,
                Some(Going::Open) => rates.open,
                Some(Going::Rough) if board.has_fieldcraft(unit) => rates.open,
                Some(Going::Impassable) if board.has(unit, Trait::Amphibious) => rates.slow,
                _ if on_wheels => 0,
                // A way round a building is reckoned to be as slow as a way over rough ground.
                _ => rates.slow,
            };
            let length = i64::from(length - if is_arriving { self.me.radius } else { 0 });
            length * length.abs()
        };
        let ranges = |going| [range(advance, going), range(run, going)];
        let goings = [Going::Open, Going::Rough, Going::Obstacle, Going::Impassable];
        Legs {
            advance,
            run,
            is_arriving,
            drives: is_vehicle || run.road > run.open,
            ranges: goings.map(Some).map(ranges),
            road_ranges: ranges(None),
            steers: is_vehicle && self.me.is_fielded && !board.has(unit, Trait::TurnOnTheSpot),
        }
    }

    /// Some of the stations in reach, from where the unit is or from the edge that it comes on by.
    fn walks(&self, legs: &Legs, only_advances: bool, sample: Sample) -> Vec<(Worth, Destination)> {
        let (commander, me) = (self.commander, &self.me);
        let stations = &commander.grid.stations;
        let edges =
            if legs.is_arriving { commander.board.entry_edges(me.unit) } else { Vec::new() };
        let start = |goal: Point| {
            let entries = edges.iter().map(|it| it.1.clamp(goal));
            entries.min_by_key(|it| it.distance_squared(goal))
        };
        let from = |goal: Point| start(goal).map_or(me.site(), |it| commander.site(it));
        let rates = if only_advances { &legs.advance } else { &legs.run };
        let may_take_road = legs.is_arriving || stations[me.station].is_on_road;
        let furthest = if may_take_road { rates.road } else { rates.open };
        let origin =
            edges.iter().map(|it| it.1).reduce(Bounds::with).unwrap_or(Bounds::of([me.at]));
        let is_in_reach = |it: &Station| {
            let most = if it.is_on_road { furthest } else { rates.open };
            origin.clamp(it.at).is_within(most, it.at)
        };
        let mut by_order: [SmallVec<[_; 96]>; 2] = [SmallVec::new(), SmallVec::new()];
        for site in commander.grid.sites_where(origin.grown(furthest), is_in_reach) {
            let from = if legs.is_arriving { from(site.at) } else { me.site() };
            if let Some(it) = self.way_to(from, site, legs) {
                let shelter = f32::from(stations[site.station].is_sheltered) * SHELTER * me.worth;
                by_order[usize::from(it.order == Order::Run)]
                    .push((self.errand.worth_at(site) + shelter, it));
            }
        }
        let Sample { likeliest, others } = sample;
        let mut walks = Vec::with_capacity(2 * (likeliest + others + 2));
        for all in by_order.iter().take(if only_advances { 1 } else { 2 }) {
            if all.len() <= likeliest + others {
                walks.extend_from_slice(all);
                continue;
            }
            let least = greatest(all.iter().map(|it| it.0))[likeliest];
            let stride = (all.len() - likeliest).div_ceil(others);
            let others = sift(all, |_, it| it.0 <= least).skip(stride - 1).step_by(stride);
            walks.extend(sift(all, |_, it| it.0 > least).chain(others).map(|index| all[index]));
        }
        let from = from(self.errand.assignment.at);
        let straight = self.toward_assignment(from.at, legs);
        walks.extend(straight.filter_map(|it| Some((0.0, self.way_to(from, it, legs)?))));
        walks
    }

    /// The errand's own spot, and as far straight toward it as each order goes.
    fn toward_assignment(&self, from: Point, legs: &Legs) -> impl Iterator<Item = Site> {
        let assignment = &self.errand.assignment;
        let goal = Point::new(
            if assignment.edge.is_some() { from.x } else { assignment.at.x },
            assignment.at.y,
        );
        let entry = if legs.is_arriving { self.me.radius } else { 0 };
        let lengths = [legs.advance.open, legs.run.open]
            .map(|it| (it - entry - SLACK).min(from.distance(goal)));
        lengths.into_iter().map(move |length| self.commander.site(from.toward(goal, length)))
    }

    #[inline(always)]
    fn way_to(&self, from: Site, site: Site, legs: &Legs) -> Option<Destination> {
        let (Commander { board, grid, .. }, unit) = (self.commander, self.me.unit);
        let squared = from.at.distance_squared(site.at);
        if !legs.is_arriving && squared < i64::from(INCH * INCH) {
            return None;
        }
        let (going, is_by_road) = match legs.drives {
            true => {
                let drive = grid.drive(board.setup, from.station, site.station);
                (drive.going, drive.is_by_road && drive.going == Going::Open)
            }
            false => (grid.going(board.setup, from.station, site.station), false),
        };
        let [advance, run] =
            if is_by_road { legs.road_ranges } else { legs.ranges[going as usize] };
        let is_ahead =
            || !legs.steers || board.unit(unit).facing.measure(site.at - self.me.at) >= 0;
        let room = grid.stations[site.station].building.map(|building| Room { building, floor: 0 });
        let may_enter =
            |room| board.kind(unit) == Kind::Infantry && board.check_room(unit, room).is_ok();
        let advances = room.is_none() & (squared <= advance);
        if !(advances | (squared <= run) & is_ahead()) || !room.is_none_or(may_enter) {
            return None;
        }
        let order = if advances { Order::Advance } else { Order::Run };
        let is_straight = going != Going::Impassable;
        Some(Destination { site, order, then: room.map(Arrival::Enter), is_straight })
    }

    pub fn is_taken(&self, at: Point) -> bool {
        let Commander { friends, enemies, .. } = self.commander;
        let crowds = |other: &RoughUnit| {
            let room = other.radius + self.me.radius / 2 + SPACING;
            other.is_fielded && other.unit != self.me.unit && other.at.is_within(room, at)
        };
        friends.iter().any(crowds) || enemies.iter().any(crowds)
    }

    /// Off the table, if that is its errand and it can get there.
    fn exit(&self, legs: &Legs) -> Option<(Worth, Destination)> {
        let (commander, me, assignment) = (self.commander, &self.me, &self.errand.assignment);
        let board = commander.board;
        assignment.edge.filter(|_| me.is_fielded && !board.is_newly_arrived(me.unit))?;
        let site = commander.site(Point::new(me.at.x, assignment.at.y));
        let is_open = commander.grid.going(board.setup, me.station, site.station) == Going::Open;
        // The last man has to get there too.
        let gaps = board.bodies(me.unit).map(|body| assignment.gap(body.centre()));
        let gap = gaps.max()? - board.hull(me.unit).map_or(MAN_RADIUS, |_| me.radius / 2);
        let reaches = |rates: &Rates| gap <= if is_open { rates.open } else { rates.slow };
        let orders = [(Order::Advance, legs.advance), (Order::Run, legs.run)];
        let (order, _) = orders.into_iter().find(|it| reaches(&it.1))?;
        let destination =
            Destination { site, order, then: Some(Arrival::Leave), is_straight: true };
        Some((self.errand.worth_at(site) + me.worth, destination))
    }

    /// Aboard an empty transport or a tank that stands by, with a long way to go.
    fn ride(&self) -> Option<(Worth, Destination)> {
        let (Commander { board, friends, weights, .. }, me) = (self.commander, &self.me);
        let assignment = &self.errand.assignment;
        if board.place(me.unit) != Place::Table
            || assignment.gap(me.at) <= length(weights.worth_a_ride)
        {
            return None;
        }
        let transport = friends.iter().find(|it| {
            matches!(it.role, Role::Transport | Role::Armour)
                && it.is_fielded
                && it.at.is_within(STANDING_BY, me.at)
                && board.awaits_order(it.unit)
                && board.passengers(it.unit).next().is_none()
                && board.check_boarding(me.unit, it.unit).is_ok()
        })?;
        let site = self.commander.site(transport.at.toward(assignment.at, RIDE));
        let then = Some(Arrival::Board(transport.unit));
        let destination = Destination { site, order: Order::Run, then, is_straight: true };
        Some((self.prospect(site, false, Care::Full).standing, destination))
    }

    /// Up a floor, so that a friend who is near and outdoors can have this one.
    fn stairs(&self, may_shoot: bool) -> Option<(Worth, Destination)> {
        let (Commander { board, friends, weights, .. }, me) = (self.commander, &self.me);
        let Place::Inside(Room { building, floor: 0 }) = board.place(me.unit) else { return None };
        let above = Room { building, floor: 1 };
        let wants_it = |it: &RoughUnit| {
            board.place(it.unit) == Place::Table
                && board.kind(it.unit) == Kind::Infantry
                && it.at.is_within(RIDE, me.at)
        };
        let is_useful = weights.making_room > 0.0 && self.errand.assignment.gap(me.at) == 0;
        let climbs =
            is_useful && board.kind(me.unit) == Kind::Infantry && friends.iter().any(wants_it);
        (climbs && board.check_room(me.unit, above).is_ok()).then(|| {
            let then = Some(Arrival::Enter(above));
            let worth =
                self.prospect(me.site(), may_shoot, Care::Full).total() + weights.making_room;
            (worth, Destination { site: me.site(), order: Order::Advance, then, is_straight: true })
        })
    }
}

/// The greatest few of `promises`, in order. Each is passed down the list, which takes no branches
/// and so beats sorting.
fn greatest(promises: impl Iterator<Item = Worth>) -> [Worth; MOST_LIKELIEST + 1] {
    promises.fold([Worth::MIN; MOST_LIKELIEST + 1], |top, promise| {
        let above = |rank: usize| rank.checked_sub(1).map_or(Worth::MAX, |it| top[it]);
        std::array::from_fn(|rank| greater(top[rank], lesser(above(rank), promise)))
    })
}
