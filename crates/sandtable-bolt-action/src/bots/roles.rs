//! What each unit is for.

use super::weights::Weights;
use crate::model::{Kind, LONGEST_TABLE, Length, Trait, UnitId, WeaponTrait};
use crate::play::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Squads, which take ground.
    Line,
    /// Light teams, which close with what they can hurt.
    Hunter,
    /// Fixed weapons, snipers, observers and spotters, which find a field of fire and stay there.
    Support,
    /// Officers, medics and commissars.
    Escort,
    Armour,
    Transport,
}

impl Role {
    fn of(board: Board, unit: UnitId) -> Role {
        let profile = board.profile(unit);
        let has_any = |traits| !profile.traits.is_disjoint(traits);
        let stays_back = board.team_weapon(unit).is_some_and(|it| {
            it.is(WeaponTrait::Fixed) || it.is(WeaponTrait::Scope) || it.indirect.is_some()
        });
        match profile.kind() {
            _ if has_any(Trait::Medic | Trait::Commissar | Trait::Kempeitai) => Role::Escort,
            Kind::Vehicle if board.is_transport(unit) => Role::Transport,
            Kind::Vehicle => Role::Armour,
            Kind::Artillery => Role::Support,
            _ if stays_back || board.is_spotter(unit) => Role::Support,
            _ if profile.command.is_some() => Role::Escort,
            _ if profile.team_weapon.is_some() => Role::Hunter,
            _ if has_any(Trait::Kamikaze | Trait::ToughTankHunters) => Role::Hunter,
            _ => Role::Line,
        }
    }

    /// What its points count for.
    pub fn worth(self, it: &Weights) -> f32 {
        [
            1.0,
            it.hunter_worth,
            it.support_worth,
            it.escort_worth,
            it.armour_worth,
            it.transport_worth,
        ][self as usize]
    }

    /// How much it fears the enemy.
    pub fn caution(self, it: &Weights) -> f32 {
        [
            1.0,
            it.hunter_caution,
            it.support_caution,
            it.escort_caution,
            it.armour_caution,
            it.transport_caution,
        ][self as usize]
    }
}

/// What never changes about a unit, and is asked at every decision.
#[derive(Clone, Copy)]
pub struct Nature {
    /// Of an observer, once he has no strike left.
    pub role: Role,
    pub observes: bool,
    pub lays_smoke: bool,
    /// It starts with a panzerfaust, a flamethrower or the like.
    pub may_run_out: bool,
    pub longest_range: Length,
    /// No shot of its goes further, whatever a rule adds.
    pub reach: Length,
}

impl Nature {
    pub fn of(bare: Board, unit: UnitId) -> Nature {
        let weapons = || bare.profile(unit).weapons().map(|it| bare.setup.weapon(it));
        Nature {
            role: Role::of(bare, unit),
            observes: bare.strikes_left(unit) > 0,
            lays_smoke: weapons().any(|it| it.smoke > 0),
            may_run_out: weapons()
                .any(|it| !it.traits.is_disjoint(WeaponTrait::OneShot | WeaponTrait::Flame)),
            longest_range: bare.longest_range(unit),
            reach: bare.furthest_shot(unit).unwrap_or(2 * LONGEST_TABLE),
        }
    }
}
