//! Sharing the objectives out among a side's units.

use sandtable_core::Side;
use sandtable_core::scoring::{self, Deed};
use smallvec::SmallVec;

use super::{Player, best};
use crate::model::{Hex, MovingAction, Objective, Place, THIRDS, Unit};
use crate::play::Board;

/// The most hexes of one area that units are sent to.
const MOST_WAYS_IN: usize = 3;

pub type Goals = SmallVec<[Goal; 8]>;

/// Where a unit should be.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub hex: Hex,
    pub worth: f32,
}

/// The most victory points that one `deed` can yet bring either side.
pub(super) fn points_for(board: Board<'_>, deed: Deed) -> f32 {
    let (round, last) = (board.state.round, board.setup.scenario.rounds);
    let to = |side| scoring::worth(&board.setup.awards, deed, side, round, last);
    to(Side::A).max(to(Side::B))
}

/// The same for holding `objective`, with what it pays by itself.
pub(super) fn points_at(board: Board<'_>, objective: &Objective) -> f32 {
    let payments = (board.setup.scenario.rounds + 1).saturating_sub(board.state.round.max(1));
    f32::from(objective.victory) * f32::from(payments) + points_for(board, Deed::Objective)
}

/// The most that any one deed or objective can yet bring.
pub(super) fn most_points(board: Board<'_>) -> f32 {
    let objectives = board.setup.scenario.objectives.iter().map(|it| points_at(board, it));
    objectives.chain(Deed::ALL.map(|deed| points_for(board, deed))).fold(1.0, f32::max)
}

impl Player<'_> {
    /// Hexes of the areas that score, those nearest to our units first. The best deed of a scenario's
    /// own scoring is worth as much as a key objective.
    fn goals_in_areas(&self, goals: &mut Goals) {
        let (board, setup) = (self.board, self.board.setup);
        for (award, side) in setup.awards.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            let (is_wanted, ways_in) = match award.deed {
                // The enemy's area is worth denying him, and one that both want is listed once.
                Deed::Area => {
                    (side == self.side || award.area.is_none() || award.side.is_some(), 1)
                }
                Deed::UnitInArea | Deed::Exit => (side == self.side, MOST_WAYS_IN),
                _ => (false, 0),
            };
            if !is_wanted || !award.is_open_to(side) {
                continue;
            }
            let points = f32::from(award.worth(board.state.round, setup.scenario.rounds));
            let worth = self.weights.key * points / most_points(board);
            let gap = |&hex: &Hex| {
                let able = board.standing(self.side).filter(|it| setup.can_stand(it.kind, hex));
                Some((able.map(|unit| unit.hex.distance(hex)).min()?, hex))
            };
            let mut hexes: Vec<_> = setup.area(award, side).iter().filter_map(gap).collect();
            hexes.sort_unstable();
            goals.extend(hexes.into_iter().take(ways_in).map(|(_, hex)| Goal { hex, worth }));
        }
    }

    fn worth_of(&self, objective: &Objective, held: bool) -> f32 {
        let weights = self.weights;
        let income = objective.command_for(self.side).max(objective.command_for(!self.side) / 2);
        let points = match self.board.setup.awards[..] {
            [] => weights.victory_point * f32::from(objective.victory),
            _ => weights.key * points_at(self.board, objective) / most_points(self.board),
        };
        let worth = weights.income * f32::from(income)
            + points
            + if objective.key { weights.key } else { 0.0 };
        let near =
            |enemy: &Unit| f32::from(enemy.hex.distance(objective.hex)) <= weights.threat_range;
        let wanted_by_enemy =
            objective.key || points > 0.0 || objective.command_for(!self.side) > 0;
        let guarded = objective.key && self.side == self.board.setup.scenario.defender;
        let safe =
            held && !guarded && !(wanted_by_enemy && self.board.standing(!self.side).any(near));
        if safe { worth * weights.when_safe } else { worth }
    }

    pub(super) fn goals(&self) -> Goals {
        let objectives = self.board.setup.scenario.objectives.iter().zip(&self.board.state.control);
        let mut goals = Goals::new();
        for (it, holder) in objectives {
            goals.push(Goal { hex: it.hex, worth: self.worth_of(it, *holder == Some(self.side)) });
        }
        self.goals_in_areas(&mut goals);
        goals
    }

    /// Those of `goals` that nobody but `unit` stands on. The yardsticks ignore them.
    pub(super) fn free(&self, mut goals: Goals, unit: &Unit) -> Goals {
        goals.retain(|goal| {
            self.weights.yardstick.is_none()
                && self.board.units_at(goal.hex).all(|other| other.id == unit.id)
        });
        goals
    }

    /// The worth of the best of the `empty` goals that `unit` could reach now, before the enemy does.
    pub(super) fn goal_in_reach(&self, unit: &Unit, empty: &Goals) -> f32 {
        let board = self.board;
        if empty.is_empty() || !unit.stands() || unit.condition.is_suppressed() {
            return 0.0;
        }
        let reach = THIRDS * u16::from(board.allowance(unit, MovingAction::Advance));
        let near = empty
            .iter()
            .filter(|goal| self.cache.distance(board, unit.kind, unit.hex, goal.hex) <= reach);
        near.map(|goal| goal.worth).fold(0.0, f32::max)
    }

    /// Pairs units with `goals`, the most pressing pair first, until `wanted` has its turn.
    pub(super) fn goal_of(&self, wanted: &Unit, mut goals: Goals) -> Goal {
        let weights = self.weights;
        let carrier = if let Place::Aboard(vehicle) = wanted.place { vehicle } else { wanted.id };
        let mut pairs = Vec::with_capacity(self.board.state.units.len() * goals.len());
        for unit in self.board.standing(self.side) {
            let keenness = match () {
                _ if unit.kind.figures().has_crew() => weights.crew_keenness,
                _ if unit.kind.is_vehicle() => weights.vehicle_keenness,
                _ => 1.0,
            };
            let urge =
                |goal: &Goal| keenness / (weights.inertia + f32::from(unit.hex.distance(goal.hex)));
            pairs
                .extend(goals.iter().enumerate().map(|(which, goal)| (urge(goal), unit.id, which)));
        }
        while let Some((_, &(_, unit, which))) =
            best(pairs.iter().map(|it| (it.0 * goals[it.2].worth, it)))
        {
            if unit == carrier {
                return goals[which];
            }
            goals[which].worth *= weights.for_each_more.min(1.0);
            pairs.retain(|it| it.1 != unit);
        }
        self.nearest_enemy(wanted)
    }

    pub(super) fn nearest_enemy(&self, unit: &Unit) -> Goal {
        let nearest =
            self.board.standing(!self.side).min_by_key(|enemy| enemy.hex.distance(unit.hex));
        Goal { hex: nearest.map_or(unit.hex, |enemy| enemy.hex), worth: 1.0 }
    }
}
