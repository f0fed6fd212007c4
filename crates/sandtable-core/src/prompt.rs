use serde::Serialize;
use ts_rs::TS;

use crate::{Refusal, Rule};

/// What a side is being asked, in words that need no rulebook.
///
/// The app's shell draws this for every game. Decisions that need the board, such as a move, are
/// offered by the game's scene instead of by `choices`.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Prompt<D> {
    /// One line that says what to do.
    pub text: String,
    /// A sentence or two of explanation; may be empty.
    pub detail: String,
    pub rule: Rule,
    /// Whether this interrupts the other side's action.
    pub reaction: bool,
    pub choices: Vec<Choice<D>>,
}

/// A button of a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Choice<D> {
    pub label: String,
    /// What it does or what the odds are; may be empty.
    pub hint: String,
    pub decision: D,
    /// Why it is shown but cannot be taken. Any choice without one is accepted.
    pub refusal: Option<Refusal>,
    /// Whether this is the sensible default.
    pub suggested: bool,
}

/// A kind of [reaction](Prompt::reaction) that a player may leave to a standing order.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction<D> {
    /// The rule that its prompts name.
    pub rule: Rule,
    /// Such as "Go Down when shot at".
    pub title: &'static str,
    /// The decisions that turn it down. Each of its prompts offers one of them.
    pub declining: Vec<D>,
}

impl<D> Prompt<D> {
    pub fn new(rule: Rule, text: impl Into<String>, detail: impl Into<String>) -> Self {
        Prompt { text: text.into(), detail: detail.into(), rule, reaction: false, choices: vec![] }
    }

    pub fn as_reaction(self) -> Self {
        Prompt { reaction: true, ..self }
    }

    pub fn with(mut self, choices: impl IntoIterator<Item = Choice<D>>) -> Self {
        self.choices.extend(choices);
        self
    }

    pub fn map<T>(self, change: impl Fn(D) -> T) -> Prompt<T> {
        let choices = (self.choices.into_iter())
            .map(|Choice { label, hint, decision, refusal, suggested }| Choice {
                label,
                hint,
                decision: change(decision),
                refusal,
                suggested,
            })
            .collect();
        let Prompt { text, detail, rule, reaction, .. } = self;
        Prompt { text, detail, rule, reaction, choices }
    }
}

impl<D> Choice<D> {
    pub fn new(label: impl Into<String>, hint: impl Into<String>, decision: D) -> Self {
        Choice { label: label.into(), hint: hint.into(), decision, refusal: None, suggested: false }
    }

    pub fn suggested(self, suggested: bool) -> Self {
        Choice { suggested, ..self }
    }

    /// Greys the choice out if `check` refuses it.
    pub fn checked<T>(self, check: Result<T, Refusal>) -> Self {
        Choice { refusal: check.err(), ..self }
    }
}
