//! Playing an action again from its start, to see where it has got to and what must be asked.
//!
//! The referee makes many enquiries whose answers change nothing, such as whether an officer is
//! near a unit that takes no check. One is put to the players only once another answer would
//! change what they see.

use sandtable_core::{
    BySide, Line, Log, Modifier, Narration, Refusal, Rule, Thrown, Tone, Working,
};
use serde::{Deserialize, Serialize};

use super::rolls::Stakes;
use super::{not_asked, roster};
use crate::model::{Event, Setup};
use crate::play::{Correction, Enquiry, Finding, Frame, Position, RealTable, Reply, State, Told};
use crate::show;

/// How many enquiries may lie one behind another, as the conditions of a player's rule can.
const DEEPEST: usize = 6;

/// All that lasts from one action to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub position: Position,
    pub tallies: Vec<BySide<u8>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Reply(Reply),
    /// The faces that the companion rolled.
    Thrown(Vec<u8>),
    Correction(Correction),
    /// One that takes effect before the last entry that [is in its turn](Entry::is_in_its_turn).
    EarlierCorrection(Correction),
    Told(Told),
}

/// Where an action has got to.
#[derive(Clone)]
pub struct Moment {
    /// While there is an enquiry, as it was before the entry that raised it.
    pub state: State,
    pub lines: Vec<Line>,
    pub enquiry: Option<Enquired>,
}

/// An enquiry that is put to the players.
#[derive(Clone)]
pub struct Enquired {
    pub scene: u32,
    pub enquiry: Enquiry,
    /// The rule that another answer would bring in, and what it would add to the next roll.
    pub rule: Option<Rule>,
    pub why: Vec<Modifier>,
}

#[derive(Clone, PartialEq)]
pub struct Refused {
    /// The index of the entry.
    at: usize,
    pub refusal: Refusal,
}

/// One playing of the entries.
struct Run {
    state: State,
    lines: Vec<Line>,
    refused: Option<Refused>,
    unanswered: Vec<(u32, Enquiry)>,
    stakes: Option<Stakes>,
}

struct Replay<'a> {
    setup: &'a Setup,
    base: &'a Sheet,
    entries: &'a [Entry],
}

impl Sheet {
    pub fn of(state: &State) -> Sheet {
        let mut position = state.position.clone();
        let tallies = position.real_table.take().map(|table| table.tallies).unwrap_or_default();
        position.units.iter_mut().for_each(|unit| unit.snapped = false);
        Sheet { position, tallies }
    }
}

impl Entry {
    /// Whether it takes effect at the point where it was made.
    pub fn is_in_its_turn(&self) -> bool {
        !matches!(self, Entry::EarlierCorrection(_) | Entry::Told(_))
    }
}

impl Moment {
    pub fn is_at_rest(&self) -> bool {
        self.enquiry.is_none() && (self.state.is_at_rest() || self.state.is_being_set_up())
    }
}

/// Drops the first of `entries` that is refused, with all after it, and says why.
pub fn as_far_as_it_goes(
    setup: &Setup,
    base: &Sheet,
    entries: &mut Vec<Entry>,
) -> (Moment, Option<Refusal>) {
    let mut why = None;
    loop {
        match settle(setup, base, entries) {
            Ok(moment) => return (moment, why),
            Err(Refused { at, refusal }) => {
                entries.truncate(at);
                why = Some(refusal);
            }
        }
    }
}

pub fn settle(setup: &Setup, base: &Sheet, entries: &[Entry]) -> Result<Moment, Refused> {
    let replay = Replay { setup, base, entries };
    let usual = replay.run(&[], entries.len());
    let last = entries.iter().rposition(Entry::is_in_its_turn).unwrap_or(0);
    if let Some(refused) = usual.refused.as_ref().filter(|it| it.at != last) {
        return Err(refused.clone());
    }
    let found = replay.that_matters(&usual, &usual, &[]).or_else(|| replay.jointly(&usual));
    let Some(((scene, enquiry), other)) = found else {
        let Run { state, lines, refused, .. } = usual;
        return refused.map_or(Ok(Moment { state, lines, enquiry: None }), Err);
    };
    let (rule, why) =
        other.stakes.as_ref().map(|it| it.beyond(usual.stakes.as_ref())).unwrap_or_default();
    let enquiry = Enquired { scene, enquiry, rule, why };
    let certain = usual.lines.into_iter().zip(other.lines).take_while(|(one, other)| one == other);
    let lines = certain.map(|(line, _)| line).collect();
    Ok(Moment { state: replay.run(&[], last).state, lines, enquiry: Some(enquiry) })
}

impl Replay<'_> {
    /// The first enquiry that is new in `run` and could lead elsewhere than `usual` does, with a
    /// run that shows it. `run` is made with the `supposed` findings.
    fn that_matters(
        &self,
        usual: &Run,
        run: &Run,
        supposed: &[Told],
    ) -> Option<((u32, Enquiry), Run)> {
        let is_new =
            |asked: &&(u32, Enquiry)| supposed.is_empty() || !usual.unanswered.contains(asked);
        for asked @ (scene, enquiry) in run.unanswered.iter().filter(is_new) {
            for finding in enquiry.findings(run.state.board(self.setup)) {
                if finding == Finding::Is(false) {
                    continue;
                }
                let told = Told { scene: *scene, enquiry: enquiry.clone(), finding };
                let supposed = [supposed, &[told]].concat();
                let other = self.run(&supposed, self.entries.len());
                // There are too many crowds to try, so the players are always asked for one.
                if !other.looks_like(usual) || matches!(enquiry, Enquiry::Which(_)) {
                    return Some((asked.clone(), other));
                }
                let behind = || self.that_matters(usual, &other, &supposed);
                if let Some((_, other)) = (supposed.len() < DEEPEST).then(behind).flatten() {
                    return Some((asked.clone(), other));
                }
            }
        }
        None
    }

    /// One of several enquiries that matter only if all are so.
    fn jointly(&self, usual: &Run) -> Option<((u32, Enquiry), Run)> {
        let (board, finding) = (usual.state.board(self.setup), Finding::Is(true));
        let all: Vec<Told> = (usual.unanswered.iter())
            .filter(|(_, enquiry)| enquiry.admits(board, &finding))
            .cloned()
            .map(|(scene, enquiry)| Told { scene, enquiry, finding: finding.clone() })
            .collect();
        let run = |count| self.run(&all[..count], self.entries.len());
        if all.len() < 2 || run(all.len()).looks_like(usual) {
            return None;
        }
        let mut runs = all.iter().zip((1..).map(run));
        let (told, other) = runs.find(|(_, other)| !other.looks_like(usual))?;
        Some(((told.scene, told.enquiry.clone()), other))
    }

    /// Plays the entries up to, but not including, the one in its turn at index `end`.
    fn run(&self, supposed: &[Told], end: usize) -> Run {
        let told = self.entries.iter().filter_map(|entry| match entry {
            Entry::Told(told) => Some(told),
            _ => None,
        });
        let told = told.chain(supposed).cloned().collect();
        let (setup, table) = (self.setup, RealTable::new(told, self.base.tallies.clone()));
        let (mut log, mut lines) = (Log::full(), Vec::new());
        let mut state = State::on_real_table(setup, self.base.position.clone(), table, &mut log);
        lines.extend(log.entries.drain(..).map(|entry| line(setup, &entry)));
        let mut steps = self.in_order().into_iter().take_while(|&at| at != end);
        let refused = steps.find_map(|at| {
            let taken = take(setup, &mut state, &self.entries[at], &mut lines);
            taken.err().map(|refusal| Refused { at, refusal })
        });
        let unanswered = state.board(setup).real_table().map(RealTable::unanswered);
        let stakes = refused.is_none().then(|| Stakes::of(setup, &state)).flatten();
        Run { state, lines, refused, unanswered: unanswered.unwrap_or_default(), stakes }
    }

    /// The indexes of the entries, in the order that they take effect.
    fn in_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = Vec::new();
        for (at, entry) in self.entries.iter().enumerate() {
            match entry {
                Entry::EarlierCorrection(_) => {
                    let last = order.iter().rposition(|&it| self.entries[it].is_in_its_turn());
                    order.insert(last.unwrap_or(order.len()), at);
                }
                _ => order.push(at),
            }
        }
        order
    }
}

impl Run {
    fn looks_like(&self, other: &Run) -> bool {
        let is_asked_the_same = match (self.state.frames.last(), other.state.frames.last()) {
            (Some(Frame::Roll(own, _)), Some(Frame::Roll(others, _))) => own == others,
            (own, others) => own == others,
        };
        self.refused == other.refused
            && (self.refused.is_some()
                || is_asked_the_same
                    && self.stakes == other.stakes
                    && self.lines == other.lines
                    && self.state.position == other.state.position)
    }
}

fn take(
    setup: &Setup,
    state: &mut State,
    entry: &Entry,
    lines: &mut Vec<Line>,
) -> Result<(), Refusal> {
    let (mut log, mut dice) = (Log::full(), None);
    match (entry, state.frames.last()) {
        (Entry::Reply(reply), _) => state.reply(setup, reply, &mut log)?,
        (Entry::Thrown(faces), Some(Frame::Roll(roll, _))) => {
            let reading = roll.dice.read(faces).map_err(|_| not_asked())?;
            dice = Thrown::of(&roll.dice, faces);
            state.reply(setup, &Reply::Roll(reading), &mut log)?;
        }
        (Entry::Thrown(_), _) => return Err(not_asked()),
        (&Entry::Correction(correction) | &Entry::EarlierCorrection(correction), _) => {
            state.correct(setup, correction, &mut log)?;
            let is_usual = state.is_being_set_up() || matches!(correction, Correction::Tally(..));
            let what = roster::correction(setup, correction);
            let text = if is_usual { format!("{what}.") } else { format!("Corrected: {what}.") };
            lines.push(Line { text, tone: Tone::Notable, ..Line::default() });
        }
        (Entry::Told(_), _) => {}
    }
    lines.extend(log.entries.iter().map(|entry| Line { dice: dice.take(), ..line(setup, entry) }));
    Ok(())
}

fn line(setup: &Setup, entry: &sandtable_core::Entry<Event>) -> Line {
    let Narration { text, tone, side, .. } = show::narrate(setup, &entry.event);
    let modifiers = sandtable_core::Event::modifiers(&entry.event).iter();
    let modifiers = modifiers
        .map(|it| Working { rule: it.rule.id().into(), label: it.label.into(), value: it.value })
        .collect();
    Line { text, rule: entry.rule.id().into(), tone, side, modifiers, ..Line::default() }
}
