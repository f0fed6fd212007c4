//! A scenario's `[mission]`, each part of it chosen or rolled (BA-MIS-1 to 9).

use sandtable_core::scoring::{self, Deed, MOST_AWARDS, TieBreak};
use sandtable_core::{BySide, Lane, Side, Stream, names};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Given, Reader};
use crate::content::army::Word;
use crate::content::catalogue::{Catalogue, named};
use crate::model::rules::RULEBOOK;
use crate::model::{
    Battle, Deployment, Going, Length, Mission, Piece, Point, Table, Victory, Zones, inches,
    polygon,
};

const USUAL_TURNS: u8 = 6;
const USUAL_EXTRA_TURN: u8 = 4;
/// How far from the centre line the zones start (BA-MIS-2).
const NO_MANS_LAND: Length = inches(12);
const SHALLOWEST_ZONE: Length = inches(6);

const ONLY_FOR_OWN: &str = "a built-in battle has its own scoring; this needs `battle = \"own\"`";

/// What each face of a die gives.
const LAYOUTS: [Layout; 6] = {
    use Layout::*;
    [LongEdges, LongEdges, LongEdges, Quarters, Quarters, Quarters]
};
const DEPLOYMENTS: [Deployment; 6] = {
    use Deployment::{FogOfWar, MeetingEngagement as Meeting, PreparedPositions as Prepared};
    [Meeting, Meeting, Meeting, Prepared, Prepared, FogOfWar]
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MissionFile {
    /// Decides whatever is given as `roll`.
    seed: u64,
    battle: Option<Word>,
    zones: Option<Word>,
    zone_depth: Option<Given<f64>>,
    deployment: Option<Word>,
    turns: Option<u8>,
    extra_turn: Option<ExtraTurn>,
    objectives: Vec<Given<Vec<f64>>>,
    hidden: Option<Vec<Word>>,
    bombardment: Option<Vec<Word>>,
    zone_a: Option<Outline>,
    zone_b: Option<Outline>,
    scoring: Vec<Given<scoring::Award<Outline>>>,
    margin: Option<Given<u16>>,
    wins_at: Option<Given<u16>>,
    tie_break: Option<Given<Tie>>,
}

type Outline = Given<Vec<Given<Vec<f64>>>>;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false, \"kills\", \"points\", \"a\" or \"b\"")]
enum Tie {
    OnKills(bool),
    Named(String),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected the roll that an extra turn needs, or false for none")]
enum ExtraTurn {
    Needs(u8),
    Played(bool),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Layout {
    LongEdges,
    Quarters,
}

/// A part of the mission. Each has its own dice, so that choosing one does not change the others.
#[derive(Clone, Copy)]
enum Part {
    Battle,
    Zones,
    Deployment,
}

impl MissionFile {
    pub fn read(&self, table: &Table, reader: &mut Reader) -> Mission {
        let (battle, deployment) = self.battle_and_deployment(reader);
        let envelops = battle == Battle::Envelopment;
        let sides = |words: &Option<Vec<Word>>, usual: Side, reader: &mut Reader| {
            let sides: Vec<Side> = match words {
                Some(words) => words.iter().filter_map(|word| reader.named("side", word)).collect(),
                None => envelops.then_some(usual).into_iter().collect(),
            };
            BySide::from_fn(|side| sides.contains(&side))
        };
        let tie_break = self.tie_break(battle, reader);
        let (turns, on_kills) = (self.turns.unwrap_or(USUAL_TURNS), Some(TieBreak::Kills));
        let extra_turn = match self.extra_turn {
            Some(ExtraTurn::Needs(roll)) => Some(roll),
            Some(ExtraTurn::Played(false)) => None,
            Some(ExtraTurn::Played(true)) | None => Some(USUAL_EXTRA_TURN),
        };
        let last_turn = turns.saturating_add(extra_turn.is_some().into());
        let own = self.own_victory(battle, table, last_turn, reader);
        Mission {
            battle,
            zones: self.zones(envelops, table, reader),
            deployment,
            turns,
            extra_turn,
            objectives: self.objectives(battle, table, reader),
            hidden: sides(&self.hidden, Side::B, reader),
            bombardment: sides(&self.bombardment, Side::A, reader),
            tie_break: tie_break == on_kills,
            own: own.map(|own| Victory {
                tie_break: tie_break.filter(|_| tie_break != on_kills),
                ..own
            }),
        }
    }

    fn tie_break(&self, battle: Battle, reader: &mut Reader) -> Option<TieBreak> {
        let given = self.tie_break.as_ref()?;
        let tie_break = match given.get_ref() {
            Tie::OnKills(counts) => counts.then_some(TieBreak::Kills),
            Tie::Named(name) => {
                named("tie-break", name).map_err(|it| reader.report(given, it)).ok()
            }
        }?;
        if tie_break != TieBreak::Kills && battle != Battle::Own {
            reader.fault(given, ONLY_FOR_OWN);
        }
        Some(tie_break)
    }

    /// All of it but the tie-break.
    fn own_victory(
        &self,
        battle: Battle,
        table: &Table,
        last_turn: u8,
        reader: &mut Reader,
    ) -> Option<Victory> {
        if battle != Battle::Own {
            self.scoring.iter().take(1).for_each(|given| reader.fault(given, ONLY_FOR_OWN));
            self.margin.iter().chain(&self.wins_at).for_each(|it| reader.fault(it, ONLY_FOR_OWN));
            return None;
        }
        if let Some(extra) = self.scoring.get(MOST_AWARDS) {
            reader.fault(extra, format!("`scoring` has at most {MOST_AWARDS} entries"));
        }
        let award = |given: &Given<scoring::Award<Outline>>| {
            let award = given.get_ref();
            let area = award.area.as_ref().map(|area| corners(area, reader));
            let award = award.with_area(area);
            table
                .award_faults(&award, last_turn)
                .0
                .into_iter()
                .for_each(|it| reader.report(given, it));
            award
        };
        Some(Victory {
            scoring: self.scoring.iter().take(MOST_AWARDS).map(award).collect(),
            margin: self.margin.as_ref().map_or(1, |it| *it.get_ref()),
            wins_at: self.wins_at.as_ref().map(|it| *it.get_ref()),
            tie_break: None,
        })
    }

    /// The zones that the file draws, if it does.
    fn drawn_zones(&self, table: &Table, reader: &mut Reader) -> Option<Zones> {
        let first = self.zone_a.as_ref().or(self.zone_b.as_ref())?;
        let (Some(a), Some(b), None, None) =
            (&self.zone_a, &self.zone_b, &self.zones, &self.zone_depth)
        else {
            reader.fault(first, "give both `zone_a` and `zone_b`, and no `zones` or `zone_depth`");
            return None;
        };
        let known = reader.problems.0.len();
        let outlines = BySide { a, b }.map(|given| {
            let outline = corners(given, reader);
            table.outline_faults(&outline).0.into_iter().for_each(|it| reader.report(given, it));
            outline
        });
        if reader.problems.0.len() == known && polygon::gap(&outlines.a, &outlines.b) == 0 {
            reader.fault(b, "the two zones must not touch or overlap");
        }
        Some(Zones::Drawn(outlines))
    }

    /// Those that the file gives. Men must be able to get to each, or to the one at the centre.
    fn objectives(&self, battle: Battle, table: &Table, reader: &mut Reader) -> Vec<Point> {
        let is_barred = |at: Point| {
            let mut areas = table.features.iter().filter(|it| it.storeys.is_none()).map(Piece::of);
            areas.any(|it| it.terrain.going == Going::Impassable && it.contains(at))
        };
        let has_marker = self.scoring.iter().any(|it| it.get_ref().deed == Deed::Marker);
        let is_central = (has_marker
            || matches!(battle, Battle::TopSecret | Battle::HoldUntilRelieved))
            && self.objectives.is_empty();
        if let Some(word) = self.battle.as_ref().filter(|_| is_central && is_barred(table.centre()))
        {
            let cause = "its objective, at the table's centre, is on impassable ground; \
                         give `objectives` a point that men can reach";
            reader.fault(word, cause);
        }
        let objective = |given: &Given<Vec<f64>>| {
            let at = reader.point(given)?;
            if is_barred(at) {
                let point =
                    given.get_ref().iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
                reader.fault(given, format!("the objective at [{point}] is on impassable ground; move it to where men can stand"));
            }
            Some(at)
        };
        self.objectives.iter().filter_map(objective).collect()
    }

    fn battle_and_deployment(&self, reader: &mut Reader) -> (Battle, Deployment) {
        let is_fog = |word: &Word| names::normalise(word.get_ref()) == "fog-of-war";
        let fog = self.deployment.as_ref().is_some_and(is_fog);
        let usual = if self.scoring.is_empty() { Battle::SeekAndDestroy } else { Battle::Own };
        let battles =
            Battle::ROLLED.into_iter().filter(|&battle| !fog || battle != Battle::Breakthrough);
        let battle = self.decide(Part::Battle, battles, reader).unwrap_or(usual);
        let suits = |deployment: &Deployment| {
            (battle, *deployment) != (Battle::Breakthrough, Deployment::FogOfWar)
        };
        let deployment =
            self.decide(Part::Deployment, DEPLOYMENTS.into_iter().filter(suits), reader);
        match (&self.deployment, battle) {
            (Some(word), Battle::Envelopment) => {
                reader.fault(word, "an envelopment has its own deployment (BA-MIS-6)");
            }
            (Some(word), Battle::Breakthrough) if fog => {
                reader.fault(word, "a breakthrough has no reserves, so no Fog of War (BA-MIS-5-3)");
            }
            _ => {}
        }
        let usual = match battle {
            Battle::Envelopment => Deployment::PreparedPositions,
            _ => Deployment::NoReserves,
        };
        (battle, deployment.unwrap_or(usual))
    }

    fn zones(&self, envelops: bool, table: &Table, reader: &mut Reader) -> Zones {
        if let Some(drawn) = self.drawn_zones(table, reader) {
            return drawn;
        }
        let layouts =
            LAYOUTS.into_iter().filter(|&layout| !envelops || layout == Layout::LongEdges);
        match (self.decide(Part::Zones, layouts, reader), &self.zones, &self.zone_depth) {
            (Some(Layout::Quarters), Some(word), _) if envelops => {
                reader.fault(word, "an envelopment is fought between the long edges (BA-MIS-6)");
                Zones::Quarters
            }
            (Some(Layout::Quarters), ..) => Zones::Quarters,
            (.., Some(depth)) => {
                Zones::LongEdges(reader.length(depth, *depth.get_ref()).unwrap_or(SHALLOWEST_ZONE))
            }
            _ => Zones::LongEdges((table.depth / 2 - NO_MANS_LAND).max(SHALLOWEST_ZONE)),
        }
    }

    /// What the file names for `part`, or one of `faces` if it says `roll`.
    fn decide<T: Copy + DeserializeOwned>(
        &self,
        part: Part,
        faces: impl Iterator<Item = T>,
        reader: &mut Reader,
    ) -> Option<T> {
        let (kind, word) = match part {
            Part::Battle => ("battle", self.battle.as_ref()?),
            Part::Zones => ("zones", self.zones.as_ref()?),
            Part::Deployment => ("deployment", self.deployment.as_ref()?),
        };
        if names::normalise(word.get_ref()) != "roll" {
            return reader.named(kind, word);
        }
        let faces: Vec<T> = faces.collect();
        Stream::new(self.seed, part as u64, Lane::Setup).pick(&faces).copied()
    }
}

fn corners(outline: &Outline, reader: &mut Reader) -> Vec<Point> {
    outline.get_ref().iter().filter_map(|point| reader.point(point)).collect()
}

/// The title of a scenario that gives none.
pub fn title(mission: &Mission) -> &'static str {
    RULEBOOK.title(mission.battle.rule())
}

/// The summary of a scenario that gives none: how it starts and how it is won.
pub fn summary(mission: &Mission, catalogue: &Catalogue) -> String {
    let zones = match mission.zones {
        Zones::LongEdges(_) => "the long edges",
        Zones::Quarters => "opposite quarters",
        Zones::Drawn(_) => "the scenario’s own zones",
    };
    let start = match (mission.battle, mission.deployment) {
        (Battle::Envelopment, _) => "The first side attacks",
        (_, Deployment::NoReserves) => "Everything deploys",
        (_, Deployment::MeetingEngagement) => "Meeting Engagement",
        (_, Deployment::PreparedPositions) => "Prepared Positions",
        (_, Deployment::FogOfWar) => "Fog of War",
    };
    match mission.battle {
        Battle::Own => format!("{start}, from {zones}."),
        battle => format!("{start}, from {zones}. {}", catalogue.rule_texts()(battle.rule())),
    }
}
