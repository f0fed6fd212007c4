//! Shooting. [`Attack`] and [`Firing`] know nothing of the table; the rest finds out what can fire
//! at what, and applies the result.

mod aim;
mod ambush_shell;
mod attack;
mod batteries;
mod blast;
mod casualties;
mod cost;
mod cover_save;
mod damage;
mod effect;
mod exposure;
mod fire_plan;
mod firing;
mod indirect;
mod loaders;
mod odds;
mod sequence;
mod shooters;
mod shots;
mod smoke;
mod template;
mod to_hit;

pub use self::aim::{Stance, check_firing};
pub use self::attack::{Attack, Duel, Exposure, POINT_BLANK, Shot, Volley, reach};
pub use self::damage::{Damage, DamageRolls, Penetration};
pub use self::effect::{Effect, Munition, Spread};
pub use self::fire_plan::FirePlan;
pub use self::firing::Firing;
pub use self::odds::{Fates, ShotOdds, mean_count};
pub use self::shots::shots;
pub use self::smoke::STRAY_SMOKE;
pub use self::template::Template;
pub use self::to_hit::SIX_THEN_SIX;
