//! What the lab needs in order to measure rules and lists.

mod ledger;
mod tour;
mod variant;

pub use self::ledger::Books;
pub use self::tour::TOUR;
pub use self::variant::vary;
