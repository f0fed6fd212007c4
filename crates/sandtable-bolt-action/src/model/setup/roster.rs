//! What is looked up about a side's units at every turn, and never changes.

use enumset::EnumSet;
use sandtable_core::Side;

use super::{Draft, Profile, Trait, UnitId, WeaponId};

#[derive(Clone, Debug)]
pub struct Roster {
    pub units: Vec<UnitId>,
    /// Those with an officer or a command vehicle.
    pub leaders: Vec<UnitId>,
    /// Every trait that any of them starts with.
    pub traits: EnumSet<Trait>,
}

impl Roster {
    pub(super) fn of(draft: &Draft, side: Side) -> Roster {
        let own = || draft.units.iter().zip((0..).map(UnitId)).filter(|it| it.0.side == side);
        Roster {
            units: own().map(|it| it.1).collect(),
            leaders: own().filter(|it| it.0.command.is_some()).map(|it| it.1).collect(),
            traits: own().fold(EnumSet::new(), |all, it| all | it.0.traits),
        }
    }
}

/// Each kind of weapon that a unit starts with, once.
pub(super) fn arsenal(profile: &Profile) -> Vec<WeaponId> {
    let mut weapons: Vec<WeaponId> = profile.weapons().collect();
    weapons.sort_by_key(|weapon| weapon.0);
    weapons.dedup();
    weapons
}
