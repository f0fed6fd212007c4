//! Computer players. They see a side's view and nothing else.
//!
//! `quick` prices everything in one currency, roughly a rifleman: exact odds for the attacks that
//! it could make now, and a coarse estimate for the places that it could move to. The two
//! yardsticks are the same player with other weights.

mod actions;
mod attacks;
mod goals;
mod memo;
mod moves;
mod places;
mod random;
mod replies;
pub mod strong;

pub use memo::Memo;
pub use random::random;
use sandtable_core::{Lane, Side, Stream, Style, best, ranked};

use crate::decision::Decision;
use crate::play::deployment::deal_concealed;
use crate::play::{Board, Question};
use crate::unit::{Order, Place};

/// A decision and what it is thought to be worth.
type Rated = (f32, Decision);

struct Player<'a> {
    board: Board<'a>,
    side: Side,
    style: Style,
    memo: &'a mut Memo,
    stream: &'a mut Stream,
}

pub fn choose(board: Board<'_>, style: Style, memo: &mut Memo, stream: &mut Stream) -> Decision {
    let (side, question) = board.question().expect("a bot is asked only when it must decide");
    let switches = &board.rules().switches;
    // Prompts do not tire a computer, so it asks to hear of every chance to fire.
    if question == Question::SetUp && style == Style::Quick && (switches.op_fresh || switches.op_cp)
    {
        let own =
            board.state.units.iter().filter(|unit| unit.side == side && unit.place != Place::Lost);
        let units: Vec<_> =
            own.filter(|unit| unit.order != Order::Ask).map(|unit| unit.id).collect();
        if !units.is_empty() {
            return Decision::Orders { units, order: Order::Ask };
        }
    }
    if question == Question::SetUp {
        return Decision::Deploy(deal_concealed(board.setup, board.draft(side), stream));
    }
    Player { board, side, style, memo, stream }.reply(question)
}

/// What `quick` would advise a person to do. It is the same each time that it is asked for.
pub fn suggest(board: Board<'_>, side: Side, question: Question) -> Decision {
    let (memo, stream) = (&mut Memo::default(), &mut Stream::new(0, 0, Lane::Bot(side)));
    Player { board, side, style: Style::Quick, memo, stream }.reply(question)
}
