//! Rules that are stated as data: the players' own, and the built-in switches in `data/rules.toml`.

mod contradictions;
mod vocabulary;

use std::sync::LazyLock;

use sandtable_core::Problems;
use sandtable_core::own_rules::{self, OwnRule};

pub use self::vocabulary::{GYRO, Names, terms};
use crate::model::Tables;
use crate::model::rules::{self, Switches};

pub type OwnRules = own_rules::OwnRules<At, Fact>;
pub type Terms = own_rules::Terms<At, Fact>;

/// A point at which a rule can act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Range,
    Shots,
    ToHit,
    Damage,
    Save,
    Pins,
    PinDie,
    /// The roll for whether a harmless hit pins enclosed armour.
    ToPin,
    Melee,
    OrderTest,
    /// A modifier to an order test that also calls for the test.
    Fear,
    MoraleCheck,
    Move,
}

impl At {
    pub fn is_in_a_shot(self) -> bool {
        !matches!(self, At::Melee | At::OrderTest | At::Fear | At::MoraleCheck | At::Move)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Turn,
    Unit(Who, UnitFact),
    /// The order that is given or carried out, where an assault is one of its own.
    Order,

    Weapon,
    Range,
    PointBlank,
    LongRange,
    Cover,
    Facing,
    Scope,
    He,
    Indirect,
    RangingShot,
    UnderTemplate,

    Charging,
    DefensivePosition,

    EnemyWithin12,
    CommissarWithin6,
    TargetInReach,
    TargetIsTank,
    FromReserve,
    TigerInSight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The `attacker` of a shot, and elsewhere the `unit`.
    Actor,
    /// The `target` of a shot, or the `enemy` in a melee.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitFact {
    Nation,
    Characteristic,
    Quality,
    Kind,
    Vehicle,
    Team,
    Traits,
    DamageValue,
    Pins,
    MoraleBonus,
    Down,
    Moved,
    LeaderDead,
    Immobilised,
    NoLoader,
    Detail(Detail),
}

/// A fact about a unit that the dice themselves have no use for, so it is looked up only if a rule
/// asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Entry,
    Role,
    Mobility,
    Weapons,
    GyroStabilized,
    Men,
    Unarmed,
    Terrain,
    Hidden,
    MedicNear,
    KempeitaiNear,
}

/// The entries of the built-in switches, with the numbers in force.
pub fn built_in(tables: &Tables) -> Vec<OwnRule> {
    static ENTRIES: LazyLock<Vec<OwnRule>> =
        LazyLock::new(|| own_rules::built_in(include_str!("../../../data/rules.toml")));
    let mut entries = ENTRIES.clone();
    for entry in entries.iter_mut().filter(|entry| entry.id == rules::OLD_PEN) {
        entry.add = Some(-i32::from(tables.pen.point_blank));
    }
    entries.retain(|entry| entry.add != Some(0));
    entries
}

/// The built-in entries whose `switches` are on, and the players' `own`, ready for play.
pub fn compile(
    switches: &Switches,
    tables: &Tables,
    own: &[OwnRule],
) -> Result<OwnRules, Problems> {
    static TERMS: LazyLock<Terms> = LazyLock::new(|| terms(&Names::default()));
    let built_in = own_rules::switched_on(built_in(tables), &switches.ids());
    if built_in.is_empty() && own.is_empty() {
        return Ok(OwnRules::default());
    }
    TERMS.compile(built_in.iter().chain(own))
}
