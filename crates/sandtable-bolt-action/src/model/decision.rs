//! What a side can decide. Records hold these, so their JSON must keep its meaning for ever.
//!
//! A decision spells out its result, down to each model's path. Suggestions come from
//! [`plan`](crate::plan), so improving them never changes how a record replays.

use sandtable_core::Rule;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use ts_rs::TS;

use crate::model::{Edge, Facing, Point, UnitId, is_default, rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Decision {
    Muster(Muster),
    /// Places one unit or, to save time, several.
    Deploy(Vec<Placement>),
    /// Places an objective or a base, or moves a barrage marker or stray smoke.
    Mark(Point),
    Order {
        unit: UnitId,
        order: Order,
    },
    /// A Run order at an enemy, by infantry or a tank.
    Assault {
        unit: UnitId,
        target: UnitId,
    },
    Snap(Vec<UnitId>),
    /// A move, a charge, a regroup or an escape.
    Move(Move),
    /// Shooting on an order, or reaction fire.
    Shoot(Vec<Aim>),
    /// Names the shell that a gun going into Ambush will fire.
    Load(Shell),
    /// Fires from Ambush once the enemy has made `after` eighths of its move.
    Ambush {
        unit: UnitId,
        after: u8,
        aims: Vec<Aim>,
    },
    Smoke(Point),
    Barrage {
        at: Point,
        smoke: bool,
    },
    /// Names a unit: for an air strike, or as the victim of a FUBAR.
    Pick(UnitId),
    /// Reacts by going Down.
    Down,
    /// Names the men who are lost.
    Remove(Vec<u8>),
    /// Names the units that stay Down or in Ambush into the next turn.
    Keep(Vec<UnitId>),
    /// Takes what is offered: a re-roll, or a try at firing an unsprung ambush.
    Accept,
    /// Declines: no move, no shot, no reaction.
    Pass,
    /// Sets whether this side is asked to choose its casualties. Allowed at any of its decisions.
    ChooseCasualties(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Fire,
    Advance,
    Run,
    Ambush,
    Rally,
    Down,
}

impl Order {
    pub const ALL: [Order; 6] =
        [Order::Fire, Order::Advance, Order::Run, Order::Ambush, Order::Rally, Order::Down];

    pub fn moves(self) -> bool {
        matches!(self, Order::Advance | Order::Run)
    }
}

/// An order as it is given, with the target if it is an assault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub unit: UnitId,
    pub order: Order,
    pub assault: Option<UnitId>,
}

impl From<Action> for Decision {
    fn from(Action { unit, order, assault }: Action) -> Decision {
        match assault {
            Some(target) => Decision::Assault { unit, target },
            None => Decision::Order { unit, order },
        }
    }
}

/// Which units are held back, and who starts aboard a transport.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    /// Each with the edge that it outflanks by, if it does. Passengers and spotters are not listed:
    /// they go with their transport or weapon.
    pub reserves: Vec<(UnitId, Option<Edge>)>,
    /// Pairs of a passenger and its transport.
    pub aboard: Vec<(UnitId, UnitId)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub unit: UnitId,
    pub spot: Spot,
    /// Starts the game in Ambush, where a rule allows it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub ambush: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Spot {
    /// A point for each model, in the unit's order.
    Table {
        models: Vec<Point>,
        facing: Facing,
    },
    Inside {
        room: Room,
        loophole: Option<u8>,
    },
    Aboard(UnitId),
}

/// One floor of a building, which is named by its place among the table's features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub building: u8,
    /// 0 is the ground floor.
    pub floor: u8,
}

/// The points that a model passes through, starting with where it sets out from.
pub type Path = SmallVec<[Point; 3]>;

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// A path for each model, in the unit's order; none for a change of floor.
    #[ts(as = "Vec<Vec<Point>>")]
    pub paths: Vec<Path>,
    /// Which way a vehicle or a fixed weapon turns at the end.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub facing: Option<Facing>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub reverse: bool,
    /// Riders leave their horses or motorcycles before moving.
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<bool>", optional)]
    pub dismount: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(optional)]
    pub then: Option<Arrival>,
}

impl Move {
    pub fn along(paths: Vec<Path>) -> Move {
        Move { paths, ..Move::default() }
    }

    /// Where each model stops.
    pub fn ends(&self) -> impl Iterator<Item = Point> {
        self.paths.iter().filter_map(|path| path.last().copied())
    }
}

/// What a unit does at the end of its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Arrival {
    Board(UnitId),
    Enter(Room),
    /// Leaves the table, where the mission rewards that.
    Leave,
}

/// Some of a unit's weapons, and what they fire at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    pub battery: Battery,
    pub target: UnitId,
    pub mode: Mode,
}

/// Weapons that fire together at one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Battery {
    /// The unit's team weapon or gun, or the small arms of every man who is not otherwise busy.
    Main,
    /// This man's panzerfaust, mortar or flamethrower.
    Man(u8),
    /// One of a vehicle's weapons.
    Mount(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Bullets or solid shot. A gun fires HE at men even so.
    Direct,
    /// An HE shell, fired directly at a vehicle.
    He,
    Indirect,
    Scope,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Direct, Mode::He, Mode::Indirect, Mode::Scope];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Shell {
    AntiTank,
    He,
}

impl Shell {
    pub const BOTH: [Shell; 2] = [Shell::AntiTank, Shell::He];
}

impl Order {
    pub fn rule(self) -> Rule {
        match self {
            Order::Fire => rules::FIRE,
            Order::Advance => rules::ADVANCE,
            Order::Run => rules::RUN,
            Order::Ambush => rules::AMBUSH,
            Order::Rally => rules::RALLY,
            Order::Down => rules::DOWN,
        }
    }
}
