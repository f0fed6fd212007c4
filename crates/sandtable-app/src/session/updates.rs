//! What one viewer is told of a game. Nothing here may depend on what that viewer cannot see, not
//! even on how many inputs there have been: passages are numbered within the viewer's own report.

use sandtable_core::{BySide, Line, Side};

use super::history::Reader;
use super::{Moment, Session, awaited};
use crate::api::{Opened, Passage, Remark, Status, Update};
use crate::store::Header;
use crate::{Caller, Result};

/// A viewer who is further behind has the rest in the report, and can look back through it.
const MOST_FRAMES: usize = 150;

/// How much of the game a viewer has been sent.
#[derive(Clone, Copy)]
pub struct Cursor {
    caller: Caller,
    viewer: Option<Side>,
    reader: Reader,
    revision: u32,
    remarks: u32,
}

/// An [`Update`] whose pictures have yet to be drawn.
pub struct UndrawnUpdate {
    pub cursor: Cursor,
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
    /// What makes the first event of a stream out of its first update.
    pub(crate) fn opening(&self) -> impl FnOnce(Update) -> Opened + use<> {
        let Header { seating, notice, .. } = self.header.clone();
        let game = self.game.id();
        let brief = self.now.brief();
        let amendments = self.now.amendments();
        let occasions = self.occasions();
        move |update| Opened { game, brief, amendments, seating, notice, occasions, update }
    }

    /// The whole report, with frames for what `caller` has missed: all since their last decision,
    /// or since the first `seen` passages if that is later.
    pub(crate) fn first_update(
        &self,
        caller: Caller,
        seen: Option<usize>,
    ) -> Result<UndrawnUpdate> {
        let viewer = self.viewer(caller);
        let history = &self.history;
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
        self.update(Cursor { caller, viewer, reader, revision: 0, remarks: 0 }, watched, 0)
    }

    pub(crate) fn update_since(&self, cursor: Cursor) -> Result<UndrawnUpdate> {
        let watched = self.history.kept_from(cursor.revision);
        // For a new reader, the report is sent again from its first secret.
        let kept = match self.reader(self.viewer(cursor.caller)) == cursor.reader {
            true => watched,
            false => watched.min(self.history.inputs_before_any_secret()),
        };
        self.update(cursor, watched, kept)
    }

    /// The frames start after `watched` inputs, and the log after `kept`, which is at most `watched`.
    fn update(&self, last: Cursor, watched: usize, kept: usize) -> Result<UndrawnUpdate> {
        let Cursor { caller, viewer: watcher, remarks, .. } = last;
        let viewer = self.viewer(caller);
        let history = &self.history;
        let reader = self.reader(viewer);
        let lines = history.lines_after(kept)?;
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
        let moments = history.moments_after(missed.iter().map(|(input, _)| *input))?;
        let frames = missed.into_iter().map(|(_, passage)| passage).zip(moments).collect();
        let chat = history.store.remarks(&self.header.id, remarks)?;
        let remarks = remarks + chat.len() as u32;
        Ok(UndrawnUpdate {
            cursor: Cursor { caller, viewer, reader, revision: self.revision(), remarks },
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
        let knows_revision =
            !self.header.seating.remote || viewer.is_some_and(|side| self.waits_for(side));
        Status {
            revision: if knows_revision { self.public_revision() } else { 0 },
            viewer,
            awaits: awaited(&self.pending()),
            throw: viewer.and_then(|side| self.throw_for(side)),
            winner: self.winner(),
            conceded: self.history.conceded,
            can_undo: self.kept_by_undo(viewer).is_some(),
            withholds_record: self.withholds_record(viewer),
            has_begun: self.now.has_begun(),
            names: BySide::from_fn(|side| self.players[side].name.clone()),
            orders: viewer.map(|side| self.players[side].orders.clone()).unwrap_or_default(),
            trouble: self.trouble.clone(),
        }
    }
}
