//! Bolt Action on a real table: individual models, inches, and terrain as shapes.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.

pub mod army;
pub mod catalogue;
pub mod generator;
pub mod geometry;
pub mod rules;
pub mod scenario;
pub mod setup;
