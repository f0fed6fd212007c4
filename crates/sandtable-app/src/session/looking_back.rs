//! What can be done with a game's past: review it, start again from it, or take a position from it.

use sandtable_core::coach::{Effort, Job};
use sandtable_core::{Bot, BySide, Problem, Record};

use super::Session;
use super::history::Reader;
use crate::api::{PastPoint, Seat, Seating};
use crate::catalogue::Prepared;
use crate::{Caller, Error, Result};

/// A new game that has the past of another, for [`App::create_branch`](crate::App::create_branch).
pub struct Branch {
    pub(crate) prepared: Prepared,
    pub(crate) seating: Seating,
}

impl Session {
    /// The coach's work, and how long the report is after each number of inputs. The coach speaks of
    /// both sides' views, so it has to wait until there are no secrets.
    pub fn coach_jobs(&self) -> Result<(Vec<Job>, Vec<usize>)> {
        self.check_coaching()?;
        let inputs = 0..=self.history.inputs();
        let passages = inputs.map(|inputs| self.history.passages(Reader::Hindsight, inputs));
        Ok((self.whole()?.coach_jobs(Effort::USUAL)?, passages.collect()))
    }

    pub fn check_coaching(&self) -> Result<()> {
        self.winner()
            .map(drop)
            .ok_or_else(|| Error::conflict("the coach comes once the game is over"))
    }

    /// The game as far as `point`, to be played on with the same seats. A remote game's is played
    /// here: by `caller` against the computer if they had a seat, and otherwise at one screen.
    pub fn branch(&self, caller: Caller, point: PastPoint) -> Result<Branch> {
        self.check_no_secrets(caller, "trying again")?;
        let inputs = match point {
            PastPoint::Passages(passages) => self.inputs_for(caller, passages)?,
            PastPoint::Inputs(inputs) if inputs <= self.history.inputs() => inputs,
            PastPoint::Inputs(inputs) => {
                return Err(Problem::new(format!("the game has fewer than {inputs} inputs")).into());
            }
        };
        let play = self.up_to(inputs)?;
        if play.pending().winner().is_some() {
            return Err(Error::conflict("the game is over by then; go back a step or more"));
        }
        let old = self.header.seating;
        let seats = BySide::from_fn(|side| match old.seats[side] {
            Seat::Person if old.remote && self.viewer(caller) == Some(!side) => {
                Seat::Computer(Bot::STRONG)
            }
            seat => seat,
        });
        Ok(Branch {
            prepared: Prepared { game: self.game, play, conceded: None, notice: None },
            seating: Seating { seats, remote: false, host: None, ..old },
        })
    }

    /// A record with no inputs. It starts from the last position at rest within that many passages
    /// or, if that is in the set-up, from the first after the set-up.
    pub fn position(&self, caller: Caller, passages: usize) -> Result<Record> {
        self.check_no_secrets(caller, "a position")?;
        self.inputs_for(caller, passages)?;
        let (history, reader) = (&self.history, self.reader(self.viewer(caller)));
        let stored = (1..).zip(history.entries()).filter(|(_, entry)| entry.has_position);
        let rests = Vec::from_iter([0].into_iter().chain(stored.map(|(inputs, _)| inputs)));
        let reached = rests.partition_point(|&inputs| history.passages(reader, inputs) <= passages);
        for &inputs in &rests[reached - 1..] {
            let (moment, _) = history.moment_after(inputs)?;
            if let Some(record) = moment.has_begun().then(|| moment.record_from_here()).flatten() {
                return Ok(record);
            }
        }
        Err(Error::conflict("this game has no position yet: finish the set-up first"))
    }
}
