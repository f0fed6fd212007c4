//! Movement points: how many a unit has, and what the ground costs.

use sandtable_core::Refusal;

use crate::model::rules::*;
use crate::model::{Condition, Direction, Figure, Hex, Kind, MovingAction, Trait, Unit};
use crate::play::Board;

/// Movement is counted in thirds of a point, which is what a hex of road costs a truck.
pub const THIRDS: u16 = 3;

impl Board<'_> {
    /// The cost in thirds of crossing a hexside, for the ground alone (TOI-TER-1 to 11).
    // Route searches call this for every hexside, and have no use for the refusal.
    #[inline(always)]
    pub fn terrain_cost(self, kind: Kind, from: Hex, direction: Direction) -> Result<u16, Refusal> {
        let (map, rules) = (&self.setup.map, self.rules());
        let (here, Some(there)) = (map.tile(from), map.get(from.step(direction))) else {
            return MOVEMENT.refuse("That hex is not on the map.");
        };
        if here.has_road(direction) {
            return Ok(if rules.has_trait(kind, Trait::Truck) { 1 } else { THIRDS });
        }
        CLIFF.require(!here.is_cliff_to(there), "A cliff is in the way.")?;
        let Some(cost) = rules.entry_cost(kind, there.terrain) else {
            return there.terrain.rule().refuse("It cannot enter that terrain.");
        };
        let climb = if there.level > here.level { rules.data.movement.uphill } else { 0 };
        Ok(u16::from(cost + climb) * THIRDS)
    }

    /// `unit`'s movement points in `action` (TOI-UNIT-3, 4; TOI-ACT-4, 5; TOI-FIRE-8).
    pub fn allowance(self, unit: &Unit, action: MovingAction) -> u8 {
        let (rules, attacks) = (self.rules(), u8::from(action != MovingAction::Advance));
        let costs = &rules.data.movement;
        match (rules.vehicle(unit.kind), unit.condition) {
            (Some(_), Condition::Heavy) => 0,
            (Some(vehicle), condition) => {
                let damage = u8::from(condition == Condition::Light) * costs.light_damage;
                vehicle.movement.saturating_sub(damage + attacks * costs.attacking_vehicle)
            }
            (None, _) => {
                let nation = self.setup.forces[unit.side].nation;
                let speeds =
                    unit.kind.figures().kinds().map(|figure| rules.figure(nation, figure).movement);
                let led = u8::from(unit.kind.has(Figure::Officer)) * costs.officer;
                (speeds.min().unwrap_or(0) + led).saturating_sub(attacks * costs.attacking_squad)
            }
        }
    }
}
