//! What only a real table knows, and what the players may say of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::combat::{Witness, reach};
use crate::model::own_rules::{At, Fact};
use crate::model::{Arc, Cover, INCH, Kind, Length, Mode, UnitId, WeaponTrait, inches};
use crate::play::Board;

pub(super) const MOST_FLOORS: u8 = 4;
/// How far past its usual reach a shot can be declared, when a player's rule changes ranges.
const FURTHER_BY_A_RULE: Length = 48 * INCH;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Enquiry {
    Within(UnitId, Length, UnitId),
    EnemyWithin(UnitId, Length),
    /// Whether the first could reach the second with its assault.
    InReach(UnitId, UnitId),
    /// Whether the second is the nearest enemy that the first can see.
    IsNearest(UnitId, UnitId),
    /// Whether the first sees the second within this length, and is not about to fire at it.
    Fears(UnitId, Length, UnitId),
    Stranded(UnitId),
    Afloat(UnitId),
    /// Whether it has moved this far from where a shell was last aimed at it.
    Slipped(UnitId, Length),
    /// With no ids, in terrain of any kind.
    InTerrain(UnitId, Vec<String>),

    Range(UnitId, UnitId),
    Cover(UnitId),
    /// The arc of this unit that it is attacked in.
    Arc(UnitId),
    Floors(UnitId),
    UnderTemplates {
        unit: UnitId,
        he: u8,
        templates: u8,
    },
    Which(Crowd),
}

/// Some of the units on the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crowd {
    /// The unit's friends that a template on it touches as well.
    UnderTemplate(UnitId),
    /// Within this length of a launcher's template on the unit.
    UnderRockets(UnitId, Length),
    /// Within this length of the observer's marker.
    UnderBarrage(UnitId, Length),
    Near(UnitId, Length),
    InBuildingWith(UnitId),
    /// On this other floor of the unit's building.
    OnFloor(UnitId, u8),
    /// Those besides the target, which is the second, that the tank drives over.
    InPath(UnitId, UnitId),
    /// Within this length of their enemy's base.
    AtBase(Length),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Is(bool),
    /// `None` if there is no shot.
    Range(Option<Length>),
    Cover(Cover),
    Arc(Arc),
    /// The floor that it is on, and the top floor.
    Floors(u8, u8),
    Men(u8),
    Units(Vec<UnitId>),
}

impl Enquiry {
    /// All that may be found. Of a crowd, each of its candidates alone.
    pub fn findings(&self, board: Board) -> Vec<Finding> {
        use Cover::*;
        match *self {
            Enquiry::Range(firer, target) => {
                let ranges = board.range_bands(firer, target).into_iter().map(|[_, most]| most - 1);
                ranges.map(Some).chain([Option::None]).map(Finding::Range).collect()
            }
            Enquiry::Cover(unit) => {
                let covers = [None, Soft, Hard, Building, Bunker].into_iter();
                let suits = |it: &Cover| !it.is_indoors() || board.kind(unit) != Kind::Vehicle;
                covers.filter(suits).map(Finding::Cover).collect()
            }
            Enquiry::Arc(unit) if board.kind(unit) == Kind::Vehicle => {
                [Arc::Front, Arc::Left, Arc::Right, Arc::Rear].map(Finding::Arc).into()
            }
            Enquiry::Arc(_) => [Arc::Front, Arc::Rear].map(Finding::Arc).into(),
            Enquiry::Floors(_) => (0..MOST_FLOORS)
                .flat_map(|top| (0..=top).map(move |floor| Finding::Floors(floor, top)))
                .collect(),
            Enquiry::UnderTemplates { unit, .. } => {
                (1..=board.men(unit).max(1)).map(Finding::Men).collect()
            }
            Enquiry::Which(crowd) => {
                board.candidates(crowd).into_iter().map(|it| Finding::Units(vec![it])).collect()
            }
            _ => vec![Finding::Is(true), Finding::Is(false)],
        }
    }

    pub fn admits(&self, board: Board, finding: &Finding) -> bool {
        match (self, finding) {
            (&Enquiry::Which(crowd), Finding::Units(units)) => {
                let candidates = board.candidates(crowd);
                units.len() <= candidates.len() && units.iter().all(|it| candidates.contains(it))
            }
            _ => self.findings(board).contains(finding),
        }
    }
}

impl Board<'_> {
    /// The units that could be in `crowd`.
    pub fn candidates(self, crowd: Crowd) -> Vec<UnitId> {
        let is_beside = |unit, other| unit != other && self.side(unit) == self.side(other);
        let is_men = |unit| self.kind(unit) != Kind::Vehicle;
        let could_be = |&unit: &UnitId| match crowd {
            Crowd::UnderTemplate(target) => is_beside(unit, target),
            Crowd::UnderRockets(target, _) | Crowd::Near(target, _) => unit != target,
            Crowd::UnderBarrage(..) => true,
            Crowd::InBuildingWith(other) | Crowd::OnFloor(other, _) | Crowd::InPath(_, other) => {
                is_beside(unit, other) && is_men(unit)
            }
            Crowd::AtBase(_) => self.is_able_to_demolish(unit),
        };
        self.all_fielded().filter(could_be).collect()
    }

    /// The least and the most of each stretch of ranges over which `firer`'s dice at `target` are
    /// the same. A player's rule may turn on any range, and then there is one for each inch.
    pub fn range_bands(self, firer: UnitId, target: UnitId) -> Vec<[Length; 2]> {
        let own = self.own_rules();
        let mut facts = own.entries().flat_map(|entry| entry.when.iter().chain(&entry.unless));
        let further = if own.has(At::Range) { FURTHER_BY_A_RULE } else { 0 };
        let longest = self.longest_range(firer) + further;
        let mut limits = vec![inches(self.tables().ranges.point_blank)];
        if own.has(At::Range) || facts.any(|(fact, _)| *fact == Fact::Range) {
            limits.extend((1..=longest / INCH).map(|inch| inch * INCH));
        }
        let always_halves = self.switches().old_to_hit || self.setup.has_own_rules();
        for weapon in self.profile(firer).weapons().map(|it| self.setup.weapon(it)) {
            let pierces = self.kind(target) == Kind::Vehicle && !weapon.is(WeaponTrait::SmallArm);
            for reach in Mode::ALL.into_iter().filter_map(|mode| reach(weapon, mode)) {
                let (least, most) = reach.into_inner();
                limits.extend([least.max(0) / INCH * INCH, most]);
                limits.extend((pierces || always_halves).then_some(most / 2));
            }
        }
        limits.push(0);
        limits.retain(|&limit| limit <= longest);
        limits.sort_unstable();
        limits.dedup();
        limits.windows(2).map(|band| [band[0], band[1]]).collect()
    }
}
