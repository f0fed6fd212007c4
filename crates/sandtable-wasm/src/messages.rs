//! What passes between a [`Host`](crate::Host) and its worker. The TypeScript types come from these.

use std::collections::BTreeMap;

use sandtable_app::api::Complaint;
use sandtable_app::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::to_json;

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Request(Request),
    Unfollow {
        stream: u32,
    },
    /// Asks for events and jobs. It follows every other task of the keeper's, and any tab's write.
    Look,
    /// How many of the lab's games this tab is to play at once.
    ShareLab {
        workers: usize,
    },
    /// For a worker that is not the keeper.
    Work(Job),
    /// Tells the keeper what came of a job.
    Done {
        job: Job,
        reply: Reply,
    },
}

/// As it would go to the server.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Request {
    pub method: String,
    /// What follows `/api/`.
    pub path: String,
    pub query: BTreeMap<String, String>,
    /// Names the events that follow the reply, if it is to follow a game.
    pub stream: u32,
}

/// Slow work. It writes nothing, so any worker can do it.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Request(Request),
    Search {
        id: String,
        revision: u32,
    },
    Coach {
        id: String,
        revision: u32,
        index: usize,
    },
    /// One game of a lab run. The texts are JSON, whose seeds are too long for JavaScript's numbers.
    Play {
        round: u32,
        design: String,
        game: String,
    },
}

/// What a host has no way to find out.
#[derive(Deserialize, TS)]
pub struct Circumstances {
    /// Milliseconds since 1970.
    pub now: u64,
    /// The same for every try of a task.
    #[ts(type = "number[]")]
    pub entropy: [u32; 4],
    /// Why the browser would not store this task's writes, if it has been tried already. They then
    /// fail, and the app takes that as it takes a server's full disk.
    pub refusal: Option<String>,
}

#[derive(Default, Serialize, TS)]
pub struct Outcome {
    /// A group to load. The task has done nothing, and is to be tried again.
    pub wanted: Option<String>,
    /// All the rest stands only once these are stored, together.
    pub writes: Vec<Write>,
    pub reply: Option<Reply>,
    /// The job that a request's reply has to wait for.
    pub deferred: Option<Job>,
    pub events: Vec<Event>,
    /// Jobs that a player waits for.
    pub jobs: Vec<Job>,
    pub background: Vec<Job>,
}

/// A change to one group, to be stored only if that is still at the version `from`.
#[derive(Serialize, TS)]
pub struct Write {
    pub group: String,
    /// A group with no rows has the empty version.
    pub from: String,
    pub to: String,
    /// By key. Null deletes the row.
    pub rows: Vec<(String, Option<String>)>,
}

#[derive(Serialize, TS)]
pub struct Event {
    pub stream: u32,
    /// An `Update` in JSON. Null ends the stream.
    pub update: Option<String>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct Reply {
    pub status: u16,
    pub media_type: String,
    pub body: String,
}

impl Reply {
    pub(crate) fn of(value: impl Serialize) -> Reply {
        Reply::json(to_json(&value))
    }

    pub(crate) fn json(body: String) -> Reply {
        Reply { status: 200, media_type: "application/json".into(), body }
    }

    pub(crate) fn is_ok(&self) -> bool {
        self.status == 200
    }

    /// What a job found, or why it failed.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        #[derive(Deserialize)]
        struct Failed {
            error: String,
        }
        if self.is_ok() {
            return serde_json::from_str(&self.body).map_err(Error::internal);
        }
        let failed: Failed = serde_json::from_str(&self.body).map_err(Error::internal)?;
        Err(Error::internal(failed.error))
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Reply {
        Reply { status: error.status(), ..Reply::of(Complaint::from(error)) }
    }
}
