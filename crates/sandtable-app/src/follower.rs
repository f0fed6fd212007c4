//! Keeps one page up to date with one game. Each update is gathered from the [`Session`], which is
//! quick, and then drawn without it, so that a host need not hold the game meanwhile.

use std::sync::Arc;

use sandtable_core::Picture;
use serde_json::Value;

use crate::api::{Frame, Opened, Shown, Status, Update};
use crate::scenes::ScenePatcher;
use crate::session::{Cursor, UndrawnUpdate};
use crate::{Caller, Result, Session};

/// What one page has been sent so far.
pub struct Follower {
    cursor: Cursor,
    status: Status,
    passages: usize,
    scenes: ScenePatcher,
}

impl Follower {
    /// Opens the game for a viewer who has `seen` this many passages of it, playing on if it was
    /// cut off. The function that it returns draws the first event.
    pub fn open(
        game: &mut Session,
        caller: Caller,
        seen: Option<usize>,
    ) -> Result<impl FnOnce() -> (Follower, Opened) + use<>> {
        game.play_on();
        let opening = game.opening();
        let first = game.first_update(caller, seen)?;
        let status = first.status.clone();
        let scenes = ScenePatcher::default();
        let mut follower = Follower { cursor: first.cursor, status, passages: 0, scenes };
        Ok(move || {
            let update = follower.draw(first).expect("the first scene is always new");
            (follower, opening(update))
        })
    }

    /// What has happened since the last update that was drawn.
    pub fn gather(&self, game: &Session) -> Result<UndrawnUpdate> {
        game.update_since(self.cursor)
    }

    /// `None` if the viewer would see no difference. Even an empty update would tell them that the
    /// opponent had done something in secret.
    pub fn draw(&mut self, undrawn: UndrawnUpdate) -> Option<Update> {
        let UndrawnUpdate { cursor, status, now, watcher, frames, log_kept, log, chat } = undrawn;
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
            Some(last) => {
                let picture = Picture { prompt, scene: Value::Null, ..last.shown.picture.clone() };
                Shown { picture, patch: Some(Default::default()) }
            }
            None => self.scenes.show(now.picture(status.viewer)),
        };
        if status.conceded.is_some() {
            (shown.picture.to_decide, shown.picture.prompt) = (None, None);
        }
        let differs = shown.patch.as_ref().is_none_or(|patch| !patch.is_empty())
            || status != self.status
            || log_kept != self.passages
            || frames.len() + log.len() + chat.len() > 0;
        self.cursor = cursor;
        self.status = status.clone();
        self.passages = log_kept + log.len();
        differs.then_some(Update { status, shown, frames, log_kept, log, chat })
    }
}
