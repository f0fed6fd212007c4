//! What a game provides so that two army lists can be measured against each other.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Entry, Game, Scenario, Side};

/// Where lists can meet, and lists that are ready to.
#[derive(Clone, Copy, Debug)]
pub struct ListMatches {
    /// The missions in which neither side has a role of its own.
    pub missions: fn() -> Vec<Mission>,
    /// The text of a scenario with no forces: the mission with this id, on the table that the seed
    /// lays out.
    pub battlefield: fn(&str, u32) -> String,
    /// The built-in lists.
    pub armies: fn() -> Vec<Scenario>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Mission {
    pub id: String,
    pub title: &'static str,
}

/// Follows one game, and keeps an [`Account`] for each unit.
pub trait Ledger<G: Game> {
    /// Hears the events of one input, and sees the state after it.
    fn note(&mut self, setup: &G::Setup, state: &G::State, events: &[Entry<G::Event>]);

    /// In the order of each side's list.
    fn accounts(&self) -> Vec<Account>;
}

/// What one unit has done and suffered in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub name: String,
    pub side: Side,
    pub points: u32,
    /// The enemy's losses that it caused, in tenths of a point.
    pub killed: u64,
    /// Its own losses, in tenths of a point.
    pub lost: u64,
    /// The turns that it ended on an objective of its side's.
    pub held: u64,
    /// The times that it took an objective or otherwise carried out the mission.
    pub taken: u64,
    pub destroyed: bool,
}
