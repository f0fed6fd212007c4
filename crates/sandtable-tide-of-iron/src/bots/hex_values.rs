//! What it is worth to a unit to be in a hex: coarse, since every reachable hex is priced.

use std::sync::Arc;

use super::attacks::cargo_worth;
use super::enemies::Enemies;
use super::goals::{Goal, Goals};
use super::rough_fire::{RoughFire, lateness};
use super::{Player, Weights};
use crate::model::{Fortification, Hex, Marker, MovingAction, Specialization, THIRDS, Unit};
use crate::play::Board;

const RUSH_PULL: f32 = 10.0;
/// The movement points that a ride is taken to gain.
const RIDE_LENGTH: f32 = 6.0;

/// Rates hexes for one unit.
#[derive(Clone)]
pub struct HexRater<'a> {
    board: Board<'a>,
    weights: &'a Weights,
    rough: RoughFire<'a>,
    unit: &'a Unit,
    pub goal: Goal,
    /// That goal, and the others that are there for the taking.
    goals: Goals,
    distances: Arc<[u16]>,
    enemies: Enemies<'a>,
    worth: f32,
    pull: f32,
    on_goal: f32,
    next_round: f32,
    caution: f32,
}

/// How one hex looks.
#[derive(Clone, Copy, Default)]
pub struct HexValue {
    pub value: f32,
    /// What a shot of Fire and Movement from there would be worth.
    pub moving_shot: f32,
    /// What Op Fire is expected to cost the unit as it enters.
    pub exposure: f32,
    pub next_to_enemy: bool,
}

impl<'a> Player<'a> {
    pub(super) fn rater(&self, unit: &'a Unit) -> HexRater<'a> {
        let goals = self.goals();
        self.rater_towards(unit, self.goal_of(unit, goals.clone()), goals)
    }

    pub(super) fn rater_towards(&self, unit: &'a Unit, goal: Goal, goals: Goals) -> HexRater<'a> {
        let (board, weights, rough) = (self.board, self.weights, self.rough);
        let scenario = &board.setup.scenario;
        let (carried, lateness) = (cargo_worth(board, weights, unit), lateness(board));
        let (has_crew, is_vehicle) = (unit.kind.figures().has_crew(), unit.kind.is_vehicle());
        let keenness = match () {
            _ if weights.rushes() => RUSH_PULL,
            _ if carried > 0.0 => weights.laden_pull,
            _ if has_crew => weights.crew_pull,
            _ if is_vehicle => weights.vehicle_pull,
            _ => 1.0,
        };
        let distances = self.cache.distances(board, unit.kind, goal.hex);
        let moves_left = f32::from(scenario.rounds.saturating_sub(board.state.round)) + 1.0;
        let reach = moves_left
            * f32::from(THIRDS * u16::from(board.allowance(unit, MovingAction::Advance)).max(1));
        let haste = (f32::from(distances[board.setup.map.index(unit.hex)]) / reach).min(1.0);
        let is_last = board.state.round >= scenario.rounds;
        let caution = (if is_vehicle { weights.vehicle_caution } else { weights.caution })
            * (if is_last { weights.last_caution } else { 1.0 })
            * (if self.side == scenario.defender && scenario.victory.hold.is_some() {
                weights.defender_caution
            } else {
                1.0
            });
        let only_last_counts = scenario.victory.is_by_keys() && !scenario.victory.at_once;
        let earliness = if only_last_counts { 1.0 - lateness * lateness } else { 0.0 };
        let mut goals = self.free(goals, unit);
        goals.push(goal);
        HexRater {
            board,
            weights,
            rough,
            unit,
            goal,
            goals,
            distances,
            enemies: Enemies::of(rough, unit),
            worth: weights.worth(board.rules(), unit.kind) + carried,
            pull: keenness
                * (weights.pull
                    + weights.late_pull * lateness
                    + goal.worth * (weights.worth_pull + weights.hurry * haste * haste)),
            on_goal: weights.on_goal * (1.0 + (weights.early_key - 1.0) * earliness),
            next_round: match () {
                _ if is_last => 0.0,
                _ if has_crew => weights.crew_next_round,
                _ => weights.next_round,
            },
            caution: if weights.rushes() { 0.0 } else { caution },
        }
    }
}

impl HexRater<'_> {
    /// The same rater, with the danger of enemy fire weighed `times` as heavily.
    pub fn with_caution(self, times: f32) -> Self {
        HexRater { caution: times * self.caution, ..self }
    }

    /// Movement points from `hex` to the goal.
    pub fn distance(&self, hex: Hex) -> f32 {
        f32::from(self.distances[self.board.setup.map.index(hex)]) * (1.0 / f32::from(THIRDS))
    }

    pub fn rate(&self, hex: Hex, fortification: Option<Fortification>) -> HexValue {
        let (weights, outlook) = (self.weights, self.enemies.outlook(hex, fortification));
        let goals = self.goals.iter().filter(|goal| goal.hex == hex);
        let on_goal = self.on_goal * goals.map(|goal| goal.worth).fold(0.0, f32::max);
        let is_mined = self.board.markers(hex).has(Marker::Minefield)
            && hex != self.unit.hex
            && !self.unit.kind.is(Specialization::Engineer);
        let risk = self.caution * outlook.danger + if is_mined { weights.mines } else { 0.0 };
        HexValue {
            value: on_goal - self.pull * self.distance(hex) + self.next_round * outlook.next_shot
                - self.worth * risk,
            moving_shot: outlook.moving_shot * weights.moving_shot,
            exposure: outlook.exposure * (self.caution * self.worth),
            next_to_enemy: outlook.next_to_enemy,
        }
    }

    /// What counts against sharing a hex with a friend, since one attack may then strike both.
    pub fn crowding(&self) -> f32 {
        self.weights.crowding * self.worth
    }

    /// What it is worth to be aboard a vehicle in `hex`, unless it is time to be on foot.
    pub fn ride(&self, hex: Hex) -> Option<f32> {
        let is_safe = f32::from(self.enemy_distance(hex)) >= self.weights.ride_safety;
        (is_safe && self.distance(hex) >= self.weights.ride_distance)
            .then_some(self.pull * RIDE_LENGTH)
    }

    /// Hexes to the nearest enemy.
    pub fn enemy_distance(&self, hex: Hex) -> u8 {
        self.enemies.hexes().map(|enemy| enemy.distance(hex)).min().unwrap_or(u8::MAX)
    }

    /// The enemy that a vehicle in `hex` should turn its front to.
    pub fn worst_threat(&self, hex: Hex) -> Hex {
        let threats = self.enemies.threats(hex).map(|(harm, enemy)| {
            (if self.rough.sees(enemy, hex) { harm } else { self.weights.lurking * harm }, enemy)
        });
        super::best(threats)
            .filter(|(threat, _)| *threat > 0.0)
            .map_or(self.goal.hex, |(_, hex)| hex)
    }
}
