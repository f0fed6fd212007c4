//! The questions from which a game makes a scenario of the player's own.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

/// A player's answers, by each field's key. A field that is hidden or empty has none.
pub type Answers = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Field {
    pub key: String,
    /// The heading that it stands under.
    pub group: &'static str,
    pub label: &'static str,
    pub control: Control,
    /// It is shown only while the field with this key has one of these answers.
    pub shown_for: Option<(String, Vec<String>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// Each answer with its label. The first is the default.
    Choice(Vec<(String, String)>),
    /// A whole number, which starts at random.
    Seed,
    /// The text of a file.
    File,
    /// The text of an army list, stored or imported.
    List,
}

impl Field {
    pub fn new(
        key: impl Into<String>,
        group: &'static str,
        label: &'static str,
        control: Control,
    ) -> Field {
        Field { key: key.into(), group, label, control, shown_for: None }
    }

    pub fn shown_for(self, key: impl Into<String>, answers: Vec<String>) -> Field {
        Field { shown_for: Some((key.into(), answers)), ..self }
    }
}
