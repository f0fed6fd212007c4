//! The flow of a game. Each chapter of the rulebook has a module of its name. In it, methods on
//! [`Board`] say what is allowed, and methods on the private `Referee` carry it out.
//!
//! Frames are a stack, so a step that schedules several others pushes the last one first. A method
//! that takes a decision makes all its checks before it changes anything.

mod arranging;
mod assault;
mod board;
mod buildings;
mod course;
mod deployment;
mod frame;
mod ledger;
mod loss_count;
mod measuring;
mod morale;
mod movement;
mod observers;
mod orders;
mod real_table;
mod shooting;
mod sight;
mod state;
mod transport;
mod turn;
mod victory;
mod view;
mod witness;

use sandtable_core::{Dice, Log, Problem, Reading, Refusal, Roll, Rule, Side};

pub use self::assault::{ACROSS_AN_OBSTACLE, CONTACT};
pub use self::board::Board;
pub use self::buildings::ENTERING_RANGE;
pub use self::course::{CourseObserver, survey};
pub use self::deployment::{OBJECTIVES_APART, OBJECTIVES_FROM_EDGE, Zone};
pub use self::frame::{DecisionPoint, Frame, Marker, PendingRoll, Running, Task};
pub use self::ledger::UnitLedger;
pub use self::loss_count::{LOSS_SCALE, loss_count};
pub use self::movement::{
    Course, Gait, Gate, Ground, Hindrance, Journey, LATTICE, Pace, Passage, Purpose, Rates, Refuge,
    SPACING, STEPS, Trip, is_chain, links, overlaps,
};
pub use self::observers::{Raid, STRAFING_RANGE, USUAL_BARRAGE_RADIUS};
pub use self::orders::{ENEMY_IS_NEAR, Group};
pub use self::real_table::{
    Condition, Correction, Crowd, Engagement, Enquiry, Finding, Outcome, RealTable, Reply, Told,
    readings,
};
pub use self::shooting::{FirePlan, STRAY_SMOKE, Stance, Template};
pub use self::sight::{Sighting, Sightlines};
pub use self::state::{
    Bodies, Cloud, Footprint, GUN_RADIUS, MAN_RADIUS, Model, Objective, Place, Position, Ranging,
    Ruin, State, Strike, StrikeAim, Unit,
};
use self::state::{Editing, Traced};
pub use self::transport::{BOARDING_RANGE, LIMBERING_RANGE};
pub use self::turn::draw_from;
pub use self::victory::MARKER_REACH;
pub use self::view::{View, has_secrets};
use crate::model::{Decision, Event, Setup, UnitId};

struct Referee<'a> {
    setup: &'a Setup,
    state: &'a mut State,
    log: &'a mut Log<Event>,
}

pub fn start(setup: &Setup) -> State {
    let mut state = State { position: Position::new(setup), frames: Vec::new() };
    Referee { setup, state: &mut state, log: &mut Log::off() }.begin();
    state
}

/// Continues from a stored position, which is checked first.
pub fn restore(setup: &Setup, position: Position) -> Result<State, Problem> {
    // It may have been measured under another set-up.
    let position = Position { units: position.units.to_vec().into(), ..position };
    position.check(setup)?;
    let frames = position.winner.is_none().then_some(Frame::Do(Task::Draw)).into_iter().collect();
    let mut state = State { position, frames };
    Referee { setup, state: &mut state, log: &mut Log::off() }.advance();
    Ok(state)
}

/// Takes the pending decision, and plays on until someone must decide or roll.
pub fn decide(
    setup: &Setup,
    state: &mut State,
    decision: &Decision,
    log: &mut Log<Event>,
) -> Result<(), Refusal> {
    let mut referee = Referee { setup, state, log };
    let Some(Frame::Ask(side, question)) = referee.state.frames.pop() else {
        unreachable!("the protocol passes on a decision only when one is pending");
    };
    if let Decision::ChooseCasualties(chooses) = *decision {
        referee.state.position.chooses_casualties[side] = chooses;
        referee.ask(side, question);
        return Ok(());
    }
    let result = referee.answer(side, &question, decision);
    match result {
        Ok(()) => referee.advance(),
        Err(_) => referee.ask(side, question),
    }
    result
}

/// Takes the reading of the pending roll, and plays on likewise.
pub fn resolve(setup: &Setup, state: &mut State, reading: Reading, log: &mut Log<Event>) {
    let Some(Frame::Roll(_, chance)) = state.frames.pop() else {
        unreachable!("the protocol passes on a roll only when one is pending");
    };
    let mut referee = Referee { setup, state, log };
    referee.read(chance, reading);
    referee.advance();
}

impl Referee<'_> {
    fn board(&self) -> Board<'_> {
        self.state.board(self.setup)
    }

    fn unit_mut(&mut self, unit: UnitId) -> Editing<'_> {
        self.state.position.units.edit(unit.index())
    }

    fn side(&self, unit: UnitId) -> Side {
        self.setup.profile(unit).side
    }

    fn push(&mut self, task: Task) {
        self.state.frames.push(Frame::Do(task));
    }

    /// Schedules `tasks` to be done in the order given.
    fn push_all(&mut self, tasks: Vec<Task>) {
        self.state.frames.extend(tasks.into_iter().rev().map(Frame::Do));
    }

    fn ask(&mut self, side: Side, question: DecisionPoint) {
        self.state.frames.push(Frame::Ask(side, question));
    }

    fn wait_for(&mut self, roll: Roll, chance: PendingRoll) {
        self.state.frames.push(Frame::Roll(roll, chance));
    }

    fn roll(
        &mut self,
        purpose: &'static str,
        side: impl Into<Option<Side>>,
        dice: Dice,
        chance: PendingRoll,
    ) {
        self.wait_for(Roll::new(purpose, side, dice), chance);
    }

    fn count_once_each(&mut self, rules: &[Rule]) {
        let firsts = rules.iter().enumerate().filter(|(index, it)| !rules[..*index].contains(it));
        firsts.for_each(|(_, &rule)| self.log.count(rule));
    }

    /// Does tasks until a decision or a roll is needed, or the game is over.
    fn advance(&mut self) {
        let is_task = |frame: &mut Frame| matches!(frame, Frame::Do(_));
        while let Some(Frame::Do(task)) = self.state.frames.pop_if(is_task) {
            self.carry_out(task);
        }
    }
}

/// One die that must show `need` or more.
fn one_die(need: u8) -> Dice {
    Dice::Successes { dice: 1, need }
}

/// Whether no item appears twice.
fn all_different<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    items
        .clone()
        .enumerate()
        .all(|(index, item)| !items.clone().take(index).any(|other| other == item))
}
