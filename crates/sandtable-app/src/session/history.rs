//! A game's past. Memory holds a few bytes for each input and the last few moments whole, and the
//! store has the rest, so that a long game costs no more than a short one.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use sandtable_core::{AnyPlaythrough, Input, Line, Problem, Side, Step};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::unreadable;
use crate::store::{Change, Listing};
use crate::{Error, Result, Store};

/// Enough for a stream that is an update or two behind.
const MOMENTS_KEPT: usize = 6;
/// Several times the largest battle that the rules allow, and within what can be opened as a record.
const MOST_MIB: u64 = 32;
/// What a revision takes in the store besides its step.
const REVISION_BYTES: u64 = 100;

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
    /// See [`Step::joined`].
    pub joined: bool,
    /// Whether the game came to rest.
    pub has_position: bool,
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
    #[serde(default)]
    joined: bool,
    snapshot: Option<IgnoredAny>,
    patch: Option<IgnoredAny>,
}

impl Change {
    pub(crate) fn keeping(kept: usize, step: Option<&Step>) -> Change {
        let json = |step| serde_json::to_string(step).expect("a step is plain data");
        Change { kept, step: step.map(json), conceded: None }
    }

    pub(crate) fn conceding(kept: usize, side: Side) -> Change {
        Change { kept, step: None, conceded: Some(side) }
    }

    fn bytes(&self) -> u64 {
        REVISION_BYTES + self.step.as_ref().map_or(0, String::len) as u64
    }
}

/// Refuses a history that play could not have made. The write that passes the limit is allowed.
pub fn check_size(changes: &[Change]) -> Result<(), Problem> {
    if changes.iter().map(Change::bytes).sum::<u64>() > (MOST_MIB + MOST_MIB / 4) << 20 {
        return Err(Problem::new(format!("a game's history is at most {MOST_MIB} MiB")));
    }
    Ok(())
}

pub struct History {
    pub store: Arc<dyn Store>,
    id: String,
    pub revision: u32,
    pub conceded: Option<Side>,
    /// What its revisions take on the disk, those that were taken back included.
    bytes: u64,
    pub is_intact: bool,
    /// The game before its first input.
    start: Moment,
    entries: Vec<Entry>,
    /// The lines of each of the last few inputs, and the moment after it.
    recent: VecDeque<(Vec<Line>, Moment)>,
}

impl History {
    pub fn load(store: &Arc<dyn Store>, id: &str, start: Moment) -> Result<History> {
        let mut history = History {
            store: store.clone(),
            id: id.into(),
            revision: 0,
            conceded: None,
            bytes: 0,
            is_intact: true,
            start,
            entries: Vec::new(),
            recent: VecDeque::new(),
        };
        let is_intact = store.each_revision(id, &mut |revision, change| {
            history.revision = revision;
            history.conceded = change.conceded;
            history.bytes += change.bytes();
            history.entries.truncate(change.kept);
            if let Some(step) = change.step {
                let Outline { input, log, revealed, joined, snapshot, patch } =
                    serde_json::from_str(&step).map_err(unreadable)?;
                history.add_entry(
                    &input,
                    &log,
                    revealed,
                    joined,
                    snapshot.is_some(),
                    patch.is_some(),
                );
            }
            Ok(())
        })?;
        Ok(History { is_intact, ..history })
    }

    pub fn inputs(&self) -> usize {
        self.entries.len()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Stores steps, a revision each, with the moment after each.
    pub fn extend(&mut self, steps: Vec<(Step, Moment)>, listing: &Listing) -> Result<()> {
        let changes =
            (self.inputs()..).zip(&steps).map(|(kept, it)| Change::keeping(kept, Some(&it.0)));
        self.check_room()?;
        self.append(&Vec::from_iter(changes), listing)?;
        self.recent.drain(..self.recent.len().saturating_sub(MOMENTS_KEPT));
        for (step, moment) in steps {
            self.revision += 1;
            self.add_entry(
                &step.input,
                &step.log,
                step.revealed,
                step.joined,
                step.snapshot.is_some(),
                step.patch.is_some(),
            );
            self.recent.push_back((step.log, moment));
        }
        Ok(())
    }

    /// Stores a revision that keeps only the first `inputs` inputs.
    pub fn take_back(&mut self, inputs: usize, listing: &Listing) -> Result<()> {
        self.check_room()?;
        self.append(&[Change::keeping(inputs, None)], listing)?;
        self.revision += 1;
        self.truncate(inputs);
        Ok(())
    }

    pub fn concede(&mut self, side: Side, listing: &Listing) -> Result<()> {
        self.append(&[Change::conceding(self.inputs(), side)], listing)?;
        self.revision += 1;
        self.conceded = Some(side);
        Ok(())
    }

    fn append(&mut self, changes: &[Change], listing: &Listing) -> Result<()> {
        self.store.append(&self.id, self.revision, changes, listing)?;
        self.bytes += changes.iter().map(Change::bytes).sum::<u64>();
        Ok(())
    }

    /// Some inputs can be repeated without end, such as changing a set-up, or a move and its undo.
    fn check_room(&self) -> Result<()> {
        if self.bytes < MOST_MIB << 20 {
            return Ok(());
        }
        Err(Error::conflict(format_args!(
            "this game's history has reached the limit of {MOST_MIB} MiB, so it can only be conceded"
        )))
    }

    pub fn truncate(&mut self, inputs: usize) {
        self.recent.truncate(self.recent.len().saturating_sub(self.inputs() - inputs));
        self.entries.truncate(inputs);
    }

    fn add_entry<D>(
        &mut self,
        input: &Input<D>,
        log: &[Line],
        revealed: bool,
        joined: bool,
        has_snapshot: bool,
        has_patch: bool,
    ) {
        let passages = Reader::ALL.map(|reader| {
            let has_one = log.iter().any(|line| reader.reads(line));
            self.passages(reader, self.inputs()) as u32 + u32::from(has_one)
        });
        let secrets_so_far = self.entries.last().is_some_and(|last| last.secrets_so_far)
            || log.iter().any(|line| line.audience.is_some());
        let by = if let Input::Decision(side, _) = *input { Some(side) } else { None };
        let revision = self.revision;
        self.entries.push(Entry {
            revision,
            passages,
            secrets_so_far,
            by,
            revealed,
            joined,
            has_position: has_snapshot || has_patch,
            has_snapshot,
        });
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
    pub fn steps<S: DeserializeOwned>(&self, range: Range<usize>) -> Result<Vec<S>> {
        let revisions = Vec::from_iter(self.entries[range].iter().map(|entry| entry.revision));
        let steps = self.store.steps(&self.id, &revisions)?;
        steps.into_iter().map(|step| serde_json::from_str(&step).map_err(unreadable)).collect()
    }

    /// The lines of each input after the first `inputs`, secret ones included.
    pub fn lines_after(&self, inputs: usize) -> Result<Vec<Vec<Line>>> {
        let forgotten = self.inputs() - self.recent.len();
        let older = self.steps::<Outline>(inputs.min(forgotten)..forgotten)?;
        let newer = self.recent.iter().skip(inputs.saturating_sub(forgotten));
        Ok(older.into_iter().map(|it| it.log).chain(newer.map(|it| it.0.clone())).collect())
    }

    /// The game after the first `inputs` inputs, and how many of them today's rules accept.
    pub fn moment_after(&self, inputs: usize) -> Result<(Moment, usize)> {
        self.moment_from((self.start.clone(), 0), inputs)
    }

    /// The game after each of these numbers of inputs, which rise.
    pub fn moments_after(&self, each: impl Iterator<Item = usize>) -> Result<Vec<Moment>> {
        let mut known = (self.start.clone(), 0);
        each.map(|inputs| {
            known = self.moment_from(known.clone(), inputs)?;
            Ok(known.0.clone())
        })
        .collect()
    }

    /// Reads on from an earlier moment, or from a whole position if one is nearer.
    fn moment_from(
        &self,
        (earlier, known): (Moment, usize),
        inputs: usize,
    ) -> Result<(Moment, usize)> {
        let forgotten = self.inputs() - self.recent.len();
        if inputs > forgotten {
            return Ok((self.recent[inputs - forgotten - 1].1.clone(), inputs));
        }
        let whole = self.entries[known..inputs].iter().rposition(|it| it.has_snapshot);
        let first = known + whole.unwrap_or(0);
        let reached = earlier.follow(&self.steps(first..inputs)?);
        let (moment, applied) = reached.map_err(unreadable)?;
        Ok((moment.into(), first + applied))
    }
}
