//! The average effect of one unit's fire on another, both at full strength: a rough guide that is
//! cheap enough to ask about every station.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::commander::RoughUnit;
use super::exact::Exact;
use super::{Worth, lesser};
use crate::combat::{Attack, Exposure, Shot, ShotContext, Volley};
use crate::model::{
    Aim, Battery, Cover, Kind, Length, Mode, Mount, Mounting, Order, Profile, UnitId, WeaponId,
    WeaponTrait, inches,
};
use crate::play::{Board, Stance};

/// Ranges are told apart in bands this wide.
const BAND: Length = inches(6);
const BANDS: usize = 15;
const COVERS: usize = Cover::Bunker as usize + 1;
/// What indirect fire needs on average, as it ranges in.
const MEAN_RANGING: u8 = 5;

#[derive(Clone, Copy)]
struct Estimate {
    /// Men killed, or the chance that a vehicle is destroyed.
    kills: f32,
    pins: f32,
}

/// The circumstances of a shot.
#[derive(Clone, Copy)]
pub struct RoughShot {
    pub range: Length,
    pub cover: Cover,
    pub advancing: bool,
    /// The firer still has a panzerfaust or fuel for its flamethrower.
    pub loaded: bool,
}

impl RoughShot {
    /// A shot by `firer` as it is now, standing still.
    #[inline]
    pub fn steady(firer: &RoughUnit, range: Length, cover: Cover) -> RoughShot {
        RoughShot { range, cover, advancing: false, loaded: firer.loaded }
    }
}

type Chart = [[[[Cell<Estimate>; COVERS]; BANDS]; 2]; 2];

/// Marks a place in a chart that has yet to be filled in.
const UNKNOWN: Estimate = Estimate { kills: -1.0, pins: 0.0 };

pub struct Estimates {
    /// For each unit, the first that is just like it. They share their charts.
    alike: Vec<usize>,
    /// For each pair of units.
    charts: Vec<OnceCell<Box<Chart>>>,
}

/// One unit's fire at another, as they are now, from wherever it might come.
#[derive(Clone, Copy)]
pub struct Threat<'a> {
    chart: &'a Chart,
    bare: Board<'a>,
    exact: &'a Exact,
    firer: UnitId,
    target: UnitId,
    /// The share of the target that a full-strength firer's kill stands for.
    per_kill: f32,
    per_pin: f32,
    worth: Worth,
}

impl Estimates {
    pub fn of(units: &[Profile]) -> Estimates {
        let nameless = |it: &Profile| Profile { name: String::new(), ..it.clone() };
        let units: Vec<Profile> = units.iter().map(nameless).collect();
        let alike = units.iter().filter_map(|unit| units.iter().position(|it| it == unit));
        Estimates { alike: alike.collect(), charts: vec![OnceCell::new(); units.len().pow(2)] }
    }

    #[inline]
    pub fn threat<'a>(
        &'a self,
        bare: Board<'a>,
        exact: &'a Exact,
        firer: &RoughUnit,
        target: &RoughUnit,
        per_pin: f32,
    ) -> Threat<'a> {
        let pair =
            self.alike[firer.unit.index()] * self.alike.len() + self.alike[target.unit.index()];
        Threat {
            chart: self.charts[pair].get_or_init(blank_chart),
            bare,
            exact,
            firer: firer.unit,
            target: target.unit,
            per_kill: firer.firepower / target.men,
            per_pin,
            worth: target.worth,
        }
    }
}

impl Threat<'_> {
    /// Roughly what one order's fire would take from the target.
    #[inline]
    pub fn harm(&self, setting: RoughShot) -> Worth {
        let RoughShot { range, cover, advancing, loaded } = setting;
        let band = ((range.max(1) - 1) as u32 / BAND as u32).min(BANDS as u32 - 1) as Length;
        let cell =
            &self.chart[usize::from(loaded)][usize::from(advancing)][band as usize][cover as usize];
        if cell.get().kills < 0.0 {
            cell.set(estimate(self, RoughShot { range: (band + 1) * BAND, ..setting }));
        }
        let Estimate { kills, pins } = cell.get();
        lesser(kills * self.per_kill + pins * self.per_pin, 1.0) * self.worth
    }
}

#[cold]
fn blank_chart() -> Box<Chart> {
    Box::new(
        [[[[UNKNOWN; COVERS]; BANDS]; 2]; 2].map(|it| it.map(|it| it.map(|it| it.map(Cell::new)))),
    )
}

/// Works out one shot of each volley exactly, and multiplies by the number of shots.
#[cold]
fn estimate(threat: &Threat, setting: RoughShot) -> Estimate {
    let Threat { bare, exact, firer, target, .. } = *threat;
    let context = ShotContext {
        rules: &bare.ruleset(),
        witness: &bare,
        weapons: &bare.setup.weapons,
        firer: &bare.troops(firer),
        order: if setting.advancing { Order::Advance } else { Order::Fire },
        target: &bare.troops(target),
        exposure: Exposure { cover: setting.cover, ..Exposure::OPEN },
    };
    let weapons = weapons_fired(bare, firer, target, setting.loaded);
    let shots: Vec<Shot> = weapons.filter_map(|it| shot(&context, it, setting)).collect();
    let men_under = |he: u8, _| SmallVec::from_slice(&[(he + 1).min(context.target.men)]);
    let mut attack = Attack::new(context, &shots, men_under);
    let mut estimate = Estimate { kills: 0.0, pins: 0.0 };
    for volley in std::mem::take(&mut attack.volleys) {
        let shots = volley.shots;
        attack.volleys = vec![Volley { shots: 1, ..volley }];
        let one = exact.shot(&attack);
        let kills = if attack.target.is_vehicle() { one.destroyed } else { one.casualties };
        let unpinned = (0..shots).fold(1.0, |chance, _| chance * (1.0 - one.pinned));
        let pins_if_any = one.pins / one.pinned.max(f32::EPSILON);
        estimate.kills += f32::from(shots) * kills;
        estimate.pins = estimate.pins.max((1.0 - unpinned) * pins_if_any);
    }
    estimate
}

/// The weapons that the unit would fire together.
fn weapons_fired(
    bare: Board<'_>,
    unit: UnitId,
    target: UnitId,
    loaded: bool,
) -> impl Iterator<Item = (WeaponId, Option<Mount>)> {
    let profile = bare.profile(unit);
    let is_used = move |&weapon: &WeaponId| match bare.setup.weapon(weapon) {
        it if it.is(WeaponTrait::OneShot) => loaded && bare.kind(target) == Kind::Vehicle,
        it => loaded || !it.is(WeaponTrait::Flame),
    };
    let carried = profile.men.iter().filter_map(move |man| {
        let weapons = man.weapons.iter().copied().filter(is_used);
        weapons.min_by_key(|&it| !bare.setup.weapon(it).is_special())
    });
    let forward = profile.mounts().iter().zip(0..).filter(|it| it.0.mounting != Mounting::Rear);
    let aim = |(_, index)| Aim { battery: Battery::Mount(index), target, mode: Mode::Direct };
    let together = bare.combine(unit, Stance::Fire, forward.map(aim)).into_iter();
    let mounts = together.filter_map(move |aim| bare.mount_of(unit, aim.battery));
    (profile.team_weapon.into_iter().filter(is_used).chain(carried).map(|it| (it, None)))
        .chain(mounts.map(|mount| (mount.weapon, Some(mount))))
}

fn shot(
    context: &ShotContext,
    (id, mount): (WeaponId, Option<Mount>),
    setting: RoughShot,
) -> Option<Shot> {
    let shot = Shot { mount, ranging: MEAN_RANGING, ..Shot::direct(id, 1, setting.range) };
    let mut shots =
        [Mode::Scope, Mode::Direct, Mode::Indirect].map(|mode| Shot { mode, ..shot }).into_iter();
    shots.find(|shot| shot.mode.check_order(context.order).and(context.aim(shot).check()).is_ok())
}
