//! A game's past. Memory holds a few bytes for each input and the last few moments whole, and the
//! database has the rest, so that a long game costs no more than a short one.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use sandtable_core::{AnyPlaythrough, Input, Line, Side, Step};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::Result;
use crate::store::{Change, Store};

/// Enough for a stream that is an update or two behind.
const MOMENTS_KEPT: usize = 6;

/// A game at one moment, with none of its history.
pub type Moment = Arc<dyn AnyPlaythrough>;

/// Whose battle report is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    A,
    B,
    Spectator,
    /// Anyone, once the game is over.
    Hindsight,
}

impl Reader {
    const ALL: [Reader; 4] = [Reader::A, Reader::B, Reader::Spectator, Reader::Hindsight];

    pub fn during_play(viewer: Option<Side>) -> Reader {
        match viewer {
            Some(Side::A) => Reader::A,
            Some(Side::B) => Reader::B,
            None => Reader::Spectator,
        }
    }

    pub fn reads(self, line: &Line) -> bool {
        self == Reader::Hindsight
            || line.audience.is_none_or(|side| Reader::during_play(Some(side)) == self)
    }
}

/// What memory holds of one input.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The revision that added it.
    revision: u32,
    /// How long each reader's report is after it.
    passages: [u32; Reader::ALL.len()],
    /// Whether it or any input before it has a secret line.
    secrets_so_far: bool,
    /// The side that decided, unless it is a roll.
    pub by: Option<Side>,
    pub revealed: bool,
    has_snapshot: bool,
}

/// A stored step, read without the bulk of its decision and its position.
#[derive(Deserialize)]
struct Outline {
    input: Input<IgnoredAny>,
    #[serde(default)]
    log: Vec<Line>,
    #[serde(default)]
    revealed: bool,
    snapshot: Option<IgnoredAny>,
}

pub struct History {
    id: String,
    pub revision: u32,
    pub conceded: Option<Side>,
    entries: Vec<Entry>,
    /// The lines of each of the last few inputs, and the moment after it.
    recent: VecDeque<(Vec<Line>, Moment)>,
}

impl History {
    pub fn load(store: &Store, id: &str) -> Result<History> {
        let (entries, recent) = Default::default();
        let mut history = History { id: id.into(), revision: 0, conceded: None, entries, recent };
        store.each_revision(id, |revision, Change { kept, step, conceded }| {
            (history.revision, history.conceded) = (revision, conceded);
            history.entries.truncate(kept);
            if let Some(Outline { input, log, revealed, snapshot }) = step {
                history.note(&input, &log, revealed, snapshot.is_some());
            }
        })?;
        Ok(history)
    }

    pub fn inputs(&self) -> usize {
        self.entries.len()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Notes steps that have just been stored, a revision each.
    pub fn extend(&mut self, steps: Vec<(Step, Moment)>) {
        self.recent.drain(..self.recent.len().saturating_sub(MOMENTS_KEPT));
        for (step, moment) in steps {
            self.revision += 1;
            self.note(&step.input, &step.log, step.revealed, step.snapshot.is_some());
            self.recent.push_back((step.log, moment));
        }
    }

    pub fn truncate(&mut self, inputs: usize) {
        self.recent.truncate(self.recent.len().saturating_sub(self.inputs() - inputs));
        self.entries.truncate(inputs);
    }

    fn note<D>(&mut self, input: &Input<D>, log: &[Line], revealed: bool, has_snapshot: bool) {
        let passages = Reader::ALL.map(|reader| {
            let has_one = log.iter().any(|line| reader.reads(line));
            self.passages(reader, self.inputs()) as u32 + u32::from(has_one)
        });
        let secrets_so_far = self.entries.last().is_some_and(|last| last.secrets_so_far)
            || log.iter().any(|line| line.audience.is_some());
        let by = if let Input::Decision(side, _) = *input { Some(side) } else { None };
        let revision = self.revision;
        self.entries.push(Entry { revision, passages, secrets_so_far, by, revealed, has_snapshot });
    }

    /// How long `reader`'s report is after the first `inputs` inputs.
    pub fn passages(&self, reader: Reader, inputs: usize) -> usize {
        self.entries[..inputs].last().map_or(0, |entry| entry.passages[reader as usize] as usize)
    }

    /// The fewest inputs that give `reader` this many passages, if the game has enough.
    pub fn inputs_for(&self, reader: Reader, passages: usize) -> Option<usize> {
        let short = |entry: &Entry| (entry.passages[reader as usize] as usize) < passages;
        let inputs = self.entries.partition_point(short) + usize::from(passages > 0);
        (inputs <= self.inputs()).then_some(inputs)
    }

    /// How many of the inputs that there were at `revision` have not been taken back since.
    pub fn kept_from(&self, revision: u32) -> usize {
        self.entries.partition_point(|entry| entry.revision <= revision)
    }

    pub fn inputs_before_any_secret(&self) -> usize {
        self.entries.partition_point(|entry| !entry.secrets_so_far)
    }

    /// The stored steps with these indices.
    pub fn steps<S: DeserializeOwned>(&self, store: &Store, range: Range<usize>) -> Result<Vec<S>> {
        store.steps(&self.id, self.entries[range].iter().map(|entry| entry.revision))
    }

    /// The lines of each input after the first `inputs`, secret ones included.
    pub fn lines_after(&self, store: &Store, inputs: usize) -> Result<Vec<Vec<Line>>> {
        let forgotten = self.inputs() - self.recent.len();
        let older = self.steps::<Outline>(store, inputs.min(forgotten)..forgotten)?;
        let newer = self.recent.iter().skip(inputs.saturating_sub(forgotten));
        Ok(older.into_iter().map(|it| it.log).chain(newer.map(|it| it.0.clone())).collect())
    }

    /// The game after the first `inputs` inputs, and how many of them today's rules accept.
    /// `any` is any moment of it.
    pub fn moment_after(
        &self,
        store: &Store,
        any: &dyn AnyPlaythrough,
        inputs: usize,
    ) -> Result<(Moment, usize)> {
        let forgotten = self.inputs() - self.recent.len();
        if inputs > forgotten {
            return Ok((self.recent[inputs - forgotten - 1].1.clone(), inputs));
        }
        let first = self.entries[..inputs].iter().rposition(|it| it.has_snapshot).unwrap_or(0);
        let reached = any.moment_reached_by(&self.steps(store, first..inputs)?);
        let (moment, applied) = reached.map_err(super::unreadable)?;
        Ok((moment.into(), first + applied))
    }
}
