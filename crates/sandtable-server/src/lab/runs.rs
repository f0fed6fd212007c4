//! The lab's runs. They are played one at a time, on threads that give way to games.
//!
//! Each is a checkpoint `ID.json` in the data folder's `lab`. While it is to be played, an empty
//! `ID.wanted` stands beside it, so that it goes on after a restart.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{fs, io, thread};

use axum::http::StatusCode;
use sandtable_core::{Library, Problem, Record};
use sandtable_lab::{AnyLab, Checkpoint, Failure, Plan, Progress, Results, Shard, Trial, Workers};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{Error, Result};

/// Counting the one being played.
const LONGEST_QUEUE: usize = 8;
/// How stale the progress that the page is shown may be.
const REFRESH: Duration = Duration::from_millis(200);

pub struct Lab {
    pub(super) library: Library<dyn AnyLab>,
    folder: PathBuf,
    shelf: Mutex<Shelf>,
}

#[derive(Default)]
struct Shelf {
    /// By id, which is when the run was made, in milliseconds.
    runs: BTreeMap<u64, Run>,
    /// Whether a thread is working through the queue.
    attended: bool,
}

struct Run {
    state: RunState,
    /// `None` if its file cannot be read.
    progress: Option<Progress>,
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

impl Lab {
    /// Reads the runs in `data`, and goes on with those that were unfinished.
    pub(crate) fn open(library: Library<dyn AnyLab>, data: &Path) -> Arc<Lab> {
        let lab = Arc::new(Lab { library, folder: data.join("lab"), shelf: Mutex::default() });
        let files = fs::read_dir(&lab.folder).into_iter().flatten().flatten();
        let ids =
            files.filter_map(|file| file.file_name().to_str()?.strip_suffix(".json")?.parse().ok());
        let mut shelf = lab.shelf();
        for id in ids {
            let loaded = lab.checkpoint(id).load();
            let state = match &loaded {
                Err(problem) => RunState::Failed(problem.to_string()),
                Ok(Some(progress)) if progress.results().is_complete() => RunState::Finished,
                Ok(_) if lab.marker(id).exists() => RunState::Waiting,
                Ok(_) => RunState::Cancelled,
            };
            shelf.runs.insert(id, Run { state, progress: loaded.ok().flatten() });
        }
        lab.attend(shelf);
        lab
    }

    /// The newest first.
    pub(super) fn list(&self) -> Vec<RunSummary> {
        self.shelf().runs.iter().rev().map(|(&id, run)| run.summary(id)).collect()
    }

    pub(super) fn look(&self, id: &str) -> Result<(RunSummary, Option<Results>)> {
        let mut shelf = self.shelf();
        let (id, run) = shelf.find(id)?;
        Ok((run.summary(id), run.progress.as_ref().map(|progress| progress.results().clone())))
    }

    pub(super) fn start(self: &Arc<Self>, game: &str, plan: &Plan) -> Result<RunSummary> {
        let trial = Trial::new(self.library.game(game)?, plan)?;
        let progress = Progress::start(trial.design(), Shard::WHOLE)?;
        let mut shelf = self.shelf();
        shelf.check_room()?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let latest = shelf.runs.last_key_value().map_or(0, |(&id, _)| id);
        let id = (now as u64).max(latest.saturating_add(1));
        self.checkpoint(id).save(&progress).map_err(Error::internal)?;
        self.want(id, true)?;
        let run = Run { state: RunState::Waiting, progress: Some(progress) };
        let summary = run.summary(id);
        shelf.runs.insert(id, run);
        self.attend(shelf);
        Ok(summary)
    }

    pub(super) fn cancel(&self, id: &str) -> Result<()> {
        let mut shelf = self.shelf();
        let (id, run) = shelf.find(id)?;
        if run.is_queued() {
            self.want(id, false)?;
            run.state = RunState::Cancelled;
        }
        Ok(())
    }

    pub(super) fn resume(self: &Arc<Self>, id: &str) -> Result<()> {
        let mut shelf = self.shelf();
        let room = shelf.check_room();
        let (id, run) = shelf.find(id)?;
        if matches!(run.state, RunState::Cancelled | RunState::Failed(_)) && run.progress.is_some()
        {
            room.and_then(|()| self.want(id, true))?;
            run.state = RunState::Waiting;
            self.attend(shelf);
        }
        Ok(())
    }

    pub(super) fn delete(&self, id: &str) -> Result<()> {
        let mut shelf = self.shelf();
        let (id, _) = shelf.find(id)?;
        self.want(id, false)?;
        self.checkpoint(id).remove().map_err(Error::internal)?;
        shelf.runs.remove(&id);
        Ok(())
    }

    pub(super) fn record(&self, id: &str, pair: u64, arm: &str) -> Result<Record> {
        let results = self.look(id)?.1.ok_or_else(|| Error::conflict("the run cannot be read"))?;
        Ok(self.reopen(&results)?.record(pair, arm)?)
    }

    fn reopen(&self, Results { design, .. }: &Results) -> Result<Trial, Failure> {
        let game = self.library.game(&design.game).map_err(|why| Failure::Setup(why.into()))?;
        Trial::reopen(game, design)
    }

    /// Sees to it that the waiting runs get played.
    fn attend(self: &Arc<Self>, mut shelf: MutexGuard<Shelf>) {
        if !shelf.attended && shelf.runs.values().any(Run::is_queued) {
            shelf.attended = true;
            let lab = self.clone();
            thread::spawn(move || {
                while let Some((id, progress)) = lab.next() {
                    lab.play(id, progress);
                }
            });
        }
    }

    fn next(&self) -> Option<(u64, Progress)> {
        let mut shelf = self.shelf();
        let mut waiting = shelf.runs.iter_mut().filter(|(_, run)| run.state == RunState::Waiting);
        let next = waiting.find_map(|(&id, run)| {
            let progress = run.progress.clone()?;
            run.state = RunState::Running;
            Some((id, progress))
        });
        shelf.attended = next.is_some();
        next
    }

    fn play(&self, id: u64, mut progress: Progress) {
        let (mut checkpoint, mut saved, mut shown) = (self.checkpoint(id), Ok(()), Instant::now());
        let ran = self.reopen(progress.results()).and_then(|trial| {
            trial.run(&mut progress, Workers { threads: None, background: true }, |progress| {
                // Saved under the lock, so that a run that has been deleted stays so.
                let mut shelf = self.shelf();
                let run = shelf.runs.get_mut(&id).filter(|run| run.state == RunState::Running);
                let Some(run) = run else { return ControlFlow::Break(()) };
                if shown.elapsed() >= REFRESH {
                    (run.progress, shown) = (Some(progress.clone()), Instant::now());
                }
                saved = checkpoint.keep_up(progress);
                if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        let mut shelf = self.shelf();
        let Some(run) = shelf.runs.get_mut(&id) else { return };
        let saved = saved.and_then(|()| checkpoint.save(&progress));
        match ran.and(saved.map_err(Failure::Machine)) {
            Err(failure) => run.state = RunState::Failed(failure.to_string()),
            Ok(()) if progress.results().is_complete() => run.state = RunState::Finished,
            Ok(()) => {}
        }
        if !run.is_queued() {
            // If it stays, the next start finds the run finished, or tries it again.
            let _ = self.want(id, false);
        }
        run.progress = Some(progress);
    }

    fn want(&self, id: u64, wanted: bool) -> Result<()> {
        let marker = self.marker(id);
        match if wanted { fs::write(&marker, "") } else { fs::remove_file(&marker) } {
            Err(why) if wanted || why.kind() != io::ErrorKind::NotFound => {
                Err(Error::internal(Problem::new(why.to_string()).at(marker.display())))
            }
            _ => Ok(()),
        }
    }

    fn marker(&self, id: u64) -> PathBuf {
        self.folder.join(format!("{id}.wanted"))
    }

    fn checkpoint(&self, id: u64) -> Checkpoint {
        Checkpoint::at(self.folder.join(format!("{id}.json")))
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        crate::lock(&self.shelf)
    }
}

impl Shelf {
    fn find(&mut self, id: &str) -> Result<(u64, &mut Run)> {
        let found = id.parse().ok().and_then(|id| Some((id, self.runs.get_mut(&id)?)));
        found.ok_or_else(|| {
            Error::new(StatusCode::NOT_FOUND, "there is no such run; it may have been deleted")
        })
    }

    fn check_room(&self) -> Result<()> {
        if self.runs.values().filter(|run| run.is_queued()).count() >= LONGEST_QUEUE {
            let cause =
                format!("{LONGEST_QUEUE} runs are queued already; wait for one, or cancel it");
            return Err(Error::conflict(cause));
        }
        Ok(())
    }
}

impl Run {
    fn is_queued(&self) -> bool {
        matches!(self.state, RunState::Waiting | RunState::Running)
    }

    fn summary(&self, id: u64) -> RunSummary {
        let progress = self.progress.as_ref();
        RunSummary {
            id: id.to_string(),
            title: progress
                .map_or("A run that cannot be read".into(), |it| it.results().design.title()),
            state: self.state.clone(),
            played: progress.map_or(0, Progress::played),
            total: progress.map_or(0, Progress::total),
        }
    }
}
