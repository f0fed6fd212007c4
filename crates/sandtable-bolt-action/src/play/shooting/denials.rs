//! Counting the rules that keep a weapon from a target, since that is how they take effect.

use sandtable_core::Rule;
use smallvec::SmallVec;

use super::{FirePlan, Stance};
use crate::model::{Aim, Kind, Mode, Trait, UnitId, Weapon, inches, rules};
use crate::play::{Board, Referee};

impl Board<'_> {
    /// Each rule that keeps some weapon of `firer` from some enemy, once.
    pub fn rules_denying_targets(self, firer: UnitId, stance: Stance) -> SmallVec<[Rule; 8]> {
        let mut denials = SmallVec::<[Rule; 8]>::new();
        let add = |denials: &mut SmallVec<_>, rule| {
            if !denials.contains(&rule) {
                denials.push(rule);
            }
        };
        let mut targets = SmallVec::<[UnitId; 16]>::new();
        for enemy in self.fielded(!self.side(firer)) {
            match self.check_stance(firer, stance).and(self.check_target(firer, stance, enemy)) {
                Ok(()) => targets.push(enemy),
                Err(refusal) => add(&mut denials, refusal.rule),
            }
        }
        let plan = FirePlan { firer, stance, aims: Vec::new() };
        for target in targets {
            let mut sighting = None;
            for aim in self.conceivable_aims(firer, target) {
                if self.could_meet_another(&denials, &plan, aim)
                    && let sighting = sighting.get_or_insert_with(|| self.sighting(firer, target))
                    && let Err(refusal) = self.check_aim(&plan, aim, sighting)
                {
                    add(&mut denials, refusal.rule);
                }
            }
            for rule in self.small_arms_held(firer, stance, target) {
                add(&mut denials, rule);
            }
        }
        denials
    }

    /// Whether `aim` could be refused under a rule that is not `known`. Most cannot once sight has
    /// denied one, which spares tracing their lines.
    fn could_meet_another(self, known: &[Rule], plan: &FirePlan, aim: Aim) -> bool {
        let weapon = self.weapon_of(plan.firer, aim.battery).map(|it| self.setup.weapon(it));
        let is_well_in_range = |weapon: &Weapon| {
            let both = self.bounds(plan.firer).with(self.bounds(aim.target));
            both.low.is_within(inches(weapon.range), both.high)
        };
        let is_plain = matches!(aim.mode, Mode::Direct | Mode::He)
            && !self.setup.has_own_rules()
            && !self.has(plan.firer, Trait::Cavalry)
            && known.contains(&rules::SIGHT)
            && (known.contains(&rules::WEAPONS) || weapon.is_some_and(is_well_in_range));
        if !is_plain {
            return true;
        }
        let wherever_it_is = match weapon {
            Some(weapon) => self.check_laying(plan, weapon, aim),
            None => self.check_armed(plan.firer),
        };
        let last = match wherever_it_is {
            Err(refusal) => refusal.rule,
            Ok(()) if self.kind(aim.target) == Kind::Vehicle => rules::VEHICLE_PINS,
            Ok(()) => return false,
        };
        !known.contains(&last)
    }
}

impl Referee<'_> {
    pub(super) fn count_targets_denied(&mut self, unit: UnitId, stance: Stance) {
        if !self.log.is_off() && !self.board().is_real() {
            for rule in self.board().rules_denying_targets(unit, stance) {
                self.log.count(rule);
            }
        }
    }
}
