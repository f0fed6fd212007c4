//! How two lists did against each other.

use sandtable_core::Side;
use serde::Serialize;

use super::{Example, NO_DIFFERENCE, Score, examples, mean};
use crate::design::{List, Lists};
use crate::play::TENTHS;
use crate::statistics::{Confidence, Estimate};
use crate::tally::{GroundTally, Merge, Tally, UnitTally};

/// A pair's score for winning both games.
const BOTH_WON: f64 = 4.0;
const EVEN: f64 = 0.5;

#[derive(Clone, Debug, Serialize)]
pub struct Matchup {
    #[serde(flatten)]
    pub overall: Standing,
    /// Their intervals allow for their number.
    pub missions: Vec<Mission>,
    /// By list.
    pub units: [Vec<UnitRecord>; 2],
    /// The first pairs in which one list won from both sides.
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mission {
    pub title: String,
    /// The pairs that were played in it.
    pub games: u64,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// The first list's, with a draw as half.
    pub score: f64,
    pub interval: [f64; 2],
    pub verdict: String,
    /// `a` is the first list.
    pub favours: Option<Side>,
    /// The first list's score as side A, and as side B.
    pub score_by_side: [f64; 2],
    /// By list, in single games.
    #[serde(flatten)]
    pub results: Score,
    pub turns: f64,
    /// By list, in points a game.
    pub losses: [f64; 2],
}

/// A unit's means for a game.
#[derive(Clone, Debug, Serialize)]
pub struct UnitRecord {
    pub name: String,
    pub points: u32,
    /// In points, like `lost`.
    pub killed: f64,
    pub lost: f64,
    /// The turns that it ended on an objective of its side's.
    pub held: f64,
    /// The times that it took an objective or otherwise carried out the mission.
    pub taken: f64,
    /// The share of games in which it was not destroyed.
    pub survived: f64,
    /// These three are `None` for a free unit.
    pub killed_per_point: Option<f64>,
    pub lost_per_point: Option<f64>,
    pub held_per_100_points: Option<f64>,
}

impl Matchup {
    pub(super) fn of(subject: &Lists, tally: &Tally) -> Matchup {
        let mut all = GroundTally::default();
        tally.meetings.iter().for_each(|meeting| all.merge(meeting.clone()));
        let among = Confidence::among(subject.grounds.len());
        let played = subject.grounds.iter().zip(&tally.meetings).filter(|(_, it)| it.pairs > 0);
        let missions = played.map(|((title, _), meeting)| Mission {
            title: title.clone(),
            games: meeting.pairs,
            standing: Standing::of(subject, meeting, among),
        });
        let games = all.pairs.saturating_mul(2);
        Matchup {
            overall: Standing::of(subject, &all, Confidence::ALONE),
            missions: missions.collect(),
            units: Side::BOTH.map(|list| records(&subject.lists[list], &tally.units[list], games)),
            examples: examples(&all.examples),
        }
    }
}

impl Standing {
    fn of(subject: &Lists, counts: &GroundTally, confidence: Confidence) -> Standing {
        let (score, games) = (
            confidence.score(counts.pairs, &counts.score, BOTH_WON),
            counts.pairs.saturating_mul(2),
        );
        let favours = score.is_above(EVEN).map(|up| if up { Side::A } else { Side::B });
        let better = |list| format!("favours {}", subject.lists[list].title);
        let as_b = counts.score.sum.saturating_sub(counts.score_as_a);
        Standing {
            score: score.value,
            interval: score.interval,
            verdict: favours.map_or(NO_DIFFERENCE.into(), better),
            favours,
            score_by_side: [counts.score_as_a, as_b].map(|sum| mean(sum, games)),
            results: Score::of(&counts.wins),
            turns: mean(counts.turns, games),
            losses: Side::BOTH.map(|list| mean(counts.losses[list], games) / TENTHS),
        }
    }

    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.score, interval: self.interval }
    }
}

fn records(list: &List, tallies: &[UnitTally], games: u64) -> Vec<UnitRecord> {
    let record = |((name, points), unit): (&(String, u32), &UnitTally)| {
        let [killed, lost] = [unit.killed, unit.lost].map(|sum| mean(sum, games) / TENTHS);
        let held = mean(unit.held, games);
        let per_point = |amount: f64| (*points > 0).then(|| amount / f64::from(*points));
        UnitRecord {
            name: name.clone(),
            points: *points,
            killed,
            lost,
            held,
            taken: mean(unit.taken, games),
            survived: mean(games.saturating_sub(unit.destroyed), games),
            killed_per_point: per_point(killed),
            lost_per_point: per_point(lost),
            held_per_100_points: per_point(100.0 * held),
        }
    };
    list.units.iter().zip(tallies).map(record).collect()
}
