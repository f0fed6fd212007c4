//! Waiting for the enemy to move, and firing when he does.

use super::{Player, best};
use crate::combat::{Mode, Working};
use crate::model::{
    Condition, Decision, Figure, Firer, Hex, Hold, MovingAction, Status, THIRDS, Unit, UnitId,
    Weapons,
};
use crate::play::Trigger;

/// Op Fire mode is of no use with no enemy within so many hexes.
const WATCH_RANGE: u8 = 10;
/// A shot worth less than this share of what it must be is not considered again until close range.
const HOPELESS: f32 = 0.25;

impl<'a> Player<'a> {
    /// What Op Fire mode would be worth to `unit`, if it can enter it with an enemy near.
    pub(super) fn watch_value(&self, unit: &Unit) -> Option<f32> {
        let (board, weights) = (self.board, self.weights);
        let near = board.standing(!self.side).filter(|it| it.hex.distance(unit.hex) <= WATCH_RANGE);
        near.clone().next().and(board.check_op_fire_mode(unit).ok())?;
        let will_move = |enemy: &&Unit| {
            weights.watching_shot > 0.0
                && enemy.status == Status::Fresh
                && matches!(enemy.condition, Condition::Ready | Condition::Light)
                && !self.is_objective(enemy.hex)
        };
        let (mut most, mut all) = (0f32, 0.0);
        for enemy in near.filter(will_move) {
            let shots = self
                .likely_path(enemy)
                .map(|hex| self.rough.shot(unit, enemy, hex, Mode::Overwatch));
            let shot = shots.fold(0.0, f32::max);
            (most, all) = (most.max(shot), all + shot);
        }
        let rapid =
            if unit.kind.has(Figure::MachineGun) { weights.rapid * (all - most) } else { 0.0 };
        Some(weights.watching + weights.watching_shot * (most + rapid))
    }

    /// The hexes that `enemy` would enter on its way to the nearest objective that its side lacks.
    fn likely_path(&self, enemy: &Unit) -> impl Iterator<Item = Hex> {
        let (board, map) = (self.board, &self.board.setup.map);
        let objectives = board.setup.scenario.objectives.iter().map(|it| it.hex);
        let lacked = objectives.filter(|&hex| board.units_at(hex).all(|it| it.side != enemy.side));
        let goal = lacked.min_by_key(|hex| hex.distance(enemy.hex));
        let distances = goal.map(|hex| self.cache.distances(board, enemy.kind, hex));
        let reach = THIRDS * u16::from(board.allowance(enemy, MovingAction::Advance));
        let start = enemy.hex;
        let onward = move |&from: &Hex| {
            let distances = distances.as_deref()?;
            let distance = |hex| distances[map.index(hex)];
            let (mut next, mut least) = (from, distance(from));
            for hex in from.neighbours() {
                if map.contains(hex) && distance(hex) < least {
                    (next, least) = (hex, distance(hex));
                }
            }
            (next != from && distance(start) - least <= reach).then_some(next)
        };
        std::iter::successors(Some(start), onward).skip(1)
    }

    /// The units that do best to start the round in Op Fire mode: those that are where they want to
    /// be, with more to gain by waiting than by firing now.
    pub(super) fn watchers(&self) -> Vec<UnitId> {
        let (board, weights, goals) = (self.board, self.weights, self.goals());
        let watches = |unit: &&'a Unit| {
            let is_guard = unit.fortification().is_some() && unit.kind.has(Figure::MachineGun);
            let is_home =
                || self.is_objective(unit.hex) && self.goal_of(unit, goals.clone()).hex == unit.hex;
            (weights.stands() || is_guard || is_home())
                && self.watch_value(unit).is_some_and(|value| {
                    let shot = self.best_fire(unit).map_or(0.0, |it| it.0);
                    shot < weights.good_shot.max(value)
                })
        };
        board.overwatch_candidates(self.side).filter(watches).map(|unit| unit.id).collect()
    }

    pub(super) fn op_fire(&self, trigger: Trigger) -> Decision {
        let (board, side, weights) = (self.board, self.side, self.weights);
        let chances = board.op_shots(side, trigger).into_iter().map(|shot| {
            let Firer { unit, weapons } = shot.firer();
            let unit = board.unit(unit);
            let mark = match unit.status {
                Status::OpFire if weapons == Weapons::Rapid => 0.0,
                Status::OpFire => weights.from_overwatch,
                Status::Fresh if self.is_objective(unit.hex) => weights.posted * weights.from_fresh,
                Status::Fresh => weights.from_fresh,
                Status::Fatigued => 0.0,
            };
            let value = weights.stopping_power * self.value_of(&shot);
            (value - mark, (shot, value > HOPELESS * mark))
        });
        let mut shot = match best(chances) {
            Some((margin, (shot, _))) if margin > 0.0 => shot.shot(),
            Some((_, (_, true))) => return Decision::HoldFire(Hold::ThisTime),
            _ => return Decision::HoldFire(Hold::UntilClose),
        };
        let lead = shot.firers[0].unit;
        for gun in
            board.standing(side).filter(|unit| unit.id != lead && unit.kind.has(Figure::MachineGun))
        {
            let mut larger = shot.clone();
            larger.firers.push(Firer { unit: gun.id, weapons: Weapons::Rapid });
            let strength = |shot| {
                board
                    .check_op_fire(side, trigger, shot, Working::Skipped)
                    .map(|volley| volley.strength())
                    .ok()
            };
            if strength(&larger) > strength(&shot) {
                shot = larger;
            }
        }
        Decision::OpFire(shot)
    }
}
