//! What each place is worth to one unit: the fire that it gives and takes there, and its errand.

use std::cell::OnceCell;

use super::assignments::Errand;
use super::commander::{Commander, RoughUnit};
use super::estimates::{RoughShot, Threat};
use super::roles::Role;
use super::terrain_grid::{Sight, Site, ViewOf};
use super::weights::length;
use super::{Worth, greater, rough_root};
use crate::model::{
    Battle, Cover, INCH, Kind, LONGEST_TABLE, Length, Order, Point, Segment, inches,
};

/// How much these rules of thumb count beside a commander's foresight.
const RULES_OF_THUMB: f32 = 0.6;

/// How closely a place is looked at.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// As if no friend were in the way of a shot, which is quicker and never gives less.
    Hopeful,
    Full,
}

#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// Of being there when this order is over.
    pub standing: Worth,
    /// Of the best shot from there on an Advance.
    pub advancing_shot: Worth,
    /// What the enemy is expected to do to it there, which `standing` allows for.
    pub danger: Worth,
}

impl Prospect {
    pub fn total(self) -> Worth {
        self.standing + self.advancing_shot
    }
}

/// The fire that the unit would give and take at one place, as the enemies are counted in.
#[derive(Clone, Copy)]
struct Crossfire {
    site: Site,
    /// Whether it shoots as it arrives.
    shoots: bool,
    incoming: Worth,
    all_shots: Worth,
    /// The best of each kind.
    next_shot: Worth,
    advancing_shot: Worth,
    charged: Worth,
    charging: Worth,
}

impl Crossfire {
    fn at(site: Site, shoots: bool) -> Crossfire {
        let [incoming, all_shots, next_shot, advancing_shot, charged, charging] = [0.0; 6];
        Crossfire {
            site,
            shoots,
            incoming,
            all_shots,
            next_shot,
            advancing_shot,
            charged,
            charging,
        }
    }
}

/// An enemy, with all that is looked up about him for every place.
#[derive(Clone, Copy)]
struct Enemy<'a> {
    figure: &'a RoughUnit,
    view: ViewOf<'a>,
    spread: Length,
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
        let reach = match me.calls_strikes || gun.unit != unit || board.setup.has_own_rules() {
            true => 2 * LONGEST_TABLE,
            false => self.nature(unit).longest_range.max(charge_range),
        };
        let is_on_foot = board.kind(unit) != Kind::Vehicle;
        let rival = |figure: &'a RoughUnit| {
            let (view, spread) =
                (self.grid.view_of(board.setup, figure.station), me.spread(figure));
            let furthest = reach.max(self.nature(figure.unit).longest_range + closing) + spread;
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

    /// `advancing` if the unit would get there with a shot to take.
    pub fn prospect(&self, site: Site, advancing: bool, care: Care) -> Prospect {
        self.with_foresight(self.estimate(site, advancing && self.fires_on_the_move, care), site)
    }

    /// The hopeful total of each of `places`, which are many, and so are taken enemy by enemy.
    pub fn hopes<T>(&self, places: &[T], site_of: impl Fn(&T) -> (Site, bool)) -> Vec<Worth> {
        let start = |(site, advancing)| Crossfire::at(site, advancing && self.fires_on_the_move);
        let mut fires: Vec<Crossfire> = places.iter().map(site_of).map(start).collect();
        self.add_hopefully(&mut fires);
        let total = |fire: &Crossfire| self.with_foresight(self.judge(fire), fire.site).total();
        fires.iter().map(total).collect()
    }

    fn add_hopefully(&self, fires: &mut [Crossfire]) {
        for rival in &self.rivals {
            fires.iter_mut().for_each(|fire| self.add(fire, rival, Care::Hopeful));
        }
    }

    fn with_foresight(&self, mut prospect: Prospect, site: Site) -> Prospect {
        prospect.standing += self.commander.foresight.map_or(0.0, |gain| gain(&self.me, site));
        prospect
    }

    /// A prospect by rule of thumb alone, for a unit that `shoots` as it arrives or does not.
    pub fn estimate(&self, site: Site, shoots: bool, care: Care) -> Prospect {
        let mut fire = Crossfire::at(site, shoots);
        self.rivals.iter().for_each(|rival| self.add(&mut fire, rival, care));
        self.judge(&fire)
    }

    #[inline(always)]
    fn add(&self, fire: &mut Crossfire, rival: &Enemy, care: Care) {
        let (weights, enemy, site) = (self.commander.weights, rival.figure, fire.site);
        let squared = site.at.distance_squared(enemy.at);
        if squared > rival.furthest {
            return;
        }
        let sight = rival.view.from(site.station);
        let range = rough_root(squared) - rival.spread;
        let feared = RoughShot::steady(enemy, range - self.closing, sight.near());
        let seen = greater(sight.share(), weights.unseen);
        fire.incoming += rival.feared * seen * rival.danger.harm(feared);
        let in_reach = if range <= self.charge_range { seen } else { 0.0 };
        fire.charged = greater(fire.charged, in_reach * rival.charges.0);
        fire.charging = greater(fire.charging, in_reach * rival.charges.1);
        let steady = self.shot(rival, sight, range, site, false);
        fire.all_shots += steady;
        let next = rival.present * steady;
        let moving = if fire.shoots { self.shot(rival, sight, range, site, true) } else { 0.0 };
        let moving = rival.exposed * moving;
        let is_masked = care == Care::Full
            && (next > fire.next_shot || moving > fire.advancing_shot)
            && self.is_masked(site, enemy);
        let open = if is_masked { weights.masked.min(1.0) } else { 1.0 };
        fire.next_shot = greater(fire.next_shot, open * next);
        fire.advancing_shot = greater(fire.advancing_shot, open * moving);
    }

    #[inline]
    fn judge(&self, fire: &Crossfire) -> Prospect {
        let (commander, me, weights) = (self.commander, &self.me, self.commander.weights);
        let Crossfire { site, incoming, all_shots, next_shot, charged, charging, .. } = *fire;
        let advancing_shot = fire.advancing_shot;
        let is_indoors = commander.grid.stations[site.station].building.is_some();
        let openings = if is_indoors && me.role == Role::Line { weights.from_indoors } else { 1.0 };
        let fire = openings * (weights.next_shot * next_shot + weights.other_shots * all_shots);
        let future = (fire + charging) * commander.turns_left.min(1.0);
        let danger = self.caution
            * (weights.incoming * incoming + charged + self.stranding(site)).min(me.worth);
        let trust = if commander.foresight.is_some() { RULES_OF_THUMB } else { 1.0 };
        Prospect {
            standing: trust * (self.errand.worth_at(site) + future - danger),
            advancing_shot,
            danger,
        }
    }

    /// Where it is, with the shot that it would have on an Advance that went nowhere.
    pub fn here(&self) -> Prospect {
        let shoots = || self.commander.board.fires_on_advance(self.me.unit);
        *self.here.get_or_init(|| self.estimate(self.me.site(), shoots(), Care::Full))
    }

    /// What it is worth to stay put on an order to move, shooting if it is an Advance.
    pub fn staying(&self, advancing: bool) -> Worth {
        if advancing { self.here().total() } else { self.here().standing }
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

    /// Whether a friend is in the way of a shot from `site`.
    fn is_masked(&self, site: Site, enemy: &RoughUnit) -> bool {
        let line = Segment(site.at, enemy.at);
        !self.me.calls_strikes
            && self.commander.friends.iter().any(|it| {
                it.is_fielded
                    && it.unit != self.me.unit
                    && line.passes_within(it.radius + INCH / 2, it.at)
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

    /// What an empty transport or an ambulance risks there at the end of the turn (BA-TRN-3).
    #[inline]
    fn stranding(&self, site: Site) -> Worth {
        if !self.needs_an_escort {
            return 0.0;
        }
        let Commander { board, friends, enemies, weights, .. } = self.commander;
        let nearest = |figures: &[RoughUnit]| {
            let escorts = |it: &RoughUnit| match it.role {
                Role::Transport => false,
                Role::Escort => !board.needs_an_escort(it.unit),
                _ => true,
            };
            let others = figures.iter().filter(|it| it.is_fielded && escorts(it));
            let nearest = others.min_by_key(|it| site.at.distance_squared(it.at));
            nearest.map_or(Length::MAX, |it| site.at.distance(it.at))
        };
        let stranded = nearest(enemies) - self.closing < nearest(friends);
        if stranded { weights.stranded * self.me.worth } else { 0.0 }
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
