use sandtable_core::{Dice, Modifiers, Refusal, Rule};

use crate::model::rules::HALVING;

/// A number of dice and the working behind it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pool {
    pub dice: u8,
    pub modifiers: Modifiers,
    halved: bool,
}

/// Halves round up (TOI-FIRE-4).
pub fn half(dice: u8) -> u8 {
    dice.div_ceil(2)
}

impl Pool {
    /// Records a rule that shapes the roll without changing the number of dice.
    pub fn note(&mut self, rule: Rule, label: &'static str) {
        self.modifiers.push(rule.modifier(label, 0));
    }

    pub fn add(&mut self, rule: Rule, label: &'static str, dice: u8) {
        self.change_to(self.dice.saturating_add(dice), rule, label);
    }

    /// Takes dice away, as far as there are any.
    pub fn remove(&mut self, rule: Rule, label: &'static str, dice: u8) {
        self.change_to(self.dice.saturating_sub(dice), rule, label);
    }

    /// Halves the pool.  No pool can be halved twice (TOI-FIRE-4).
    pub fn halve(&mut self, rule: Rule, label: &'static str) -> Result<(), Refusal> {
        HALVING.require(!self.halved, "Its firepower would be halved twice.")?;
        self.halved = true;
        self.modifiers.push(rule.modifier(label, -((self.dice - half(self.dice)) as i8)));
        self.dice = half(self.dice);
        Ok(())
    }

    /// Adds another unit's dice with their working.
    pub fn join(&mut self, other: Pool) {
        self.dice = self.dice.saturating_add(other.dice);
        self.modifiers.extend(other.modifiers);
    }

    pub fn needing(&self, need: u8) -> Dice {
        Dice::Successes { dice: self.dice.into(), need }
    }

    #[inline]
    fn change_to(&mut self, dice: u8, rule: Rule, label: &'static str) {
        let change = (i16::from(dice) - i16::from(self.dice)).clamp(i8::MIN.into(), i8::MAX.into());
        if change != 0 {
            self.modifiers.push(rule.modifier(label, change as i8));
            self.dice = dice;
        }
    }
}
