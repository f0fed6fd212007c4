//! The one list of games. The first scenario of the first game is the app's starter battle.

use sandtable_bolt_action::BoltAction;
use sandtable_core::{Erased, Library};
use sandtable_lab::AnyLab;
use sandtable_tide_of_iron::TideOfIron;

pub fn library() -> Library<dyn AnyLab> {
    sandtable_lab::built_from(env!("SANDTABLE_SOURCES"));
    Library(vec![&Erased::<BoltAction>::GAME, &Erased::<TideOfIron>::GAME])
}
