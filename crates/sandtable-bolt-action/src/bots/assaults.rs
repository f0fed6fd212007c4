//! Whether to charge, on foot or in a tank.

use sandtable_core::odds::Method;

use super::commander::RoughUnit;
use super::estimates::RoughShot;
use super::outlook::{Care, Outlook};
use super::roles::Role;
use super::{Worth, ranked};
use crate::combat::{Approach, Overrun};
use crate::model::{Action, Cover, Going, INCH, Kind, Length, Order};
use crate::plan;
use crate::play::Trip;

/// How much further than a charge two units' middles can be, with their nearest men in reach.
const SPREAD: Length = 6 * INCH;

impl Outlook<'_> {
    /// The assaults that can be made and would gain more than `to_beat`, the best first.
    pub fn assaults(&self, to_beat: Worth) -> impl Iterator<Item = (Worth, Action)> {
        let (board, unit) = (self.commander.board, self.me.unit);
        ranked(self.charges(to_beat)).into_iter().filter(move |&(gain, action)| {
            let connects = |target| {
                board.kind(unit) == Kind::Vehicle || plan::can_contact(board, unit, target)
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
            || commander.weights.holds_ground()
            || board.check_assaulter(unit).is_err()
        {
            return Vec::new();
        }
        let reach = board.rates(Trip::ordered(unit, Order::Run), false).open;
        let near = commander.fielded_enemies().filter(|it| it.at.is_within(reach + SPREAD, me.at));
        let assaults = near.filter_map(|enemy| {
            let (wins, gain) = self.charge(enemy, reach)?;
            let there = self.without(enemy).estimate(enemy.site(), false, Care::Hopeful);
            let ground = wins * (there.standing - self.staying(false));
            let action = Action { unit, order: Order::Run, assault: Some(enemy.unit) };
            Some((gain + ground, action)).filter(|it| it.0 > to_beat)
        });
        assaults.map(|(gain, action)| (self.after_test(gain, action), action)).collect()
    }

    /// The chance of holding the ground afterwards, and the balance of losses.
    fn charge(&self, enemy: &RoughUnit, reach: Length) -> Option<(f32, Worth)> {
        let (commander, me) = (self.commander, &self.me);
        let (board, weights) = (commander.board, commander.weights);
        if board.kind(me.unit) == Kind::Vehicle {
            return board
                .unit(me.unit)
                .facing
                .covers(enemy.at - me.at)
                .then(|| self.overrun(enemy));
        }
        let gap = Some(board.gap(me.unit, enemy.unit)).filter(|&gap| gap <= reach)?;
        let is_met_by_fire = board.order(enemy.unit) == Some(Order::Ambush)
            || board.gets_reaction_fire(me.unit, enemy.unit);
        let setting = RoughShot::steady(enemy, gap, Cover::None);
        let harm = if is_met_by_fire {
            weights.reaction_fire * commander.harm(enemy, me, setting)
        } else {
            0.0
        };
        if board.kind(enemy.unit) == Kind::Vehicle {
            let hunt = board.hunt(me.unit, enemy.unit);
            let gain = commander.exact.hunt(&hunt) * enemy.worth;
            return Some(match hunt.is_suicidal() {
                true => (0.0, gain - me.worth),
                false => (1.0, weights.tank_hunt * gain - harm),
            });
        }
        let approach = match commander.grid.going(board.setup, me.station, enemy.station) {
            _ if board.shelter(enemy.unit).is_some() => Approach::Building,
            Going::Open => Approach::Open,
            _ => Approach::Defended,
        };
        let odds = commander.exact.fight(board.fight(me.unit, enemy.unit, approach));
        let (wins, loses) = (odds.attacker_wins as f32, odds.defender_wins as f32);
        let bloodied = weights.winners_losses * me.worth.min(enemy.worth) * (loses - wins);
        let life = me.worth * if me.role == Role::Escort { weights.officer_risk } else { 1.0 };
        Some((
            wins,
            weights.assault * (1.0 - loses) * enemy.worth - (1.0 - wins) * life + bloodied - harm,
        ))
    }

    fn overrun(&self, enemy: &RoughUnit) -> (f32, Worth) {
        let board = self.commander.board;
        let victim = board.troops(enemy.unit);
        if !victim.is_vehicle() {
            let fates = Overrun::fates(board.ruleset(), &board, victim, &mut Method::Exact);
            return (1.0, fates.destroyed() as f32 * enemy.worth);
        }
        let odds = self.commander.exact.ramming(&board.ramming(self.me.unit, enemy.unit));
        let wins = odds.target_lost() as f32;
        let damaged =
            if odds.tank_lost > 0.0 { self.commander.weights.winners_losses } else { 0.0 };
        (wins, wins * enemy.worth - (odds.tank_lost as f32 + damaged) * self.me.worth)
    }
}
