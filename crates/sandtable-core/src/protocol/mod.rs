//! What a game implements: one trait for each job.

mod analysis;
mod arranging;
mod content;
mod game;
mod presentation;
mod storage;
mod tactics;

pub use self::analysis::{Analysis, Handicap};
pub use self::arranging::{Adjustment, Arranging, Dial, Dials, Heading, Setting, Subject};
pub use self::content::{Content, Scenario};
pub(crate) use self::game::apply_stored;
pub use self::game::{Game, Input, Pending, Rejection, apply, each_way};
pub use self::presentation::{Brief, Presentation};
pub use self::storage::Storage;
pub use self::tactics::{
    Candidate, Explanation, Tactics, best, best_first, greater, lesser, ranked,
};

/// A game that implements the whole protocol, which is what the app and the lab need.
pub trait CompleteGame: Content + Arranging + Presentation + Analysis + Tactics {}

impl<G: Content + Arranging + Presentation + Analysis + Tactics> CompleteGame for G {}
