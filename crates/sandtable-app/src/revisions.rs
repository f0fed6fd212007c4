//! Saving a list, a pack or a scenario over an earlier one, so that no device undoes what another has done.

use sandtable_core::Problem;

use crate::{Error, Result};

pub const LONGEST_ID: usize = 64;

/// The page chooses the id of a new thing, so that a save which is sent twice makes only one.
pub fn check_id(id: &str) -> Result<(), Problem> {
    if (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|it| it.is_ascii_alphanumeric()) {
        return Ok(());
    }
    Err(Problem::new(format!("it is 1 to {LONGEST_ID} letters and digits")).at("id"))
}

/// It is a conflict unless `revision` of this `kind` of thing comes next after the `stored` one.
pub fn check_is_next(kind: &str, revision: u32, stored: Option<u32>) -> Result<()> {
    match stored {
        Some(stored) if stored.checked_add(1) != Some(revision) => Err(changed_elsewhere(kind)),
        None if revision != 1 => {
            Err(Error::conflict(format!("this {kind} has been deleted in another tab or device")))
        }
        _ => Ok(()),
    }
}

pub fn changed_elsewhere(kind: &str) -> Error {
    Error::conflict(format!("this {kind} has been changed in another tab or device"))
}
