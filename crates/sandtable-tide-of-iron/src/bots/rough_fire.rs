//! What one unit's fire would do to another, roughly and with no volley put together.

use super::attacks::cargo_worth;
use super::exchange::Exchange;
use super::keys::{CoverKey, DefenceKey, Incoming};
use super::{Cache, Weights, chance_of};
use crate::combat::{self, Band, Bands, Fighter, Mode, Target, TargetClass, half};
use crate::model::{Attack, Condition, Figure, Fortification, Hex, Kind, Unit, Weapon, Weapons};
use crate::play::Board;

/// How widely the hits spread about their mean, for each success of either side.
const SPREAD: f32 = 0.36;
/// Defence dice are worked out for fire from this far.
const FROM_AFAR: u8 = 3;

/// A number for each [`Bands::index`], of which the last is 0.
pub type ByBand = [f32; Bands::BEYOND + 1];

#[derive(Clone, Copy)]
pub struct RoughFire<'a> {
    pub board: Board<'a>,
    pub weights: &'a Weights,
    cache: &'a Cache,
    /// The chance that an attack die succeeds in each band, and that a defence die does.
    success: [f32; 3],
    save: f32,
}

impl<'a> RoughFire<'a> {
    pub fn new(board: Board<'a>, weights: &'a Weights, cache: &'a Cache) -> Self {
        let rules = board.rules();
        let success = Band::ALL.map(|it| chance_of(it.need(rules)));
        RoughFire { board, weights, cache, success, save: chance_of(rules.data.needs.defence) }
    }

    /// What `unit` would use on a `target` in `mode`: its mortar if it has one, but in Op Fire.
    #[inline]
    pub fn weapon(&self, unit: &Unit, target: Kind, mode: Mode) -> Option<Weapon> {
        let (rules, nation) = (self.board.rules(), self.board.setup.forces[unit.side].nation);
        let (class, lobs) =
            (TargetClass::of(rules, target), unit.kind.has(Figure::Mortar) && !mode.is_op_fire());
        self.cache.weapon(unit, class, lobs, || match lobs {
            true => {
                Some(combat::mortar_weapon(rules, nation, Attack::Suppressive, target.is_vehicle()))
            }
            false => combat::armament(rules, nation, unit.kind, Weapons::All, class),
        })
    }

    /// `unit` in `hex`, with no help from its friends there. It keeps a fortification that it is in.
    #[inline]
    pub fn fighter(&self, unit: &Unit, hex: Hex) -> Fighter {
        let board = self.board;
        Fighter {
            round: board.state.round,
            fortification: unit.fortification().filter(|_| hex == unit.hex),
            ..Fighter::new(
                board.setup.forces[unit.side].nation,
                unit.kind,
                unit.condition,
                board.ground(hex),
            )
        }
    }

    /// The successes to expect of `unit`'s defence, were it in `hex` and in that `fortification`.
    pub fn saves(
        &self,
        unit: &Unit,
        hex: Hex,
        fortification: Option<Fortification>,
        fire: Incoming,
    ) -> f32 {
        let ground = self.board.ground(hex);
        let key =
            DefenceKey::new(unit.kind, unit.condition, CoverKey::new(ground, fortification), fire);
        let dice = || {
            let figure = if fire.by_mortar { Figure::Mortar } else { Figure::Regular };
            let kind = Kind::Squad([figure].into_iter().collect(), None);
            let mut firer = Fighter::new(0, kind, Condition::Ready, ground);
            firer.ground.level = ground.level.saturating_sub(fire.from_below.into());
            let fighter = Fighter { fortification, ..self.fighter(unit, hex) };
            let target = Target { fighter, flank: fire.on_flank };
            Exchange::new(firer, FROM_AFAR, Mode::Concentrated, target)
                .defence_dice(self.board.rules())
        };
        // A player's own rule may ask about more than the key holds, such as the round.
        self.save * if self.is_plain() { self.cache.defences.get(key, dice) } else { dice() }
    }

    /// Whether fire depends on no more than a weapon, its band and the target's saves, as it does
    /// unless the players have rules of their own.
    pub fn is_plain(&self) -> bool {
        self.board.rules().own.is_empty()
    }

    /// The hits to expect of `weapon` against so many `saves`, where fire [is plain](Self::is_plain).
    #[inline]
    pub fn hits_by_band(&self, weapon: Weapon, mode: Mode, saves: f32) -> ByBand {
        let [close, normal, long] = Band::ALL.map(|band| self.successes(weapon, mode, band));
        [close, normal, long, 0.0].map(|successes| net_hits(successes, saves))
    }

    fn successes(&self, weapon: Weapon, mode: Mode, band: Band) -> f32 {
        let chance = if reaches(mode, band) { self.success[band as usize] } else { 0.0 };
        f32::from(in_mode(weapon, mode).firepower) * chance
    }

    /// The hits to expect of `weapon` in an `exchange`, whatever the rules.
    pub fn hits_in(&self, exchange: &Exchange, weapon: Weapon) -> f32 {
        let expected = exchange.expected(self.board.rules(), in_mode(weapon, exchange.mode));
        let expected = expected.filter(|it| reaches(exchange.mode, it.0));
        expected.map_or(0.0, |(_, successes, saves)| net_hits(successes, saves))
    }

    /// The share of a unit's worth that one hit takes.
    #[inline]
    pub fn per_hit(&self, unit: &Unit) -> f32 {
        let each =
            if unit.kind.is_vehicle() { self.weights.vehicle_hit } else { self.weights.squad_hit };
        each * (1.0 + self.weights.finishing * unit.condition.steps() as f32)
    }

    /// How much more harm counts when its victim is in `hex`.
    #[inline]
    pub fn importance(&self, hex: Hex) -> f32 {
        let (board, weights) = (self.board, self.weights);
        match board.setup.objective_at(hex) {
            Some(_) => {
                weights.on_objective + weights.late_on_objective * lateness(board) * lateness(board)
            }
            None => 1.0,
        }
    }

    /// What destroying `unit` would be worth.
    #[inline]
    pub fn prize(&self, unit: &Unit) -> f32 {
        let whole = self.weights.worth(self.board.rules(), unit.kind)
            + cargo_worth(self.board, self.weights, unit);
        whole * self.importance(unit.hex)
    }

    /// Whether two hexes seem to see each other. A line that only grazes smoke counts as blocked.
    #[inline]
    pub fn sees(&self, from: Hex, to: Hex) -> bool {
        self.board.setup.map.line(from, to).is_clear() && !self.is_smoked(from, to)
    }

    #[inline]
    pub fn is_smoked(&self, from: Hex, to: Hex) -> bool {
        self.board.state.smoke.iter().any(|smoke| from.line_touches(to, smoke.hex))
    }

    /// What `unit`'s fire from where it is would be worth, with `target` in `hex`.
    pub fn shot(&self, unit: &Unit, target: &Unit, hex: Hex, mode: Mode) -> f32 {
        let (board, line) = (self.board, self.board.setup.map.line(unit.hex, hex));
        let lobs = unit.kind.has(Figure::Mortar) && !mode.is_op_fire();
        if !lobs && (!line.is_clear() || self.is_smoked(unit.hex, hex)) {
            return 0.0;
        }
        let Some(weapon) = self.weapon(unit, target.kind, mode) else { return 0.0 };
        let flank =
            || board.rules().has_flank(target.kind) && !hex.has_in_front(target.facing, unit.hex);
        let level = |hex| board.setup.map.tile(hex).level;
        let hits = match Band::of(board.rules(), line.distance, weapon.range) {
            _ if !self.is_plain() => {
                let firer = self.fighter(unit, unit.hex);
                let target = Target { fighter: self.fighter(target, hex), flank: flank() };
                self.hits_in(&Exchange::new(firer, line.distance, mode, target), weapon)
            }
            Some(band) if reaches(mode, band) => {
                let from_below = level(unit.hex) < level(hex);
                let fire = Incoming { on_flank: flank(), from_below, by_mortar: lobs };
                let built = target.fortification().filter(|_| hex == target.hex);
                net_hits(self.successes(weapon, mode, band), self.saves(target, hex, built, fire))
            }
            _ => 0.0,
        };
        match hits {
            0.0 => 0.0,
            hits => (hits * self.per_hit(target)).min(1.0) * self.prize(target) * self.vigour(unit),
        }
    }

    /// The best Concentrated Fire that `unit` seems to have.
    pub fn best_shot(&self, unit: &Unit) -> f32 {
        let enemies = self.board.exposed(!unit.side).filter(|_| unit.stands());
        enemies
            .map(|enemy| self.shot(unit, enemy, enemy.hex, Mode::Concentrated))
            .fold(0.0, f32::max)
    }

    /// The share of its fire that a unit has in its condition.
    #[inline]
    pub fn vigour(&self, unit: &Unit) -> f32 {
        if matches!(unit.condition, Condition::Ready | Condition::Light) {
            1.0
        } else {
            self.weights.hampered
        }
    }
}

fn in_mode(weapon: Weapon, mode: Mode) -> Weapon {
    match mode {
        Mode::FireAndMove => Weapon { firepower: half(weapon.firepower), ..weapon },
        _ => weapon,
    }
}

fn reaches(mode: Mode, band: Band) -> bool {
    mode != Mode::FireAndMove || band != Band::Long
}

/// The mean of what is left of one count after another, if both were normally distributed.
fn net_hits(successes: f32, saves: f32) -> f32 {
    let lead = successes - saves;
    f32::min(successes, (lead + (lead * lead + SPREAD * (successes + saves)).sqrt()) / 2.0)
}

/// From near 0 in the first round to 1 in the last.
pub fn lateness(board: Board<'_>) -> f32 {
    f32::from(board.state.round) / f32::from(board.setup.scenario.rounds)
}
