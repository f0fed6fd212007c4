//! Bolt Action's integration tests, as one binary.

mod conformance;
mod data_switches;
mod generator;
mod lists;
mod packs;
mod platoons;
mod prices;
mod scenarios;
