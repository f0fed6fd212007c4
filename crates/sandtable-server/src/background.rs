//! Members' work outside a game, such as odds and reading lists, which may be slow. It runs on threads
//! of its own that give way to games in play, and only so much of it at once.

use std::sync::Arc;

use axum::response::IntoResponse;
use sandtable_app::{Error, Result};
use serde::Serialize;
use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::oneshot;

use crate::access::Asker;
use crate::handling::{Reply, off_thread};
use crate::live_games::LiveGames;

/// On a scale to 99, where ordinary threads are at about 50. Lab runs have the same.
const PRIORITY: u8 = 25;

impl LiveGames {
    /// Does `work` for `asker`: in the background for a member, and at once for anyone else.
    pub fn work_for<T, W>(
        self: &Arc<Self>,
        asker: &Asker,
        work: W,
    ) -> impl Future<Output = Result<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Arc<LiveGames>, &Asker) -> Result<T> + Send + 'static,
    {
        let (all, asker) = (self.clone(), asker.clone());
        async move {
            if !matches!(asker, Asker::Member { .. }) {
                return off_thread(move || work(&all, &asker)).await;
            }
            let permit = all.background.clone().acquire_owned().await;
            let (finished, outcome) = oneshot::channel();
            let runtime = tokio::runtime::Handle::current();
            let spawned = std::thread::Builder::new().spawn(move || {
                let (_permit, _runtime) = (permit, runtime.enter());
                give_way();
                // Nobody may be left to hear of it.
                let _ = finished.send(work(&all, &asker));
            });
            spawned.map_err(|why| Error::internal(format_args!("cannot start a thread: {why}")))?;
            outcome.await.unwrap_or_else(|_| Err(Error::fault()))
        }
    }

    /// As [`work_for`](Self::work_for), with the outcome as the reply.
    pub fn reply_to<T, W>(
        self: &Arc<Self>,
        asker: &Asker,
        work: W,
    ) -> impl Future<Output = Reply> + use<T, W>
    where
        T: Serialize,
        W: FnOnce(&Arc<LiveGames>, &Asker) -> Result<T> + Send + 'static,
    {
        let done =
            self.work_for(asker, |all, asker| Ok(axum::Json(work(all, asker)?).into_response()));
        async { Ok(done.await?) }
    }
}

fn give_way() {
    if let Ok(low) = ThreadPriorityValue::try_from(PRIORITY) {
        // Where the system refuses, the thread still shares the cores like any other.
        let _ = ThreadPriority::Crossplatform(low).set_for_current();
    }
}
