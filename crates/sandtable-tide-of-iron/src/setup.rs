//! All that never changes in a game.

use sandtable_core::{BySide, Game, Problem, Problems, Side, Stream, text};
use serde::{Deserialize, Serialize, Serializer};

use crate::cards::{Card, CardId};
use crate::data::{Data, Nation};
use crate::decision::Deployment;
use crate::hex::{Direction, Hex};
use crate::map::Map;
use crate::markers::Markers;
use crate::play::deployment;
use crate::ruleset::Ruleset;
use crate::scenario::{self, Faults, Force, Recruit, Scenario};
use crate::unit::{Kind, UnitId};
use crate::{Switches, TideOfIron};

const MOST_ROUNDS: u8 = 50;
const MOST_BOG_MODIFIER: u8 = 5;

/// A checked scenario with its rules. It is stored as the scenario, the data and the switches.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Stored<Scenario, Data>")]
pub struct Setup {
    pub scenario: Scenario,
    pub rules: Ruleset,
    pub map: Map,
    /// For each hex, the markers that the scenario fixes there.
    pub markers: Vec<Markers>,
    pub forces: BySide<Force>,
    /// Indexed by [`UnitId`].
    pub roster: Vec<Recruit>,
    /// The suggested set-ups as dealt for this game. Each is a secret from the other side.
    pub(crate) dealt: Option<BySide<Deployment>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<S, D> {
    scenario: S,
    data: D,
    switches: Switches,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dealt: Option<BySide<Deployment>>,
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Ruleset { data, switches } = &self.rules;
        Stored { scenario: &self.scenario, data, switches: *switches, dealt: self.dealt.clone() }
            .serialize(to)
    }
}

impl TryFrom<Stored<Scenario, Data>> for Setup {
    type Error = Problems;

    fn try_from(
        Stored { scenario, data, switches, dealt }: Stored<Scenario, Data>,
    ) -> Result<Setup, Problems> {
        data.check().map_err(|problem| problem.at("data"))?;
        let setup = Setup::new(scenario, Ruleset { data, switches }).map_err(Faults::by_path)?;
        for (dealt, side) in
            dealt.iter().flat_map(|dealt| Side::BOTH.map(|side| (&dealt[side], side)))
        {
            deployment::check(&setup, side, dealt)
                .map_err(|refusal| Problem::new(refusal.to_string()).at("dealt"))?;
        }
        Ok(Setup { dealt, ..setup })
    }
}

impl Setup {
    /// Reads a scenario file, and adds `notice` to its summary.
    pub fn read(file: &str, rules: Ruleset, notice: &str) -> Result<Setup, Problems> {
        scenario::check_file_size(file)?;
        let mut scenario: Scenario = text::from_toml(file)?;
        scenario.summary += notice;
        Setup::new(scenario, rules).map_err(|faults| faults.by_line(file))
    }

    fn new(scenario: Scenario, rules: Ruleset) -> Result<Setup, Faults> {
        let mut faults = Faults::default();
        scenario::check_sizes(&scenario, &mut faults)?;
        let map = scenario::read_map(&scenario.map, &rules, &mut faults)?;
        check_conditions(&scenario, &map, &mut faults);
        let markers = scenario::fixed_markers(&map, &scenario.markers, &rules, &mut faults);
        let mut setup = Setup {
            scenario,
            rules,
            map,
            markers,
            forces: BySide::default(),
            roster: vec![],
            dealt: None,
        };
        scenario::muster(&mut setup, &mut faults)?;
        Ok(setup)
    }

    pub fn has_concealment(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.forces[side].concealed > 0)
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

    pub fn recruits(&self, side: Side) -> impl Iterator<Item = (UnitId, &Recruit)> {
        (0..).map(UnitId).zip(&self.roster).filter(move |(_, recruit)| recruit.side == side)
    }

    pub fn card(&self, card: CardId) -> &Card {
        &self.rules.data.cards[usize::from(card)]
    }

    /// Whether the terrain lets a unit of this kind be in `hex`, by road or otherwise.
    pub fn can_stand(&self, kind: Kind, hex: Hex) -> bool {
        self.map.get(hex).is_some_and(|tile| {
            self.rules.entry_cost(kind, tile.terrain).is_some()
                || Direction::ALL.into_iter().any(|side| tile.has_road(side))
        })
    }

    pub fn first_initiative(&self) -> Side {
        self.scenario.initiative.unwrap_or(!self.scenario.defender)
    }
}

/// Checks the length of the game, its objectives and how it is won.
fn check_conditions(scenario: &Scenario, map: &Map, faults: &mut Faults) {
    if sandtable_core::names::normalise(&scenario.game) != TideOfIron::ID {
        faults.add(
            "game",
            format!("this is a scenario for `{}`, not `{}`", scenario.game, TideOfIron::ID),
        );
    }
    if !(1..=MOST_ROUNDS).contains(&scenario.rounds) {
        faults.add("rounds", format!("a game has from 1 to {MOST_ROUNDS} rounds"));
    }
    if scenario.bog_modifier.unsigned_abs() > MOST_BOG_MODIFIER {
        faults.add("bog_modifier", format!("the modifier is from -{0} to {0}", MOST_BOG_MODIFIER));
    }
    for (index, objective) in scenario.objectives.iter().enumerate() {
        let (hex, path) = (objective.hex, format!("objectives.{index}"));
        if !map.contains(hex) {
            faults.add(path, format!("hex {hex} is not on the map"));
        } else if scenario.objectives[..index].iter().any(|earlier| earlier.hex == hex) {
            faults.add(path, format!("hex {hex} already has an objective"));
        }
    }
    let keys = scenario.objectives.iter().filter(|objective| objective.key).count();
    match scenario.victory.hold {
        Some(hold) if !(1..=keys).contains(&hold.into()) => {
            faults.add(
                "victory.hold",
                format!("`hold` is {hold}, but {keys} objectives are marked `key`"),
            );
        }
        None if keys > 0 || scenario.victory.at_once => {
            let first_key = scenario.objectives.iter().position(|objective| objective.key);
            let path = first_key.map_or("victory".into(), |index| format!("objectives.{index}"));
            faults.add(path, "`key` and `at_once` need a number for `hold` under [victory]");
        }
        _ => {}
    }
}
