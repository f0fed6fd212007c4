//! Barrages, air strikes and smoke, and where to put a marker.

use sandtable_core::{BySide, Side, Stream};

use super::commander::{Commander, RoughUnit};
use super::estimates::RoughShot;
use super::roles::Role;
use super::{Worth, as_inches, best, ranked};
use crate::model::{Decision, INCH, Length, Point, Trait, UnitId};
use crate::play::{Marker, STRAFING_RANGE, STRAY_SMOKE, Stance, USUAL_BARRAGE_RADIUS};

/// Friends this much further off count as under it too, since they may move and it may stray.
const SAFETY: Length = 4 * INCH;
/// The share of a unit's worth that is lost beside an aircraft's target.
const SCARED: f32 = 0.07;
/// How far in front of an enemy smoke is laid.
const SCREEN: Length = 4 * INCH;
/// How many of the best places for it are tried.
const SCREENS: usize = 3;
/// Places for objectives and bases are weighed on a grid this fine.
const MARKER_GRID: Length = 3 * INCH;
/// With full variety, a marker may be put this many inches from the best place.
const STRAYING: f32 = 24.0;

impl Commander<'_> {
    pub fn strike(&self, observer: UnitId, stance: Stance) -> Option<(Worth, Decision)> {
        let board = self.board;
        if !self.nature(observer).observes || self.turns_left == 0.0 {
            return None;
        }
        board.check_observer(observer, stance).ok()?;
        if board.has(observer, Trait::AirObserver) {
            return self.air_target(observer, false).map(|(worth, it)| (worth, Decision::Pick(it)));
        }
        let (worth, at) =
            self.aiming_points().find(|it| board.check_barrage(observer, stance, it.1).is_ok())?;
        (worth > 0.0).then_some((worth, Decision::Barrage { at, smoke: false }))
    }

    /// The enemy's worth within `radius` of a point, less one's own near it.
    fn balance(&self, at: Point, radius: Length) -> Worth {
        let under = |figures: &[RoughUnit], radius: Length| -> Worth {
            let near = figures
                .iter()
                .filter(|it| it.is_fielded && it.at.is_within(radius + it.radius, at));
            near.map(|it| it.worth).sum()
        };
        under(&self.enemies, radius) - under(&self.friends, radius + SAFETY)
    }

    /// Points on and around each enemy, the best for a barrage first.
    fn aiming_points(&self) -> impl Iterator<Item = (Worth, Point)> {
        let around =
            self.fielded_enemies().flat_map(|enemy| ring(enemy.at, USUAL_BARRAGE_RADIUS / 2));
        ranked(around.map(|at| (self.weights.shelled * self.balance(at, USUAL_BARRAGE_RADIUS), at)))
            .into_iter()
    }

    pub fn air_target(&self, observer: UnitId, astray: bool) -> Option<(Worth, UnitId)> {
        let targets = self.board.air_targets(observer, astray).into_iter();
        let enemies =
            targets.filter(|&it| self.board.side(it) != self.side).map(|it| self.figure(it));
        best(enemies.map(|it| {
            (self.weights.bombed * it.worth + SCARED * self.balance(it.at, STRAFING_RANGE), it.unit)
        }))
    }

    /// Smoke in front of the enemy who most threatens a squad.
    pub fn smoke(&self, unit: UnitId, stance: Stance) -> Option<(Worth, Decision)> {
        let board = self.board;
        if !self.nature(unit).lays_smoke
            || self.weights.caution() == 0.0
            || board.smoke_weapon(unit, stance).is_err()
        {
            return None;
        }
        let squads = || self.friends.iter().filter(|it| it.is_fielded && it.role == Role::Line);
        let guns = self.fielded_enemies().filter(|it| {
            let is_smoked =
                board.position.smoke.iter().any(|cloud| cloud.centre.is_within(2 * SCREEN, it.at));
            board.awaits_order(it.unit)
                && !is_smoked
                && matches!(it.role, Role::Support | Role::Armour | Role::Line)
        });
        let screens = guns.flat_map(|gun| {
            squads().map(move |squad| {
                let (sight, range) =
                    (self.sight(squad.station, gun), squad.range_from(squad.at, gun));
                let setting = RoughShot::steady(gun, range, sight.near());
                (
                    self.weights.blinded * sight.share() * self.harm(gun, squad, setting),
                    gun.at.toward(squad.at, SCREEN),
                )
            })
        });
        let screens = ranked(screens.filter(|it| it.0 > 0.0)).into_iter();
        let (worth, at) =
            screens.take(SCREENS).find(|it| board.check_smoke(unit, stance, it.1).is_ok())?;
        Some((worth, Decision::Smoke(at)))
    }

    pub fn mark(&self, marker: Marker, stream: &mut Stream) -> Option<Point> {
        let (board, side) = (self.board, self.side);
        let homes = BySide::from_fn(|side| board.home_zone(side).bounds.centre());
        let away_from = |at: Point, side: Side| as_inches(at.distance(homes[side]));
        let points: Vec<Point> = match marker {
            Marker::Objective | Marker::Base => board.setup.table.grid(MARKER_GRID).collect(),
            Marker::Barrage { from, within, .. } => {
                let aims = self
                    .aiming_points()
                    .map(|it| from.toward(it.1, from.distance(it.1).min(within)));
                ring(from, within).chain(aims).collect()
            }
            Marker::Smoke(cloud) => ring(cloud.centre, STRAY_SMOKE).collect(),
        };
        let worth = |at: Point| match marker {
            Marker::Objective => {
                let handy = self.weights.handy;
                -(away_from(at, side) - handy).abs() + away_from(at, !side) / handy
            }
            Marker::Base => away_from(at, !side) - away_from(at, side),
            Marker::Barrage { .. } => self.balance(at, USUAL_BARRAGE_RADIUS),
            // The enemy's smoke was meant to blind us, so the further from our men the better.
            Marker::Smoke(_) => self
                .friends
                .iter()
                .map(|it| as_inches(it.at.distance(at)))
                .fold(Worth::MAX, Worth::min),
        };
        let is_placed = matches!(marker, Marker::Objective | Marker::Base);
        let mut whim =
            || if is_placed { STRAYING * self.weights.variety * stream.share() } else { 0.0 };
        // Only a place that would be the best so far is put to the rules.
        let mut choice: Option<(Worth, Point)> = None;
        for (worth, at) in points.into_iter().map(|at| (worth(at) + whim(), at)) {
            if choice.is_none_or(|it| worth > it.0) && board.check_mark(side, marker, at).is_ok() {
                choice = Some((worth, at));
            }
        }
        (choice.map(|it| it.1))
            .or_else(|| board.marks(side, marker, INCH).next().filter(|_| is_placed))
    }
}

/// A point, and eight round it.
fn ring(centre: Point, radius: Length) -> impl Iterator<Item = Point> {
    [centre].into_iter().chain(centre.ring(radius - INCH / 10))
}
