use sandtable_core::{Problem, Problems};

use crate::Design;

/// Why a batch or a trial was abandoned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    /// The scenario or the choice of rules is at fault.
    #[error(transparent)]
    Setup(#[from] Problems),
    /// A record could not be saved, or threads could not be started.
    #[error(transparent)]
    Machine(Problem),
    /// The rules or a bot are at fault. `game` is such as "game 3" or "game 3:after".
    #[error("{game} could not be finished: {cause}")]
    Unfinished { game: String, cause: String },
}

impl Failure {
    pub(crate) fn in_pair(design: &Design, index: u64, arm: usize, cause: String) -> Failure {
        Failure::Unfinished { game: format!("game {}:{}", index + 1, design.arms()[arm]), cause }
    }
}
