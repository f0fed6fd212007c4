//! Reading the battlefield. Each rule adds its own questions to [`Board`] in its own file.

use enumset::EnumSet;
use sandtable_core::{Refusal, Side};

use super::{Place, Position, Ruin, Unit};
use crate::combat::Troops;
use crate::model::rules::{self, Switches};
use crate::model::{
    Bounds, Kind, Nation, Order, Piece, Profile, Quality, Ruleset, Setup, Tables, Terrain,
    TerrainEffects, Trait, UnitId, sift,
};

/// A set-up and a position, together.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    pub setup: &'a Setup,
    pub position: &'a Position,
}

impl<'a> Board<'a> {
    pub fn switches(self) -> &'a Switches {
        &self.setup.switches
    }

    #[inline]
    pub fn tables(self) -> &'a Tables {
        &self.setup.tables
    }

    pub fn ruleset(self) -> Ruleset {
        Ruleset { switches: self.setup.switches, tables: self.setup.tables }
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

    pub fn is_of(self, side: Side, nation: Nation) -> bool {
        self.setup.forces[side].nation == Some(nation)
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
        self.setup.roster(side).units.iter().copied()
    }

    pub fn fielded(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.army(side).filter(move |&unit| self.is_fielded(unit))
    }

    /// For a trait that no unit gains in play.
    pub fn army_with(self, side: Side, wanted: Trait) -> impl Iterator<Item = UnitId> + use<'a> {
        let roster = self.setup.roster(side);
        let units = if roster.traits.contains(wanted) { &roster.units[..] } else { &[] };
        units.iter().copied().filter(move |&unit| self.has(unit, wanted))
    }

    pub fn fielded_with(self, side: Side, wanted: Trait) -> impl Iterator<Item = UnitId> + use<'a> {
        self.army_with(side, wanted).filter(move |&unit| self.is_fielded(unit))
    }

    pub fn all_fielded(self) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.setup.unit_ids().filter(move |&unit| self.is_fielded(unit))
    }

    /// The unit that holds this one's order die: a spotter's weapon, otherwise itself.
    #[inline]
    pub fn die_holder(self, unit: UnitId) -> UnitId {
        self.profile(unit).spotter_for.unwrap_or(unit)
    }

    /// The units with an order die of their own, which is all but the spotters.
    pub fn die_holders(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.army(side).filter(move |&unit| !self.is_spotter(unit))
    }

    #[inline]
    pub fn is_spotter(self, unit: UnitId) -> bool {
        self.profile(unit).spotter_for.is_some()
    }

    #[inline]
    pub fn order(self, unit: UnitId) -> Option<Order> {
        self.unit(self.die_holder(unit)).order
    }

    /// Whether it is a spotter who counts as Down for want of an order die (BA-IND-2).
    #[inline]
    pub fn lies_low(self, unit: UnitId) -> bool {
        self.is_spotter(unit) && self.order(unit).is_none()
    }

    /// The number of men left; 0 for a vehicle.
    #[inline]
    pub fn men(self, unit: UnitId) -> u8 {
        let models = &self.unit(unit).models;
        (models.len() - usize::from(models.first().is_some_and(|it| it.man.is_none()))) as u8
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
        let tables = self.tables();
        let fresh = Troops::of(profile, &self.setup.weapons, tables).graded(quality, tables);
        let (morale_bonus, led_by_vehicle) = self.morale_bonus(id);
        Troops {
            unit: id,
            traits: self.traits(id),
            nation: force.nation,
            characteristic: force.characteristic,
            men: self.men(id).max(1),
            pins: unit.pins,
            order: if self.lies_low(id) { Some(Order::Down) } else { self.order(id) },
            leader_dead: unit.leader_dead,
            morale_bonus,
            led_by_vehicle,
            immobilised: unit.immobilised,
            has_free_turret: fresh.has_free_turret && unit.turret_jammed.is_none(),
            ..fresh
        }
    }

    /// The terrain as it is now: a building that has collapsed is ruins.
    pub fn pieces(self) -> impl Iterator<Item = (TerrainEffects, &'a Piece)> + use<'a> {
        self.pieces_where(|_| true)
    }

    /// The pieces whose bounds are `wanted`.
    #[inline]
    pub fn pieces_where<F: Fn(Bounds) -> bool>(
        self,
        wanted: F,
    ) -> impl Iterator<Item = (TerrainEffects, &'a Piece)> + use<'a, F> {
        let pieces = self.setup.pieces();
        sift(pieces, move |_, piece| wanted(piece.bounds)).map(move |index| {
            let piece = &pieces[index];
            let collapsed = piece.storeys.is_some()
                && self.position.ruins.contains(&(index as u8, Ruin::Collapsed));
            (if collapsed { Terrain::Ruins.effects() } else { piece.terrain }, piece)
        })
    }

    pub fn building(self, index: u8) -> &'a Piece {
        &self.setup.pieces()[usize::from(index)]
    }
}
