//! The one list of games. The first scenario of the first game is the app's starter battle.
//!
//! **Internal:** this crate serves Sandtable's own hosts, and its API may change in any release.

use sandtable_army_lists::Lists;
use sandtable_bolt_action::BoltAction;
use sandtable_core::{Erased, Library};
use sandtable_lab::AnyLab;
use sandtable_tide_of_iron::TideOfIron;

pub fn library() -> Library<dyn AnyLab> {
    sandtable_lab::built_from(env!("SANDTABLE_SOURCES"));
    const BOLT_ACTION: Erased<BoltAction> = Erased::with_lists(&Lists);
    Library(vec![&BOLT_ACTION, &Erased::<TideOfIron>::GAME])
}
