//! Which set-ups are legal (TOI-RND-4).

use sandtable_core::{Refusal, Side, Stream};

use super::rules::*;
use super::{
    Deployment, Figure, Figures, Force, Fortification, Hex, Kind, Layout, Marker, Markers, Place,
    PlacedMarker, Placement, Setup, Specialization, Terrain, Unit, UnitId,
};

/// The part of a deployment that a refusal is about.
#[derive(Clone, Copy, Debug)]
pub enum FaultSource {
    Unit(UnitId, Hex),
    Marker(PlacedMarker),
}

/// What a side has to set up with, or has left of that.
#[derive(Clone, Debug, Default)]
pub struct Supplies {
    pub figures: Figures,
    pub specializations: Vec<Specialization>,
    pub concealed: usize,
    pub markers: Vec<Marker>,
}

impl Supplies {
    /// What is left over by a legal `deployment`.
    pub fn after(force: &Force, deployment: &Deployment) -> Supplies {
        let mut spares = force.supplies.clone();
        let mut used = deployment.units.iter().try_for_each(|placement| spares.equip(placement));
        used =
            used.and(deployment.markers.iter().try_for_each(|placed| spares.place(placed.marker)));
        debug_assert!(used.is_ok());
        spares
    }

    fn equip(&mut self, placement: &Placement) -> Result<(), Refusal> {
        let Some(figures) = self.figures.without_all(placement.figures) else {
            return SET_UP.refuse("The side does not have those figures to spare.");
        };
        self.figures = figures;
        let specialized =
            placement.specialization.is_none_or(|wanted| take(&mut self.specializations, wanted));
        SET_UP.require(specialized, "The side does not have that specialization to spare.")?;
        CONCEALMENT.require(
            self.concealed >= placement.concealed.into(),
            "No more squads can be concealed.",
        )?;
        self.concealed -= usize::from(placement.concealed);
        Ok(())
    }

    fn place(&mut self, marker: Marker) -> Result<(), Refusal> {
        SET_UP.require(
            take(&mut self.markers, marker),
            "The side does not have that marker to spare.",
        )
    }
}

fn take<T: PartialEq>(items: &mut Vec<T>, wanted: T) -> bool {
    items.iter().position(|item| *item == wanted).map(|index| items.remove(index)).is_some()
}

pub fn check(setup: &Setup, side: Side, deployment: &Deployment) -> Result<(), Refusal> {
    let starting = setup.roster_of(side).filter(|(_, entry)| entry.round.is_none());
    SET_UP.require(
        starting.map(|(id, _)| id).eq(deployment.units.iter().map(|placement| placement.unit)),
        "A set-up places each of the side's starting units once, in order.",
    )?;
    SET_UP.require(
        deployment.markers.len() <= setup.forces[side].supplies.markers.len(),
        "The side does not have that marker to spare.",
    )?;
    faults(setup, side, deployment).into_iter().next().map_or(Ok(()), |(_, refusal)| Err(refusal))
}

/// Everything wrong with a deployment that lists the right units.
pub fn faults(setup: &Setup, side: Side, deployment: &Deployment) -> Vec<(FaultSource, Refusal)> {
    let mut units = setup.waiting_units();
    let mut markers = setup.markers.clone();
    let mut spares = setup.forces[side].supplies.clone();
    let mut faults = Vec::new();
    for &placed in &deployment.markers {
        let result = spares
            .place(placed.marker)
            .and_then(|()| place_marker(setup, &mut markers, side, placed));
        faults.extend(result.err().map(|refusal| (FaultSource::Marker(placed), refusal)));
    }
    place_units(&mut units, deployment);
    let layout = Layout { setup, units: &units, markers: &markers };
    for placement in &deployment.units {
        let result = spares.equip(placement).and_then(|()| layout.check_placement(placement));
        faults.extend(
            result.err().map(|refusal| (FaultSource::Unit(placement.unit, placement.hex), refusal)),
        );
    }
    faults
}

pub fn place_marker(
    setup: &Setup,
    markers: &mut [Markers],
    side: Side,
    placed: PlacedMarker,
) -> Result<(), Refusal> {
    let PlacedMarker { marker, hex } = placed;
    SET_UP.require(
        setup.forces[side].marker_zone.binary_search(&hex).is_ok(),
        "That is outside the side's zone.",
    )?;
    let here = &mut markers[setup.map.index(hex)];
    *here = here.with(marker, setup.map.tile(hex).terrain, &setup.rules.switches)?;
    Ok(())
}

pub fn place_units(units: &mut [Unit], deployment: &Deployment) {
    for placement in &deployment.units {
        let Placement { hex, facing, concealed, figures, specialization, .. } = *placement;
        let unit = &mut units[placement.unit.index()];
        let kind =
            if unit.kind.is_vehicle() { unit.kind } else { Kind::Squad(figures, specialization) };
        let fortified = placement.fortification.map(Place::Fortified);
        let place = placement.aboard.map(Place::Aboard).or(fortified).unwrap_or(Place::Open);
        *unit = Unit { kind, place, hex, facing, concealed, ..*unit };
    }
}

/// `deployment` with its concealed squads dealt out afresh among their places. The result does not
/// depend on which was where before. A mortar goes under a roof only if there is nowhere else.
pub fn deal_concealed(setup: &Setup, deployment: &Deployment, stream: &mut Stream) -> Deployment {
    let mut dealt = deployment.clone();
    let mut places: Vec<&mut Placement> =
        dealt.units.iter_mut().filter(|it| it.concealed).collect();
    let mut squads: Vec<_> = places.iter().map(|it| (it.figures, it.specialization)).collect();
    squads.sort_by_key(|&squad| (!squad.0.has(Figure::Mortar), squad));
    let mortars = squads.iter().filter(|(figures, _)| figures.has(Figure::Mortar)).count();
    stream.shuffle(&mut places);
    places.sort_by_key(|it| {
        setup.map.tile(it.hex).terrain == Terrain::BUILDING
            || it.fortification == Some(Fortification::Pillbox)
    });
    stream.shuffle(&mut places[mortars..]);
    for (place, squad) in places.into_iter().zip(squads) {
        (place.figures, place.specialization) = squad;
    }
    dealt
}

impl Layout<'_> {
    fn check_placement(self, placement: &Placement) -> Result<(), Refusal> {
        let unit = &self.units[placement.unit.index()];
        let force = &self.setup.forces[unit.side];
        SET_UP.require(force.zone.contains(&unit.hex), "That is outside the side's zone.")?;
        if unit.kind.is_vehicle() {
            let bare = placement.figures.is_empty() && placement.specialization.is_none();
            SET_UP.require(
                bare && !unit.concealed,
                "A vehicle has no figures and cannot be concealed.",
            )?;
        } else {
            self.setup.rules.check_squad(
                force.nation,
                placement.figures,
                placement.specialization,
            )?;
        }
        let both = placement.aboard.is_some() && placement.fortification.is_some();
        TRANSPORT.require(!both, "A passenger cannot be in a fortification.")?;
        self.check_place(unit)?;
        let hidden_badly = unit.concealed && !(unit.stands() && self.is_covered(unit));
        CONCEALMENT.require(!hidden_badly, "A concealed squad must start in cover.")
    }
}
