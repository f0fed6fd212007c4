//! Keeps one browser up to date with one game, by server-sent events.

use std::convert::Infallible;
use std::sync::Arc;

use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use sandtable_core::Picture;
use serde::Serialize;
use tokio::sync::watch;

use crate::access::Pass;
use crate::api::{Frame, Opened, Shown, Status, Update};
use crate::error::Result;
use crate::limits::StreamPermit;
use crate::lobby::{Lobby, Table, off_thread};
use crate::scenes::ScenePatcher;
use crate::session::{News, Told};
use crate::stopping::Stopping;

pub struct Follower {
    lobby: Arc<Lobby>,
    table: Arc<Table>,
    pass: Pass,
    changes: watch::Receiver<()>,
    told: Told,
    status: Status,
    passages: usize,
    scenes: ScenePatcher,
}

impl Follower {
    /// Opens the game for a viewer who has `seen` this many passages of it.
    pub fn begin(
        lobby: Arc<Lobby>,
        id: &str,
        pass: Pass,
        seen: Option<usize>,
    ) -> Result<(Follower, Opened)> {
        let table = lobby.table(id);
        let changes = table.changes();
        let (opening, news) = lobby.change(&table, |game, store| {
            game.play_on(store);
            Ok((game.opening(), game.first_news(store, pass.caller, seen)?))
        })?;
        let (told, status, scenes) = (news.told, news.status.clone(), ScenePatcher::default());
        let mut it = Follower { lobby, table, pass, changes, told, status, passages: 0, scenes };
        let (update, _) = it.draw(news);
        Ok((it, opening(update)))
    }

    /// An `opened` event, then an `update` whenever the viewer would see a difference. It ends
    /// when the game can no longer be followed, and the browser learns why by asking again.
    pub fn into_events(
        self,
        opened: &Opened,
        permit: StreamPermit,
        stopping: Stopping,
    ) -> Response {
        let updates = stream::unfold((self, permit), |(follower, permit)| async {
            let (event, follower) = follower.next_event().await?;
            Some((event, (follower, permit)))
        });
        let events =
            stream::iter([event("opened", opened)]).chain(updates.take_until(stopping.begun()));
        let events = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
        // Asks nginx to pass each event on at once.
        ([("x-accel-buffering", "no")], events).into_response()
    }

    async fn next_event(mut self) -> Option<(Event, Follower)> {
        let lobby = self.lobby.clone();
        loop {
            self.changes.changed().await.ok()?;
            let _turn = lobby.drawing.acquire().await.ok()?;
            let next =
                off_thread(move || Ok((self.update()?.map(|it| event("update", &it)), self)));
            match next.await.ok()? {
                (Some(event), follower) => return Some((event, follower)),
                (None, follower) => self = follower,
            }
        }
    }

    fn update(&mut self) -> Result<Option<Update>> {
        self.pass.confirm(&self.lobby.store, &self.table.id)?;
        let (caller, told) = (self.pass.caller, self.told);
        let news =
            self.lobby.read(&self.table, |game, store| game.news_since(store, caller, told))?;
        let (update, differs) = self.draw(news);
        // Even an empty update would tell that the opponent had done something in secret.
        Ok(differs.then_some(update))
    }

    /// The update, and whether it has anything that the last had not.
    fn draw(&mut self, news: News) -> (Update, bool) {
        let News { told, status, now, watcher, frames, log_kept, log, chat } = news;
        // The last frame is usually the table as it now is, which need not be drawn twice.
        let is_now = |moment| Arc::ptr_eq(moment, &now) && watcher == status.viewer;
        let ends_now = frames.last().is_some_and(|(_, moment)| is_now(moment));
        let mut prompt = None;
        let frames: Vec<_> = (frames.into_iter())
            .map(|(passage, moment)| {
                let mut picture = moment.picture(watcher);
                prompt = picture.prompt.take();
                Frame { passage, shown: self.scenes.show(picture) }
            })
            .collect();
        let mut shown = match frames.last().filter(|_| ends_now) {
            Some(last) => Shown::unchanged(Picture { prompt, ..last.shown.picture.clone() }),
            None => self.scenes.show(now.picture(status.viewer)),
        };
        if status.conceded.is_some() {
            (shown.picture.to_decide, shown.picture.prompt) = (None, None);
        }
        let differs = shown.changes_scene()
            || status != self.status
            || log_kept != self.passages
            || frames.len() + log.len() + chat.len() > 0;
        (self.told, self.status, self.passages) = (told, status.clone(), log_kept + log.len());
        (Update { status, shown, frames, log_kept, log, chat }, differs)
    }
}

fn event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(serde_json::to_string(data).expect("events are plain data"))
}
