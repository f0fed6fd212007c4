//! Where a [`Problem`](crate::Problem) is.

use std::fmt;

use serde::Serialize;
use serde_json::Value;
use toml::de::DeValue;
use ts_rs::TS;

/// One part of a problem's place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// A file, a flag, a unit or anything else with a name.
    Named(String),
    /// Counted from 1.
    Line(usize),
    Column(usize),
    Path(FieldPath),
}

/// The way to a value in a TOML or JSON document, shown as `cards[3].deck`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldPath(pub Vec<PathKey>);

/// The name of a field, or a place in a list counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(untagged)]
pub enum PathKey {
    Field(String),
    Index(usize),
}

/// A [`FieldPath`] of fields and indexes.
///
/// ```
/// assert_eq!(sandtable_core::path!["cards", 3, "deck"].to_string(), "cards[3].deck");
/// ```
#[macro_export]
macro_rules! path {
    ($($key:expr),+) => {
        $crate::FieldPath(vec![$($crate::PathKey::from($key)),+])
    };
}

impl FieldPath {
    pub fn join(mut self, inner: impl Into<FieldPath>) -> FieldPath {
        self.0.extend(inner.into().0);
        self
    }

    /// Where `document` gives as much as it has of this path. If the path is within data that
    /// `document` was merged into, `merged` is that data, and list items are matched by their `id`.
    pub fn offset_in(&self, mut document: &DeValue, mut merged: &Value) -> Option<usize> {
        let mut offset = None;
        for key in &self.0 {
            let found = match key {
                PathKey::Field(name) => {
                    merged = &merged[name];
                    document.get(name.as_str())
                }
                PathKey::Index(index) => {
                    merged = &merged[index];
                    match (document, merged["id"].as_str()) {
                        (DeValue::Array(items), Some(id)) => items.iter().find(|item| {
                            item.get_ref().get("id").and_then(|own| own.get_ref().as_str())
                                == Some(id)
                        }),
                        (DeValue::Table(_), Some(id)) => document.get(id),
                        (DeValue::Table(_), None) => document.get((index + 1).to_string().as_str()),
                        _ => document.get(*index),
                    }
                }
            };
            let Some(found) = found else { break };
            offset = Some(found.span().start);
            document = found.get_ref();
        }
        offset
    }
}

impl From<&str> for PathKey {
    fn from(field: &str) -> PathKey {
        PathKey::Field(field.into())
    }
}

impl From<&String> for PathKey {
    fn from(field: &String) -> PathKey {
        PathKey::Field(field.clone())
    }
}

impl From<usize> for PathKey {
    fn from(index: usize) -> PathKey {
        PathKey::Index(index)
    }
}

impl<K: Into<PathKey>> From<K> for FieldPath {
    fn from(key: K) -> FieldPath {
        FieldPath(vec![key.into()])
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, key)| match (depth, key) {
            (0, PathKey::Field(name)) => f.write_str(name),
            (_, PathKey::Field(name)) => write!(f, ".{name}"),
            (_, PathKey::Index(index)) if self.0.len() == 1 => write!(f, "{index}"),
            (_, PathKey::Index(index)) => write!(f, "[{index}]"),
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Named(name) => f.write_str(name),
            Location::Line(line) => write!(f, "line {line}"),
            Location::Column(column) => write!(f, "column {column}"),
            Location::Path(path) => path.fmt(f),
        }
    }
}
