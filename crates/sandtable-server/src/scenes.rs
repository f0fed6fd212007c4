//! Leaves out of a scene what the browser has from the one before, which is nearly all of it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use sandtable_core::{Picture, Prompt};
use serde_json::Value;

use crate::api::Shown;

/// A hash for each field of the last scene sent, or for each item of a field that is a list.
#[derive(Default)]
pub struct Scenes {
    hasher: RandomState,
    last: BTreeMap<String, Hashes>,
}

#[derive(PartialEq)]
enum Hashes {
    Whole(u64),
    Items(Vec<u64>),
}

impl Scenes {
    /// What to send for `picture`, and whether its scene differs from the last.
    pub fn abridge(&mut self, mut picture: Picture) -> (Shown, bool) {
        let (mut same, mut next) = (BTreeMap::new(), BTreeMap::new());
        let is_object = picture.scene.is_object();
        for (name, field) in picture.scene.as_object_mut().into_iter().flatten() {
            let hashes = match field {
                Value::Array(all) => {
                    Hashes::Items(all.iter().map(|item| self.hasher.hash_one(item)).collect())
                }
                _ => Hashes::Whole(self.hasher.hash_one(&*field)),
            };
            match (self.last.get(name), &hashes) {
                (Some(old), new) if old == new => {
                    *field = Value::Null;
                    same.insert(name.clone(), None);
                }
                (Some(Hashes::Items(old)), Hashes::Items(new)) => {
                    let both = 0..old.len().min(new.len());
                    let items: Vec<_> = both.filter(|&index| old[index] == new[index]).collect();
                    items.iter().for_each(|&index| field[index] = Value::Null);
                    same.insert(name.clone(), Some(items));
                }
                _ => {}
            }
            next.insert(name.clone(), hashes);
        }
        let differs = !is_object || next != self.last;
        self.last = next;
        (Shown { picture, same }, differs)
    }

    /// What to send for the picture that has just been abridged to `last`, with `prompt` added.
    pub fn again(&self, last: &Picture, prompt: Option<Prompt<Value>>) -> Shown {
        let scene = match &last.scene {
            Value::Object(fields) => fields.keys().map(|name| (name, Value::Null)).collect(),
            whole => whole.clone(),
        };
        let same = self.last.keys().map(|name| (name.clone(), None)).collect();
        let (progress, to_decide) = (last.progress.clone(), last.to_decide);
        Shown { picture: Picture { progress, to_decide, prompt, scene }, same }
    }
}
