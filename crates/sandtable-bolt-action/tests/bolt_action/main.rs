//! Bolt Action's integration tests, as one binary.

// `inventory` names a target that this compiler does not know.
#![allow(unexpected_cfgs)]

#[macro_use]
mod coverage;

mod ambush;
mod armour;
mod assault;
mod buildings;
mod change_list;
mod conformance;
mod data_switches;
mod deployment;
mod facts;
mod generator;
mod geometry;
mod heavy_weapons;
mod imports;
mod lists;
mod manual;
mod missions;
mod morale;
mod movement;
mod nations;
mod observers;
mod odds;
mod orders;
mod packs;
mod platoons;
mod previews;
mod prices;
mod report;
mod scenarios;
mod secrets;
mod shooting;
mod sight;
mod strong;
mod tactics;
mod tank_fights;
mod transports;
mod turn;
mod umpire;
mod unit_rules;
mod vehicles;
