//! What it is worth to a unit to be in a hex: coarse, since every reachable hex is priced.

use std::sync::Arc;

use sandtable_core::Style;
use smallvec::SmallVec;

use super::Player;
use super::attacks::{cargo_worth, worth};
use super::goals::{Goal, Goals};
use crate::combat::{self, Band};
use crate::model::{
    Attack, Condition, Direction, Figure, Fortification, Hex, Marker, Specialization, Status, Unit,
    Weapon, Weapons,
};
use crate::play::{Board, THIRDS};

/// The share of a unit's worth that one hit takes, roughly.
const HARM_A_HIT: f32 = 0.2;
/// However good the cover, this share of the successes gets through by luck.
const LUCK: f32 = 0.2;
/// A successful defence die, and an attack die in each band, as chances.
const SAVE: f32 = 1.0 / 3.0;
const SUCCESS: [f32; 3] = [1.0 / 2.0, 1.0 / 3.0, 1.0 / 6.0];
/// The weight of enemy fire. It is low because each enemy has other targets too.
const CAUTION: f32 = 0.17;
/// How much less an enemy is feared if it is suppressed or crippled, if it has already acted, and
/// if it has another target anyway.
const HAMPERED: f32 = 0.5;
const SPENT: f32 = 0.6;
const BUSY: f32 = 0.5;
/// A shot next round is worth this much of a shot now.
const NEXT_ROUND: f32 = 0.25;
/// The worth of each movement point nearer the goal: always, by the end of the game, and for each
/// point of the goal's worth.
const PULL: f32 = 0.15;
const LATE_PULL: f32 = 0.3;
const WORTH_PULL: f32 = 0.08;
const CREW_PULL: f32 = 0.55;
const LADEN_PULL: f32 = 1.3;
const RUSH_PULL: f32 = 10.0;
/// The worth of standing on the goal, for each point of its worth.
/// Another unit's goal is worth as much, if it is there for the taking.
const ON_GOAL: f32 = 1.5;
const MINES: f32 = 0.6;
/// A ride is taken, or kept, while the goal and the enemy are at least this far away.
const RIDE_DISTANCE: f32 = 9.0;
const RIDE_SAFETY: u8 = 7;
/// The movement points that a ride is taken to gain.
const RIDE_LENGTH: f32 = 6.0;

/// An enemy, reduced to what it can do to one unit and what that unit can do to it.
#[derive(Clone)]
struct Enemy {
    hex: Hex,
    /// Its weapon against the unit, and the unit's against it.
    fires: Option<Weapon>,
    is_fired_on: Option<Weapon>,
    readiness: f32,
    /// Its weapon for Op Fire, if it is in that mode.
    op_fires: Option<Weapon>,
    facing: Direction,
    level: u8,
    /// Against a shot at its front, and at its flank.
    defence: [f32; 2],
    hull_down: f32,
    worth: f32,
}

/// Rates hexes for one unit.
#[derive(Clone)]
pub struct HexRater<'a> {
    board: Board<'a>,
    unit: &'a Unit,
    pub goal: Goal,
    free_goals: Goals,
    distances: Arc<[u16]>,
    enemies: SmallVec<[Enemy; 16]>,
    worth: f32,
    /// At the front, which the unit will turn to its worst threat.
    armour: f32,
    hull_down: f32,
    pull: f32,
    caution: f32,
}

/// How one hex looks.
#[derive(Clone, Copy, Default)]
pub struct HexValue {
    pub value: f32,
    /// What a shot of Fire and Movement from there would be worth.
    pub moving_shot: f32,
    pub next_to_enemy: bool,
}

fn armament(board: Board<'_>, unit: &Unit, at_vehicle: bool) -> Option<Weapon> {
    let (rules, nation) = (board.rules(), board.setup.forces[unit.side].nation);
    match unit.kind.has(Figure::Mortar) {
        true => Some(combat::mortar_weapon(rules, nation, Attack::Suppressive, at_vehicle)),
        false => direct_weapon(board, unit, at_vehicle),
    }
}

fn direct_weapon(board: Board<'_>, unit: &Unit, at_vehicle: bool) -> Option<Weapon> {
    let nation = board.setup.forces[unit.side].nation;
    combat::armament(board.rules(), nation, unit.kind, Weapons::All, at_vehicle)
}

/// Defence dice from the hex and a fortification.
pub fn cover(board: Board<'_>, hex: Hex, fortification: Option<Fortification>) -> f32 {
    let data = &board.rules().data;
    let built = fortification.map_or(0, |built| {
        [data.cover.pillbox, data.cover.trench, data.cover.entrenchment][built as usize]
    });
    f32::from(data.terrain[board.setup.map.tile(hex).terrain].cover + built)
}

/// Defence dice from armour, at the front and on the flank.
fn armour(board: Board<'_>, unit: &Unit) -> [f32; 2] {
    let Some(vehicle) = board.rules().vehicle(unit.kind) else { return [0.0; 2] };
    let facings = board.rules().facings(vehicle);
    facings.map_or([vehicle.armour; 2], |it| [it.front, it.flank]).map(f32::from)
}

/// The defence dice that `unit` gains by being above its attacker.
fn hull_down(board: Board<'_>, unit: &Unit) -> f32 {
    let applies = board.rules().switches.hulldown && unit.kind.is_vehicle();
    f32::from(u8::from(applies) * board.rules().data.cover.hull_down)
}

/// The share of its target's worth that a weapon might take.
fn harm(weapon: Option<Weapon>, distance: u8, share: f32, defence: f32) -> f32 {
    let Some((weapon, band)) = weapon.and_then(|it| Some((it, Band::of(distance, it.range)?)))
    else {
        return 0.0;
    };
    let successes = f32::from(weapon.firepower) * share * SUCCESS[band as usize];
    ((successes - defence * SAVE).max(successes * LUCK) * HARM_A_HIT).min(1.0)
}

/// The share of `enemy`'s fire that `unit` should reckon with.
fn readiness(board: Board<'_>, enemy: &Unit, unit: &Unit) -> f32 {
    let busy = board.exposed(unit.side).any(|other| {
        let alike = other.id != unit.id && other.kind.is_vehicle() == unit.kind.is_vehicle();
        let in_range = |weapon: Weapon| enemy.hex.distance(other.hex) <= weapon.range;
        alike
            && board.sees(enemy.hex, other.hex)
            && armament(board, enemy, other.kind.is_vehicle()).is_some_and(in_range)
    });
    let hampered = !matches!(enemy.condition, Condition::Ready | Condition::Light);
    let discounts = [(hampered, HAMPERED), (enemy.status == Status::Fatigued, SPENT), (busy, BUSY)];
    discounts.into_iter().filter(|(applies, _)| *applies).map(|(_, share)| share).product()
}

impl<'a> Player<'a> {
    pub(super) fn rater(&mut self, unit: &'a Unit) -> HexRater<'a> {
        self.rater_towards(unit, self.goal_of(unit))
    }

    pub(super) fn rater_towards(&mut self, unit: &'a Unit, goal: Goal) -> HexRater<'a> {
        let board = self.board;
        let enemy = |enemy: &Unit| Enemy {
            hex: enemy.hex,
            fires: armament(board, enemy, unit.kind.is_vehicle()),
            is_fired_on: armament(board, unit, enemy.kind.is_vehicle())
                .filter(|_| !enemy.concealed),
            readiness: readiness(board, enemy, unit),
            op_fires: (enemy.status == Status::OpFire)
                .then(|| direct_weapon(board, enemy, unit.kind.is_vehicle()))
                .flatten(),
            facing: enemy.facing,
            level: board.setup.map.tile(enemy.hex).level,
            defence: armour(board, enemy)
                .map(|it| it + cover(board, enemy.hex, enemy.fortification())),
            hull_down: hull_down(board, enemy),
            worth: worth(board.rules(), enemy.kind),
        };
        let carried = cargo_worth(board, unit);
        let lateness = f32::from(board.state.round) / f32::from(board.setup.scenario.rounds);
        let keenness = match () {
            _ if self.style == Style::Rush => RUSH_PULL,
            _ if carried > 0.0 => LADEN_PULL,
            _ if unit.kind.figures().has_crew() => CREW_PULL,
            _ => 1.0,
        };
        HexRater {
            board,
            unit,
            goal,
            free_goals: self.free_goals(unit),
            distances: self.cache.distances(board, unit.kind, goal.hex).clone(),
            enemies: board.standing(!self.side).map(enemy).collect(),
            worth: worth(board.rules(), unit.kind) + carried,
            armour: armour(board, unit)[0],
            hull_down: hull_down(board, unit),
            pull: keenness * (PULL + LATE_PULL * lateness + WORTH_PULL * goal.worth),
            caution: if self.style == Style::Rush { 0.0 } else { CAUTION },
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
        f32::from(self.distances[self.board.setup.map.index(hex)]) / f32::from(THIRDS)
    }

    pub fn rate(&self, hex: Hex, fortification: Option<Fortification>) -> HexValue {
        let own = self.armour + cover(self.board, hex, fortification);
        let level = self.board.setup.map.tile(hex).level;
        let (mut rating, mut danger, mut next_shot) = (HexValue::default(), 0.0, 0f32);
        let indirect = self.unit.kind.has(Figure::Mortar);
        for enemy in &self.enemies {
            let (distance, seen) = (hex.distance(enemy.hex), self.board.sees(enemy.hex, hex));
            if !seen && !indirect {
                continue;
            }
            let flank = !enemy.hex.has_in_front(enemy.facing, hex);
            let [front, defence] = [false, flank].map(|flank| {
                enemy.defence[usize::from(flank)]
                    + if enemy.level > level { enemy.hull_down } else { 0.0 }
            });
            // By next round the enemy will have turned its front to this hex.
            next_shot = next_shot.max(enemy.worth * harm(enemy.is_fired_on, distance, 1.0, front));
            if seen {
                let own = own + if level > enemy.level { self.hull_down } else { 0.0 };
                danger += (1.0 - danger) * enemy.readiness * harm(enemy.fires, distance, 1.0, own);
                let in_range = enemy.is_fired_on.filter(|weapon| distance <= weapon.range);
                rating.moving_shot =
                    rating.moving_shot.max(enemy.worth * harm(in_range, distance, 0.5, defence));
                rating.next_to_enemy |= distance == 1;
            }
        }
        let goals = self.free_goals.iter().chain([&self.goal]).filter(|goal| goal.hex == hex);
        let on_goal = ON_GOAL * goals.map(|goal| goal.worth).fold(0.0, f32::max);
        let mined = hex != self.unit.hex
            && self.board.markers(hex).has(Marker::Minefield)
            && !self.unit.kind.is(Specialization::Engineer);
        let last_round = self.board.state.round >= self.board.setup.scenario.rounds;
        let later = if last_round { 0.0 } else { NEXT_ROUND * next_shot };
        rating.value = on_goal - self.pull * self.distance(hex) + later
            - self.worth * (self.caution * danger + if mined { MINES } else { 0.0 });
        rating
    }

    /// What enemies in Op Fire mode could do to the unit as it enters `hex`.
    pub fn exposure(&self, hex: Hex) -> f32 {
        let watchers = self
            .enemies
            .iter()
            .filter(|enemy| enemy.op_fires.is_some() && self.board.sees(enemy.hex, hex));
        let own = || self.armour + cover(self.board, hex, None);
        self.caution
            * self.worth
            * watchers
                .map(|enemy| harm(enemy.op_fires, hex.distance(enemy.hex), 1.0, own()))
                .sum::<f32>()
    }

    /// What it is worth to be aboard a vehicle in `hex`, unless it is time to be on foot.
    pub fn ride(&self, hex: Hex) -> Option<f32> {
        let far = self.distance(hex) >= RIDE_DISTANCE && self.enemy_distance(hex) >= RIDE_SAFETY;
        far.then_some(self.pull * RIDE_LENGTH)
    }

    /// Hexes to the nearest enemy.
    pub fn enemy_distance(&self, hex: Hex) -> u8 {
        self.enemies.iter().map(|enemy| enemy.hex.distance(hex)).min().unwrap_or(u8::MAX)
    }

    /// The enemy that a vehicle in `hex` should turn its front to.
    pub fn worst_threat(&self, hex: Hex) -> Hex {
        let threat = |enemy: &Enemy| harm(enemy.fires, hex.distance(enemy.hex), 1.0, 0.0);
        let seen = self.enemies.iter().filter(|enemy| self.board.sees(enemy.hex, hex));
        let worst = super::best(seen.map(|enemy| (threat(enemy), enemy.hex)));
        worst.filter(|(threat, _)| *threat > 0.0).map_or(self.goal.hex, |(_, hex)| hex)
    }
}
