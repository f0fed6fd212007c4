//! What each place is worth to one unit: the fire that it gives and takes there, and its errand.

use arrayvec::ArrayVec;

use super::{Enemy, Outlook};
use crate::bots::commander::{Commander, RoughUnit};
use crate::bots::estimates::RoughShot;
use crate::bots::roles::Role;
use crate::bots::terrain_grid::Site;
use crate::bots::{Worth, greater, rough_root};
use crate::model::{INCH, Length, Segment};

/// How much these rules of thumb count beside a commander's foresight.
const RULES_OF_THUMB: f32 = 0.6;

/// How many places are weighed together.
const AT_A_TIME: usize = 64;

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

impl Outlook<'_> {
    /// `advancing` if the unit would get there with a shot to take.
    pub fn prospect(&self, site: Site, advancing: bool, care: Care) -> Prospect {
        self.with_foresight(self.estimate(site, advancing && self.fires_on_the_move, care), site)
    }

    /// Gives each of `places` its hopeful total. They are many, and so are taken enemy by enemy.
    /// `site_of` says where one is, and whether the unit would be advancing there.
    pub fn hope_for<T>(&self, places: &mut [(Worth, T)], site_of: impl Fn(&T) -> (Site, bool)) {
        let start = |(site, advancing)| Crossfire::at(site, advancing && self.fires_on_the_move);
        let mut fires = ArrayVec::<Crossfire, AT_A_TIME>::new();
        for places in places.chunks_mut(AT_A_TIME) {
            fires.clear();
            fires.extend(places.iter().map(|it| start(site_of(&it.1))));
            for rival in &self.rivals {
                fires.iter_mut().for_each(|fire| self.add(fire, rival, Care::Hopeful));
            }
            for (place, fire) in places.iter_mut().zip(&fires) {
                place.0 = self.with_foresight(self.judge(fire), fire.site).total();
            }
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
        let seen = greater(sight.share(), weights.unseen);
        if range <= rival.reach {
            let feared = RoughShot::steady(enemy, range - self.closing, sight.near());
            fire.incoming += rival.feared * seen * rival.danger.harm(feared);
        }
        if range <= self.charge_range {
            fire.charged = greater(fire.charged, seen * rival.charges.0);
            fire.charging = greater(fire.charging, seen * rival.charges.1);
        }
        if range > self.reach || greater(sight.share(), rival.spotted) == 0.0 {
            return;
        }
        let steady = self.shot(rival, sight, range, site, false);
        fire.all_shots += steady;
        let next = rival.present * steady;
        // No shot on the move is better than a steady one.
        let moving = match fire.shoots && rival.exposed * steady > fire.advancing_shot {
            true => rival.exposed * self.shot(rival, sight, range, site, true),
            false => 0.0,
        };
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
}
