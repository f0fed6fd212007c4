//! Bolt Action on a real table: individual models, inches, and terrain as shapes.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.
//!
//! Each part of the rulebook has a module of its name. In it, methods on [`field::Field`] say what
//! is allowed, and methods on the referee carry it out.

pub mod army;
pub mod assault;
mod bots;
mod buildings;
pub mod catalogue;
pub mod decision;
mod deployment;
pub mod event;
pub mod field;
pub mod frame;
mod game;
pub mod generator;
pub mod geometry;
mod lab;
pub mod lists;
mod measuring;
mod morale;
pub mod movement;
mod need;
mod observers;
mod orders;
pub mod plan;
pub mod present;
mod questions;
mod referee;
pub mod rules;
pub mod scenario;
pub mod setup;
pub mod shooting;
mod sight;
pub mod state;
mod toll;
mod transport;
pub mod troops;
mod turn;
mod victory;
mod view;
mod words;

pub use bots::strong::appraisal;
pub use game::BoltAction;
