//! The companion for a real table. The referee of [`play`](crate::play) runs the battle with no
//! board; this floor decides which of its enquiries are worth a player's time, puts them into
//! words, and keeps the battle between inputs. It holds no rule.

mod enquiries;
mod prompts;
mod reminders;
mod replay;
mod rolls;
mod roster;
mod screen;
mod shooting;
mod stored;

use sandtable_core::{Dice, Problem, Problems, Refusal, Rejection, Roller};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::replay::{Enquired, Entry, Moment, Sheet};
pub use self::screen::*;
use self::stored::Past;
use crate::model::{Decision, Draft, Setup, rules};
use crate::play::{Board, Correction, Finding, Frame, Position, Reply, Told};
use crate::show;

/// Between two draws of an order die. A barrage on two whole armies takes a few hundred.
const MOST_ENTRIES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Input {
    Reply(Reply),
    /// The companion makes the pending roll, or draws the die.
    RollForUs,
    Tell(Finding),
    Correct(Correction),
    Undo,
}

/// A battle on a real table. It is a series of actions, each from one order die to the next.
#[derive(Clone)]
pub struct Battle {
    setup: Setup,
    seed: u32,
    /// How many rolls the companion has made. Undo leaves it, so that new dice follow.
    throws: u32,
    /// The latest actions, oldest first.
    past: Vec<Past>,
    /// How things stood before this action, and what has been entered since.
    base: Sheet,
    entries: Vec<Entry>,
    now: Moment,
    /// Something that the players should know of the last input, or of opening the battle.
    notice: Option<Refusal>,
}

impl Battle {
    /// The scenario's terrain is dropped, since the players have their own.
    pub fn start(setup: Setup, seed: u32) -> Result<Battle, Problems> {
        let mut draft = Draft::from(setup);
        draft.table.features.clear();
        let setup = Setup::try_from(draft)?;
        let base = Sheet { position: Position::on_real_table(&setup), tallies: Vec::new() };
        let (now, _) = replay::as_far_as_it_goes(&setup, &base, &mut Vec::new());
        let (past, entries) = (Vec::new(), Vec::new());
        Ok(Battle { setup, seed, throws: 0, past, base, entries, now, notice: None })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn board(&self) -> Board<'_> {
        self.now.state.board(&self.setup)
    }

    pub fn title(&self) -> String {
        let forces = &self.setup.forces;
        format!("{} against {}", forces.a.name, forces.b.name)
    }

    pub fn summary(&self) -> String {
        format!("{}: {}", self.setup.title, show::progress(self.board()))
    }

    pub fn after(mut self, input: Input) -> Result<Battle, Rejection> {
        self.notice = None;
        if self.entries.len() >= MOST_ENTRIES && !matches!(input, Input::Undo) {
            let cause = format!("one action takes at most {MOST_ENTRIES} entries; undo some");
            return Err(Problem::new(cause).into());
        }
        match input {
            Input::Undo => self.undo()?,
            Input::Tell(finding) => self.tell(finding)?,
            Input::Correct(correction) => self.correct(correction)?,
            _ if self.now.enquiry.is_some() => return Err(not_asked().into()),
            Input::Reply(reply) => self.add(Entry::Reply(reply))?,
            Input::RollForUs => {
                let dice = self.pending_dice().ok_or_else(not_asked)?;
                let faces = Roller::new(self.seed.into(), self.throws.into()).roll(dice);
                self.throws = self.throws.wrapping_add(1);
                self.add(Entry::Thrown(faces.to_vec()))?;
            }
        }
        if self.now.is_at_rest() && !self.entries.is_empty() {
            self.close_action();
        }
        Ok(self)
    }

    fn pending_dice(&self) -> Option<&Dice> {
        match self.now.state.frames.last() {
            Some(Frame::Roll(roll, _)) => Some(&roll.dice),
            _ => None,
        }
    }

    fn add(&mut self, entry: Entry) -> Result<(), Refusal> {
        let entries = [&self.entries[..], &[entry]].concat();
        self.now = replay::settle(&self.setup, &self.base, &entries).map_err(|it| it.refusal)?;
        self.entries = entries;
        Ok(())
    }

    /// What is found may show that the last reply was not allowed, which is then taken back.
    fn tell(&mut self, finding: Finding) -> Result<(), Refusal> {
        let asked = self.now.enquiry.clone().filter(|it| it.enquiry.admits(self.board(), &finding));
        let Enquired { scene, enquiry, .. } = asked.ok_or_else(not_asked)?;
        self.entries.push(Entry::Told(Told { scene, enquiry, finding }));
        self.replay();
        Ok(())
    }

    /// If a reply has yet to come to its dice, the correction goes before it, and so changes them.
    fn correct(&mut self, correction: Correction) -> Result<(), Refusal> {
        let early = Entry::EarlierCorrection(correction);
        if self.now.enquiry.is_some() {
            return self.add(early);
        }
        let last = self.entries.iter().rfind(|entry| entry.is_in_its_turn());
        let is_declared = matches!(
            last,
            Some(Entry::Reply(
                Reply::Fire(..)
                    | Reply::Move(_)
                    | Reply::Decide(Decision::Order { .. } | Decision::Assault { .. })
            ))
        );
        if is_declared && self.pending_dice().is_some() && self.add(early).is_ok() {
            return Ok(());
        }
        self.add(Entry::Correction(correction))
    }

    fn undo(&mut self) -> Result<(), Problem> {
        if self.entries.is_empty() {
            let last = self.past.pop().ok_or_else(|| Problem::new("there is nothing to undo"))?;
            (self.base, self.entries) = last.reopen(&self.setup, &self.base)?;
        }
        self.entries.pop();
        self.replay();
        Ok(())
    }

    fn replay(&mut self) {
        (self.now, self.notice) =
            replay::as_far_as_it_goes(&self.setup, &self.base, &mut self.entries);
    }
}

fn not_asked() -> Refusal {
    Refusal { rule: rules::ORDER_BAG, reason: "That is not what is being asked now.".into() }
}
