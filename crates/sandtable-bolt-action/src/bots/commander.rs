//! One side's reading of the battle, made afresh for each decision. Each file adds what it decides.

use std::cell::OnceCell;

use sandtable_core::scoring::Deed;
use sandtable_core::{Dice, Side, Stream};
use smallvec::SmallVec;

use super::assignments::Assignment;
use super::estimates::{RoughShot, Threat};
use super::exact::Exact;
use super::mission_points::{MissionPoint, Priorities};
use super::roles::{Nature, Role};
use super::terrain_grid::{Sight, Site, TerrainGrid};
use super::{Cache, Survey, Weights, Worth};
use crate::model::{
    Battle, Decision, Edge, GreenResult, INCH, Kind, Length, Point, Shell, UnitId, WeaponTrait,
};
use crate::play::{Board, DecisionPoint, Place};

/// How far from its middle a unit of 1 man, 2 men and so on reaches, in tenths of an inch.
const RADII: [Length; 8] = [5, 10, 12, 14, 16, 18, 18, 22];

/// A unit in play, roughly.
#[derive(Clone, Copy)]
pub struct RoughUnit {
    pub unit: UnitId,
    pub role: Role,
    /// Its middle or, if it has yet to arrive, where to expect it.
    pub at: Point,
    pub station: usize,
    pub radius: Length,
    pub is_fielded: bool,
    /// What its side would lose with it.
    pub worth: Worth,
    pub men: f32,
    /// The share of its full fire that it still has.
    pub firepower: f32,
    pub loaded: bool,
    pub calls_strikes: bool,
}

/// A second opinion on what a unit gains by going to a place, which `strong` supplies.
type Foresight<'a> = &'a dyn Fn(&RoughUnit, Site) -> Worth;

#[derive(Clone)]
pub struct Commander<'a> {
    pub board: Board<'a>,
    pub side: Side,
    pub weights: &'a Weights,
    pub(super) survey: &'a Survey,
    pub grid: &'a TerrainGrid,
    pub exact: &'a Exact,
    pub friends: Vec<RoughUnit>,
    pub enemies: Vec<RoughUnit>,
    /// The turns after this one, plus the chance of an extra one.
    pub turns_left: f32,
    pub priorities: Priorities,
    /// Where the objectives are that the enemy wants.
    pub coveted: SmallVec<[Point; 8]>,
    pub mission_points: OnceCell<Vec<MissionPoint>>,
    /// The objective of each unit that has been given one.
    pub assignments: OnceCell<Vec<(UnitId, Assignment)>>,
    pub foresight: Option<Foresight<'a>>,
}

impl<'a> Commander<'a> {
    pub fn new(board: Board<'a>, side: Side, weights: &'a Weights, cache: &'a Cache) -> Self {
        let survey = cache.survey.get_or_init(|| Survey::of(board.setup));
        let coveted = (board.position.objectives.iter())
            .filter(|it| board.kind_of(it) != Deed::Base || it.holder == Some(side));
        let mut commander = Commander {
            board,
            side,
            weights,
            survey,
            grid: &survey.grid,
            exact: &cache.exact,
            friends: Vec::with_capacity(board.setup.roster(side).units.len()),
            enemies: Vec::with_capacity(board.setup.roster(!side).units.len()),
            turns_left: turns_left(board),
            priorities: Priorities::of(board),
            coveted: coveted.map(|it| board.whereabouts(it)).collect(),
            mission_points: OnceCell::new(),
            assignments: OnceCell::new(),
            foresight: None,
        };
        for unit in board.setup.unit_ids().filter(|&unit| board.is_in_play(unit)) {
            if board.side(unit) == side {
                commander.friends.push(commander.rough_unit(unit));
            } else if !matches!(board.place(unit), Place::Aboard(_)) {
                commander.enemies.push(commander.rough_unit(unit));
            }
        }
        commander
    }

    pub fn decide(&self, question: &DecisionPoint, stream: &mut Stream) -> Decision {
        let board = self.board;
        let decision = match *question {
            DecisionPoint::Muster => Some(Decision::Muster(self.muster(stream))),
            DecisionPoint::Deploy => self.deploy(stream).map(|it| Decision::Deploy(vec![it])),
            DecisionPoint::Mark(marker) => self.mark(marker, stream).map(Decision::Mark),
            DecisionPoint::Order(ref group) => self.order(group.as_ref()).map(Decision::from),
            DecisionPoint::Snap(action) => Some(Decision::Snap(self.snap(action.unit))),
            DecisionPoint::Move(trip) => self.movement(trip).map(Decision::Move),
            DecisionPoint::Shoot { unit, stance } => self.shoot(unit, stance),
            DecisionPoint::React { ref plan, target } => self.react(plan, target),
            DecisionPoint::Charged { unit, target } => self.meet_charge(unit, target),
            DecisionPoint::Ambush(ref journey) => self.spring_ambush(journey),
            DecisionPoint::Casualties { unit, count, by_firer } => {
                Some(Decision::Remove(self.casualties(unit, count, by_firer)))
            }
            DecisionPoint::FriendlyFire(unit) => {
                self.most_valuable(board.mistakable(unit)).map(Decision::Pick)
            }
            DecisionPoint::AirTarget { observer, astray } => {
                self.air_target(observer, astray).map(|it| Decision::Pick(it.1))
            }
            DecisionPoint::Load(_) => {
                let armour = self.fielded_enemies().any(|it| board.troops(it.unit).is_armoured());
                Some(Decision::Load(if armour { Shell::AntiTank } else { Shell::He }))
            }
            DecisionPoint::LateAmbush(_) => Some(Decision::Accept),
            DecisionPoint::RerollGreen { face, .. } => {
                let promoted = GreenResult::of(face, board.switches()) == GreenResult::Promoted;
                (!promoted).then_some(Decision::Accept)
            }
            DecisionPoint::Keep => Some(Decision::Keep(self.keep())),
        };
        decision.unwrap_or(Decision::Pass)
    }

    pub fn figure(&self, unit: UnitId) -> RoughUnit {
        let army = if self.board.side(unit) == self.side { &self.friends } else { &self.enemies };
        army.iter().find(|it| it.unit == unit).copied().unwrap_or_else(|| self.rough_unit(unit))
    }

    pub fn fielded_enemies(&self) -> impl Iterator<Item = &RoughUnit> {
        self.enemies.iter().filter(|enemy| enemy.is_fielded)
    }

    #[inline]
    pub fn nature(&self, unit: UnitId) -> &'a Nature {
        &self.survey.natures[unit.index()]
    }

    pub fn site(&self, at: Point) -> Site {
        Site { at, station: self.grid.station_at(self.board.setup, at) }
    }

    #[inline]
    pub fn sight(&self, station: usize, other: &RoughUnit) -> Sight {
        self.grid.sight(self.board.setup, station, other.station)
    }

    /// Roughly what `firer` would take from `target` with one order's fire.
    #[inline]
    pub fn harm(&self, firer: &RoughUnit, target: &RoughUnit, setting: RoughShot) -> Worth {
        self.threat(firer, target).harm(setting)
    }

    #[inline]
    pub fn threat(&self, firer: &RoughUnit, target: &RoughUnit) -> Threat<'a> {
        let bare = self.grid.bare(self.board.setup);
        self.survey.estimates.threat(bare, self.exact, firer, target, self.weights.pin)
    }

    /// What the mission adds to a unit's points.
    #[inline]
    pub fn kill_bonus(&self, unit: UnitId) -> Worth {
        let (board, weights) = (self.board, self.weights);
        let carries = || board.position.objectives.iter().any(|it| it.carrier == Some(unit));
        match board.battle() {
            _ if board.is_spotter(unit) => 0.0,
            Battle::TopSecret | Battle::Own if carries() => weights.marker_carrier,
            _ if !board.counts_toward_victory(unit) => weights.order_die,
            Battle::SeekAndDestroy | Battle::Envelopment | Battle::Breakthrough => {
                weights.scoring_kill
            }
            Battle::Own => {
                let share = self.share_of_losing(board.side(unit));
                weights.order_die + share * (weights.scoring_kill - weights.order_die).max(0.0)
            }
            _ => weights.order_die,
        }
    }

    /// What an enemy's nearness to the mission's goals adds to his worth. His middle is `at`.
    fn menace(&self, unit: UnitId, at: Point) -> Worth {
        let (board, weights) = (self.board, self.weights);
        let most = match self.priorities.like {
            _ if board.side(unit) == self.side => 0.0,
            Battle::Demolition => weights.raider_worth,
            Battle::TopSecret => weights.seeker_worth,
            Battle::HoldUntilRelieved => weights.sole_claimant_worth,
            _ => weights.claimant_worth,
        };
        let is_able = |it| board.takes_objectives(it);
        let carries = || board.kind(unit) == Kind::Vehicle && board.passengers(unit).any(is_able);
        if most == 0.0 || !is_able(unit) && !carries() {
            return 0.0;
        }
        let Some(squared) = self.coveted.iter().map(|&it| at.distance_squared(it)).min() else {
            return 0.0;
        };
        let nearness =
            (1.0 - (squared as f32).sqrt() / (weights.menace_range * INCH as f32)).max(0.0);
        most * nearness * nearness
    }

    #[inline]
    fn rough_unit(&self, unit: UnitId) -> RoughUnit {
        let (board, weights, nature) = (self.board, self.weights, self.nature(unit));
        let (profile, state) = (board.profile(unit), board.unit(unit));
        let men = usize::from(board.men(unit)).max(1);
        let strength = men as f32 / profile.men.len().max(1) as f32;
        let hull = board.hull(unit);
        let at = match (state.place, hull) {
            (Place::Table, Some(hull)) => hull.centre,
            (Place::Table, None) => board.centre(unit),
            _ if board.bodies(unit).next().is_some() => board.centre(unit),
            _ => expected_at(board, unit),
        };
        let radius = match hull {
            Some(hull) => hull.length / 2,
            None => RADII[state.models.len().clamp(1, RADII.len()) - 1] * INCH / 10,
        };
        let calls_strikes = nature.observes && board.strikes_left(unit) > 0;
        let role = if calls_strikes && hull.is_none() { Role::Support } else { nature.role };
        let (usefulness, die_wasted) = match nature.observes && !calls_strikes && hull.is_none() {
            true => (weights.spent_observer, 1.0 - weights.spent_observers_die),
            false if role == Role::Armour && self.kills_decide() => {
                (weights.armour_worth * weights.armour_for_kills, 0.0)
            }
            false => (role.worth(weights), 0.0),
        };
        let is_squad = profile.kind() == Kind::Infantry && profile.team_weapon.is_none();
        let last_man = weights.last_man.min(1.0);
        RoughUnit {
            unit,
            role,
            at,
            station: match state.place {
                Place::Inside(room) => self.grid.station_in(room.building),
                _ => self.grid.station_at(board.setup, at),
            },
            radius,
            is_fielded: board.is_fielded(unit),
            worth: f32::from(profile.points)
                * usefulness
                * (last_man + (1.0 - last_man) * strength)
                + self.kill_bonus(unit)
                - die_wasted * weights.order_die
                + self.menace(unit, at),
            men: men as f32,
            firepower: if is_squad { strength } else { 1.0 }
                * if state.pins > 0 { weights.pinned_fire } else { 1.0 },
            loaded: nature.may_run_out && is_loaded(board, unit),
            calls_strikes,
        }
    }
}

impl RoughUnit {
    #[inline]
    pub fn site(&self) -> Site {
        Site { at: self.at, station: self.station }
    }

    /// The range between two units' nearest models, were this one's middle `at`.
    #[inline]
    pub fn range_from(&self, at: Point, other: &RoughUnit) -> Length {
        at.distance(other.at) - self.spread(other)
    }

    /// How much nearer than their middles two units' nearest models are.
    #[inline]
    pub fn spread(&self, other: &RoughUnit) -> Length {
        (self.radius + other.radius) / 2 + INCH / 2
    }
}

fn is_loaded(board: Board, unit: UnitId) -> bool {
    let (state, team_weapon) = (board.unit(unit), board.profile(unit).team_weapon);
    let carried = state.models.iter().flat_map(|&model| board.weapons_of(unit, model));
    let mut weapons = carried.chain(team_weapon.filter(|_| state.spent == 0));
    weapons.any(|it| {
        !board.setup.weapon(it).traits.is_disjoint(WeaponTrait::OneShot | WeaponTrait::Flame)
    })
}

fn turns_left(board: Board) -> f32 {
    let (mission, turn) = (&board.setup.mission, board.position.turn);
    let extra = mission.extra_turn.filter(|_| turn <= mission.turns);
    let chance = extra.map_or(0.0, |need| Dice::Successes { dice: 1, need }.known_chances()[1]);
    f32::from(mission.turns.saturating_sub(turn)) + chance as f32
}

/// Units that are not on the table yet are expected all across the middle of their own half.
fn expected_at(board: Board, unit: UnitId) -> Point {
    const LANES: Length = 5;
    let table = &board.setup.table;
    let half = Edge::of(board.side(unit)).strip(table, table.depth / 2);
    let lane = Length::from(unit.0) * 2 % LANES + 1;
    Point::new(table.width * lane / (LANES + 1), half.centre().y)
}
