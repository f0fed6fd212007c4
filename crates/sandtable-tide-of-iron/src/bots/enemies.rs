//! What each enemy could do to one unit, and the unit to it, wherever the unit might go.
//!
//! Every hex in reach is tried against every enemy. Plain fire depends on a hex only by its ground
//! and its range band, so it is worked out once for each of those and then looked up.

use std::cell::{OnceCell, Ref, RefCell};
use std::iter::repeat;

use super::exchange::Exchange;
use super::keys::{CoverKey, Incoming};
use super::rough_fire::{ByBand, RoughFire};
use crate::combat::{Bands, Fighter, Mode, Target};
use crate::model::{Figure, Fortification, Hex, Line, Status, Unit, Weapon};

/// A move seldom has more kinds of cover in reach.
const USUAL_COVERS: usize = 8;

#[derive(Clone)]
pub struct Enemies<'a> {
    rough: RoughFire<'a>,
    all: Vec<Enemy<'a>>,
    unit: &'a Unit,
    lobs: bool,
    fires_on_the_move: bool,
    /// The share of the unit that one hit takes.
    per_hit: f32,
    /// For each kind of cover met so far, the fire to and from each enemy there.
    duels: RefCell<Vec<(CoverKey, Vec<Duel>)>>,
}

/// What the unit has to fear and to hope for in one hex.
#[derive(Default)]
pub struct Outlook {
    /// The share of it that the enemy may take there, and by Op Fire as it enters.
    pub danger: f32,
    pub exposure: f32,
    /// What its best shot would be worth next round, and by Fire and Movement.
    pub next_shot: f32,
    pub moving_shot: f32,
    pub next_to_enemy: bool,
}

#[derive(Clone)]
struct Enemy<'a> {
    unit: &'a Unit,
    lines: &'a [Line],
    /// How much of its fire to reckon with: on a hex, and on the way through one.
    readiness: f32,
    watchfulness: f32,
    /// It is feared out of sight when it is nearer than this.
    lurks_within: u8,
    /// Its weapon against the unit, and the unit's against it.
    fires: Option<Weapon>,
    is_fired_on: Option<Weapon>,
    /// The reach of those two.
    its_bands: Bands,
    our_bands: Bands,
    lobs: bool,
    has_flank: bool,
    level: u8,
    per_hit: f32,
    prize: f32,
    /// By whether the unit is below it.
    shots: [OnceCell<Shots>; 2],
}

/// What the unit's fire at an enemy is worth.
#[derive(Clone, Copy, Default)]
struct Shots {
    standing: ByBand,
    /// By whether it is on the enemy's flank.
    moving: [ByBand; 2],
}

/// Plain fire between one enemy and the unit in some cover.
#[derive(Clone)]
struct Duel {
    /// The share of the unit that the enemy might take.
    harm: ByBand,
    shots: Shots,
}

/// The fire between one enemy and the unit in a hex.
trait Fire {
    /// The share of the unit that `enemy` might take.
    fn harm(&self, enemy: &Enemy, distance: u8) -> f32;
    /// What the unit's shot would be worth, by Concentrated Fire or else by Fire and Movement.
    fn shot(&self, enemy: &Enemy, distance: u8, mode: Mode, flank: bool) -> f32;
}

/// Fire under the players' own rules, which may turn on anything, and so is worked out each time.
#[derive(Clone, Copy)]
struct Ruled<'a> {
    enemies: &'a Enemies<'a>,
    me: Fighter,
}

impl<'a> Enemy<'a> {
    fn new(rough: &RoughFire<'a>, unit: &Unit, enemy: &'a Unit) -> Enemy<'a> {
        let (board, weights) = (rough.board, rough.weights);
        let fires = rough.weapon(enemy, unit.kind, Mode::Concentrated);
        let is_fired_on =
            rough.weapon(unit, enemy.kind, Mode::Concentrated).filter(|_| !enemy.concealed);
        let bands =
            |weapon: Option<Weapon>| Bands::new(board.rules(), weapon.map_or(0, |it| it.range));
        let lines = board.setup.map.lines_from(enemy.hex);
        let is_busy = board.exposed(unit.side).any(|other| {
            let is_alike = other.id != unit.id && other.kind.is_vehicle() == unit.kind.is_vehicle();
            let line = lines[board.setup.map.index(other.hex)];
            is_alike && line.is_clear() && fires.is_some_and(|it| line.distance <= it.range)
        });
        let lobs = enemy.kind.has(Figure::Mortar);
        Enemy {
            unit: enemy,
            lines,
            readiness: rough.vigour(enemy)
                * (if enemy.status == Status::Fatigued { weights.spent } else { 1.0 })
                * (if is_busy { weights.busy } else { 1.0 }),
            watchfulness: match enemy.status {
                _ if lobs || enemy.condition.is_suppressed() => 0.0,
                Status::OpFire => weights.exposure,
                Status::Fresh if board.rules().switches.op_fresh => weights.fresh_watchers,
                _ => 0.0,
            },
            lurks_within: fires.filter(|_| weights.lurking > 0.0).map_or(0, |it| it.range + 1),
            fires,
            is_fired_on,
            its_bands: bands(fires),
            our_bands: bands(is_fired_on),
            lobs,
            has_flank: board.rules().has_flank(enemy.kind),
            level: board.setup.map.tile(enemy.hex).level,
            per_hit: rough.per_hit(enemy),
            prize: rough.prize(enemy),
            shots: Default::default(),
        }
    }

    fn worth_of(&self, hits: f32) -> f32 {
        self.prize * (self.per_hit * hits).min(1.0)
    }
}

impl<'a> Enemies<'a> {
    pub fn of(rough: RoughFire<'a>, unit: &'a Unit) -> Enemies<'a> {
        let mut all = Vec::with_capacity(rough.board.force(!unit.side).len());
        all.extend(rough.board.standing(!unit.side).map(|it| Enemy::new(&rough, unit, it)));
        Enemies {
            rough,
            all,
            unit,
            lobs: unit.kind.has(Figure::Mortar),
            fires_on_the_move: !unit.kind.figures().has_crew(),
            per_hit: rough.per_hit(unit),
            duels: RefCell::new(Vec::with_capacity(USUAL_COVERS)),
        }
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.all.iter().map(|enemy| enemy.unit.hex)
    }

    #[inline]
    pub fn outlook(&self, hex: Hex, fortification: Option<Fortification>) -> Outlook {
        match self.rough.is_plain() {
            true => self.outlook_under(hex, self.duels(hex, fortification).iter()),
            false => self.outlook_under(hex, repeat(self.ruled(hex, fortification))),
        }
    }

    /// The share of the unit that each enemy might take in `hex`, if it could see it.
    pub fn threats(&self, hex: Hex) -> impl Iterator<Item = (f32, Hex)> {
        let fortification = self.unit.fortification();
        let duels = self.rough.is_plain().then(|| self.duels(hex, fortification));
        self.all.iter().enumerate().map(move |(index, enemy)| {
            let distance = hex.distance(enemy.unit.hex);
            let harm = match &duels {
                Some(duels) => (&duels[index]).harm(enemy, distance),
                None => self.ruled(hex, fortification).harm(enemy, distance),
            };
            (harm, enemy.unit.hex)
        })
    }

    /// `fires` has one for each enemy.
    fn outlook_under(&self, hex: Hex, fires: impl Iterator<Item = impl Fire>) -> Outlook {
        let (rough, has_smoke) = (&self.rough, !self.rough.board.state.smoke.is_empty());
        let (index, mut outlook) = (rough.board.setup.map.index(hex), Outlook::default());
        for (enemy, fire) in self.all.iter().zip(fires) {
            let line @ Line { distance, .. } = enemy.lines[index];
            let is_seen = line.is_clear() && !(has_smoke && rough.is_smoked(enemy.unit.hex, hex));
            if is_seen || self.lobs {
                // By next round the enemy will have turned to face it.
                raise(
                    &mut outlook.next_shot,
                    fire.shot(enemy, distance, Mode::Concentrated, false),
                );
            }
            if is_seen {
                let harm = fire.harm(enemy, distance);
                outlook.fear(enemy.readiness * harm);
                outlook.exposure += enemy.watchfulness * harm;
                outlook.next_to_enemy |= distance == 1;
                if self.fires_on_the_move {
                    let flank =
                        enemy.has_flank && !enemy.unit.hex.has_in_front(enemy.unit.facing, hex);
                    raise(
                        &mut outlook.moving_shot,
                        fire.shot(enemy, distance, Mode::FireAndMove, flank),
                    );
                }
            } else if distance < enemy.lurks_within {
                outlook.fear(enemy.readiness * fire.harm(enemy, distance) * rough.weights.lurking);
            }
        }
        outlook
    }

    fn ruled(&self, hex: Hex, fortification: Option<Fortification>) -> Ruled<'_> {
        Ruled { enemies: self, me: Fighter { fortification, ..self.rough.fighter(self.unit, hex) } }
    }

    #[inline]
    fn duels(&self, hex: Hex, fortification: Option<Fortification>) -> Ref<'_, [Duel]> {
        let key = CoverKey::new(self.rough.board.ground(hex), fortification);
        let known = self.duels.borrow().iter().position(|it| it.0 == key);
        let index = known.unwrap_or_else(|| {
            let mut duels = self.duels.borrow_mut();
            duels.push((key, self.work_out_duels(hex, fortification)));
            duels.len() - 1
        });
        Ref::map(self.duels.borrow(), |duels| &duels[index].1[..])
    }

    #[cold]
    fn work_out_duels(&self, hex: Hex, fortification: Option<Fortification>) -> Vec<Duel> {
        let (rough, mut saves) = (&self.rough, [[None; 2]; 2]);
        let level = rough.board.setup.map.tile(hex).level;
        let duel = |enemy: &Enemy| {
            let harm = enemy.fires.map_or_else(ByBand::default, |weapon| {
                let fire = Incoming {
                    on_flank: false,
                    from_below: enemy.level < level,
                    by_mortar: enemy.lobs,
                };
                let saves = *saves[usize::from(fire.from_below)][usize::from(fire.by_mortar)]
                    .get_or_insert_with(|| self.saves(hex, fortification, fire));
                rough.hits_by_band(weapon, Mode::Concentrated, saves).map(|it| self.harm_of(it))
            });
            let shots = &enemy.shots[usize::from(level < enemy.level)];
            Duel { harm, shots: *shots.get_or_init(|| self.shots_at(enemy, level < enemy.level)) }
        };
        self.all.iter().map(duel).collect()
    }

    /// What the unit saves against `fire`, allowing for the chance that it comes from the flank.
    fn saves(&self, hex: Hex, fortification: Option<Fortification>, fire: Incoming) -> f32 {
        let rough = &self.rough;
        let saves =
            |on_flank| rough.saves(self.unit, hex, fortification, Incoming { on_flank, ..fire });
        let front = saves(false);
        match rough.board.rules().has_flank(self.unit.kind) {
            true => front + rough.weights.flank_fear.min(1.0) * (saves(true) - front),
            false => front,
        }
    }

    fn harm_of(&self, hits: f32) -> f32 {
        (self.per_hit * hits).min(1.0)
    }

    fn shots_at(&self, enemy: &Enemy, from_below: bool) -> Shots {
        let Some(weapon) = enemy.is_fired_on else { return Shots::default() };
        let saves = |on_flank| {
            let fire = Incoming { on_flank, from_below, by_mortar: self.lobs };
            self.rough.saves(enemy.unit, enemy.unit.hex, enemy.unit.fortification(), fire)
        };
        let worth =
            |mode, saves| self.rough.hits_by_band(weapon, mode, saves).map(|it| enemy.worth_of(it));
        let front = saves(false);
        let moving = worth(Mode::FireAndMove, front);
        let on_flank = if enemy.has_flank { worth(Mode::FireAndMove, saves(true)) } else { moving };
        Shots { standing: worth(Mode::Concentrated, front), moving: [moving, on_flank] }
    }
}

impl Outlook {
    /// Reckons with one more enemy, who might take this `share` of what is left of the unit.
    fn fear(&mut self, share: f32) {
        self.danger += (1.0 - self.danger) * share.min(1.0);
    }
}

impl Fire for &Duel {
    fn harm(&self, enemy: &Enemy, distance: u8) -> f32 {
        self.harm[enemy.its_bands.index(distance)]
    }

    fn shot(&self, enemy: &Enemy, distance: u8, mode: Mode, flank: bool) -> f32 {
        let shots = match mode {
            Mode::FireAndMove => &self.shots.moving[usize::from(flank)],
            _ => &self.shots.standing,
        };
        shots[enemy.our_bands.index(distance)]
    }
}

impl Ruled<'_> {
    fn fighter(&self, enemy: &Enemy) -> Fighter {
        self.enemies.rough.fighter(enemy.unit, enemy.unit.hex)
    }
}

impl Fire for Ruled<'_> {
    fn harm(&self, enemy: &Enemy, distance: u8) -> f32 {
        let Some(weapon) = enemy.fires else { return 0.0 };
        let target = Target { fighter: self.me, flank: false };
        let exchange = Exchange::new(self.fighter(enemy), distance, Mode::Concentrated, target);
        self.enemies.harm_of(self.enemies.rough.hits_in(&exchange, weapon))
    }

    fn shot(&self, enemy: &Enemy, distance: u8, mode: Mode, flank: bool) -> f32 {
        let Some(weapon) = enemy.is_fired_on else { return 0.0 };
        let exchange =
            Exchange::new(self.me, distance, mode, Target { fighter: self.fighter(enemy), flank });
        enemy.worth_of(self.enemies.rough.hits_in(&exchange, weapon))
    }
}

/// As `f32::max`, without its care for what is not a number.
fn raise(best: &mut f32, value: f32) {
    *best = if value > *best { value } else { *best };
}
