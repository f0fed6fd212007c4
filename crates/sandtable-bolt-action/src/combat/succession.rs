//! Who can pick out a leader as a casualty, and what follows when he falls.

use sandtable_core::{Dice, Roll, Rule};

use super::Troops;
use crate::model::rules::{self, Switches};
use crate::model::{Nation, Quality, Trait};

/// What happens when a unit's leader falls and other men are left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Succession {
    /// The unit has −1 morale from now on (BA-MOR-1-LEADER).
    None,
    /// Another man takes over if this roll succeeds (BA-NAT-DE-2).
    Rolled(Roll),
    /// The unit carries on as before (BA-X-10).
    Certain,
}

impl Succession {
    pub fn of(troops: &Troops, switches: &Switches) -> Succession {
        if !troops.is_of(Nation::Germany) || !troops.has(Trait::Squad) {
            Succession::None
        } else if !switches.released_germany {
            let dice = Dice::Successes { dice: 1, need: 2 };
            Succession::Rolled(Roll::new("initiative training", troops.side, dice))
        } else if troops.quality >= Quality::Regular {
            Succession::Certain
        } else {
            Succession::None
        }
    }
}

/// The rule under which a firer picks casualties. Under the sniper's he takes only the leader.
pub fn picking_rule(switches: &Switches, scoped: bool) -> Rule {
    if scoped && !switches.old_sniper {
        rules::SNIPER
    } else if switches.exceptional_damage {
        rules::EXCEPTIONAL_DAMAGE
    } else {
        rules::OLD_SNIPER
    }
}

/// Whether the whole unit is lost when its first man is removed under `rule` (BA-2E-6).
pub fn falls_with_leader(troops: &Troops, rule: Rule) -> bool {
    troops.is_team && rule == rules::EXCEPTIONAL_DAMAGE
}
