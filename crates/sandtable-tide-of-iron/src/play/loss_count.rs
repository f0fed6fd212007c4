//! What a battle has cost each side, for the debrief.

use sandtable_core::odds::{mean, walk};
use sandtable_core::{BySide, LossCount, LossScale, Side};

use super::Board;
use super::frame::{DecisionPoint, Frame, PendingAttack, PendingRoll, Task};
use crate::combat::{Outcome, Role, suffer};
use crate::model::{HOLES, Kind, Place};

pub const LOSS_SCALE: LossScale = LossScale {
    unit: "figures",
    turn: "Round",
    method: "A vehicle counts as four figures once it is destroyed. Suppression and damage do not \
             count until they remove a unit.",
};

/// In figures.
pub(super) fn worth(kind: Kind) -> u8 {
    if kind.is_vehicle() { HOLES } else { kind.figures().count() }
}

impl Board<'_> {
    pub fn loss_count(self) -> LossCount {
        let mut losses = BySide::default();
        for (unit, entry) in self.state.units.iter().zip(&self.setup.roster) {
            let left = if unit.place == Place::Lost { 0 } else { worth(unit.kind) };
            losses[unit.side] += f64::from(worth(entry.kind)) - f64::from(left);
        }
        for frame in &self.state.stack {
            match frame {
                Frame::Do(Task::ShareOut(side, hits))
                | Frame::Ask(side, DecisionPoint::Hits(hits)) => {
                    losses[*side] += f64::from(hits.hits.min(self.figures_among(hits.units)));
                }
                Frame::Roll(PendingRoll::Attack) => self.under_attack(self.attack(), &mut losses),
                Frame::Roll(PendingRoll::Fight) => self.in_assault(&mut losses),
                _ => {}
            }
        }
        LossCount { turn: self.state.round, losses }
    }

    fn under_attack(
        self,
        PendingAttack { volley, fire, .. }: &PendingAttack,
        losses: &mut BySide<f64>,
    ) {
        for (index, defence) in volley.defences.iter().enumerate() {
            let target = &defence.fighter;
            let ends: Vec<(u8, f64)> = (0..=u8::MAX).zip(fire.hit_chances(volley, index)).collect();
            losses[self.unit(target.id).side] +=
                mean(&ends, |&hits| match suffer(self.rules(), target, volley.attack, hits) {
                    Outcome::Survives { casualties, .. } => casualties.into(),
                    Outcome::Removed => worth(target.kind).into(),
                });
        }
    }

    fn in_assault(self, losses: &mut BySide<f64>) {
        let Some((melee, assault)) = &self.fight().dice else { return };
        let (ends, attacker): (_, Side) = (walk(*assault, melee), self.fight().side);
        for (role, side) in [(Role::Attacker, attacker), (Role::Defender, !attacker)] {
            let figures = melee.forces[role as usize].figures;
            losses[side] += mean(&ends, |end| end.hits_on(role).min(figures).into());
        }
    }
}
