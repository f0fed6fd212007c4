//! Plays the lab's queue of runs, on threads that give way to games.

use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{iter, thread};

use sandtable_app::lab::{Run, RunQueue};
use sandtable_app::{App, Result};
use sandtable_lab::Progress;
use sandtable_lab::threads::Workers;

use crate::lock;

/// How stale the progress that the page is shown may be, and the progress on the disk.
const REFRESH: Duration = Duration::from_millis(200);
const SAVE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct LabRunner {
    pub app: Arc<App>,
    pub runs: Arc<Mutex<RunQueue>>,
    wake: SyncSender<()>,
}

impl LabRunner {
    /// Goes on at once with the runs that were unfinished.
    pub fn start(app: Arc<App>) -> LabRunner {
        let runs = Arc::new(Mutex::new(RunQueue::load(app.store.clone())));
        let (wake, woken) = sync_channel(1);
        let runner = LabRunner { app: app.clone(), runs: runs.clone(), wake };
        thread::spawn(move || {
            for () in iter::once(()).chain(woken) {
                iter::from_fn(|| lock(&runs).take_job()).for_each(|job| play(&app, &runs, job));
            }
        });
        runner
    }

    /// A copy, so that a report is made with the queue unlocked.
    pub fn run(&self, id: &str) -> Result<Run> {
        lock(&self.runs).find(id).cloned()
    }

    pub fn change<T>(&self, work: impl FnOnce(&mut RunQueue) -> T) -> T {
        let done = work(&mut lock(&self.runs));
        // If the channel is full, the thread will look at the queue again anyway.
        let _ = self.wake.try_send(());
        done
    }
}

fn play(app: &App, runs: &Mutex<RunQueue>, (id, mut progress): (u64, Progress)) {
    let [mut shown_at, mut saved_at] = [Instant::now(); 2];
    let mut saved = Ok(());
    let ran = app.trial(&progress).and_then(|trial| {
        Workers { threads: None, background: true }.run(&trial, &mut progress, |progress| {
            // Saved under the lock, so that a run that has been deleted stays so.
            let mut runs = lock(runs);
            if !runs.is_running(id) {
                return ControlFlow::Break(());
            }
            if shown_at.elapsed() >= REFRESH {
                runs.set_progress(id, progress);
                shown_at = Instant::now();
            }
            if saved_at.elapsed() >= SAVE {
                saved = app.store.save_run(id, progress);
                saved_at = Instant::now();
            }
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    lock(runs).finish(id, progress, ran.map_err(Into::into).and(saved));
}
