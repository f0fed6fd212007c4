//! What the bots' most frequent look-up depends on, packed into numbers so as to be quick to hash
//! and to compare.

use crate::combat::Ground;
use crate::model::{Condition, Figure, Fortification, Kind};

/// The ground that a unit is on, and the fortification that it is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CoverKey(u64);

/// A target, its cover and the fire on it.
#[derive(PartialEq, Eq, Hash)]
pub struct DefenceKey(u64, CoverKey);

/// All that a defence depends on in the fire, under the built-in rules.
#[derive(Clone, Copy, Default)]
pub struct Incoming {
    pub on_flank: bool,
    pub from_below: bool,
    pub by_mortar: bool,
}

impl CoverKey {
    #[inline]
    pub fn new(ground: Ground, fortification: Option<Fortification>) -> CoverKey {
        let (terrain, [some, others]) = (ground.terrain.index() as u8, ground.markers.to_bytes());
        let built = fortification.map_or(u8::MAX, |it| it as u8);
        let bytes = [terrain, ground.level, some, others, ground.smoke.into(), built, 0, 0];
        CoverKey(u64::from_le_bytes(bytes))
    }
}

impl DefenceKey {
    #[inline]
    pub fn new(kind: Kind, condition: Condition, cover: CoverKey, fire: Incoming) -> DefenceKey {
        let [a, b, c, d, e, sort] = match kind {
            Kind::Squad(figures, specialization) => {
                let [a, b, c, d, e] = Figure::ALL.map(|it| figures[it]);
                [a, b, c, d, e, specialization.map_or(0, |it| it as u8 + 1)]
            }
            Kind::Vehicle(index) => [index, 0, 0, 0, 0, u8::MAX],
        };
        let fire = u8::from(fire.on_flank) << 2
            | u8::from(fire.from_below) << 1
            | u8::from(fire.by_mortar);
        DefenceKey(u64::from_le_bytes([a, b, c, d, e, sort, condition as u8, fire]), cover)
    }
}
