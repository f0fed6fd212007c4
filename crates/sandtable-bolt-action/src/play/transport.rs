//! Carrying men and towing guns (BA-TRN-1 to BA-TRN-5).

use sandtable_core::{Refusal, Rule};

use super::{Board, Enquiry, Place, Referee, Task, Trip};
use crate::combat::Munition;
use crate::model::{
    Body, Fate, Handful, Happening, Hull, INCH, Kind, Length, Order, Point, Report, Trait, UnitId,
    rules,
};

pub const BOARDING_RANGE: Length = INCH;
/// A tow has to park over an inch from a gun, and a heavy gun cannot be pushed the rest of the way.
pub const LIMBERING_RANGE: Length = 2 * INCH;

impl<'a> Board<'a> {
    pub fn passengers(self, transport: UnitId) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.army(self.side(transport))
            .filter(move |&it| self.place(it) == Place::Aboard(transport))
    }

    pub fn is_transport(self, unit: UnitId) -> bool {
        self.profile(unit).vehicle.as_ref().is_some_and(|vehicle| vehicle.is_transport())
    }

    pub fn is_empty_transport(self, unit: UnitId) -> bool {
        self.is_transport(unit) && self.passengers(unit).next().is_none()
    }

    /// Whether `unit` would be aboard `tank` as Tank Riders (BA-TRN-5), not as passengers.
    pub fn rides_on(self, unit: UnitId, tank: UnitId) -> bool {
        self.has(unit, Trait::TankRiders)
            && self.kind(unit) == Kind::Infantry
            && self.kind(tank) == Kind::Vehicle
            && !self.is_transport(tank)
    }

    /// Whether it must keep nearer to a friend than to an enemy (BA-TRN-3).
    pub fn needs_an_escort(self, unit: UnitId) -> bool {
        let is_ambulance = self.kind(unit) == Kind::Vehicle && self.has(unit, Trait::Medic);
        is_ambulance || self.is_empty_transport(unit)
    }

    /// Whether `transport` has room for `unit`, wherever the two are.
    pub fn check_boarding(self, unit: UnitId, transport: UnitId) -> Result<(), Refusal> {
        self.known(transport)?;
        let friendly = self.side(transport) == self.side(unit) && self.is_in_play(transport);
        let rides = self.rides_on(unit, transport);
        let carries = friendly && (rides || self.is_transport(transport));
        let Some(vehicle) = self.profile(transport).vehicle.as_ref().filter(|_| carries) else {
            return rules::TRANSPORT.refuse("That is not one of your transports.");
        };
        rules::TRANSPORT
            .require(self.kind(unit) != Kind::Vehicle, "A vehicle cannot be carried.")?;
        rules::CAVALRY.require(!self.is_mounted(unit), "Riders must dismount to board.")?;
        let mut aboard = self.passengers(transport);
        if rides {
            let suits = self.troops(transport).is_tank() && !self.has(transport, Trait::Recce);
            rules::TANK_RIDERS.require(suits, "They ride only on a tank that is not Recce.")?;
            return rules::TANK_RIDERS
                .require(aboard.next().is_none(), "A tank carries only one unit.");
        }
        rules::TOWING.require(
            aboard.clone().all(|it| self.kind(it) != Kind::Artillery),
            "It is full with the gun that it tows.",
        )?;
        if let Some(weight) = self.profile(unit).gun {
            rules::TOWING.require(vehicle.tows >= Some(weight), "It cannot tow this gun.")?;
            return rules::TOWING
                .require(aboard.next().is_none(), "A gun needs the whole vehicle.");
        }
        let free = usize::from(vehicle.seats)
            .saturating_sub(aboard.map(|it| usize::from(self.men(it))).sum());
        match usize::from(self.men(unit)) {
            men if men > free => rules::TRANSPORT.refuse(format!(
                "The transport has {free} free seats, and the unit has {men} men."
            )),
            _ => Ok(()),
        }
    }

    /// Whether a move that ends on `ends` puts the unit aboard.
    pub fn check_embarking(
        self,
        trip: Trip,
        transport: UnitId,
        ends: &[Body],
    ) -> Result<(), Refusal> {
        rules::TRANSPORT
            .require(trip == Trip::ordered(trip.unit, Order::Run), "Boarding takes a Run order.")?;
        self.check_boarding(trip.unit, transport)?;
        let near = |range: Length, &end: &Body| self.is_within(transport, range, end);
        match self.kind(trip.unit) {
            Kind::Artillery => rules::TOWING
                .require(near(LIMBERING_RANGE, &ends[0]), "The gun must end within 2″ of its tow."),
            _ => rules::TRANSPORT.require(
                ends.iter().all(|end| near(BOARDING_RANGE, end)),
                "Every man must end within 1″ of the vehicle.",
            ),
        }
    }

    pub fn check_passenger_order(
        self,
        transport: UnitId,
        order: Order,
        assault: Option<UnitId>,
    ) -> Result<(), Refusal> {
        rules::TRANSPORT
            .require(!matches!(order, Order::Fire | Order::Ambush), "Passengers cannot shoot.")?;
        if order.moves() {
            rules::TRANSPORT
                .require(assault.is_none(), "Passengers cannot assault as they get out.")?;
            rules::TRANSPORT
                .require(self.is_fielded(transport), "Their transport has not arrived yet.")?;
            rules::TRANSPORT.require(
                self.order(transport) != Some(Order::Run),
                "Nobody can get out of a vehicle that has Run this turn.",
            )?;
        }
        Ok(())
    }

    /// Whether an empty transport or an ambulance is nearer to an enemy than to a friend (BA-TRN-3).
    pub fn is_stranded(self, unit: UnitId) -> bool {
        let nearest = |side| {
            let escorts = self.fielded(side).filter(|&it| !self.needs_an_escort(it));
            escorts.fold(None, |least: Option<Length>, it| {
                let is_nearer = least.is_none_or(|gap| self.within(unit, gap - 1, it));
                if is_nearer { Some(self.gap(unit, it)) } else { least }
            })
        };
        let is_friend_as_near = |gap: Length| {
            let mut friends = self.fielded(self.side(unit));
            friends.any(|it| !self.needs_an_escort(it) && self.within(unit, gap, it))
        };
        self.needs_an_escort(unit)
            && self.is_fielded(unit)
            && match self.real_table() {
                Some(table) => table.is(Enquiry::Stranded(unit)),
                None => nearest(!self.side(unit)).is_some_and(|enemy| !is_friend_as_near(enemy)),
            }
    }
}

impl Referee<'_> {
    pub fn embark(&mut self, unit: UnitId, transport: UnitId) {
        let board = self.board();
        // A shell fired from Ambush may have caught the transport on the way.
        if !board.is_fielded(transport) {
            return self.turn_out(unit, board.centre(unit), rules::TRANSPORT);
        }
        let rule = match board.kind(unit) {
            Kind::Artillery => rules::TOWING,
            _ if board.rides_on(unit, transport) => rules::TANK_RIDERS,
            _ => rules::TRANSPORT,
        };
        self.lose_bicycles(unit);
        self.unit_mut(unit).lift_to(Place::Aboard(transport));
        self.log.unit(rule, unit, Happening::Boards(transport));
    }

    /// Any Tank Riders jump off `tank`, which has come under attack.
    pub fn shed_riders(&mut self, tank: UnitId) {
        let board = self.board();
        let riders = board.passengers(tank).find(|&unit| board.rides_on(unit, tank));
        if let Some(riders) = riders.filter(|_| board.is_fielded(tank)) {
            self.turn_out(riders, board.centre(tank), rules::TANK_RIDERS);
            self.go_down(riders, rules::TANK_RIDERS);
        }
    }

    /// Riders who jumped off in the middle of a move make way where `tank` comes to rest.
    pub fn clear_riders(&mut self, tank: UnitId) {
        let board = self.board();
        let is_under = |&unit: &UnitId| {
            board.rides_on(unit, tank)
                && board.place(unit) == Place::Table
                && board.within(unit, 0, tank)
        };
        let in_the_way = board.army(board.side(tank)).find(is_under);
        if let Some(riders) = in_the_way {
            self.turn_out(riders, board.centre(riders), rules::TANK_RIDERS);
        }
    }

    /// What becomes of a passenger whose transport is lost, at `hull` if it was on the table.
    pub fn bail_out(&mut self, unit: UnitId, hull: Option<Hull>) {
        match hull {
            _ if self.board().kind(unit) == Kind::Artillery => {
                self.destroy(unit, Fate::LostWithItsUnit, rules::TOWING)
            }
            None => self.destroy(unit, Fate::LostWithItsUnit, rules::BAIL_OUT),
            Some(hull) => {
                let no_pins = Some((Handful::exactly(0), rules::BAIL_OUT));
                self.push(Task::Strike {
                    unit,
                    munition: Munition::hail(Handful::D6, 0),
                    pins: no_pins,
                });
                self.turn_out(unit, hull.centre, rules::BAIL_OUT);
                self.go_down(unit, rules::BAIL_OUT);
            }
        }
    }

    /// Puts a unit on the table as near to `centre` as there is room, or loses it if there is none.
    pub fn turn_out(&mut self, unit: UnitId, centre: Point, rule: Rule) {
        match self.board().spill(unit, centre) {
            Some(points) => {
                self.unit_mut(unit).stand_at(points);
                self.unit_mut(unit).loophole = None;
                self.log.unit(rule, unit, Happening::GetsOut);
                self.settle(unit);
            }
            None => self.destroy(unit, Fate::WipedOut, rule),
        }
    }

    pub fn enemy_proximity(&mut self, unit: UnitId) {
        let board = self.board();
        if !board.is_stranded(unit) {
            return;
        }
        if !board.troops(unit).is_armoured() {
            self.destroy(unit, Fate::Stranded, rules::ENEMY_PROXIMITY);
        } else if board.switches().old_transports {
            self.destroy(unit, Fate::Stranded, rules::OLD_TRANSPORTS);
        } else {
            self.log.unit(rules::ENEMY_PROXIMITY, unit, Happening::Stranded);
            self.test_nerve(unit, Some(rules::ENEMY_PROXIMITY));
        }
    }
}
