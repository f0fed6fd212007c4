//! A gun in Ambush has its shell in the breech already (BA-ORD-4).

use sandtable_core::Refusal;

use super::FirePlan;
use crate::model::{Aim, Happening, Kind, Mode, Report, Shell, UnitId, Weapon, rules};
use crate::play::{Board, DecisionPoint, Referee};

impl Board<'_> {
    pub(super) fn check_shell(
        self,
        plan: &FirePlan,
        weapon: &Weapon,
        aim: Aim,
    ) -> Result<(), Refusal> {
        let needs_he = aim.mode == Mode::He || self.kind(aim.target) != Kind::Vehicle;
        match self.unit(plan.firer).loaded.filter(|_| weapon.has_two_shells()) {
            Some(Shell::AntiTank) => {
                rules::AMBUSH.require(!needs_he, "The gun is loaded with anti-tank shot.")
            }
            Some(Shell::He) => rules::AMBUSH.require(needs_he, "The gun is loaded with HE."),
            None => Ok(()),
        }
    }
}

impl Referee<'_> {
    pub fn ask_for_shell(&mut self, unit: UnitId) {
        if self.setup.profile(unit).weapons().any(|it| self.setup.weapon(it).has_two_shells()) {
            self.ask(self.side(unit), DecisionPoint::Load(unit));
        }
    }

    pub fn load(&mut self, unit: UnitId, shell: Shell) -> Result<(), Refusal> {
        self.unit_mut(unit).loaded = Some(shell);
        self.log.unit(rules::AMBUSH, unit, Happening::Loads(shell));
        Ok(())
    }
}
