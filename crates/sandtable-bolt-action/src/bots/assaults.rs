//! Whether to charge, on foot or in a tank.

use sandtable_core::odds::Method;

use super::commander::Figure;
use super::estimates::Occasion;
use super::orders::passes;
use super::outlook::Outlook;
use super::{Worth, ranked};
use crate::combat::{Approach, Overrun, POINT_BLANK, morale_check};
use crate::model::{Action, Cover, Going, INCH, Kind, Length, Order};
use crate::plan;
use crate::play::Trip;

/// The share of its worth that the winner of a fight loses, for a loser as strong as itself.
const WINNERS_LOSSES: f32 = 0.3;
/// The share of the harm of reaction fire that is charged to an assault, for the men it lacks then.
const REACTION_FIRE: f32 = 1.5;
/// How much further than a charge two units' middles can be, with their nearest men in reach.
const SPREAD: Length = 6 * INCH;

impl Outlook<'_> {
    /// The assaults that can be made and would gain more than `to_beat`, the best first.
    pub fn assaults(&self, to_beat: Worth) -> impl Iterator<Item = (Worth, Action)> {
        let (board, unit) = (self.commander.board, self.me.unit);
        ranked(self.charges(to_beat)).into_iter().filter(move |&(gain, action)| {
            let connects = |target| {
                board.kind(unit) == Kind::Vehicle || plan::contact(board, unit, target).is_some()
            };
            gain > to_beat
                && board.check_action(action).is_ok()
                && action.assault.is_some_and(connects)
        })
    }

    /// The same, before the rules have been consulted.
    fn charges(&self, to_beat: Worth) -> Vec<(Worth, Action)> {
        let (commander, me) = (self.commander, &self.me);
        let (board, unit) = (commander.board, me.unit);
        if !me.is_fielded
            || commander.temperament.holds_ground
            || board.check_assaulter(unit).is_err()
        {
            return Vec::new();
        }
        let reach = board.rates(Trip::ordered(unit, Order::Run), false).open;
        let near = commander.fielded_enemies().filter(|it| it.at.is_within(reach + SPREAD, me.at));
        let assaults = near.filter_map(|enemy| {
            let (wins, gain) = self.charge(enemy, reach)?;
            let ground = wins
                * (self.without(enemy).reckon(enemy.site(), false).standing - self.staying(false));
            let action = Action { unit, order: Order::Run, assault: Some(enemy.unit) };
            Some((gain + ground, action)).filter(|it| it.0 > to_beat)
        });
        assaults.map(|(gain, action)| (self.after_test(gain, action), action)).collect()
    }

    /// The chance of holding the ground afterwards, and the balance of losses.
    fn charge(&self, enemy: &Figure, reach: Length) -> Option<(f32, Worth)> {
        let (commander, me) = (self.commander, &self.me);
        let board = commander.board;
        if board.kind(me.unit) == Kind::Vehicle {
            return board
                .unit(me.unit)
                .facing
                .covers(enemy.at - me.at)
                .then(|| self.overrun(enemy));
        }
        let gap = Some(board.gap(me.unit, enemy.unit)).filter(|&gap| gap <= reach)?;
        let is_met_by_fire = gap > POINT_BLANK && board.is_free_to_react(enemy.unit);
        let occasion = Occasion::steady(enemy, gap, Cover::None);
        let toll =
            if is_met_by_fire { REACTION_FIRE * commander.harm(enemy, me, occasion) } else { 0.0 };
        if board.kind(enemy.unit) == Kind::Vehicle {
            let destroyed = commander.exact.hunt(&board.hunt(me.unit, enemy.unit));
            return Some((1.0, destroyed * enemy.worth - toll));
        }
        let approach = match commander.grid.going(board.setup, me.station, enemy.station) {
            _ if board.shelter(enemy.unit).is_some() => Approach::Building,
            Going::Open => Approach::Open,
            _ => Approach::Defended,
        };
        let odds = commander.exact.fight(board.fight(me.unit, enemy.unit, approach));
        let (wins, loses) = (odds.attacker_wins as f32, odds.defender_wins as f32);
        let bloodied = WINNERS_LOSSES * me.worth.min(enemy.worth) * (loses - wins);
        Some((wins, (1.0 - loses) * enemy.worth - (1.0 - wins) * me.worth + bloodied - toll))
    }

    fn overrun(&self, enemy: &Figure) -> (f32, Worth) {
        let board = self.commander.board;
        let victim = board.troops(enemy.unit);
        match Overrun::of(&victim) {
            _ if victim.is_armoured() => {
                let odds = board.ramming(self.me.unit, enemy.unit).odds(&mut Method::Exact);
                let (wins, loses) = (odds.target_lost() as f32, odds.tank_lost as f32);
                (wins, wins * enemy.worth - (loses + WINNERS_LOSSES) * self.me.worth)
            }
            _ if victim.is_vehicle() => (1.0, enemy.worth),
            Overrun::Crushed => (1.0, enemy.worth),
            Overrun::StandsFirm => (1.0, 0.0),
            Overrun::Checks => {
                (1.0, (1.0 - passes(morale_check(&victim, board.switches()).number)) * enemy.worth)
            }
        }
    }
}
