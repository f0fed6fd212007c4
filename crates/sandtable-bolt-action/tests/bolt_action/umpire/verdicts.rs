//! Asserting how things stand.

use std::fmt::Debug;

use sandtable_bolt_action::model::Order;
use sandtable_bolt_action::play::DecisionPoint;
use sandtable_core::{Pending, Rule};

use super::*;

impl Game {
    #[track_caller]
    pub fn expect<T: PartialEq + Debug>(
        &mut self,
        found: impl FnOnce(&Game) -> T,
        expected: T,
    ) -> &mut Self {
        assert_eq!(found(self), expected, "\n{}", self.0.report());
        self
    }

    #[track_caller]
    pub fn saw(&mut self, rule: Rule) -> &mut Self {
        self.0.saw(rule);
        self
    }

    #[track_caller]
    pub fn men(&mut self, unit: UnitId, men: u8) -> &mut Self {
        self.expect(|game| game.board().men(unit), men)
    }

    #[track_caller]
    pub fn pins(&mut self, unit: UnitId, pins: u8) -> &mut Self {
        self.expect(|game| game.board().unit(unit).pins, pins)
    }

    #[track_caller]
    pub fn shows(&mut self, unit: UnitId, order: Order) -> &mut Self {
        self.expect(|game| game.board().order(unit), Some(order))
    }

    #[track_caller]
    pub fn is(&mut self, unit: UnitId, place: Place) -> &mut Self {
        self.expect(|game| game.board().place(unit), place)
    }

    #[track_caller]
    pub fn lost(&mut self, unit: UnitId, lost: bool) -> &mut Self {
        self.expect(|game| game.board().place(unit).is_destroyed(), lost)
    }

    /// The range between [`A`] and [`B`].
    #[track_caller]
    pub fn apart(&mut self, inches: impl Into<f64>) -> &mut Self {
        self.expect(|game| game.board().gap(A, B), point(inches, 0).x)
    }

    #[track_caller]
    pub fn bag(&mut self, a: u16, b: u16) -> &mut Self {
        self.expect(|game| game.board().bag(), sandtable_core::BySide { a, b })
    }

    #[track_caller]
    pub fn asks(&mut self, side: Side) -> &mut Self {
        self.expect(|game| game.0.to_decide(), side)
    }

    #[track_caller]
    pub fn ends(&mut self, winner: Winner) -> &mut Self {
        self.expect(|game| game.0.pending(), Pending::Over(winner))
    }

    /// Nothing is left to roll or decide in this activation.
    #[track_caller]
    pub fn done(&mut self) -> &mut Self {
        let turn_is_over =
            matches!(self.question(), Some(DecisionPoint::Keep | DecisionPoint::LateAmbush(_)));
        let pending = self.0.pending();
        let done = self.is_drawing() || turn_is_over || pending.winner().is_some();
        assert!(done, "{pending:?} {:?} is pending\n{}", self.question(), self.0.report());
        self
    }

    /// Given a Fire order, the unit finds nothing to shoot at, because of `rule`.
    #[track_caller]
    pub fn has_no_shot(&mut self, unit: UnitId, rule: Rule) -> &mut Self {
        self.order(unit, Fire).done().saw(rule)
    }
}
