// `inventory` names a target that this compiler does not know.
#![allow(unexpected_cfgs)]

mod assault;
mod bots;
mod cards;
mod conformance;
mod coverage;
mod facts;
mod fire;
mod floors;
mod house_assault;
mod house_fire;
mod house_op_fire;
mod house_vehicles;
mod limits;
mod movement;
mod odds;
mod op_fire;
mod own_missions;
mod own_rules;
mod packs;
mod playthrough;
mod report;
mod rolls;
mod round;
mod scenarios;
mod secrets;
mod shortcuts;
mod showing;
mod sight;
mod specialists;
mod stored;
mod strong;
mod table;
mod worked_examples;
