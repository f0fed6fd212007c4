use crate::model::Tables;
use crate::model::rules::Switches;

/// The switches and charts in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ruleset {
    pub switches: Switches,
    pub tables: Tables,
}
