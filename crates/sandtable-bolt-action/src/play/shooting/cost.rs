//! What firing costs the firer: one-shot weapons, an open hatch, pins and fuel.

use super::FirePlan;
use crate::model::{Aim, Battery, Handful, Happening, Report, UnitId, WeaponTrait, rules};
use crate::play::{PendingRoll, Referee, Task, one_die};

impl Referee<'_> {
    pub fn fired(&mut self, plan: &FirePlan) {
        let (unit, switches) = (plan.firer, &self.setup.switches);
        for &Aim { battery, .. } in &plan.aims {
            let Some(weapon) =
                self.board().weapon_of(unit, battery).filter(|_| self.board().is_in_play(unit))
            else {
                continue;
            };
            let weapon = self.setup.weapon(weapon);
            if let Some(mount) = self.board().mount_of(unit, battery) {
                self.unit_mut(unit).hatch_open |= mount.mounting.is_pintle();
            }
            let one = Handful::exactly(1);
            if weapon.is(WeaponTrait::OneShot) {
                self.log.count(rules::ONE_TARGET);
                self.use_up(unit, battery);
            } else if weapon.is(WeaponTrait::Flame) {
                self.push(Task::Fuel { unit, battery });
                if !switches.old_flame {
                    self.push(Task::Pin { unit, pins: one, rule: rules::FLAME });
                }
            } else if weapon.is(WeaponTrait::MultipleLauncher) && !switches.old_he {
                let (pins, rule) = if switches.launcher_d3_pins {
                    (Handful::D3, rules::LAUNCHER_D3_PINS)
                } else {
                    (one, rules::LAUNCHER)
                };
                self.push(Task::Pin { unit, pins, rule });
            }
        }
    }

    fn use_up(&mut self, unit: UnitId, battery: Battery) {
        let board = self.board();
        let (bearer, weapon) = (board.bearer(unit, battery), board.weapon_of(unit, battery));
        match battery {
            Battery::Main => self.unit_mut(unit).spent |= 1,
            Battery::Mount(index) => self.unit_mut(unit).spent |= 1 << index,
            Battery::Man(man) => {
                let carried = &self.setup.profile(unit).men[usize::from(man)].weapons;
                let spent = &mut self.state.position.units[unit.index()].models[bearer].spent;
                let slot = (0..carried.len())
                    .find(|&slot| Some(carried[slot]) == weapon && *spent >> slot & 1 == 0);
                *spent |= slot.map_or(0, |slot| 1 << slot);
            }
        }
    }

    pub fn check_fuel(&mut self, unit: UnitId, battery: Battery) {
        let lasts_on = if self.setup.switches.old_flame { 2 } else { self.setup.tables.needs.fuel };
        if self.board().is_in_play(unit) {
            self.roll(
                "fuel",
                self.side(unit),
                one_die(lasts_on),
                PendingRoll::Fuel { unit, battery },
            );
        }
    }

    pub fn fuel_checked(&mut self, unit: UnitId, battery: Battery, lasts: bool) {
        let rule = if self.setup.switches.old_flame { rules::OLD_FLAME } else { rules::FLAME };
        self.log.unit(rule, unit, Happening::RunsDry(!lasts));
        if !lasts {
            self.use_up(unit, battery);
        }
    }
}
