use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Problem, text};

/// A JSON value kept as compact text with sorted keys. A [`Value`] takes some forty times the room,
/// which a long game's history cannot afford.
#[derive(Clone, Debug, Serialize)]
pub struct Json(Box<RawValue>);

impl Json {
    pub fn of(value: &impl Serialize) -> Json {
        to_value(value).into()
    }

    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    pub fn to_value(&self) -> Value {
        serde_json::from_str(self.as_str()).expect("it was written from a value")
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        text::from_value(&self.to_value())
    }
}

impl From<Value> for Json {
    fn from(mut value: Value) -> Json {
        value.sort_all_objects();
        Json(to_raw_value(&value).expect("a value is plain data"))
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Json) -> bool {
        self.as_str() == other.as_str()
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Json, D::Error> {
        Value::deserialize(from).map(Json::from)
    }
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("a game's types are plain data")
}
