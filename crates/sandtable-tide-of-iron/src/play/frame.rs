//! The things that a game can have in progress.

use sandtable_core::{Rule, Side};

use super::{Losses, Progress, Trigger};
use crate::combat::{Fire, Volley};
use crate::model::rules::*;
use crate::model::{Attack, CardId, Direction, Firer, Hex, Unit, UnitId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    Do(Task),
    Ask(Side, DecisionPoint),
    Roll(PendingRoll),
}

/// Work that needs no decision or roll. Each is named after the referee's method that performs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    NextStep,
    Mines(UnitId),
    OfferOpFire(Trigger),
    /// `before` is the mover as it was; `ambushed` is whether a concealed squad fired.
    AfterOpFire {
        before: Unit,
        ambushed: bool,
    },
    RapidFire(UnitId),
    OfferMove,
    EndMove,
    ExtraShot {
        firer: Firer,
        hex: Hex,
        attack: Attack,
    },
    ExtraMortar {
        unit: UnitId,
        hex: Hex,
        attack: Attack,
    },
    Shell {
        side: Side,
        card: CardId,
        hex: Hex,
    },
    ShareOut(Side, Losses),
    OfferReveal,
    Fight,
    RollArmour,
    Retreat(UnitId),
    OfferHex,
    EndAssault,
    EndAction,
    NextAction,
    OfferSpending(Side),
    SettleInitiative,
    Draw(Side),
    Recover,
    OfferOverwatch(Side),
    OfferTransfers(Side),
    OfferReinforcements(Side),
    NextRound,
}

/// What a side is asked to decide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecisionPoint {
    SetUp,
    Action,
    /// Where the active unit goes, having fired or been fired on.
    MoveOn,
    /// What the active unit fires at, having moved.
    Shoot,
    /// What the extra unit of TOI-H-COMBINE fires at.
    ExtraShot {
        firer: Firer,
        hex: Hex,
    },
    /// What the active unit assaults, having moved.
    Assault,
    OpFire(Trigger),
    Hits(Losses),
    /// Whether the opponent may put one of these hits on this vehicle.
    Permission(Losses, UnitId),
    Reveal,
    Retreat(UnitId),
    Occupy,
    Target(CardId),
    Spend,
    Deck,
    Overwatch,
    Transfers,
    Reinforce,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PendingRoll {
    /// The next roll of the state's attack.
    Attack,
    /// The next roll of the state's fight.
    Fight,
    Bog(UnitId, BogTest),
    RapidFire(UnitId),
    Heal {
        medic: UnitId,
        patient: UnitId,
    },
    Contact(Side, CardId),
    DriftDirection(Shell),
    DriftDistance(Shell, Direction),
    TankTrap {
        side: Side,
        hex: Hex,
        dice: u8,
    },
    /// `deck` is an index into the side's decks.
    Draw {
        side: Side,
        deck: usize,
    },
}

/// A ranged attack being rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingAttack {
    /// Who throws the attack dice.
    pub side: Side,
    pub hex: Hex,
    pub volley: Volley,
    pub fire: Fire,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BogTest {
    /// The unit gets this far if it passes.
    Leaving(Progress),
    Entering,
    Assaulting,
}

/// A shot that drifts before it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell {
    pub side: Side,
    pub hex: Hex,
    pub drift: u8,
    /// The artillery card that fired it, or `None` for smoke.
    pub card: Option<CardId>,
}

impl DecisionPoint {
    pub fn rule(self) -> Rule {
        match self {
            DecisionPoint::SetUp => SET_UP,
            DecisionPoint::Action => TURNS,
            DecisionPoint::MoveOn => MOVEMENT,
            DecisionPoint::Shoot => FIRE_AND_MOVEMENT,
            DecisionPoint::ExtraShot { .. } => H_COMBINE,
            DecisionPoint::Assault => ASSAULT_ACTION,
            DecisionPoint::OpFire(Trigger::Movement) => OP_FIRE,
            DecisionPoint::OpFire(Trigger::Firing) => H_OP_RETURN,
            DecisionPoint::Hits(losses) => *losses.rule,
            DecisionPoint::Permission(..) => H_VEH_ASSAULT,
            DecisionPoint::Reveal => CONCEALED_IN_ASSAULT,
            DecisionPoint::Retreat(_) => RETREAT,
            DecisionPoint::Occupy => TAKING_THE_HEX,
            DecisionPoint::Target(_) => ARTILLERY,
            DecisionPoint::Spend => INITIATIVE,
            DecisionPoint::Deck => DRAWING,
            DecisionPoint::Overwatch | DecisionPoint::Reinforce => STATUS_PHASE,
            DecisionPoint::Transfers => TRANSFERS,
        }
    }
}
