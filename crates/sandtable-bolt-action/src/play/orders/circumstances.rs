//! What on the table bears on an order test.

use super::ENEMY_IS_NEAR;
use crate::combat::{AssaultTarget, OrderContext, Witness};
use crate::model::{Action, INCH, Length, Order, Trait, UnitId};
use crate::play::{Board, Enquiry, Place, Stance};

const COMMISSAR_RANGE: Length = 6 * INCH;
const TIGER_FEAR_RANGE: Length = 18 * INCH;

impl Board<'_> {
    /// The circumstances of the order test for `action`.
    pub fn order_context(self, Action { unit, order, assault }: Action) -> OrderContext {
        let troops = self.troops(self.die_holder(unit));
        let is_nearest = |target| match self.real_table() {
            Some(table) => table.is(Enquiry::IsNearest(unit, target)),
            None => self.nearest(unit, self.enemies_in_sight(unit)) == Some(target),
        };
        let context = OrderContext {
            assault: assault.map(|target| AssaultTarget {
                in_reach: self.is_in_reach(unit, target),
                is_nearest: self.switches().old_japan && is_nearest(target),
                is_enclosed_armour: self.troops(target).is_enclosed(),
                is_tank: self.troops(target).is_tank(),
            }),
            enemy_within_12: (troops.pins > 0 || !self.own_rules().is_empty())
                && self.enemy_within(ENEMY_IS_NEAR, unit),
            commissar_within_6: self.friend_near(unit, Trait::Commissar, COMMISSAR_RANGE),
            arriving: match self.place(unit) {
                Place::Reserve => Some(false),
                Place::Outflanking(_) => Some(true),
                _ => None,
            },
            changes: Default::default(),
            fears: Default::default(),
            rules: self.ruleset(),
            troops,
            order,
        };
        context.heard(&self, || self.fears_a_tiger(unit, order))
    }

    /// BA-2E-16. Targets are named after the test, so a Fire order is taken to be at the tank if
    /// the unit can shoot at it.
    fn fears_a_tiger(self, unit: UnitId, order: Order) -> bool {
        let mut tanks = self.fielded_with(!self.side(unit), Trait::TigerFear);
        if let Some(table) = self.real_table() {
            let fears = |tank| table.is(Enquiry::Fears(unit, TIGER_FEAR_RANGE, tank));
            return self.is_present(unit) && tanks.any(fears);
        }
        let feared =
            |tank: &UnitId| self.within(unit, TIGER_FEAR_RANGE, *tank) && self.sees(unit, *tank);
        let engaged = |tank| order == Order::Fire && self.can_fire_at(unit, Stance::Fire, tank);
        tanks.filter(feared).any(|tank| !engaged(tank))
    }
}
