//! Where each unit ought to go: for the mission, to its men, or toward something to shoot.

use sandtable_core::scoring::Deed;
use smallvec::SmallVec;

use super::commander::{Commander, RoughUnit};
use super::detours::Goal;
use super::estimates::RoughShot;
use super::mission_points::MissionPoint;
use super::roles::Role;
use super::terrain_grid::Site;
use super::weights::length;
use super::{Worth, as_inches, best, greater, rough_root};
use crate::model::{Battle, Body, Cover, Edge, INCH, Kind, Length, Mobility, Point, Trait, UnitId};
use crate::play::{Gait, Place};

/// The turns that carrying the marker home takes, and the least time that a unit in a hurry allows.
const CARRYING_TURNS: f32 = 3.0;
const HASTE: f32 = 2.0;
/// A unit with nothing else to do wants the enemy within this, or if it stays back, beyond it.
const BATTLE_RANGE: Length = 20 * INCH;

#[derive(Clone, Copy)]
pub struct Assignment {
    pub at: Point,
    /// How near is near enough.
    radius: Length,
    /// What each inch nearer is worth.
    pull: Worth,
    /// What being there by the end of the battle is worth.
    pub prize: Worth,
    /// The edge that is the goal, all along its length.
    pub edge: Option<Edge>,
    /// A man must touch the goal, to pick it up.
    pub is_touched: bool,
    /// The turns that it wants to have in hand when it gets there.
    margin: f32,
}

impl Assignment {
    fn near(at: Point, radius: Length, pull: Worth) -> Assignment {
        Assignment { at, radius, pull, prize: 0.0, edge: None, is_touched: false, margin: 0.0 }
    }

    /// How far a unit whose middle is `at` has still to go, as the crow flies.
    #[inline]
    pub fn gap(&self, at: Point) -> Length {
        let distance = match self.edge {
            Some(_) => (at.y - self.at.y).abs(),
            None => rough_root(at.distance_squared(self.at)),
        };
        (distance - self.radius).max(0)
    }
}

/// What its assignment makes of each place that one unit might be in.
#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub assignment: Assignment,
    detours: &'a [i16],
    /// The inches that each tenth of a detour counts for.
    per_detour: f32,
    /// How far it can be relied on to get in the time that it has.
    range: f32,
    /// The share of the prize that being in time is worth, since much may yet go wrong.
    sureness: f32,
    zeal: f32,
}

impl Errand<'_> {
    /// The inches that are left from `site`, by the quickest way.
    #[inline]
    pub fn way_left(&self, site: Site) -> f32 {
        let gap = as_inches(self.assignment.gap(site.at));
        let detour = self.detours.get(site.station).map_or(0.0, |&it| f32::from(it));
        if gap == 0.0 { 0.0 } else { greater(gap + self.per_detour * detour, gap / 2.0) }
    }

    #[inline]
    pub fn worth_at(&self, site: Site) -> Worth {
        self.worth_with(self.way_left(site))
    }

    /// What it is worth to have so many inches left to go.
    #[inline]
    pub fn worth_with(&self, left: f32) -> Worth {
        let Assignment { prize, pull, .. } = self.assignment;
        if left <= 0.0 {
            return self.zeal * prize;
        }
        let time_needed = left / greater(self.range, left);
        self.zeal * (prize * self.sureness * (1.0 - time_needed * time_needed) - pull * left)
    }
}

impl<'a> Commander<'a> {
    pub fn errand(&self, me: &RoughUnit) -> Errand<'a> {
        self.errand_by(self.gait(me.unit), self.assignment(me), self.turns_left)
    }

    fn gait(&self, unit: UnitId) -> Gait {
        match self.board.profile(unit).vehicle.as_ref().map(|it| it.mobility) {
            Some(Mobility::Wheeled) => Gait::Wheels,
            Some(_) => Gait::Tracks,
            None if self.board.has(unit, Trait::Motorcycles) => Gait::Wheels,
            None => Gait::Foot,
        }
    }

    #[inline]
    fn errand_by(&self, gait: Gait, assignment: Assignment, turns_left: f32) -> Errand<'a> {
        let (board, weights) = (self.board, self.weights);
        let goal = assignment
            .edge
            .map_or_else(|| Goal::Station(self.site(assignment.at).station), Goal::Edge);
        let turns = (turns_left - assignment.margin).max(turns_left.min(HASTE));
        Errand {
            assignment,
            detours: match weights.detours > 0.0 {
                true => self.survey.detours.to(goal, gait, board.setup, self.grid),
                false => &[],
            },
            per_detour: weights.detours / 10.0,
            range: weights.pace * turns,
            sureness: (turns + 1.0) / (turns + 2.0),
            zeal: weights.zeal(),
        }
    }

    pub fn assignment(&self, me: &RoughUnit) -> Assignment {
        let assignment = self.mission_of(me).or_else(|| match me.role {
            Role::Line | Role::Hunter | Role::Support => None,
            Role::Escort => self.escort(me),
            Role::Transport => self.ferry(me).or_else(|| self.escort(me)),
            Role::Armour => self.ferry(me).or_else(|| self.contest(me)),
        });
        assignment.unwrap_or_else(|| self.hunt(me))
    }

    /// Where the mission wants the unit, if anywhere.
    pub fn mission_of(&self, me: &RoughUnit) -> Option<Assignment> {
        let Some(way_out) = self.way_out(me) else { return self.objective_of(me) };
        let is_carrier = way_out.edge == Some(Edge::of(self.side));
        let better = self.objective_of(me).filter(|it| !is_carrier && it.prize > way_out.prize);
        better.or(Some(way_out))
    }

    fn objective_of(&self, me: &RoughUnit) -> Option<Assignment> {
        self.fitness(me)?;
        let assignments = self.assignments.get_or_init(|| self.assign_objectives());
        assignments.iter().find(|it| it.0 == me.unit).map(|it| it.1)
    }

    /// Off the table, where that scores.
    fn way_out(&self, me: &RoughUnit) -> Option<Assignment> {
        let (edge, weights) = (self.board.exit_edge(me.unit)?, self.weights);
        let homeward = edge == Edge::of(self.side);
        let prize = if homeward {
            weights.carrying_home
        } else {
            weights.breaking_through * self.share_of(Deed::Exit)
        };
        let at = edge.strip(&self.board.setup.table, 0).centre();
        (homeward || me.role != Role::Support).then_some(Assignment {
            prize,
            edge: Some(edge),
            margin: if homeward { CARRYING_TURNS } else { 1.0 },
            ..Assignment::near(at, 0, weights.mission_pull * prize / weights.objective)
        })
    }

    /// What the side stands to gain at an objective.
    fn stake(&self, aim: &MissionPoint) -> Worth {
        let objective = &aim.objective;
        let (weights, near) = (self.weights, length(self.weights.threatened_within));
        let is_near = |enemy: &RoughUnit| enemy.at.is_within(near, objective.at);
        let ours = objective.carrier.map(|it| self.board.side(it)).or(objective.holder);
        let is_safe = ours == Some(self.side) && !self.enemies.iter().any(is_near);
        let worth = match aim.deed {
            Deed::Base if ours == Some(self.side) => weights.own_base,
            Deed::Base => weights.enemy_base,
            Deed::Marker => weights.marker,
            _ if self.board.battle() == Battle::HoldUntilRelieved => weights.only_objective,
            _ => weights.objective,
        };
        // An area is lost as soon as it is left.
        let is_safe = is_safe && aim.room.is_none();
        self.share(aim.points) * worth * if is_safe { weights.safely_held } else { 1.0 }
    }

    fn is_raid(&self, aim: &MissionPoint) -> bool {
        aim.deed == Deed::Base && aim.objective.holder != Some(self.side)
    }

    fn is_race_for_marker(&self) -> bool {
        self.turns_left <= self.weights.marker_turns
    }

    fn assignment_to(&self, aim: &MissionPoint, me: &RoughUnit, prize: Worth) -> Assignment {
        let (board, objective) = (self.board, &aim.objective);
        let (at, is_marker) = (board.whereabouts(objective), aim.deed == Deed::Marker);
        let is_touched = is_marker && objective.carrier.is_none();
        let radius = match board.place(me.unit) {
            // Only the nearest man has to get there.
            Place::Table if is_touched => {
                (me.at.distance(at) - board.gap_to(me.unit, Body::point(at))).max(0)
            }
            _ if is_touched => 0,
            _ if is_marker => length(self.weights.round_the_carrier),
            _ => match aim.room {
                Some(room) if aim.deed == Deed::UnitInArea => (room - me.radius - INCH).max(INCH),
                Some(room) => (room - INCH / 2).max(INCH / 2),
                None => board.capture_range() + me.radius / 2 - INCH / 4,
            },
        };
        let margin = match aim.deed {
            Deed::Marker => CARRYING_TURNS,
            _ if aim.is_urgent => self.turns_left,
            _ => f32::from(self.is_raid(aim)),
        };
        let keenness = match aim.deed {
            _ if board.battle() == Battle::HoldUntilRelieved => self.weights.pull_to_one,
            Deed::Marker if self.is_race_for_marker() => self.weights.pull_to_marker,
            _ if self.is_raid(aim) => self.weights.pull_to_base,
            _ => 1.0,
        };
        Assignment {
            prize,
            margin,
            is_touched,
            ..Assignment::near(at, radius, keenness * self.weights.mission_pull)
        }
    }

    /// The share of an objective's worth that it has for this unit, if the unit is one to send.
    fn fitness(&self, me: &RoughUnit) -> Option<f32> {
        let (board, weights) = (self.board, self.weights);
        let objectives = self.mission_points().len();
        let is_late = self.turns_left <= weights.last_turns
            || self.priorities.like == Battle::TopSecret && self.is_race_for_marker();
        let walks = || board.kind(me.unit) == Kind::Infantry && !me.calls_strikes;
        match me.role {
            _ if objectives == 0 || !board.takes_objectives(me.unit) => None,
            Role::Line => Some(1.0),
            Role::Escort | Role::Hunter if is_late => Some(1.0),
            Role::Support if is_late && weights.support_sent > 0.0 && walks() => {
                Some(weights.support_sent)
            }
            Role::Escort if objectives > self.line_units().count() => Some(weights.officer_sent),
            _ => None,
        }
    }

    /// Shares the objectives out: each time, the unit and objective that promise most.
    fn assign_objectives(&self) -> Vec<(UnitId, Assignment)> {
        let objectives = self.mission_points();
        let mut stakes: SmallVec<[Worth; 8]> = objectives.iter().map(|it| self.stake(it)).collect();
        // What a pair promises is so much for each point of the stake, less the way there.
        let mut promises = SmallVec::<[_; 64]>::new();
        let mut free = SmallVec::<[_; 16]>::new();
        for (me, fitness) in self.friends.iter().filter_map(|it| Some((it, self.fitness(it)?))) {
            free.push((me, fitness, promises.len()));
            let gait = self.gait(me.unit);
            promises.extend(objectives.iter().map(|objective| {
                let assignment = self.assignment_to(objective, me, fitness);
                let errand = self.errand_by(gait, assignment, self.turns_left + 1.0);
                let left = errand.way_left(me.site());
                let way = assignment.pull * left;
                (Errand { zeal: 1.0, ..errand }.worth_with(left) + way, way)
            }));
        }
        let mut assignments = Vec::with_capacity(free.len());
        loop {
            let favourite = |(index, &(.., row)): (usize, &(&RoughUnit, f32, usize))| {
                let pairs = stakes.iter().zip(&promises[row..]).enumerate();
                best(pairs.map(|(aim, (stake, (each, way)))| (stake * each - way, (index, aim))))
            };
            let Some((_, (index, aim))) = best(free.iter().enumerate().filter_map(favourite))
            else {
                return assignments;
            };
            let (me, fitness, _) = free.remove(index);
            let prize = fitness * stakes[aim];
            assignments.push((me.unit, self.assignment_to(&objectives[aim], me, prize)));
            let shared = match objectives.len() {
                _ if objectives[aim].deed == Deed::UnitInArea => 1.0,
                _ if self.is_raid(&objectives[aim]) => self.weights.shared_base,
                1 => self.weights.shared_one,
                _ => self.weights.shared,
            };
            stakes[aim] *= shared.min(1.0);
        }
    }

    fn line_units(&self) -> impl Iterator<Item = &RoughUnit> {
        self.friends.iter().filter(|it| it.role == Role::Line)
    }

    /// What `worth` is to a unit that has yet to get to `other`.
    fn appeal(&self, worth: Worth, me: &RoughUnit, other: &RoughUnit) -> Worth {
        worth / (as_inches(me.at.distance(other.at)) + self.weights.pace)
    }

    /// Beside the nearest squad, the stronger the better.
    fn escort(&self, me: &RoughUnit) -> Option<Assignment> {
        let (_, squad) = best(self.line_units().map(|it| (self.appeal(it.worth, me, it), it)))?;
        let range = length(self.weights.escort_range);
        // One that has yet to move is likely to, so he keeps up with where it is going.
        let ahead = if self.board.awaits_order(squad.unit) { range / 2 } else { 0 };
        let goal = self.assignment(squad);
        let at = squad.at.toward(goal.at, ahead.min(goal.gap(squad.at)));
        Some(Assignment::near(at, range, self.weights.escort_pull))
    }

    /// To a short walk from where its passengers are going.
    fn ferry(&self, me: &RoughUnit) -> Option<Assignment> {
        let riders = self.board.passengers(me.unit).map(|it| self.figure(it));
        let (_, rider) = best(riders.map(|it| (it.worth, it)))?;
        let Assignment { at, radius, .. } = self.assignment(&rider);
        Some(Assignment::near(
            at,
            radius.max(length(self.weights.drop_off)),
            self.weights.escort_pull,
        ))
    }

    /// In the last turns a vehicle sits on an objective of ours, which keeps it from being taken. An
    /// area it can take for itself, at any time.
    fn contest(&self, me: &RoughUnit) -> Option<Assignment> {
        let weights = self.weights;
        let is_guarded = |it: &MissionPoint| {
            let is_ours = it.deed == Deed::Objective && it.objective.holder == Some(self.side);
            is_ours && self.turns_left <= weights.last_turns
        };
        let aims = self.mission_points().iter().filter(|it| it.room.is_some() || is_guarded(it));
        let assignments =
            aims.map(|it| self.assignment_to(it, me, self.stake(it) * weights.armour_sent));
        let appeal =
            |it| self.errand_by(self.gait(me.unit), it, self.turns_left + 1.0).worth_at(me.site());
        best(assignments.map(|it| (appeal(it), it))).map(|it| it.1)
    }

    /// Where the best quarry is, for a team whose work is done at close quarters with a vehicle.
    fn vehicle_to_assault(&self, me: &RoughUnit) -> Option<Point> {
        if self.board.traits(me.unit).is_disjoint(Trait::Kamikaze | Trait::ToughTankHunters) {
            return None;
        }
        let vehicles =
            self.fielded_enemies().filter(|it| self.board.kind(it.unit) == Kind::Vehicle);
        best(vehicles.map(|it| (self.appeal(it.worth, me, it), it.at))).map(|it| it.1)
    }

    /// Into range of the enemy that it can best hurt, the nearer the better.
    fn hunt(&self, me: &RoughUnit) -> Assignment {
        let weights = self.weights;
        if let Some(vehicle) = self.vehicle_to_assault(me) {
            return Assignment::near(vehicle, 0, weights.escort_pull);
        }
        let longest = self.nature(self.board.die_holder(me.unit)).longest_range;
        let aloofness = if self.kills_decide() { weights.range_for_kills } else { 1.0 };
        let range = length(as_inches(longest) * (aloofness * weights.hunting_range).min(1.0));
        let setting = RoughShot::steady(me, range, Cover::None);
        let appeal = |enemy| self.appeal(self.harm(me, enemy, setting) + 1.0, me, enemy);
        let at = best(self.enemies.iter().map(|it| (appeal(it), it.at))).map_or(me.at, |it| it.1);
        let radius = if me.role == Role::Support {
            range.max(BATTLE_RANGE)
        } else {
            range.min(BATTLE_RANGE)
        };
        let keenness = match me.role {
            Role::Armour => weights.armour_pull,
            Role::Support => weights.support_pull,
            _ => 1.0,
        };
        let need = match self.kills_decide() {
            true if self.is_winning() => weights.pull_when_winning,
            true => weights.pull_until_winning,
            false => 1.0,
        };
        Assignment::near(at, radius, need * keenness * weights.hunting_pull)
    }
}
