use std::collections::BTreeMap;

use serde::Deserialize;

use super::Role;

/// A kind of platoon (BA-FORCE-3).
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Selector {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Everyone in it needs a mount or a seat.
    #[serde(default)]
    pub all_ride: bool,
    pub slots: BTreeMap<String, Slot>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub roles: Vec<Role>,
    #[serde(default)]
    pub least: u8,
    #[serde(default = "one")]
    pub most: u8,
}

fn one() -> u8 {
    1
}

impl Selector {
    pub const RIFLE: &str = "rifle";
    pub const REINFORCED: &str = "reinforced";

    pub fn takes(&self, role: Role) -> bool {
        self.slots.values().any(|slot| slot.roles.contains(&role))
    }
}
