//! One game between bots.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_core::{
    Account, BySide, CompleteGame, Counts, Course, Input, Lineup, Log, Pending, Players,
    Playthrough, Record, Winner, apply,
};
use serde::{Deserialize, Serialize};

use crate::guest::{Guests, Table};

/// Losses are counted in tenths, so that they add up exactly.
pub const TENTHS: f64 = 10.0;
/// No real game comes near this many inputs, so one that reaches it will never finish.
pub const MOST_INPUTS: u64 = 200_000;

/// What to keep of a game besides its counts, which takes time.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Counts,
    Course,
    Accounts,
    Record,
}

pub struct Played {
    pub outcome: Outcome,
    pub rules_applied: Counts,
    pub record: Option<Record>,
}

/// What a run keeps of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Winner,
    pub turns: u64,
    /// In tenths.
    pub losses: BySide<u64>,
    pub inputs: u64,
    /// How often each switch took effect, by id.
    pub switches: BTreeMap<String, u64>,
    pub accounts: Vec<Account>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub observed: Option<Observed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observed {
    /// The other inputs are rolls.
    pub decisions: u64,
    pub course: Course,
}

/// Plays a game to its end, handing each input to `watch`.
pub fn play<G: CompleteGame>(
    setup: &Arc<G::Setup>,
    lineup: Lineup,
    guests: &Guests,
    cache: &mut G::Cache,
    detail: Detail,
    mut watch: impl FnMut(Input<G::Decision>),
) -> Result<Played, String> {
    let mut ledger = (detail == Detail::Accounts).then(|| G::ledger(setup)).flatten();
    let mut history = (detail == Detail::Record).then(|| Playthrough::<G>::new(setup.clone()));
    let mut observer = (detail == Detail::Course).then(|| G::observer(setup)).flatten();
    let mut observed = Observed { decisions: 0, course: Course::default() };
    let is_heard = ledger.is_some() || observer.is_some();
    let mut log = if is_heard { Log::full() } else { Log::tallying() };
    let mut state = G::start(setup);
    let mut inputs = 0;
    let (mut players, mut table) =
        (Players::<G>::of(&lineup), Table::<G>::open(setup, lineup, guests)?);
    loop {
        let of_guest = table.as_mut().and_then(|table| {
            let Pending::Decision(side) = G::pending(setup, &state) else { return None };
            Some(table.ask(side, &state, cache)?.map(|decision| Input::Decision(side, decision)))
        });
        let Some(input) =
            of_guest.transpose()?.or_else(|| players.next_input(setup, &state, cache))
        else {
            break;
        };
        inputs += 1;
        if inputs > MOST_INPUTS {
            return Err(format!("it was still going after {MOST_INPUTS} inputs"));
        }
        apply::<G>(setup, &mut state, &input, &mut log)
            .map_err(|why| format!("input {inputs}, {input:?}, was rejected: {why}"))?;
        if let Some(ledger) = &mut ledger {
            ledger.note(setup, &state, &log.entries);
            log.entries.clear();
        }
        if let Some(observer) = &mut observer {
            observed.decisions += u64::from(matches!(input, Input::Decision(..)));
            observer.note(setup, &state, &log.entries, &mut observed.course);
            log.entries.clear();
        }
        if let Some(history) = &mut history {
            history.apply(&input).expect("the same position has just accepted this input");
        }
        if let Some(table) = &mut table {
            table.note(&input, &state);
        }
        watch(input);
    }
    let winner = G::pending(setup, &state).winner().expect("inputs run out only at the end");
    table.map(|table| table.close(winner)).transpose()?;
    let loss_count = G::loss_count(setup, &state);
    let rules_applied = log.into_counts();
    let switches = G::rulebook(setup).switches.iter().map(|switch| switch.rule);
    let outcome = Outcome {
        winner,
        turns: loss_count.turn.into(),
        losses: loss_count.losses.map(|lost| (lost * TENTHS).round() as u64),
        inputs,
        switches: switches
            .filter_map(|it| rules_applied.of(it).map(|n| (it.id().into(), n)))
            .collect(),
        accounts: ledger.map(|ledger| ledger.accounts()).unwrap_or_default(),
        observed: observer.map(|_| observed),
    };
    Ok(Played { outcome, rules_applied, record: history.map(|history| history.record()) })
}
