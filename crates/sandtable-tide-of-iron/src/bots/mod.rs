//! Computer players. They see a side's view and nothing else.
//!
//! `quick` prices everything in one currency, roughly a rifleman: exact odds for the attacks that
//! it could make now, and a coarse estimate for the places that it could move to. `rush` and
//! `stand` are the same player with other weights.

mod actions;
mod attacks;
mod cache;
mod enemies;
mod exchange;
mod goals;
mod hex_values;
mod keys;
mod moves;
mod op_fire;
mod random;
mod replies;
mod rough_fire;
mod set_up;
pub mod strong;
mod weights;

pub use cache::Cache;
pub use random::random;
use sandtable_core::{Dice, Lane, Side, Stream, Weights as _, best, best_first, ranked};
pub use weights::Weights;

use self::rough_fire::RoughFire;
use crate::model::Decision;
use crate::play::{Board, DecisionPoint};

/// The chance that one die shows `need` or more.
fn chance_of(need: u8) -> f32 {
    Dice::Successes { dice: 1, need }.known_chances()[1] as f32
}

/// A decision and what it is thought to be worth.
type Rated = (f32, Decision);

struct Player<'a> {
    board: Board<'a>,
    side: Side,
    weights: &'a Weights,
    cache: &'a Cache,
    rough: RoughFire<'a>,
    stream: &'a mut Stream,
}

impl<'a> Player<'a> {
    fn new(
        board: Board<'a>,
        side: Side,
        weights: &'a Weights,
        cache: &'a Cache,
        stream: &'a mut Stream,
    ) -> Self {
        Player { board, side, weights, cache, rough: RoughFire::new(board, weights, cache), stream }
    }
}

pub fn choose(board: Board<'_>, weights: &Weights, cache: &Cache, stream: &mut Stream) -> Decision {
    let (side, question) = board.question().expect("a bot is asked only when it must decide");
    let mut player = Player::new(board, side, weights, cache, stream);
    if question == DecisionPoint::SetUp { player.set_up() } else { player.reply(question) }
}

/// What `quick` would advise a person to do. It is the same each time that it is asked for.
pub fn suggest(board: Board<'_>, side: Side, question: DecisionPoint) -> Decision {
    let (cache, stream) = (&Cache::default(), &mut Stream::new(0, 0, Lane::Bot(side)));
    Player::new(board, side, Weights::fitted(), cache, stream).reply(question)
}
