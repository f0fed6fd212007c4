//! The rules in force, and what they say of a kind of unit.

use sandtable_core::Refusal;

use super::rules::*;
use super::{
    Attack, Data, Facings, Figure, FigureType, Figures, HOLES, Kind, Specialization, Switches,
    Terrain, Trait, VehicleType,
};

/// An index into the data's nations.
pub type NationId = u8;

/// The rules in force: the numbers and the switches. Combat needs nothing else.
#[derive(Clone, Debug)]
pub struct Ruleset {
    pub data: Data,
    pub switches: Switches,
}

impl Ruleset {
    pub fn figure(&self, nation: NationId, figure: Figure) -> &FigureType {
        let national = &self.data.nations[usize::from(nation)].figures;
        national.get(&figure).unwrap_or(&self.data.figures[figure])
    }

    pub fn vehicle(&self, kind: Kind) -> Option<&VehicleType> {
        match kind {
            Kind::Vehicle(index) => Some(&self.data.vehicles[usize::from(index)]),
            Kind::Squad(..) => None,
        }
    }

    pub fn has_trait(&self, kind: Kind, wanted: Trait) -> bool {
        self.vehicle(kind).is_some_and(|vehicle| vehicle.is(wanted))
    }

    pub fn is_armed(&self, kind: Kind) -> bool {
        self.vehicle(kind).is_none_or(|vehicle| vehicle.guns.is_some())
    }

    /// Whether the vehicle has a printed armour value.
    pub fn is_armoured(&self, kind: Kind) -> bool {
        self.vehicle(kind).is_some_and(|vehicle| vehicle.armour > 0)
    }

    /// A vehicle's front and flank armour, if the rules tell them apart (TOI-H-ARMOUR).
    pub fn facings<'a>(&self, vehicle: &'a VehicleType) -> Option<&'a Facings> {
        vehicle.facings.as_ref().filter(|_| self.switches.armour)
    }

    /// Whether it matters which way a unit of this kind points.
    pub fn has_facing(&self, kind: Kind) -> bool {
        match self.vehicle(kind) {
            Some(vehicle) if vehicle.is(Trait::Heavy) => self.switches.face_heavy,
            Some(_) => self.switches.face_light,
            None => false,
        }
    }

    /// The kinds of attack that there is a choice of. TOI-H-SUPPRESS leaves only one.
    pub fn attacks(&self) -> &'static [Attack] {
        match self.switches.suppress {
            true => &[Attack::Normal],
            false => &[Attack::Normal, Attack::Suppressive],
        }
    }

    /// What it costs a unit of this kind to enter `terrain` off the road, if it can.
    pub fn entry_cost(&self, kind: Kind, terrain: Terrain) -> Option<u8> {
        let costs = &self.data.terrain[terrain];
        match self.vehicle(kind) {
            Some(vehicle) if vehicle.is(Trait::Truck) => costs.truck,
            Some(_) => costs.vehicle,
            None => costs.squad,
        }
    }

    /// Checks that `figures` fit on one base (TOI-UNIT-1, TOI-H-HOLES).
    pub fn check_holes(&self, nation: NationId, figures: Figures) -> Result<(), Refusal> {
        let fits = |house: bool| {
            let holes = figures.iter().map(|figure| match figure.is_crew() && house {
                true => self.data.other.house_crew_holes,
                false => self.figure(nation, figure).holes,
            });
            holes.map(u32::from).sum::<u32>() <= HOLES.into()
        };
        SQUADS.require(fits(false), "The base has no room for that figure.")?;
        H_HOLES.require(fits(self.switches.holes), "A crew leaves room for only one other figure.")
    }

    pub fn check_squad(
        &self,
        nation: NationId,
        figures: Figures,
        specialization: Option<Specialization>,
    ) -> Result<(), Refusal> {
        SQUADS.require(!figures.is_empty(), "A squad needs at least one figure.")?;
        HEAVY_WEAPON.require(
            specialization.is_none() || !figures.has_crew(),
            "A squad with a crew cannot be specialized.",
        )?;
        self.check_holes(nation, figures)
    }
}
