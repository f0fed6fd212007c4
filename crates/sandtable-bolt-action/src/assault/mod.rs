//! Close quarters. [`Melee`] and [`TankHunt`] know nothing of the table.

mod charge;
mod fight;
mod melee;
mod tank_assault;
mod tank_hunt;

pub use self::charge::{ACROSS_AN_OBSTACLE, CONTACT};
pub use self::melee::{Approach, Fight, FightOdds, Fighters, Melee};
pub use self::tank_hunt::{Hunt, TankHunt};
