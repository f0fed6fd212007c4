//! Sends each scene of a stream as a JSON Patch (RFC 6902) from the scene before it.

use std::collections::BTreeMap;

use json_patch::Patch;
use sandtable_core::Picture;
use serde_json::{Map, Value};

use crate::api::Shown;

/// Remembers the last scene that one stream was sent.
#[derive(Default)]
pub struct ScenePatcher {
    /// The JSON text of each field. Text takes a tenth of the memory of a [`Value`], and shows at
    /// once that a field such as the map is unchanged.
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
        for (name, text) in last {
            if texts.get(&name) == Some(&text) {
                fields.remove(&name);
            } else {
                before.insert(name, serde_json::from_str(&text).expect("it was written as JSON"));
            }
        }
        let patch = json_patch::diff(&before.into(), &picture.scene.take());
        Shown { picture, patch: Some(patch) }
    }
}

impl Shown {
    /// `picture`, whose scene is the one that was sent last.
    pub fn unchanged(picture: Picture) -> Shown {
        Shown { picture: Picture { scene: Value::Null, ..picture }, patch: Some(Patch::default()) }
    }

    pub fn changes_scene(&self) -> bool {
        self.patch.as_ref().is_none_or(|patch| !patch.is_empty())
    }
}

#[test]
fn patches_rebuild_each_scene_from_the_one_before() {
    use serde_json::json;
    let scenes = [
        json!({ "map": [1, 2], "units": [{ "men": 5 }, { "men": 3 }], "task": null }),
        json!({ "map": [1, 2], "units": [{ "men": 4 }], "task": { "a/b": 0.1 } }),
        json!({ "map": [1, 2], "units": [{ "men": 4 }], "task": { "a/b": 0.1 } }),
        json!({ "map": [1, 2], "units": [], "smoke": [7] }),
    ];
    let mut patcher = ScenePatcher::default();
    let mut held = Value::Null;
    for (index, scene) in scenes.into_iter().enumerate() {
        let picture =
            Picture { progress: "".into(), to_decide: None, prompt: None, scene: scene.clone() };
        let shown = patcher.show(picture);
        assert_eq!(shown.changes_scene(), held != scene);
        assert_eq!(shown.picture.scene.is_null(), index > 0);
        match shown.patch {
            Some(patch) => json_patch::patch(&mut held, &patch).unwrap(),
            None => held = shown.picture.scene,
        }
        assert_eq!(held, scene);
    }
}
