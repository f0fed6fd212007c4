//! What a player may do to a game. A seat acts only for itself.

use axum::http::StatusCode;
use sandtable_core::{Input, Lane, Pending, Rejection, Side, Stream};

use super::history::Entry;
use super::{Moment, Session, standing};
use crate::access::Caller;
use crate::api::{Decide, Undo};
use crate::error::{Error, Result};
use crate::store::Store;

/// JavaScript's numbers hold no more.
const EXACT_BITS: u32 = 53;

impl Session {
    pub fn decide(&mut self, store: &Store, caller: Caller, request: Decide) -> Result<()> {
        let side = self.to_decide(caller)?;
        self.expect(request.revision)?;
        let first = self.now.moment_after(&Input::Decision(side, request.decision.into()))?;
        self.advance(store, Some(first))
    }

    pub fn undo(&mut self, store: &Store, caller: Caller, request: Undo) -> Result<()> {
        let side = self.player(caller)?;
        let inputs = request.inputs.map_or(1, |inputs| inputs.get().into());
        if !self.can_undo(side, inputs) {
            let why =
                "nothing can be undone: undo stops at a roll, a reveal or the opponent's move";
            return Err(Error::conflict(why));
        }
        self.expect(request.revision)?;
        let wanted = self.history.inputs() - inputs;
        let (before, kept) = self.history.moment_after(store, wanted)?;
        self.history.take_back(store, kept, &standing(&*before, None))?;
        self.now = before;
        self.play_on(store);
        Ok(())
    }

    pub fn concede(&mut self, store: &Store, caller: Caller) -> Result<()> {
        let side = self.player(caller)?;
        if self.winner().is_some() {
            return Err(Rejection::OutOfTurn(self.pending()).into());
        }
        self.history.concede(store, side, &standing(&*self.now, Some(side)))?;
        self.trouble = None;
        Ok(())
    }

    /// The moment on which `caller` may be advised, and random numbers for a hint that must repeat.
    pub fn moment_to_hint(&self, caller: Caller) -> Result<(Moment, Stream)> {
        self.to_decide(caller)?;
        if self.header.seating.no_hints {
            return Err(Error::new(StatusCode::FORBIDDEN, "this game is played without hints"));
        }
        // Counted down, since `stamp` counts up on this lane.
        let index = u64::MAX - u64::from(self.revision());
        Ok((self.now.clone(), Stream::new(self.header.seed, index, Lane::Setup)))
    }

    /// The side that `caller` acts for.
    pub(super) fn player(&self, caller: Caller) -> Result<Side> {
        self.viewer(caller).ok_or_else(|| match self.winner() {
            Some(_) => Rejection::OutOfTurn(self.pending()).into(),
            None => {
                Error::new(StatusCode::FORBIDDEN, "you are watching; only a player may do this")
            }
        })
    }

    fn to_decide(&self, caller: Caller) -> Result<Side> {
        let side = self.player(caller)?;
        match self.pending() {
            Pending::Decision(asked) if asked == side => Ok(side),
            other => Err(Rejection::OutOfTurn(other).into()),
        }
    }

    /// Whether the game waits for something that `side` may enter.
    pub(super) fn waits_for(&self, side: Side) -> bool {
        self.pending() == Pending::Decision(side) || self.roll_for(side).is_some()
    }

    /// Nothing is taken back once the opponent has been asked anything, since even the asking
    /// tells something. Two people who share a screen and keep no secrets may undo for each other.
    pub(super) fn can_undo(&self, side: Side, inputs: usize) -> bool {
        let seating = self.header.seating;
        let may_take_back = |entry: &Entry| match entry.by {
            _ if entry.revealed => false,
            Some(by) => by == side || (self.is_at_one_screen() && !seating.hand_over),
            // Real dice can be mistyped.
            None => seating.table_dice && !seating.remote,
        };
        let entries = self.history.entries();
        let last = entries.len().checked_sub(inputs).map(|kept| &entries[kept..]);
        self.waits_for(side) && last.is_some_and(|last| last.iter().all(may_take_back))
    }

    /// The revision as players know it.
    pub(super) fn stamp(&self) -> u64 {
        let revision = self.revision().into();
        if !self.header.seating.remote {
            return revision;
        }
        // Dice and bots use other lanes.
        Stream::new(self.header.seed, revision, Lane::Setup).seed() >> (u64::BITS - EXACT_BITS) | 1
    }

    pub(super) fn expect(&self, revision: u64) -> Result<()> {
        if revision == self.stamp() {
            return Ok(());
        }
        Err(Error::conflict(format_args!(
            "this answers revision {revision}, but the game is at revision {}",
            self.stamp()
        )))
    }
}
