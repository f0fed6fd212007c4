//! How the battle looks to one unit: its errand, and each enemy as a danger and as a target.

mod prospects;

use std::cell::OnceCell;

pub use self::prospects::{Care, Prospect};
use super::assignments::Errand;
use super::commander::{Commander, RoughUnit};
use super::estimates::{RoughShot, Threat};
use super::roles::Role;
use super::terrain_grid::{Sight, Site, ViewOf};
use super::weights::length;
use super::{Worth, greater};
use crate::model::{Battle, Cover, INCH, Kind, LONGEST_TABLE, Length, Order, Point, inches};

/// An enemy, with all that is looked up about him for every place.
#[derive(Clone, Copy)]
struct Enemy<'a> {
    figure: &'a RoughUnit,
    view: ViewOf<'a>,
    spread: Length,
    /// The range beyond which he cannot hurt the unit, even once he has closed.
    reach: Length,
    /// The square of the distance beyond which neither can touch the other.
    furthest: i64,
    /// His fire at the unit, and its fire at him.
    danger: Threat<'a>,
    chance: Threat<'a>,
    /// How much each of those counts, and its fire at him in this very turn.
    feared: f32,
    present: f32,
    exposed: f32,
    /// What a charge by him would cost it, and what one on him would gain.
    charges: (Worth, Worth),
    /// How much of him its spotter sees.
    spotted: f32,
}

#[derive(Clone)]
pub struct Outlook<'a> {
    pub commander: &'a Commander<'a>,
    pub me: RoughUnit,
    /// The unit whose weapons count: for a spotter, his gun.
    gun: RoughUnit,
    pub errand: Errand<'a>,
    fires_on_the_move: bool,
    needs_an_escort: bool,
    caution: f32,
    closing: Length,
    /// The range beyond which it can hurt nobody.
    reach: Length,
    charge_range: Length,
    rivals: Vec<Enemy<'a>>,
    here: OnceCell<Prospect>,
}

impl Commander<'_> {
    pub fn outlook<'a>(&'a self, me: RoughUnit) -> Outlook<'a> {
        let (board, weights, unit) = (self.board, self.weights, me.unit);
        let lobs = me.role == Role::Support;
        let spotter = lobs.then(|| board.working_spotter(unit)).flatten();
        let spotter = spotter.map(|it| self.figure(it)).filter(|it| it.is_fielded);
        let gun = if board.is_spotter(unit) { self.figure(board.die_holder(unit)) } else { me };
        let (closing, charge_range) =
            (length(weights.closing), 2 * inches(board.tables().movement.infantry));
        let reach = match me.calls_strikes || gun.unit != unit {
            true => 2 * LONGEST_TABLE,
            false => self.nature(unit).reach,
        };
        let is_on_foot = board.kind(unit) != Kind::Vehicle;
        let rival = |figure: &'a RoughUnit| {
            let (view, spread) =
                (self.grid.view_of(board.setup, figure.station), me.spread(figure));
            let his_reach = self.nature(figure.unit).reach + closing;
            let furthest = reach.max(his_reach).max(charge_range) + spread;
            let present = if figure.is_fielded { 1.0 } else { weights.expected };
            let order = board.order(figure.unit);
            let may_fight =
                is_on_foot && figure.is_fielded && board.kind(figure.unit) != Kind::Vehicle;
            let his_odds = figure.men * figure.men / (figure.men * figure.men + me.men * me.men);
            let balance = (1.0 - his_odds) * figure.worth - his_odds * me.worth;
            let counts =
                |role, weight: f32| if may_fight && role == Role::Line { weight } else { 0.0 };
            Enemy {
                figure,
                view,
                spread,
                reach: his_reach,
                furthest: i64::from(furthest) * i64::from(furthest),
                danger: self.threat(figure, &me),
                chance: self.threat(&gun, figure),
                feared: present
                    * if order.is_some_and(|it| it != Order::Ambush) { weights.acted } else { 1.0 },
                present,
                exposed: match order {
                    _ if !figure.is_fielded => 0.0,
                    Some(Order::Down) => weights.advancing_shot * weights.against_down,
                    _ => weights.advancing_shot,
                },
                charges: (
                    counts(figure.role, weights.charge_fear) * his_odds * me.worth,
                    counts(me.role, weights.charge_hope) * balance.max(0.0),
                ),
                spotted: spotter.map_or(0.0, |it| view.from(it.station).share()),
            }
        };
        let last_caution =
            weights.last_caution + (1.0 - weights.last_caution) * self.turns_left.min(1.0);
        let mission_caution = match self.priorities.like {
            Battle::SeekAndDestroy if self.is_winning() => {
                weights.caution_for_kills * weights.caution_when_winning
            }
            Battle::SeekAndDestroy | Battle::Envelopment => weights.caution_for_kills,
            Battle::TopSecret | Battle::Demolition | Battle::Breakthrough => {
                weights.caution_in_a_race
            }
            Battle::HoldUntilRelieved => weights.caution_for_one,
            Battle::Starter | Battle::KeyPositions | Battle::Own => 1.0,
        };
        Outlook {
            commander: self,
            me,
            gun,
            errand: self.errand(&me),
            fires_on_the_move: board.fires_after_moving(unit),
            needs_an_escort: !is_on_foot && board.needs_an_escort(unit),
            caution: weights.caution() * me.role.caution(weights) * last_caution * mission_caution,
            closing,
            reach,
            charge_range,
            rivals: self.enemies.iter().map(rival).collect(),
            here: OnceCell::new(),
        }
    }
}

impl Outlook<'_> {
    pub fn without(&self, enemy: &RoughUnit) -> Self {
        let mut outlook = Outlook { here: OnceCell::new(), ..self.clone() };
        outlook.rivals.retain(|it| it.figure.unit != enemy.unit);
        outlook
    }

    /// Each enemy's place, and how much he matters to the unit at `site` as a danger or a target.
    pub fn concerns(&self, site: Site) -> impl Iterator<Item = (Worth, Point)> {
        let unseen = self.commander.weights.unseen;
        self.rivals.iter().map(move |rival| {
            let enemy = rival.figure;
            let (sight, range) =
                (rival.view.from(site.station), self.me.range_from(site.at, enemy));
            let setting = RoughShot::steady(enemy, range, Cover::None);
            let danger = sight.share().max(unseen) * rival.danger.harm(setting);
            let nearness = unseen / super::as_inches(range.max(INCH));
            (danger + self.shot(rival, sight, range, site, false) + nearness, enemy.at)
        })
    }

    #[inline(always)]
    fn shot(
        &self,
        rival: &Enemy,
        sight: Sight,
        range: Length,
        site: Site,
        advancing: bool,
    ) -> Worth {
        let (enemy, seen) = (rival.figure, greater(sight.share(), rival.spotted));
        if self.me.calls_strikes && !advancing {
            return seen * self.commander.weights.observing * enemy.worth;
        }
        let is_own = self.gun.unit == self.me.unit || self.gun.at == site.at;
        let range = if is_own { range } else { self.gun.range_from(self.gun.at, enemy) };
        let setting = RoughShot { range, cover: sight.far(), advancing, loaded: self.gun.loaded };
        seen * rival.chance.harm(setting)
    }

    /// The best shot that an enemy who has yet to act might walk into.
    pub fn ambush_shot(&self) -> Worth {
        let (commander, me) = (self.commander, &self.me);
        let waiting = self.rivals.iter().filter(|it| commander.board.awaits_order(it.figure.unit));
        let shots = waiting.map(|rival| {
            let range = me.range_from(me.at, rival.figure) - 2 * self.closing;
            let seen = rival.view.from(me.station).share().max(commander.weights.unseen);
            seen * rival.chance.harm(RoughShot::steady(me, range, Cover::None))
        });
        shots.fold(0.0, f32::max)
    }
}
