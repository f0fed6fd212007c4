use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use ts_rs::TS;

/// How sure we are of a rule, so that players know what to check against their own book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// In the Third Edition change list or the house rules.
    Stated,
    /// Found in a public source for this edition.
    Verified,
    /// Remembered, or found only for another edition.
    Recalled,
    /// Decided by this project where its sources are silent.
    Ruling,
}

/// A rule as the reference lists it.
#[derive(Debug, Serialize, TS)]
pub struct RuleText {
    pub id: &'static str,
    pub title: &'static str,
    pub text: &'static str,
    pub basis: Basis,
}

/// A handle on a listed rule. Events and refusals carry one; it is written to JSON as its id.
#[derive(Clone, Copy, TS)]
#[ts(type = "string")]
pub struct Rule(pub &'static RuleText);

impl Rule {
    pub const fn id(self) -> &'static str {
        self.0.id
    }

    /// Refuses an input under this rule. `reason` is a sentence for the player.
    #[inline]
    pub fn refuse<T>(
        self,
        reason: impl Into<std::borrow::Cow<'static, str>>,
    ) -> Result<T, Refusal> {
        Err(Refusal { rule: self, reason: reason.into() })
    }

    /// Refuses an input under this rule unless `holds`.
    #[inline]
    pub fn require(self, holds: bool, reason: &'static str) -> Result<(), Refusal> {
        if holds { Ok(()) } else { self.refuse(reason) }
    }

    #[inline]
    pub const fn modifier(self, label: &'static str, value: i8) -> Modifier {
        Modifier { rule: self, label, value }
    }

    /// A line of working that names this rule without changing the number.
    pub const fn remark(self, label: &'static str) -> Modifier {
        self.modifier(label, 0)
    }
}

impl PartialEq for Rule {
    #[inline]
    fn eq(&self, other: &Rule) -> bool {
        std::ptr::eq(self.0, other.0) || self.id() == other.id()
    }
}

impl Eq for Rule {}

impl std::hash::Hash for Rule {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id().hash(hasher);
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

/// Declares a game's rules as constants, and `ALL` as the list of them.
///
/// ```
/// sandtable_core::rules! {
///     RALLY = "BA-ORD-5", Stated, "Rally", "Test ignoring pins; a pass clears them all.";
/// }
/// assert_eq!(ALL, [RALLY]);
/// ```
#[macro_export]
macro_rules! rules {
    ($($name:ident = $id:literal, $basis:ident, $title:literal, $text:literal;)*) => {
        $(
            #[doc = $text]
            pub const $name: $crate::Rule = $crate::Rule(&$crate::RuleText {
                id: $id,
                title: $title,
                text: $text,
                basis: $crate::Basis::$basis,
            });
        )*
        pub const ALL: &[$crate::Rule] = &[$($name),*];
    };
}

/// Why the rules do not allow an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[error("{reason} ({})", rule.id())]
pub struct Refusal {
    pub rule: Rule,
    #[ts(type = "string")]
    pub reason: std::borrow::Cow<'static, str>,
}

/// One line of a roll's working, such as "point blank +2". A value of 0 is shown as the label alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Modifier {
    pub rule: Rule,
    pub label: &'static str,
    pub value: i8,
}

pub type Modifiers = SmallVec<[Modifier; 4]>;

impl Modifier {
    #[inline]
    pub fn total(modifiers: &[Modifier]) -> i32 {
        modifiers.iter().map(|modifier| i32::from(modifier.value)).sum()
    }
}
