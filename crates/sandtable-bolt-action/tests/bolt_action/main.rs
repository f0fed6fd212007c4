//! Bolt Action's integration tests, as one binary.

mod change_list;
mod conformance;
mod data_switches;
mod generator;
mod lists;
mod manual;
mod packs;
mod platoons;
mod previews;
mod prices;
mod scenarios;
