//! Shooting. [`Attack`] and [`Firing`] know nothing of the table; the rest finds out what can fire
//! at what, and applies the result.

mod aim;
mod ambush_shell;
mod batteries;
mod blast;
mod casualties;
mod cost;
mod denials;
mod exposure;
mod fire_plan;
mod indirect;
mod loaders;
mod sequence;
mod shooters;
mod smoke;
mod template;

pub use self::aim::Stance;
pub use self::fire_plan::FirePlan;
pub use self::smoke::STRAY_SMOKE;
pub use self::template::Template;
