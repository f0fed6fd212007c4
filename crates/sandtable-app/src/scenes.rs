//! Sends each scene of a stream as a JSON Patch (RFC 6902) from the scene before it.

use std::collections::BTreeMap;

use sandtable_core::Picture;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::api::Shown;

/// Remembers the last scene that one stream was sent.
#[derive(Default)]
pub struct ScenePatcher {
    /// The JSON text of each field. Text takes far less memory than a [`Value`], and shows at once
    /// that a field such as the map is unchanged.
    last: Option<BTreeMap<String, Box<str>>>,
}

impl ScenePatcher {
    /// The first picture keeps its whole scene. Each later one has a patch instead.
    pub fn show(&mut self, mut picture: Picture) -> Shown {
        let Value::Object(fields) = &mut picture.scene else {
            return Shown { picture, patch: None };
        };
        let text = |field| serde_json::to_string(field).expect("a value is JSON").into();
        let texts = fields.iter().map(|(name, field)| (name.clone(), text(field))).collect();
        let last = self.last.take();
        let texts = self.last.insert(texts);
        let Some(last) = last else { return Shown { picture, patch: None } };

        let mut before = Map::new();
        for (name, old) in last {
            let new = texts.get(&name).map_or("", |text| text);
            if *old == *new {
                fields.remove(&name);
            } else {
                before.insert(name.clone(), without_same_items(&old, new, fields.get_mut(&name)));
            }
        }
        let patch = json_patch::diff(&before.into(), &picture.scene.take());
        Shown { picture, patch: Some(patch) }
    }
}

/// Parses the field `old`. If it is a list, the items that `new` repeats are made null both in it and
/// in `new`'s value, since parsing and comparing every unit would be most of an update's work.
fn without_same_items(old: &str, new: &str, value: Option<&mut Value>) -> Value {
    let parse = |text: &str| serde_json::from_str(text).expect("it was written as JSON");
    let items = |text| serde_json::from_str::<Vec<&RawValue>>(text).ok();
    let Some(((old, new), value)) = items(old).zip(items(new)).zip(value) else {
        return parse(old);
    };
    let item = |(index, old): (usize, &RawValue)| match new.get(index) {
        Some(new) if new.get() == old.get() => {
            value[index] = Value::Null;
            Value::Null
        }
        _ => parse(old.get()),
    };
    old.into_iter().enumerate().map(item).collect()
}
