use sandtable_core::own_rules::Changes;
use sandtable_core::{Dice, Modifier, Modifiers, Refusal, Reroll, Rule};

use crate::model::rules::HALVING;

/// Whether to write down why a roll has its dice. Only what is reported or shown needs that, and
/// it is most of the cost of putting an attack together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Working {
    Shown,
    #[default]
    Skipped,
}

/// A number of dice and the working behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub dice: u8,
    pub reroll: Reroll,
    halved: bool,
    /// `None` if it is skipped.
    working: Option<Box<Modifiers>>,
}

/// A natural 1 fails, whatever a rule adds.
const EASIEST_NEED: u8 = 2;
/// No die shows this.
pub const HOPELESS_NEED: u8 = 7;

pub const NO_DICE: &str = "The attack would have no dice.";
pub const NO_CHANCE: &str = "The attack would need more than a 6.";

/// Halves round up (TOI-FIRE-4).
pub fn half(dice: u8) -> u8 {
    dice.div_ceil(2)
}

impl Pool {
    /// A pool with no dice yet.
    #[inline]
    pub fn new(working: Working) -> Pool {
        let working = (working == Working::Shown).then(Box::default);
        Pool { dice: 0, reroll: Reroll::default(), halved: false, working }
    }

    /// The working, which is empty if it was skipped.
    pub fn modifiers(&self) -> &[Modifier] {
        self.working.as_deref().map_or(&[], |working| working)
    }

    /// Records a rule that shapes the roll without changing the number of dice.
    #[inline]
    pub fn note(&mut self, rule: Rule, label: &'static str) {
        self.record(rule, label, 0);
    }

    #[inline]
    pub fn add(&mut self, rule: Rule, label: &'static str, dice: u8) {
        self.change_to(self.dice.saturating_add(dice), rule, label);
    }

    /// Takes dice away, as far as there are any.
    #[inline]
    pub fn remove(&mut self, rule: Rule, label: &'static str, dice: u8) {
        self.change_to(self.dice.saturating_sub(dice), rule, label);
    }

    /// Halves the pool. No pool can be halved twice (TOI-FIRE-4).
    pub fn halve(&mut self, rule: Rule, label: &'static str) -> Result<(), Refusal> {
        HALVING.require(!self.halved, "Its firepower would be halved twice.")?;
        self.halved = true;
        self.record(rule, label, -((self.dice - half(self.dice)) as i8));
        self.dice = half(self.dice);
        Ok(())
    }

    /// Adds another unit's dice with their working.
    #[inline]
    pub fn join(&mut self, other: Pool) {
        self.dice = self.dice.saturating_add(other.dice);
        if let Some(working) = &mut self.working {
            working.extend_from_slice(other.modifiers());
        }
    }

    /// Makes the game's last `cuts`, each of so many dice, and then the `changes`. Only the total
    /// stops at 0, so a gain first makes good any cut that went below that.
    #[inline]
    pub fn change<const N: usize>(
        &mut self,
        cuts: [(Rule, &'static str, u8); N],
        changes: &Changes,
    ) {
        if changes.is_empty() {
            return cuts.into_iter().for_each(|(rule, label, dice)| self.remove(rule, label, dice));
        }
        let mut dice = i32::from(self.dice);
        for (rule, label, cut) in cuts.into_iter().filter(|cut| cut.2 > 0) {
            dice -= i32::from(cut);
            self.record(rule, label, -(cut as i8));
        }
        self.dice = self.changed(dice, changes);
    }

    /// What `changes` make of so many `dice`, which goes into the working.
    pub fn changed(&mut self, dice: i32, changes: &Changes) -> u8 {
        byte(self.with_working(|working| changes.number(dice, working)))
    }

    /// The face that these dice need under `changes`, if the game has them `need` this. They also
    /// take any re-roll.
    #[inline]
    pub fn aim(&mut self, need: u8, changes: &Changes) -> u8 {
        if changes.is_empty() {
            return need;
        }
        let changed = byte(self.with_working(|it| changes.need_in_words(need.into(), it)));
        self.reroll = self.with_working(|working| changes.reroll(working));
        changed.clamp(need.min(EASIEST_NEED), HOPELESS_NEED)
    }

    /// The range of the attack that these dice make, under `changes`.
    #[inline]
    pub fn reach(&mut self, range: u8, changes: &Changes) -> u8 {
        if changes.is_empty() {
            return range;
        }
        let mut working = Modifiers::new();
        let range = changes.number(range.into(), &mut working);
        // The working counts dice, so these rules are only named.
        working.into_iter().for_each(|it| self.note(it.rule, it.label));
        byte(range)
    }

    pub fn needing(&self, need: u8) -> Dice {
        Dice::successes(self.dice.into(), need, self.reroll)
    }

    #[inline]
    fn change_to(&mut self, dice: u8, rule: Rule, label: &'static str) {
        let change = (i16::from(dice) - i16::from(self.dice)).clamp(i8::MIN.into(), i8::MAX.into());
        if change != 0 {
            self.record(rule, label, change as i8);
            self.dice = dice;
        }
    }

    #[inline]
    fn record(&mut self, rule: Rule, label: &'static str, value: i8) {
        if let Some(working) = &mut self.working {
            working.push(rule.modifier(label, value));
        }
    }

    fn with_working<T>(&mut self, work: impl FnOnce(&mut Modifiers) -> T) -> T {
        work(self.working.as_deref_mut().unwrap_or(&mut Modifiers::new()))
    }
}

/// The nearest that a byte holds.
pub fn byte(number: i32) -> u8 {
    number.clamp(0, u8::MAX.into()) as u8
}

/// Refuses an attack for `reason` if `changes` have left it `futile`, naming the last of their rules.
#[inline]
pub(super) fn check_worthwhile(
    changes: &Changes,
    futile: bool,
    reason: &'static str,
) -> Result<(), Refusal> {
    if changes.is_empty() {
        return Ok(());
    }
    changes.check()?;
    changes.rules().last().map_or(Ok(()), |rule| rule.require(!futile, reason))
}
