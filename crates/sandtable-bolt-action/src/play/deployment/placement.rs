//! Putting units on the table (BA-MIS-2, BA-SET-5).

use sandtable_core::scoring::Deed;
use sandtable_core::{BySide, Refusal, Side};

use super::zone::{KEEP_AWAY, Zone};
use crate::model::{
    Body, Happening, Hull, INCH, Length, Nation, News, Order, Placement, Point, Report, Segment,
    Spot, Trait, UnitId, polygon, rules,
};
use crate::play::{
    Board, DecisionPoint, Ground, PendingRoll, Place, Position, Referee, Task, Trip, draw_from,
    is_chain, overlaps,
};

const FROM_ENEMY_BASE: Length = 18 * INCH;

impl<'a> Board<'a> {
    pub fn infiltrates(self, unit: UnitId) -> bool {
        self.has(unit, Trait::Infiltrator) && !self.switches().old_unit_rules
    }

    pub fn home_zone(self, side: Side) -> Zone {
        Zone::home(self.setup, side)
    }

    /// Where `unit` may be deployed.
    pub fn zone(self, unit: UnitId) -> Zone {
        let (side, table) = (self.side(unit), &self.setup.table);
        let mut zone = self.home_zone(side);
        if self.infiltrates(unit) {
            let enemies = self.fielded(!side).flat_map(|enemy| self.bodies(enemy));
            zone = Zone::rectangle(table.bounds(), enemies.flat_map(circles_round));
        }
        for objective in &self.position.objectives {
            match self.kind_of(objective) {
                Deed::Marker => zone.barred.push((objective.at, KEEP_AWAY)),
                Deed::Base if objective.holder != Some(side) => {
                    zone.barred.push((objective.at, FROM_ENEMY_BASE))
                }
                _ => {}
            }
        }
        zone
    }

    /// The units of `side` that are due to be placed. Infiltrators wait for all the rest.
    pub fn to_deploy(self, side: Side) -> impl Iterator<Item = UnitId> + use<'a> {
        let undeployed =
            self.setup.unit_ids().filter(move |&unit| self.place(unit) == Place::Undeployed);
        let only_infiltrators = undeployed.clone().all(|unit| self.infiltrates(unit));
        undeployed.filter(move |&unit| {
            self.side(unit) == side && (only_infiltrators || !self.infiltrates(unit))
        })
    }

    /// The whole table, as `unit` finds it while deploying.
    pub fn deployment_ground(self, unit: UnitId) -> Ground<'a> {
        Ground::everywhere(self, unit, self.rates(Trip::ordered(unit, Order::Advance), false).gait)
    }

    fn check_spot(self, unit: UnitId, spot: &Spot) -> Result<(), Refusal> {
        let zone = self.zone(unit);
        let (rule, outside) = match self.infiltrates(unit) {
            true => (
                rules::INFILTRATION,
                "Infiltrators must be on the table, over 12″ from every enemy, and clear of any \
                 marker that the battle keeps them from.",
            ),
            false => (rules::ZONES, "Every model must be wholly within your zone."),
        };
        match *spot {
            Spot::Aboard(transport) => {
                self.check_boarding(unit, transport)?;
                rules::TRANSPORT
                    .require(self.place(transport) == Place::Table, "Deploy the transport first.")
            }
            Spot::Inside { room, loophole } => {
                self.check_room(unit, room)?;
                let building = self.building(room.building);
                let inside = zone.holds(Body::point(building.bounds.centre()))
                    && zone.keeps_clear(building.body());
                rule.require(inside, "That building is outside your zone.")?;
                let blank = |wall: u8| {
                    building
                        .storeys
                        .is_some_and(|it| it.openings.get(usize::from(wall)) == Some(&0))
                };
                rules::BUILDINGS
                    .require(loophole.is_none_or(blank), "Only a blank wall can be loopholed.")
            }
            Spot::Table { ref models, facing } => {
                let own = &self.unit(unit).models;
                rule.require(models.len() == own.len(), "Give one point for each model.")?;
                let ground = self.deployment_ground(unit);
                let bases = || models.iter().zip(own).map(|(&at, model)| (at, model.radius()));
                for (index, (centre, radius)) in bases().enumerate() {
                    let body = self.hull(unit).map_or(Body::Round { centre, radius }, |it| {
                        Hull { centre, facing, ..it }.into()
                    });
                    rule.require(zone.holds(body), outside)?;
                    ground.stand(body)?;
                    let crowded =
                        bases().take(index).any(|other| overlaps(other, (centre, radius)));
                    rules::BASES.require(!crowded, "Models cannot overlap.")?;
                }
                rules::COHERENCY.require(
                    is_chain(bases()),
                    "Every model must be within 1″ of another, in one chain.",
                )
            }
        }
    }

    /// Whether `unit` may be put there now.
    pub fn check_deploying(self, side: Side, unit: UnitId, spot: &Spot) -> Result<(), Refusal> {
        let is_due = self.to_deploy(side).any(|it| it == unit);
        rules::ZONES.require(is_due, "That unit is not due to deploy now.")?;
        self.check_spot(unit, spot)
    }

    /// The position once `side` has made this placement.
    pub fn deployed(
        self,
        side: Side,
        Placement { unit, spot, ambush }: &Placement,
    ) -> Result<Position, Refusal> {
        let unit = *unit;
        self.check_deploying(side, unit, spot)?;
        let mut position = self.position.clone();
        let state = &mut position.units[unit.index()];
        match *spot {
            Spot::Aboard(transport) => state.place = Place::Aboard(transport),
            Spot::Inside { room, loophole } => {
                (state.place, state.loophole) = (Place::Inside(room), loophole)
            }
            Spot::Table { ref models, facing } => {
                state.stand_at(models.iter().copied());
                state.facing = facing;
            }
        }
        let hidden = Board { position: &position, ..self }.can_hide(unit);
        let lies_in_wait = hidden && self.may_start_in_ambush(unit);
        rules::HIDDEN.require(!ambush || lies_in_wait, "This unit cannot start in Ambush.")?;
        let state = &mut position.units[unit.index()];
        (state.hidden, state.order) = (hidden, ambush.then_some(Order::Ambush));
        Ok(position)
    }

    /// Whether the unit may, if it is hidden (BA-2E-17).
    pub fn may_start_in_ambush(self, unit: UnitId) -> bool {
        self.switches().old_japan
            && self.is_of(self.side(unit), Nation::Japan)
            && !self.is_spotter(unit)
    }
}

/// Circles that cover all the ground within [`KEEP_AWAY`] of a body.
fn circles_round(body: Body) -> Vec<(Point, Length)> {
    /// Extra radius, which fills the notches between circles that are an inch apart.
    const OVERLAP: Length = 12;
    let along = |Segment(from, to): Segment| {
        let steps = i64::from(from.distance(to) / INCH + 1);
        (0..steps).map(move |step| (from + (to - from).scaled(step, steps), KEEP_AWAY + OVERLAP))
    };
    match body {
        Body::Round { centre, radius } => vec![(centre, KEEP_AWAY + radius)],
        Body::Square(corners) => polygon::edges(&corners).flat_map(along).collect(),
    }
}

impl Referee<'_> {
    pub fn deploy_next(&mut self) {
        let dice = BySide::from_fn(|side| self.board().to_deploy(side).count() as u16);
        match Side::BOTH.into_iter().find(|&side| dice[!side] == 0) {
            _ if dice == BySide::default() => self.spot_hidden_units(),
            Some(side) => self.ask_to_deploy(side),
            None => self.roll("order die", None, draw_from(dice), PendingRoll::DeploymentDie),
        }
    }

    pub fn deployment_die_drawn(&mut self, side: Side) {
        self.log.news(rules::ZONES, News::DieDrawn(side));
        self.ask_to_deploy(side);
    }

    fn ask_to_deploy(&mut self, side: Side) {
        self.push(Task::DeployNext);
        self.ask(side, DecisionPoint::Deploy);
    }

    pub fn deploy(&mut self, side: Side, placements: &[Placement]) -> Result<(), Refusal> {
        rules::ZONES.require(!placements.is_empty(), "Place at least one unit.")?;
        let mut position = self.state.position.clone();
        for placement in placements {
            position =
                Board { setup: self.setup, position: &position }.deployed(side, placement)?;
        }
        self.state.position = position;
        for &Placement { unit, ref spot, ambush } in placements {
            let rule =
                if self.board().infiltrates(unit) { rules::INFILTRATION } else { rules::ZONES };
            match *spot {
                Spot::Aboard(transport) => {
                    self.log.unit(rules::TRANSPORT, unit, Happening::Boards(transport))
                }
                _ if rule == rules::INFILTRATION && self.board().is_spotter(unit) => {
                    let remark = rules::INFILTRATING_SPOTTERS.remark("a spotter infiltrates");
                    self.log.worked(rule, unit, Happening::Deployed, &[remark])
                }
                _ => self.log.unit(rule, unit, Happening::Deployed),
            }
            if self.board().unit(unit).hidden {
                self.log.unit(rules::HIDDEN, unit, Happening::Hides);
            }
            if ambush {
                self.log.unit(rules::OLD_JAPAN, unit, Happening::Ordered(Order::Ambush));
            }
        }
        Ok(())
    }

    /// Units that cannot be fitted into the zone come on as reserves instead.
    pub fn hold_back_for_want_of_room(&mut self, side: Side) -> Result<(), Refusal> {
        for unit in self.board().to_deploy(side).collect::<Vec<_>>() {
            self.unit_mut(unit).place = Place::Reserve;
            self.log.unit(rules::ZONES, unit, Happening::HeldInReserve { outflanking: false });
        }
        Ok(())
    }
}
