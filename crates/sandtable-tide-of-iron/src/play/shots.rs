//! Listing the direct fire that is open to a unit, for prompts, Op Fire and bots.

use super::Board;
use crate::combat::{Mode, Volley, may_reach};
use crate::model::{Attack, Figure, Firer, Shot, Unit, Weapons};

impl<'a> Board<'a> {
    /// The ways in which `unit` can pick its weapons that differ in `mode`.
    pub fn weapon_choices(
        self,
        unit: &Unit,
        mode: Mode,
    ) -> impl Iterator<Item = Weapons> + Clone + use<> {
        let figures = unit.kind.figures();
        let mixed = figures.kinds().any(|figure| !figure.is_crew());
        let (guns, rapid) = (figures.has(Figure::MachineGun), mode == Mode::Overwatch);
        // Op Fire that is not rapid is worth offering only if it gets the bonus of TOI-H-MG-FP.
        let steady = !rapid || self.rules().switches.mg_fp;
        [
            (Weapons::Rapid, guns && rapid),
            (Weapons::All, !guns || mixed || steady),
            (Weapons::MachineGuns, guns && mixed && steady),
        ]
        .into_iter()
        .filter_map(|(weapons, differs)| differs.then_some(weapons))
    }

    /// The kinds of attack that differ against `target`.
    pub fn attack_choices(self, target: &Unit) -> &'static [Attack] {
        if target.kind.is_vehicle() { &[Attack::Normal] } else { self.rules().attacks() }
    }

    /// Every unsupported attack that `unit` could make on `target` alone.
    pub fn shots_at(
        self,
        unit: &'a Unit,
        target: &'a Unit,
        mode: Mode,
    ) -> impl Iterator<Item = (Shot, Volley)> {
        let nation = self.setup.forces[unit.side].nation;
        let in_sight = self.sees(unit.hex, target.hex)
            && may_reach(
                self.rules(),
                nation,
                unit.kind,
                target.kind,
                unit.hex.distance(target.hex),
            );
        let attacks = if in_sight { self.attack_choices(target) } else { &[] };
        attacks.iter().flat_map(move |&attack| {
            self.weapon_choices(unit, mode).filter_map(move |weapons| {
                let shot = Shot::new(Firer { unit: unit.id, weapons }, target.id, attack);
                self.volley(unit, &[], &shot, mode).ok().map(|volley| (shot, volley))
            })
        })
    }

    /// The same, on every enemy.
    pub fn shots(self, unit: &'a Unit, mode: Mode) -> impl Iterator<Item = (Shot, Volley)> {
        self.exposed(!unit.side).flat_map(move |target| self.shots_at(unit, target, mode))
    }
}
