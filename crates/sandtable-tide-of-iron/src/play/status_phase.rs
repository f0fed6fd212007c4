//! The Status Phase (TOI-STA-1, 2).

use sandtable_core::{BySide, Refusal, Side};

use super::{Board, DecisionPoint, Event, Fate, Phase, Pile, Recovery, Referee, Task};
use crate::model::rules::*;
use crate::model::{
    Condition, Decision, Direction, Figure, Figures, Hex, Place, Status, Unit, UnitId,
};

impl<'a> Board<'a> {
    pub fn overwatch_candidates(self, side: Side) -> impl Iterator<Item = &'a Unit> {
        self.standing(side).filter(move |unit| self.check_op_fire_mode(unit).is_ok())
    }

    /// The figures that the two squads would have after a transfer.
    fn check_transfer(
        self,
        from: &Unit,
        to: &Unit,
        figure: Figure,
        exchange: Option<Figure>,
    ) -> Result<[Figures; 2], Refusal> {
        TRANSFERS
            .require(from.id != to.id && from.hex == to.hex, "The two squads must share a hex.")?;
        TRANSFERS.require(
            can_transfer(from) && can_transfer(to),
            "A specialized, suppressed, concealed or carried squad cannot transfer.",
        )?;
        TRANSFERS.require(exchange != Some(figure), "That would change nothing.")?;
        let (giver, taker) = (from.kind.figures().without(figure), to.kind.figures());
        let after = match exchange {
            Some(back) => giver.map(|giver| giver.with(back)).zip(taker.without(back)),
            None => giver.zip(Some(taker)),
        };
        let Some((giver, taker)) = after else {
            return TRANSFERS.refuse("The squad has no such figure.");
        };
        let after = [giver, taker.with(figure)];
        let nation = self.setup.forces[from.side].nation;
        after.iter().try_for_each(|&figures| self.rules().check_holes(nation, figures))?;
        Ok(after)
    }

    /// Every transfer open to `side`. An exchange is listed one way round only.
    pub fn transfers(self, side: Side) -> impl Iterator<Item = Decision> {
        self.transfer_pairs(side).flat_map(move |(from, to)| {
            let back = to.kind.figures().kinds().filter(move |_| from.id < to.id).map(Some);
            let mut open = Vec::new();
            for figure in from.kind.figures().kinds() {
                for exchange in back.clone().chain([None]) {
                    if self.check_transfer(from, to, figure, exchange).is_ok() {
                        open.push(Decision::Transfer {
                            from: from.id,
                            to: to.id,
                            figure,
                            exchange,
                        });
                    }
                }
            }
            open
        })
    }

    /// Each two of `side`'s squads that are fit for a transfer and share a hex, both ways round.
    fn transfer_pairs(self, side: Side) -> impl Iterator<Item = (&'a Unit, &'a Unit)> {
        let units = self.force(side);
        units.iter().filter(|from| can_transfer(from)).flat_map(move |from| {
            let suits =
                move |to: &&Unit| to.hex == from.hex && to.id != from.id && can_transfer(to);
            units.iter().filter(suits).map(move |to| (from, to))
        })
    }

    fn check_arrival(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
        let entry = &self.setup.roster[unit.id.index()];
        let due = unit.place == Place::Waiting
            && entry.round.is_some_and(|round| round <= self.state.round + 1);
        STATUS_PHASE.require(due, "That unit is not due.")?;

        self.layout().check_place(&Unit { place: Place::Open, hex, ..*unit })
    }

    /// Each reinforcement that is due, with each hex where it could arrive.
    pub fn arrivals(self, side: Side) -> impl Iterator<Item = (UnitId, Hex)> {
        let roster = self.setup.roster_of(side);
        let entries = roster.flat_map(|(id, it)| it.enters.iter().map(move |&hex| (id, hex)));
        entries.filter(move |&(id, hex)| self.check_arrival(self.unit(id), hex).is_ok())
    }
}

fn can_transfer(unit: &Unit) -> bool {
    let plain_squad = !unit.kind.is_vehicle() && unit.kind.specialization().is_none();
    plain_squad && unit.stands() && unit.condition == Condition::Ready && !unit.concealed
}

impl Referee<'_> {
    pub(super) fn start_status_phase(&mut self) {
        self.state.phase = Phase::Status;
        self.log.tell(STATUS_PHASE, || Event::StatusPhase);
        let (first, second) = (self.state.initiative, !self.state.initiative);
        self.then([
            Task::Draw(first),
            Task::Draw(second),
            Task::Recover,
            Task::OfferOverwatch(first),
            Task::OfferOverwatch(second),
            Task::OfferTransfers(first),
            Task::OfferTransfers(second),
            Task::OfferReinforcements(first),
            Task::OfferReinforcements(second),
            Task::NextRound,
        ]);
    }

    pub(super) fn recover(&mut self) {
        for index in 0..self.state.units.len() {
            let unit = self.state.units[index];
            self.state[unit.id].status = Status::Fresh;
            if !unit.is_on_map() || !unit.condition.is_suppressed() {
                continue;
            }
            let (condition, rule, by) = match unit.condition {
                Condition::Pinned => (Condition::Ready, STATUS_PHASE, Recovery::Time),
                _ if self.board().fighter(&unit).officer => {
                    (Condition::Ready, OFFICER, Recovery::Officer)
                }
                _ => (Condition::Pinned, STATUS_PHASE, Recovery::Time),
            };
            self.state[unit.id].condition = condition;
            self.log.tell(rule, || Event::Recovered { target: unit.id, condition, by });
        }
        let round = self.state.round;
        for smoke in self.state.smoke.iter().filter(|smoke| smoke.until <= round) {
            self.log.tell(SMOKE, || Event::SmokeLifts { hex: smoke.hex });
        }
        self.state.smoke.retain(|smoke| smoke.until > round);
        for card in self.state.cards.iter_mut().filter(|card| card.pile == Pile::NextRound) {
            card.pile = Pile::Hand;
        }
    }

    pub(super) fn offer_overwatch(&mut self, side: Side) {
        if self.board().overwatch_candidates(side).next().is_some() {
            self.ask(side, DecisionPoint::Overwatch);
        }
    }

    pub(super) fn place_in_op_fire_mode(
        &mut self,
        side: Side,
        ids: &[UnitId],
    ) -> Result<(), Refusal> {
        let board = self.board();
        board.units_of(side, ids.iter().copied())?;
        ids.iter().try_for_each(|&id| board.check_op_fire_mode(board.unit(id)))?;
        self.answered();
        for &id in ids {
            self.state[id].status = Status::OpFire;
            self.log.tell(STATUS_PHASE, || Event::OpFireMode { actor: id, on: true });
        }
        Ok(())
    }

    pub(super) fn offer_transfers(&mut self, side: Side) {
        if self.board().transfers(side).next().is_some() {
            self.ask(side, DecisionPoint::Transfers);
        }
    }

    pub(super) fn transfer(
        &mut self,
        side: Side,
        (from, to): (UnitId, UnitId),
        figure: Figure,
        exchange: Option<Figure>,
    ) -> Result<(), Refusal> {
        let board = self.board();
        let [giver, taker] = board.check_transfer(
            board.unit_of(side, from)?,
            board.unit_of(side, to)?,
            figure,
            exchange,
        )?;
        self.answered();
        self.log.tell(TRANSFERS, || Event::Transfer { actor: from, target: to, figure });
        if let Some(figure) = exchange {
            self.log.tell(TRANSFERS, || Event::Transfer { actor: to, target: from, figure });
        }
        for (id, figures) in [(from, giver), (to, taker)] {
            self.state[id].set_figures(figures);
            if figures.has_only_mortars() {
                self.state[id].status = Status::Fresh;
            }
        }
        if giver.is_empty() {
            self.remove(from, SQUADS, Fate::Disbanded);
        }
        self.then([Task::OfferTransfers(side)]);
        Ok(())
    }

    pub(super) fn offer_reinforcements(&mut self, side: Side) {
        if self.board().arrivals(side).next().is_some() {
            self.ask(side, DecisionPoint::Reinforce);
        }
    }

    pub(super) fn reinforce(
        &mut self,
        side: Side,
        id: UnitId,
        hex: Hex,
        facing: Direction,
    ) -> Result<(), Refusal> {
        let Some(unit) = self.state.units.get(id.index()).filter(|unit| unit.side == side) else {
            return STATUS_PHASE.refuse("The side has no such unit.");
        };
        STATUS_PHASE.require(
            self.setup.roster[id.index()].enters.contains(&hex),
            "It does not arrive there.",
        )?;
        self.board().check_arrival(unit, hex)?;
        self.answered();
        for (passenger, entry) in self.setup.roster_of(side) {
            if entry.aboard == Some(id) && self.state[passenger].place == Place::Waiting {
                self.state[passenger].place = Place::Aboard(id);
            }
        }
        self.state[id].facing = facing;
        self.put(id, hex);
        self.log.tell(STATUS_PHASE, || Event::Arrive { actor: id, hex });
        self.then([Task::OfferReinforcements(side)]);
        Ok(())
    }

    pub(super) fn next_round(&mut self) {
        self.reveal_the_exposed();
        self.state.round += 1;
        self.state.finished = BySide::default();
        let (round, initiative) = (self.state.round, self.state.initiative);
        self.log.tell(ROUND, || Event::Round { round, initiative });
        self.start_turn(initiative);
    }
}
