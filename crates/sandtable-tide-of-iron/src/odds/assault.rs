//! An assault on one defender.

use sandtable_core::Rejection;
use sandtable_core::odds::{Method, chance, distribution};
use sandtable_core::questions::{Answer, Measure};

use super::{AttackQuestion, defence, helpers, stage};
use crate::combat::{Assault, Melee, Role, Target, Working};
use crate::model::Ruleset;
use crate::model::rules::*;

pub fn assault(
    rules: &Ruleset,
    question: &AttackQuestion,
    target: Target,
    method: &mut Method,
) -> Result<Answer, Rejection> {
    let lead = question.fighter(rules, "attacker", &question.attacker)?;
    let supporters =
        helpers("supporters", &question.supporters, |unit| unit.fighter(rules, question.round()))?;
    let melee = Melee::new(rules, &lead, &supporters, &[target], Working::Shown)?;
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
        stage("assault", ASSAULT_ROLLS, &attackers.pool, attackers.need),
        stage("cover", ASSAULT_COVER, &melee.cover, melee.cover_need),
        stage("defenders", ASSAULT_DEFENDERS, &defenders.pool, defenders.need),
    ];
    for (force, side) in [(attackers, "attacker"), (defenders, "defender")] {
        let armoured = force.vehicles.iter().filter(|vehicle| vehicle.armour.pool.dice > 0);
        steps.extend(armoured.map(|it| defence("armour", H_VEH_ASSAULT, &it.armour).by(side)));
    }
    Ok(Answer { measures, steps })
}
