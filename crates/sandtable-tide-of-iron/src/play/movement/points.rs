//! How many movement points a unit has.

use sandtable_core::Modifiers;
use sandtable_core::own_rules::Changes;

use crate::combat::byte;
use crate::model::own_rules::Point;
use crate::model::{Condition, Figure, MovingAction, Unit, UnitId};
use crate::play::{Board, Event, Referee};

impl Board<'_> {
    /// `unit`'s movement points in `action`.
    #[inline]
    pub fn allowance(self, unit: &Unit, action: MovingAction) -> u8 {
        if self.rules().has_rules_at(Point::Move) {
            self.worked_allowance(unit, action).0
        } else {
            self.usual_allowance(unit, action)
        }
    }

    /// The same, with what players' own rules did to it.
    fn worked_allowance(self, unit: &Unit, action: MovingAction) -> (u8, Modifiers) {
        let (usual, mut working) = (self.usual_allowance(unit, action), Modifiers::new());
        match unit.condition {
            Condition::Heavy => (usual, working),
            _ => {
                (byte(self.move_changes(unit, action).number(usual.into(), &mut working)), working)
            }
        }
    }

    /// What players' own rules do to `unit`'s `action`. They are judged where the action began.
    pub(super) fn move_changes(self, unit: &Unit, action: MovingAction) -> Changes {
        let start = match &self.state.activation {
            Some(active) if active.unit == unit.id => {
                Unit { hex: active.progress.began, place: active.began_in, ..*unit }
            }
            _ => *unit,
        };
        self.fighter(&start).changes(self.rules(), Point::Move, Some(action))
    }

    /// TOI-UNIT-3, 4; TOI-ACT-4, 5; TOI-FIRE-8.
    fn usual_allowance(self, unit: &Unit, action: MovingAction) -> u8 {
        let (rules, attacks) = (self.rules(), u8::from(action != MovingAction::Advance));
        let costs = &rules.data.movement;
        match (rules.vehicle(unit.kind), unit.condition) {
            (Some(_), Condition::Heavy) => 0,
            (Some(vehicle), condition) => {
                let damage = u8::from(condition == Condition::Light) * costs.light_damage;
                vehicle.movement.saturating_sub(damage + attacks * costs.attacking_vehicle)
            }
            (None, _) => {
                let nation = self.setup.forces[unit.side].nation;
                let speed = |figure| match unit.kind.has(figure) {
                    true => rules.figure(nation, figure).movement,
                    false => u8::MAX,
                };
                let slowest = Figure::ALL.into_iter().map(speed).min().filter(|&it| it < u8::MAX);
                let led = u8::from(unit.kind.has(Figure::Officer)) * costs.officer;
                (slowest.unwrap_or(0) + led).saturating_sub(attacks * costs.attacking_squad)
            }
        }
    }
}

impl Referee<'_> {
    /// Reports a unit's movement points, if a player's own rule has changed them.
    pub(in crate::play) fn report_allowance(&mut self, actor: UnitId, action: MovingAction) {
        if self.log.is_off() || !self.setup.rules.has_rules_at(Point::Move) {
            return;
        }
        let Unit { side, concealed, .. } = self.state[actor];
        let (points, modifiers) = self.board().worked_allowance(&self.state[actor], action);
        let Some(rule) = modifiers.first().map(|it| it.rule) else { return };
        let event = || Event::Allowance { actor, points, modifiers };
        // The rule may turn on what a concealed squad is made of.
        if concealed { self.log.whisper(side, rule, event) } else { self.log.tell(rule, event) }
    }
}
