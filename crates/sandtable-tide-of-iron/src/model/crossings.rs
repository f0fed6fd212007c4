//! What the ground alone charges for crossing each hexside (TOI-TER-1 to 11).

use sandtable_core::Refusal;

use super::rules::*;
use super::{Direction, Hex, Map, Mobility, Ruleset, Terrain};

/// Movement is counted in thirds of a point, which is what a hex of road costs a truck.
pub const THIRDS: u16 = 3;

/// What keeps a unit from crossing a hexside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Edge,
    Cliff,
    Terrain(Terrain),
}

/// The cost in thirds of leaving a hex by each of its sides.
pub type Exits = [Result<u16, Barrier>; 6];

/// For each [`Mobility`], the exits of every hex.
#[derive(Debug)]
pub struct Crossings([Vec<Exits>; 3]);

impl Crossings {
    pub fn new(map: &Map, rules: &Ruleset) -> Crossings {
        Crossings(Mobility::ALL.map(|mobility| {
            let exits = |hex| Direction::ALL.map(|side| cost(map, rules, mobility, hex, side));
            (0..map.area()).map(|index| exits(map.hex_at(index))).collect()
        }))
    }

    pub fn of(&self, mobility: Mobility) -> &[Exits] {
        &self.0[mobility as usize]
    }
}

impl From<Barrier> for Refusal {
    fn from(barrier: Barrier) -> Refusal {
        let (rule, reason) = match barrier {
            Barrier::Edge => (MOVEMENT, "That hex is not on the map."),
            Barrier::Cliff => (CLIFF, "A cliff is in the way."),
            Barrier::Terrain(it) => (it.rule(), "It cannot enter that terrain, except by road."),
        };
        Refusal { rule, reason: reason.into() }
    }
}

fn cost(
    map: &Map,
    rules: &Ruleset,
    mobility: Mobility,
    from: Hex,
    direction: Direction,
) -> Result<u16, Barrier> {
    let (here, there) = (map.tile(from), map.get(from.step(direction)).ok_or(Barrier::Edge)?);
    if here.has_road(direction) {
        let each = if mobility == Mobility::Truck { 1 } else { THIRDS };
        return Ok(u16::from(rules.data.movement.road) * each);
    }
    if here.is_cliff_to(there) {
        return Err(Barrier::Cliff);
    }
    let cost = rules.entry_cost(mobility, there.terrain).ok_or(Barrier::Terrain(there.terrain))?;
    let climb = if there.level > here.level { rules.data.movement.uphill } else { 0 };
    Ok(u16::from(cost + climb) * THIRDS)
}
