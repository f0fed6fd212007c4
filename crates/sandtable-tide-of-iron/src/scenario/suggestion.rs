//! Working out the set-up that a scenario suggests.

use sandtable_core::{Problem, Side};

use super::forces::key;
use super::ground::{marker_list, marker_path};
use super::limits::MOST_MARKERS_A_SIDE;
use super::{Faults, Recruit};
use crate::decision::{Deployment, Placement};
use crate::hex::{Direction, Hex};
use crate::map::Terrain;
use crate::play::deployment::{self, Culprit};
use crate::setup::Setup;
use crate::unit::Figure;

/// Sets out the side as the scenario has it, finding hexes for the units that it leaves unplaced.
pub(super) fn suggest(setup: &mut Setup, side: Side, faults: &mut Faults) {
    let (text, table) = (setup.scenario.side(side), format!("{}.markers", key(side)));
    let mut markers = marker_list(&setup.map, &text.markers, &table, faults);
    if markers.len() > MOST_MARKERS_A_SIDE {
        return faults.add(table, format!("a side has {MOST_MARKERS_A_SIDE} markers at most"));
    }
    setup.forces[side].markers = markers.iter().map(|placed| placed.marker).collect();
    markers.retain(|placed| !placed.is_left_off(&setup.map, &setup.rules));
    let listed = || {
        setup
            .recruits(side)
            .zip(&text.units)
            .enumerate()
            .filter(|(_, ((_, it), _))| it.round.is_none())
    };
    let mut taken: Vec<Hex> = listed().filter_map(|(_, (_, text))| text.at).collect();
    let mut units = Vec::new();
    for (_, ((id, recruit), text)) in listed() {
        let hex = text.at.or_else(|| free_hex(setup, recruit, &taken)).unwrap_or_default();
        taken.extend((text.at.is_none() && recruit.aboard.is_none()).then_some(hex));
        units.push(Placement {
            unit: id,
            hex,
            facing: text.facing.unwrap_or_else(|| setup.towards_enemy(side, hex)),
            figures: recruit.kind.figures(),
            specialization: text.specialization,
            fortification: text.fortification,
            aboard: recruit.aboard,
            concealed: text.concealed,
        });
    }
    let mut suggestion = Deployment { units, markers };
    suggestion.seat_passengers();
    for (culprit, refusal) in deployment::faults(setup, side, &suggestion) {
        let (path, hex) = match culprit {
            Culprit::Marker(placed) => (marker_path(&table, placed.marker), placed.hex),
            Culprit::Unit(id, hex) => {
                let index = listed()
                    .find(|(_, ((listed, _), _))| *listed == id)
                    .map_or(0, |(index, _)| index);
                (format!("{}.units.{index}", key(side)), hex)
            }
        };
        faults.keep::<()>(
            &path,
            Err(Problem::new(refusal.to_string()).at(format_args!("hex {hex}"))),
        );
    }
    setup.forces[side].suggestion = suggestion;
}

/// The emptiest hex of the zone, then the nearest to the enemy, then the best covered.
fn free_hex(setup: &Setup, recruit: &Recruit, taken: &[Hex]) -> Option<Hex> {
    let enemy = setup.enemy_centre(recruit.side);
    let barred =
        |hex| recruit.kind.has(Figure::Mortar) && setup.map.tile(hex).terrain == Terrain::Building;
    let zone = setup.forces[recruit.side].zone.iter().copied();
    zone.filter(|&hex| setup.can_stand(recruit.kind, hex)).min_by_key(|&hex| {
        let cover = setup.rules.data.terrain[setup.map.tile(hex).terrain].cover;
        (
            taken.iter().filter(|&&other| other == hex).count(),
            barred(hex),
            i32::from(hex.distance(enemy)) - i32::from(cover),
        )
    })
}

impl Setup {
    /// The middle of the enemy's zone, or of the map if the enemy has none.
    fn enemy_centre(&self, side: Side) -> Hex {
        let zone = &self.forces[!side].zone;
        let mean = |part: fn(&Hex) -> i8, whole: usize| {
            let sum: usize = zone.iter().map(|hex| part(hex) as usize).sum();
            sum.checked_div(zone.len()).unwrap_or(whole / 2) as i8
        };
        Hex {
            row: mean(|hex| hex.row, self.map.rows),
            column: mean(|hex| hex.column, self.map.columns),
        }
    }

    /// The facing that a unit of `side` set down in `hex` is offered.
    pub fn towards_enemy(&self, side: Side, hex: Hex) -> Direction {
        hex.facing_towards(self.enemy_centre(side))
    }
}
