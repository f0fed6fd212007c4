//! Reading the battlefield. Each rule adds its own questions to [`Field`] in its own file.

use enumset::EnumSet;
use sandtable_core::{Refusal, Side};

use crate::decision::Order;
use crate::geometry::{Body, Bounds, Hull, Length, Point, inches};
use crate::rules::{self, Switches};
use crate::setup::{
    Command, Kind, Piece, Profile, Quality, Setup, Terrain, Trait, UnitId, WeaponTrait,
};
use crate::state::{Bodies, Model, Place, Position, Ruin, Unit};
use crate::troops::{RuleSet, Troops};

/// A set-up and a position, together.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub setup: &'a Setup,
    pub position: &'a Position,
}

impl<'a> Field<'a> {
    pub fn switches(self) -> &'a Switches {
        &self.setup.switches
    }

    pub fn rule_set(self) -> RuleSet {
        RuleSet { switches: self.setup.switches, tables: self.setup.tables }
    }

    #[inline]
    pub fn profile(self, unit: UnitId) -> &'a Profile {
        self.setup.profile(unit)
    }

    #[inline]
    pub fn unit(self, unit: UnitId) -> &'a Unit {
        &self.position.units[unit.index()]
    }

    /// Refuses an id from a decision that names no unit. Every other method may then trust it.
    pub fn known(self, unit: UnitId) -> Result<(), Refusal> {
        rules::ORDER_BAG.require(unit.index() < self.setup.units.len(), "There is no such unit.")
    }

    #[inline]
    pub fn side(self, unit: UnitId) -> Side {
        self.profile(unit).side
    }

    #[inline]
    pub fn kind(self, unit: UnitId) -> Kind {
        self.profile(unit).kind()
    }

    #[inline]
    pub fn place(self, unit: UnitId) -> Place {
        self.unit(unit).place
    }

    /// Neither destroyed nor gone from the table.
    #[inline]
    pub fn is_in_play(self, unit: UnitId) -> bool {
        !self.place(unit).is_destroyed() && self.place(unit) != Place::Left
    }

    /// Standing on the table or in a building, where it can shoot and be shot at.
    #[inline]
    pub fn is_fielded(self, unit: UnitId) -> bool {
        matches!(self.place(unit), Place::Table | Place::Inside(_))
    }

    pub fn army(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.setup.unit_ids().filter(move |&unit| self.side(unit) == side)
    }

    pub fn fielded(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.army(side).filter(move |&unit| self.is_fielded(unit))
    }

    pub fn all_fielded(self) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.setup.unit_ids().filter(move |&unit| self.is_fielded(unit))
    }

    /// The unit that holds this one's order die: a spotter's weapon, otherwise itself.
    #[inline]
    pub fn die_holder(self, unit: UnitId) -> UnitId {
        self.profile(unit).spotter_for.unwrap_or(unit)
    }

    #[inline]
    pub fn is_spotter(self, unit: UnitId) -> bool {
        self.profile(unit).spotter_for.is_some()
    }

    #[inline]
    pub fn order(self, unit: UnitId) -> Option<Order> {
        self.unit(self.die_holder(unit)).order
    }

    /// The number of men left; 0 for a vehicle.
    pub fn men(self, unit: UnitId) -> u8 {
        self.unit(unit).men().count() as u8
    }

    #[inline]
    pub fn traits(self, unit: UnitId) -> EnumSet<Trait> {
        let (mut traits, unit) = (self.profile(unit).traits, self.unit(unit));
        if unit.blooded {
            traits -= Trait::Green;
        }
        if unit.dismounted {
            traits -= Trait::Bicycles | Trait::Cavalry | Trait::Motorcycles;
        }
        if unit.hatch_open {
            traits |= Trait::OpenTopped;
        }
        traits
    }

    #[inline]
    pub fn has(self, unit: UnitId, wanted: Trait) -> bool {
        self.traits(unit).contains(wanted)
    }

    pub fn is_mounted(self, unit: UnitId) -> bool {
        !self.traits(unit).is_disjoint(Trait::Cavalry | Trait::Motorcycles)
    }

    pub fn quality(self, unit: UnitId) -> Quality {
        let least =
            if self.unit(unit).promoted { Quality::Regular } else { Quality::Inexperienced };
        self.profile(unit).quality.max(least)
    }

    pub fn troops(self, id: UnitId) -> Troops {
        let (profile, unit, quality) = (self.profile(id), self.unit(id), self.quality(id));
        let force = &self.setup.forces[profile.side];
        let mounts = || profile.mounts().iter();
        Troops {
            unit: id,
            side: profile.side,
            kind: profile.kind(),
            quality,
            traits: self.traits(id),
            nation: force.nation,
            characteristic: force.characteristic,
            men: self.men(id).max(1),
            damage_value: profile
                .vehicle
                .as_ref()
                .map_or(quality.damage_value(), |it| it.damage_value),
            pins: unit.pins,
            order: self.order(id),
            leader_dead: unit.leader_dead,
            morale_bonus: self.morale_bonus(id),
            is_team: profile.team_weapon.is_some(),
            immobilised: unit.immobilised,
            has_free_turret: unit.turret_jammed.is_none()
                && mounts().any(|it| it.mounting.is_in_turret()),
            has_flamethrower: mounts()
                .any(|it| self.setup.weapon(it.weapon).is(WeaponTrait::Flame)),
        }
    }

    /// What the unit does for those around it, while its officer lives (BA-HQ-1).
    #[inline]
    pub fn command(self, unit: UnitId) -> Option<Command> {
        self.profile(unit).command.filter(|_| !self.unit(unit).leader_dead)
    }

    /// Officers steady men, and command vehicles steady vehicles (BA-HQ-1, BA-HQ-3).
    fn morale_bonus(self, unit: UnitId) -> u8 {
        let is_vehicle = |unit| self.kind(unit) == Kind::Vehicle;
        let bonus_from = |leader: UnitId| {
            let command = self.command(leader)?;
            let alike = is_vehicle(leader) == is_vehicle(unit);
            (alike && self.within(leader, inches(command.range), unit))
                .then_some(command.morale_bonus)
        };
        self.fielded(self.side(unit)).filter_map(bonus_from).max().unwrap_or(0)
    }

    /// Whether another friendly unit with `wanted` is within `length`.
    pub fn friend_near(self, unit: UnitId, wanted: Trait, length: Length) -> bool {
        (self.fielded(self.side(unit))).any(|other| {
            other != unit && self.has(other, wanted) && self.within(other, length, unit)
        })
    }

    pub fn enemy_within(self, length: Length, unit: UnitId) -> bool {
        self.fielded(!self.side(unit)).any(|enemy| self.within(unit, length, enemy))
    }

    /// The terrain as it is now: a building that has collapsed is ruins.
    pub fn pieces(self) -> impl Iterator<Item = (Terrain, &'a Piece)> + use<'a> {
        self.setup.pieces().iter().zip(0..).map(move |(piece, index)| {
            let collapsed =
                piece.storeys.is_some() && self.position.ruins.contains(&(index, Ruin::Collapsed));
            (if collapsed { Terrain::Ruins } else { piece.terrain }, piece)
        })
    }

    pub fn building(self, index: u8) -> &'a Piece {
        &self.setup.pieces()[usize::from(index)]
    }

    /// A vehicle's hull where it stands.
    #[inline]
    pub fn hull(self, unit: UnitId) -> Option<Hull> {
        let (length, width) = self.profile(unit).vehicle.as_ref()?.size();
        let Unit { models, facing, .. } = self.unit(unit);
        Some(Hull { centre: models.first()?.at, facing: *facing, length, width })
    }

    #[inline]
    pub fn body_of(self, unit: UnitId, model: Model) -> Body {
        match model.man.is_none().then(|| self.hull(unit)).flatten() {
            Some(hull) => hull.into(),
            None => Body::Round { centre: model.at, radius: model.radius() },
        }
    }

    /// What ranges to a unit are measured to: its models, its building or its transport.
    #[inline]
    pub fn bodies(self, unit: UnitId) -> Bodies<'a> {
        let unit = if let Place::Aboard(transport) = self.place(unit) { transport } else { unit };
        match self.place(unit) {
            Place::Table | Place::Wrecked => match self.hull(unit) {
                Some(hull) => Bodies::block(hull.corners()),
                None => Bodies::bases(&self.unit(unit).models),
            },
            Place::Inside(room) => Bodies::block(self.building(room.building).corners()),
            _ => Bodies::bases(&[]),
        }
    }

    pub fn bounds(self, unit: UnitId) -> Bounds {
        self.bodies(unit).bounds()
    }

    pub fn centre(self, unit: UnitId) -> Point {
        self.bodies(unit).centre()
    }

    /// The distance from a unit to `body`; [`Length::MAX`] if the unit is not on the table.
    pub fn gap_to(self, unit: UnitId, body: Body) -> Length {
        self.bodies(unit).map(|own| own.gap(body)).min().unwrap_or(Length::MAX)
    }

    pub fn gap(self, one: UnitId, other: UnitId) -> Length {
        let own = self.bodies(one);
        let gaps = self.bodies(other).filter_map(|body| own.clone().map(|it| it.gap(body)).min());
        gaps.min().unwrap_or(Length::MAX)
    }

    pub fn is_within(self, unit: UnitId, length: Length, body: Body) -> bool {
        self.bodies(unit).any(|own| own.is_within(length, body))
    }

    pub fn within(self, one: UnitId, length: Length, other: UnitId) -> bool {
        let (own, mut theirs) = (self.bodies(one), self.bodies(other));
        let reach = own.bounds().grown(length.max(0));
        theirs.any(|body| {
            reach.meets(body.bounds()) && own.clone().any(|it| it.is_within(length, body))
        })
    }

    /// The nearest of `others`.
    pub fn nearest(self, unit: UnitId, others: impl Iterator<Item = UnitId>) -> Option<UnitId> {
        others.min_by_key(|&other| self.gap(unit, other))
    }
}
