//! Listing the direct fire that is open to a unit, for prompts, Op Fire and bots.

use super::Board;
use super::fire::check_exposed;
use crate::combat::{Mode, Opening, Shooter, Target, may_reach};
use crate::model::{Attack, Figure, Unit, Weapons};

impl<'a> Board<'a> {
    /// The ways in which `unit` can pick its weapons that differ in `mode`.
    pub fn weapon_choices(self, unit: &Unit, mode: Mode) -> &'static [Weapons] {
        use Weapons::*;
        let figures = unit.kind.figures();
        // Op Fire that is not rapid is worth offering only if it gets the bonus of TOI-H-MG-FP.
        let has_bonus = self.rules().switches.mg_fp;
        match (mode, figures.has_riflemen()) {
            _ if !figures.has(Figure::MachineGun) => &[All],
            (Mode::Overwatch, true) if has_bonus => &[Rapid, All, MachineGuns],
            (Mode::Overwatch, false) if !has_bonus => &[Rapid],
            (Mode::Overwatch, _) => &[Rapid, All],
            (_, true) => &[All, MachineGuns],
            (_, false) => &[All],
        }
    }

    /// The kinds of attack that differ against `target`.
    pub fn attack_choices(self, target: &Unit) -> &'static [Attack] {
        if target.kind.is_vehicle() { &[Attack::Normal] } else { self.rules().attacks() }
    }

    /// Every unsupported attack that `unit` could make on `target` alone.
    pub fn shots_at(
        self,
        unit: &Unit,
        target: &Unit,
        mode: Mode,
    ) -> impl Iterator<Item = Opening> + use<'a> {
        let line = self.line_of_fire(unit, target, mode);
        let (attacks, weapons) = match line {
            Some(_) => (self.attack_choices(target), self.weapon_choices(unit, mode)),
            None => Default::default(),
        };
        (0..attacks.len() * weapons.len()).filter_map(move |way| {
            let (shooter, target) = line?;
            let shooter = Shooter { weapons: weapons[way % weapons.len()], ..shooter };
            Opening::new(self.rules(), mode, attacks[way / weapons.len()], shooter, target).ok()
        })
    }

    /// The same, on every enemy.
    pub fn shots(self, unit: &'a Unit, mode: Mode) -> impl Iterator<Item = Opening> {
        self.exposed(!unit.side).flat_map(move |target| self.shots_at(unit, target, mode))
    }

    /// The two as combat sees them, unless no choice of weapons would give `unit` a shot.
    fn line_of_fire(self, unit: &Unit, target: &Unit, mode: Mode) -> Option<(Shooter, Target)> {
        let line = self.setup.map.line(unit.hex, target.hex);
        let nation = self.setup.forces[unit.side].nation;
        let is_open = line.is_clear()
            && may_reach(self.rules(), nation, unit.kind, target.kind, mode, line.distance)
            && target.side != unit.side
            && check_exposed(target).is_ok();
        if !is_open {
            return None;
        }
        Some((self.shooter(unit, Weapons::All, target.hex).ok()?, self.target(target, unit.hex)))
    }
}
