//! Units that join Concentrated Fire (TOI-FIRE-9, TOI-H-COMBINE).

use arrayvec::ArrayVec;
use sandtable_core::{Refusal, Rule, Side};

use super::fire::check_exposed;
use super::{Board, DecisionPoint, Event, FireKind, Referee};
use crate::combat::{Mode, Opening, Volley, Working, check_joining};
use crate::model::rules::*;
use crate::model::{Attack, Firer, Hex, STACK, Shot, Status, UnitId};

impl Board<'_> {
    /// Checks the units that join Concentrated Fire, and returns what they cost in command points.
    pub fn check_joining(
        self,
        side: Side,
        ids: impl Iterator<Item = UnitId> + Clone,
    ) -> Result<u8, Refusal> {
        let units = ids.map(|id| self.unit(id));
        let fresh = units.clone().all(|unit| unit.status == Status::Fresh);
        COMBINED_FIRE.require(fresh, "Only fresh units can join an attack.")?;
        let cost = check_joining(self.rules(), units.map(|unit| unit.condition))?;
        H_COMBINE.require(
            self.state.points[side].command >= cost.into(),
            "That costs a command point.",
        )?;
        Ok(cost)
    }

    /// The attacks on `hex` that are open to the extra unit of TOI-H-COMBINE, one for each target.
    pub fn extra_shots(
        self,
        firer: Firer,
        hex: Hex,
        attack: Attack,
    ) -> impl Iterator<Item = Opening> {
        let unit = self.unit(firer.unit);
        let enemies = self.units_at(hex).filter(move |it| it.side != unit.side);
        enemies.filter(|it| check_exposed(it).is_ok()).filter_map(move |target| {
            let attack = if target.kind.is_vehicle() { Attack::Normal } else { attack };
            let shooter = self.shooter(unit, firer.weapons, hex).ok()?;
            let target = self.target(target, unit.hex);
            Opening::new(self.rules(), Mode::Concentrated, attack, shooter, target).ok()
        })
    }

    pub fn check_extra_shot(self, id: UnitId, hex: Hex, shot: &Shot) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(self.unit(id).side, shot)?;
        H_COMBINE
            .require(lead.id == id && shot.firers.len() == 1, "The extra unit fires by itself.")?;
        let volley = self.volley(lead, &[], shot, Mode::Concentrated, Working::Shown)?;
        H_COMBINE.require(
            self.unit(shot.targets[0]).hex == hex,
            "The extra unit fires at the same hex.",
        )?;
        Ok(volley)
    }
}

impl Referee<'_> {
    /// The second attack of TOI-H-COMBINE, whose target is chosen once the first is over.
    pub(super) fn extra_shot(&mut self, firer: Firer, hex: Hex, attack: Attack) {
        let mut shots: ArrayVec<_, STACK> = self.board().extra_shots(firer, hex, attack).collect();
        self.fatigue(firer.unit);
        match shots.pop() {
            None => self.log.tell(H_COMBINE, || Event::NoTarget { actor: firer.unit }),
            Some(only) if shots.is_empty() => {
                let volley = only.worked_volley(&self.setup.rules);
                self.shoot(firer.unit, H_COMBINE, FireKind::ExtraUnit, volley)
            }
            Some(_) => {
                self.ask(self.state[firer.unit].side, DecisionPoint::ExtraShot { firer, hex })
            }
        }
    }

    pub(super) fn aim_extra_shot(
        &mut self,
        id: UnitId,
        hex: Hex,
        shot: &Shot,
    ) -> Result<(), Refusal> {
        let volley = self.board().check_extra_shot(id, hex, shot)?;
        self.answered();
        self.shoot(id, H_COMBINE, FireKind::ExtraUnit, volley);
        Ok(())
    }

    /// Fatigues a unit that adds its fire to the active unit's.
    pub(super) fn join_in(&mut self, id: UnitId, rule: Rule) {
        self.log.tell(rule, || Event::SupportFire { actor: id, op_fire: false });
        self.has_fired(id);
        self.fatigue(id);
    }
}
