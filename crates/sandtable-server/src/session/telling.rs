//! What one viewer is told of a game. Nothing here may depend on what that viewer cannot see, not
//! even on how many inputs there have been: passages are numbered within the viewer's own report.

use sandtable_core::{BySide, Line, Side};

use super::history::Reader;
use super::{Moment, Session, awaited};
use crate::access::Caller;
use crate::api::{Opened, Passage, Remark, Status, Update};
use crate::error::Result;
use crate::store::Store;

/// A viewer who is further behind has the rest in the report, and can look back through it.
const MOST_FRAMES: usize = 150;

/// How far a viewer has been told.
#[derive(Clone, Copy)]
pub struct Told {
    viewer: Option<Side>,
    reader: Reader,
    revision: u32,
    remarks: u32,
}

/// An [`Update`] whose pictures have yet to be drawn, which is done with the game unlocked.
pub struct News {
    pub told: Told,
    pub status: Status,
    pub now: Moment,
    /// Whose view the frames are.
    pub watcher: Option<Side>,
    pub frames: Vec<(Passage, Moment)>,
    pub log_kept: usize,
    pub log: Vec<Passage>,
    pub chat: Vec<Remark>,
}

impl Session {
    /// All but the update of what a page needs to begin.
    pub fn opening(&self) -> impl FnOnce(Update) -> Opened + use<> {
        let (game, seating, occasions) = (self.game.id(), self.header.seating, self.occasions());
        let (brief, notice) = (self.now.brief(), self.header.notice.clone());
        move |update| Opened { game, brief, seating, notice, occasions, update }
    }

    /// The whole report, with frames for what `caller` has missed: all since their last decision,
    /// or since the first `seen` passages if that is later.
    pub fn first_news(&self, store: &Store, caller: Caller, seen: Option<usize>) -> Result<News> {
        let (viewer, history) = (self.viewer(caller), &self.history);
        let reader = Reader::during_play(viewer);
        let seen = seen.map(|it| history.inputs_for(reader, it).unwrap_or(history.inputs()));
        let is_playing = viewer.is_some() && (seen.is_some() || self.winner().is_none());
        let decided = is_playing.then(|| {
            history.entries().iter().rposition(|it| it.by == viewer).map_or(0, |index| index + 1)
        });
        // A standing order decides for a player who is not there to watch.
        let has_orders = viewer.is_some_and(|side| !self.players[side].orders.is_empty());
        let watched = if has_orders { seen.or(decided) } else { seen.max(decided) };
        let watched = watched.unwrap_or(history.inputs());
        self.news(store, viewer, viewer, watched, 0, 0)
    }

    pub fn news_since(&self, store: &Store, caller: Caller, told: Told) -> Result<News> {
        let viewer = self.viewer(caller);
        let watched = self.history.kept_from(told.revision);
        // For a new reader, the report is sent again from its first secret.
        let kept = match self.reader(viewer) == told.reader {
            true => watched,
            false => watched.min(self.history.inputs_before_any_secret()),
        };
        self.news(store, viewer, told.viewer, watched, kept, told.remarks)
    }

    /// The frames follow the first `watched` inputs, and the log the first `kept`, which is no more.
    fn news(
        &self,
        store: &Store,
        viewer: Option<Side>,
        watcher: Option<Side>,
        watched: usize,
        kept: usize,
        remarks: u32,
    ) -> Result<News> {
        let (history, reader) = (&self.history, self.reader(viewer));
        let lines = history.lines_after(store, kept)?;
        let passages = |reader: Reader, after: usize| {
            let each = (after + 1..).zip(&lines[after - kept..]);
            each.filter_map(move |(input, lines)| {
                let lines: Vec<Line> =
                    lines.iter().filter(|it| reader.reads(it)).cloned().collect();
                let number = history.passages(reader, input);
                (!lines.is_empty()).then_some((input, Passage { number, lines }))
            })
        };
        let mut missed: Vec<_> = passages(self.reader(watcher), watched).collect();
        missed.drain(..missed.len().saturating_sub(MOST_FRAMES));
        let moments = history.moments_after(store, missed.iter().map(|(input, _)| *input))?;
        let frames = missed.into_iter().map(|(_, passage)| passage).zip(moments).collect();
        let chat = store.remarks(&self.header.id, remarks)?;
        let remarks = remarks + chat.len() as u32;
        Ok(News {
            told: Told { viewer, reader, revision: self.revision(), remarks },
            status: self.status(viewer),
            now: self.now.clone(),
            watcher,
            frames,
            log_kept: history.passages(reader, kept),
            log: passages(reader, kept).map(|(_, passage)| passage).collect(),
            chat,
        })
    }

    fn status(&self, viewer: Option<Side>) -> Status {
        let may_enter = viewer.is_some_and(|side| self.waits_for(side));
        Status {
            revision: if may_enter || !self.header.seating.remote { self.stamp() } else { 0 },
            viewer,
            awaits: awaited(&self.pending()),
            throw: viewer.and_then(|side| self.throw_for(side)),
            winner: self.winner(),
            conceded: self.history.conceded,
            can_undo: viewer.is_some_and(|side| self.can_undo(side, 1)),
            names: BySide::from_fn(|side| self.players[side].name.clone()),
            orders: viewer.map(|side| self.players[side].orders.clone()).unwrap_or_default(),
            trouble: self.trouble.clone(),
        }
    }
}
