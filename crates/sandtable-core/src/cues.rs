//! Drawing a decision that has not been made: it is played on a guess, for the cues of its report.

use serde_json::Value;

use crate::{Input, Lane, Line, Log, Pending, Roll, Side, Stream, Tactics, Tone, apply, each_way};

/// Enough for an order, its test, the move, and a reaction declined in each hex of the way.
const MOST_INPUTS: usize = 24;

/// The cues of `decision`, if the enemy lets it happen. One that only starts a unit's action, such
/// as an order, is drawn with what the unit would probably go on to do.
pub(crate) fn cues_of<G: Tactics>(
    setup: &G::Setup,
    view: &G::View,
    side: Side,
    decision: &G::Decision,
    cache: &mut G::Cache,
) -> Vec<Value> {
    let mut stream = Stream::new(0, 0, Lane::Setup);
    let mut state = G::guess(setup, view, &mut stream);
    let (mut cues, mut is_whole) = (Vec::new(), false);
    let mut log = Log::full();
    let mut went_on = take::<G>(setup, &mut state, side, decision.clone(), &mut log);
    for _ in 0..MOST_INPUTS {
        let lines = log.entries.iter().map(|entry| Line::of::<G>(setup, entry));
        let lines: Vec<Line> = lines.filter(|line| line.is_for(Some(side))).collect();
        let has = |tone| lines.iter().any(|line| line.tone == tone);
        is_whole |= !has(Tone::Action) && lines.iter().any(|line| line.cue.is_some());
        let own = lines.iter().take_while(|line| line.tone != Tone::Heading);
        cues.extend(own.filter_map(|line| Some(line.cue.as_ref()?.to_value())));
        if !went_on || has(Tone::Heading) || G::at_rest(&state) {
            break;
        }
        log = Log::full();
        went_on = match G::pending(setup, &state) {
            Pending::Decision(asked) if asked != side => {
                let mut ways = G::reactions().into_iter().flat_map(|it| it.declining);
                ways.any(|way| take::<G>(setup, &mut state, asked, way, &mut log))
            }
            Pending::Decision(_) if !is_whole => {
                let view = G::view(setup, &state, Some(side));
                let next = G::candidates(setup, &view, cache, &mut stream).swap_remove(0);
                take::<G>(setup, &mut state, side, next.decision, &mut log)
            }
            Pending::Roll(roll) if !is_whole => pass::<G>(setup, &mut state, side, &roll),
            _ => false,
        };
    }
    cues
}

fn take<G: Tactics>(
    setup: &G::Setup,
    state: &mut G::State,
    side: Side,
    decision: G::Decision,
    log: &mut Log<G::Event>,
) -> bool {
    apply::<G>(setup, state, &Input::Decision(side, decision), log).is_ok()
}

/// Gives `roll` the likeliest reading that lets `side` go on with its action, if any does.
fn pass<G: Tactics>(setup: &G::Setup, state: &mut G::State, side: Side, roll: &Roll) -> bool {
    let passed = each_way::<G>(setup, state, roll).filter_map(|(chance, after)| {
        let goes_on = !G::at_rest(&after) && G::pending(setup, &after) == Pending::Decision(side);
        goes_on.then_some((chance as f32, after))
    });
    crate::best(passed).map(|(_, after)| *state = after).is_some()
}
