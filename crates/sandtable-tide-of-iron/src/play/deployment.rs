//! Building squads and deploying (TOI-RND-4).

use std::sync::Arc;

use sandtable_core::{Refusal, Side, Stream};

use super::{Board, Referee, Task};
use crate::decision::{Deployment, Placement};
use crate::event::Event;
use crate::hex::Hex;
use crate::map::Terrain;
use crate::markers::{Fortification, Marker, PlacedMarker};
use crate::rules::*;
use crate::scenario::Force;
use crate::setup::Setup;
use crate::state::{Phase, State};
use crate::unit::{Figure, Figures, Kind, Place, Specialization, Unit, UnitId};

/// The part of a deployment that a refusal is about.
#[derive(Clone, Copy, Debug)]
pub enum Culprit {
    Unit(UnitId, Hex),
    Marker(PlacedMarker),
}

/// What a side has to set up with and has not used.
#[derive(Clone, Debug)]
pub struct Spares {
    pub figures: Figures,
    pub specializations: Vec<Specialization>,
    pub concealed: usize,
    pub markers: Vec<Marker>,
}

impl Spares {
    fn all(force: &Force) -> Spares {
        Spares {
            figures: force.figures,
            specializations: force.specializations.clone(),
            concealed: force.concealed,
            markers: force.markers.clone(),
        }
    }

    /// What is left over by a legal `deployment`.
    pub fn after(force: &Force, deployment: &Deployment) -> Spares {
        let mut spares = Spares::all(force);
        let mut used = deployment.units.iter().try_for_each(|placement| spares.equip(placement));
        used =
            used.and(deployment.markers.iter().try_for_each(|placed| spares.place(placed.marker)));
        debug_assert!(used.is_ok());
        spares
    }

    fn equip(&mut self, placement: &Placement) -> Result<(), Refusal> {
        let Some(figures) = placement.figures.iter().try_fold(self.figures, Figures::without)
        else {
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
    let starting = setup.recruits(side).filter(|(_, recruit)| recruit.round.is_none());
    SET_UP.require(
        starting.map(|(id, _)| id).eq(deployment.units.iter().map(|placement| placement.unit)),
        "A set-up places each of the side's starting units once, in order.",
    )?;
    SET_UP.require(
        deployment.markers.len() <= setup.forces[side].markers.len(),
        "The side does not have that marker to spare.",
    )?;
    faults(setup, side, deployment).into_iter().next().map_or(Ok(()), |(_, refusal)| Err(refusal))
}

/// Everything wrong with a deployment that lists the right units.
pub fn faults(setup: &Setup, side: Side, deployment: &Deployment) -> Vec<(Culprit, Refusal)> {
    let (mut state, mut spares) = (State::new(setup), Spares::all(&setup.forces[side]));
    let mut faults = Vec::new();
    for &placed in &deployment.markers {
        let result = spares
            .place(placed.marker)
            .and_then(|()| place_marker(setup, &mut state, side, placed));
        faults.extend(result.err().map(|refusal| (Culprit::Marker(placed), refusal)));
    }
    place_units(&mut state, deployment);
    for placement in &deployment.units {
        let result = spares
            .equip(placement)
            .and_then(|()| Board { setup, state: &state }.check_placement(placement));
        faults.extend(
            result.err().map(|refusal| (Culprit::Unit(placement.unit, placement.hex), refusal)),
        );
    }
    faults
}

fn place_marker(
    setup: &Setup,
    state: &mut State,
    side: Side,
    placed: PlacedMarker,
) -> Result<(), Refusal> {
    let PlacedMarker { marker, hex } = placed;
    SET_UP.require(
        setup.forces[side].marker_zone.binary_search(&hex).is_ok(),
        "That is outside the side's zone.",
    )?;
    let here = &mut Arc::make_mut(&mut state.markers)[setup.map.index(hex)];
    *here = here.with(marker, setup.map.tile(hex).terrain, &setup.rules.switches)?;
    Ok(())
}

fn place_units(state: &mut State, deployment: &Deployment) {
    for placement in &deployment.units {
        let Placement { hex, facing, concealed, figures, specialization, .. } = *placement;
        let unit = &mut state[placement.unit];
        let kind =
            if unit.kind.is_vehicle() { unit.kind } else { Kind::Squad(figures, specialization) };
        let fortified = placement.fortification.map(Place::Fortified);
        let place = placement.aboard.map(Place::Aboard).or(fortified).unwrap_or(Place::Open);
        *unit = Unit { kind, place, hex, facing, concealed, ..*unit };
    }
}

/// `deployment` with one unit moved to `hex`, where a squad takes the best free fortification and
/// stays concealed if it can.
pub fn with_unit_at(
    setup: &Setup,
    side: Side,
    deployment: &Deployment,
    id: UnitId,
    hex: Hex,
) -> Result<Deployment, Refusal> {
    let Some(index) = deployment.units.iter().position(|placement| placement.unit == id) else {
        return SET_UP.refuse("The side does not set up that unit.");
    };
    let (now, mut moved) = (deployment.units[index], deployment.clone());
    let marked = |built: &Fortification| {
        let placed = PlacedMarker { marker: built.marker(), hex };
        deployment.markers.contains(&placed)
            || setup.map.contains(hex) && setup.markers[setup.map.index(hex)].has(placed.marker)
    };
    let mut result = Ok(());
    for fortification in Fortification::ALL.into_iter().filter(marked).map(Some).chain([None]) {
        for concealed in now.concealed.then_some(true).into_iter().chain([false]) {
            moved.units[index] = Placement { hex, fortification, concealed, aboard: None, ..now };
            moved.seat_passengers();
            result = check(setup, side, &moved);
            if result.is_ok() {
                return Ok(moved);
            }
        }
    }
    result.map(|()| moved)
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
        setup.map.tile(it.hex).terrain == Terrain::Building
            || it.fortification == Some(Fortification::Pillbox)
    });
    stream.shuffle(&mut places[mortars..]);
    for (place, squad) in places.into_iter().zip(squads) {
        (place.figures, place.specialization) = squad;
    }
    dealt
}

/// Puts a legal deployment on the map.
pub fn lay_out(setup: &Setup, state: &mut State, side: Side, deployment: &Deployment) {
    for &placed in &deployment.markers {
        // It can fail only if an edited position already has markers there, which then stand.
        place_marker(setup, state, side, placed).ok();
    }
    place_units(state, deployment);
}

impl<'a> Board<'a> {
    /// The set-up that `side` is preparing.
    pub fn draft(self, side: Side) -> &'a Deployment {
        self.state.draft.as_deref().unwrap_or(&self.setup.forces[side].suggestion)
    }

    fn check_placement(self, placement: &Placement) -> Result<(), Refusal> {
        let unit = self.unit(placement.unit);
        let force = &self.setup.forces[unit.side];
        SET_UP.require(force.zone.contains(&unit.hex), "That is outside the side's zone.")?;
        if unit.kind.is_vehicle() {
            let bare = placement.figures.is_empty() && placement.specialization.is_none();
            SET_UP.require(
                bare && !unit.concealed,
                "A vehicle has no figures and cannot be concealed.",
            )?;
        } else {
            self.rules().check_squad(force.nation, placement.figures, placement.specialization)?;
        }
        let both = placement.aboard.is_some() && placement.fortification.is_some();
        TRANSPORT.require(!both, "A passenger cannot be in a fortification.")?;
        self.check_place(unit)?;
        let hidden_badly = unit.concealed && !(unit.stands() && self.is_covered(unit));
        CONCEALMENT.require(!hidden_badly, "A concealed squad must start in cover.")
    }
}

impl Referee<'_> {
    pub(super) fn arrange(&mut self, side: Side, deployment: &Deployment) -> Result<(), Refusal> {
        check(self.setup, side, deployment)?;
        self.state.draft = Some(Arc::new(deployment.clone()));
        Ok(())
    }

    pub(super) fn deploy(&mut self, side: Side, deployment: &Deployment) -> Result<(), Refusal> {
        check(self.setup, side, deployment)?;
        self.state.draft = None;
        lay_out(self.setup, self.state, side, deployment);
        self.log.tell(SET_UP, || Event::Deploy { side });
        self.count_set_up_limits(deployment);
        if side == self.setup.scenario.defender {
            self.state.phase = Phase::SetUp(!side);
            return Ok(());
        }
        self.state.phase = Phase::Status;
        self.reveal_the_exposed();
        let (first, second) = (self.state.initiative, !self.state.initiative);
        self.then([
            Task::OfferOverwatch(first),
            Task::OfferOverwatch(second),
            Task::OfferReinforcements(first),
            Task::OfferReinforcements(second),
            Task::NextRound,
        ]);
        for side in [second, first] {
            (0..self.setup.rules.data.other.opening_cards)
                .for_each(|_| self.then([Task::Draw(side)]));
        }
        Ok(())
    }
}
