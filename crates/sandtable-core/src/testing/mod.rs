//! What every game's tests share: scripted dice, the conformance suite, and a tiny game.

mod bot_games;
mod conformance;
pub mod coverage;
mod debriefs;
mod floors;
mod mangle;
mod notepad;
mod random_rules;
mod script;
pub mod skirmish;

pub use bot_games::bot_game;
pub use conformance::Conformance;
pub use debriefs::assert_fair_debriefs;
pub use floors::floor_faults;
pub use mangle::mangle;
pub use random_rules::random_rules;
pub use script::Script;
