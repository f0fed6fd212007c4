//! Barrages, air strikes and smoke, and where to put a marker.

use super::assignments::Role;
use super::commander::{Commander, RoughUnit};
use super::estimates::RoughShot;
use super::{Worth, as_inches, best, ranked};
use crate::model::{Decision, INCH, Length, Point, Trait, UnitId};
use crate::play::{Marker, STRAFING_RANGE, STRAY_SMOKE, Stance, USUAL_BARRAGE_RADIUS};

/// Friends this much further off count as under it too, since they may move and it may stray.
const SAFETY: Length = 4 * INCH;
/// The share of a unit's worth that is lost under a barrage, to an aircraft, and beside its target.
const SHELLED: f32 = 0.25;
const BOMBED: f32 = 0.5;
const SCARED: f32 = 0.07;
/// The share of an enemy's best shot that smoke in front of him is reckoned to stop.
const BLINDED: f32 = 0.3;
/// How far in front of him it is laid.
const SCREEN: Length = 4 * INCH;
/// Places for objectives and bases are weighed on a grid this fine.
const MARKER_GRID: Length = 3 * INCH;
/// How far from the middle of its zone a side likes its objectives.
const HANDY: f32 = 8.0;

impl Commander<'_> {
    pub fn strike(&self, observer: UnitId, stance: Stance) -> Option<(Worth, Decision)> {
        let board = self.board;
        if board.strikes_left(observer) == 0 || self.turns_left() == 0.0 {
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
        ranked(around.map(|at| (SHELLED * self.balance(at, USUAL_BARRAGE_RADIUS), at))).into_iter()
    }

    pub fn air_target(&self, observer: UnitId, astray: bool) -> Option<(Worth, UnitId)> {
        let targets = self.board.air_targets(observer, astray).into_iter();
        let enemies =
            targets.filter(|&it| self.board.side(it) != self.side).map(|it| self.figure(it));
        best(
            enemies.map(|it| {
                (BOMBED * it.worth + SCARED * self.balance(it.at, STRAFING_RANGE), it.unit)
            }),
        )
    }

    /// Smoke in front of the fixed weapon or vehicle that most threatens a squad.
    pub fn smoke(&self, unit: UnitId, stance: Stance) -> Option<(Worth, Decision)> {
        let board = self.board;
        let lobs = board.profile(unit).weapons().any(|it| board.setup.weapon(it).smoke > 0);
        if !lobs || self.temperament.caution == 0.0 || board.smoke_weapon(unit, stance).is_err() {
            return None;
        }
        let squads = || {
            self.friends.iter().filter(|it| it.is_fielded && Role::of(board, it.unit) == Role::Line)
        };
        let guns = self.fielded_enemies().filter(|it| {
            board.awaits_order(it.unit)
                && matches!(Role::of(board, it.unit), Role::Support | Role::Armour)
        });
        let screens = guns.flat_map(|gun| {
            squads().map(move |squad| {
                let (sight, range) =
                    (self.sight(squad.station, gun), squad.range_from(squad.at, gun));
                let setting = RoughShot::steady(gun, range, sight.near);
                (
                    BLINDED * sight.share() * self.harm(gun, squad, setting),
                    gun.at.toward(squad.at, SCREEN),
                )
            })
        });
        let (worth, at) = best(screens).filter(|it| it.0 > 0.0)?;
        board.check_smoke(unit, stance, at).is_ok().then_some((worth, Decision::Smoke(at)))
    }

    pub fn mark(&self, marker: Marker) -> Option<Point> {
        let (board, side) = (self.board, self.side);
        let away_from =
            |at: Point, side| as_inches(at.distance(board.home_zone(side).bounds.centre()));
        let points: Vec<Point> = match marker {
            Marker::Objective | Marker::Base => board.marks(side, marker, MARKER_GRID).collect(),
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
                -(away_from(at, side) - HANDY).abs() + away_from(at, !side) / HANDY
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
        let mut points =
            ranked(points.into_iter().map(|at| (worth(at), at))).into_iter().map(|it| it.1);
        let is_placed = matches!(marker, Marker::Objective | Marker::Base);
        (points.find(|&at| board.check_mark(side, marker, at).is_ok()))
            .or_else(|| board.marks(side, marker, INCH).next().filter(|_| is_placed))
    }
}

/// A point, and eight round it.
fn ring(centre: Point, radius: Length) -> impl Iterator<Item = Point> {
    [centre].into_iter().chain(centre.ring(radius - INCH / 10))
}
