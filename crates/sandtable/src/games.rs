//! The one list of games. The first scenario of the first game is the app's starter battle.

use sandtable_core::Library;
use sandtable_lab::AnyLab;

pub fn library() -> Library<dyn AnyLab> {
    // One entry a game, as `&sandtable_core::Erased::<TheGame>::GAME`.
    Library(vec![])
}
