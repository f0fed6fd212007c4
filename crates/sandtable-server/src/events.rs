//! One browser's stream of server-sent events.

use std::convert::Infallible;

use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use sandtable_app::Follower;
use sandtable_app::api::Opened;
use serde::Serialize;
use tokio::sync::watch;

use crate::error::Result;
use crate::game_routes::GameRequest;
use crate::handling::off_thread;
use crate::limits::StreamPermit;

pub struct EventStream {
    pub request: GameRequest,
    pub follower: Follower,
    pub changes: watch::Receiver<()>,
    pub _permit: StreamPermit,
}

impl EventStream {
    /// An `opened` event, then an `update` whenever the viewer would see a difference. It ends
    /// when the game can no longer be followed, and the browser learns why by asking again.
    pub fn into_response(self, opened: &Opened) -> Response {
        let stopping = self.request.all.stopping.clone().cancelled_owned();
        let updates = stream::unfold(self, EventStream::next).take_until(stopping);
        let events = stream::iter([event("opened", opened)]).chain(updates);
        let events = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
        // Asks nginx to pass each event on at once.
        ([("x-accel-buffering", "no")], events).into_response()
    }

    async fn next(mut self) -> Option<(Event, EventStream)> {
        let all = self.request.all.clone();
        loop {
            self.changes.changed().await.ok()?;
            let _permit = all.drawing.acquire().await.ok()?;
            match off_thread(move || Ok((self.update(), self))).await.ok()? {
                (Ok(Some(event)), stream) => return Some((event, stream)),
                (Ok(None), stream) => self = stream,
                (Err(_), _) => return None,
            }
        }
    }

    fn update(&mut self) -> Result<Option<Event>> {
        let GameRequest { all, game, asker, .. } = &self.request;
        asker.confirm(&all.database, &game.id)?;
        let undrawn = all.with_session(game, |game| self.follower.gather(game))?;
        Ok(self.follower.draw(undrawn).map(|update| event("update", &update)))
    }
}

fn event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(serde_json::to_string(data).expect("events are plain data"))
}
