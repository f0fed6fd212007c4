//! What every game's tests share: scripted dice, the conformance suite, and a tiny game.

mod conformance;
pub mod coverage;
pub mod fit;
mod floors;
mod mangle;
mod odds;
mod script;
pub mod skirmish;

pub use conformance::Conformance;
pub use floors::floor_faults;
pub use mangle::mangle;
pub use odds::assert_fair_debriefs;
pub use script::Script;
