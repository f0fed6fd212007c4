//! Playing a trial's games on many threads, in a way that can stop and go on at any game.

use std::collections::BTreeMap;
use std::iter;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use sandtable_core::Problem;
use serde::{Deserialize, Serialize};
use thread_priority::{ThreadPriority, ThreadPriorityValue};

use crate::stage::Outcome;
use crate::tally::{Merge, Tally};
use crate::trial::Tables;
use crate::{Design, Failure, Results, Shard, Trial};

/// A ranking plays a block of seeds under each arm in turn, so that the bots' remembered odds are
/// used again. Blocks start small, so that there is soon something to show, and then grow.
const BLOCKS: Range<u64> = 10..500;
/// On a scale to 99, where ordinary threads are at about 50.
const BACKGROUND_PRIORITY: u8 = 25;

/// The threads that play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workers {
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
    /// Whether they give way to other work.
    pub background: bool,
}

/// How far a run has got. Its size does not depend on the number of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Of the blocks that are complete.
    results: Results,
    played: u64,
    /// The first arm's games in the block being played.
    firsts: Vec<Outcome>,
    /// The pairs of that block so far.
    open: Tally,
}

/// One game to play.
#[derive(Clone)]
struct Job {
    index: u64,
    arm: usize,
    block: Range<u64>,
}

impl Progress {
    pub fn start(design: &Design, shard: Shard) -> Result<Progress, Problem> {
        shard.check(design.games)?;
        let results = Results { design: design.clone(), shard, pairs: 0, tally: Tally::default() };
        Ok(Progress { results, played: 0, firsts: Vec::new(), open: Tally::default() })
    }

    /// Of the pairs that every arm has played.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Whether the two are of the same run and shard.
    pub fn is_of(&self, other: &Progress) -> bool {
        self.results.design == other.results.design && self.results.shard == other.results.shard
    }

    /// In single games, like [`total`](Self::total).
    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn total(&self) -> u64 {
        let span = self.results.span();
        (span.end - span.start).saturating_mul(self.results.design.arms().len() as u64)
    }

    /// The games still to play, in the order in which they are counted.
    fn jobs(&self) -> impl Iterator<Item = Job> + Send + use<> {
        let (span, arms) = (self.results.span(), self.results.design.arms().len());
        let block_at = move |start: u64| {
            let grown = (start - span.start).clamp(BLOCKS.start, BLOCKS.end);
            (start < span.end)
                .then(|| start..span.end.min(start + if arms > 2 { grown } else { 1 }))
        };
        let first = block_at(span.start + self.results.pairs);
        let jobs =
            iter::successors(first, move |block| block_at(block.end)).flat_map(move |block| {
                (0..arms).flat_map(move |arm| {
                    let block = block.clone();
                    block.clone().map(move |index| Job { index, arm, block: block.clone() })
                })
            });
        jobs.skip(self.played.saturating_sub(self.results.pairs * arms as u64) as usize)
    }

    fn count(&mut self, Job { index, arm, block }: Job, outcome: Outcome) {
        self.played += 1;
        if arm == 0 {
            return self.firsts.push(outcome);
        }
        let Results { design, pairs, tally, .. } = &mut self.results;
        self.open.add(design, index, arm, [&self.firsts[(index - block.start) as usize], &outcome]);
        if index + 1 == block.end && arm + 1 == design.arms().len() {
            tally.merge(std::mem::take(&mut self.open));
            *pairs += block.end - block.start;
            self.firsts.clear();
        }
    }
}

/// What the threads share. Games finish in any order, and are counted in the order dealt.
struct Desk<'a, J, W> {
    jobs: J,
    progress: &'a mut Progress,
    watch: W,
    dealt: u64,
    early: BTreeMap<u64, (Job, Result<Outcome, Failure>)>,
    /// Why no more games are to be dealt or counted.
    ended: Option<Result<(), Failure>>,
}

impl<J: Iterator<Item = Job>, W: FnMut(&Progress) -> ControlFlow<()>> Desk<'_, J, W> {
    fn deal(&mut self) -> Option<(u64, Job)> {
        let job = self.jobs.next().filter(|_| self.ended.is_none())?;
        self.dealt += 1;
        Some((self.dealt - 1, job))
    }

    fn hand_in(&mut self, number: u64, job: Job, outcome: Result<Outcome, Failure>) {
        self.early.insert(number, (job, outcome));
        while self.ended.is_none()
            && let Some((job, outcome)) = self.early.remove(&self.progress.played)
        {
            self.ended = match outcome {
                Ok(outcome) => {
                    self.progress.count(job, outcome);
                    (self.watch)(self.progress).is_break().then_some(Ok(()))
                }
                Err(failure) => Some(Err(failure)),
            };
        }
    }
}

impl Trial {
    /// Plays on from `progress`, which must be of this trial's design, until the run is complete or
    /// `watch` breaks. `watch` is called after every game. Nothing depends on the threads.
    pub fn run(
        &self,
        progress: &mut Progress,
        workers: Workers,
        watch: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<(), Failure> {
        assert!(progress.results.design == *self.design(), "the progress is of another trial");
        let (jobs, dealt, early) = (progress.jobs(), progress.played, BTreeMap::new());
        let desk = Mutex::new(Desk { jobs, progress, watch, dealt, early, ended: None });
        let at_desk = || desk.lock().unwrap_or_else(PoisonError::into_inner);
        workers.pool()?.broadcast(|_| {
            let mut tables = Tables::default();
            let deal = || at_desk().deal();
            while let Some((number, job)) = deal() {
                // Unless every game is handed in, the later ones would pile up uncounted.
                let play = AssertUnwindSafe(|| self.play(job.index, job.arm, &mut tables));
                let outcome = catch_unwind(play)
                    .unwrap_or_else(|_| Err("this is a fault in Sandtable".into()))
                    .map_err(|cause| self.failure(job.index, job.arm, &cause));
                at_desk().hand_in(number, job, outcome);
            }
        });
        at_desk().ended.take().unwrap_or(Ok(()))
    }
}

impl Workers {
    pub(crate) fn pool(self) -> Result<rayon::ThreadPool, Failure> {
        let give_way = move |_| {
            let low = ThreadPriorityValue::try_from(BACKGROUND_PRIORITY).ok();
            if let Some(low) = low.filter(|_| self.background) {
                // Where the system refuses, the threads still share the cores like any others.
                let _ = ThreadPriority::Crossplatform(low).set_for_current();
            }
        };
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).start_handler(give_way);
        pool.build().map_err(|why| {
            Failure::Machine(Problem::new(format!("cannot start the threads: {why}")))
        })
    }
}
