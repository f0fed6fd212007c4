use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Game, Problem};

/// How a game at rest is written down and read back.
pub trait Storage: Game {
    /// Raised whenever [`Position`](Self::Position) changes so that stored ones need
    /// [migrating](Self::migrate_position).
    const POSITION_VERSION: u32;

    /// The canonical position: what is on the table, without any action in progress. It is a stored
    /// format and digests hash it, so a field added later must be left out while it has its default.
    type Position: Serialize + DeserializeOwned;

    fn position(setup: &Self::Setup, state: &Self::State) -> Self::Position;

    /// The state at rest that `position` describes. Must refuse one that could upset the rules.
    fn restore(setup: &Self::Setup, position: Self::Position) -> Result<Self::State, Problem>;

    /// Turns a stored position with the layout of `version` into one of the next version.
    fn migrate_position(version: u32, _position: Value) -> Result<Value, Problem> {
        Err(Problem::new(format!("{} has no migration from version {version}", Self::ID)))
    }
}
