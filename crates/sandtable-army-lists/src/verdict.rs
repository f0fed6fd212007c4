//! Whether a list is legal, and how much of that has been taken on trust.

use serde::Serialize;
use ts_rs::TS;

use crate::DraftUnit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Legal,
    Illegal,
    /// It has no problem, but only if the file is right about something that we cannot check.
    Unverified,
}

/// What a unit's options and price were checked against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum UnitBasis {
    Entry,
    /// The file's own description of it.
    Profile,
    /// An entry that is only like it.
    StandIn,
}

impl UnitBasis {
    pub(crate) fn of(listed: &DraftUnit) -> UnitBasis {
        match (listed.stand_in, &listed.profile) {
            (Some(_), _) => UnitBasis::StandIn,
            (None, Some(_)) => UnitBasis::Profile,
            (None, None) => UnitBasis::Entry,
        }
    }
}
