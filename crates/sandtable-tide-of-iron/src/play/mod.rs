//! The flow of a game. A [`Board`] answers questions and checks decisions; a `Referee` carries
//! them out and works through the stack of [`Frame`]s until someone must decide or roll.

mod actions;
mod area_attack;
mod arranging;
mod assault;
mod board;
mod cards;
mod casualties;
mod combined_fire;
mod command_phase;
mod concealment;
mod course;
mod event;
mod fire;
mod frame;
mod loss_count;
mod movement;
mod op_fire;
mod position;
mod prohibitions;
mod rolls;
mod set_up;
mod shots;
mod specializations;
mod state;
mod status_phase;
mod victory;
mod view;

pub use actions::Activation;
pub use assault::Fight;
pub use board::Board;
pub use casualties::Losses;
pub use course::{CourseObserver, survey};
pub use event::*;
pub use frame::{DecisionPoint, Frame};
use frame::{PendingRoll, Task};
pub use loss_count::LOSS_SCALE;
pub use movement::{Mover, Progress, Steps};
pub use op_fire::Trigger;
pub use position::Position;
use sandtable_core::{Log, Pending, Reading, Refusal, Side};
pub use state::*;
pub use view::View;

use crate::model::rules::*;
use crate::model::{Decision, Setup};

/// A state being changed. Only [`decide`] and [`resolve`] make one for a real game.
struct Referee<'a> {
    setup: &'a Setup,
    state: &'a mut State,
    log: &'a mut Log<Event>,
}

/// Takes the pending decision, and plays on until someone must decide or roll.
pub fn decide(
    setup: &Setup,
    state: &mut State,
    decision: &Decision,
    log: &mut Log<Event>,
) -> Result<(), Refusal> {
    let mut referee = Referee { setup, state, log };
    referee.take(decision).map(|()| referee.run())
}

/// Takes the reading of the pending roll, and plays on likewise.
pub fn resolve(setup: &Setup, state: &mut State, reading: Reading, log: &mut Log<Event>) {
    Referee { setup, state, log }.resolve(reading);
}

impl Board<'_> {
    #[inline]
    pub fn pending(self) -> Pending {
        match (self.state.stack.last(), self.state.phase) {
            (Some(Frame::Roll(rolling)), _) => Pending::Roll(self.roll_for(rolling)),
            (_, Phase::Over(winner)) => Pending::Over(winner),
            _ => Pending::Decision(self.question().expect("a game waits for something").0),
        }
    }

    /// The side that is to decide, if one is, and what it is asked.
    #[inline]
    pub fn question(self) -> Option<(Side, DecisionPoint)> {
        match (self.state.stack.last(), self.state.phase) {
            (Some(&Frame::Ask(side, question)), _) => Some((side, question)),
            (None, Phase::SetUp(side)) => Some((side, DecisionPoint::SetUp)),
            (None, Phase::Action { side, .. }) => Some((side, DecisionPoint::Action)),
            _ => None,
        }
    }

    /// Whether the pending decision could be `decision`, and if not, why.
    pub fn allows(self, decision: &Decision) -> Result<(), Refusal> {
        Referee { setup: self.setup, state: &mut self.state.clone(), log: &mut Log::off() }
            .take(decision)
    }
}

impl Referee<'_> {
    fn board(&self) -> Board<'_> {
        Board { setup: self.setup, state: self.state }
    }

    /// Each arm checks the decision in full before it changes anything.
    fn take(&mut self, decision: &Decision) -> Result<(), Refusal> {
        use {Decision as D, DecisionPoint as Q};
        let Some((side, question)) = self.board().question() else {
            return ROUND.refuse("There is nothing to decide.");
        };
        match (question, decision) {
            (_, D::Orders { units, order }) => self.give_orders(side, units, *order),
            (Q::SetUp, D::Arrange(deployment)) => self.arrange(side, deployment),
            (Q::SetUp, D::Deploy(deployment)) => self.deploy(side, deployment),
            (Q::Action, _) => self.act(side, decision),
            (Q::MoveOn, D::Move { unit, action, route }) => self.move_on(*unit, *action, route),
            (Q::MoveOn, D::Done) => self.stop_here(),
            (Q::Shoot, D::Fire(shot)) => self.fire_after_moving(shot),
            (Q::ExtraShot { firer, hex }, D::Fire(shot)) => {
                self.aim_extra_shot(firer.unit, hex, shot)
            }
            (Q::Assault, D::Assault { unit, hex, support }) => {
                self.assault_after_moving(*unit, *hex, support)
            }
            (Q::Shoot | Q::Assault | Q::Transfers, D::Done) => {
                self.answered();
                Ok(())
            }
            (Q::OpFire(trigger), D::OpFire(shot)) => self.op_fire(side, trigger, shot),
            (Q::OpFire(trigger), D::HoldFire(hold)) => self.hold_fire(trigger, *hold),
            (Q::Hits(losses), D::TakeHits(hits)) => self.take_hits(side, losses, hits),
            (Q::Permission(losses, vehicle), D::Permit(given)) => {
                self.permit(losses, vehicle, *given)
            }
            (Q::Reveal, D::Reveal(units)) => self.reveal_defenders(side, units),
            (Q::Retreat(unit), D::Retreat(hex)) => self.choose_retreat(unit, *hex),
            (Q::Occupy, D::Occupy(units)) => self.occupy(units),
            (Q::Target(card), D::CallFire(hex)) => self.call_fire(side, card, *hex),
            (Q::Spend, D::Play { card, unit }) => self.play_card(side, card, *unit),
            (Q::Spend, D::Bid(points)) => self.bid(side, *points),
            (Q::Deck, D::Draw { deck }) => self.choose_deck(side, deck),
            (Q::Overwatch, D::Overwatch(units)) => self.place_in_op_fire_mode(side, units),
            (Q::Transfers, D::Transfer { from, to, figure, exchange }) => {
                self.transfer(side, (*from, *to), *figure, *exchange)
            }
            (Q::Reinforce, D::Reinforce { unit, hex, facing }) => {
                self.reinforce(side, *unit, *hex, *facing)
            }
            _ => question.rule().refuse("That is not what is being asked."),
        }
    }

    /// Removes the question that has just been answered.
    fn answered(&mut self) {
        self.state.stack.pop();
    }

    fn ask(&mut self, side: Side, question: DecisionPoint) {
        self.state.stack.push(Frame::Ask(side, question));
    }

    fn roll(&mut self, rolling: PendingRoll) {
        self.state.stack.push(Frame::Roll(rolling));
    }

    /// Has `tasks` done in order, ahead of everything that is already waiting.
    fn then<const N: usize>(&mut self, tasks: [Task; N]) {
        self.state.stack.extend(tasks.iter().rev().map(|&task| Frame::Do(task)));
    }

    fn run(&mut self) {
        while let Some(&Frame::Do(task)) = self.state.stack.last() {
            self.state.stack.pop();
            self.perform(task);
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::NextStep => self.next_step(),
            Task::Mines(unit) => self.spring_mines(unit),
            Task::OfferOpFire(trigger) => self.offer_op_fire(trigger),
            Task::AfterOpFire { before, ambushed } => self.after_op_fire(before, ambushed),
            Task::RapidFire(unit) => self.after_rapid_fire(unit),
            Task::OfferMove => self.offer_move(),
            Task::EndMove => self.end_move(),
            Task::ExtraShot { firer, hex, attack } => self.extra_shot(firer, hex, attack),
            Task::ExtraMortar { unit, hex, attack } => self.extra_mortar(unit, hex, attack),
            Task::Shell { side, card, hex } => self.shell(side, card, hex),
            Task::ShareOut(side, losses) => self.share_out(side, losses),
            Task::OfferReveal => self.offer_reveal(),
            Task::Fight => self.start_fight(),
            Task::RollArmour => self.roll_armour(),
            Task::Retreat(unit) => self.offer_retreat(unit),
            Task::OfferHex => self.offer_hex(),
            Task::EndAssault => self.end_assault(),
            Task::EndAction => self.end_action(),
            Task::NextAction => self.next_action(),
            Task::OfferSpending(side) => self.offer_spending(side),
            Task::SettleInitiative => self.settle_initiative(),
            Task::Draw(side) => self.offer_draw(side),
            Task::Recover => self.recover(),
            Task::OfferOverwatch(side) => self.offer_overwatch(side),
            Task::OfferTransfers(side) => self.offer_transfers(side),
            Task::OfferReinforcements(side) => self.offer_reinforcements(side),
            Task::NextRound => self.next_round(),
        }
    }
}
