//! The rules reference: every rule in our own words, and the switches that change them.

mod switches;
mod texts;
mod traits;

use sandtable_core::{Preset, Rule, Rulebook};

pub use self::switches::Switches;
pub use self::texts::*;

/// One rule gives both the sizes of bases and the loss of a side that is wiped out.
pub const BASES: Rule = WIPED_OUT;

pub static RULEBOOK: Rulebook = Rulebook::new(
    TEXTS,
    Switches::ALL,
    &[
        Preset { name: "3e", title: "Third Edition" },
        Preset { name: "3e-released", title: "Third Edition, corrected from the released books" },
        Preset { name: "2e", title: "Second Edition" },
    ],
);

pub fn by_id(id: &str) -> Option<Rule> {
    Rule::new(id).filter(|rule| ALL.contains(rule))
}

/// A rule's title without the note in brackets that says whose rule it is.
pub fn short_title(rule: Rule) -> &'static str {
    RULEBOOK.title(rule).split(" (").next().unwrap_or_default()
}
