//! Scoring and the end of the game (TOI-WIN-1, TOI-WIN-2).

use sandtable_core::scoring::{self, Award, Deed, TieBreak, ahead};
use sandtable_core::{BySide, Side, Winner};

use super::{Board, Event, Phase, Referee, WinReason};
use crate::model::rules::*;
use crate::model::{Hex, Place, Status, Unit, UnitSet};

impl Board<'_> {
    /// The victory points paid so far, and those that count as things stand.
    pub fn score(self) -> BySide<u16> {
        if let (Phase::Over(_), Some(score)) = (self.state.phase, self.sudden_death()) {
            return score;
        }
        let now = scoring::standing(&self.setup.awards, |award, side| self.count(award, side));
        BySide::from_fn(|side| now[side].saturating_add(self.state.points[side].victory))
    }

    /// How many times `side` meets `award`, as things stand.
    pub fn count(self, award: &Award<Vec<Hex>>, side: Side) -> usize {
        let area = self.setup.area(award, side);
        let inside = |side| {
            let is_inside = |it: &&Unit| it.is_on_map() && area.binary_search(&it.hex).is_ok();
            self.force(side).iter().filter(is_inside).count()
        };
        match award.deed {
            Deed::Objective => self.objectives_of(side).count(),
            Deed::Area => (inside(side) > 0 && inside(!side) == 0).into(),
            Deed::UnitInArea => inside(side),
            Deed::Kill => self.number_at(!side, Place::Lost),
            Deed::Exit => self.number_at(side, Place::Left),
            Deed::Base | Deed::Marker => 0,
        }
    }

    fn number_at(self, side: Side, place: Place) -> usize {
        self.force(side).iter().filter(|unit| unit.place == place).count()
    }

    /// The winner and how it won, if the game ends in this Command Phase.
    pub(super) fn verdict(self) -> Option<(Side, WinReason)> {
        let (scenario, victory) = (&self.setup.scenario, &self.setup.scenario.victory);
        let (defender, last) = (scenario.defender, self.state.round >= scenario.rounds);
        let keys = self.objectives_of(!defender).filter(|objective| objective.key).count();
        let score = self.score();
        if victory.hold.is_some_and(|needed| keys >= needed.into()) && (last || victory.at_once) {
            Some((!defender, WinReason::ObjectivesTaken))
        } else if let Some(score) = self.sudden_death() {
            Some(self.on_points(score, 1))
        } else if victory.is_by_keys() {
            last.then_some((defender, WinReason::ObjectivesDenied))
        } else {
            last.then(|| self.on_points(score, victory.margin.unwrap_or(1)))
        }
    }

    fn sudden_death(self) -> Option<BySide<u16>> {
        let (banked, setup) = (self.state.points.map(|it| it.victory), self.setup);
        let count = |award: &_, side| self.count(award, side);
        scoring::sudden_death(&setup.awards, banked, setup.scenario.victory.wins_at, count)
    }

    fn on_points(self, score: BySide<u16>, margin: u16) -> (Side, WinReason) {
        let scenario = &self.setup.scenario;
        let kills = BySide::from_fn(|side| self.number_at(!side, Place::Lost));
        let tie = match scenario.victory.tie_break {
            Some(TieBreak::Kills) => kills.leader().map(|side| (side, WinReason::Kills)),
            other => other.and_then(TieBreak::side).map(|side| (side, WinReason::Tie)),
        };
        let clear = ahead(score, margin).map(|side| (side, WinReason::VictoryPoints));
        clear.or(tie).unwrap_or((scenario.defender, WinReason::Tie))
    }
}

impl Referee<'_> {
    pub(super) fn take_exits(&mut self) {
        let setup = self.setup;
        let exits = || setup.awards.iter().filter(|award| award.deed == Deed::Exit);
        let leaves = |unit: &&Unit| {
            let is_its_exit = |award: &Award<_>| {
                award.is_open_to(unit.side) && setup.area(award, unit.side).contains(&unit.hex)
            };
            unit.is_on_map() && exits().any(is_its_exit)
        };
        let leavers: UnitSet = self.state.units.iter().filter(leaves).map(|it| it.id).collect();
        for id in leavers.iter() {
            self.reveal(id);
            let unit = &mut self.state[id];
            let hex = std::mem::take(&mut unit.hex);
            (unit.place, unit.status) = (Place::Left, Status::Fresh);
            self.log.tell(SCORING, || Event::Leave { actor: id, hex });
        }
    }

    pub(super) fn pay_for_round(&mut self) {
        let board = self.board();
        let count = |award: &_, side| board.count(award, side);
        let paid = scoring::paid(&self.setup.awards, self.state.round, count);
        for side in Side::BOTH.into_iter().filter(|&side| paid[side] > 0) {
            let points = &mut self.state.points[side].victory;
            *points = points.saturating_add(paid[side]);
            self.log.tell(SCORING, || Event::Income { side, command: 0, victory: paid[side] });
        }
    }

    pub(super) fn end_if_wiped_out(&mut self) -> bool {
        let is_left = |unit: &Unit| unit.place != Place::Lost;
        let alive = BySide::from_fn(|side| self.board().force(side).iter().any(is_left));
        if alive.a && alive.b {
            return false;
        }
        self.end_game(
            alive.leader().unwrap_or(self.setup.scenario.defender),
            WinReason::Elimination,
        );
        true
    }

    pub(super) fn end_game(&mut self, winner: Side, reason: WinReason) {
        self.state.phase = Phase::Over(Winner::from(Some(winner)));
        self.log.tell(VICTORY, || Event::GameOver { winner, reason });
    }
}
