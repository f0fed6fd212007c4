//! What a line of the battle report says, for programs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::json::to_value;

/// Who did what to whom, and with what result.
///
/// Records keep these, so the names that a game uses are a stored format: add to them, and rename
/// none. They go to whoever may read the line, so they must tell no secret that its text keeps.
///
/// ```
/// use sandtable_core::Facts;
/// let facts = Facts::new("to-hit").by(3u8).at(7u8).with("hits", 2);
/// let json = r#"{"event":"to-hit","actor":3,"target":7,"result":{"hits":2}}"#;
/// assert_eq!(serde_json::to_string(&facts).unwrap(), json);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Facts {
    /// The kind of event, such as `to-hit`.
    pub event: String,
    /// The unit that acts, by its number in the set-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<u16>,
    /// The unit that is acted upon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u16>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, Value>>")]
    pub result: BTreeMap<String, Value>,
}

impl Facts {
    pub fn new(event: &str) -> Facts {
        Facts { event: event.into(), ..Facts::default() }
    }

    pub fn by(self, actor: impl Into<u16>) -> Facts {
        Facts { actor: Some(actor.into()), ..self }
    }

    pub fn at(self, target: impl Into<u16>) -> Facts {
        Facts { target: Some(target.into()), ..self }
    }

    pub fn with(mut self, name: &str, value: impl Serialize) -> Facts {
        self.result.insert(name.into(), to_value(&value));
        self
    }
}
