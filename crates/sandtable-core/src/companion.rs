//! A companion for a game that is played on a real table. It has no board, and keeps no state of
//! its own: each call takes a game's stored text.

use serde_json::Value;

use crate::{Amendments, Problem, Problems, Rejection, Selection};

pub trait Companion: Sync {
    /// Starts a game of the scenario file `scenario`. The dice that it rolls follow from `seed`.
    fn start(&self, scenario: &str, rules: &Selection, seed: u32) -> Result<TableGame, Problems>;
    fn open(&self, text: &str) -> Result<TableGame, Problem>;
    /// The game after `input`, which is in the game's own shape.
    fn enter(&self, text: &str, input: &Value) -> Result<TableGame, Rejection>;
}

/// A game at a real table, as it stands.
#[derive(Clone, Debug)]
pub struct TableGame {
    pub title: String,
    /// Such as "Turn 2 of 6".
    pub summary: String,
    /// All that is stored. It needs no list, pack or scenario, and later releases can open it.
    pub text: String,
    /// What the players are shown and asked, in the game's own shape.
    pub screen: Value,
    /// How its rules differ from the built-in ones.
    pub amendments: Amendments,
}
