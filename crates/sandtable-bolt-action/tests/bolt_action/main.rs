//! Bolt Action's integration tests, as one binary.

// `inventory` names a target that this compiler does not know.
#![allow(unexpected_cfgs)]

#[macro_use(covers)]
extern crate sandtable_core;

mod ambush;
mod armour;
mod assault;
mod buildings;
mod catalogue;
mod change_list;
mod companion;
mod conformance;
mod coverage;
mod data_switches;
mod deployment;
mod doubts;
mod duties;
mod facts;
mod floors;
mod generator;
mod geometry;
mod heavy_weapons;
mod lists;
mod manual;
mod missions;
mod morale;
mod movement;
mod nations;
mod numbers;
mod observers;
mod odds;
mod orders;
mod own_missions;
mod own_rules;
mod packs;
mod platoons;
mod previews;
mod prices;
mod report;
mod scenarios;
mod secrets;
mod shooting;
mod shortcuts;
mod sight;
mod special_units;
mod strong;
mod tactics;
mod tank_fights;
mod terrain;
mod transports;
mod turn;
mod umpire;
mod unit_rules;
mod vehicles;
