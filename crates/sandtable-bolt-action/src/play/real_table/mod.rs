//! A battle on a real table, where the referee has no board. It follows every rule as usual, but
//! what it would measure is an [`Enquiry`] of the players, and they say how each move came out.
//!
//! Every model stands at one point. A rule that looks at where things are must therefore turn to
//! [`Board::real_table`] first.

mod corrections;
mod enquiry;
mod findings;
mod fire;
mod moves;

use sandtable_core::scoring::Deed;
use sandtable_core::{BySide, Dice, Entry, Log, Reading, Refusal, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::corrections::{Condition, Correction};
pub use self::enquiry::{Crowd, Enquiry, Finding};
pub use self::findings::{RealTable, Told};
pub use self::fire::Engagement;
pub use self::moves::Outcome;
use crate::model::{Decision, Event, Kind, Muster, Order, Point, Setup, UnitId, rules};
use crate::play::{
    Board, DecisionPoint, Frame, Objective, PendingRoll, Place, Position, Referee, State, Task,
};

/// What the players say when the referee waits for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Reply {
    /// The table is set up, or the score is right.
    Proceed,
    Roll(Reading),
    /// Any decision that names no point of the table.
    Decide(Decision),
    Move(Outcome),
    Escape(Order),
    Fire(UnitId, Vec<Engagement>),
    /// Drops the rest of what is in progress, which the players have settled for themselves.
    Abandon,
}

impl Position {
    /// Before the first turn, with every unit on the table or else in the mission's first wave.
    pub fn on_real_table(setup: &Setup) -> Position {
        let mut position = Position::new(setup);
        for side in Side::BOTH {
            let none_held = Muster { reserves: Vec::new(), aboard: Vec::new() };
            if let Ok(mustered) = (Board { setup, position: &position }).mustered(side, &none_held)
            {
                position = mustered;
            }
        }
        let deployed = position.units.iter_mut().filter(|unit| unit.place != Place::FirstWave);
        deployed.for_each(|unit| unit.place = Place::Table);
        position.chooses_casualties = BySide::from_fn(|_| true);
        let base = |side| Objective {
            holder: Some(side),
            kind: Some(Deed::Base),
            ..Objective::at(Point::default())
        };
        let has_bases = setup.victory().rewards(Deed::Base);
        position.objectives.extend(Side::BOTH.map(base).into_iter().filter(|_| has_bases));
        position
    }
}

impl State {
    /// Goes on from `position`, in which nothing is in progress.
    pub fn on_real_table(
        setup: &Setup,
        position: Position,
        table: RealTable,
        log: &mut Log<Event>,
    ) -> State {
        let [a, b] = Side::BOTH.map(Task::Bombard);
        let tasks = match (position.winner, position.turn) {
            (Some(_), _) => vec![],
            (None, 0) => vec![Task::DeployNext, a, b, Task::NewTurn],
            (None, _) => vec![Task::Draw],
        };
        let position = Position { real_table: Some(Box::new(table)), ..position };
        let mut state = State { position, frames: Vec::new() };
        let mut referee = Referee { setup, state: &mut state, log };
        referee.push_all(tasks);
        referee.advance_on_real_table();
        state
    }

    /// Takes `reply`, and plays on until the players are needed. A refusal may leave it half taken.
    pub fn reply(
        &mut self,
        setup: &Setup,
        reply: &Reply,
        log: &mut Log<Event>,
    ) -> Result<(), Refusal> {
        let mut referee = Referee { setup, state: self, log };
        referee.take_reply(reply)?;
        referee.advance_on_real_table();
        Ok(())
    }

    /// The first thing that would be reported if the pending roll gave `reading`.
    pub fn foresee(&self, setup: &Setup, reading: Reading) -> Option<Entry<Event>> {
        let (mut state, mut log) = (self.clone(), Log::full());
        Referee { setup, state: &mut state, log: &mut log }
            .take_reply(&Reply::Roll(reading))
            .ok()?;
        log.entries.into_iter().next()
    }

    pub fn is_being_set_up(&self) -> bool {
        self.frames.last() == Some(&Frame::Do(Task::DeployNext))
    }

    /// Whether there is an action that [`Reply::Abandon`] would drop.
    pub fn can_abandon(&self) -> bool {
        matches!(self.frames[..], [Frame::Do(Task::Draw), _, ..])
    }
}

impl Referee<'_> {
    fn table_mut(&mut self) -> &mut RealTable {
        self.state.position.real_table.get_or_insert_default()
    }

    fn take_reply(&mut self, reply: &Reply) -> Result<(), Refusal> {
        use DecisionPoint as Q;
        let can_abandon = self.state.can_abandon();
        match (self.state.frames.pop(), reply) {
            (_, Reply::Abandon) if can_abandon => {
                self.state.frames.truncate(1);
                self.state.position.units.iter_mut().for_each(|unit| unit.snapped = false);
            }
            (Some(Frame::Do(Task::DeployNext)), Reply::Proceed) => {}
            (Some(Frame::Do(task)), Reply::Proceed) => self.carry_out(task),
            (Some(Frame::Roll(roll, chance)), &Reply::Roll(reading)) => {
                let is_possible = readings(&roll.dice).contains(&reading);
                rules::ORDER_BAG.require(is_possible, "The dice cannot have shown that.")?;
                self.read(chance, reading);
            }
            (Some(Frame::Ask(_, Q::Move(trip))), &Reply::Move(outcome)) => {
                self.moved(trip, outcome)?
            }
            (Some(Frame::Ask(_, question)), &Reply::Escape(order)) => {
                self.set_off_to_escape(&question, order)?
            }
            (Some(Frame::Ask(_, question)), Reply::Fire(unit, engagements)) => {
                self.fire_as_told(&question, *unit, engagements)?
            }
            (Some(Frame::Ask(_, Q::FriendlyFire(unit))), Reply::Decide(Decision::Pass)) => {
                self.go_down(unit, rules::FUBAR)
            }
            (Some(Frame::Ask(side, question)), Reply::Decide(decision))
                if needs_no_board(&question, decision) =>
            {
                if matches!(question, Q::Order(_)) {
                    self.table_mut().next_scene();
                }
                self.answer(side, &question, decision)?
            }
            _ => return not_asked(),
        }
        Ok(())
    }

    /// Does tasks, and takes the decisions that leave the players nothing to say.
    fn advance_on_real_table(&mut self) {
        while let Some(frame) = self.state.frames.pop() {
            if let Some(waiting) = self.step(frame) {
                return self.state.frames.push(waiting);
            }
        }
    }

    /// Returns `frame` if it waits for the players. A correction may have left it with no point.
    fn step(&mut self, frame: Frame) -> Option<Frame> {
        use DecisionPoint as Q;
        let board = self.board();
        match frame {
            Frame::Do(Task::DeployNext) => return Some(frame),
            Frame::Do(Task::EndOfTurn) if board.has_tallies() => return Some(frame),
            Frame::Do(task) => self.carry_out(task),
            Frame::Ask(side, Q::Order(group))
                if board.orderable(side, group.as_ref()).is_empty() =>
            {
                self.push_all(group.map(Task::Group).into_iter().collect())
            }
            Frame::Ask(_, Q::Move(trip)) if board.is_halted(trip.unit) => {}
            Frame::Ask(_, Q::Shoot { unit, .. }) if !board.is_fielded(unit) => {}
            Frame::Roll(_, PendingRoll::Fuel { unit, battery })
                if board.weapon_of(unit, battery).is_none() => {}
            Frame::Ask(_, Q::React { target, .. }) => match board.declared_reaction(target) {
                None => return Some(frame),
                Some(true) => drop(self.react_down(target)),
                Some(false) => {}
            },
            Frame::Ask(_, Q::Casualties { unit, count, .. })
                if count >= board.men(unit) || !board.is_in_play(unit) =>
            {
                self.take_casualties(unit, count)
            }
            Frame::Ask(_, Q::Casualties { unit, count, by_firer: false })
                if board.has_only_one_sort_to_lose(unit) =>
            {
                let men = board.usual_casualties(unit, count);
                self.remove_men(unit, &men, rules::CASUALTIES);
            }
            _ => return Some(frame),
        }
        None
    }
}

impl Board<'_> {
    fn is_halted(self, unit: UnitId) -> bool {
        let is_stunned = self.kind(unit) == Kind::Vehicle && self.order(unit) == Some(Order::Down);
        is_stunned || !self.is_in_play(unit)
    }

    /// Whether all of the unit's men are alike, but for the leader, who is lost last.
    fn has_only_one_sort_to_lose(self, unit: UnitId) -> bool {
        let men = &self.profile(unit).men;
        let led = self.unit(unit).models.iter().filter_map(|model| {
            model.man.filter(|&man| man > 0).map(|man| (&men[usize::from(man)], model.spent))
        });
        led.clone().zip(led.skip(1)).all(|(one, next)| one == next)
    }
}

/// Every reading that `dice` can give.
pub fn readings(dice: &Dice) -> Vec<Reading> {
    match *dice {
        Dice::Successes { dice, .. } | Dice::Rerolled { dice, .. } => (0..=dice).collect(),
        Dice::Sum { dice } => (dice..=6 * dice).collect(),
        Dice::Highest { .. } | Dice::Face => (1..=6).collect(),
        Dice::Draw { ref piles } => {
            (0..).zip(piles).filter(|it| *it.1 > 0).map(|it| it.0).collect()
        }
    }
}

fn needs_no_board(question: &DecisionPoint, decision: &Decision) -> bool {
    use {Decision as D, DecisionPoint as Q};
    match decision {
        _ if matches!(question, Q::Move(_) | Q::FriendlyFire(_)) => false,
        D::Barrage { at, .. } | D::Smoke(at) => *at == Point::default(),
        D::Order { .. } | D::Assault { .. } | D::Snap(_) | D::Load(_) | D::Pick(_) => true,
        D::Down | D::Remove(_) | D::Keep(_) | D::Accept | D::Pass => true,
        _ => false,
    }
}

fn not_asked<T>() -> Result<T, Refusal> {
    rules::ORDER_BAG.refuse("That is not what the game is asking for now.")
}
