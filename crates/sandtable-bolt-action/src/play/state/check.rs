//! Whether a stored position can be played from. Anyone can edit a record.

use sandtable_core::Problem;
use sandtable_core::scoring::Deed;

use super::{Objective, Place, Position, StrikeAim, Unit};
use crate::model::{Kind, LONGEST_TABLE, Profile, Setup, UnitId};
use crate::play::Board;

impl Position {
    pub fn check(&self, setup: &Setup) -> Result<(), Problem> {
        let require = |holds: bool, cause| if holds { Ok(()) } else { Err(Problem::new(cause)) };
        require(self.units.len() == setup.units.len(), "it has the wrong number of units")?;
        require((1..=setup.mission.turns + 1).contains(&self.turn), "the turn is not in the game")?;
        for (unit, profile) in self.units.iter().zip(&setup.units) {
            let fits = self.has_fitting_models(setup, unit, profile)
                && self.is_somewhere(setup, unit, profile);
            require(fits, "its models or its place are impossible")
                .map_err(|problem| problem.at(format_args!("unit `{}`", profile.name)))?;
        }
        let exists = |unit: UnitId| unit.index() < self.units.len();
        let targets = self.strikes.iter().filter_map(|strike| match strike.aim {
            StrikeAim::Air(target) => Some(target),
            StrikeAim::Barrage { .. } => None,
        });
        let named = (self.objectives.iter().filter_map(|objective| objective.carrier))
            .chain(self.units.iter().filter_map(|unit| Some(unit.ranging.as_ref()?.target)))
            .chain(self.strikes.iter().map(|strike| strike.observer));
        require(named.chain(targets).all(exists), "it names a unit that is not in the battle")?;
        let is_scored = |it: &Objective| {
            let kind = Board { setup, position: self }.kind_of(it);
            matches!(kind, Deed::Objective | Deed::Base | Deed::Marker)
                && setup.victory().rewards(kind)
        };
        require(self.objectives.iter().all(is_scored), "an objective is not of this battle")?;
        let ruins = self.ruins.iter().all(|&(building, _)| setup.floors(building) > 0);
        require(ruins, "a ruin is not a building")?;
        let smoke = self.smoke.iter().all(|cloud| (0..LONGEST_TABLE).contains(&cloud.radius));
        require(smoke, "a smoke cloud has an impossible size")
    }

    fn has_fitting_models(&self, setup: &Setup, unit: &Unit, profile: &Profile) -> bool {
        let machines = usize::from(profile.kind() != Kind::Infantry);
        let is_crewed = unit.men().count() > 0 || profile.kind() == Kind::Vehicle;
        let in_order = unit.models.iter().is_sorted_by(|first, second| first.man < second.man);
        let whole = in_order && is_crewed && unit.models.len() == unit.men().count() + machines;
        let ranged = unit.ranging.as_ref().is_none_or(|ranging| (2..=6).contains(&ranging.need));
        (whole || unit.place == Place::Destroyed)
            && unit.men().all(|man| usize::from(man) < profile.men.len())
            && unit.points().all(|point| setup.table.bounds().contains(point))
            && ranged
    }

    fn is_somewhere(&self, setup: &Setup, unit: &Unit, profile: &Profile) -> bool {
        let is_vehicle = profile.kind() == Kind::Vehicle;
        match unit.place {
            Place::Undeployed | Place::Outflanking(None) => false,
            Place::Wrecked => is_vehicle,
            Place::Inside(room) => {
                !is_vehicle && room.floor < Board { setup, position: self }.floors(room.building)
            }
            Place::Aboard(transport) => {
                let vehicle = setup.units.get(transport.index()).filter(|it| it.vehicle.is_some());
                let carries = vehicle.is_some_and(|it| it.side == profile.side);
                !is_vehicle && carries && !self.units[transport.index()].place.is_destroyed()
            }
            _ => true,
        }
    }
}
