//! The fire between a unit and one enemy.
//!
//! Every hex in reach is tried against every enemy. Plain fire depends on a hex only by its cover
//! and its range band, so it is worked out once for each of those and then looked up.

use std::cell::Ref;

use super::{Enemies, Enemy};
use crate::bots::exchange::Exchange;
use crate::bots::keys::{CoverKey, Incoming};
use crate::bots::rough_fire::ByBand;
use crate::combat::{Fighter, Mode, Target};
use crate::model::{Fortification, Hex};

/// What the unit's fire at an enemy is worth.
#[derive(Clone, Copy, Default)]
pub(super) struct Shots {
    standing: ByBand,
    /// By whether it is on the enemy's flank.
    moving: [ByBand; 2],
}

/// Plain fire between one enemy and the unit in some cover.
#[derive(Clone)]
pub(super) struct Duel {
    /// The share of the unit that the enemy might take.
    harm: ByBand,
    shots: Shots,
}

/// The fire between one enemy and the unit in a hex.
pub(super) trait Firefight {
    /// The share of the unit that `enemy` might take.
    fn harm(&self, enemy: &Enemy, distance: u8) -> f32;
    /// What the unit's shot would be worth, by Concentrated Fire or else by Fire and Movement.
    fn shot(&self, enemy: &Enemy, distance: u8, mode: Mode, flank: bool) -> f32;
}

/// Fire under the players' own rules, which may turn on anything, and so is worked out each time.
#[derive(Clone, Copy)]
pub(super) struct Ruled<'a> {
    enemies: &'a Enemies<'a>,
    me: Fighter,
}

impl Enemy<'_> {
    fn worth_of(&self, hits: f32) -> f32 {
        self.prize * (self.per_hit * hits).min(1.0)
    }
}

impl Enemies<'_> {
    pub(super) fn ruled(&self, hex: Hex, fortification: Option<Fortification>) -> Ruled<'_> {
        Ruled { enemies: self, me: Fighter { fortification, ..self.rough.fighter(self.unit, hex) } }
    }

    #[inline]
    pub(super) fn duels(&self, hex: Hex, fortification: Option<Fortification>) -> Ref<'_, [Duel]> {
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

impl Firefight for &Duel {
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

impl Firefight for Ruled<'_> {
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
