//! What a side can decide. Records keep these as JSON, so names and defaults here never change.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use ts_rs::TS;

use super::{
    Attack, Direction, Figure, Figures, Fortification, Hex, Marker, Order, PlacedMarker,
    Specialization, UnitId, Weapons,
};

pub type Route = SmallVec<[MoveStep; 8]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Decision {
    /// Changes the set-up being prepared, without committing to it.
    Arrange(Deployment),
    Deploy(Deployment),
    /// Gives units a standing order. It is free, and can be given in place of any decision.
    Orders {
        units: Vec<UnitId>,
        order: Order,
    },

    /// Starts an action with a move, or makes the move that is still owed to one.
    Move {
        unit: UnitId,
        action: MovingAction,
        #[ts(as = "Vec<MoveStep>")]
        route: Route,
    },
    /// Concentrated Fire, or the shot that an action is waiting for.
    Fire(Shot),
    /// Fire and Movement with the shot first.
    FireAndMove(Shot),
    /// Concentrated Fire by a mortar.
    Bombard {
        unit: UnitId,
        hex: Hex,
        #[serde(default, skip_serializing_if = "is_default")]
        #[ts(as = "Option<Attack>", optional)]
        attack: Attack,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<UnitId>>", optional)]
        support: Vec<UnitId>,
    },
    Assault {
        unit: UnitId,
        hex: Hex,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<UnitId>>", optional)]
        support: Vec<UnitId>,
    },
    PrepareOpFire(UnitId),
    /// One Fatigue Unit action for each.
    Fatigue(Vec<UnitId>),
    /// Smoke from a mortar, or from engineers.
    Smoke {
        unit: UnitId,
        hex: Hex,
    },
    Dig {
        unit: UnitId,
        occupy: bool,
    },
    Heal {
        unit: UnitId,
        patient: UnitId,
    },
    Play {
        card: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        unit: Option<UnitId>,
    },
    /// The target of artillery that has made contact.
    CallFire(Hex),

    OpFire(Shot),
    HoldFire(Hold),
    /// Takes some or all of the hits that are waiting to be shared out.
    TakeHits(Vec<Hit>),
    /// Whether the opponent may put an assault's hits on vehicles.
    Permit(bool),
    /// The concealed squads that join the defence of their hex.
    Reveal(Vec<UnitId>),
    Retreat(Hex),
    /// The winners of an assault that move into the hex.
    Occupy(Vec<UnitId>),

    /// Puts command points on the initiative pile, which ends the side's spending.
    Bid(u16),
    Draw {
        deck: String,
    },
    /// The units that start the round in Op Fire mode.
    Overwatch(Vec<UnitId>),
    Transfer {
        from: UnitId,
        to: UnitId,
        figure: Figure,
        /// A figure that goes the other way.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        exchange: Option<Figure>,
    },
    Reinforce {
        unit: UnitId,
        hex: Hex,
        facing: Direction,
    },
    /// Declines whatever more could be done.
    Done,
}

/// The three actions that include a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum MovingAction {
    Advance,
    FireAndMove,
    Assault,
}

/// One thing that a unit spends movement points on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum MoveStep {
    To(Hex),
    Reverse(Hex),
    Turn(Direction),
    Enter(Fortification),
    /// Out of a fortification.
    Leave,
    Board(UnitId),
    Dismount,
    Clear(Marker),
}

/// Direct fire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The lead firer, then any that combine with it.
    #[ts(as = "Vec<Firer>")]
    pub firers: SmallVec<[Firer; 4]>,
    #[ts(as = "Vec<UnitId>")]
    pub targets: SmallVec<[UnitId; 4]>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<Attack>", optional)]
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Firer {
    pub unit: UnitId,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<Weapons>", optional)]
    pub weapons: Weapons,
}

/// How long a side does not want to be asked about Op Fire again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Hold {
    #[default]
    ThisTime,
    UntilClose,
    ThisAction,
}

/// A hit on one of a squad's figures, or on a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    pub unit: UnitId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub figure: Option<Figure>,
}

/// A side's whole set-up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Deployment {
    /// Every unit that starts on the map, in the scenario's order.
    pub units: Vec<Placement>,
    pub markers: Vec<PlacedMarker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Placement {
    pub unit: UnitId,
    pub hex: Hex,
    pub facing: Direction,
    #[serde(default, skip_serializing_if = "Figures::is_empty")]
    #[ts(as = "Option<Vec<Figure>>")]
    pub figures: Figures,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub specialization: Option<Specialization>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fortification: Option<Fortification>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<UnitId>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>")]
    pub concealed: bool,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Shot {
    pub fn new(firer: Firer, target: UnitId, attack: Attack) -> Shot {
        Shot { firers: smallvec::smallvec![firer], targets: smallvec::smallvec![target], attack }
    }
}

impl MoveStep {
    /// The hex that the step moves into, if it does.
    pub fn hex(self) -> Option<Hex> {
        if let MoveStep::To(hex) | MoveStep::Reverse(hex) = self { Some(hex) } else { None }
    }
}

impl MovingAction {
    pub const ALL: [MovingAction; 3] = [Self::Advance, Self::FireAndMove, Self::Assault];

    pub fn rule(self) -> sandtable_core::Rule {
        use super::rules::*;
        [ADVANCE, FIRE_AND_MOVEMENT, ASSAULT_ACTION][self as usize]
    }
}

impl Deployment {
    /// Puts each passenger in its vehicle's hex.
    pub fn seat_passengers(&mut self) {
        for index in 0..self.units.len() {
            let carrier =
                self.units.iter().find(|other| Some(other.unit) == self.units[index].aboard);
            self.units[index].hex = carrier.unwrap_or(&self.units[index]).hex;
        }
    }
}
