//! The lab's queue, and its games, which are shared among the workers of one tab.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use sandtable_app::lab::RunQueue;
use sandtable_app::store::RunStore;
use sandtable_app::{Error, Result};
use sandtable_lab::{Design, Outcome, RunnerCache, Schedule, Trial};

use crate::messages::{Job, Reply};
use crate::store::{Group, Groups};
use crate::{from_json, to_json};

/// How stale the stored progress may be, in milliseconds.
const SAVE: u64 = 1000;

#[derive(Default)]
pub struct Lab {
    /// How many games to have out at once. It is 0 while another tab plays them.
    workers: usize,
    runs: Option<RunQueue>,
    playing: Option<Playing>,
    /// Counts the runs that have been taken up, so that a late game is not counted in the wrong one.
    round: u32,
    /// Games handed out and not yet in, of any round.
    out: BTreeSet<(u32, String)>,
    /// In a worker that is not the keeper: the design of its last game, in JSON, made ready.
    trial: Option<(String, Trial, RunnerCache)>,
}

struct Playing {
    id: u64,
    design: String,
    schedule: Schedule,
    saved_at: u64,
}

impl Lab {
    pub fn queue(&mut self, store: &Arc<Groups>) -> Result<&mut RunQueue> {
        store.require(Group::Runs)?;
        Ok(self.runs.get_or_insert_with(|| RunQueue::load(store.clone())))
    }

    pub fn forget(&mut self) {
        (self.runs, self.playing) = (None, None);
    }

    pub fn share(&mut self, workers: usize) {
        self.workers = workers;
        self.forget();
    }

    /// Puts away the run that is being played, if it has been cancelled or deleted.
    pub fn check_wanted(&mut self) {
        if let (Some(runs), Some(playing)) = (&self.runs, &self.playing)
            && !runs.is_running(playing.id)
        {
            self.put_away(Ok(()));
        }
    }

    /// Takes up the next run, if this tab plays them.
    pub fn prepare(&mut self, store: &Arc<Groups>) {
        if self.workers > 0
            && self.playing.is_none()
            && let Some((id, progress)) = self.queue(store).ok().and_then(RunQueue::take_job)
        {
            let design = to_json(&progress.results().design);
            let schedule = Schedule::new(progress);
            self.playing = Some(Playing { id, design, schedule, saved_at: store.now() });
            self.round += 1;
        }
    }

    pub fn hand_out(&mut self) -> Vec<Job> {
        let Some(Playing { design, schedule, .. }) = &mut self.playing else { return Vec::new() };
        let games = std::iter::from_fn(|| schedule.next_job());
        let jobs = games.take(self.workers.saturating_sub(self.out.len())).map(|game| {
            let game = to_json(&game);
            self.out.insert((self.round, game.clone()));
            Job::Play { round: self.round, design: design.clone(), game }
        });
        jobs.collect()
    }

    pub fn play(&mut self, design: String, game: &str) -> Result<Reply> {
        let (design, trial, mut cache) = match self.trial.take().filter(|it| it.0 == design) {
            Some(ready) => ready,
            None => {
                let read: Design = from_json(&design);
                let trial = Trial::reopen(sandtable_games::library().game(&read.game)?, &read)?;
                (design, trial, RunnerCache::default())
            }
        };
        let outcome = trial.play(&from_json(game), &mut cache);
        self.trial = Some((design, trial, cache));
        Ok(Reply::of(outcome))
    }

    /// The outer failure is the run's, and the inner one this game's.
    pub fn hand_in(
        &mut self,
        store: &Arc<Groups>,
        round: u32,
        game: &str,
        played: Result<Result<Outcome, String>>,
    ) {
        self.out.remove(&(round, game.into()));
        // The run was forgotten along with the write that was refused, and must not simply go on.
        if let Err(refusal) = store.check_writable() {
            self.prepare(store);
            return self.put_away(Err(refusal));
        }
        let (Some(runs), Some(playing)) = (&mut self.runs, &mut self.playing) else { return };
        if round != self.round {
            return;
        }
        let outcome = match played {
            Ok(outcome) => outcome,
            Err(error) => return self.put_away(Err(error)),
        };
        playing.schedule.hand_in(from_json(game), outcome, |_| ControlFlow::Continue(()));
        if playing.schedule.is_over() {
            return self.put_away(Ok(()));
        }
        let progress = playing.schedule.progress();
        runs.set_progress(playing.id, progress);
        if store.now().abs_diff(playing.saved_at) >= SAVE {
            playing.saved_at = store.now();
            if let Err(error) = store.save_run(playing.id, progress) {
                self.put_away(Err(error));
            }
        }
    }

    fn put_away(&mut self, why: Result<(), Error>) {
        if let (Some(runs), Some(playing)) = (&mut self.runs, self.playing.take()) {
            let (progress, ran) = playing.schedule.end();
            runs.finish(playing.id, progress, why.and(ran.map_err(Into::into)));
        }
    }
}
