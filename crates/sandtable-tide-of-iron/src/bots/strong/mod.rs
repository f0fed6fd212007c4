//! What Tide of Iron gives the search: decisions worth weighing, and a judgement of a position.

mod appraisal;
mod candidates;

pub use appraisal::appraise;
pub use candidates::candidates;
use sandtable_core::Search;

/// The least horizon takes in the enemy's reply to a turn.
pub const SEARCH: Search =
    Search { batch_nodes: 20_000, app_nodes: 50_000, horizon: 6, small_budget: 2_400, doubt: 0.06 };
