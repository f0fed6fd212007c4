//! The app's other host: a browser's workers and its storage. `scripts/site` builds it.
//!
//! Every worker has one [`Host`]. The page's first worker, the keeper, takes all requests, and hands
//! slow work out as [`Job`](messages::Job)s for the others. Workers share nothing but the browser's
//! database, so a second tab is only another set of workers.
//!
//! That database answers later, and the app cannot wait. So a task works on [`Groups`] of rows in
//! memory, and its [`Outcome`] says what must be read before it is tried again, or else what must be
//! written before anything of it is shown.
//!
//! **Internal:** this crate serves Sandtable's own site, and its API may change in any release.

mod coaching;
mod games;
mod lab;
pub mod messages;
mod requests;
mod store;

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_app::{App, Result};
use sandtable_core::{Lane, Stream};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::coaching::Coach;
use crate::games::LiveGames;
use crate::lab::Lab;
use crate::messages::{Circumstances, Job, Outcome, Reply, Task};
use crate::store::{Group, Groups};

#[wasm_bindgen]
pub struct Host {
    app: App,
    groups: Arc<Groups>,
    games: LiveGames,
    coach: Coach,
    lab: Lab,
    /// For tests, as the server's `--test-seed`.
    test_seed: Option<u64>,
}

/// Messages cross as JSON, in the types of [`messages`].
#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(test_seed: Option<u32>) -> Host {
        console_error_panic_hook::set_once();
        let groups = Arc::new(Groups::default());
        let app = App::new(sandtable_games::library(), Vec::new(), groups.clone());
        Host {
            app: app.expect("only a pack can be refused"),
            groups,
            games: LiveGames::default(),
            coach: Coach::default(),
            lab: Lab::default(),
            test_seed: test_seed.map(u64::from),
        }
    }

    /// The version of each group in memory, by its name.
    pub fn held(&self) -> String {
        to_json(&self.groups.versions())
    }

    /// Takes a group's rows as they are stored.
    pub fn load(&mut self, name: &str, version: String, keys: Vec<String>, values: Vec<String>) {
        self.groups.load(name, version, BTreeMap::from_iter(keys.into_iter().zip(values)));
    }

    /// Drops a group that is not as it is stored, and all that was made from it.
    pub fn forget(&mut self, name: &str) {
        self.groups.forget(name);
        self.games.forget_if(|id| Group::Game(id).name() == name);
        if name == Group::Runs.name() {
            self.lab.forget();
        }
    }

    /// Gives the [`Outcome`] of a [`Task`], in these [`Circumstances`].
    pub fn perform(&mut self, task: &str, body: &[u8], circumstances: &str) -> String {
        let Circumstances { now, entropy, refusal } = from_json(circumstances);
        let wide = |at: usize| u64::from(entropy[at]) << 32 | u64::from(entropy[at + 1]);
        let mut random = Stream::new(wide(0), wide(2), Lane::Draws);
        self.groups.begin(now, refusal);
        let mut outcome = Outcome::default();
        if let Err(error) = self.carry_out(from_json(task), body, &mut random, &mut outcome) {
            outcome.reply = Some(error.into());
        }
        let (wanted, writes) = self.groups.end(&format!("{:016x}", random.seed()));
        if let Some(wanted) = wanted {
            writes.iter().for_each(|write| self.forget(&write.group));
            // A game may have taken the missing rows for a fault.
            self.games.forget_if(|_| true);
            return to_json(&Outcome { wanted: Some(wanted), ..Outcome::default() });
        }
        self.groups.idle().iter().for_each(|name| self.forget(name));
        to_json(&Outcome { writes, ..outcome })
    }
}

impl Host {
    fn carry_out(
        &mut self,
        task: Task,
        body: &[u8],
        random: &mut Stream,
        outcome: &mut Outcome,
    ) -> Result<()> {
        match task {
            Task::Request(request) => return self.take(request, body, random, outcome),
            Task::Unfollow { stream } => self.games.unfollow(stream),
            Task::Look => self.look(outcome),
            Task::ShareLab { workers } => self.lab.share(workers),
            Task::Work(job) => outcome.reply = Some(self.work(job, body, random)?),
            Task::Done { job, reply } => outcome.reply = self.take_result(job, reply)?,
        }
        Ok(())
    }

    /// Finds what the page has yet to be told, and what work can now begin. It writes nothing.
    fn look(&mut self, outcome: &mut Outcome) {
        let gathered = self.games.gather(&self.app);
        self.lab.prepare(&self.groups);
        // Drawing and handing out cannot be tried again.
        if !self.groups.is_short() {
            outcome.events = self.games.draw(gathered);
            outcome.jobs.extend(self.games.searches());
            outcome.background.extend(self.coach.hand_out());
            outcome.background.extend(self.lab.hand_out());
        }
    }

    fn work(&mut self, job: Job, body: &[u8], random: &mut Stream) -> Result<Reply> {
        match job {
            Job::Request(request) => self.answer(&request, body, random),
            Job::Search { id, revision } => self.games.search(&self.app, &id, revision),
            Job::Coach { id, revision, index } => {
                self.coach.work(self.games.session(&self.app, &id)?, (id, revision), index)
            }
            Job::Play { design, game, .. } => self.lab.play(design, &game),
        }
    }

    /// A job that a request was waiting for gives that request's reply.
    fn take_result(&mut self, job: Job, reply: Reply) -> Result<Option<Reply>> {
        match job {
            Job::Request(request) => return self.finish_slow(&request, reply).map(Some),
            Job::Search { id, revision } => {
                self.games.finish_search(&self.app, &id, revision, reply.read())?;
            }
            Job::Coach { id, revision, index } => {
                self.coach.hand_in((id, revision), index, reply.read());
            }
            Job::Play { round, game, .. } => {
                self.lab.hand_in(&self.groups, round, &game, reply.read());
            }
        }
        Ok(None)
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn from_json<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the site's own workers wrote it")
}
