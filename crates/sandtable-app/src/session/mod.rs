//! One game in memory. It changes only once the store has, so a failed write changes nothing.

mod actions;
mod automatic;
mod history;
mod looking_back;
mod orders;
mod people;
mod table_dice;
mod undo;
mod updates;

use sandtable_core::{
    AnyGame, AnyPlaythrough, BySide, Debrief, Pending, Picture, Problem, Record, Side, Winner,
};
use serde_json::Value;

pub use self::actions::HintJob;
pub use self::automatic::SearchJob;
pub(crate) use self::history::check_size;
use self::history::{History, Moment, Reader};
pub use self::looking_back::Branch;
pub(crate) use self::people::check_people;
pub use self::updates::{Cursor, UndrawnUpdate};
use crate::api::{Answered, Role, Seat};
use crate::store::{Header, Listing, Player};
use crate::{App, Error, Result};

/// Who makes a request of a game. The host of the app has checked that they are who they say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Host,
    /// The holder of a link to the game.
    Guest(Role),
}

pub struct Session {
    game: &'static dyn AnyGame,
    header: Header,
    now: Moment,
    history: History,
    players: BySide<Player>,
    /// The revision for which `strong` has been set thinking.
    searching: Option<u32>,
    /// Why the game could not go on by itself. Opening it tries again.
    trouble: Option<String>,
}

impl Session {
    pub(crate) fn load(App { library, store, .. }: &App, id: &str) -> Result<Session> {
        let (mut header, origin) = store.game(id)?;
        let game = library.game(&header.game).map_err(unreadable)?;
        let start = game.resume(&origin.setup, origin.start.as_ref(), Vec::new());
        let mut history = History::load(store, id, start.map_err(unreadable)?.into())?;
        let (now, applied) = history.moment_after(history.inputs())?;
        if applied < history.inputs() {
            history.truncate(applied);
            let notice = "The rules have been corrected since this game was stored, \
                          so the last action has been taken back.";
            header.notice = Some(notice.into());
        }
        if !(origin.is_intact && history.is_intact) {
            let notice = "Part of this game has been damaged on the disk, so what it shows may be wrong. \
                          A backup may hold it whole.";
            header.notice = Some(notice.into());
        }
        let players = store.players(id)?;
        Ok(Session { game, header, now, history, players, searching: None, trouble: None })
    }

    pub fn revision(&self) -> u32 {
        self.history.revision
    }

    /// What answers the board's queries from `caller`'s view of the game as it now stands.
    pub fn previewer(&self, caller: Caller) -> impl FnOnce(&Value) -> Result<Answered> + use<> {
        let now = self.now.clone();
        let viewer = self.viewer(caller);
        move |query| Answered::of(now.answer(viewer, query))
    }

    /// The table just after this many passages of `caller`'s report.
    pub fn picture_after(&self, caller: Caller, passages: usize) -> Result<Picture> {
        let inputs = self.inputs_for(caller, passages)?;
        Ok(self.history.moment_after(inputs)?.0.picture(self.viewer(caller)))
    }

    fn inputs_for(&self, caller: Caller, passages: usize) -> Result<usize> {
        let inputs = self.history.inputs_for(self.reader(self.viewer(caller)), passages);
        let short =
            || Problem::new(format!("the battle report has fewer than {passages} passages"));
        Ok(inputs.ok_or_else(short)?)
    }

    pub fn record(&self, caller: Caller) -> Result<Record> {
        self.check_no_secrets(caller, "the record")?;
        let mut record = self.whole()?.into_record();
        if let Some(side) = self.history.conceded {
            record.concede(side);
        }
        Ok(record)
    }

    /// Whether both sides' decisions could tell `viewer` a secret.
    fn withholds_record(&self, viewer: Option<Side>) -> bool {
        let seating = self.header.seating;
        // Between people, even the refusal must not depend on whether there is a secret.
        self.winner().is_none()
            && (seating.remote
                || (seating.hand_over && self.now.has_secrets())
                || (!self.is_at_one_screen() && self.now.hides_anything_from(viewer)))
    }

    /// Refuses `what`, which holds both sides' decisions, while it would tell `caller` a secret.
    fn check_no_secrets(&self, caller: Caller, what: &str) -> Result<()> {
        if self.withholds_record(self.viewer(caller)) {
            return Err(Error::conflict(format_args!(
                "{what} could give away a secret, so it comes once the game is over"
            )));
        }
        Ok(())
    }

    /// It is worked out from the whole state, so it has to wait until there are no secrets.
    pub fn debrief(&self) -> Result<Debrief> {
        if self.winner().is_none() {
            return Err(Error::conflict("the debrief comes once the game is over"));
        }
        let mut debrief = self.whole()?.debrief()?;
        // The browser knows the game by its passages, not by its inputs.
        for swing in &mut debrief.swings {
            swing.input = self.history.passages(Reader::Hindsight, swing.input);
        }
        Ok(debrief)
    }

    fn whole(&self) -> Result<Box<dyn AnyPlaythrough>> {
        self.up_to(self.history.inputs())
    }

    /// The game with its first `inputs` inputs.
    fn up_to(&self, inputs: usize) -> Result<Box<dyn AnyPlaythrough>> {
        let steps = self.history.steps(0..inputs)?;
        let (_, origin) = self.history.store.game(&self.header.id)?;
        self.game.resume(&origin.setup, origin.start.as_ref(), steps).map_err(unreadable)
    }

    /// What the rules wait for, unless a side has conceded.
    fn pending(&self) -> Pending {
        match self.history.conceded {
            Some(side) => Pending::Over(Some(!side).into()),
            None => self.now.pending(),
        }
    }

    fn winner(&self) -> Option<Winner> {
        self.pending().winner()
    }

    fn is_person(&self, side: Side) -> bool {
        self.header.seating.seats[side] == Seat::Person
    }

    fn is_at_one_screen(&self) -> bool {
        !self.header.seating.remote && Side::BOTH.into_iter().all(|side| self.is_person(side))
    }

    /// The side that `caller` sees and acts for. In a remote game the host has the seat that they
    /// took, if any; at one screen it is whoever must decide, or else decided last.
    fn viewer(&self, caller: Caller) -> Option<Side> {
        match (caller, self.pending()) {
            (Caller::Guest(role), _) => role.side(),
            _ if self.header.seating.remote => self.header.seating.host,
            _ if !self.is_at_one_screen() => Side::BOTH.into_iter().find(|&it| self.is_person(it)),
            (_, Pending::Decision(side)) => Some(side),
            (_, Pending::Roll(_)) => {
                self.history.entries().iter().rev().find_map(|entry| entry.by).or(Some(Side::A))
            }
            (_, Pending::Over(_)) => None,
        }
    }

    fn reader(&self, viewer: Option<Side>) -> Reader {
        if self.winner().is_some() { Reader::Hindsight } else { Reader::during_play(viewer) }
    }
}

impl Listing {
    pub(crate) fn of(play: &dyn AnyPlaythrough, conceded: Option<Side>) -> Listing {
        if let Some(side) = conceded {
            let progress = format!("Conceded by {}", play.brief().sides[side]);
            return Listing { progress, finished: true, awaits: None };
        }
        let pending = play.pending();
        let finished = pending.winner().is_some();
        Listing { progress: play.progress(), finished, awaits: awaited(&pending) }
    }
}

fn awaited(pending: &Pending) -> Option<Side> {
    match pending {
        Pending::Decision(side) => Some(*side),
        Pending::Roll(roll) => roll.side,
        Pending::Over(_) => None,
    }
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::internal(format_args!("the stored game is damaged: {why}"))
}
