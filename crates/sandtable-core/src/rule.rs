use std::borrow::{Borrow, Cow};
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use ts_rs::TS;

use crate::Problem;

/// With this many, a [`Modifier`] has no padding.
const LONGEST_ID: usize = 23;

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

/// A rule as its [`Rulebook`](crate::Rulebook) lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RuleText {
    pub id: Rule,
    #[ts(type = "string")]
    pub title: Cow<'static, str>,
    #[ts(type = "string")]
    pub text: Cow<'static, str>,
    pub basis: Basis,
}

/// The id of a rule, such as `BA-SAVE-1`: its key in a [`Rulebook`](crate::Rulebook).
///
/// It holds the id's own letters, not an index. So it is `Copy` whether the rule is built in or read
/// at run time, and a refusal or a record can name it with no rulebook at hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, TS)]
#[serde(try_from = "String")]
#[ts(type = "string")]
pub struct Rule([u8; LONGEST_ID]);

impl Rule {
    /// `None` unless `id` is 1 to 23 ASCII letters, digits and hyphens.
    pub const fn new(id: &str) -> Option<Rule> {
        let mut padded = [0; LONGEST_ID];
        let mut index = 0;
        while index < id.len() {
            let byte = id.as_bytes()[index];
            if index == LONGEST_ID || !(byte.is_ascii_alphanumeric() || byte == b'-') {
                return None;
            }
            padded[index] = byte;
            index += 1;
        }
        if index > 0 { Some(Rule(padded)) } else { None }
    }

    pub fn id(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(LONGEST_ID);
        str::from_utf8(&self.0[..length]).expect("an id is ASCII")
    }

    /// Refuses an input under this rule. `reason` is a sentence for the player.
    #[inline]
    pub fn refuse<T>(self, reason: impl Into<Cow<'static, str>>) -> Result<T, Refusal> {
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

impl TryFrom<String> for Rule {
    type Error = Problem;

    fn try_from(id: String) -> Result<Rule, Problem> {
        let cause = || format!("a rule's id is 1 to {LONGEST_ID} letters, digits and hyphens");
        Rule::new(&id).ok_or_else(|| Problem::new(cause()))
    }
}

/// Rules are in the order of their ids, so an ordered map of them can be looked up by id.
impl Borrow<str> for Rule {
    fn borrow(&self) -> &str {
        self.id()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

/// Declares a game's rules as constants, `ALL` as the list of them, and `TEXTS` for its rulebook.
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
            pub const $name: $crate::Rule = $crate::Rule::new($id).expect("it is an id");
        )*
        pub const ALL: &[$crate::Rule] = &[$($name),*];
        pub const TEXTS: &[$crate::RuleText] = &[$($crate::RuleText {
            id: $name,
            title: std::borrow::Cow::Borrowed($title),
            text: std::borrow::Cow::Borrowed($text),
            basis: $crate::Basis::$basis,
        }),*];
    };
}

/// Why the rules do not allow an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[error("{reason} ({})", rule.id())]
pub struct Refusal {
    pub rule: Rule,
    #[ts(type = "string")]
    pub reason: Cow<'static, str>,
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
