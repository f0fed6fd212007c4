//! The rules in force, and what they say of a kind of unit.

use sandtable_core::own_rules::{self, Changes, OwnRule, OwnRules, Test};
use sandtable_core::{Problem, Refusal, Rule, Rulebook};

use super::own_rules::{Class, Fact, Point};
use super::rules::*;
use super::{
    Attack, Data, Facings, Figure, FigureType, Figures, HOLES, Kind, Nation, RULEBOOK,
    Specialization, Switches, Terrain, Trait, VehicleType,
};

/// An index into the data's nations.
pub type NationId = u8;

/// All that the cost of the ground depends on in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mobility {
    Squad,
    Vehicle,
    Truck,
}

impl Mobility {
    pub const ALL: [Mobility; 3] = [Self::Squad, Self::Vehicle, Self::Truck];
}

/// The rules in force: the numbers, the switches and the players' own. Combat needs nothing else.
#[derive(Clone, Debug)]
pub struct Ruleset {
    pub data: Data,
    pub switches: Switches,
    /// The players' own rules that are on.
    pub own: Vec<OwnRule>,
    /// The built-in rules with those.
    pub rulebook: Rulebook,
    /// Those, and the built-in switches that are stated as data.
    stated: OwnRules<Point, Fact>,
    /// A bit for each point that has any of them.
    points: u16,
    /// For each nation, the values of each [`Figure`].
    figures: Vec<[FigureType; 5]>,
    /// For each vehicle, a bit for each [`Trait`] that it has.
    traits: Vec<u8>,
}

impl Ruleset {
    pub fn new(
        data: Data,
        switches: Switches,
        own: Vec<OwnRule>,
        stated: OwnRules<Point, Fact>,
    ) -> Result<Ruleset, Problem> {
        let rulebook = own_rules::rulebook(&RULEBOOK, &own)?;
        let points = stated.entries().fold(0, |bits, entry| bits | 1 << entry.point as u16);
        let figures_of = |nation: &Nation| {
            Figure::ALL.map(|it| nation.figures.get(&it).unwrap_or(&data.figures[it]).clone())
        };
        let traits_of =
            |it: &VehicleType| it.traits.iter().fold(0, |bits, &it| bits | 1 << it as u8);
        let figures = data.nations.iter().map(figures_of).collect();
        let traits = data.vehicles.iter().map(traits_of).collect();
        Ok(Ruleset { data, switches, own, rulebook, stated, points, figures, traits })
    }

    /// Whether any rule that is stated as data acts at `point`.
    #[inline]
    pub fn has_rules_at(&self, point: Point) -> bool {
        self.points & 1 << point as u16 != 0
    }

    /// What those rules do at `point`. `holds` says whether a fact passes a test on this occasion.
    #[inline]
    pub fn changes(&self, point: Point, holds: impl Fn(Fact, &Test) -> bool) -> Changes {
        if self.has_rules_at(point) { self.apply_stated(point, holds) } else { Changes::default() }
    }

    // Kept apart, so that a point with no rules costs its callers only a test.
    #[inline(never)]
    fn apply_stated(&self, point: Point, holds: impl Fn(Fact, &Test) -> bool) -> Changes {
        self.stated.at(point, holds)
    }

    pub fn is_own(&self, rule: Rule) -> bool {
        self.own.iter().any(|own| own.id == rule)
    }

    pub fn class(&self, kind: Kind) -> Class {
        match self.vehicle(kind) {
            Some(vehicle) if vehicle.is(Trait::Heavy) => Class::HeavyVehicle,
            Some(_) => Class::LightVehicle,
            None if kind.figures().has_crew() => Class::HeavyWeapon,
            None => Class::Infantry,
        }
    }

    pub fn figure(&self, nation: NationId, figure: Figure) -> &FigureType {
        &self.figures[usize::from(nation)][figure as usize]
    }

    pub fn vehicle(&self, kind: Kind) -> Option<&VehicleType> {
        match kind {
            Kind::Vehicle(index) => Some(&self.data.vehicles[usize::from(index)]),
            Kind::Squad(..) => None,
        }
    }

    pub fn has_trait(&self, kind: Kind, wanted: Trait) -> bool {
        match kind {
            Kind::Vehicle(index) => self.traits[usize::from(index)] & 1 << wanted as u8 != 0,
            Kind::Squad(..) => false,
        }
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
        match kind {
            Kind::Squad(..) => false,
            _ if self.has_trait(kind, Trait::Heavy) => self.switches.face_heavy,
            _ => self.switches.face_light,
        }
    }

    /// Whether a unit of this kind can be attacked from the flank.
    pub fn has_flank(&self, kind: Kind) -> bool {
        self.vehicle(kind).is_some_and(|it| self.has_facing(kind) || self.facings(it).is_some())
    }

    /// The kinds of attack that there is a choice of. TOI-H-SUPPRESS leaves only one.
    pub fn attacks(&self) -> &'static [Attack] {
        match self.switches.suppress {
            true => &[Attack::Normal],
            false => &[Attack::Normal, Attack::Suppressive],
        }
    }

    pub fn mobility(&self, kind: Kind) -> Mobility {
        match kind {
            Kind::Squad(..) => Mobility::Squad,
            _ if self.has_trait(kind, Trait::Truck) => Mobility::Truck,
            _ => Mobility::Vehicle,
        }
    }

    /// What it costs to enter `terrain` off the road, if that can be done.
    pub fn entry_cost(&self, mobility: Mobility, terrain: Terrain) -> Option<u8> {
        let costs = &self.data.terrain[terrain];
        [costs.squad, costs.vehicle, costs.truck][mobility as usize]
    }

    /// Checks that a hex holds this many `units`, of which so many are `vehicles` (TOI-MOVE-2).
    pub fn check_stack(&self, units: usize, vehicles: usize) -> Result<(), Refusal> {
        let most = &self.data.other;
        STACKING.require(units <= most.stack.into(), "That is too many units for one hex.")?;
        STACKING.require(
            vehicles <= most.stack_vehicles.into(),
            "That is too many vehicles for one hex.",
        )
    }

    /// Checks that `figures` fit on one base (TOI-UNIT-1, TOI-H-HOLES).
    pub fn check_holes(&self, nation: NationId, figures: Figures) -> Result<(), Refusal> {
        let fits = |house: bool| {
            let holes = |figure: Figure| match figure.is_crew() && house {
                true => self.data.other.house_crew_holes,
                false => self.figure(nation, figure).holes,
            };
            let filled = Figure::ALL.map(|it| u32::from(figures[it]) * u32::from(holes(it)));
            filled.iter().sum::<u32>() <= HOLES.into()
        };
        let crews = figures[Figure::MachineGun] + figures[Figure::Mortar];
        SQUADS.require(
            fits(false) && crews <= self.data.other.crews,
            "The base has no room for that figure.",
        )?;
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
