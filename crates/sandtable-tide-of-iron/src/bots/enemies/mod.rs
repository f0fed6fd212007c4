//! What each enemy could do to one unit, and the unit to it, wherever the unit might go.

mod firefights;

use std::cell::{OnceCell, RefCell};
use std::iter::repeat;

use sandtable_core::greater;

use self::firefights::{Duel, Firefight, Shots};
use super::keys::CoverKey;
use super::rough_fire::RoughFire;
use crate::combat::{Bands, Mode};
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
    fn outlook_under(&self, hex: Hex, fires: impl Iterator<Item = impl Firefight>) -> Outlook {
        let (rough, has_smoke) = (&self.rough, !self.rough.board.state.smoke.is_empty());
        let (index, mut outlook) = (rough.board.setup.map.index(hex), Outlook::default());
        for (enemy, fire) in self.all.iter().zip(fires) {
            let line @ Line { distance, .. } = enemy.lines[index];
            let is_seen = line.is_clear() && !(has_smoke && rough.is_smoked(enemy.unit.hex, hex));
            if is_seen || self.lobs {
                // By next round the enemy will have turned to face it.
                let shot = fire.shot(enemy, distance, Mode::Concentrated, false);
                outlook.next_shot = greater(shot, outlook.next_shot);
            }
            if is_seen {
                let harm = fire.harm(enemy, distance);
                outlook.fear(enemy.readiness * harm);
                outlook.exposure += enemy.watchfulness * harm;
                outlook.next_to_enemy |= distance == 1;
                if self.fires_on_the_move {
                    let flank =
                        enemy.has_flank && !enemy.unit.hex.has_in_front(enemy.unit.facing, hex);
                    let shot = fire.shot(enemy, distance, Mode::FireAndMove, flank);
                    outlook.moving_shot = greater(shot, outlook.moving_shot);
                }
            } else if distance < enemy.lurks_within {
                outlook.fear(enemy.readiness * fire.harm(enemy, distance) * rough.weights.lurking);
            }
        }
        outlook
    }
}

impl Outlook {
    /// Reckons with one more enemy, who might take this `share` of what is left of the unit.
    fn fear(&mut self, share: f32) {
        self.danger += (1.0 - self.danger) * share.min(1.0);
    }
}
