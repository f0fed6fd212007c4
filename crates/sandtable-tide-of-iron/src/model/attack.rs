//! How an attack is declared.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Switches;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Attack {
    #[default]
    Normal,
    Suppressive,
}

/// Which of a unit's weapons fire directly. A mortar never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Weapons {
    #[default]
    All,
    /// The machine guns alone, for their longer range.
    MachineGuns,
    /// The machine guns alone, as Rapid Op Fire.
    Rapid,
}

impl Attack {
    /// What an attack declared as this counts as (TOI-H-SUPPRESS).
    pub fn under(self, switches: &Switches) -> Attack {
        if switches.suppress { Attack::Suppressive } else { self }
    }

    pub fn name(self) -> &'static str {
        match self {
            Attack::Normal => "normal",
            Attack::Suppressive => "suppressive",
        }
    }
}
