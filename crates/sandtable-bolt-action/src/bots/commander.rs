//! One side's reading of the battle, made afresh for each decision. Each file adds what it decides.

use std::cell::OnceCell;

use sandtable_core::{Side, Stream};

use super::errands::Errand;
use super::estimates::{Estimates, Occasion, Threat};
use super::exact::Exact;
use super::outlook::Site;
use super::survey::Survey;
use super::temperament::Temperament;
use super::{Memo, Worth};
use crate::decision::{Decision, Shell};
use crate::field::Field;
use crate::frame::Question;
use crate::geometry::{INCH, Length, Point};
use crate::morale::GreenResult;
use crate::setup::{Battle, Edge, Kind, UnitId, WeaponTrait};
use crate::state::Place;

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
pub struct Figure {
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
    pub punch: f32,
    pub loaded: bool,
}

/// A second opinion on what a unit gains by going to a place, which `strong` supplies.
type Foresight<'a> = &'a dyn Fn(&Figure, Site) -> Worth;

#[derive(Clone)]
pub struct Commander<'a> {
    pub field: Field<'a>,
    pub side: Side,
    pub temperament: Temperament,
    pub survey: &'a Survey,
    pub exact: &'a Exact,
    pub estimates: &'a Estimates,
    pub friends: Vec<Figure>,
    pub enemies: Vec<Figure>,
    /// The objective of each unit that has been given one.
    pub assignments: OnceCell<Vec<(UnitId, Errand)>>,
    pub foresight: Option<Foresight<'a>>,
}

impl<'a> Commander<'a> {
    pub fn new(field: Field<'a>, side: Side, temperament: Temperament, memo: &'a Memo) -> Self {
        let survey = memo.survey.get_or_init(|| Survey::of(field.setup));
        let figures = |side| {
            let in_play = field.army(side).filter(|&unit| field.is_in_play(unit));
            let mut figures = Vec::with_capacity(field.setup.units.len());
            figures.extend(in_play.map(|unit| Figure::of(field, survey, unit)));
            figures
        };
        let mut enemies = figures(!side);
        enemies.retain(|enemy| !matches!(field.place(enemy.unit), Place::Aboard(_)));
        Commander {
            field,
            side,
            temperament,
            survey,
            exact: &memo.exact,
            estimates: memo.estimates.get_or_init(|| Estimates::for_units(field.setup.units.len())),
            friends: figures(side),
            enemies,
            assignments: OnceCell::new(),
            foresight: None,
        }
    }

    pub fn decide(&self, question: &Question, stream: &mut Stream) -> Decision {
        let field = self.field;
        let decision = match *question {
            Question::Muster => Some(Decision::Muster(self.muster(stream))),
            Question::Deploy => self.deploy(stream).map(|it| Decision::Deploy(vec![it])),
            Question::Mark(marker) => self.mark(marker).map(Decision::Mark),
            Question::Order(ref group) => self.order(group.as_ref()).map(Decision::from),
            Question::Snap(action) => Some(Decision::Snap(self.snap(action.unit))),
            Question::Move(trip) => self.movement(trip).map(Decision::Move),
            Question::Shoot { unit, stance } => self.attack(unit, stance).map(|it| it.1),
            Question::React { ref plan, target } => self.react(plan, target),
            Question::Charged { unit, target } => self.meet_charge(unit, target),
            Question::Ambush(ref journey) => self.spring_ambush(journey),
            Question::Casualties { unit, count, by_firer } => {
                Some(Decision::Remove(self.casualties(unit, count, by_firer)))
            }
            Question::FriendlyFire(unit) => {
                self.richest(field.mistakable(unit)).map(Decision::Pick)
            }
            Question::AirTarget { observer, astray } => {
                self.air_target(observer, astray).map(|it| Decision::Pick(it.1))
            }
            Question::Load(_) => {
                let armour = self.fielded_enemies().any(|it| field.troops(it.unit).is_armoured());
                Some(Decision::Load(if armour { Shell::AntiTank } else { Shell::He }))
            }
            Question::LateAmbush(_) => Some(Decision::Accept),
            Question::RerollGreen { face, .. } => {
                let promoted = GreenResult::of(face, field.switches()) == GreenResult::Promoted;
                (!promoted).then_some(Decision::Accept)
            }
            Question::Keep => Some(Decision::Keep(self.keep())),
        };
        decision.unwrap_or(Decision::Pass)
    }

    pub fn figure(&self, unit: UnitId) -> Figure {
        let known = self.friends.iter().chain(&self.enemies).find(|it| it.unit == unit);
        known.copied().unwrap_or_else(|| Figure::of(self.field, self.survey, unit))
    }

    pub fn fielded_enemies(&self) -> impl Iterator<Item = &Figure> {
        self.enemies.iter().filter(|enemy| enemy.is_fielded)
    }

    /// The turns after this one, counting the chance of an extra one as half.
    pub fn turns_left(&self) -> f32 {
        let (mission, turn) = (&self.field.setup.mission, self.field.position.turn);
        let extra = mission.extra_turn.is_some() && turn <= mission.turns;
        f32::from(mission.turns.saturating_sub(turn)) + if extra { 0.5 } else { 0.0 }
    }

    /// Roughly what `firer` would take from `target` with one order's fire.
    #[inline]
    pub fn harm(&self, firer: &Figure, target: &Figure, occasion: Occasion) -> Worth {
        self.threat(firer, target).harm(occasion)
    }

    #[inline]
    pub fn threat(&self, firer: &Figure, target: &Figure) -> Threat<'a> {
        self.estimates.threat(self.survey.bare(self.field.setup), firer, target)
    }
}

impl Figure {
    fn of(field: Field, survey: &Survey, unit: UnitId) -> Figure {
        let (profile, state) = (field.profile(unit), field.unit(unit));
        let men = usize::from(field.men(unit)).max(1);
        let strength = men as f32 / profile.men.len().max(1) as f32;
        let at = match field.bodies(unit).next() {
            Some(_) => field.centre(unit),
            None => expected_at(field, unit),
        };
        let radius = match (field.hull(unit), state.place) {
            (Some(hull), _) => hull.length / 2,
            _ => RADII[state.models.len().clamp(1, RADII.len()) - 1] * INCH / 10,
        };
        let is_squad = profile.kind() == Kind::Infantry && profile.team_weapon.is_none();
        Figure {
            unit,
            at,
            station: match state.place {
                Place::Inside(room) => survey.station_in(room.building),
                _ => survey.station_at(field.setup, at),
            },
            radius,
            is_fielded: field.is_fielded(unit),
            worth: f32::from(profile.points) * (LAST_MAN + (1.0 - LAST_MAN) * strength)
                + bounty(field, unit),
            men: men as f32,
            punch: if is_squad { strength } else { 1.0 }
                * if state.pins > 0 { PINNED_FIRE } else { 1.0 },
            loaded: is_loaded(field, unit),
        }
    }

    #[inline]
    pub fn site(&self) -> Site {
        Site { at: self.at, station: self.station }
    }

    /// The range between two units' nearest models, were this one's middle `at`.
    #[inline]
    pub fn range_from(&self, at: Point, other: &Figure) -> Length {
        at.distance(other.at) - (self.radius + other.radius) / 2 - INCH / 2
    }
}

fn is_loaded(field: Field, unit: UnitId) -> bool {
    let (state, team_weapon) = (field.unit(unit), field.profile(unit).team_weapon);
    let carried = state.models.iter().flat_map(|&model| field.weapons_of(unit, model));
    let mut weapons = carried.chain(team_weapon.filter(|_| state.spent == 0));
    weapons.any(|it| {
        !field.setup.weapon(it).traits.is_disjoint(WeaponTrait::OneShot | WeaponTrait::Flame)
    })
}

/// What the mission adds to a unit's points.
pub fn bounty(field: Field, unit: UnitId) -> Worth {
    let carries = field.position.objectives.iter().any(|it| it.carrier == Some(unit));
    match field.battle() {
        _ if field.is_spotter(unit) => 0.0,
        _ if carries => MARKER_CARRIER,
        _ if !field.counts_toward_victory(unit) => ORDER_DIE,
        Battle::SeekAndDestroy | Battle::Envelopment | Battle::Breakthrough => SCORING_KILL,
        _ => ORDER_DIE,
    }
}

/// Units that are not on the table yet are expected all across the middle of their own half.
fn expected_at(field: Field, unit: UnitId) -> Point {
    const LANES: Length = 5;
    let table = &field.setup.table;
    let half = Edge::of(field.side(unit)).strip(table, table.depth / 2);
    let lane = Length::from(unit.0) * 2 % LANES + 1;
    Point::new(table.width * lane / (LANES + 1), half.centre().y)
}
