use sandtable_core::{Dice, Roll};

use super::Troops;
use crate::model::rules::Switches;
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
