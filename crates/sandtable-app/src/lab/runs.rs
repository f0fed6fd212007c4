//! The lab's runs, which the host plays one at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_lab::{Progress, Results};
use serde::Serialize;
use ts_rs::TS;

use crate::{Error, ErrorKind, Result, Store};

/// Counting the one being played.
const LONGEST_QUEUE: usize = 8;

pub struct RunQueue {
    store: Arc<dyn Store>,
    /// By id, which is when the run was made, in milliseconds.
    runs: BTreeMap<u64, Run>,
}

#[derive(Clone)]
pub struct Run {
    id: u64,
    state: RunState,
    /// `None` if it cannot be read from the store.
    pub(super) progress: Option<Progress>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RunState {
    Waiting,
    Running,
    Cancelled,
    Finished,
    Failed(String),
}

#[derive(Serialize, TS)]
pub struct RunSummary {
    id: String,
    title: String,
    state: RunState,
    /// In single games.
    played: u64,
    total: u64,
}

impl RunQueue {
    pub fn load(store: Arc<dyn Store>) -> RunQueue {
        let mut queue = RunQueue { store, runs: BTreeMap::new() };
        queue.read_new_runs();
        queue
    }

    /// Importing adds runs to the store without the queue.
    fn read_new_runs(&mut self) {
        if self.store.run_ids().iter().all(|id| self.runs.contains_key(id)) {
            return;
        }
        for (id, is_queued, progress) in self.store.runs() {
            let state = match &progress {
                Err(problem) => RunState::Failed(problem.to_string()),
                Ok(progress) if progress.results().is_complete() => RunState::Finished,
                Ok(_) if is_queued => RunState::Waiting,
                Ok(_) => RunState::Cancelled,
            };
            self.runs.entry(id).or_insert(Run { id, state, progress: progress.ok() });
        }
    }

    /// The newest first.
    pub fn list(&mut self) -> Vec<RunSummary> {
        self.read_new_runs();
        self.runs.values().rev().map(Run::summary).collect()
    }

    pub fn find(&mut self, id: &str) -> Result<&mut Run> {
        self.read_new_runs();
        id.parse().ok().and_then(|id: u64| self.runs.get_mut(&id)).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "there is no such run; it may have been deleted")
        })
    }

    /// `now` is in milliseconds since 1970.
    pub fn add(&mut self, progress: Progress, now: u64) -> Result<RunSummary> {
        self.check_room()?;
        self.read_new_runs();
        let id = now.max(self.runs.last_key_value().map_or(0, |(id, _)| id.saturating_add(1)));
        self.store.save_run(id, &progress)?;
        self.store.set_queued(id, true)?;
        let run = Run { id, state: RunState::Waiting, progress: Some(progress) };
        Ok(self.runs.entry(id).or_insert(run).summary())
    }

    pub fn cancel(&mut self, id: &str) -> Result<()> {
        let store = self.store.clone();
        let run = self.find(id)?;
        if run.is_queued() {
            store.set_queued(run.id, false)?;
            run.state = RunState::Cancelled;
        }
        Ok(())
    }

    pub fn resume(&mut self, id: &str) -> Result<()> {
        let store = self.store.clone();
        let room = self.check_room();
        let run = self.find(id)?;
        let is_stopped = matches!(run.state, RunState::Cancelled | RunState::Failed(_));
        if is_stopped && run.progress.is_some() {
            room.and_then(|()| store.set_queued(run.id, true))?;
            run.state = RunState::Waiting;
        }
        Ok(())
    }

    pub fn delete(&mut self, id: &str) -> Result<()> {
        let id = self.find(id)?.id;
        self.store.delete_run(id)?;
        self.runs.remove(&id);
        Ok(())
    }

    /// The oldest run that waits. The host plays it with [`App::trial`](crate::App::trial), in slices
    /// of any size, while it [`is_running`](Self::is_running), and must then [`finish`](Self::finish) it.
    pub fn take_job(&mut self) -> Option<(u64, Progress)> {
        let run = self.runs.values_mut().find(|run| run.state == RunState::Waiting)?;
        run.state = RunState::Running;
        Some((run.id, run.progress.clone()?))
    }

    pub fn is_running(&self, id: u64) -> bool {
        self.runs.get(&id).is_some_and(|run| run.state == RunState::Running)
    }

    /// Shows pages how far a run has got. Storing that is for the host, when it sees fit.
    pub fn set_progress(&mut self, id: u64, progress: &Progress) {
        self.runs.entry(id).and_modify(|run| run.progress = Some(progress.clone()));
    }

    /// Stores a run that the host has stopped playing, for the reason `ran`, unless it was deleted.
    pub fn finish(&mut self, id: u64, progress: Progress, ran: Result<()>) {
        let Some(run) = self.runs.get_mut(&id) else { return };
        match ran.and(self.store.save_run(id, &progress)) {
            Err(failure) => run.state = RunState::Failed(failure.to_string()),
            Ok(()) if progress.results().is_complete() => run.state = RunState::Finished,
            Ok(()) if run.state == RunState::Running => run.state = RunState::Waiting,
            Ok(()) => {}
        }
        if !run.is_queued() {
            // If this fails, the next start finds the run finished, or tries it again.
            let _ = self.store.set_queued(id, false);
        }
        run.progress = Some(progress);
    }

    fn check_room(&self) -> Result<()> {
        if self.runs.values().filter(|run| run.is_queued()).count() < LONGEST_QUEUE {
            return Ok(());
        }
        let cause = format!("{LONGEST_QUEUE} runs are queued already; wait for one, or cancel it");
        Err(Error::conflict(cause))
    }
}

impl Run {
    fn is_queued(&self) -> bool {
        matches!(self.state, RunState::Waiting | RunState::Running)
    }

    /// `None` until a pair has been counted.
    pub(super) fn results(&self) -> Option<&Results> {
        self.progress.as_ref().map(Progress::results).filter(|results| results.pairs > 0)
    }

    pub(super) fn summary(&self) -> RunSummary {
        let progress = self.progress.as_ref();
        let title = progress.map(|progress| progress.results().design.title());
        RunSummary {
            id: self.id.to_string(),
            title: title.unwrap_or_else(|| "A run that cannot be read".into()),
            state: self.state.clone(),
            played: progress.map_or(0, Progress::played),
            total: progress.map_or(0, Progress::total),
        }
    }
}
