//! The average effect of one unit's fire on another, both at full strength: a rough guide that is
//! cheap enough to ask about every station.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::Worth;
use super::commander::{Figure, PIN};
use crate::combat::{
    Attack, Exposure, POINT_BLANK, SIX_THEN_SIX, Shot, ShotContext, Spread, Volley, reach,
};
use crate::model::{
    Cover, Length, Mode, Mount, Mounting, Penetration, UnitId, WeaponId, WeaponTrait,
};
use crate::play::Board;

/// Ranges are told apart in bands this wide.
const BAND: Length = POINT_BLANK;
const BANDS: usize = 15;
const COVERS: usize = Cover::Bunker as usize + 1;
/// What indirect fire needs on average, as it ranges in.
const RANGED_IN: u8 = 5;
/// The chance that armour is destroyed by no, superficial, full and massive damage.
const KNOCKED_OUT: [f32; 4] = [0.0, 0.1, 0.6, 0.85];

#[derive(Clone, Copy)]
struct Estimate {
    /// Men killed, or the chance that a vehicle is destroyed.
    kills: f32,
    pins: f32,
}

/// The circumstances of a shot.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub range: Length,
    pub cover: Cover,
    pub advancing: bool,
    /// The firer still has a panzerfaust or fuel for its flamethrower.
    pub loaded: bool,
}

impl Occasion {
    /// A shot by `firer` as it is now, standing still.
    #[inline]
    pub fn steady(firer: &Figure, range: Length, cover: Cover) -> Occasion {
        Occasion { range, cover, advancing: false, loaded: firer.loaded }
    }
}

type Chart = [[[[Cell<Estimate>; COVERS]; BANDS]; 2]; 2];

/// Marks a place in a chart that has yet to be filled in.
const UNKNOWN: Estimate = Estimate { kills: -1.0, pins: 0.0 };

/// A chart for each pair of units.
pub struct Estimates(Vec<OnceCell<Box<Chart>>>);

/// One unit's fire at another, as they are now, from wherever it might come.
#[derive(Clone, Copy)]
pub struct Threat<'a> {
    chart: &'a Chart,
    bare: Board<'a>,
    firer: UnitId,
    target: UnitId,
    /// The share of the target that a full-strength firer's kill stands for.
    per_kill: f32,
    worth: Worth,
}

impl Estimates {
    pub fn for_units(units: usize) -> Estimates {
        Estimates(vec![OnceCell::new(); units * units])
    }

    #[inline]
    pub fn threat<'a>(&'a self, bare: Board<'a>, firer: &Figure, target: &Figure) -> Threat<'a> {
        let pair = firer.unit.index() * bare.setup.units.len() + target.unit.index();
        Threat {
            chart: self.0[pair].get_or_init(blank_chart),
            bare,
            firer: firer.unit,
            target: target.unit,
            per_kill: firer.punch / target.men,
            worth: target.worth,
        }
    }
}

impl Threat<'_> {
    /// Roughly what one order's fire would take from the target.
    #[inline]
    pub fn harm(&self, occasion: Occasion) -> Worth {
        let Occasion { range, cover, advancing, loaded } = occasion;
        let band = ((range.max(1) - 1) / BAND).min(BANDS as Length - 1);
        let cell =
            &self.chart[usize::from(loaded)][usize::from(advancing)][band as usize][cover as usize];
        if cell.get().kills < 0.0 {
            cell.set(estimate(
                self.bare,
                self.firer,
                self.target,
                Occasion { range: (band + 1) * BAND, ..occasion },
            ));
        }
        let Estimate { kills, pins } = cell.get();
        (kills * self.per_kill + pins * PIN).min(1.0) * self.worth
    }
}

#[cold]
fn blank_chart() -> Box<Chart> {
    Box::new(
        [[[[UNKNOWN; COVERS]; BANDS]; 2]; 2].map(|it| it.map(|it| it.map(|it| it.map(Cell::new)))),
    )
}

#[cold]
fn estimate(bare: Board, firer: UnitId, target: UnitId, occasion: Occasion) -> Estimate {
    let context = ShotContext {
        rules: &bare.ruleset(),
        weapons: &bare.setup.weapons,
        firer: &bare.troops(firer),
        advancing: occasion.advancing,
        target: &bare.troops(target),
        exposure: Exposure { cover: occasion.cover, ..Exposure::OPEN },
    };
    let armoury = armoury(bare, firer, context.target.is_vehicle(), occasion.loaded);
    let shots: Vec<Shot> = armoury.filter_map(|it| shot(&context, it, occasion)).collect();
    let attack = Attack::new(context, &shots);
    let hits = |volley: &Volley| f32::from(volley.shots) * hit_chance(volley);
    let kills: f32 = attack.volleys.iter().map(|it| hits(it) * kills_per_hit(it, &attack)).sum();
    let pins = attack.volleys.iter().map(|it| {
        let misses = (0..it.shots).fold(1.0, |chance, _| chance * (1.0 - hit_chance(it)));
        let most = f32::from(it.effect.pins.most());
        (1.0 - misses) * (most + most.min(1.0)) / 2.0
    });
    Estimate { kills, pins: pins.fold(0.0, f32::max) }
}

/// The weapons that the unit would fire together.
fn armoury(
    bare: Board<'_>,
    unit: UnitId,
    at_a_vehicle: bool,
    loaded: bool,
) -> impl Iterator<Item = (WeaponId, Option<Mount>)> {
    let profile = bare.profile(unit);
    let is_used = move |&weapon: &WeaponId| match bare.setup.weapon(weapon) {
        it if it.is(WeaponTrait::OneShot) => loaded && at_a_vehicle,
        it => loaded || !it.is(WeaponTrait::Flame),
    };
    let carried = profile.men.iter().filter_map(move |man| {
        let weapons = man.weapons.iter().copied().filter(is_used);
        weapons.min_by_key(|&it| !bare.setup.weapon(it).is_special())
    });
    let mounts = profile.mounts().iter();
    let forward = mounts.filter(|it| !matches!(it.mounting, Mounting::Coaxial | Mounting::Rear));
    (profile.team_weapon.into_iter().filter(is_used).chain(carried).map(|it| (it, None)))
        .chain(forward.map(|&mount| (mount.weapon, Some(mount))))
}

fn shot(
    context: &ShotContext,
    (id, mount): (WeaponId, Option<Mount>),
    occasion: Occasion,
) -> Option<Shot> {
    let weapon = &context.weapons[usize::from(id.0)];
    let mode = [Mode::Scope, Mode::Direct, Mode::Indirect].into_iter().find(|&mode| {
        let steady = mode != Mode::Scope || !occasion.advancing;
        steady && reach(weapon, mode).is_some_and(|it| it.contains(&occasion.range))
    })?;
    Some(Shot {
        mode,
        mount,
        ranging: RANGED_IN,
        under_templates: SmallVec::from_slice(&[(weapon.he + 1).min(context.target.men)]),
        ..Shot::direct(id, 1, occasion.range)
    })
}

fn chance_of(need: u8) -> f32 {
    f32::from(7 - need.min(7)) / 6.0
}

fn hit_chance(volley: &Volley) -> f32 {
    match volley.to_hit.as_ref().map(|need| need.number) {
        None => 1.0,
        Some(SIX_THEN_SIX) => chance_of(6) * chance_of(6),
        Some(need) => chance_of(need),
    }
}

fn kills_per_hit(Volley { effect, .. }: &Volley, attack: &Attack) -> f32 {
    let Some(damage) = &effect.damage else { return 0.0 };
    let hits = match &effect.spread {
        Spread::OneEach => 1.0,
        Spread::Templates(men) => men.first().map_or(1.0, |&men| f32::from(men)),
        Spread::Rolled(handful) => f32::from(handful.most() + 1) / 2.0,
    };
    let kills = |level: Penetration| match attack.target.is_armoured() {
        true => KNOCKED_OUT[level as usize],
        false => f32::from(u8::from(level != Penetration::None)),
    };
    let killing = (1..=6).map(|face| kills(damage.penetration(face))).sum::<f32>() / 6.0;
    hits * killing * (1.0 - effect.save.as_ref().map_or(0.0, |save| chance_of(save.number)))
}
