use sandtable_core::{Problem, ProblemKind, Rule};
use serde::de::DeserializeOwned;

use super::Word;
use crate::content::catalogue::named;

/// Nobody reads more problems than this, and finding the line of each takes time.
pub const MOST_REPORTED: usize = 100;

/// Something wrong with a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The rule that it breaks; none for a name that we do not know.
    pub rule: Option<Rule>,
    pub message: String,
    /// Where in the list's text it is.
    pub offset: usize,
}

/// Every fault found so far.
#[derive(Clone, Debug, Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    /// Each fault with its rule and its line of `text`, which the list was read from.
    pub fn problems(&self, text: &str) -> impl Iterator<Item = Problem> {
        self.0.iter().take(MOST_REPORTED).map(move |Fault { rule, message, offset }| {
            let unknown = || Problem::of(ProblemKind::UnknownName, message);
            rule.map_or_else(unknown, |rule| Problem::breaking(rule, message))
                .at_line_of(text, *offset)
        })
    }

    pub(super) fn breaks(&mut self, rule: Rule, offset: usize, message: String) {
        self.0.push(Fault { rule: Some(rule), message, offset });
    }

    /// Looks `word` up, and keeps the problem if that fails.
    pub(super) fn look_up<T>(
        &mut self,
        word: &Word,
        find: impl Fn(&str) -> Result<T, Problem>,
    ) -> Option<T> {
        let fault = |cause| Fault { rule: None, message: cause, offset: word.span().start };
        find(word.get_ref()).map_err(|problem| self.0.push(fault(problem.cause))).ok()
    }

    pub(super) fn named<T: DeserializeOwned>(&mut self, kind: &str, word: &Word) -> Option<T> {
        self.look_up(word, |name| named(kind, name))
    }
}
