//! One side's reading of the battle, made afresh for each decision. Each file adds what it decides.

use std::cell::OnceCell;

use sandtable_core::{Dice, Side, Stream};

use super::assignments::Assignment;
use super::estimates::{Estimates, RoughShot, Threat};
use super::exact::Exact;
use super::outlook::Site;
use super::temperament::Temperament;
use super::terrain_grid::TerrainGrid;
use super::{Cache, Worth};
use crate::model::{
    Battle, Decision, Edge, GreenResult, INCH, Kind, Length, Point, Shell, UnitId, WeaponTrait,
};
use crate::play::{Board, DecisionPoint, Place};

/// The share of a unit's points that it keeps until its last man falls.
const LAST_MAN: f32 = 0.25;
/// The share of a unit's worth that one pin takes from it.
pub const PIN: f32 = 0.07;
/// What destroying a unit is worth beyond its points: its order die, and more where kills score.
const ORDER_DIE: Worth = 10.0;
const SCORING_KILL: Worth = 40.0;
const MARKER_CARRIER: Worth = 250.0;
/// The share of its fire that a pinned unit keeps.
const PINNED_FIRE: f32 = 0.65;
/// How far from its middle a unit of 1 man, 2 men and so on reaches, in tenths of an inch.
const RADII: [Length; 8] = [5, 10, 12, 14, 16, 18, 18, 22];

/// A unit in play, roughly.
#[derive(Clone, Copy)]
pub struct RoughUnit {
    pub unit: UnitId,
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
}

/// A second opinion on what a unit gains by going to a place, which `strong` supplies.
type Foresight<'a> = &'a dyn Fn(&RoughUnit, Site) -> Worth;

#[derive(Clone)]
pub struct Commander<'a> {
    pub board: Board<'a>,
    pub side: Side,
    pub temperament: Temperament,
    pub grid: &'a TerrainGrid,
    pub exact: &'a Exact,
    pub estimates: &'a Estimates,
    pub friends: Vec<RoughUnit>,
    pub enemies: Vec<RoughUnit>,
    /// The objective of each unit that has been given one.
    pub assignments: OnceCell<Vec<(UnitId, Assignment)>>,
    pub foresight: Option<Foresight<'a>>,
}

impl<'a> Commander<'a> {
    pub fn new(board: Board<'a>, side: Side, temperament: Temperament, cache: &'a Cache) -> Self {
        let grid = cache.grid.get_or_init(|| TerrainGrid::of(board.setup));
        let figures = |side| {
            let in_play = board.army(side).filter(|&unit| board.is_in_play(unit));
            let mut figures = Vec::with_capacity(board.setup.units.len());
            figures.extend(in_play.map(|unit| RoughUnit::of(board, grid, unit)));
            figures
        };
        let mut enemies = figures(!side);
        enemies.retain(|enemy| !matches!(board.place(enemy.unit), Place::Aboard(_)));
        Commander {
            board,
            side,
            temperament,
            grid,
            exact: &cache.exact,
            estimates: cache
                .estimates
                .get_or_init(|| Estimates::for_units(board.setup.units.len())),
            friends: figures(side),
            enemies,
            assignments: OnceCell::new(),
            foresight: None,
        }
    }

    pub fn decide(&self, question: &DecisionPoint, stream: &mut Stream) -> Decision {
        let board = self.board;
        let decision = match *question {
            DecisionPoint::Muster => Some(Decision::Muster(self.muster(stream))),
            DecisionPoint::Deploy => self.deploy(stream).map(|it| Decision::Deploy(vec![it])),
            DecisionPoint::Mark(marker) => self.mark(marker).map(Decision::Mark),
            DecisionPoint::Order(ref group) => self.order(group.as_ref()).map(Decision::from),
            DecisionPoint::Snap(action) => Some(Decision::Snap(self.snap(action.unit))),
            DecisionPoint::Move(trip) => self.movement(trip).map(Decision::Move),
            DecisionPoint::Shoot { unit, stance } => self.attack(unit, stance).map(|it| it.1),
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
        let known = self.friends.iter().chain(&self.enemies).find(|it| it.unit == unit);
        known.copied().unwrap_or_else(|| RoughUnit::of(self.board, self.grid, unit))
    }

    pub fn fielded_enemies(&self) -> impl Iterator<Item = &RoughUnit> {
        self.enemies.iter().filter(|enemy| enemy.is_fielded)
    }

    /// The turns after this one, plus the chance of an extra one.
    pub fn turns_left(&self) -> f32 {
        let mission = &self.board.setup.mission;
        let turn = self.board.position.turn;
        let extra = mission.extra_turn.filter(|_| turn <= mission.turns);
        let chance = extra.map_or(0.0, |need| Dice::Successes { dice: 1, need }.known_chances()[1]);
        f32::from(mission.turns.saturating_sub(turn)) + chance as f32
    }

    /// Roughly what `firer` would take from `target` with one order's fire.
    #[inline]
    pub fn harm(&self, firer: &RoughUnit, target: &RoughUnit, setting: RoughShot) -> Worth {
        self.threat(firer, target).harm(setting)
    }

    #[inline]
    pub fn threat(&self, firer: &RoughUnit, target: &RoughUnit) -> Threat<'a> {
        self.estimates.threat(self.grid.bare(self.board.setup), self.exact, firer, target)
    }
}

impl RoughUnit {
    fn of(board: Board, grid: &TerrainGrid, unit: UnitId) -> RoughUnit {
        let (profile, state) = (board.profile(unit), board.unit(unit));
        let men = usize::from(board.men(unit)).max(1);
        let strength = men as f32 / profile.men.len().max(1) as f32;
        let at = match board.bodies(unit).next() {
            Some(_) => board.centre(unit),
            None => expected_at(board, unit),
        };
        let radius = match (board.hull(unit), state.place) {
            (Some(hull), _) => hull.length / 2,
            _ => RADII[state.models.len().clamp(1, RADII.len()) - 1] * INCH / 10,
        };
        let is_squad = profile.kind() == Kind::Infantry && profile.team_weapon.is_none();
        RoughUnit {
            unit,
            at,
            station: match state.place {
                Place::Inside(room) => grid.station_in(room.building),
                _ => grid.station_at(board.setup, at),
            },
            radius,
            is_fielded: board.is_fielded(unit),
            worth: f32::from(profile.points) * (LAST_MAN + (1.0 - LAST_MAN) * strength)
                + kill_bonus(board, unit),
            men: men as f32,
            firepower: if is_squad { strength } else { 1.0 }
                * if state.pins > 0 { PINNED_FIRE } else { 1.0 },
            loaded: is_loaded(board, unit),
        }
    }

    #[inline]
    pub fn site(&self) -> Site {
        Site { at: self.at, station: self.station }
    }

    /// The range between two units' nearest models, were this one's middle `at`.
    #[inline]
    pub fn range_from(&self, at: Point, other: &RoughUnit) -> Length {
        at.distance(other.at) - (self.radius + other.radius) / 2 - INCH / 2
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

/// What the mission adds to a unit's points.
pub fn kill_bonus(board: Board, unit: UnitId) -> Worth {
    let carries = board.position.objectives.iter().any(|it| it.carrier == Some(unit));
    match board.battle() {
        _ if board.is_spotter(unit) => 0.0,
        _ if carries => MARKER_CARRIER,
        _ if !board.counts_toward_victory(unit) => ORDER_DIE,
        Battle::SeekAndDestroy | Battle::Envelopment | Battle::Breakthrough => SCORING_KILL,
        _ => ORDER_DIE,
    }
}

/// Units that are not on the table yet are expected all across the middle of their own half.
fn expected_at(board: Board, unit: UnitId) -> Point {
    const LANES: Length = 5;
    let table = &board.setup.table;
    let half = Edge::of(board.side(unit)).strip(table, table.depth / 2);
    let lane = Length::from(unit.0) * 2 % LANES + 1;
    Point::new(table.width * lane / (LANES + 1), half.centre().y)
}
