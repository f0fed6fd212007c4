//! Hands out a run's games and counts them in a fixed order, so that neither who plays them nor
//! when can change a result.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::{Failure, Job, Outcome, Progress};

/// Steps a run without threads, files or a clock: take each [`next_job`](Self::next_job), give it to
/// [`Trial::play`](crate::Trial::play) on any worker, and [`hand_in`](Self::hand_in) the outcome.
pub struct Schedule {
    progress: Progress,
    jobs: Box<dyn Iterator<Item = Job> + Send>,
    /// The games that finished before an earlier one did, by number.
    early: BTreeMap<u64, (Job, Result<Outcome, String>)>,
    /// Why no more games are to be handed out or counted.
    stopped: Option<Result<(), Failure>>,
}

impl Schedule {
    pub fn new(progress: Progress) -> Schedule {
        let jobs = Box::new(progress.jobs());
        Schedule { progress, jobs, early: BTreeMap::new(), stopped: None }
    }

    pub fn next_job(&mut self) -> Option<Job> {
        self.jobs.next().filter(|_| self.stopped.is_none())
    }

    /// Counts every game whose turn has now come. `watch` sees the progress after each, and may
    /// stop the run.
    pub fn hand_in(
        &mut self,
        job: Job,
        outcome: Result<Outcome, String>,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) {
        self.early.insert(job.number, (job, outcome));
        while self.stopped.is_none()
            && let Some((job, outcome)) = self.early.remove(&self.progress.played())
        {
            let design = &self.progress.results().design;
            self.stopped = match outcome {
                Ok(outcome) => {
                    self.progress.count(job, outcome);
                    watch(&self.progress).is_break().then_some(Ok(()))
                }
                Err(cause) => Some(Err(Failure::in_pair(design, job.index, job.arm, cause))),
            };
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Whether no more games will be counted.
    pub fn is_over(&self) -> bool {
        self.stopped.is_some() || self.progress.results().is_complete()
    }

    /// What has been counted, and whether a game failed.
    pub fn end(self) -> (Progress, Result<(), Failure>) {
        (self.progress, self.stopped.unwrap_or(Ok(())))
    }
}
