//! One game in memory: who may act, the dice and the computer's moves, and what each viewer is told.

use sandtable_core::{
    AnyGame, AnyPlaythrough, Debrief, Input, Lane, Library, Pending, Picture, Problem, Record,
    Rejection, Roller, Side, Stream,
};
use serde_json::Value;

use crate::api::{Answered, Decide, Frame, Opened, Passage, Seat, Undo, Update};
use crate::error::{Error, Result};
use crate::store::{Header, Store, Stored};

/// Far more rolls and computer's moves than any game puts between two decisions of a person.
const MOST_UNATTENDED_INPUTS: usize = 20_000;

pub struct Session {
    game: &'static dyn AnyGame,
    header: Header,
    play: Box<dyn AnyPlaythrough>,
    revision: u32,
    /// Whether `play` has changes that the database has not.
    unsaved: bool,
}

/// What the browser had before a request: whose view it was, and of how many inputs.
#[derive(Clone, Copy)]
struct Seen {
    viewer: Option<Side>,
    inputs: usize,
}

impl Session {
    pub fn load(library: &Library, stored: Stored) -> Result<Session> {
        let Stored { mut header, setup, steps, revision } = stored;
        let unreadable = |problem: Problem| Error::internal(problem.at("the stored game"));
        let game = library.game(&header.game).map_err(unreadable)?;
        let inputs = steps.len();
        let play = game.resume(&setup, steps).map_err(unreadable)?;
        if play.steps().len() < inputs {
            let notice = "The rules have been corrected since this game was stored, \
                          so the last action has been taken back.";
            header.notice = Some(notice.into());
        }
        Ok(Session { game, header, play, revision, unsaved: false })
    }

    /// Whether this is exactly the game that the database holds as `revision`.
    pub fn is_at(&self, revision: u32) -> bool {
        self.revision == revision && !self.unsaved
    }

    /// Plays whatever the game was cut off in, or begins with, and shows all of it.
    pub fn open(&mut self, store: &Store) -> Result<Opened> {
        let frames = self.play_on(store, self.viewer())?;
        Ok(Opened {
            game: self.game.id(),
            brief: self.play.brief(),
            seating: self.header.seating,
            notice: self.header.notice.clone(),
            update: self.update(Seen { viewer: None, inputs: 0 }, frames),
        })
    }

    pub fn decide(&mut self, store: &Store, request: Decide) -> Result<Update> {
        self.expect(request.revision)?;
        let seen = Seen { viewer: self.viewer(), inputs: self.inputs() };
        let side = seen.viewer.ok_or_else(|| Rejection::OutOfTurn(self.play.pending()))?;
        self.apply(&Input::Decision(side, request.decision))?;
        self.save(store, seen.inputs)?;
        let mut frames = Vec::from_iter(self.latest_frame(seen.viewer));
        frames.extend(self.play_on(store, seen.viewer)?);
        Ok(self.update(seen, frames))
    }

    pub fn undo(&mut self, store: &Store, request: Undo) -> Result<Update> {
        self.expect(request.revision)?;
        if !self.can_undo() {
            let why =
                "nothing can be undone: undo stops at a roll, a reveal or the opponent's move";
            return Err(Error::conflict(why));
        }
        let viewer = self.viewer();
        self.unsaved = true;
        self.play.rewind(self.inputs() - 1)?;
        let seen = Seen { viewer, inputs: self.inputs() };
        self.save(store, seen.inputs)?;
        let frames = self.play_on(store, viewer)?;
        Ok(self.update(seen, frames))
    }

    pub fn answer(&self, query: &Value) -> Result<Answered> {
        match self.play.answer(self.viewer(), query) {
            Ok(answer) => Ok(Answered::Answer(answer)),
            Err(Rejection::Refused(refusal)) => Ok(Answered::Refusal(refusal)),
            Err(other) => Err(other.into()),
        }
    }

    pub fn picture_after(&self, inputs: usize) -> Result<Picture> {
        if inputs > self.inputs() {
            let cause = format!("the game has {} inputs, not {inputs}", self.inputs());
            return Err(Problem::new(cause).into());
        }
        Ok(self.play.picture_after(inputs, self.viewer())?)
    }

    pub fn record(&self) -> Record {
        self.play.record()
    }

    /// It is worked out from the whole state, so it has to wait until there are no secrets.
    pub fn debrief(&self) -> Result<Debrief> {
        if !self.is_over() {
            return Err(Error::conflict("the debrief comes once the game is over"));
        }
        Ok(self.play.debrief()?)
    }

    fn inputs(&self) -> usize {
        self.play.steps().len()
    }

    fn is_over(&self) -> bool {
        self.play.pending().winner().is_some()
    }

    /// The one person at the table or, if there are two, the one who must decide.
    fn viewer(&self) -> Option<Side> {
        let seats = self.header.seating.seats;
        match (seats.a, seats.b, self.play.pending()) {
            (Seat::Person, Seat::Computer(_), _) => Some(Side::A),
            (Seat::Computer(_), Seat::Person, _) => Some(Side::B),
            (_, _, Pending::Decision(side)) => Some(side),
            _ => None,
        }
    }

    fn can_undo(&self) -> bool {
        let seating = self.header.seating;
        let is_present = |side| {
            seating.seats[side] == Seat::Person
                && (!seating.hand_over || self.viewer() == Some(side))
        };
        // The end of a game reveals every secret line.
        !self.is_over() && Side::BOTH.iter().any(|&by| is_present(by) && self.play.can_undo(by))
    }

    fn expect(&self, revision: u32) -> Result<()> {
        if revision == self.revision {
            return Ok(());
        }
        Err(Error::conflict(format_args!(
            "this answers revision {revision}, but the game is at revision {}",
            self.revision
        )))
    }

    fn apply(&mut self, input: &Input<Value>) -> Result<(), Rejection> {
        self.play.apply(input)?;
        self.unsaved = true;
        Ok(())
    }

    /// Stores everything after the first `kept` inputs.
    fn save(&mut self, store: &Store, kept: usize) -> Result<()> {
        self.revision = store.append(&self.header.id, self.revision, kept, &*self.play)?;
        self.unsaved = false;
        Ok(())
    }

    /// Rolls, and moves for the computer, until a person must decide or the game is over.
    fn play_on(&mut self, store: &Store, viewer: Option<Side>) -> Result<Vec<Frame>> {
        let kept = self.inputs();
        let mut frames = Vec::new();
        while let Some(input) = self.unattended_input() {
            if self.inputs() - kept == MOST_UNATTENDED_INPUTS {
                return Err(Error::internal("the computer's turn does not end"));
            }
            self.apply(&input).map_err(|why| {
                Error::internal(format_args!("the computer's move was rejected: {why}"))
            })?;
            frames.extend(self.latest_frame(viewer));
        }
        if self.unsaved {
            self.save(store, kept)?;
        }
        Ok(frames)
    }

    /// Keyed by the input's number, so that a restart cannot change a roll or the computer's mind.
    fn unattended_input(&self) -> Option<Input<Value>> {
        let (seed, index) = (self.header.seed, self.inputs() as u64);
        match self.play.pending() {
            Pending::Roll(roll) => Some(Input::Roll(Roller::new(seed, index).roll(&roll.dice))),
            Pending::Decision(side) => {
                let Seat::Computer(bot) = self.header.seating.seats[side] else { return None };
                self.play.bot_decision(bot, &mut Stream::new(seed, index, Lane::Bot(side)))
            }
            Pending::Over(_) => None,
        }
    }

    fn latest_frame(&self, viewer: Option<Side>) -> Option<Frame> {
        let passage = self.passage(self.inputs(), viewer)?;
        Some(Frame { passage, picture: Picture { prompt: None, ..self.play.picture(viewer) } })
    }

    /// What `viewer` may read of input number `input`, if anything.
    fn passage(&self, input: usize, viewer: Option<Side>) -> Option<Passage> {
        let is_over = self.is_over();
        let log = &self.play.steps()[input - 1].log;
        let lines: Vec<_> =
            log.iter().filter(|line| is_over || line.is_for(viewer)).cloned().collect();
        (!lines.is_empty()).then_some(Passage { input, lines })
    }

    fn update(&self, seen: Seen, frames: Vec<Frame>) -> Update {
        let viewer = self.viewer();
        let mut log_kept = seen.inputs;
        if viewer != seen.viewer || self.is_over() {
            // The reader has changed, so the report is sent again from its first secret.
            let public = self.play.steps()[..seen.inputs].iter();
            log_kept = public.take_while(|step| step.log.iter().all(|l| l.is_for(None))).count();
        }
        let log = (log_kept + 1..=self.inputs()).filter_map(|input| self.passage(input, viewer));
        Update {
            revision: self.revision,
            viewer,
            picture: self.play.picture(viewer),
            winner: self.play.pending().winner(),
            can_undo: self.can_undo(),
            frames,
            log_kept,
            log: log.collect(),
        }
    }
}
