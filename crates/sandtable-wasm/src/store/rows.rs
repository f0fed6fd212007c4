use std::collections::BTreeMap;

use sandtable_app::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::to_json;

/// One group's rows, and what has been changed since they were last stored.
pub struct Rows {
    rows: BTreeMap<String, String>,
    changes: BTreeMap<String, Option<String>>,
}

impl From<BTreeMap<String, String>> for Rows {
    fn from(rows: BTreeMap<String, String>) -> Rows {
        Rows { rows, changes: BTreeMap::new() }
    }
}

impl Rows {
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn has(&self, key: &str) -> bool {
        self.rows.contains_key(key)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.rows.get(key).map(|row| read(row)).transpose()
    }

    /// The keys that begin with `prefix`, without it, and their rows, in order.
    pub fn under(&self, prefix: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        let rows = self.rows.range(prefix.to_owned()..format!("{prefix}{}", char::MAX));
        rows.map(|(key, row)| (&key[prefix.len()..], &**row))
    }

    pub fn put(&mut self, key: &str, value: &impl Serialize) {
        self.put_json(key, to_json(value));
    }

    pub fn put_json(&mut self, key: &str, row: String) {
        self.changes.insert(key.into(), Some(row.clone()));
        self.rows.insert(key.into(), row);
    }

    pub fn remove(&mut self, key: &str) {
        if self.rows.remove(key).is_some() {
            self.changes.insert(key.into(), None);
        }
    }

    pub fn clear(&mut self) {
        self.changes.extend(std::mem::take(&mut self.rows).into_keys().map(|key| (key, None)));
    }

    pub fn take_changes(&mut self) -> Vec<(String, Option<String>)> {
        std::mem::take(&mut self.changes).into_iter().collect()
    }
}

pub fn read<T: DeserializeOwned>(row: &str) -> Result<T> {
    let damaged = |why| Error::internal(format!("what this browser has stored is damaged: {why}"));
    serde_json::from_str(row).map_err(damaged)
}
