//! Applying pins, morale and destruction to units on the table.

use sandtable_core::Rule;

use crate::combat::{Aftermath, Attack, is_overwhelmed};
use crate::model::{Fate, GreenResult, Handful, Happening, Order, Report, UnitId, rules};
use crate::play::{PendingRoll, Place, Referee, Task};

impl Referee<'_> {
    /// Pins a unit and its passengers. The caller sees to the unit's own rout.
    pub fn add_pins(&mut self, unit: UnitId, pins: u8) {
        if pins == 0 {
            return;
        }
        self.unit_mut(unit).pins = self.board().unit(unit).pins.saturating_add(pins);
        self.lose_bicycles(unit);
        for passenger in self.board().passengers(unit).collect::<Vec<_>>() {
            self.pins_rolled(passenger, pins, rules::TRANSPORT);
        }
    }

    pub fn roll_pins(&mut self, unit: UnitId, pins: Handful, rule: Rule) {
        match pins.dice() {
            _ if !self.board().is_in_play(unit) => {}
            Some(dice) => {
                self.roll("pins", !self.side(unit), dice, PendingRoll::Pins { unit, pins, rule })
            }
            None => self.pins_rolled(unit, pins.read(0), rule),
        }
    }

    pub fn pins_rolled(&mut self, unit: UnitId, pins: u8, rule: Rule) {
        self.log.unit(rule, unit, Happening::Pins(pins));
        self.push(Task::CheckRout(unit));
        self.add_pins(unit, pins);
    }

    /// Routs the unit if it has too many pins, then takes the morale check that `check` forces.
    pub fn test_nerve(&mut self, unit: UnitId, check: Option<Rule>) {
        let board = self.board();
        if board.is_in_play(unit) && (check.is_some() || is_overwhelmed(&board.troops(unit))) {
            let attack = Attack::without_fire(board.ruleset(), board.troops(unit));
            self.begin_attack(Attack { check, nerve: board.nerve(unit), ..attack });
        }
    }

    pub fn apply_aftermath(&mut self, aftermath: &Aftermath, attack: &Attack) {
        let unit = attack.target.unit;
        if let Some(result) = aftermath.green {
            self.unit_mut(unit).blooded = true;
            self.unit_mut(unit).promoted = result == GreenResult::Promoted;
        }
        self.add_pins(unit, aftermath.added_pins);
        if let Some(fate) = aftermath.fate {
            let rule = match fate {
                Fate::Routed => rules::ROUT,
                Fate::KnockedOut => rules::DAMAGE_RESULTS,
                _ => aftermath.check_rule(attack),
            };
            return self.destroy(unit, fate, rule);
        }
        if aftermath.immobilised && self.board().is_afloat(unit) {
            return self.destroy(unit, Fate::Sunk, rules::AMPHIBIOUS);
        }
        self.unit_mut(unit).immobilised = aftermath.immobilised;
        if aftermath.turret_jammed {
            self.unit_mut(unit).turret_jammed = Some(attack.exposure.arc);
        }
        if aftermath.stunned {
            self.set_order(unit, Order::Down);
        }
        if aftermath.green == Some(GreenResult::Panics) {
            self.go_down(unit, rules::GREEN);
        }
    }

    /// Removes a unit, with whatever depends on it.
    pub fn destroy(&mut self, unit: UnitId, fate: Fate, rule: Rule) {
        let board = self.board();
        if !board.is_in_play(unit) {
            return;
        }
        let hull = board.hull(unit).filter(|_| board.is_fielded(unit) && fate != Fate::Fled);
        let wrecked =
            hull.is_some() && fate == Fate::KnockedOut && board.troops(unit).is_armoured();
        let passengers: Vec<UnitId> = board.passengers(unit).collect();
        let spotter = board.spotter_of(unit);
        if board.awaits_order(unit) && !board.is_spotter(unit) {
            self.log.count(rules::LOST_DIE);
        }
        self.log.unit(rule, unit, Happening::Destroyed(fate));
        self.drop_marker(unit);
        if hull.is_none() {
            // They are lost with it, and only it knows where they were.
            passengers.iter().for_each(|&passenger| self.drop_marker(passenger));
        }

        let state = &mut self.state.position.units[unit.index()];
        (state.order, state.snapped, state.pins, state.ranging) = (None, false, 0, None);
        state.place = if wrecked { Place::Wrecked } else { Place::Destroyed };
        if !wrecked {
            state.models.clear();
        }
        if let Some(spotter) = spotter {
            self.destroy(spotter, Fate::LostWithItsUnit, rules::SPOTTER);
        }
        for passenger in passengers {
            self.bail_out(passenger, hull);
        }
    }
}
