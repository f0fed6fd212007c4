//! What to shoot at, and with which weapons.

use smallvec::SmallVec;

use super::commander::{Commander, RoughUnit};
use super::estimates::RoughShot;
use super::roles::Role;
use super::{Worth, best, ranked};
use crate::combat::Attack;
use crate::model::{Aim, Battery, Body, Decision, Kind, Mode, Order, UnitId, WeaponTrait};
use crate::play::{Board, FirePlan, Stance};

/// How many of the likeliest targets that it can fire at are priced exactly, and how many tried.
const PRICED: usize = 2;
const TRIED: usize = 5;
/// Once there is a shot, a target that promises less than this share of that one's is not priced.
const RIVAL: f32 = 0.5;
/// How much of a target counts as seen whatever the survey says, since it is only a guide.
const GLIMPSE: f32 = 0.2;

type Aims = SmallVec<[Aim; 8]>;

impl Commander<'_> {
    /// The best use of the unit's weapons, smoke or wireless.
    pub fn attack(&self, unit: UnitId, stance: Stance) -> Option<(Worth, Decision)> {
        self.attack_among(unit, stance, PRICED)
    }

    /// The same without its worth, so that a unit with only one thing to do prices nothing.
    pub fn shoot(&self, unit: UnitId, stance: Stance) -> Option<Decision> {
        let nature = self.nature(unit);
        let aims = self.legal_aims(self.board, unit, stance, PRICED);
        match aims[..] {
            [only] if !nature.observes && !nature.lays_smoke && !self.may_keep(unit, only) => {
                Some(Decision::Shoot(vec![only]))
            }
            _ => self.attack_with(unit, stance, &aims).map(|it| it.1),
        }
    }

    /// As [`attack`](Self::attack), pricing only so many `targets`.
    pub fn attack_among(
        &self,
        unit: UnitId,
        stance: Stance,
        targets: usize,
    ) -> Option<(Worth, Decision)> {
        self.attack_with(unit, stance, &self.legal_aims(self.board, unit, stance, targets))
    }

    fn attack_with(&self, unit: UnitId, stance: Stance, aims: &[Aim]) -> Option<(Worth, Decision)> {
        let fire = self.best_of(self.board, unit, stance, aims);
        let fire = fire.map(|(worth, aims)| (worth, Decision::Shoot(aims)));
        best([fire, self.strike(unit, stance), self.smoke(unit, stance)].into_iter().flatten())
    }

    /// Each weapon's best target on `board`, as far as they can be fired together.
    pub fn aims(&self, board: Board, unit: UnitId, stance: Stance) -> Option<(Worth, Vec<Aim>)> {
        self.best_of(board, unit, stance, &self.legal_aims(board, unit, stance, PRICED))
    }

    /// Each way of firing at the likeliest `targets` that it can fire at.
    fn legal_aims(&self, board: Board, unit: UnitId, stance: Stance, targets: usize) -> Aims {
        let splits_fire = board.profile(unit).mounts().len() > 1;
        let (mut wanted, mut least) = (targets + usize::from(splits_fire), 0.0);
        let mut aims = Aims::new();
        for (promise, target) in self.likely_targets(unit, stance) {
            if wanted == 0 || promise < least {
                break;
            }
            let known = aims.len();
            aims.extend(board.aims_at(unit, stance, target));
            let is_sure = aims[known..].iter().any(|&aim| !self.may_keep(unit, aim));
            if is_sure && !splits_fire && !board.has_own_rule_of_fire(unit) {
                least = f32::max(least, RIVAL * promise);
            }
            wanted -= usize::from(aims.len() > known);
        }
        aims
    }

    fn best_of(
        &self,
        board: Board,
        unit: UnitId,
        stance: Stance,
        aims: &[Aim],
    ) -> Option<(Worth, Vec<Aim>)> {
        let priced = self.priced(board, unit, stance, aims);
        let aims = match priced[..] {
            [(_, only)] => vec![only],
            _ => board.combine(unit, stance, priced.iter().map(|it| it.1)),
        };
        let worth = priced.iter().filter(|it| aims.contains(&it.1)).map(|it| it.0).sum();
        (!aims.is_empty()).then_some((worth, aims))
    }

    /// Those of `aims` that are worth firing, the best first.
    pub fn priced(
        &self,
        board: Board,
        unit: UnitId,
        stance: Stance,
        aims: &[Aim],
    ) -> Vec<(Worth, Aim)> {
        // A vehicle's machine guns are mostly alike, and one price serves for them all.
        let kind = |aim: Aim| {
            let mount = board.mount_of(unit, aim.battery)?;
            Some((mount.weapon, mount.gyro_stabilized, aim.target, aim.mode))
        };
        let mut priced: Vec<(Worth, Aim)> = Vec::with_capacity(aims.len());
        for &aim in aims {
            let twin = priced.iter().find(|it| kind(aim).is_some() && kind(it.1) == kind(aim));
            let worth = twin.map(|it| it.0).or_else(|| self.price(board, unit, stance, aim));
            priced.extend(worth.map(|worth| (worth, aim)));
        }
        ranked(priced)
    }

    pub fn likely_targets(&self, unit: UnitId, stance: Stance) -> SmallVec<[(Worth, UnitId); 16]> {
        if let Stance::Against(mover) = stance {
            return SmallVec::from_slice(&[(0.0, mover)]);
        }
        // The estimates know only how the battle began, and a player's rule may turn on what followed.
        let (me, is_unusual) = (self.figure(unit), self.board.has_own_rule_of_fire(unit));
        let mut targets: SmallVec<_> =
            self.promises(&me, stance).filter(|it| it.0 > 0.0 || is_unusual).collect();
        targets.sort_by(|one: &(Worth, UnitId), other| other.0.total_cmp(&one.0));
        targets.truncate(TRIED);
        targets
    }

    /// Roughly what a shot at each enemy would be worth.
    pub fn promises(
        &self,
        me: &RoughUnit,
        stance: Stance,
    ) -> impl Iterator<Item = (Worth, UnitId)> {
        let (board, weights) = (self.board, self.weights);
        let spotter = (me.role == Role::Support).then(|| board.working_spotter(me.unit)).flatten();
        let spotter = spotter.map(|it| self.figure(it)).filter(|it| it.is_fielded);
        let ranged_on = board.unit(me.unit).ranging.as_ref().map(|it| it.target);
        let longest = self.nature(me.unit).reach;
        self.fielded_enemies().map(move |enemy| {
            let range = me.at.distance(enemy.at) - me.radius - enemy.radius;
            if range > longest {
                return (0.0, enemy.unit);
            }
            let sight = self.sight(me.station, enemy);
            let spotted = spotter.map_or(0.0, |it| self.sight(it.station, enemy).share());
            let seen = match ranged_on == Some(enemy.unit) {
                true => weights.ranging_in * weights.ranging_in,
                false => sight.share().max(spotted).max(GLIMPSE),
            };
            let exposed = if board.order(enemy.unit) == Some(Order::Down) {
                weights.against_down
            } else {
                1.0
            };
            let setting = RoughShot {
                range,
                cover: sight.far(),
                advancing: stance.is_advance(),
                loaded: me.loaded,
            };
            (seen * exposed * self.harm(me, enemy, setting), enemy.unit)
        })
    }

    /// Whether `aim` would spend a panzerfaust or the like that could serve later.
    fn may_keep(&self, firer: UnitId, aim: Aim) -> bool {
        matches!(aim.battery, Battery::Man(_))
            && self.turns_left >= 1.0
            && self.board.battery_is(firer, aim.battery, WeaponTrait::OneShot)
    }

    /// What one aim is worth, unless the weapon is better kept.
    fn price(&self, board: Board, firer: UnitId, stance: Stance, aim: Aim) -> Option<Worth> {
        let is_kept = self.may_keep(firer, aim);
        if is_kept
            && board.kind(aim.target) != Kind::Vehicle
            && self.fielded_enemies().any(|it| board.kind(it.unit) == Kind::Vehicle)
        {
            return None;
        }
        let attack = board.attack(&FirePlan { firer, stance, aims: vec![aim] }, aim.target)?;
        let worth = self.exact_harm(&attack)
            * if aim.mode == Mode::Indirect { self.weights.ranging_in } else { 1.0 };
        (!is_kept || worth >= self.weights.one_shot).then_some(worth)
    }

    /// What an attack takes from its target, by the exact odds.
    pub fn exact_harm(&self, attack: &Attack) -> Worth {
        let (harm, target) = (self.exact.shot(attack), self.figure(attack.target.unit));
        let weights = self.weights;
        let pin =
            weights.pin * if attack.target.order.is_none() { weights.yet_to_act } else { 1.0 };
        let weakened =
            harm.casualties / target.men + harm.pins * pin + harm.damaged * weights.damaged;
        let share = harm.destroyed + (1.0 - harm.destroyed) * weakened.min(1.0);
        let mut objectives = self.board.position.objectives.iter();
        let holds = objectives.any(|it| {
            Body::point(it.at)
                .is_within(self.board.capture_range() + target.radius, Body::point(target.at))
        });
        share * target.worth * if holds { weights.at_an_objective } else { 1.0 }
    }

    /// The one of `units` that is worth most.
    pub fn most_valuable(&self, units: Vec<UnitId>) -> Option<UnitId> {
        best(units.into_iter().map(|it| (self.figure(it).worth, it))).map(|it| it.1)
    }

    /// One's own least useful men, or the enemy's leader and then his best armed.
    pub fn casualties(&self, unit: UnitId, count: u8, by_firer: bool) -> Vec<u8> {
        let board = self.board;
        if !by_firer {
            return board.usual_casualties(unit, count);
        }
        let mut men = board.usual_casualties(unit, board.men(unit));
        men.reverse();
        men.truncate(count.into());
        men
    }
}
