//! The numbers and the runs of dice, with no table. Play, previews, bots and odds questions all
//! describe units as [`Troops`] and follow the same procedures.

mod aftermath;
mod attack;
mod cover_save;
mod damage;
mod effect;
mod fight_odds;
mod firing;
mod green;
mod may_fire;
mod melee;
mod morale;
mod need;
mod order_context;
mod order_test;
mod overrun;
mod ramming;
mod resolution;
mod shellfire;
mod shot_odds;
mod shots;
mod succession;
mod tank_hunt;
mod to_hit;
mod troops;

pub use self::aftermath::{Aftermath, Survivors};
pub use self::attack::{
    Attack, Exposure, POINT_BLANK, SCOPE_RANGE, Shot, ShotContext, Volley, reach,
};
pub use self::cover_save::{cover_save, is_shielded, shield_is_cover};
pub use self::damage::{Damage, DamageRolls, damage};
pub use self::effect::{Effect, Munition, Spread};
pub use self::fight_odds::{FightEnds, FightOdds};
pub use self::firing::Firing;
pub use self::green::{PANIC_PINS, PANICS_ON, promoted_on};
pub use self::may_fire::check_firing;
pub use self::melee::{ATTACKER, Approach, DEFENDER, Fight, Fighters, Melee};
pub use self::morale::{
    count_pins, is_overwhelmed, modified_morale, morale_check, reroll_of_check, routs,
};
pub use self::need::{Need, Working};
pub use self::order_context::{AssaultTarget, OrderContext};
pub use self::order_test::{OrderTest, SHED_BY_OBEYING, SHED_BY_OLD_RALLY, SHEDS_PIN_ON};
pub use self::overrun::Overrun;
pub use self::ramming::{Ramming, SURVIVORS_PINS};
pub use self::resolution::{Pause, Resolution};
pub use self::shellfire::Shellfire;
pub use self::shot_odds::{Fates, ShotOdds, mean_count};
pub use self::shots::{bonus_dice, shots};
pub use self::succession::{Succession, falls_with_leader, picking_rule};
pub use self::tank_hunt::{Hunt, TankHunt};
pub use self::to_hit::{SIX_THEN_SIX, UNRANGED, range_in, to_hit};
pub use self::troops::Troops;
