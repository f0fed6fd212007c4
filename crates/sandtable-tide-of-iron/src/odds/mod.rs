//! Questions about odds. Each builds the volley or melee that the referee would build from a map,
//! and follows the same procedure. Their fields are a public format, set out in `docs/odds.md`.

mod assault;
mod fire;
mod sheet;
mod unit;

use sandtable_core::odds::Method;
use sandtable_core::questions::{self, Answer, Calculator, Sheet, Shorthand, Stage, needed};
use sandtable_core::{Problem, Rejection, Rule, path};
use serde::Deserialize;
use serde_json::Value;

use self::unit::UnitSpec;
use crate::combat::{Defence, Fighter, Pool, Target};
use crate::model::{Attack, Ruleset};

/// The most units that may join one attack.
const MOST_HELPERS: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AttackQuestion {
    action: QuestionKind,
    attacker: Option<UnitSpec>,
    target: Option<UnitSpec>,
    range: Option<u32>,
    #[serde(default)]
    mode: ModeSpec,
    #[serde(default)]
    attack: Attack,
    #[serde(default)]
    facing: Facing,
    #[serde(default)]
    extra_targets: u32,
    /// In an assault.
    #[serde(default)]
    supporters: Vec<UnitSpec>,
    /// In a ranged attack.
    #[serde(default)]
    combined_with: Vec<UnitSpec>,
    /// Of artillery.
    dice: Option<u32>,
    /// Only a player's own rule asks for it.
    round: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum QuestionKind {
    #[serde(alias = "shoot")]
    Fire,
    Assault,
    Artillery,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ModeSpec {
    #[default]
    Concentrated,
    FireAndMove,
    Overwatch,
    Rapid,
    ReturnFire,
    FreshOpFire,
    FatiguedOpFire,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Facing {
    #[default]
    Front,
    Flank,
}

/// Answers questions about odds under one set of rules.
pub struct OddsCalculator {
    pub rules: Ruleset,
}

impl Calculator for OddsCalculator {
    fn answer(&self, question: &Value, method: &mut Method) -> Result<Answer, Rejection> {
        let question: AttackQuestion = questions::read(question)?;
        let fighter = question.fighter(&self.rules, "target", &question.target)?;
        let target = Target { fighter, flank: question.facing == Facing::Flank };
        match question.action {
            QuestionKind::Fire => fire::fire(&self.rules, &question, target, method),
            QuestionKind::Artillery => fire::artillery(&self.rules, &question, target, method),
            QuestionKind::Assault => assault::assault(&self.rules, &question, target, method),
        }
    }

    fn unit(&self, phrase: &str) -> Result<Value, Problem> {
        unit::from_phrase(&self.rules, phrase)
    }

    fn shorthands(&self) -> Vec<Shorthand> {
        sheet::shorthands(&self.rules)
    }

    fn sheet(&self) -> Result<Sheet, Problem> {
        Ok(sheet::sheet(&self.rules))
    }
}

impl AttackQuestion {
    fn round(&self) -> u8 {
        self.round.unwrap_or(1)
    }

    fn fighter(
        &self,
        rules: &Ruleset,
        field: &str,
        unit: &Option<UnitSpec>,
    ) -> Result<Fighter, Problem> {
        needed(field, unit.as_ref())?
            .fighter(rules, self.round())
            .map_err(|problem| problem.under(field))
    }
}

/// What `read` makes of each of the units in the list called `field`.
fn helpers<T>(
    field: &str,
    units: &[UnitSpec],
    read: impl Fn(&UnitSpec) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    if units.len() > MOST_HELPERS {
        return Err(Problem::new(format!("the limit is {MOST_HELPERS} units")).under(field));
    }
    let placed = |(index, unit)| read(unit).map_err(|it| it.under(path![field, index]));
    units.iter().enumerate().map(placed).collect()
}

fn stage(roll: &'static str, rule: Rule, pool: &Pool, need: u8) -> Stage {
    Stage::at_least(roll, rule, Some(pool.dice), need).with(pool.modifiers())
}

fn defence(roll: &'static str, rule: Rule, defence: &Defence) -> Stage {
    let thick = defence.thick_armour_note();
    stage(roll, rule, &defence.pool, defence.need).with(thick.as_slice())
}
