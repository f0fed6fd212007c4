//! Counting the rules that take effect silently: by setting a cost, or by removing a choice.

use std::collections::BTreeSet;

use sandtable_core::{Refusal, Rule, Side};
use smallvec::SmallVec;

use super::movement::facing_rule;
use super::{Board, Mover, Progress, Referee, Trigger};
use crate::combat::{Mode, Working};
use crate::model::rules::*;
use crate::model::sight::Sight;
use crate::model::{
    Attack, Condition, Deployment, Figure, Firer, Hex, MoveStep, MovingAction, Place, Shot,
    Specialization, Trait, Unit, UnitId,
};

/// The rules that have refused something, each once.
#[derive(Default)]
struct Refusals(SmallVec<[Rule; 8]>);

impl Refusals {
    #[inline]
    fn keep(&mut self, result: Result<(), Refusal>) {
        if let Err(refusal) = result {
            self.add(refusal);
        }
    }

    fn add(&mut self, Refusal { rule, .. }: Refusal) {
        if !self.0.contains(&rule) {
            self.0.push(rule);
        }
    }
}

impl Board<'_> {
    /// Checks each of `unit`'s ways of firing at `target`.
    fn check_every_shot(self, unit: &Unit, target: &Unit, mode: Mode) -> Result<(), Refusal> {
        self.attack_choices(target).iter().try_for_each(|&attack| {
            self.weapon_choices(unit, mode).iter().try_for_each(|&weapons| {
                let shot = Shot::new(Firer { unit: unit.id, weapons }, target.id, attack);
                self.volley(unit, &[], &shot, mode, Working::Skipped).map(drop)
            })
        })
    }
}

impl Referee<'_> {
    /// Counts, once each, the rules that narrow what a unit could do with its action.
    pub(super) fn count_prohibitions(&mut self, id: UnitId, action: Option<MovingAction>) {
        if self.log.is_off() {
            return;
        }
        let board = Board { setup: self.setup, state: self.state };
        let unit = board.unit(id);
        let mut refusals = Refusals::default();
        refusals.keep(Mover::check(board, unit, MovingAction::FireAndMove));
        if unit.kind.is(Specialization::Engineer) {
            refusals.keep(board.check_dig(unit).map(drop));
        }
        if let Some(action) = action.filter(|_| unit.stands())
            && let Ok(mover) = &Mover::new(board, unit, action)
        {
            for facing in mover.doubtful_sides() {
                let at = Progress { place: Place::Open, facing, ..mover.start };
                refusals.keep(mover.step(at, MoveStep::To(unit.hex.step(facing))).map(drop));
            }
        }
        if unit.stands() && board.rules().is_armed(unit.kind) {
            let mut last = Sight::Clear;
            for enemy in board.exposed(!unit.side) {
                match board.sight(unit.hex, enemy.hex) {
                    Sight::Clear => refusals.keep(board.check_arc(unit, enemy.hex)),
                    // Most are hidden for the same reason as the one before.
                    sight if std::mem::replace(&mut last, sight) == sight => {}
                    sight => refusals.keep(sight.require()),
                }
            }
            let hampered = unit.condition != Condition::Ready
                || board.has_smoke(unit.hex)
                || !board.markers(unit.hex).is_empty();
            if hampered && let Some(opening) = board.shots(unit, Mode::Concentrated).next() {
                refusals.keep(
                    board
                        .volley(unit, &[], &opening.shot(), Mode::FireAndMove, Working::Skipped)
                        .map(drop),
                );
            }
        }
        if !board.rules().own.is_empty() {
            let mut keep_own = |result: Result<(), Refusal>| {
                if result.as_ref().is_err_and(|it| board.rules().is_own(it.rule)) {
                    refusals.keep(result);
                }
            };
            MovingAction::ALL.iter().for_each(|&it| keep_own(Mover::check(board, unit, it)));
            for enemy in board.exposed(!unit.side) {
                for mode in [Mode::Concentrated, Mode::FireAndMove] {
                    keep_own(board.check_every_shot(unit, enemy, mode));
                }
                keep_own(board.melee(unit, enemy.hex, &[], Working::Skipped).map(drop));
                keep_own(
                    board
                        .check_bombard(
                            unit.side,
                            id,
                            enemy.hex,
                            Attack::Normal,
                            &[],
                            Working::Skipped,
                        )
                        .map(drop),
                );
            }
        }
        refusals.0.iter().for_each(|&rule| self.log.count(rule));
    }

    /// Counts, once each, the players' own rules that keep a unit of `side` from answering `trigger`.
    pub(super) fn count_barred_op_fire(&mut self, side: Side, trigger: Trigger) {
        if self.log.is_off() || self.setup.rules.own.is_empty() {
            return;
        }
        let board = Board { setup: self.setup, state: self.state };
        let refusals = board.op_fire_targets(trigger).flat_map(|target| {
            let able = board.standing(side).filter(move |unit| board.may_react(unit, trigger));
            able.filter_map(move |unit| {
                board.check_every_shot(unit, target, trigger.mode(unit)).err()
            })
        });
        let rules: BTreeSet<Rule> =
            refusals.map(|it| it.rule).filter(|&it| board.rules().is_own(it)).collect();
        rules.into_iter().for_each(|rule| self.log.count(rule));
    }

    /// Counts the rules that set the cost of the active unit's step into a new hex.
    pub(super) fn count_step(&mut self, from: Hex, to: Progress) {
        if self.log.is_off() {
            return;
        }
        let (rules, map, kind) =
            (&self.setup.rules, &self.setup.map, self.board().active_unit().kind);
        let (here, there) = (map.tile(from), map.tile(to.hex));
        let by_road = map.has_road_between(from, to.hex);
        self.log.count(if by_road { ROAD } else { there.terrain.rule() });
        if by_road && rules.has_trait(kind, Trait::Truck) {
            self.log.count(TRUCK);
        }
        if !by_road && there.level > here.level {
            self.log.count(HILL);
        }
        if rules.has_facing(kind) {
            self.log.count(facing_rule(rules, kind));
        }
        if let Some(marker) = to.stopped_by {
            self.log.count(marker.rule());
        }
    }

    /// Counts the crews that the house rule on holes leaves with less room.
    pub(super) fn count_set_up_limits(&mut self, deployment: &Deployment) {
        for placement in deployment.units.iter().filter(|placement| placement.figures.has_crew()) {
            let nation = self.setup.forces[self.state[placement.unit].side].nation;
            if let Err(refusal) =
                self.setup.rules.check_holes(nation, placement.figures.with(Figure::Regular))
            {
                self.log.count(refusal.rule);
            }
        }
    }
}
