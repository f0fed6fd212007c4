//! Who is winning. Each thing that matters is measured as side A's lead, and the weighted sum is
//! squashed into a score. A first such sum says who will hold each objective, and feeds the second.
//!
//! The weights are in `data/appraisal.toml`, which the example `fit_appraisal` writes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use enumset::{EnumSet, EnumSetType};
use sandtable_core::search::chance;
use sandtable_core::{Side, Style};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rough_board::RoughBoard;
use super::{forces, missions, objectives};
use crate::bots::Cache;
use crate::bots::commander::Commander;
use crate::model::Battle;
use crate::play::Board;

/// Each weight is given for so many turns to go, and changes evenly between them.
pub const STAGES: [f32; 4] = [0.0, 1.2, 3.0, 6.5];
/// A lead in points destroyed that is as likely to last as not.
const SAFE_LEAD: f32 = 80.0;

/// What the result of a battle is foretold from.
#[derive(Debug, EnumSetType, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fact {
    Squads,
    Teams,
    Officers,
    Vehicles,
    Dice,
    Pinned,
    Pins,
    /// Not on the table.
    Absent,
    YetToAct,
    /// The best shots of units that have yet to act, of those in Ambush, and of all.
    FireToCome,
    Ambushes,
    Fire,
    /// Every shot, not only each unit's best.
    FieldsOfFire,
    AssaultsToCome,
    Assaults,
    Cover,
    /// Near an officer.
    Led,

    /// The objectives that it can expect to hold, and the same against how much is still in doubt.
    Objectives,
    Majority,
    /// Points destroyed, as far as they are likely to settle a tie.
    TieBreak,
    /// Victory points.
    Score,
    /// It would win now, or has the marker.
    Ahead,
    /// Units under fire, and units with few men.
    Peril,
    Frailty,
    /// Units that can leave by their edge in time, and how far they have come.
    BreakingThrough,
    Progress,
    /// Who could come to the marker or the enemy's base, how near they are, and who is there.
    Sway,
    Nearness,
    OnTheSpot,
    /// 1 in Envelopment, whose sides are not alike.
    Attacker,
}

/// What the last holder of an objective is foretold from.
#[derive(Debug, EnumSetType, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claim {
    Held,
    /// Held, and out of the enemy's reach.
    Safe,
    /// Held and in his reach, with a unit on it or able to get there this turn.
    Guarded,
    GuardToCome,
    /// Not held and not guarded, with a unit able to take it this turn or before the end.
    CaptureToCome,
    Open,
    /// Guarded by the enemy, and in reach of a force that might clear it.
    Stormable,
    Garrison,
    Survivors,
    Sway,
    Nearness,
    Strength,
}

pub type Facts = [f32; EnumSet::<Fact>::variant_count() as usize];
pub type Claims = [f32; EnumSet::<Claim>::variant_count() as usize];
/// A number for each of the [`STAGES`].
pub type ByStage = [f32; STAGES.len()];

/// The weights for one kind of battle. Any that is left out is 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub claims: Vec<(Claim, ByStage)>,
    pub facts: Vec<(Fact, ByStage)>,
}

impl Weights {
    pub fn of(battle: Battle) -> &'static Weights {
        static ALL: LazyLock<BTreeMap<Battle, Weights>> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../data/appraisal.toml"))
                .expect("the weights are well formed")
        });
        &ALL[&battle]
    }
}

/// A position, measured but not yet weighed.
#[derive(Clone, Debug)]
pub struct Appraisal {
    /// How much each stage's weights count. These add up to 1.
    pub stage: ByStage,
    /// For each objective that is there to be held.
    pub claims: SmallVec<[Claims; 3]>,
    facts: Facts,
}

impl Appraisal {
    pub fn of(board: Board, cache: &Cache) -> Appraisal {
        Appraisal::on(&RoughBoard::of(&Commander::new(board, Side::A, Style::Quick.into(), cache)))
    }

    pub(super) fn on(rough: &RoughBoard) -> Appraisal {
        let board = rough.commander.board;
        let mut facts = Facts::default();
        let perils = forces::compare(rough, &mut facts);
        let presences = objectives::presences(rough, &perils);
        missions::compare(rough, &perils, &presences, &mut facts);
        if board.battle() == Battle::Starter {
            let destroyed = board.points_destroyed();
            let lead = destroyed.a as f32 - destroyed.b as f32;
            facts[Fact::TieBreak as usize] = lead / (lead.abs() + SAFE_LEAD);
        }

        let strength = facts[..=Fact::Vehicles as usize].iter().sum();
        let held =
            rough.goals.iter().zip(&presences).filter(|_| board.battle().has_objectives_to_hold());
        let claims = held.map(|(goal, sides)| objectives::claims(sides, goal.holder, strength));
        let ready = rough.tokens.iter().filter(|it| it.is_ready).count() as f32;
        let stage = stage(rough.turns_left + ready / (rough.tokens.len() as f32).max(1.0));
        Appraisal { stage, claims: claims.collect(), facts }
    }

    /// Who will hold an objective: from 1 for side A to -1 for side B.
    pub fn holder(&self, claims: &Claims, weights: &Weights) -> f32 {
        squash(
            weights
                .claims
                .iter()
                .map(|(claim, by_stage)| claims[*claim as usize] * self.now(by_stage))
                .sum(),
        )
    }

    /// The facts, with those that follow from who will hold the objectives.
    pub fn facts(&self, weights: &Weights) -> Facts {
        let mut facts = self.facts;
        let (mut lead, mut doubt) = (0.0, 0.0);
        for holder in self.claims.iter().map(|claims| self.holder(claims, weights)) {
            lead += holder;
            doubt += 1.0 - holder * holder;
        }
        facts[Fact::Objectives as usize] = lead / (self.claims.len() as f32).max(1.0).sqrt();
        facts[Fact::Majority as usize] = lead / (doubt + 0.25_f32).sqrt();
        facts[Fact::TieBreak as usize] /= 1.0 + 2.0 * lead * lead;
        facts
    }

    /// Side A's lead, before it is squashed.
    pub fn lead(&self, weights: &Weights) -> f32 {
        let facts = self.facts(weights);
        weights
            .facts
            .iter()
            .map(|(fact, by_stage)| facts[*fact as usize] * self.now(by_stage))
            .sum()
    }

    /// What side A can expect to score, from 0 to 1.
    pub fn score(&self, weights: &Weights) -> f32 {
        chance(self.lead(weights))
    }

    fn now(&self, weights: &ByStage) -> f32 {
        weights.iter().zip(self.stage).map(|(weight, share)| weight * share).sum()
    }
}

/// A lead as a number from -1 to 1.
pub fn squash(lead: f32) -> f32 {
    2.0 * chance(lead) - 1.0
}

fn stage(turns_to_go: f32) -> ByStage {
    let next = (1..STAGES.len()).find(|&it| turns_to_go < STAGES[it]).unwrap_or(STAGES.len() - 1);
    let along = ((turns_to_go - STAGES[next - 1]) / (STAGES[next] - STAGES[next - 1])).min(1.0);
    let mut shares = ByStage::default();
    (shares[next - 1], shares[next]) = (1.0 - along, along);
    shares
}
