use sandtable_core::Rule;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::is_default;
use crate::model::rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Nation {
    Us,
    SovietUnion,
    GreatBritain,
    Germany,
    Japan,
}

/// The National Characteristic that a British army picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Characteristic {
    UpAndAtEm,
    BloodCurdlingCharge,
    ToughAsOldBoots,
    RapidFire,
    Vengeance,
}

impl Characteristic {
    /// Each of them, with its rule.
    pub const RULES: [(Characteristic, Rule); 5] = [
        (Characteristic::UpAndAtEm, rules::UP_AND_AT_EM),
        (Characteristic::BloodCurdlingCharge, rules::BLOOD_CURDLING_CHARGE),
        (Characteristic::ToughAsOldBoots, rules::TOUGH_AS_OLD_BOOTS),
        (Characteristic::RapidFire, rules::RAPID_FIRE),
        (Characteristic::Vengeance, rules::VENGEANCE),
    ];
}

/// What holds for a whole side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    /// Such as "United States".
    pub name: String,
    /// Whose national rules apply, if anyone's.
    pub nation: Option<Nation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub characteristic: Option<Characteristic>,
}
