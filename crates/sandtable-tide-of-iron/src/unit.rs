//! Squads and vehicles as they stand on the map.

use std::ops::Index;

use sandtable_core::{Rule, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::hex::{Direction, Hex};
use crate::markers::Fortification;
use crate::rules::*;

/// Holes in a squad's base (TOI-UNIT-1).
pub const HOLES: u8 = 4;
/// The most units in a scenario, both sides together.
pub const MOST_UNITS: usize = u128::BITS as usize;

/// A unit's place in the scenario's lists, side A's first, counting from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
pub struct UnitId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitSet(u128);

/// In the order in which an owner would rather lose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Figure {
    Regular,
    Elite,
    Officer,
    Mortar,
    MachineGun,
}

/// How many there are of each figure. Written as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "Vec<Figure>", into = "Vec<Figure>")]
#[ts(as = "Vec<Figure>")]
pub struct Figures([u8; 5]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Specialization {
    Engineer,
    AntiTank,
    Flamethrower,
    Medic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Squad(Figures, Option<Specialization>),
    /// An index into the data's vehicles.
    Vehicle(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    /// Not yet deployed, or a reinforcement still to come.
    Waiting,
    #[default]
    Open,
    Fortified(Fortification),
    Aboard(UnitId),
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Fresh,
    OpFire,
    Fatigued,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    #[default]
    Ready,
    Pinned,
    Disrupted,
    /// A lightly damaged vehicle.
    Light,
    Heavy,
}

/// What a unit does when it could op fire (TOI-OP-ORDERS).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Ask in Op Fire mode. Otherwise wait for close range, then ask if fresh and fire if fatigued.
    #[default]
    Usual,
    Ask,
    Always,
    Close,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    pub side: Side,
    pub kind: Kind,
    pub place: Place,
    /// Meaningless while the unit is waiting or lost.
    pub hex: Hex,
    pub facing: Direction,
    pub status: Status,
    pub condition: Condition,
    pub concealed: bool,
    pub order: Order,
}

impl UnitId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl UnitSet {
    pub fn contains(self, id: UnitId) -> bool {
        self.0.checked_shr(id.0.into()).is_some_and(|bits| bits & 1 == 1)
    }

    /// Adds a unit of the game. Returns whether it was new.
    pub fn insert(&mut self, id: UnitId) -> bool {
        let new = !self.contains(id);
        self.0 |= 1 << id.0;
        new
    }

    pub fn without(self, id: UnitId) -> UnitSet {
        UnitSet(self.0 & !(1 << id.0))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = UnitId> + Clone {
        std::iter::from_fn(move || {
            let id = (!self.is_empty()).then(|| UnitId(self.0.trailing_zeros() as u8))?;
            self = self.without(id);
            Some(id)
        })
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(ids: I) -> UnitSet {
        UnitSet(ids.into_iter().fold(0, |bits, id| bits | 1 << id.0))
    }
}

impl Figure {
    pub const ALL: [Figure; 5] =
        [Self::Regular, Self::Elite, Self::Officer, Self::Mortar, Self::MachineGun];

    pub fn is_crew(self) -> bool {
        matches!(self, Figure::Mortar | Figure::MachineGun)
    }

    pub fn name(self) -> &'static str {
        ["regular", "elite", "officer", "mortar crew", "machine gun crew"][self as usize]
    }

    pub fn with_article(self) -> String {
        format!(
            "{} {}",
            if matches!(self, Figure::Elite | Figure::Officer) { "an" } else { "a" },
            self.name()
        )
    }
}

impl Figures {
    pub fn has(self, figure: Figure) -> bool {
        self[figure] > 0
    }

    pub fn has_crew(self) -> bool {
        self.has(Figure::MachineGun) || self.has(Figure::Mortar)
    }

    pub fn count(self) -> u8 {
        self.0.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 5]
    }

    pub fn with(mut self, figure: Figure) -> Figures {
        self.0[figure as usize] += 1;
        self
    }

    pub fn without(mut self, figure: Figure) -> Option<Figures> {
        self.0[figure as usize] = self[figure].checked_sub(1)?;
        Some(self)
    }

    /// Each kind of figure that is present, once.
    pub fn kinds(self) -> impl DoubleEndedIterator<Item = Figure> + Clone {
        Figure::ALL.into_iter().filter(move |&figure| self.has(figure))
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Figure> {
        self.kinds().flat_map(move |figure| std::iter::repeat_n(figure, self[figure].into()))
    }
}

impl Index<Figure> for Figures {
    type Output = u8;

    fn index(&self, figure: Figure) -> &u8 {
        &self.0[figure as usize]
    }
}

impl FromIterator<Figure> for Figures {
    fn from_iter<I: IntoIterator<Item = Figure>>(figures: I) -> Figures {
        figures.into_iter().fold(Figures::default(), Figures::with)
    }
}

impl TryFrom<Vec<Figure>> for Figures {
    type Error = &'static str;

    fn try_from(figures: Vec<Figure>) -> Result<Figures, Self::Error> {
        let fits = figures.len() <= HOLES.into();
        fits.then(|| figures.into_iter().collect()).ok_or("a squad has four figures at most")
    }
}

impl From<Figures> for Vec<Figure> {
    fn from(figures: Figures) -> Vec<Figure> {
        figures.iter().rev().collect()
    }
}

impl Specialization {
    pub const ALL: [Specialization; 4] =
        [Self::Engineer, Self::AntiTank, Self::Flamethrower, Self::Medic];

    pub fn rule(self) -> Rule {
        [ENGINEER, ANTI_TANK, FLAMETHROWER, MEDIC][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["engineer", "anti-tank", "flamethrower", "medic"][self as usize]
    }
}

impl Kind {
    pub fn is_vehicle(self) -> bool {
        matches!(self, Kind::Vehicle(_))
    }

    /// A squad's figures. A vehicle has none.
    pub fn figures(self) -> Figures {
        if let Kind::Squad(figures, _) = self { figures } else { Figures::default() }
    }

    pub fn specialization(self) -> Option<Specialization> {
        if let Kind::Squad(_, specialization) = self { specialization } else { None }
    }

    pub fn is(self, specialization: Specialization) -> bool {
        self.specialization() == Some(specialization)
    }

    pub fn has(self, figure: Figure) -> bool {
        self.figures().has(figure)
    }
}

impl Condition {
    pub fn is_suppressed(self) -> bool {
        matches!(self, Condition::Pinned | Condition::Disrupted)
    }

    /// Steps of harm suffered, from 0 to 2.
    pub fn steps(self) -> usize {
        match self {
            Condition::Ready => 0,
            Condition::Pinned | Condition::Light => 1,
            Condition::Disrupted | Condition::Heavy => 2,
        }
    }

    /// The conditions that a unit of this kind passes through.
    pub fn ladder(kind: Kind) -> [Condition; 3] {
        match kind {
            Kind::Squad(..) => [Condition::Ready, Condition::Pinned, Condition::Disrupted],
            Kind::Vehicle(_) => [Condition::Ready, Condition::Light, Condition::Heavy],
        }
    }

    pub fn name(self) -> &'static str {
        ["unharmed", "pinned", "disrupted", "lightly damaged", "heavily damaged"][self as usize]
    }
}

impl Unit {
    /// Whether it is on the map in its own right: not waiting, carried or lost.
    pub fn stands(&self) -> bool {
        matches!(self.place, Place::Open | Place::Fortified(_))
    }

    pub fn is_on_map(&self) -> bool {
        !matches!(self.place, Place::Waiting | Place::Lost)
    }

    pub fn can_act(&self) -> bool {
        self.status == Status::Fresh && self.is_on_map()
    }

    pub fn fortification(&self) -> Option<Fortification> {
        if let Place::Fortified(fortification) = self.place { Some(fortification) } else { None }
    }

    pub fn set_figures(&mut self, figures: Figures) {
        self.kind = Kind::Squad(figures, self.kind.specialization());
    }
}
