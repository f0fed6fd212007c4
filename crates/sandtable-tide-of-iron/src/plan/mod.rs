//! Turns "go there" into a decision, for the board and for bots. Play never asks it what is legal.

mod placement;
mod routes;

pub use placement::with_unit_at;
pub use routes::{Arrival, Routes};
