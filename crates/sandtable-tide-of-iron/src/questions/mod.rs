//! Questions about odds. Each builds the volley or melee that the referee would build from a map,
//! and follows the same procedure. Their fields are a public format, set out in `docs/odds.md`.

mod fire;
mod sheet;
mod unit;

use sandtable_core::odds::{Method, chance, distribution};
use sandtable_core::questions::{self, Answer, Entrance, Measure, Oracle, Sheet, Stage, needed};
use sandtable_core::{Problem, Rejection, Rule};
use serde::Deserialize;
use serde_json::Value;

use self::unit::Described;
use crate::Ruleset;
use crate::combat::{Assault, Attack, Defence, Fighter, Melee, Pool, Role, Target};
use crate::rules::*;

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
            Action::Assault => assault(self, &question, target, method),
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

fn assault(
    rules: &Ruleset,
    question: &Question,
    target: Target,
    method: &mut Method,
) -> Result<Answer, Rejection> {
    let lead = fighter(rules, "attacker", &question.attacker)?;
    let supporters = helpers("supporters", &question.supporters, |unit| unit.fighter(rules))?;
    let melee = Melee::new(rules, &lead, &supporters, &[target])?;
    let ends = method.follow(Assault::new(&melee), &melee, 1.0);
    let hits_on = |role| distribution(&ends, |end| end.hits_on(role).into());
    let measures = vec![
        Measure::chance(
            "attacker_wins",
            "Attacker wins",
            chance(&ends, |end| end.attacker_wins(&melee)),
        ),
        Measure::count("hits_on_defender", "Hits on the defender", hits_on(Role::Defender)),
        Measure::count("hits_on_attacker", "Hits on the attackers", hits_on(Role::Attacker)),
    ];
    let [attackers, defenders] = &melee.forces;
    let mut steps = vec![
        stage("assault", ASSAULT_ROLLS, &attackers.pool, melee.need),
        stage("cover", ASSAULT_COVER, &melee.cover, melee.cover_need),
        stage("defenders", ASSAULT_DEFENDERS, &defenders.pool, melee.need),
    ];
    for (force, side) in [(attackers, "attacker"), (defenders, "defender")] {
        let armoured = force.vehicles.iter().filter(|vehicle| vehicle.armour.pool.dice > 0);
        steps.extend(armoured.map(|it| defence("armour", H_VEH_ASSAULT, &it.armour).by(side)));
    }
    Ok(Answer { measures, steps })
}

fn stage(roll: &'static str, rule: Rule, pool: &Pool, need: u8) -> Stage {
    Stage::at_least(roll, rule, Some(pool.dice), need).with(&pool.modifiers)
}

fn defence(roll: &'static str, rule: Rule, defence: &Defence) -> Stage {
    let thick = defence.thick_armour.then(|| THICK_ARMOUR.remark("thick armour turns a die to 6"));
    stage(roll, rule, &defence.pool, defence.need).with(thick.as_slice())
}
