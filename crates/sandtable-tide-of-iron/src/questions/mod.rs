//! Questions about odds. Each builds the volley or melee that the referee would build from a map,
//! and follows the same procedure. Their fields are a public format, set out in `docs/odds.md`.

mod assault;
mod fire;
mod sheet;
mod unit;

use sandtable_core::odds::Method;
use sandtable_core::questions::{self, Answer, Entrance, Oracle, Sheet, Stage, needed};
use sandtable_core::{Problem, Rejection, Rule};
use serde::Deserialize;
use serde_json::Value;

use self::unit::Described;
use crate::Ruleset;
use crate::combat::{Attack, Defence, Fighter, Pool, Target};
use crate::rules::THICK_ARMOUR;

/// The most units that may join one attack.
const MOST_HELPERS: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    action: Action,
    attacker: Option<Described>,
    target: Option<Described>,
    range: Option<u32>,
    #[serde(default)]
    mode: Occasion,
    #[serde(default)]
    attack: Attack,
    #[serde(default)]
    facing: Facing,
    #[serde(default)]
    extra_targets: u32,
    /// In an assault.
    #[serde(default)]
    supporters: Vec<Described>,
    /// In a ranged attack.
    #[serde(default)]
    combined_with: Vec<Described>,
    /// Of artillery.
    dice: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    #[serde(alias = "shoot")]
    Fire,
    Assault,
    Artillery,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Occasion {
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

impl Oracle for Ruleset {
    fn answer(&self, question: &Value, method: &mut Method) -> Result<Answer, Rejection> {
        let question: Question = questions::read(question)?;
        let fighter = fighter(self, "target", &question.target)?;
        let target = Target { fighter, flank: question.facing == Facing::Flank };
        match question.action {
            Action::Fire => fire::fire(self, &question, target, method),
            Action::Artillery => fire::artillery(self, &question, target, method),
            Action::Assault => assault::assault(self, &question, target, method),
        }
    }

    fn unit(&self, phrase: &str) -> Result<Value, Problem> {
        unit::from_phrase(self, phrase)
    }

    fn entrances(&self) -> Vec<Entrance> {
        sheet::entrances()
    }

    fn sheet(&self) -> Result<Sheet, Problem> {
        Ok(sheet::sheet(self))
    }
}

fn fighter(rules: &Ruleset, field: &str, unit: &Option<Described>) -> Result<Fighter, Problem> {
    needed(field, unit.as_ref())?.fighter(rules).map_err(|problem| problem.under(field))
}

/// What `read` makes of each of the units in the list called `field`.
fn helpers<T>(
    field: &str,
    units: &[Described],
    read: impl Fn(&Described) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    if units.len() > MOST_HELPERS {
        return Err(Problem::new(format!("the limit is {MOST_HELPERS} units")).at(field));
    }
    let placed = |(index, unit)| read(unit).map_err(|it| it.under(&format!("{field}[{index}]")));
    units.iter().enumerate().map(placed).collect()
}

fn stage(roll: &'static str, rule: Rule, pool: &Pool, need: u8) -> Stage {
    Stage::at_least(roll, rule, Some(pool.dice), need).with(&pool.modifiers)
}

fn defence(roll: &'static str, rule: Rule, defence: &Defence) -> Stage {
    let thick = defence.thick_armour.then(|| THICK_ARMOUR.remark("thick armour turns a die to 6"));
    stage(roll, rule, &defence.pool, defence.need).with(thick.as_slice())
}
