//! What hits do (TOI-FIRE-5, 6; TOI-H-SUPPRESS).

use super::Fighter;
use crate::model::{Attack, Condition, Ruleset, Trait};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Survives { condition: Condition, casualties: u8 },
    Removed,
}

/// The effect of `hits` on `target`. Whatever the attack, a vehicle takes them as damage.
#[inline]
pub fn suffer(rules: &Ruleset, target: &Fighter, attack: Attack, hits: u8) -> Outcome {
    let table = &rules.data.hits;
    let on_squad = !target.kind.is_vehicle();
    let (steps, casualties) = if on_squad && attack == Attack::Normal {
        (0, hits)
    } else {
        let [fewest, most] = table.casualty;
        let kills = on_squad && rules.switches.suppress && (fewest.max(1)..=most).contains(&hits);
        (
            table.steps.iter().filter(|&&step| hits >= step.max(1)).count(),
            u8::from(kills) * table.casualties,
        )
    };
    match Condition::ladder(target.kind).get(target.condition.steps() + steps) {
        None => Outcome::Removed,
        Some(Condition::Heavy) if rules.has_trait(target.kind, Trait::Truck) => Outcome::Removed,
        Some(_) if on_squad && casualties >= target.kind.figures().count() => Outcome::Removed,
        Some(&condition) => Outcome::Survives { condition, casualties },
    }
}
