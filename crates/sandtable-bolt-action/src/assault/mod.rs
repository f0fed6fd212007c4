//! Close quarters. [`Melee`] and [`TankHunt`] know nothing of the table.

mod charge;
mod fight;
mod melee;
mod odds;
mod ramming;
mod tank_assault;
mod tank_hunt;

pub use self::charge::{ACROSS_AN_OBSTACLE, CONTACT};
pub use self::melee::{Approach, Fight, Fighters, Melee};
pub use self::odds::{FightEnds, FightOdds};
pub use self::ramming::Ramming;
pub use self::tank_assault::Overrun;
pub use self::tank_hunt::{Hunt, TankHunt};
