//! All that never changes in a game.

use std::ops::Range;

use sandtable_core::scoring::Award;
use sandtable_core::{BySide, Side, Stream};

use super::deployment::{self, Supplies};
use super::{
    Barrier, Card, CardId, Condition, Crossings, Deployment, Direction, Hex, Kind, Map, Markers,
    Nation, NationId, Objective, Operation, Order, Place, Ruleset, Scenario, Status, Unit, UnitId,
};

/// A checked scenario with its rules. It is stored as the scenario, the data and the switches.
#[derive(Debug)]
pub struct Setup {
    pub scenario: Scenario,
    pub rules: Ruleset,
    pub map: Map,
    pub crossings: Crossings,
    /// For each hex, the markers that the scenario fixes there.
    pub markers: Vec<Markers>,
    pub forces: BySide<Force>,
    /// The scenario's scoring, with its areas as sorted hexes.
    pub awards: Vec<Award<Vec<Hex>>>,
    /// Indexed by [`UnitId`].
    pub roster: Vec<RosterEntry>,
    /// The standing order that every unit starts with.
    pub order: Order,
    /// The suggested set-ups as dealt for this game. Each is a secret from the other side.
    pub(crate) dealt: Option<BySide<Deployment>>,
}

/// What a side brings to the battle.
#[derive(Clone, Debug, Default)]
pub struct Force {
    pub nation: NationId,
    pub zone: Vec<Hex>,
    /// Includes `zone`.
    pub marker_zone: Vec<Hex>,
    /// Each deck's index in the data, and its distinct cards.
    pub decks: Vec<(usize, Vec<CardId>)>,
    pub operations: Vec<Operation>,
    /// What its set-up is built from.
    pub supplies: Supplies,
    pub suggestion: Deployment,
}

/// A unit as the scenario lists it.
#[derive(Clone, Debug)]
pub struct RosterEntry {
    pub name: String,
    pub side: Side,
    pub kind: Kind,
    /// For a reinforcement, the first round in which it can act.
    pub round: Option<u8>,
    pub enters: Vec<Hex>,
    pub aboard: Option<UnitId>,
}

impl Setup {
    /// Every unit as it is before the game starts.
    pub fn waiting_units(&self) -> Vec<Unit> {
        let unit = |(id, entry): (UnitId, &RosterEntry)| Unit {
            id,
            side: entry.side,
            kind: entry.kind,
            place: Place::Waiting,
            hex: Hex::default(),
            facing: Direction::default(),
            status: Status::Fresh,
            condition: Condition::Ready,
            concealed: false,
            order: self.order,
        };
        (0..).map(UnitId).zip(&self.roster).map(unit).collect()
    }

    /// The middle of the enemy's zone, or of the map if the enemy has none.
    pub fn enemy_centre(&self, side: Side) -> Hex {
        let zone = &self.forces[!side].zone;
        let mean = |part: fn(&Hex) -> i8, whole: usize| {
            let sum: usize = zone.iter().map(|hex| part(hex) as usize).sum();
            sum.checked_div(zone.len()).unwrap_or(whole / 2) as i8
        };
        Hex {
            row: mean(|hex| hex.row, self.map.rows),
            column: mean(|hex| hex.column, self.map.columns),
        }
    }

    /// The facing that a unit of `side` set down in `hex` is offered.
    pub fn towards_enemy(&self, side: Side, hex: Hex) -> Direction {
        hex.facing_towards(self.enemy_centre(side))
    }

    pub fn has_concealment(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.forces[side].supplies.concealed > 0)
    }

    pub fn deal_secrets(&mut self, stream: &mut Stream) {
        let deal = |side| deployment::deal_concealed(self, &self.forces[side].suggestion, stream);
        let [a, b] = Side::BOTH.map(deal);
        self.dealt = self.has_concealment().then_some(BySide { a, b });
    }

    /// The set-up that `side` is offered, which only `side` may be shown.
    pub fn private_suggestion(&self, side: Side) -> &Deployment {
        self.dealt.as_ref().map_or(&self.forces[side].suggestion, |dealt| &dealt[side])
    }

    pub fn nation(&self, side: Side) -> &Nation {
        &self.rules.data.nations[usize::from(self.forces[side].nation)]
    }

    /// The nation's name, with the side's letter if both sides are of one nation.
    pub fn side_name(&self, side: Side) -> String {
        let name = &self.nation(side).name;
        if *name == self.nation(!side).name { format!("{name} ({side})") } else { name.clone() }
    }

    pub fn name(&self, unit: UnitId) -> &str {
        &self.roster[unit.index()].name
    }

    /// Where `side`'s units are in a list of all of them.
    pub fn units_of(&self, side: Side) -> Range<usize> {
        let first_of_b = self.scenario.a.units.len();
        if side == Side::A { 0..first_of_b } else { first_of_b..self.roster.len() }
    }

    pub fn roster_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &RosterEntry)> {
        (0..).map(UnitId).zip(&self.roster).filter(move |(_, entry)| entry.side == side)
    }

    /// `side`'s squads that start with fewer figures than the scenario lists (TOI-H-HOLES).
    pub fn short_squads(&self, side: Side) -> impl Iterator<Item = UnitId> {
        let listed = self.roster_of(side).zip(&self.scenario.side(side).units);
        listed.filter(|((_, entry), text)| entry.kind.figures() != text.figures).map(|it| it.0.0)
    }

    /// Where `side` earns `award`, in order.
    pub fn area<'a>(&'a self, award: &'a Award<Vec<Hex>>, side: Side) -> &'a [Hex] {
        award.area.as_ref().unwrap_or(&self.forces[!side].zone)
    }

    pub fn objective_at(&self, hex: Hex) -> Option<&Objective> {
        self.scenario.objectives.iter().find(|objective| objective.hex == hex)
    }

    pub fn card(&self, card: CardId) -> &Card {
        &self.rules.data.cards[usize::from(card)]
    }

    /// Whether the terrain lets a unit of this kind be in `hex`, by road or otherwise.
    pub fn can_stand(&self, kind: Kind, hex: Hex) -> bool {
        self.map.get(hex).is_some_and(|tile| {
            self.rules.entry_cost(self.rules.mobility(kind), tile.terrain).is_some()
                || Direction::ALL.into_iter().any(|side| tile.has_road(side))
        })
    }

    /// The cost in thirds of crossing a side of a hex of the map, for the ground alone.
    pub fn terrain_cost(
        &self,
        kind: Kind,
        from: Hex,
        direction: Direction,
    ) -> Result<u16, Barrier> {
        self.crossings.of(self.rules.mobility(kind))[self.map.index(from)][direction as usize]
    }

    pub fn first_initiative(&self) -> Side {
        self.scenario.initiative.unwrap_or(!self.scenario.defender)
    }
}
