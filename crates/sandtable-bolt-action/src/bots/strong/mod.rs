//! What the search of `strong` needs to know about Bolt Action: which decisions are worth trying,
//! how a future plays on, and how good the position at its end is.

pub mod appraisal;
mod board;
mod candidates;
mod forces;
mod missions;
mod objectives;

use std::cell::OnceCell;

use sandtable_core::{Candidate, Search, Side, Stream, Style};

use self::appraisal::{Appraisal, Weights};
use self::board::Board;
use super::commander::{Commander, Figure};
use super::outlook::Site;
use super::shelf::Shelf;
use super::temperament::Temperament;
use super::{Memo, Worth};
use crate::decision::{Decision, Order};
use crate::field::Field;
use crate::frame::Question;
use crate::movement::Trip;
use crate::shooting::Stance;
use crate::state::Position;

pub const SEARCH: Search =
    Search { batch_nodes: 18_000, app_nodes: 30_000, horizon: 2, doubt: 0.03 };

/// The handicap for a regret of every point in the army.
const WHOLE_ARMY: f32 = 0.4;
/// How much `quick`'s reckoning of a place counts, and how much the appraisal's.
const RULES_OF_THUMB: f32 = 0.6;
const FORESIGHT: f32 = 0.25;

/// The futures of one decision keep meeting the same positions, and need answer each only once.
pub type PlayOuts = Shelf<Decision, 3_000>;

pub fn candidates(
    field: Field,
    side: Side,
    question: &Question,
    memo: &Memo,
    stream: &mut Stream,
) -> Vec<Candidate<Decision>> {
    let army: f32 = field.army(side).map(|unit| f32::from(field.profile(unit).points)).sum();
    let shortlist = with_foresight(field, side, memo, |it| it.shortlist(question, stream));
    let candidate = |(regret, decision): (Worth, Decision)| Candidate {
        decision,
        handicap: WHOLE_ARMY * regret / army.max(1.0),
    };
    shortlist.into_iter().map(candidate).collect()
}

/// Both sides play on as `quick` would.
pub fn play_out(
    field: Field,
    side: Side,
    question: &Question,
    memo: &Memo,
    stream: &mut Stream,
) -> Decision {
    let mut quick =
        || Commander::new(field, side, Style::Quick.into(), memo).decide(question, stream);
    // Every field is named, so that a new one cannot be left out of the key unnoticed.
    let Position {
        turn,
        units,
        objectives,
        smoke,
        strikes,
        ruins,
        has_ordered,
        chooses_casualties: _,
        winner: _,
    } = field.position;
    let key = (turn, units, objectives, smoke, strikes, ruins, has_ordered[side], side, question);
    match question {
        // These draw on the stream, so they are not the same every time.
        Question::Muster | Question::Deploy => quick(),
        _ => memo.play_outs.get(key, quick),
    }
}

pub fn evaluate(field: Field, memo: &Memo) -> f32 {
    Appraisal::of(field, memo).score(Weights::of(field.battle()))
}

/// What the unit would probably go on to do with the order in `decision`, if it obeys.
pub fn sequel(
    field: Field,
    side: Side,
    question: &Question,
    decision: &Decision,
) -> Option<Decision> {
    let &Decision::Order { unit, order } = decision else { return None };
    let mut position = field.once_obeyed(question, unit);
    position.units[field.die_holder(unit).index()].order = Some(order);
    with_foresight(Field { position: &position, ..field }, side, &Memo::default(), |it| match order
    {
        Order::Fire => it.attack(unit, Stance::Fire).map(|it| it.1),
        Order::Advance | Order::Run => it.movement(Trip::ordered(unit, order)).map(Decision::Move),
        _ => None,
    })
}

/// Lends `work` a commander who judges a place partly by appraising the battle with the unit there.
fn with_foresight<T>(
    field: Field,
    side: Side,
    memo: &Memo,
    work: impl FnOnce(&Commander) -> T,
) -> T {
    let temperament = Temperament {
        caution: RULES_OF_THUMB,
        ardour: RULES_OF_THUMB,
        zeal: RULES_OF_THUMB,
        ..Style::Quick.into()
    };
    let plain = Commander::new(field, side, temperament, memo);
    let (board, weights) = (Board::of(&plain), Weights::of(field.battle()));
    let lead_with =
        |me: &Figure, site: Site| Appraisal::on(&board.moved(me.unit, site)).lead(weights);
    let staying = vec![OnceCell::new(); field.setup.units.len()];
    let foresight = |me: &Figure, site: Site| {
        let here = me.site();
        let gain =
            lead_with(me, site) - staying[me.unit.index()].get_or_init(|| lead_with(me, here));
        FORESIGHT * board::sign(side) * gain / board.point
    };
    work(&Commander { foresight: Some(&foresight), ..plain.clone() })
}
