use sandtable_core::{Modifier, Modifiers, Rule};

/// A target number and the working behind it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Need {
    pub number: u8,
    pub working: Modifiers,
}

/// Modifiers being gathered for a roll.
pub trait Working {
    fn add(&mut self, applies: bool, rule: Rule, label: &'static str, value: i8);

    /// Names a rule that shaped the roll without adding to it.
    fn note(&mut self, applies: bool, rule: Rule, label: &'static str) {
        self.add(applies, rule, label, 0);
    }
}

impl Working for Modifiers {
    #[inline]
    fn add(&mut self, applies: bool, rule: Rule, label: &'static str, value: i8) {
        if applies {
            self.push(rule.modifier(label, value));
        }
    }
}

impl Need {
    /// What a die must show to reach `base`, kept within `least..=most`.
    pub fn to_reach(base: u8, working: Modifiers, least: u8, most: u8) -> Need {
        let number = i32::from(base) - Modifier::total(&working);
        Need { number: number.clamp(least.into(), most.into()) as u8, working }
    }
}
