//! A game at one moment: what is on the map, and what is in progress.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use sandtable_core::{BySide, Side, Winner};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use ts_rs::TS;

use super::frame::PendingAttack;
use super::{Activation, Fight, Frame};
use crate::model::{CardId, Deployment, Hex, Markers, Setup, Unit, UnitId};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// 0 during set-up.
    pub round: u8,
    pub phase: Phase,
    pub initiative: Side,
    pub points: BySide<Points>,
    /// Whether each side has run out of actions in this Action Phase.
    pub finished: BySide<bool>,
    pub units: Vec<Unit>,
    /// For each hex. Shared between copies of the state, since it seldom changes.
    pub markers: Arc<Vec<Markers>>,
    pub smoke: SmallVec<[Smoke; 4]>,
    /// For each of the scenario's objectives.
    pub control: SmallVec<[Option<Side>; 16]>,
    /// Every card that has left its deck.
    pub cards: SmallVec<[Drawn; 24]>,
    /// The set-up that the deploying side is preparing, if it has left the suggested one.
    pub draft: Option<Arc<Deployment>>,
    pub activation: Option<Activation>,
    pub attack: Option<Box<PendingAttack>>,
    pub fight: Option<Box<Fight>>,
    /// What must happen before the next action, the last first.
    pub stack: Vec<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Phase {
    SetUp(Side),
    /// `actions` are left in `side`'s turn.
    Action {
        side: Side,
        actions: u8,
    },
    Command,
    Status,
    Over(Winner),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub command: u16,
    /// The initiative pile.
    pub initiative: u16,
    pub victory: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Smoke {
    pub hex: Hex,
    /// The round in whose Status Phase it lifts.
    pub until: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawn {
    pub side: Side,
    pub card: CardId,
    pub pile: Pile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Pile {
    Hand,
    /// Artillery that failed to make contact this round.
    NextRound,
    InPlay,
    Spent,
}

impl State {
    pub fn new(setup: &Setup) -> State {
        let command = |side| setup.scenario.side(side).command.into();
        State {
            round: 0,
            phase: Phase::SetUp(setup.scenario.defender),
            initiative: setup.first_initiative(),
            points: BySide::from_fn(|side| Points { command: command(side), ..Points::default() }),
            finished: BySide::default(),
            units: setup.waiting_units(),
            markers: Arc::new(setup.markers.clone()),
            smoke: SmallVec::new(),
            control: smallvec::smallvec![None; setup.scenario.objectives.len()],
            cards: SmallVec::new(),
            draft: None,
            activation: None,
            attack: None,
            fight: None,
            stack: Vec::new(),
        }
    }
}

impl Index<UnitId> for State {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }
}

impl IndexMut<UnitId> for State {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }
}
