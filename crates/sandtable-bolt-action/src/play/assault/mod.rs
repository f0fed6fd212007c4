//! Close quarters. [`Melee`] and [`TankHunt`] know nothing of the table.

mod charge;
mod fight;
mod ramming;
mod tank_assault;

pub use self::charge::{ACROSS_AN_OBSTACLE, CONTACT};
