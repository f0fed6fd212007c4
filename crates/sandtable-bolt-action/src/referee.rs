//! Runs the stack of [frames](crate::frame). Each rule lives in the file named for it.
//!
//! Frames are a stack, so a step that schedules several others pushes the last one first. A method
//! that takes a decision makes all its checks before it changes anything.

use sandtable_core::{Dice, Log, Reading, Refusal, Roll, Side};

use crate::decision::Decision;
use crate::event::Event;
use crate::field::Field;
use crate::frame::{Chance, Frame, Question, Task};
use crate::setup::{Setup, UnitId};
use crate::state::{State, Unit};

pub struct Referee<'a> {
    pub setup: &'a Setup,
    pub state: &'a mut State,
    pub log: &'a mut Log<Event>,
}

impl Referee<'_> {
    pub fn field(&self) -> Field<'_> {
        Field { setup: self.setup, position: &self.state.position }
    }

    pub fn unit_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.state.position.units[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.setup.profile(unit).side
    }

    pub fn push(&mut self, task: Task) {
        self.state.frames.push(Frame::Do(task));
    }

    /// Schedules `tasks` to be done in the order given.
    pub fn push_all(&mut self, tasks: Vec<Task>) {
        self.state.frames.extend(tasks.into_iter().rev().map(Frame::Do));
    }

    pub fn ask(&mut self, side: Side, question: Question) {
        self.state.frames.push(Frame::Ask(side, question));
    }

    pub fn wait_for(&mut self, roll: Roll, chance: Chance) {
        self.state.frames.push(Frame::Roll(roll, chance));
    }

    pub fn roll(
        &mut self,
        purpose: &'static str,
        side: impl Into<Option<Side>>,
        dice: Dice,
        chance: Chance,
    ) {
        self.wait_for(Roll::new(purpose, side, dice), chance);
    }

    /// Does tasks until a decision or a roll is needed, or the game is over.
    pub fn advance(&mut self) {
        let is_task = |frame: &mut Frame| matches!(frame, Frame::Do(_));
        while let Some(Frame::Do(task)) = self.state.frames.pop_if(is_task) {
            self.carry_out(task);
        }
    }

    pub fn decide(&mut self, decision: &Decision) -> Result<(), Refusal> {
        let Some(Frame::Ask(side, question)) = self.state.frames.pop() else {
            unreachable!("the protocol passes on a decision only when one is pending");
        };
        if let Decision::ChooseCasualties(chooses) = *decision {
            self.state.position.chooses_casualties[side] = chooses;
            self.ask(side, question);
            return Ok(());
        }
        let result = self.answer(side, &question, decision);
        match result {
            Ok(()) => self.advance(),
            Err(_) => self.ask(side, question),
        }
        result
    }

    pub fn resolve(&mut self, reading: Reading) {
        let Some(Frame::Roll(_, chance)) = self.state.frames.pop() else {
            unreachable!("the protocol passes on a roll only when one is pending");
        };
        self.read(chance, reading);
        self.advance();
    }
}

/// One die that must show `need` or more.
pub fn one_die(need: u8) -> Dice {
    Dice::Successes { dice: 1, need }
}

/// Whether no item appears twice.
pub fn all_different<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    items
        .clone()
        .enumerate()
        .all(|(index, item)| !items.clone().take(index).any(|other| other == item))
}
